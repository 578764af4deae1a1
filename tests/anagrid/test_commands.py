import json
import subprocess
import sys

import pytest

from tests.support.dictionaries import load_text
from tests.support.mysql import free_port
from tests.support.processes import Server, anagrid, anagrid_process


@pytest.mark.parametrize(
    ("arguments", "lines"),
    [
        (["anagram", "lorac", "--hide", "name", "--min-score", "20"], ["carol", "coral"]),
        (["crossword", "LA C"], ["laic"]),
        (["crossword", "-o-l"], []),
        (["crossword", "--ic"], ["laic"]),
        (["crossword", "--length", "2"], ["at"]),
        (["crossword", "?a??", "--clue", "Not of the clergy", "--limit", "1"], ["laic"]),
        (["rack", "tesk"], ["set"]),
        (["phrases", "dormitory", "--lengths", "4,5", "--exclude", "moor"], ["room dirty"]),
        (["word", "ice", "cream"], ["ice cream", "  (noun) a frozen dessert"]),
        (["jumble", "dewil", "zzz"], ["dewil\twield", "zzz\t(no answer)"]),
        (["jumble", "lorac=carol:1,2", "estt:1", "--layout", "the,3"], ["the cat"]),
    ],
    ids=" ".join,
)
def test_one_answer_a_line(sample_url, arguments, lines):
    done = anagrid(sample_url, *arguments)
    assert (done.stdout.splitlines(), done.returncode) == (lines, 0 if lines else 1), done.stderr


def test_a_grid_from_standard_input(sample_url):
    grid = "##r#\r\nla c\r\n##m#\r\n##e#\r\n\r\n"
    assert (
        anagrid(sample_url, "grid", stdin=grid).stdout == "2a\tla?c\tlaic\n1d\tr?me\trime, (Rome)\n"
    )
    assert (
        anagrid(sample_url, "grid", "-", "--fills", "1", stdin=grid).stdout
        == "##r#\nlaic\n##m#\n##e#\n"
    )


def test_json_is_the_routes(sample_url, server):
    printed = anagrid(sample_url, "rack", "cats?", "--json", "--total", "--limit", "2").stdout
    assert (
        json.loads(printed) == server.get("/v1/rack", letters="cats?", total=True, limit=2).json()
    )
    assert (
        json.loads(anagrid(sample_url, "dictionaries", "--json").stdout)
        == server.get("/v1/dictionaries").json()
    )


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["crossword", "la%"], 2, "'%'"),
        (["anagram", "cat", "--limit", "0"], 2, "limit"),
        (["jumble", "lorac:x"], 2, "lorac:1,3"),
        (["grid", "no-such-file"], 2, "No such file"),
        (["load", "words.txt"], 2, "--name"),
        (["load", "no-such-file", "--name", "x"], 1, "No such file"),
        (["word", "zzz"], 1, "no entry"),
        (["anagram", "cat", "--dictionary", "xx"], 1, "These exist: en"),
    ],
    ids=str,
)
def test_a_failure_is_one_line_with_its_status(sqlite_url, arguments, status, cause):
    load_text(sqlite_url, "cat;5")
    done = anagrid_process(sqlite_url, *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert cause in done.stderr


def test_an_unmigrated_and_an_empty_database_name_the_command(url):
    assert (
        "no Anagrid tables. Run `anagrid load --builtin`" in anagrid(url, "anagram", "cat").stderr
    )
    assert anagrid(url, "migrate").returncode == 0
    assert "empty. `anagrid load --builtin`" in anagrid(url, "anagram", "cat").stderr


@pytest.mark.parametrize("command", [["anagram", "cat"], ["migrate"], ["load", "--builtin"]])
@pytest.mark.parametrize("ending", ["/x", "/x?nonsense=1", ""])
def test_a_wrong_url_is_one_line_without_the_password(command, ending):
    done = anagrid(f"mysql://me:hunter2@127.0.0.1:{free_port()}{ending}", *command)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    assert "hunter2" not in done.stderr


def test_quotes_that_are_part_of_an_entry_survive_an_export(sqlite_url):
    scored = 'cat;5\ndog;6\n"""so""";9\n'
    anagrid(sqlite_url, "load", "-", "--name", "en", stdin=scored)
    assert anagrid(sqlite_url, "word", "so").stdout == '"so"\n'
    assert anagrid(sqlite_url, "export", "--format", "scored").stdout == scored


def test_exports(url, tmp_path):
    scored = '#tag;5\na;b;7\nbared;30\nbread;60\nCarlo;31\nice cream;55\n"Hi";9\n'
    assert anagrid(url, "load", "-", "--name", "mine", stdin=scored).returncode == 0

    def export(shape, *more, name="mine"):
        return anagrid(url, "export", "--name", name, "--format", shape, *more).stdout

    assert sorted(export("scored").splitlines()) == sorted(scored.splitlines())
    assert export("words").splitlines() == [
        "a;b",
        "bared",
        "bread",
        "Carlo",
        '"Hi"',
        "ice cream",
        "#tag",
    ]
    assert export("signed").splitlines()[:3] == ["ab ab", "abder bared", "abder bread"]
    assert export("squashed").splitlines()[:3] == [
        "ab ab",
        "abder bared bread",
        "acceeimr icecream",
    ]
    anagrid(url, "load", "-", "--name", "copy", stdin=export("squashed"))
    assert export("signed", name="copy") == export("signed")
    export("words", "--by-length", tmp_path / "out")
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [
        "2.txt",
        "3.txt",
        "5.txt",
        "8.txt",
    ]
    assert (tmp_path / "out/5.txt").read_text() == "bared\nbread\nCarlo\n"


def test_a_port_in_use_is_named(sqlite_url):
    with Server(sqlite_url) as server:
        done = anagrid_process(sqlite_url, "serve", "--port", server.address.rpartition(":")[2])
    assert (done.returncode, "already in use" in done.stderr) == (1, True)


def test_help_imports_nothing_heavy():
    script = (
        "import sys, anagrid.main; print({'numpy', 'sqlalchemy', 'fastapi'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
