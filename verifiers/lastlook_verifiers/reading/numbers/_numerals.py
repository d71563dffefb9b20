"""A number as it is written, before its currency and sign are known; and multipliers such as "million"."""

import re
from dataclasses import dataclass
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal
from functools import cache
from typing import NamedTuple

from lastlook_verifiers.reading.language import habit
from lastlook_verifiers.reading.lazy import regex
from lastlook_verifiers.reading.lexicon import listed
from lastlook_verifiers.reading.numbers._currencies import mark_at
from lastlook_verifiers.reading.numbers._digits import Layout, layouts, shifted

EXACT = Context(prec=MAX_PREC, Emax=MAX_EMAX, Emin=MIN_EMIN)
ONE = Decimal(1)

_POWERS = {"trillion": 12, "billion": 9, "hundred_million": 8, "crore": 7, "million": 6, "lakh": 5}
_POWERS |= {"ten_thousand": 4, "thousand": 3, "hundred": 2, "ten": 1}
# These multiply an amount of money; after another number they may be a unit.
_LETTERS = {"k": 3, "K": 3, "m": 6, "M": 6, "MM": 6, "mm": 6, "mi": 6, "b": 9, "B": 9, "bi": 9, "T": 12}
_LETTERS |= {"Md": 9, "Mds": 9, "cr": 7, "Cr": 7, "L": 5, "w": 4}

# Atomic groups, here and in the other modules: before Python 3.11.5 a possessive group can match wrongly.
DIGITS = regex(
    r"[1-9][0-9]{0,2}(?:(?: [0-9]{3}(?![0-9]))+|(?:，[0-9]{3}(?![0-9,]))+)(?:[.,][0-9]+)?"
    r"|\.?[0-9]++(?>(?:[.,][0-9]++|'[0-9]{3}(?![0-9]))*)"
)
_EXPONENT = regex(r"[eE]([-+]?[0-9]{1,2})(?![0-9A-Za-z-])")
_MULTIPLIER = regex(r"(?: |-|\r?\n)?([A-Za-zÀ-ÿ]{2,10}+)(?![0-9])")
_UNSPACED_MULTIPLIER = regex(r" ?<numbers.odd>?([\u3400-\u9fff])(?!<numbers.after_prefix>)")
_LETTER = regex(
    r" ?(?:(T(?=€|EUR))|([kKM](?=EUR|USD|CHF|GBP|SEK))"
    r"|([A-Za-z]{1,3}+)(?![0-9A-Za-zÀ-ÿ²³&]|/[sh]\b|[-'.][^\W\d]))"
)
_RUPEES = frozenset(["INR"])


class Reading(NamedTuple):
    value: Decimal
    step: Decimal
    layout: Layout | None = None


@dataclass(slots=True)
class Numeral:
    start: int
    end: int
    readings: tuple[Reading, ...]
    in_words: bool = False
    needs_mark: bool = False
    """It is a figure only beside a currency or a percent sign: "one", "un"."""
    digits_end: int | None = None
    """Where its digits end, if it is no more than digits and a multiplier."""
    power: int = 0

    def scale(self, power: int) -> None:
        """Applies a multiplier that stands apart from the digits."""
        self.readings, self.digits_end = _scaled(self.readings, power), None
        self.power += power


@cache
def powers(language: str | None = None) -> dict[str, int]:
    """The words that multiply. Where languages differ, as on "billion", this one or the smallest counts."""
    own = {word: power for name, power in _POWERS.items() for word in listed(f"numbers.{name}", language)}
    return powers() | own if language else own


def ends_in_units(text: str, end: int, language: str | None) -> bool:
    """A last digit after a multiplier counts units in Japanese; in Chinese, the next lower power."""
    mark = mark_at(text, end)
    return habit(language, "last_digit") == "units" or bool(mark and mark.codes == {"JPY"})


def plus(a: Decimal, b: Decimal) -> Decimal:
    return EXACT.add(a, b)


class Sum:
    """Adds up "two million five hundred thousand": a multiplier takes all that is smaller."""

    def __init__(self) -> None:
        self._parts: list[tuple[Decimal, int]] = []

    def add(self, value: Decimal, power: int) -> None:
        while self._parts and self._parts[-1][1] < power:
            value = plus(value, self._parts.pop()[0])
        self._parts.append((shifted(value, power), power))

    def total(self) -> Decimal:
        total = Decimal(0)
        for value, _ in self._parts:
            total = plus(total, value)
        return total


