"""A clue's candidates as a reply shows them, with their confidences, senses and wordplay."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from service.clues.answers import BANK_LABEL
from service.clues.scorer import Prediction
from service.questions.results import Result
from service.snapshot.library import Snapshot
from service.store.senses import senses_at
from service.words.arrays import Array
from service.words.entries import Entry
from service.words.merged_shelves import is_bank_only
from service.words.senses import Sense, StoredSense, senses_for
from service.words.shelves import Shelf


def labelled(shelf: Shelf, rows: Array) -> list[Entry]:
    """Candidates as a reply shows them."""
    entries = shelf.entries(rows)
    for place in np.flatnonzero(is_bank_only(shelf, rows)).tolist():
        entries[place]["labels"].append(BANK_LABEL)
    return entries


class Explainer:
    """Serves one request. It caches senses, since a grid's slots share many candidates."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._glossaries, self._cased = snapshot.glossaries, snapshot.layers.cased
        self._senses: dict[tuple[int, str, int], Sense | None] = {}

    def explain(self, prediction: Prediction, shown: Array, results: Sequence[Result]) -> None:
        """Give each result its confidence, and the sense that matched the clue."""
        letters = [result["letters"] for result in results]
        glossaries = prediction.glossaries[shown].tolist()
        places = prediction.places[shown].tolist()
        keys = list(zip(glossaries, letters, places, strict=True))
        new = {
            key: each for key, each in zip(keys, results, strict=True) if key not in self._senses
        }
        for number, glossary in enumerate(self._glossaries):
            wanted = [key[1:] for key in new if key[0] == number]
            for place, stored in senses_at(glossary, wanted).items():
                self._senses[number, *place] = self._going_with(new[number, *place], stored)
        confidences = np.exp(prediction.likelihoods[shown]).tolist()
        for result, key, confidence in zip(results, keys, confidences, strict=True):
            result["confidence"] = round(confidence, 4)
            result["sense"] = self._senses.get(key)
            if prediction.wordplay:
                result["wordplay"] = prediction.wordplay(result["letters"])

    def _going_with(self, result: Result, stored: StoredSense) -> Sense | None:
        """No sense is better than one that belongs to a spelling that the entry lacks."""
        senses = (senses_for(each, [stored], self._cased) for each in result["spellings"])
        return next(chain.from_iterable(senses), None)
