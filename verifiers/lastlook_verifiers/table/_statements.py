"""Reads a sentence only if each of its words is a name from the table, or one of a few that add nothing."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from lastlook_verifiers.reading import Document, Figure, Sentence, Span, Token, words
from lastlook_verifiers.table._data import Column, Data, Name

Scope = dict[Column, tuple[str, ...]]
"""The rows that have, in each of these columns, one of its labels."""

_HEDGES = frozenset(["about", "nearly", "over", "under", "at_least", "at_most"])
_SILENT = frozenset(".:'’\"“”()。")


class Part(NamedTuple):
    kind: str
    """"figure", "name", "total", "mean", "rose", "fell", "from", "to", "joint", "elsewhere" or "unknown"."""
    figure: Figure | None = None
    name: Name | None = None


@dataclass
class Statement:
    """That a figure is a cell, a total, a mean, or the change from one of them to another."""

    figure: Figure
    measure: Column
    scope: Scope
    how: str = ""
    """"total", "mean", "rose" or "fell", if it says so."""
    start: Scope = field(default_factory=dict)
    """Where a change is counted from."""


def parts(doc: Document, data: Data, span: Span) -> list[Part]:
    tokens = doc.tokens_in(span)
    found = {cue.start: (cue.end, _kind(cue.kinds)) for cue in words("table").find(tokens)}
    for cue in words("grammar").find(tokens):
        figure = tokens[cue.end].figure if cue.end < len(tokens) else None
        if cue.kinds & _HEDGES and figure and doc.hedge(figure):
            found[cue.start] = cue.end, Part("filler")
    for start, end, names in data.named(tokens):
        known_end = found.get(start, (0, None))[0]
        if end > known_end or (end == known_end and (end > start + 1 or not _is_article(doc, tokens, start))):
            found[start] = end, Part("name", name=names[0]) if len(names) == 1 else Part("unknown")
    read, at = [], 0
    while at < len(tokens):
        at, part = found.get(at) or (at + 1, _other(tokens[at]))
        read.append(part)
    for index, (part, after) in enumerate(pairwise(read)):
        if part.kind in ("from", "with"):  # "$500 from 12 orders"
            joins = after.figure and any(one.figure for one in read[max(0, index - 4) : index])
            read[index] = Part("joint" if joins else "filler" if part.kind == "with" else "from")
    return [part for part in read if part.kind != "filler"]


def _kind(kinds: frozenset[str]) -> Part:
    known = ("total", "mean", "rose", "fell", "from", "to", "with", "joint", "filler", "elsewhere")
    return Part(next((kind for kind in known if kind in kinds), "unknown"))


def _is_article(doc: Document, tokens: list[Token], at: int) -> bool:
    """The word "a", beside a label "A"; or "it", beside "IT"."""
    written = doc.text[slice(*tokens[at].span)]
    return len(written) < 3 and written.isascii() and (not written.isupper() or (at == 0 and len(tokens) > 1))


def _other(token: Token) -> Part:
    if token.figure:
        return Part("figure", token.figure)
    return Part("filler" if token.text in _SILENT else "joint" if token.text in ",;、" else "unknown")


def scope_of(read: list[Part]) -> Scope | None:
    """None if there is a word that is not known, or two labels of one column."""
    rows = list(dict.fromkeys(part.name for part in read if part.name and part.name.labels))
    if any(part.kind in ("unknown", "elsewhere") for part in read) or len(
        {name.column for name in rows}
    ) < len(rows):
        return None
    return dict(rows)


def statements(read: list[Part], data: Data, is_cell: bool) -> list[Statement] | None:
    """One for each figure; None unless the sentence is plain. A clause goes on from the one before."""
    cuts = [
        -1,
        *(index for index, part in enumerate(read) if part.kind == "joint" and not is_cell),
        len(read),
    ]
    found: list[Statement] = []
    lead: list[Part] = []
    for start, end in pairwise(cuts):
        lead += read[start + 1 : end]
        if any(part.figure for part in lead):
            if not (statement := _statement(lead, found[-1] if found else None, data, is_cell)):
                return None
            found.append(statement)
            lead = []
    named = {part.name.column for part in read if part.name and part.name.labels}
    # In "North made 5 and South 6 in Q1", the last words reach back.
    return None if lead or any(named - one.scope.keys() for one in found[:-1] if not one.how) else found


def _statement(clause: list[Part], before: Statement | None, data: Data, is_cell: bool) -> Statement | None:
    figure, *others = (part.figure for part in clause if part.figure)
    clause, start = _change(clause)
    scope, hows = scope_of(clause), {part.kind for part in clause} - {"figure", "name", "joint"}
    columns = {part.name.column for part in clause if part.name and not part.name.labels}
    measures = {column for column in columns if column.numeric}
    if not measures:
        measures = {before.measure} if before else {column for column in data.columns if column.numeric}
    if (
        scope is None
        or others
        or len(measures) != 1
        or len(hows) > 1
        or bool(start) != bool(hows & {"rose", "fell"})
    ):
        return None
    how = "".join(hows)
    if how not in ("", "total", "mean", "rose", "fell") or (before and before.how not in ("", "total")):
        return None
    if before and not any(part.name for part in clause):
        return None  # "15,000, against 12,000" does not say what the second figure is of
    if before and how and before.scope.keys() - scope.keys():
        return None  # "North made 5, and the total was 9" may be North's or everyone's
    scope = (before.scope if before else {}) | scope
    if not is_cell and columns - measures - scope.keys():  # "4 regions", "revenue by region"
        return None
    return Statement(figure, measures.pop(), scope, how or (before.how if before else ""), start)


def _change(clause: list[Part]) -> tuple[list[Part], Scope]:
    """The clause with "from Q1 to Q2" as "Q2", and the Q1."""
    for index in range(len(clause) - 3):
        opens, first, closes, last = clause[index : index + 4]
        if (opens.kind, closes.kind) != ("from", "to") or not first.name or not last.name:
            continue
        if first.name.column is last.name.column and first.name.labels and last.name.labels:
            return clause[:index] + clause[index + 3 :], dict([first.name])
    return clause, {}


def cell_parts(doc: Document, data: Data, sentence: Sentence) -> list[Part]:
    """A cell's figure, with its column's heading and the cells that label its row."""
    assert sentence.cell
    rows, column = sentence.cell.table.rows, sentence.cell.column
    read = parts(doc, data, sentence.span)
    if sentence.cell.row == 0 or column >= len(rows[0]) or not any(part.figure for part in read):
        return read
    read += parts(doc, data, rows[0][column].span)
    for head, cell in zip(rows[0], rows[sentence.cell.row], strict=False):
        own = parts(doc, data, cell.span)
        numbered = [name for one in data.named(doc.tokens_in(head.span)) for name in one.names]
        if len(numbered) == 1 and cell.text in numbered[0].column.labels:
            own = [Part("name", name=Name(numbered[0].column, (cell.text,)))]
        if not any(part.figure for part in own):
            read += own if cell.span[0] <= sentence.span[0] or all(part.name for part in own) else []
        elif cell is rows[sentence.cell.row][0] and column:
            read.append(Part("unknown"))
    return read
