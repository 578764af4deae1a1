"""A file that is read a piece at a time gives what it would give whole."""

import gzip
import json
import random

import pytest

from loaders import job
from loaders.clue_banks.reader import gather as gather_clues
from loaders.clue_banks.tally import Tally
from loaders.entries.from_files import gather
from loaders.job import LoadError
from loaders.readers.documents import ReadOptions
from service.words.letters import ENGLISH

_RNG = random.Random(0)
WORDS = ["".join(_RNG.choices("abcdefgh", k=6)) for _ in range(3_000)] + ["café", "naïve", "señor"]
LISTS = {
    "plain": "\n".join(WORDS),
    "scored": "".join(f"<b>{word}</b>;{len(set(word))}\n" for word in WORDS),
    "table": "Title\n,word,definition\n" + "".join(f',{w},"a {w},\nor so"\n' for w in WORDS),
    "json": json.dumps(WORDS, ensure_ascii=False),
    "source": f"words = {WORDS!r}",
}
BANKS = {
    "table": "answer,clue\n" + "".join(f'{word},"Not {word[::-1]},\nsay"\n' for word in WORDS),
    "lines": "".join(f"{word.upper()}: Not {word[::-1]}\n" for word in WORDS),
    "jsonl": "".join(json.dumps({"answer": w, "clue": f"Not {w[::-1]}"}) + "\n" for w in WORDS),
}
SAVED = [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]


def entries(path, say=print):
    found = gather([str(path)], ENGLISH, ReadOptions(), say)
    return found.drafts, found.definitions


def clues(path, say=print):
    gather_clues([str(path)], tally := Tally(ENGLISH), None, say)
    return tally.answers, tally.files


@pytest.mark.parametrize(("encoding", "line_end"), SAVED)
@pytest.mark.parametrize(
    ("read", "text"),
    [(entries, each) for each in LISTS.values()] + [(clues, each) for each in BANKS.values()],
    ids=[*LISTS, *BANKS],
)
def test_pieces_give_what_the_whole_does(tmp_path, monkeypatch, read, text, encoding, line_end):
    path = tmp_path / "list.txt.gz"
    path.write_bytes(gzip.compress(text.replace("\n", line_end).encode(encoding)))
    whole = read(path)
    assert len(whole[0]) == len(set(WORDS))
    monkeypatch.setattr(job, "PIECE_BYTES", 4_096)
    assert read(path) == whole


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("one.tsv", "a" * (3 << 20), "a line that is over the limit of 1 MiB"),
        ("spaces.ipuz", " " * (3 << 20), "a line that is over the limit of 1 MiB"),
        ("lines.ipuz", "\n" * 9_000, "has no clues"),
        ("late.tsv", "answer\tclue\nCAT\tFeline\nDOG\t" + "a" * 20_000, "Line 3 .* too long"),
        ("big.json", "[\n" + '["CAT", "Feline"],\n' * 99_000, "must be read whole"),
    ],
    ids=lambda value: value[:12],
)
def test_clue_files_past_a_limit_are_refused(tmp_path, monkeypatch, name, text, message):
    monkeypatch.setattr(job, "PIECE_BYTES", 4_096)
    monkeypatch.setattr(job, "MAX_UNPACKED_BYTES", 1 << 20)
    (path := tmp_path / f"{name}.gz").write_bytes(gzip.compress(text.encode()))
    with pytest.raises(LoadError, match=message):
        clues(path)


def test_a_long_read_shows_progress_and_too_many_rows_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(job, "PIECE_BYTES", 4_096)
    monkeypatch.setattr(job, "_ROWS_PER_REPORT", 2_000)
    (path := tmp_path / "cats.txt").write_text("cat\n" * 5_000)
    entries(path, (said := []).append)
    assert said[:2] == [f"Read {count} rows of {path}" for count in ("2,000", "4,000")]
    monkeypatch.setattr(job, "MAX_ENTRIES", 4_999)
    with pytest.raises(LoadError, match="more rows than the limit"):
        entries(path)
