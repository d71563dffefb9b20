"""The figures in a sentence about money that are not amounts: rates, counts and lengths of time."""

import ast
from collections.abc import Iterator, Set
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from lastlook_verifiers.arithmetic._ledger import Ledger
from lastlook_verifiers.arithmetic._names import PERIODS, meaning_of, singular
from lastlook_verifiers.arithmetic._phrases import Phrase
from lastlook_verifiers.arithmetic._rules import Rule
from lastlook_verifiers.arithmetic._spelling import listed, plain
from lastlook_verifiers.arithmetic._words import DEBT, EXTRAS, ROLES, is_year, kinds_in
from lastlook_verifiers.reading import Figure


class Rate(NamedTuple):
    percent: Fraction
    about: frozenset[str]
    """The role and the words of what it works out, and its period."""


class Numbers:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def is_true(self, phrase: Phrase, at: int, figure: Figure, around: Set[str]) -> bool:
        """Of the figure that is the phrase's word `at`. `around` are the kinds of word in its sentence."""
        if phrase.words[at].kinds & {"name", "other", "deadline", "time"} or is_year(figure):
            return True
        ledger, value = self._ledger, figure.value is not None and abs(Fraction(figure.value))
        if figure.kind == "percent":
            kinds = phrase.kinds if phrase.kinds & ROLES - {"invoice", "cost"} else around
            told = kinds & PERIODS | {
                kind for kind in kinds & EXTRAS if any(kind in r.about for r in self._rates)
            }
            rates = (rate.about for rate in self._rates if rate.percent == value)
            return any(told <= one and one & (kinds & EXTRAS | phrase.texts - {"rate"}) for one in rates)
        following = phrase.words[at + 1 : at + 4]
        after, near = kinds_in(following), {singular(word.token.text) for word in following or phrase.words}
        facts = [q for row in (ledger.top, *phrase.rows[:1]) for q in ledger.by_row[row]]
        if "time" in after and "deadline" in phrase.kinds and "instalment" not in around:
            return True  # a term, which is for `email` to check
        if ledger.instalments and after & {"instalment", "payment", "time", "month", "week"}:
            return value in ledger.instalments
        if named := [quantity.value for quantity in facts if quantity.meaning.own & near]:
            return value in named
        counts = [quantity.value for quantity in facts if quantity.unit == "count"]
        sizes = [len(rows) for rows in ledger.open_rows.values()]
        sizes += [] if around & DEBT else map(len, ledger.top.lists.values())
        return "time" in after or value in counts or any(value == size for size in sizes)

    def contradicting(self, phrase: Phrase, figure: Figure) -> str:
        """What the facts have in the place of this rate, if that is certain."""
        roles = phrase.kinds & {"fee", "interest", "discount", "tax"}
        if figure.kind != "percent" or len(roles) != 1 or not figure.value or phrase.kinds & PERIODS:
            return ""
        rates = [rate.percent for rate in self._rates if rate.about & roles]
        is_known = any(rate.percent == abs(Fraction(figure.value)) for rate in self._rates)
        if (
            (is_known and not rates)
            or abs(Fraction(figure.value)) in rates
            or (not rates and roles & self._ledger.present)
        ):
            return ""
        return listed(f"{plain(percent)}%" for percent in rates) or f"no {min(roles)}"

    @cached_property
    def _rates(self) -> list[Rate]:
        ledger = self._ledger
        found = {rate for rule in ledger.rules.values() for rate in _written(rule)}
        for rate in {(q.name, q.value): q for q in ledger.quantities if q.unit == "rate"}.values():
            uses = (_about(rule) for rule in ledger.rules.values() if rate.name in rule.names)
            found.add(Rate(ledger.percent(rate), rate.meaning.kinds.union(rate.meaning.own, *uses)))
        return sorted(found, key=lambda rate: rate.percent)


def _written(rule: Rule) -> Iterator[Rate]:
    """The rates in a formula: 19%, 0.19, or the 1.19 that adds it."""
    calls = (node for node in ast.walk(rule.tree) if isinstance(node, ast.Call))
    marked = [getattr(call.args[0], "value", 0) for call in calls if ast.unparse(call.func) == "percent"]
    for number in rule.numbers:
        if number in marked or (100 in rule.numbers and number != 100):
            yield Rate(Fraction(number), _about(rule))
        elif number < 2 and number % 1:
            yield Rate(Fraction(number) % 1 * 100, _about(rule))


def _about(rule: Rule) -> frozenset[str]:
    """A rate belongs to what its rule works out. It is yearly if that divides by the days of a year."""
    counted = frozenset[str]().union(*(meaning_of(name).kinds for name in rule.names)) & PERIODS
    result, is_yearly = meaning_of(str(rule.target)), {360, 365, 36500, 12, 1200} & {*rule.numbers}
    return result.own | {result.role} | ({"year"} if is_yearly else counted)
