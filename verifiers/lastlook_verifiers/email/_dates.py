"""Each date must be the facts' date for its role and its row, on its right weekday."""

import re
from dataclasses import replace
from itertools import islice

from lastlook import CannotCheck
from lastlook_verifiers.email._facts import ROLES, Fact, Rows, listed, name_words
from lastlook_verifiers.email._review import Label, Review
from lastlook_verifiers.email._rows import Subject, subjects
from lastlook_verifiers.reading import Order, Span, WrittenDate, date_order
from lastlook_verifiers.reading.language import habit

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
TO_PAY = frozenset(["due", "deadline"])
_TITLES = {
    "today": "today's date",
    "deadline": "the date to pay by",
    "due": "the due date",
    "paid": "the date of payment",
    "issued": "the date of issue",
    "delivery": "the delivery date",
    "shipped": "the date of dispatch",
    "ordered": "the date of the order",
    "start": "the start",
    "end": "the end",
}


def check_dates(review: Review) -> None:
    dates = [one for one in review.document.dates if not review.is_taken(one.span)]
    order = review.facts.order or _order_shown(review, dates)
    about = subjects(review, (one.span for one in dates))
    for written in dates:
        if order and written.readings[1:]:
            written = replace(written, readings=(written.readings[order != "DMY"],))
        if written.weekday_span:
            _check_weekday(review, written, written.weekday_span)
        label = role_of(review, written.span)
        if not review.label(written.span, ["account"]).gap and re.fullmatch(r"[\d-]{8}", written.text):
            continue  # a sort code
        if not written.readings:
            review.fail(written.span, "date", "has {}, which is not a day of the calendar")
        elif written.is_month and not (label.kinds & TO_PAY and label.gap == 0):
            review.take(written.span)  # "your account for December 2026"
        elif not written.doubtful or (label.kinds and not label.gap):
            _check(review, written, label, about[written.span])


def _check_weekday(review: Review, written: WrittenDate, span: Span) -> None:
    """A date without a year has that of the fact that it gives."""
    known = review.facts.dates.get(reading[1:] for reading in written.readings)
    days = [day for fact in known for day in fact.days if written.fits(day)]
    days = days or [day for reading in written.readings if (day := reading.as_date())]
    if days and all(day.weekday() != written.weekday for day in days):
        right = WEEKDAYS[days[0].weekday()]
        review.fail(span, "weekday", f"says {{}}, but {written.text} is a {right}", right)
    review.take(span)


def role_of(review: Review, span: Span) -> Label:
    """What a date is the date of, by the words before it, or just after it."""
    label = review.label(span, [*ROLES, "by", "of"])
    if "of" in label.kinds:  # "invoice A-1 of 3 May"
        before = max(label.at - 1 - (review.tokens[label.at - 1].text in "),"), 0)
        if not label.gap and (
            review.is_taken(review.tokens[before].span) or "invoice" in review.kinds[before]
        ):
            return Label(frozenset(["issued"]), 0)
        label = review.label(span, [*ROLES, "by"])
    after = review.at(span[1])
    for n in range(after, min(after + 6, len(review.tokens))) if review.text[span[0] - 2] != ":" else ():
        if roles := frozenset(role for role in (*ROLES, "by") if f"{role}_after" in review.kinds[n]):
            label = Label(roles, 0) if review.sentence_span(review.tokens[n].span)[0] <= span[0] else label
        if roles or not (review.tokens[n].text in "()" or review.is_taken(review.tokens[n].span)):
            break
    if "by" not in label.kinds:
        return label
    further = review.label(span, ROLES)
    if further.kinds & {"delivery", "shipped"}:
        return further
    return (
        Label(frozenset(["deadline"]), label.gap)
        if review.has("paying", review.sentence_span(span))
        else Label()
    )


def roles_in_facts(review: Review, label: Label) -> list[str]:
    """With no date of its own in the facts, the due date and the date to pay by stand for each other."""
    present = [role for role in ROLES if role in label.kinds and role in review.facts.dates]
    return present or [role for role in TO_PAY if label.kinds & TO_PAY and role in review.facts.dates]


