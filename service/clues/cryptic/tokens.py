"""A clue's words, and the indicators among them. A set of words is stored as a bit mask."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import regex

from service.clues.cryptic.conventions import Tables
from service.words.letters import ENGLISH
from service.words.terms import stemmer

MAX_WORDS = 24
_LONGEST_INDICATOR = 4
_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:['’.][\p{L}\p{M}]+)*")
_POSSESSIVE = regex.compile(r"['’][sS]$")


class Span(NamedTuple):
    """Neighbouring words, from `start` up to `end`."""

    start: int
    end: int

    @property
    def bits(self) -> int:
        return (1 << self.end) - (1 << self.start)


class ClueTokens:
    def __init__(self, clue: str, tables: Tables) -> None:
        """Of a very long clue, only the words near its ends are kept."""
        found = [each for each in _WORD.finditer(clue) if ENGLISH.fold(each[0])]
        self._clue, self._found = clue, found
        if len(found) > MAX_WORDS:
            self._found = found = found[: MAX_WORDS // 2] + found[-MAX_WORDS // 2 :]
        self.size = len(found)
        self.words: list[str] = [each[0] for each in found]
        self.letters = list(map(ENGLISH.fold, self.words))
        self.bare = [ENGLISH.fold(_POSSESSIVE.sub("", word)) for word in self.words]
        """Each word's letters without an 's, which may mean is or has."""
        self.indicators: dict[str, list[Span]] = defaultdict(list)
        """The indicators of each kind, the longest first."""
        for run in sorted(self.spans(_LONGEST_INDICATOR), key=lambda run: run.start - run.end):
            stems = {tuple(map(stemmer("en"), form)) for form in self.forms(run)}
            for kind in {kind for each in stems for kind in tables.indicators.get(each, ())}:
                self.indicators[kind].append(run)
        self.links = sum(run.bits for run in self.indicators["link"])

    def spans(self, longest: int) -> Iterator[Span]:
        for start in range(self.size):
            for end in range(start + 1, min(start + longest, self.size) + 1):
                yield Span(start, end)

    def forms(self, run: Span) -> list[tuple[str, ...]]:
        """The letters of the span's words, with any final 's and without it."""
        whole = tuple(self.letters[run.start : run.end])
        return list(dict.fromkeys([whole, (*whole[:-1], self.bare[run.end - 1])]))

    def typed(self, run: Span) -> str:
        """The span's text as it was typed, with its punctuation."""
        return self._clue[self._found[run.start].start() : self._found[run.end - 1].end()]

    def plain(self, run: Span) -> str:
        return " ".join(self.words[run.start : run.end])

    def touch(self, first: Span, second: Span) -> bool:
        """Whether they have nothing between them, or only a link word or two."""
        gap = Span(min(first.end, second.end), max(first.start, second.start))
        return 0 <= gap.end - gap.start <= 2 and not gap.bits & ~self.links

    def beside(self, kind: str, run: Span) -> Iterator[Span]:
        """The indicators that touch a span."""
        return (each for each in self.indicators[kind] if self.touch(each, run))

    def neighbours(self, run: Span) -> Iterator[Span]:
        """The words just before and after it, unless they are link words."""
        words = (Span(n, n + 1) for n in (run.start - 1, run.end) if 0 <= n < self.size)
        return (word for word in words if word.bits & ~self.links)

    def unlinked(self, run: Span) -> Span:
        """A definition, less the link words that join it to the rest of the clue."""
        telling = [n for n in range(*run) if not self.links >> n & 1]
        if not telling:
            return run
        return Span(run.start and telling[0], run.end if run.end == self.size else telling[-1] + 1)

    def idle(self, used: int) -> int:
        """How many words are neither among these nor link words."""
        return self.size - (used | self.links).bit_count()
