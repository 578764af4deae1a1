"""What an equation is made of, once it has been read."""

from dataclasses import dataclass
from typing import NamedTuple

from service.words.limits import MAX_LETTERS
from service.words.patterns import Run

ANY_LENGTH = range(1, MAX_LETTERS + 1)


class Variable(NamedTuple):
    name: str
    """A capital; or a digit, which stands for one letter."""
    backwards: bool = False


@dataclass(frozen=True)
class Star:
    pass


@dataclass(frozen=True)
class Cells:
    cells: Run
    misprinted: bool = False
    """Whether exactly one of them must fail."""


@dataclass(frozen=True)
class Anagram:
    letters: str


Part = Variable | Star | Cells | Anagram


@dataclass(frozen=True)
class Form:
    """Parts, one after another."""

    parts: tuple[Part, ...]

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(p.name for p in self.parts if isinstance(p, Variable)))


@dataclass(frozen=True)
class Logic:
    """Forms joined by &, | or !. It binds no variable, and each form has its own digits."""

    operator: str
    """One of & | !"""
    operands: tuple["Form | Logic", ...]


class Pattern(NamedTuple):
    """What one word of a result must be."""

    form: Form
    lengths: range
    test: Logic | None = None
    """If there is one, the form is a star."""


class Total(NamedTuple):
    """What the lengths of some variables must add up to."""

    names: tuple[str, ...]
    lengths: range


class Rules(NamedTuple):
    """What is asked of the variables."""

    lengths: dict[str, range]
    shapes: list[tuple[str, Form | Logic]]
    totals: list[Total]
    different: list[tuple[str, str]]


class Equation(NamedTuple):
    patterns: list[Pattern]
    rules: Rules


def plain_rules(names: list[str]) -> Rules:
    """What holds with no constraint: digits are single letters, and differ."""
    digits = [name for name in names if name.isdigit()]
    lengths = {name: range(1, 2) if name in digits else ANY_LENGTH for name in names}
    return Rules(lengths, [], [], [(a, b) for a in digits for b in digits if a < b])


def width(part: Part) -> int:
    """The letters that a part takes, if that is fixed; or else 0."""
    if isinstance(part, Cells):
        return len(part.cells)
    return len(part.letters) if isinstance(part, Anagram) else 0


def overlap(first: range, second: range) -> range:
    return range(max(first.start, second.start), min(first.stop, second.stop))
