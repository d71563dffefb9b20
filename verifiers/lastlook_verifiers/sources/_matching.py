"""Whether a claim repeats what a passage asserts: with its values, or with another."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import dropwhile, product, takewhile
from typing import NamedTuple

from lastlook_verifiers.reading import Fit, fit
from lastlook_verifiers.sources._passages import Library, Passage, Unit, shape
from lastlook_verifiers.sources._terms import Term, keys

_MOST_CANDIDATES = 100
_LONGEST = 100
"""Terms. A longer run of words is no sentence."""
_TELLING_RUN = 4
"""So many words that stand as in a passage, around a figure, make it the passage's own statement."""


class Swap(NamedTuple):
    stated: Term
    given: Term
    unit: Unit


def origins(library: Library, claim: list[Term], heading: list[Term], asked: set[str]) -> Iterator[Unit]:
    """The units that say all that the claim says, in its order, and no more."""
    said, beside = keys(claim), set(keys(heading))
    for unit in _candidates(library, claim):
        own = keys(unit.terms)
        added = {*said, *beside} - {*own}
        bare = tuple(dropwhile(added.__contains__, said))
        if not unit.is_plain or not added <= unit.context or not bare or not _is_start(bare, unit):
            continue
        order = [own.index(key) for key in keys(heading) if key in own]
        if order != sorted(order):
            continue
        if unit.topic and unit.topic.isdisjoint({*said, *beside, *asked}):
            continue
        # The same words with other values, as under another heading, leave open which is meant.
        rivals = (
            one for one in library.alike[shape(unit.terms)][:_MOST_CANDIDATES] if keys(one.terms) != own
        )
        if not any(added <= one.context for one in rivals):
            yield unit


def _is_start(said: tuple[str, ...], unit: Unit) -> bool:
    """All of it; or all but a date, or a few words after "of": "within 30 days (of delivery)"."""
    kept, left = unit.terms[: len(said)], unit.terms[len(said) :]
    if keys(kept) != said or not left:
        return keys(kept) == said
    gap = unit.passage.doc.text[kept[-1].span[1] : left[0].span[0]].split()
    is_of = gap[:1] == ["of"] and "within" in keys(kept[-3:]) and all(one.kind == "word" for one in left)
    return len(left) == 1 and (is_of or (gap in (["in"], ["on"]) and left[0].kind in ("date", "year")))


def swap(library: Library, claim: list[Term], cited: Collection[Passage]) -> Swap | None:
    """A value that stands where a passage has another, and that nothing else there may explain."""
    said = keys(claim)
    for at, stated in enumerate(claim if len(claim) <= _LONGEST else ()):
        if not stated.is_value or is_given(library, claim, at, cited, all):
            continue
        elsewhere = is_given(library, claim, at, cited, any)
        for unit in _candidates(library, claim[max(0, at - 2) : at] + claim[at + 1 : at + 3]):
            own = keys(unit.terms)
            for there, given in enumerate(unit.terms if unit.passage in cited else ()):
                if given.kind != stated.kind:
                    continue
                before, after = (
                    _run(said[:at][::-1], own[:there][::-1]),
                    _run(said[at + 1 :], own[there + 1 :]),
                )
                is_whole = (
                    before == there
                    and (before or after > 2)
                    and {*said[: at - before], *said[at + after + 1 :]} <= unit.context
                )
                is_inside = (
                    (before or not at) and (after or at == len(said) - 1) and before + after >= _TELLING_RUN
                )
                is_inside = is_inside and sum(key not in unit.words for key in said) <= 1 + len(said) // 4
                is_twin = is_whole and there + after + 1 == len(own)
                if (is_twin if elsewhere else is_whole or is_inside) and not _may_be_same(stated, given):
                    return Swap(stated, given, unit)
    return None


def _run(one: tuple[str, ...], other: tuple[str, ...]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def _candidates(library: Library, terms: list[Term]) -> list[Unit]:
    """The units with the rarest of these terms."""
    having = min(filter(None, (library.having.get(term.key) for term in terms)), key=len, default=None)
    return [unit for unit in (having or [])[:_MOST_CANDIDATES] if len(unit.terms) <= _LONGEST]


def is_given(
    library: Library,
    claim: list[Term],
    at: int,
    cited: Collection[Passage],
    how: Callable[[Iterable[bool]], bool],
) -> bool:
    """Whether a passage has this value with `any` or `all` of the claim's other words, its unit apart."""
    others = [term.key for term in claim[:at] + claim[at + 2 :] if not term.is_value]
    units = library.having.get(claim[at].key, [])
    return len(units) > _MOST_CANDIDATES or any(
        unit.passage in cited and (unit.leans or how(key in unit.words for key in others)) for unit in units
    )


def _may_be_same(stated: Term, given: Term) -> bool:
    """Whether one may be the other, rounded or spelt in another way."""
    if stated.figure and given.figure:
        if stated.figure.currencies != given.figure.currencies:
            return True
        step, pairs = stated.figure.step, list(product(stated.figure.readings, given.figure.readings))
        is_rounded = any(fit(a, step, b) != Fit.NO or fit(a, step, b, "about") == Fit.YES for a, b in pairs)
        return any(abs(a) == abs(b) for a, b in pairs) or (is_rounded and stated.kind != "year")
    if stated.date and given.date:  # "May 1930" may be "27 May"
        return len(stated.date.readings) != 1 or any(
            all(a == b or None in (a, b) for a, b in zip(stated.date.readings[0], other, strict=True))
            for other in given.date.readings
        )
    numbers = [[int(part) for part in re.findall(r"\d{1,30}", one.key)] for one in (stated, given)]
    return ":" in stated.kind or (stated.kind != "ordinal" and numbers[0] == numbers[1])  # 5:00 may be 17:00
