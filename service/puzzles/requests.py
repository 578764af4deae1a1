"""The questions. The routes' parameters and the commands' options both come from these models."""

import re
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from service.errors import BadInput
from service.words import limits
from service.words.tags import ANY_TAG, OFFENSIVE, SENSITIVE, Label, Tag, tag_bits

DEFAULT_TIMEOUT_MS = 2_000
# Room for spaces, punctuation and decomposed accents. The limits that matter count letters.
_MAX_TYPED = 1_024
_MAX_DICTIONARY = limits.MAX_LAYERS * (limits.MAX_NAME_CHARACTERS + 1)
_DEFAULT_HIDE: tuple[Tag] = ("offensive",)


def _split_on_commas(value: Any) -> Any:
    items = [value] if isinstance(value, str) else value
    if isinstance(items, list) and all(isinstance(item, str) for item in items):
        return [part.strip() for item in items for part in item.split(",")]
    return value


def _check_hide(tags: tuple[str, ...]) -> tuple[str, ...]:
    if "none" in tags and len(tags) > 1:
        raise ValueError("give either none or some tags, not both")
    return tags


def word_lengths(text: str | None) -> tuple[int, ...]:
    """`3,5`, `(3,5)` and `3-5` all give (3, 5)."""
    if text is None:
        return ()
    if not re.fullmatch(r"\s*\(?\s*[1-9][0-9]?([-,\s]+[1-9][0-9]?)*\s*\)?\s*", text):
        raise ValueError("write word lengths with commas between them, as in 3,5")
    return tuple(map(int, re.findall("[0-9]+", text)))


def _check_lengths(text: str) -> str:
    word_lengths(text)
    return text


Typed = Annotated[str, Field(max_length=_MAX_TYPED)]
PatternText = Annotated[str, Field(max_length=limits.MAX_PATTERN_CHARACTERS)]
ClueText = Annotated[str, Field(max_length=limits.MAX_CLUE_CHARACTERS)]
Length = Annotated[int, Field(ge=1, le=limits.MAX_LETTERS)]
Lengths = Annotated[str, Field(max_length=200), AfterValidator(_check_lengths)]
Words = Annotated[list[Typed], BeforeValidator(_split_on_commas), Field(max_length=100)]
Hide = Annotated[
    tuple[Literal[Tag, "none", Label], ...],
    BeforeValidator(_split_on_commas),
    AfterValidator(_check_hide),
]
Cryptic = Annotated[bool, Field(description="Read clues as cryptic, and explain their wordplay")]
Only = Annotated[tuple[Literal[Tag, Label], ...], BeforeValidator(_split_on_commas)]

_PATTERN_HELP = "? is a blank, * any run, @ a vowel, # any other letter, [abc] one of these"
_TIMEOUT_HELP = f"The time budget; {DEFAULT_TIMEOUT_MS} unless given. The operator caps it"
_CONTAINS_HELP = "Letters that must be in the word; repeats count"


class Strict(BaseModel):
    """No parameters. A misspelt one is an error, here and in every subclass."""

    model_config = ConfigDict(extra="forbid")


class DictionaryRequest(Strict):
    name: str = Field(max_length=_MAX_DICTIONARY, examples=["en"])


class BaseRequest(Strict):
    default_timeout_ms: ClassVar[int] = DEFAULT_TIMEOUT_MS

    dictionary: str | None = Field(
        None,
        max_length=_MAX_DICTIONARY,
        description="The dictionary, or layers such as mine,en; en, unless the operator changed it",
    )
    min_score: int = Field(0, ge=0, le=100, description="Leave out entries that score less")
    max_score: int | None = Field(
        None, ge=0, le=100, description="Leave out entries that score more"
    )
    hide: Hide = Field(
        _DEFAULT_HIDE, description="Tags and labels to leave out, or none to show everything"
    )
    only: Only = Field((), description="Tags and labels that an entry must have, such as standard")
    limit: int = Field(50, ge=1, le=limits.MAX_RESULTS, description="The most results to give")

    @property
    def filters(self) -> dict[str, Any]:
        """The fields of `Criteria` that every question has."""
        if self.max_score is not None and self.max_score < self.min_score:
            raise BadInput(
                f"min_score is {self.min_score}, which is more than max_score, {self.max_score}."
            )
        hidden, only = self._hidden_bits(), tag_bits(self.only)
        if hidden & only:
            clash = next(name for name in self.only if tag_bits((name,)) & hidden)
            raise BadInput(f"only asks for {clash}, which hide leaves out. Change one of them.")
        return {
            "min_score": self.min_score,
            "max_score": self.max_score,
            "hidden": hidden & ANY_TAG,
            "hidden_labels": hidden & ~ANY_TAG,
            "only": only,
        }

    @property
    def hides_offensive(self) -> bool:
        return bool(self._hidden_bits() & OFFENSIVE)

    def _hidden_bits(self) -> int:
        """Asking for offensive words lifts the default. Hiding sensitive ones hides them too."""
        if self.hide == _DEFAULT_HIDE and "offensive" in self.only:
            return 0
        bits = tag_bits(self.hide)
        return bits | OFFENSIVE if bits & SENSITIVE else bits

    def seconds(self, most_ms: int) -> float:
        """Its budget, if it is a search."""
        asked: int | None = getattr(self, "timeout_ms", None)
        if asked and asked > most_ms:
            raise BadInput(f"timeout_ms is {asked}; this service's limit is {most_ms}.")
        return (asked or min(self.default_timeout_ms, most_ms)) / 1000


