"""Sentences that are true by construction. The writer is given them, and in a draft they are proved."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from functools import cache, lru_cache, partial
from string import Formatter
from typing import TYPE_CHECKING, NamedTuple

from lastlook import PolicyError
from lastlook_verifiers.arithmetic._facts import Row
from lastlook_verifiers.arithmetic._ledger import Ledger, Quantity
from lastlook_verifiers.arithmetic._names import meaning_of, spoken
from lastlook_verifiers.arithmetic._rows import Rows
from lastlook_verifiers.arithmetic._spelling import decimal
from lastlook_verifiers.reading import words
from lastlook_verifiers.reading.characters import fold, lower

if TYPE_CHECKING:
    from babel import Locale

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


@lru_cache(maxsize=100)
def _known(*locales: str) -> "Locale":
    from babel import Locale, UnknownLocaleError

    for name in locales:
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(name)
    return Locale("en")


class Sentences:
    """Those that are true of a ledger, in one language."""

    def __init__(self, ledger: Ledger, rows: Rows, locale: str, own: OwnSentences) -> None:
        from babel.numbers import format_currency

        self.language = re.split("[-_]", locale)[0].lower()[:3]
        self._ledger, self._rows, self._locale = ledger, rows, _known(locale.replace("-", "_"), self.language)
        self._money = cache(partial(format_currency, locale=self._locale, decimal_quantization=False))
        data, local = words("amounts", self.language).data, own.get(self.language, {})
        self._own = {key: text for key, text in own.items() if isinstance(text, str)}
        self._own |= {} if isinstance(local, str) else local
        self._forms: dict[str, str] = data.get("ready", {}) | self._own
        self._labels: dict[str, str] = data.get("labels", {})
        given = (q for q in ledger.by_row[ledger.top] if q.name in ledger.top.fields and ledger.matters(q))
        lines = [self._fill(f"{q.name}_line", q, "line", label=self._label(q)) for q in given]
        self.all = [one for one in (*self._sentences(), *self._lists(), *lines) if one.text]

    def _sentences(self) -> Iterator[Ready]:
        ledger, dates = self._ledger, self._rows.dates[self._ledger.top]
        debt, refund, paid, total, part = map(self._sole, ("pay", "refund", "paid", "total", "instalment"))
        balance = debt if debt and debt.shown and debt.meaning.role in ("due", "amount", "") else None
        demand = None if "next" in ledger.present else balance
        is_reminder = demand and bool(paid or demand.parts)
        is_repaid = refund and "repaid" in refund.meaning.kinds
        yield self._fill("subject", None, "reminder" if is_reminder and "subject" not in self._own else "")
        offered = {
            "total": total and total.meaning.role == "total" and "former" not in ledger.present and total,
            "received": paid and paid.shown > 0 and paid,
            "balance": balance,
            "pay": demand or ("pay" in self._own and debt and debt.shown and debt),
            "already_paid": is_reminder,
            "refund": refund and refund.rule and refund.shown and is_repaid and refund,
            "credit": refund and refund.shown and not is_repaid and refund,
            "settled": ledger.owed() == 0 and (debt or bool(paid)),
        }
        offered |= {key: True for key in self._own if key not in words("amounts", "en").data["ready"]}
        for key, about in offered.items():
            yield from [self._fill(key, about if isinstance(about, Quantity) else None)] if about else []
        due = [day for name, day in dates.items() if meaning_of(name).role == "due"]
        if demand and len(due) == 1 and due[0] >= dates.get("today", date.min):
            yield self._fill("pay_by", demand, date=self._date(due[0]))
        for count in ledger.instalments:
            if debt and part and count * part.shown == debt.shown:
                yield self._fill("plan", part, count=str(count))

    def _sole(self, role: str) -> Quantity | None:
        """The quantity in this role, if that is certain and a sentence could not mean another."""
        found = self._ledger.having(role)
        found = [one for one in found if one.rule and not one.meaning.own] or found
        found = [one for one in found if one in self._ledger.results] or found
        is_one = len(found) == 1 or (role != "paid" and len({one.shown for one in found}) == 1)
        return found[0] if is_one and self._is_certain(found[0], role) else None

    def _is_certain(self, quantity: Quantity, role: str) -> bool:
        """Whether its name says no more than its role, and the rules agree. If not, it keeps its own name."""
        ledger, name = self._ledger, quantity.meaning
        if name.own and role != "instalment" and quantity.name not in self._rows.labels:
            return False
        if role == "paid":
            # A deposit may still be awaited, and what a rule works out is no payment unless it adds some up.
            is_deposit = name.role == "deposit" and "paid" not in name.kinds
            return not is_deposit and (not quantity.rule or "paid" in ledger.includes(quantity))
        if role == "pay" and any(one.shown for one in ledger.having("refund")):
            return False  # money does not go both ways
        if role == "pay" and name.role != "total":
            # A discount on an invoice may hold only if it is paid early.
            return not any(one.name in ledger.sources(quantity.name) for one in ledger.having("discount"))
        return role != "deposit" or "refund" not in ledger.present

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
        by_rule = ("paid", "instalment") * bool(quantity.row.parent) + ("refund", "pay")
        role = next((role for role in by_rule if role in roles), name.role)
        role = "total" if name.role == "total" and role == "pay" else role
        is_shared = role == name.role and bool(ledger.having(role)[1:])
        is_shared &= role == "instalment" or quantity not in ledger.results
        is_plain = self._is_certain(quantity, role) and not is_shared and quantity.unit != "count"
        is_plain &= not (self.language == "en" and role == name.role and role in _NAMED)
        if role == "pay" and "next" in ledger.present:
            role, is_plain = "due", is_plain and not ledger.having("due")[1:]
        role = "credit" if role == "refund" and "repaid" not in name.kinds else role
        label = self._labels.get(role, "") * (is_plain or quantity.value < 0) or spoken(quantity.name)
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
        from babel.numbers import format_decimal, format_percent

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
            return self._money(value, mark).strip()
        return format_decimal(value, "#,##0.00####" if value % 1 else "#,##0", locale=self._locale)

    def _date(self, day: date) -> str:
        from babel.dates import format_date

        return format_date(day, "long", locale=self._locale)
