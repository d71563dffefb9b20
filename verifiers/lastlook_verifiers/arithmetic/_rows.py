"""The texts in the facts. A row is known by those that are its alone, such as its number, or by its dates."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property, lru_cache

from lastlook_verifiers.arithmetic._facts import Row
from lastlook_verifiers.arithmetic._ledger import Ledger, Quantity
from lastlook_verifiers.arithmetic._names import meaning_of
from lastlook_verifiers.reading import Words, parse_date, words

_LONGEST = 80
"""A longer text is a note, and no name."""


class Rows:
    def __init__(self, ledger: Ledger, labels: Mapping[str, Sequence[str]]) -> None:
        self.ledger, self.labels = ledger, labels
        self.dates: dict[Row, dict[str, date]] = {}
        self._texts: dict[Row, dict[str, str]] = {}
        for row in ledger.facts.rows:
            numbers = {quantity.name for quantity in ledger.by_row[row]}
            dates, texts = self.dates.setdefault(row, {}), self._texts.setdefault(row, {})
            for name, value in row.fields.items():
                if name in numbers or value is None or meaning_of(name).unit == "currency":
                    continue
                if day := _as_date(str(value)[:_LONGEST]):
                    dates[name] = day
                elif any(map(str.isalnum, text := str(value).strip())) and len(text) <= _LONGEST:
                    texts[name] = text
        counts = Counter(
            text for row, texts in self._texts.items() if row.parent for text in {*texts.values()}
        )
        self.names = {
            row: [
                text
                for name, text in sorted(texts.items(), key=lambda item: meaning_of(item[0]).unit != "id")
                if counts[text] == 1 and "state" not in meaning_of(name).kinds
            ]
            for row, texts in self._texts.items()
            if row.parent
        }
        """By row, its number first."""

    @cached_property
    def words(self) -> Words | None:
        """Each text as a `name`, a `row`'s also as "@" and its index, and a `label` as "=" and its fact."""
        things = words("things")
        labels = {q.name: things.phrases(q.name) for q in self.ledger.by_row[self.ledger.top]}
        lists = {f"={name}": tuple(phrases) for name, phrases in {**labels, **self.labels}.items()}
        lists["label"] = tuple(phrase for phrases in lists.values() for phrase in phrases)
        lists["name"] = tuple({text: None for texts in self._texts.values() for text in texts.values()})
        for index, row in enumerate(self.ledger.facts.rows):
            lists[f"@{index}"] = tuple(self.names.get(row, ()))
        lists["row"] = tuple(name for names in self.names.values() for name in names)
        listed = tuple((kind, phrases) for kind, phrases in lists.items() if phrases)
        return _words(listed) if listed else None

    def explain(self, quantity: Quantity) -> str:
        about = f"for {self.title(quantity.row)}, " if quantity.row.parent else ""
        return about + self.ledger.explain(quantity)

    def title(self, row: Row) -> str:
        return next(iter(self.names.get(row, ())), row.path)


@lru_cache(maxsize=4)
def _words(lists: tuple[tuple[str, tuple[str, ...]], ...]) -> Words:
    return Words(dict(lists))


@lru_cache(maxsize=1024)
def _as_date(text: str) -> date | None:
    if len(text) >= 8 and sum(map(str.isdigit, text)) >= 5:
        with suppress(ValueError):
            return parse_date(text)
    return None
