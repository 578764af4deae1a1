"""The lookups' requests, replies and routes."""

from typing import Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from service import errors
from service.lookups.output import word_lines
from service.questions import fields
from service.questions.parameters import LONG_TRIAL, SHORT_TRIAL, TIMEOUT_HELP, BaseRequest, Paged
from service.questions.question import Command, Question
from service.questions.results import Page, Query, Result
from service.words import limits
from service.words.entries import Entry
from service.words.senses import Sense

_PATTERN_HELP = "? is a blank, * any run, @ a vowel, # any other letter, [abc] one of these"
_CONTAINS_HELP = "Letters that must be in the word; repeats count"


class AnagramsRequest(Paged):
    letters: fields.Typed = Field(description="The letters; ? is a blank tile", examples=["lorac"])
    pattern: fields.PatternText | None = Field(
        None, description=f"Known positions. {_PATTERN_HELP}"
    )


class CrosswordRequest(Paged):
    pattern: fields.PatternText | None = Field(None, description=_PATTERN_HELP, examples=["la?c"])
    length: fields.Length | None = Field(None, description="The exact number of letters")
    min_length: fields.Length | None = Field(None, description="The fewest letters")
    max_length: fields.Length | None = Field(None, description="The most letters")
    contains: fields.Typed | None = Field(None, description=_CONTAINS_HELP)
    excludes: fields.Typed | None = Field(None, description="Letters that must not be in the word")
    uses: fields.Typed | None = Field(None, description="The only letters allowed; each may repeat")
    enumeration: fields.Lengths | None = Field(None, description="Word lengths, as in 3,5")
    clue: fields.ClueText | None = Field(None, description="Rank the words that fit by this clue")
    cryptic: fields.Cryptic = False
    timeout_ms: int | None = Field(None, ge=1, description=f"For a clue. {TIMEOUT_HELP}")

    @property
    def trial_seconds(self) -> float:
        return LONG_TRIAL if self.length or "*" not in (self.pattern or "*") else SHORT_TRIAL


class RackRequest(Paged):
    letters: fields.Typed = Field(description="The tiles; ? is a blank tile", examples=["retains?"])
    pattern: fields.PatternText | None = Field(None, description=f"A shape to fit. {_PATTERN_HELP}")
    min_length: fields.Length = Field(2, description="The fewest letters")
    max_length: fields.Length | None = Field(None, description="The most letters")
    contains: fields.Typed | None = Field(None, description=_CONTAINS_HELP)
    sort: Literal["score", "alpha", "random", "points"] = Field(  # type: ignore[assignment]
        "score",
        description="Longest first, and then best or alphabetical; or shuffled; or by points",
    )


class WordRequest(BaseRequest):
    word: str = Field(description="The word or phrase", examples=["laic"])
    limit: int = Field(
        default_factory=lambda: limits.MAX_RESULTS,
        ge=1,
        le=limits.MAX_RESULTS,
        description="The most definitions to give; all, unless given",
    )


class WordBatchRequest(BaseRequest):
    words: fields.Batch = Field(description="The words or phrases to check")
    define: bool = Field(False, description="Add a short definition to each result")


class AnagramBatchRequest(BaseRequest):
    letters: fields.Batch = Field(description="The scrambles; ? is a blank tile")


class Play(Result):
    """An entry made from a rack. `blanks` are the letters that blank tiles stood for.

    `points` is the sum of its tiles' values, if the language has them. A blank is worth none.
    """

    blanks: str
    points: NotRequired[int]


class RackPage(TypedDict):
    """A page of plays."""

    dictionary: str
    query: Query
    results: list[Play]
    next: str | None
    total: NotRequired[int]
    hints: NotRequired[list[str]]


class Word(Entry):
    """An entry with its senses, commonest first.

    `pronunciations` are American, in ARPAbet, the usual one first. Only English has any.
    """

    dictionary: str
    signature: str
    definitions: list[Sense]
    pronunciations: list[str]


class CheckedWords(TypedDict):
    """For each word, in order: its entry, or null if it is absent or filtered out."""

    dictionary: str
    results: list[Result | None]
    hints: NotRequired[list[str]]


class AnagramLists(TypedDict):
    """For each scramble, in order: its entries, best first."""

    dictionary: str
    results: list[list[Entry]]


_PAGING = (errors.StaleCursor, errors.NotLoaded)
QUESTIONS = (
    Question(
        name="anagrams",
        path="/anagrams",
        request=AnagramsRequest,
        reply=Page,
        module="service.lookups.anagrams",
        summary="Unscramble letters",
        description="The entries that use exactly these letters. `lorac` gives carol and coral.",
        command=Command("anagram", "letters", "lorac"),
        problems=_PAGING,
    ),
    Question(
        name="crossword",
        path="/crossword",
        request=CrosswordRequest,
        reply=Page,
        module="service.lookups.crossword",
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
        request=RackRequest,
        reply=RackPage,
        module="service.lookups.rack",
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
        request=WordRequest,
        reply=Word,
        module="service.lookups.word",
        printer=word_lines,
        summary="Look up one word",
        description="The entry with these letters, hidden or not, and its definitions.",
        command=Command("word", "word", "laic"),
        problems=(errors.UnknownWord,),
    ),
    Question(
        name="word_batch",
        path="/words",
        request=WordBatchRequest,
        reply=CheckedWords,
        module="service.lookups.batches",
        function="check_words",
        summary="Check many words",
        description="For each word, in order: its entry, or null if it is absent or filtered out.",
        command=Command("words", "words", "--only standard < played.txt"),
        problems=(errors.NotLoaded,),
        example_body={"words": ["laic", "lorac"], "only": ["standard"]},
    ),
    Question(
        name="anagram_batch",
        path="/anagrams",
        request=AnagramBatchRequest,
        reply=AnagramLists,
        module="service.lookups.batches",
        function="unscramble",
        summary="Unscramble many words",
        description="A list of entries for each scramble, in the same order. `limit` is for each.",
        command=Command("anagrams", "letters", "lorac dewil"),
        example_body={"letters": ["lorac", "dewil"]},
    ),
)
