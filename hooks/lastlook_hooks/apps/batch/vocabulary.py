"""The words of ledgers, from the reader's language files."""

import re
import unicodedata
from functools import cache
from typing import Literal, get_args

from lastlook_verifiers.figures import words

Column = Literal[
    "customer", "customer_id", "contact", "email", "language", "invoice", "issued", "due",
    "total", "paid", "open", "currency", "kind", "status", "side", "disputed",
]  # fmt: skip
Meaning = Literal["debt", "credit", "paid", "partly_paid", "not_due", "disputed", "ignore"]


def key(text: str) -> str:
    """A heading or a value, whatever its letter case, spaces and punctuation."""
    return re.sub(r"[^\w#]|_", "", unicodedata.normalize("NFKC", text).casefold())


@cache
def headings(role: str) -> list[str]:
    """The keys of a role's usual headings, the likeliest first."""
    return [key(heading) for heading in words("ledger_headings").phrases(role)]


def meanings(section: str = "ledger_values") -> dict[str, Meaning]:
    return {key(value): one for one in get_args(Meaning) for value in words(section).phrases(one)}


def remarked(cell: str) -> list[Meaning]:
    """What some words within a free text speak of."""
    return [meaning for meaning, pattern in _remarks().items() if pattern.search(cell)]


def says_no(cell: str) -> bool:
    return not cell or "no" in words("ledger_values").kinds(cell)


def says_total(cell: str) -> bool:
    return bool(_total().search(cell[:200]))


def totalled_group(cell: str) -> str | None:
    """The name in "Total for Acme"."""
    match = _group_total().fullmatch(cell)
    return match and match[1]


@cache
def _remarks() -> dict[Meaning, re.Pattern[str]]:
    remarks = words("ledger_remarks")
    listed = (one for one in get_args(Meaning) if one in remarks.names)
    return {one: re.compile(rf"(?<![a-z]){remarks.pattern(one)}(?![a-z])", re.IGNORECASE) for one in listed}


@cache
def _total() -> re.Pattern[str]:
    total = _pattern("total")
    return re.compile(rf"(?:\A|\s){total}\W*\Z|\A\W*{total}(?!\w)", re.IGNORECASE)


@cache
def _group_total() -> re.Pattern[str]:
    return re.compile(rf"{_pattern('before_group')} (.+?)(?: {_pattern('after_group')})?", re.IGNORECASE)


def _pattern(kind: str) -> str:
    return words("ledger_totals").pattern(kind)
