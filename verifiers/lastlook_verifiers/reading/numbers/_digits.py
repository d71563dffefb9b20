"""Digits and their separators: what "1.234,5" can mean, and how to write another number like it."""

from decimal import Decimal
from typing import NamedTuple

from lastlook_verifiers.reading.lazy import regex

OTHER = {".": ",", ",": "."}
_SEPARATOR = regex(r"([.,' ])")
_WIDE = {narrow: narrow + 0xFEE0 for narrow in b"0123456789"}


class Layout(NamedTuple):
    """One way to read a run of digits and separators."""

    value: Decimal
    group: str
    point: str
    places: int
    sizes: tuple[int, int] = (3, 3)
    """The last group's length and the others': (3, 2) in India."""

    @property
    def decimal_mark(self) -> str:
        """The decimal mark that this reading shows or implies, if any."""
        return self.point or OTHER.get(self.group, "")


def layouts(digits: str) -> tuple[Layout, ...]:
    """None for "1.2.3"; two for "7.125", first as thousands and then as a fraction."""
    if digits.isdigit():
        return (Layout(Decimal(digits), "", "", 0),)
    pieces = _SEPARATOR.split(digits)
    runs, marks = pieces[::2], pieces[1::2]
    found = []
    if sizes := _grouping(runs, marks):
        found.append(Layout(Decimal("".join(runs)), marks[0], "", 0, sizes))
    *groups, point = marks
    if (
        point in OTHER
        and point not in groups
        and (sizes := _grouping(runs[:-1], groups) if groups else (3, 3))
    ):
        value = Decimal(f"{''.join(runs[:-1])}.{runs[-1]}")
        found.append(Layout(value, groups[0] if groups else "", point, len(runs[-1]), sizes))
    return tuple(found)


def _grouping(runs: list[str], marks: list[str]) -> tuple[int, int] | None:
    if len(set(marks)) != 1 or runs[0][:1] in ("", "0"):
        return None
    for last, others in ((3, 3), (3, 2), (4, 4)):
        if (last, others) != (3, 3) and (marks[0] != "," or len(runs) < 3):
            break
        if len(runs[-1]) == last and len(runs[0]) <= others and all(len(r) == others for r in runs[1:-1]):
            return last, others
    return None


class Style(NamedTuple):
    """How a number was written."""

    layout: Layout
    written: str
    """The digits as they stand in the text."""
    point: str
    """The decimal mark of the text around it, if that is known."""
    power: int = 0
    multiplier: str = ""
    cents: int = 0
    """The places that an amount with a fraction needs at least."""
    whole: bool = False
    """It is followed by ",-", so it cannot take a fraction."""

    def spell(self, value: Decimal) -> str | None:
        if abs(value.adjusted()) > 40:
            return None
        units, _, fraction = f"{shifted(value, -self.power):f}".partition(".")
        fraction = fraction.rstrip("0")
        if fraction and not self.power:
            fraction = fraction.ljust(self.cents, "0")
        fraction = fraction.ljust(self.layout.places, "0")
        point = self.layout.decimal_mark or self.point
        if fraction and (self.whole or not point):
            return None
        spelt = self._grouped(units) + (self._as_written(point) + fraction if fraction else "")
        if len(fraction) == 3 != self.layout.places and len(units) <= 3 and units != "0":
            return None  # it would read as thousands
        return (spelt if self.written[-1].isascii() else spelt.translate(_WIDE)) + self.multiplier

    def _grouped(self, units: str) -> str:
        if not self.layout.group:
            return units
        size, others = self.layout.sizes
        groups = []
        while units:
            groups.append(units[-size:])
            units, size = units[:-size], others
        return next(c for c in self.written if not c.isdigit()).join(reversed(groups))

    def _as_written(self, point: str) -> str:
        return self.written[-self.layout.places - 1] if self.layout.point else point


def shifted(value: Decimal, power: int) -> Decimal:
    """`value` times ten to the `power`, with no rounding and no exponent in its spelling."""
    if not power:
        return value
    sign, digits, exponent = value.as_tuple()
    return Decimal(f"{Decimal((sign, digits, int(exponent) + power)):f}")
