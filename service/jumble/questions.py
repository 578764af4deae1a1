"""The request, reply and route for a Jumble."""

from typing import NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from service.jumble.output import jumble_lines
from service.phrases.questions import Phrase
from service.questions.fields import ClueText, Typed
from service.questions.parameters import Search, Strict
from service.questions.question import Command, Question
from service.words import limits
from service.words.entries import Entry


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


class SolvedScramble(TypedDict):
    """A scramble's unscramblings, best first."""

    letters: str
    results: list[Entry]


class FinalAnswer(Phrase):
    """`answers` are the unscramblings that it relies on, one for each scramble.

    With a caption, `pun_on` is what a pun sounds like.
    """

    answers: list[str | None]
    pun_on: NotRequired[str]


class Jumble(TypedDict):
    """The scrambles solved, and the final answers ranked.

    `method` says what read the caption: language_model, embeddings, text, or else no_caption.
    """

    dictionary: str
    scrambles: list[SolvedScramble]
    results: list[FinalAnswer]
    complete: bool
    method: str
    hints: NotRequired[list[str]]


QUESTIONS = (
    Question(
        name="jumble",
        path="/jumble",
        request=JumbleRequest,
        reply=Jumble,
        module="service.jumble.answer",
        printer=jumble_lines,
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
)
