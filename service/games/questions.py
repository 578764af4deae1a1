"""The requests, replies and routes for playing a board and Wordle."""

from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from service.games.output import board_lines, wordle_lines
from service.questions.fields import DictionaryName, Only, Typed
from service.questions.parameters import LONG_TRIAL, Search, Strict
from service.questions.question import Command, Question
from service.words import limits
from service.words.entries import Entry

_Lines = Annotated[list[Typed], Field(min_length=1, max_length=limits.MAX_GRID_SIDE)]
_Points = Annotated[int, Field(ge=0, le=1_000)]


class GameOptions(Search):
    only: Only = Field(("standard",), description="Tags and labels that a word must have")
    limit: int = Field(10, ge=1, le=limits.MAX_RESULTS, description="The most results to give")

    @property
    def trial_seconds(self) -> float:
        return LONG_TRIAL


class BoardOptions(GameOptions):
    limit: int = Field(50, ge=1, le=limits.MAX_RESULTS, description="The most plays to give")
    offset: int = Field(0, ge=0, le=limits.MAX_OFFSET, description="Plays to skip")
    total: bool = Field(False, description="Also count every play")


class BoardRequest(BoardOptions):
    rack: Typed = Field(description="The tiles in hand; ? is a blank")
    rows: _Lines | None = Field(
        None, description="The board: . is empty, and a capital is a blank tile. Else it is empty"
    )
    premiums: _Lines | None = Field(
        None, description="Another game's squares: d, t and q multiply a letter; D, T and Q a word"
    )
    tile_values: dict[Typed, _Points] = Field(
        {}, max_length=500, description="Points by letter, in place of the language's"
    )
    bonus: _Points = Field(50, description="For playing `bonus_tiles` tiles")
    bonus_tiles: int = Field(
        7, ge=1, le=limits.MAX_BOARD_RACK, description="How many earn the bonus"
    )


class Guess(Strict):
    word: Typed
    marks: Typed = Field(description="For each letter: g is green, y yellow, and . grey")


class WordleRequest(GameOptions):
    guesses: list[Guess] = Field([], max_length=limits.MAX_WORDLE_GUESSES)
    length: int | None = Field(
        None, ge=2, le=limits.MAX_WORDLE_LETTERS, description="That of the guesses, or else 5"
    )
    hard: bool = Field(False, description="Suggest only guesses that use every hint so far")
    answers: DictionaryName | None = Field(
        None, description="The dictionary that the answer is from. Its words are equally likely"
    )


class PlacedTile(TypedDict):
    row: int
    column: int
    letter: str
    blank: bool


class BoardPlay(Entry):
    """The whole main word, which starts at `row` and `column`. `tiles` are the ones that it adds.

    `crosses` are the other words that it forms, and `leaves` is what stays on the rack.
    """

    row: int
    column: int
    direction: str
    points: int
    tiles: list[PlacedTile]
    crosses: list[str]
    leaves: str


class Plays(TypedDict):
    """`rows` are the board as it was read. The most points come first."""

    dictionary: str
    rows: list[str]
    results: list[BoardPlay]
    total: NotRequired[int]
    complete: bool
    hints: NotRequired[list[str]]


class WordleCandidate(Entry):
    """`chance` is that of its being the answer."""

    chance: float


class Suggestion(WordleCandidate):
    """`leaves` is how many words would remain after it, on average."""

    leaves: float


class Wordle(TypedDict):
    """`remaining` counts the words that fit every mark. `guesses` are as they were read."""

    dictionary: str
    guesses: list[dict[str, str]]
    remaining: int
    candidates: list[WordleCandidate]
    suggestions: list[Suggestion]
    hints: NotRequired[list[str]]


QUESTIONS = (
    Question(
        name="board",
        path="/board",
        request=BoardRequest,
        reply=Plays,
        module="service.games.board",
        printer=board_lines,
        summary="Find a rack's plays on a Scrabble board",
        description="Every legal play, with its points and the words that it forms.",
        command=Command("board", "rack", "retain? --rows board.txt"),
        example_body={"rack": "coral"},
        in_query=BoardOptions,
    ),
    Question(
        name="wordle",
        path="/wordle",
        request=WordleRequest,
        reply=Wordle,
        module="service.games.wordle",
        printer=wordle_lines,
        summary="Get Wordle's remaining words, and the best next guess",
        description="What fits the marks so far, and the guesses that should end the game soonest.",
        command=Command("wordle", "guesses", "crane=.g..y"),
        example_body={"guesses": [{"word": "crane", "marks": "gyy.."}]},
        in_query=GameOptions,
    ),
)
