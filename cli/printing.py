"""Replies as lines: a table for a person at a terminal, and one answer a line for a pipe."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from cli.drawing import explained, key_of, solved_grid

Reply = Mapping[str, Any]

_CANDIDATES_SHOWN = 8
_WEAKEST_SHOWN = 5


def say(line: str) -> None:
    """Progress and reports go to standard error."""
    print(line, file=sys.stderr, flush=True)


def print_reply(command: str, reply: Reply, as_json: bool, sent: object = None) -> None:
    """`sent` is what the route sends, if that is not the whole reply."""
    for hint in reply.get("hints", ()):
        say(hint)
    if as_json:
        print(json.dumps(reply if sent is None else sent, ensure_ascii=False))
        return
    for line in _LAYOUTS.get(command, _results)(reply, sys.stdout.isatty()):
        print(line)
    if "total" in reply:
        say(f"{reply['total']:,} in all.")
    if reply.get("next"):
        say(f"There are more: raise --limit, or add --cursor {reply['next']}")
    if reply.get("complete") is False:
        say("Time ran out, so this is the best found so far. --timeout-ms allows more.")


def _results(reply: Reply, terminal: bool) -> Iterable[str]:
    rows = []
    for result in reply["results"]:
        row = [result.get("phrase") or result["word"]]
        if terminal and "word" in result:
            warnings = [label for label in result["labels"] if label in ("sensitive", "clue-bank")]
            notes = [
                *result["tags"],
                *warnings,
                *(f"blank {letter}" for letter in result.get("blanks", "")),
            ]
            points = [f"{result['points']} points"] if "points" in result else []
            row += [str(result["score"]), *points, ", ".join(notes)]
        if "wordplay" in result:
            row.append(explained(result))
        if "definition" in result or (terminal and "sense" in result and "wordplay" not in result):
            row.append((result.get("sense") or result).get("definition") or "")
        rows.append(row)
    return _table(rows, terminal)


def _word(reply: Reply, terminal: bool) -> Iterator[str]:
    yield reply["word"]
    if terminal:
        yield f"  score {reply['score']}" + "".join(
            f", {tag}" for tag in reply["tags"] + reply["labels"]
        )
        yield from (f"  also spelt {spelling}" for spelling in reply["spellings"][1:])
        yield from (f"  said {phones}" for phones in reply["pronunciations"])
    for sense in reply["definitions"]:
        label = f"({sense['part_of_speech']}) " if sense["part_of_speech"] else ""
        other = sense["lemma"] != reply["word"] and sense["lemma"] in reply["spellings"]
        label += f"{sense['lemma']}: " if other else ""
        yield f"  {label}{sense['definition']}"


def _related(reply: Reply, terminal: bool) -> Iterable[str]:
    rows = [
        [
            each["word"],
            " ".join(each.get("tags", ())),
            each.get("defs", [""])[0].replace("\t", ": "),
        ]
        for each in reply["results"]
    ]
    return (line.rstrip("\t") for line in _table(rows, terminal))


def _jumble(reply: Reply, terminal: bool) -> Iterator[str]:
    """Piped, it is the final answers alone, if there are any."""
    if terminal or not reply["results"]:
        rows = [
            [
                each["letters"],
                ", ".join(entry["word"] for entry in each["results"]) or "(no answer)",
            ]
            for each in reply["scrambles"]
        ]
        yield from _table(rows, terminal)
    if terminal and reply["results"]:
        yield ""
    finals = [
        [final["phrase"], *(_final_notes(final) if terminal else ())] for final in reply["results"]
    ]
    yield from _table(finals, terminal)


def _final_notes(final: Reply) -> list[str]:
    pun = f"a pun on {final['pun_on']}" if "pun_on" in final else ""
    return [f"from {', '.join(filter(None, final['answers']))}", pun]


def _equations(reply: Reply, terminal: bool) -> Iterable[str]:
    rows = [
        [
            *each["words"],
            *(f"{name}={value}" for name, value in each["variables"].items() if terminal),
        ]
        for each in reply["results"]
    ]
    return _table(rows, terminal)


def _grid(reply: Reply, terminal: bool) -> Iterator[str]:
    """The fills if any were asked for, as rows that can be read back in. Otherwise the slots."""
    for number, fill in enumerate(reply["fills"]):
        yield from [""] * bool(number)
        yield from (" ".join(row.upper()) if terminal else row for row in fill)
        if terminal:
            report = reply["fill_reports"][number]
            weakest = sorted(report["entries"], key=lambda entry: entry["score"])[:_WEAKEST_SHOWN]
            named = ", ".join(f"{entry['word']} {entry['score']}" for entry in weakest)
            yield f"Mean score {report['mean_score']:.1f}. Lowest: {named}."
    if "fill_reports" not in reply:
        rows = []
        for slot in reply["slots"]:
            shown = slot["results"][: _CANDIDATES_SHOWN if terminal else None]
            words = [each["word"] if each["crosses"] else f"({each['word']})" for each in shown]
            more = [f"and {slot['total'] - len(shown):,} more"] * (
                terminal and slot["total"] > len(shown)
            )
            rows.append(
                [
                    key_of(slot),
                    slot["pattern"],
                    ", ".join(words + more),
                    *[explained(shown[0]) if shown else ""] * terminal,
                ]
            )
        yield from _table(rows, terminal)


def _dictionaries(reply: Reply, terminal: bool) -> Iterable[str]:
    columns = ["name", "language", "entries", "version", "loaded_at"]
    rows = [[str(each[column]) for column in columns] for each in reply["results"]]
    for bank in reply.get("clue_banks", ()):
        rows.append([str((bank | {"entries": bank["clues"]})[column]) for column in columns])
    return _table([columns, *rows] if terminal and rows else rows, terminal)


def _clues(reply: Reply, terminal: bool) -> Iterable[str]:
    if not terminal:
        return [result["clue"] for result in reply["results"]]
    columns = ("count", "year", "publication", "clue")
    return _table([[str(each[c] or "") for c in columns] for each in reply["results"]], terminal)


def heading_of(puzzle: Reply) -> str:
    """Many files begin their author with "By"."""
    author = re.sub(r"(?i)^by\s+", "", puzzle["author"])
    return " by ".join(filter(None, (puzzle["title"], author)))


def _puzzle(reply: Reply, terminal: bool) -> Iterator[str]:
    """As text that the grid commands can read back in."""
    if heading := heading_of(reply):
        say(heading)
    yield from (*reply["rows"], "")
    clues = sorted(reply["clues"].items(), key=lambda pair: (pair[0][-1], int(pair[0][:-1])))
    yield from _table(clues, terminal)


def _table(rows: Sequence[Sequence[str]], terminal: bool) -> Iterable[str]:
    if not terminal:
        return map("\t".join, rows)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


_LAYOUTS: dict[str, Callable[[Reply, bool], Iterable[str]]] = {
    "word": _word,
    **dict.fromkeys(("related", "rhymes", "sounds-like", "spell", "complete"), _related),
    "jumble": _jumble,
    "equations": _equations,
    "grid": _grid,
    "solve": solved_grid,
    "clues": _clues,
    "read": _puzzle,
    "dictionaries": _dictionaries,
}
