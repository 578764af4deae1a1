"""The table of questions, from which the routes, the pools' work and the commands are made.

To add a question, write its request in `requests`, its reply in `replies`, a module of its name,
and a row here. The module has `answer(book, request, budget)`. If the question is a search, it also
has `warm(book, request)`, which loads what the answer needs before the budget starts.

`anagrid --help` reads this table, so the modules are imported only when they are needed.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple, get_origin

from service import errors
from service.puzzles import replies, requests
from service.puzzles.datamuse.requests import SugRequest, WordsRequest

if TYPE_CHECKING:
    from service.puzzles.library import Book
    from service.search.budget import Budget

Reply = Mapping[str, Any]


class Command(NamedTuple):
    name: str
    subject: str
    """The field that its arguments fill."""
    example: str
    summary: str = ""
    """If it is not its question's."""


@dataclass(frozen=True, kw_only=True)
class Question:
    name: str
    """Of its module, and of its operation in the OpenAPI schema."""
    path: str
    prefix: str = "/v1"
    request: type[requests.BaseRequest]
    reply: type
    summary: str
    description: str
    command: Command
    shortcuts: tuple[Command, ...] = ()
    """More commands, whose arguments fill other fields."""
    problems: tuple[type[errors.Problem], ...] = ()
    """Beyond those that any question can have."""
    example_body: Mapping[str, Any] | None = None
    """A question that has one is a POST."""
    is_search: Callable[[Any], bool] = lambda request: isinstance(request, requests.Search)
    """Whether a request needs a model or a time budget, and so a search worker."""

    @property
    def is_bare(self) -> bool:
        """Whether only the reply's `results` are sent, as an array."""
        return get_origin(self.reply) is list

    @cached_property
    def module(self) -> ModuleType:
        return import_module(f"service.puzzles.{self.name}")


