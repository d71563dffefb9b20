"""The `email` verifier: a message against the facts, before it is sent."""

import re
from collections.abc import Callable, Sequence

from lastlook import CannotCheck, Draft, Finding, Verdict
from lastlook_verifiers.email._accounts import Accounts
from lastlook_verifiers.email._addressee import check_greeting, check_streets
from lastlook_verifiers.email._attachments import check_attachments
from lastlook_verifiers.email._dates import Dates
from lastlook_verifiers.email._facts import Facts, listed
from lastlook_verifiers.email._leftovers import check_leftovers, check_phrases, phrase_pattern
from lastlook_verifiers.email._links import Links
from lastlook_verifiers.email._message import Message, read_message
from lastlook_verifiers.email._references import References
from lastlook_verifiers.email._required import check_required
from lastlook_verifiers.email._review import Review
from lastlook_verifiers.email._secrets import Secrets
from lastlook_verifiers.reading.dates import Order

__all__ = ["email"]


def email(
    must_state: Sequence[str] = (), forbid: Sequence[str] = (), date_order: Order | None = None
) -> Callable[[Draft], Verdict]:
    """Check a message (text, HTML or .eml, with its subject) against the facts before it is sent.

    Dates, references, bank accounts, links, addresses and the recipient must agree with the facts. It
    may hold no placeholder, rendered null, model's chatter, secret or card number, and speak of no
    attachment that is missing. Amounts are for `arithmetic`.

    must_state: names of facts that the message has to give; `invoices.number` means every row's.
    forbid: phrases that it may not contain, in any letter case.
    date_order: DMY or MDY, to settle a date such as 03/04/2027 in the facts or the message.
    """
    forbidden = [phrase_pattern(phrase) for phrase in forbid]

    def verify(draft: Draft) -> Verdict:
        facts = Facts(draft.facts, date_order)
        required = [fact for name in must_state for fact in facts.named(name)]
        try:
            message = read_message(draft.text)
        except ValueError as error:
            return Verdict.failed(Finding(str(error), code="unreadable"))
        if not message.bodies:
            return Verdict.skipped("the answer holds no message body")
        review, secrets = Review(draft, facts), Secrets(facts)
        secrets.check(review, message)
        try:
            _check(review, message, forbidden, date_order)
        except CannotCheck:
            if not review.faults:
                raise
        else:
            check_required(review, message, required)
        return _verdict(review, secrets)

    return verify


def _check(review: Review, message: Message, forbidden: list[re.Pattern[str]], order: Order | None) -> None:
    links, accounts = Links(review), Accounts(review)
    references, dates = References(review), Dates(review, order)
    links.check_headers(message)
    # Each check takes what it has dealt with out of the passage, so their order matters: a link holds
    # digits that look like a reference, and a reference digits that look like a date.
    for passage in (passage for passage in message.passages if passage.text.strip()):
        check_phrases(review, passage, forbidden)
        check_leftovers(review, passage)
        found = links.check(passage)
        check_attachments(review, message, passage)
        check_greeting(review, passage)
        accounts.check(passage)
        mentions = references.find(passage)
        sentences = dates.check(passage, mentions)
        links.check_rows(passage, found, sentences.subjects(mentions, list(found)))
        accounts.check_phones(passage)
        check_streets(review, passage)
        references.check_others(passage)


def _verdict(review: Review, secrets: Secrets) -> Verdict:
    def safe(findings: list[Finding]) -> list[Finding]:
        return list({f.message: secrets.scrub(review, f) for f in findings}.values())

    if review.faults:
        return Verdict.failed(*safe(review.faults))
    if doubts := safe(review.doubts):
        return Verdict.unsure(listed((doubt.message for doubt in doubts), 10), span=doubts[0].span)
    names = dict.fromkeys(fact.column for fact in review.stated)
    agreed = f"agrees with the facts on {', '.join(names)}; " if names else ""
    return Verdict.passed(f"{agreed}no placeholder, chatter or secret", warnings=safe(review.warnings))
