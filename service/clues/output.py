"""An answer's past clues as the command prints them."""

from collections.abc import Iterable

from service.questions.output import table_lines
from service.questions.results import Reply


def clue_lines(reply: Reply, terminal: bool) -> Iterable[str]:
    if not terminal:
        return [result["clue"] for result in reply["results"]]
    columns = ("count", "year", "publication", "clue")
    return table_lines(
        [[str(each[c] or "") for c in columns] for each in reply["results"]], terminal
    )
