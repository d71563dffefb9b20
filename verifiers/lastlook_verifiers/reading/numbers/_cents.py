"""Cents that are written apart from their units: "five dollars and ten cents" or "12€50"."""

import re
from decimal import Decimal

from lastlook_verifiers.reading.language import likely_languages
from lastlook_verifiers.reading.lazy import regex
from lastlook_verifiers.reading.lexicon import listed
from lastlook_verifiers.reading.numbers._currencies import Mark, names_of
from lastlook_verifiers.reading.numbers._digits import shifted
from lastlook_verifiers.reading.numbers._han import read_han, tenths_and_hundredths
from lastlook_verifiers.reading.numbers._numerals import DIGITS, Numeral, Reading, read_digits
from lastlook_verifiers.reading.numbers._words import read_words

_CENT = Decimal("0.01")
_ON_A_CHEQUE = regex(r" <numbers.before_cents> ([0-9]{2}|no|xx)/100\b", re.IGNORECASE)
_NAMED_FIRST = regex(r" and (?:cents|paise|paisa) ", re.IGNORECASE)
_JOIN = regex(r",? (?:<numbers.before_cents> )?|(?![a-z])<numbers.before_cents>", re.IGNORECASE)
_COIN = regex(r"[ -]?(¢|[A-Za-zÀ-ÿ]++|<numbers.unspaced_cents>)")
_ENDS_CLAUSE = regex(r"\s*+\Z|[.,;!?)](?![0-9])|\r?\n")


def coin_at(text: str, at: int) -> Mark | None:
    """The name of a hundredth after a number: "cents", "¢", the "p" of "50p"."""
    match = _COIN.match(text, at)
    if not match:
        return None
    pence = match[0] == "p" and not text[max(0, at - 3) : at].rjust(3).isdigit()  # not "720p"
    codes = names_of("cents").get("pence" if pence else match[1].lower())
    return Mark(at, match.end(), codes) if codes else None


def cheque_cents(text: str, at: int, language: str | None) -> tuple[Reading, int] | None:
    """The " and 25/100" or " and Cents Fifty" that starts here, and where it ends."""
    if match := _ON_A_CHEQUE.match(text, at):
        return _of_unit(Decimal(match[1] if match[1].isdigit() else 0)), match.end()
    named = _NAMED_FIRST.match(text, at)
    cents = named and _numeral(text, named.end(), language)
    if cents and cents.readings and cents.readings[0].value < 100:
        return _of_unit(cents.readings[0].value), cents.end
    return None


def cents_after_mark(text: str, at: int, language: str | None) -> tuple[Reading, int] | None:
    """The cents that follow a currency's mark, and where they end."""
    if text[at - 1] in listed("numbers.before_tenths"):
        return tenths_and_hundredths(text, at)
    if on_cheque := cheque_cents(text, at, language):
        return on_cheque
    join = _JOIN.match(text, at)
    cents = _numeral(text, join.end() if join else at, language)
    if cents is None or not cents.readings:
        return None
    value, step, _ = cents.readings[0]
    if value >= 100 or step != 1:
        return None
    if coin := coin_at(text, cents.end):
        return _of_unit(value), coin.end
    if value < 10 and cents.end - cents.start != 2:
        return None
    glued = not join and text[at - 1] == "€"
    spoken = join and join[0] in (" ", " con ") and text[at - 1].islower()
    return (_of_unit(value), cents.end) if glued or (spoken and _ENDS_CLAUSE.match(text, cents.end)) else None


def _numeral(text: str, at: int, language: str | None) -> Numeral | None:
    if digits := DIGITS.match(text, at):
        return read_digits(text, digits, frozenset(), language)
    if text[at : at + 1] >= "\u3000":
        return read_han(text, at, language)
    return read_words(text, at, likely_languages(set(), language))


def _of_unit(cents: Decimal) -> Reading:
    return Reading(shifted(cents, -2), _CENT)
