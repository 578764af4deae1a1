"""Seeded queries that never repeat."""

import random

from benchmarks.published import clues, reveal
from service.words.tags import ANY_TAG
from tests.support.mysql import execute

SCRABBLE_BAG = (
    "e" * 12 + "ai" * 9 + "o" * 8 + "nrt" * 6 + "dlsu" * 4 + "ggg" + "bcfhmpvwy" * 2 + "jkqxz"
)


def plain_words(url, least_score):
    """Those of a to z alone that have no tag, in order."""
    rows = execute(
        url, f"SELECT letters FROM words WHERE score >= {least_score} AND tags & {ANY_TAG} = 0"
    )
    return sorted(word for (word,) in rows if word.isascii() and word.isalpha())


class Queries:
    def __init__(self, url, puzzles):
        """From published answers if there are any, or else from the dictionary's common words."""
        if puzzles:
            words = {each.answer for each in clues(puzzles)}
        else:
            words = {
                word for (word,) in execute(url, "SELECT letters FROM words WHERE score >= 40")
            }
        self.words = sorted(word for word in words if len(word) > 2)
        self._rng, self._used = random.Random(0), set()

    def scrambles(self, count):
        return self._fresh(count, lambda word: "".join(self._rng.sample(word, len(word))))

    def patterns(self, count):
        def pattern(word):
            known = [n for n in range(1, len(word)) if 0.25 <= n / len(word) <= 0.7]
            return reveal(word, self._rng.choice(known), self._rng)

        return self._fresh(count, pattern)

    def starred(self, count):
        """A prefix, a suffix, both, an infix, or a prefix, a middle letter and a suffix."""

        def pattern(word):
            head, tail = word[: self._rng.randint(2, 4)], word[-self._rng.randint(2, 5) :]
            middle = word[len(word) // 2]
            shapes = [f"{head}*", f"*{tail}", f"{head[:2]}*{tail}", f"*{word[1:4]}*"]
            return self._rng.choice([*shapes, f"{word[0]}*{middle}*{tail}"])

        return self._fresh(count, pattern)

    def racks(self, count, size):
        def rack(_):
            blanks = self._rng.randint(0, 2)
            return "".join(self._rng.sample(SCRABBLE_BAG, size - blanks)) + "?" * blanks

        return self._fresh(count, rack)

    def _fresh(self, count, make):
        made = []
        while len(made) < count:
            if (query := make(self._rng.choice(self.words))) not in self._used:
                self._used.add(query)
                made.append(query)
        return made
