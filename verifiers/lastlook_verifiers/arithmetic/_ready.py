"""Sentences that are true by construction. The writer is given them, and in a draft they are proved."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from functools import cache
from string import Formatter
from typing import NamedTuple

from lastlook import PolicyError
from lastlook_verifiers.arithmetic._facts import Row
from lastlook_verifiers.arithmetic._ledger import Ledger, Quantity
from lastlook_verifiers.arithmetic._names import meaning_of, spoken
from lastlook_verifiers.arithmetic._rows import Rows
from lastlook_verifiers.arithmetic._spelling import decimal
from lastlook_verifiers.reading import words
from lastlook_verifiers.reading.characters import fold, lower

OwnSentences = Mapping[str, str | Mapping[str, str]]

_IDLE = re.compile(r"(?<=\d)[.,]00(?!\d)|[\s*_\u200e\u200f]+|[.!。]\s*$")
_NAMED = {"total", "price", "fee", "credit", "discount", "deposit"}
"""Roles for which, in English, a fact's name says more than our word does."""


class Ready(NamedTuple):
    key: str
    text: str
    states: tuple[Quantity, ...] = ()


def check_own(sentences: OwnSentences) -> None:
    for key, entry in sentences.items():
        for text in [entry] if isinstance(entry, str) else entry.values():
            try:
                if any(name == "" or form or how for _, name, form, how in Formatter().parse(text)):
                    raise ValueError("write a fact's name in braces, such as {amount}")
            except ValueError as error:
                raise PolicyError(f"the sentence '{key}' cannot be used: {error}") from None


def squeezed(text: str) -> str:
    """What must be the same of a ready sentence: not its case, spacing, zero cents or full stop."""
    return _IDLE.sub("", lower(fold(text)))


def language_asked(task: str) -> str | None:
    """As in "Write it in German", for a language that we have or lack."""
    asked = re.findall(r"\b[Ii]n(?:to)? (?:[A-Z]\w+ )?([A-Z]\w+)", task)
    return next(filter(None, (_codes().get(name) for name in reversed(asked))), None)


@cache
def _codes() -> dict[str, str]:
    from babel import Locale

    return {name: str(code) for code, name in Locale("en").languages.items() if len(code) == 2}


