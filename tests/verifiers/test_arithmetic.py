import re
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastlook import Draft, Gate, PolicyError, use
from lastlook.testing import ScriptedModel, check_verifier
from lastlook_verifiers.arithmetic import arithmetic
from lastlook_verifiers.reading import LANGUAGES
from tests.data import cases

CASES = [*cases("amounts"), *cases("messages")]
FACTS = {"total": 86400, "paid": 40000, "currency": "USD"}
SMALL = {"total": 1000, "paid": 400, "currency": "USD"}
RULES = ["amount = total - paid"]


def look(draft, rules=RULES, facts=FACTS, fix=False, **options):
    with Gate(use("arithmetic", rules=rules, **options), fix=fix) as gate:
        return gate.check(draft, facts=facts)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_cases(case):
    result = look(re.sub("[‹›]", "", case["draft"]), case["rules"], case["facts"], labels=case.get("labels"))
    assert result.status == case["status"], result.reason


def test_fix_rewrites_no_right_message():
    for case in (case for case in CASES if case["right"] and case["status"] != "verified"):
        draft = re.sub("[‹›]", "", case["draft"])
        verdict = arithmetic(case["rules"], case.get("labels"))(Draft(draft, facts=case["facts"]))
        assert not any(finding.edit for finding in verdict.findings), case["id"]


@pytest.mark.parametrize(
    "draft",
    [
        "Your payment has been applied to invoice EX-1 ($1,000), leaving $600 to pay.",
        "Please pay $1,000, as no payment has been received.",
        "Please pay $1,000. We have not received any payment.",
        "Please pay $1,000 plus the late fee.",
    ],
)
def test_fix_verifies_no_message_that_stays_false_and_spoils_no_true_one(draft):
    result = look(draft, facts=SMALL, fix=True)
    assert (result.answer if result.accepted else None) == (draft if "EX-1" in draft else None)


@pytest.mark.parametrize(
    "draft",
    [
        "We have not received any payment. Please pay $600.",
        "The remaining $600 will be refunded to you.",
        "Please pay $600. We have waived the balance.",
        "You do not need to pay the $600.",
        "Subject: Payment reminder for $1,000\n\nPlease pay $600.",
        "请支付$600。今天付款可打九五折。",
        "Please pay $600. Twice.",
        "Please pay $600. Just kidding!",
        "Please pay $600. Actually, never mind.",
        "Please pay $600. Please also pay last month's invoice.",
        "Please pay $600. This is only an estimate.",
        "Please pay $600. Prosím neplaťte.",
    ],
)
def test_a_right_figure_does_not_vouch_for_the_rest(draft):
    assert look(draft, facts=SMALL).status == ("failed" if "Subject" in draft else "unverified")


@pytest.mark.parametrize("opening", ["prepaid_balance", "balance", "opening_balance"])
def test_a_balance_that_ends_as_a_credit_is_no_debt(opening):
    rules = [f"remaining_credit = {opening} + top_up - work_charged"]
    facts = {opening: 1340, "top_up": 2000, "work_charged": 1662, "currency": "USD"}
    assert "Please pay" not in Gate(use("arithmetic", rules=rules)).brief("", facts=facts)
    credit = "Your account is $1,678.00 in credit."
    assert look(credit, rules, facts).status == "verified"
    assert look(f"{credit} Please pay $1,340.00.", rules, facts).status == "unverified"


def test_an_amount_with_a_condition_in_its_name_is_not_the_debt():
    rules = ["balance = total - paid", "early_amount = balance - balance * 2%"]
    assert look("Please pay $588.", rules, SMALL).status == "unverified"
    assert look("Please pay $600.\nEarly amount: $588", rules, SMALL).status == "verified"


def test_what_is_proved_and_what_is_open_have_their_places():
    draft = "Dear Ada,\n\nPlease pay $600. We have waived the balance."
    result = look(draft, facts=SMALL)
    assert [draft[slice(*span)] for span in result.proved] == ["Please pay $600."]
    assert [draft[slice(*one.span)] for one in result.findings] == ["We have waived the balance."]


def test_figures_that_change_places_are_not_verified():
    tried = 0
    for case in (case for case in cases("messages") if case["status"] == "verified" and case["right"]):
        verify, draft = arithmetic(case["rules"]), case["draft"]
        for one, other in pairwise(re.finditer(r"(?<=[$€£])\d[\d,.]*\d", draft)):
            if one[0].removesuffix(".00") != other[0].removesuffix(".00"):
                between = draft[one.end() : other.start()]
                swapped = draft[: one.start()] + other[0] + between + one[0] + draft[other.end() :]
                assert verify(Draft(swapped, facts=case["facts"])).outcome != "passed", swapped
                tried += 1
    assert tried > 150


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_ready_sentences_are_proved_in_every_language(language):
    for case in {tuple(case["rules"]): case for case in cases("messages")[::8]}.values():
        verify, facts = arithmetic(case["rules"], strict=True), case["facts"] | {"language": language}
        draft = "\n".join(verify.sentences(facts).values())
        assert verify(Draft(draft, facts=facts)).outcome == "passed", draft


