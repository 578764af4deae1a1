"""What loaded definitions were made of, and whether this release would make the same."""

import hashlib
from collections.abc import Mapping

from loaders import screen
from loaders.definitions.function_words import FUNCTION_WORDS_FILE
from service.words.statistics import Source

RECIPE = 3
"""Raise this with any change to what is stored for WordNet, so that a reload is not skipped."""


def source(release: str) -> Source:
    return {
        "name": f"WordNet {release}, by Princeton University",
        "licence": "WordNet licence (permissive)",
        "url": "https://wordnet.princeton.edu/",
    }


def digest(files: Mapping[str, bytes], with_vectors: bool) -> str:
    content = hashlib.sha256(f"{with_vectors} {_mark()}".encode())
    for name in sorted(files):
        content.update(files[name])
    return content.hexdigest()[:48] + _mark()


def is_current(loaded_digest: str) -> bool:
    return loaded_digest.endswith(_mark())


def _mark() -> str:
    own_data = f"{RECIPE} {screen.digest()}".encode() + FUNCTION_WORDS_FILE.read_bytes()
    return "-" + hashlib.sha256(own_data).hexdigest()[:12]
