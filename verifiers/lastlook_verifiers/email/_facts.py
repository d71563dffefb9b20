"""The facts, flattened, each with what kind of thing it is. A fact's name and its value both tell."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import islice
from typing import Any

from lastlook import CannotCheck
from lastlook_verifiers.reading import MAX_TEXT, Document, Order, date_order, parse_date, read_dates, words
from lastlook_verifiers.reading.language import WORD, addresses_in
from lastlook_verifiers.reading.lazy import lazy, regex
from lastlook_verifiers.reading.tokens import plain_tokens, tokenise

MAX_DEPTH = 30
ROLES = ("today", "deadline", "due", "paid", "issued", "delivery", "shipped", "ordered", "start", "end")
"""What a date can be the date of. The first that fits a name is that name's."""

Rows = frozenset[str]
NO_ROWS: Rows = frozenset()

_BY_NAME = ("secret", "phone", "account", "postal", "reference")
_IBAN = regex(r"[A-Z]{2}\d\d(?: ?[A-Z0-9]){11,30}", re.IGNORECASE)
_HOST = regex(r"(?:[a-z0-9-]+\.)+[a-z]{2,}(/\S*)?", re.IGNORECASE)
_CODE = regex(r"(?=.*\d)(?:[A-Za-z#][\w#/.-]{2,}|\d+[-/][\w/-]+|0\d+|\d+[A-Z]+\d\w*)", re.ASCII)
_NUMBER = regex(r"-?[^\w\s]{0,2} ?(?:[A-Z]{3} )?\d[\d.,' ]*[^\w\s]?(?: ?[A-Z]{2,3})?")


@dataclass(frozen=True, eq=False)
class Fact:
    path: str
    """invoices[0].due_date"""
    column: str
    """invoices.due_date"""
    row: str
    """The list item that it belongs to: invoices[0]."""
    text: str
    kind: str
    """One of _BY_NAME, "date", "link", "mailbox", "number" or "text"."""
    named: frozenset[str]
    """The lists under [fact_names] that its name has a word of."""
    days: tuple[date, ...] = ()
    """The day that a date is; two, where the facts leave the order of day and month open."""

    @property
    def role(self) -> str:
        return next((role for role in ROLES if role in self.named), "")

    def __str__(self) -> str:
        return f"{self.path} is {self.days[0] if len(self.days) == 1 else self.text}"


class Index:
    """Facts by a key. A look-up takes no longer for a long list of rows than for a short one."""

    def __init__(self, pairs: Iterable[tuple[Hashable, Fact]]) -> None:
        self._by_row: dict[tuple[Hashable, str], list[Fact]] = defaultdict(list)
        self._by_list: dict[Hashable, dict[str, dict[tuple[str, str], Fact]]] = {}
        for key, fact in pairs:
            self._by_row[key, fact.row].append(fact)
            lists = self._by_list.setdefault(key, {})
            lists.setdefault(_list_of(fact.row), {}).setdefault((fact.column, fact.text), fact)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._by_list

    def get(self, keys: Iterable[Hashable], rows: Rows = NO_ROWS) -> Iterator[Fact]:
        """Those that can be said of these rows: their own, and those that are in none of their lists."""
        lists = set(map(_list_of, rows))
        for key in keys:
            for row in sorted(rows):
                yield from self._by_row.get((key, row), ())
            for name, facts in self._by_list.get(key, {}).items():
                yield from () if name in lists else facts.values()


class Facts:
    def __init__(self, facts: Mapping[str, Any], order: Order | None) -> None:
        leaves = list(_leaves(facts, "", "", "", 0))
        dates = (value for *_, value in leaves if isinstance(value, str) and re.match(r"\d\d?[-/]", value))
        self.order = order
        order = order or date_order(dates)
        self.all = [_classify(*leaf, order) for leaf in leaves]
        self._by_kind = defaultdict(list)
        for fact in self.all:
            self._by_kind[fact.kind].append(fact)

    def of(self, *kinds: str) -> list[Fact]:
        return [fact for kind in kinds for fact in self._by_kind.get(kind, ())]

    @lazy
    def dates(self) -> Index:
        """By role, by month and day, and by month alone."""
        return Index(
            (key, fact)
            for fact in self.of("date")
            for day in fact.days
            for key in (fact.role, (day.month, day.day), (day.month, None))
        )

    @lazy
    def periods(self) -> Index:
        """Those such as `terms_days`, by whether they count the time overdue."""
        units = {"hours", "days", "weeks", "months"}
        counts = (fact for fact in self.of("number") if fact.text.isdecimal() and fact.named & units)
        return Index(("overdue" in fact.named, fact) for fact in counts)

    @lazy
    def today(self) -> date | None:
        return next((fact.days[0] for fact in self.dates.get(["today"]) if not fact.days[1:]), None)

    @lazy
    def prose(self) -> Document:
        """Names, notes and signatures. A link, date or number inside one is backed by the facts too."""
        texts = dict.fromkeys(fact.text for fact in self.of("text", "postal"))
        return Document("\n\n".join(["", ".", *texts])[:MAX_TEXT])

    @lazy
    def words(self) -> set[str]:
        """Of every name and value, as `plain` gives them."""
        texts = {text for fact in self.all for text in (fact.text, _spaced(fact.column))}
        return set(plain(" ".join(texts)))

    def named(self, name: str) -> list[Fact]:
        """The facts at or under a dotted name, in every row; else those of that name at any depth."""
        paths = [(f".{fact.column}.", fact) for fact in self.all]
        found = [fact for path, fact in paths if path.startswith(f".{name}.") or fact.path == name]
        found = found or [fact for path, fact in paths if path.endswith(f".{name}.")]
        if not found:
            known = listed(dict.fromkeys(fact.column for fact in self.all), 20) or "none"
            raise CannotCheck(
                f"must_state names '{name}', but no fact of that name has a value (facts: {known})"
            )
        return found