@pytest.mark.parametrize(
    ("rules", "facts", "said", "unsaid"),
    [
        (RULES, {"total": 1000, "paid": 1000}, "There is nothing left to pay.", "Please pay"),
        (RULES, {"total": 1000, "paid": 1200}, "Your account is $200.00 in credit.", "Please pay"),
        (RULES, {"total": 9, "paid": 4, "due_date": "2027-03-12"}, "$5.00 by March 12, 2027.", "refund"),
        (RULES, {"total": 9, "paid": 4, "due_date": "2027-03-12", "today": "2027-04-01"}, "$5.00.", " by "),
        (RULES, {"total": 9, "paid": 4, "unit": "4B"}, "Please pay $5.00.", "Unit"),
        (RULES, {"total": 9, "paid": 4, "card_last_four": 4417}, "Please pay $5.00.", "Card"),
        (["total = net + tax"], {"net": 9, "tax": 1}, "The total is $10.00.", "Please pay"),
        (["amount = total - discount"], {"total": 9, "discount": 1}, "Amount: $8.00", "Please pay"),
        (["early_amount = balance - 2"], {"balance": 9}, "Early amount: $7.00", "$7.00."),
        (["last_payment = total - 2"], {"total": 9}, "Last payment: $7.00", "received"),
        (["total_paid = room + dinner"], {"room": 9, "dinner": 2}, "Total paid: $11.00", "received"),
        (
            ["regular_total = instalment * regular_instalments", "final_payment = arrears - regular_total"],
            {"arrears": 938, "instalment": 125, "regular_instalments": 7},
            "Regular instalments: 7\nRegular total: $875.00\nFinal payment: $63.00",
            "received",
        ),
        (["balance = total - deposit"], {"total": 9, "deposit": 4}, "Deposit: $4.00", "received"),
        (["left = retainer - hours * rate"], {"retainer": 90, "hours": 2, "rate": 5}, "in credit", "Please"),
        (["balance = top_up - spent"], {"top_up": 50, "spent": 20}, "$30.00 in credit", "TOP"),
        (["each = balance / payments"], {"balance": 90, "payments": 3}, "3 instalments of $30.00", "Paid"),
        (["instalment = round(balance / months, 2)"], {"balance": 100, "months": 3}, "$33.33", "payable"),
        (
            ["shortfall = ordered - delivered", "refund = shortfall * unit_price"],
            {"ordered": 80, "delivered": 68, "unit_price": 2},
            "We will refund $24.00 to you.",
            "$12",
        ),
    ],
)
def test_only_true_sentences_are_ready(rules, facts, said, unsaid):
    ready = "\n".join(arithmetic(rules).sentences(facts | {"currency": "USD"}).values())
    assert said in ready
    assert unsaid not in ready


def test_under_strict_another_sentence_goes_back_with_the_ready_one():
    writer = ScriptedModel("Kindly cough up $600.", "Please pay $600.00.")
    with Gate(use("arithmetic", rules=RULES, strict=True), writer=writer) as gate:
        assert gate.run("Remind Ada.", facts=SMALL).status == "verified"
    first, second = (request.messages[-1]["content"] for request in writer.requests)
    assert "Speak of money only in the sentences below" in first
    assert 'Write instead: "The outstanding balance is $600.00."' in second


def test_the_brief_is_in_the_language_that_the_task_asks_for():
    brief = arithmetic(RULES).brief(Draft("", task="Remind Ada, in Dutch.", facts=SMALL))
    assert "Wij verzoeken u US$\xa0600,00 over te maken." in brief


def test_your_own_sentence_is_proved_with_the_right_amount_only():
    own = {"sentences": {"pay": "Kindly cough up {amount}."}}
    drafts = ["Kindly cough up $600.", "Kindly cough up $400.", "Kindly cough up $700."]
    assert [look(one, facts=SMALL, **own).status for one in drafts] == ["verified", "unverified", "failed"]
    with pytest.raises(PolicyError, match="the sentence 'pay' cannot be used"):
        look("", sentences={"pay": "Pay {amount"})


def test_a_templates_own_words_are_not_doubted():
    draft = "Please pay $600. We waive the fee for early birds."
    with Gate(use("arithmetic", rules=RULES)) as gate:
        results = [gate.check(draft, facts=SMALL, trusted=spans) for spans in ([(17, len(draft))], [])]
    assert [result.status for result in results] == ["verified", "unverified"]


@pytest.mark.parametrize(
    ("sentence", "status"),
    [
        ("Er staat nog een bedrag van € 600,00 open.", "verified"),
        ("Wij verzoeken u € 600,00 binnen 14 dagen te voldoen.", "verified"),
        ("Wij verzoeken u € 1.000,00 over te maken.", "failed"),
        ("Wij hebben het restant van € 600,00 kwijtgescholden.", "unverified"),
        ("Het restant van € 600,00 storten wij aan u terug.", "unverified"),
        ("Er staat nog € 600,00 open. U hoeft niets meer te betalen.", "unverified"),
    ],
)
def test_dutch(sentence, status):
    draft = f"Geachte heer Visser,\n\nWij hebben uw betaling van € 400,00 ontvangen. {sentence}"
    assert look(draft, facts=SMALL | {"currency": "EUR"}).status == status


def test_a_text_past_the_limit_is_refused():
    (finding,) = look("Please pay $46,400. " * 15_001).findings
    assert "more than 300,000 characters" in finding.message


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
