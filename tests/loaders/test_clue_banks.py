"""Loading a clue bank, and what it then shows a setter."""

import io
import json
import tarfile
import zipfile
from operator import itemgetter

import pytest

from service.clues.questions import CluesRequest
from service.errors import NotLoaded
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
        listed = ask(CluesRequest, answer=answer, **fields)["results"]
    assert all((each["source"], each["difficulty"]) == ("bank", None) for each in listed)
    return list(map(itemgetter("clue", "count", "year", "publication"), listed))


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
    assert anagrid(url, "purge", "clues").returncode == 0
    assert execute(url, "SELECT COUNT(*) FROM clues") == [(0,)]


@pytest.fixture
def words_url(sqlite_url):
    load_text(sqlite_url, "word,score,tags\ncat,50,\ndarn,40,offensive\n")
    return sqlite_url


@pytest.mark.parametrize(
    "text",
    [
        'Clue,Answer\n"""Hi, ___""",MOM\n',
        'MOM\t"Hi, ___"\nOWL\t"Who?" asker\n',
        '"Hi, ___"\tMOM\n"Who?"\tOWL\n',
        'pubid\tyear\tanswer\tclue\nab\t2001\tMOM\t"Hi, ___"\n',
        'pubid\tyear\tanswer\tclue\nab\t2001\tMOM\t"""Hi, ___"""\n',
        'answer\tclue\nMOM\t"""Hi, ___"""\n',
        'ab\t2001\tMOM\t"Hi, ___"\n',
        'My clues\n\nid;word;clue\n7;mom;"""Hi, ___"""\n',
    ],
)
def test_tables(words_url, text):
    load_bank(words_url, text)
    assert anagrid(words_url, "clues", "mom").stdout == '"Hi, ___"\n'


@pytest.mark.parametrize(
    "text",
    [
        "answer,clue\nOREO,Cookie, for one\n",
        "clue,answer\nCookie, for one,OREO\n",
        "answer, clue, year\nOREO, Cookie, for one, \n",
        "OREO,Cookie, for one\n",
        'OREO\t"Cookie, for one"\n',
        'Answer\tClue\r\nOREO\t"Cookie, for one"\r\nCAT\tPet\r\n',
        '"OREO"\t"Cookie, for one"\n',
        'sep=;\nAnswer;Clue\nOREO (4);"Cookie,\nfor one"\n',
        "OREO: Cookie, for one\nICE CREAM: Cold: sweet\n",
        "My old clues\n\nOREO - Cookie, for one\n",
        "Cookie, for one: OREO\n",
        "OREO;50;Cookie, for one\nCAT;60;Pet; purrer\n",
        '[{"answer": "OREO", "clue": "Cookie, for one"}]',
        '{"answer": "OREO", "clue": "Cookie, for one"}',
        '{"word": "OREO", "clue": "Cookie, for one"}\n{"word": "CAT", "clue": "Pet"}\n',
        '{"OREO": "Cookie, for one", "CAT": ["Pet", "Tom"]}',
        '{"clues": [["Cookie, for one", "OREO"]]}',
    ],
)
def test_a_clue_comes_whole_from_every_shape(words_url, text):
    load_bank(words_url, text)
    assert clues(words_url, "oreo") == [("Cookie, for one", 1, None, None)]


def test_columns_counts_and_dates(words_url):
    load_bank(words_url, "Question,Year,Answer,Source\nCookie,2019,OREO,Post\n")
    assert clues(words_url, "oreo") == [("Cookie", 1, 2019, "Post")]
    dates = ["10/31/21", "20211031", "44500", "31-Oct-21", "31.10.2021", "2021.0", "1635638400"]
    rows = "".join(f"OREO,Clue {n},12.0,{date},7\n" for n, date in enumerate(dates))
    rows += 'CAT,Pet,"1,204",1/2/98,8\nCAT,Tom,many,,9\nOWL,Hooter,,soon,1\n'
    said = load_bank(words_url, f"answer,clue,count,puzzle_date,clue_number\n{rows}")
    assert [each[1:3] for each in clues(words_url, "oreo")] == [(12, 2021)] * len(dates)
    assert clues(words_url, "cat") == [("Pet", 1204, 1998, None), ("Tom", 1, None, None)]
    assert ("1 rows have a count" in said, "1 rows have a date" in said) == (True, True)


def test_encoding_overrules_detection_in_puzzle_files_too(words_url, tmp_path):
    clue = "Mały pies"
    (tmp_path / "a.xd").write_bytes(as_xd().decode().replace(CLUES["1a"], clue).encode("cp1250"))
    assert (
        anagrid(words_url, "load-clues", tmp_path / "a.xd", "--encoding", "cp1250").returncode == 0
    )
    assert clues(words_url, "cat")[0][0] == clue
    assert clue in anagrid(words_url, "read", tmp_path / "a.xd", "--encoding", "cp1250").stdout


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
        (
            'answer,clue\nOREO,Cookie\nINCH,"Half a quote\nERA,Long time\nCAT,Pet\n',
            "quote on line 3",
        ),
        ('answer,clue\nINCH,"Half a quote\nERA,Long time\nFOOT,Twelve"\n', "quote on line 2"),
        ("Prompt,Year,Answer,Origin\nCookie,2019,OREO,Post\n", "none is named clue"),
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
