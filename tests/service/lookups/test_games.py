import json

import pytest

from loaders.entries.languages import ALPHABETS
from service.errors import BadInput, UnknownWord
from service.lookups import batches
from service.lookups.questions import (
    AnagramBatchRequest,
    CrosswordRequest,
    RackRequest,
    WordBatchRequest,
    WordRequest,
)
from service.questions.budget import Budget
from service.questions.table import answer
from service.words.tile_values import TILE_VALUES
from tests.support.dictionaries import SAMPLE_LIST, asking, load_text
from tests.support.processes import anagrid


def test_a_batch_keeps_its_order_and_survives_what_is_no_word(ask_sample):
    reply = ask_sample(
        WordBatchRequest, words=["Geese", "lorac", "", "geese", "ice cream"], define=True
    )
    assert [each and each["word"] for each in reply["results"]] == [
        "geese",
        None,
        None,
        "geese",
        "ice cream",
    ]
    assert reply["results"][-1]["definition"] == "a frozen dessert"
    assert reply["hints"] == ["words.2 is empty. Give at least one letter."]
    assert ask_sample(WordBatchRequest, words=[])["results"] == []


@pytest.mark.parametrize(
    "request_", [(WordBatchRequest, "words"), (AnagramBatchRequest, "letters")]
)
def test_a_batch_is_one_query(ask_sample, monkeypatch, request_):
    model, field = request_
    database, statements = ask_sample.library.database, []
    snapshot, real = ask_sample.snapshot, database.rows
    monkeypatch.setattr(database, "rows", lambda *query: statements.append(query) or real(*query))
    request = model(**{field: ["a", "cat", "carol", "dormitory", "zzz"] * 200})
    assert sum(map(bool, answer(snapshot, request, Budget)["results"])) == 800
    assert len(statements) == 1


def test_a_batch_of_scrambles_names_a_bad_one_and_bounds_its_reply(ask_sample, monkeypatch):
    with pytest.raises(BadInput, match=r"letters\.1 cannot hold '%'"):
        ask_sample(AnagramBatchRequest, letters=["cat", "c%t"])
    monkeypatch.setattr(batches, "MAX_BATCH_ENTRIES", 7)
    with pytest.raises(BadInput, match="Lower limit"):
        ask_sample(AnagramBatchRequest, letters=["lorac"] * 2)


def test_a_seed_gives_the_same_order_in_every_release_and_on_every_list(ask_sample, sqlite_url):
    fields = {"length": 3, "sort": "random"}
    order = ask_sample.words(CrosswordRequest, seed="2030-01-01", **fields)
    assert order == ["baa", "ice", "cat", "dog", "cot", "set", "cut"]
    assert ask_sample.words(CrosswordRequest, seed="2030-01-02", **fields) != order
    load_text(sqlite_url, SAMPLE_LIST + "zoo;99\n")
    with asking(sqlite_url) as ask:
        longer = ask.words(CrosswordRequest, seed="2030-01-01", **fields)
    assert [word for word in longer if word != "zoo"] == order


@pytest.mark.parametrize(
    ("model", "fields", "cause"),
    [
        (CrosswordRequest, {"length": 3, "sort": "random"}, "needs a seed"),
        (CrosswordRequest, {"length": 3, "seed": "x"}, "Add sort=random"),
        (CrosswordRequest, {"clue": "Pet", "sort": "random", "seed": "x"}, "leave out sort=random"),
        (CrosswordRequest, {"uses": "a?"}, "uses cannot hold"),
        (RackRequest, {"letters": "cat", "min_length": 3, "max_length": 2}, "more than max_length"),
    ],
)
def test_a_contradiction_is_named(ask_sample, model, fields, cause):
    with pytest.raises(BadInput, match=cause):
        ask_sample(model, **fields)


def test_an_offset_gives_a_daily_word_that_never_repeats_and_a_cursor_goes_on_from_it(ask_sample):
    daily = {"length": 5, "only": "everyday", "sort": "random", "seed": "secret"}
    every = ask_sample.words(CrosswordRequest, **daily)
    days = [ask_sample.words(CrosswordRequest, offset=n, limit=1, **daily) for n in range(30)]
    assert (sum(days, []), days[len(every)]) == (every, [])  # noqa: RUF017
    rest = ask_sample.every_page(CrosswordRequest, offset=2, limit=3, **daily)
    assert [each["word"] for each in rest] == every[2:]


