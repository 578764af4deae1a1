"""Anagram lookups that wait together share one query.

The first of them leads. It waits for a connection as any lookup would, and then asks for every
signature that has joined it. There is no timer, so a lone lookup is never held back.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from service.store.entries import with_signatures
from service.store.fibers import Host, wait
from service.store.versions import WordList
from service.words.entries import Found
from service.words.letters import signature

if TYPE_CHECKING:
    from asyncio import Future

_MOST_SHARING = 64
_MOST_ENTRIES = 1_000

_Results = Mapping[str, Sequence[Found]] | None
_Waiting = list[tuple[str, "Future[_Results]"]]
_gathering: dict[WordList, _Waiting] = {}


def with_signature(version: WordList, letters: str, host: Host) -> Sequence[Found] | None:
    """In a fiber: every anagram of the letters, best first. None means ask for them alone."""
    own = signature(letters)
    host.admit()
    if (others := _gathering.get(version)) is not None and len(others) < _MOST_SHARING:
        others.append((own, future := host.future()))
        results = wait(future)
    else:
        results = _lead(version, own, host)
    # Each lookup gets its own entries, since it may add definitions to them.
    return None if results is None else [(n, entry.copy()) for n, entry in results.get(own, ())]


def _lead(version: WordList, own: str, host: Host) -> _Results:
    """If the query fails, the others ask alone, so each meets its own fault and time limit."""
    others = _gathering[version] = []
    results = None

    def query() -> list[Found]:
        _close(version, others)
        return with_signatures(version, {own, *(each for each, _ in others)}, _MOST_ENTRIES)

    try:
        host.give_way()  # requests that arrived with this one are already on the loop
        if len(found := host.in_turn(query)) < _MOST_ENTRIES:
            results = defaultdict(list)
            for each in found:
                results[signature(each[1]["letters"])].append(each)
        return results
    finally:
        _close(version, others)
        for _, future in others:
            if not future.done():
                future.set_result(results)


def _close(version: WordList, others: _Waiting) -> None:
    if _gathering.get(version) is others:
        del _gathering[version]
