"""The job that loads WordNet's senses. They serve every English dictionary."""

import hashlib
from collections import defaultdict
from pathlib import Path

from loaders.definitions.inflections import inflections
from loaders.definitions.storing import Form, Glossary, Meaning, store_glossary
from loaders.definitions.wordnet import (
    HOW_TO_GET_WORDNET,
    Key,
    WordNet,
    find_wordnet,
    parse_wordnet,
    read_files,
)
from loaders.errors import LoadError
from loaders.progress import Say
from loaders.publishing.writer import open_writer
from service.store.versions import Kind
from service.words.letters import ENGLISH
from service.words.limits import MAX_LETTERS
from service.words.senses import Inflection
from service.words.sources import Source
from service.words.vectors import has_embedder

_NAME = "@wordnet"  # no dictionary's name can start with @
_PART_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
# WordNet's pointers: broader, similar, see also, verb group, derived from, pertains to, part of.
_PARENTS = {"@", "@i", "&", "^", "$", "+", "\\", "#p"}
_NOT_NEIGHBOURS = {"!", "-u", "-r", "-c"}  # opposites, and the members of a domain


def load_wordnet(url: str, path: Path | None, say: Say) -> None:
    if not (path := path or find_wordnet()):
        raise LoadError(f"WordNet was not found. {HOW_TO_GET_WORDNET}")
    files = read_files(path)
    content = hashlib.sha256(b"with vectors" if has_embedder() else b"")
    for name in sorted(files):
        content.update(files[name])
    with open_writer(url, say) as writer:
        if (live := writer.live(_NAME)) and live.digest == content.hexdigest():
            say("The definitions are unchanged.")
            return
        say(f"Reading WordNet from {path}")
        source, glossary = _read(parse_wordnet(files))
        version = writer.begin_version(Kind.DEFINITIONS, content.hexdigest(), ENGLISH, [source])
        store_glossary(writer, version, glossary)
        writer.publish(_NAME, version, len(glossary.meanings))
    method = "text and embeddings" if glossary.embeds else "text; the `clues` extra adds embeddings"
    say(f"Published {len(glossary.meanings):,} definitions. Clues are matched by {method}.")


def _read(wordnet: WordNet) -> tuple[Source, Glossary]:
    numbers = {key: number for number, key in enumerate(wordnet.synsets)}
    meanings = []
    for key, synset in wordnet.synsets.items():
        links = [(p.symbol, numbers[p.target]) for p in synset.pointers if p.target in numbers]
        meanings.append(
            Meaning(
                synset.lemmas,
                synset.definition,
                _PART_NAMES[key[0]],
                synset.examples,
                sorted({target for symbol, target in links if symbol not in _NOT_NEIGHBOURS}),
                sorted({target for symbol, target in links if symbol in _PARENTS}),
            )
        )

    source: Source = {
        "name": f"WordNet {wordnet.release}, by Princeton University",
        "licence": "WordNet licence (permissive)",
        "url": "https://wordnet.princeton.edu/",
    }
    wordnet.synsets.clear()  # large, and no longer needed
    return source, Glossary(ENGLISH, meanings, _forms(wordnet, numbers, meanings))


def _forms(
    wordnet: WordNet, numbers: dict[Key, int], meanings: list[Meaning]
) -> dict[str, list[Form]]:
    # A word's own senses come before those that it has as an inflection, unless only the latter
    # were ever met in WordNet's corpus: `running` is defined as itself, but `was` as be.
    ranked: dict[str, list[tuple[tuple[bool, bool, int, int], Form]]] = defaultdict(list)
    for (lemma, part), keys in wordnet.senses.items():
        tagged = wordnet.tagged[lemma, part]
        own = [numbers[key] for key in keys]
        shown = [next((w for w in meanings[n].lemmas if w.lower() == lemma), lemma) for n in own]
        for form, inflection in {(lemma, Inflection.NONE), *inflections(wordnet, lemma, part)}:
            letters = ENGLISH.fold(form)
            if 0 < len(letters) <= MAX_LETTERS and not (inflection and form == lemma):
                for place, (number, word) in enumerate(zip(own, shown, strict=True)):
                    unusual = not tagged and (not word.islower() or not inflection)
                    order = (unusual, bool(inflection), place, -tagged)
                    if not (inflection and word.isupper()):
                        ranked[letters].append((order, Form(number, word, inflection)))
    forms = {}
    while ranked:
        letters, found = ranked.popitem()
        first_of_each: dict[int, Form] = {}
        for _, each in sorted(found):
            first_of_each.setdefault(each.meaning, each)
        forms[letters] = list(first_of_each.values())
    return forms
