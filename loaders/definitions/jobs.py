"""The job that loads WordNet's senses. They serve every English dictionary."""

import json
from pathlib import Path

from loaders.database.writer import open_writer
from loaders.definitions import recipe
from loaders.definitions.download import fetch_wordnet, local_wordnet
from loaders.definitions.from_wordnet import glossary_of
from loaders.definitions.relations import relation_arrays
from loaders.definitions.store import embeds, store_glossary
from loaders.definitions.wordnet import parse_wordnet, read_files
from loaders.job import Say, collector_paused
from service.store.packs import RELATIONS_PACK
from service.store.versions import WORDNET_NAME, Kind
from service.words.letters import ENGLISH


@collector_paused()
def load_wordnet(url: str, path: Path | None, say: Say) -> None:
    path = path or local_wordnet() or fetch_wordnet(say)
    files, with_vectors = read_files(path), embeds(ENGLISH)
    digest = recipe.digest(files, with_vectors)
    with open_writer(url, say) as writer:
        if (live := writer.live(WORDNET_NAME)) and live.digest == digest:
            say("The definitions are unchanged.")
            return
        say(f"Reading WordNet from {path}")
        wordnet = parse_wordnet(files)
        source = recipe.source(wordnet.release)
        relations = relation_arrays(wordnet)
        count, glossary = len(wordnet.synsets), glossary_of(wordnet)
        del files, wordnet  # large, and no longer needed
        version = writer.begin_version(Kind.DEFINITIONS, digest, ENGLISH, [source])
        writer.insert_pack(version, RELATIONS_PACK, relations)
        del relations
        store_glossary(writer, version, glossary)
        # The same release of WordNet can be loaded again, so only another one is worth keeping.
        is_other = bool(live and json.loads(live.sources) != [source])
        writer.publish(WORDNET_NAME, version, len(glossary.meanings), keep=is_other)
    method = "text and embeddings" if with_vectors else "text; the `clues` extra adds embeddings"
    say(f"Published {count:,} definitions. Clues are matched by {method}.")
