import random

import pytest

from loaders.entries.languages import ALPHABETS
from service.errors import BadInput
from service.words.letters import ENGLISH
from service.words.patterns import parse_pattern


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("LA C", "la?c"),
        ("an ", "an?"),
        (" n ", "?n?"),
        ("c…t", "c???t"),
        ("c._?t", "c???t"),
        ("c-t", "c?t"),
        ("c\u2013t", "c?t"),
        ("c - t", "c?t"),
        ("c _ t", "c?t"),
        ("ice cr??m", "icecr??m"),
        ("x-r?y", "xr?y"),
        ("un** able", "un*able"),
        ("o’cl?ck", "ocl?ck"),
        ("[a-m] t", "[a-m]?t"),
        ("[!AÉ]@#", "[^ae]@#"),
        ("stra\u00df?", "strass?"),
        ("ｃ？ｔ", "c?t"),
    ],
)
def test_a_pattern_is_echoed_as_understood(typed, understood):
    assert parse_pattern(typed, ENGLISH).text == understood


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "empty"),
        ("''", "empty"),
        ("la%", r"'%'.*Write \*"),
        ("a\\b", r"'\\'"),
        ("[abc", "unclosed"),
        ("[a[b]", "unclosed"),
        ("abc]", "closes no class"),
        ("[]", "empty"),
        ("[^]", "empty"),
        ("[z-a]", "forwards"),
        ("[a-я]", "one alphabet"),
        ("[ß]", "single letters"),
        ("[a*]", r"'\*'"),
        ("a\0", "NUL"),
        ("a\tb", r"U\+0009"),
        ("(a|b)+", r"'\('"),
    ],
)
def test_a_bad_pattern_names_its_cause(typed, cause):
    with pytest.raises(BadInput, match=cause):
        parse_pattern(typed, ENGLISH)


def test_any_text_is_refused_or_gives_an_echo_that_means_the_same():
    rng = random.Random(0)
    marks = [*"ab?._*@#[]^!- '%ñßя…\0\u0301\u2014½ǆ\ufe0f🙂", "[a-c]", "[^b]"]
    understood = 0
    for _ in range(20_000):
        typed = "".join(rng.choices(marks, k=rng.randrange(6)))
        try:
            pattern = parse_pattern(typed, ALPHABETS["es"])
        except BadInput:
            continue
        understood += 1
        assert parse_pattern(pattern.text, ALPHABETS["es"]) == pattern, typed
    assert understood > 5_000
