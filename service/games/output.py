"""Plays and Wordle advice as the commands print them."""

import os
from collections.abc import Iterator

from service.questions.output import table_lines
from service.questions.results import Reply
from service.words.letters import capitals

_COLOURS = {"g": "30;42", "y": "30;43", ".": "37;100"}
_BRACKETS = {"g": "[{}]", "y": "({})", ".": " {} "}


def _face(letter: str, mark: str) -> str:
    if os.environ.get("NO_COLOR"):
        return _BRACKETS[mark].format(letter)
    return f"\x1b[{_COLOURS[mark]}m {letter} \x1b[0m"


def board_lines(reply: Reply, terminal: bool) -> Iterator[str]:
    """A terminal shows the best play on the board. As in the rows, a capital is a blank."""
    if terminal:
        new = {
            (e["row"], e["column"]): _tile(e)
            for play in reply["results"][:1]
            for e in play["tiles"]
        }
        yield "   " + "".join(f"{column:^3}" for column in range(len(reply["rows"][0])))
        for r, row in enumerate(reply["rows"]):
            faces = (
                _face(new[r, c], "g") if (r, c) in new else f" {e.replace('.', '·')} "
                for c, e in enumerate(row)
            )
            yield f"{r:>2} {''.join(faces)}"
        yield ""
    rows = [["word", "points", "row", "column", "direction", "crosses", "leaves"]] * terminal
    for play in reply["results"]:
        letters = list(play["letters"])
        for tile in play["tiles"]:
            letters[tile["row"] - play["row"] + tile["column"] - play["column"]] = _tile(tile)
        place = (str(play[name]) for name in ("points", "row", "column", "direction"))
        rows.append(["".join(letters), *place, ", ".join(play["crosses"]), play["leaves"]])
    yield from table_lines(rows if reply["results"] else [], terminal)


def _tile(tile: Reply) -> str:
    return capitals(tile["letter"]) if tile["blank"] else str(tile["letter"])


def wordle_lines(reply: Reply, terminal: bool) -> Iterator[str]:
    """Piped, it is the suggestions alone."""
    if not terminal:
        yield from (each["letters"] for each in reply["suggestions"])
        return
    for guess in reply["guesses"]:
        yield "".join(map(_face, capitals(guess["word"]), guess["marks"]))
    words = ", ".join(each["word"] for each in reply["candidates"])
    more = ", ..." * (reply["remaining"] > len(reply["candidates"]))
    yield from ("", f"{reply['remaining']:,} left: {words}{more}".rstrip(": "), "")
    rows = [
        [
            each["letters"],
            f"{each['leaves']:.1f}",
            f"{each['chance']:.1%}" * bool(each["chance"]),
        ]
        for each in reply["suggestions"]
    ]
    yield from table_lines([["guess", "leaves", "chance"], *rows] if rows else [], terminal)
