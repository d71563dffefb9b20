"""Where the two sides of each `=` begin and end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lastlook_verifiers.equations._quantities import Item, Quantity
from lastlook_verifiers.equations._tokens import NOTHING
from lastlook_verifiers.reading import Span

Run = list[Item]

_LONGEST_NAME = 4
_LONGEST_LABEL = 5


@dataclass(frozen=True)
class Claim:
    left: Run
    relation: str
    """A sign; "is" for words such as "makes"; "→" for an arrow or a colon; "(" for brackets alone."""
    right: Run
    before: Item = NOTHING
    after: Item = NOTHING
    loose: bool = False
    """Words stand where they may change what it means."""
    hedged: bool = False

    @property
    def span(self) -> Span:
        return min(self.left[0].start, self.right[0].start), max(self.left[-1].end, self.right[-1].end)

    @property
    def chained(self) -> bool:
        """Its left side is the right side of the claim before."""
        return self.before.text in ("=", "≈")

    @property
    def continued(self) -> bool:
        return self.after.text in ("=", "≈")


def claims(items: Sequence[Item]) -> Iterator[Claim]:
    items = [NOTHING, *(item for item in items if item.kind != "boxed"), NOTHING, NOTHING]
    for index, item in enumerate(items):
        if item.kind == "relation":
            yield from _around(items, index)
        elif item.text == "(" and item.spaced and not item.math:
            yield from _in_brackets(items, index)


def _around(items: Run, sign: int) -> Iterator[Claim]:
    first = sign + 1
    while items[first].kind in ("word", "hedge") and first - sign <= _LONGEST_NAME:
        first += 1
    between = items[sign + 1 : first]
    start, end = extent(items, sign - 1, -1), extent(items, first, 1)
    left, right = items[start + 1 : sign], items[first:end]
    if len(left) > 1 and left[0].text == "-" and left[1].math and not left[0].math:  # a bullet
        left = left[1:]
    if not left or not right or (between and right[0].kind == "operator" and right[0].text != "-"):
        return
    remote = any(item.kind == "word" for item in between)
    cut_off = _leads_on(items[start]) or (items[end].kind == "quantity" and _leads_on(right[-1]))
    cut_off |= left[0].kind == "operator" and (items[start].text == "|" or "minus" in left[0].cues)
    named = _unnamed(left)
    hedged = items[sign].text == "≈" or any(item.kind == "hedge" for item in between)
    loose = remote or cut_off or len(named) < len(left) or any(map(_is_wordy, left))
    yield Claim(named, items[sign].text, right, items[start], items[end], loose, hedged)


def _in_brackets(items: Run, bracket: int) -> Iterator[Claim]:
    """$42 (3 × $14), or 3 × $14 ($42)."""
    if not isinstance(items[bracket - 1], Quantity) or not isinstance(items[bracket + 1], Quantity):
        return
    start, end = extent(items, bracket - 1, -1), extent(items, bracket + 1, 1)
    outside, inside = items[start + 1 : bracket], items[bracket + 1 : end]
    if items[end].text == ")" and items[end + 1].kind not in ("operator", "relation"):
        left, right = (outside, inside) if len(inside) == 1 else (inside, outside)
        yield Claim(left, "(", right, items[start])


def extent(items: Sequence[Item], at: int, way: int) -> int:
    """The place of the first item, going this way, that does not hang together with those passed."""
    depth, first = 0, at
    inward, outward = ("open", "close") if way > 0 else ("close", "open")
    while True:
        item = items[at]
        if item.kind == "relation" or (item.kind == "stop" and not (depth and item.text == ",")):
            return at
        pair = (items[at - 1], item) if way > 0 else (item, items[at + 1])
        if not depth and (item.kind == outward or (at != first and not _binds(items, at, *pair))):
            return at
        depth += (item.kind == inward) - (item.kind == outward)
        at += way


def _binds(items: Sequence[Item], at: int, first: Item, second: Item) -> bool:
    if "hedge" in (first.kind, second.kind):
        return False
    if first.kind == "word" and second.text == "-" and second.spaced:  # "it was -5", but "total - 5"
        return items[at + 1 if items[at] is second else at + 2].spaced
    if "operator" in (first.kind, second.kind) or first.kind == "function":
        return True
    if first.kind == "word" and items[at] is first and _follows_operator(items, at):
        return True
    if "word" in (first.kind, second.kind):
        return second.kind in ("open", "symbol") and not second.spaced
    if isinstance(first, Quantity) and (first.label or second.kind == "quantity"):
        return False
    return (
        not second.spaced or second.math or second.kind not in ("open", "quantity") or first.kind == "symbol"
    )


def _follows_operator(items: Sequence[Item], at: int) -> bool:
    """Whether this word names the number after it, as in "rent $1,200 + food $400"."""
    earlier = (item for item in reversed(items[max(0, at - _LONGEST_NAME) : at]) if item.kind != "word")
    sign = next(earlier, NOTHING)
    return sign.kind == "operator" and sign.text != "-"


def _unnamed(run: Run) -> Run:
    """Without the words that only name the number after them."""
    kept: Run = []
    for item in run:
        while item.kind == "quantity" and len(kept) > 1 and kept[-1].kind == "word":
            kept.pop()
        kept.append(item)
    return kept


def _leads_on(item: Item) -> bool:
    """Whether the next number may belong with this one: "3 boxes of 12", "2 (3 + 4)"."""
    if isinstance(item, Quantity):
        return not item.label or "joint" in item.label[-1].cues
    return item.kind == "close"


def _is_wordy(item: Item) -> bool:
    return isinstance(item, Quantity) and (len(item.label) > _LONGEST_LABEL or item.says("clause"))
