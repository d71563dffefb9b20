"""An invoice, whatever it was written in: lines, then steps that lead from their sum to what is due."""

from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

from lastlook import Finding
from lastlook_verifiers.reading import Document, Span

Kind = Literal["subtotal", "net", "total", "due", "allowance", "charge", "tax", "payment", "rounding"]
TOTALS: tuple[Kind, ...] = ("subtotal", "net", "total", "due")


@dataclass(frozen=True, eq=False)
class Stated:
    """A number that the invoice gives. A rate is in percent."""

    name: str
    value: Decimal
    span: Span
    path: str | None = None
    currencies: frozenset[str] = frozenset()
    respell: Callable[[Decimal], str | None] | None = None
    """What to put at `span` to give another value."""


@dataclass(eq=False)
class Step:
    """A total, which repeats all that is above it, or an amount that is added or taken off."""

    kind: Kind
    amount: Stated | None = None
    sign: int = 1
    rate: Stated | None = None
    base: Stated | None = None
    """What `rate` is taken of, if the invoice says."""
    tax_rate: Stated | None = None
    """At which an allowance or a charge is taxed."""
    category: str = ""
    parts: list["Step"] | None = None
    """The steps that it sums up: the taxes by rate, the allowances one by one."""
    included: bool = False
    """A tax that the prices already hold."""
    maybe_rate: bool = False
    """`"discount": 10` may be an amount or a percentage."""


@dataclass(eq=False)
class Line:
    name: str
    quantity: Stated | None = None
    price: Stated | None = None
    per: Stated | None = None
    """The quantity that the price is for."""
    list_price: Stated | None = None
    price_steps: list[Step] = field(default_factory=list)
    """The allowances and charges that lead from `list_price` to `price`."""
    steps: list[Step] = field(default_factory=list)
    amount: Stated | None = None
    tax_rate: Stated | None = None
    category: str = ""
    exempt: bool = False
    tax: Stated | None = None
    gross: Stated | None = None
    parts: list["Line"] = field(default_factory=list)
    credited: bool = False
    """Its amount may be negative although its quantity and price are not."""


@dataclass(eq=False)
class Invoice:
    form: str
    span: Span | None = None
    document: Document | None = None
    """If it was read from one, its spans are that document's and not the draft's."""
    lines: list[Line] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    currencies: frozenset[str] = frozenset()
    exact: bool = False
    """A standard fixes what each field means, so no other reading is tried."""
    credit_note: bool = False
    in_minor_units: bool = False
    stated: list[Stated] = field(default_factory=list)
    """Every amount of money."""
    guessed: list[Stated] = field(default_factory=list)
    """Figures whose role is only a guess. They matter if that would explain a fault."""
    unknown: list[Stated] = field(default_factory=list)
    """Numbers that may be amounts, and that have no known role."""
    doubts: list[Finding] = field(default_factory=list)
    unchecked: list[Finding] = field(default_factory=list)
    """Doubts that leave the other figures as they are, so a fault among those still counts."""
    faults: list[Finding] = field(default_factory=list)
    value: object = None


def leaves(steps: list[Step]) -> list[Step]:
    return [part for step in steps for part in step.parts or [step]]
