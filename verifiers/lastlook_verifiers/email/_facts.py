"""The facts, flattened, each with what kind of thing it is. A fact's name and its value both tell."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, Literal

from lastlook import CannotCheck
from lastlook_verifiers.email._message import ADDRESS
from lastlook_verifiers.reading.dates import Order, date_order, parse_date, read_dates

Kind = Literal[
    "secret", "date", "link", "mailbox", "account", "phone", "postal", "reference", "number", "text"
]

MAX_DEPTH = 30

_KIND_BY_NAME: tuple[tuple[Kind, re.Pattern[str]], ...] = (
    (
        "secret",
        re.compile(r"\b(password|passwd|secret|(api|access|private|secret) key|(api|access|auth) token)$"),
    ),
    ("phone", re.compile(r"\b(phone|telephone|tel|telefon|mobile|fax|hotline)( number| no)?$")),
    (
        "account",
        re.compile(
            r"\b(iban|bic|swift( code)?|sort code|routing( number)?|aba|bsb|blz|konto(nummer)?|clabe"
            r"|(bank|account|acct) (account|number|no)|account)$"
        ),
    ),
    (
        "postal",
        re.compile(r"\b(address( line)?( ?\d)?|street|strasse|anschrift|postcode|postal code|zip( code)?)$"),
    ),
    (
        "reference",
        re.compile(
            r"(\b(number|no|nr|num|id|ref|reference|code|invoice|order|po|ticket|case|contract|tracking"
            r"|rechnung|facture|factura|fatura|last ?4)s?|nummer|[号號])$"
        ),
    ),
)
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|\[\d+\]|[\W_]+")
_IBAN = re.compile(r"[A-Z]{2}\d\d(?: ?[A-Z0-9]){11,30}", re.IGNORECASE)
_LINK = re.compile(r"(?:https?://|www\.)\S+|(?:[a-z0-9-]+\.)+[a-z]{2,}/\S*", re.IGNORECASE)
_HOST = re.compile(r"(?:[a-z0-9-]+\.)+[a-z]{2,}", re.IGNORECASE)
_CODE = re.compile(r"(?=.*\d)(?:[A-Za-z#][\w#/.-]{2,}|\d+[-/][\w/-]+|0\d+|\d+[A-Z]+\d\w*)", re.ASCII)
_NUMBER = re.compile(r"[^\w\s]{0,2} ?(?:[A-Z]{3} )?\d[\d.,' ]*[^\w\s]?(?: ?[A-Z]{2,3})?")


@dataclass(frozen=True, eq=False)
class Fact:
    path: str
    """invoices[0].due_date"""
    value: Any
    kind: Kind
    row: str = ""
    """The list item that it belongs to: invoices[0]."""
    days: tuple[date, ...] = ()
    """The day that a date is; two, where the facts leave the order of day and month open."""

    @cached_property
    def text(self) -> str:
        return str(self.value).strip()

    @cached_property
    def words(self) -> str:
        return words(self.path)

    @cached_property
    def name(self) -> str:
        """The words of the last part of the path."""
        return words(self.path.rpartition(".")[2])

    @cached_property
    def column(self) -> str:
        """The path without its indices: invoices.due_date."""
        return re.sub(r"\[\d+\]", "", self.path)

    def __str__(self) -> str:
        return f"{self.path} is {self.days[0] if len(self.days) == 1 else self.text}"


class Facts:
    def __init__(self, facts: Mapping[str, Any], order: Order | None) -> None:
        leaves = list(_leaves(facts, "", "", 0))
        order = order or date_order(v for _, v, _ in leaves if isinstance(v, str) and v[:1].isdigit())
        self.all = [_classify(path, value, row, order) for path, value, row in leaves]
        self._by_kind = defaultdict(list)
        for fact in self.all:
            self._by_kind[fact.kind].append(fact)

    def of(self, *kinds: Kind) -> list[Fact]:
        return [fact for kind in kinds for fact in self._by_kind.get(kind, ())]

    @cached_property
    def prose(self) -> str:
        """Names, notes and signatures. A link, date or number inside one is backed by the facts too."""
        return "\n".join(dict.fromkeys(fact.text for fact in self.of("text", "postal")))

    @cached_property
    def plain_prose(self) -> str:
        return f" {plain(self.prose)} "

    def named(self, name: str) -> list[Fact]:
        """The facts at or under a dotted name, in every row; else those of that name at any depth."""
        paths = [(f".{fact.column}.", fact) for fact in self.all]
        found = [fact for path, fact in paths if path.startswith(f".{name}.") or fact.path == name]
        found = found or [fact for path, fact in paths if path.endswith(f".{name}.")]
        if not found:
            known = listed(dict.fromkeys(path.strip(".") for path, _ in paths), 20) or "none"
            raise CannotCheck(
                f"must_state names '{name}', but no fact of that name has a value (facts: {known})"
            )
        return found


def words(name: str) -> str:
    return " ".join(filter(None, _WORD_BREAK.split(name))).lower()


def plain(text: str) -> str:
    """Words alone, without case or accents."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).casefold()
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare)))


