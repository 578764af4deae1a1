"""Jumble captions that were written for these tests, read by the real language model."""

from collections import Counter

import pytest

from service.jumble.questions import JumbleRequest
from service.phrases.questions import PhrasesRequest
from tests.support.dictionaries import asking
from tests.support.puzzles import circled

PLAIN = {
    "THE BAKER GOT UP EARLY EVERY DAY, BECAUSE HE WANTED TO —": "make dough",
    "THE ELECTRICIAN’S NEW PLAN FOR THE LAMPS WAS A ---": "bright idea",
    "THE MINER HAD LOST EVERYTHING, AND HAD HIT": "rock bottom",
    "THE TAILOR WAS OFFERED A JOB THAT “___”": "suited him",
    "The sprinter’s career was going well. She was on the…": "fast track",
    "THE FISH THAT GOT AWAY WAS GLAD TO BE": "off the hook",
    "THE KING’S CROWN WAS TOO SMALL, WHICH WAS A": "royal pain",
    "AFTER A LONG DAY AT THE STABLES, THE GROOM FED THE": "horse",
    "THE SAILORS WERE GLAD WHEN THE BOAT REACHED THE": "shore",
    "THE PIANIST’S NEW TUNE BEGAN ON A LOW": "note",
    "THE ORCHESTRA’S VIOLINS HAD A LOVELY": "tone",
    "THE FARMER HAD SOWN THE WHEAT, AND NOW IT WAS TIME TO": "reap",
    "THE CLOCKMAKER STAYED LATE AT THE SHOP, AND WAS PAID FOR": "over time",
}
PUNS = {
    "HOW DEEP WAS THE RIVER? THE HIKERS WOULD HAVE TO —": ("wade and see", "wait and see"),
    "THE SLEEPY SENTRY IN ARMOR HATED WORKING THE": ("knight shift", "night shift"),
    "THE KITTEN THOUGHT THAT HER NEW BASKET WAS": ("purrfect", "perfect"),
    "THE CHEMIST KNEW THAT ZINC AND COPPER WOULD MAKE A": ("strong alloy", None),
    "THE DAIRY COWS LOVED TO LISTEN TO": ("moo sic", "music"),
    "WHEN SEVEN WAS PROMOTED TO THE NEXT NUMBER, SHE WENT OUT TO": ("celebr eight", "celebrate"),
}


@pytest.fixture(scope="module")
def ask(newcomers_url, real_model, ask_newcomer):
    with asking(newcomers_url, model_file=str(real_model)) as ask:
        ask.library.catalog = ask_newcomer.library.catalog
        ask.library.cache = ask_newcomer.library.cache
        yield ask


def firsts(ask, captioned):
    replies = [
        ask(JumbleRequest, caption=caption if captioned else None, **circled(final))
        for caption, final in PLAIN.items()
    ]
    found = [" ".join(reply["results"][0]["words"]) for reply in replies]
    return len(set(found) & set(PLAIN.values())), {reply["method"] for reply in replies}


def test_a_caption_helps_with_the_model_and_without(ask, ask_newcomer):
    unaided, methods = firsts(ask, False)
    assert methods == {"no_caption"}
    read, methods = firsts(ask, True)
    assert methods == {"language_model"}
    aided, methods = firsts(ask_newcomer, True)
    assert methods == {"embeddings"}
    assert unaided < aided <= read >= len(PLAIN) - 1


@pytest.mark.parametrize("caption", PUNS)
def test_puns_come_first_and_are_named(ask, caption):
    final, pun_on = PUNS[caption]
    results = ask(JumbleRequest, caption=caption, **circled(final))["results"]
    assert (results[0]["phrase"], results[0].get("pun_on")) == (final, pun_on)
    assert [each["score"] for each in results] == sorted(
        (e["score"] for e in results), reverse=True
    )
    assert len({each["phrase"] for each in results}) == len(results)
    for each in results:
        assert list(map(len, each["words"])) == list(map(len, final.split()))
        assert Counter("".join(each["words"])) == Counter(final.replace(" ", ""))


def test_the_model_reorders_phrases_unless_the_request_is_hurried(ask):
    def phrases(letters, **fields):
        return [r["phrase"] for r in ask(PhrasesRequest, letters=letters, **fields)["results"]]

    model_features, hurried = phrases("astronomers"), phrases("astronomers", timeout_ms=999)
    assert model_features[:20] != hurried[:20]
    assert (sorted(model_features[:20]), model_features[20:]) == (
        sorted(hurried[:20]),
        hurried[20:],
    )
    assert phrases("astronomers", limit=3) == model_features[:3]
    assert phrases("dormitory")[0] == "dirty room"
    assert phrases("the eyes")[0] == "they see"
