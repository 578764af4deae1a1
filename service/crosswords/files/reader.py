"""A puzzle file's bytes, as an empty grid, clues by slot, and a solution that is kept apart."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from service.crosswords.files.formats import Contents, FileClue, from_ipuz, from_puz, from_xd
from service.crosswords.grid import BLOCK, EMPTY, Place, Slot, find_slots
from service.errors import BadFile, BadInput
from service.text import decode
from service.words.letters import ENGLISH, Alphabet
from service.words.limits import MAX_GRID_SIDE

_SUFFIXES = (".puz", ".ipuz", ".xd")
_PUZ_MAGIC = b"ACROSS&DOWN\0"
_IPUZ_START = re.compile(r"\s*(?:ipuz\(\s*)?\{")
_XD_CLUE = re.compile(r"(?m)^[ \t]*[AD][0-9]+\. ")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+")
# A .puz file is meant to be Latin-1, and many are really Windows-1252.
_WINDOWS = {byte: bytes([byte]).decode("cp1252", "ignore") for byte in range(0x80, 0xA0)}
_HEAD_BYTES = 1 << 14


class PuzzleFile(NamedTuple):
    title: str
    author: str
    publisher: str
    date: str
    rows: list[str]
    """The empty grid, with `#` for a block and `?` for a cell."""
    clues: dict[str, str]
    solution: list[str] | None
    """A rebus cell has its first letter."""
    answers: dict[str, str]
    """Each slot's answer, with any rebus in full. Empty if there is no solution."""
    notes: list[str]


def is_puzzle_file(name: str, data: bytes) -> bool:
    """Decides by the file's suffix, or else by its content."""
    head = data[:_HEAD_BYTES]
    if name.lower().endswith(_SUFFIXES) or _PUZ_MAGIC in head:
        return True
    marks = head.translate(None, b"\0" + bytes(range(128, 256))).decode()  # in any encoding
    is_ipuz = _IPUZ_START.match(marks) and ("ipuz.org" in marks or b"ipuz.org" in data)
    return bool(is_ipuz or _XD_CLUE.search(marks))


def format_of(data: bytes, encoding: str | None = None, language: str = "en") -> tuple[str, str]:
    """`puz`, `ipuz` or `xd`, by its content; and the text of the last two."""
    if _PUZ_MAGIC in data[:_HEAD_BYTES]:
        return "puz", ""
    try:
        text = decode("The file", data, encoding, language).text.strip()
        text = re.sub("\r\n?", "\n", text)
    except BadInput:
        if encoding:
            raise
        text = ""
    if _IPUZ_START.match(text) or _XD_CLUE.search(text):
        return "ipuz" if _IPUZ_START.match(text) else "xd", text
    raise BadFile("The file is empty." if not data else "This is not a .puz, .ipuz or .xd file.")


def read_puzzle(
    data: bytes, alphabet: Alphabet = ENGLISH, encoding: str | None = None
) -> PuzzleFile:
    kind, text = format_of(data, encoding, alphabet.language)
    try:
        read = from_ipuz if kind == "ipuz" else from_xd
        return _checked(from_puz(data, encoding) if kind == "puz" else read(text), alphabet)
    except (BadInput, MemoryError):
        raise
    except RecursionError:
        raise BadFile(f"This .{kind} file is nested too deeply to be a crossword.") from None
    except Exception as error:  # noqa: BLE001 - the libraries let any error of a bad file through
        reason = plain_line(f"{type(error).__name__}: {error}")[:120]
        raise BadFile(f"This .{kind} file is damaged or cut short ({reason}).") from None


def plain_line(value: Any) -> str:
    """One line of text. Markup is left as it stands."""
    text = value.translate(_WINDOWS) if isinstance(value, str) else ""
    return _UNPRINTABLE.sub(" ", text).strip()


