"""The exact value of a tree, under one way of reading its numbers."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Context, Decimal
from fractions import Fraction

from lastlook_verifiers.equations._expression import Incomputable, Node
from lastlook_verifiers.equations._quantities import Quantity

_MAX_BITS = 10_000
_MAX_FACTORIAL = 1000
_DIGITS = Context(prec=60)
_BINARY: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "from": lambda a, b: b - a,
    "off": lambda a, b: (1 - a) * b,
    "mod": lambda a, b: a % b,
    "^": lambda a, b: _power(a, b),
    **dict.fromkeys(("*", "of"), lambda a, b: a * b),
    **dict.fromkeys(("/", "÷", ":"), lambda a, b: a / b),
}
_FUNCTIONS: dict[str, Callable[..., Fraction]] = {
    "negate": Fraction.__neg__,
    "%": lambda *given: given[0] / 100,
    "!": lambda *given: _factorial(*given),
    "root": lambda *given: _power(given[0], 1 / (*given, Fraction(2))[1]),
    "mean": lambda *values: sum(values, Fraction(0)) / len(values),
}


@dataclass(frozen=True)
class Reading:
    converted: bool = False
    """Units count: 2 hours is 120 minutes."""
    binary: bool = False
    """1 GB is 1,024 MB."""
    points: bool = False
    """20% is 20."""
    markup: bool = False
    """50 + 10% is 55."""
    multiplied: bool = True
    """3 million is 3,000,000."""
    pi: Fraction = Fraction(math.pi)
    unrounded: Mapping[Fraction, Fraction] = field(default_factory=dict)
    """What numbers stand for that the draft has rounded."""

    def scale(self, quantity: Quantity) -> Fraction:
        scale = quantity.multiplier if self.multiplied else Fraction(1)
        if quantity.percent and not self.points:
            scale /= 100
        if self.converted and (unit := quantity.unit):
            binary = self.binary and unit.dimension == "data"
            scale *= 1024 ** (len(str(unit.size)) // 3) if binary else unit.size
        return scale

    def value(self, node: Node) -> Fraction:
        """Raises ZeroDivisionError, or Incomputable if it is too large or not real."""
        if isinstance(node, Quantity):
            return self.unrounded.get(node.value, node.value) * self.scale(node)
        if node.operators == ("π",):
            return self.pi
        total, *rest = values = [self.value(operand) for operand in node.operands]
        if node.operators[0] in _FUNCTIONS:
            return _FUNCTIONS[node.operators[0]](*values)
        for operator, operand, value in zip(node.operators, node.operands[1:], rest, strict=True):
            if operator not in _BINARY:
                raise Incomputable("its operators do not go together")
            if self.markup and operator in ("+", "-") and isinstance(operand, Quantity) and operand.percent:
                value *= total
            total = _BINARY[operator](total, value)
            _limit(_bits(total))
        return total


def written(value: Fraction, places: int = 0) -> str:
    """A value for a message: exact if it is short, and with at least this many decimal places."""
    number = _DIGITS.normalize(as_decimal(value))
    if not -12 < number.adjusted() < 30:
        return f"{number:.6e}"
    whole, _, decimals = f"{number:,f}".partition(".")
    keep = max(places + 2, 4, 3 - number.adjusted())
    decimals = decimals.ljust(places, "0") if len(decimals) <= keep + 4 else f"{decimals[:keep]}…"
    return f"{whole}.{decimals}" if decimals else whole


def as_decimal(value: Fraction) -> Decimal:
    return _DIGITS.divide(value.numerator, value.denominator)


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _limit(bits: float | Fraction) -> None:
    if bits > _MAX_BITS:
        raise Incomputable("a number in it is too large")


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if not base and exponent < 0:
        raise ZeroDivisionError
    if exponent.denominator == 1 and _bits(base) * abs(exponent) <= _MAX_BITS // 10:
        return base**exponent.numerator
    if base < 0 and exponent.denominator % 2 == 0:
        raise Incomputable("it has no real value")
    if not base:
        return base
    _limit(abs(exponent) / _MAX_BITS**2)
    _limit(abs(exponent * Fraction(math.log2(abs(base.numerator)) - math.log2(base.denominator))))
    if base.denominator == exponent.denominator == 1:
        return base**exponent.numerator
    # Ten digits fewer than were computed, so that the cube root of 27 comes out as 3.
    size = Fraction(Context(prec=50).plus(_DIGITS.power(as_decimal(abs(base)), as_decimal(exponent))))
    return -size if base < 0 and exponent.numerator % 2 else size


def _factorial(value: Fraction) -> Fraction:
    if value.denominator != 1 or not 0 <= value <= _MAX_FACTORIAL:
        raise Incomputable(f"only whole numbers up to {_MAX_FACTORIAL} have their factorial computed")
    return Fraction(math.factorial(value.numerator))
