"""A number as a spreadsheet or an accounting program writes it in a cell."""

import re
import unicodedata
from decimal import Decimal
from typing import Literal, NamedTuple

Mark = Literal[".", ","]

_LONGEST = 60
_PLAIN = re.compile(r"-?[0-9]+")
_CELL = re.compile(
    r"(?P<before>[^0-9]*?)(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?)"
    r"(?P<power>[eE][+-]?[0-9]{1,2})?(?:[.,]-{1,2}(?!\w))?(?P<after>[^0-9]*)"
)
_MARKS: tuple[tuple[Mark, Mark], ...] = ((".", ","), (",", "."))
_SPELLINGS: dict[Mark, re.Pattern[str]] = {
    mark: re.compile(
        rf"(?P<whole>[0-9]*|[1-9][0-9]{{0,2}}(?P<gap>[{other}' ])"
        r"(?:(?:[0-9]{3}(?P=gap))*|(?:[0-9]{2}(?P=gap))*)[0-9]{3})"
        rf"(?:[{mark}](?P<fraction>[0-9]+))?"
    )
    for mark, other in _MARKS
}
_SAME = str.maketrans({"−": "-", "–": "-", "△": "-", "▲": "-", "’": "'"})
_SIDE = re.compile(r"(?<![^\W\d])(CR|DR)(?![^\W\d])\.?", re.IGNORECASE)
_CURRENCY = re.compile(r"[A-Z]{0,3}[$¢-¥₠-⃀฿]|[元円원]|RMB|(?i:kr|zł|kč|ft|lei|fr|rs|euros?)\.?")


class Amount(NamedTuple):
    """The number in a cell."""

    value: Decimal
    """Negative for -200, 200-, (200) and 200 CR. 12% is 12."""
    unit: str = ""
    """A currency's sign or code as it was written, or "%"."""
    side: str = ""
    """"CR" or "DR", if the cell says so."""


def readings(cell: str) -> dict[Mark, Amount]:
    """What the cell means under each decimal mark that it can be written with. Empty if it is no number."""
    if len(cell) > _LONGEST:
        return {}
    if _PLAIN.fullmatch(cell):
        return dict.fromkeys(_SPELLINGS, Amount(Decimal(cell)))
    match = _CELL.fullmatch(unicodedata.normalize("NFKC", cell).translate(_SAME).lstrip("'"))
    if not match or (around := _around(match["before"], match["after"])) is None:
        return {}
    sign, unit, side = around
    found = {}
    for mark, spelling in _SPELLINGS.items():
        if parts := spelling.fullmatch(match["digits"]):
            whole = re.sub(r"\D", "", parts["whole"]) or "0"
            value = Decimal(f"{sign}{whole}.{parts['fraction'] or ''}{match['power'] or ''}")
            found[mark] = Amount(value or abs(value), unit, side)
    return found


def _around(before: str, after: str) -> tuple[str, str, str] | None:
    """The sign, the unit and the side that stand around the digits. None if anything else does."""
    rest = f"{before} {after}"
    sides = _SIDE.findall(rest)
    side = sides[0].upper() if sides else ""
    brackets = "(" in before and ")" in after
    signs = rest.count("-") + rest.count("+") + brackets + len(sides)
    negative = "-" in rest or brackets or side == "CR"
    unit = re.sub(r"[-+()]" if brackets else r"[-+]", " ", _SIDE.sub(" ", rest)).strip()
    # INV-204 and ALL-7 are references, whatever their letters spell.
    if signs > 1 or re.search(r"[A-Za-z]-\Z", before) or not _is_unit(unit):
        return None
    return "-" if negative else "", unit, side


def _is_unit(text: str) -> bool:
    if text in ("", "%") or _CURRENCY.fullmatch(text):
        return True
    if len(text) != 3 or not (text.isupper() or text in ("eur", "usd", "gbp", "chf")):
        return False
    from babel.numbers import is_currency

    return is_currency(text.upper())
