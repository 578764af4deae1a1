"""Loading a clue bank, and what it then shows a setter."""

import io
import json
import tarfile
import zipfile

import pytest

from service.errors import NotLoaded
from service.puzzles.requests import CluesRequest
from service.store import past_clues
from tests.support.dictionaries import asking, load_bank, load_text
from tests.support.mysql import execute
from tests.support.processes import anagrid
from tests.support.puzzles import CLUES, as_ipuz, as_puz, as_xd

XD = """\
pubid\tyear\tanswer\tclue
ab\t1999\tOWL\t"Who?" asker
cd\t2005\tOWL\tHooter
ab\t2001\tOWL\tHooter (3)
"""


def clues(url, answer, **fields):
    with asking(url) as ask:
        return [
            tuple(each.values()) for each in ask(CluesRequest, answer=answer, **fields)["results"]
        ]


def test_a_bank_is_loaded_added_to_listed_and_dropped(url, monkeypatch):
    monkeypatch.setattr(past_clues, "_BATCH", 1)
    load_text(url, "cat;50")
    with pytest.raises(NotLoaded, match="load-clues"):
        clues(url, "owl")
    assert "2 distinct clues for 1 answers, from 3 uses" in load_bank(url, XD)
    assert clues(url, "Owl") == [("Hooter", 2, 2005, "cd"), ('"Who?" asker', 1, 1999, "ab")]
    assert "unchanged" in load_bank(url, XD)
    assert "not counted again" in load_bank(url, XD, add=True)
    load_bank(url, "answer,clue,count\nowl,Night bird 𐐨,5\nCAT,Tom\n", add=True)
    assert [clue[:2] for clue in clues(url, "owl", limit=2)] == [("Night bird 𐐨", 5), ("Hooter", 2)]
    listed = json.loads(anagrid(url, "dictionaries", "--json").stdout)
    assert [each["name"] for each in listed["results"]] == ["en"]
    assert [(each["name"], each["clues"]) for each in listed["clue_banks"]] == [("@clues", 4)]
    assert anagrid(url, "word", "owl").returncode == 1
    load_bank(url, "EMU\tBig bird\n")
    assert clues(url, "owl") == []
    assert anagrid(url, "drop", "clues").stderr.endswith("Dropped @clues.\n")
    assert execute(url, "SELECT COUNT(*) FROM clues") == [(0,)]


@pytest.fixture
def words_url(sqlite_url):
    load_text(sqlite_url, "word,score,tags\ncat,50,\ndarn,40,offensive\n")
    return sqlite_url


@pytest.mark.parametrize(
    "text",
    [
        'Clue,Answer\n"""Hi, ___""",MOM\n',
        'MOM\t"Hi, ___"\n',
        '"Hi, ___"\tMOM\n',
        'answer\tclue\nMOM\t"""Hi, ___"""\n',
        'ab\t2001\tMOM\t"Hi, ___"\n',
        'My clues\n\nid;word;clue\n7;mom;"""Hi, ___"""\n',
    ],
)
def test_tables(words_url, text):
    load_bank(words_url, text)
    assert anagrid(words_url, "clues", "mom").stdout == '"Hi, ___"\n'


def test_folders_and_archives_of_puzzles(words_url, tmp_path):
    locked = as_puz(lambda file: file.lock_solution(1234))
    files = {"a.puz": as_puz(), "b.ipuz": as_ipuz(), "c.xd": as_xd(), "locked.puz": locked}
    files |= {"bad.puz": as_puz()[:60], "cover.png": b"\x89PNG"}
    (tmp_path / "folder").mkdir()
    with (
        zipfile.ZipFile(tmp_path / "a.zip", "w") as zipped,
        tarfile.open(tmp_path / "a.tgz", "w:gz") as tar,
    ):
        for name, data in files.items():
            (tmp_path / "folder" / name).write_bytes(data)
            zipped.writestr(f"2021/{name}", data)
            info = tarfile.TarInfo(f"./{name}")
            info.size = len(data)
            tar.addfile(info, io.BytesIO(data))
    for path in ("folder", "a.zip", "a.tgz"):
        said = anagrid(words_url, "load-clues", tmp_path / path).stderr
        assert "18 loaded, 0 merged, 3 skipped" in said
        assert "locked or missing: 'locked.puz'" in said
        assert clues(words_url, "cat") == [(CLUES["1a"], 3, 2021, None)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cat\ndog\n", "columns named answer and clue"),
        ("answer,clue\n", "no clues"),
        ("answer,clue\n,a\nb,\nc,d\n", "Most rows"),
    ],
)
def test_an_unfit_file_leaves_the_bank_alone(words_url, text, cause):
    load_bank(words_url, XD)
    done = anagrid(words_url, "load-clues", "-", stdin=text)
    assert (done.returncode, cause in done.stderr, len(clues(words_url, "owl"))) == (1, True, 2)


def test_hidden_answers_and_offensive_clues_are_shown_only_if_asked_for(words_url):
    load_bank(words_url, "DARN\tMend a sock\nBULLSHIT\tUtter rot\nCAT\tShitty pet\nCAT\tNice pet\n")
    for answer, shown in (("darn", 0), ("bullshit", 0), ("cat", 1)):
        assert len(clues(words_url, answer)) == shown
        assert len(clues(words_url, answer, hide="none")) == shown + 1


def test_each_language_has_its_own_bank(words_url):
    load_text(words_url, "año;5", "es", language="es")
    load_bank(words_url, "AÑO\tDoce meses\n", language="es")
    assert clues(words_url, "año", dictionary="es") == [("Doce meses", 1, None, None)]
    assert clues(words_url, "ano", dictionary="es") == []
    with pytest.raises(NotLoaded):
        clues(words_url, "ano")
