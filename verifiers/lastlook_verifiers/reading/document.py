"""A draft as its reader sees it. It is read once, and shared by the verifiers that check it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from typing import Any, TypeVar

from lastlook import Edit, Finding
from lastlook_verifiers.reading.characters import Changed, Span, overlaps
from lastlook_verifiers.reading.dates import WrittenDate, dates_of
from lastlook_verifiers.reading.language import Prose, is_foreign, is_unmixed
from lastlook_verifiers.reading.lazy import lazy
from lastlook_verifiers.reading.mail import Part, Unreadable, lay_out
from lastlook_verifiers.reading.markup import Link, read_markup
from lastlook_verifiers.reading.numbers import Figure, figures_of, language_of, parse_number
from lastlook_verifiers.reading.precision import HEDGES
from lastlook_verifiers.reading.sentences import Kind, Sentence, split
from lastlook_verifiers.reading.tables import Place, Table
from lastlook_verifiers.reading.tokens import Token, tokens_between

MAX_TEXT = 1_000_000
"""Characters of text and markup. An .eml's attachments do not count."""

MAX_NUMBERS = 100_000
"""Runs of digits in what is shown. Each takes far longer to read than a word."""

_Found = TypeVar("_Found", Figure, WrittenDate, Token, Sentence)


def read(text: str, locale: str | None = None, currency: str | None = None) -> "Document":
    """The document of a text. Raises Unreadable if it is a broken .eml file, or too long.

    `locale` ("de", "en_IN") settles whether "7.125" has a fraction; `currency` is the ISO code that the text
    is expected to use, and helps with the same question.
    """
    return _read(text, locale, currency)


@lru_cache(maxsize=4)
def _read(text: str, locale: str | None, currency: str | None) -> "Document":
    return Document(text, locale, currency)


