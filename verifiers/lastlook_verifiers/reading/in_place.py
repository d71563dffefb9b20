"""A text's markup and tables at the text's own offsets, for code that needs no Document."""

import re

from lastlook_verifiers.reading.characters import Changed, overlaps
from lastlook_verifiers.reading.lazy import regex
from lastlook_verifiers.reading.markup import read_markup
from lastlook_verifiers.reading.numbers import read_figures
from lastlook_verifiers.reading.tables import Cell, Table

_JOINER = "\u2060"
_WORD_WITH_ENTITY = regex(rf"[^\W\d\0-\x7f]{_JOINER}++(?:[^\W\d]{_JOINER}*+)++")


def mask_markup(text: str) -> str:
    """The text as a reader sees it, at the same length and offsets.

    Markup becomes spaces, and a tag that ends a line leaves a line break. Entities are decoded. Inside a
    figure the padding is U+2060, which `read_figures` reads through.
    """

    def padded(start: int, end: int, shown: str) -> str:
        if "\n" in shown or "\n" in text[start:end]:
            return "\r" if text[start:end] == "\r" else "\n".rjust(end - start)
        return shown.ljust(end - start, _JOINER) if len(shown) <= 1 else " " * (end - start)

    changes = read_markup(text, [(0, len(text))]).changes
    masked = Changed(text, ((start, end, padded(start, end, shown)) for start, end, shown in changes)).text
    if _JOINER not in masked:
        return masked
    if "&" in text:
        masked = _WORD_WITH_ENTITY.sub(lambda word: word[0].replace(_JOINER, "").ljust(len(word[0])), masked)
    figures = [figure.span for figure in read_figures(masked)]
    return re.sub(
        f"{_JOINER}+", lambda run: run[0] if overlaps(figures, run.span()) else " " * len(run[0]), masked
    )


def read_tables(text: str) -> list[Table]:
    """The tables of a text. Their spans are into that text."""
    markup = read_markup(text, [(0, len(text))])
    shown = Changed(text, markup.changes)

    def placed(row: tuple[Cell, ...]) -> tuple[Cell, ...]:
        return tuple(Cell(shown.to_source(cell.span), cell.text, cell.header) for cell in row)

    tables = (Table(grid.span, tuple(map(placed, grid.table(shown).rows))) for grid in markup.grids)
    return sorted((table for table in tables if table.rows), key=lambda table: table.span)
