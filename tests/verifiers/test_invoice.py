import json
import re
import tomllib
from decimal import ROUND_HALF_UP, Decimal
from email.message import EmailMessage
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lastlook import Draft, Gate, PolicyError, use
from lastlook_verifiers.invoice import invoice
from lastlook_verifiers.reading import words
from tests.data import cases
from tests.verifiers.public_sets import amounts, changed, references

CASES = cases("invoice")
TABLE = """\
| Item | Qty | Price | Amount |
|---|---|---|---|
| Desk | 2 | €300.00 | €600.00 |
| Lamp | 3 | €19.90 | €59.70 |
| Subtotal | | | €659.70 |
| VAT 19% | | | €125.34 |
| Total | | | €785.04 |
| Paid | | | €85.04 |
| Amount due | | | €700.00 |
"""


def check(text, facts=None, **options):
    text = text if isinstance(text, str) else json.dumps(text)
    return invoice(**options)(Draft(text, facts=facts or {}))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_right_invoices_pass_and_wrong_ones_do_not(case):
    assert Gate(use("invoice", **case.get("options", {}))).check(case["draft"]).status == case["status"]


@pytest.mark.parametrize("figure", ["600.00", "59.70", "659.70", "125.34", "785.04", "700.00"])
def test_one_finding_names_the_changed_figure(figure):
    draft = TABLE.replace(f"€{figure}", f"€{Decimal(figure) + 9}")
    (finding,) = check(draft).findings
    assert (draft[slice(*finding.span)], finding.expected) == (str(Decimal(figure) + 9), Decimal(figure))


def test_a_slip_that_is_carried_down_is_named_once():
    lines = [{"quantity": 3, "unit_price": 20, "amount": 70}]
    (finding,) = check({"items": lines, "subtotal": 70, "tax_rate": 10, "tax": 7, "total": 77}).findings
    assert finding.message == "line 1: items[0].amount is 70, but 3 × 20 = 60.00"
    assert (finding.path, finding.edit) == ("$.items[0].amount", None)


def test_a_repair_that_two_rules_agree_on_is_made():
    with Gate(use("invoice"), fix=True) as gate:
        assert gate.check(TABLE.replace("659.70", "695.70")).answer == TABLE


@pytest.mark.parametrize(
    ("draft", "outcome", "words"),
    [
        ("Thanks for your order.", "skipped", "no invoice"),
        ({"name": "Ana", "age": 31}, "skipped", "no invoice"),
        ({"items": [{"qty": 2, "price": 5, "amount": 10}]}, "unsure", "no total"),
        ({"items": [{"qty": 2, "price": 5, "amount": "TBD"}], "total": 10}, "unsure", "cannot be read"),
        ({"items": [{"qty": 2, "price": 5}], "total": "TBD"}, "unsure", "cannot be read"),
        ({"items": [{"qty": 2, "price": 5}], "eco": 1.5, "total": 11.5}, "unsure", "`fields`"),
        ({"items": [{"qty": 2, "price": 5}], "eco": 1.5, "total": 10}, "unsure", "`fields`"),
        ({"subtotal": 105, "tax_rate": 10, "tax": 10, "total": 115}, "unsure", "no minor unit"),
        ({"subtotal": 100, "tax": 7, "total": 107}, "passed", "the tax has no rate"),
        (TABLE.replace("€19.90", "$19.90"), "unsure", "another currency"),
        ('{"items": [{"qty": 2, "price": 5}], "total": 10, "total": 11}', "failed", "given twice"),
        ('{"items": [{"qty": 1e90, "price": 5}], "total": 10}', "unsure", "cannot be read"),
        ('<!DOCTYPE x [<!ENTITY a "1">]><Invoice><ID>&a;</ID></Invoice>', "failed", "undefined entity"),
        pytest.param("<Invoice>" + "<a/>" * 200_000, "unsure", "XML elements", id="elements"),
        pytest.param(TABLE * 1000, "unsure", "200,000 characters", id="length"),
        ("<Invoice>" + "<a>" * 200, "failed", "levels deep"),
        ("<Invoice><ID>1</ID></Invoice>", "unsure", "no total"),
    ],
)
def test_it_says_what_it_cannot_read(draft, outcome, words):
    verdict = check(draft)
    assert verdict.outcome == outcome
    assert words in (verdict.reason or verdict.findings[0].message)


