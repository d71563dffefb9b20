"""What a name says about its value: `late_fee` is a fee, and `days_overdue` a count."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from lastlook_verifiers.reading import LANGUAGES, Words, parse_number, tokenise, words
from lastlook_verifiers.reading.tokens import plain_tokens

PERIODS = frozenset({"hour", "day", "week", "month", "year"})
_ROLES = (
    *("refund", "interest", "shipping", "fee", "net", "tax", "discount", "credit", "deposit", "instalment"),
    *("due", "paid", "price", "total", "amount"),
)
"""Where a name's words disagree, the first of these wins: `late_fee_total` is a fee."""
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


class Meaning(NamedTuple):
    unit: str
    """money, rate, count, currency or id"""
    role: str
    kinds: frozenset[str]
    """Every list under [amounts.names] that holds a word of the name."""
    words: frozenset[str]
    own: frozenset[str]
    """Its words that give no role, and so tell it from others: "restocking"."""


def spoken(name: str) -> str:
    """`invoices.lateFee` is "late Fee"."""
    return _HUMP.sub(" ", name.rpartition(".")[2]).replace("_", " ").strip()


def singular(word: str) -> str:
    return word[:-1] if len(word) > 3 and word[-1] == "s" else word


@lru_cache(maxsize=4096)
def meaning_of(name: str) -> Meaning:
    tokens = [token for token in plain_tokens(spoken(name)) if token.kind != "mark"]
    cues = _names().find(tokens)
    kinds = frozenset().union(*(cue.kinds for cue in cues))
    # What follows "per" or "after" only qualifies: `price_per_day` is no count, `total_with_tax` no tax.
    end = next((cue.start for cue in cues if cue.start and cue.kinds & {"each", "qualifier"}), len(tokens))
    head = [cue for cue in cues if cue.start < end]
    role = next((role for role in _ROLES if any(role in cue for cue in head)), "")
    last = head[-1].kinds if head and head[-1].end == end else frozenset()
    if "currency" in last:
        unit = "currency"
    elif "id" in last or ("document" in last and len(tokens) == 1):
        unit = "id"
    elif "rate" in last or "exchange" in kinds or (head[1:] and "rate" in head[0]):
        unit = "rate"
    elif "each" not in kinds and ("count" in last or (head and not head[0].start and "count" in head[0])):
        unit = "count"
    else:
        unit = "money"
    covered = {at: cue.kinds for cue in cues for at in range(cue.start, cue.end)}
    named = {at: singular(t.text) for at, t in enumerate(tokens) if "filler" not in covered.get(at, ())}
    own = (word for at, word in named.items() if covered.get(at, frozenset()).isdisjoint(_ROLES))
    return Meaning(unit, role, kinds, frozenset(named.values()), frozenset(own))


@lru_cache(maxsize=4096)
def currency_codes(mark: str) -> frozenset[str]:
    """The ISO codes that "usd", "€" or "euros" can mean."""
    is_code = len(mark) == 3 and mark.isascii()
    figure = parse_number(f"5 {mark.upper() if is_code else mark}") if 0 < len(mark) <= 30 else None
    return figure.currencies if figure else frozenset()


def currency_in(name: str) -> frozenset[str]:
    """That of `amount_eur`. Some codes, such as ALL and TOP, are words too."""
    parts = tokenise(spoken(name))
    codes = [word for word in parts if len(word) == 3 and len(parts) > 1 and not _names().kinds(word)]
    return next(filter(None, map(currency_codes, codes)), frozenset())


@cache
def _names() -> Words:
    lists: dict[str, str] = {}
    for language in LANGUAGES:
        for kind, listing in words("amounts", language).data.get("names", {}).items():
            lists[kind] = f"{lists.get(kind, '')}\n{listing}"
    return Words(lists)