def plain(text: str) -> list[str]:
    """Words and digits, without case or accents. "Müller", "Mueller" and "MULLER" are one."""
    if not text.isascii():
        bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
        text = unicodedata.normalize("NFC", bare)
    return [token for token in tokenise(re.sub("(?<=[aou])e", "", text.casefold())) if token.isalnum()]


def listed(items: Iterable[object], most: int = 4) -> str:
    names = [str(item) for item in islice(items, most + 1)]
    return "; ".join(names[:most]) + "; and more" * (len(names) > most)


def name_words(fact: Fact) -> list[str]:
    return WORD.findall(_spaced(fact.column).lower())


def _spaced(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]", " ", name)


def _list_of(row: str) -> str:
    return row.partition("[")[0]


def _leaves(value: Any, path: str, column: str, row: str, depth: int) -> Iterator[tuple[str, str, str, Any]]:
    if depth > MAX_DEPTH:
        raise CannotCheck(f"the facts are nested more than {MAX_DEPTH} deep")
    if isinstance(value, Mapping):
        dot = "." * bool(path)
        for index, (key, item) in enumerate(value.items()):
            if path and isinstance(item, Mapping) and _CODE.fullmatch(str(key)):  # rows keyed by their number
                inner = f"{path}[{index}]"
                yield from _leaves({"id": key, **item}, inner, column, inner, depth + 1)
            else:
                yield from _leaves(item, f"{path}{dot}{key}", f"{column}{dot}{key}", row, depth + 1)
    elif isinstance(value, list | tuple):
        for index, item in enumerate(value):
            inner = f"{path}[{index}]"
            yield from _leaves(item, inner, column, row or inner * isinstance(item, Mapping), depth + 1)
    elif value is not None and not isinstance(value, bool) and str(value).strip():
        yield path, column, row, value


@lru_cache(maxsize=1024)
def _read_name(column: str) -> tuple[frozenset[str], str]:
    """Its lists, with the role of its last part before that of the rest; and the kind that its end gives."""
    lexicon, tokens = words("fact_names"), plain_tokens(_spaced(column))
    cues = lexicon.find(tokens)
    named = frozenset().union(*(cue.kinds for cue in cues))
    if roles := lexicon.found(_spaced(column.rpartition(".")[2])).intersection(ROLES):
        named = named.difference(ROLES) | roles
    if column.lower() == "date":
        named |= {"issued"}
    at_end = cues[-1].kinds if cues and cues[-1].end == len(tokens) else frozenset()
    return named, next((kind for kind in _BY_NAME if kind in at_end), "")


def _classify(path: str, column: str, row: str, value: Any, order: Order | None) -> Fact:
    text, (named, by_name) = str(value).strip(), _read_name(column)
    may_be_date = not by_name and (not text.isdigit() or not named.isdisjoint(["date", *ROLES]))
    days = _days(value, text, order) if may_be_date or isinstance(value, date) else ()
    return Fact(path, column, row, text, "date" if days else _kind(text, named, by_name), named, days)


def _kind(text: str, named: frozenset[str], by_name: str) -> str:
    if by_name == "secret" or len(text) > 2_000:
        return "secret" if by_name == "secret" else "text"
    if "@" in text and "://" not in text and (" " not in text or text.endswith(">") or "mailbox" in named):
        return "mailbox"
    host = _HOST.fullmatch(text)
    if (host and (host[1] or "link" in named)) or (" " not in text and addresses_in(text)):
        return "link"
    if by_name == "postal" or "bic" in named or (by_name and len(text) <= 50 and re.search(r"\d", text)):
        return by_name or "text"
    if _IBAN.fullmatch(text) and sum(map(str.isdigit, text)) > 9:
        return "account"
    if len(text) <= 50 and _CODE.fullmatch(text):
        return "reference"
    return "number" if _NUMBER.fullmatch(text) else "text"


def _days(value: Any, text: str, order: Order | None) -> tuple[date, ...]:
    if len(text) < 6 or (_NUMBER.fullmatch(text) and text.count(".") == 1) or not re.search(r"\d", text):
        return ()
    try:
        return (parse_date(value, order=order),)
    except ValueError:
        whole = [one for one in read_dates(text[:40]) if one.span[0] == 0 and len(text) - one.span[1] < 13]
        return tuple(day for one in whole if not one.doubtful for r in one.readings if (day := r.as_date()))
