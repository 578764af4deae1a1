"""The request, reply and route for word equations."""

from typing import NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from service.equations.output import solution_lines
from service.questions.fields import PatternText
from service.questions.parameters import Search
from service.questions.question import Command, Question


class EquationsRequest(Search):
    query: PatternText = Field(
        description="Patterns and constraints, with ; between them. A to Z are variables",
        examples=["A;~A;|A|=4"],
    )
    total: bool = Field(False, description="Also count every solution")


class Solution(TypedDict):
    """`words` are letters, one entry for each pattern. `variables` is one way in which they fit."""

    words: list[str]
    variables: dict[str, str]


class Equations(TypedDict):
    """`complete` is false if the search was cut short; `total` is then only the count so far."""

    dictionary: str
    results: list[Solution]
    complete: bool
    total: NotRequired[int]
    hints: NotRequired[list[str]]


QUESTIONS = (
    Question(
        name="equations",
        path="/equations",
        request=EquationsRequest,
        reply=Equations,
        module="service.equations.answer",
        printer=solution_lines,
        summary="Solve a word equation",
        description=(
            "Words that fit patterns with variables in common, commonest first. `AkB;AlB` gives "
            "those that are still words with a k changed to an l. The syntax is that of Qat."
        ),
        command=Command("equations", "query", "'AkB;AlB'"),
    ),
)
