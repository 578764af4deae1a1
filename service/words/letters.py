"""Letters are a word's matching form. `Alphabet.fold` makes them, for entries and queries alike."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import lru_cache

APOSTROPHES = "'`\u00b4\u2018\u2019\u02bb\u02bc\u2032"
DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
LINE_ENDS = "\r\n"
"""Line ends come along with pasted text, and are ignored at each end of it."""
# These stand inside words in Catalan, Hebrew, Persian and Indian scripts, and are not letters.
JOINERS = "\u00b7\u05be\u05f3\u05f4\u200c\u200d"

# Latin letters that Unicode does not decompose into a base and an accent.
_LIGATURES = {
    "æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ð": "d", "þ": "th",
    "ł": "l", "ħ": "h", "ŧ": "t", "\u0131": "i",
}  # fmt: skip
_DOTLESS = str.maketrans("Iİ", "ıi")
_NOT_ASCII_LETTERS = re.compile(r"[^a-z0-9]+")
WORD_BREAKS = re.compile(rf"[\s_/{re.escape(DASHES)}]+")
# For bytes.translate: lower case, a space for each word break, and no other punctuation.
_ASCII_WORDS = (
    bytes(32 if WORD_BREAKS.match(chr(c)) else c for c in range(256)).lower(),
    bytes(c for c in range(128) if not (chr(c).isalnum() or WORD_BREAKS.match(chr(c)))),
)


@dataclass(frozen=True)
class Alphabet:
    """A language's letter rule. It is stored with each dictionary."""

    language: str = "en"
    kept: str = ""
    """Accented Latin letters that are letters in their own right."""
    vowels: str = "aeiou"
    dotless: bool = False
    """Whether I is the capital of ı, and İ that of i, as in Turkish."""
    unmarked: bool = False
    """Whether the letters of other scripts lose their accents and vowel points too."""
    variants: str = ""
    """Groups with spaces between them. A group's first character is replaced by the rest of it."""

    def fold(self, text: str) -> str:
        if text.isascii() and not self.dotless:
            lower = text.lower()
            return lower if lower.isalnum() else _NOT_ASCII_LETTERS.sub("", lower)
        text = unicodedata.normalize("NFKC", text)
        plain = unicodedata.normalize(
            "NFKC", (self.lower(text) if self.dotless else text).casefold()
        )
        if self.unmarked:
            apart = unicodedata.normalize("NFD", plain)
            plain = "".join(c for c in apart if unicodedata.category(c) != "Mn")
        if self.variants:
            plain = plain.translate(_replacements(self.variants))
        return unicodedata.normalize(
            "NFC", "".join(c if c in self.kept else _fold_character(c) for c in plain)
        )

    def lower(self, text: str) -> str:
        return (text.translate(_DOTLESS) if self.dotless else text).lower()

    def words(self, spelling: str) -> list[str]:
        """The letters of each word in a spelling: `Jack-o'-lantern` has jack, o and lantern."""
        if spelling.isascii() and not self.dotless:
            return spelling.encode().translate(*_ASCII_WORDS).decode().split()
        return [word for part in WORD_BREAKS.split(spelling) if (word := self.fold(part))]

    def folds_like(self, other: "Alphabet") -> bool:
        return replace(self, vowels=other.vowels) == other


ENGLISH = Alphabet()


def language_code(language: str) -> str:
    """`pt_BR` and `PT-br` are `pt`."""
    return re.split("[-_]", language.strip().lower())[0]


def capitals(letters: str) -> str:
    """A letter such as ß, whose capital is two letters, stays as it is."""
    return "".join(each.upper() if len(each.upper()) == 1 else each for each in letters)


def cells_in(text: str) -> tuple[str, ...]:
    """Its letters as a reader counts them: each with its marks, and a Hindi syllable as one."""
    import regex  # noqa: PLC0415 - lookups need none

    return tuple(regex.findall(rf"(?![{APOSTROPHES}])(?=[\p{{L}}\p{{N}}])\X", text))


def signature(letters: str) -> str:
    return "".join(sorted(letters))


def describe(character: str) -> str:
    """A character as an error message shows it, even if it cannot be seen."""
    if character.isprintable() and not character.isspace():
        return f"'{character}'"
    name = "NUL" if character == "\0" else unicodedata.name(character, "a control character")
    return f"U+{ord(character):04X} ({name})"


def is_accent(character: str) -> bool:
    return "\u0300" <= character <= "\u036f"


@lru_cache
def _replacements(variants: str) -> dict[int, str]:
    return {ord(group[0]): group[1:] for group in variants.split()}


@lru_cache(maxsize=8192)
def _fold_character(character: str) -> str:
    if is_accent(character) or "\u02b0" <= character <= "\u02ff":
        return ""
    if unicodedata.category(character)[0] not in "LNM":
        return ""
    name = unicodedata.name(character, "")
    if name.startswith("LATIN"):
        base = unicodedata.normalize("NFD", character)[0]
        return _LIGATURES.get(base, base)
    return "" if name.startswith(("VARIATION", "COMBINING ENCLOSING")) else character
