"""The numbers in a JSON invoice: bare, in strings, or in objects with their currency."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import Any

from lastlook import Finding
from lastlook_verifiers.invoice._informal import stated
from lastlook_verifiers.invoice._model import Invoice, Stated
from lastlook_verifiers.invoice._names import says
from lastlook_verifiers.reading import read_figures
from lastlook_verifiers.reading.structured import Data, path_text

Path = tuple[str | int, ...]

_PLAIN = re.compile(r"-?(?:0|[1-9][0-9]{0,29})(?:\.[0-9]{1,30})?")
_FLOAT_NOISE = Decimal("1e-9")
_LARGEST = Decimal("1e30")


class Values:
    """Reads values, and notes on `invoice` what they show and what cannot be read."""

    def __init__(self, found: Data, locale: str | None) -> None:
        self._found, self._locale = found, locale
        self.invoice = Invoice("JSON", value=found.value)

    def money(self, value: Any, path: Path) -> Stated | None:
        if isinstance(value, dict) and (key := next((k for k in ("amount", "value") if k in value), None)):
            self.currency(value.get("currency"))
            value, path = value[key], (*path, key)
        if amount := self.number(value, path):
            self.invoice.stated.append(amount)
            self.invoice.in_minor_units |= says(str(path[-1]), "minor")
        return amount

    def rate(self, value: Any, path: Path) -> Stated | None:
        """In percent, whether it is written as 19, "19%" or 0.19."""
        rate = self.number(value, path) if has_digits(value) else None
        if rate and 0 < rate.value < 1 and not is_percent(value):
            return replace(rate, value=_trimmed(rate.value * 100), respell=None)
        return rate

    def number(self, value: Any, path: Path) -> Stated | None:
        (start, end), name = self._found.span_of(path), name_of(path)
        if isinstance(value, str) and _PLAIN.fullmatch(value) and self._locale in (None, "en"):
            value, start, end = Decimal(value), start + 1, end - 1
        if isinstance(value, int | Decimal) and not isinstance(value, bool) and -_LARGEST < value < _LARGEST:
            number = Decimal(value)
            if number % _FLOAT_NOISE:
                number = _trimmed(number.quantize(_FLOAT_NOISE))
            return Stated(name, number, (start, end), path_text(path), respell="{:f}".format)
        figures = (
            read_figures(value, locale=self._locale) if isinstance(value, str) and len(value) < 60 else []
        )
        if len(figures := [figure for figure in figures if not figure.in_words]) == 1:
            read = stated(self.invoice, name, figures[0], start + 1, path_text(path))
            escaped = end - start != len(value) + 2
            return replace(read, span=(start, end), respell=None) if escaped else read
        if value is not None:
            self.doubt(f"{name} is {str(value)[:40]!r}, which cannot be read as a number", path)
        return None

    def currency(self, value: Any) -> None:
        code = value.get("code") if isinstance(value, dict) else value
        if isinstance(code, str) and re.fullmatch("[A-Za-z]{3}", code) and not self.invoice.currencies:
            self.invoice.currencies = frozenset([code.upper()])

    def doubt(self, message: str, path: Path) -> None:
        self.invoice.doubts.append(Finding(message, span=self._found.span_of(path)))


def name_of(path: Path) -> str:
    return path_text(path).removeprefix("$").removeprefix(".")


def has_digits(value: Any) -> bool:
    return not isinstance(value, dict | list) and any(map(str.isdigit, str(value)))


def is_percent(value: Any) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(r"[-\d.,\s]+[%％]", value))


def _trimmed(number: Decimal) -> Decimal:
    return Decimal(f"{number.normalize():f}")
