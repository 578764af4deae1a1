"""The clue book: its files, its loading, and its place beside a clue bank."""

import pytest

from loaders.clue_book.files import BookClue, read_book
from loaders.clue_book.jobs import load_book
from loaders.database import history
from scripts.clue_book.__main__ import tidied
from scripts.clue_book.checks import Checker
from service.clues.questions import CluesRequest
from service.errors import Problem
from service.lookups.questions import CrosswordRequest
from service.related.questions import WordsRequest
from tests.support.dictionaries import SAMPLE_LIST, asking, load_bank, load_text

BOOK = """\
CAROL\teasy\tYuletide number
CAROL\thard\tComedian Burnett
CORAL\teasy\tReef builder
COT\teasy\tCamper's bed
ZORB\tmedium\tRoll downhill in a ball
"""


@pytest.fixture(scope="module")
def checker():
    return Checker()


@pytest.fixture
def booked(url, tmp_path):
    (tmp_path / "c.tsv").write_text(BOOK)
    load_text(url, SAMPLE_LIST)
    load_book(url, print, tmp_path)
    return url


def listed(ask, **fields):
    return [
        (e["clue"], e["source"], e["difficulty"]) for e in ask(CluesRequest, **fields)["results"]
    ]


def test_the_book_is_large_sorted_and_passes_every_check(checker):
    lines = list(read_book())
    assert len(lines) >= 120_000
    assert len({line.answer for line in lines}) >= 30_000
    assert lines == tidied(lines)
    assert [line for line in lines if checker.fault(line)] == []


@pytest.mark.parametrize(
    ("answer", "difficulty", "clue", "fault"),
    [
        ("SELFIE", "easy", "Pic of oneself", None),
        ("QZXQ", "easy", "Junk", "not in the built-in dictionary"),
        ("CAT", "simple", "Feline", "difficulty"),
        ("EATS", "easy", "Has ate no more", "form of its answer"),
        ("SUN", "easy", "Source of sunlight", "form of its answer"),
        ("ICECREAM", "easy", "Frozen cream", "form of its answer"),
        ("CAT", "easy", "feline", "lower case"),
        ("CAT", "easy", "Feline (3)", "enumeration"),
        ("CAT", "easy", "Copy_", "blank"),
        ("CAT", "easy", "Foe of 3-Down", "another clue"),
        ("LEO", "easy", "Current pope", "stale"),
        ("CAT", "easy", "Fucking feline", "family"),
    ],
)
def test_the_checks_name_each_fault(checker, answer, difficulty, clue, fault):
    found = checker.fault(BookClue(answer, difficulty, clue))
    assert fault in found if fault else found is None


def test_the_book_alone_answers_clues_with_entries_only(booked):
    with asking(booked) as ask:
        assert ask.words(CrosswordRequest, pattern="?????", clue="Reef builder")[0] == "coral"
        assert "zorb" not in ask.words(CrosswordRequest, pattern="????", clue="Roll in a ball")
        assert listed(ask, answer="carol", difficulty="hard") == [
            ("Comedian Burnett", "book", "hard")
        ]


def test_a_bank_leads_the_book_and_never_removes_it(booked):
    own = [("Yuletide number", "book", "easy"), ("Comedian Burnett", "book", "hard")]
    load_bank(booked, "answer\tclue\nCAROL\tWassailer's song\nCAROL\tComedian Burnett\n")
    with asking(booked) as ask:
        banked = [("Comedian Burnett", "bank", None), ("Wassailer's song", "bank", None)]
        assert listed(ask, answer="carol") == [*banked, own[0]]
        assert ask(CluesRequest, answer="carol", total=True, limit=1)["total"] == 3
    history.drop(booked, "@clues", print)
    with pytest.raises(Problem):
        history.drop(booked, "@book", print)
    with asking(booked) as ask:
        assert listed(ask, answer="carol") == own


def test_an_unchanged_book_is_not_loaded_again_and_a_corrected_one_is(booked, tmp_path):
    said = []
    load_book(booked, said.append, tmp_path)
    assert said == ["The clue book is unchanged."]
    (tmp_path / "c.tsv").write_text(BOOK.replace("Reef builder", "Atoll material"))
    load_book(booked, print, tmp_path)
    with asking(booked) as ask:
        assert listed(ask, answer="coral") == [("Atoll material", "book", "easy")]


@pytest.mark.parametrize(
    ("pattern", "clue", "answer"),
    [
        ("?e???e", "Pic taken at arm's length", "selfie"),
        ("?????", "Gymnast Simone", "biles"),
        ("???", "Friend in France", "ami"),
        ("????", "Site for handmade crafts", "etsy"),
        ("??os?", "Stop replying to texts, say", "ghost"),
    ],
)
def test_a_default_install_knows_names_and_todays_senses(newcomers_url, pattern, clue, answer):
    with asking(newcomers_url) as ask:
        assert ask(CrosswordRequest, pattern=pattern, clue=clue)["results"][0]["letters"] == answer


def test_ml_finds_what_only_the_book_defines(newcomers_url):
    with asking(newcomers_url) as ask:
        assert "etsy" in ask.words(WordsRequest, ml="site for handmade crafts", max=3)
