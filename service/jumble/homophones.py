"""Homophone puns: some run of an answer's words sounds like another entry."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from service.jumble.readings import Pun, Reading
from service.models.sounds.distance import joined
from service.models.sounds.index import SoundIndex
from service.models.sounds.pronouncer import Pronouncer, spoken_words
from service.questions.budget import Budget
from service.words.letters import ENGLISH

_KEPT_PER_RUN = 3
_RUNS_PER_STEP, _SECONDS_PER_STEP = 100, 0.05  # including the features of what is found
_POINTS_PER_DISTANCE = 40  # an entry that is this much commoner may be 1 further off


def homophone_puns(
    literal: Sequence[Reading], index: SoundIndex, pronouncer: Pronouncer, budget: Budget
) -> Iterator[Reading]:
    runs = list({each.spelt[a:b]: None for each in literal for a, b in _runs(len(each.spelt))})
    alike: dict[tuple[str, ...], list[tuple[float, int]]] = {}
    for first in range(0, len(runs), _RUNS_PER_STEP):
        if not budget.stop_if_late(_SECONDS_PER_STEP):
            alike |= _sound_alikes(runs[first : first + _RUNS_PER_STEP], index, pronouncer)
    for each in literal:
        for start, end in _runs(len(each.spelt)):
            for distance, entry in alike.get(each.spelt[start:end], ()):
                meant = index.spelling(entry)
                heard = " ".join((*each.spelt[:start], meant, *each.spelt[end:]))
                kept = ENGLISH.words(meant)
                written = tuple(w for w in each.phrasing.words[start:end] if w not in kept)
                pun = Pun(heard, written, meant, int(index.scores[entry]), distance)
                if written:
                    yield each._replace(pun=pun)


def _runs(words: int) -> Iterator[tuple[int, int]]:
    return combinations(range(words + 1), 2)


def _sound_alikes(
    runs: list[tuple[str, ...]], index: SoundIndex, pronouncer: Pronouncer
) -> dict[tuple[str, ...], list[tuple[float, int]]]:
    """For each run, the distances and places of the few best entries that it could stand for."""
    spoken = [spoken_words(" ".join(run)) for run in runs]
    usual = pronouncer.sounds(sorted({word for words in spoken for word in words}))
    sounds = [joined(map(usual.__getitem__, words)) for words in spoken]
    # The longer a sound, the further it can stray and still be recognised.
    furthest = np.array([min(0.2 + 0.15 * len(sound), 1.5) for sound in sounds])
    asked, entries, distances = index.alike(sounds, furthest)
    order = np.argsort(_POINTS_PER_DISTANCE * distances - index.scores[entries], kind="stable")
    found: dict[tuple[str, ...], list[tuple[float, int]]] = defaultdict(list)
    for n, entry, distance in zip(
        *(c[order].tolist() for c in (asked, entries, distances)), strict=True
    ):
        best = found[runs[n]]
        if len(best) < _KEPT_PER_RUN and spoken_words(index.spelling(entry)) != spoken[n]:
            best.append((distance, entry))
    return found
