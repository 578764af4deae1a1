"""The everyday words about a topic.

A word must be tied to the topic by the clue book, by WordNet's kinds, or by the definitions that
use them both. Embeddings then say how near it is, though alone they would take diner for dinosaur.
"""

from random import Random

import numpy as np

from service.clues.bank_features import BankIndex
from service.clues.setup import bank_index
from service.crosswords.fill.relatives import roots_of
from service.errors import BadInput
from service.make.questions import MakeWordSearchRequest
from service.models.embeddings import unit
from service.related.senses import Senses
from service.related.thesaurus import Thesaurus
from service.snapshot.library import Snapshot
from service.words.arrays import Array, Arrays, slices
from service.words.criteria import Criteria
from service.words.past_clues import short
from service.words.tags import EVERYDAY
from service.words.terms import content_words, keys_of, stemmer

_SHORTEST, _LONGEST = 3, 11
_FAMILIAR, _COMMON = 26, 50
_KINDS_DEEP = 8
_MOST_TOPIC_WORDS = 5
_NOUN = 1
_LEAST_SHARE = 0.5  # of the merit of the best few words
_NOISE = 0.15


def warm_topics(snapshot: Snapshot) -> None:
    if snapshot.language != "en":
        message = f"Topics are English, and {snapshot.name} is not. Give words instead."
        raise BadInput(message, "topic", "unsupported")
    thesaurus = Thesaurus(snapshot.standard, True)
    thesaurus.wordnet()
    if snapshot.book:
        bank_index(snapshot, snapshot.book)
    if snapshot.models.embeds:
        snapshot.models.embedder.embed(["a"])


def words_about(snapshot: Snapshot, request: MakeWordSearchRequest, random: Random) -> list[str]:
    """Up to the request's `limit`. None is a form or a part of another."""
    topic, alphabet = request.topic or "", snapshot.alphabet
    words, merits = _merits(snapshot, request)
    least = _LEAST_SHARE * merits[np.argsort(-merits)[:5]].mean() if words else 0
    drawn = {
        w: m + _NOISE * random.random() for w, m in zip(words, merits, strict=True) if m >= least
    }
    chosen = content_words(topic, alphabet)
    own, taken = len(chosen), set[str]().union(*(roots_of(word, alphabet) for word in chosen))
    for word in sorted(drawn, key=drawn.__getitem__, reverse=True):
        is_part = any(a in b or a[::-1] in b for e in chosen for a, b in ((word, e), (e, word)))
        if len(chosen) - own < request.limit and not (is_part or taken & roots_of(word, alphabet)):
            chosen.append(word)
            taken |= roots_of(word, alphabet)
    if not chosen[own:]:
        message = f"No words about {topic[:40]!r} are known. Try a broader topic, or give words."
        raise BadInput(message, "topic", "unknown")
    return sorted(chosen[own:])


def _merits(snapshot: Snapshot, request: MakeWordSearchRequest) -> tuple[list[str], Array]:
    thesaurus, topic = Thesaurus(snapshot.standard, True), request.topic or ""
    vocabulary, (senses, relations) = thesaurus.vocabulary, thesaurus.wordnet()
    filters = request.filters
    filters.update(min_score=max(request.min_score, _FAMILIAR), only=filters["only"] | EVERYDAY)
    longest = min(request.size or _LONGEST, _LONGEST)
    numbers = vocabulary.matching(
        Criteria(min_length=_SHORTEST, max_length=longest, **filters), None
    ).numbers
    words = [w for shelf, rows in vocabulary.shelved(numbers) for w in shelf.strings(rows).tolist()]
    parts = content_words(topic, snapshot.alphabet)[:_MOST_TOPIC_WORDS]
    own = senses.of_words(words)
    own = own.only(own.places == 0)
    ties = np.zeros(len(words))
    ties[
        own.owners[np.isin(own.senses, _kinds(snapshot.alphabet.fold(topic), senses, relations))]
    ] = 0.3
    book = bank_index(snapshot, snapshot.book) if snapshot.book else None
    for part in parts:
        ties += 0.02 * np.maximum(senses.companions(part).merits_of(numbers), 0) / len(parts)
        ties += 0.3 * np.sqrt(_share_of_clues(part, words, book)) / len(parts) if book else 0
    tied = np.flatnonzero(ties > 0.02)
    merits = ties + 0.004 * np.minimum(vocabulary.scores[numbers], _COMMON)
    merits[own.owners] += 0.12 * (senses.index.parts_of_speech[own.senses] == _NOUN)
    words = [words[place] for place in tied.tolist()]
    return words, merits[tied] + _nearness(snapshot, topic, words, book)


def _kinds(topic: str, senses: Senses, relations: Arrays) -> Array:
    """The senses that are kinds or parts of the topic's usual sense, however indirectly."""
    own = senses.of_words([topic])
    levels = [own.senses[(own.places == 0) & (own.senses < len(relations["narrower_starts"]) - 1)]]
    parts = relations["parts"][slices(relations["parts_starts"], levels[0])[2]]
    for _ in range(_KINDS_DEEP):
        levels.append(relations["narrower"][slices(relations["narrower_starts"], levels[-1])[2]])
    return np.concatenate([parts, *levels[1:]])


def _share_of_clues(part: str, words: list[str], book: BankIndex) -> Array:
    """Of each word's clues in the book, those that mention a word of the topic."""
    owners, answers = book.arrays["clue_answers"], book.answers(keys_of(words))
    [clues] = book.holding(short(keys_of([stemmer("en")(part)])))
    shares = np.bincount(owners[clues], minlength=book.size) / np.bincount(owners).clip(1)
    return np.asarray(shares[answers] * (answers >= 0))


def _nearness(snapshot: Snapshot, topic: str, words: list[str], book: BankIndex | None) -> Array:
    if not (snapshot.models.embeds and words):
        return np.zeros(len(words))
    [vector], own = (snapshot.models.embedder.embed(each) for each in ([topic], words))
    nearness = np.minimum(own @ vector, 0.4)
    if book and book.vectors is not None and book.centre is not None:
        answers = book.answers(keys_of(words))
        clued = unit(book.vectors[answers].astype(np.float32))
        nearness += (answers >= 0) * (
            unit(clued - np.outer(clued @ book.centre, book.centre)) @ vector
        )
    return np.asarray(nearness)
