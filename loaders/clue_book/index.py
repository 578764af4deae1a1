"""The clue book's index: a clue bank's, and the arrays that `service.clues.book_features` reads."""

from collections.abc import Iterator, Sequence

import numpy as np

from loaders.clue_banks.index import Indexer
from service.models.embeddings import Embedder
from service.store.packs import TOKENS_PACK
from service.words.arrays import Arrays, starts_of
from service.words.letters import ENGLISH
from service.words.limits import MAX_LETTERS
from service.words.past_clues import BLANK, PastClue
from service.words.terms import stop_words


class BookIndexer(Indexer):
    """The answers must be added shortest first."""

    def __init__(self) -> None:
        super().__init__(ENGLISH)
        self._texts: list[str] = []
        self._content: list[list[str]] = []
        self._stops = stop_words(ENGLISH) | {BLANK}

    def add(
        self, letters: str, clues: Sequence[tuple[PastClue, list[str]]], offensive: bool
    ) -> None:
        super().add(letters, clues, offensive)
        for past, words in clues:
            self._texts.append(past.clue.replace(BLANK, ""))
            self._content.append([word for word in words if word not in self._stops] or [BLANK])

    def packs(self) -> Iterator[tuple[str, Arrays]]:
        yield from super().packs()
        if self._embedder:
            yield TOKENS_PACK, self._token_arrays(self._embedder)

    def _token_arrays(self, embedder: Embedder) -> Arrays:
        numbers: dict[str, int] = {}
        words = [numbers.setdefault(word, len(numbers)) for each in self._content for word in each]
        word_tokens, word_norms = embedder.tokenised(list(numbers))
        text_tokens, text_starts, text_norms = embedder.tokenised_whole(self._texts)
        lengths = np.fromiter(map(len, self._answers), int)
        return {
            "length_starts": lengths.searchsorted(np.arange(MAX_LETTERS + 2)),
            "clue_starts": starts_of(self._clue_counts),
            "text_tokens": text_tokens,
            "text_starts": text_starts,
            "text_norms": text_norms,
            "content_words": np.array(words, np.int32),
            "content_starts": starts_of(map(len, self._content)),
            "word_tokens": word_tokens,
            "word_norms": word_norms,
        }
