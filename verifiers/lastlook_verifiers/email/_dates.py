"""Each date must be the facts' date for its role and its row, on its right weekday."""

import re
from collections import defaultdict
from dataclasses import replace
from datetime import date

from lastlook import CannotCheck
from lastlook_verifiers.email._codes import Mention
from lastlook_verifiers.email._date_cues import PAYING, ROLES, STAND_INS, role_in_prose, role_of_name
from lastlook_verifiers.email._facts import Fact, listed
from lastlook_verifiers.email._passage import DATE, Passage
from lastlook_verifiers.email._review import Review
from lastlook_verifiers.email._rows import Rows, Sentences, Subject, belongs
from lastlook_verifiers.reading.dates import Order, WrittenDate, date_order, read_dates

_DAY_FIRST_WORDS = re.compile(
    r"\b(?:rechnung|bitte|vous|votre|veuillez|factur[ae]|fatura|usted|favor|até)\b", re.I
)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_LOOSE = re.compile(
    rf"""\b(?:by|before|due(?:[ ]on)?|no[ ]later[ ]than)[ ](?P<when>
    (?:(?:this|next)[ ])?(?P<weekday>{"|".join(_WEEKDAYS)})(?![ ,(]*(?:the[ ])?{DATE})
        (?:,?[ ]the[ ](?P<on>\d\d?)\w\w)?
    |the[ ](?P<day>\d\d?)(?:st|nd|rd|th)|tomorrow|(?:the[ ])?end[ ]of[ ](?:the|this|next)[ ]
        (?:week|month))\b""",
    re.VERBOSE,
)
_NOT_A_ROLE = {"date", "on", "at", "by", "day", "invoice", "invoices"}


class Dates:
    def __init__(self, review: Review, order: Order | None) -> None:
        self._review, self._order = review, order
        self._facts = review.facts.of("date")
        self._roles = {fact: self._role(fact) for fact in self._facts}
        self._by_day: dict[tuple[int, int | None], list[Fact]] = defaultdict(list)
        self._by_role: dict[str, list[Fact]] = defaultdict(list)
        for fact in self._facts:
            self._by_role[self._roles[fact]].append(fact)
            for day in fact.days:
                self._by_day[day.month, day.day].append(fact)
                self._by_day[day.month, None].append(fact)
        in_prose = read_dates(review.facts.prose, months=True)
        self._in_prose = {r._replace(year=y) for w in in_prose for r in w.readings for y in (r.year, None)}

    def check(self, passage: Passage, mentions: list[Mention]) -> Sentences:
        found = read_dates(passage.rest, months=True)
        order = self._order or _order_shown(passage, found)
        passage.take((written.span for written in found if not written.doubtful), DATE)
        passage.take(written.weekday_span for written in found if written.weekday_span)
        sentences = Sentences(passage.rest)
        subjects = sentences.subjects(mentions, [written.span for written in found if not written.doubtful])
        headings = _Headings(passage)
        said: set[tuple[int, str]] = set()
        for written in found:
            sentence = sentences.around(written.span)
            heading = headings.above(written.span[0])
            role = role_of_name(heading) or role_in_prose(passage.rest, written.span, sentence)
            subject = subjects.get(written.span, Subject([]))
            if subject.carried and (role == "deadline" or (subject.named_in, role) in said):
                subject = Subject([])
            said.add((subject.named_in, role))
            self._check_one(passage, _settled(written, order), role, subject, sentence)
        self._check_loose(passage, sentences)
        return sentences

    def _check_one(
        self, passage: Passage, written: WrittenDate, role: str, subject: Subject, sentence: str
    ) -> None:
        review, span = self._review, written.span
        if not written.readings:
            review.fail(passage, span, "date", "has {}, which is not a day of the calendar")
            return
        vague = written.readings[0].day is None
        if (vague and role not in STAND_INS) or (written.doubtful and not role):
            return
        fitting = [
            f for r in written.readings for f in self._by_day.get(r[1:], ()) if any(map(r.fits, f.days))
        ]
        agreeing: list[Fact] = []
        each = subject.rows if role != "deadline" else [frozenset().union(*subject.rows)]
        for rows in each or [frozenset()]:
            right = self._judge(passage, written, role, rows, fitting, sentence)
            if right is None:
                return
            agreeing += right
        if agreeing and not vague and self._is_certain(passage, written, agreeing[0]):
            review.agree(passage, agreeing)
            self._check_weekday(passage, written, next(filter(written.fits, agreeing[0].days)))

    def _judge(
        self,
        passage: Passage,
        written: WrittenDate,
        role: str,
        rows: Rows,
        fitting: list[Fact],
        sentence: str,
    ) -> list[Fact] | None:
        """The facts that the date gives, or None once it is reported."""
        review, span = self._review, written.span
        own = [fact for fact in fitting if belongs(fact, rows)]
        wanted = role if self._by_role.get(role) else STAND_INS.get(role, role)
        # "Due by" and "payable by" can be said of either date.
        either = role == "deadline" and re.search(r"\bdue\b|payable|fällig", sentence, re.IGNORECASE)
        accepted = {wanted, "due"} if either else {wanted}
        if right := [fact for fact in own if not role or self._roles[fact] in accepted]:
            return own if not role else right
        if right := [fact for fact in own if not self._roles[fact] and _may_be(fact, role, sentence)]:
            return right
        if not fitting and self._in_prose.intersection(written.readings):
            return []
        if role:
            expected = [fact for fact in self._by_role.get(wanted, ()) if belongs(fact, rows)]
        else:
            expected = [fact for fact in self._facts if fact.row in rows]
        if expected:
            what = f" as {ROLES[role].title}" if role else ""
            day = str(expected[0].days[0]) if len(expected) == 1 else None
            review.fail(passage, span, "date", f"gives {{}}{what}, but {listed(expected[:50])}", day)
        elif own:
            review.doubt(passage, span, f"gives {{}} as {ROLES[role].title}, but in the facts {listed(own)}")
        else:
            known = f" ({listed(self._facts[:50])})" if self._facts else ""
            review.doubt(passage, span, f"has the date {{}}, which is not in the facts{known}; leave it out")
        return None

    def _is_certain(self, passage: Passage, written: WrittenDate, fact: Fact) -> bool:
        if written.text == fact.text:
            return True
        if len(fact.days) > 1:
            raise CannotCheck(
                f"the fact {fact}, which can be {fact.days[0]} or {fact.days[1]}: "
                "write it as year-month-day, or set date_order"
            )
        if len(written.readings) > 1 and written.weekday is None:
            says = "has {}, which can be read day first or month first; write the month's name"
            self._review.doubt(passage, written.span, says)
        return True

    def _check_weekday(self, passage: Passage, written: WrittenDate, day: date) -> None:
        if written.weekday_span and written.weekday != day.weekday():
            right = _WEEKDAYS[day.weekday()]
            says = f"says {{}}, but {written.text} is a {right}"
            self._review.fail(passage, written.weekday_span, "weekday", says, right)

    def _check_loose(self, passage: Passage, sentences: Sentences) -> None:
        """A deadline without its date: "by Monday", "by the 25th"."""
        due = self._by_role.get("due", []) + self._by_role.get("deadline", [])
        days = {(_WEEKDAYS[day.weekday()], day.day) for fact in due for day in fact.days}
        for match in _LOOSE.finditer(passage.rest) if due else ():
            weekday, number = match["weekday"], int(match["day"] or match["on"] or 0)
            fits = (weekday or number) and any(weekday in (None, w) and number in (0, n) for w, n in days)
            dated = DATE in passage.rest[match.end() : match.end() + 4]
            if not fits and not dated and PAYING.search(sentences.around(match.span())):
                says = f'asks for payment by "{{}}", but {listed(due[:50])}; give the date'
                self._review.doubt(passage, match.span("when"), says)

    @staticmethod
    def _role(fact: Fact) -> str:
        if fact.name == "date" and not (role := role_of_name(fact.words)):
            return "issued" if "invoice" in fact.words else role
        return role_of_name(fact.name) or role_of_name(fact.words)


