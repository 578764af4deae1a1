"""Which English words, phrases and senses are offensive or sensitive. unfit.txt has the lists."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from service.words.tags import OFFENSIVE, SENSITIVE

_LISTS = Path(__file__).with_name("unfit.txt")
# These mark nearly any word that holds them, and those after ^ any word that starts with them.
_OFFENSIVE_PARTS = (
    "fuck|shit|cunt|whore|cocksuck|asshole|arsehole|blowjob|faggot(?!ed|ing)|dickhead"
    r"|nigg(?<!snigg)(?:er|a(?!rd)|uh|let|r)|\^(?:wank|slut|twat(?!tl)|jizz|piss(?!oir|a[rlsb]|is))"
)
_SENSITIVE_PARTS = r"porn(?!is)|bitch|penis$|\^(?:vagini[st]|sexp[elo])"
# Every branch starts with a literal, so that the search can skip most positions.
_ANY_PART = re.compile(f"{_OFFENSIVE_PARTS}|{_SENSITIVE_PARTS}")
_LONGEST_PHRASE = 4


def digest() -> str:
    return hashlib.sha256(_LISTS.read_bytes()).hexdigest()


class Unfit:
    def __init__(self) -> None:
        text = re.sub("#.*", "", _LISTS.read_text(encoding="utf-8"))
        lists = {name: words.split() for name, words in re.findall(r"\[(.*)\]([^\[]*)", text)}
        self._innocent = set(lists["innocent"])
        self._senses = {tuple(each.split(":")) for each in lists["offensive senses"]}
        self._anywhere: dict[str, int] = {}
        self._alone: dict[str, int] = {}
        for name, bit in (("sensitive", SENSITIVE), ("offensive", OFFENSIVE)):
            for marks, listed in ((self._anywhere, name), (self._alone, f"{name} alone")):
                forms = (form for stem in lists[listed] for form in _forms(stem))
                marks.update((form, bit) for form in forms if form not in self._innocent)
        self._solid = {phrase.replace("-", ""): bit for phrase, bit in self._anywhere.items()}
        self._harmless: set[str] = set()
        self._openers = {phrase.partition("-")[0] for phrase in self._anywhere if "-" in phrase}

    def bits(self, words: Sequence[str]) -> int:
        """`OFFENSIVE`, `SENSITIVE`, both or neither, for the letters of a spelling's words."""
        whole = "-".join(words)
        if whole in self._innocent:
            return 0
        bits = self._alone.get(whole, 0)
        for start, word in enumerate(words):
            bits |= self._anywhere.get(word, 0)
            if _ANY_PART.search(f"^{word}") and word not in self._innocent:
                bits |= OFFENSIVE if re.search(_OFFENSIVE_PARTS, f"^{word}") else SENSITIVE
            if word in self._openers:
                for end in range(start + 2, start + _LONGEST_PHRASE + 1):
                    bits |= self._anywhere.get("-".join(words[start:end]), 0)
        return bits

    def bits_of_answer(self, letters: str) -> int:
        """For a crossword's answer, whose word breaks are not known."""
        return self.bits([letters]) | self._solid.get(letters, 0)

    def bits_in_prose(self, words: Sequence[str]) -> int:
        """The same as `bits`, and quicker over much text, which is nearly all harmless words."""
        if self._harmless.issuperset(words) and "-".join(words) not in self._alone:
            return 0
        self._harmless.update(w for w in words if w not in self._openers and not self.bits([w]))
        return self.bits(words)

    def is_slur(self, lemma: str, definition: str) -> bool:
        words = re.findall(r"\w+", definition)
        return any((lemma.lower(), word) in self._senses for word in words)


def _forms(stem: str) -> Iterator[str]:
    yield from (stem, stem + "s")
    if re.search("[^aeiou]y$", stem):
        yield from (stem[:-1] + ending for ending in ("ies", "ied", "ier", "iest"))
    if re.search("([sxzo]|[cs]h)$", stem):
        yield stem + "es"
    if stem.endswith("e"):
        yield from (stem + "d", stem[:-1] + "ing")
    elif re.search("^[^aeiou]+[aeiouy][^aeiouwxy]$", stem):
        yield from (stem + stem[-1] + ending for ending in ("ed", "ing"))
    elif stem[-1] not in "aiou":
        yield from (stem + "ed", stem + "ing")
