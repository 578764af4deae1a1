"""Written files open in each format's own library, and read back as they were given."""

import json

import ipuz
import puz
import pytest
import xdformat

from service.crosswords.files.contents import PuzzleToWrite, contents, file_of
from service.errors import BadInput
from tests.support.processes import anagrid
from tests.support.puzzles import CLUES, EMPTY_ROWS, ROWS

KINDS = ["puz", "ipuz", "xd"]
WHOLE = {
    "title": "Pets",
    "author": "A. Setter",
    "rows": EMPTY_ROWS,
    "clues": CLUES,
    "solution": ROWS,
}


@pytest.fixture(scope="module")
def engine():
    return "sqlite"


def written(kind, **changes):
    return file_of(PuzzleToWrite(**WHOLE | changes), kind)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"solution": None},
        {"title": "“Pets” 🐈", "clues": CLUES | {"1a": "A ~ B: 50% &amp; more. D1. ~"}},
        {"solution": ["cañ#", *ROWS[1:]]},
    ],
)
def test_a_file_reads_back_as_it_was_given(kind, changes):
    assert contents(written(kind, **changes)) == WHOLE | changes


def test_each_library_opens_its_file():
    file = puz.load(written("puz"))
    down = [(clue["num"], clue["clue"]) for clue in file.clue_numbering().down]
    assert (file.solution, down[0]) == ("CAT.A.OXROPE", (1, "Auto"))
    assert ipuz.read(written("ipuz").decode())["solution"][2] == list("ROPE")
    xd = xdformat.xdfile(written("xd").decode())
    assert (xd.get_header("Title"), xd.get_answer("D2"), xd.get_clue("D2")) == (
        "Pets",
        "TOP",
        "Summit",
    )


@pytest.mark.parametrize("kind", KINDS)
def test_line_ends_in_text_cannot_add_to_a_file(kind):
    changes = {"title": "A\n\n\nZZZZ\0", "clues": CLUES | {"1a": "Pet\u2028A3. Other ~ OX"}}
    read = contents(written(kind, **changes))
    assert (read["title"], read["clues"]["3a"], read["solution"]) == ("A ZZZZ", CLUES["3a"], ROWS)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"solution": ["cat#", "a#o?", "rope"]}, "Row 2 has an empty cell"),
        ({"solution": ["cats", *ROWS[1:]]}, "blocks differ"),
        ({"solution": ["кот#", *ROWS[1:]]}, "cannot hold К. Write it as .ipuz"),
        ({"clues": {"9a": "x"}}, "no slot"),
    ],
)
def test_what_cannot_be_written_says_why(changes, cause):
    with pytest.raises(BadInput, match=cause):
        written("puz", **changes)


def test_the_route_and_the_command(server, sqlite_url, tmp_path):
    reply = server.client.post("/v1/puzzles/write?format=puz", json=WHOLE | {"hints": ["x"]})
    assert (reply.content, reply.headers["content-type"]) == (
        written("puz"),
        "application/x-crossword",
    )
    assert server.client.post("/v1/puzzles/write?format=pdf", json=WHOLE).status_code == 422
    text = "\n".join([*ROWS, "", *(f"{key}. {clue}" for key, clue in CLUES.items())])
    for given, more in (
        (text, ["--title", "Pets", "--author", "A. Setter"]),
        (json.dumps(WHOLE), []),
    ):
        done = anagrid(sqlite_url, "write", "--output", tmp_path / "a.xd", *more, stdin=given)
        assert (done.returncode, done.stderr) == (0, "")
        assert json.loads(anagrid(sqlite_url, "read", tmp_path / "a.xd", "--json").stdout) == WHOLE
    unclued = anagrid(sqlite_url, "write", "--output", tmp_path / "a.puz", stdin="at\n")
    assert unclued.stderr == "No slot has a clue.\n"
    more = "--output", tmp_path / "a.puz", "--title", "Tiny", "--author", "By Ann"
    anagrid(sqlite_url, "write", *more, "--clue", "1a=In", stdin="at\nn#\n")
    said = anagrid(sqlite_url, "read", tmp_path / "a.puz").stderr.splitlines()
    assert sorted(said) == ["These slots have no clue: 1d.", "Tiny by Ann"]