@pytest.mark.parametrize(("currency", "outcome"), [("JPY", "passed"), ("USD", "failed")])
def test_the_currency_may_come_from_the_facts(currency, outcome):
    draft = {"subtotal": 105, "tax_rate": 10, "tax": 10, "total": 115}
    assert check(draft, {"currency": currency}).outcome == outcome


@pytest.mark.parametrize(
    ("amount", "outcome"), [("700.00", "passed"), ("785.04", "unsure"), ("710.00", "unsure")]
)
def test_the_text_beside_it_must_ask_for_what_is_due(amount, outcome):
    assert check(f"{TABLE}\nPlease pay €{amount} by Friday.").outcome == outcome


@pytest.mark.parametrize("old", ["<s>%s</s> ", "~~%s~~ ", '<span style="display:none">%s</span>'])
def test_what_is_struck_out_or_hidden_does_not_count(old):
    assert check(TABLE.replace("€700.00", old % "€710.00" + "€700.00")).outcome == "passed"
    assert check(TABLE.replace("€700.00", old % "€700.00" + "€710.00")).outcome == "failed"


def test_an_invoice_in_an_encoded_mail_is_read():
    def mail(text):
        message = EmailMessage()
        message["Subject"] = "Your invoice"
        message.set_content(text, cte="base64")
        return message.as_string()

    assert check(mail(TABLE)).outcome == "passed"
    (finding,) = check(mail(TABLE.replace("700.00", "710.00"))).findings
    assert (finding.message.partition(":")[0], finding.span) == ("line 9 of the body", None)


def test_every_list_that_a_role_names_has_words():
    roles = tomllib.loads((Path(invoice.__code__.co_filename).parent / "roles.toml").read_text())
    patterns = [*roles["compound"].values(), *(p for _, *ps in roles["line"] + roles["totals"] for p in ps)]
    named = set(re.findall("[a-z_]+", " ".join(patterns))) - set(roles["compound"])
    assert [kind for kind in named if not words("invoice").phrases(kind)] == []


def test_fields_gives_roles_to_other_names():
    draft = {"items": [{"qty": 2, "price": 5}], "eco": 1.5, "co2": 0.4, "total": 11.5}
    assert check(draft, fields={"charge": "eco", "ignore": ["co2"]}).outcome == "passed"
    with pytest.raises(PolicyError, match="quantity"):
        Gate(use("invoice", fields={"quantitty": "n"}))


def test_every_reference_invoice_is_verified(public):
    public("invoices-xrechnung")
    outcomes = {name: check(text).outcome for name, text in references().items()}
    assert outcomes == dict.fromkeys(outcomes, "passed")
    assert len(outcomes) == 86


@pytest.mark.parametrize("name", ["05.01a-INVOICE_ubl.xml", "02.05a-INVOICE_uncefact.xml"])
def test_a_reference_invoice_fails_when_any_amount_changes(public, name):
    public("invoices-xrechnung")
    text = references()[name]
    assert {check(changed(text, m, 1)).outcome for m in amounts(text)} == {"failed"}


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.integers(1, 50), st.decimals("0.01", 999, places=2)), min_size=1, max_size=6),
    st.data(),
)
def test_any_right_invoice_passes_and_fails_a_cent_away(rows, data):
    lines = [{"quantity": count, "price": price, "amount": count * price} for count, price in rows]
    net = sum(line["amount"] for line in lines)
    tax = (net * 19 / 100).quantize(Decimal("0.01"), ROUND_HALF_UP)
    draft = {"items": lines, "subtotal": net, "tax_rate": 19, "tax": tax, "total": net + tax}
    assert check(json.dumps(draft, default=str)).outcome == "passed"
    places = [(draft, key) for key in ("subtotal", "tax", "total")] + [(line, "amount") for line in lines]
    holder, key = data.draw(st.sampled_from(places))
    holder[key] += Decimal("0.01")
    assert check(json.dumps(draft, default=str)).outcome == "failed"


@settings(max_examples=150)
@given(st.sampled_from([case for case in CASES if case["right"]]), st.data())
def test_a_damaged_draft_gets_a_verdict_whose_spans_are_in_it(case, data):
    start = data.draw(st.integers(0, len(case["draft"])))
    piece = data.draw(st.sampled_from(["", "|", "0", "\n", "%", "null", "-"]))
    draft = case["draft"][:start] + piece + case["draft"][start + data.draw(st.integers(0, 12)) :]
    spans = [finding.span for finding in check(draft).findings if finding.span]
    assert all(0 <= begin <= end <= len(draft) for begin, end in spans)
