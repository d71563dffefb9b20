"""From what was found to figures: settles "7.125" where the text allows, and maps spans back."""

import re
from decimal import Decimal

from lastlook_verifiers.reading.numbers._currencies import WRITTEN_WITH_COMMA, minor_unit
from lastlook_verifiers.reading.numbers._digits import OTHER, Style
from lastlook_verifiers.reading.numbers._figure import NEGATIVE, Figure
from lastlook_verifiers.reading.numbers._language import DECIMAL_MARKS, decimal_mark
from lastlook_verifiers.reading.numbers._numerals import ONE, Reading
from lastlook_verifiers.reading.numbers._plain import Plain
from lastlook_verifiers.reading.numbers._scanner import Found, Scanner

_LONGEST_CELL = 400
_SEPARATORS = re.compile(r"[^0-9]")


def read_figures(text: str, *, locale: str | None = None, currency: str | None = None) -> list[Figure]:
    """The amounts, numbers and percentages of a text, left to right.

    `locale` ("de", "en_IN") settles whether "7.125" has a fraction. `currency` is the ISO code that the
    text is expected to use: it helps with the same question, and is never put into a figure.
    Raises ValueError for an unknown locale.
    """
    return _read(Plain(text), locale, currency, cell=False)


def parse_number(text: str, *, locale: str | None = None) -> Figure | None:
    """The figure that one cell or fact holds, such as "1.250,00-". None if it holds anything else too."""
    if len(text) > _LONGEST_CELL:
        return None
    plain = Plain(text)
    figures = _read(plain, locale, None, cell=True)
    if len(figures) != 1:
        return None
    start, end = figures[0].span
    return figures[0] if Plain(text[:start] + text[end:]).text.strip() in ("", "+", "'") else None


def _read(plain: Plain, locale: str | None, currency: str | None, cell: bool) -> list[Figure]:
    point = decimal_mark(locale) if locale else ""
    currency = currency.upper() if currency else None
    scanner = Scanner(plain.text, locale[:2].lower() if locale else None, currency, cell)
    found = list(scanner)
    shown = _mark_shown(found)
    spoken = DECIMAL_MARKS.get(scanner.language or "", "")
    figures = []
    for one in found:
        readings = one.numeral.readings or _malformed(plain.text[one.numeral.start : one.numeral.end])
        if len(readings) == 2 and readings[0].layout != readings[1].layout and one.numeral.readings:
            if one.whole:
                readings = readings[:1]
            elif point:
                readings = _with_mark(readings, point)
            else:
                readings = _settled(one, currency, shown, spoken)
        figures.append(_figure(plain, one, readings, point or shown or spoken))
    return figures


def _mark_shown(found: list[Found]) -> str:
    """The decimal mark of the figures that leave no doubt, if they agree."""
    sure = (one.numeral.readings[0].layout for one in found if len(one.numeral.readings) == 1)
    marks = {layout.decimal_mark for layout in sure if layout} - {""}
    return marks.pop() if len(marks) == 1 else ""


def _with_mark(readings: tuple[Reading, ...], point: str) -> tuple[Reading, ...]:
    return tuple(one for one in readings if one.layout and one.layout.decimal_mark == point) or readings


def _settled(found: Found, currency: str | None, shown: str, spoken: str) -> tuple[Reading, ...]:
    """One separator before three digits: thousands, a fraction, or either."""
    thousands, fraction = both = found.numeral.readings
    separator = fraction.layout.point if fraction.layout else ""
    habit = shown or spoken
    codes = found.codes or frozenset([currency] if currency and found.kind == "number" else [])
    codes = frozenset([currency]) if currency in codes else codes
    if found.kind == "percent" or found.numeral.power or (codes and _has_mils(codes)):
        # Three decimals are nothing odd here.
        if habit == OTHER[separator]:
            return (thousands,) if shown or separator == "," else both
        return (fraction,) if habit or separator == "." else both
    if separator == ",":
        dollars = len(found.codes) > 1 and not shown  # Mexico and Peru write $46,400
        if habit != "," or dollars:
            return (thousands,)
        return (fraction,) if shown and not codes else both
    if habit == "," or (not habit and codes and codes <= WRITTEN_WITH_COMMA):
        return (thousands,)
    if shown and spoken != "," and not codes:
        return (fraction,)
    return (fraction, thousands) if habit else both


def _has_mils(codes: frozenset[str]) -> bool:
    return len(codes) == 1 and minor_unit(*codes) == 3


def _malformed(digits: str) -> tuple[Reading, ...]:
    """An amount such as "$1,23,4" must not go unseen, and has no one value."""
    *whole, last = _SEPARATORS.split(digits)
    return Reading(Decimal("".join(whole) + last), ONE), Reading(Decimal(f"{''.join(whole)}.{last}"), ONE)


def _figure(plain: Plain, found: Found, readings: tuple[Reading, ...], point: str) -> Figure:
    numeral = found.numeral
    negative = found.sign in NEGATIVE
    values = tuple(
        dict.fromkeys(one.value.copy_negate() if negative and one.value else one.value for one in readings)
    )
    layout, style = readings[0].layout, None
    if len(readings) == 1 and layout and numeral.digits_end and plain.is_whole(numeral.start, numeral.end):
        written, multiplier = (
            plain.seen[numeral.start : numeral.digits_end],
            plain.seen[numeral.digits_end : numeral.end],
        )
        cents = 2 if found.kind == "money" else 0
        style = Style(layout, written, point, numeral.power, multiplier, cents, found.whole)
    return Figure(
        span=plain.span(found.start, found.end),
        number_span=plain.span(numeral.start, numeral.end),
        text=plain.seen[found.start : found.end],
        value=values[0] if len(values) == 1 else None,
        readings=values,
        kind=found.kind,
        currencies=found.codes,
        step=min(one.step for one in readings),
        sign=found.sign,
        in_words=numeral.in_words,
        _style=style,
    )