class Paged(BaseRequest):
    sort: Literal["score", "alpha"] = Field("score", description="Best first, or alphabetical")
    cursor: Typed | None = Field(None, description="The `next` of the page before")
    total: bool = Field(False, description="Also count the whole answer")
    define: bool = Field(False, description="Add a short definition to each result")


class AnagramsRequest(Paged):
    letters: Typed = Field(description="The letters; ? is a blank tile", examples=["lorac"])
    pattern: PatternText | None = Field(None, description=f"Known positions. {_PATTERN_HELP}")


class CrosswordRequest(Paged):
    pattern: PatternText | None = Field(None, description=_PATTERN_HELP, examples=["la?c"])
    length: Length | None = Field(None, description="The exact number of letters")
    min_length: Length | None = Field(None, description="The fewest letters")
    max_length: Length | None = Field(None, description="The most letters")
    contains: Typed | None = Field(None, description=_CONTAINS_HELP)
    excludes: Typed | None = Field(None, description="Letters that must not be in the word")
    enumeration: Lengths | None = Field(None, description="Word lengths, as in 3,5")
    clue: ClueText | None = Field(None, description="Rank the words that fit by this clue")
    cryptic: Cryptic = False
    timeout_ms: int | None = Field(None, ge=1, description=f"For a clue. {_TIMEOUT_HELP}")


class RackRequest(Paged):
    letters: Typed = Field(description="The tiles; ? is a blank tile", examples=["retains?"])
    pattern: PatternText | None = Field(None, description=f"A shape to fit. {_PATTERN_HELP}")
    min_length: Length = Field(2, description="The fewest letters")
    contains: Typed | None = Field(None, description=_CONTAINS_HELP)


class WordRequest(BaseRequest):
    word: str = Field(description="The word or phrase", examples=["laic"])


class Search(BaseRequest):
    timeout_ms: int | None = Field(None, ge=1, description=_TIMEOUT_HELP)


class PhrasesRequest(Search):
    letters: Typed = Field(description="The letters to rearrange", examples=["dormitory"])
    max_words: int = Field(
        3, ge=1, le=limits.MAX_PHRASE_WORDS, description="The most words; lengths overrules it"
    )
    min_length: Length = Field(1, description="The fewest letters in a word")
    lengths: Lengths | None = Field(None, description="The word lengths in order, as in 5,4")
    include: Words = Field([], description="Words that every phrase must have")
    exclude: Words = Field([], description="Words that no phrase may have")
    total: bool = Field(False, description="Also count every phrase")


class EquationsRequest(Search):
    query: PatternText = Field(
        description="Patterns and constraints, with ; between them. A to Z are variables",
        examples=["AkB;AlB"],
    )
    total: bool = Field(False, description="Also count every solution")


class Scramble(Strict):
    letters: Typed = Field(description="The scrambled word")
    circles: list[int] = Field(
        [], max_length=limits.MAX_LETTERS, description="Positions in the unscrambled word, from 1"
    )
    answer: Typed | None = Field(None, description="The unscrambled word, if it is known")


class JumbleRequest(Search):
    scrambles: list[Scramble] = Field(min_length=1, max_length=limits.MAX_SCRAMBLES)
    layout: list[int | Typed] | None = Field(
        None,
        min_length=1,
        max_length=2 * limits.MAX_PHRASE_WORDS,
        description="The final answer's word lengths; a string is a pre-printed word",
    )
    caption: ClueText | None = Field(
        None, description="The cartoon's caption, which the final answer completes"
    )


Rows = Annotated[
    list[Typed],
    Field(
        min_length=1,
        max_length=limits.MAX_GRID_SIDE,
        description="# is a block; ? . _ or a space is an empty cell",
    ),
]
Clues = Annotated[dict[str, ClueText], Field(description="Clues by slot, keyed like 2a or 1d")]


class GridRequest(Search):
    rows: Rows
    fills: int = Field(0, ge=0, le=limits.MAX_FILLS, description="How many whole fills to find")
    clues: Clues = Field({})
    cryptic: Cryptic = False
    exclude: Annotated[list[Typed], BeforeValidator(_split_on_commas)] = Field(
        [], max_length=limits.MAX_EXCLUDED, description="Words that no slot may take"
    )
    seed: int | Typed | None = Field(
        None, description="Any number or text: each gives its own fill"
    )


class SolveRequest(Search):
    default_timeout_ms = 10_000

    rows: Rows
    clues: Clues = Field({})
    cryptic: Cryptic = False
    timeout_ms: int | None = Field(
        None, ge=1, description=f"The time budget; {default_timeout_ms} unless given"
    )


Clued = CrosswordRequest | GridRequest | SolveRequest


class CluesRequest(BaseRequest):
    answer: Typed = Field(description="The word or phrase", examples=["laic"])
    total: bool = Field(False, description="Also count its clues")


class WriteRequest(Strict):
    format: Literal["puz", "ipuz", "xd"] = Field(description="The kind of file", examples=["puz"])


class PuzzleToWrite(Strict):
    """What `/v1/puzzles/read` replies with. With no `solution`, full `rows` are the solution."""

    title: Typed = ""
    author: Typed = ""
    rows: Rows
    clues: dict[str, Typed] = Field({}, description="Clues by slot, keyed like 2a or 1d")
    solution: Rows | None = None
    hints: list[str] = Field([], description="Passed over, so that a reply can be sent back whole")
