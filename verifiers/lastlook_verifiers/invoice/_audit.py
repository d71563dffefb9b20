"""One invoice, checked under each reading that it allows."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from lastlook import Draft, Finding
from lastlook_verifiers.invoice._blame import blame
from lastlook_verifiers.invoice._model import TOTALS, Invoice, leaves
from lastlook_verifiers.invoice._rules import Reckoning
from lastlook_verifiers.invoice._terms import Money
from lastlook_verifiers.reading import minor_unit

_MAX_STEPS = 500
# These have a minor unit on paper, and are commonly invoiced in whole units.
_OFTEN_WHOLE = frozenset(["HUF", "TWD", "IDR", "COP", "PKR"])


class Audit(NamedTuple):
    faults: list[Finding]
    doubts: list[Finding]
    evidence: str = ""


def audit(draft: Draft, invoice: Invoice) -> Audit:
    if invoice.faults:
        return Audit(invoice.faults, [])
    if len(leaves(invoice.steps)) > _MAX_STEPS:
        return Audit(
            [], [Finding(f"the invoice has more than {_MAX_STEPS} totals, taxes, charges and payments")]
        )
    currencies, mixed = _currencies(draft, invoice)
    if invoice.doubts or mixed:
        return Audit([], invoice.doubts + mixed)
    money = _money(invoice, currencies)
    reckoning, faults = min(_readings(invoice, money), key=lambda reading: len(reading[1]))
    if faults:
        excuse = _excuse(invoice, faults, bool(currencies))
        return Audit([], [excuse]) if excuse else Audit(faults, [])
    doubts = (
        reckoning.doubts
        + invoice.unchecked
        + [
            Finding(
                f"{figure.name} has no known role; name it in `fields`, under `ignore` if it is no amount",
                span=figure.span,
            )
            for figure in invoice.unknown
        ]
    )
    totals = {step.amount for step in invoice.steps if step.kind in TOTALS}
    if not any(rule.target in totals for rule in reckoning.rules):
        doubts.append(Finding("the invoice gives no total that can be checked against its other figures"))
    return Audit([], doubts, _evidence(invoice, reckoning, currencies))


def _readings(invoice: Invoice, money: Money) -> Iterator[tuple[Reckoning, list[Finding]]]:
    """Prices hold the tax if the invoice says so, or if its tax rate shows it."""
    taxes = leaves([step for step in invoice.steps if step.kind == "tax"])
    said = any(tax.included for tax in taxes)
    rated = any(tax.rate for tax in taxes) or any(line.tax_rate for line in invoice.lines)
    shown = rated and not invoice.exact and any(tax.amount for tax in taxes)
    for included in [True] if said else [False, True] if shown else [False]:
        reckoning = Reckoning(invoice, money, included)
        broken = reckoning.broken()
        faults = reckoning.faults or (list(blame(reckoning.rules, broken)) if broken else [])
        yield reckoning, faults
        if not faults:
            return


def _excuse(invoice: Invoice, faults: list[Finding], has_currency: bool) -> Finding | None:
    """What we could not read, if that may be why the figures do not agree."""
    unread = invoice.unknown + invoice.guessed
    gaps = {abs(fault.expected - fault.found) for fault in faults if fault.expected is not None}
    explained = {abs(figure.value) * times for figure in unread for times in (1, 2)}
    explained.add(abs(sum((figure.value for figure in unread), Decimal(0))))
    if unread and gaps & explained:
        names = ", ".join(figure.name for figure in unread[:5])
        return Finding(
            f"{faults[0].message}; the role of {names} is not known, so name it in `fields`",
            span=faults[0].span,
        )
    if (
        not has_currency
        and _is_whole(invoice)
        and any(not found for _, found in _readings(invoice, Money(0)))
    ):
        return Finding(
            f"{faults[0].message}; that is right only in a currency with no minor unit, so state it",
            span=faults[0].span,
        )
    return None


def _currencies(draft: Draft, invoice: Invoice) -> tuple[frozenset[str], list[Finding]]:
    possible = invoice.currencies
    for figure in invoice.stated:
        if figure.currencies and possible and not figure.currencies & possible:
            return possible, [
                Finding(f"{figure.name} is in another currency than the rest", span=figure.span)
            ]
        possible = (possible & figure.currencies) or possible or figure.currencies
    fact = str(draft.facts.get("currency") or "").upper()
    return (frozenset([fact]) if len(fact) == 3 and (fact in possible or not possible) else possible), []


def _money(invoice: Invoice, currencies: frozenset[str]) -> Money:
    if invoice.in_minor_units:
        return Money(0)
    if len(currencies) == 1 and not (currencies <= _OFTEN_WHOLE and _is_whole(invoice)):
        return Money(minor_unit(*currencies))
    if currencies and (currencies <= _OFTEN_WHOLE or "JPY" in currencies) and _is_whole(invoice):
        return Money(0)
    totals = [step.amount.value for step in invoice.steps if step.amount and step.kind in TOTALS]
    return Money(3 if not currencies and totals and all(t.as_tuple().exponent == -3 for t in totals) else 2)


def _is_whole(invoice: Invoice) -> bool:
    return all(step.amount.value.as_tuple().exponent == 0 for step in invoice.steps if step.amount)


def _evidence(invoice: Invoice, reckoning: Reckoning, currencies: frozenset[str]) -> str:
    topics = list(dict.fromkeys(rule.topic for rule in reckoning.rules))
    count = len(invoice.lines)
    currency = f" in {min(currencies)}" if len(currencies) == 1 else ""
    said = (
        f"{invoice.form} invoice of {count} line{'s' * (count != 1)}{currency}: checked {', '.join(topics)}"
    )
    taxed = any(step.kind == "tax" and step.amount and step.amount.value for step in invoice.steps)
    if taxed and not {"tax", "tax by rate"} & set(topics):
        said += "; the tax has no rate, so it was only added"
    return said + ("; the prices include tax" if reckoning.included else "")
