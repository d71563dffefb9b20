"""Whether a phrase that has no amount is true of the facts."""

from collections.abc import Set

from lastlook_verifiers.arithmetic._facts import Row
from lastlook_verifiers.arithmetic._forms import forms_of
from lastlook_verifiers.arithmetic._ledger import Ledger
from lastlook_verifiers.arithmetic._names import PERIODS
from lastlook_verifiers.arithmetic._phrases import Phrase
from lastlook_verifiers.arithmetic._words import EXTRAS, ROLES

_STANDS_FOR = {"pay": "due", "next": "due", "refund": "refund", "paid": "payment"}
"""What "it" is, by the role of the last amount."""


def shown_by(phrase: Phrase, ledger: Ledger, last: Phrase | None, *, is_conditional: bool) -> set[str]:
    """The conditions of its forms that the facts meet; none if it is a doubt.

    `last` holds the last amount. `is_conditional` if "if you have paid" governs the phrase.
    """
    kinds = phrase.kinds - PERIODS if "rate" in phrase.kinds else set(phrase.kinds)
    about = last.quantity.roles if last and last.quantity else set()
    if "pronoun" in kinds and not kinds & ROLES - {"await", "invoice"}:
        kinds.add(next((kind for role, kind in _STANDS_FOR.items() if role in about), "amount"))
        if {"refund", "we"} <= kinds and "outward" not in kinds:
            return set()
    forms = [] if phrase.is_reversed else forms_of(frozenset(kinds), has_amount=False)
    shown = {str(form.when) for form in forms} - (set() if is_conditional else {"conditional"})
    is_near = last is not None and last.sentence is phrase.sentence
    for row in phrase.rows or [ledger.top]:
        shown &= _state(ledger, row, kinds, about, is_near=is_near)
    return shown


def _state(ledger: Ledger, row: Row, kinds: Set[str], about: Set[str], *, is_near: bool) -> set[str]:
    owed, is_paid = ledger.owed(row), any(payment.value for payment in ledger.having("paid", row))
    # "Please pay this amount" is about the last one named, and "the whole invoice" is more than what is left.
    is_pointed = kinds & {"amount", "pronoun"} or (is_near and not kinds & {"payment", "ask", "invoice"})
    is_other = about and is_pointed and not about & {"pay", "next"} and "balance" not in kinds
    is_whole = {"full", "invoice"} <= kinds or (
        "sum" in kinds and not kinds & {"due", "balance"} and row is ledger.top
    )
    is_more = is_paid and is_whole and "not" not in kinds
    present = ledger.present | ({"credit"} if "refund" in ledger.present else set())
    is_turned = is_near and kinds & {"refund", "credit"} and about & {"due", "fee", "interest", "tax"}
    is_planned = kinds & PERIODS <= ledger.periods
    state = {
        "always": True,
        "conditional": True,
        "owed": owed and not (is_other or is_more),
        "unpaid": owed and (not is_paid or (is_near and "due" in about and "any" not in kinds)),
        "paid": is_paid,
        "partly paid": is_paid and owed,
        "after a payment": is_near and "paid" in about,
        "settled": owed == 0,
        "present": kinds & (EXTRAS | {"net"}) <= present and is_planned and not is_turned,
        "zero": kinds & EXTRAS - {"instalment"} <= ledger.absent,
        "refund": "refund" in present and not kinds & {"own", "pronoun"},
        "plan": "instalment" in present and is_planned,
    }
    return {name for name, holds in state.items() if holds}
