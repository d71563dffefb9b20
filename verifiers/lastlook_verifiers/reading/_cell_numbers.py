"""A number as a spreadsheet or an accounting program writes it in a cell."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from lastlook_verifiers.reading.characters import fold
from lastlook_verifiers.reading.numbers import parse_number
from lastlook_verifiers.reading.numbers._digits import layouts
from lastlook_verifiers.reading.numbers._numerals import DIGITS

Mark = Literal[".", ","]

_LONGEST = 60
_MARKS: tuple[Mark, ...] = (".", ",")
_BARE = re.compile(r"-?[0-9]++(?>(?:[.,][0-9]++)*)")
_SIGNS = re.compile(r"[-−–—+()▲△']|(?<![^\W\d])(?i:cr|dr)\b\.?")
_SIDES = {"credit": "CR", "debit": "DR"}


class Amount(NamedTuple):
    """The number in a cell."""

    value: Decimal
    """Negative for -200, 200-, (200) and 200 CR. 12% is 12."""
    unit: str = ""
    """A currency's sign or code as it was written, or "%"."""
    side: str = ""
    """"CR" or "DR", if the cell says so."""


@lru_cache(maxsize=4096)
def readings(cell: str) -> dict[Mark, Amount]:
    """What the cell means under each decimal mark that it can be written with. Empty if it is no number."""
    if len(cell) > _LONGEST or not any(map(str.isdigit, cell)):
        return {}
    if _BARE.fullmatch(cell):  # most cells, and ten times as fast
        return {
            mark: Amount(way.value.copy_negate() if cell[0] == "-" and way.value else way.value)
            for way in layouts(cell.lstrip("-"))
            for mark in _MARKS
            if way.decimal_mark in ("", mark)
        }
    found = {}
    for mark, locale in zip(_MARKS, ("en", "de"), strict=True):
        figure = parse_number(cell, locale=locale)
        if figure is None or figure.value is None or (figure.sign in _SIDES and "-" in cell):
            return {}
        digits = DIGITS.search(fold(figure.text))
        if digits and any(way.decimal_mark in ("", mark) for way in layouts(digits[0].replace("，", ","))):
            around = fold(cell[: figure.number_span[0]] + cell[figure.number_span[1] :])
            unit = _SIGNS.sub("", around).strip(" .,") if figure.kind != "number" else ""
            found[mark] = Amount(figure.value, unit, _SIDES.get(figure.sign, ""))
    return found
