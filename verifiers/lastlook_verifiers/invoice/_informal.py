"""What JSON and tables share: no standard says what their figures mean, so their names and places do."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal

from lastlook import Finding
from lastlook_verifiers.invoice._line_rules import line_rules, net_of, undiscounted
from lastlook_verifiers.invoice._model import TOTALS, Invoice, Kind, Line, Stated, Step, leaves
from lastlook_verifiers.invoice._names import LONGEST, says
from lastlook_verifiers.invoice._terms import Money, values
from lastlook_verifiers.reading import Document, Figure, Span

STEPS: dict[str, tuple[Kind, int]] = {
    "subtotal": ("subtotal", 1),
    "net": ("net", 1),
    "base": ("net", 1),
    "total": ("total", 1),
    "due": ("due", 1),
    "discount": ("allowance", -1),
    "charge": ("charge", 1),
    "tax": ("tax", 1),
    "paid": ("payment", -1),
    "withheld": ("payment", -1),
    "brought": ("payment", 1),
    "rounding": ("rounding", 1),
}
MONEY_IN_A_LINE = frozenset(
    ["unit_price", "gross_price", "line_total", "line_net", "line_gross", "discount", "charge", "tax"]
)


def locale_of(texts: Iterable[str]) -> str | None:
    """One with the decimal mark that an invoice's figures show, if they show one and the same."""
    short = (text for text in texts if len(text) < 25)
    marks = {match[1] for text in short for match in re.finditer(r"\d([.,])\d\d?(?![.,]?\d)", text)}
    return {".": "en", ",": "de"}[marks.pop()] if len(marks) == 1 else None


def stated(invoice: Invoice, name: str, figure: Figure, offset: int = 0, path: str | None = None) -> Stated:
    start, end = figure.number_span
    span = (offset + start, offset + end)
    if figure.value is None:
        ways = " or ".join(f"{reading:f}" for reading in figure.readings)
        invoice.doubts.append(
            Finding(f"{name} is {figure.text}, which can be {ways}; set `locale`", span=span)
        )
    return Stated(name, figure.readings[0], span, path, figure.currencies, figure.respell)


def line_of(name: str, label: str, found: Mapping[str, Stated]) -> Line:
    """A line from its figures by role."""
    get = found.get
    line = Line(name, get("quantity") or get("measure"), get("unit_price"), get("per"))
    line.tax_rate, line.tax, line.credited = get("tax_rate"), get("tax"), says(label, "credit")
    line.amount, line.gross = get("line_net") or get("line_total"), get("line_gross")
    if "line_net" in found and "line_total" in found:
        line.gross = line.gross or found["line_total"]
    if not line.price and "gross_price" in found:
        line.price = found["gross_price"]
        line.amount, line.gross = line.gross or line.amount, None
    if "quantity" in found and "measure" in found and line.price and line.amount:
        line.quantity = _both_or_one(found["quantity"], found["measure"], line.price, line.amount)
    discount, rate = get("discount"), get("discount_rate")
    if discount or rate:
        sign = 1 if discount and discount.value < 0 < (line.amount or line.price or discount).value else -1
        bare = bool(discount and not rate and not discount.currencies and not says(discount.name, "value"))
        line.steps.append(Step("allowance", discount, sign, rate, maybe_rate=bare))
    if charge := get("charge"):
        if line.price or line.amount:
            line.steps.append(Step("charge", charge))
        else:
            line.amount = charge
    return line


def _both_or_one(quantity: Stated, measure: Stated, price: Stated, amount: Stated) -> Stated:
    """Two rooms for three nights are six; the weight of two parcels is beside the point."""
    both = replace(quantity, value=quantity.value * measure.value, respell=None)
    return min((quantity, both, measure), key=lambda count: abs(count.value * price.value - amount.value))


def finish(invoice: Invoice) -> Invoice:
    """Settles what only the whole invoice shows."""
    lines = invoice.lines
    _find_gross_lines(lines)
    amounts = [line.amount.value for line in lines if line.amount and line.amount.value]
    last = next((s.amount.value for s in invoice.steps if s.kind in TOTALS and s.amount), Decimal(0))
    negative = all(amount < 0 for amount in amounts) if amounts else last < 0
    for line in lines:
        line.credited |= negative or invoice.credit_note
    # A discount or a payment lessens the invoice, whether or not it is written with a minus.
    for step in {*invoice.steps, *leaves(invoice.steps)}:
        if step.sign < 0 and step.amount and step.amount.value and (step.amount.value < 0) != negative:
            step.sign = 1
    invoice.steps = _folded(invoice.steps)
    _drop_repeated_discount(invoice)
    _add_unstated_tax(invoice)
    return invoice


