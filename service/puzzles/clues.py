"""Ranking by a clue, for a slot alone or in a grid."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import cast

import numpy as np

from service.errors import BadInput
from service.puzzles.answers import BANK_LABEL, Answers
from service.puzzles.cursors import Cursors, as_number
from service.puzzles.hints import unused_enumeration, with_hints
from service.puzzles.judging import judge_of
from service.puzzles.library import Book
from service.puzzles.paging import Placed, page_of
from service.puzzles.replies import Page, Query, Result
from service.puzzles.requests import CrosswordRequest
from service.search.budget import Budget
from service.search.clues.measuring import Fits
from service.search.clues.parsing import Clue, parse_clue
from service.search.clues.ranking import Judge, Verdict, chosen
from service.search.cryptic.judging import CrypticJudge
from service.store.senses import senses_at
from service.words.arrays import Array
from service.words.criteria import Criteria
from service.words.entries import Entry
from service.words.layering import is_extra
from service.words.matching import matching
from service.words.senses import Sense, StoredSense, senses_for
from service.words.shelves import Shelf

# What is left to do once the candidates have been weighed.
_SECONDS_TO_RANK = 0.04
_SECONDS_A_RESULT = 50e-6  # to fetch its sense, and send it
_SECONDS_TO_EXPLAIN = 400e-6  # one result's wordplay


def by_clue(
    book: Book, request: CrosswordRequest, criteria: Criteria, echo: Query, budget: Budget
) -> Page:
    """Every entry that meets the criteria, the likeliest answer to the clue first."""
    clue = parse_clue(request.clue or "", book.alphabet)
    if request.order() != "score":
        raise BadInput(f"A clue decides the order, so leave out sort={request.sort}.")
    judge = judge_of(book, request)
    fits, enumeration = fitting(book, clue, criteria, budget)
    echo["clue"] = clue.text
    if enumeration:
        echo["enumeration"] = ",".join(map(str, enumeration))
    asked = ("\0cryptic " if request.cryptic else "") + (request.clue or "")  # no clue has a NUL
    cursors = Cursors(book.edition, book.name, criteria, asked)
    # Only the ranking can be cut short. The page that it leads to is always finished.
    page = page_of(book, request, echo, cursors, _Ranked(book, judge, clue, fits, budget), Budget())
    if not budget.complete:
        page["complete"] = False
    return with_hints(page, unused_enumeration(clue, criteria, enumeration) if fits else ())


class _Ranked:
    """A position is the number of entries that have been shown."""

    def __init__(
        self, book: Book, judge: Judge | CrypticJudge, clue: Clue, fits: Fits, budget: Budget
    ) -> None:
        self._book, self._judge, self._budget = book, judge, budget
        self._clue, self._fits = clue, fits

    def after(self, position: str | None, limit: int) -> Placed:
        start, fits = as_number(position, 0), self._fits
        if not fits:
            return []
        each = _SECONDS_A_RESULT + _SECONDS_TO_EXPLAIN * isinstance(self._judge, CrypticJudge)
        reserve = _SECONDS_TO_RANK + limit * each
        verdict = self._judge.judge(self._clue, fits, self._budget, reserve)
        rankings = np.concatenate([shelf.rankings[rows] for shelf, rows in fits])
        shown = np.lexsort((rankings, -verdict.likelihoods))[start : start + limit]
        entries = [e for shelf, rows in chosen(fits, np.sort(shown)) for e in labelled(shelf, rows)]
        results = cast(list[Result], [entries[place] for place in shown.argsort().argsort()])
        Explainer(self._book).explain(verdict, shown, results)
        return list(enumerate(results, start + 1))

    def count(self) -> int:
        return sum(len(rows) for _, rows in self._fits)


def fitting(
    book: Book, clue: Clue, criteria: Criteria, budget: Budget
) -> tuple[Fits, tuple[int, ...]]:
    """The entries that fit, and the enumeration that they were held to.

    A clue's enumeration is applied as far as it leaves something: many lists spell phrases solid.
    """
    total = sum(clue.enumeration)
    tries = [criteria]
    if total in criteria.lengths and not criteria.enumeration:
        any_split = replace(criteria, min_length=total, max_length=total)
        tries = [replace(criteria, enumeration=clue.enumeration), any_split]
    fits: list[tuple[Shelf, Array]] = []
    for tried in tries:
        for shelf in Answers(book).shelves(tried.lengths):
            if fits and budget.stop_if_late(budget.seconds / 2):
                break
            if len(rows := _matching(shelf, tried, criteria)):
                fits.append((shelf, rows))
        if fits:
            break
    return fits, tried.enumeration


def _matching(shelf: Shelf, tried: Criteria, asked: Criteria) -> Array:
    """A bank's answers have no word breaks, so a clue's enumeration cannot rule them out."""
    rows = matching(shelf, tried)
    if len(rows) and len(tried.enumeration) > 1 and not asked.enumeration:
        unsplit = matching(shelf, replace(tried, enumeration=()))
        rows = np.concatenate((rows, unsplit[is_extra(shelf, unsplit)]))
    return rows


def labelled(shelf: Shelf, rows: Array) -> list[Entry]:
    """Candidates as a reply shows them."""
    entries = shelf.entries(rows)
    for place in np.flatnonzero(is_extra(shelf, rows)).tolist():
        entries[place]["labels"].append(BANK_LABEL)
    return entries


class Explainer:
    """For one request. The slots of a grid share many candidates, so it remembers their senses."""

    def __init__(self, book: Book) -> None:
        self._glossaries, self._cased = book.glossaries, book.layers.cased
        self._senses: dict[tuple[int, str, int], Sense | None] = {}

    def explain(self, verdict: Verdict, shown: Array, results: Sequence[Result]) -> None:
        """Give each result its confidence, and the sense that matched the clue."""
        letters = [result["letters"] for result in results]
        glossaries, places = verdict.glossaries[shown].tolist(), verdict.places[shown].tolist()
        keys = list(zip(glossaries, letters, places, strict=True))
        new = {
            key: each for key, each in zip(keys, results, strict=True) if key not in self._senses
        }
        for number, glossary in enumerate(self._glossaries):
            wanted = [key[1:] for key in new if key[0] == number]
            for place, stored in senses_at(glossary, wanted).items():
                self._senses[number, *place] = self._going_with(new[number, *place], stored)
        confidences = np.exp(verdict.likelihoods[shown]).tolist()
        for result, key, confidence in zip(results, keys, confidences, strict=True):
            result["confidence"] = round(confidence, 4)
            result["sense"] = self._senses.get(key)
            if verdict.wordplay:
                result["wordplay"] = verdict.wordplay(result["letters"])

    def _going_with(self, result: Result, stored: StoredSense) -> Sense | None:
        """No sense is better than one that belongs to a spelling that the entry lacks."""
        senses = (senses_for(each, [stored], self._cased) for each in result["spellings"])
        return next(chain.from_iterable(senses), None)
