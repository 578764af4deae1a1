"""Random equations, each with a slow and obvious way to solve it."""

from collections.abc import Callable
from itertools import combinations, permutations
from typing import NamedTuple

LETTERS = "abde"
_CELLS = {".": LETTERS, "?": LETTERS, "@": "ae", "#": "bd", "[ab]": "ab", "[!a]": "bde", "z": ""}
_CELLS |= {letter: letter for letter in LETTERS}
_COMPARISONS = {
    "=": int.__eq__,
    "<": int.__lt__,
    "<=": int.__le__,
    ">": int.__gt__,
    ">=": int.__ge__,
}


class Clause(NamedTuple):
    text: str
    check: Callable
    """A pattern's takes a word and the values so far, and gives more. Others give a truth."""


def bindings(parts, word, values):
    """Every way in which the parts are the word."""
    if not parts:
        yield from [values] * (not word)
        return
    for cut in range(len(word) + 1):
        if (more := _bound(parts[0], word[:cut], values)) is not None:
            yield from bindings(parts[1:], word[cut:], more)


def _bound(part, piece, values):
    if part == "*":
        fits = True
    elif part in _CELLS:
        fits = len(piece) == 1 and piece in _CELLS[part]
    elif part[0] == "/":
        fits = tuple(piece) in permutations(part[1:])
    elif part[0] == "`":
        fits = len(piece) == len(part) - 1 and sum(map(str.__ne__, piece, part[1:])) == 1
    else:
        name, own = part[-1], piece[::-1] if part[0] == "~" else piece
        others = [value for other, value in values.items() if other.isdigit() and other != name]
        fits = own and values.get(name, own) == own
        fits = fits and not (name.isdigit() and (len(own) > 1 or own in others))
        values = values | {name: own}
    return values if fits else None


def _form(rng, variables):
    def part():
        letters = "".join(rng.choices(LETTERS, k=rng.randint(2, 3)))
        kinds = [
            [rng.choice(list(_CELLS))],
            ["*"],
            [rng.choice("12")],
            [f"/{letters}"],
            [f"`{letters}"],
        ]
        return rng.choices([*kinds, variables], [4, 2, 1, 0.4, 0.4, 9 * bool(variables)])[0]

    parts = [rng.choice(part()) for _ in range(rng.randint(1, 3))]
    # A space ends the letters of an anagram or a misprint.
    return "".join(f"{each} " if each[0] in "/`" else each for each in parts), parts


def _logic(rng, depth):
    """Its check takes a word."""
    if not depth:
        text, parts = _form(rng, [])
        return Clause(text, lambda word: any(True for _ in bindings(parts, word, {})))
    (a, first), (b, second) = (_logic(rng, rng.randrange(depth)) for _ in "ab")
    return rng.choice(
        [
            Clause(f"({a}) & ({b})", lambda word: first(word) and second(word)),
            Clause(f"({a})|({b})", lambda word: first(word) or second(word)),
            Clause(f"!({a})", lambda word: not first(word)),
        ]
    )


def _pattern(rng):
    size, lengths = rng.choice([("", range(99))] * 4 + [("3:", [3]), ("2-4:", [2, 3, 4])])
    if rng.random() < 0.12:
        text, holds = _logic(rng, rng.randint(1, 2))
        return Clause(
            size + text, lambda word, values: [values] * (len(word) in lengths and holds(word))
        )
    text, parts = _form(rng, ["A", "A", "B", "B", "C", "~A", "~B"])
    return Clause(
        size + text,
        lambda word, values: bindings(parts, word, values) if len(word) in lengths else (),
    )


def _constraint(rng, names):
    some = rng.sample(names, rng.randint(1, len(names)))
    sign, number, (shape, holds) = (
        rng.choice(list(_COMPARISONS)),
        rng.randint(1, 4),
        _logic(rng, rng.randint(0, 1)),
    )
    name, joined = some[0], "".join(some)
    shape = f"({shape})" if shape.isdigit() else shape  # or else it would be a length

    def total(values):
        return _COMPARISONS[sign](sum(len(values[each]) for each in some), number)

    def different(values):
        return all(values[a] != values[b] for a, b in combinations(some, 2))

    return rng.choice(
        [
            Clause(f"|{joined}|{sign}{number}", total),
            Clause(f"{name}=({shape})", lambda values: holds(values[name])),
            Clause(f"{name}=(2-3)", lambda values: 2 <= len(values[name]) <= 3),
            Clause(f"{name}=(1-2:{shape})", lambda v: len(v[name]) <= 2 and holds(v[name])),
            *[Clause(f"!={joined}", different)] * (len(some) > 1),
        ]
    )


def random_equation(rng, words):
    """Returns its text, and each solution's words with all the values that give it."""
    patterns = [_pattern(rng) for _ in range(rng.choice([1, 2, 2, 2, 3]))]
    names = [name for name in "ABC" if any(name in each.text for each in patterns)]
    constraints = [_constraint(rng, names) for _ in range(rng.randint(0, 2) if names else 0)]
    partial = [((), {})]
    for _, check in patterns:
        partial = [
            ((*found, word), more)
            for found, values in partial
            for word in words
            for more in check(word, values)
        ]
    solutions = {}
    for found, values in partial:
        if all(check(values) for _, check in constraints):
            solutions.setdefault(found, []).append({name: values[name] for name in names})
    return ";".join(each.text for each in patterns + constraints), solutions
