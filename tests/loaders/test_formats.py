"""Files as people hold them, and the entries that each must give."""

import bz2
import gzip
import random
import zipfile

import openpyxl
import pytest

from loaders import job
from loaders.entries.from_files import gather
from loaders.entries.languages import alphabet_for
from loaders.job import LoadError
from loaders.readers.documents import ReadOptions


@pytest.fixture
def read(tmp_path):
    def read(content, name="words.txt", language="en", **options):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        said = []
        collection = gather(
            [str(path)], alphabet_for(language), ReadOptions(**options), said.append
        )
        collection.report = "\n".join(said)
        drafts = [collection.drafts[letters] for letters in collection.ranked()]
        collection.scores = {draft.spellings.split("\t")[0]: int(draft.weight) for draft in drafts}
        return collection

    return read


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("cat\n\n  dog  \n# a comment\n// another\n", "cat dog"),
        ("Club Word List (2019)\r\n\r\nAA\r\nAAH", "aa aah"),
        ("Club Word List (2019)\nAA\nAAH\n", "aa aah"),
        ("Birds\n=====\nowl\nemu\n", "owl emu"),
        (
            "Copyright (c) 2001 Some Club\n\nYou may copy this list\nas you like.\n-----\nowl\nemu",
            "owl emu",
        ),
        ("owl\nemu\n-----\ncat\n", "owl emu cat"),
        ("cat\rdog\r", "cat dog"),
        ("null\nnan\ntrue\nNA\nword\n", "null nan true NA word"),
        ("word\ncat\n", "word cat"),
        ("aardvark's\naardvarks\n", "aardvarks"),
        ("bejlmu jumble\nact cat\n", "jumble cat"),
        ("abder bared beard bread debar\nact act cat\n", "bared beard bread debar act cat"),
        ("3\nwalk/DGS\nAC\\/DC\npanko/M\tNoun: food\n", "walk AC/DC panko"),
        ("cat,,\ndog,,\n,,\n", "cat dog"),
        ("'acids',\n'isn\\'t',\n\"zones\",\n'yak'\n", "acids isn't zones yak"),
        ("export const WORDS = [\n  'cat', 'dog',\n  'emu',\n];\n", "cat dog emu"),
        ("'tis\n'n'\ncat\n", "'tis 'n' cat"),
        ("3\ncat\ndog\n4\nlion\n9\n10\nxylophones\n", "cat dog lion xylophones"),
        ("3-letter words\ncat\n4 letters:\nlion\n", "cat lion"),
        ("007\n42\ncat\n1984\n", "007 42 cat 1984"),
        ("cat\nTRUE\nFALSE\nNASA\n", "cat true false NASA"),
        ('["cat", "dog", "null",]', "cat dog null"),
        ('```json\n// pets\n["cat", "dog"]\n```\n', "cat dog"),
        ('{"cat": 1, "dog": 1}', "cat dog"),
        ('{"name": "pets", "words": ["cat", 5, "dog"]}', "cat dog"),
        ('{"3": ["cat"], "4": ["lion"]}', "cat lion"),
    ],
)
def test_unscored_shapes(read, text, words):
    assert sorted(read(text).scores) == sorted(words.split())


@pytest.mark.parametrize(
    "rows",
    [
        ["ice cream", "", "owl", "hot dog"],
        ["New York", "Los Angeles", "", "San Jose", "Rome"],
        ["to err is human; to forgive, divine", "do you mind?", "owl", "emu", "Hi-de-Hi!"],
        ["New York", "Los Angeles", "", "Boston", "Denver"],
        ["Ada Lovelace", "", "Babbage", "Turing"],
        ["ice cream", "Top dog", "", "owl", "emu"],
        ["New York", "", "owl", "emu"],
        ["Bucket List", "Last Words", "Top Dog"],
        ["Apollo 11", "Catch 22", "owl", "emu", "cat"],
    ],
)
def test_phrases_stay_whole_and_are_not_taken_for_titles(read, rows):
    assert sorted(read("\n".join(rows)).scores) == sorted(filter(None, rows))


