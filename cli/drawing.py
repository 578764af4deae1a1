"""A solved crossword in a terminal: its grid, its doubts and its wordplay."""

import os
from collections.abc import Iterator, Mapping
from typing import Any

_SURE = 0.9
_YELLOW, _PLAIN = "\x1b[1;33m", "\x1b[0m"


def solved_grid(reply: Mapping[str, Any], terminal: bool) -> Iterator[str]:
    """A doubtful letter has a ? after it. Piped, the rows can be read back in."""
    if not terminal:
        yield from reply["rows"]
        return
    start, end = ("", "") if os.environ.get("NO_COLOR") else (_YELLOW, _PLAIN)

    def drawn(cell: str, confidence: float | None) -> str:
        if confidence is None:
            return "███"
        capital = cell.upper() if len(cell.upper()) == 1 else cell
        return f" {capital} " if confidence >= _SURE else f" {start}{capital}?{end}"

    edge = "───" * len(reply["rows"][0])
    yield f"┌{edge}┐"
    for row, confidences in zip(reply["rows"], reply["confidence"], strict=True):
        yield f"│{''.join(map(drawn, row, confidences))}│"
    yield f"└{edge}┘"


def key_of(slot: Mapping[str, Any]) -> str:
    return f"{slot['number']}{slot['direction'][0]}"


def doubts(reply: Mapping[str, Any], clues: Mapping[str, str]) -> Iterator[str]:
    for slot in reply["slots"]:
        if slot["confidence"] < _SURE:
            key = key_of(slot)
            line = f"Doubtful: {key:>4} {slot['answer']} ({slot['confidence']:.0%})"
            yield f"{line}  {clues.get(key, '')}".rstrip()


def explained(result: Mapping[str, Any]) -> str:
    """Its wordplay and its definition in one line, or nothing."""
    if not (wordplay := result.get("wordplay")):
        return ""
    return f'"{wordplay["definition"]}": {wordplay["explanation"]}'


def explanations(reply: Mapping[str, Any]) -> Iterator[str]:
    for slot in reply["slots"]:
        if line := explained(slot):
            yield f"{key_of(slot):>4} {slot['answer']}  {line}"
