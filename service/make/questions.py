"""The requests, replies and routes for making puzzles."""

import secrets
from typing import Annotated, Literal, NotRequired

from pydantic import BeforeValidator, Field
from typing_extensions import TypedDict

from service import errors
from service.crosswords.grid import MarkedCell, MarkedCells
from service.make.output import crossword_lines, jumble_lines, word_search_lines
from service.questions.fields import Clues, ClueText, Rows, Typed, split_on_commas
from service.questions.parameters import LONG_TRIAL, Search, Strict
from service.questions.question import Command, Question
from service.words import limits
from service.words.seeds import Seed
from service.words.tags import Difficulty

Paper = Literal["a4", "letter"]
FileFormat = Literal["pdf", "puz", "ipuz", "jpz", "xd"]
Compass = Literal["e", "s", "se", "ne", "w", "n", "nw", "sw"]
MEDIA_TYPES: dict[str, str] = {
    "pdf": "application/pdf",
    "puz": "application/x-crossword",
    "ipuz": "application/json",
    "jpz": "application/xml",
    "xd": "text/plain; charset=utf-8",
}
PDF_PRODUCER = "Anagrid puzzle"
MINI = 5


class CluedWord(Strict):
    word: Typed
    clue: ClueText | None = None


GivenWords = Annotated[list[Typed | CluedWord], Field(max_length=limits.MAX_MADE_WORDS)]
PaperField = Annotated[Paper, Field(description="For a PDF")]
Title = Annotated[str, Field(max_length=200)]


class WriteRequest(Strict):
    format: FileFormat = Field(description="The kind of file", examples=["puz"])
    paper: PaperField = "a4"
    dry_run: bool = Field(False, description="Reply with only the `losses`, as JSON")


class MakeOptions(Search):
    default_timeout_ms = 10_000

    seed: int | Typed | None = Field(
        None, description="Any number or text, such as the date. Without one, it is chosen"
    )
    paper: PaperField = "a4"
    title: Title = Field("", description="The puzzle's heading")
    timeout_ms: int | None = Field(
        None, ge=1, description=f"The time budget; {default_timeout_ms} unless given"
    )

    @property
    def trial_seconds(self) -> float:
        return LONG_TRIAL

    def settled_seed(self) -> Seed:
        return secrets.randbelow(10**6) if self.seed is None else self.seed


class SheetOptions(MakeOptions):
    format: Literal["json", "pdf"] = Field("json", description="The kind of reply")


class CrosswordOptions(MakeOptions):
    format: Literal["json", FileFormat] = Field("json", description="The kind of reply")


class MakeCrosswordRequest(CrosswordOptions):
    size: int | None = Field(
        None, ge=4, le=limits.MAX_MADE_SIDE, description="Cells on each side. A mini has 5"
    )
    rows: Rows | None = None
    cells: MarkedCells = Field([])
    clues: Clues = Field({})
    theme: GivenWords = Field([], description="Words to place in a grid of `size` or `rows`")
    words: GivenWords = Field([], description="All the words of an open criss-cross")
    difficulty: Difficulty | None = Field(None, description="Of the clues; easy unless given")
    author: Title = ""

    @property
    def trial_seconds(self) -> float:
        return 0 if max(self.size or 0, len(self.rows or ())) > MINI else LONG_TRIAL


class MakeJumbleRequest(SheetOptions):
    answer: Typed | None = Field(None, description="The final answer, which the circles spell")
    caption: ClueText | None = Field(None, description="The sentence that the answer completes")
    words: GivenWords = Field([], description="The words to scramble")


class MakeWordSearchRequest(SheetOptions):
    words: GivenWords = Field([], description="The words to hide")
    topic: Title | None = Field(None, description="A subject to choose the words by")
    size: int | None = Field(
        None, ge=4, le=limits.MAX_GRID_SIDE, description="Cells on each side; else enough"
    )
    directions: Annotated[list[Compass], BeforeValidator(split_on_commas)] = Field(
        [], max_length=100, description="Of e, s, se, ne, w, n, nw and sw; else the first four"
    )
    limit: int = Field(
        15, ge=1, le=limits.MAX_MADE_WORDS, description="How many words a topic gives"
    )


class Made(TypedDict):
    dictionary: str
    seed: int | str
    title: str
    unplaced: list[str]
    hints: NotRequired[list[str]]


class MadeCrossword(Made):
    """A puzzle as `/v1/puzzles/write` takes it. `unplaced` are the words that did not fit.

    `complete` is there, and false, if time ran out, so that the same seed may give a better fill.
    """

    author: str
    copyright: str
    notes: str
    rows: list[str]
    cells: list[MarkedCell]
    clues: dict[str, str]
    solution: list[str]
    progress: None
    complete: NotRequired[bool]


class MadeScramble(TypedDict):
    """`circles` count from 1 in `answer`. A word of the request has its `clue`, if it had one."""

    letters: str
    circles: list[int]
    answer: str
    clue: NotRequired[str]


class MadeJumble(Made):
    """`scrambles`, `layout` and `caption` suit `/v1/jumble`. A sheet of scrambles has no `answer`.

    `printed` is the answer with its punctuation, such as the quotes around a pun.
    """

    scrambles: list[MadeScramble]
    layout: list[int] | None
    caption: str | None
    answer: str | None
    printed: str | None


class Placement(TypedDict):
    """`word` is as it was given, and `letters` as the grid has it. It starts at `row`, `column`."""

    word: str
    letters: str
    row: int
    column: int
    direction: Compass


class MadeWordSearch(Made):
    """`grid` lists each row's cells, if one has several characters, as a Hindi syllable does."""

    rows: list[str]
    grid: NotRequired[list[list[str]]]
    placements: list[Placement]


QUESTIONS = (
    Question(
        name="make_crossword",
        path="/make/crossword",
        request=MakeCrosswordRequest,
        reply=MadeCrossword,
        module="service.make.crossword.answer",
        printer=crossword_lines,
        summary="Make a crossword",
        description="A filled and clued grid of a size or a pattern, or a criss-cross of words.",
        command=Command("make crossword", "words", "--words spelling.csv --output week5.pdf"),
        problems=(errors.NotLoaded,),
        example_body={"words": [{"word": "coral", "clue": "Reef builder"}, "goose", "angel"]},
        in_query=CrosswordOptions,
        file_types=tuple(each for each in MEDIA_TYPES.values() if "json" not in each),
    ),
    Question(
        name="make_jumble",
        path="/make/jumble",
        request=MakeJumbleRequest,
        reply=MadeJumble,
        module="service.make.jumble",
        printer=jumble_lines,
        summary="Make a Jumble",
        description="Scrambles whose circles spell a pun, or a sheet of your own words, scrambled.",
        command=Command("make jumble", "words", "--seed 2027-01-01 --output today.pdf"),
        example_body={"words": ["goose", "cream"]},
        in_query=SheetOptions,
        file_types=(MEDIA_TYPES["pdf"],),
    ),
    Question(
        name="make_wordsearch",
        path="/make/wordsearch",
        request=MakeWordSearchRequest,
        reply=MadeWordSearch,
        module="service.make.word_search",
        printer=word_search_lines,
        summary="Make a word search",
        description="Hides your words, or a topic's, each exactly once.",
        command=Command("make wordsearch", "words", "--topic ocean --output ocean.pdf"),
        problems=(errors.NotLoaded,),
        example_body={"words": ["coral", "goose", "angel"], "directions": ["e", "s"]},
        in_query=SheetOptions,
        file_types=(MEDIA_TYPES["pdf"],),
    ),
)
