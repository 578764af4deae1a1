"""What a script can check of a clue. Whether it is true, and fits its answer, takes a reader."""

import re
from functools import lru_cache

from loaders.builtin.readings import builtin_spellings
from loaders.clue_book.files import BookClue
from loaders.screen import Screen
from service.crosswords.fill.relatives import roots_of
from service.models.frequencies import word_zipfs
from service.words.letters import ENGLISH
from service.words.past_clues import DIFFICULTIES, ENUMERATION, clue_words
from service.words.terms import stop_words

_MOST_WORDS = 15
_SHORTEST_PART = 3
_COMMON_ZIPF = 3.5
# These words are too slight to give a phrase away.
_SLIGHT = stop_words(ENGLISH) | {"you", "your", "not", "one", "out", "all", "for"}
_AFFIXES = set(
    "un re pre mis non dis over s es ed er ers ing ly y al ful less ness ish ist ism ment".split()
)
# These sensitive answers have an everyday sense too.
_CLUED_INNOCENTLY = set(
    """ass asses bonk boob chink cock cocks dick dyke dykes fanny homo kraut mick muff muffs nude
    nudes pee pees pouf prick sex shag shags smut spunk tit tits weenie""".split()
)
_FAULTS = {
    "starts in lower case": r"^[a-z]+(?![\w-]*[A-Z])\b",
    "has stray spaces": r"^\s|\s$|\s\s",
    "has typographic quotes, or markup": r"[\u2018\u2019\u201c\u201d|\\]|</?\w+>",
    "has a blank that is not ___": r"(?<!_)(_|__|____+)(?!_)",
    "has an unclosed quote": r'^[^"]*("[^"]*"[^"]*)*"[^"]*$',
    "has an unclosed bracket": r"\([^)]*$|\[[^\]]*$",
    "ends in an enumeration": ENUMERATION.pattern,
    "refers to another clue": r"(?i)\d[- ](across|down)\b|\bthis (puzzle|grid)\b",
    "will go stale": (
        r"(?i)\b(current|present|reigning|incumbent|new) (U\.?S\.? )?"
        r"(president|prime minister|champion|pope|monarch|CEO)\b"
    ),
}


class Checker:
    def __init__(self) -> None:
        self._screen, self._zipfs = Screen(), word_zipfs("en")
        self._patterns = {fault: re.compile(pattern) for fault, pattern in _FAULTS.items()}

    def fault(self, line: BookClue) -> str | None:
        """The first thing that is wrong with a line of the book."""
        letters, words = line.answer.lower(), clue_words(line.clue, ENGLISH)
        if not (re.fullmatch("[A-Z]+", line.answer) and _spellings(letters)):
            return "has an answer that is not in the built-in dictionary, in capitals"
        if line.difficulty not in DIFFICULTIES:
            return f"has a difficulty that is none of {', '.join(DIFFICULTIES)}"
        if not ENGLISH.fold(line.clue) or len(line.clue.split()) > _MOST_WORDS:
            return f"has no word, or more than {_MOST_WORDS}"
        unfit = self._screen.bits_of_letters(letters) and letters not in _CLUED_INNOCENTLY
        if unfit or self._screen.bits_in_prose(words):
            return "would not suit a family newspaper"
        if self._gives_away(letters, words):
            return "holds a form of its answer"
        return next((f for f, pattern in self._patterns.items() if pattern.search(line.clue)), None)

    def _gives_away(self, letters: str, words: list[str]) -> bool:
        runs = ("".join(words[start : start + n]) for start in range(len(words)) for n in (1, 2, 3))
        return letters in runs or any(
            _roots(letters) & roots_of(word, ENGLISH)
            or self._is_built_on(word, letters)
            or self._is_built_on(letters, word)
            for word in words
            if len(word) >= _SHORTEST_PART and word not in _SLIGHT
        )

    def _is_built_on(self, whole: str, part: str) -> bool:
        """As sunlight and unkind are on sun and kind. It takes carpet for one too."""
        stems = {part, part.removesuffix("s")} if len(part) > _SHORTEST_PART else {part}
        rests = {cut(whole, stem) for stem in stems for cut in (str.removeprefix, str.removesuffix)}
        return any(
            rest in _AFFIXES
            or (len(rest) >= _SHORTEST_PART and self._zipfs.get(rest, 0) >= _COMMON_ZIPF)
            for rest in rests - {whole}
        )


@lru_cache(maxsize=1)  # an answer's clues come together
def _spellings(letters: str) -> list[str]:
    return builtin_spellings(letters)


@lru_cache(maxsize=1)
def _roots(letters: str) -> frozenset[str]:
    return frozenset().union(*(roots_of(each, ENGLISH) for each in _spellings(letters)))
