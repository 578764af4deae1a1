"""The solver's parts, each against adding up every possibility."""

import itertools
import math
import random
from collections import Counter

import numpy as np
import pytest

from loaders.clue_banks.index import Indexer
from service.clues.bank_features import BankIndex, BankMatch
from service.clues.clue import parse_clue
from service.crosswords.beliefs import PRIOR_SHARE
from service.crosswords.solve import solver
from service.crosswords.solve.solver import SlotPrior, Solver
from service.crosswords.solve.unknown import LetterModel, WordRuns
from service.questions.budget import Budget
from service.words.letters import Alphabet
from service.words.past_clues import PAIR_WEIGHT, PastClue
from service.words.shelves import Shelf, pack_shelf
from service.words.terms import keys_of

LETTERS = "abc"
NO_LANGUAGE = Alphabet("und")


def strings(length):
    return list(itertools.product(range(len(LETTERS)), repeat=length))


def letter_model(rng):
    return LetterModel([rng.integers(len(LETTERS), size=(n, 30)) for n in (3, 4)], len(LETTERS))


def test_the_letter_model_is_a_distribution_and_its_messages_are_its_marginals():
    rng = np.random.default_rng(0)
    model, cells = letter_model(rng), rng.random((4, len(LETTERS)))
    chances = {s: model.messages(np.eye(len(LETTERS))[list(s)])[0, s[0]] for s in strings(4)}
    assert sum(chances.values()) == pytest.approx(1)
    expected = np.zeros(cells.shape)
    for string, chance in chances.items():
        for position, letter in enumerate(string):
            others = (cells[n, each] for n, each in enumerate(string) if n != position)
            expected[position, letter] += chance * math.prod(others)
    assert model.messages(cells) == pytest.approx(expected)


@pytest.mark.parametrize("enumeration", [(), (2, 1, 2)])
def test_runs_of_words_are_every_way_to_split_the_slot(enumeration):
    words, shelves = {"a": 60, "ab": 50, "ca": 30, "bca": 40}, {}
    for length in (1, 2, 3):
        own = [word for word in words if len(word) == length]
        arrays = pack_shelf(
            LETTERS, own, range(len(own)), [words[w] for w in own], [0] * len(own), own
        )
        shelves[length] = Shelf(NO_LANGUAGE, LETTERS, arrays), np.arange(len(own))
    odds = {word: math.exp(0.17 * score) for word, score in words.items()}
    expected, found = Counter(), Counter()
    for run in (run for n in range(2, 6) for run in itertools.product(words, repeat=n)):
        if len("".join(run)) == 5 and enumeration in ((), tuple(map(len, run))):
            expected["".join(run)] += math.prod(odds[word] / sum(odds.values()) for word in run)
    codes, chances = WordRuns(shelves).likeliest(np.ones((5, len(LETTERS))), enumeration)
    for run, chance in zip(codes.T, chances, strict=True):
        found["".join(LETTERS[code] for code in run)] += chance
    assert found == pytest.approx({run: each / expected.total() for run, each in expected.items()})


@pytest.mark.parametrize("seed", range(10))
def test_on_a_grid_with_no_loop_confidences_are_exact(seed, monkeypatch):
    monkeypatch.setattr(solver, "_SOFTNESS", 1)
    monkeypatch.setattr(solver, "_DAMPING", 0)
    rng = np.random.default_rng(seed)
    model, every = letter_model(rng), strings(3)
    places = [
        [(0, n) for n in range(3)],
        [(n, 2) for n in range(3)],
        [(2, n + 2) for n in range(3)],
    ]
    odds = [
        SlotPrior(
            cells,
            np.array(every).T,
            np.log(rng.dirichlet([0.3] * len(every)) + 1e-9),
            0.0,
            clued=True,
        )
        for cells in places
    ]
    solution = Solver(odds, {(0, 0): 1}, model, WordRuns({})).solve(Budget())
    marginals, prior = Counter(), model.prior**PRIOR_SHARE
    for chosen in itertools.product(range(len(every)), repeat=3):
        first, second, third = words = [every[n] for n in chosen]
        if first[0] == 1 and first[2] == second[0] and second[2] == third[0]:
            likelihood = sum(each.likelihoods[n] for each, n in zip(odds, chosen, strict=True))
            chance = math.exp(likelihood) / prior[second[0]] / prior[third[0]]
            marginals["all"] += chance
            for cell in set(zip(itertools.chain(*places), itertools.chain(*words), strict=True)):
                marginals[cell] += chance
    assert solution.confidences == pytest.approx(
        {p: marginals[p, solution.letters[p]] / marginals["all"] for p in solution.confidences},
        abs=1e-4,
    )
    assert (len(solution.confidences), solution.letters[0, 0]) == (6, 1)


def test_a_bank_scores_each_answer_as_plain_tf_idf_does():
    rng, vocabulary = random.Random(0), [f"w{n}" for n in range(12)]

    def random_clue():
        return rng.choices(vocabulary, k=rng.randint(1, 4))

    bank = {f"answer{n}": [random_clue() for _ in range(rng.randint(1, 5))] for n in range(40)}
    indexer = Indexer(NO_LANGUAGE)
    for answer, clues in bank.items():
        indexer.add(
            answer, [(PastClue(" ".join(words), 1, 0, ""), words) for words in clues], False
        )
    index = BankIndex(
        {name: each for _, arrays in indexer.packs() for name, each in arrays.items()}
    )
    every = [words for clues in bank.values() for words in clues]
    holding = Counter(term for words in every for term in {*words, *itertools.pairwise(words)})

    def vector(words):
        terms = dict.fromkeys(words, 1) | dict.fromkeys(itertools.pairwise(words), PAIR_WEIGHT)
        return {t: w * math.log((len(every) + 1000) / (holding[t] + 1)) for t, w in terms.items()}

    def cosine(ours, theirs):
        product = sum(weight * theirs.get(term, 0) for term, weight in ours.items())
        return product / math.hypot(*ours.values()) / math.hypot(*theirs.values())

    keys = keys_of([*bank, "absent"])
    for words in (random_clue() for _ in range(30)):
        match = BankMatch(parse_clue(" ".join(words), NO_LANGUAGE), NO_LANGUAGE, index, True)
        features = match.features(keys, index.answers(keys), np.full(len(keys), -1), None)
        best = [
            max(cosine(vector(words), vector(past)) for past in clues) for clues in bank.values()
        ]
        assert features["past clue"] == pytest.approx([*best, 0], abs=0.002)
        assert features["repeat"].tolist() == [*(words in clues for clues in bank.values()), False]
