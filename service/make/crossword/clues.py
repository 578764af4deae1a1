"""Chooses a clue for each answer, so that none gives away another answer.

The user's own come first: those in the request, the definitions in their word list, and their clue
bank. Then come the clue book's, and last the dictionary's definitions.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations
from random import Random
from typing import NamedTuple

from service.crosswords.fill.relatives import roots_of
from service.make.words import Word, letters_of
from service.snapshot.definitions import senses_by_letters
from service.snapshot.library import Snapshot
from service.store.past_clues import clues_of_many
from service.words.criteria import exactly
from service.words.entries import enumeration_key
from service.words.filters import matching
from service.words.letters import WORD_BREAKS, Alphabet
from service.words.past_clues import BLANK, DIFFICULTIES, ENUMERATION, clue_words
from service.words.senses import FORM_NAMES, StoredSense, going_with, is_wiktionary, listed
from service.words.tags import OFFENSIVE, SENSITIVE, Difficulty
from service.words.terms import stop_words

_LONGEST_RUN = 5  # of a clue's words, that may spell an answer
_SHORTEST_PART = 4
_FEW_ANSWERS = 30
_MOST_SENSES = 4
_LONGEST_DEFINITION = 160
_TRIVIA = re.compile(r"_|.[A-Z]")
_OF_ITS_OWN_PUZZLE = re.compile(
    r"(?i)\d[- ]?(across|down)\b|^\*|^see \d|\b(this|today's) (puzzle|grid|answer|clue|theme)"
    r"|\b(circled|shaded|starred)\b|\btheme\b"
)


class Clue(NamedTuple):
    text: str
    credit: str = ""
    """Of a source whose licence asks for it."""


class Cluer:
    def __init__(
        self, snapshot: Snapshot, words: Sequence[Word], difficulty: Difficulty | None
    ) -> None:
        """`words` are all the answers of one puzzle."""
        self._snapshot, self._alphabet, self._difficulty = snapshot, snapshot.alphabet, difficulty
        self._keys = {word: self._alphabet.fold(word.spelling) for word in words}
        self._words = {key: word for word, key in self._keys.items()}
        self._by_root: dict[str, list[Word]] = {}
        for word in words:
            if len(self._alphabet.words(word.spelling)) == 1:
                for root in roots_of(word.spelling, self._alphabet):
                    self._by_root.setdefault(root, []).append(word)
        hidden, answers = OFFENSIVE | SENSITIVE, sorted(self._words)
        self._bank, self._book = (
            clues_of_many(each, answers, hidden) if each else {}
            for each in (snapshot.bank, snapshot.book)
        )
        self._senses = senses_by_letters(snapshot, [word.spelling for word in words], True)

    def clue_for(self, word: Word, random: Random | None) -> Clue | None:
        """With `random`, any of the equally good ones. Without, that of the main sense."""
        if word.clue:
            return Clue(word.clue)
        for clue in self._candidates(word, random):
            if (
                clue.text
                and not self.given_away(clue.text)
                and not self._holds(clue.text, self._keys[word])
            ):
                return clue
        return None

    def given_away(self, clue: str) -> list[Word]:
        """The answers that a clue holds, whole or in another form."""
        alphabet, found = self._alphabet, list[Word]()
        tokens = [word for word in clue_words(clue, alphabet) if word != BLANK]
        for words in (tokens, alphabet.words(clue)):  # they differ over it's
            runs = (words[at : at + n] for at in range(len(words)) for n in range(1, _LONGEST_RUN))
            found += filter(None, map(self._words.get, map("".join, runs)))
        for token in tokens:
            if token not in stop_words(alphabet):
                roots = sorted(roots_of(token, alphabet))
                found += (word for root in roots for word in self._by_root.get(root, ()))
        return list(dict.fromkeys(found))

    def relatives(self) -> Iterator[list[Word]]:
        """The answers that are forms of one word."""
        yield from (words for words in self._by_root.values() if words[1:])
        if len(self._words) <= _FEW_ANSWERS:  # LOOP and LOOPHOLE stand out in a small grid
            for (part, short), (whole, long) in permutations(self._words.items(), 2):
                if _SHORTEST_PART <= len(part) < len(whole) - 1 and part in whole:
                    yield [short, long]

    def _holds(self, clue: str, key: str) -> bool:
        """Whether a word of the clue is a part of its own answer, or has that in it."""
        pairs = (pair for e in self._alphabet.words(clue) for pair in ((e, key), (key, e)))
        return any(len(part) >= _SHORTEST_PART and part in whole for part, whole in pairs)

    def _is_the_entry(self, word: Word) -> bool:
        """With its accents it may be another word than the entry: año is not "a no"."""
        key = self._keys[word]
        spellings = {
            spelling
            for shelf in self._snapshot.shelves([len(key)])
            for entry in shelf.entries(matching(shelf, exactly(key)))
            for spelling in entry["spellings"]
        }
        return spellings - {key} == {word.spelling.lower()}

    def _candidates(self, word: Word, random: Random | None) -> Iterator[Clue]:
        key, level = self._keys[word], DIFFICULTIES.index(self._difficulty or "easy") + 1
        senses = self._senses[key]
        yield from (Clue(each.definition) for each in senses if each.own)
        banked = [
            Clue(ENUMERATION.sub("", each.clue).strip())
            for each in self._bank.get(key, ())
            if not _OF_ITS_OWN_PUZZLE.search(each.clue)
        ]
        written = self._book.get(key, [])
        if random:
            written = random.sample(written, len(written))
        else:  # a class is better served by a meaning than by a blank or a name
            written = sorted(written, key=lambda each: bool(_TRIVIA.search(each.clue)))
        booked = [Clue(e.clue) for e in sorted(written, key=lambda e: abs(e.difficulty - level))]
        if word.text != key and not self._is_the_entry(word):
            return
        yield from booked + banked if self._difficulty else banked + booked
        cased = self._snapshot.layers.cased
        spelt = going_with(word.spelling.lower(), senses, cased) or going_with(
            word.spelling, senses, cased
        )
        for sense, lemma in spelt[:_MOST_SENSES]:
            if not self._holds(sense.definition, self._alphabet.fold(lemma)):
                yield from _as_clue(sense)
        for sense, _ in spelt[:_MOST_SENSES]:
            yield from _examples(sense, word.spelling)


def _as_clue(sense: StoredSense) -> Iterator[Clue]:
    text = re.sub(r"^\([^()]*\) *", "", sense.definition.partition(";")[0]).strip(" .:")
    if len(text) <= _LONGEST_DEFINITION:
        form = f" ({sense.form})" * (sense.form in FORM_NAMES.values())
        yield Clue(text[:1].upper() + text[1:] + form, _credit(sense))


def _examples(sense: StoredSense, spelling: str) -> Iterator[Clue]:
    """With a blank for the word."""
    for example in listed(sense.examples):
        text, count = re.subn(rf"(?i)\b{re.escape(spelling)}\b", BLANK * 3, example)
        if count and len(text) <= _LONGEST_DEFINITION:
            yield Clue(text[:1].upper() + text[1:], _credit(sense))


def _credit(sense: StoredSense) -> str:
    return sense.source["name"] * is_wiktionary(sense.source)


def with_lengths(clue: str, word: Word, alphabet: Alphabet) -> str:
    """A solver is told if an answer has several words."""
    lengths = [len(letters_of(part, alphabet)) for part in WORD_BREAKS.split(word.spelling)]
    return f"{clue} {enumeration_key(filter(None, lengths))}" if lengths[1:] else clue
