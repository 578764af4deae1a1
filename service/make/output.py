"""Made puzzles as the commands print them: the puzzle, and then its answers."""

from collections.abc import Iterator

from service.crosswords.drawing import drawn
from service.crosswords.output import puzzle_lines
from service.questions.output import table_lines
from service.questions.results import Reply
from service.words.letters import capitals, cells_in


def crossword_lines(reply: Reply, terminal: bool) -> Iterator[str]:
    """Piped, it is the solution and its clues, which `anagrid write` reads."""
    if terminal:
        yield from puzzle_lines(reply, terminal)
        yield ""
        yield from drawn(reply["solution"], reply["cells"])
    else:
        yield from puzzle_lines({**reply, "rows": reply["solution"]}, terminal)


def jumble_lines(reply: Reply, terminal: bool) -> Iterator[str]:
    rows = []
    for each in reply["scrambles"]:
        cells = "".join(
            "O" if n in each["circles"] else "_"
            for n in range(1, len(cells_in(each["answer"])) + 1)
        )
        rows.append([capitals(each["letters"]), " ".join(cells), each.get("clue", "")])
    yield from (line.rstrip("\t") for line in table_lines(rows, terminal))
    if reply["layout"]:
        blanks = "   ".join(" ".join("O" * length) for length in reply["layout"])
        yield from ("", *filter(None, [reply["caption"]]), blanks)
    answers = [each["answer"] for each in reply["scrambles"]]
    yield from ("", f"Answers: {', '.join(answers)}", *filter(None, [reply["printed"]]))


def word_search_lines(reply: Reply, terminal: bool) -> Iterator[str]:
    yield from (capitals(" ".join(row)) for row in reply.get("grid") or reply["rows"])
    yield ""
    columns = ("word", "row", "column", "direction")
    rows = [[str(each[name]) for name in columns] for each in reply["placements"]]
    yield from table_lines([columns, *rows] if terminal else rows, terminal)
