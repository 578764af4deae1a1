"""Ranking by a clue, for a slot alone or in a grid."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

import numpy as np

from service.errors import BadInput
from service.puzzles.cursors import Cursors
from service.puzzles.library import Book
from service.puzzles.pages import add_definitions
from service.puzzles.phrases import known_phrases
from service.puzzles.replies import Page, Query, Result
from service.puzzles.requests import CrosswordRequest
from service.search.clues.evidence import Source
from service.search.clues.index import ClueIndex
from service.search.clues.parsing import Clue, parse_clue
from service.search.clues.ranking import Fits, Judge, Verdict, chosen
from service.store.packs import CLUES_PACK, VECTORS_PACK
from service.store.senses import senses_of
from service.words.criteria import Criteria
from service.words.shelves import Array
from service.words.vectors import has_embedder


def by_clue(book: Book, request: CrosswordRequest, criteria: Criteria, echo: Query) -> Page:
    """Every entry that meets the criteria, the likeliest answer to the clue first."""
    version = book.version
    clue = parse_clue(request.clue or "", version.alphabet)
    if request.sort == "alpha":
        raise BadInput("A clue decides the order, so leave out sort=alpha.")
    judge = judge_for(book)
    cursors = Cursors(book.edition, (version.name, criteria, request.clue))
    start = cursors.number(request.cursor, 0)
    fits, enumeration = fitting(book, clue, criteria)
    echo["clue"] = clue.text
    if enumeration:
        echo["enumeration"] = ",".join(map(str, enumeration))

    results: list[Result] = []
    if total := sum(len(rows) for _, rows in fits):
        verdict = judge.judge(clue, fits)
        rankings = np.concatenate([shelf.rankings[rows] for shelf, rows in fits])
        shown = np.lexsort((rankings, -verdict.likelihoods))[start : start + request.limit]
        entries = [e for shelf, rows in chosen(fits, np.sort(shown)) for e in shelf.entries(rows)]
        results = cast(list[Result], [entries[place] for place in shown.argsort().argsort()])
        explain(book, verdict, shown, results)
    end = start + request.limit
    following = cursors.make(str(end)) if end < total else None
    page: Page = {"dictionary": version.name, "query": echo, "results": results, "next": following}
    if request.total:
        page["total"] = total
    if request.define:
        add_definitions(book, results)
    return page


def fitting(book: Book, clue: Clue, criteria: Criteria) -> tuple[Fits, tuple[int, ...]]:
    """The entries that fit, and the enumeration that they were held to.

    A clue's enumeration is applied as far as it leaves something: many lists spell phrases solid.
    """
    total = sum(clue.enumeration)
    tries = [criteria]
    if total in criteria.lengths and not criteria.enumeration:
        any_split = replace(criteria, min_length=total, max_length=total)
        tries = [replace(criteria, enumeration=clue.enumeration), any_split]
    for tried in tries:
        fits = [(shelf, shelf.matching(tried)) for shelf in book.shelves(tried.lengths)]
        if fits := [(shelf, rows) for shelf, rows in fits if len(rows)]:
            break
    return fits, tried.enumeration


def judge_for(book: Book) -> Judge:
    book.require_definitions()
    held = book.library.held
    sources = [
        Source(
            held(glossary, CLUES_PACK, ClueIndex),
            held(glossary, VECTORS_PACK, lambda arrays: arrays.get("senses"))
            if has_embedder()
            else None,
        )
        for glossary in book.glossaries
    ]
    return Judge(book.version.alphabet, sources, known_phrases(book).text)


def explain(book: Book, verdict: Verdict, shown: Array, results: Sequence[Result]) -> None:
    """Give each result its confidence, and the sense that matched the clue."""
    letters = [result["letters"] for result in results]
    senses = [senses_of([glossary], letters, first_only=False) for glossary in book.glossaries]
    for result, index in zip(results, shown.tolist(), strict=True):
        source, place = verdict.sources[index], verdict.places[index]
        result["confidence"] = round(float(np.exp(verdict.likelihoods[index])), 4)
        result["sense"] = senses[source][result["letters"]][place] if source >= 0 else None
