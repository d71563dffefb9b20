"""The parts of a text that can be looked up: figures, dates, links and codes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from lastlook_verifiers.figures import Figure, read_figures
from lastlook_verifiers.reading.dates import Reading, read_dates
from lastlook_verifiers.sources import _vocabulary as vocabulary
from lastlook_verifiers.sources._vocabulary import Unit

Span = tuple[int, int]

LINK = re.compile(
    r"(?:\bhttps?://|\bwww\.)(?:[!#-&*-;=?-Z\\^-_a-z~]|\([\w-]*+\))+(?<![.,;:!?*_])"
    r"|(?<![\w.+-])[A-Za-z0-9_.+-]{1,64}+@[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)+"
    r"|(?<![\w./@-])(?:[a-z0-9-]{1,63}+\.){1,4}(?:com|org|net|io|gov|edu|dev)\b(?:/[\w/.?=&%#-]*[\w/])?",
    re.ASCII,
)
_SCHEME = re.compile(r"\A(?:https?://)?(?:www\.)?", re.IGNORECASE)
_TIME = re.compile(
    r"(?<![\w.:])(\d\d?)(?:[:.](\d\d))? ?([ap])\.?m\b|(?<![\w.:])(\d\d?):(\d\d)(?![\d:])", re.ASCII
)
_PHONE = re.compile(
    r"(?<![\w.,])(?:\+\d{1,3}[ .-]?|(?=\(|0|\d{3}-\d{3}-|1-\d{3}-))(?:\(?\d{1,4}\)?[ .-]?){2,5}\d{2,4}\b"
)
_CODE = re.compile(r"(?<![A-Za-z0-9])[A-Za-z0-9]++(?:[-./:_][A-Za-z0-9]++)*")
_PREFIX_OR_ORDINAL = re.compile(r"\Av(?=\d)|(?<=\d)(?:st|nd|rd|th)\Z")
_RANGE = re.compile(r"\s*(?:[-–~〜]|to|and|bis|und|à|et|a|y|e|至|到)\s*")
_NEXT_WORD = re.compile(r"[ -]([a-zà-ÿ]+)")
_FEWEST_IN_PHONE = 7


@dataclass(frozen=True, eq=False)
class Detail:
    kind: Literal["figure", "date", "link", "code"]
    span: Span
    text: str
    key: str = ""
    """A link or a code, in the one spelling that is compared."""
    figure: Figure | None = None
    days: tuple[Reading, ...] = ()
    unit: Unit | None = None
    bound: str = ""
    """Such as "more", for "above $75"."""
    counts: str = ""
    """The stem of the word after a bare number: what "4,744 patients" counts."""
    reach: Span = (0, 0)
    """Its span with its bound and its unit."""

    @property
    def sort(self) -> str:
        """Details of one sort can be mistaken for each other."""
        if self.figure is None:
            return self.kind
        if self.unit:
            return self.unit.measures.split()[-1]
        return "date" if self.year else self.figure.kind

    @property
    def is_name(self) -> bool:
        """Such as X200: it has to be in the passage, and also says what its clause is about."""
        return self.kind == "code" and self.key[0].isalpha() and self.text.isalnum()

    @property
    def year(self) -> int | None:
        plain = self.figure and not self.unit and len(self.text) == 4 and self.text.isdecimal()
        return int(self.text) if plain and 1000 < int(self.text) < 2200 else None


def link_key(link: str) -> str:
    host, _, path = _SCHEME.sub("", link.strip()).partition("/")
    return f"{host.lower()}/{path}".rstrip("/")


def blanked(text: str, spans: Iterable[Span]) -> str:
    pieces, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            pieces += [text[done:start], " " * (end - max(start, done))]
            done = end
    return "".join([*pieces, text[done:]])


def read_details(text: str) -> list[Detail]:
    """Those of a text whose markup, citations and links are blanked. Every digit ends up in one."""
    found: list[Detail] = []
    rest = text
    for read in (_dates, _times_and_phones):
        found += read(rest)
        rest = blanked(rest, (detail.span for detail in found))
    lowered = vocabulary.lower(text)
    # Figures are read with the dates in place, which tell the reader whose a currency mark is.
    figures = [one for one in read_figures(text) if rest[slice(*one.number_span)].strip()]
    found += (Detail("figure", one.span, one.text, figure=one) for one in figures)
    found += _codes(blanked(rest, (one.span for one in figures)))
    details = [_in_context(detail, lowered) for detail in sorted(found, key=lambda detail: detail.span)]
    for index in range(len(details) - 1):
        details[index] = _as_start_of_range(details[index], details[index + 1], lowered)
    return details


def _dates(text: str) -> Iterator[Detail]:
    for date in read_dates(text, months=True):
        if not date.doubtful:
            yield Detail("date", date.span, date.text, days=date.readings)


def _times_and_phones(text: str) -> Iterator[Detail]:
    for time in _TIME.finditer(vocabulary.lower(text)):
        hour = int(time[4]) if time[4] else int(time[1]) % 12 + 12 * (time[3] == "p")
        yield Detail("code", time.span(), text[slice(*time.span())], f"{hour}:{time[2] or time[5] or '00'}")
    for phone in _PHONE.finditer(text):
        digits = "".join(filter(str.isdigit, phone[0]))
        if len(digits) >= _FEWEST_IN_PHONE and not re.fullmatch(r"\(?\d+(?:\.\d+)?|\(\d{4}-\d{4}", phone[0]):
            yield Detail("code", phone.span(), phone[0], digits)


def _codes(text: str) -> Iterator[Detail]:
    for code in _CODE.finditer(text):
        if any(map(str.isdigit, code[0])):
            yield Detail(
                "code", code.span(), code[0], _PREFIX_OR_ORDINAL.sub("", code[0].lower()).replace("-", "")
            )


def _in_context(detail: Detail, text: str) -> Detail:
    start, end = detail.span
    unit = None
    if detail.figure and detail.figure.kind == "number":
        if detail.text.endswith("m") and len(detail.figure.readings) == 2:
            metres = detail.figure.readings[1]
            detail = replace(detail, figure=replace(detail.figure, value=metres, readings=(metres,)))
            unit = vocabulary.UNITS["metre"]
        elif named := vocabulary.UNIT_AFTER.pattern.match(text, end):
            unit, end = vocabulary.UNITS[vocabulary.UNIT_AFTER.name(named)], named.end()
    before = vocabulary.BOUND_BEFORE.pattern.search(text, max(0, start - 30), start)
    after = vocabulary.BOUND_AFTER.pattern.match(text, end)
    bound = vocabulary.BOUND_AFTER.name(after) or vocabulary.BOUND_BEFORE.name(before)
    reach = (before.start() if before else start, after.end() if after else end)
    noun = _NEXT_WORD.match(text, end) if detail.figure and not unit and not detail.year else None
    counts = "".join(vocabulary.topics(noun[1])) if noun else ""
    return replace(detail, unit=unit, counts=counts, bound=bound, reach=reach)


def _as_start_of_range(first: Detail, second: Detail, text: str) -> Detail:
    """The 3 of "3-5 days" is days too, and that of "3 to 5%" a percentage."""
    a, b = first.figure, second.figure
    if (
        not a
        or not b
        or first.unit
        or first.year
        or not _RANGE.fullmatch(text, first.span[1], second.span[0])
    ):
        return first
    if a.kind == "number":
        a = replace(a, kind=b.kind, currencies=b.currencies)
    if a.value and b.value and a.step <= 1 < b.step:  # "$3-4 million"
        scaled = a.value * Decimal(1000) ** (b.value.adjusted() // 3)
        if scaled < b.value:
            a = replace(a, value=scaled, readings=(scaled,))
    return replace(first, figure=a, unit=second.unit, reach=(first.reach[0], second.span[0]))
