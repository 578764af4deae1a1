"""Entries on their way to the database, merged by their letters."""

import hashlib
from collections.abc import Iterator
from typing import NamedTuple

from loaders import limits
from loaders.errors import LoadError
from service.words.entries import SPELLING_SEPARATOR, with_contraction, with_plain_labels
from service.words.letters import Alphabet
from service.words.sources import Source
from service.words.tags import ANY_TAG, INFLECTION, OFFENSIVE, SENSITIVE, STANDARD

MAX_SPELLING_CHARACTERS = 255
MAX_SPELLINGS = 15  # that many of the longest fit the column
# A later list that does not mention these is no evidence against them.
_LASTING = OFFENSIVE | SENSITIVE | INFLECTION | STANDARD


class Draft(NamedTuple):
    weight: float
    """The score before it is rounded down. It orders entries that share a score."""
    tags: int
    spellings: str


class Collection:
    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.sources: list[Source] = []
        self.drafts: dict[str, Draft] = {}
        self.definitions: dict[str, list[str]] = {}

    def add(self, letters: str, spelling: str, weight: float, tags: int) -> None:
        """Add one reading. An entry keeps its highest weight, and the tags that all share."""
        if known := self.drafts.get(letters):
            spellings = known.spellings.split(SPELLING_SEPARATOR)
            if spelling not in spellings:
                spellings.append(spelling)
            if weight > known.weight:
                spellings.sort(key=lambda other: other != spelling)
            if weight == known.weight:
                spellings[:] = _plainest_first(spellings, spelling)
            spelling = SPELLING_SEPARATOR.join(spellings[:MAX_SPELLINGS])
            weight, tags = max(weight, known.weight), tags & known.tags
        # Sharing one string between key and value saves a fifth of a large load's memory.
        self.drafts[letters] = Draft(weight, tags, letters if spelling == letters else spelling)

    def absorb(self, other: "Collection") -> None:
        """Take over another collection's entries. It must not be used afterwards."""
        self.sources += [source for source in other.sources if source not in self.sources]
        for letters, definitions in other.definitions.items():
            for definition in definitions:
                self.define(letters, definition)
        if not self.drafts:
            self.drafts = other.drafts
            return
        for letters, (weight, tags, spellings) in other.drafts.items():
            known = self.drafts[letters].tags if letters in self.drafts else None
            best, *others = spellings.split(SPELLING_SEPARATOR)
            self.add(letters, best, weight, tags)
            for spelling in others:
                self.add(letters, spelling, -1, tags)
            if known is not None:
                merged = self.drafts[letters]
                bits = merged.tags | known & _LASTING
                bits |= STANDARD * bool(tags & STANDARD and not bits & ANY_TAG)
                self.drafts[letters] = merged._replace(
                    tags=with_contraction(bits, merged.spellings)
                )
        if len(self.drafts) > limits.MAX_ENTRIES:
            raise LoadError(f"Together they pass the limit of {limits.MAX_ENTRIES:,} entries.")

    def label_plainly(self) -> None:
        """Give every entry the labels that it has in a user's list."""
        for letters, (weight, tags, spellings) in self.drafts.items():
            self.drafts[letters] = Draft(weight, with_plain_labels(tags, spellings), spellings)

    def define(self, letters: str, definition: str) -> None:
        if definition not in (known := self.definitions.setdefault(letters, [])):
            known.append(definition)

    def remove(self, letters: str) -> bool:
        self.definitions.pop(letters, None)
        return self.drafts.pop(letters, None) is not None

    def ranked(self) -> list[str]:
        """Every entry's letters: the heaviest first, and alphabetically among equals."""
        ranked = sorted(self.drafts)
        ranked.sort(key=lambda letters: self.drafts[letters].weight, reverse=True)
        return ranked

    def digest(self) -> str:
        """The same for the same content, so that loading it again can be skipped."""
        digest = hashlib.sha256(repr((self.alphabet, self.sources)).encode())
        for line in self._lines():
            digest.update(line.encode())
        return digest.hexdigest()

    def _lines(self) -> Iterator[str]:
        for letters in sorted(self.drafts):
            weight, tags, spellings = self.drafts[letters]
            yield f"{weight:.9f} {tags} {spellings}\n{self.definitions.get(letters, '')}\n"


def _plainest_first(spellings: list[str], rival: str) -> list[str]:
    """Between equally good readings, aardvarks beats aardvark's and carol beats Carol."""

    def ornament(spelling: str) -> tuple[bool, bool]:
        return "'" in spelling or "\u2019" in spelling, spelling != spelling.lower()

    if ornament(rival) < ornament(spellings[0]):
        return [rival, *(spelling for spelling in spellings if spelling != rival)]
    return spellings