def _find_gross_lines(lines: list[Line]) -> None:
    """Beside a line's tax, its "total" may be with or without it. Most lines decide."""
    taxed = [
        line
        for line in lines
        if line.amount and line.price and not line.gross and (line.tax or line.tax_rate)
    ]
    as_gross = [replace(line, amount=None, gross=line.amount) for line in taxed]

    def fitting(candidates: list[Line]) -> int:
        each = (line_rules(line, Money(places), False) for line in candidates for places in (0, 2))
        return sum(all(rule.target.value in values(rule.term, {}) for rule in rules) for rules in each)

    if fitting(as_gross) > fitting(taxed):
        for line in taxed:
            line.amount, line.gross = None, line.amount


def _folded(steps: list[Step]) -> list[Step]:
    """Takes "total tax" as the sum of the taxes beside it, and so for discounts, charges and payments."""
    for kind in ("tax", "allowance", "charge", "payment"):
        alike = [step for step in steps if step.kind == kind]
        sums = [step for step in alike if step.parts == []]
        if kind == "tax" and not sums and (len(alike) > 2 or _repeats(alike)):
            sums = [step for step in alike if not step.rate and not step.parts]
        parts = [step for step in alike if step not in sums]
        for step in sums:
            step.parts = None
        if len(sums) == 1 and parts:
            sums[0].parts = parts
            steps = [step for step in steps if step not in parts]
    return steps


def _repeats(taxes: list[Step]) -> bool:
    return len(taxes) == 2 and len({step.amount and step.amount.value for step in taxes}) == 1


def _drop_repeated_discount(invoice: Invoice) -> None:
    """A discount among the totals that is just the lines' own, added up, is not taken off again."""
    allowances = [step for step in invoice.steps if step.kind == "allowance"]
    if len(allowances) != 1 or not (stated_off := allowances[0].amount):
        return
    if not any(step.kind == "allowance" for line in invoice.lines for step in line.steps):
        return
    before = sum(values(undiscounted(line) or net_of(line, Money(2)), {})[0] for line in invoice.lines)
    after = sum(values(net_of(line, Money(2)), {})[0] for line in invoice.lines)
    if before - after == abs(stated_off.value):
        above = invoice.steps[: invoice.steps.index(allowances[0])]
        repeated = [allowances[0], *(step for step in above if step.amount and step.amount.value == before)]
        invoice.steps = [step for step in invoice.steps if step not in repeated]


def _add_unstated_tax(invoice: Invoice) -> None:
    if any(step.kind == "tax" for step in invoice.steps):
        return
    if any(line.tax or line.tax_rate for line in invoice.lines):
        after = (i for i, step in enumerate(invoice.steps) if step.kind in ("total", "due", "payment"))
        invoice.steps.insert(next(after, len(invoice.steps)), Step("tax"))


def doubts_in_prose(document: Document, invoices: list[Invoice], read: set[Span]) -> Iterator[Finding]:
    """Amounts that the sentences beside the invoice ask for. `read` has the figures that are its own."""
    known = {abs(step.amount.value) for invoice in invoices for step in invoice.steps if step.amount}
    known |= {abs(line.amount.value) for invoice in invoices for line in invoice.lines if line.amount}
    totals = ([s.amount.value for s in one.steps if s.amount and s.kind in TOTALS] for one in invoices)
    payable = {abs(last) for amounts in totals for last in amounts[-1:]}
    for sentence in document.sentences:
        figures = [f for f in sentence.figures if f.kind == "money" and f.number_span not in read]
        text = sentence.text
        if not figures or (len(text) < LONGEST and (says(text, "condition") or not says(text, "asks"))):
            continue
        odd = [figure for figure in figures if not known & set(map(abs, figure.readings))]
        for figure in odd:
            yield Finding(
                f"the text gives {figure.text}, which is none of the invoice's totals", span=figure.span
            )
        given = {abs(value) for figure in sentence.figures for value in figure.readings}
        if not odd and says(text, "pay") and not payable & given:
            yield Finding(
                f"the text asks for {figures[0].text}, which is not what is due", span=figures[0].span
            )
