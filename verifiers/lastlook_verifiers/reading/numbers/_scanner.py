"""Walks through a text once, and gives each numeral the marks and the sign that belong to it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lastlook_verifiers.reading.characters import Span
from lastlook_verifiers.reading.language import Prose, likely_languages
from lastlook_verifiers.reading.lazy import regex
from lastlook_verifiers.reading.lexicon import listed
from lastlook_verifiers.reading.numbers import _lookalikes as lookalikes
from lastlook_verifiers.reading.numbers._cents import cents_after_mark, cheque_cents, coin_at
from lastlook_verifiers.reading.numbers._currencies import ALSO_WORDS, Mark, full_name_at, mark_at, mark_until
from lastlook_verifiers.reading.numbers._figure import Kind, Sign
from lastlook_verifiers.reading.numbers._han import HAN, read_han
from lastlook_verifiers.reading.numbers._numerals import (
    DIGITS,
    Numeral,
    Reading,
    multipliers,
    plus,
    read_digits,
)
from lastlook_verifiers.reading.numbers._signs import MINUSES, is_minus, sign_around
from lastlook_verifiers.reading.numbers._words import read_words, word_starts

NO_CURRENCY: frozenset[str] = frozenset()
CONTRADICTORY = frozenset(["XXX"])  # ISO 4217's code for "no currency": "€500 USD" is neither
_WIDEST_GAP = 24

_RUN = regex(r"[0-9]+")
_PERCENT = regex(r" ?%|[ -]?<numbers.percent>(?![a-z])", re.IGNORECASE)
_NO_CENTS = regex(r"[.,][-–—]{1,2}(?![0-9])|/-")
_YEN_STOP = regex(r"-(?![0-9¥])")  # ends an amount, so that no digit can be added
_LABEL = regex(r"(?:\)[ *]*:?|:)[ \t*]*\Z")
_GAP = regex(r"(?:-|<numbers.odd>)(?=[^\W\d])|\*{0,2}(?:[ ]{0,24}+|\t)(?:\r?\n(?=[a-z]))?")
_OF = regex(r"<numbers.of>(?:(?<=')| (?!(?<=of )(?![A-Za-z]+s\b)))")
_DAYS_FROM = regex(r"[0-3]?[0-9]\.? ?(?:[-–]|<numbers.range>) ?")
_DAYS_TO = regex(r"[-–][0-3]?[0-9](?![0-9%]|[.,][0-9])(?:,? (?:19|20)[0-9]{2}\b)?")
_SPACES = regex(r"[ \t]{0,24}")


@dataclass(slots=True)
class Found:
    numeral: Numeral
    start: int
    end: int
    kind: Kind = "number"
    codes: frozenset[str] = NO_CURRENCY
    sign: Sign = ""
    whole: bool = False
    """It is followed by ",-"."""

    def add_cents(self, cents: tuple[Reading, int] | None) -> None:
        if cents and self.numeral.readings:
            (value, step, _), self.end = cents
            self.numeral.readings = (Reading(plus(self.numeral.readings[0].value, value), step),)
            self.numeral.end, self.numeral.digits_end = self.end, None


class Scanner:
    def __init__(self, prose: Prose, dates: Sequence[Span], currency: str | None, cell: bool = False) -> None:
        """A `cell` holds no date or id."""
        self._prose, self._text, self._currency, self._cell = prose, prose.text, currency, cell
        self.language, self._dates = prose.language, dates
        self._languages = likely_languages(prose.words, prose.language)
        self._done = 0

    def __iter__(self) -> Iterator[Found]:
        prose, text = self._prose, self._text
        starts = [run.start() for run in _RUN.finditer(text)]
        starts += word_starts(prose.lowered, prose.words, self._languages)
        if not text.isascii() and max(text) >= "\u3000":
            starts += (run.start() for run in HAN.finditer(text))
        links = prose.addresses[::-1]
        for start in sorted(starts):
            while links and links[-1][0] <= start:
                self._done = max(self._done, links.pop()[1])
            if start < self._done:
                continue
            if found := self._digits(start) if text[start] <= "9" else self._in_words(start):
                self._add_sign(found)
                self._done = found.end
                yield found

    def _in_date(self, start: int) -> int | None:
        """The end of the date that this place is in, or of a range of days such as "3-5 May"."""
        at = bisect_left(self._dates, (start + 1,))
        if at:
            days = _DAYS_TO.match(self._text, self._dates[at - 1][1])
            if start < (end := days.end() if days else self._dates[at - 1][1]):
                return end
        following = self._dates[at] if at < len(self._dates) and self._dates[at][0] - start < 10 else None
        return following[1] if following and _DAYS_FROM.fullmatch(self._text, start, following[0]) else None

    def _digits(self, start: int) -> Found | None:
        text = self._text
        if text[start - 1 : start] == "." and self._starts_fraction(start - 1):
            start -= 1
        digits = DIGITS.match(text, start)
        assert digits is not None
        before = self._mark_before(start, digits[0])
        other = lookalikes.surely_other(text, start)
        if not (other or before or self._cell):
            other = lookalikes.part_of_name(text, start)
        if other:
            self._done = other
            return None
        if not self._cell and not (before and text[before.end : start] in ("", " ")):
            other = self._in_date(start) or lookalikes.probably_other(text, start)
        if other and other < digits.end() and text[other] == " ":  # "January 15 400 €"
            self._done = other
            return None
        numeral = read_digits(text, digits, before.codes if before else NO_CURRENCY, self.language)
        found = self._with_marks(numeral, None if other else before, doubted=bool(other))
        if found.kind == "number" and (other or not numeral.readings):
            self._done = other or numeral.end
            return None
        return found

    def _starts_fraction(self, point: int) -> bool:
        before = self._text[point - 1] if point else " "
        return point >= self._done and before in " \n\t($€£=-−|"

    def _in_words(self, start: int) -> Found | None:
        if self._in_date(start):
            return None
        if self._text[start] >= "\u3000":
            numeral = read_han(self._text, start, self.language)
        else:
            numeral = read_words(self._text, start, self._languages)
        if numeral is None:
            return None
        before = self._mark_before(start, "")
        if before and numeral.needs_mark and self._text[before.end : start]:
            before = None  # "in EUR one pays"
        found = self._with_marks(numeral, before, doubted=False)
        return None if numeral.needs_mark and found.kind == "number" and not self._cell else found

    def _mark_before(self, start: int, digits: str) -> Mark | None:
        text = self._text
        lead = text[max(self._done, start - _WIDEST_GAP) : start]
        if lead.endswith((*MINUSES, "(", "+")):
            lead, start = lead[:-1], start - 1
            if digits.isdigit() and text[start] == "-" and lead[-1:].isalpha() and lead[-1].isascii():
                return None  # "EUR-2026"
        mark = mark_until(text, start - len(lead) + len(lead.rstrip(" \t*")))
        if mark is None or mark.start < self._done or self._is_word(mark, digits):
            return None
        # "USD $500"
        outer = mark_until(text, mark.start - (text[mark.start - 1 : mark.start] == " "))
        if outer and outer.start >= self._done and len(mark.codes) > 1 and outer.codes & mark.codes:
            return Mark(outer.start, mark.end, outer.codes & mark.codes)
        return mark

    def _is_word(self, mark: Mark, digits: str) -> bool:
        """As in "TOP 10" and "PHP 8.2"."""
        written = self._text[mark.start : mark.end]
        amount = len(digits) > 3 and not digits.isdigit()
        return written in ALSO_WORDS and written != self._currency and not (amount or self._cell)

    def _with_marks(self, numeral: Numeral, before: Mark | None, doubted: bool) -> Found:
        text = self._text
        found = Found(numeral, numeral.start, numeral.end)
        for lead in listed("numbers.percent_first"):
            if text.endswith(lead, self._done, numeral.start):
                return Found(numeral, numeral.start - len(lead), numeral.end, "percent")
        if percent := _PERCENT.match(text, found.end):
            return Found(numeral, numeral.start, percent.end(), "percent")
        found.add_cents(cheque_cents(text, found.end, self.language))
        if dash := _NO_CENTS.match(text, found.end):
            found.end, found.whole = dash.end(), True
        if before:
            self._add_mark_before(found, before)
            if "JPY" in before.codes and _YEN_STOP.match(text, found.end):
                found.end, found.whole = found.end + 1, True
        elif text[found.end : found.end + 2] in ("- ", "-€") and mark_at(text, self._past_gap(found.end + 1)):
            found.sign, found.end = "minus", found.end + 1  # "1.250,00- EUR"
        if after := self._mark_after(found, doubted):
            self._add_mark_after(found, after)
        elif not before and (coin := coin_at(text, found.end)):
            numeral.scale(-2)
            found.kind, found.end, found.codes = "money", coin.end, coin.codes
        elif not (before or doubted or numeral.needs_mark) and (label := self._mark_in_label(numeral.start)):
            found.kind, found.codes = "money", label.codes
            if label.power:
                numeral.scale(label.power)
        return found

    def _mark_in_label(self, start: int) -> Mark | None:
        """As in "Balance (EUR): 500"."""
        text = self._text
        label = _LABEL.search(text, max(self._done, start - 10), start - is_minus(text, start - 1))
        mark = label and mark_until(text, label.start())
        return mark if mark and mark.start >= self._done and not self._is_word(mark, "") else None

    def _add_mark_after(self, found: Found, mark: Mark) -> None:
        text, numeral = self._text, found.numeral
        found.codes = (found.codes & mark.codes or CONTRADICTORY) if found.codes else mark.codes
        found.kind, found.end = "money", mark.end
        power, end = multipliers(text, mark.end, self.language)
        if power and not numeral.power and text[mark.end] == " ":  # "75 USD million"
            numeral.scale(power)
            found.end = end
        elif numeral.readings and numeral.readings[0].step >= 1:
            found.add_cents(cents_after_mark(text, found.end, self.language))
        self._narrow(found)

    def _add_mark_before(self, found: Found, before: Mark) -> None:
        """With any sign between the two, as in "$-200" and "$ (200)"."""
        found.kind, found.start, found.codes = "money", before.start, before.codes
        if before.power:
            found.numeral.scale(before.power)
        inner = self._text[before.end : found.numeral.start].strip()
        if inner == "(" and self._text.startswith(")", found.end):
            found.sign, found.end = "parentheses", found.end + 1
        elif inner and inner in MINUSES:
            found.sign = "minus"

    def _past_gap(self, at: int) -> int:
        gap = _GAP.match(self._text, at)
        return gap.end() if gap else at

    def _mark_after(self, found: Found, doubted: bool) -> Mark | None:
        text, numeral = self._text, found.numeral
        at = self._past_gap(found.end)
        if (numeral.power or numeral.in_words) and (link := _OF.match(text, at)):
            at = link.end()  # "2 millions d'euros"
        mark = full_name_at(text, at, self.language) or mark_at(text, at)
        if mark is None or self._is_word(mark, text[numeral.start : numeral.end]):
            return None
        far = at - found.end > 2 and not text[found.end : at].strip()
        if far and (doubted or (found.codes and not found.codes & mark.codes)):
            return None
        return None if self._belongs_to_next(mark, found, doubted or far) else mark

    def _belongs_to_next(self, mark: Mark, found: Found, doubted: bool) -> bool:
        """Whose is the mark in "3 $5", "20417 USD 500" and "500 EUR 30 days"?"""
        text = self._text
        gap = _SPACES.match(text, mark.end)
        at = gap.end() if gap else mark.end
        following = DIGITS.match(text, at + (text[at : at + 1] in ("-", "−")))
        if not following or not mark_until(text, mark.end) or lookalikes.surely_other(text, at):
            return False
        if found.codes or at == mark.end:
            return mark.start > found.end or bool(found.codes and not found.codes & mark.codes)
        if mark.start == found.end or self._in_date(at) or lookalikes.probably_other(text, at):
            return False
        theirs = mark_at(text, self._past_gap(following.end()))
        if theirs and not DIGITS.match(text, self._past_gap(theirs.end)):
            return False
        plain = text[found.start : found.end].isdigit()
        return (doubted and at - mark.end <= mark.start - found.end) or (plain and not following[0].isdigit())

    def _narrow(self, found: Found) -> None:
        """As in "500 dollars (CAD)" and "500 $ US"."""
        text, at = self._text, found.end + 1
        if len(found.codes) > 1 and text[found.end : at] == " ":
            bracket = text.startswith("(", at)
            mark = mark_at(text, at + bracket)
            if mark and mark.codes < found.codes and text.startswith(")", mark.end) >= bracket:
                found.codes, found.end = mark.codes, mark.end + bracket

    def _add_sign(self, found: Found) -> None:
        if found.sign:
            return
        sign, start, end = sign_around(self._text, found.start, found.end, self.language, self._cell)
        if not sign or start < self._done:
            return
        found.sign, found.start, found.end = sign, start, end
        if found.kind == "number" and (after := self._mark_after(found, doubted=False)):  # "(1,200) EUR"
            found.kind, found.end, found.codes = "money", after.end, after.codes
