"""The one reader of drafts. No verifier parses mail, markup, sentences or numbers itself."""

from lastlook_verifiers.reading.characters import Span
from lastlook_verifiers.reading.dates import Order, WrittenDate, date_order, parse_date, read_dates
from lastlook_verifiers.reading.document import MAX_TEXT, Document, read
from lastlook_verifiers.reading.lexicon import LANGUAGES, Cue, Words, words
from lastlook_verifiers.reading.mail import Mail, Part, Unreadable
from lastlook_verifiers.reading.markup import Link
from lastlook_verifiers.reading.numbers import Figure, minor_unit, parse_number, read_figures
from lastlook_verifiers.reading.precision import Fit, compare, fit
from lastlook_verifiers.reading.sentences import Clause, Sentence
from lastlook_verifiers.reading.tables import Cell, Place, Table
from lastlook_verifiers.reading.tokens import Token, tokenise

__all__ = [
    "LANGUAGES",
    "MAX_TEXT",
    "Cell",
    "Clause",
    "Cue",
    "Document",
    "Figure",
    "Fit",
    "Link",
    "Mail",
    "Order",
    "Part",
    "Place",
    "Sentence",
    "Span",
    "Table",
    "Token",
    "Unreadable",
    "Words",
    "WrittenDate",
    "compare",
    "date_order",
    "fit",
    "minor_unit",
    "parse_date",
    "parse_number",
    "read",
    "read_dates",
    "read_figures",
    "tokenise",
    "words",
]
