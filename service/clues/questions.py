"""The request, reply and route for an answer's past clues."""

from typing import NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from service import errors
from service.clues.output import clue_lines
from service.questions.fields import Typed
from service.questions.parameters import BaseRequest
from service.questions.question import Command, Question


class CluesRequest(BaseRequest):
    answer: Typed = Field(description="The word or phrase", examples=["laic"])
    total: bool = Field(False, description="Also count its clues")


class PastClue(TypedDict):
    """`count` is how often it was used. `year` and `publication` are of its latest use."""

    clue: str
    count: int
    year: int | None
    publication: str | None


class PastClues(TypedDict):
    """An answer's clues in the clue bank, commonest first."""

    dictionary: str
    answer: str
    results: list[PastClue]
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
        summary="See how an answer has been clued",
        description="Its clues in the clue bank, commonest first.",
        command=Command("clues", "answer", "oreo"),
        problems=(errors.NotLoaded,),
    ),
)
