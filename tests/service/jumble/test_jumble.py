import random
from itertools import product

import pytest

from service.errors import BadInput
from service.jumble.questions import JumbleRequest
from tests.support.dictionaries import asking, load_words, random_words

SCRAMBLES = [
    {"letters": "LORAC", "circles": [2, 3]},
    {"letters": "dewil", "circles": [1, 5]},
    {"letters": "meago", "circles": [2, 3, 4, 5]},
]


def test_final_answers_are_those_of_brute_force(url):
    rng, found = random.Random(7), 0
    entries = random_words(rng, "abcñ", 70, [1, 2, 3, 4, 4], decorated=False)
    load_words(url, entries, language="es")
    words = [entry.letters for entry in entries]
    fours = [word for word in words if len(word) == 4]
    with asking(url) as ask:
        for _ in range(30):
            scrambles = [
                {"letters": word[::-1], "circles": rng.sample([1, 2, 3, 4], 2)}
                for word in rng.sample(fours, 3)
            ]
            layout = rng.choice([[2, 4], [3, 3], [1, "the", 2, 3], [2, 2, 2]])
            rivals = [[w for w in fours if sorted(w) == sorted(s["letters"])] for s in scrambles]

            def circled(answers, scrambles=scrambles):
                return sorted(
                    w[c - 1] for w, s in zip(answers, scrambles, strict=True) for c in s["circles"]
                )

            def spent(final, layout=layout):
                return sorted(
                    "".join(w for w, part in zip(final, layout, strict=True) if w != part)
                )

            pools = [circled(answers) for answers in product(*rivals)]
            seats = [[w for w in words if len(w) == part] or [part] for part in layout]
            expected = [final for final in product(*seats) if spent(final) in pools]

            reply = ask(JumbleRequest, scrambles=scrambles, layout=layout, limit=1000)
            assert [[e["letters"] for e in s["results"]] for s in reply["scrambles"]] == rivals
            assert sorted(tuple(r["words"]) for r in reply["results"]) == sorted(expected)
            assert all(circled(r["answers"]) == spent(r["words"]) for r in reply["results"])
            found += len(expected)
    assert found > 500


def test_the_final_answer_picks_between_rival_unscramblings(ask_sample):
    best = ask_sample(JumbleRequest, scrambles=SCRAMBLES, layout=[4, 4])["results"][0]
    assert (sorted(best["words"]), best["answers"]) == (
        ["game", "word"],
        ["coral", "wield", "omega"],
    )


def test_a_known_answer_rules_out_its_rivals(ask_sample):
    scrambles = [{**SCRAMBLES[0], "answer": "Carol"}, *SCRAMBLES[1:]]
    assert ask_sample(JumbleRequest, scrambles=scrambles, layout=[4, 4])["results"] == []


def test_a_known_answer_need_not_be_in_the_dictionary(ask_sample):
    scrambles = [{"letters": "zcta", "answer": "zcat", "circles": [2, 3, 4]}]
    assert (
        ask_sample(JumbleRequest, scrambles=scrambles, layout=[3])["results"][0]["phrase"] == "cat"
    )


def test_a_scramble_with_no_answer_still_returns_the_others(ask_sample):
    scrambles = [{"letters": "zzzz", "circles": [1]}, SCRAMBLES[1]]
    reply = ask_sample(JumbleRequest, scrambles=scrambles, layout=[3])
    assert [len(each["results"]) for each in reply["scrambles"]] == [0, 1]
    assert (reply["results"], reply["complete"]) == ([], True)


@pytest.mark.parametrize(
    ("scramble", "layout", "cause"),
    [
        ({"circles": [6]}, None, "circle at 6, but only 5 letters"),
        ({"circles": [0]}, None, "circle at 0"),
        ({"circles": [1, 1]}, None, "twice"),
        ({"circles": [1, 2]}, [3, "the"], "adds up to 3 letters, but 2 are circled"),
        ({"circles": [1, 2]}, [3, -1], "at least 1"),
        ({"answer": "choral"}, None, "not an anagram"),
    ],
)
def test_contradictions_are_named(ask_sample, scramble, layout, cause):
    with pytest.raises(BadInput, match=cause):
        ask_sample(JumbleRequest, scrambles=[{"letters": "lorac", **scramble}], layout=layout)
