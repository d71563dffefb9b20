"""What to make of a claim: right, wrong, unread, or no calculation at all."""

import operator
from bisect import bisect_left
from dataclasses import replace
from fractions import Fraction
from typing import Literal, NamedTuple

from lastlook_verifiers.equations._claims import Claim, Run
from lastlook_verifiers.equations._comparison import DIVISIONS, agreement, is_conversion, readings
from lastlook_verifiers.equations._expression import Incomputable, Node, operators, parse, plain, quantities
from lastlook_verifiers.equations._quantities import Quantity
from lastlook_verifiers.equations._values import Reading, written
from lastlook_verifiers.reading import Document, Fit, Span, words

_ORDERS = {"<": operator.lt, ">": operator.gt, "≤": operator.le, "≥": operator.ge, "≠": operator.ne}
# A result in another unit that is off by one of these may have been converted without a word.
_CONVERSIONS = (12, 16, 24, 60, 100, 1000, 1024, 3600, 10**6, 10**9)
_NEARBY = 60


class Ruling(NamedTuple):
    outcome: Literal["right", "wrong", "unread"]
    reason: str = ""
    expected: str | None = None
    found: str | None = None


RIGHT = Ruling("right")


class Judge:
    """Rules on the claims of one draft in order, since one may use what an earlier one rounded."""

    def __init__(self, doc: Document) -> None:
        self._doc = doc
        self._cues = words("equations").find(doc.tokens_in((0, len(doc.text))))
        self._rounded: dict[Fraction, Fraction] = {}
        self.results: set[Fraction] = set()
        """What the right calculations come to."""

    def quote(self, span: Span) -> str:
        shown = " ".join(self._doc.seen[slice(*span)].split())
        return shown if len(shown) <= 200 else f"{shown[:100]} … {shown[-90:]}"

    def rule(self, claim: Claim) -> Ruling | None:
        """None if it is no calculation."""
        kinds = {item.kind for item in (*claim.left, *claim.right)}
        if "variable" in kinds or ("pi" in kinds and (len(claim.right) > 1 or len(claim.left) == 1)):
            return None
        ruling = None if "word" in kinds else self._as_read(claim)
        if ruling == RIGHT:
            return ruling
        shorter = [self._as_read(other) for other in _shorter(claim)]
        if RIGHT in shorter:
            return RIGHT
        if "word" in kinds and any(shorter):
            return Ruling("unread", "it is unclear where it begins or ends")
        return ruling

    def _as_read(self, claim: Claim) -> Ruling | None:
        try:
            return self._compare(claim, parse(claim.left), parse(claim.right))
        except Incomputable as error:
            last = claim.right[-1]
            stated = claim.relation in "=≈" and len(claim.right) == 1 and (last.text or "0")[0].isdigit()
            calculates = len(claim.left) > 1 and any(item.kind == "quantity" for item in claim.left)
            return Ruling("unread", str(error)) if stated and calculates else None
        except ZeroDivisionError:
            return Ruling("unread", "it divides by zero") if claim.relation in "=≈" else None

    def _compare(self, claim: Claim, left: Node, right: Node) -> Ruling | None:
        if claim.relation in _ORDERS:
            return _order(claim, left, right)
        if not _calculates(claim, left, right):
            joined = isinstance(claim.before, Quantity) and claim.loose and claim.relation == "="
            return Ruling("unread", "it is unclear where it begins") if joined else None
        if claim.relation == "→" and _describes(claim, left, right):
            return None
        if remainder := self._remainder(claim, left, right):
            return remainder
        rounds = self._near(claim.span, "rounding")
        found = agreement(left, right, claim.hedged or rounds, self._rounded)
        exact, stated = Reading().value(left), Reading().value(right)
        whole = rounds or any(one.says("whole") for one in quantities(right))
        if found == Fit.YES or (whole and stated.denominator == 1 and 0 < abs(exact - stated) < 1):
            self.results.update((stated, Reading(points=True, multiplied=False).value(right)))
            return RIGHT
        if _describes(claim, left, right):
            return None
        if found == Fit.MAYBE:
            return Ruling("unread", f"it comes to {written(exact)}, unless it was rounded")
        if self._near(claim.span, "denial"):
            return Ruling("unread", f"it comes to {written(exact)}, unless it is meant to be false")
        if doubt := _doubt(claim, left, right):
            return Ruling("unread", f"it comes to {written(exact)}, {doubt}")
        return self._wrong(claim, left, right)

    def _near(self, span: Span, kind: str) -> bool:
        first = bisect_left(self._cues, span[0] - _NEARBY, key=lambda cue: cue.span[0])
        last = bisect_left(self._cues, span[1] + _NEARBY, key=lambda cue: cue.span[0])
        return any(kind in cue for cue in self._cues[first:last])

    def _remainder(self, claim: Claim, left: Node, right: Node) -> Ruling | None:
        """17 ÷ 5 = 3 remainder 2, or 3 with 2 left over."""
        rest, numbers = claim.after, quantities(left)
        if not (isinstance(right, Quantity) and isinstance(rest, Quantity) and len(numbers) == 2):
            return None
        if not operators(left) <= DIVISIONS or not (right.says("remainder") or rest.says("remainder")):
            return None
        whole, over = divmod(numbers[0].value, numbers[1].value)
        if whole == right.value and over == rest.value:
            self.results.update((right.value, over))
            return RIGHT
        expected = f"{whole:,} remainder {written(over)}"
        return Ruling("wrong", f"{self._side(claim.left)} is {expected}", expected) if over else None

    def _side(self, run: Run) -> str:
        return self.quote((run[0].start, run[-1].end))

    def _wrong(self, claim: Claim, left: Node, right: Node) -> Ruling:
        if plain(left) and not plain(right):
            return self._wrong(replace(claim, left=claim.right, right=claim.left), right, left)
        shown, (likeliest, *others) = plain(right), readings(left, right)
        fair = [
            likeliest,
            *(pair for pair in others if shown and shown.unit and pair[0] == Reading(converted=True)),
        ]
        ours, theirs = min(fair, key=lambda pair: _apart(pair[0].value(left), pair[1].value(right)))
        exact, found = ours.value(left), self._side(claim.right)
        if shown is None:
            reason = (
                f"{self._side(claim.left)} is {written(exact)}, and {found} is {written(theirs.value(right))}"
            )
            return Ruling("wrong", reason, written(exact), found)
        mark = f" {shown.label[0].text}" if ours.converted and not shown.money else "%" * shown.percent
        places = len(str(shown.step.denominator)) - 1 if shown.multiplier == 1 else 0
        expected = written(exact / theirs.scale(shown) * shown.multiplier, places) + mark
        return Ruling("wrong", f"{self._side(claim.left)} is {expected}", expected, found)


