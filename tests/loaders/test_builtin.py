"""The built-in dictionary, read as its users would. The expected values are model-labelled."""

import pytest

from loaders.word_lists import jobs
from service.errors import UnknownWord
from service.jumble.questions import JumbleRequest
from service.lookups.dictionaries import dictionary
from service.lookups.questions import AnagramsRequest, CrosswordRequest, RackRequest, WordRequest
from service.phrases.questions import PhrasesRequest
from tests.support.dictionaries import asking


@pytest.fixture(scope="module")
def ask(builtin_url):
    with asking(builtin_url) as ask:
        yield ask


def entries(ask, listed):
    """Takes words with commas between them. One that is not an entry gives None."""
    found = {}
    for word in map(str.strip, listed.split(",")):
        try:
            found[word] = ask(WordRequest, word=word)
        except UnknownWord:
            found[word] = None
    return found


def having(ask, mark, listed):
    found = entries(ask, listed).items()
    return [word for word, entry in found if entry and mark in entry["tags"] + entry["labels"]]


def every(listed):
    return [word.strip() for word in listed.split(",")]


def test_anagrams(ask):
    lorac = [word.lower() for word in ask.words(AnagramsRequest, letters="lorac")]
    assert lorac[:2] == ["carol", "coral"]
    assert "carlo" in lorac[2:]
    assert {"bared", "beard", "bread", "debar"} <= set(ask.words(AnagramsRequest, letters="abder"))
    assert ask.words(AnagramsRequest, letters="eepppr") == ["pepper"]
    assert ask.words(AnagramsRequest, letters="lnega", pattern="g????")[0] == "glean"


def test_patterns(ask):
    assert ask.words(CrosswordRequest, pattern="LA C")[0] == "laic"
    assert ask.words(CrosswordRequest, pattern="la@c") == ["laic"]
    assert "rime" in ask.words(CrosswordRequest, pattern="R ME")
    assert {"and", "any", "ant"} <= set(ask.words(CrosswordRequest, pattern="an "))
    assert {len(r["letters"]) for r in ask(CrosswordRequest, pattern="c…t")["results"]} == {5}
    assert ask.words(CrosswordRequest, pattern="*a*a*a*a*a*a*a*a*b") == []


def test_racks_and_phrases(ask):
    assert "test" not in ask.words(RackRequest, letters="tesk", limit=1000)
    assert ask.words(RackRequest, letters="ab?", limit=1000).count("baa") == 1
    assert ask(PhrasesRequest, letters="dormitory")["results"][0]["phrase"] == "dirty room"


def test_junk_is_out(ask):
    junk = """lorac, Alco, acor, Loar, definately, recieve, becuase, untill, wierd, quizes,
        seperate, occured, thier, beleive, tommorow, accidently, inthe, ofthe, hahaa, soooo,
        vq, wz, nbsp"""
    assert [word for word, entry in entries(ask, junk).items() if entry] == []


def test_what_a_word_game_accepts(ask):
    words = "cat, geese, qi, za, ew, aa, bao, kombucha, selfie, emoji, podcast, texas, wed, setup"
    assert having(ask, "standard", words) == every(words)
    others = "London, NASA, tv, mph, ice cream, don't, bs, xs, b, faroff, quo"
    assert all(entries(ask, others).values())
    assert having(ask, "standard", others) == []
    assert ask.words(AnagramsRequest, letters="lorac", only="standard") == every(
        "carol, coral, claro"
    )


@pytest.mark.parametrize(
    ("word", "tags"),
    [
        ("carol", []),
        *((word, ["name"]) for word in ("Carlo", "Texas", "Canada", "Einstein", "Paris")),
        *((word, ["phrase"]) for word in ("ice cream", "thank you", "high school", "T-bone")),
        *((word, ["abbreviation"]) for word in ("NASA", "tv", "atm", "PhD", "HCl")),
        ("Harry Potter", ["name", "phrase"]),
        *((word, []) for word in ("bao", "ew", "china", "bill", "us", "who")),
    ],
)
def test_a_tag_holds_for_every_reading_in_common_use(ask, word, tags):
    assert ask(WordRequest, word=word)["tags"] == tags


def test_the_shown_spelling(ask):
    shown = "each other, no way, Star Wars, I see, wed, cant, wont, well, don't, TV, Texas, a lot"
    found = entries(ask, shown.lower().replace(" ", "").replace("'", ""))
    assert [entry["word"] for entry in found.values()] == every(shown)


def test_everyday_phrases_score_as_everyday(ask):
    phrases = """social media, text message, happy birthday, right now, not yet, break a leg,
        T-bone, Harry Potter, ice cream, credit card, living room"""
    assert [word for word, entry in entries(ask, phrases).items() if entry["score"] < 40] == []


def test_labels(ask):
    inflections = "cats, geese, walked, eyes, bigger, was, gave up, credit cards"
    assert having(ask, "inflection", inflections) == every(inflections)
    assert having(ask, "inflection", "cat, saw, news, running, his, physics, bus, number") == []
    assert having(ask, "contraction", "don't, I'm, o'clock, cant, well") == every(
        "don't, I'm, o'clock"
    )
    sensitive = "anal, nazi, rape, rapist, porn, chink, dyke"
    assert having(ask, "sensitive", sensitive) == every(sensitive)


def test_slurs_are_hidden_and_innocent_words_are_not(ask):
    slurs = """nigra, sheeny, honky, gyppo, jewed, polack, abo, kaffir, wogs, fucking, shitpost,
        wanker"""
    assert having(ask, "offensive", slurs) == every(slurs)
    assert ask.words(CrosswordRequest, pattern="pikey") == []
    innocent = """spiky, snigger, niggardly, shiitake, tardy, honky-tonk, doo-wop, Scunthorpe, Hebe,
        raccoon, cocktail, analysis, grape, therapist, Jew, spade, hoses, japan, Nigeria"""
    assert all(entries(ask, innocent).values())
    assert having(ask, "offensive", f"{innocent}, cock, chink") == []
    assert having(ask, "sensitive", innocent) == []


def test_offensive_words_are_hidden_unless_asked_for(ask):
    assert "shit" not in ask.words(AnagramsRequest, letters="this")
    assert "shit" not in ask.words(AnagramsRequest, letters="this", hide="sensitive")
    assert "shit" in ask.words(AnagramsRequest, letters="this", hide="none")
    assert ask.words(AnagramsRequest, letters="this", only="offensive") == ["shit"]


@pytest.mark.parametrize("letters", ["lorac", "rachel", "analysis", "christmas", "elephant"])
def test_the_best_phrases_have_no_stray_letter_or_symbol(ask, letters):
    best = ask(PhrasesRequest, letters=letters, limit=8)["results"]
    words = ",".join(word for each in best for word in each["words"])
    assert having(ask, "abbreviation", words) == having(ask, "sensitive", words) == []


def test_a_jumble_ranks_a_sensitive_word_down(ask):
    scramble = {"letters": "aepr", "answer": "aepr", "circles": [1, 2, 3, 4]}
    finals = [r["phrase"] for r in ask(JumbleRequest, scrambles=[scramble], layout=[4])["results"]]
    assert finals.index("rape") > max(finals.index("pear"), finals.index("reap"))


def test_loading_it_again_changes_nothing(ask, builtin_url):
    before, said = ask.library.read("en", dictionary), []
    jobs.load(builtin_url, jobs.Load("en", builtin=True), said.append)
    assert said == ["en is unchanged."]
    assert ask.library.catalog.refresh().word_lists["en"].id == before["version"]
    assert 420_000 < before["entries"] < 460_000
    assert all(source["licence"] for source in before["sources"])
