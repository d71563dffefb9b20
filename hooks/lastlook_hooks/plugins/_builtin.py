"""`embedder: builtin`: a small multilingual BERT, run with NumPy on its makers' own weights.

Libraries that do this need PyTorch or a converted copy of the model, or hold Python's lock while they work.
"""

import threading
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from safetensors.numpy import load_file
from tokenizers import Tokenizer

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_LAYERS, _HEADS, _TOKENS = 12, 12, 128
_loading = threading.Lock()


def embed(texts: Sequence[str]) -> list[list[float]]:
    with _loading:
        tokenizer, weights = _load()
    return [_encode(weights, tokenizer.encode(text).ids).mean(axis=0).tolist() for text in texts]


@cache
def _load() -> tuple[Any, dict[str, Any]]:
    def file(name: str) -> str:
        cached = try_to_load_from_cache(MODEL, name)
        return cached if isinstance(cached, str) else hf_hub_download(MODEL, name)

    tokenizer = Tokenizer.from_file(file("tokenizer.json"))
    tokenizer.enable_truncation(_TOKENS)
    return tokenizer, load_file(file("model.safetensors"))


def _encode(weights: dict[str, Any], ids: list[int]) -> Any:
    def dense(x: Any, name: str) -> Any:
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def normed(x: Any, name: str) -> Any:
        x = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-12)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    rows = {"word": ids, "position": slice(len(ids)), "token_type": 0}
    x = normed(
        sum(weights[f"embeddings.{kind}_embeddings.weight"][at] for kind, at in rows.items()), "embeddings"
    )
    for layer in (f"encoder.layer.{number}" for number in range(_LAYERS)):
        query, key, value = (
            dense(x, f"{layer}.attention.self.{part}").reshape(len(ids), _HEADS, -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(1, 2) / key.shape[-1] ** 0.5
        scores = np.exp(scores - scores.max(-1, keepdims=True))
        heard = (scores / scores.sum(-1, keepdims=True) @ value).swapaxes(0, 1).reshape(x.shape)
        x = normed(x + dense(heard, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        inner = dense(x, f"{layer}.intermediate.dense")
        gelu = inner * (1 + np.tanh(0.7978846 * inner * (1 + 0.044715 * inner * inner))) / 2
        x = normed(x + dense(gelu, f"{layer}.output.dense"), f"{layer}.output")
    return x
