"""Written files open in each format's own library, and read back as they were given."""

import html
import json
import random
from xml.etree import ElementTree

import ipuz
import puz
import pytest
import xdformat

from service.crosswords.files.contents import PuzzleToWrite, contents, written
from service.crosswords.slots import find_slots
from service.errors import BadInput
from tests.support.processes import anagrid
from tests.support.puzzles import (
    CLUES,
    EMPTY_ROWS,
    ROWS,
    as_ipuz,
    as_jpz,
    as_puz,
    as_xd,
    emptied,
    zipped,
)

KINDS = ["puz", "ipuz", "jpz", "xd"]
WHOLE = {"title": "Pets", "author": "A. Setter", "copyright": "", "notes": "", "cells": []}
WHOLE |= {"rows": EMPTY_ROWS, "clues": CLUES, "solution": ROWS, "progress": None}
PROSE = [
    "x < y & z",
    "<b>hi</b> &amp;",
    "“Olé” 🐈",
    "A ~ B. D1. ~",
    "it''s \\ 50%",
    "café",
    "Two  spaces",
]
LACKS = {"puz": {"shaded", "void", "given", "bar_right", "bar_below"}, "xd": {"progress"}}


@pytest.fixture(scope="module")
def engine():
    return "sqlite"


def file_of(kind, **changes):
    return written(PuzzleToWrite(**WHOLE | changes), kind)


def random_puzzle(rng, lacks):
    width, rows, cells, bars = rng.randint(2, 6), [], [], set()
    is_solved = rng.random() < 0.8
    for row in range(height := rng.randint(2, 6)):
        rows.append("".join(rng.choices("#abcz0&", [2, 3, 3, 3, 1, 0.3, 0.3], k=width)))
        for column, letter in enumerate(rows[-1]):
            marks = {"bar_right": column < width - 1, "bar_below": row < height - 1}
            marks |= (
                {"void": True}
                if letter == "#"
                else {"circle": True, "shaded": True, "given": letter}
            )
            marks |= {"rebus": letter + rng.choice(["r", "tar", "/b"])} if letter.isalpha() else {}
            if marks := {
                k: v for k, v in marks.items() if v and k not in lacks and rng.random() < 0.08
            }:
                cells.append({"row": row, "column": column, **marks})
            bars |= {
                ((row, column), d)
                for k, d in (("bar_right", "across"), ("bar_below", "down"))
                if k in marks
            }
    keys = [slot.key for slot in find_slots(rows, bars)]
    given = {(each["row"], each["column"]) for each in cells if "given" in each}
    progress = [
        "".join(
            e if e == "#" else "?" if (r, c) in given else rng.choice("??q")
            for c, e in enumerate(row)
        )
        for r, row in enumerate(rows)
    ]
    has_progress = "q" in str(progress) and "progress" not in lacks and rng.random() < 0.5
    puzzle = {name: rng.choice(["", *PROSE]) for name in ("title", "author", "copyright")}
    puzzle |= {
        "notes": "\n".join(rng.sample(PROSE, rng.randint(0, 2))),
        "rows": emptied(rows),
        "cells": cells,
    }
    puzzle |= {"clues": {key: rng.choice(PROSE) for key in keys if rng.random() < 0.9}}
    puzzle |= {
        "solution": rows if is_solved else None,
        "progress": progress if has_progress else None,
    }
    return puzzle if keys else random_puzzle(rng, lacks)


def answers_of(puzzle):
    """Row by row, with None for a block."""
    rebuses = {(e["row"], e["column"]): e["rebus"] for e in puzzle["cells"] if "rebus" in e}
    rows = enumerate(puzzle["solution"])
    return [
        None if e == "#" else rebuses.get((r, c), e).upper()
        for r, row in rows
        for c, e in enumerate(row)
    ]


def in_puzpy(data):
    file = puz.load(data)
    numbering, rebus = file.clue_numbering(), file.rebus()
    clues = {f"{e['num']}{e['dir'][0]}": e["clue"] for e in numbering.across + numbering.down}
    letters = enumerate(file.solution)
    return (
        file.notes,
        clues,
        [None if e == "." else rebus.get_rebus_solution(n) or e for n, e in letters],
    )


def in_ipuz(data):
    file = ipuz.read(data.decode())
    listed = ((name[0].lower(), *each) for name, own in file["clues"].items() for each in own)
    clues = {f"{number}{way}": html.unescape(clue) for way, number, clue in listed}
    letters = [
        None if each in ("#", None) else each for row in file.get("solution", ()) for each in row
    ]
    return html.unescape(file.get("notes", "")), clues, letters


def in_xml(data):
    root = ElementTree.fromstring(data)
    groups = zip("ad", root.findall(".//{*}clues"), strict=True)
    clues = {
        e.get("number") + way: e.text for way, group in groups for e in group.findall("{*}clue")
    }
    letters = [each.get("solution") for each in root.findall(".//{*}cell")]
    return root.findtext(".//{*}description", ""), clues, letters


