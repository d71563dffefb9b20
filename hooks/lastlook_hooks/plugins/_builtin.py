"""`embedder: builtin`: a small multilingual BERT, run with NumPy on its makers' own weights.

Libraries that do this need PyTorch or a converted copy of the model, or hold Python's lock while they work.
"""

import threading
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from safetensors import safe_open
from threadpoolctl import ThreadpoolController
from tokenizers import Tokenizer

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_LAYERS, _HEADS = 12, 12
_WORDS = "embeddings.word_embeddings.weight"
"""Four fifths of the file, of which a text needs a few rows. It stays on the disk."""
_pools, _turn = ThreadpoolController(), threading.Lock()


def embed(texts: Sequence[str]) -> list[list[float]]:
    tokenizer, weights = load()
    vectors = []
    for text in texts:
        # On a busy machine, BLAS's threads wait for each other far longer than the work takes.
        with _turn, _pools.limit(limits=1, user_api="blas"):
            vectors.append(_encode(weights, tokenizer.encode(text).ids).mean(axis=0).tolist())
    return vectors


@cache
def load() -> tuple[Any, dict[str, Any]]:
    def file(name: str) -> str:
        cached = try_to_load_from_cache(MODEL, name)
        return cached if isinstance(cached, str) else hf_hub_download(MODEL, name)

    tokenizer: Any = Tokenizer.from_file(file("tokenizer.json"))  # it cuts a text at 128 tokens
    if hasattr(tokenizer, "compile"):  # from version 1, which CrewAI does not allow
        tokenizer = tokenizer.compile()
    saved: Any = safe_open(file("model.safetensors"), "numpy")
    weights = {name: saved.get_tensor(name) for name in {*saved.keys()} - {_WORDS}}
    return tokenizer, weights | {_WORDS: saved.get_slice(_WORDS)}


def _encode(weights: dict[str, Any], ids: list[int]) -> Any:
    def dense(x: Any, name: str) -> Any:
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def normed(x: Any, name: str) -> Any:
        x = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-12)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    x = np.concatenate([weights[_WORDS][id : id + 1] for id in ids])
    x = x + weights["embeddings.position_embeddings.weight"][: len(ids)]
    x = normed(x + weights["embeddings.token_type_embeddings.weight"][0], "embeddings")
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