_PAGING = (errors.StaleCursor, errors.NotLoaded)
QUESTIONS = (
    Question(
        name="anagrams",
        path="/anagrams",
        request=requests.AnagramsRequest,
        reply=replies.Page,
        summary="Unscramble letters",
        description="The entries that use exactly these letters. `lorac` gives carol and coral.",
        command=Command("anagram", "letters", "lorac"),
        problems=_PAGING,
    ),
    Question(
        name="crossword",
        path="/crossword",
        request=requests.CrosswordRequest,
        reply=replies.Page,
        summary="Fill a crossword slot",
        description=(
            "The entries that fit. `la?c` gives laic. With a `clue`, they are ranked by meaning."
        ),
        command=Command("crossword", "pattern", "'la?c'"),
        problems=_PAGING,
        is_search=lambda request: request.clue is not None,
    ),
    Question(
        name="rack",
        path="/rack",
        request=requests.RackRequest,
        reply=replies.RackPage,
        summary="Make words from a rack",
        description=(
            "The entries made of some of these tiles, longest first. Each tile is used once."
        ),
        command=Command("rack", "letters", "'retains?'"),
        problems=_PAGING,
    ),
    Question(
        name="word",
        path="/words/{word:path}",
        request=requests.WordRequest,
        reply=replies.Word,
        summary="Look up one word",
        description="The entry with these letters, hidden or not, and its definitions if any are loaded.",
        command=Command("word", "word", "laic"),
        problems=(errors.UnknownWord,),
    ),
    Question(
        name="word_batch",
        path="/words",
        request=requests.WordBatchRequest,
        reply=replies.CheckedWords,
        summary="Check many words",
        description="For each word, in order: its entry, or null if it is absent or filtered out.",
        command=Command("words", "words", "--only standard < played.txt"),
        problems=(errors.NotLoaded,),
        example_body={"words": ["laic", "lorac"], "only": ["standard"]},
    ),
    Question(
        name="anagram_batch",
        path="/anagrams",
        request=requests.AnagramBatchRequest,
        reply=replies.AnagramLists,
        summary="Unscramble many words",
        description="A list of entries for each scramble, in the same order. `limit` is for each.",
        command=Command("anagrams", "letters", "lorac dewil"),
        example_body={"letters": ["lorac", "dewil"]},
    ),
    Question(
        name="phrases",
        path="/phrases",
        request=requests.PhrasesRequest,
        reply=replies.Phrases,
        summary="Find anagrams of several words",
        description=(
            "Most natural first: `dormitory` gives dirty room. Each set of words appears once."
        ),
        command=Command("phrases", "letters", "dormitory"),
    ),
    Question(
        name="equations",
        path="/equations",
        request=requests.EquationsRequest,
        reply=replies.Equations,
        summary="Solve a word equation",
        description=(
            "Words that fit patterns with variables in common, commonest first. `AkB;AlB` gives "
            "those that are still words with a k changed to an l. The syntax is that of Qat."
        ),
        command=Command("equations", "query", "'AkB;AlB'"),
    ),
    Question(
        name="jumble",
        path="/jumble",
        request=requests.JumbleRequest,
        reply=replies.Jumble,
        summary="Solve a whole Jumble",
        description=(
            "Solves each scramble, and ranks the final answers that the circled letters can spell."
        ),
        command=Command("jumble", "scrambles", "lorac:2,3 dewil:1,5 meago:2,3,4,5 --layout 4,4"),
        example_body={
            "scrambles": [
                {"letters": "LORAC", "circles": [2, 3]},
                {"letters": "DEWIL", "circles": [1, 5]},
                {"letters": "MEAGO", "circles": [2, 3, 4, 5]},
            ],
            "layout": [4, 4],
        },
    ),
    Question(
        name="grid",
        path="/grid",
        request=requests.GridRequest,
        reply=replies.Grid,
        summary="Solve crossing slots, or fill a grid",
        description=(
            "Each slot's candidates, ranked by what crosses them, and whole fills if `fills` asks."
        ),
        command=Command("grid", "rows", "grid.txt --fills 1"),
        problems=(errors.NotLoaded,),
        example_body={"rows": ["##r#", "la?c", "##m#", "##e#"], "fills": 1},
    ),
    Question(
        name="solve",
        path="/solve",
        request=requests.SolveRequest,
        reply=replies.Solved,
        summary="Solve a whole crossword",
        description="Fills every cell from the clues, and says how sure it is of each.",
        command=Command("solve", "rows", "monday.puz --check"),
        problems=(errors.NotLoaded,),
        example_body={
            "rows": ["##?#", "????", "##?#", "##?#"],
            "clues": {"1d": "Hoar frost", "2a": "Not of the clergy"},
        },
    ),
    Question(
        name="past_clues",
        path="/clues",
        request=requests.CluesRequest,
        reply=replies.PastClues,
        summary="See how an answer has been clued",
        description="Its clues in the clue bank, commonest first.",
        command=Command("clues", "answer", "oreo"),
        problems=(errors.NotLoaded,),
    ),
    Question(
        name="datamuse.words",
        prefix="/datamuse",
        path="/words",
        request=WordsRequest,
        reply=list[replies.RelatedWord],
        summary="Find related words, as Datamuse does",
        description="By meaning, sound, spelling or use. Constraints combine.",
        command=Command("related", "ml", "ringing in the ears --sp 't*'"),
        shortcuts=(
            Command("rhymes", "rel_rhy", "forgetful", "Find rhymes"),
            Command("sounds-like", "sl", "jirraf", "Find words that sound alike"),
            Command("spell", "sp", "hipopatamus", "Suggest spellings"),
        ),
        problems=(errors.NotLoaded,),
        is_search=lambda request: request.needs_models,
    ),
    Question(
        name="datamuse.sug",
        prefix="/datamuse",
        path="/sug",
        request=SugRequest,
        reply=list[replies.RelatedWord],
        summary="Complete a word, as Datamuse does",
        description="The words that start as typed, and then those that it may be a slip for.",
        command=Command("complete", "s", "elepha"),
    ),
)
_BY_REQUEST = {question.request: question for question in QUESTIONS}


def is_search(request: requests.BaseRequest) -> bool:
    return _BY_REQUEST[type(request)].is_search(request)


def answer(
    book: "Book", request: requests.BaseRequest, start_budget: Callable[[], "Budget"]
) -> Reply:
    """The budget starts once the data is loaded, so a cold process answers as a warm one does."""
    question = _BY_REQUEST[type(request)]
    if question.is_search(request):
        question.module.warm(book, request)
    reply: Reply = question.module.answer(book, request, start_budget())
    return reply


def as_sent(request: requests.BaseRequest, reply: Reply) -> object:
    return reply["results"] if _BY_REQUEST[type(request)].is_bare else reply
