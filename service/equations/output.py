"""An equation's solutions as the command prints them."""

from collections.abc import Iterable

from service.questions.output import table_lines
from service.questions.results import Reply


def solution_lines(reply: Reply, terminal: bool) -> Iterable[str]:
    rows = []
    for each in reply["results"]:
        variables = [f"{name}={value}" for name, value in each["variables"].items()]
        rows.append(each["words"] + variables * terminal)
    return table_lines(rows, terminal)
