import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest

from service.lookups.matches import finder_for
from service.lookups.shelf_scan import ShelfScan
from service.questions.budget import Budget
from service.questions.cursors import Cursors
from service.store.lookups import Lookup
from service.store.packs import shelf_pack
from service.words.criteria import Criteria
from tests.support.dictionaries import asking


def test_a_slow_pack_is_read_once_and_holds_up_no_other(sample_url):
    reading, go_on, reads = threading.Event(), threading.Event(), []

    def slowly(arrays):
        reads.append(arrays)
        reading.set()
        assert go_on.wait(60)
        return "unpacked"

    with asking(sample_url) as ask, ThreadPoolExecutor() as threads:
        snapshot = ask.snapshot
        waiting = [
            threads.submit(ask.library.cache.get, snapshot.single, shelf_pack(3), slowly)
            for _ in range(3)
        ]
        assert reading.wait(60)
        assert snapshot.shelf(4).length == 4
        assert not any(each.done() for each in waiting)
        go_on.set()
        assert [each.result() for each in waiting] == ["unpacked"] * 3
    assert len(reads) == 1


def test_a_failed_read_is_tried_again(sample_url):
    with asking(sample_url) as ask:
        with pytest.raises(KeyError):
            ask.library.cache.get(
                ask.snapshot.single, shelf_pack(3), lambda arrays: arrays["absent"]
            )
        assert ask.snapshot.shelf(3).length == 3


def test_the_edition_follows_the_models(sample_url):
    with asking(sample_url) as full, asking(sample_url, embeddings=False) as light:
        assert full.snapshot.fingerprint != light.snapshot.fingerprint


@dataclass(frozen=True)
class WithNewFilter(Criteria):
    syllables: int = 0


def test_a_filter_that_sql_lacks_is_answered_from_the_shelves(ask_sample):
    def finder(**fields):
        criteria = WithNewFilter(min_length=3, max_length=3, **fields)
        return type(finder_for(ask_sample.snapshot, criteria, 50, Budget()))

    assert (finder(), finder(syllables=2)) == (Lookup, ShelfScan)


def test_a_new_filter_voids_no_cursor_until_it_is_used():
    def cursor(criteria):
        return Cursors("edition", "en", criteria, "score").make(7)

    assert cursor(Criteria()) == cursor(WithNewFilter()) != cursor(WithNewFilter(syllables=2))
