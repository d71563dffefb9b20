"""From broken rules to the figures that are most likely wrong."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from lastlook import Edit, Finding
from lastlook_verifiers.invoice._model import Stated
from lastlook_verifiers.invoice._terms import Fixes, Rule, inputs, spelt, values

_MOST_FINDINGS = 20
_MOST_SUSPECTS = 12


def blame(rules: list[Rule], broken: list[Rule]) -> Iterator[Finding]:
    """A figure is left alone if it follows from the stated figures, or from the corrected ones."""
    fixes: dict[Stated, Decimal] = {}
    failing = set(broken)
    count = 0
    for rule in rules:
        if (not fixes and rule not in failing) or _holds(rule, fixes):
            continue
        expected = values(rule.term, fixes)[0]
        if rule not in failing:
            fixes.setdefault(rule.target, expected)
            continue
        suspect, value = _likeliest(rule, expected, rules, broken, fixes)
        # Two broken rules that one change mends leave no doubt about the repair.
        mends = len(broken) > 1 and not fixes and all(_holds(other, {suspect: value}) for other in rules)
        yield _finding(rule, suspect, value, fixes, mends)
        fixes[suspect] = value
        if (count := count + 1) == _MOST_FINDINGS:
            return


def _holds(rule: Rule, fixes: Fixes) -> bool:
    return fixes.get(rule.target, rule.target.value) in values(rule.term, fixes)


def _likeliest(
    rule: Rule, expected: Decimal, rules: list[Rule], broken: list[Rule], fixes: Fixes
) -> tuple[Stated, Decimal]:
    """The rule's result, unless changing one of its inputs mends more."""
    if len(broken) == 1 or len(broken) > _MOST_FINDINGS:
        return rule.target, expected
    shared = Counter(figure for other in broken for figure in set(inputs(other.term)))
    suspects = [figure for figure in dict.fromkeys(inputs(rule.term)) if shared[figure] > 1]
    gap = rule.target.value - expected
    changes = [(figure, figure.value + way) for figure in suspects[-_MOST_SUSPECTS:] for way in (gap, -gap)]
    mending = [(figure, value) for figure, value in changes if _holds(rule, {**fixes, figure: value})]

    def left(change: tuple[Stated, Decimal]) -> int:
        return sum(not _holds(other, {**fixes, change[0]: change[1]}) for other in rules)

    counts = {change: left(change) for change in mending}
    fewest = min(counts.values(), default=len(broken))
    best = [change for change, count in counts.items() if count == fewest]
    if len(best) == 1 and fewest < min(len(broken) - 1, left((rule.target, expected))):
        return best[0]
    return rule.target, expected


def _finding(rule: Rule, suspect: Stated, value: Decimal, fixes: Fixes, mends: bool) -> Finding:
    said = f"{suspect.name} is {suspect.value:,f}"
    if suspect is not rule.target:
        why = f"{rule.target.name} and the figures after it need {value:,f}"
    elif (wording := spelt(rule.term, fixes)) == f"{value:,f}":
        why = f"the figures that it comes from give {value:,f}"
    else:
        why = f"{wording} = {value:,f}"
    replacement = suspect.respell(value) if mends and suspect.respell else None
    return Finding(
        f"{said}, but {why}",
        code="wrong-amount",
        span=suspect.span,
        path=suspect.path,
        expected=value,
        found=suspect.value,
        edit=Edit(suspect.span, replacement) if replacement else None,
    )
