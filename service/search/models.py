"""What a process knows apart from its dictionaries: usage, sounds, learned models and weights."""

import hashlib
import json
from functools import cached_property, lru_cache
from importlib.metadata import version
from pathlib import Path

import numpy as np

from service.search.captions.weighing import MODEL_MEASURES
from service.search.clues.blanks import PhraseText
from service.search.clues.weighing import Weights
from service.search.cryptic.tables import TABLE_FILES, Tables
from service.search.phrase_model import EnglishPhraseModel, KnownPhrases, PhraseModel, PhraseWeights
from service.search.rereading import REREADING
from service.settings import Settings
from service.words.arrays import Array
from service.words.frequencies import EnglishUsage, pair_zipfs, word_zipfs
from service.words.model_file import Damaged, read_model
from service.words.sounds.pronouncing import Pronouncer
from service.words.transformer import Transformer
from service.words.vectors import Embedder, has_embedder

CLUE_WEIGHTS_FILE = Path(__file__).parent / "clues" / "weights.json"
"""The weights of each method. benchmarks/fit_clue_weights.py writes it."""
CRYPTIC_WEIGHTS_FILE = Path(__file__).parent / "cryptic" / "weights.json"
"""benchmarks/fit_cryptic_weights.py writes it."""
PHRASE_WEIGHTS_FILE = Path(__file__).with_name("phrase_weights.json")
"""benchmarks/fit_phrase_weights.py writes it."""
REREADING_WEIGHTS_FILE = Path(__file__).with_name("rereading_weights.json")
"""benchmarks/fit_rereading_weights.py writes it."""
CAPTION_WEIGHTS_FILE = Path(__file__).parent / "captions" / "weights.json"
"""The weights of each method. benchmarks/fit_caption_weights.py writes it."""


class Models:
    """Each model loads on first use, which a question arranges before its budget starts."""

    def __init__(self, settings: Settings) -> None:
        self.embeds = settings.embeddings and has_embedder()
        self._foreign_zipfs = lru_cache(1)(word_zipfs)
        self._model_path = settings.model_path
        self._transformer: tuple[str | None, Transformer | str] = (None, "")
        """The installed edition, and what came of reading it."""

    @cached_property
    def edition(self) -> str:
        """Changes whenever a model that ships does. Working it out loads none of them."""
        packages = ["wordfreq", "wordsegment", *["wordllama"] * self.embeds]
        digest = hashlib.sha256(" ".join(f"{name} {version(name)}" for name in packages).encode())
        for path in (*sorted(Path(__file__).parent.rglob("*weights.json")), *TABLE_FILES):
            digest.update(path.read_bytes())
        return digest.hexdigest()[:12]

    @cached_property
    def usage(self) -> EnglishUsage:
        """Takes about a second."""
        return EnglishUsage(word_zipfs("en"), pair_zipfs())

    def zipf(self, word: str, language: str) -> float:
        """Of a word in lower case, or of an English pair. It is 0 if it is not known."""
        if language == "en":
            return self.usage.words.get(word) or self.usage.pairs.get(word, 0.0)
        return self._foreign_zipfs(language).get(word, 0.0)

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
    def cryptic_weights(self) -> Weights:
        return Weights(json.loads(CRYPTIC_WEIGHTS_FILE.read_bytes()))

    @cached_property
    def cryptic_tables(self) -> Tables:
        return Tables()

    @cached_property
    def phrase_weights(self) -> PhraseWeights:
        return PhraseWeights(**json.loads(PHRASE_WEIGHTS_FILE.read_bytes()))

    @cached_property
    def caption_weights(self) -> dict[str, Array]:
        return {
            method: np.array([weights[name] for name in MODEL_MEASURES[: len(weights)]])
            for method, weights in json.loads(CAPTION_WEIGHTS_FILE.read_bytes()).items()
        }

    @cached_property
    def rereading_weights(self) -> Array:
        stored = json.loads(REREADING_WEIGHTS_FILE.read_bytes())
        return np.array([stored[name] for name in ("score", *REREADING)])

    @cached_property
    def pronouncer(self) -> Pronouncer:
        return Pronouncer()

    def transformer(self) -> Transformer | str:
        """The installed language model, or why there is none. A new file is read at once."""
        if not self.embeds:
            return "The language model needs the model extra, and ANAGRID_EMBEDDINGS left on."
        if (stamp := self.installed_edition()) != self._transformer[0]:
            self._transformer = (None, "")  # two models at once would double the memory
            self._transformer = stamp, _checked_model(self._model_path)
        return self._transformer[1]

    def installed_edition(self) -> str:
        """Changes whenever the language model's file does."""
        try:
            status = self._model_path.stat()
        except OSError as error:
            return str(error.errno)
        return f"{status.st_size} {status.st_ctime_ns}"

    def phrase_model(self, language: str, known: KnownPhrases) -> PhraseModel:
        """A model for one search: it remembers every pair that it has priced."""
        if language == "en":
            return EnglishPhraseModel(known, self.usage, self.phrase_weights)
        return PhraseModel(known)


def _checked_model(path: Path) -> Transformer | str:
    try:
        return read_model(path)
    except FileNotFoundError:
        return "No language model is installed; `anagrid load-model` installs one."
    except OSError as error:
        return f"The language model's file cannot be read: {error.strerror}."
    except Damaged as error:
        return f"The language model is damaged: {error}. `anagrid load-model` replaces it."
