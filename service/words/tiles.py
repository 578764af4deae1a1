"""Letters as people type them: a scramble, a rack, a phrase."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from service.errors import BadInput
from service.words.letters import APOSTROPHES, DASHES, JOINERS, LINE_ENDS, Alphabet, describe
from service.words.limits import MAX_BLANK_TILES, MAX_LETTERS

_PUNCTUATION = ' .,;:!¡¿&/()"“”«»' + APOSTROPHES + DASHES + JOINERS


class Tiles(NamedTuple):
    letters: str
    blanks: int

    @property
    def size(self) -> int:
        return len(self.letters) + self.blanks

    @property
    def text(self) -> str:
        return self.letters + "?" * self.blanks


def parse_tiles(typed: str, alphabet: Alphabet, most: int, field: str = "letters") -> Tiles:
    """Letters, with `?` for a blank tile."""
    text = unicodedata.normalize("NFKC", typed)
    _refuse_strays(text.replace("?", ""), field, "Write letters, and ? for a blank tile.")
    tiles = Tiles(alphabet.fold(text), text.count("?"))
    _check_size(tiles.size, most, field)
    if tiles.blanks > MAX_BLANK_TILES:
        message = f"{field} has {tiles.blanks} blank tiles; the limit is {MAX_BLANK_TILES}."
        raise BadInput(message, field, "too_long")
    return tiles


def dropped_dots(typed: str, tiles: Tiles) -> Iterator[str]:
    text = unicodedata.normalize("NFKC", typed).strip()
    if "." in text.replace(". ", ""):
        yield (
            f"Dots are punctuation here, so the letters were read as {tiles.text}. "
            f"For blank tiles, write {text.replace('.', '?')}."
        )


def dropped_spaces(typed: str, tiles: Tiles) -> Iterator[str]:
    """A hint for a rack, since many programs take a space for a blank tile."""
    text = unicodedata.normalize("NFKC", typed).strip(LINE_ENDS)
    is_spelt_out = all(len(part.strip(",")) == 1 for part in text.split(" "))  # as in `c a t`
    if " " in text and not is_spelt_out:
        yield f"A space is no tile, so the rack was read as {tiles.text}. For a blank, write ?."


def parse_letters(
    typed: str, alphabet: Alphabet, most: int, field: str = "letters", name: str = ""
) -> str:
    """Letters with no blank among them. `name` is what messages call the field."""
    _refuse_strays(unicodedata.normalize("NFKC", typed), field, "Write letters only.", name)
    letters = alphabet.fold(typed)
    _check_size(len(letters), most, field, name)
    return letters


def parse_word(typed: str, alphabet: Alphabet, field: str) -> str:
    """The letters of a word as an entry may spell it, with any punctuation."""
    letters = alphabet.fold(typed)
    if not (letters and typed.isprintable()):
        unseen = "".join(c for c in typed.strip(LINE_ENDS) if unicodedata.category(c) == "Cc")
        _refuse_strays(unseen if letters else typed, field, "Write a word or a phrase.")
    if "?" in typed and re.search(r"\?\w", typed):
        message = f"{field} cannot hold a blank. To fill one, ask for a crossword pattern."
        raise BadInput(message, field, "bad_character")
    _check_size(len(letters), MAX_LETTERS, field)
    return letters


def _refuse_strays(text: str, field: str, advice: str, name: str = "") -> None:
    if not text.isalnum():
        for character in text.strip(LINE_ENDS):
            if character not in _PUNCTUATION and unicodedata.category(character)[0] not in "LNM":
                message = f"{name or field} cannot hold {describe(character)}. {advice}"
                raise BadInput(message, field, "bad_character")


def _check_size(size: int, most: int, field: str, name: str = "") -> None:
    if not size:
        raise BadInput(f"{name or field} is empty. Give at least one letter.", field, "empty")
    if size > most:
        raise BadInput(
            f"{name or field} has {size} letters; the limit is {most}.", field, "too_long"
        )
