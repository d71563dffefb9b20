"""Which quantity an amount is. Every word of money beside it is a condition that the quantity must meet."""

from collections import Counter
from collections.abc import Sequence, Set
from functools import cached_property

from lastlook_verifiers.arithmetic._forms import LESSER, forms_of
from lastlook_verifiers.arithmetic._ledger import Ledger, Quantity
from lastlook_verifiers.arithmetic._names import PERIODS, singular
from lastlook_verifiers.arithmetic._phrases import Phrase
from lastlook_verifiers.arithmetic._rows import Rows
from lastlook_verifiers.arithmetic._words import DEBT, EXTRAS, PAYMENT, ROLES, VAGUE, kinds_of
from lastlook_verifiers.reading import Figure

_NOUNS = {role: role for role in EXTRAS | {"total", "net", "price", "pay"}}
_NOUNS |= {"due": "pay", "await": "pay", "balance": "due", "billed": "total"}
"""The role that each word asks of its quantity."""
_IN_A_NAME = EXTRAS - {"refund"} | LESSER | kinds_of("risky waiver ending net price")
"""These set no condition if they are words of the quantity's own name, as in `cancellation_fee`."""
_TOO_TELLING = EXTRAS | {"sum", "invoice"}
"""With one of these, a fact that has no role must be called by its name."""
_RECENT = 50


