"""What is certainly wrong: a plain demand or receipt for the wrong amount, or a figure from nowhere."""

from fractions import Fraction
from typing import NamedTuple

from lastlook_verifiers.arithmetic._forms import LESSER, forms_of
from lastlook_verifiers.arithmetic._ledger import Ledger, Quantity
from lastlook_verifiers.arithmetic._phrases import Phrase
from lastlook_verifiers.arithmetic._rows import Rows
from lastlook_verifiers.arithmetic._spelling import short
from lastlook_verifiers.arithmetic._words import DEBT, EXTRAS, VAGUE, kinds_of
from lastlook_verifiers.reading import Figure

_SOFT = EXTRAS | LESSER - {"full"} | kinds_of("not if will net past joint minus within without whole billed")
"""With any of these, a demand or a receipt is not a plain one."""


class Fault(NamedTuple):
    figure: Figure
    code: str
    says: str
    """What follows "line 3"."""
    expected: Quantity | None = None
    is_repairable: bool = False


def fault_in(phrase: Phrase, ledger: Ledger, rows: Rows, *, heads_a_sum: bool) -> Fault | None:
    """Of an amount that is no quantity in its role. `heads_a_sum` if a payment is then taken from it."""
    figure, kinds = phrase.figure, phrase.kinds
    assert figure
    text, same = short(figure.text), ledger.sized(figure)
    values = {abs(Fraction(value)) for value in figure.readings}
    is_derived = not all(values) or bool(values & ledger.derivable)
    row = phrase.rows[0] if phrase.rows else ledger.top
    said = {form.amount for form in forms_of(frozenset(kinds), has_amount=True)}
    if said and _is_plain(phrase, ledger, same):
        debts, payments = (
            ledger.having("pay", row) or ledger.having("refund", row),
            ledger.having("paid", row),
        )
        roles = {role for q in same if q.row in (row, ledger.top) for role in q.roles}
        is_bill = "total" in roles and (heads_a_sum or kinds & {"invoice", "total", "cost"})
        is_excused = is_bill or "due" in roles or (is_derived and not same and "unknown" in kinds)
        is_demand = (
            "pay" in kinds or {"you", "due"} <= kinds or not (is_excused or (same and "unknown" in kinds))
        )
        if said == {""} and kinds & DEBT and len(debts) == 1 and is_demand:
            debt = debts[0]
            is_credit = "refund" in debt.roles
            if debt not in same or (is_credit and "pay" in kinds):
                verb = f"asks for {text}" if kinds & DEBT - {"balance"} else f"gives {text} as the balance"
                says = f"{verb}, but {rows.explain(debt)}" + ", which is owed to the customer" * is_credit
                is_simple = not (is_credit or figure.sign or kinds & {"unknown", "total", "invoice", "full"})
                return Fault(figure, "wrong-amount", says, debt, is_simple and debt.shown > 0)
        if debts and figure.sign == "credit" and debts[0] in same and debts[0].value > 0:
            return Fault(figure, "wrong-sign", f"gives {text}, a credit, but {rows.explain(debts[0])}")
        is_receipt = (said == {"paid"} and kinds & {"received", "paid"}) or {"thanks", "payment"} <= kinds
        is_owed = any("pay" in quantity.roles for quantity in same) and not kinds & (
            VAGUE | DEBT | {"unknown"}
        )
        if is_receipt and is_owed and len(payments) == 1 and payments[0] not in same:
            says = f"says that {text} is paid, but {rows.explain(payments[0])}"
            return Fault(figure, "wrong-amount", says, payments[0])
    if same or is_derived or not (figure.kind == "money" or (kinds & DEBT and "unknown" not in kinds)):
        return None
    results = "".join(f"; {rows.explain(result)}" for result in ledger.results[:1])
    return Fault(
        figure, "unknown-amount", f"gives {text}, which is neither a fact nor a rule's result{results}"
    )


def _is_plain(phrase: Phrase, ledger: Ledger, same: list[Quantity]) -> bool:
    """Whether it can only be about the one debt or payment. A plan or a discount makes two amounts right."""
    if phrase.kinds & _SOFT or phrase.rows[1:] or "next" in ledger.present or phrase.is_reversed:
        return False
    if not same:
        return not any(kind[0] == "=" for kind in phrase.kinds)
    row = phrase.rows[0] if phrase.rows else ledger.top
    is_placed = (any(q.row is row for q in same) and not phrase.rows) or (phrase.rows and phrase.is_entry)
    is_known = (
        all(q.roles & {"total", "paid", "due", "refund"} for q in same) and "discount" not in ledger.present
    )
    return bool(is_placed) and is_known and not phrase.crowded and "=" not in phrase.sentence.text