def _checked(contents: Contents, alphabet: Alphabet) -> PuzzleFile:
    cells, notes = contents.cells, contents.notes
    widths = {len(row) for row in cells}
    if len(widths) != 1:
        raise BadFile("The file's grid is missing, or its rows differ in length.")
    if max(len(cells), *widths) > MAX_GRID_SIDE:
        raise BadFile(
            f"The grid is {min(widths)} by {len(cells)}; the limit is {MAX_GRID_SIDE} each way.",
            "too_long",
        )
    rows = ["".join(BLOCK if cell is None else EMPTY for cell in row) for row in cells]
    if not (slots := find_slots(rows)):
        raise BadFile("The file's grid has no slot.", "empty")
    clues = {
        key: text for key, raw in _by_slot(contents, slots).items() if (text := plain_line(raw))
    }
    if unclued := [slot.key for slot in slots if slot.key not in clues]:
        named = f"These slots have no clue: {' '.join(unclued)}."
        notes.append(named if clues else "No slot has a clue.")

    solved = [
        [BLOCK if cell is None else _letters(cell, alphabet) for cell in row] for row in cells
    ]
    solution, answers = None, {}
    if all(map(all, solved)):
        solution = ["".join(cell[0] for cell in row) for row in solved]
        answers = {s.key: "".join(solved[row][column] for row, column in s.cells) for s in slots}
        if rebuses := sum(len(cell) > 1 for row in solved for cell in row):
            notes.append(
                f"{rebuses} cells hold several letters. The solution has the first of each."
            )
    elif any(cell and cell != BLOCK for row in solved for cell in row):
        notes.append("Some cells of the solution hold no letter, so it is left out.")
    details = (
        plain_line(contents.details.get(name)) for name in ("title", "author", "publisher", "date")
    )
    title, author, publisher, date = details
    return PuzzleFile(title, author, publisher, date, rows, clues, solution, answers, notes)


def _letters(cell: str, alphabet: Alphabet) -> str:
    """A cell's letters in lower case. Accents stay, since the file names no language."""
    return "".join(filter(str.isalnum, alphabet.lower(cell)))


def _by_slot(contents: Contents, slots: Sequence[Slot]) -> dict[str, str]:
    texts = [clue for clue in contents.clues if isinstance(clue, str)]
    if texts:
        if len(texts) != len(slots):
            raise BadFile(
                f"The file has {len(texts)} clues for {len(slots)} slots, so it is damaged, or a "
                "variety puzzle."
            )
        ordered = sorted(slots, key=lambda slot: (slot.number, slot.direction))
        return {slot.key: text for slot, text in zip(ordered, texts, strict=True)}
    clues = [clue for clue in contents.clues if isinstance(clue, FileClue)]
    starts = {(slot.direction[0], slot.cells[0]): slot for slot in slots}
    numbers = {str(slot.number): slot.cells[0] for slot in slots} | contents.numbers
    for origin in (1, 0):
        placed = [_slot_of(clue, starts, numbers, origin) for clue in clues]
        if all(placed):
            return {slot.key: clue.text for slot, clue in zip(placed, clues, strict=True) if slot}
    stray = next(clue for slot, clue in zip(placed, clues, strict=True) if not slot)
    raise BadFile(
        f"The clue {plain_line(stray.number)[:20]}{stray.direction} fits no slot, so the "
        "file is damaged, or a variety puzzle."
    )


def _slot_of(
    clue: FileClue, starts: dict[tuple[str, Place], Slot], numbers: dict[str, Place], origin: int
) -> Slot | None:
    """A clue for several slots, such as 4/9, goes with the first."""
    if not clue.cells:
        start = numbers.get(clue.number) or numbers.get(re.split(r"\W", clue.number)[0])
        return starts.get((clue.direction, start)) if start else None
    cells = [(row - origin, column - origin) for row, column in clue.cells]
    slot = starts.get((clue.direction, cells[0]))
    return slot if slot and slot.cells == cells[: len(slot.cells)] else None
