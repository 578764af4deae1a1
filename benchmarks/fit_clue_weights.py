"""Fits the weights of each method of scoring clues, or of those named, such as "text, book".

    python -m benchmarks.fit_clue_weights PUZZLES [METHOD...]

It learns from the clue bank's last year of each publication, with a bank of the earlier years
loaded, and from the quick clues of 2003. No puzzle that benchmarks/crosswords.py solves is among
those. It takes about half an hour and 3 GB. Today's weights choose which wrong candidates it
learns from, and a new feature starts with no weight, so after adding one, run this twice.
"""

import json
import random
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.harness import empty_database, run_job
from benchmarks.networks import chances_of_keeping, interest, network, write
from benchmarks.published import FITTED_QUICK_YEAR, bank_rows, clues
from benchmarks.rankers import Case
from service.clues.answers import Answers
from service.clues.clue import Clue, parse_clue
from service.clues.network import WEIGHTS_FILE, clue_weights
from service.clues.setup import scorer_for
from service.errors import BadInput
from service.words.arrays import Array
from service.words.criteria import Criteria
from service.words.filters import matching
from service.words.letters import ENGLISH
from service.words.tags import OFFENSIVE
from tests.support.dictionaries import asking

HIDDEN_UNITS = 48
# A clue that says (anag), "opposite of" or "not" means it. Too few do for a fit to find that out.
FIXED = {"anagram": 40.0, "opposite": 24.0, "negation": 10.0}
_CLUES_PER_PUBLICATION = 4_000


class Example(NamedTuple):
    """A clue, with a weighted sample of the words of its answer's length."""

    clue: Clue
    length: int
    features: dict[str, Array]
    answer: int
    """Its place in the sample, or -1."""
    offsets: Array
    """The logarithm of how many words each stands for."""


def split_bank(folder, earlier_file):
    """Writes the earlier years, and returns some (answer, clue) pairs from the last."""
    header, *rows = bank_rows(folder)
    last = dict(sorted({(row[0], row[1]) for row in rows}))
    earlier = (row for row in rows if row[1] != last[row[0]])
    earlier_file.write_text("".join("\t".join(row) + "\n" for row in (header, *earlier)), "utf-8")
    held = []
    for latest in last.items():
        own = [(row[2].lower(), row[3]) for row in rows if tuple(row[:2]) == latest]
        held += random.Random(0).sample(own, min(len(own), _CLUES_PER_PUBLICATION))
    return held


def quick_clues(folder):
    quick = (each for each in clues(folder) if each.source == "guardian-quick")
    return [(each.answer, each.clue) for each in quick if each.date.startswith(FITTED_QUICK_YEAR)]


def names_by_method(url):
    names, probe = {}, parse_clue("___ cream", ENGLISH)
    for embeddings in (False, True):
        with asking(url, embeddings=embeddings) as ask:
            for book, bank in product((None, ask.snapshot.book), (None, ask.snapshot.bank)):
                snapshot = replace(ask.snapshot, book=book, bank=bank)
                scorer, shelf = scorer_for(snapshot), Answers(snapshot).shelf(3)
                names[scorer.method] = list(
                    scorer.features(probe, [(shelf, np.arange(shelf.size))])
                )
    return names


def examples(url, methods, pairs):
    """With everything loaded. A lighter method leaves out features, and bank-only answers."""
    rng, found = np.random.default_rng(0), []
    with asking(url, memory_cache_mb=1_000) as ask:
        scorer, answers = scorer_for(ask.snapshot), Answers(ask.snapshot)
        todays = [clue_weights()[method] for method in methods]
        for answer, text in pairs:
            try:
                clue, [shelf] = parse_clue(text, ENGLISH), answers.shelves([len(answer)])
            except (BadInput, ValueError):
                continue
            rows = matching(shelf, Criteria(hidden=OFFENSIVE))
            features = scorer.features(clue, [(shelf, rows)])
            is_answer = shelf.strings(rows) == answer
            chances = np.where(is_answer, 1, _chances_of_keeping(features, todays, len(rows)))
            kept = rng.random(len(rows)) < chances
            sample = {name: values[kept].astype(np.float16) for name, values in features.items()}
            place = int(is_answer[kept].argmax()) if is_answer.any() else -1
            found.append(Example(clue, len(answer), sample, place, -np.log(chances[kept])))
    return found


def _chances_of_keeping(features, methods, count):
    known = [(w, {n: v for n, v in features.items() if n in w.names}) for w in methods]
    return chances_of_keeping(sum(interest(w.logits(own, count)) for w, own in known))


def case_of(example, names, with_bank):
    kept = (example.features["no entry"] == 0) | with_bank
    zeros = np.zeros(len(kept), np.float32)
    table = np.column_stack([example.features.get(name, zeros) for name in [*names, *FIXED]])
    table = table[kept].astype(np.float32)
    is_kept = example.answer >= 0 and kept[example.answer]
    offsets = example.offsets[kept] + table[:, len(names) :] @ list(FIXED.values())
    return Case(
        table[:, : len(names)], int(kept[: example.answer].sum()) if is_kept else -1, offsets
    )


def fitted(every, names, with_bank):
    names = [name for name in names if name not in FIXED]
    cases = [case_of(example, names, with_bank) for example in every]
    stored = network(cases, names, HIDDEN_UNITS, [(each.clue, each.length) for each in every])
    stored["features"] |= {name: [each] + [0] * HIDDEN_UNITS for name, each in FIXED.items()}
    return stored


def _in_parallel(extract, pairs):
    with ProcessPoolExecutor(2) as pool:
        first, second = pool.map(extract, [pairs[::2], pairs[1::2]])
    return first + second


def main(folder, *methods):
    with empty_database("sqlite") as url, tempfile.TemporaryDirectory() as scratch:
        pairs = split_bank(folder, Path(scratch, "bank.tsv"))
        for job in (["load", "--builtin"], ["load-definitions"]):
            run_job(url, *job)
        run_job(url, "load-clues", f"{scratch}/bank.tsv")
        names = names_by_method(url)
        extract = partial(examples, url, methods or list(names))
        # Quick clues are few, so they count twice.
        every = _in_parallel(extract, pairs) + 2 * _in_parallel(extract, quick_clues(folder))
    weights = json.loads(WEIGHTS_FILE.read_bytes())
    for method in methods or names:
        weights[method] = fitted(every, names[method], "bank" in method)
    write(WEIGHTS_FILE, weights)


if __name__ == "__main__":
    main(*sys.argv[1:])
