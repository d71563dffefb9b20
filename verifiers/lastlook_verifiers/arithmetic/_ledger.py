"""Every number that a draft may state, with its roles: the facts, the results and the sums of lists."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import combinations

from lastlook import CannotCheck
from lastlook_verifiers.arithmetic._compute import compute, working
from lastlook_verifiers.arithmetic._facts import Facts, Row
from lastlook_verifiers.arithmetic._names import PERIODS, Meaning, currency_codes, currency_in, meaning_of
from lastlook_verifiers.arithmetic._operations import rounded
from lastlook_verifiers.arithmetic._rules import Rule, spell_out
from lastlook_verifiers.arithmetic._spelling import plain, short
from lastlook_verifiers.reading import Figure, minor_unit, read_figures

_PRICED = PERIODS | {"each"}
_ALIKE = 50
_PAIRED = 40
"""How many of the top's amounts are tried in pairs, to see whether a stray figure follows from them."""


@dataclass(eq=False)
class Quantity:
    name: str
    row: Row
    value: Fraction
    meaning: Meaning
    unit: str
    roles: set[str]
    """Its name's role, and these: `pay` for the last balance in a chain of rules, and `former` for one that
    was higher; `next` for a part of it that is to be paid; `line` for what a row adds to a sum."""
    rule: Rule | None = None
    currencies: frozenset[str] = frozenset()
    shown: Fraction = Fraction(0)
    """The value, rounded to the currency's smallest coin."""
    parts: list["Quantity"] = field(default_factory=list)
    """What it adds up, if it is the sum of a list."""

    @property
    def is_price(self) -> bool:
        """Whether it is paid again for each of something."""
        return bool(
            self.unit == "rate" or self.roles & {"price", "instalment"} or self.meaning.kinds & _PRICED
        )