def in_xdformat(data):
    file = xdformat.xdfile(data.decode())
    clues = {f"{number}{way.lower()}": clue for (way, number), clue, _ in file.clues}
    letters = [None if e in "#_" else file.rebus().get(e, e.upper()) for e in "".join(file.grid)]
    return None, clues, letters


@pytest.mark.parametrize(
    ("kind", "opened"), list(zip(KINDS, [in_puzpy, in_ipuz, in_xml, in_xdformat], strict=True))
)
def test_a_random_puzzle_comes_back_equal_and_opens_elsewhere(kind, opened):
    rng = random.Random(0)
    for _ in range(150):
        puzzle = random_puzzle(rng, LACKS.get(kind, ()))
        data, losses, _ = written(PuzzleToWrite(**puzzle), kind)
        back = contents(data)
        assert ({name: back[name] for name in puzzle}, losses) == (puzzle, []), data
        notes, clues, letters = opened(data)
        assert notes in (None, puzzle["notes"])
        assert {key: clue for key, clue in clues.items() if clue} == puzzle["clues"]
        assert not puzzle["solution"] or letters == answers_of(puzzle)


@pytest.mark.parametrize("kind", KINDS)
def test_any_change_to_a_file_that_was_read_is_written(kind):
    rng = random.Random(1)
    for _ in range(100):
        first, second = (random_puzzle(rng, LACKS.get(kind, ())) for _ in "ab")
        original = written(PuzzleToWrite(**first), kind).data + b"\n"
        kept = [each for each in first["cells"] if {"bar_right", "bar_below"} & {*each}]
        less = {"cells": kept, "progress": None, "notes": "New", "title": ""}
        for puzzle in (second, first | less, first | {"solution": None, "clues": {}}):
            given = PuzzleToWrite(**puzzle, original=contents(original)["original"])
            back = contents(written(given, kind).data)
            assert {name: back[name] for name in puzzle} == puzzle, original


def locked_with_extras(file):
    file.lock_solution(1234)
    file.preamble, file.notes = b"name.puz\n", "Read\r\nme"
    file.extensions |= {b"LTIM": b"8,0", b"GEXT": b"\x40\x80" + bytes(10), b"ZZZZ": b"unknown"}


def test_changing_one_clue_changes_nothing_else():
    def changed(data, kind):
        file = contents(data)
        saved = written(PuzzleToWrite(**file | {"clues": file["clues"] | {"1d": "Saloon"}}), kind)
        assert saved.losses == []
        return saved.data

    def renamed(file):
        locked_with_extras(file)
        file.clues[1] = "Saloon"

    assert changed(as_puz(locked_with_extras), "puz") == as_puz(renamed)
    extras = {"org.example:x": [1], "intro": "<b>Hi</b>", "date": "01/02/2021"}
    data = (
        as_ipuz(**extras)
        .replace(b"purrs", b"<i>purrs</i>")
        .replace(b'[1, "Auto"]', b'{"number": 1, "clue": "Auto", "hints": ["A"]}')
    )
    assert changed(data, "ipuz") == data.replace(b"Auto", b"Saloon")
    data = (
        as_xd(header="\nEditor: Me")
        .replace(b"~ CAR", b"~ CAR\nD1 ^Hint: Wheels")
        .replace(b"\n", b"\r\n")
    )
    assert changed(data, "xd") == data.replace(b"Auto", b"Saloon")
    data = as_jpz({(0, 0): 'top-right-number="A"'}).replace(b"purrs", b"<i>purrs</i><!-- x -->")
    canonical = ElementTree.canonicalize(data.replace(b"Auto", b"Saloon"), with_comments=True)
    assert ElementTree.canonicalize(changed(data, "jpz"), with_comments=True) == canonical
    assert changed(zipped(a=data, b=b"picture"), "jpz").count(b"PK\3\4") == 2


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("field", ["rows", "solution", "progress"])
def test_a_half_filled_grid_is_saved_as_progress(kind, field):
    half = ["ca?#", "a#??", "r???"]
    saved = file_of(kind, **{"solution": None, field: half})
    assert (contents(saved.data), saved.losses) == (
        WHOLE | {"solution": None, "progress": half},
        [],
    )


@pytest.mark.parametrize("kind", ["puz", "ipuz", "jpz"])
def test_a_players_rebus_is_kept(kind):
    changes = {
        "progress": ["s??#", *EMPTY_ROWS[1:]],
        "cells": [{"row": 0, "column": 0, "entered": "star"}],
    }
    assert contents(file_of(kind, **changes).data) == WHOLE | changes


