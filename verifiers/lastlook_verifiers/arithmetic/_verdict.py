"""From the readings of a draft's sentences to one verdict on all of it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from lastlook import Finding, Verdict
from lastlook_verifiers.arithmetic._ready import Ready, squeezed
from lastlook_verifiers.arithmetic._review import Reading, Review
from lastlook_verifiers.arithmetic._rows import Rows
from lastlook_verifiers.arithmetic._spelling import decimal, listed, short
from lastlook_verifiers.arithmetic._words import DEBT, PAYMENT
from lastlook_verifiers.reading import Document, Sentence, Span, words
from lastlook_verifiers.reading.characters import overlaps

MAX_FINDINGS = 100
_RUN = 4
"""How many sentences a ready one may consist of."""


class Judgement:
    def __init__(
        self, document: Document, rows: Rows, trusted: Sequence[Span], ready: Callable[[], list[Ready]]
    ) -> None:
        """`ready` is called only if the draft needs it, since Babel takes longer to load than a check."""
        self._document, self._ledger, self._rows, self._ready = document, rows.ledger, rows, ready
        self._trusted = sorted(span for span in trusted if span[0] < span[1])
        self._readings = {one.sentence: one for one in Review(document, rows.ledger, rows).readings}
        self._given: set[Sentence] = set()
        """The sentences that are ready ones, or the user's own."""
        is_lacking = not words("amounts", document.language) or document.foreign
        if is_lacking or any(one.faults or one.doubts for one in self._readings.values()):
            self._accept_ready()
        for sentence in document.sentences if self._trusted else ():
            self._accept_trusted(sentence)
        self._unread = [one for one in document.sentences if is_lacking and one not in self._given]
        for sentence in self._unread:
            self._readings.pop(sentence, None)

    def verdict(self, *, strict: bool) -> Verdict:
        ledger, readings = self._ledger, self._readings.values()
        faults, doubts = list(self._faults()), list(self._doubts(strict=strict))
        for finding in () if faults or self._unread else self._omissions(is_read=not doubts):
            (faults if finding.severity == "error" else doubts).append(finding)
        right = [one for one in readings if (one.phrases or one.sentence in self._given) and not one.doubts]
        proved = self._document.spans_in_draft(one.sentence.span for one in right if not one.faults)
        if faults:
            return Verdict.failed(*faults, *doubts[:MAX_FINDINGS] * strict, proved=proved)
        stated = ledger.results or [quantity for one in readings for quantity in one.stated]
        results = listed(map(self._rows.explain, stated[:50]), 3, "; ")
        if doubts and (results or self._unread or any("figure" in one.kinds for one in readings)):
            reason = "; ".join(
                filter(None, [f"{len(doubts)} of its statements could not be checked", results])
            )
            return Verdict.unsure(reason, doubts=_at_most(doubts), proved=proved)
        if not results:
            return Verdict.skipped("the answer states no amount")
        value = {q.name: decimal(q.shown) for q in ledger.by_row[ledger.top] if q.rule}
        return Verdict.passed(results, value=value, proved=proved)

    def _accept_ready(self) -> None:
        known, sentences = {squeezed(one.text): one for one in self._ready()}, self._document.sentences
        for first, sentence in enumerate(sentences):
            label, colon, _ = sentence.text.partition(":")
            is_headed = sentence.kind == "subject" and "subject" in words("headers").kinds(label)
            start = sentence.span[0] + len(label + colon) * is_headed
            for count, last in enumerate(sentences[first : first + _RUN * (not sentence.cell)], 1):
                if ready := known.get(squeezed(self._document.text[start : last.span[1]])):
                    run = sentences[first : first + count]
                    self._readings |= {one: Reading(one, [], list(ready.states)) for one in run}
                    self._given.update(run)
                    break

    def _accept_trusted(self, sentence: Sentence) -> None:
        """The user's words are not doubted. What was filled in between them must still be a fact."""
        ledger, trusted, reading = (
            self._ledger,
            self._trusted,
            self._readings.get(sentence, Reading(sentence, [])),
        )
        found = [word for phrase in reading.phrases for word in phrase.words]
        filled = [word for word in found if not overlaps(trusted, word.token.span)]
        is_own = overlaps(trusted, sentence.span) or len(filled) < len(found)
        if not is_own or any(word.token.kind == "word" and "name" not in word.kinds for word in filled):
            return
        self._given.add(sentence)
        reading.faults = [
            one for one in reading.faults if one.expected or not overlaps(trusted, one.figure.number_span)
        ]
        figures = [phrase.figure for phrase in reading.phrases if phrase.figure and not phrase.quantity]
        if all(ledger.sized(figure) or overlaps(trusted, figure.number_span) for figure in figures):
            reading.doubts.clear()
            reading.stated += (
                quantity for figure in figures for quantity in ledger.sized(figure, ledger.top)
            )

    def _faults(self) -> Iterator[Finding]:
        every = [(reading, fault) for reading in self._readings.values() for fault in reading.faults]
        for reading, (figure, code, says, expected, is_repairable) in every[:MAX_FINDINGS]:
            # A repair must make its sentence true. Two figures from nowhere may be the parts of a plan.
            is_alone = len(reading.faults) == 1 and (len(every) == 1 or self._ledger.sized(figure))
            is_tied = reading.doubts or reading.kinds & {"without", "minus", "within", "if", "not"}
            value, edit = expected and decimal(expected.shown), None
            if (
                value
                and is_repairable
                and is_alone
                and not is_tied
                and not overlaps(self._trusted, figure.span)
            ):
                edit = self._document.edit(figure, value)
            message = f"{self._document.where(figure.span)} {says}"
            yield self._document.finding(
                figure.span, message, code=code, found=figure.value, expected=value, edit=edit
            )

    def _doubts(self, *, strict: bool) -> Iterator[Finding]:
        document, unread = self._document, self._unread
        if unread:
            message = "the message is in a language that this check cannot read"
            yield document.finding((unread[0].span[0], unread[-1].span[1]), message, code="language")
        doubted = [reading for reading in self._readings.values() if reading.doubts and not reading.faults]
        for count, reading in enumerate(doubted):
            span, text = reading.sentence.span, short(reading.sentence.text, 160)
            nearest = listed(self._nearest(reading), 4, " ") if count < MAX_FINDINGS else ""
            advice = (
                f"{'Write' if strict else 'Leave it out, or write'} instead: {nearest}"
                if nearest
                else "Leave it out."
            )
            yield document.finding(
                span, f'{document.where(span)} says "{text}", and {reading.doubts[-1]}. {advice}'
            )

    def _nearest(self, reading: Reading) -> list[str]:
        """The ready sentences for its amounts or, if it has none, for what it speaks of."""
        kinds, figures = reading.kinds, [phrase.figure for phrase in reading.phrases if phrase.figure][:5]
        same = {quantity for figure in figures for quantity in self._ledger.sized(figure)}
        topics = {
            "subject": reading.sentence.kind == "subject",
            "": same,
            "already_paid": "if" in kinds and kinds & PAYMENT,
            "received": kinds & {"thanks", "received"} and kinds & PAYMENT,
            "refund credit": kinds & {"refund", "credit"},
            "pay settled": kinds & (DEBT | {"settled"}),
        }
        keys = next((keys.split() for keys, fits in topics.items() if fits), [])
        best = (
            one for one in self._ready()[:500] if (one.key in keys if keys else same.intersection(one.states))
        )
        return list({one.states[:1] or one.key: f'"{one.text}"' for one in reversed(list(best))}.values())

    def _omissions(self, *, is_read: bool) -> Iterator[Finding]:
        """What a draft lacks: an error if that is certain. `is_read` if nothing in it is in doubt."""
        ledger, readings = self._ledger, self._readings.values()
        stated = {quantity: one.sentence for one in readings for quantity in one.stated}
        figures = [phrase.figure for reading in readings for phrase in reading.phrases if phrase.figure]
        shown = {(q.shown, "pay" in q.roles or q.name) for q in stated}
        sized = set() if is_read else {quantity for figure in figures for quantity in ledger.sized(figure)}
        lacking = (
            q for q in ledger.results if (q.shown, "pay" in q.roles or q.name) not in shown and q not in sized
        )
        if result := next(lacking, None):
            ready = next((f'. Write: "{one.text}"' for one in self._ready() if result in one.states), "")
            has_some = any(one.kind == "money" or ledger.sized(one) for one in self._document.figures)
            is_certain = result.shown and result.unit == "money" and not (has_some or figures or stated)
            message = f"the result is not stated: {self._rows.explain(result)}{ready}"
            yield Finding(message, code="missing", severity="error" if is_certain else "warning")
        itemised = {quantity.row: sentence for quantity, sentence in stated.items() if quantity.row.parent}
        named = {row for one in readings for phrase in one.phrases for row in phrase.rows}
        for rows in (rows for rows in ledger.open_rows.values() if is_read and rows & itemised.keys()):
            if left := [row for row in ledger.facts.rows if row in rows and row not in itemised]:
                is_list = all(one.kind in ("item", "cell") or ":" in one.text for one in itemised.values())
                is_certain = is_list and all(self._rows.names[row] and row not in named for row in left)
                message = f"the list leaves out {listed(map(self._rows.title, left))}"
                yield Finding(message, code="missing-row", severity="error" if is_certain else "warning")
        lines = Counter(q for one in readings if one.sentence.kind in ("item", "cell") for q in one.stated)
        if any(
            "instalment" in q.roles and count not in {1, *ledger.instalments} for q, count in lines.items()
        ):
            yield Finding("the facts do not show that these are all the instalments", severity="warning")


def _at_most(doubts: Sequence[Finding]) -> list[Finding]:
    """Past the limit, the last doubt covers all that follow, so that none of them looks settled."""
    kept, rest = list(doubts[:MAX_FINDINGS]), [one.span for one in doubts[MAX_FINDINGS - 1 :] if one.span]
    if rest[1:]:
        message = f"{len(rest)} more statements could not be checked"
        kept[-1] = replace(kept[-1], message=message, span=(min(rest)[0], max(rest)[1]))
    return kept
