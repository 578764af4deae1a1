"""A solved Jumble as the command prints it."""

from collections.abc import Iterator

from service.questions.output import table_lines
from service.questions.results import Reply


def jumble_lines(reply: Reply, terminal: bool) -> Iterator[str]:
    """Piped, it is the final answers alone, if there are any."""
    if terminal or not reply["results"]:
        rows = []
        for each in reply["scrambles"]:
            words = ", ".join(entry["word"] for entry in each["results"])
            rows.append([each["letters"], words or "(no answer)"])
        yield from table_lines(rows, terminal)
    if terminal and reply["results"]:
        yield ""
    finals = [
        [final["phrase"], *(_final_notes(final) if terminal else ())] for final in reply["results"]
    ]
    yield from table_lines(finals, terminal)


def _final_notes(final: Reply) -> list[str]:
    pun = f"a pun on {final['pun_on']}" if "pun_on" in final else ""
    return [f"from {', '.join(filter(None, final['answers']))}", pun]
