"""From what was found to figures: settles "7.125" where the text allows, and maps spans back."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from lastlook_verifiers.reading.characters import Changed, Span, unseen
from lastlook_verifiers.reading.dates import dates_of
from lastlook_verifiers.reading.language import Prose, decimal_mark, habit
from lastlook_verifiers.reading.lazy import regex
from lastlook_verifiers.reading.numbers._currencies import WRITTEN_WITH_COMMA, minor_unit
from lastlook_verifiers.reading.numbers._digits import OTHER, Style
from lastlook_verifiers.reading.numbers._figure import NEGATIVE, Figure
from lastlook_verifiers.reading.numbers._numerals import ONE, Reading
from lastlook_verifiers.reading.numbers._scanner import Found, Scanner

_LONGEST_CELL = 400
_SEPARATORS = regex(r"[^0-9]")


def read_figures(text: str, *, locale: str | None = None, currency: str | None = None) -> list[Figure]:
    """The amounts, numbers and percentages of a text, left to right.

    `locale` ("de", "en_IN") settles whether "7.125" has a fraction. `currency` is the ISO code that the
    text is expected to use: it helps with the same question, and is never put into a figure.
    Raises ValueError for an unknown locale.
    """
    shown = Changed(text, unseen(text))
    prose = Prose(shown.text, language_of(locale))
    dates = [date.span for date in dates_of(prose) if not date.doubtful]
    return [_in_source(figure, shown, text) for figure in figures_of(prose, dates, locale, currency)]


def parse_number(text: str, *, locale: str | None = None) -> Figure | None:
    """The figure that one cell or fact holds, such as "1.250,00-". None if it holds anything else too."""
    if len(text) > _LONGEST_CELL:
        return None
    shown = Changed(text, unseen(text))
    prose = Prose(shown.text, language_of(locale))
    figures = figures_of(prose, (), locale, None, cell=True)
    if len(figures) != 1:
        return None
    start, end = figures[0].span
    is_alone = (prose.text[:start] + prose.text[end:]).strip() in ("", "+", "'")
    return _in_source(figures[0], shown, text) if is_alone else None


def language_of(locale: str | None) -> str | None:
    return locale[:2].lower() if locale else None


def _in_source(figure: Figure, shown: Changed, source: str) -> Figure:
    if shown.text == source:
        return figure
    number = shown.to_source(figure.number_span)
    style = None if "\u2060" in source[slice(*number)] else figure._style  # where markup cut through it
    return replace(figure, span=shown.to_source(figure.span), number_span=number, _style=style)


def figures_of(
    prose: Prose, dates: Sequence[Span], locale: str | None, currency: str | None, cell: bool = False
) -> list[Figure]:
    point = decimal_mark(locale) if locale else ""
    currency = currency.upper() if currency else None
    scanner = Scanner(prose, dates, currency, cell)
    found = list(scanner)
    shown = _mark_shown(found)
    spoken = habit(prose.language, "decimal_mark")
    figures = []
    for one in found:
        readings = one.numeral.readings or _malformed(prose.text[one.numeral.start : one.numeral.end])
        if len(readings) == 2 and readings[0].layout != readings[1].layout and one.numeral.readings:
            if one.whole:
                readings = readings[:1]
            elif point:
                readings = _with_mark(readings, point)
            else:
                readings = _settled(one, currency, shown, spoken)
        figures.append(_figure(prose, one, readings, point or shown or spoken))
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
    usual = shown or spoken
    codes = found.codes or frozenset([currency] if currency and found.kind == "number" else [])
    codes = frozenset([currency]) if currency in codes else codes
    if found.kind == "percent" or found.numeral.power or (codes and _has_mils(codes)):
        # Three decimals are nothing odd here.
        if usual == OTHER[separator]:
            return (thousands,) if shown or separator == "," else both
        return (fraction,) if usual or separator == "." else both
    if separator == ",":
        dollars = len(found.codes) > 1 and not shown  # Mexico and Peru write $46,400
        if usual != "," or dollars:
            return (thousands,)
        return (fraction,) if shown and not codes else both
    if usual == "," or (not usual and codes and codes <= WRITTEN_WITH_COMMA):
        return (thousands,)
    if shown and spoken != "," and not codes:
        return (fraction,)
    return (fraction, thousands) if usual else both


def _has_mils(codes: frozenset[str]) -> bool:
    return len(codes) == 1 and minor_unit(*codes) == 3


def _malformed(digits: str) -> tuple[Reading, ...]:
    """An amount such as "$1,23,4" must not go unseen, and has no one value."""
    *whole, last = _SEPARATORS.split(digits)
    return Reading(Decimal("".join(whole) + last), ONE), Reading(Decimal(f"{''.join(whole)}.{last}"), ONE)


def _figure(prose: Prose, found: Found, readings: tuple[Reading, ...], point: str) -> Figure:
    numeral = found.numeral
    negative = found.sign in NEGATIVE
    values = tuple(
        dict.fromkeys(one.value.copy_negate() if negative and one.value else one.value for one in readings)
    )
    layout, style = readings[0].layout, None
    if len(readings) == 1 and layout and numeral.digits_end:
        written, multiplier = (
            prose.seen[numeral.start : numeral.digits_end],
            prose.seen[numeral.digits_end : numeral.end],
        )
        cents = 2 if found.kind == "money" else 0
        style = Style(layout, written, point, numeral.power, multiplier, cents, found.whole)
    return Figure(
        span=(found.start, found.end),
        number_span=(numeral.start, numeral.end),
        text=prose.seen[found.start : found.end],
        value=values[0] if len(values) == 1 else None,
        readings=values,
        kind=found.kind,
        currencies=found.codes,
        step=min(one.step for one in readings),
        sign=found.sign,
        in_words=numeral.in_words,
        _style=style,
    )
