"""How well each end of a clue defines each candidate, as the scorer of plain clues sees it."""

from typing import NamedTuple

import numpy as np

from service.clues.clue import parse_clue
from service.clues.cryptic.tokens import ClueTokens, Span
from service.clues.features import Fits
from service.clues.scorer import Scorer
from service.questions.budget import Budget
from service.words.arrays import Array
from service.words.letters import ENGLISH

LONGEST_DEFINITION = 4
# A definition's evidence is counted from that of common words in general.
_REFERENCE_WORDS, _REFERENCE_STEP = 120, 25


class Definitions(NamedTuple):
    runs: list[Span]
    evidence: Array
    """[definition, candidate]"""
    glossaries: Array
    places: Array
    """These two locate the best sense, as in a `Prediction`. Both are [definition, candidate]."""


def weigh_definitions(
    scorer: Scorer, clue: ClueTokens, fits: Fits, budget: Budget, reserve: float
) -> Definitions:
    """The shortest come first, in case time runs out. The whole clue is one too."""
    sizes = range(1, min(LONGEST_DEFINITION, clue.size - 1) + 1)
    ends = [run for n in sizes for run in (Span(0, n), Span(clue.size - n, clue.size))]
    shelf = fits[0][0]
    reference = np.arange(0, shelf.size, _REFERENCE_STEP)[:_REFERENCE_WORDS]
    runs, columns = list[Span](), []
    for run in [*ends, Span(0, clue.size)]:
        if runs and budget.stop_if_late(reserve):
            break
        plain = parse_clue(clue.typed(run), ENGLISH)
        prediction = scorer.score(plain, [(shelf, reference), *fits], Budget())
        evidence = prediction.likelihoods - prediction.likelihoods[: len(reference)].mean()
        runs.append(run)
        columns.append([each[len(reference) :] for each in (evidence, *prediction[1:3])])
    return Definitions(runs, *map(np.array, zip(*columns, strict=True)))


def splits(clue: ClueTokens, runs: list[Span]) -> list[tuple[int, int]]:
    """The pairs of definitions that are all the clue, apart from link words between them."""
    return [
        (a, b)
        for a, first in enumerate(runs)
        for b, second in enumerate(runs)
        if first.start == 0 and first.end <= second.start and second.end == clue.size
        if not clue.idle(first.bits | second.bits)
    ]


def definition_features(clue: ClueTokens, found: Definitions) -> dict[str, Array]:
    runs, evidence = found.runs, found.evidence

    def best(places: list[int]) -> Array:
        return evidence[places].max(axis=0) if places else np.zeros(evidence.shape[1])

    whole = [n for n, run in enumerate(runs) if run == (0, clue.size)]
    ends = [n for n in range(len(runs)) if n not in whole]
    doubles = [np.minimum(evidence[a], evidence[b]) for a, b in splits(clue, runs)]
    return {
        "definition": evidence.max(axis=0),
        "first words": best([n for n in ends if runs[n].start == 0]),
        "last words": best([n for n in ends if runs[n].start > 0]),
        "one word": best([n for n in ends if runs[n].bits.bit_count() == 1]),
        "two words": best([n for n in ends if runs[n].bits.bit_count() == 2]),
        "whole clue": best(whole),
        "both definitions": np.max([np.zeros(evidence.shape[1]), *doubles], axis=0),
    }
