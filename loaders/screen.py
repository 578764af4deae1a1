"""Which English words, phrases and senses are offensive or sensitive."""

import hashlib
import re
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import groupby
from operator import itemgetter

from loaders.builtin.readings import builtin_spellings
from service.models.frequencies import word_zipfs
from service.words.entries import SPELLING_SEPARATOR
from service.words.inflections import possible_spellings, with_ending
from service.words.letters import ENGLISH
from service.words.screen_lists import LISTS, screen_lists
from service.words.tags import OFFENSIVE, SENSITIVE

# These mark nearly any word that holds them, and those after ^ any word that starts with them.
_OFFENSIVE_PARTS = (
    "fuck|shit|cunt|whore|cocksuck|asshole|arsehole|blowjob|faggot(?!ed|ing)|dickhead"
    r"|nigg(?<!snigg)(?:er|a(?!rd)|uh|let|r)|\^(?:wank|slut|twat(?!tl)|jizz|piss(?!oir|a[rlsb]|is))"
)
_SENSITIVE_PARTS = r"porn(?!is)|bitch|penis$|\^(?:vagini[st]|sexp[elo])"
# Every branch starts with a literal, so that the search can skip most positions.
_ANY_PART = re.compile(f"{_OFFENSIVE_PARTS}|{_SENSITIVE_PARTS}")
_OFFENSIVE_GLOSS = re.compile(
    r"offensive (term|name|and insulting|British slang)|(now considered|regarded as) offensive"
    r"|(obscene|vulgar) (terms?|words|slang) for"
)
_LONGEST_PHRASE = 4
_SHORTEST_INNER_WORD = 4  # a shorter one turns up by chance in too many strings of letters
_MARKED_WORD_COST = 1.5  # in Zipf points, so that an innocent split wins a close call
_LONGEST_WORD = 20
# The least Zipf frequency of a word of one, two, three, four or more letters, in a split.
_COMMON_ENOUGH = (6.8, 5.0, 3.7, 2.7, 1.8)


def digest() -> str:
    return hashlib.sha256(LISTS.read_bytes()).hexdigest()


class Screen:
    def __init__(self) -> None:
        lists = screen_lists()
        self._innocent = set(lists["innocent"])
        self._senses: dict[str, set[str]] = {}
        for lemma, word in (each.split(":") for each in lists["offensive senses"]):
            self._senses.setdefault(lemma, set()).add(word)
        self._anywhere: dict[str, int] = {}
        self._alone: dict[str, int] = {}
        for name, bit in (("sensitive", SENSITIVE), ("offensive", OFFENSIVE)):
            for marks, listed in ((self._anywhere, name), (self._alone, f"{name} alone")):
                forms = (form for stem in lists[listed] for form in _forms(stem))
                marks.update((form, bit) for form in forms if form not in self._innocent)
        self._solid = {phrase.replace("-", ""): bit for phrase, bit in self._anywhere.items()}
        self._innocent |= {phrase.replace("-", "") for phrase in self._innocent}
        self._alone |= {phrase.replace("-", ""): bit for phrase, bit in self._alone.items()}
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

    def bits_of_entry(self, letters: str, spellings: str) -> int:
        """Screens an entry of a user's list, which may have left out the spaces."""
        shown, *others = spellings.split(SPELLING_SEPARATOR)
        if shown.isalnum() or letters in others or not (words := ENGLISH.words(shown))[1:]:
            bits = self.bits_of_letters(letters)
        else:
            also_solid = letters in self._solid and letters in builtin_spellings(letters)
            bits = self.bits(words) | (self._solid[letters] if also_solid else 0)
        return OFFENSIVE if bits & OFFENSIVE else bits

    def bits_of_letters(self, letters: str) -> int:
        """Screens letters whose word breaks are not known: PUSHIT is push it, and OHSHIT is not."""
        if letters in self._innocent:
            return 0
        listed = self._alone.get(letters, 0) | self._solid.get(letters, 0)
        if listed or not self._suspect.search(letters):
            return listed
        readings = list(map(ENGLISH.words, builtin_spellings(letters))) or [self._split(letters)]
        return max(map(self.bits, readings), key=lambda bits: (bits & OFFENSIVE, bits))

    @cached_property
    def _suspect(self) -> re.Pattern[str]:
        """Finds a marked word inside other letters. One branch for each initial keeps it quick."""
        branches = (
            f"{initial}(?:{'|'.join(word[1:] for word in words)})"
            for initial, words in groupby(sorted(self._solid), itemgetter(0))
        )
        return re.compile("|".join([_ANY_PART.pattern.replace(r"\^", ""), "piss", *branches]))

    @cached_property
    def _zipfs(self) -> dict[str, float]:
        return word_zipfs("en")

    def _split(self, letters: str) -> list[str]:
        """The likeliest run of common or marked words; or one word, if there is no such run."""
        best: dict[int, tuple[float, list[str]]] = {0: (0, [])}
        for end in range(1, len(letters) + 1):
            runs = []
            for start in best.keys() & range(end - _LONGEST_WORD, end):
                word, (cost, before) = letters[start:end], best[start]
                zipf, is_marked = self._zipfs.get(word, 0), word in self._solid
                least = 1 if word == letters else _COMMON_ENOUGH[min(len(word), 5) - 1]
                if is_marked and len(word) >= _SHORTEST_INNER_WORD:
                    runs.append((cost + 9 - zipf + _MARKED_WORD_COST, [*before, word]))
                elif zipf >= least and not is_marked:
                    runs.append((cost + 9 - zipf, [*before, word]))
            if runs:
                best[end] = min(runs)
        return best.get(len(letters), (0, [letters]))[1]

    def bits_in_prose(self, words: Sequence[str]) -> int:
        """The same as `bits`, and quicker over much text, which is nearly all harmless words."""
        if self._harmless.issuperset(words) and "-".join(words) not in self._alone:
            return 0
        self._harmless.update(w for w in words if w not in self._openers and not self.bits([w]))
        return self.bits(words)

    def is_offensive_sense(self, lemma: str, definition: str) -> bool:
        if self.bits(ENGLISH.words(lemma)) & OFFENSIVE or _OFFENSIVE_GLOSS.search(definition):
            return True
        telling = self._senses.get(lemma.lower())
        return bool(telling and telling.intersection(re.findall(r"\w+", definition)))


@cache
def _forms(stem: str) -> set[str]:
    """A word of one syllable doubles its last consonant, so that tit does not give tited."""
    verbal = ("ed", "ing") if stem[-1] not in "aiou" else ()
    compared = ("er", "est") if re.search("[^aeiou]y$", stem) else ()
    base = stem + stem[-1] if re.fullmatch("[^aeiou]+[aeiouy][^aeiouwxy]", stem) else stem
    others = (with_ending(base, ending) for ending in (*verbal, *compared))
    return {stem, *possible_spellings(stem, "s"), *others}
