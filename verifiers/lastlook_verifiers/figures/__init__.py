"""The reader that the built-in verifiers use, for yours. See docs/figures.md."""

from lastlook_verifiers.figures._markup import mask_markup
from lastlook_verifiers.figures._tables import Cell, Table, read_tables
from lastlook_verifiers.reading import (
    LANGUAGES,
    Document,
    Figure,
    Fit,
    Order,
    Unreadable,
    compare,
    minor_unit,
    parse_date,
    parse_number,
    read,
    read_dates,
    read_figures,
    tokenise,
    words,
)
from lastlook_verifiers.reading.sheets import Amount, Mark, Row, Sheet, is_blank, read_sheet

__all__ = [
    "LANGUAGES",
    "Amount",
    "Cell",
    "Document",
    "Figure",
    "Fit",
    "Mark",
    "Order",
    "Row",
    "Sheet",
    "Table",
    "Unreadable",
    "compare",
    "is_blank",
    "mask_markup",
    "minor_unit",
    "parse_date",
    "parse_number",
    "read",
    "read_dates",
    "read_figures",
    "read_sheet",
    "read_tables",
    "tokenise",
    "words",
]
