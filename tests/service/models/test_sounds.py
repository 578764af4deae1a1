import random
from functools import cache
from itertools import islice

import numpy as np
import pytest

from service.models.sounds.distance import (
    Sounds,
    _costs,
    chunk_sound,
    distances,
    joined,
    least_distances,
    near_skeletons,
    skeleton,
)
from service.models.sounds.index import SoundIndex, index_arrays
from service.models.sounds.pronouncer import Pronouncer, phones, spoken_words

PRONOUNCER = Pronouncer()


def said(word):
    return [" ".join(phones(each)) for each in PRONOUNCER.pronounced([word])[word]]


def sound(text):
    return joined(map(PRONOUNCER.sounds(text.split()).get, text.split()))


def distance(first, second):
    return distances(Sounds.of([sound(first)]), Sounds.of([sound(second)]))[0]


def test_listed_words_have_each_of_their_pronunciations():
    assert said("wait") == ["W EY1 T"]
    assert said("read") == ["R EH1 D", "R IY1 D"]
    assert said("we'll")[0] == "W IY1 L" != said("well")[0]
    assert said("w") == ["D AH1 B AH0 L Y UW0"]
    assert PRONOUNCER.listed("'bout") and PRONOUNCER.listed("zywicki")  # the first and the last
    assert not any(map(PRONOUNCER.listed, ["wai't", "zzzzz", "'"]))


def test_other_words_are_guessed():
    guesses = {"splick": "S P L IH1 K", "snate": "S N EY1 T", "phleeting": "F L IY1 T IH0 NG"}
    assert not any(map(PRONOUNCER.listed, guesses))
    assert {word: said(word)[0] for word in guesses} == guesses
    together = PRONOUNCER.pronounced(guesses)
    assert {word: " ".join(phones(each[0])) for word, each in together.items()} == guesses


def test_only_english_letters_are_spoken():
    assert spoken_words("Déjà-vu, isn’t it? R2 слово '") == ["deja", "vu", "isn't", "it", "r"]


def test_near_sounds_are_nearer_than_others():
    assert distance("write", "right") == distance("night time", "nigh time") == 0
    assert 0 < distance("wade", "wait") < distance("wade", "wake") < distance("wade", "walk")
    assert distance("tie rant", "tyrant") < 0.5


def test_distances_are_those_of_the_recursive_definition():
    rng, (swaps, losses) = random.Random(0), _costs()

    @cache
    def obvious(a, b):
        if not (a and b):
            return sum(losses[phone] for phone in a + b)
        return min(
            swaps[a[0], b[0]] + obvious(a[1:], b[1:]),
            losses[a[0]] + obvious(a[1:], b),
            losses[b[0]] + obvious(a, b[1:]),
        )

    these, those = (
        [bytes(rng.choices(range(1, len(losses)), k=rng.randrange(7))) for _ in range(300)]
        for _ in range(2)
    )
    expected = list(map(obvious, these, those))
    assert distances(Sounds.of(these), Sounds.of(those)) == pytest.approx(expected, abs=1e-5)


def test_the_index_finds_what_comparing_with_every_entry_does(ask_sample):
    index = SoundIndex(index_arrays(ask_sample.snapshot.shelves(), PRONOUNCER))
    asked = {"eye scream": 1.2, "cad": 0.8, "rhyme": 1.5, "dock": 0.4, "jump": 0.1}
    found = index.alike(list(map(sound, asked)), np.array(list(asked.values())))
    expected = {
        (text, entry)
        for text, furthest in asked.items()
        for entry in map(index.spelling, range(1, len(index.scores)))
        for ours, its in [(sound(text), sound(entry.lower()))]
        if skeleton(its) in (near_skeletons(skeleton(ours)) if furthest >= 1 else [skeleton(ours)])
        and abs(len(ours) - len(its)) <= 1
        and distance(text, entry.lower()) <= furthest
    }
    pairs = zip(found.asked, found.entries, strict=True)
    assert {(list(asked)[n], index.spelling(entry)) for n, entry in pairs} == expected
    assert {("eye scream", "ice cream"), ("cad", "cat"), ("rhyme", "rime")} <= expected


def test_a_word_is_found_wherever_it_falls_on_its_page():
    expected = {}
    for word, said in islice(PRONOUNCER.every_listed(), 20_000):
        expected.setdefault(word, []).append(said)
    expected.popitem()  # it may have more lines
    assert {word: list(map(phones, PRONOUNCER.listed(word))) for word in expected} == expected


def test_the_ends_of_a_sound_never_put_it_further_off_than_it_is():
    rng = random.Random(5)
    sounds = [
        b"".join(map(chunk_sound, said[:5]))
        for _, said in islice(PRONOUNCER.every_listed(), 0, 20_000, 40)
        if said[1:]
    ]
    others = Sounds.of(sounds)
    firsts, lasts = (np.array([each[end] for each in sounds]) for end in (0, -1))
    for one in rng.sample(sounds, 60):
        least = least_distances(one, firsts, lasts)
        true = distances(Sounds.of([one] * len(sounds)), others)
        assert (least <= true + 1e-5).all() and least.max() > 1
