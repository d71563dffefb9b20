"""Time that is given without a date: "14 days overdue", "within a week", "due tomorrow", "at 14:30"."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from itertools import combinations, islice
from typing import NamedTuple

from lastlook_verifiers.email._dates import TO_PAY, role_of, roles_in_facts
from lastlook_verifiers.email._facts import ROLES, Fact, Rows, listed
from lastlook_verifiers.email._review import Review
from lastlook_verifiers.email._rows import Subject, subjects
from lastlook_verifiers.reading import Fit, Span, fit
from lastlook_verifiers.reading.dates import weekday_names
from lastlook_verifiers.reading.lazy import regex

_UNITS: dict[str, Decimal | int] = {
    "hours": Decimal(1) / 24,
    "days": 1,
    "days_overdue": 1,
    "weeks": 7,
    "months": 30,
}
_DAYS_AWAY = {"this_day": 0, "tomorrow": 1, "yesterday": -1}
_LABELS = ("days_overdue", "terms")
_LONGEST_TERMS = 120
_TIME = regex(
    r"(?<![\d:.,])(?P<hour>[0-2]?\d)(?:(?:[:h]|<dates.hour_sign>|\.(?=\d\d ?(?:[ap]\.?m|<dates.after_time>)))"
    r"(?P<minute>[0-5]\d)(?::\d\d)?|(?= ?(?:[ap]\.?m\b|<dates.after_time>\b))"
    r"|<dates.hour_sign>(?!<dates.duration_sign>))"
    r"(?!\d)(?: ?(?P<half>[ap])\.?m\b)?",
    re.IGNORECASE,
)


class Period(NamedTuple):
    span: Span
    number: Decimal
    unit: Decimal
    """In days."""
    hedge: str
    is_overdue: bool

    def fits(self, days: Decimal | int) -> bool:
        count = days / self.unit
        is_beyond = self.hedge in ("over", "at least") and count > self.number
        step = Decimal(1 if self.unit <= 1 or self.hedge else "0.6")  # a week is 5 to 9 days
        return is_beyond or fit(self.number, step, count, self.hedge) == Fit.YES


def check_periods(review: Review) -> None:
    periods, days = list(_periods(review)), list(_loose_days(review))
    states = review.cues.get("overdue", []) + review.cues.get("not_yet_due", [])
    about = subjects(review, [*(one.span for one in periods), *days, *states])
    for period in periods:
        if period.is_overdue:
            for rows in about[period.span].each:
                _check_overdue(review, period, rows, about[period.span].is_certain)
        elif _is_backed(review, period, about[period.span]):
            review.agree(period.span, ())
        elif review.label(period.span, ["recent"]).gap > 1:  # not "if you have paid in the last 3 days"
            review.doubt(period.span, 'has the span of time "{}", which the facts do not give; leave it out')
    for span in days:
        _check_loose_day(review, span, about[span].rows)
    for span in states if review.facts.today else ():
        _check_state(review, span, about[span])
    _check_times(review)


def _periods(review: Review) -> Iterator[Period]:
    tokens, kinds = review.tokens, review.kinds
    for n, token in enumerate(tokens):
        figure = token.figure
        if not (figure.kind == "number" if figure else "one" in kinds[n]) or review.is_taken(token.span):
            continue
        count, hedge = (figure.readings[0], review.document.hedge(figure)) if figure else (Decimal(1), "")
        after = n + 1 + (review.text[token.span[1] : token.span[1] + 1] == "-")
        is_joined = after < len(tokens) and "\n" not in review.text[token.span[1] : tokens[after].span[0]][:1]
        unit = min(kinds[after] & _UNITS.keys(), default="") if is_joined else ""
        if unit and (figure or unit != "days" or "filler" not in kinds[n]):
            spans = review.cues[unit]
            span = token.span[0], spans[bisect_left(spans, (tokens[after].span[1],)) - 1][1]
            beyond = review.at(span[1])
            is_overdue = unit == "days_overdue" or not review.label(span, ["overdue"]).gap
            is_overdue = is_overdue or any(one & {"overdue", "late"} for one in kinds[beyond : beyond + 1])
            yield Period(span, count, Decimal(_UNITS[unit]), hedge, is_overdue)
        elif figure and figure.step == 1 and not (label := review.label(token.span, _LABELS)).gap:
            is_overdue = "days_overdue" in label.kinds
            if is_overdue or count <= _LONGEST_TERMS:
                yield Period(token.span, count, Decimal(1), hedge, is_overdue)


def _counts(review: Review, rows: Rows, is_overdue: bool) -> Iterator[tuple[Fact, Decimal]]:
    """The facts that are themselves a span of time, with its days."""
    for fact in review.facts.periods.get([is_overdue], rows):
        unit = next(unit for name, unit in _UNITS.items() if name in fact.named)
        yield fact, Decimal(fact.text) * unit


def _check_overdue(review: Review, period: Period, rows: Rows, of_rows: bool) -> None:
    def known() -> Iterator[tuple[Fact, Decimal | int]]:
        yield from _counts(review, rows, is_overdue=True)
        if today := review.facts.today:
            due = review.facts.dates.get(["due" if "due" in review.facts.dates else "deadline"], rows)
            yield from ((fact, (today - fact.days[0]).days) for fact in due if not fact.days[1:])

    if right := next((fact for fact, days in known() if period.fits(days)), None):
        review.agree(period.span, [right] if right.kind == "number" else [])
    elif some := list(islice(known(), 5)):
        is_certain = of_rows and period.unit == 1 and not period.hedge and review.is_plain(period.span)
        give = listed(f"{days} days ({fact})" for fact, days in some)
        says = f'says "{{}}", but the time overdue is {give}'
        review.report(is_certain, period.span, "overdue", says, None if some[1:] else str(some[0][1]))
    else:
        review.doubt(period.span, 'says "{}", but the facts lack `today` or the due date to count from')


def _is_backed(review: Review, period: Period, subject: Subject) -> bool:
    facts, rows = review.facts, subject.rows
    if any(days == period.number * period.unit for _, days in _counts(review, rows, is_overdue=False)):
        return True
    sentence = review.sentence_span(period.span)
    if re.search(rf"(?i)(?<![a-z0-9]){re.escape(review.written(period.span))}(?!\d)", facts.prose.text):
        return True
    after = review.kinds[review.at(period.span[1]) : review.at(period.span[1]) + 1]
    if any("between" in one for one in after):  # "22 days after its due date"
        days = [fact.days[0] for fact in islice(facts.dates.get(ROLES, rows), 8)]
        return any(period.fits(abs(one - other).days) for one, other in combinations(days, 2))
    role = review.label(period.span, ROLES)
    roles = (role.gap < 3 and roles_in_facts(review, role)) or [*TO_PAY, "delivery", "start", "end", ""]
    is_past = review.has("ago", sentence)
    days = [fact.days[0] for fact in islice(facts.dates.get(roles, rows), 200)]
    if facts.today and any(period.fits((day - facts.today).days * (-1 if is_past else 1)) for day in days):
        return True
    issued = [fact.days[0] for fact in islice(facts.dates.get(["issued"], rows), 20)]
    due = [fact.days[0] for fact in islice(facts.dates.get(["due"], rows), 20)]
    return not is_past and any(
        period.fits((end - start).days) for start, end in zip(issued, due, strict=False)
    )


def _loose_days(review: Review) -> Iterator[Span]:
    for kind in (*_DAYS_AWAY, "some_day"):
        yield from review.cues.get(kind, ())
    weekdays = weekday_names(review.document.language)
    yield from (token.span for token in review.tokens if token.text in weekdays)


def _check_loose_day(review: Review, span: Span, rows: Rows) -> None:
    label, at, today = role_of(review, span), review.at(span[0]), review.facts.today
    is_dated = any(token.date for token in review.tokens[at : review.at(span[1]) + 3])
    is_start = "between" in review.kinds[at - 1] or "today" in label.kinds  # "a week from today"
    if label.gap > 1 or is_start or is_dated or review.is_taken(span):
        return
    away = next((days for kind, days in _DAYS_AWAY.items() if kind in review.kinds[at]), None)
    weekday = weekday_names(review.document.language).get(review.tokens[at].text)
    number = re.search(r"\d+", review.written(span))

    def fits(day: date) -> bool:
        if away is not None:
            return today is not None and (day - today).days == away
        is_near = today is None or abs((day - today).days) <= (31 if number else 7)
        return is_near and (day.day == int(number[0]) if number else day.weekday() == weekday)

    known = list(islice(review.facts.dates.get(roles_in_facts(review, label), rows), 200))
    if any(fits(fact.days[0]) for fact in known):
        review.agree(span, ())
    else:
        review.doubt(span, f'says "{{}}", but {listed(known) or "the facts give no such day"}; give the date')


def _check_state(review: Review, span: Span, subject: Subject) -> None:
    """Whether what is called overdue is so."""
    today, facts = review.facts.today, review.facts
    if today is None or review.has("aside", review.sentence_span(span)) or review.is_taken(span):
        return
    is_said = "overdue" in review.kinds[review.at(span[0])]
    if is_said and review.is_denied(span):
        return
    for rows in Subject().each if subject.is_carried else subject.each:
        due = list(islice(facts.dates.get(["due"], rows), 2_000))
        if due and not any((fact.days[0] < today) == is_said for fact in due):
            review.doubt(span, f'says "{{}}", but today is {today}, and {listed(due)}')


def _check_times(review: Review) -> None:
    times = list(review.search(_TIME))
    texts = " ".join(fact.text for fact in review.facts.of("date", "text", "number")) if times else ""
    known = set(map(_minute, _TIME.finditer(texts)))
    for time in times:
        if _minute(time) in known:
            review.agree(time.span(), ())
        else:
            review.doubt(time.span(), "has the time {}, which is not in the facts; leave it out")


def _minute(time: re.Match[str]) -> int:
    hour = int(time["hour"]) % 12 + 12 * (time["half"].lower() == "p") if time["half"] else int(time["hour"])
    return hour * 60 + int(time["minute"] or 0)