def listed(items: Iterable[object], most: int = 4) -> str:
    names = list(dict.fromkeys(map(str, items)))
    return "; ".join(names[:most]) + (f"; and {len(names) - most} more" if len(names) > most else "")


def _leaves(value: Any, path: str, row: str, depth: int) -> Iterator[tuple[str, Any, str]]:
    if depth > MAX_DEPTH:
        raise CannotCheck(f"the facts are nested more than {MAX_DEPTH} deep")
    if isinstance(value, Mapping):
        for index, (key, item) in enumerate(value.items()):
            if path and isinstance(item, Mapping) and _CODE.fullmatch(str(key)):  # rows keyed by their number
                yield from _leaves({"id": key, **item}, f"{path}[{index}]", f"{path}[{index}]", depth + 1)
            else:
                yield from _leaves(item, f"{path}.{key}" if path else str(key), row, depth + 1)
    elif isinstance(value, list | tuple):
        for index, item in enumerate(value):
            inner = f"{path}[{index}]"
            yield from _leaves(item, inner, row or (inner if isinstance(item, Mapping) else ""), depth + 1)
    elif value is not None and not isinstance(value, bool) and str(value).strip():
        yield path, value, row


def _classify(path: str, value: Any, row: str, order: Order | None) -> Fact:
    text, name = str(value).strip(), words(path)
    by_name = next((kind for kind, pattern in _KIND_BY_NAME if pattern.search(name)), None)
    may_be_date = by_name is None and (not text.isdigit() or re.search("dat|due|deadline", name))
    if (isinstance(value, date) or may_be_date) and (days := _days(value, order)):
        return Fact(path, value, "date", row, days)
    return Fact(path, value, _kind(text, name, by_name), row)


def _kind(text: str, name: str, by_name: Kind | None) -> Kind:
    if by_name == "secret":
        return by_name
    if len(text) > 2_000:
        return "text"
    if _LINK.fullmatch(text) or (_HOST.fullmatch(text) and re.search("url|site|link|domain", name)):
        return "link"
    if ADDRESS.search(text) and (ADDRESS.fullmatch(text) or text.endswith(">") or "mail" in name):
        return "mailbox"
    if by_name == "postal" or (by_name == "account" and re.search("bic|swift", name)):
        return by_name
    if by_name and len(text) <= 50 and re.search(r"\d", text):
        return by_name
    if _IBAN.fullmatch(text) and sum(map(str.isdigit, text)) > 9:
        return "account"
    if len(text) <= 50 and _CODE.fullmatch(text):
        return "reference"
    return "number" if _NUMBER.fullmatch(text) else "text"


def _days(value: Any, order: Order | None) -> tuple[date, ...]:
    if isinstance(value, str) and (_NUMBER.fullmatch(value) and value.count(".") == 1):
        return ()
    try:
        return (parse_date(value, order=order),)
    except ValueError:
        text = str(value).strip()
        whole = [w for w in read_dates(text[:40]) if w.span[0] == 0 and len(text) - w.span[1] < 13]
        return tuple(day for w in whole if not w.doubtful for r in w.readings if (day := r.as_date()))
