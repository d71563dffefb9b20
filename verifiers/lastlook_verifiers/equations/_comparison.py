"""Whether two sides agree, allowing for the rounding shown and the ways in which people write units."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from lastlook_verifiers.equations._expression import Node, operators, plain, quantities
from lastlook_verifiers.equations._quantities import Quantity
from lastlook_verifiers.equations._values import Reading, as_decimal
from lastlook_verifiers.reading import Fit, fit

_SCHOOL_PIS = (Fraction("3.14"), Fraction("3.1416"), Fraction(22, 7))
_NOISE = Fraction(1, 10**15)
DIVISIONS = {"/", "÷", ":"}


def readings(left: Node, right: Node) -> Iterator[tuple[Reading, Reading]]:
    """The fair ways to read the two sides, the likeliest first."""
    usual, points, converted = Reading(), Reading(points=True), Reading(converted=True)
    ours, theirs, signs = quantities(left), quantities(right), operators(left, right)
    additive = signs <= {"+", "-"}
    conversions = [(converted, converted), (replace(converted, binary=True),) * 2]
    if additive and is_conversion(ours + theirs):
        yield from conversions
        return
    percents = [quantity.percent for quantity in ours]
    in_percent = any(quantity.percent for quantity in theirs)
    if in_percent and any(one.value == 100 for one in ours[1:]) and "*" in signs and not any(percents):
        yield usual, points
    if any(percents) and not percents[0] and not in_percent and signs & {"+", "-"}:
        yield Reading(markup=True), usual
    yield usual, usual
    if any(quantity.unit for quantity in ours + theirs):
        yield from conversions
    # A share of a whole is no percentage until it is multiplied by 100: 3/4 is not 0.75%.
    if in_percent and signs and not any(percents) and (not signs & DIVISIONS or abs(usual.value(left)) >= 1):
        yield usual, points
    if any(percents) and signs and (additive or any(quantity.value == 100 for quantity in ours)):
        yield points, points
    if signs and all(quantity.multiplier == 1 for quantity in ours):
        yield usual, Reading(multiplied=False)
    if "π" in signs:
        yield from ((Reading(pi=pi), Reading(pi=pi)) for pi in _SCHOOL_PIS)


def is_conversion(numbers: list[Quantity]) -> bool:
    """Whether all are in units of one kind, and not all in the same."""
    units = {quantity.unit for quantity in numbers}
    return len(units) > 1 and None not in units and len({unit.dimension for unit in units if unit}) == 1


def agreement(left: Node, right: Node, hedged: bool, rounded: dict[Fraction, Fraction]) -> Fit:
    """`rounded` maps each result that the draft has rounded to its exact value, and is added to.

    A writer may show 3.33 and go on with 10/3.
    """
    best, shown = Fit.NO, _precision(right)
    for ours, theirs in readings(left, right):
        for reading in (ours, replace(ours, unrounded=rounded))[: 1 + bool(rounded)]:
            exact, stated = reading.value(left), theirs.value(right)
            if exact == stated or (exact.denominator > 1 and abs(exact - stated) <= abs(exact) * _NOISE):
                return Fit.YES
            if shown and shown.value and stated:
                scale = abs(stated) / shown.value
                best = max(best, _rounding(exact / scale, stated / scale, shown, left, hedged))
                if best == Fit.YES:
                    rounded[shown.value] = abs(exact) / scale
                    return best
            elif _is_rounded(left, right) and abs(exact - stated) <= abs(exact) / 50:
                best = Fit.YES if hedged or abs(exact - stated) <= abs(exact) / 1000 else Fit.MAYBE
    return best


def _precision(node: Node) -> Quantity | None:
    """The number that shows how a result was rounded: all of it, or the 6.02 of 6.02 × 10^23."""
    numbers = quantities(node)
    scientific = len(numbers) == 3 and numbers[1].value == 10 and operators(node) == {"*", "^"}
    shown = numbers[0] if scientific else plain(node)
    return shown if shown and shown.step else None


def _is_rounded(*sides: Node) -> bool:
    """Whether a decimal stands beside something that may have no end: 0.33 + 1 = 1/3 + 1."""
    return any(0 < one.step < 1 for one in quantities(*sides)) and bool(operators(*sides) - {"+", "-", "*"})


def _rounding(exact: Fraction, stated: Fraction, shown: Quantity, left: Node, hedged: bool) -> Fit:
    found = fit(as_decimal(stated), as_decimal(shown.step), as_decimal(exact), "about" if hedged else "")
    error, signs = abs(exact - stated), operators(left)
    if not hedged and shown.step == shown.multiplier == 1 and not shown.percent:
        # A whole number shows no rounding by itself: 1/3 + 1/3 is not 1, and $19.99 + $5 is not $25.
        if error < Fraction(1, 2) and error <= abs(exact) / 50 and not signs <= {"+", "-"}:
            return Fit.YES
        return Fit.MAYBE if error < 1 else Fit.NO
    if found != Fit.YES and abs(stated) < abs(exact) and error < shown.step:  # cut off: 2/3 = 0.66
        return Fit.YES if 10**30 % exact.denominator else Fit.MAYBE
    # Decimals on the left may themselves be rounded.
    carried = any(0 < one.step < Fraction(1, 100) for one in quantities(left)) and error <= abs(exact) / 500
    return max(found, Fit.MAYBE if carried else Fit.NO)