class Document:
    """Every span is into `text`; `in_draft` gives the draft's. All but the text is read when first used."""

    def __init__(self, draft: str, locale: str | None = None, currency: str | None = None) -> None:
        self.draft, self._locale, self._currency = draft, locale, currency
        self.mail, self._source, self._parts = lay_out(draft)
        if len(self._source) > MAX_TEXT:
            raise Unreadable(f"the text has more than {MAX_TEXT:,} characters")
        self._markup = read_markup(self._source, [part.span for part in self._parts])
        self._shown = Changed(self._source, self._markup.changes)
        if len(self._source) > MAX_NUMBERS and len(re.findall(r"\d+", self._shown.text)) > MAX_NUMBERS:
            raise Unreadable(f"the text has more than {MAX_NUMBERS:,} numbers")
        self._prose = Prose(self._shown.text, language_of(locale))
        self.seen = self._prose.seen
        """No markup, and nothing that is hidden or struck out."""
        self.text = self._prose.text
        """The same, with full-width forms and odd spaces as ASCII."""
        self.language = self._prose.language or "en"
        self._hedges_by_sentence: dict[Sentence, dict[tuple[int, str], str]] = {}
        self.parts = [part._replace(span=self._shown.from_source(part.span)) for part in self._parts]

    # What it holds.

    @lazy
    def foreign(self) -> bool:
        """Whether, by its words, it is in a language that has no file."""
        prose = ((one.text, one.language) for one in self.sentences if one.kind == "prose")
        return is_foreign([(self.text, self.language)], 10, 0.2) and is_foreign(prose, 10, 0.2)

    @lazy
    def is_unmixed(self) -> bool:
        """Whether all of it is in one language."""
        return is_unmixed(self._prose, self.language)

    @lazy
    def figures(self) -> list[Figure]:
        dates = [date.span for date in self._like_dates if not date.doubtful]
        return figures_of(self._prose, dates, self._locale, self._currency)

    @lazy
    def dates(self) -> list[WrittenDate]:
        """In "in May 12 €", the amount counts and the date does not."""
        taken = sorted([*(figure.span for figure in self.figures), *self._prose.addresses])
        return [date for date in self._like_dates if date.doubtful or not overlaps(taken, date.span)]

    @lazy
    def links(self) -> list[Link]:
        found = [Link(self._shown.from_source(span), target) for span, target in self._markup.links]
        return sorted(found + [Link(span, self.text[slice(*span)]) for span in self._prose.addresses])

    @lazy
    def tables(self) -> list[Table]:
        tables = (grid.table(self._shown) for grid in self._markup.grids)
        return sorted((table for table in tables if table.rows and table.span[0] < table.span[1]), key=_start)

    @lazy
    def hidden(self) -> "Document | None":
        """What its markup hides. That states nothing, but an inbox may show it as a preview."""
        changes, done = [], 0
        for start, end in sorted(self._markup.hidden):
            if start >= done:
                changes.append(self._source[start:end])
                done = end
        return Document("\n\n".join(changes), self._locale, self._currency) if changes else None

    @lazy
    def sentences(self) -> list[Sentence]:
        found: list[Sentence] = []
        paragraph = 0
        for (start, end), kind, place in self._stretches():
            part = self._part_at(start)
            for span, is_item in split(self, start, end):
                sentence = Sentence(self, span)
                sentence.kind = "item" if is_item and kind == "prose" else kind
                sentence.cell, sentence.part = place, part
                if found:
                    before, gap = found[-1], self.text[found[-1].span[1] : span[0]]
                    before.ends_line = "\n" in gap
                    paragraph += gap.count("\n") > 1 and not (place and before.cell)
                sentence.paragraph = paragraph
                found.append(sentence)
        for last in found[-1:]:
            last.ends_line = True
        return found

    def figures_in(self, span: Span) -> list[Figure]:
        return _within(self.figures, span)

    def dates_in(self, span: Span) -> list[WrittenDate]:
        return _within(self.dates, span)

    def tokens_in(self, span: Span) -> list[Token]:
        tokens, done = [], span[0]
        starts = self._whole_starts
        for whole in self._wholes[bisect_left(starts, done) : bisect_left(starts, span[1])]:
            tokens += tokens_between(self._prose.lowered, done, whole.span[0])
            tokens.append(whole)
            done = whole.span[1]
        return tokens + tokens_between(self._prose.lowered, done, span[1])

    def sentence_at(self, offset: int) -> Sentence | None:
        at = bisect_right(self._sentence_starts, offset) - 1
        return self.sentences[at] if at >= 0 and offset < self.sentences[at].span[1] else None

    def is_inside_token(self, start: int, end: int) -> bool:
        """Whether a figure, a date or a link starts at or before `start`, and goes on after `end`."""
        at = bisect_right(self._whole_starts, start) - 1
        return at >= 0 and end < self._wholes[at].span[1]

    def hedge(self, figure: Figure) -> str:
        """One of "about", "nearly", "over", "under", "at least" and "at most"; or empty."""
        start, end = figure.span
        sentence = self.sentence_at(start)
        hedges = self._hedges(sentence) if sentence else {}
        before = start - (self.text[start - 1 : start].isspace())
        after = end + (self.text[end : end + 1].isspace())
        return hedges.get((before, "")) or hedges.get((after, "_after"), "")

    def numeral(self, digits: str) -> Figure | None:
        """Digits that were passed over, as in "16-3-4", read with this document's decimal mark."""
        figure = parse_number(digits, locale=self._locale)
        if figure and figure.value is None:
            return parse_number(digits, locale=self.language)
        return figure

    # The way back to the draft.

    def written(self, span: Span) -> str:
        """A stretch with the markup and the escapes that it has in the draft."""
        return self._source[slice(*self._shown.to_source(span))]

    def in_draft(self, span: Span) -> Span | None:
        """None in a part of an .eml file that is encoded."""
        start, end = self._shown.to_source(span)
        part = self._parts[max(bisect_right(self.parts, span[0], key=_start) - 1, 0)]
        if part.offset is None or (self.mail and end > part.span[1]):
            return None
        return start - part.span[0] + part.offset, end - part.span[0] + part.offset

    def spans_in_draft(self, spans: Iterable[Span]) -> list[Span]:
        return [found for span in spans if (found := self.in_draft(span))]

    def from_draft(self, span: Span) -> Span:
        """Empty if none of it is shown."""
        for part in self._parts if self.mail else ():
            if part.offset is not None and 0 <= span[0] - part.offset < part.span[1] - part.span[0]:
                shift = part.span[0] - part.offset
                return self._shown.from_source((span[0] + shift, min(span[1] + shift, part.span[1])))
        return (0, 0) if self.mail else self._shown.from_source(span)

    def where(self, span: Span) -> str:
        """Such as "line 3", "the subject" or "line 2 of the body"."""
        if found := self.in_draft(span):
            return f"line {bisect_left(self._line_ends, found[0]) + 1}"
        part = self._part_at(span[0])
        if part.name != "the body":
            return part.name
        return f"line {self.text.count(chr(10), part.span[0], span[0]) + 1} of the body"

    def finding(self, span: Span, message: str, **details: Any) -> Finding:
        return Finding(message, span=self.in_draft(span), **details)

    def edit(self, figure: Figure, value: Decimal) -> Edit | None:
        """The edit that gives a figure this value in the same style, unless markup cuts through it."""
        span, spelt = self.in_draft(figure.number_span), figure.respell(value)
        if span is None or spelt is None or re.search(r"[<*_`~\]]", self.draft[slice(*span)]):
            return None
        return Edit(span, spelt)

    # How it is read.

    @lazy
    def _like_dates(self) -> list[WrittenDate]:
        return dates_of(self._prose)

    @lazy
    def _line_ends(self) -> list[int]:
        return [end.start() for end in re.finditer("\n", self.draft)]

    @lazy
    def _wholes(self) -> list[Token]:
        """The tokens that may hold spaces and marks."""
        text, kept, done = self._prose.lowered, [], 0
        found = [Token(text[slice(*span)], span, "link") for span in self._prose.addresses]
        found += (Token(text[slice(*one.span)], one.span, "figure", one) for one in self.figures)
        found += (Token(text[slice(*d.span)], d.span, "date", None, d) for d in self.dates if not d.doubtful)
        for token in sorted(found, key=_start):
            if token.span[0] >= done:
                kept.append(token)
                done = token.span[1]
        return kept

    @lazy
    def _whole_starts(self) -> list[int]:
        return [token.span[0] for token in self._wholes]

    @lazy
    def _sentence_starts(self) -> list[int]:
        return [sentence.span[0] for sentence in self.sentences]

    def _hedges(self, sentence: Sentence) -> dict[tuple[int, str], str]:
        """By where each ends; one that follows its figure, by where it starts."""
        if sentence not in self._hedges_by_sentence:
            self._hedges_by_sentence[sentence] = {
                (cue.span[not side], side): hedge
                for cue in sentence.cues("grammar")
                for hedge in HEDGES
                for side in ("", "_after")
                if hedge.replace(" ", "_") + side in cue
            }
        return self._hedges_by_sentence[sentence]

    def _part_at(self, offset: int) -> Part:
        return self.parts[max(bisect_right(self.parts, offset, key=_start) - 1, 0)]

    def _stretches(self) -> Iterator[tuple[Span, Kind, Place | None]]:
        """The text, cut wherever no sentence can go on. Of the kinds that cover a place, the last counts."""
        shown = self._shown.from_source
        marked: list[tuple[Span, Kind, Place | None]] = [
            (shown(one), "code", None) for one in self._markup.code
        ]
        marked += ((shown(span), "heading", None) for span in self._markup.headings)
        for table in self.tables:
            for row, cells in enumerate(table.rows):
                marked += (
                    (one.span, "cell", Place(table, row, n)) for n, one in enumerate(cells) if one.text
                )
        for part in self.parts:
            if part.body is None:
                marked.append((part.span, "subject" if part.name == "the subject" else "header", None))
        edges = (
            edge for span in [*(one[0] for one in marked), *(one.span for one in self.parts)] for edge in span
        )
        cuts = sorted({0, len(self.text), *edges})
        kinds: dict[int, tuple[Kind, Place | None]] = {}
        for (start, end), kind, place in marked:
            kinds.update(
                dict.fromkeys(cuts[bisect_left(cuts, start) : bisect_left(cuts, end)], (kind, place))
            )
        for span in pairwise(cuts):
            yield span, *kinds.get(span[0], ("prose", None))


def _start(item: Any) -> int:
    start: int = item.span[0]
    return start


def _within(items: Sequence[_Found], span: Span) -> list[_Found]:
    return list(items[bisect_left(items, span[0], key=_start) : bisect_left(items, span[1], key=_start)])
