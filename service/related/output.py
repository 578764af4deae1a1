"""Related words as the commands print them."""

from collections.abc import Iterable

from service.questions.output import table_lines
from service.questions.results import Reply


def related_lines(reply: Reply, terminal: bool) -> Iterable[str]:
    rows = []
    for each in reply["results"]:
        definition = each.get("defs", [""])[0].replace("\t", ": ")
        rows.append([each["word"], " ".join(each.get("tags", ())), definition])
    return (line.rstrip("\t") for line in table_lines(rows, terminal))
