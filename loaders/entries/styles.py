"""What a list's spellings can be trusted to say: a capital marks a name only in some lists."""

from itertools import islice
from typing import NamedTuple

from loaders.readers.formats.rows import ParsedList, Row
from service.words import tags as marks
from service.words.letters import Alphabet
from service.words.merged_entries import KINDS, Spelt

_SAMPLE = 200_000
# A spreadsheet takes these words for truth values, and writes them back in capitals.
_TRUTH_VALUES = {
    "TRUE", "FALSE", "WAHR", "FALSCH", "VRAI", "FAUX", "VERDADERO", "FALSO", "VERO", "VERDADEIRO",
    "WAAR", "ONWAAR", "SANT", "FALSKT", "PRAWDA", "FAŁSZ", "ИСТИНА", "ЛОЖЬ",
}  # fmt: skip


class ListStyle(NamedTuple):
    alphabet: Alphabet
    in_capitals: bool
    vagueness: int
    """`marks.CASELESS` and `marks.STRIPPED`, if they hold."""

    def read(self, spelling: str, letters: str, stated: int) -> Spelt:
        """A row's spelling as it is shown, and its tags. `stated` are those of its tags column."""
        if self.in_capitals or spelling in _TRUTH_VALUES:
            lower = self.alphabet.lower(spelling)
            if lower == letters or self.alphabet.fold(lower) == letters:
                spelling = lower
        bits = (
            stated
            | marks.STATED * bool(stated & KINDS)
            | self.vagueness * (not stated & marks.STANDARD)
        )
        if not spelling.isalnum() and self.alphabet.words(spelling)[1:]:
            bits |= marks.PHRASE
        elif spelling.isupper() and len(spelling) > 1:
            bits |= marks.ABBREVIATION
        # German gives every noun a capital.
        if spelling[0].isupper() and not spelling.isupper() and self.alphabet.language != "de":
            bits |= marks.NAME
        return Spelt(bits, spelling)


def style_of(parsed: ParsedList, alphabet: Alphabet) -> ListStyle:
    """A word game's list is in lower case because its words are. One with numbers has been
    lower-cased, by a crossword program or a word counter, and knows no more than one in capitals.
    """
    rows = (row for row in islice(parsed.rows(), _SAMPLE) if isinstance(row, Row))
    spellings = [row.spelling for row in rows if row.spelling not in _TRUTH_VALUES]
    if 2 * sum(map(str.isupper, spellings)) > sum(
        each != each.upper() or each != each.lower() for each in spellings
    ):
        return ListStyle(alphabet, True, marks.CASELESS | marks.STRIPPED)
    if not parsed.scale or any(each != each.lower() for each in spellings):
        return ListStyle(alphabet, False, 0)
    stripped = all(each == alphabet.fold(each) for each in spellings)
    return ListStyle(alphabet, False, marks.CASELESS | marks.STRIPPED * stripped)
