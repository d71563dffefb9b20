"""Whether a figure states a value, at the precision and with the hedge that it shows."""

from decimal import Decimal
from enum import IntEnum

from lastlook_verifiers.reading.numbers import Figure

HEDGES = ("about", "nearly", "over", "under", "at least", "at most")

_ROUGH = Decimal("0.05")
"""How far a round figure may be off after "about"."""
_TELLING = Decimal("0.2")
"""How far beyond "over" or "under" the value may lie. Further off, the claim is true and says nothing."""


class Fit(IntEnum):
    NO = 0
    MAYBE = 1
    YES = 2


def compare(figure: Figure, value: Decimal, hedge: str = "") -> Fit:
    """A figure with two readings fits for certain, or fails to, only if both do."""
    fits = {fit(reading, figure.step, value, hedge) for reading in figure.readings}
    return fits.pop() if len(fits) == 1 else Fit.MAYBE


def fit(stated: Decimal, step: Decimal, value: Decimal, hedge: str = "") -> Fit:
    """`step` is the precision shown: 0.01 for "3.50"."""
    off = value - stated
    is_exact = abs(off) <= step / 2
    if hedge in ("over", "at least", "under", "at most"):
        beyond = off if hedge in ("over", "at least") else -off
        if not beyond and hedge in ("over", "under"):
            return Fit.NO
        if beyond < 0:
            return Fit.MAYBE if is_exact else Fit.NO
        return Fit.YES if beyond <= abs(stated) * _TELLING else Fit.MAYBE
    if is_exact:
        return Fit.YES
    # 40,000 may have been rounded to tens of thousands.
    zeros = max(step, Decimal(10) ** int(stated.normalize().as_tuple().exponent)) if step >= 1 else step
    is_rounded, is_close = abs(off) <= zeros / 2, abs(off) <= abs(value) * _ROUGH
    if hedge == "nearly" and off < 0:
        is_rounded, is_close = -off <= zeros, -off <= abs(stated) * _ROUGH * 2
    elif hedge == "nearly":
        return Fit.MAYBE if is_rounded and is_close else Fit.NO
    elif not hedge:
        return Fit.MAYBE if is_rounded and abs(off) <= abs(value) * _ROUGH / 5 else Fit.NO
    is_near = is_rounded and abs(off) <= abs(value) * _TELLING
    return Fit.YES if is_rounded and is_close else Fit.MAYBE if is_near or is_close else Fit.NO
