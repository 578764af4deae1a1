"""The command that makes puzzles."""

import json

import pytest

from service.crosswords.files.contents import contents
from tests.support.processes import anagrid


@pytest.fixture
def words(tmp_path):
    (path := tmp_path / "words.csv").write_text("coral, Reef builder\ngoose\nangel\nzzz\n")
    return str(path)


@pytest.mark.parametrize("kind", ["crossword", "jumble", "wordsearch"])
def test_one_command_gives_a_pdf_and_says_how_to_repeat_it(sample_url, words, tmp_path, kind):
    arguments = ["make", kind, "--words", words, "--output", str(pdf := tmp_path / "a.pdf")]
    seed = anagrid(sample_url, *arguments).stderr.rpartition("--seed ")[2].strip(".\n")
    first = pdf.read_bytes()
    assert anagrid(sample_url, *arguments, "--seed", seed).returncode == 0
    assert (first[:5], pdf.read_bytes()) == (b"%PDF-", first)


def test_the_text_and_the_json_of_a_crossword_can_be_written_as_a_file(sample_url, words, tmp_path):
    arguments = ["make", "crossword", "cream=Top of the milk", "--words", words, "--seed", "1"]
    done = anagrid(sample_url, *arguments, "--json")
    made = json.loads(done.stdout)
    assert {"Reef builder", "Top of the milk"} <= set(made["clues"].values())
    assert "Left out zzz" in done.stderr
    for name, text in (("a.ipuz", done.stdout), ("b.ipuz", anagrid(sample_url, *arguments).stdout)):
        anagrid(sample_url, "write", "--output", str(tmp_path / name), stdin=text)
        back = contents((tmp_path / name).read_bytes())
        assert (back["solution"], back["clues"]) == (made["solution"], made["clues"])


def test_a_grid_is_finished_from_a_file(sample_url):
    done = anagrid(
        sample_url,
        "make",
        "crossword",
        "--rows",
        "-",
        "--theme",
        "rime=Frost",
        stdin="##?#\nla?c\n##?#\n##?#",
    )
    assert done.stdout.splitlines()[:4] == ["##r#", "laic", "##m#", "##e#"]
    assert "1d\tFrost" in done.stdout


@pytest.mark.parametrize("kind", ["pdf", "json"])
def test_no_other_file_is_written_over(sample_url, words, tmp_path, kind):
    (other := tmp_path / f"report.{kind}").write_text("%PDF-1.4 A year's work")
    done = anagrid(sample_url, "make", "jumble", "--words", words, "--output", str(other))
    assert (done.returncode, other.read_text()) == (1, "%PDF-1.4 A year's work")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["jumble", "cat", "--output", "a.puz"], ".json, .pdf"),
        (["crossword", "--words", "absent.txt"], "Cannot read absent.txt"),
        (["crossword", "--theme", "absent.txt"], "Cannot read absent.txt"),
        (["wordsearch", "cat", "--directions", "up"], "directions"),
    ],
)
def test_wrong_usage(sample_url, arguments, cause):
    done = anagrid(sample_url, "make", *arguments)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
