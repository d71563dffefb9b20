"""How dates are spelt: the patterns and names that `dates` reads with."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lastlook_verifiers.reading.characters import Span, starts_of
from lastlook_verifiers.reading.language import Prose, habit
from lastlook_verifiers.reading.lazy import regex
from lastlook_verifiers.reading.lexicon import LANGUAGES, listed, words


class Form(NamedTuple):
    pattern: re.Pattern[str]
    needs: str
    """What must stand near for it to be worth trying: "numeric", "day" or "month" first, or "signs"."""
    doubtful: bool = False


class Name(NamedTuple):
    number: int
    languages: frozenset[str]


_START = r"(?<![A-Za-z0-9_])(?<![0-9][.,/])(?<![A-Za-z][-/_])(?<![$€£¥#])"
_END = r"(?![0-9%]|[.,/][0-9])"
_GAP = r"(?:[ ]{1,3}|[ ]?\r?\n[ ]{0,8})"
_NAME = r"(?P<name>[A-Za-zÀ-ÿ]{3,12}+)"
_DAY = r"(?P<day>[0-3]?[0-9](?![0-9])|(?:[Tt](?:wen|hir)ty[- ])?[A-Za-z]{5,12}+)"
_DAY += r"(?P<th>(?i:<dates.ordinal_endings>)\b|\.?[º°])?"
_LONG_YEAR = r"(?:19|20|21)[0-9]{2}"
_ANY_YEAR = rf"(?P<year>{_LONG_YEAR}|[0-9]{{2}})"
_YEAR = rf"\.?,?{_GAP}?(?:(?i:<dates.of>){_GAP})?'?(?P<year>{_LONG_YEAR}|(?<=')[0-9]{{2}}){_END}"
_OF = rf"\.?{_GAP}?(?P<of>(?i:<dates.of>){_GAP})?"
_PAIR = r"(?P<first>[0-3]?[0-9])(?P<mark>{})(?P<second>[0-3]?[0-9])"
_COUNT = r"[0-9]{1,2}|<numbers.digits>?<numbers.ten><numbers.digits>?|<numbers.digits>"
_SIGNED_YEAR = (
    r"(?:(?P<era><dates.era>)[ ]?)?(?<![0-9])(?P<year>[0-9]{4}|(?:<numbers.digits>|○){4}"
    rf"|(?(era)(?:<dates.first_year>|{_COUNT})|[0-9]{{2}}))[ ]?<dates.year_sign>[ ]?"
)
_SIGNED_MONTH = rf"(?<![0-9])(?P<month>{_COUNT})[ ]?<dates.month_sign>"
_MONTH_AND_DAY = r"(?P<month>[01]?[0-9])(?P=mark)(?P<day>[0-3]?[0-9])"
_NO_MORE = r"(?![0-9]|(?P=mark)[0-9])"

# The fullest first: where two overlap, the one that is listed first counts.
_SURE = (
    ("signs", rf"(?:{_SIGNED_YEAR})?{_SIGNED_MONTH}[ ]?(?P<day>{_COUNT})[ ]?<dates.day_sign>"),
    ("numeric", rf"{_START}(?P<year>{_LONG_YEAR})(?P<mark>[-/.]){_MONTH_AND_DAY}{_NO_MORE}"),
    ("era", rf"{_START}(?P<era>[RH])(?P<year>[0-9]{{1,2}})(?P<mark>[./]){_MONTH_AND_DAY}{_END}"),
    ("numeric", rf"{_START}{_PAIR.format('[-/.]')}(?P=mark){_ANY_YEAR}{_NO_MORE}"),
    (
        "numeric",
        rf"{_START}(?P<first>[0-3]?[0-9]) ?(?P<mark>[./]) ?(?P<second>[0-3]?[0-9]) ?(?P=mark) "
        rf"(?P<year>{_LONG_YEAR}){_END}",
    ),
    ("day", rf"{_START}(?P<year>{_LONG_YEAR})[- /]{_NAME}[- /](?P<day>[0-3]?[0-9]){_END}"),
    ("day", rf"{_START}(?P<day>[0-3]?[0-9])[-/]{_NAME}\.?[-/]{_ANY_YEAR}{_END}"),
    ("month", rf"{_START}{_NAME}[-/](?P<day>[0-3]?[0-9])[-/]{_ANY_YEAR}{_END}"),
    ("day", rf"{_START}{_DAY}{_OF}{_NAME}{_YEAR}"),
    ("month", rf"{_START}{_NAME}\.?{_GAP}?(?:the )?{_DAY}{_YEAR}"),
    ("day", rf"{_START}{_DAY}(?:-|{_OF}){_NAME}"),
    ("month", rf"{_START}{_NAME}\.?{_GAP}(?:the )?{_DAY}(?![A-Za-z]|:[0-9]){_END}"),
    ("numeric", rf"{_START}(?P<first>[0-3][0-9])(?P<mark>\.)(?P<second>0[1-9]|1[0-2])\.(?=,| [a-zü])"),
    ("month", rf"{_START}{_NAME}-?{_YEAR}"),
    ("signs", _SIGNED_YEAR + _SIGNED_MONTH),
)
_DOUBTFUL = (
    rf"{_START}{_PAIR.format('/')}{_END}",
    rf"{_START}{_PAIR.format('[.]')}\.(?![0-9])",
    rf"{_START}(?P<year>{_LONG_YEAR})[-/](?P<month>0[1-9]|1[0-2])(?!-[0-9]){_END}",
)
_FORMS = [Form(regex(source), needs) for needs, source in _SURE]
_FORMS += [Form(regex(source), "numeric", doubtful=True) for source in _DOUBTFUL]
_NUMERIC = regex(r"[0-9](?<![0-9]{2})(?:[0-9]? ?[-/.] ?[0-3]?[0-9](?:[-/. ]|\b)|[0-9]{3}[-/.][01]?[0-9]\b)")
_DIGITS = regex(r"[0-9]+")

_WEEKDAY = r"(?<![a-zà-ÿ])(?P<day><dates.weekdays>)(?![a-zà-ÿ])"
_WEEKDAY_BEFORE = regex(rf"{_WEEKDAY}\.?[*_]*[,，]?\s{{0,3}}[*_(]*(?:<dates.before_day>\s)?[*_]*\Z")
# After a comma, "15 January, Monday to Friday" and "15 January, Monday 18 January" are about other days.
_WEEKDAY_AFTER = regex(
    rf"[*_]*[,，]? ?(?P<bracket>\()?(?:<dates.before_weekday> )?{_WEEKDAY}"
    r"(?(bracket)\.?\)|(?= ?(?:[.;)!\r\n]|,(?! ?[0-9])|[^\x00-\u2e7f]|\Z)))"
)


@cache
def names(kind: str) -> dict[str, Name]:
    """The names of "months", "weekdays" or "days", in lower case."""
    found: dict[str, Name] = {}
    for language in LANGUAGES:
        for name, number in words("dates", language).numbered(kind, int(kind != "weekdays")).items():
            found[name] = Name(number, found.get(name, Name(0, frozenset())).languages | {language})
    return found


def number(written: str) -> int:
    """A day, month or year in digits, Chinese numerals or an ordinal word."""
    if written.isascii() and written.isdigit():
        return int(written)
    if day := names("days").get(written.lower().replace(" ", "-")):
        return day.number
    from lastlook_verifiers.reading.numbers._han import digit_values, han_value

    if len(written) == 4:
        return int("".join(str(digit_values().get(sign, 0)) for sign in written))
    return 1 if written in listed("dates.first_year") else int(han_value(written) or 0)


def matches(prose: Prose) -> list[tuple[Form, re.Match[str]]]:
    text, found = prose.text, []
    starts = _starts(prose)
    taken = bytearray(len(text) if any(starts.values()) else 0)
    for form in filter(lambda form: starts[form.needs], _FORMS):
        if form.needs == "signs":
            tried: Iterator[re.Match[str] | None] = form.pattern.finditer(text)
        else:
            untaken = (start for start in starts[form.needs] if not taken[start])
            tried = (form.pattern.match(text, start) for start in untaken)
        for match in filter(None, tried):
            start, end = match.span()
            if taken.find(1, start, end) < 0 and _has_real_names(form, match):
                taken[start:end] = b"\1" * (end - start)
                found.append((form, match))
    return sorted(found, key=lambda pair: pair[1].start())


def _starts(prose: Prose) -> dict[str, list[int]]:
    """Where each kind of form may start. A form that is never tried is never compiled."""
    text = prose.text
    numeric = [match.start() for match in _NUMERIC.finditer(text)]
    months = sorted(starts_of(prose.lowered, names("months").keys() & prose.words))
    at_month = set(months)
    runs = (run for month in months for run in _DIGITS.finditer(text, max(0, month - 18), month))
    days = {run.start() for run in runs if len(run[0]) <= 2 or run.end() + 1 in at_month}
    if months and (spelt := names("days").keys() & prose.words):
        days.update(starts_of(prose.lowered, spelt | {"twenty", "thirty"}))
    return {
        "signs": [0] if any(sign in text for sign in listed("dates.month_sign")) else [],
        "numeric": numeric,
        "era": [start - 1 for start in numeric if text[start - 1 : start] in ("R", "H")],
        "month": months,
        "day": sorted(days),
    }


def _has_real_names(form: Form, match: re.Match[str]) -> bool:
    parts = match.groupdict()
    if (name := parts.get("name")) is None:
        return True
    month, day = names("months").get(name.lower()), parts.get("day")
    if month is None or (day and not day.isdigit() and day.lower().replace(" ", "-") not in names("days")):
        return False
    if day and form.needs == "month" and not any(habit(one, "month_first") for one in month.languages):
        return False
    # In lower case and with no year: "3 out of 4", "2 may be late".
    return name not in listed("dates.also_words") or any(map(parts.get, ("year", "of", "th")))


def weekday_beside(
    prose: Prose, start: int, end: int, month: str | None
) -> tuple[int, Span] | tuple[None, None]:
    """The weekday that belongs to the date at this place, and its span."""
    text, weekdays = prose.lowered, names("weekdays")
    if text.isascii() and weekdays.keys().isdisjoint(prose.words):
        return None, None
    for match in filter(
        None, (_WEEKDAY_BEFORE.search(text, max(0, start - 32), start), _WEEKDAY_AFTER.match(text, end))
    ):
        name, written = weekdays[match["day"]], match["day"]
        if len(written) == 1 and not match.groupdict().get("bracket"):
            continue
        # "So 15 January it is": a short name counts only in the month's own language.
        if (
            len(written) > 3
            or written >= "\u3040"
            or not month
            or name.languages & names("months")[month.lower()].languages
        ):
            return name.number, match.span("day")
    return None, None
