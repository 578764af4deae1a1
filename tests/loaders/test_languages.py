"""Each language's letter rule, from the load to the answers."""

import json
import unicodedata

import pytest

from loaders.entries.languages import ALPHABETS
from service.crosswords.questions import GridRequest
from service.errors import BadInput
from service.lookups.questions import AnagramsRequest, CrosswordRequest, WordRequest
from tests.support.dictionaries import asking, load_text
from tests.support.mysql import execute

# The language, its list, a question, and the answer.
CASES = [
    ("tr", "kır kir", {"pattern": "KIR"}, "kır"),
    ("tr", "KIR KİR", {"pattern": "k@r"}, "kir kır"),
    ("da", "bør bor æble", {"pattern": "b?r"}, "bor bør"),
    ("da", "bør æble", {"pattern": "????"}, "æble"),
    ("no", "bør bor", {"pattern": "BØR"}, "bør"),
    ("fi", "sää saa", {"pattern": "s@@"}, "saa sää"),
    ("cs", "řada rada", {"letters": "ADAŘ"}, "řada"),
    ("hr", "čaša casa", {"pattern": "č*"}, "čaša"),
    ("sr", "кућа kuća", {"pattern": "#@#@"}, "kuća кућа"),
    ("ro", "ţară tara", {"pattern": "țară"}, "ţară"),
    ("el", "λόγος", {"letters": "ΛΟΓΟΣ"}, "λόγος"),
    ("el", "λόγος προϊόν", {"pattern": "#@#@#"}, "λόγος"),
    ("he", "שלום מושל שָׁלוֹם", {"letters": "שָׁלוֹם"}, "מושל שלום"),
    ("ar", "أَمَل", {"pattern": "ا??"}, "أَمَل"),
    ("uk", "кіт кит крт", {"pattern": "к@т"}, "кит кіт"),
    ("hi", "पानी", {"pattern": "#@#@"}, "पानी"),
    ("ja", "ネコ", {"pattern": "ね?"}, "ネコ"),
    ("ko", "한국", {"pattern": "?국"}, "한국"),
]


def test_each_language_has_its_own_letters(url):
    for number, (language, words, fields, expected) in enumerate(CASES):
        name = f"list{number}"
        load_text(url, "".join(f"{word};50\n" for word in words.split()), name, language=language)
        with asking(url) as ask:
            model = AnagramsRequest if "letters" in fields else CrosswordRequest
            assert sorted(ask.words(model, dictionary=name, **fields)) == expected.split(), words


@pytest.mark.parametrize("alphabet", ALPHABETS.values(), ids=ALPHABETS)
def test_a_rule_keeps_its_own_letters_in_any_case_or_form(alphabet):
    for letter in alphabet.kept + alphabet.vowels:
        capital = "İ" if alphabet.dotless and letter == "i" else letter.upper()
        forms = (letter, capital, unicodedata.normalize("NFD", capital))
        assert {alphabet.fold(form) for form in forms} == {letter}
    once = [alphabet.fold(chr(point)) for point in range(0x700)]
    assert [letters for letters in once if alphabet.fold(letters) != letters] == []


@pytest.mark.parametrize(
    ("language", "common", "rare"),
    [("tr", "KIZ", "KIZZ"), ("sr", "кућа", "кућћ"), ("no", "være", "værr"), ("he", "שָׁלוֹם", "שללל")],
)
def test_frequencies_follow_the_rule(sqlite_url, language, common, rare):
    load_text(sqlite_url, f"{common}\n{rare}\n", language=language)
    with asking(sqlite_url) as ask:
        assert ask(WordRequest, word=common)["score"] > 50 > ask(WordRequest, word=rare)["score"]


def test_the_report_gives_the_rule(sqlite_url):
    assert "not from æ ø å; the vowels are" in load_text(sqlite_url, "bør;5", language="da")
    assert "not a whole syllable" in load_text(sqlite_url, "पानी;5", language="hi")


def test_a_grid_and_a_pattern_follow_the_rule(sqlite_url):
    load_text(sqlite_url, "שלום;5", language="he")
    load_text(sqlite_url, "中国;5", "zh", language="zh")
    with asking(sqlite_url) as ask:
        assert ask(GridRequest, rows=["שָׁ??ם"], fills=1)["fills"] == [["שלומ"]]
        with pytest.raises(BadInput, match="no vowel letters"):
            ask(CrosswordRequest, dictionary="zh", pattern="@?")


def test_a_rule_stored_by_release_1_0_is_kept(url):
    load_text(url, "kır;5", language="und")
    stored = json.dumps({"language": "tr", "kept": "", "vowels": "aeiou"})
    execute(url, f"UPDATE versions SET alphabet = '{stored}'")
    assert "was stored with" in load_text(url, "kir;6\nşu;5", add=True, language="tr")
    load_text(url, "kır;5", "mine", language="tr")
    with asking(url) as ask:
        assert ask(WordRequest, word="KIR")["spellings"] == ["kir", "kır"]
        assert ask(WordRequest, word="su")["word"] == "şu"
        with pytest.raises(BadInput, match="different letter rules"):
            ask(WordRequest, dictionary="mine,en", word="kir")
