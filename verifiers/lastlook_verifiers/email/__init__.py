"""The `email` verifier: a message against the facts, before it is sent."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from lastlook import CannotCheck, Draft, Finding, Verdict
from lastlook_verifiers.email._codes import check_other_codes, find_codes
from lastlook_verifiers.email._dates import check_dates
from lastlook_verifiers.email._facts import Fact, Facts, listed
from lastlook_verifiers.email._leftovers import check_leftovers
from lastlook_verifiers.email._links import check_headers, check_links, check_rows_of_links
from lastlook_verifiers.email._names import check_names, check_streets
from lastlook_verifiers.email._periods import check_periods
from lastlook_verifiers.email._review import MAX_FINDINGS, Review
from lastlook_verifiers.email._secrets import Secrets
from lastlook_verifiers.email._wording import check_attachments, check_forbidden, check_required, forbidding
from lastlook_verifiers.reading import Order, Unreadable, Words, read

__all__ = ["email"]

_MAX_TEXT = 250_000


def email(
    must_state: Sequence[str] = (), forbid: Sequence[str] = (), date_order: Order | None = None
) -> Callable[[Draft], Verdict]:
    """Check a message (text, HTML or .eml, with its subject) against the facts before it is sent.

    Dates, spans of time, references, bank accounts, phone numbers, links, addresses and names must agree
    with the facts. It may hold no placeholder, rendered null, model's chatter, secret or card number, and
    speak of no attachment that is missing. Amounts are for `arithmetic`.

    must_state: names of facts that the message has to give; `invoices.number` means every row's.
    forbid: phrases that it may not contain, in any letter case.
    date_order: DMY or MDY, to settle a date such as 03/04/2027 in the facts or the message.
    """
    forbidden = forbidding(forbid)

    def verify(draft: Draft) -> Verdict:
        facts = Facts(draft.facts, date_order)
        secrets = Secrets(draft, facts)
        try:
            document = read(draft.text)
            if len(document.text) > _MAX_TEXT:
                raise Unreadable(f"the message has more than {_MAX_TEXT:,} characters of text")
        except Unreadable as error:
            return Verdict.failed(*secrets.find(None), Finding(str(error), code="unreadable"))
        review = Review(draft, facts, document)
        leaks = secrets.find(review)
        try:
            required = [fact for name in must_state for fact in facts.named(name)]
            _check(review, required, forbidden)
        except CannotCheck:
            if not (review.faults or leaks):
                raise
        if faults := [*leaks, *_safe(review.faults, secrets)]:
            return Verdict.failed(*faults, proved=review.proved)
        if not review.bodies:
            return Verdict.skipped("the answer holds no message body")
        if doubts := _safe(review.doubts, secrets):
            reason = listed(doubt.message for doubt in doubts)
            return Verdict.unsure(reason, doubts=doubts, proved=review.proved)
        names = ", ".join(dict.fromkeys(column for column, _ in review.stated))
        agreed = f"agrees with the facts on {names}; " if names else ""
        return Verdict.passed(f"{agreed}no placeholder, chatter or secret", proved=review.proved)

    def brief(draft: Draft) -> str:
        lines = [
            "Write the message alone, with no placeholder. Give no date, number of days, reference, phone "
            "number, link, address or name that the facts do not give."
        ]
        lines += [f"State these facts: {', '.join(must_state)}."] if must_state else []
        lines += [f"Do not use these words: {', '.join(forbid)}."] if forbid else []
        return " ".join(lines)

    verify.brief = brief  # type: ignore[attr-defined]
    return verify


def _check(review: Review, required: list[Fact], forbidden: Words) -> None:
    check_headers(review)
    # Each check takes what it has dealt with out of the text, so their order matters: a link holds digits
    # that look like a reference, and a reference digits that look like a date.
    for one in filter(None, [review, review.hidden]):
        check_forbidden(one, forbidden)
        check_leftovers(one)
        check_attachments(one)
        links = check_links(one)
        find_codes(one)
        check_rows_of_links(one, links)
        check_dates(one)
        check_periods(one)
        check_streets(one)
        check_other_codes(one)
        check_names(one)
    check_required(review, required)
    if review.document.foreign:
        review.doubt((0, len(review.text)), "is in a language whose dates and names cannot be read")


def _safe(findings: Iterable[Finding], secrets: Secrets) -> list[Finding]:
    hide = secrets.hide
    safe = (
        replace(one, message=hide(one.message), expected=hide(one.expected), found=hide(one.found))
        for one in findings
    )
    return list({(one.message, one.span): one for one in safe}.values())[:MAX_FINDINGS]
