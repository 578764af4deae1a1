"""Stored indexes and mapped files change no answer, and outlive no version."""

import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from anagrid import indexes as stored
from service.clues.word_tokens import shelf_tokens
from service.lookups.questions import CrosswordRequest
from service.phrases.questions import PhrasesRequest
from service.related.questions import WordsRequest
from service.snapshot import array_files
from service.snapshot.array_files import ArrayFiles
from service.snapshot.indexes import known_phrases
from service.store.indexes import Index
from service.words.arrays import pack_lines, unpack_lines
from service.words.key_tables import Words, line_keys, run_keys
from service.words.terms import keys_of
from tests.support.dictionaries import Word, asking, load_sample, load_text, load_words
from tests.support.mysql import execute
from tests.support.processes import anagrid


def replies(url, **settings):
    with asking(url, **settings) as ask:
        return [
            ask(PhrasesRequest, letters="dormitory"),
            ask(CrosswordRequest, pattern="???", clue="___ cream"),
            ask(WordsRequest, rel_rhy="bat"),
            ask(WordsRequest, ml="not of the clergy"),
            ask(WordsRequest, sl="carrel"),
        ]


@pytest.fixture
def everything_is_large(monkeypatch, tmp_path):
    monkeypatch.setattr(stored, "LARGE_LIST", 1)
    monkeypatch.setattr(array_files, "LEAST_BYTES", 1)
    monkeypatch.setenv("ANAGRID_CACHE_FOLDER", str(tmp_path / "cache"))


@pytest.mark.usefixtures("everything_is_large")
def test_a_load_stores_indexes_for_other_machines_and_a_drop_deletes_them(
    url, small_wordnet, tmp_path, monkeypatch
):
    load_sample(url, small_wordnet)
    worked_out = replies(url)
    assert "Preparing the indexes" in anagrid(url, "migrate").stderr
    assert "Preparing the indexes" not in anagrid(url, "migrate").stderr
    with monkeypatch.context() as patch:
        never = property(lambda _: pytest.fail("an index was worked out"), lambda *_: None)
        patch.setattr(Index, "make", never, raising=False)
        assert replies(url, cache_folder=str(tmp_path / "elsewhere")) == worked_out
    [folder] = [each for each in tmp_path.glob("cache/arrays/*") if each.name != "models"]
    before = len(list(folder.iterdir()))
    anagrid(url, "drop", "en")
    assert execute(url, "SELECT COUNT(*) FROM indexes") == [(0,)]
    assert len(list(folder.iterdir())) <= 3 < before  # WordNet's own packs


@pytest.mark.usefixtures("everything_is_large")
def test_a_damaged_or_unwritable_cache_changes_no_reply(sqlite_url, small_wordnet, tmp_path):
    load_sample(sqlite_url, small_wordnet)
    right = replies(sqlite_url)
    files = [path for path in tmp_path.glob("cache/arrays/*/*") if path.parent.name != "models"]
    assert files
    for place, path in enumerate(files):
        path.write_bytes(path.read_bytes()[: place % 3 * path.stat().st_size // 4])
    assert replies(sqlite_url) == right
    (tmp_path / "file").touch()
    assert replies(sqlite_url, cache_folder=str(tmp_path / "file")) == right


def test_files_are_made_once_and_the_least_recently_used_make_room(tmp_path, monkeypatch):
    monkeypatch.setattr(array_files, "MOST_BYTES", 1_000_000)
    made = []

    def read(name):
        def make():
            made.append(name)
            return {"none": np.zeros((2, 0)), "odd": np.array(["é"]), "big": np.arange(50_000)}

        arrays = ArrayFiles(tmp_path, "database").arrays((), name, make)
        assert (arrays["none"].shape, arrays["odd"][0], arrays["big"][-1]) == ((2, 0), "é", 49_999)
        assert not arrays["big"].flags.writeable

    for name in "aabcdeba":
        read(name)
    assert "".join(made) == "abcdeba"


def test_keys_of_packed_text_equal_those_of_its_words():
    rng = random.Random(0)
    lines = [
        " ".join(
            "".join(rng.choices("abñ𝔞", k=rng.randint(1, 70))) for _ in range(rng.randint(1, 4))
        )
        for _ in range(300)
    ]
    assert line_keys(pack_lines(lines)).tolist() == keys_of(lines).tolist()
    expected = [run_keys(keys_of(line.split())[None])[0] for line in lines]
    assert Words.of(pack_lines(lines)).run_keys().tolist() == expected


@pytest.mark.parametrize("seed", range(3))
def test_layers_join_their_phrases_and_tokens_as_a_plain_merge_would(sqlite_url, seed):
    rng, layers = random.Random(seed), {}
    for name in ("top", "mid", "en"):
        layers[name] = {}
        for _ in range(40):
            spelling = rng.choice(["", " ", " "]).join(rng.choices(["ab", "c", "de"], k=3))
            tags = ("offensive",) * (rng.random() < 0.2)
            word = Word(spelling.replace(" ", ""), spelling, rng.choice([0, 20, 70]), tags)
            layers[name][word.letters] = word
        load_words(sqlite_url, layers[name].values(), name)

    def phrases_of(dictionary):
        with asking(sqlite_url, default_dictionary=dictionary) as ask:
            known, embedder = known_phrases(ask.snapshot), ask.snapshot.models.embedder
            for shelf in ask.snapshot.shelves():
                tokens, norms = embedder.tokenised([shelf.word(n) for n in range(shelf.size)])
                found = shelf_tokens(ask.snapshot, shelf)
                assert (found["tokens"] == tokens).all()
                assert found["norms"] == pytest.approx(norms)
            return known, dict(zip(unpack_lines(known.packed), known.scores.tolist(), strict=True))

    expected, decided = {}, {}
    for name, words in layers.items():
        for word in words.values() if name != "en" else ():
            decided.setdefault(word.letters, 0 if word.tags else word.score)
        for phrase, score in phrases_of(name)[1].items():
            if (above := decided.get(phrase.replace(" ", ""))) != 0:
                expected[phrase] = above or score
    known, found = phrases_of("top,mid,en")
    assert found == expected != {}
    for pair, count in Counter(p for phrase in expected for p in pairwise(phrase.split())).items():
        assert known.pairs.get(run_keys(keys_of(pair)[None]), 0) == [count]


def test_a_list_with_no_phrase_has_an_empty_table(sqlite_url):
    load_text(sqlite_url, "cat\n")
    with asking(sqlite_url) as ask:
        assert len(known_phrases(ask.snapshot).whole.keys) == 0
