"""Numbers with the words that label them: "$15 per hour", "1 1/2 cups", "2 hours 30 minutes"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import ClassVar, NamedTuple

from lastlook_verifiers.equations._tokens import NOTHING, Token
from lastlook_verifiers.reading import LANGUAGES, words

_LONGEST_LABEL = 30
_LONGEST_NAME = 5


class Unit(NamedTuple):
    dimension: str
    size: Fraction


@dataclass(frozen=True, slots=True)
class Quantity:
    kind: ClassVar[str] = "quantity"
    text: ClassVar[str] = ""
    cues: ClassVar[frozenset[str]] = frozenset()

    value: Fraction
    step: Fraction
    start: int
    end: int
    spaced: bool = True
    math: bool = False
    multiplier: Fraction = Fraction(1)
    money: bool = False
    percent: bool = False
    label: tuple[Token, ...] = ()
    unit: Unit | None = None
    lettered: bool = False
    """A letter follows it, which may be a unit or an unknown: the m of 5m."""

    def says(self, cue: str) -> bool:
        return any(cue in word.cues for word in self.label)


Item = Token | Quantity


def with_quantities(tokens: list[Token]) -> list[Item]:
    """The tokens with each number and its label as one item, and lone letters as variables."""
    return list(_Reader(tokens).items())


class _Reader:
    def __init__(self, tokens: list[Token]) -> None:
        self._tokens, self._at = tokens, 0

    def items(self) -> Iterator[Item]:
        while self._at < len(self._tokens):
            token = self._peek()
            if token.kind in ("number", "fraction", "spelt"):
                yield self._compound()
                continue
            self._at += 1
            is_article = token.text in "aAI" and self._peek().kind in ("word", "spelt")
            yield token._replace(kind="variable") if _is_letter(token) and not is_article else token
            if token.kind in ("close", "power") and self._peek().spaced:
                back, label = self._at, self._label()
                if len(label) > _LONGEST_NAME or (token.math and label and not label[0].math):
                    self._at = back  # it is prose, and does not name what the brackets come to

    def _peek(self, ahead: int = 0) -> Token:
        return self._tokens[self._at + ahead] if self._at + ahead < len(self._tokens) else NOTHING

    def _compound(self) -> Quantity:
        """A quantity, with the smaller one that continues it: 5 feet 6 inches."""
        whole = self._quantity()
        back = self._at
        if whole.unit and len(whole.label) < 3 and self._peek().kind == "number":
            part = self._quantity()
            if part.unit and part.unit.dimension == whole.unit.dimension and part.unit.size < whole.unit.size:
                size = part.unit.size / whole.unit.size
                return replace(whole, value=whole.value + part.value * size, step=size, end=part.end)
        self._at = back
        return whole

    def _quantity(self) -> Quantity:
        first = self._peek()
        self._at += 1
        value, step, money = first.value, first.step, "money" in first.cues
        if step == 1 and (part := self._proper_fraction()):
            value, step = value + part, Fraction(0)
        if self._peek().text in ("...", "…", "\\ldots", "\\dots") and 0 < step < 1:
            self._at += 1
        percent = self._peek().kind == "percent"
        self._at += percent
        end, label = self._tokens[self._at - 1].end, self._label()
        unit = _unit(label, money)
        if label and unit and not money:
            end = label[0].end
        suffixed = first.multiplier > 1 and first.text[-2:-1].isdigit() and first.text.isascii()
        lettered = not money and (suffixed or any(map(_may_be_unknown, label[:1])))
        place = first.start, end, first.spaced, first.math
        return Quantity(value, step, *place, first.multiplier, money, percent, label, unit, lettered)

    def _proper_fraction(self) -> Fraction | None:
        """The second part of a mixed number."""
        ahead = [self._peek(n) for n in range(7)]
        shape = "".join("n" if token.kind == "number" else token.text for token in ahead)
        if ahead[0].kind == "fraction" and not ahead[0].cues:
            top, bottom, length = ahead[0].value, Fraction(1), 1
        elif shape.startswith("n/n") and not ahead[1].spaced:
            top, bottom, length = ahead[0].value, ahead[2].value, 3
        elif shape == "frac{n}{n}":
            top, bottom, length = ahead[2].value, ahead[5].value, 7
        else:
            return None
        if not 0 < top < bottom:
            return None
        self._at += length
        return top / bottom

    def _label(self) -> tuple[Token, ...]:
        start = self._at
        while self._at - start < _LONGEST_LABEL and (length := self._label_part(self._at > start)):
            self._at += length
        return tuple(self._tokens[start : self._at])

    def _label_part(self, begun: bool) -> int:
        """How many of the next tokens belong to the label."""
        token, after = self._peek(), self._peek(1)
        if token.kind == "word":
            if begun or token.text.lower() in _units() or not token.text.isascii():
                return not _is_letter(token) or not begun or after.kind == "word"
            in_prose = token.text.isupper() or (token.text == "a" and after.kind == "word")
            return (
                (in_prose or not _is_letter(token))
                if token.spaced
                else len(token.text) > 3 or token.text in "VAJN"
            )
        if token.text in ("/", "-") and after.kind == "word" and not (after.spaced and token.text == "-"):
            return 2 * (len(after.text) > 1 or after.text in _units()) * (begun or not token.spaced)
        if token.text == "(" and token.spaced and after.kind == "word":
            kinds = [self._peek(n).kind for n in range(1, 8)]
            inside = kinds[: kinds.index("close")] if "close" in kinds else ["unclosed"]
            return len(inside) + 2 if set(inside) <= {"word", "number", "stop"} else 0
        if begun and token.text == "^":
            return 4 if after.text == "{" else 2
        return int(begun and token.kind == "power")


def _is_letter(token: Token) -> bool:
    return token.kind == "word" and len(token.text) == 1 and token.text.isascii() and token.text.isalpha()


def _may_be_unknown(word: Token) -> bool:
    """A letter or two that are no plain unit: the s of 2s, the xy of 2xy."""
    is_short = len(word.text) < (2 - word.spaced if word.text.lower() in _units() else 3)
    return is_short and word.kind == "word" and word.text.isascii() and not word.cues


@cache
def _units() -> dict[str, Unit]:
    return {
        name + plural: Unit(dimension, Fraction(size))
        for language in LANGUAGES
        for dimension, sizes in words("equations", language).data.get("units", {}).items()
        for size, names in sizes.items()
        for name in names.split()
        for plural in (("", "s") if len(name) > 1 else ("",))
    }


def _unit(label: tuple[Token, ...], money: bool) -> Unit | None:
    """The unit that a label begins with: "feet", "km / h", or "per hour" after a price."""
    rest = [*label[:3], NOTHING, NOTHING, NOTHING]
    unit = Unit("money", Fraction(1)) if money else _units().get(rest.pop(0).text.lower())
    if (
        unit
        and (rest[0].text == "/" or "per" in rest[0].cues)
        and (per := _units().get(rest[1].text.lower()))
    ):
        return Unit(f"{unit.dimension}/{per.dimension}", unit.size / per.size)
    return None if rest[0].kind == "power" or rest[0].text == "^" else unit
