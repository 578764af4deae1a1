"""Letters are a word's matching form. `Alphabet.fold` makes them, for entries and queries alike."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

APOSTROPHES = "'`\u00b4\u2018\u2019\u02bb\u02bc\u2032"
DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212"

# Latin letters that Unicode does not decompose into a base and an accent.
_LIGATURES = {
    "æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ð": "d", "þ": "th",
    "ł": "l", "ħ": "h", "ŧ": "t", "\u0131": "i",
}  # fmt: skip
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

    def fold(self, text: str) -> str:
        if text.isascii():
            lower = text.lower()
            return lower if lower.isalnum() else _NOT_ASCII_LETTERS.sub("", lower)
        plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
        return unicodedata.normalize(
            "NFC", "".join(c if c in self.kept else _fold_character(c) for c in plain)
        )

    def words(self, spelling: str) -> list[str]:
        """The letters of each word in a spelling: `Jack-o'-lantern` has jack, o and lantern."""
        if spelling.isascii():
            return spelling.encode().translate(*_ASCII_WORDS).decode().split()
        return [word for part in WORD_BREAKS.split(spelling) if (word := self.fold(part))]


ENGLISH = Alphabet()
ALPHABETS = {
    alphabet.language: alphabet
    for alphabet in (
        ENGLISH,
        Alphabet("de", "äöü", "aeiouäöü"),
        Alphabet("es", "ñ"),
        Alphabet("fr", "", "aeiouy"),
        Alphabet("it"),
        Alphabet("nl"),
        Alphabet("pl", "ąćęłńóśźż", "aeiouyąęó"),
        Alphabet("pt", "ç"),
        Alphabet("ru", "", "аеёиоуыэюя"),
        Alphabet("sv", "åäö", "aeiouyåäö"),
    )
}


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
