"""The job that loads a clue bank. Each language has one, which serves all its dictionaries."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

from loaders import screen
from loaders.clue_banks.reader import gather
from loaders.clue_banks.store import store_clue_bank
from loaders.clue_banks.tally import Tally
from loaders.database.writer import open_writer, reader
from loaders.definitions.store import embeds
from loaders.entries.languages import alphabet_for
from loaders.job import Say, collector_paused
from service.store.catalog import already_loaded
from service.store.packs import FILES_PACK, read_pack
from service.store.past_clues import all_clues
from service.store.versions import ClueBank

_RECIPE = 2
"""Raise this with any change to the index, so that a reload is not skipped."""


@dataclass(frozen=True)
class LoadClues:
    files: Sequence[str]
    add: bool = False
    language: str = "en"
    encoding: str | None = None
    dry_run: bool = False


@collector_paused()
def load_clues(url: str, job: LoadClues, say: Say) -> None:
    alphabet = alphabet_for(job.language)
    # No dictionary's name can start with @.
    name = "@clues" if alphabet.language == "en" else f"@clues-{alphabet.language}"
    with closing(reader(url)) as database:

        def live() -> ClueBank | None:
            return already_loaded(database).clue_banks.get(alphabet.language)

        def read(base: ClueBank | None) -> Tally:
            tally = _copy(base) if base and job.add else Tally(alphabet)
            gather(job.files, tally, job.encoding, say)
            return tally

        if job.dry_run:
            clues = sum(map(len, read(live() if job.add else None).answers.values()))
            say(f"Dry run: nothing written. {name} would have {clues:,} distinct clues.")
            return
        # Files that replace the bank are read first, so that a bad one leaves no trace. Those that
        # add to it need the lock, or another job's clues could be lost.
        tally = None if job.add else read(None)
        with open_writer(url, say) as writer:
            current = live()
            tally = tally or read(current)
            digest = tally.digest(f"{_RECIPE} {screen.digest()} {embeds(alphabet)}")
            if current and current.digest == digest:
                say(f"{name} is unchanged.")
                return
            stats = store_clue_bank(writer, name, tally, digest)
    say(
        f"Published {name}: {stats.clues:,} distinct clues for {stats.answers:,} answers, "
        f"from {stats.uses:,} uses."
    )


def _copy(bank: ClueBank) -> Tally:
    tally = Tally(bank.alphabet)
    tally.sources = list(bank.sources)
    tally.files = set(read_pack(bank, FILES_PACK)["digests"].tolist())
    for letters, past in all_clues(bank):
        tally.merge(letters, past.clue, past.uses, past.year, past.publication)
    return tally
