"""The `equations` verifier: every calculation that a draft states, recomputed."""

from collections.abc import Callable
from functools import partial

from lastlook import Draft, Finding, Verdict
from lastlook_verifiers.equations._answers import unsupported_answer
from lastlook_verifiers.equations._claims import claims
from lastlook_verifiers.equations._judge import Judge, Ruling
from lastlook_verifiers.equations._quantities import with_quantities
from lastlook_verifiers.equations._roles import with_roles
from lastlook_verifiers.equations._tokens import tokens
from lastlook_verifiers.reading import Document, Span
from lastlook_verifiers.reading.judging import judged

__all__ = ["equations"]

MAX_CHARACTERS = 100_000
_MOST_FAULTS = 100
_MOST_DOUBTS = 10


def equations() -> Callable[[Draft], Verdict]:
    """Recompute every calculation that the draft states, such as "3 × $14 = $42", and leave algebra alone.

    It reads chains, percentages, fractions, units, LaTeX and calculations in words, and allows for the
    rounding shown. It is unsure of a calculation that it cannot read, and of a final answer that no
    calculation gives. It does not judge whether the right numbers were used: that is for `arithmetic`.
    """
    return _verify


def _verify(draft: Draft) -> Verdict:
    return judged(draft, partial(_recompute, draft), MAX_CHARACTERS)


def _recompute(draft: Draft, doc: Document) -> Verdict:
    judge = Judge(doc)
    items = with_quantities(with_roles(tokens(doc, draft)))
    rulings = [(claim, ruling) for claim in claims(items) if (ruling := judge.rule(claim))]
    right = [claim for claim, ruling in rulings if ruling.outcome == "right"]
    proved = doc.spans_in_draft(claim.span for claim in right)
    if wrong := [(claim.span, ruling) for claim, ruling in rulings if ruling.outcome == "wrong"]:
        return Verdict.failed(*(_fault(doc, judge, *one) for one in wrong[:_MOST_FAULTS]), proved=proved)
    unread = [(claim.span, ruling.reason) for claim, ruling in rulings if ruling.outcome == "unread"]
    if right and (answer := unsupported_answer(doc, items, rulings[-1][0], judge.results)):
        unread.insert(0, (answer, "no calculation gives that result"))
    if unread:
        doubts = [_doubt(doc, judge, *one) for one in unread[:_MOST_DOUBTS]]
        return Verdict.unsure(doubts[0].message, doubts=doubts, proved=proved)
    if not right:
        return Verdict.skipped("the answer states no calculation")
    return Verdict.passed(f"{len(right)} calculation{'s' * (len(right) > 1)} recomputed", proved=proved)


def _fault(doc: Document, judge: Judge, span: Span, ruling: Ruling) -> Finding:
    message = f"{doc.where(span)} says {judge.quote(span)}, but {ruling.reason}"
    return doc.finding(span, message, code="wrong-result", expected=ruling.expected, found=ruling.found)


def _doubt(doc: Document, judge: Judge, span: Span, reason: str) -> Finding:
    stated = f"{doc.where(span)} says {judge.quote(span)}, which cannot be confirmed, as {reason}"
    return doc.finding(span, f"{stated}. Write the step in full, as in 3 × 14 = 42")
