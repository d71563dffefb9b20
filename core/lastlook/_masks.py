"""Keeping a secret that a verifier has found out of all that is stored or printed."""

import re
from collections.abc import Collection, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any


def masked(value: Any, secrets: Collection[str]) -> Any:
    """A copy of any record or plain data. Texts keep their length, so that spans still hold."""
    # Another verifier may quote the same digits with other separators between them.
    longest_first = sorted(secrets, key=len, reverse=True)
    letters = (map(re.escape, re.sub(r"[\s-]", "", one) or one) for one in longest_first)
    pattern = re.compile("|".join(r"[\s,.'-]*?".join(each) for each in letters))

    def mask(value: Any) -> Any:
        if isinstance(value, str):
            return pattern.sub(lambda found: re.sub(r"\S", "•", found[0]), value)
        if is_dataclass(value) and not isinstance(value, type):
            return replace(
                value, **{f.name: mask(getattr(value, f.name)) for f in fields(value) if f.repr or f.compare}
            )
        if isinstance(value, Mapping):
            return {mask(key): mask(item) for key, item in value.items()}
        if type(value) in (list, tuple):
            return type(value)(map(mask, value))
        return mask(str(value)) if pattern.search(str(value)) else value

    return mask(value) if secrets else value