@pytest.mark.parametrize(
    "text",
    [
        "ERA;50\nICE CREAM;60;a comment; with more\nera;30\n".upper(),
        "My Word List\nera ; 50\nice cream;60\n",
        "Word,Score\nera,50\nice cream,60\n",
        "Score;Notes;Word\n50;x;era\n60;y;ice cream\n",
        'sep=;\n"Entry";"Score"\n"era";"50,0"\n"ice cream";"60,5"\n',
        'Exported from my app\n\nid,word,score,note\n1,era,50,"two\nlines"\n2,ice cream,60,\n',
        "era\t50\nice cream\t60\n",
        "era,50\nice cream,60\n",
        "mot|valeur\nera|50\nice cream|60\n",
        "era 50\nice cream 60\n",
        "ERA:50\nICE CREAM:60\n",
        "era: 50\nice cream: 60\n",
        "era=50\nice cream = 60\n",
        ";word;score\n;era;50\n;ice cream;60\n",
        ";era;50\n;ice cream;60\n",
        ",word,score\n0,era,50\n1,ice cream,60\n",
        "Begriff,score,tags\nera,50,\nice cream,60,\n",
        'era;50\n"ice cream";60\nera;"40"\n',
        'era;50;"two\nlines"\n"ice\ncream";60\nera;1\n',
        'word,score\nera,50\n"ice\ncream",60\n',
        "3\nera;50\n8\nice cream;60\n",
        '{"era": 50, "ice cream": 60.125}',
        '[["era", 50], ["ice cream", 60]]',
        '[{"word": "era", "score": 50}, {"Word": "ice cream", "Score": "60", "id": 7}]',
        '{"word": "era", "score": 50}\n{"word": "ice cream", "score": 60}\n',
        '{"era": {"score": 50}, "ice cream": {"score": 60}}',
        "sep=;\nera;50\nice cream;60\n",
        "```txt\nera;50\nice cream;60\n```\n",
        "\x1b[32mera\x1b[0m;50\nice cream;60\n",
        "Word\tScore\r\nera\t50\r\nice cream\t60\r\n".encode("utf-16"),
        "era;50\nice cream;60".encode("utf-16-be"),
        "\ufeffera;50\nice\u00a0cream;60\n\x1a",
    ],
)
def test_scores_are_kept(read, text):
    assert read(text).scores == {"ice cream": 60, "era": 50}


@pytest.mark.parametrize(
    "text",
    [
        "zax 23135851162\nthe 90210\nqi 90209\nof 3\n",
        "the\t90210\nzax\t23135851162\nof\t3\nqi\t90209\n",
        "    3 OF\n90210 THE\n90209 QI\n99999 ZAX\n",
        'word,count\nzax,"1,200,000"\nthe,"90,210"\nqi,"90,209"\nof,3\n',
        "Wort;Häufigkeit\nzax;1.200.000\nthe;90.210\nqi;90.209\nof;3\n",
        "word,frequency\nzax,90\nthe,8\nqi,7\nof,3\n",
        "zax 0.05\nthe 0.002\nqi 1e-3\nof 1e-6\n",
        "word,count\nzax,900\nthe,800\nqi,700\nof,3\nTotal,2403\n",
        "zax +1.5\nthe +0.25\nqi -0.5\nof -2\n",
        "word,score\nzax,3\nthe,0\nqi,-1\nof,-5\n",
        '{"of": 3, "zax": 23135851162, "the": 90210, "qi": 90209}',
        "1 zax\n2 the\n3 qi\n4 of\n",
        "1 zax 900\n2 the 800\n3 qi 700\n4 of 3\n",
        "rank,word\n4,of\n1,zax\n2,the\n3,qi\n",
    ],
)
def test_counts_and_ranks_are_mapped_in_order(read, text):
    scores = read(text).scores
    assert list(scores) == ["zax", "the", "qi", "of"]
    assert (scores["zax"], scores["of"]) == (100, 10)


@pytest.mark.parametrize(
    "text",
    [
        "OX a draught animal; pl. OXEN, rarely OXES [n]\nQI life force [n -S]\n",
        "ox\ta draught animal; pl. OXEN, rarely OXES [n]\nqi\tlife force\n",
        "ox: a draught animal; pl. OXEN, rarely OXES [n]\nqi: life force\n",
        "OX:a draught animal; pl. OXEN, rarely OXES [n]\nQI:force\n",
        '{"ox": "a draught animal; pl. OXEN, rarely OXES [n]", "qi": "life force"}',
        'word,definition\nox,"a draught animal; pl. OXEN, rarely OXES [n]"\nqi,life force\n',
    ],
)
def test_definitions_are_kept(read, text):
    collection = read(text)
    assert sorted(collection.scores) == ["ox", "qi"]
    assert collection.definitions["ox"] == ["a draught animal; pl. OXEN, rarely OXES [n]"]


