import random
import sys

import pytest

from loaders.entries.languages import ALPHABETS
from service.words.letters import ENGLISH, signature


@pytest.mark.parametrize(
    ("language", "text", "letters"),
    [
        ("en", "Naïve", "naive"),
        ("en", "Nai\u0308ve", "naive"),
        ("en", "Straße", "strasse"),
        ("en", "Œuvre smørrebrød Łódź", "oeuvresmorrebrodlodz"),
        ("en", "ﬂoor", "floor"),
        ("en", "R2-D2's hat!", "r2d2shat"),
        ("en", "don´t don’t", "dontdont"),
        ("en", "İstanbul", "istanbul"),
        ("en", "año", "ano"),
        ("es", "AÑO canción", "añocancion"),
        ("es", "an\u0303o", "año"),
        ("de", "Schön café", "schöncafe"),
        ("ru", "Йод и\u0301ва", "йодива"),
        ("en", "हिंदी", "हिंदी"),
        ("en", "𐐀𐐨", "𐐨𐐨"),
    ],
)
def test_fold(language, text, letters):
    assert ALPHABETS[language].fold(text) == letters


def test_folding_twice_changes_nothing_for_any_character():
    once = [ENGLISH.fold(chr(point)) for point in range(sys.maxunicode // 8)]
    assert [letters for letters in once if ENGLISH.fold(letters) != letters] == []


def test_words_and_signature():
    assert ENGLISH.words("Jack-o'-lantern pie") == ["jack", "o", "lantern", "pie"]
    assert signature("jumble") == "bejlmu"


def test_ascii_text_splits_into_the_same_words_as_any_other():
    rng = random.Random(0)
    for _ in range(2_000):
        text = "".join(rng.choices([*map(chr, range(128)), *"ab -" * 20], k=8))
        assert [*ENGLISH.words(text), "e"] == ENGLISH.words(f"{text} é"), text
