"""Whether the answer that a draft ends with is the result of one of its calculations."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from lastlook_verifiers.equations._claims import Claim, extent
from lastlook_verifiers.equations._expression import Incomputable, parse
from lastlook_verifiers.equations._quantities import Item, Quantity
from lastlook_verifiers.equations._tokens import NOTHING
from lastlook_verifiers.equations._values import Reading
from lastlook_verifiers.reading import Document, Span

_LONGEST_LEAD = 12
_LONGEST_ANSWER = 100


def unsupported_answer(
    doc: Document, items: Sequence[Item], last: Claim, results: set[Fraction]
) -> Span | None:
    """The place of a final answer that is none of these results. `last` is the last calculation."""
    for index, item in enumerate(items):
        if item.kind == "boxed" or "answer" in item.cues:
            run = _stated([NOTHING, *items[index + 1 : index + _LONGEST_ANSWER], NOTHING, NOTHING])
            if run and not _is_result(run, results):
                return run[0].start, run[-1].end
    return _conclusion(doc, items, last, results)


def _stated(items: Sequence[Item]) -> Sequence[Item]:
    """What follows "the answer is" or \\boxed; of a chain, its end."""
    for at in range(1, min(_LONGEST_LEAD, len(items) - 2)):
        if items[at].kind == "boxed" or (items[at].kind == "stop" and items[at].text != "\n"):
            break
        if items[at].kind not in ("word", "hedge", "relation", "stop"):
            end = extent(items, at, 1)
            if items[end].text not in ("=", "≈") and end > at:
                return items[at:end]
            if items[at].kind != "variable":
                break
    return []


def _is_result(run: Sequence[Item], results: set[Fraction]) -> bool:
    try:
        node = parse(run)
        return any(one.value(node) in results for one in (Reading(), Reading(points=True)))
    except (Incomputable, ZeroDivisionError):
        return False


def _conclusion(doc: Document, items: Sequence[Item], last: Claim, results: set[Fraction]) -> Span | None:
    """After the last calculation, the outcome is what stands in bold, with "so" or "total", or at the end."""
    rest = (item for item in items if item.start >= last.span[1])
    sentences = [
        list(group) for _, group in groupby(rest, lambda one: one.kind == "stop" and one.text != ",")
    ]
    result, is_final = last.right[-1], True
    for sentence in reversed(sentences):
        given = [one for one in sentence if isinstance(one, Quantity) and _may_restate(doc, one, result)]
        bold = [one for one in given if _is_bold(doc, one)]
        is_final &= sentence is not sentences[0]  # what follows a result in its own sentence explains it
        concludes = (
            is_final or any("so" in one.cues for one in sentence) or any(one.says("so") for one in given)
        )
        answers = bold or (given if concludes else [])
        is_final &= not given
        values = {value for one in answers for value in (one.value, Reading().value(one))}
        if not values or any({value, -value} & results for value in values):
            continue
        if all(one.kind != "boxed" for one in sentence) and not _is_result(sentence[-3:], results):
            return answers[0].start, answers[-1].end
    return None


def _may_restate(doc: Document, number: Quantity, result: Item) -> bool:
    """Not a date or an id, nor the 30 days that follow a sum of money."""
    if not doc.figures_in((number.start - 1, number.end)):
        return False
    return not (isinstance(result, Quantity) and result.money and number.unit and number.unit != result.unit)


def _is_bold(doc: Document, number: Quantity) -> bool:
    return "**" in doc.written((max(number.start - 2, 0), number.start + 1))