def test_a_one_column_csv_has_a_header(read):
    assert list(read("Word\ncat\n", "words.csv").scores) == ["cat"]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"]
)
def test_encodings(read, encoding):
    drafts = read("résumé\nresume\nœuvre\nnaïve\n".encode(encoding)).drafts
    assert sorted(drafts) == ["naive", "oeuvre", "resume"]
    assert sorted(drafts["resume"].spellings.split("\t")) == ["resume", "résumé"]


def test_a_language_sets_the_letters_and_the_frequencies(read):
    assert list(read("ano\naño\n".encode("latin-1"), language="es").scores) == ["año", "ano"]
    assert list(read("йод\nдом\n".encode("cp1251"), language="ru", encoding="cp1251").scores) == [
        "дом",
        "йод",
    ]
    assert list(read("ZYTHUM\nETAIT\n", language="fr").scores) == ["etait", "zythum"]


def test_hunspell_affixes_are_expanded(read, tmp_path):
    assert "stems only" in read("2\nwalk/DGSU\ntry/DM\n", "en.dic").report
    (tmp_path / "en.aff").write_text(
        "SET UTF-8\nPFX U Y 1\nPFX U 0 un .\nSFX D Y 2\nSFX D y ied [^aeiou]y\nSFX D 0 ed [^y]\n"
        "SFX G N 1\nSFX G 0 ing .\nSFX S N 1\nSFX S 0 s .\nSFX M Y 1\nSFX M 0 's .\n"
    )
    expected = ["tried", "try", "unwalk", "unwalked", "walk", "walked", "walking", "walks"]
    assert sorted(read(None, "en.dic").scores) == expected


def test_an_aff_file_may_have_a_byte_order_mark_and_conversions(read, tmp_path):
    rules = "\ufeffSET UTF-8\nOCONV 1\nOCONV ĳ ij\nSFX B Y 1\nSFX B ão ões ão\n"
    (tmp_path / "xx.aff").write_text(rules, encoding="utf-8")
    collection = read("2\ncoração/B\ntĳd\n", "xx.dic", "nl")
    assert sorted(collection.scores) == ["coração", "corações", "tijd"]
    assert collection.scores["tijd"] > 50


def test_a_workbook_is_read_sheet_by_sheet(read, tmp_path):
    workbook = openpyxl.Workbook()
    for row in ([None, "Word", "Score"], [None, "ice\ncream", 60.125], [None, True, 50]):
        workbook.active.append(row)
    workbook.create_sheet("Empty")
    workbook.create_sheet("More").append(["café", 40])
    workbook.create_sheet("Hidden").append(["secret", 40])
    workbook["Hidden"].sheet_state = "hidden"
    workbook.save(tmp_path / "list.xlsx")
    assert read(None, "list.xlsx").scores == {"ice cream": 60, "true": 50, "café": 40}
    with zipfile.ZipFile(tmp_path / "bad.xlsx", "w") as archive:
        archive.writestr("xl/workbook.xml", "<")
    with pytest.raises(LoadError, match="damaged workbook"):
        read(None, "bad.xlsx")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ICE CREAM (3,5)\nTOP DOG (3,3)\n", ["ice cream", "top dog"]),
        ("ICECREAM (3, 5);50\nCAT (3);40\nSEESAW (3-3);30\n", ["ice cream", "cat", "see saw"]),
        ("word,score\nice cream (3,5),50\n", ["ice cream"]),
        (
            "apple (n)\nrun (v)\nbank (of a river)\nice cream [n]\nfast adj.\n",
            ["apple", "run", "bank", "ice cream", "fast"],
        ),
        ("APPLE (n)\nICE CREAM (n)\n", ["apple", "ice cream"]),
        (
            "<b>cat</b>\n<i>ice</i> cream\ncaf&eacute;\nR&amp;B\n",
            ["cat", "ice cream", "café", "R&B"],
        ),
        ('<ul>\n<li><a href="x">cat</a></li>\n<li>dog</li>\n</ul>\n', ["cat", "dog"]),
        ('ERA;60\n"<b>CAROL</b>";50\n', ["era", "carol"]),
        ('["<em>cat</em>", "dog (n)"]', ["cat", "dog"]),
        ("- cat\n- ice cream\n\u2022 dog\n", ["cat", "ice cream", "dog"]),
        (
            "E=MC2\nC++\nSweet Dreams (Are Made of This)\nowl\nemu\n",
            ["E=MC2", "C++", "Sweet Dreams (Are Made of This)", "owl", "emu"],
        ),
    ],
)
def test_what_stands_around_a_word_is_not_part_of_it(read, text, words):
    assert sorted(read(text).scores) == sorted(words)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("CAT a small pet [n -S]\nCATS <cat=n> [n]\nDOGS <dog=n> [n]\n", "cat,cats,dogs"),
        ("AA a lava: rough [n]\nAH {aah=v} [v]\nAB a muscle - flat [n]\n", "aa,ah,ab"),
        (
            "AAHED AAH, to exclaim [v]\nWENT GO to move [v]\nOX (Old English) a beast [n]\n",
            "aahed,went,ox",
        ),
        ("AA\nAAH to exclaim [v]\nAAHS\nAAL\n", "aa,aah,aahs,aal"),
        ("ICE CREAM a dessert\nOX A beast\nAAHED AAH to exclaim\n", "ice cream,ox,aahed"),
        ("ICE CREAM: a dessert\nOX: a beast\n", "ice cream,ox"),
    ],
)
def test_a_headword_ends_where_its_definition_starts(read, text, words):
    assert sorted(read(text).scores) == sorted(words.split(","))


