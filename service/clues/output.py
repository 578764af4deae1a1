"""An answer's clues as the command prints them."""

from collections.abc import Iterable

from service.questions.output import table_lines
from service.questions.results import Reply


def clue_lines(reply: Reply, terminal: bool) -> Iterable[str]:
    if not terminal:
        return [result["clue"] for result in reply["results"]]
    return table_lines([[_origin(each), each["clue"]] for each in reply["results"]], terminal)


def _origin(result: Reply) -> str:
    if result["source"] == "book":
        return f"book, {result['difficulty']}"
    uses = "1 use" if result["count"] == 1 else f"{result['count']} uses"
    return ", ".join(map(str, filter(None, (uses, result["publication"], result["year"]))))
