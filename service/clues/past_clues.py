"""How an answer has been clued before."""

from service.clues.questions import CluesRequest, PastClues
from service.errors import NotLoaded
from service.questions.budget import Budget
from service.questions.results import with_hints
from service.snapshot.library import Snapshot
from service.store.past_clues import clues_for, count_clues
from service.words.criteria import exactly
from service.words.entries import make_entry
from service.words.filters import matching
from service.words.tags import OFFENSIVE, SENSITIVE
from service.words.tiles import parse_word


def answer(snapshot: Snapshot, request: CluesRequest, budget: Budget) -> PastClues:
    letters = parse_word(request.answer, snapshot.alphabet, "answer")
    if not snapshot.bank:
        language = snapshot.language
        option = f" --language {language}" * (language != "en")
        message = f"No clue bank is loaded. Run `anagrid load-clues FILE{option}` to add one."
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
    reply["results"] = [
        {"clue": clue, "count": uses, "year": year or None, "publication": publication or None}
        for clue, uses, year, publication in clues_for(
            snapshot.bank, letters, hidden, request.limit
        )
    ]
    if request.total:
        reply["total"] = count_clues(snapshot.bank, letters, hidden)
    return reply
