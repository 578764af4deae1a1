"""A tiny language model with random weights, in the files that the model hub would have."""

import json
import string

import numpy as np
from safetensors.numpy import save_file

VOCABULARY = [
    "[UNK]",
    "dogs",
    ".",
    *string.ascii_letters,
    *(f"##{c}" for c in string.ascii_letters),
]
CONFIG = {
    "model_type": "llama",
    "hidden_size": 16,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "num_hidden_layers": 2,
    "rms_norm_eps": 1e-5,
    "rope_theta": 100,
    "bos_token_id": 0,
}
_TOKENIZER = {
    "version": "1.0",
    "added_tokens": [],
    "pre_tokenizer": {"type": "Whitespace"},
    "model": {
        "type": "WordPiece",
        "unk_token": "[UNK]",
        "continuing_subword_prefix": "##",
        "max_input_chars_per_word": 100,
        "vocab": {token: n for n, token in enumerate(VOCABULARY)},
    },
}


def write_tiny_model(folder, tied=True, **changes):
    """Returns its weights."""
    rng, shapes = np.random.default_rng(0), {"model.embed_tokens": (len(VOCABULARY), 16)}
    shapes |= {"model.norm": (16,)} | ({} if tied else {"lm_head": (len(VOCABULARY), 16)})
    for layer in range(2):
        own = {"input_layernorm": (16,), "post_attention_layernorm": (16,)}
        own |= {f"self_attn.{p}_proj": (8 if p in "kv" else 16, 16) for p in "qkvo"}
        own |= {"mlp.gate_proj": (24, 16), "mlp.up_proj": (24, 16), "mlp.down_proj": (16, 24)}
        shapes |= {f"model.layers.{layer}.{name}": shape for name, shape in own.items()}
    weights = {
        f"{name}.weight": rng.normal(len(shape) == 1, 0.3, shape).astype(np.float32)
        for name, shape in shapes.items()
    }
    folder.mkdir(exist_ok=True)
    save_file(weights, folder / "model.safetensors")
    (folder / "config.json").write_text(json.dumps(CONFIG | changes))
    (folder / "tokenizer.json").write_text(json.dumps(_TOKENIZER))
    return weights