@pytest.mark.parametrize("shape", [None, "plain"])
@pytest.mark.parametrize(
    "text",
    [
        "cats <cat=n> [n] x\ndogs <dog=n> [n] y\nowl\n",
        "<td>cat</td><td>5</td>\n<td>dog</td><td>6</td>\nowl\nemu\nyak\n",
        "https://a.example/cat\nme@b.example\nowl\nemu\n",
        "9f86d081a8b4\n60303ae22b99c1\nowl\n",
    ],
)
def test_what_does_not_look_like_words_is_refused(read, text, shape):
    with pytest.raises(LoadError, match="do not look like words"):
        read(text, format=shape)


@pytest.mark.parametrize("text", ["cat;50\ndog;60\n", "cat,a pet\ndog,a pet\n"])
def test_the_wrong_format_publishes_no_garbage(read, text):
    with pytest.raises(LoadError, match="do not look like words"):
        read(text, format="plain")


@pytest.mark.parametrize("mark", [";", ",", "\t", " "])
def test_numbers_that_may_not_be_scores_need_the_flag(read, mark):
    text = "CAT;50\nDOG;60\nEMU;40\nOWL;101\nYAK;150\n".replace(";", mark)
    for doubtful in (text, text.replace("101", "-1").replace("150", "-1")):
        with pytest.raises(LoadError, match="--numbers scores"):
            read(doubtful)
    assert read(text, numbers="scores").scores == {"dog": 60, "cat": 50, "emu": 40}
    for options in ({"numbers": "counts"}, {"format": "frequency"}):
        assert list(read(text, **options).scores) == ["yak", "owl", "dog", "cat", "emu"]


@pytest.mark.parametrize(
    ("words", "encoding", "language"),
    [
        ("żółć łódź gęś źdźbło książka mąż kot", "cp1250", "pl"),
        ("ışık ağaç şeker göl üzüm çiçek kedi", "cp1254", "tr"),
        ("слово дом ёжик", "cp1251", "ru"),
        ("naïve cat dog", "cp1252", "en"),
        ("don\u2019t cat", "cp1252", "en"),
        ("piñata cat", "latin-1", "en"),
    ],
)
def test_a_code_page_is_found_with_the_language_or_without(read, words, encoding, language):
    data = "\r\n".join(words.split()).encode(encoding)
    for each in (language, "en"):
        assert sorted(read(data, language=each).scores) == sorted(words.split())


def test_a_definition_keeps_its_commas(read):
    assert read("word,definition\nox,big, slow beast\n").definitions == {"ox": ["big, slow beast"]}


def test_one_negative_score_is_a_slip(read):
    assert read("cat;50\ndog;-5\nemu;40\n").scores == {"cat": 50, "emu": 40}


def test_a_corpus_is_ranked_by_count(read, tmp_path):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts/a").write_text("\tThe/at jury/nn said/vbd the/at 1/2/cd ,/, Fulton/np-tl\n")
    (tmp_path / "texts/b").write_text("The jury—the whole jury—said so.")
    (tmp_path / "texts/README").write_text("readme readme readme")
    assert list(read(None, "texts", format="corpus").scores) == [
        "the",
        "jury",
        "said",
        "Fulton",
        "so",
        "whole",
    ]
    assert list(read(None, "texts", format="corpus", min_count=3).scores) == ["the", "jury"]


def test_archives(read, tmp_path):
    assert list(read(gzip.compress(b"Word\ncat"), "a.csv.gz").scores) == ["cat"]
    for level in (1, 9):
        assert list(read(bz2.compress(b"cat", level), "a.bz2").scores) == ["cat"]
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name, text in {
            "a.txt": "cat;9",
            "in/b.txt": "dog;8",
            "LICENSE": "mine",
            "__MACOSX/a": "x",
        }.items():
            archive.writestr(name, text)
    assert read(None, "a.zip").scores == {"cat": 9, "dog": 8}


