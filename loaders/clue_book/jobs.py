"""The job that loads the clue book. It serves every English dictionary, beside any clue bank."""

from collections import defaultdict
from pathlib import Path

from loaders.clue_banks.store import store_clues
from loaders.clue_book.files import FOLDER, fingerprint, read_book
from loaders.clue_book.index import BookIndexer
from loaders.database.writer import open_writer
from loaders.job import Say, collector_paused
from service.store.versions import BOOK_NAME, Kind
from service.words.letters import ENGLISH
from service.words.past_clues import DIFFICULTIES, PastClue
from service.words.statistics import Source

_SOURCE: Source = {"name": "Anagrid's clue book, model-written", "licence": "MIT", "url": None}


@collector_paused()
def load_book(url: str, say: Say, folder: Path = FOLDER) -> None:
    digest = fingerprint(folder)
    with open_writer(url, say) as writer:
        if (live := writer.live(BOOK_NAME)) and live.digest == digest:
            say("The clue book is unchanged.")
            return
        say("Storing the clue book")
        clues: dict[str, list[PastClue]] = defaultdict(list)
        for answer, difficulty, clue in read_book(folder):
            level = DIFFICULTIES.index(difficulty) + 1
            clues[answer.lower()].append(PastClue(clue, 1, 0, "", level))
        version = writer.begin_version(Kind.CLUE_BOOK, digest, ENGLISH, [_SOURCE])
        # A search reads all the answers of one length, so those are numbered together.
        answers = sorted(clues.items(), key=lambda item: len(item[0]))
        stats = store_clues(writer, version, BookIndexer(), answers, sum(map(len, clues.values())))
        writer.publish(BOOK_NAME, version, 0, stats, keep=False)
    say(f"Published the clue book: {stats.clues:,} clues for {stats.answers:,} answers.")
