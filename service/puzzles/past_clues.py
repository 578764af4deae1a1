"""How an answer has been clued before."""

from service.errors import NotLoaded
from service.puzzles.finding import finder_for
from service.puzzles.hints import with_hints
from service.puzzles.library import Book
from service.puzzles.replies import PastClues
from service.puzzles.requests import CluesRequest
from service.search.budget import Budget
from service.store.past_clues import clues_for, count_clues
from service.words.criteria import exactly
from service.words.entries import make_entry
from service.words.tags import OFFENSIVE, SENSITIVE
from service.words.tiles import parse_word


def answer(book: Book, request: CluesRequest, budget: Budget) -> PastClues:
    letters = parse_word(request.answer, book.alphabet, "answer")
    if not book.bank:
        language = book.alphabet.language
        option = f" --language {language}" * (language != "en")
        raise NotLoaded(
            f"No clue bank is loaded. Run `anagrid load-clues FILE{option}` to add one."
        )
    filters = request.filters
    hidden = filters["hidden"] | filters["hidden_labels"]
    found = finder_for(book, exactly(letters), 1, budget).best(-1, 1)
    entry = found[0][1] if found else make_entry(letters, 0, 0, letters)
    reply: PastClues = {"dictionary": book.name, "answer": letters, "results": []}
    if reason := request.refusal(entry, hidden):
        reply |= {"total": 0} if request.total else {}
        return with_hints(reply, [f"The filters leave out {letters} and its clues: {reason}."])
    hidden &= OFFENSIVE | SENSITIVE
    reply["results"] = [
        {"clue": clue, "count": uses, "year": year or None, "publication": publication or None}
        for clue, uses, year, publication in clues_for(book.bank, letters, hidden, request.limit)
    ]
    if request.total:
        reply["total"] = count_clues(book.bank, letters, hidden)
    return reply
