"""What a puzzle file holds that another, written over it, would not."""

import json
import re
from collections.abc import Iterator
from typing import Any

from service.crosswords.files.reader import format_of, read_puzzle
from service.crosswords.grid import find_slots
from service.errors import BadInput

_IPUZ_WRITTEN = {"version", "kind", "title", "author", "dimensions", "block", "empty"}


def losses(old: bytes, new: bytes) -> list[str]:
    """Changing a clue or an answer is no loss. Leaving one out is."""
    try:
        before, after = read_puzzle(old), read_puzzle(new)
        kind, text = format_of(old)
        unread = (
            _in_puz(old) if kind == "puz" else _in_ipuz(text) if kind == "ipuz" else _in_xd(text)
        )
    except BadInput:
        return ["contents, which are not a puzzle file that can be read"]
    lost = {
        "title": before.title not in ("", "Untitled") and after.title in ("", "Untitled"),
        "author": before.author and not after.author,
        "solution": before.solution and not after.solution,
        "rebus cells": before.solution
        and sum(map(len, before.answers.values()))
        > sum(len(slot.cells) for slot in find_slots(before.rows)),
        "clues": before.clues.keys() - after.clues.keys(),
        "larger grid": len("".join(before.rows)) > len("".join(after.rows)),
    }
    return [*(name for name, is_lost in lost.items() if is_lost), *unread]


def _in_puz(data: bytes) -> Iterator[str]:
    import puz  # noqa: PLC0415 - most commands read no puzzle

    file = puz.load(data)
    held = {
        "locked solution": file.solution_state == puz.SolutionState.Locked,
        "copyright": file.copyright.strip(),
        "notes": file.notes.strip(),
        "player's letters": file.fill.strip("-.:"),
        "diagramless form": file.puzzletype == puz.PuzzleType.Diagramless,
        "circles, timer or other extras": file.extensions
        or (file.preamble + file.postscript).strip(),
    }
    return (name for name, value in held.items() if value)


def _in_ipuz(text: str) -> Iterator[str]:
    file: dict[str, Any] = json.loads(text[text.index("{") : text.rindex("}") + 1])
    solution = [cell for row in file.pop("solution", None) or () for cell in row]
    if not all((isinstance(cell, str) and cell.isalnum()) or cell == "#" for cell in solution):
        yield "solution's details"
    if not all(isinstance(cell, int | str) for row in file.pop("puzzle") for cell in row):
        yield "cells' styles"
    groups = file.pop("clues", {})
    if groups.keys() - {"Across", "Down"} or any(
        isinstance(c, dict) for g in groups.values() for c in g
    ):
        yield "clues' details"
    yield from (name[:40] for name, value in file.items() if value and name not in _IPUZ_WRITTEN)


def _in_xd(text: str) -> Iterator[str]:
    import xdformat  # noqa: PLC0415

    file = xdformat.xdfile(text)
    yield from (
        name[:40]
        for name, value in file.headers.items()
        if value and name not in ("Title", "Author")
    )
    if any(cell.islower() or cell == "_" for row in file.grid for cell in row):
        yield "special cells"
    if file.notes.strip() or re.search(
        r"(?m)^(?:[AD]\d+ \^|## (?!(?i:metadata|grid|clues)\b))", text
    ):
        yield "notes"