class Sentences:
    """Those that are true of a ledger, in one language."""

    def __init__(self, ledger: Ledger, rows: Rows, locale: str, own: OwnSentences) -> None:
        from babel import Locale, UnknownLocaleError

        self._ledger, self._rows, self._locale = ledger, rows, Locale("en")
        self.language = re.split("[-_]", locale)[0].lower()[:3]
        for name in (self.language, locale.replace("-", "_")):
            with suppress(UnknownLocaleError, ValueError):
                self._locale = Locale.parse(name)
        data, local = words("amounts", self.language).data, own.get(self.language, {})
        self._own = {key: text for key, text in own.items() if isinstance(text, str)}
        self._own |= {} if isinstance(local, str) else local
        self._forms: dict[str, str] = data.get("ready", {}) | self._own
        self._labels: dict[str, str] = data.get("labels", {})
        given = (q for q in ledger.by_row[ledger.top] if q.name in ledger.top.fields)
        lines = [self._fill(f"{q.name}_line", q, "line", label=self._label(q)) for q in given]
        self.all = [one for one in (*self._sentences(), *self._lists(), *lines) if one.text]

    def _sentences(self) -> Iterator[Ready]:
        ledger, debt, refund, paid = self._ledger, self._sole("pay"), self._sole("refund"), self._sole("paid")
        is_owed = bool(debt and debt.shown)
        is_balance = debt and is_owed and debt.meaning.role not in ("total", "net", "price")
        is_reminder = is_balance and "next" not in ledger.present and bool(paid or (debt and debt.parts))
        yield self._fill("subject", None, "reminder" if is_reminder and "subject" not in self._own else "")
        total, is_repaid = self._sole("total"), refund and "repaid" in refund.meaning.kinds
        offered = {
            "total": total
            and total.meaning.role == "total"
            and not total.meaning.own
            and "former" not in ledger.present
            and total,
            "received": paid
            and paid.shown > 0
            and (refund or paid.meaning.role != "deposit" or "paid" in paid.meaning.kinds)
            and paid,
            "balance": is_balance and debt,
            "pay": is_owed and "next" not in ledger.present and debt,
            "already_paid": is_reminder,
            "refund": refund and refund.rule and refund.shown and is_repaid and refund,
            "credit": refund and refund.shown and not is_repaid and refund,
            "settled": ledger.owed() == 0 and (debt or bool(paid)),
        }
        offered |= {key: True for key in self._own if key not in words("amounts", "en").data["ready"]}
        for key, about in offered.items():
            yield from [self._fill(key, about if isinstance(about, Quantity) else None)] if about else []
        dates = self._rows.dates[ledger.top]
        due = [day for name, day in dates.items() if "due" in meaning_of(name).kinds]
        if offered["pay"] and due and max(due) >= dates.get("today", date.min):
            yield self._fill("pay_by", debt, date=self._date(max(due)))
        if debt and (part := self._sole("instalment")):
            counts = (count for count in ledger.instalments if count * part.shown == debt.shown)
            yield from (self._fill("plan", part, count=str(count)) for count in counts)

    def _sole(self, role: str) -> Quantity | None:
        """The quantity in this role, unless there are several that a sentence could not tell apart."""
        found = self._ledger.having(role)
        found = [one for one in found if one.rule and not one.meaning.own] or found
        found = [one for one in found if one in self._ledger.results] or found
        is_one = len(found) == 1 or (role != "paid" and len({one.shown for one in found}) == 1)
        return found[0] if is_one else None

    def _lists(self) -> Iterator[Ready]:
        ledger, is_introduced = self._ledger, False
        for line in (q for some in ledger.by_row.values() for q in some if "line" in q.roles and q.shown):
            row, dates = line.row, self._rows.dates[line.row]
            title = next(iter(self._rows.names[row]), "")
            if line.roles & {"pay", "refund"} and title and "document" in meaning_of(row.list_name).kinds:
                yield from [] if is_introduced else [self._fill("list")]
                due = [self._date(day) for name, day in dates.items() if "due" in meaning_of(name).kinds]
                form, is_introduced = (
                    "credit_row" if line.shown < 0 else "row" if due else "undated_row",
                    True,
                )
                yield self._fill(row.list_name, line, form, number=title, date="".join(due[:1]))
            elif line.roles & {"pay", "refund"} or ledger.owed(row) is None:
                label = self._label(line) if line.roles & {"paid", "next"} or not title else ""
                parts = filter(None, [label, title, *map(self._date, [*dates.values()][:1])])
                yield self._fill(row.list_name, line, "line", label=", ".join(parts))

    def _label(self, quantity: Quantity) -> str:
        """The user's label; or the language's word for the role, if that is enough; or the name itself."""
        ledger, roles, name = self._ledger, quantity.roles, quantity.meaning
        by_rule = ("paid", "instalment") * bool(quantity.row.parent) + ("former", "refund", "pay")
        role = next((role for role in by_rule if role in roles), name.role)
        role = "total" if name.role == "total" and role == "pay" else role
        role = "due" if role == "pay" and "next" in ledger.present else role
        role = "credit" if role == "refund" and "repaid" not in name.kinds else role
        is_shared = role == name.role and bool(ledger.having(role)[1:]) and quantity not in ledger.results
        is_own = self.language == "en" and bool(name.own or (role == name.role and role in _NAMED))
        is_own |= quantity.unit == "count"
        label = (
            spoken(quantity.name) if is_own or is_shared or role not in self._labels else self._labels[role]
        )
        known = words("things", self.language).phrases(quantity.name)
        label = next(iter(self._rows.labels.get(quantity.name) or known), label)
        return label[:1].upper() + label[1:]

    def _fill(self, key: str, quantity: Quantity | None = None, form: str = "", **given: str) -> Ready:
        """Empty if the language has no such sentence, or if it names a fact that is missing."""
        states, text = [quantity] if quantity else [], ""
        given |= {"value": self._number(quantity, signed=bool(quantity.row.parent))} if quantity else {}
        for literal, name, _, _ in Formatter().parse(self._forms.get(form or key, "")):
            value = name and (given.get(name) or self._fact(name, quantity.row if quantity else None, states))
            if name and not value:
                return Ready(key, "")
            text += literal + (value or "")
        return Ready(key, re.sub(r"[ \r\n]+", " ", text).strip(), tuple(states))

    def _fact(self, name: str, within: Row | None, states: list[Quantity]) -> str:
        for row in (within or self._ledger.top).lineage():
            full = f"{row.list_name}.{name}".lstrip(".")
            if quantity := next((q for q in self._ledger.by_row[row] if q.name == full), None):
                states.append(quantity)
                return self._number(quantity, signed=quantity not in states[:-1])
            if row.fields.get(full) is not None:
                day = self._rows.dates[row].get(full)
                return self._date(day) if day else str(row.fields[full])
        return ""

    def _number(self, quantity: Quantity, *, signed: bool) -> str:
        from babel.numbers import format_currency, format_decimal, format_percent

        ledger, value = self._ledger, decimal(quantity.shown if quantity.rule else quantity.value)
        value = abs(value) if "refund" in quantity.roles and not signed else value
        is_share = quantity.value < 1 and not (
            ledger.is_money(quantity) or "exchange" in quantity.meaning.kinds
        )
        if quantity.unit == "rate" and (is_share or quantity.roles or "percent" in quantity.meaning.kinds):
            share = round(decimal(ledger.percent(quantity) / 100), 6).normalize()
            return format_percent(share, locale=self._locale, decimal_quantization=False)
        if ledger.is_money(quantity):
            # A mark such as $ stands for several currencies, and is written as the facts have it.
            mark = str(ledger.top.fields.get("currency") or "")
            mark = min(quantity.currencies) if len(quantity.currencies) == 1 else mark
            return format_currency(value, mark, locale=self._locale, decimal_quantization=False).strip()
        return format_decimal(value, "#,##0.00####" if value % 1 else "#,##0", locale=self._locale)

    def _date(self, day: date) -> str:
        from babel.dates import format_date

        return format_date(day, "long", locale=self._locale)
