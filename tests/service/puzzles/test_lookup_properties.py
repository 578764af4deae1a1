"""The three lookup questions against a brute-force solver, in order and across pages."""

import random
import re
from collections import Counter

import pytest

from service.puzzles.requests import AnagramsRequest, CrosswordRequest, RackRequest
from service.search import sifting
from service.store import lookups
from tests.support.dictionaries import asking, load_words, random_words

# Spanish, so ñ is no n. With a digit, Cyrillic twins, and a letter above U+FFFF.
LETTERS = "aaebnñ7ий𐐨"
CELLS = {
    "?": ".",
    "@": "[aeiou]",
    "#": "[^aeiou]",
    "[a-e]": "[a-e]",
    "[^añ]": "[^añ]",
    "[й𐐨]": "[й𐐨]",
}
WORDS = random_words(random.Random(1), LETTERS, 6_000, range(1, 13))


def load(url):
    load_words(url, WORDS, language="es")


@pytest.fixture(scope="module", params=["sqlite database", "mysql database", "sqlite memory"])
def ask(request, shared):
    engine, mode = request.param.split()
    if engine == "mysql":
        request.getfixturevalue("mysql_server")
    with asking(shared(engine, load), lookups=mode) as ask, pytest.MonkeyPatch.context() as patch:
        # So that a dictionary this small takes every path that a large one does.
        patch.setattr(lookups, "_FIRST_WINDOW", 150)
        patch.setattr(sifting, "_FIRST_WINDOW", 700)
        yield ask


def random_pattern(rng, word, stars):
    """The pattern, and a regular expression that means the same."""
    known = rng.random()
    cells = [c if rng.random() < known else rng.choice(["?"] * 8 + list(CELLS)) for c in word]
    for _ in range(stars):
        start = rng.randint(0, len(cells))
        cells[start : start + rng.randint(0, 5)] = "*"
    return "".join(cells), "".join(".*" if cell == "*" else CELLS.get(cell, cell) for cell in cells)


def common_fields(rng):
    hide = rng.choice(
        [["offensive"], ["none"], ["name", "phrase"], ["abbreviation"]] * 2 + [["standard"]]
    )
    only = rng.choice([[]] * 6 + [["standard"], ["name"], ["name", "phrase"]])
    return {
        "hide": hide,
        "only": [] if set(only) & set(hide) else only,
        "max_score": rng.choice([None] * 5 + [80, 90]),
        "min_score": rng.choice([0, 0, 37, 80]),
        "sort": rng.choice(["score", "alpha"]),
    }


def brute_force(fields, expression, test):
    def visible(word):
        marks = set(word.tags or ["standard"])
        in_range = fields["min_score"] <= word.score <= (fields["max_score"] or 100)
        return in_range and marks >= set(fields["only"]) and not marks & set(fields["hide"])

    found = [w for w in WORDS if visible(w) and re.fullmatch(expression, w.letters) and test(w)]
    return sorted(found) if fields["sort"] == "alpha" else found


def check(ask, rng, model, fields, expected):
    limit = min(len(expected) // rng.randint(1, 4) + rng.randint(0, 1) or 1, 1000)
    results = ask.every_page(model, limit=limit, **fields)
    got = [(r["letters"], r["word"], r["score"], sorted(r["tags"])) for r in results]
    assert got == [(w.letters, w.spelling, w.score, sorted(w.tags)) for w in expected], fields
    assert ask(model, total=True, limit=1, **fields)["total"] == len(expected), fields
    return results


def test_crossword(ask):
    rng, answered = random.Random(2), 0
    for _ in range(300):
        seed, fields, tests = rng.choice(WORDS), common_fields(rng), []
        fields["pattern"], expression = random_pattern(
            rng, seed.letters, rng.choice([0, 0, 0, 1, 1, 2, 3])
        )
        if rng.random() < 0.2:
            fields["contains"] = needed = "".join(rng.choices(seed.letters, k=rng.randint(1, 3)))
            tests.append(lambda w, needed=needed: not Counter(needed) - Counter(w.letters))
        if rng.random() < 0.2:
            fields["excludes"] = banned = "".join(rng.choices(LETTERS + "z", k=2))
            tests.append(lambda w, banned=banned: not set(banned) & set(w.letters))
        if rng.random() < 0.2:
            low, high = fields["min_length"], fields["max_length"] = sorted(
                rng.choices(range(1, 14), k=2)
            )
            tests.append(lambda w, low=low, high=high: low <= len(w.letters) <= high)
        if rng.random() < 0.1:
            fields["length"] = length = len(seed.letters)
            tests.append(lambda w, length=length: len(w.letters) == length)
        if rng.random() < 0.2:
            split = [len(part) for part in re.split("[ -]", seed.spelling)]
            fields["enumeration"] = ",".join(map(str, split))
            tests.append(
                lambda w, split=split: list(map(len, re.split("[ -]", w.spelling))) == split
            )
        expected = brute_force(fields, expression, lambda w, tests=tests: all(t(w) for t in tests))
        answered += bool(check(ask, rng, CrosswordRequest, fields, expected))
    assert answered > 100


@pytest.mark.parametrize("model", [AnagramsRequest, RackRequest])
def test_tiles(ask, model):
    rng, answered = random.Random(3), 0
    for _ in range(150):
        seed, fields, expression = rng.choice(WORDS).letters, common_fields(rng), ".*"
        blanks = min(rng.choice([0, 0, 1, 2, 4]), len(seed))
        held = Counter(rng.sample(seed, len(seed) - blanks) + ["z"] * (rng.random() < 0.1))
        fields["letters"] = "".join(held.elements()).upper() + "?" * blanks
        size, shortest, needed = held.total() + blanks, rng.randint(1, 4), seed[0]
        if rng.random() < 0.4:
            fields["pattern"], expression = random_pattern(rng, seed, rng.randint(0, 2))
        if model is RackRequest:
            fields |= {"min_length": shortest, "contains": needed}
        else:
            shortest, needed = size, ""

        def spellable(
            w, held=held, blanks=blanks, needed=needed, lengths=range(shortest, size + 1)
        ):
            fits = len(w.letters) in lengths and needed in w.letters
            return fits and (Counter(w.letters) - held).total() <= blanks

        expected = sorted(brute_force(fields, expression, spellable), key=lambda w: -len(w.letters))
        results = check(ask, rng, model, fields, expected)
        answered += bool(results)
        if model is RackRequest:
            assert all(Counter(r["blanks"]) == Counter(r["letters"]) - held for r in results)
    assert answered > 50
