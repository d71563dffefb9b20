"""JSON in which facts keep every digit."""

from decimal import Decimal
from typing import Any

import simplejson

from lastlook.host import parse_json, plain


def dumps(value: Any, *, sort_keys: bool = False) -> str:
    """In ASCII, since a draft may hold half a surrogate pair. A decimal is a number: "7.125" is ambiguous."""
    return simplejson.dumps(
        value, default=plain, allow_nan=True, namedtuple_as_object=False, sort_keys=sort_keys
    )


def loads(text: str, name: str = "the JSON") -> Any:
    """Fractions under a key `facts` are decimals, and all others floats. A repeated key is BadInput."""
    return _floats(parse_json(text, name))


def _floats(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: item if key == "facts" else _floats(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_floats(item) for item in value]
    return float(value) if isinstance(value, Decimal) else value
