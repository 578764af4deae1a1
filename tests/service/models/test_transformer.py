import random

import numpy as np
import pytest

from loaders.language_model.converter import converted
from service.models.model_file import read_model, write_model
from service.models.transformer import Continuations, singles
from tests.support.models import write_tiny_model


def tiny(folder, tied=True):
    published = write_tiny_model(folder, tied)
    write_model(folder / "built", *converted(folder), "")
    return published, read_model(folder / "built")


def obvious_log_likelihoods(published, tokens):
    """Of every token after each of these: one position and one head at a time."""

    def weight(name):
        return published[f"model.{name}.weight"].astype(float)

    def normalised(state, name):
        return state / np.sqrt(np.mean(state**2) + 1e-5) * weight(name)

    def turned(head, position):
        pairs = (head[:2] + 1j * head[2:]) * np.exp(1j * position * np.array([1, 0.1]))
        return np.r_[pairs.real, pairs.imag]

    states = [weight("embed_tokens")[token] for token in tokens]
    for own in ("layers.0", "layers.1"):
        seen = [normalised(state, f"{own}.input_layernorm") for state in states]
        q, k, v = (
            [(weight(f"{own}.self_attn.{part}_proj") @ each).reshape(-1, 4) for each in seen]
            for part in "qkv"
        )
        for at in range(len(states)):
            heads = []
            for head in range(4):
                keys = [turned(k[n][head // 2], n) for n in range(at + 1)]
                shares = np.exp(np.dot(keys, turned(q[at][head], at)) / 2)
                heads += list(shares / shares.sum() @ [v[n][head // 2] for n in range(at + 1)])
            state = states[at] + weight(f"{own}.self_attn.o_proj") @ heads
            inner = normalised(state, f"{own}.post_attention_layernorm")
            gate, up = (weight(f"{own}.mlp.{part}_proj") @ inner for part in ("gate", "up"))
            states[at] = state + weight(f"{own}.mlp.down_proj") @ (gate / (1 + np.exp(-gate)) * up)
    output = published.get("lm_head.weight", weight("embed_tokens"))
    logits = np.array([output @ normalised(state, "norm") for state in states])
    return logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))


@pytest.mark.parametrize("tied", [True, False])
def test_a_tree_of_texts_scores_as_each_text_does_alone(tmp_path, tied):
    rng, (published, model) = random.Random(0), tiny(tmp_path, tied)
    prompt = [0, *model.tokens(["the cab"])[0]]
    continuations = Continuations(model, "the cab")
    for _ in range(3):  # later batches reuse what earlier ones read
        texts = ["".join(rng.choices("ab", k=rng.randint(1, 5))) + "." for _ in range(6)]
        found = continuations.log_likelihoods(texts)
        for tokens, own in zip(model.tokens(texts), found, strict=True):
            every = obvious_log_likelihoods(published, prompt + tokens)[len(prompt) - 1 :]
            assert own == pytest.approx(every[range(len(tokens)), tokens], abs=1e-4)


def test_nothing_half_read_is_given_once_it_is_late(tmp_path):
    answers = iter([False, False, False, True, True])
    continuations = Continuations(tiny(tmp_path)[1], "a", lambda: next(answers))
    assert len(continuations.log_likelihoods(["ab"])) == 1
    assert continuations.log_likelihoods(["ab", "ba"]) == []
    assert continuations.log_likelihoods(["ba"]) == []


def test_the_real_model_agrees_with_the_transformers_library(real_model):
    """The figures are that library's, on PyTorch in single precision."""
    continuations = Continuations(read_model(real_model), "It was raining cats and")
    [found] = continuations.log_likelihoods([" dogs and frogs."])
    assert found == pytest.approx([-0.086, -3.129, -6.071, -1.312], abs=0.002)


def test_a_file_with_its_scales_folded_in_as_release_1_1_wrote_it_scores_the_same(tmp_path):
    _, model = tiny(tmp_path)
    folded = {name: each for name, each in model.weights.items() if not name[0].isdigit()}
    for name, each in model.weights.items():
        if name[0].isdigit() and not name.endswith("_scale"):
            folded[name] = singles(each) * model.weights.get(f"{name}_scale", 1)
    old, new = (
        Continuations(each, "a b").log_likelihoods([" c a b"])[0]
        for each in (model._replace(weights=folded), model)
    )
    assert old == pytest.approx(new, abs=1e-4)
