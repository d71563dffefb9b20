import re
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastlook import Gate, PolicyError, use
from lastlook.testing import check_verifier
from tests.data import cases

CASES = [*cases("amounts"), *cases("messages")]
FACTS = {"total": 86400, "paid": 40000, "currency": "USD"}
RULES = ["amount = total - paid"]


def look(draft, rules=RULES, facts=FACTS, fix=False, **options):
    with Gate(use("arithmetic", rules=rules, **options), fix=fix) as gate:
        return gate.check(draft, facts=facts)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_cases(case):
    result = look(re.sub("[‹›]", "", case["draft"]), case["rules"], case["facts"], labels=case.get("labels"))
    assert result.status == case["status"], result.reason


def test_the_finding_shows_the_working_and_its_edit_repairs():
    draft = "Dear customer,\nplease pay ¥86,400."
    (finding,) = look(draft, facts=FACTS | {"currency": "JPY"}).findings
    assert finding.message == "line 2 asks for ¥86,400, but amount = total − paid = 86,400 − 40,000 = 46,400"
    assert look(draft, facts=FACTS | {"currency": "JPY"}, fix=True).answer == draft.replace("86", "46")


def test_owing_nothing_is_no_repair():
    assert look("You still owe $86,400.", facts=FACTS | {"paid": 86400}, fix=True).status == "failed"


def test_a_separator_in_doubt_is_no_pass_until_the_locale_settles_it():
    facts = {"total": 8125, "paid": 1000, "currency": "USD"}
    assert look("Please pay $7.125.", facts=facts).status == "unverified"
    assert look("Please pay $7.125.", facts=facts, locale="de_DE").status == "verified"


def test_labels_give_a_role_to_words_of_your_own():
    draft = "On account: $40,000. Please pay $46,400."
    assert not look(draft).accepted
    assert look(draft, labels={"paid": ["on account"]}).accepted


@pytest.mark.parametrize(
    ("rule", "value"),
    [
        ("amount = total / 3 * 3", "0.125"),
        ("amount = round(total, 2)", "0.13"),
        ("amount = round(total, 2, mode='half_even')", "0.12"),
        ("amount = total * 800%", "1"),
        ("amount = max(total - 1, 0) + 0.1 + 0.2", "0.3"),
    ],
)
def test_rules_are_exact(rule, value):
    result = look(f"Please pay {value} KWD.", [rule], {"total": "0.125", "currency": "KWD"}, locale="en")
    assert result.values == {"arithmetic": {"amount": Decimal(value)}}


@pytest.mark.parametrize(
    "rule", ["amount = __import__('os')", "amount = amount + 1", "amount = ", "a = b[0]"]
)
def test_what_is_no_rule_is_refused(rule):
    with pytest.raises(PolicyError):
        look("", [rule])


def test_it_keeps_the_protocol():
    check_verifier("arithmetic", rules=RULES, facts=FACTS, good=["Pay $46,400."], bad=["Pay $86,400."])


FORMULAS = st.recursive(
    st.integers(1, 99).map(lambda number: (str(number), Fraction(number))),
    lambda parts: st.builds(
        lambda a, sign, b: (
            f"({a[0]} {sign} {b[0]})",
            {"+": a[1] + b[1], "*": a[1] * b[1], "/": a[1] / b[1]}[sign],
        ),
        parts,
        st.sampled_from("+*/"),
        parts,
    ),
    max_leaves=6,
)


@given(FORMULAS)
def test_a_formula_has_its_exact_value(formula):
    text, value = formula
    rules = [f"amount = {text} * {value.denominator}"]
    assert look(f"Please pay ${value.numerator}.", rules, {"currency": "USD"}).status == "verified"
    assert look(f"Please pay ${value.numerator + 1}.", rules, {"currency": "USD"}).status == "failed"


@given(st.text("ab01 .,()+-*/%=<>'_", max_size=30))
def test_any_rule_loads_or_names_its_fault(rule):
    try:
        result = look("Please pay $1.", [f"amount = {rule}"], {"a": 1, "b": 0})
    except PolicyError as error:
        told = str(error)
    else:
        told = result.reason or result.status
    assert "Error" not in told


WORDS = "pay paid of the total balance is not plus fee ( ) , . : \n | "
WORDS += "$46,400 $86,400 40,000 2% 14 days overdue = - 请 还"


@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=25))
def test_any_words_get_a_verdict(words):
    rules = ["balance = total - paid", "amount = balance + late_fee"]
    (checked,) = look(" ".join(words), rules, FACTS | {"late_fee": 40}).attempt.checks
    assert checked.outcome != "error", checked.reason


@pytest.mark.parametrize(
    "draft",
    [
        "Please ensure that you have paid the full amount of $46,400 by Friday.",
        "This is about the outstanding balance for your account, which is currently at $46,400.",
    ],
)
def test_wordings_of_a_real_model(draft):
    assert [look(text).status for text in (draft, draft.replace("46", "86"))] == ["verified", "failed"]
