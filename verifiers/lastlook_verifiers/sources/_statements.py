"""The statements of an answer or of a passage, each with the heading and the labels that it stands under."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from lastlook_verifiers.reading import Document, Place, Sentence, Span, Token, words
from lastlook_verifiers.sources._terms import Term, terms_of

Labels = dict[tuple[Span, int, int], list[Term]]
"""By table, row and column."""

_LONGEST_LEAD = 30
_AMOUNTS = ("money", "percent", "number")


@dataclass(eq=False)
class Statement:
    span: Span
    sentence: Sentence
    terms: list[Term]
    """Its own, after those of the line that introduces it, or of its row and its column."""
    heading: list[Term]


def statements(doc: Document, marks: Sequence[Span] = ()) -> Iterator[Statement]:
    """`marks` are in order, and are no part of what is stated. A statement ends at each."""
    shown = bytearray(b"\1") * (len(doc.text) + 1)
    for start, end in marks:
        shown[start:end] = bytes(end - start)
    heading: list[Term] = []
    intro: list[Term] = []
    labels: Labels = defaultdict(list)
    unused: Statement | None = None
    """A heading or an introduction with nothing below it is a statement itself."""
    for sentence, following in pairwise([*doc.sentences, None]):
        assert sentence
        if sentence.kind == "header" or _is_courtesy(sentence):
            continue
        parts = list(_parts(doc, sentence, shown))
        if not parts:
            continue
        every = [term for _, terms in parts for term in terms]
        may_lead = len(every) <= _LONGEST_LEAD and len(parts) == 1
        is_heading = (
            may_lead and sentence.kind == "heading" and not any(one.kind in _AMOUNTS for one in every)
        )
        if sentence.cell and _is_label(sentence.cell):
            table, row, column = sentence.cell
            labels[table.span, row, column] += every
        elif is_heading or (may_lead and sentence.text.endswith((":", "：")) and not sentence.cell):
            if unused and (is_heading or unused.sentence.kind != "heading"):
                yield unused
            unused = Statement(sentence.span, sentence, every, [])
            heading, intro = (every, []) if is_heading else (heading, every)
        else:
            lead = intro + _labels_of(sentence.cell, labels)
            yield from (Statement(span, sentence, lead + terms, heading) for span, terms in parts)
            unused = None
            if following and following.kind == "prose" and following.paragraph > sentence.paragraph:
                intro = []
    if unused:
        yield unused


def _is_courtesy(sentence: Sentence) -> bool:
    return len(sentence.text) < 80 and "courtesy" in words("sources_voice").kinds(
        sentence.text.strip(".!?:。")
    )


def _parts(doc: Document, sentence: Sentence, shown: bytearray) -> Iterator[tuple[Span, list[Term]]]:
    """The stretches that end at a mark. Words before a mark that state nothing go with those after it."""
    run: list[Token] = []
    tokens = sentence.tokens
    for at, token in enumerate(tokens):
        start, end = token.span
        if shown[start]:
            cut = shown.find(0, start, end)  # a raised number is part of the word before it
            run.append(token if cut < 0 else Token(token.text[: cut - start], (start, cut), token.kind))
        if run and (at == len(tokens) - 1 or (not shown[end - 1] and _ends_here(tokens, at, shown))):
            terms = terms_of(doc, run, sentence.language)
            if terms := terms[terms[0].kind == "joint" :] if terms else []:
                first = next(one for one in run if one.kind != "mark" or one is run[-1])
                yield (first.span[0], run[-1].span[1]), terms
            run = []


def _ends_here(tokens: list[Token], at: int, shown: bytearray) -> bool:
    """Whether a new clause follows this mark. In "it [1] costs $5", the old one goes on."""
    after = [token for token in tokens[at + 1 : at + 3] if shown[token.span[0]]]
    if not shown[tokens[at + 1].span[0]]:
        return False
    before = next(
        (token.text for token in reversed(tokens[max(0, at - 20) : at]) if shown[token.span[0]]), ""
    )
    return before in (".", "!", "。") or any("joint" in words("sources").kinds(one.text) for one in after)


def _is_label(cell: Place) -> bool:
    """A table's header, or the first cell of a row that has more."""
    rows = cell.table.rows
    return len(rows) > 1 and (
        not cell.row or (not cell.column and any(one.text for one in rows[cell.row][1:]))
    )


def _labels_of(cell: Place | None, labels: Labels) -> list[Term]:
    places = [(cell.table.span, cell.row, 0), (cell.table.span, 0, cell.column)] if cell else []
    return [term for place in places for term in labels[place][:_LONGEST_LEAD]]
