"""A finished crossword: a filled grid or a criss-cross, with every clue written."""

from collections.abc import Iterator
from random import Random

from service.crosswords.files.prose import plain_line
from service.crosswords.grid import Cell, Grid, grid_of
from service.crosswords.puzzle import parse_puzzle
from service.errors import BadInput
from service.make.crossword.cluable import cluable
from service.make.crossword.clues import Clue, Cluer, with_lengths
from service.make.crossword.criss_cross import criss_cross
from service.make.crossword.filled import Maker
from service.make.questions import MINI, MadeCrossword, MakeCrosswordRequest
from service.make.scrambles import scrambled
from service.make.slurs import slurs_of
from service.make.words import Word, left_out, named, parse_words
from service.questions.budget import Budget
from service.questions.results import with_hints
from service.snapshot.library import Snapshot
from service.words.letters import capitals
from service.words.limits import MAX_GRID_SIDE, MAX_MADE_SIDE
from service.words.seeds import random_for
from service.words.terms import stemmer


def warm(snapshot: Snapshot, request: MakeCrosswordRequest) -> None:
    _check(request)
    stemmer(snapshot.language)
    lengths = range(3, (request.size or (MAX_MADE_SIDE if request.theme else MINI)) + 1)
    needed = [] if request.words else list(lengths)
    if request.rows:
        puzzle = parse_puzzle(request.rows, request.clues, snapshot.alphabet, request.cells)
        needed = [len(slot.cells) for slot in puzzle.slots if not slot.full]
        if unknown := [puzzle.slots[n].name for n in puzzle.clues if not puzzle.slots[n].full]:
            message = f"clues has one for {unknown[0]}, but rows do not have all of its answer."
            raise BadInput(message, "clues", "conflict")
    if needed and not (snapshot.book or snapshot.bank or snapshot.glossaries):
        raise snapshot.lack_of_definitions()
    for shelf in snapshot.shelves(needed):
        cluable(snapshot, request.difficulty or "easy", shelf.length)


def answer(snapshot: Snapshot, request: MakeCrosswordRequest, budget: Budget) -> MadeCrossword:
    seed, field = request.settled_seed(), "words" if request.words else "theme"
    random = random_for(seed)
    own, hints = parse_words(request.words or request.theme, snapshot.alphabet, field)
    if request.words:
        grid, words, reasons = _criss_crossed(own, request.size or MAX_GRID_SIDE, random)
        cluer = Cluer(snapshot, words, request.difficulty)
    else:
        reasons, (grid, words, cluer) = {}, Maker(snapshot, request, own, random, budget).grid()
    spellings, clues, unclued = {word.spelling for word in own}, {}, []
    for slot, word in zip(grid.slots, words, strict=True):
        is_own = word.spelling in spellings
        if not (clue := cluer.clue_for(word, None if is_own else random)):
            clue = _anagram_clue(snapshot, word, random)
            unclued.append(word.spelling)
        if request.words and not word.clue:
            clue = clue._replace(text=with_lengths(clue.text, word, snapshot.alphabet))
        clues[slot.key] = clue
    credited = sorted({clue.credit for clue in clues.values() if clue.credit})
    reply: MadeCrossword = {
        "dictionary": snapshot.name,
        "seed": seed,
        "title": plain_line(request.title),
        "author": plain_line(request.author),
        "copyright": "".join(f"Some clues are definitions by {each}." for each in credited),
        "notes": "",
        "rows": grid.rows(),
        "cells": grid.marked(),
        "clues": {key: plain_line(clue.text) for key, clue in clues.items()},
        "solution": grid.rows("answer"),
        "progress": None,
        "unplaced": list(reasons),
    }
    if not budget.complete:
        reply["complete"] = False
    if unclued:
        hints.append(f"No clue was found for {named(unclued)}, so each is clued by its letters.")
    return with_hints(reply, hints, left_out(reasons), _give_aways(words, cluer))


def _check(request: MakeCrosswordRequest) -> None:
    if request.rows and request.size:
        raise BadInput("Give a size or rows, and not both.", "size", "conflict")
    if request.words and (request.rows or request.theme):
        message = (
            "words are for a criss-cross alone. To put them in a full grid, give them as theme."
        )
        raise BadInput(message, "words", "conflict")
    if (request.cells or request.clues) and not request.rows:
        raise BadInput("cells and clues need the rows that they belong to.", "rows", "missing")


def _criss_crossed(
    words: list[Word], side: int, random: Random
) -> tuple[Grid, list[Word], dict[str, str]]:
    """The grid, the answer of each slot, and why each other word was left out."""
    fitting = {word.letters: word for word in words if 1 < len(word.letters) <= side}
    letters, placed = criss_cross(list(fitting), side, random) if fitting else ({}, set())
    if len(placed) < 2:
        raise BadInput(
            f"A criss-cross needs two words that share a letter, each of 2 to {side} letters.",
            "words",
            "conflict",
        )
    reasons = {}
    for word in (word for word in words if word.letters not in placed):
        reason = "It has no room to cross another word. Try another seed, or other words."
        if word.letters not in fitting:
            reason = f"An answer must have 2 to {side} letters."
        elif set(word.letters).isdisjoint(letters.values()):
            reason = "It shares no letter with the others."
        reasons[word.spelling] = reason
    height, width = (max(each) + 1 for each in zip(*letters, strict=True))
    places = ((row, column) for row in range(height) for column in range(width))
    grid = grid_of({p: Cell(answer=letters.get(p, ""), void=p not in letters) for p in places})
    return grid, [fitting[tuple(map(letters.__getitem__, s.cells))] for s in grid.slots], reasons


def _anagram_clue(snapshot: Snapshot, word: Word, random: Random) -> Clue:
    mixed = scrambled(word.letters, random, slurs_of(snapshot), snapshot.alphabet.vowels, ())
    if not mixed:
        return Clue(f"Starts with {capitals(word.letters[0])}")
    return Clue(f"Unscramble {capitals(mixed)}")


def _give_aways(words: list[Word], cluer: Cluer) -> Iterator[str]:
    """The user's own clues are kept as they are."""
    pairs = [(w, other) for w in words if w.clue for other in cluer.given_away(w.clue)]
    if told := [f"{other.spelling} (in the clue for {word.spelling})" for word, other in pairs]:
        yield f"Your clues give away {named(told)}."