def _check(review: Review, written: WrittenDate, label: Label, subject: Subject) -> None:
    span, roles = written.span, roles_in_facts(review, label)
    each = subject.each
    if "deadline" in label.kinds or (subject.is_carried and not label.kinds):
        each = Subject().each if subject.is_carried else (subject.rows,)
    agreeing: list[Fact] = []
    for rows in each:
        keys = [reading[1:] for reading in written.readings]
        fitting = [fact for fact in review.facts.dates.get(keys, rows) if any(map(written.fits, fact.days))]
        right = [fact for fact in fitting if fact.role in roles]
        right = right or [fact for fact in fitting if _may_be(review, span, fact, label, subject)]
        if not right:
            _report(review, written, label, rows, fitting, subject.is_certain)
            return
        agreeing += right
    fact = agreeing[0]
    if fact.days[1:] and written.text != fact.text:
        raise CannotCheck(
            f"the fact {fact}, which can be {fact.days[0]} or {fact.days[1]}: "
            "write it as year-month-day, or set date_order"
        )
    review.agree(span, () if written.is_month else agreeing)
    if written.readings[1:] and written.weekday is None and written.text != fact.text:
        review.doubt(span, "has {}, which can be read day first or month first; write the month's name")


def _may_be(review: Review, span: Span, fact: Fact, label: Label, subject: Subject) -> bool:
    """Whether a fact is meant though no word gives the date its role. A fact's name is its own cue."""
    sentence = review.sentence_span(span)
    near = review.written((max(sentence[0], span[0] - 200), min(sentence[1], span[1] + 200))).lower()

    def is_named(one: Fact) -> bool:
        return any(word[:5] in near for word in name_words(one) if len(word) > 3 and word != "date")

    if not fact.role:
        rivals = islice(review.facts.dates.get([""]), 20)
        if is_named(fact) or any(map(is_named, rivals)):
            return is_named(fact)
        return not label.kinds & TO_PAY and not (label.gap == 0 and roles_in_facts(review, label))
    if label.kinds:
        return False
    says_little = sum(review.tokens[n].kind == "word" for n in review.within(sentence)[:40]) <= 4
    has_cue = review.has(fact.role, sentence) or review.has(f"{fact.role}_after", sentence)
    return says_little or has_cue or (fact.role == "today" and not subject.rows)


def _report(
    review: Review, written: WrittenDate, label: Label, rows: Rows, fitting: list[Fact], of_rows: bool
) -> None:
    span, facts, roles = written.span, review.facts, roles_in_facts(review, label)
    expected = list(islice(facts.dates.get(roles, rows), 5))
    title = next((f" as {_TITLES[role]}" for role in ROLES if role in label.kinds), "")
    if not fitting and _is_in_prose(review, written):
        review.agree(span, ())
    elif expected:
        # A reminder may set a new date to pay by, once the due date has passed.
        is_new = "deadline" in label.kinds and facts.today and expected[0].days[0] < facts.today
        is_other = "deadline" not in label.kinds and not label.kinds.intersection(roles)
        is_certain = of_rows and not (label.gap or is_new or is_other) and review.is_plain(span)
        is_certain = is_certain and not (label.kinds & TO_PAY and any(f.role in TO_PAY for f in fitting))
        day = None if expected[1:] else str(expected[0].days[0])
        review.report(is_certain, span, "date", f"gives {{}}{title}, but {listed(expected)}", day)
    elif fitting:
        review.doubt(span, f"gives {{}}{title}, but in the facts {listed(fitting)}; say what the date is")
    else:
        known = listed(facts.dates.get([*ROLES, ""], rows))
        review.doubt(span, f"has the date {{}}, which is not in the facts{f' ({known})' * bool(known)}")


def _is_in_prose(review: Review, written: WrittenDate) -> bool:
    return any(
        reading in (other, other._replace(year=None))
        for known in review.facts.prose.dates[:1_000]
        for other in known.readings
        for reading in written.readings
    )


def _order_shown(review: Review, dates: list[WrittenDate]) -> Order | None:
    if not any(one.readings[1:] for one in dates):
        return None
    language = review.document.language
    is_day_first = not habit(language, "month_first") and not habit(language, "letters")
    return date_order(one.text for one in dates if not one.doubtful) or ("DMY" if is_day_first else None)