def test_the_report_accounts_for_every_row(read):
    text = (
        "# mine\nERA;50\nera;30\ncat;high\ndog;500\n???;5\nowl;40\nemu;40\n"
        + "x" * 65
        + ";5\nyak;1\n"
    )
    assert read(text).report.splitlines()[:6] == [
        read(None).report.splitlines()[0].split(": ")[0] + ": format scored, encoding utf-8",
        "  9 read, 4 loaded, 1 merged, 4 skipped",
        "  line 4: skipped, 'high' is not a number: 'cat'",
        "  line 5: skipped, the score 500 is outside 0-100: 'dog'",
        "  line 6: skipped, no letters: '???'",
        f"  line 9: skipped, more than 64 letters: '{'x' * 60}'",
    ]
    with pytest.raises(LoadError, match="--strict"):
        read(text, strict=True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("\n# only a comment\n", "empty"),
        (random.Random(0).randbytes(2000), "binary"),
        (b"\x1f\x8b broken", "damaged"),
        ("---\n!!!\n???\ncat\n", "Most rows"),
        ("1200\n50\n", "no words"),
        ('["cat",\n"dog"', "not valid JSON at line 2"),
        ('[{"id": 1}]', "JSON, but has no words"),
        ("[" * 100_000, "too deep"),
        ("score,tags\n50,name\n", "none is named word"),
        ("<html><p>cat", "marked-up"),
        ("mąż\nkot\n".encode("cp1250"), "--encoding"),
        ('word,definition\ncat,"a pet\ndog,a hound\ninch,1"\n', "quote on line 2"),
        ("café\nnaïve\n".encode("mac-roman"), "--encoding"),
        ("café\n".encode() + "naïve\n".encode("latin-1"), "mixes UTF-8.*--encoding"),
        ("cat,dog\nowl,emu\n", "--format"),
        ("cat,5,900\ndog,70,20\n", "--format"),
        ("It was a dark and stormy night and the rain fell.\n", "--format corpus"),
        ("The/at jury/nn said/vbd\n", "--format corpus"),
        ('word,score\n"cat,5\ndog,6\n', "quote on line 2"),
        ("cat\n" + "x" * 10_001, "Line 2.*10,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_unfit_and_ambiguous_files_stop_with_the_cause(read, content, cause):
    with pytest.raises(LoadError, match=cause):
        read(content)


def test_format_overrules_detection(read):
    assert sorted(read("Apollo 11\nCatch 22\n", format="plain").scores) == ["Apollo 11", "Catch 22"]
    assert read("cat,a pet\n", format="csv").definitions == {"cat": ["a pet"]}
    assert read("cat 5\ndog 50\n", format="frequency").scores == {"dog": 100, "cat": 10}


def test_size_limits(read, monkeypatch):
    monkeypatch.setattr(job, "MAX_ENTRIES", 2)
    assert len(read("a;1\nb;1\n").scores) == 2
    for text in ("a;1\nb;1\nc;1\n", "a;1\na;1\na;1", "abc abc cab bca\n"):
        with pytest.raises(LoadError, match="limit of 2 entries"):
            read(text)
    monkeypatch.setattr(job, "MAX_UNPACKED_BYTES", 1 << 20)
    with pytest.raises(LoadError, match="1 MiB unpacked"):
        read(gzip.compress(b"a\n" * (1 << 20)))


def test_any_file_loads_or_is_refused_clearly(read):
    rng, loaded = random.Random(9), 0
    pieces = [
        *"\n\n\n\t,;|\"#/ -:=[]{}'+3",
        "cat",
        "DOG",
        "word",
        "score",
        "50",
        "1,5",
        "1e999",
        "é",
        "\0",
        "---",
        "act",
    ]
    for _ in range(7_000):
        text = "".join(rng.choices(pieces, k=rng.randrange(1, 25)))
        shape = rng.choice(
            [None] * 9
            + [
                "plain",
                "scored",
                "csv",
                "tsv",
                "json",
                "frequency",
                "definitions",
                "hunspell",
                "signed",
                "corpus",
            ]
        )
        try:
            collection = read(text, language="und", format=shape)
        except LoadError:
            continue
        loaded += 1
        for letters, draft in collection.drafts.items():
            assert 0 <= draft.weight <= 100, text
            assert {collection.alphabet.fold(each) for each in draft.spellings.split("\t")} == {
                letters
            }, text
    assert loaded > 1_000
