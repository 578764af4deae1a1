"""Reads a Llama-style model as the model hub publishes it, and lays it out for `Transformer`."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from loaders.job import LoadError
from service.models.model_file import Damaged, mapped
from service.models.transformer import Geometry, singles
from service.words.arrays import Array, Arrays

CONFIG, TOKENIZER, WEIGHTS = FILES = ("config.json", "tokenizer.json", "model.safetensors")
# Each is a variation that `Transformer` does not have.
_PLAIN = {
    "model_type": "llama",
    "hidden_act": "silu",
    "attention_bias": False,
    "mlp_bias": False,
    "rope_scaling": None,
    "rope_interleaved": False,
}


class Converted(NamedTuple):
    weights: Arrays
    geometry: Geometry
    tokenizer: str


def read_geometry(path: Path) -> Geometry:
    """The model's sizes, from its config.json."""
    try:
        config = json.loads(path.read_bytes())
        rope = config.get("rope_parameters") or config
        stated = config | (
            {"rope_scaling": rope} if rope.get("rope_type") not in (None, "default") else {}
        )
        for name, plain in _PLAIN.items():
            if stated.get(name, plain) != plain:
                raise LoadError(
                    f"This model has {name} = {stated[name]}, and Anagrid runs only plain "
                    "Llama-style models, such as those of the SmolLM2 family."
                )
        return _geometry(config, rope)
    except (ValueError, KeyError, TypeError, AttributeError, ZeroDivisionError) as error:
        raise LoadError(f"{path} is not a model's configuration ({error!r}).") from None


def _geometry(config: dict[str, Any], rope: dict[str, Any]) -> Geometry:
    heads = int(config["num_attention_heads"])
    return Geometry(
        int(config["num_hidden_layers"]),
        heads,
        int(config.get("num_key_value_heads") or heads),
        int(config.get("head_dim") or config["hidden_size"] // heads),
        float(rope.get("rope_theta", 10_000)),
        float(config["rms_norm_eps"]),
        int(config["bos_token_id"]),
    )


def converted(folder: Path) -> Converted:
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise LoadError(f"{folder} has no {missing[0]}. A model's folder has {', '.join(FILES)}.")
    geometry = read_geometry(folder / CONFIG)
    try:
        weights = _laid_out(mapped(folder / WEIGHTS).tensors, geometry)
    except Damaged as error:
        raise LoadError(f"{folder / WEIGHTS} cannot be used: {error}.") from None
    except (KeyError, ValueError) as error:
        raise LoadError(f"{folder / WEIGHTS} does not match its {CONFIG} ({error!r}).") from None
    return Converted(weights, geometry, _tokenizer(folder / TOKENIZER))


def _laid_out(published: Arrays, geometry: Geometry) -> Arrays:
    """Projections of one input are stacked. Matrices keep their published precision."""

    def scale(name: str) -> Array:
        return singles(published[f"{name}.weight"])

    def stacked(*names: str) -> Array:
        return np.vstack([published[f"{name}.weight"] for name in names])

    weights = {"input": published["model.embed_tokens.weight"], "output_scale": scale("model.norm")}
    if "lm_head.weight" in published:
        weights["output"] = published["lm_head.weight"]
    for layer in range(geometry.layers):
        own = f"model.layers.{layer}"
        weights |= {
            f"{layer}.attend": stacked(*(f"{own}.self_attn.{each}_proj" for each in "qkv")),
            f"{layer}.attend_scale": scale(f"{own}.input_layernorm"),
            f"{layer}.attended": stacked(f"{own}.self_attn.o_proj"),
            f"{layer}.widen": stacked(f"{own}.mlp.gate_proj", f"{own}.mlp.up_proj"),
            f"{layer}.widen_scale": scale(f"{own}.post_attention_layernorm"),
            f"{layer}.narrow": stacked(f"{own}.mlp.down_proj"),
        }
    return weights


def _tokenizer(path: Path) -> str:
    from tokenizers import Tokenizer  # noqa: PLC0415 - optional

    try:
        Tokenizer.from_str(text := path.read_text(encoding="utf-8")).compile()
    except Exception as error:  # noqa: BLE001 - the library raises nothing narrower
        raise LoadError(f"{path} is not a tokenizer ({error}).") from None
    return text