class _Headings:
    """The heading of the table column that a place is in."""

    def __init__(self, passage: Passage) -> None:
        self._passage = passage
        self._rows: dict[int, list[str]] = {}
        heading: list[str] = []
        for number, line in enumerate(passage.rest.split("\n"), 1):
            cells = re.split(r"[|\t]", line)
            if len(cells) < 2:
                heading = []
            elif not heading and DATE not in line:
                heading = cells
            elif len(heading) == len(cells):
                self._rows[number] = heading

    def above(self, offset: int) -> str:
        passage = self._passage
        start = max(passage.line_start(offset), offset - 2_000)
        cells = re.split(r"[|\t]", passage.rest[start:offset])
        if len(cells) == 1 or cells[-1].strip(" \0,*"):
            return ""
        heading = self._rows.get(passage.line_number(offset), [])[len(cells) - 1 :]
        label = cells[-2] if len(cells) <= 3 and role_of_name(cells[-2]) else ""  # | Due date | 15 January |
        return label or "".join(heading[:1])


def _may_be(fact: Fact, role: str, sentence: str) -> bool:
    """A fact whose name shows no role fits any but the day to pay, unless the sentence speaks of it."""
    named = (word[:5] in sentence.lower() for word in fact.name.split() if word not in _NOT_A_ROLE)
    return role not in STAND_INS or any(named)


def _order_shown(passage: Passage, found: list[WrittenDate]) -> Order | None:
    if all(len(written.readings) < 2 for written in found):
        return None
    shown = date_order(written.text for written in found if not written.doubtful)
    return shown or ("DMY" if _DAY_FIRST_WORDS.search(passage.text) else None)


def _settled(written: WrittenDate, order: Order | None) -> WrittenDate:
    if len(written.readings) < 2 or order is None:
        return written
    return replace(written, readings=(written.readings[order != "DMY"],))
