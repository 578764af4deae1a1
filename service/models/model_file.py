"""The file of an installed language model: its weights, geometry and tokenizer, as safetensors.

The weights are mapped read-only, so every process on a machine shares one copy. They keep their
published precision, which halves the memory, and are widened a few rows at a time as they are used.
"""

import json
import zlib
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np

from service.models.transformer import Geometry, Transformer
from service.words.arrays import Array, Arrays

# NumPy has no bfloat16, so that is mapped, and written, as its bits.
_TYPES = {"F32": "<f4", "F16": "<f2", "BF16": "<u2", "U16": "<u2"}
_MAX_HEADER_BYTES = 100_000_000


class Damaged(Exception):
    """The model's file cannot be used. The message says why, as in `it is cut short`."""


class Mapped(NamedTuple):
    tensors: Arrays
    notes: dict[str, str]


def has_runtime() -> bool:
    return all(map(find_spec, ("safetensors", "tokenizers")))


def mapped(path: Path) -> Mapped:
    """Any safetensors file of floats. The library itself would copy them."""
    try:
        data = np.asarray(np.memmap(path, np.uint8, "r"))
        start = 8 + int.from_bytes(data[:8].tobytes(), "little")
        header = json.loads(data[8 : min(start, _MAX_HEADER_BYTES)].tobytes())
        notes, tensors = header.pop("__metadata__", {}), {}
        for name, tensor in header.items():
            first, last = (start + offset for offset in tensor["data_offsets"])
            if last > len(data):
                raise Damaged("it is cut short")
            if tensor["dtype"] not in _TYPES:
                raise Damaged(f"its weights are {tensor['dtype']}, and not plain floats")
            tensors[name] = data[first:last].view(_TYPES[tensor["dtype"]]).reshape(tensor["shape"])
    except (ValueError, KeyError, TypeError, AttributeError):
        raise Damaged("it is not a whole safetensors file") from None
    return Mapped(tensors, notes)


def write_model(path: Path, weights: Arrays, geometry: Geometry, tokenizer: str, name: str) -> None:
    """`name` is its name on the model hub, if it came from there."""
    from safetensors.numpy import save_file  # noqa: PLC0415 - optional

    notes = {"geometry": json.dumps(geometry._asdict()), "tokenizer": tokenizer, "name": name}
    save_file(weights, path, notes | {"checksum": _checksum(weights, notes)})


def read_model(path: Path) -> Transformer:
    """Checking every byte takes a moment, and brings the weights into memory."""
    from tokenizers import Tokenizer  # noqa: PLC0415 - optional

    weights, notes = mapped(path)
    if notes.pop("checksum", None) != _checksum(weights, notes):
        raise Damaged("its checksum is wrong")
    weights.setdefault("output", weights["input"])
    tokenizer = Tokenizer.from_str(notes["tokenizer"]).compile()
    return Transformer(Geometry(**json.loads(notes["geometry"])), weights, tokenizer)


def _checksum(weights: Mapping[str, Array], notes: Mapping[str, str]) -> str:
    shapes = {name: weights[name].shape for name in weights}
    checksum = zlib.crc32(json.dumps([notes, shapes], sort_keys=True).encode())
    for name in sorted(weights):
        checksum = zlib.crc32(weights[name].data, checksum)
    return f"{checksum:08x}"
