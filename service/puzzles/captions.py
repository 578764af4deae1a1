"""A Jumble's final answers, ranked by its caption with the best method that this process has."""

from typing import NamedTuple

from service.puzzles.library import Book
from service.search.budget import Budget
from service.search.captions.coining import Hosts
from service.search.captions.measuring import measured
from service.search.captions.proposing import Ear, Final, proposed
from service.search.captions.readings import Reading
from service.search.captions.topic import Topic
from service.search.captions.weighing import Judged, ranked, read_by_model
from service.search.rereading import overruled
from service.words.arrays import Array, Arrays
from service.words.sounds.index import SoundIndex, index_arrays
from service.words.transformer import Transformer

# Shares of the budget that the search for readings leaves.
_FOR_MEASURING, _FOR_THE_MODEL = 0.15, 0.5
_SECONDS_TO_REPLY = 0.07  # with the layer that the model is in when time runs out


class Captioned(NamedTuple):
    finals: list[Judged]
    method: str
    hints: list[str]


def warm(book: Book) -> None:
    ear_for(book)
    if book.library.models.embeds:
        _ = book.library.models.embedder
    book.library.models.transformer()


def sound_index(book: Book) -> SoundIndex:
    def make() -> Arrays:
        return index_arrays(book.shelves(), book.library.models.pronouncer)

    return book.library.held.made((book.layers.versions, "sounds"), make, SoundIndex)


def ear_for(book: Book) -> Ear:
    entries, pronouncer = sound_index(book), book.library.models.pronouncer
    key = (book.layers.versions, "hosts")
    hosts = book.library.held.made(key, dict, lambda _: Hosts(entries, pronouncer))
    return Ear(entries, hosts, pronouncer)


def measured_readings(
    book: Book, final: Final, caption: str, limit: int, budget: Budget
) -> tuple[list[Reading], Array]:
    models, ear = book.library.models, ear_for(book)
    topic = Topic(caption, models.embedder if models.embeds else None)
    readings = proposed(final, topic, ear, limit, budget)
    costs = list(final.pools.values())
    return readings, measured(readings, caption, topic, costs, final.phrase_model, ear.entries)


def captioned(book: Book, final: Final, caption: str, limit: int, budget: Budget) -> Captioned:
    models = book.library.models
    model, method = models.transformer(), "embeddings" if models.embeds else "text"
    budget.set_aside(_SECONDS_TO_REPLY)
    with budget.keeping(_FOR_THE_MODEL if isinstance(model, Transformer) else _FOR_MEASURING):
        readings, measures = measured_readings(book, final, caption, limit, budget)
    scores, hints = measures @ models.caption_weights[method], []
    if isinstance(model, str):
        hints.append(f"{model} The caption was read by a lighter method.")
    elif readings:
        places, fuller = read_by_model(model, caption, readings, measures, scores, budget)
        if len(places):
            method = "language_model"
            scores = overruled(scores, places, fuller @ models.caption_weights[method])
        else:
            hints.append("There was no time for the language model. Raise timeout_ms to use it.")
    return Captioned(ranked(readings, scores)[:limit], method, hints)
