"""What has been proved of a report, what is wrong in it, and what is still open."""

from collections.abc import Sequence
from decimal import Decimal

from lastlook import CannotCheck, Finding, Verdict
from lastlook_verifiers.reading import Document, Figure, Fit, Sentence, Span, compare

_MOST_FAULTS = 100
_MOST_DOUBTS = 100


class Ledger:
    def __init__(self, doc: Document, table: str, trusted: Sequence[Span]) -> None:
        self._doc, self._table = doc, table
        own = [doc.from_draft(span) for span in trusted]
        self.open_sentences = dict.fromkeys(
            one for one in doc.sentences if not any(a <= one.span[0] and one.span[1] <= b for a, b in own)
        )
        self.proved: dict[Span, str] = {}
        """Whether each is a figure or a claim."""
        self.faults: list[Finding] = []
        self._doubts: list[Finding] = []
        self._missed: list[Finding] = []

    def settle(self, sentence: Sentence) -> None:
        self.open_sentences.pop(sentence, None)

    def refute(self, figure: Figure, value: Decimal, what: str) -> None:
        """`what` names the true value: "revenue for South, Q1"."""
        message = f"'{figure.text}' does not fit the table: {what} is {shown(value, figure)}"
        self.fault(
            figure.span, message, code="wrong-figure", expected=rounded(value, figure), found=figure.text
        )

    def fault(self, span: Span, message: str, **details: object) -> None:
        self.faults.append(self._doc.finding(span, f"{self._doc.where(span)}: {message}", **details))

    def doubt(self, span: Span, reason: str) -> None:
        said = " ".join(self._doc.seen[slice(*span)].split())
        message = f"{self._doc.where(span)}: “{said[:160]}” is not confirmed by {self._table}: {reason}"
        self._doubts.append(self._doc.finding(span, message))

    def miss(self, span: Span, reason: str) -> None:
        """Note a place that the model failed to read. A second look, without the table, must not pass it."""
        self.doubt(span, reason)
        self._missed.append(self._doubts[-1])

    def verdict(self) -> Verdict:
        proved = self._doc.spans_in_draft(self.proved)
        if self.faults:
            return Verdict.failed(*self.faults[:_MOST_FAULTS], proved=proved)
        if self._missed:
            raise CannotCheck("; ".join(one.message for one in self._missed[:3]))
        for sentence in list(self.open_sentences)[:_MOST_DOUBTS]:
            self.doubt(sentence.span, "state a cell or a total, with the names of its row and its column")
        if self._doubts:
            return Verdict.unsure(self._doubts[0].message, doubts=self._doubts[:_MOST_DOUBTS], proved=proved)
        kinds = list(self.proved.values())
        counts = [f"{n} {kind}{'s' * (n > 1)}" for kind in ("figure", "claim") if (n := kinds.count(kind))]
        if not counts:
            return Verdict.skipped("the report states nothing that the table gives")
        return Verdict.passed(f"agree with {self._table}: {', '.join(counts)}", proved=proved)


def exact(value: float) -> Decimal:
    """Without the noise of adding in binary, which would decide how a half is rounded."""
    return Decimal(f"{value:.14g}")


def fits_if_scaled(figure: Figure, value: Decimal, hedge: str) -> bool:
    """Whether "£374k" is right of 374, in a table that counts thousands and does not say so."""
    units = (1_000, 10_000, 1_000_000) if figure.kind != "percent" and abs(value) < 100_000 else ()
    return any(compare(figure, value * unit, hedge) == Fit.YES for unit in units)


def rounded(value: Decimal, figure: Figure) -> Decimal:
    """With two more decimal places than the figure shows, at most."""
    places = max(2, 1 - figure.step.adjusted(), 2 - value.adjusted())
    return Decimal(f"{value:.{places}f}".rstrip("0").rstrip("."))


def shown(value: Decimal, figure: Figure) -> str:
    return f"{rounded(value, figure):,f}{'%' * (figure.kind == 'percent')}"