@pytest.mark.parametrize("kind", KINDS)
def test_a_link_is_kept_where_the_format_or_the_clues_can_say_it(kind):
    for clue, is_kept in (("Tie (2,4)", True), ("Tie", kind in ("ipuz", "jpz"))):
        saved = file_of(kind, links=[["3a", "5a"]], clues=CLUES | {"3a": clue, "5a": "See 3"})
        assert ("links" in contents(saved.data), saved.losses) == (
            is_kept,
            ["links between clues"] * (not is_kept),
        )
        assert kind != "ipuz" or ipuz.read(saved.data.decode())


def test_what_a_format_cannot_hold_is_named():
    cells = [
        {"row": 0, "column": 0, "shaded": True, "given": "c"},
        {"row": 0, "column": 3, "void": True},
    ]
    saved = file_of("puz", cells=cells)
    assert saved.losses == ["shading", "voids", "given letters"]
    assert contents(saved.data)["cells"] == [{"row": 0, "column": 0, "circle": True}]
    assert file_of("xd", progress=ROWS).losses == ["player's letters"]
    locked = PuzzleToWrite(**contents(as_puz(locked_with_extras)))
    assert written(locked, "ipuz").losses[:2] == ["locked solution", "timer"]


@pytest.mark.parametrize("kind", KINDS)
def test_line_ends_in_text_cannot_add_to_a_file(kind):
    changes = {"title": "A\n\n\nZZZZ\0", "clues": CLUES | {"1a": "Pet\u2028A3. Other ~ OX"}}
    read = contents(file_of(kind, notes="A3. Other ~ OX\n\n\n## Grid\n\nAB", **changes).data)
    assert (read["title"], read["clues"]["3a"], read["solution"]) == ("A ZZZZ", CLUES["3a"], ROWS)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"solution": ["cats", *ROWS[1:]]}, "blocks of solution differ"),
        (
            {"solution": ["кот#", *ROWS[1:]]},
            "cannot hold the letter К in its grid. Write it as .ipuz",
        ),
        ({"clues": {"9a": "x"}}, "no slot"),
        (
            {"clues": {}, "cells": [{"row": 2, "column": 1, "bar_right": True}]},
            "bars, so its answers would be wrong",
        ),
        ({"cells": [{"row": 0, "column": 0, "rebus": "c;d"}]}, "answers would be wrong"),
        ({"cells": [{"row": 0, "column": 0, "rebus": "star"}]}, "the letter there is c"),
        ({"cells": [{"row": 3, "column": 0, "circle": True}]}, "outside the grid"),
        ({"cells": [{"row": 1, "column": 1, "given": "a"}]}, "which is a block"),
        ({"original": ":AAAA"}, "Send it back unchanged"),
    ],
)
def test_what_cannot_be_written_says_why(changes, cause):
    with pytest.raises(BadInput, match=cause):
        file_of("puz", **changes)


def test_the_route_says_what_is_lost(server):
    def post(query, **changes):
        return server.client.post(f"/v1/puzzles/write?{query}", json=WHOLE | changes)

    reply = post("format=puz", hints=["x"])
    assert (reply.content, reply.headers["content-type"]) == (
        file_of("puz").data,
        "application/x-crossword",
    )
    assert ("Anagrid-Losses" in reply.headers, post("format=docx").status_code) == (False, 422)
    cells = [{"row": 0, "column": 0, "shaded": True, "given": "c"}]
    assert post("format=puz", cells=cells).headers["Anagrid-Losses"] == "shading, given letters"
    assert post("format=puz&dry_run=true", cells=cells).json() == {
        "losses": ["shading", "given letters"]
    }
    large = as_ipuz(picture="x" * 900_000)
    file = server.client.post("/v1/puzzles/read", content=large).json()
    assert post("format=ipuz", **file).content == large


def test_the_command(sqlite_url, tmp_path):
    text = "\n".join([*ROWS, "", *(f"{key}. {clue}" for key, clue in CLUES.items())])
    for given, more in (
        (text, ["--title", "Pets", "--author", "A. Setter"]),
        (json.dumps(WHOLE), []),
    ):
        done = anagrid(sqlite_url, "write", "--output", tmp_path / "a.xd", *more, stdin=given)
        assert (done.returncode, done.stderr) == (0, "")
        assert json.loads(anagrid(sqlite_url, "read", tmp_path / "a.xd", "--json").stdout) == WHOLE
    unclued = anagrid(sqlite_url, "write", "--output", tmp_path / "a.puz", stdin="at\n\nshaded 0,1")
    assert unclued.stderr == "The .puz file will lack the puzzle's shading.\nNo slot has a clue.\n"
    more = "--output", tmp_path / "b.jpz", "--title", "Tiny", "--author", "By Ann"
    anagrid(sqlite_url, "write", *more, "--clue", "1a=In", stdin="ats\nn##\n\nbar_right 0,1")
    done = anagrid(sqlite_url, "read", tmp_path / "b.jpz")
    assert sorted(done.stderr.splitlines()) == ["These slots have no clue: 1d.", "Tiny by Ann"]
    assert done.stdout == "???\n?##\n\nbar_right 0,1\n1a\tIn\n"
