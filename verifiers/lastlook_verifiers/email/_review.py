"""One message while it is checked: its words, what the checks have dealt with, and what they found."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from lastlook import Draft, Finding
from lastlook_verifiers.email._facts import Fact, Facts, Rows
from lastlook_verifiers.reading import Document, Sentence, Span, Token, words
from lastlook_verifiers.reading.lazy import lazy

MAX_FINDINGS = 100
TAKEN = "\0"
_MAX_QUOTE = 120
_REACH = 16
_NOTHING: frozenset[str] = frozenset()


class Label(NamedTuple):
    """What the words before a thing call it."""

    kinds: frozenset[str] = _NOTHING
    gap: int = _REACH
    """How many words that matter stand between."""
    at: int = 0
    """The number of its last token."""


class Review:
    def __init__(self, draft: Draft, facts: Facts, document: Document, shown: "Review | None" = None) -> None:
        """With `shown`, this is the text that that message's markup hides."""
        self.draft, self.facts, self.document, self.text = draft, facts, document, document.text
        self.is_hidden = shown is not None
        self.faults: list[Finding] = shown.faults if shown else []
        self.doubts: list[Finding] = shown.doubts if shown else []
        self.proved: list[Span] = []
        self.stated: dict[tuple[str, str], set[int | None]] = defaultdict(set)
        """By a fact's column and text, the bodies that give it rightly."""
        self.mentions: list[tuple[Span, Rows]] = []
        """The references that name rows of the facts."""
        self._rest = list(self.text)
        self.tokens: list[Token] = []
        self.kinds: list[frozenset[str]] = []
        """For each token, the lists under [email] of the phrase that it is in."""
        self.cues: dict[str, list[Span]] = defaultdict(list)
        for sentence in document.sentences:
            self._read(sentence)
        self._starts = [token.span[0] for token in self.tokens]

    def _read(self, sentence: Sentence) -> None:
        kinds = [_NOTHING] * len(sentence.tokens)
        for cue in sentence.cues("email", None if sentence.language == "en" else words("email", "en")):
            kinds[cue.start : cue.end] = [cue.kinds] * (cue.end - cue.start)
            for kind in cue.kinds:
                self.cues[kind].append(cue.span)
        self.tokens += sentence.tokens
        self.kinds += kinds

    @lazy
    def hidden(self) -> "Review | None":
        return Review(self.draft, self.facts, self.document.hidden, self) if self.document.hidden else None

    @lazy
    def bodies(self) -> dict[int, list[Sentence]]:
        bodies = defaultdict(list)
        for sentence in self.document.sentences:
            if sentence.part.body is not None:
                bodies[sentence.part.body].append(sentence)
        return dict(bodies)

    # Its words.

    def at(self, offset: int) -> int:
        """The number of the first token from here on."""
        return bisect_left(self._starts, offset)

    def within(self, span: Span) -> range:
        return range(self.at(span[0]), self.at(span[1]))

    def has(self, kind: str, span: Span) -> bool:
        spans = self.cues.get(kind, [])
        at = bisect_left(spans, (span[0],))
        return at < len(spans) and spans[at][0] < span[1]

    def sentence_span(self, span: Span) -> Span:
        sentence = self.document.sentence_at(span[0])
        return sentence.span if sentence else span

    def is_plain(self, span: Span) -> bool:
        """Whether its sentence is no question, and up to here holds no condition, denial or other subject."""
        sentence = self.document.sentence_at(span[0])
        if sentence is None or sentence.question or self.has("aside", sentence.span):
            return False
        return not self.is_denied(span)

    def is_denied(self, span: Span) -> bool:
        sentence = self.document.sentence_at(span[0])
        if sentence is None or not sentence.negated:
            return False
        at = bisect_left(sentence.clauses, span[0] + 1, key=lambda clause: clause.span[0])
        return sentence.clauses[max(at - 1, 0)].negated

    def label(self, span: Span, wanted: Iterable[str]) -> Label:
        """The nearest of these lists before a thing in its sentence, on the line above, or over its cell."""
        sentence, at, gap = self.document.sentence_at(span[0]), self.at(span[0]), 0
        first = self.at(sentence.span[0]) if sentence else at
        if first == at and at and self.tokens[at - 1].text == ":":
            first = self.at(self.sentence_span(self.tokens[at - 1].span)[0])
        for n in range(at - 1, max(first, at - _REACH) - 1, -1):
            token = self.tokens[n]
            if found := self.kinds[n].intersection(wanted):
                return Label(found, gap, n)
            if token.kind == "date" or token.text == ";":
                break
            is_idle = token.kind == "mark" or self.is_taken(token.span) or "filler" in self.kinds[n]
            gap += not is_idle
        if sentence and sentence.cell:
            table, row, column = sentence.cell
            heads = [table.rows[0][column]] if row and column < len(table.rows[0]) else []
            for cell in [*(heads if sentence.cell.head else []), *table.rows[row][:column][-1:], *heads]:
                kinds = _NOTHING.union(*(self.kinds[n] for n in self.within(cell.span)[:_REACH]))
                if found := kinds.intersection(wanted):
                    return Label(found, gap)
        return Label()

    # What has been dealt with.

    def take(self, span: Span) -> None:
        self._rest[span[0] : span[1]] = TAKEN * (span[1] - span[0])

    def is_taken(self, span: Span) -> bool:
        return TAKEN in self._rest[span[0] : span[1]]

    @property
    def rest(self) -> str:
        return "".join(self._rest)

    def search(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        return pattern.finditer(self.rest)

    def written(self, span: Span) -> str:
        return self.text[span[0] : span[1]]

    # What was found.

    def agree(self, span: Span, facts: Iterable[Fact], is_shown: bool = True) -> None:
        """The words of a link are not its target, and are still to be read."""
        if is_shown:
            self.take(span)
        if not self.is_hidden:
            self.proved += self.document.spans_in_draft([span] * is_shown)
            sentence = self.document.sentence_at(span[0])
            for fact in facts:
                self.stated[fact.column, fact.text].add(sentence.part.body if sentence else 0)

    def fail(self, span: Span, code: str, says: str, expected: Any = None) -> None:
        """`says` goes on from "line 3"; its "{}" stands for the text at the span."""
        self.take(span)
        self._add(self.faults, span, code, says, expected)

    def doubt(self, span: Span, says: str, is_open: bool = False) -> None:
        """The user's own words are not doubted. What `is_open` is left for the other checks to read."""
        if not is_open:
            self.take(span)
        place = None if self.is_hidden else self.document.in_draft(span)
        at = bisect_left(self._trusted, (place[0] + 1,)) if place else 0
        if not (place and at and place[1] <= self._trusted[at - 1][1]):
            self._add(self.doubts, span, "unsure", says, None)

    def report(self, is_certain: object, span: Span, code: str, says: str, expected: Any = None) -> None:
        if is_certain:
            self.fail(span, code, says, expected)
        else:
            self.doubt(span, says)

    @lazy
    def _trusted(self) -> list[Span]:
        return sorted((start, end) for start, end in self.draft.trusted)

    def _add(self, findings: list[Finding], span: Span, code: str, says: str, expected: Any) -> None:
        if len(findings) < MAX_FINDINGS:
            found = " ".join(self.written(span).split())
            found = found if len(found) <= _MAX_QUOTE else f"{found[:_MAX_QUOTE].rpartition(' ')[0]} …"
            where = "the hidden text" if self.is_hidden else self.document.where(span)
            place = None if self.is_hidden else self.document.in_draft(span)
            message = f"{where} {says.replace('{}', found, 1)}"
            findings.append(Finding(message, code=code, span=place, expected=expected, found=found))
