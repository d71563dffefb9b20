"""A figure that was read, and how to write another value in its place."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

from lastlook_verifiers.reading.numbers._digits import Style

Kind = Literal["money", "number", "percent"]
Sign = Literal["", "minus", "parentheses", "credit", "debit"]
NEGATIVE = ("minus", "parentheses", "credit")


@dataclass(frozen=True, slots=True)
class Figure:
    """An amount, number or percentage in a text."""

    span: tuple[int, int]
    """All of it, with its currency marks and its sign."""
    number_span: tuple[int, int]
    """The digits or words alone, with any multiplier: "1.2 million"."""
    text: str
    """What a reader sees at `span`."""
    value: Decimal | None
    """Signed; 12.5 for "12.5%". None when the separator can be read in two ways, as in "7.125"."""
    readings: tuple[Decimal, ...]
    """Every value that it can have, the likeliest first."""
    kind: Kind
    currencies: frozenset[str]
    """The ISO codes that its mark can mean. Empty without a mark."""
    step: Decimal
    """The precision shown: 0.01 for "3.50", 100 for "46.4k". Of two readings, the finer."""
    sign: Sign
    in_words: bool
    _style: Style | None = field(default=None, repr=False, compare=False)

    def respell(self, value: Decimal) -> str | None:
        """What to put at `number_span` so that the figure has this signed value, in the same style.

        None if that cannot be done exactly: the sign differs, the style is in doubt, or it is in words.
        """
        if self._style is None or not value.is_finite() or (value < 0) != (self.sign in NEGATIVE):
            return None
        return self._style.spell(value.copy_abs())
