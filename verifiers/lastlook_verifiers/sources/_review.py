"""Goes through an answer, and collects what is wrong, what is proved and what is in doubt."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from lastlook import Finding, Verdict
from lastlook_verifiers.reading import Document, Span, words
from lastlook_verifiers.sources._citations import Citations
from lastlook_verifiers.sources._matching import is_given, origins, swap
from lastlook_verifiers.sources._passages import Library, Passage, Unit, wording
from lastlook_verifiers.sources._statements import Statement, statements
from lastlook_verifiers.sources._terms import Term, address, keys, pieces, terms_of

_MOST_FINDINGS = 100
_MOST_QUOTES = 200
_SHORTEST_QUOTE = 4
"""Words. A shorter one may only name a thing."""
_QUOTE = re.compile(
    r'"([^"\n]{1,1000})"|[“„]([^“”„\n]{1,1000})[”“]|«([^«»\n]{1,1000})»|「([^「」\n]{1,1000})」'
)
_OMISSION = re.compile(r"\w*\[[^\[\]]*\]\w*|\. ?\. ?\.|…|[.,] ")
"""Where a quote may leave words out: "he said" often stands between two of its clauses."""


class Review:
    def __init__(self, doc: Document, passages: Sequence[Passage], task: str) -> None:
        self._doc, self._passages, self._task = doc, passages, task[-20_000:]
        self._citations, self._library = Citations(doc, passages), Library(passages)
        asked = Document(self._task.replace(":", " "))
        self._asked = {*keys(terms_of(asked, asked.tokens_in((0, len(asked.text))), asked.language))}
        self._faults: list[Finding] = []
        self._doubts: list[tuple[int, Finding]] = []
        """Each after its rank: the critic gets figures that no passage has first."""
        self._proved: list[Span] = []
        self._last: Unit | None = None

    def verdict(self) -> Verdict:
        marks = sorted([*self._citations.marks, *self._citations.listed], key=lambda mark: mark.span)
        for mark in (mark for mark in marks if mark.missing):
            shown = ", ".join(one.label for one in self._passages[:8]) + ", …" * (len(self._passages) > 8)
            have = f"the sources are {shown}" if shown else "there are no sources"
            self._fault(mark.span, f"{mark.missing} is cited, but {have}", "no-such-source", mark.missing)
        self._links()
        stated = list(statements(self._doc, [mark.span for mark in marks]))
        cited = list(self._cited(stated))
        self._quotes(stated, cited)
        for statement, (passages, is_own) in zip(stated, cited, strict=True):
            if len(self._faults) < _MOST_FINDINGS:
                self._statement(statement, passages, is_own)
        proved = self._doc.spans_in_draft(self._proved)
        if self._faults:
            return Verdict.failed(*sorted(self._faults, key=lambda one: one.span or (0, 0)), proved=proved)
        if doubts := [doubt for _, doubt in sorted(self._doubts, key=lambda pair: pair[0])[:_MOST_FINDINGS]]:
            return Verdict.unsure(doubts[0].message, doubts=doubts, proved=proved)
        if not (count := len(self._proved)):
            return Verdict.unsure("the answer states nothing that can be looked up")
        return Verdict.passed(f"found in the sources: {count} statement{'s' * (count > 1)}", proved=proved)

    def _cited(self, stated: list[Statement]) -> Iterator[tuple[Collection[Passage], bool]]:
        """A statement's own citations; else those of its paragraph; else all the passages."""
        starts, text = [one.span[0] for one in stated], self._doc.text
        own, shared = (defaultdict[int, dict[Passage, None]](dict) for _ in range(2))
        for mark in self._citations.marks if stated else ():
            at = max(bisect_left(starts, mark.span[0]) - 1, 0)
            sentence = self._doc.sentence_at(mark.span[0])
            if at + 1 < len(stated) and stated[at + 1].sentence is sentence is not stated[at].sentence:
                # It opens that sentence, as in "[2] says", unless it only trails the one before.
                gap = text[stated[at].span[1] : mark.span[0]]
                at += "\n" in gap or any(map(str.isalpha, gap)) or text[starts[at + 1]].islower()
            own[at] |= dict.fromkeys(mark.passages)
            shared[stated[at].sentence.paragraph] |= dict.fromkeys(mark.passages)
        every = dict.fromkeys(self._passages)
        for at, statement in enumerate(stated):
            yield own[at] or shared[statement.sentence.paragraph] or every, bool(own[at])

    def _links(self) -> None:
        given = "\n".join([self._task, *(f"{one.name}\n{one.content}" for one in self._passages)]).lower()
        for span, target in self._doc.links[: _MOST_QUOTES * 5]:
            sentence, key = self._doc.sentence_at(span[0]), address(target)
            if not (sentence and sentence.kind == "header") and key not in given:
                self._fault(span, f"{_short(target)} is not in any source", "unsupported", target)

    def _quotes(self, stated: list[Statement], cited: list[tuple[Collection[Passage], bool]]) -> None:
        starts, asked = [one.span[0] for one in stated], wording(self._task)
        for quote in list(_QUOTE.finditer(self._doc.text))[:_MOST_QUOTES] if stated else ():
            said = next(filter(None, quote.groups()))
            at = max(bisect_left(starts, quote.end() - 1) - 1, 0)
            passages, is_own = cited[at]
            parts = [wording(part) for part in _OMISSION.split(said)]
            holding = [one for one in self._passages if all(part in one.wording for part in parts)]
            length = sum(token.kind != "mark" for token in self._doc.tokens_in(quote.span()))
            if length < _SHORTEST_QUOTE or wording(said) in asked or any(one in passages for one in holding):
                continue
            message = f"the quote “{_short(said)}” is not in {self._named(passages)}"
            lead = self._doc.text[max(0, quote.start() - 40) : quote.start()].rpartition(". ")[2]
            if holding and is_own:
                self._fault(quote.span(), f"{message}; it is in {holding[0].label}", "wrong-source", said)
            elif not holding and said[-1] != "?" and (is_own or "says" in words("sources_voice").found(lead)):
                self._fault(quote.span(), message, "misquote", said)
            else:
                self._doubt(quote.span(), message, 0)

    def _statement(self, statement: Statement, cited: Collection[Passage], is_own: bool) -> None:
        left = []
        if not self._prove(statement.terms, statement, cited):
            for claim in pieces(statement.terms):
                if not self._prove(claim, statement, cited):
                    left.append(claim)
                    self._last = None
        for claim in left:
            self._unproved(claim, statement, cited, is_own)
        self._proved += [statement.span] * (not left)

    def _prove(self, claim: list[Term], statement: Statement, cited: Collection[Passage]) -> bool:
        """A claim with no subject of its own must follow what it follows in the passage."""
        lead = self._doc.text[statement.span[0] : statement.span[0] + 12].split()[0]
        opens = claim[0] is statement.terms[0] and "joint" not in words("sources").kinds(lead)
        for unit in origins(self._library, claim, statement.heading, self._asked):
            leans = unit.leans or (unit.is_part and not opens)
            if unit.passage in cited and (not leans or self._last in unit.before):
                self._last = unit
                return True
        return False

    def _unproved(
        self, claim: list[Term], statement: Statement, cited: Collection[Passage], is_own: bool
    ) -> None:
        values = [at for at, term in enumerate(claim[:100]) if term.is_value]
        absent = [claim[at] for at in values if not is_given(self._library, claim, at, cited, any)]
        other = (
            next(origins(self._library, claim, statement.heading, self._asked), None)
            if absent and is_own
            else None
        )
        found = swap(self._library, claim, cited)
        if other and not other.leans:
            stated, label = self._text(absent[0]), other.passage.label
            message = f"{stated} is not in {self._named(cited)} with these words; it is in {label}"
            self._fault(absent[0].span, message, "wrong-source", stated, label)
        elif found and found.stated.key not in self._asked:
            stated, (start, end), passage = self._text(found.stated), found.given.span, found.unit.passage
            message = f"{stated} is not what {passage.label} gives: it says “{_short(found.unit.said)}”"
            self._fault(found.stated.span, message, "unsupported", stated, passage.doc.seen[start:end])
        elif absent:
            message = f"{self._text(absent[0])} is not in {self._named(cited)} with these words"
            self._doubt(statement.span, f"{message}; it may be worked out, or wrong", 0)
        else:
            said = _short(self._doc.seen[slice(*statement.span)])
            self._doubt(statement.span, f"“{said}” is not in the words of {self._named(cited)}", 1)

    def _text(self, term: Term) -> str:
        return _short(self._doc.seen[slice(*term.span)])

    def _named(self, cited: Collection[Passage]) -> str:
        is_all = len(cited) > 3 or not cited
        return "any source" if is_all else " or ".join(passage.label for passage in cited)

    def _doubt(self, span: Span, message: str, rank: int) -> None:
        self._doubts.append((rank, self._doc.finding(span, f"{self._doc.where(span)}: {message}")))

    def _fault(self, span: Span, message: str, code: str, found: str, expected: str | None = None) -> None:
        if len(self._faults) < _MOST_FINDINGS:
            message = f"{self._doc.where(span)}: {message}"
            self._faults.append(self._doc.finding(span, message, code=code, found=found, expected=expected))


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 160 else text[:159] + "…"
