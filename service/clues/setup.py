"""Builds a clue scorer from a snapshot's glossaries, clue book and clue bank."""

from functools import partial

from cachetools import LRUCache

from service.clues.answers import Answers
from service.clues.bank_features import BankIndex
from service.clues.cryptic.associates import ASSOCIATE_LENGTHS, AssociateCache, Associates
from service.clues.cryptic.conventions import conventions
from service.clues.cryptic.scorer import CrypticScorer
from service.clues.cryptic.substitutes import Substitutes
from service.clues.cryptic.synonyms import SYNONYM_LENGTHS, Synonyms, synonym_arrays
from service.clues.features import BANK, BOOK, ClueData
from service.clues.profiles import profile_of
from service.clues.scorer import Scorer
from service.clues.sense_features import IndexedSenses
from service.clues.sense_index import SenseIndex
from service.clues.word_tokens import shelf_tokens
from service.errors import BadInput
from service.snapshot.indexes import english_usage, known_phrases
from service.snapshot.library import Snapshot
from service.store.packs import BANK_PACKS, CLUES_PACK, TOKENS_PACK, VECTORS_PACK, read_pack
from service.store.versions import ClueBank
from service.words.arrays import Arrays
from service.words.shelves import Shelf

_ASSOCIATES_REMEMBERED = 2_000  # words, at 3 KB each


def scorer_for(snapshot: Snapshot, hide_offensive: bool = True) -> Scorer:
    """Loads every pack and model that the scorer uses. Give it the shelves of `Answers`."""
    cache, models = snapshot.cache, snapshot.models
    glossaries = []
    for each in snapshot.glossaries:
        stored = cache.get(each, VECTORS_PACK, dict) if models.embeds else {}
        index = cache.get(each, CLUES_PACK, SenseIndex)
        glossaries.append(IndexedSenses(index, stored.get("senses"), hide_offensive))
    loaded = {BOOK: snapshot.book, BANK: snapshot.bank}
    banks = {name: bank_index(snapshot, each) for name, each in loaded.items() if each}
    vectors = [each.vectors for each in glossaries] + [each.vectors for each in banks.values()]
    embeds = any(each is not None for each in vectors)

    def profile(shelf: Shelf) -> Arrays:
        def make() -> Arrays:
            made = profile_of(shelf, [each.index for each in glossaries], banks)
            return made | (shelf_tokens(snapshot, shelf) if embeds else {})

        # A layer with no entry of this length changes nothing here, so the profile outlasts it.
        idle = [
            each for each in snapshot.layers.versions[:-1] if shelf.length not in each.stats.sizes
        ]
        versions = tuple(each for each in snapshot.versions if each.senses or each not in idle)
        return cache.derived((versions, f"profile-{shelf.length} {embeds}"), make, dict)

    wordnet = cache.get(snapshot.wordnet, CLUES_PACK, SenseIndex) if snapshot.wordnet else None
    alphabet, phrases = snapshot.alphabet, known_phrases(snapshot)
    usage = english_usage(snapshot) if snapshot.language == "en" else None
    data = ClueData(alphabet, glossaries, wordnet, phrases, usage, banks, profile, hide_offensive)
    return Scorer(data, embeds, models)


def cryptic_scorer_for(snapshot: Snapshot, hide_offensive: bool = True) -> CrypticScorer:
    if snapshot.language != "en":
        message = f"Only English clues can be read as cryptic, and {snapshot.name} is not English."
        raise BadInput(f"{message} Leave out cryptic.", "cryptic", "unsupported")
    plain, synonyms = scorer_for(snapshot, hide_offensive), None
    own = (each.index for each in plain.data.glossaries)
    if index := plain.data.wordnet or next(own, None):
        synonyms = snapshot.cache.derived(
            (snapshot.versions, "synonyms"),
            lambda: synonym_arrays(snapshot.shelves(SYNONYM_LENGTHS), index),
            partial(Synonyms, index),
        )
    remembered: AssociateCache = snapshot.cache.derived(
        (snapshot.versions, "associates"), dict, lambda _: LRUCache(_ASSOCIATES_REMEMBERED)
    )
    shelves, models = Answers(snapshot).shelves(ASSOCIATE_LENGTHS), snapshot.models
    associates = Associates(scorer_for(snapshot), shelves, remembered)
    return CrypticScorer(plain, Substitutes(conventions(), synonyms, associates), models)


def scorer_of(snapshot: Snapshot, cryptic: bool, hide_offensive: bool) -> Scorer | CrypticScorer:
    return (cryptic_scorer_for if cryptic else scorer_for)(snapshot, hide_offensive)


def warm_scorer(snapshot: Snapshot, shelves: list[Shelf], cryptic: bool = False) -> None:
    """Loads what scoring these shelves needs. Questions call it from their `warm`."""
    if cryptic:
        cryptic_scorer_for(snapshot)
        shelves = shelves + Answers(snapshot).shelves(ASSOCIATE_LENGTHS)
    if not (snapshot.glossaries or snapshot.book or snapshot.bank):
        raise snapshot.lack_of_definitions()
    profile = scorer_for(snapshot).data.profile
    for shelf in shelves:
        profile(shelf)


def bank_index(snapshot: Snapshot, bank: ClueBank) -> BankIndex:
    def read() -> Arrays:
        packs = [*BANK_PACKS, *[VECTORS_PACK, TOKENS_PACK] * snapshot.models.embeds]
        return {name: array for pack in packs for name, array in read_pack(bank, pack).items()}

    return snapshot.cache.derived(
        ((bank,), f"index {snapshot.models.embeds}"), read, BankIndex, counted=False
    )