def _apart(one: Fraction, other: Fraction) -> Fraction:
    return abs(one - other) / (abs(one) + abs(other) or 1)


def _shorter(claim: Claim) -> list[Claim]:
    """Its other extents, where a dash may be punctuation, or a chain runs on: 3 + 4 = 7 × 2 = 14."""
    left, right = claim.left, claim.right
    dashes = [n for n, item in enumerate(left[1:-1], 1) if item.text == "-" and item.spaced]
    prose = [n for n in dashes if (one := left[n - 1]).kind == "word" or len(getattr(one, "label", ())) > 2]
    found = [replace(claim, left=left[n + 1 :], loose=True) for n in prose[-1:]]
    if len(left) > 2 and left[0].kind == "word" and left[0].text.istitle() and left[1].kind == "open":
        found.append(replace(claim, left=left[1:], loose=True))
    first, *rest = right
    label = getattr(first, "label", ())
    ends = bool(rest) and (rest[-1].kind == "word" or (rest[0].text == "-" and label))
    if first.kind == "quantity" and rest and len(left) > 1 and (claim.continued or ends):
        found.append(replace(claim, right=[first], loose=True))
    return found


def _order(claim: Claim, left: Node, right: Node) -> Ruling | None:
    if not operators(left, right) - {"/", "-", ":"}:
        return None
    holds = _ORDERS[claim.relation]
    if any(holds(ours.value(left), theirs.value(right)) for ours, theirs in readings(left, right)):
        return RIGHT
    values = (written(Reading().value(side)) for side in (left, right))
    return Ruling("unread", "its sides come to {} and {}".format(*values))