def test_an_offset_skips_the_likeliest_answers_to_a_clue(ask_sample):
    asked = {"pattern": "?????", "clue": "Water bird"}
    assert (
        ask_sample.words(CrosswordRequest, offset=2, **asked)
        == ask_sample.words(CrosswordRequest, **asked)[2:]
    )


def test_a_cursor_belongs_to_its_seed(ask_sample):
    fields = {"length": 3, "sort": "random", "limit": 2}
    cursor = ask_sample(CrosswordRequest, seed="a", **fields)["next"]
    with pytest.raises(BadInput, match="another query"):
        ask_sample(CrosswordRequest, seed="b", cursor=cursor, **fields)


def test_uses_alone_is_a_question_and_says_why_nothing_can_match(ask_sample):
    assert ask_sample.words(CrosswordRequest, uses="mor") == ["room", "moor"]
    [hint] = ask_sample(CrosswordRequest, uses="mor", contains="z")["hints"]
    assert hint == "Nothing can match: contains has z, which uses lacks."


def test_a_blank_scores_nothing_and_some_languages_have_no_tiles(sqlite_url):
    load_text(sqlite_url, "quiz;50\n")
    load_text(sqlite_url, "quiz;50\n", "other", language="und")
    with asking(sqlite_url) as ask:
        points = [ask(RackRequest, letters=r)["results"][0]["points"] for r in ("quiz?", "qui?")]
        assert points == [22, 12]
        assert "points" not in ask(RackRequest, letters="quiz", dictionary="other")["results"][0]
        with pytest.raises(BadInput, match="und has no tile values"):
            ask(RackRequest, letters="quiz", dictionary="other", sort="points")


def test_every_tile_is_a_letter_of_its_language():
    for language, values in TILE_VALUES.items():
        assert ALPHABETS[language].fold("".join(values)) == "".join(values)


def test_a_word_has_the_pronunciations_of_its_spelling(sqlite_url):
    load_text(
        sqlite_url,
        "word,score,tags\nwell,60,\nwe'll,55,\nread,60,\nblorp,5,\nXQZ,5,abbreviation\n4x4,9,\n",
        suffix=".csv",
    )
    expected = {
        "well": ["W EH1 L"],
        "we'll": ["W IY1 L", "W IH1 L"],
        "read": ["R EH1 D", "R IY1 D"],
        "blorp": ["B L AO1 R P"],
        "xqz": [],
        "4x4": [],
    }
    with asking(sqlite_url) as ask:
        assert {w: ask(WordRequest, word=w)["pronunciations"] for w in expected} == expected


def test_an_unknown_word_suggests_near_spellings_that_pass_the_filters(ask_sample, server):
    body = server.get("/v1/words/dormatory").json()
    assert body["status"] == 404
    assert body["detail"].endswith("Did you mean dormitory?")
    with pytest.raises(UnknownWord, match=r"letters dormatory\.$"):
        ask_sample(WordRequest, word="dormatory", min_score=50)


def test_a_path_with_several_methods_names_them_all(server):
    assert server.client.put("/v1/anagrams").headers["Allow"] == "GET, HEAD, POST"


def test_the_commands_read_any_number_of_lines(sample_url):
    done = anagrid(sample_url, "words", stdin="Cat\rlorac\r\n\n" * 700)
    assert (done.returncode, done.stdout) == (0, "Cat\tcat\nlorac\n" * 700)
    done = anagrid(sample_url, "anagrams", "-", "--limit", 2, "--json", stdin="lorac\n" * 1001)
    assert [len(each) for each in json.loads(done.stdout)["results"]] == [2] * 1001
    assert anagrid(sample_url, "anagrams", "tac", "zz").stdout == "tac\tcat\nzz\n"
    assert anagrid(sample_url, "words", "zz").returncode == 1
    for stdin, cause in (
        ("", "input is empty"),
        ("a\n" * 1000 + "%", "after line 1,000: letters.0"),
    ):
        done = anagrid(sample_url, "anagrams", stdin=stdin)
        assert (done.returncode, cause in done.stderr) == (2, True)