def read_digits(text: str, digits: re.Match[str], codes: frozenset[str], language: str | None) -> Numeral:
    """The numeral that starts with these digits. `codes` are those of a currency mark before it."""
    start, end = digits.span()
    readings = _readings(digits[0])
    numeral = Numeral(start, end, readings, digits_end=end)
    if not readings:
        return numeral
    if exponent := _EXPONENT.match(text, end):
        scaled = _scaled(readings[-1:], int(exponent[1]))
        return Numeral(start, exponent.end(), scaled)
    power, numeral.end = multipliers(text, end, language)
    if not power:
        power, numeral.end = _letter(text, digits, codes)
    if power:
        numeral.power, numeral.readings = power, _scaled(readings, power)
        if text[end : numeral.end] == "m" and not codes and not mark_at(text, _past_space(text, numeral.end)):
            likeliest = 0 if "," in digits[0] else -1  # metres, minutes or millions
            return Numeral(start, numeral.end, (numeral.readings[likeliest], readings[likeliest]))
        return _with_lower_parts(text, numeral, language)
    return numeral


def _readings(digits: str) -> tuple[Reading, ...]:
    ways = layouts(digits.replace("，", ","))
    return tuple(Reading(way.value, shifted(ONE, -way.places), way) for way in ways)


def _scaled(readings: tuple[Reading, ...], power: int) -> tuple[Reading, ...]:
    return tuple(Reading(shifted(value, power), shifted(step, power), way) for value, step, way in readings)


def multipliers(text: str, end: int, language: str | None) -> tuple[int, int]:
    """The power of "million" or "mil millones" here, and where it ends."""
    total = last = 0
    while match := _MULTIPLIER.match(text, end) or (
        text[end : end + 2].lstrip() >= "\u3040" and _UNSPACED_MULTIPLIER.match(text, end)
    ):
        word = match[1].lower()
        power = powers(language).get(word)
        if not power or power <= last:
            break
        total, last, end = total + power, power, match.end()
        if (
            word in listed("numbers.abbreviated")
            and text[end : end + 1] == "."
            and text[end + 1 : end + 3].strip()
        ):
            end += 1
    return total, end


def _letter(text: str, digits: re.Match[str], codes: frozenset[str]) -> tuple[int, int]:
    end = digits.end()
    if not (match := _LETTER.match(text, end)):
        return 0, end
    if match[1] or match[2]:
        return (6 if match[2] == "M" else 3), match.end()
    letters, spaced = match[3], match[0][0] == " "
    after = mark_at(text, _past_space(text, match.end()))
    if letters in ("cr", "Cr", "L"):  # after paise, "Cr" is a credit
        fits = codes >= _RUPEES and len(digits[0].partition(".")[0]) <= 4 and not digits[0].endswith(".00")
    elif letters == "w":
        fits = "CNY" in (codes or (after.codes if after else ()))
    else:
        short = len(digits[0]) <= 2 or not digits[0].isdigit()
        fits = bool(codes or after) or (not spaced and (letters in "kKmM" or (letters == "B" and short)))
    fits = fits and (letters != "T" or bool(codes))
    return (_LETTERS[letters], match.end()) if fits and letters in _LETTERS else (0, end)


def _with_lower_parts(text: str, first: Numeral, language: str | None) -> Numeral:
    """Goes on through "1 crore 20 lakh"."""
    head = first.readings[0]
    if head.layout is None or head.layout.places:
        return first
    total, end, last, step = Sum(), first.end, first.power, head.step
    total.add(head.layout.value, first.power)
    eastern = text[end - 1] in powers()
    for _ in range(8):
        gap = text[end : end + 1] in (listed("numbers.zero") if eastern else {" "})
        digits = DIGITS.match(text, end + gap)
        if not last or not digits or not (readings := _readings(digits[0])):
            break
        part = readings[0]
        power, part_end = multipliers(text, digits.end(), language)
        if part.value >= 10**last or (not eastern and not 0 < power < last) or power == last:
            break
        if not (power or gap) and len(digits[0]) == 1 and not ends_in_units(text, part_end, language):
            total.add(part.value, last - 1)
            return Numeral(first.start, part_end, (Reading(total.total(), shifted(ONE, last - 1)),))
        total.add(part.value, power)
        end, last, step = part_end, power, shifted(part.step, power)
    return first if end == first.end else Numeral(first.start, end, (Reading(total.total(), step),))


def _past_space(text: str, at: int) -> int:
    return at + (text[at : at + 1] == " ")
