"""Whether a detail of the answer is one that a passage gives."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations
from typing import Literal

from lastlook_verifiers.figures import Figure
from lastlook_verifiers.reading.dates import Reading
from lastlook_verifiers.sources._details import Detail
from lastlook_verifiers.sources._passages import Passage, Place

Match = Literal["same", "close", ""]
"""What is close may be right: 12% for 12.4%, or 5 days for 5 working days."""

_MOST_TO_COMBINE = 40


def places_of(detail: Detail, passages: Sequence[Passage]) -> Iterator[tuple[Match, Place]]:
    for passage in passages:
        for places in passage.places.values():
            for place in places:
                if match := compare(detail, place.detail):
                    yield match, place


def compare(said: Detail, given: Detail) -> Match:
    if said.figure and given.figure:
        return _figures(said, given, said.figure, given.figure)
    if said.days or given.days:
        return _dates(_days(said), _days(given))
    # "Section 4" is a code and "4" a figure; "version 2.5" and "2.5" likewise.
    return "same" if (said.key or said.text) == (given.key or given.text) else ""


def _days(detail: Detail) -> tuple[Reading, ...]:
    return (Reading(detail.year, 0, None),) if detail.year else detail.days


def _dates(said: tuple[Reading, ...], given: tuple[Reading, ...]) -> Match:
    """The answer may leave out a part of the date. A part that it adds is not known to be right."""
    best: Match = ""
    for ours in said:
        for theirs in given:
            pairs = [(a, b) for a, b in zip(ours, theirs, strict=True) if a]
            if all(a == b for a, b in pairs):
                return "same"
            if all(a == b or not b for a, b in pairs) and any(a == b for a, b in pairs):
                best = "close"
    return best


def _figures(said: Detail, given: Detail, ours: Figure, theirs: Figure) -> Match:
    if ours.currencies and theirs.currencies and not ours.currencies & theirs.currencies:
        return ""
    loose = ours.kind != theirs.kind or bool(said.unit and not given.unit)
    if said.unit and given.unit and said.unit != given.unit:
        if said.unit.measures == given.unit.measures:
            return _values(
                said, ours, [value * given.unit.size / said.unit.size for value in theirs.readings]
            )
        if {said.unit.name, given.unit.name} != {"day", "working_day"}:
            return ""
        loose = True
    match = _values(said, ours, list(theirs.readings))
    return "close" if match and loose else match


def _values(said: Detail, ours: Figure, given: list[Decimal]) -> Match:
    best: Match = ""
    for value in ours.readings:
        for theirs in given:
            if value == theirs:
                return "same" if len(ours.readings) <= len(given) or value == ours.readings[0] else "close"
            if value == -theirs:  # "fell by 5%" for "-5%"
                best = "close"
            elif not said.year and (rounded := _rounded(said, value, ours.step, theirs)):
                best = rounded
    return best


def _rounded(said: Detail, value: Decimal, step: Decimal, theirs: Decimal) -> Match:
    """Both "about 1,200" and "$4.2 million" say that they are rounded; a bare "12%" does not."""
    gap = abs(value - theirs)
    if said.bound == "about":
        zeros = Decimal(1).scaleb(int(value.normalize().as_tuple().exponent))
        if gap <= min(max(step, zeros) / 2, abs(theirs) / 20):
            return "same"
        return "close" if gap <= abs(theirs) / 10 else ""
    if gap <= step / 2:
        return "same" if step >= 1000 and abs(value) >= 10 * step else "close"
    true_bound = (said.bound == "more" and value < theirs) or (said.bound == "less" and value > theirs)
    return "close" if true_bound and gap <= abs(theirs) / 10 else ""


def is_worked_out(detail: Detail, given: Sequence[Detail]) -> bool:
    """Whether it is a sum, difference, product, share or change of two of these."""
    if not detail.figure:
        return False
    values = list(dict.fromkeys(one.figure.readings[0] for one in given if one.figure))[:_MOST_TO_COMBINE]
    for a, b in combinations([*values, Decimal(12)], 2):
        results = [a + b, abs(a - b), a * b, a * b / 100]
        for part, whole in ((a, b), (b, a)):
            if whole:
                results += [part / whole, 100 * part / whole, 100 * abs(part - whole) / whole]
        if any(abs(result - detail.figure.readings[0]) <= detail.figure.step / 2 for result in results):
            return True
    return False
