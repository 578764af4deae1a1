"""Made word searches."""

import unicodedata
from random import Random

import pytest

from service.errors import BadInput
from service.make.questions import MakeWordSearchRequest as Make
from tests.support.dictionaries import asking, load_text
from tests.support.made import COMPASS, check_word_search, places_in

FORWARDS = ["e", "s", "se", "ne"]


def test_each_word_is_there_exactly_once(ask_sample):
    random = Random(1)
    for seed in range(30):
        letters = random.choice(["abcd", "aeinrst", "абвгдежз"])
        lengths = random.choices(range(3, 9), k=random.randrange(1, 14))
        words = sorted({"".join(random.choices(letters, k=length)) for length in lengths})
        directions = random.sample(list(COMPASS), random.randrange(1, 9))
        size = random.choice([None, 8, 12])
        reply = ask_sample(Make, words=words, directions=directions, size=size, seed=seed)
        placed = check_word_search(reply, directions)
        assert sorted([*placed, *reply["unplaced"]]) == words
        assert len(reply["rows"]) == (size or len(reply["rows"]))


def test_words_cross_and_use_every_direction(ask_sample):
    words = (
        "because friend library different island separate necessary believe calendar weird".split()
    )
    reply = ask_sample(Make, words=words, seed=1)
    cells = check_word_search(reply, FORWARDS).values()
    assert reply == ask_sample(Make, words=words, seed=1) != ask_sample(Make, words=words, seed=2)
    assert sum(map(len, cells)) - len(frozenset().union(*cells)) >= 7
    assert {each["direction"] for each in reply["placements"]} == set(FORWARDS)


def test_a_word_inside_others(ask_sample):
    reply = ask_sample(Make, words=["cat", "cats", "level", "art", "party", "start", "star", "rat"])
    assert (len(check_word_search(reply, FORWARDS)), reply["unplaced"]) == (7, ["art"])
    assert "found twice" in reply["hints"][0]


@pytest.mark.parametrize(
    ("words", "banned"),
    [
        (["sash", "exits", "tact"], ["ass", "sex", "tit", "shit"]),
        (["ухо", "йод", "ежи"], ["хуй", "жид"]),
    ],
)
def test_the_filler_spells_nothing_rude(ask_sample, words, banned):
    for seed in range(3):
        rows = ask_sample(Make, words=words, size=25, seed=seed)["rows"]
        assert not any(places_in(rows, word) for word in banned)


def test_nor_what_the_dictionary_marks(sqlite_url):
    load_text(sqlite_url, "word,tags\nded,offensive\n", suffix=".csv")
    with asking(sqlite_url) as ask:
        assert not places_in(ask(Make, words=["eddie", "deeds"], size=20)["rows"], "ded")


@pytest.mark.parametrize(
    "words", [["Ёж", "кот"], ["ΟΔΟΣ", "φως"], ["さくら", "ねこ"], ["שלום", "מים"]]
)
def test_the_filler_is_in_the_words_script(ask_sample, words):
    check_word_search(reply := ask_sample(Make, words=words), COMPASS)
    assert [each["word"] for each in reply["placements"]] == words
    assert len({unicodedata.name(cell).split()[0] for cell in "".join(reply["rows"])}) == 1


def test_hebrew_runs_from_the_right_and_a_hindi_syllable_is_one_cell(ask_sample):
    check_word_search(ask_sample(Make, words=["שלום", "ילדים", "לחם"]), ["w", "s", "sw", "nw"])
    reply = ask_sample(Make, words=["किताब", "पानी"])
    assert len(places_in(reply["grid"], ["कि", "ता", "ब"])) == 1


def test_accents_stay_however_they_were_typed(ask_sample):
    reply = ask_sample(Make, words=[unicodedata.normalize("NFD", "Año"), "Straße", "don't"])
    assert [each["letters"] for each in reply["placements"]] == ["año", "straße", "dont"]


@pytest.mark.parametrize(
    ("topic", "expected"),
    [
        ("fruit", "apple pear banana melon mango peach"),
        ("Birds", "owl eagle parrot dove sparrow turkey"),
    ],
)
def test_a_topic_gives_its_everyday_words(ask_english, topic, expected):
    words = check_word_search(ask_english(Make, topic=topic, seed=1, limit=30), FORWARDS)
    assert len(words) == 30
    assert len(words.keys() & expected.split()) >= 3


@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        ({}, "words or a topic"),
        ({"words": ["cat"], "topic": "pets"}, "words or a topic"),
        ({"topic": "zzzqx"}, "broader topic"),
        ({"words": ["dormitory"], "size": 5}, "no more than the size"),
    ],
)
def test_an_impossible_request_says_what_to_change(ask_newcomer, fields, advice):
    with pytest.raises(BadInput, match=advice):
        ask_newcomer(Make, **fields)
