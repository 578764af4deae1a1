"""Writes clues as a new version: their rows, their answers by length, and the index over them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from loaders.clue_banks.index import Indexer
from loaders.clue_banks.tally import Tally
from loaders.database.writer import Writer
from loaders.screen import Screen
from service.store import tables
from service.store.packs import FILES_PACK, shelf_pack
from service.store.versions import Kind
from service.words.past_clues import BankStatistics, PastClue, clue_words
from service.words.tags import OFFENSIVE

_PROGRESS_STEP = 200_000


def store_clue_bank(writer: Writer, name: str, tally: Tally, digest: str) -> BankStatistics:
    """Build the version beside the live one, and publish it. This empties the tally."""
    version = writer.begin_version(Kind.CLUE_BANK, digest, tally.alphabet, tally.sources)
    total = sum(map(len, tally.answers.values()))
    answers = ((letters, tally.take(letters)) for letters in sorted(tally.answers))
    stats = store_clues(writer, version, Indexer(tally.alphabet), answers, total)
    files = np.frombuffer(b"".join(sorted(tally.files)), "V32")
    writer.insert_pack(version, FILES_PACK, {"digests": files})
    writer.publish(name, version, 0, stats)
    return stats


def store_clues(
    writer: Writer,
    version: int,
    indexer: Indexer,
    answers: Iterable[tuple[str, Sequence[PastClue]]],
    total: int,
) -> BankStatistics:
    """`answers` has each one's letters and clues, and `total` counts all the clues."""
    alphabet = indexer.alphabet
    screen = Screen() if alphabet.language == "en" else None
    by_length: dict[int, list[tuple[int, str, int]]] = defaultdict(list)

    def rows() -> Iterator[tuple[Any, ...]]:
        done = 0
        for letters, clues in answers:
            own, indexed = screen.bits_of_letters(letters) if screen else 0, []
            for ranking, past in enumerate(clues):
                words = clue_words(past.clue, alphabet)
                tags = screen.bits_in_prose(words) if screen else 0
                usage = past.uses, past.year, past.publication
                yield version, letters, ranking, past.clue, *usage, tags | own, past.difficulty
                if not tags & OFFENSIVE:  # a slur must not lead a search to its answer
                    indexed.append((past, words))
            indexer.add(letters, indexed, bool(own & OFFENSIVE))
            by_length[len(letters)].append((-sum(past.uses for past in clues), letters, own))
            if (done := done + len(clues)) % _PROGRESS_STEP < len(clues):
                writer.say(f"Stored {done:,} of {total:,} clues")

    writer.insert(tables.clues, rows())
    for length, shelved in by_length.items():
        _, letters, tags = zip(*sorted(shelved), strict=True)
        arrays = {"letters": np.array(letters), "tags": np.array(tags, np.uint8)}
        writer.insert_pack(version, shelf_pack(length), arrays)
    writer.say("Indexing them")
    for pack, arrays in indexer.packs():
        writer.insert_pack(version, pack, arrays)

    every = [answer for shelved in by_length.values() for answer in shelved]
    inventory = "".join(sorted({letter for _, letters, _ in every for letter in letters}))
    uses = -sum(answer[0] for answer in every)
    return BankStatistics(uses, total, len(every), sorted(by_length), inventory)
