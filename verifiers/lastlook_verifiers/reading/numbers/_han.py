"""Numbers in Chinese and Japanese numerals, the bankers' forms included."""

from decimal import Decimal
from functools import cache

from lastlook_verifiers.reading.lazy import regex
from lastlook_verifiers.reading.lexicon import LANGUAGES, listed, words
from lastlook_verifiers.reading.numbers._currencies import mark_at
from lastlook_verifiers.reading.numbers._digits import shifted
from lastlook_verifiers.reading.numbers._numerals import ONE, Numeral, Reading, Sum, ends_in_units, powers

_DIGIT = "<numbers.digits>"
_SMALL = r"(?![a-z])(?:<numbers.ten>|<numbers.hundred>|<numbers.thousand>)"
_LARGE = r"(?![a-z])(?:<numbers.ten_thousand>|<numbers.hundred_million>|<numbers.trillion>)"
HAN = regex(
    rf"(?=[\u3007-\u9fff])(?P<whole>(?:{_DIGIT}|{_SMALL})(?>(?:{_DIGIT}|{_SMALL}|<numbers.odd>?{_LARGE})*))"
    rf"(?:<numbers.point_sign>(?P<fraction>(?>{_DIGIT}+))(?P<scale>(?>(?:{_SMALL}|{_LARGE})*)))?"
)
_COUNTED = regex("<numbers.counted>")
_UNIT_OF_TABLE = regex(r"(?:<numbers.table_unit>[: ]*|\()\Z")
_FRACTION = regex(
    rf"<numbers.zero>?(?:([0-9]|{_DIGIT})<numbers.tenths>)?"
    rf"<numbers.zero>?(?:([0-9]|{_DIGIT})(?!<numbers.no_hundredths>)<numbers.hundredths>)?"
)
_BARE_TENTHS = regex(rf"(?:[1-9]|{_DIGIT})(?![\w.,])")
_LONGEST = 40


@cache
def digit_values() -> dict[str, int]:
    values = {str(digit): digit for digit in range(10)}
    for language in LANGUAGES:
        values |= words("numbers", language).numbered("digits", 0)
    return values


def read_han(text: str, start: int, language: str | None) -> Numeral | None:
    match = HAN.match(text, start)
    if not match or len(match[0]) > _LONGEST or _is_other(text, start, match.end()):
        return None
    written, end, fraction = match[0], match.end(), match["fraction"] or ""
    whole = han_value(match["whole"], in_units=bool(fraction) or ends_in_units(text, end, language))
    if whole is None:
        return None
    scale = sum(powers()[sign] for sign in match["scale"] or "")
    value = shifted(Decimal(f"{whole}.{''.join(str(digit_values()[sign]) for sign in fraction)}"), scale)
    power, is_counted = powers().get(written[-1], 0), bool(_COUNTED.match(text, end))
    if len(written) == 1:
        stands_alone = is_counted and 2 <= value <= 10
    else:
        is_time = text[end : end + 1] in listed("numbers.not_counted")
        stands_alone = written not in listed("numbers.idioms") and (is_counted or not is_time)
    exact = (
        power < 4
        or written[-1] in listed("numbers.formal")
        or text[end + 1 : end + 2] in listed("numbers.exactly")
    )
    step = shifted(ONE, scale - len(fraction) if fraction else 0 if exact else power)
    return Numeral(start, end, (Reading(value, step),), in_words=True, needs_mark=not stands_alone)


def _is_other(text: str, start: int, end: int) -> bool:
    """An ordinal, a weekday, the unit of a table, or an idiom."""
    before = text[max(0, start - 6) : start]
    if before.endswith(tuple(listed("numbers.before_other"))):
        return not before.endswith(tuple(listed("numbers.percent_first")))
    if text[start] in powers() and end - start <= 2 and _UNIT_OF_TABLE.search(before):
        return text[end - 1] in powers() and powers()[text[start]] > 1
    return text[start : end + 1] in listed("numbers.no_number") and not (
        (mark := mark_at(text, end)) and mark.end > end + 1
    )


def han_value(written: str, in_units: bool = True) -> Decimal | None:
    """None for digits with no multiplier between them, or multipliers out of order."""
    total, digit, last, skipped = Sum(), None, 0, False
    for sign in written:
        if sign in digit_values():
            if digit:
                return None
            digit, skipped = digit_values()[sign], digit == 0
        elif power := powers().get(sign):
            if power == last or 0 < last < power < 4:
                return None
            total.add(Decimal(digit or int(power < 4)), power)
            digit, last = None, power
    total.add(Decimal(digit or 0), 0 if in_units or skipped else max(last - 1, 0))
    return total.total()


def tenths_and_hundredths(text: str, at: int) -> tuple[Reading, int] | None:
    """Those that follow the sign of the yuan, and where they end."""
    match = _FRACTION.match(text, at)
    if match and (match[1] or match[2]):
        tenths, hundredths = (digit_values()[digit or "0"] for digit in match.groups())
        return Reading(Decimal(f"0.{tenths}{hundredths}"), Decimal("0.01")), match.end()
    if text[at - 1] in listed("numbers.before_bare_tenths") and (match := _BARE_TENTHS.match(text, at)):
        return Reading(Decimal(f"0.{digit_values()[match[0]]}"), Decimal("0.1")), match.end()
    return None
