"""What each line must come to."""

from collections.abc import Iterator
from decimal import Decimal

from lastlook_verifiers.invoice._model import Line, Step
from lastlook_verifiers.invoice._tax_rules import tax_on
from lastlook_verifiers.invoice._terms import (
    Money,
    Rule,
    Term,
    added,
    divided,
    either,
    mapped,
    percent,
    times,
    total,
)


def net_of(line: Line, money: Money) -> Term:
    """The line's amount as stated, or else as calculated."""
    if term := line.amount or _calculated(line, money):
        return term
    if line.gross and line.tax:
        return total([(1, line.gross), (-1, line.tax)])
    if line.gross and line.tax_rate:
        return total([(1, line.gross), (-1, tax_on(line.gross, line.tax_rate, money, included=True))])
    return line.gross or added(net_of(part, money) for part in line.parts)


def line_rules(line: Line, money: Money, included: bool) -> Iterator[Rule]:
    for part in line.parts:
        yield from line_rules(part, money, included)
    if line.price and line.list_price:
        off = [(step.sign, step.amount) for step in line.price_steps if step.amount]
        yield Rule(line.price, total([(1, line.list_price), *off]), "quantity × price")
    for step in line.steps:
        if step.amount and step.rate and (base := step.base or undiscounted(line)):
            yield Rule(step.amount, share(step, base, money), "allowances and charges")
    if line.amount and (calculated := _calculated(line, money)):
        yield Rule(line.amount, calculated, "quantity × price")
    if line.amount and line.parts:
        yield Rule(line.amount, added(net_of(part, money) for part in line.parts), "the sum of lines")
    net = net_of(line, money)
    tax = line.tax_rate and tax_on(net, line.tax_rate, money, included=included)
    if line.tax and tax:
        yield Rule(line.tax, tax, "tax")
    if line.gross and (line.amount or line.price):
        on_top = None if included and not line.amount else line.tax or tax
        if on_top or not line.amount:
            yield Rule(line.gross, added(filter(None, [net, on_top])), "quantity × price")


def share(step: Step, base: Term, money: Money) -> Term:
    """What a step with a rate amounts to, with the sign that it is written with."""
    assert step.rate
    exact = percent(step.rate, base)
    if step.maybe_rate and abs(step.rate.value) < 1:
        exact = either(exact, times(step.rate, base))
    written = step.amount.value if step.amount else None
    return mapped(exact, lambda value: money.rounded(value.copy_sign(written) if written else value))


def undiscounted(line: Line) -> Term | None:
    if not line.price:
        return None
    term = times(line.quantity, line.price) if line.quantity else line.price
    return divided(term, line.per) if line.per and line.per.value != 1 else term


def _calculated(line: Line, money: Money) -> Term | None:
    if not line.price or not (plain := undiscounted(line)):
        return None
    term = total([(1, plain), *((step.sign, _line_step(step, line, plain, money)) for step in line.steps)])
    # A price with more places than the currency is itself rounded, which can move the last place.
    last_place = Decimal(1).scaleb(int(line.price.value.normalize().as_tuple().exponent))
    count = abs(line.quantity.value) if line.quantity else 1
    reach = min(money.unit, (money.unit + count * last_place) / 2) if last_place < money.unit else 0
    negated = line.credited and line.amount is not None and line.amount.value < 0

    def results(exact: Decimal) -> list[Decimal]:
        exact = -abs(exact) if negated else exact
        rounded = money.rounded(exact)
        near = [x for x in (rounded[0] + money.unit, rounded[0] - money.unit) if abs(x - exact) <= reach]
        return [*rounded, exact, *(near if line.amount else ())]

    return mapped(term, results)


def _line_step(step: Step, line: Line, plain: Term, money: Money) -> Term:
    if not step.amount:
        assert step.rate
        return either(percent(step.rate, plain), share(step, plain, money))
    if not step.maybe_rate or step.rate:
        return step.amount
    ways = [step.amount, percent(step.amount, plain)]
    if abs(step.amount.value) < 1:
        ways.append(times(step.amount, plain))
    return either(*ways)