class Amounts:
    def __init__(self, ledger: Ledger, rows: Rows, figures: Sequence[Figure]) -> None:
        self._ledger, self._rows = ledger, rows
        self._written: Counter[object] = Counter(figure.value for figure in figures)

    def quantity(self, phrase: Phrase, before: Sequence[Quantity]) -> Quantity | None:
        """What the phrase truly says that its amount is. `before` are those that the draft has stated."""
        ledger, figure, rows, before = self._ledger, phrase.figure, phrase.rows, before[-_RECENT:]
        assert figure
        found, top = ledger.sized(figure, rows[0]) if len(rows) == 1 else [], ledger.sized(figure, ledger.top)
        is_foot = "sum" in phrase.kinds and not phrase.names_a_row and [q.row for q in before[-1:]] == rows
        if not rows or is_foot:
            found += top
        elif ledger.open_rows[rows[0].list_name].issubset(rows):
            found += (one for one in top if rows[1:] or "due" in one.roles)
        if not rows:
            unnamed = (one for one in ledger.sized(figure) if self._needs_no_name(one, phrase, before))
            found += sorted(unnamed, key=before.__contains__)
        return next((quantity for quantity in found if self._fits(phrase, quantity, before)), None)

    def _needs_no_name(self, quantity: Quantity, phrase: Phrase, before: Sequence[Quantity]) -> bool:
        """A list's only row needs none. Nor does a payment or an instalment, unless its date is another's."""
        row = quantity.row
        if (self._rows.names.get(row) and not quantity.roles & {"paid", "next"}) or "pay" in quantity.roles:
            is_only = "pay" in quantity.roles or len(self._ledger.top.lists.get(row.list_name, ())) == 1
            return self._ledger.open_rows[row.list_name] == {row} and is_only
        dates, own = phrase.dates, self._rows.dates[row].values()
        is_dated = not (dates and own) or any(date.fits(day) for date in dates for day in own)
        is_all = "sum" in phrase.kinds or (phrase.kinds & PAYMENT == {"paid"} and not dates)
        is_twice = bool(dates) and quantity in before[-1:]
        return bool(row.parent) and is_dated and not (is_all or is_twice) and self._ledger.owed(row) is None

    def _kinds(self, phrase: Phrase, quantity: Quantity) -> set[str]:
        """Those of the phrase's words that set a condition for this quantity."""
        kinds, roles = set(phrase.implied), quantity.roles
        is_relief = self._ledger.is_deducted(quantity) and "fee" not in roles
        for word in phrase.words:
            is_own = singular(word.token.text) in quantity.meaning.words or f"={quantity.name}" in word.kinds
            is_own |= is_relief and "lessen" in word.kinds
            kinds |= word.kinds - (_IN_A_NAME - roles) if is_own else word.kinds
        if "each" in phrase.implied and quantity.is_price:
            # "Freight: 12 pallets at $215" names the line, and not its price.
            kinds -= {"fee", "shipping", "refund"}
        is_listed = phrase.dates and (quantity.row.parent or phrase.sentence.kind in ("item", "cell"))
        is_planned = is_listed or ("payment" in kinds and kinds & {"due", "will", "each"})
        return kinds | {"instalment"} if is_planned and "instalment" in roles else kinds

    def _fits(self, phrase: Phrase, quantity: Quantity, before: Sequence[Quantity]) -> bool:
        kinds = self._kinds(phrase, quantity)
        if quantity.value < 0 and phrase.is_negative and kinds & ROLES <= VAGUE | {"balance"}:
            kinds = kinds - {"balance"} | {"refund"}
        elif (quantity.value < 0 and not phrase.is_negative and not kinds & {"refund", "credit"}) or (
            (phrase.is_negative or "minus" in kinds) and not self._ledger.is_deducted(quantity)
        ):
            return False
        nouns = {_NOUNS[kind] for kind in kinds & _NOUNS.keys()}
        nouns -= {"pay", "due"} if "refund" in kinds else set()
        for form in forms_of(frozenset(kinds), has_amount=True):
            said = (nouns | {str(form.amount)}) - {""}
            if said <= self._roles(quantity, said, kinds) and self._suits(quantity, said, kinds, phrase):
                return self._is_told(quantity, said, kinds, phrase, before)
        return False

    def _roles(self, quantity: Quantity, said: Set[str], kinds: Set[str]) -> set[str]:
        """Its own, and those that people lend it."""
        ledger, roles, present = self._ledger, quantity.roles, self._ledger.present
        is_part = roles <= {"line"}
        lent = {
            "credit": "refund" in roles,
            "due": "total" in roles and "not" in kinds and "paid" in ledger.absent,
            "pay": "next" in roles and bool(said & roles),
            "deposit": "paid" in roles and "deposit" not in present,
            "paid": bool(roles & {"price", "total"}) and "refund" in present and "paid" not in present,
            "discount": is_part and ledger.is_deducted(quantity) and not present & {"discount", "refund"},
            **{role: is_part and role not in present for role in ("fee", "shipping", "price")},
            "instalment": "due" in roles and "instalment" in present and kinds & {"division", "balance"},
        }
        return roles | {role for role, holds in lent.items() if holds}

    def _suits(self, quantity: Quantity, said: Set[str], kinds: Set[str], phrase: Phrase) -> bool:
        """The conditions that the lesser words set."""
        ledger, roles, name = self._ledger, quantity.roles, quantity.meaning.kinds
        is_open = bool(ledger.owed(quantity.row))
        unmet = (
            kinds & PERIODS - name - (ledger.periods if "instalment" in roles else set()),
            "each" in kinds and not quantity.is_price,
            "gross" in kinds and "tax" in ledger.present and not roles & {"total", "due", "paid", "refund"},
            "former" in kinds and "pay" in roles and "total" not in roles,
            "more" in kinds and not (kinds & DEBT or "refund" in roles or not roles),
            "partial" in kinds and not ("balance" in kinds or ("paid" in said and is_open)),
            is_open and ("settled" in kinds or ("full" in kinds and "paid" in said)),
            quantity.parts[1:]
            and "paid" in said
            and "sum" not in kinds
            and (phrase.dates or "single" in kinds),
            kinds & {"will", "if"} and roles & {"fee", "interest", "paid"} and "total" not in roles,
            "any" in kinds or phrase.is_reversed,
        )
        return not any(unmet)

    def _is_told(
        self, quantity: Quantity, said: Set[str], kinds: Set[str], phrase: Phrase, before: Sequence[Quantity]
    ) -> bool:
        """Whether the words single this quantity out."""
        roles, named = quantity.roles, self._named(phrase, partly="paid" not in said)
        if "due" in roles and "pay" not in roles and "former" not in kinds and quantity.name not in named:
            # A balance that a fee has overtaken is true only on the way to the last one.
            is_late = any("pay" in other.roles and other.row is quantity.row for other in before)
            is_alone = not (phrase.sentence.figures[1:] or phrase.is_entry)
            if "former" in roles or "sum" in kinds or (is_late and is_alone and "within" not in kinds):
                return False
        is_worked = kinds.isdisjoint({"invoice", "former", "whole"}) and self._is_worked_out(quantity, before)
        if named:
            return quantity.name in named or (is_worked and named <= self._ledger.sources(quantity.name))
        if not roles and not quantity.row.parent:
            is_rate = bool(quantity.is_price and kinds & (PERIODS | {"each"}))
            return is_worked or is_rate or (self._is_last(quantity, before) and not kinds & _TOO_TELLING)
        if self._is_misnamed(quantity, phrase):
            return False
        if is_worked and (said or not roles & EXTRAS):
            return True
        return not self._has_rival(quantity) and bool(said or self._is_meant(quantity, kinds, phrase, before))

    def _is_last(self, fact: Quantity, before: Sequence[Quantity]) -> bool:
        """Of the facts that have no role, the last needs no name: it cannot have changed places."""
        others = (q for q in self._ledger.by_row[fact.row] if q.unit == "money" and not (q.roles or q.rule))
        is_once = self._written[fact.shown] == 1 and not fact.rule
        return is_once and all(other.shown in (0, fact.shown) or other in before for other in others)

    def _is_misnamed(self, quantity: Quantity, phrase: Phrase) -> bool:
        """Whether the phrase has the name of another result in its role, as "net" is beside a `subtotal`."""
        alike = (
            q for role in quantity.roles - {"due", "pay"} for q in self._ledger.having(role, quantity.row)
        )
        names = (q.meaning.words for q in alike if q.rule and q.shown != quantity.shown)
        return not quantity.meaning.words <= phrase.texts and any(one <= phrase.texts for one in names if one)

    def _is_worked_out(self, quantity: Quantity, before: Sequence[Quantity]) -> bool:
        """Whether it follows the amounts that its rule works on, as in "6 hours at $145 ($870)"."""
        names = quantity.rule.names if quantity.rule else ()
        terms = [q for q in self._ledger.by_row[quantity.row] if q.name in names and q.value]
        terms = [q for q in terms if q.unit == "money" or q in before]
        return bool(before) and before[-1] in terms and all(term in before for term in terms)

    def _is_early(self, quantity: Quantity, before: Sequence[Quantity]) -> bool:
        """Whether it stands amid its working, where a sum is that of the terms so far."""
        sources = self._ledger.sources(quantity.name)
        terms = (q for q in self._ledger.by_row[quantity.row] if q.name in sources)
        later = (q for q in terms if q.unit == "money" and q.value and q not in before)
        is_amid = any(last.name in sources for last in before[-1:])
        return is_amid and any(self._written[q.shown] > (q.shown == quantity.shown) for q in later)

    def _is_meant(
        self, quantity: Quantity, kinds: Set[str], phrase: Phrase, before: Sequence[Quantity]
    ) -> object:
        """Whether a vague label, or none, is enough."""
        roles, words = quantity.roles, quantity.meaning.words
        if kinds & (PERIODS | {"each"}) or (roles & EXTRAS and words and words <= phrase.texts):
            return True
        if quantity.row.parent and not kinds & {"sum", "former", "whole"}:
            # Beside what was paid of it, a row's bare amount is its total.
            is_total = "total" in roles and (kinds & {"amount", "cost"} or phrase.around & PAYMENT)
            is_line = is_total or ("line" in roles and not ("due" in roles and phrase.around & PAYMENT))
            return is_line and (phrase.rows or phrase.dates)
        is_cost = kinds & {"cost", "gross"} and "paid" not in self._ledger.present
        if ("sum" in kinds or is_cost) and "pay" in roles and self._ledger.is_sum(quantity):
            # "Total" is the result at the foot of a sum, and the invoice's total at its head.
            if self._is_early(quantity, before):
                return False
            is_foot = any("total" not in other.roles for other in before) or quantity.parts
            return is_foot or "total" in roles or not self._ledger.having("total")
        if "cost" in kinds and "sum" not in kinds and roles & {"price", "net"}:
            return True
        if kinds & {"invoice", "sum", "cost", "gross", "former", "whole", "full"}:
            return "total" in roles
        if phrase.is_entry and ("goods" in kinds or phrase.crowded) and not kinds & ROLES:
            return "net" in roles or ("total" in roles and not before and "paid" in self._ledger.present)
        return "paid" in roles if "minus" in kinds else "amount" in kinds and "pay" in roles

    def _named(self, phrase: Phrase, *, partly: bool) -> set[str]:
        """The facts that the phrase calls by the user's labels, by their names, or by a word of a name."""
        if labelled := {kind[1:] for kind in phrase.kinds if kind[0] == "="}:
            return labelled
        whole = {
            name: len(q.meaning.words) for name, q in self._own.items() if q.meaning.words <= phrase.texts
        }
        if whole or not partly:
            return {name for name, length in whole.items() if length == max(whole.values())}
        own = {singular(word.token.text) for word in phrase.words if word.kinds & {"own", "risky", "ending"}}
        return {name for name, q in self._own.items() if q.meaning.own & own & self._telling}

    @cached_property
    def _own(self) -> dict[str, Quantity]:
        """The names that are more than that of a role, or that share their role."""
        sample = {q.name: q for q in self._ledger.quantities if self._ledger.may_be_money(q)}
        is_own = (q for q in sample.values() if q.meaning.own or (q.roles & EXTRAS and self._has_rival(q)))
        return {quantity.name: quantity for quantity in is_own if quantity.meaning.words}

    @cached_property
    def _telling(self) -> set[str]:
        counts = Counter(word for quantity in self._own.values() for word in quantity.meaning.own)
        return {word for word, count in counts.items() if count == 1}

    def _has_rival(self, quantity: Quantity) -> bool:
        """Whether its role alone does not tell it from another, as with two fees."""
        roles, own = quantity.roles - {"line", "next"}, quantity.meaning.own
        if "due" in roles or (quantity.rule and not own and not roles & EXTRAS):
            return False
        others = (other for role in roles for other in self._ledger.having(role, quantity.row))
        others = (other for other in others if own or quantity.name not in self._ledger.sources(other.name))
        return any(other.shown != quantity.shown and (own or not other.meaning.own) for other in others)
