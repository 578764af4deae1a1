"""Writes senses and their forms, with the index that ranks them by a clue."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from loaders.database.writer import Writer
from loaders.definitions.glossary import Form, Glossary
from service.models.embeddings import Embedder, has_embedder
from service.store import tables
from service.store.packs import CLUES_PACK, VECTORS_PACK
from service.words.arrays import Array, Arrays, starts_of
from service.words.entries import SPELLING_SEPARATOR, best_spelling
from service.words.letters import Alphabet
from service.words.senses import PARTS_OF_SPEECH, Field, FormFlag, style_of
from service.words.terms import content_words, keys_of, keys_of_many, stemmer

_PARTS = {name: number for number, name in enumerate(PARTS_OF_SPEECH, 1)}
_OFFENSIVE, _LEADS = int(FormFlag.OFFENSIVE), int(FormFlag.LEADS)


def embeds(alphabet: Alphabet) -> bool:
    return alphabet.language == "en" and has_embedder()


def store_glossary(writer: Writer, version: int, glossary: Glossary) -> None:
    meanings, forms = glossary.meanings, glossary.forms
    writer.say(f"Storing {len(meanings):,} senses")
    senses = ((version, n, m.part_of_speech, m.definition) for n, m in enumerate(meanings))
    writer.insert(tables.senses, senses)
    rows = (
        (version, letters, ranking, form.meaning, form.lemmas, flags)
        for letters in sorted(forms)
        for ranking, (form, flags) in enumerate(_flagged(forms[letters]))
    )
    writer.insert(tables.forms, rows)
    writer.say("Indexing them for clues")
    writer.insert_pack(version, CLUES_PACK, _clue_index(glossary))
    if embeds(glossary.alphabet):
        texts = [f"{', '.join(each.lemmas)}: {each.definition}" for each in meanings]
        writer.insert_pack(version, VECTORS_PACK, {"senses": Embedder().embed_compactly(texts)})


def _flagged(forms: Sequence[Form]) -> Iterator[tuple[Form, int]]:
    seen: set[object] = set()
    for form in forms:
        styles = {style_of(lemma) for lemma in form.lemmas.split(SPELLING_SEPARATOR)}
        yield form, _OFFENSIVE * form.offensive | _LEADS * (not styles <= seen)
        seen |= styles


class _Vocabulary:
    """Numbers terms as it meets them, and remembers each word's."""

    def __init__(self, alphabet: Alphabet) -> None:
        self._alphabet, self._stem = alphabet, stemmer(alphabet.language)
        self.terms: dict[str, int] = {}
        self.words: dict[str, int] = {}

    def number(self, texts: Iterable[str]) -> tuple[int, ...]:
        words = content_words(" ".join(texts), self._alphabet)
        for word in words:
            if word not in self.words:
                self.words[word] = self.terms.setdefault(self._stem(word), len(self.terms))
        return tuple({self.words[word] for word in words})


def _clue_index(glossary: Glossary) -> Arrays:
    """`service.clues.sense_index.SenseIndex` reads these arrays, and describes them."""
    meanings, forms = glossary.meanings, glossary.forms
    vocabulary = _Vocabulary(glossary.alphabet)
    lemmas = [vocabulary.number(each.lemmas) for each in meanings]
    definitions = [vocabulary.number([each.definition]) for each in meanings]
    terms, fields, sizes = array("i"), array("B"), []
    own_terms, own_sizes = array("i"), []
    for number, each in enumerate(meanings):
        own = {
            Field.LEMMA: lemmas[number],
            Field.DEFINITION: definitions[number],
            Field.EXAMPLE: vocabulary.number(each.examples),
        }
        borrowed = {
            Field.NEIGHBOUR_LEMMA: chain.from_iterable(lemmas[n] for n in each.neighbours),
            Field.NEIGHBOUR_DEFINITION: chain.from_iterable(definitions[n] for n in each.parents),
        }
        found: dict[int, int] = {}
        for field, numbers in chain(own.items(), borrowed.items()):
            bit = int(field)
            for term in numbers:
                found[term] = found.get(term, 0) | bit
        terms.extend(found)
        fields.extend(found.values())
        sizes.append(len(found))
        own_terms.extend(distinct := set(chain.from_iterable(own.values())))
        own_sizes.append(len(distinct))

    words = sorted({*forms, *vocabulary.words})
    word_keys = keys_of_many(words)
    order = np.argsort(word_keys)
    words = [words[index] for index in order.tolist()]
    word_forms = [forms.get(word, ()) for word in words]
    by_term = np.argsort(terms, kind="stable").astype(np.int32)
    return {
        "word_keys": word_keys[order],
        "word_terms": _integers(
            vocabulary.words.get(
                word, vocabulary.words.get(best_spelling(own[0].lemmas), -1) if own else -1
            )
            for word, own in zip(words, word_forms, strict=True)
        ),
        "form_starts": starts_of(map(len, word_forms)),
        "form_senses": _integers(form.meaning for own in word_forms for form in own),
        "form_inflections": np.array([f.inflection for own in word_forms for f in own], np.uint8),
        "form_offensive": np.array([form.offensive for own in word_forms for form in own], bool),
        "sense_parts": np.array(
            [_PARTS.get(each.part_of_speech, 0) for each in meanings], np.uint8
        ),
        "antonym_starts": starts_of(len(each.antonyms) for each in meanings),
        "antonyms": _integers(n for each in meanings for n in each.antonyms),
        "term_keys": keys_of(list(vocabulary.terms)),
        "posting_starts": starts_of(np.bincount(terms, minlength=len(vocabulary.terms))),
        "posting_senses": np.repeat(np.arange(len(meanings), dtype=np.int32), sizes)[by_term],
        "posting_fields": np.array(fields, np.uint8)[by_term],
        "definition_sizes": _integers(map(len, definitions)),
        "text_starts": starts_of(own_sizes),
        "text_terms": _integers(own_terms),
        "neighbour_starts": starts_of(len(each.neighbours) for each in meanings),
        "neighbours": _integers(n for each in meanings for n in each.neighbours),
    }


def _integers(values: Iterable[int]) -> Array:
    return np.fromiter(values, np.int32)
