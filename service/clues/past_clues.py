"""An answer's clues: those of the clue bank, and then those of the clue book."""

from service.clues.questions import CluesRequest, ListedClue, PastClues
from service.errors import NotLoaded
from service.questions.budget import Budget
from service.questions.results import with_hints
from service.snapshot.library import Snapshot
from service.store.past_clues import clues_for, count_clues
from service.words.criteria import exactly
from service.words.entries import make_entry
from service.words.filters import matching
from service.words.past_clues import DIFFICULTIES, PastClue
from service.words.tags import OFFENSIVE, SENSITIVE
from service.words.tiles import parse_word

_WHOLE_ENTRY = 100  # the book has far fewer clues for any answer


def answer(snapshot: Snapshot, request: CluesRequest, budget: Budget) -> PastClues:
    letters = parse_word(request.answer, snapshot.alphabet, "answer")
    if not (snapshot.bank or snapshot.book):
        message = "No clues are loaded. Run `anagrid load-clues --builtin` to add the clue book."
        if snapshot.language != "en":
            command = f"anagrid load-clues FILE --language {snapshot.language}"
            message = f"No clue bank is loaded. Run `{command}` to add one."
        raise NotLoaded(message, "dictionary", "no_clue_bank")
    filters = request.filters
    hidden = filters["hidden"] | filters["hidden_labels"]
    entry = make_entry(letters, 0, 0, letters)
    for shelf in snapshot.shelves([len(letters)]):
        [entry] = shelf.entries(matching(shelf, exactly(letters), charge=budget.charge)) or [entry]
    reply: PastClues = {"dictionary": snapshot.name, "answer": letters, "results": []}
    if reason := request.refusal(entry, hidden):
        reply |= {"total": 0} if request.total else {}
        return with_hints(reply, [f"The filters leave out {letters} and its clues: {reason}."])
    hidden &= OFFENSIVE | SENSITIVE
    # A bank's clues have no difficulty.
    book, bank = snapshot.book, None if request.difficulty else snapshot.bank
    written = list(map(_of_book, clues_for(book, letters, hidden, _WHOLE_ENTRY))) if book else []
    written = [each for each in written if request.difficulty in (None, each["difficulty"])]
    past = list(map(_of_bank, clues_for(bank, letters, hidden, request.limit))) if bank else []
    banked = {each["clue"] for each in past}
    reply["results"] = (past + [e for e in written if e["clue"] not in banked])[: request.limit]
    if request.total:
        others = count_clues(bank, letters, hidden, [e["clue"] for e in written]) if bank else 0
        reply["total"] = others + len(written)
    return reply


def _of_bank(past: PastClue) -> ListedClue:
    return {
        "clue": past.clue,
        "source": "bank",
        "difficulty": None,
        "count": past.uses,
        "year": past.year or None,
        "publication": past.publication or None,
    }


def _of_book(past: PastClue) -> ListedClue:
    difficulty = DIFFICULTIES[past.difficulty - 1]
    return _of_bank(past) | {"source": "book", "difficulty": difficulty, "count": 0}
