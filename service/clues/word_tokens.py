"""The embedder's tokens for each entry. They are worked out once for each word list."""

from collections.abc import Iterator

import numpy as np

from service.snapshot.library import Snapshot
from service.store.indexes import Index
from service.store.versions import WordList
from service.words.arrays import Arrays, places_in
from service.words.key_tables import line_keys
from service.words.shelves import Shelf


def indexes(snapshot: Snapshot) -> Iterator[Index[object]]:
    for layer in snapshot.layers.versions if snapshot.models.embeds else ():
        yield from (_tokens(snapshot, layer, length) for length in layer.stats.sizes)


def shelf_tokens(snapshot: Snapshot, shelf: Shelf) -> Arrays:
    """What `Embedder.tokenised` gives for a shelf, which may join layers and a bank's answers."""
    keys, rest, parts = line_keys(shelf.packed_spellings), np.arange(shelf.size), []
    order = np.argsort(keys)
    keys, rest = keys[order], rest[order]
    for layer in snapshot.layers.versions:
        if shelf.length in layer.stats.sizes:
            known = snapshot.cache.indexed(_tokens(snapshot, layer, shelf.length))
            places = places_in(known["keys"], keys)
            found = places[places >= 0]
            parts.append((rest[places >= 0], known["tokens"][:, found], known["norms"][found]))
            keys, rest = keys[places < 0], rest[places < 0]
    parts.append((rest, *snapshot.models.embedder.tokenised(list(map(shelf.word, rest.tolist())))))
    rows, tokens, norms = (np.concatenate(each, axis=-1) for each in zip(*parts, strict=True))
    order = np.argsort(rows)
    return {"tokens": tokens.take(order, axis=1), "norms": norms[order]}


def _tokens(snapshot: Snapshot, layer: WordList, length: int) -> Index[Arrays]:
    def make() -> Arrays:
        shelf = snapshot.shelf_of(layer, length)
        keys, rows = np.unique(line_keys(shelf.packed_spellings), return_index=True)
        tokens, norms = snapshot.models.embedder.tokenised(list(map(shelf.word, rows.tolist())))
        return {"keys": keys, "tokens": tokens, "norms": norms}

    return Index((layer,), f"tokens-{length}", make, dict)
