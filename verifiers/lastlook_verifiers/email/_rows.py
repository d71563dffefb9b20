"""Which invoice, or other row of the facts, a date or a link is said of."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from lastlook_verifiers.email._facts import NO_ROWS, Rows
from lastlook_verifiers.email._review import Review
from lastlook_verifiers.reading import Span


class Subject(NamedTuple):
    each: tuple[Rows, ...] = (NO_ROWS,)
    """The references that a thing is said of, each as the rows that it is in."""
    is_certain: bool = True
    is_carried: bool = False
    """It is named in an earlier sentence of the paragraph."""

    @property
    def rows(self) -> Rows:
        return NO_ROWS.union(*self.each)


def subjects(review: Review, things: Iterable[Span]) -> dict[Span, Subject]:
    def statement(event: tuple[Span, Rows]) -> tuple[object, object]:
        """A sentence, or a row of a table; and the paragraph or item that may go on about the same thing."""
        sentence = review.document.sentence_at(event[0][0])
        if sentence and sentence.cell:
            return (sentence.cell.table.span, sentence.cell.row), None
        if sentence and sentence.kind == "item":
            return sentence, (
                "line",
                review.text.rfind("\n", max(0, sentence.span[0] - 500), sentence.span[0]),
            )
        return sentence, sentence and sentence.paragraph

    found: dict[Span, Subject] = {}
    carried: dict[object, Subject] = {}
    events = sorted([*((span, NO_ROWS) for span in things), *review.mentions], key=lambda event: event[0])
    for (_, paragraph), group in groupby(events, statement):
        said = list(group)
        if named := tuple(dict.fromkeys(rows for _, rows in said if rows)):
            found.update(_pair(said, len(named) == 1))
            carried = (
                {paragraph: Subject(named, False, True)} if len(named) == 1 and paragraph is not None else {}
            )
        else:
            found.update((span, carried.get(paragraph, Subject())) for span, _ in said)
    return found


def _pair(said: list[tuple[Span, Rows]], is_certain: bool) -> Iterator[tuple[Span, Subject]]:
    runs = [list(run) for _, run in groupby(said, key=lambda event: bool(event[1]))]
    for index, run in enumerate(runs):
        if run[0][1]:
            continue
        follows = bool(said[0][1]) or index + 1 == len(runs) or (index > 0 and len(runs) % 2 == 1)
        named = tuple(dict.fromkeys(rows for _, rows in runs[index - 1 if follows else index + 1]))
        together = named if len(run) == 1 else (NO_ROWS.union(*named[:50]),)
        for place, (span, _) in enumerate(run):  # "A and B, due on X and Y"
            yield span, Subject((named[place],) if len(named) == len(run) else together, is_certain)
