"""What a process knows apart from its dictionaries: word usage, embeddings and fitted weights."""

import hashlib
import json
from functools import cached_property
from importlib.metadata import version
from pathlib import Path

from service.search.clues.blanks import PhraseText
from service.search.clues.weighing import Weights
from service.search.language import English, KnownPhrases, LanguageModel, PhraseWeights
from service.settings import Settings
from service.words.frequencies import EnglishUsage, pair_zipfs, word_zipfs
from service.words.vectors import Embedder, has_embedder

CLUE_WEIGHTS_FILE = Path(__file__).parent / "clues" / "weights.json"
"""The weights of each method. benchmarks/fit_clue_weights.py writes it."""
PHRASE_WEIGHTS_FILE = Path(__file__).with_name("phrase_weights.json")
"""benchmarks/fit_phrase_weights.py writes it."""


class Models:
    """Each model loads on first use, which a question arranges before its budget starts."""

    def __init__(self, settings: Settings) -> None:
        self.embeds = settings.embeddings and has_embedder()

    @cached_property
    def edition(self) -> str:
        """Changes whenever a model does. Working it out loads none of them."""
        packages = ["wordfreq", "wordsegment", *["wordllama"] * self.embeds]
        digest = hashlib.sha256(" ".join(f"{name} {version(name)}" for name in packages).encode())
        for path in (CLUE_WEIGHTS_FILE, PHRASE_WEIGHTS_FILE):
            digest.update(path.read_bytes())
        return digest.hexdigest()[:12]

    @cached_property
    def usage(self) -> EnglishUsage:
        """Takes about a second."""
        return EnglishUsage(word_zipfs("en"), pair_zipfs())

    @cached_property
    def common_pairs(self) -> PhraseText:
        return PhraseText(self.usage.pairs)

    @cached_property
    def embedder(self) -> Embedder:
        """Only if `embeds`."""
        return Embedder()

    @cached_property
    def clue_weights(self) -> dict[str, Weights]:
        stored = json.loads(CLUE_WEIGHTS_FILE.read_bytes())
        return {method: Weights(weights) for method, weights in stored.items()}

    @cached_property
    def phrase_weights(self) -> PhraseWeights:
        return PhraseWeights(**json.loads(PHRASE_WEIGHTS_FILE.read_bytes()))

    def language_model(self, language: str, known: KnownPhrases) -> LanguageModel:
        """A model for one search: it remembers every pair that it has priced."""
        if language == "en":
            return English(known, self.usage, self.phrase_weights)
        return LanguageModel(known)