def _calculates(claim: Claim, left: Node, right: Node) -> bool:
    """`=` also names and describes: "3 apples = $6". Of two lone numbers, one must restate the other."""
    ours, theirs = plain(left), plain(right)
    if ours and claim.relation not in "=≈":
        return claim.relation == "(" and claim.chained and bool(theirs and theirs.percent and ours.value < 1)
    if not ours or not theirs:
        return claim.relation in "=≈" or bool(theirs)
    if is_conversion([ours, theirs]):
        return True
    if ours.percent != theirs.percent:
        share = theirs if ours.percent else ours
        return not share.money and not share.label and not ours.label and share.step < 1
    same_label = [word.text for word in ours.label] == [word.text for word in theirs.label[: len(ours.label)]]
    return claim.chained and ours.value != theirs.value and (same_label or theirs.multiplier > 1)


def _describes(claim: Claim, left: Node, right: Node) -> bool:
    """Whether sides that differ are no equation of numbers: "2s + 16 = 32", "Ages 5-10 = 20 kids"."""
    numbers, shown = quantities(left), plain(right)
    in_units = all(any(one.label or one.lettered for one in quantities(side)) for side in (left, right))
    if any(one.lettered for one in quantities(left, right)) and not in_units:
        return True
    if (ours := plain(left)) and not shown and not claim.chained:
        return claim.continued or (ours.percent and operators(right) != {"/"}) or "joint" in claim.before.cues
    if claim.relation == "(":
        money = bool(shown and shown.money) and any(one.money for one in numbers)
        return not money and not (shown and shown.percent and operators(left) <= DIVISIONS)
    # Two numbers with no space between may be a range, a date or a score.
    if len(numbers) != 2 or numbers[1].spaced or numbers[0].math or not operators(left) <= {"-", "/", ":"}:
        return False
    rises = operators(left) == {"-"} and numbers[0].value < numbers[1].value
    if claim.relation in "=≈":
        return rises and "range" in claim.before.cues
    return (
        rises or bool(numbers[1].label or (shown and (shown.label or shown.money))) or claim.relation == "→"
    )


def _doubt(claim: Claim, left: Node, right: Node) -> str:
    """Why sides that differ may still be no mistake, as the end of "it comes to 42, …"; else nothing."""
    numbers, shown = quantities(left), plain(right)
    exact, stated = Reading().value(left), Reading().value(right)
    everything = quantities(left, right)
    converted = is_conversion(everything) and (
        bool(plain(left)) or any(one.says("day") for one in everything)
    )
    if converted or any(one.lettered for one in everything):
        return "and its units can be read in more than one way"
    worded = claim.relation not in "=≈" and (claim.relation != "is" or any(one.label for one in everything))
    # "The last digit of 3^3 is 7" is not about the value.
    described = claim.left[0].math or ("of" in claim.before.cues and operators(left) <= {"/", "^"})
    worded |= (claim.relation == "is" and described) or "remainder" in claim.before.cues
    named = (
        len(numbers) == 1
        and not shown
        and not (claim.chained and numbers[0].step)
        and bool(numbers[0].label or claim.before.kind == "word")
    )
    # "3/4 of the class = 18 pupils" says what the share amounts to.
    share = len(numbers) == 2 and operators(left) == {"/"} and exact < 1 < stated
    share &= not claim.left[0].math or bool(shown and shown.label)
    if claim.loose or worded or named or share or claim.after.kind == "symbol":
        return "if the words around it mean nothing more"
    if shown and exact == -stated and (shown.label or claim.right[0].text == "("):
        return "with the other sign"
    if shown and exact and stated and max(exact / stated, stated / exact) in _CONVERSIONS:
        names = {one.unit or (one.label and one.label[0].text) for one in everything}
        if len(names) > 1 and not is_conversion([one for one in everything if one.unit]):
            return "unless a unit is converted on the way"
    return ""
