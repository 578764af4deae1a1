"""The request, reply and route for an answer's clues."""

from typing import Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from service import errors
from service.clues.output import clue_lines
from service.questions.fields import Typed
from service.questions.parameters import BaseRequest
from service.questions.question import Command, Question
from service.words.tags import Difficulty


class CluesRequest(BaseRequest):
    answer: Typed = Field(description="The word or phrase", examples=["laic"])
    difficulty: Difficulty | None = Field(
        None, description="Only the clue book's easy, medium or hard clues"
    )
    total: bool = Field(False, description="Also count its clues")


class ListedClue(TypedDict):
    """A clue of the `book` is model-written, and has a `difficulty`. One of the `bank` was used
    `count` times, and `year` and `publication` are of its latest use.
    """

    clue: str
    source: Literal["bank", "book"]
    difficulty: Difficulty | None
    count: int
    year: int | None
    publication: str | None


class PastClues(TypedDict):
    """An answer's clues: the clue bank's, commonest first, and then the book's, easiest first."""

    dictionary: str
    answer: str
    results: list[ListedClue]
    total: NotRequired[int]
    hints: NotRequired[list[str]]


QUESTIONS = (
    Question(
        name="past_clues",
        path="/clues",
        request=CluesRequest,
        reply=PastClues,
        module="service.clues.past_clues",
        printer=clue_lines,
        summary="List an answer's clues",
        description="Its clues in your clue bank, and then those in the built-in clue book.",
        command=Command("clues", "answer", "oreo"),
        problems=(errors.NotLoaded,),
    ),
)
