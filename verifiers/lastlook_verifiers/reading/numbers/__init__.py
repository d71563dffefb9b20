"""The one number grammar: amounts, numbers and percentages as people write them."""

from lastlook_verifiers.reading.numbers._currencies import minor_unit
from lastlook_verifiers.reading.numbers._figure import Figure
from lastlook_verifiers.reading.numbers._reader import figures_of, language_of, parse_number, read_figures

__all__ = ["Figure", "figures_of", "language_of", "minor_unit", "parse_number", "read_figures"]
