"""The questions. The routes' parameters and the commands' options both come from these models."""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from service.errors import BadInput
from service.puzzles.fields import (
    Batch,
    Clues,
    ClueText,
    Cryptic,
    DictionaryName,
    Hide,
    Length,
    Lengths,
    Only,
    PatternText,
    Rows,
    Typed,
    Words,
    split_on_commas,
)
from service.words import limits
from service.words.tags import ANY_TAG, OFFENSIVE, SENSITIVE, Tag, tag_bits

if TYPE_CHECKING:
    from service.words.entries import Entry

DEFAULT_TIMEOUT_MS = 2_000
_DEFAULT_HIDE: tuple[Tag] = ("offensive",)


_PATTERN_HELP = "? is a blank, * any run, @ a vowel, # any other letter, [abc] one of these"
_TIMEOUT_HELP = f"The time budget; {DEFAULT_TIMEOUT_MS} unless given. The operator caps it"
_CONTAINS_HELP = "Letters that must be in the word; repeats count"


class Strict(BaseModel):
    """No parameters. A misspelt one is an error, here and in every subclass."""

    model_config = ConfigDict(extra="forbid")


class DictionaryRequest(Strict):
    name: DictionaryName = Field(examples=["en"])


class BaseRequest(Strict):
    default_timeout_ms: ClassVar[int] = DEFAULT_TIMEOUT_MS

    dictionary: DictionaryName | None = Field(
        None,
        description="The dictionary, or layers such as mine,en; en, unless the operator changed it",
    )
    min_score: int = Field(0, ge=0, le=100, description="Leave out entries that score less")
    max_score: int | None = Field(
        None, ge=0, le=100, description="Leave out entries that score more"
    )
    hide: Hide = Field(
        _DEFAULT_HIDE,
        description="Tags and labels to leave out as well; none shows offensive entries",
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
        hidden, only = self.hidden_bits, tag_bits(self.only)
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

    def refusal(self, entry: "Entry", hidden: int) -> str | None:
        """Why the filters leave out an entry that was asked for by name, if they do."""
        marks = [*entry["tags"], *entry["labels"]]
        if lacking := [name for name in self.only if name not in marks]:
            return f"not as {lacking[0]}"
        if (
            not self.min_score
            <= entry["score"]
            <= (100 if self.max_score is None else self.max_score)
        ):
            return f"its score of {entry['score']} is outside the range asked for"
        return next((f"it is hidden as {m}" for m in marks if tag_bits((m,)) & hidden), None)

    @property
    def hides_offensive(self) -> bool:
        return bool(self.hidden_bits & OFFENSIVE)

    @property
    def hidden_bits(self) -> int:
        """Offensive entries are hidden unless a request asks for them by `none` or by `only`."""
        named = () if self.hide == _DEFAULT_HIDE else self.hide
        bits = tag_bits(named)
        shown = "none" in named or "offensive" in self.only
        return bits if shown and not bits & SENSITIVE else bits | OFFENSIVE

    def seconds(self, most_ms: int) -> float:
        """Its budget, if it is a search."""
        asked: int | None = getattr(self, "timeout_ms", None)
        if asked and asked > most_ms:
            raise BadInput(f"timeout_ms is {asked}; this service's limit is {most_ms}.")
        return (asked or min(self.default_timeout_ms, most_ms)) / 1000


class Paged(BaseRequest):
    sort: Literal["score", "alpha", "random"] = Field(
        "score", description="Best first, alphabetical, or shuffled by seed"
    )
    seed: Typed | None = Field(None, description="For sort=random. Each text gives its own order")
    cursor: Typed | None = Field(None, description="The `next` of the page before")
    total: bool = Field(False, description="Also count the whole answer")
    define: bool = Field(False, description="Add a short definition to each result")

    def order(self) -> str:
        """The sort, with its seed."""
        if self.seed is None and self.sort == "random":
            raise BadInput("sort=random needs a seed. Any text will do, such as today's date.")
        if self.seed is not None and self.sort != "random":
            raise BadInput("A seed is only for shuffling. Add sort=random, or leave it out.")
        return self.sort if self.seed is None else f"{self.sort} {self.seed}"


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
    uses: Typed | None = Field(None, description="The only letters allowed; each may repeat")
    enumeration: Lengths | None = Field(None, description="Word lengths, as in 3,5")
    clue: ClueText | None = Field(None, description="Rank the words that fit by this clue")
    cryptic: Cryptic = False
    timeout_ms: int | None = Field(None, ge=1, description=f"For a clue. {_TIMEOUT_HELP}")


class RackRequest(Paged):
    letters: Typed = Field(description="The tiles; ? is a blank tile", examples=["retains?"])
    pattern: PatternText | None = Field(None, description=f"A shape to fit. {_PATTERN_HELP}")
    min_length: Length = Field(2, description="The fewest letters")
    max_length: Length | None = Field(None, description="The most letters")
    contains: Typed | None = Field(None, description=_CONTAINS_HELP)
    sort: Literal["score", "alpha", "random", "points"] = Field(  # type: ignore[assignment]
        "score",
        description="Longest first, and then best or alphabetical; or shuffled; or by points",
    )


class WordRequest(BaseRequest):
    word: str = Field(description="The word or phrase", examples=["laic"])
    limit: int = Field(
        limits.MAX_RESULTS, ge=1, le=limits.MAX_RESULTS, description="The most definitions to give"
    )


class WordBatchRequest(BaseRequest):
    words: Batch = Field(description="The words or phrases to check")
    define: bool = Field(False, description="Add a short definition to each result")


class AnagramBatchRequest(BaseRequest):
    letters: Batch = Field(description="The scrambles; ? is a blank tile")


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
        examples=["A;~A;|A|=4"],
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


class GridRequest(Search):
    rows: Rows
    fills: int = Field(0, ge=0, le=limits.MAX_FILLS, description="How many whole fills to find")
    clues: Clues = Field({})
    cryptic: Cryptic = False
    exclude: Annotated[list[Typed], BeforeValidator(split_on_commas)] = Field(
        [], max_length=limits.MAX_EXCLUDED, description="Words that no slot may take"
    )
    slots: Words = Field([], description="Reply with only these slots, keyed like 2a or 1d")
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
