"""The answers, in the shape of their JSON."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from service.words.entries import Entry
from service.words.senses import Sense
from service.words.sources import Source
from service.words.wordplay import Wordplay


class Result(Entry):
    """An entry. `define` adds `definition`; a clue adds `confidence` and the matching `sense`.

    `cryptic` adds `wordplay`, which is null if none was found.
    """

    definition: NotRequired[str | None]
    confidence: NotRequired[float]
    sense: NotRequired[Sense | None]
    wordplay: NotRequired[Wordplay | None]


class Play(Result):
    """An entry made from a rack. `blanks` are the letters that blank tiles stood for.

    `points` is the sum of its tiles' values, if the language has them. A blank is worth none.
    """

    blanks: str
    points: NotRequired[int]


class Query(TypedDict, total=False):
    """The question as it was understood."""

    letters: str
    signature: str
    pattern: str
    length: int
    min_length: int
    max_length: int
    contains: str
    excludes: str
    uses: str
    enumeration: str
    clue: str


class Page(TypedDict):
    """`next` is the cursor of the following page, and null only on the last.

    `complete` is there, and false, if time ran out before a clue was weighed for every entry.
    `hints` say how an input was read, where that may surprise, or why nothing matched.
    """

    dictionary: str
    query: Query
    results: list[Result]
    next: str | None
    total: NotRequired[int]
    complete: NotRequired[bool]
    hints: NotRequired[list[str]]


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


class RelatedWord(TypedDict):
    """A word as Datamuse gives it, in lower case. Compare `score` only within one reply."""

    word: str
    score: int
    numSyllables: NotRequired[int]
    tags: NotRequired[list[str]]
    defs: NotRequired[list[str]]
    defHeadword: NotRequired[str]


class RelatedWords(TypedDict):
    """Only its `results` are sent."""

    results: list[RelatedWord]


class Dictionary(TypedDict):
    """`definitions` says whether clues and `define` can be used with it."""

    name: str
    language: str
    entries: int
    version: int
    loaded_at: str
    definitions: bool
    sources: list[Source]


class Bank(TypedDict):
    """A language's clue bank. `clues` counts distinct ones."""

    name: str
    language: str
    clues: int
    answers: int
    version: int
    loaded_at: str
    sources: list[Source]


class Dictionaries(TypedDict):
    """Every dictionary, by name; and the clue banks, if there are any."""

    default: str
    results: list[Dictionary]
    clue_banks: NotRequired[list[Bank]]


class Phrase(TypedDict):
    """`score` is a log-likelihood: the higher, the more natural. Compare it within one reply."""

    phrase: str
    words: list[str]
    score: float


class Phrases(TypedDict):
    """`complete` is false if time ran out; `total` is then only the count so far."""

    dictionary: str
    query: Query
    results: list[Phrase]
    complete: bool
    total: NotRequired[int]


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


class Candidate(Result):
    """An entry that fits a slot. `crosses` if every crossing slot can support it."""

    crosses: bool


class SolvedSlot(TypedDict):
    """`row` and `column` count from 0. `total` counts every entry that fits `pattern`."""

    number: int
    direction: Literal["across", "down"]
    row: int
    column: int
    pattern: str
    total: int
    results: list[Candidate]


class FillEntry(Entry):
    """`given` if the grid came with it. If it is not `known` to the dictionary, it scores 0."""

    number: int
    direction: Literal["across", "down"]
    known: bool
    given: bool


class FillReport(TypedDict):
    """A fill's entries, in the order of the slots."""

    entries: list[FillEntry]
    mean_score: float
    min_score: int


class Grid(TypedDict):
    """With `complete`, fewer `fills` than were asked for means that there are no more.

    If `fills` were asked for, each has a report. If there is none, `blocked_by` has the keys of the
    slots to change.
    """

    dictionary: str
    slots: list[SolvedSlot]
    fills: list[list[str]]
    fill_reports: NotRequired[list[FillReport]]
    blocked_by: NotRequired[list[str]]
    complete: bool
    hints: NotRequired[list[str]]


class Answer(TypedDict):
    """A slot as it was solved. `known` is whether the dictionary has the answer."""

    number: int
    direction: Literal["across", "down"]
    row: int
    column: int
    answer: str
    confidence: float
    known: bool
    wordplay: NotRequired[Wordplay | None]


class Solved(TypedDict):
    """Every cell is filled. `confidence` is each one's chance of being right; null for a block."""

    dictionary: str
    rows: list[str]
    confidence: list[list[float | None]]
    slots: list[Answer]
    complete: bool
    hints: NotRequired[list[str]]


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


class PuzzleContents(TypedDict):
    """`rows` are empty, with # for a block. `solution` is null if it is locked or missing."""

    title: str
    author: str
    rows: list[str]
    clues: dict[str, str]
    solution: list[str] | None
    hints: NotRequired[list[str]]
