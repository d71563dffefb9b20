"""Fitting passages and earlier messages into the critic's context, by relevance."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from lastlook._meter import estimate_tokens

# Words, and for scripts that use no spaces, each pair of characters.
_TERM = re.compile(r"(?=([\u3040-\u9fff]{2}))|([^\W\u3040-\u9fff]+)")
_CHUNK = re.compile(r".{1,500}\Z|.{100,500}(?:[.!?]\s|[。！？\n])|.{100,500}\s|.{1,500}", re.DOTALL)


def fit(named: Sequence[tuple[str, str]], about: str, budget: int) -> tuple[list[str], tuple[str, ...]]:
    """The texts that are shown, each under its name, and a line for each that lost some."""
    if sum(estimate_tokens(content) for _, content in named) <= budget:
        return [f"{name}\n{content}" for name, content in named], ()

    chunks = {
        (i, j): text for i, (_, content) in enumerate(named) for j, text in enumerate(_CHUNK.findall(content))
    }
    wanted = _terms(about)
    shared = {place: _terms(text) & wanted for place, text in chunks.items()}
    holders = Counter(term for terms in shared.values() for term in terms)
    weight = {term: math.log((len(chunks) + 1) / count) for term, count in holders.items()}
    kept: dict[int, dict[int, str]] = {}
    for place in sorted(chunks, key=lambda place: -math.fsum(weight[term] for term in shared[place])):
        if (cost := estimate_tokens(chunks[place])) <= budget:
            budget -= cost
            kept.setdefault(place[0], {})[place[1]] = chunks[place]

    shown, cut = [], []
    for index, (name, content) in enumerate(named):
        parts = kept.get(index, {})
        if parts:
            pieces = (("" if j == 0 or j - 1 in parts else "[…] ") + parts[j] for j in sorted(parts))
            shown.append(f"{name}\n{''.join(pieces)}")
        if lost := len(content) - sum(map(len, parts.values())):
            cut.append(f"{name}: {lost:,} of {len(content):,} characters cut")
    return shown, tuple(cut)


def source(number: int, source: Any) -> tuple[str, str]:
    if isinstance(source, Mapping) and "content" in source:
        score = "" if source.get("score") is None else f" (retrieval score {source['score']})"
        return f"[{number}] {source.get('source') or ''}".strip() + score, str(source["content"])
    return f"[{number}]", str(source)


def _terms(text: str) -> set[str]:
    return {pair or word for pair, word in _TERM.findall(text.casefold())}