class Ledger:
    def __init__(
        self, rules: Sequence[Rule], last: str | None, facts: Facts, aliases: Mapping[str, str]
    ) -> None:
        """`last` is the result that the policy names last. `aliases` are the user's labels."""
        compute(rules, facts)
        self.facts, self.top, self._aliases = facts, facts.top, aliases
        self.rules = {rule.target: rule for rule in rules if rule.target}
        self.used = {name for rule in self.rules.values() for name in rule.names}
        self.by_row = {row: [q for name in row.fields if (q := self._read(name, row))] for row in facts.rows}
        self.quantities = [quantity for quantities in self.by_row.values() for quantity in quantities]
        self._find_counts()
        self._role_of = {quantity.name: set(quantity.roles) for quantity in self.quantities}
        self._signs = {name: dict(_terms(rule.tree, 1)) for name, rule in self.rules.items()}
        self._set_currencies()
        self.results = self._results(last)
        """What the draft has to state."""
        for row in reversed(facts.rows):
            self._settle_roles(row)
        self._add_sums()
        self._add_balance_before_fees()
        self._by_size: dict[tuple[Fraction | Decimal, Row | None], list[Quantity]] = defaultdict(list)
        for quantity in filter(self.may_be_money, self.quantities):
            self._enter(quantity)
        self.present = {role for quantity in self.quantities if quantity.value for role in quantity.roles}
        self.absent = {role for quantity in self.quantities for role in quantity.roles} - self.present
        """The roles that the facts give as zero."""
        counts = (quantity.meaning.kinds for quantity in self.by_row[self.top] if quantity.unit == "count")
        self.periods = frozenset[str]().union(*counts) & PERIODS
        """Those that the facts count in, as `months` does."""
        self.open_rows: dict[str, set[Row]] = defaultdict(set)
        """By list, the rows that add something to a result."""
        for line in (quantity for quantity in self.quantities if "line" in quantity.roles and quantity.shown):
            if self.owed(line.row) != 0 or "refund" in line.roles:
                self.open_rows[line.row.list_name].add(line.row)

    def sized(self, figure: Figure, row: Row | None = None) -> list[Quantity]:
        """The amounts that are as large as this figure, whatever their sign: a row's, or anyone's."""
        return [q for value in figure.readings for q in self._by_size.get((abs(value), row), [])[:_ALIKE]]

    def having(self, role: str, row: Row | None = None) -> list[Quantity]:
        return [q for q in self.by_row[row or self.top] if role in q.roles and q.unit == "money"]

    def owed(self, row: Row | None = None) -> Fraction | None:
        """What is to be paid. None if the facts do not say."""
        if debts := self.having("pay", row):
            return max(debt.shown for debt in debts)
        return Fraction(0) if any(q.shown for q in self.having("refund", row)) else None

    def includes(self, quantity: Quantity) -> set[str]:
        """The names and the roles of all that went into it."""
        names = self.sources(quantity.name)
        return names.union(*(self._role_of.get(name, ()) for name in names))

    def sources(self, name: str) -> set[str]:
        found, waiting = set[str](), [name]
        while waiting:
            if rule := self.rules.get(waiting.pop()):
                waiting += (new := set(rule.names) - found)
                found |= new
        return found

    def is_deducted(self, quantity: Quantity) -> bool:
        by_role = quantity.roles & {"paid", "credit", "discount", "refund"}
        return bool(by_role) or any(signs.get(quantity.name, 0) < 0 for signs in self._signs.values())

    def may_be_money(self, quantity: Quantity) -> bool:
        """A bare `rate` may be a price, as in `hours * rate`."""
        return quantity.unit == "money" or (quantity.unit == "rate" and not quantity.roles)

    def is_money(self, quantity: Quantity) -> bool:
        """Whether that is certain. What is added to money is money, and `guests` may be a count."""
        is_term = any(quantity.name in signs for signs in self._signs.values())
        is_sum = any(self._signs.get(quantity.name, ()))
        return self.may_be_money(quantity) and bool(
            is_term or is_sum or quantity.roles or quantity.meaning.kinds & _PRICED
        )

    def matters(self, quantity: Quantity) -> bool:
        """A number that no rule uses and no word explains may be a flat's, or a card's."""
        return bool(quantity.rule or quantity.roles or quantity.name in self.used or quantity.unit != "money")

    def percent(self, rate: Quantity) -> Fraction:
        """0.19 is 19%, unless a rule divides it by 100."""
        users = [rule for rule in self.rules.values() if rate.name in rule.names]
        is_divided = any({100, 1200, 36500} & {*rule.numbers} or "%" in rule.formula for rule in users)
        is_marked = str(rate.row.fields[rate.name]).rstrip().endswith("%")
        return rate.value if not is_marked and (is_divided or rate.value >= 1) else rate.value * 100

    def is_sum(self, quantity: Quantity) -> bool:
        signs = self._signs.get(quantity.name, {})
        return bool(quantity.parts) or sum(sign > 0 for sign in signs.values()) > 1 or len(signs) < 2

    @cached_property
    def derivable(self) -> set[Fraction]:
        """Figures that no rule gives and a careful writer might: sums, products, and those in a note."""
        values = [q.shown for q in self.quantities if q.unit != "rate"][:_PAIRED]
        values += [abs(q.shown) for q in self.by_row[self.top] if q.unit != "rate"][:_PAIRED]
        pairs = combinations(set(values), 2)
        found = {abs(value) for a, b in pairs for value in (a + b, a - b, a * b)}
        notes = (text[:2000] for text in self.top.fields.values() if isinstance(text, str))
        found |= {abs(Fraction(figure.readings[0])) for text in notes for figure in read_figures(text)}
        found |= {abs(quantity.value) for quantity in self.by_row[self.top]}
        return found | {Fraction(number) for rule in self.rules.values() for number in rule.numbers}

    @cached_property
    def instalments(self) -> set[Fraction]:
        """How many there are: the count in their rule or, without one, the length of their list."""
        rules = [part.rule for part in self.having("instalment") if part.rule]
        names = {name for rule in rules for name in rule.names}
        counts = {q.value for q in self.by_row[self.top] if q.name in names and q.unit == "count"}
        rows = {q.row for q in self.quantities if q.row.parent and "instalment" in q.roles}
        counts |= {Fraction(number) for rule in rules for number in rule.numbers}
        return (counts | {Fraction(len(rows))}) - {Fraction(0)}

    def explain(self, quantity: Quantity) -> str:
        """amount = total − paid = 86,400 − 40,000 = 46,400"""
        value = plain(quantity.value)
        if quantity.shown != quantity.value:
            value += f", or {plain(quantity.shown)} when rounded"
        if quantity.rule is None:
            return f"{quantity.name} is {value}"
        formula, numbers = spell_out(quantity.rule, {}), working(quantity.rule, self.facts, quantity.row)
        return " = ".join(dict.fromkeys([quantity.name, formula, numbers, value]))

    def _read(self, name: str, row: Row) -> Quantity | None:
        meaning = meaning_of(name)
        if meaning.unit in ("id", "currency") and name not in self.rules and name not in self.used:
            return None
        is_idle = not (meaning.role or name in self.used or name in self.rules)
        if is_idle and any(map(str.isalpha, str(row.fields[name])[:40])):
            return None  # flat 4B is not four billion
        value = self.facts.number(name, row) if name in self.rules else self.facts.number_or_none(name, row)
        if value is None:
            return None
        unit = "rate" if str(row.fields[name]).rstrip().endswith("%") else meaning.unit
        role = meaning.role or meaning_of(self._aliases.get(name, "")).role
        if role in ("", "amount", "total") and "." in name:  # payments.amount, late_fee.value
            outer = meaning_of(name.rpartition(".")[0]).role
            role = outer if outer not in ("", "amount") else role
        unit = unit if unit in ("rate", "count") else "money"
        return Quantity(name, row, value, meaning, unit, {role} - {""}, self.rules.get(name), shown=value)

    def _find_counts(self) -> None:
        """By any name, what multiplies a price or divides a sum is a count, and a quotient an instalment."""
        counts, parts = set[str](), set[str]()
        priced = (q for q in self.quantities if q.unit != "count")
        prices = {q.name for q in priced if q.roles & {"price", "instalment"} or "each" in q.meaning.kinds}
        whole = {q.name for q in self.quantities if q.unit != "rate" and q.value.denominator == 1}
        whole -= {q.name for q in self.quantities if q.unit == "money" and q.roles - {"instalment", "paid"}}
        for target, rule in self.rules.items():
            for node in ast.walk(rule.tree):
                match node:
                    case ast.BinOp(ast.Name(left), ast.Mult(), ast.Name(right)) if prices & {left, right}:
                        counts |= {left, right} - prices or {
                            one for one in (left, right) if one.endswith("s")
                        }
                    case ast.BinOp(_, ast.Div(), ast.Name(right)) if right in whole:
                        counts.add(right)
                        parts |= {target} if len(rule.names) == 2 else set()
        counts |= {q.name for q in self.quantities if q.unit == "count"}
        counts |= {
            term for name in counts & self.rules.keys() for term, _ in _terms(self.rules[name].tree, 1)
        }
        for quantity in (one for one in self.quantities if one.unit != "rate"):
            if quantity.name in counts:
                quantity.unit, quantity.roles = "count", set()
            elif quantity.name in parts and quantity.roles <= {"paid", "amount"}:
                quantity.roles = {"instalment"}

    def _set_currencies(self) -> None:
        """A row is in its own currency, or else in its parent's. A conversion is in the other one."""
        given: dict[Row, list[frozenset[str]]] = {}
        for row in self.facts.rows:
            names = sorted(
                (k for k, v in row.fields.items() if v and meaning_of(k).unit == "currency"), key=len
            )
            given[row] = [_codes(str(row.fields[name]).strip()) for name in names]
        inner = frozenset().union(*self.facts.marks, *(codes for some in given.values() for codes in some))
        other = frozenset().union(*given[self.top][1:])
        rates = {name for name in self.used if meaning_of(name).unit == "rate" and not meaning_of(name).role}
        for quantity in self.quantities:
            own = next((given[row][0] for row in quantity.row.lineage() if given[row]), inner)
            is_converted = other and rates & self.sources(quantity.name)
            quantity.currencies = currency_in(quantity.name) or (other if is_converted else own)
        self.currencies = inner.union(*{quantity.currencies for quantity in self.quantities})

    def _results(self, last: str | None) -> list[Quantity]:
        ends = [q for q in self.quantities if q.rule and q.name not in self.used]
        at_top = [q for q in ends if q.row is self.top]
        at_top.sort(key=lambda q: (not q.roles & {"due", "amount", "refund"}, q.name != last))
        return at_top[:1] or ends

    def _settle_roles(self, row: Row) -> None:
        money = [quantity for quantity in self.by_row[row] if quantity.unit == "money"]
        for quantity in money:
            quantity.roles = self._roles(quantity)
        if row.parent:
            money += self._add_balance_of(row)
        else:
            self._find_principal(money)
            money += self._add_balance_of(row) if any("total" in q.roles for q in self.results) else []
        debts = [quantity for quantity in money if "due" in quantity.roles]
        owed = {debt.name for debt in debts}
        totals = (q for q in money if q.roles == {"total"} and q.rule)
        debts += (q for q in totals if any(self._signs[q.name].get(name) == 1 for name in owed))
        if not debts and not any("refund" in q.roles for q in money):
            ends = [q for q in money if "line" in q.roles or (q.rule and q.name not in self.used)]
            debts = [
                q for q in ends if q.roles - {"line"} <= {"total", "net", "price"} and self._is_payable(q)
            ]
        credits = [quantity for quantity in money if "refund" in quantity.roles and quantity.value > 0]
        for debt in debts:
            if any(self._signs.get(credit.name, {}).get(debt.name) == 1 for credit in credits):
                debt.roles = set()  # a balance that adds to the customer's credit is theirs
                continue
            later = [other for other in debts if debt.name in self.sources(other.name)]
            later = [other for other in later if other.currencies == debt.currencies]
            is_former = any(other.value < debt.value for other in later) or "former" in debt.meaning.kinds
            debt.roles |= {"due", "former"} if is_former else {"due"} if later else {"due", "pay"}
            if debt.value < 0 and "pay" in debt.roles:
                debt.roles = debt.roles & {"line"} | {"refund"}
            elif any("total" in other.roles and other.value == debt.value for other in money):
                debt.roles.add("total")

    def _find_principal(self, money: list[Quantity]) -> None:
        """By any name, what a payment is taken from is the total, and what a plan divides is owed."""
        has = set[str]().union(*(quantity.roles for quantity in money))
        for result in (quantity for quantity in money if quantity.rule):
            assert result.rule
            signs = self._signs[result.name]
            if "due" in result.roles and not has & {"total", "due"} - result.roles and -1 in signs.values():
                added = [quantity for quantity in money if signs.get(quantity.name) == 1]
                if len(added) == 1 and "due" not in added[0].roles:
                    added[0].roles.add("total")
            divided = [quantity for quantity in money if quantity.name in result.rule.names]
            if "instalment" in result.roles and "due" not in has and len(divided) == 1:
                divided[0].roles |= {"total", "due"}

    def _add_balance_of(self, row: Row) -> list[Quantity]:
        """What is left of a row that has a total and a payment, if no rule works that out."""
        totals, payments = self.having("total", row), self.having("paid", row)
        if len(totals) != 1 or len(payments) != 1 or self.having("due", row):
            return []
        total, paid = totals[0], payments[0]
        paid.roles.discard("line")
        return [
            self._add(
                f"{total.name} − {paid.name}",
                total.value - paid.value,
                {"due", "line"} if row.parent else {"due"},
                total,
                row,
            )
        ]

    def _is_payable(self, total: Quantity) -> bool:
        """A row's total is owed if the result is the plain sum of them, and the top's if nothing was paid."""
        if total.row is self.top:
            return bool(total.roles) and not any(q.value for q in self.having("paid"))
        return any(self._signs[q.name] == {total.name: 1} for q in self.results)

    def _roles(self, quantity: Quantity) -> set[str]:
        """A rule's shape counts for more than a vague name: `paid - total` goes back to the customer."""
        roles, signs = quantity.roles, self._signs.get(quantity.name, {})
        paid = {sign for name, sign in signs.items() if self._role_of.get(name, set()) & {"paid", "deposit"}}
        is_top = quantity.row is self.top
        if roles <= {"amount", "due", "credit"} and paid == {1} and -1 in signs.values():
            roles = {"refund"}
        elif roles <= {"amount", "total", "net"} and paid == {-1} and not quantity.meaning.own:
            roles = {"due"}
        elif roles == {"paid"} and -1 in signs.values() and not paid and "payment" in quantity.meaning.words:
            roles = set()
        elif roles == {"amount"}:
            is_result = quantity.rule or not any("due" in some for some in self._role_of.values())
            is_named = quantity.rule and quantity.meaning.words == {"amount"}
            is_due = is_top and (is_named or (is_result and quantity.name not in self.used))
            is_own = quantity.meaning.own and not currency_in(quantity.name)
            roles = set() if is_own else {"due"} if is_due else {"total"}
        elif roles & {"deposit", "instalment"}:
            is_paid = "paid" in quantity.meaning.kinds - roles and "instalment" not in roles
            is_paid = is_paid or ("deposit" in roles and not quantity.rule and quantity.name in self.used)
            roles = roles | {"paid" if is_paid and "due" not in quantity.meaning.kinds else "next"}
        if roles == {"refund"} and quantity.value < 0:
            return set()
        is_summed = not is_top and any(
            quantity.name in self._signs[q.name] for q in self.by_row[self.top] if q.rule
        )
        is_line = not is_top and ("next" in roles or (quantity in self.results and "due" in roles))
        return roles | {"line"} if is_summed or is_line else roles

    def _add_sums(self) -> None:
        """A table's last row adds up its columns, whether or not a rule does."""
        columns: dict[str, list[Quantity]] = defaultdict(list)
        for quantity in self.quantities:
            if quantity.row.parent is self.top and quantity.unit == "money":
                columns[quantity.name].append(quantity)
        for name, parts in columns.items():
            value, roles = (
                sum(part.value for part in parts),
                self._role_of.get(name, set()) & {"total", "paid", "due"},
            )
            roles = roles or parts[0].roles & {"total", "paid", "due"}
            given = [
                q for q in self.by_row[self.top] if q.roles & roles or self._signs.get(q.name) == {name: 1}
            ]
            for same in (q for q in given if q.value == value):
                same.parts = parts
            if (
                roles
                and len({part.currencies for part in parts}) == 1
                and not any(q.roles & roles for q in given)
            ):
                self._add(f"sum({name})", Fraction(value), roles, parts[0], self.top).parts = parts

    def _add_balance_before_fees(self) -> None:
        totals, payments, owed = self.having("total"), self.having("paid"), self.owed()
        if totals and payments and len(self.having("due")) == 1:
            balance = totals[0].value - payments[0].value
            if owed and 0 < balance < owed:
                self._add(f"{totals[0].name} − {payments[0].name}", balance, {"due"}, totals[0], self.top)

    def _add(self, name: str, value: Fraction, roles: set[str], like: Quantity, row: Row) -> Quantity:
        quantity = Quantity(
            name, row, value, meaning_of(""), "money", set(roles), None, like.currencies, value
        )
        self.quantities.append(quantity)
        self.by_row[row].append(quantity)
        return quantity

    def _enter(self, quantity: Quantity) -> None:
        if quantity.value.denominator != 1 and quantity.unit == "money":
            quantity.shown = rounded(quantity.value, max(map(minor_unit, quantity.currencies), default=2))
        for size in {abs(quantity.value), abs(quantity.shown)}:
            self._by_size[size, None].append(quantity)
            self._by_size[size, quantity.row].append(quantity)


def _codes(written: str) -> frozenset[str]:
    is_code = len(written) == 3 and written.isascii() and written.isalpha()
    if codes := currency_codes(written) or frozenset([written.upper()] if is_code else []):
        return codes
    raise CannotCheck(f"the currency '{short(written)}' is unknown; use a code such as EUR")


def _terms(node: ast.expr, sign: int) -> Iterator[tuple[str, int]]:
    """The names that a formula adds or subtracts, each with its sign. A product has no name."""
    match node:
        case ast.Name(name):
            yield name, sign
        case ast.BinOp(left, ast.Add() | ast.Sub() as operator, right):
            yield from _terms(left, sign)
            yield from _terms(right, -sign if isinstance(operator, ast.Sub) else sign)
        case ast.BinOp():
            yield "", sign
        case ast.Call(ast.Name("sum" | "round" | "max"), arguments):
            for argument in arguments:
                yield from _terms(argument, sign)
