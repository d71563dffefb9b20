"""Invoices as JSON, under the field names that people and models give them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Any

from lastlook_verifiers.invoice._informal import STEPS, finish, locale_of
from lastlook_verifiers.invoice._json_lines import holds_lines, read_lines
from lastlook_verifiers.invoice._json_order import in_order
from lastlook_verifiers.invoice._json_values import Path, Values, has_digits, is_percent
from lastlook_verifiers.invoice._model import TOTALS, Invoice, Stated, Step
from lastlook_verifiers.invoice._names import Names, says, words
from lastlook_verifiers.reading.structured import Data

_WITH_RATES = ("tax", "allowance", "charge")
_RATE_IN_A_NAME = re.compile(r"(?<![\d.,])(\d{1,2}(?:[.,]\d{1,3})?)(?:[ _]?(?:%|percent|pct)|\Z)")
_DATE_OR_WORDS = re.compile(r"\d[-/.]\d+[-/.]\d\d|[^\W\d]{4}|[a-z]{2}|(?i:net)")


def from_json(found: Data, names: Names, locale: str | None) -> Iterator[Invoice]:
    locale = locale or locale_of(leaf for _, leaf in found.leaves() if isinstance(leaf, str))
    for path, value in _invoices(found.value, ()):
        invoice = _Reader(Values(found, locale), names).read(value, path)
        if invoice.lines or len(invoice.steps) > 1:
            yield invoice


def _invoices(value: Any, path: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _invoices(item, (*path, index))
    elif isinstance(value, dict):
        lists = [key for key, item in value.items() if isinstance(item, list) and says(key, "invoices")]
        if not lists:
            yield path, value
        for key in lists:
            yield from _invoices(value[key], (*path, key))


class _Reader:
    def __init__(self, values: Values, names: Names) -> None:
        self._values, self._names, self._invoice = values, names, values.invoice
        self._keys: dict[Step, str] = {}
        self._included = False

    def read(self, value: dict[str, Any], path: Path) -> Invoice:
        self._members(value, path)
        self._pair_rates()
        for step in self._keys:
            step.included = self._included and step.kind == "tax"
        self._invoice.steps = in_order(list(self._keys))
        return finish(self._invoice)

    def _members(self, members: dict[str, Any], path: Path) -> None:
        for key, value in members.items():
            here, role = (*path, key), self._names.in_the_totals(key)
            if says(key, "currency") or role == "currency":
                self._values.currency(value)
            elif isinstance(value, bool):
                self._included |= value and says(key, "included")
                self._invoice.credit_note |= value and says(key, "credit_note")
            elif role == "ignore" or value is None:
                continue
            elif holds_lines(key, value, self._names):
                self._invoice.lines += read_lines(value, here, self._values, self._names)
            elif isinstance(value, list):
                for index, item in enumerate(value if role and role in STEPS else ()):
                    self._entry(key, role or "", item, (*here, index))
            elif isinstance(value, dict):
                self._object(key, role, value, here)
            else:
                self._invoice.credit_note |= says(f"{key} {value}", "credit_note")
                if self._names.own(key) or not says(key, "idle") or words(key).endswith("to date"):
                    self._scalar(key, role, value, here)

    def _object(self, key: str, role: str | None, value: dict[str, Any], path: Path) -> None:
        if role and role in STEPS and self._is_entry(value):
            self._entry(key, role, value, path)
        elif says(key, "party"):
            return
        elif role in ("tax", "discount", "charge") and not any(
            holds_lines(*m, self._names) for m in value.items()
        ):
            for name, item in value.items():  # {"cgst": 9.00, "sgst": 9.00}
                if not says(name, "idle") and (isinstance(item, dict) or not _is_remark(item)):
                    self._entry(f"{key} {name}", role, item, (*path, name))
        else:
            self._members(value, path)

    def _is_entry(self, value: dict[str, Any]) -> bool:
        """`{"rate": 19, "amount": 38}` is one figure, where `{"net": 200, "gross": 238}` holds several."""
        amounts = [key for key in value if _is_amount(key) and key != "value"]
        totals = ("subtotal", "total", "due", "tax")
        others = [key for key in value if not _is_amount(key) and self._names.in_the_totals(key) in totals]
        rates = sum(map(_is_rate, value))
        return len(amounts) <= 1 and (rates == 1 or (bool(amounts or "value" in value) and not others))

    def _entry(self, key: str, role: str, value: Any, path: Path) -> None:
        if not isinstance(value, dict):
            self._scalar(key, role, value, path)
            return
        label = " ".join(item for item in value.values() if isinstance(item, str) and _is_remark(item))
        lessens = role == "charge" and self._names.in_the_totals(label) == "discount"
        kind, sign = STEPS["discount" if lessens else role]
        step, values = Step(kind, sign=sign), self._values
        for name, item in value.items():
            here, own_role = (*path, name), self._names.in_a_line(name)
            if says(name, "currency"):
                values.currency(item)
            elif isinstance(item, bool):
                self._included |= item and says(name, "included")
            elif own_role == "tax_rate" and kind != "tax":
                step.tax_rate = values.rate(item, here)
            elif _is_rate(name) or is_percent(item) or (name == "value" and "percent" in label.lower()):
                step.rate = values.rate(item, here)
            elif says(name, "base") and kind in _WITH_RATES and not says(name, "idle"):
                step.base = values.money(item, here)
            elif (_is_amount(name) or own_role == role) and own_role != "line_gross":
                step.amount = values.money(item, here)
        if kind in _WITH_RATES and step.amount and not step.rate and "%" in label:
            step.rate = _rate_in(label, step.amount)
        if step.amount or (step.rate and kind in _WITH_RATES):
            self._keys[step] = key

    def _scalar(self, key: str, role: str | None, value: Any, path: Path) -> None:
        if role == "tax_rate" or (role and role in STEPS and (is_percent(value) or _is_rate(key))):
            kind, sign = STEPS.get(role, STEPS["tax"])
            if kind not in TOTALS and (rate := self._values.rate(value, path)):
                self._keys[Step(kind, sign=sign, rate=rate)] = key
        elif not role or role not in STEPS:
            if not isinstance(value, str) and value and (unknown := self._values.number(value, path)):
                like_money = isinstance(value, Decimal) or says(key, "value")
                (self._invoice.unknown if like_money else self._invoice.guessed).append(unknown)
        elif (says(key, "total") or not _is_remark(value)) and (amount := self._values.money(value, path)):
            kind, sign = STEPS[role]
            step = Step(kind, amount, sign, parts=[] if says(key, "total") and kind not in TOTALS else None)
            if kind == "tax" or (kind in _WITH_RATES and "%" in key):
                step.rate = _rate_in(key, amount)
            step.maybe_rate = kind == "allowance" and not says(key, "value") and not amount.currencies
            self._invoice.guessed += [amount] if says(key, "conditional") else []
            self._included |= kind == "tax" and says(key, "included")
            self._keys[step] = key

    def _pair_rates(self) -> None:
        """`tax_rate` belongs to `tax_amount`, and `cgst_rate` to `cgst`."""
        rates = [step for step in self._keys if not step.amount]
        for rated in rates:
            alike = [s for s in self._keys if s.kind == rated.kind and s.amount and not s.rate]
            stem = {word for word in words(self._keys[rated]).split() if not says(word, "rate")}
            named = [step for step in alike if stem <= set(words(self._keys[step]).split())]
            alone = rated.kind != "charge" and sum(step.kind == rated.kind for step in rates) == 1
            if match := named or (alike if alone else []):
                match[0].rate = rated.rate
            repeated = rated.kind == "tax" and any(
                s.amount and s.rate and s.kind == "tax" for s in self._keys
            )
            if match or rated.kind == "payment" or (repeated and alone):
                del self._keys[rated]


def _is_amount(key: str) -> bool:
    return says(key, "value") and not says(key, "base") and not says(key, "idle")


def _is_rate(key: str) -> bool:
    return says(key, "rate") and not has_digits(key) and not says(key, "value")


def _is_remark(value: Any) -> bool:
    """`"due": "2027-01-15"` and `"payment": "within 30 days"` are no amounts."""
    return not has_digits(value) or (isinstance(value, str) and bool(_DATE_OR_WORDS.search(value)))


def _rate_in(name: str, amount: Stated) -> Stated | None:
    """The 19 of `vat_19` or "VAT (19%)"; not the 1 of `tax1`."""
    match = _RATE_IN_A_NAME.search(name)
    if not match or match[0] in ("1", "2", "3"):
        return None
    value = Decimal(match[1].replace(",", "."))
    return replace(amount, name=f"the rate of {amount.name}", value=value, respell=None)
