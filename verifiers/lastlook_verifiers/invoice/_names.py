"""What invoices call their figures. JSON keys, column headings and row labels are read alike."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

from lastlook_verifiers import reading

LONGEST = 500
Field = Literal[
    "lines", "quantity", "unit_price", "line_total", "subtotal", "discount", "charge", "net", "tax_rate",
    "tax", "total", "paid", "rounding", "due", "currency", "ignore",
]  # fmt: skip


class Names:
    """The usual names, after those that the policy's `fields` gives."""

    def __init__(self, fields: Mapping[Field, str | Sequence[str]]) -> None:
        self._own: dict[str, list[str]] = {}
        for role, names in fields.items():
            for name in [names] if isinstance(names, str) else names:
                self._own.setdefault(words(name.rpartition(".")[2] or name), []).append(role)

    def own(self, name: str) -> list[str]:
        return self._own.get(words(name), [])

    def in_a_line(self, name: str) -> str | None:
        roles = [role for role in self.own(name) if role not in ("total", "subtotal", "due", "paid", "net")]
        return roles[0] if roles else _role(words(name), "line")

    def in_the_totals(self, name: str) -> str | None:
        roles = [role for role in self.own(name) if role not in ("quantity", "unit_price", "line_total")]
        return roles[0] if roles else _role(words(name), "totals")


def says(name: str, kind: str) -> bool:
    """Whether it holds a phrase of this list."""
    return bool(_pattern(kind).search(words(name)))


@lru_cache(maxsize=1024)
def words(name: str) -> str:
    """`unitPrice`, `UNIT_PRICE` and "Unit price:" are all "unit price"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name[:LONGEST])
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced)).casefold()
    return " ".join(re.findall(r"[^\W\d_]+|\d+|[%#]", unicodedata.normalize("NFC", plain)))


@lru_cache(maxsize=1024)
def _role(name: str, where: str) -> str | None:
    for role, *patterns in _known()[where]:
        if all(_pattern(pattern).search(name) for pattern in patterns):
            return str(role)
    return None


@cache
def _known() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("roles.toml").read_text(encoding="utf-8"))


@cache
def _pattern(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{_expanded(pattern)})(?!\S)")


def _expanded(pattern: str) -> str:
    def listed(kind: re.Match[str]) -> str:
        compound = _known()["compound"].get(kind[0])
        return f"(?:{_expanded(compound)})" if compound else reading.words("invoice").pattern(kind[0])

    return re.sub(r"[a-z_]+", listed, pattern)
