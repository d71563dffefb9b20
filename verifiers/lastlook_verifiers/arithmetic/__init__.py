"""The `arithmetic` verifier: a draft's amounts against the facts, and against rules worked out from them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from lastlook import Draft, Finding, PolicyError, Verdict
from lastlook_verifiers.arithmetic._claims import read_statement
from lastlook_verifiers.arithmetic._facts import Facts
from lastlook_verifiers.arithmetic._labels import Labels
from lastlook_verifiers.arithmetic._layout import lay_out
from lastlook_verifiers.arithmetic._ledger import Ledger
from lastlook_verifiers.arithmetic._review import Review
from lastlook_verifiers.arithmetic._rows import Rows
from lastlook_verifiers.arithmetic._rules import parse_rules
from lastlook_verifiers.arithmetic._spelling import decimal, listed
from lastlook_verifiers.arithmetic._whole import check_whole
from lastlook_verifiers.figures import read_figures
from lastlook_verifiers.reading.mail import read_mail

__all__ = ["arithmetic"]


def arithmetic(
    rules: Sequence[str] | str = (),
    labels: Mapping[str, Sequence[str] | str] | None = None,
    locale: str | None = None,
) -> Callable[[Draft], Verdict]:
    """Check that each amount is a fact or a rule's result, in the right currency and the right role.

    It reads prose, Markdown, HTML, JSON and .eml in seven languages. The final result must be stated, and
    a draft that itemises a list may leave no row out. The fact `currency` gives the currency.

    rules: such as `amount = total - paid`, `tax = round(net * 19%, 2)` or `amount = sum(invoices.open)`.
    labels: your own words for a fact or a result, such as `{paid: [on account]}`.
    locale: such as de_DE, to settle a figure like 7.125 in the draft or the facts.
    """
    texts = [rules] if isinstance(rules, str) else rules
    ordered = parse_rules(texts)
    targets = {rule.text: rule.target for rule in ordered}
    last = next((target for text in reversed(texts) if (target := targets[text.strip()])), None)
    own_words = Labels(labels or {})
    if locale is not None:
        try:
            read_figures("1.000", locale=locale)
        except ValueError as error:
            raise PolicyError(str(error)) from None

    def verify(draft: Draft) -> Verdict:
        ledger = Ledger(ordered, last, Facts(draft.facts, locale), own_words.roles)
        codes = ledger.currencies(ledger.top)
        try:
            mail = read_mail(draft.text)
            layout = lay_out(
                mail.text if mail else draft.text, locale, min(codes) if len(codes) == 1 else None
            )
        except ValueError as error:
            return Verdict.failed(Finding(str(error), code="unreadable"))
        rows = Rows(ledger)
        statement = read_statement(layout, ledger, rows, own_words.cues(ledger))
        review = Review(
            ledger, rows, statement, lambda at: "the message" if mail else f"line {draft.line_at(at)}"
        )
        stated = check_whole(review)

        def placed(findings: list[Finding]) -> list[Finding]:
            """Offsets in a decoded message are not those of the draft."""
            return [replace(finding, span=None, edit=None) for finding in findings] if mail else findings

        if review.faults:
            return Verdict.failed(*placed(review.faults))
        if doubts := placed(review.doubts):
            return Verdict.unsure(listed((doubt.message for doubt in doubts), 5, "; "), span=doubts[0].span)
        if not stated and not ledger.results:
            return Verdict.skipped("the answer states no amount")
        shown = ledger.results or [quantity for quantity in ledger.quantities if quantity in stated]
        value = {q.name: decimal(q.shown) for q in ledger.by_row[ledger.top] if q.rule}
        return Verdict.passed(listed(map(review.explain, shown[:50]), 3, "; "), value=value)

    return verify
