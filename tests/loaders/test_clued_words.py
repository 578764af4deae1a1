"""A puzzle's words, as teachers type and save them."""

import pytest
from openpyxl import Workbook

from loaders.readers.clued_words import read_clued_words
from service.errors import BadInput

CLUED = [
    ("cat", "A small, furry pet"),
    ("ice cream", "Cold: very"),
    ("café", ""),
    ("dog", "Barker"),
]
PLAIN = [(word, "") for word, _ in CLUED]


def read(tmp_path, text, name="words.txt", encoding="utf-8"):
    (path := tmp_path / name).write_bytes(text.encode(encoding))
    return read_clued_words(str(path), None, print)


@pytest.mark.parametrize("name", ["words.txt", "words.csv"])
@pytest.mark.parametrize(
    "text",
    [
        "cat, A small, furry pet\nice cream, Cold: very\ncafé\ndog, Barker\n",
        'cat,"A small, furry pet"\r\nice cream,Cold: very\r\ncafé,\r\ndog,Barker\r\n,\r\n',
        'Word,Clue\ncat,"A small, furry pet"\nice cream,Cold: very\ncafé,\ndog,Barker',
        "Clue;Answer\nA small, furry pet;cat\nCold: very;ice cream\n;café\nBarker;dog",
        '"cat";"A small, furry pet"\n"ice cream";"Cold: very"\n"café";""\n"dog";"Barker"',
        "cat\tA small, furry pet\nice cream\tCold: very\ncafé\t\n\ndog\tBarker\n",
        "1. cat - A small, furry pet\n2. ice cream - Cold: very\n3. café\n4. dog - Barker\n",
        "cat: A small, furry pet\nice cream: Cold: very\ncafé\ndog = Barker\n",
        'cat,"A small, furry pet",x\nice cream,Cold: very,\ncafé,,y\ndog,Barker,z',
        '1,cat,"A small, furry pet"\n2,ice cream,Cold: very\n3,café,\n4,dog,Barker',
    ],
)
def test_words_with_clues(tmp_path, text, name):
    assert read(tmp_path, text, name) == CLUED


@pytest.mark.parametrize(
    "text",
    [
        "cat\nice cream\ncafé\ndog\n",
        "cat, ice cream, café, dog",
        "cat, ice cream, café,\ndog\n",
        "Week 5 spelling words\n\n1) cat\n2) ice cream\n3) café\n4) dog",
        "word\ncat\nice cream\ncafé\ndog\n",
        "cat;50\nice cream;40\ncafé;30\ndog;50\n",
        "- cat\n- ice cream\n- café\n- dog",
        '["cat", "ice cream", "café", "dog"]',
    ],
)
def test_words_alone(tmp_path, text):
    assert read(tmp_path, text) == PLAIN


def test_one_clue_among_many_words_and_long_clues(tmp_path):
    assert read(tmp_path, "cat\ndog\nhen\nowl, Night bird\n")[2:] == [
        ("hen", ""),
        ("owl", "Night bird"),
    ]
    clue = "It is what you would call one of those things that fly at night"
    assert read(tmp_path, f"owl, {clue}\nbat, {clue}\n") == [("owl", clue), ("bat", clue)]


def test_a_clue_stays_as_it_was_typed_and_may_come_first(tmp_path):
    assert read(tmp_path, "grand, Slang for 1,000\ntwelve, 12\n") == [
        ("grand", "Slang for 1,000"),
        ("twelve", "12"),
    ]
    assert read(tmp_path, "It says moo,cow\nIt lays eggs,hen\n") == [
        ("cow", "It says moo"),
        ("hen", "It lays eggs"),
    ]


def test_a_workbook(tmp_path):
    book = Workbook()
    for row in CLUED:
        book.active.append(row)
    book.save(tmp_path / "words.xlsx")
    assert read_clued_words(str(tmp_path / "words.xlsx"), None, print) == CLUED


@pytest.mark.parametrize(("text", "said"), [("", "no words"), ("cat\n" * 101, "limit of 100")])
def test_too_few_or_too_many(tmp_path, text, said):
    with pytest.raises(BadInput, match=said):
        read(tmp_path, text)
