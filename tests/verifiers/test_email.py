import json
from datetime import date, timedelta
from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lastlook import CannotCheck, Draft, Gate, PolicyError, use
from lastlook.testing import check_verifier
from lastlook_verifiers.email import email
from tests.data import cases

FACTS = {
    "invoice": "INV-2026-0412",
    "due_date": date(2027, 1, 15),
    "total": "860",
    "paid": "400",
    "currency": "EUR",
    "customer_email": "ana@client.example",
    "pay_url": "https://pay.example.com/i/0412",
}
RIGHT = "Hello,\n\nOn invoice INV-2026-0412, €460.00 is still due. Please pay by 15 January 2027.\n"
CARD = "4111 1111 1111 1111"


def look(text, facts=FACTS, **options):
    return email(**{"must_state": ["invoice", "due_date"], **options})(Draft(text, facts=facts))


def codes(verdict):
    return [finding.code for finding in verdict.findings]


def eml(body=RIGHT, *, subject="Rückstand", to="ana@client.example", cte="base64", html=None, file=None):
    message = EmailMessage()
    message["Subject"], message["To"], message["Date"] = subject, to, "Fri, 25 Dec 2026 17:50:00 +0100"
    message.set_content(body, cte=cte)
    if html:
        message.add_alternative(html, subtype="html", cte=cte)
    if file:
        message.add_attachment(file, filename="invoice.txt", cte="base64")
    return message.as_bytes().decode()


@pytest.mark.parametrize("case", cases("emails"), ids=lambda case: case["id"])
def test_cases(case):
    entries = case.get("verifiers", [{"use": "email", "must_state": case.get("must_state", [])}])
    uses = [use(one["use"], **{key: one[key] for key in one if key != "use"}) for one in entries]
    with Gate(*uses) as gate:
        result = gate.check(case["draft"], facts=case["facts"])
    assert result.status == case["status"], result.reason
    assert all(check.outcome != "error" for check in result.attempt.checks)


def test_a_templates_own_words_are_not_doubted_but_may_be_wrong():
    own = "Call 0800 555 0199 within 7 days."
    trusted = [(len(RIGHT), len(RIGHT) + 40)]
    assert email()(Draft(RIGHT + own, facts=FACTS)).outcome == "unsure"
    assert email()(Draft(RIGHT + own, facts=FACTS, trusted=trusted)).outcome == "passed"
    assert email()(Draft(RIGHT + "It is due on 9 May.", facts=FACTS, trusted=trusted)).outcome == "failed"


def test_each_doubt_and_each_proof_has_its_place():
    text = RIGHT + "We spoke on 3 December. Call 0800 555 0199."
    verdict = look(text)
    assert [text[slice(*doubt.span)] for doubt in verdict.findings] == ["3 December", "0800 555 0199"]
    assert [text[slice(*span)] for span in verdict.proved] == ["INV-2026-0412", "15 January 2027"]


def test_a_language_that_we_lack_is_unsure():
    text = (
        "Uprzejmie przypominamy, że termin płatności naszej faktury upłynął dnia 25 stycznia bieżącego roku."
    )
    assert look(text, must_state=[]).outcome == "unsure"


def test_many_rows_are_each_checked():
    rows = [{"number": f"A-{n + 1000}", "due": date(2027, 1, 1) + timedelta(n % 90)} for n in range(2_000)]
    text = "".join(f"- {row['number']}, due {row['due']}\n" for row in rows)
    assert look(text, {"invoices": rows}, must_state=["invoices"]).outcome == "passed"
    rows[1_500]["due"] = date(2027, 1, 2)
    assert codes(look(text, {"invoices": rows}, must_state=[])) == ["date"]


def test_keeps_the_contract():
    check_verifier(email)


def test_a_finding_says_where_what_and_what_was_expected():
    text = "<p>Hello,</p>\n<p>INV-2026-0412 is due on <b>25&nbsp;January</b>.</p>"
    finding = look(text).findings[0]
    assert finding.message == "line 2 gives 25 January as the due date, but due_date is 2027-01-15"
    assert (text[slice(*finding.span)], finding.expected) == ("25&nbsp;January", "2027-01-15")


def test_evidence_names_what_was_compared():
    assert "agrees with the facts on invoice, due_date;" in look(RIGHT).reason


@pytest.mark.parametrize("cte", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize(
    ("changes", "found"),
    [
        ({}, []),
        ({"subject": "Rückstand INV-2026-0421"}, ["reference"]),
        ({"subject": "Für {{name}}"}, ["template"]),
        ({"to": '"{{name}}" <ana@client.example>'}, ["placeholder"]),
        ({"to": "Ana <ana@other.example>"}, ["recipient"]),
        ({"to": "Ana <ana@client.example>, bo@client.example"}, ["recipient"]),
        ({"body": RIGHT.replace("15 Jan", "16 Jan")}, ["date", "missing"]),
        ({"body": RIGHT + "See attached."}, ["attachment"]),
        ({"body": RIGHT + "See attached.", "file": "a copy"}, []),
        ({"file": f"card {CARD}"}, ["card-number"]),
        ({"html": f"<p>{RIGHT}</p>"}, []),
        ({"html": "<p>Invoice INV-2026-0412 is open.</p>"}, ["missing"]),
        ({"html": f'<p>{RIGHT}<a href="https://pay.example.net/i/0412">Pay</a></p>'}, ["link"]),
    ],
)
def test_eml(changes, found, cte):
    verdict = look(eml(cte=cte, **changes))
    assert (verdict.outcome, codes(verdict)) == ("failed" if found else "passed", found)


@pytest.mark.parametrize("cte", ["base64", "quoted-printable"])
@pytest.mark.parametrize(
    ("changes", "right"),
    [
        ({}, True),
        ({"html": f"<p>{RIGHT}</p>"}, True),
        ({"body": RIGHT.replace("460", "860")}, False),
        ({"subject": "Überfällig: please pay €860.00"}, False),
        ({"html": f"<p>{RIGHT.replace('460', '640')}</p>"}, False),
    ],
)
def test_no_encoding_hides_an_amount_from_arithmetic(changes, right, cte):
    with Gate(use("arithmetic", rules=["amount = total - paid"]), use("email")) as gate:
        result = gate.check(eml(cte=cte, **changes), facts=FACTS)
    assert result.status == ("verified" if right else "failed"), result.reason


@pytest.mark.parametrize(
    "headers",
    [
        "Content-Transfer-Encoding: base64",
        "Content-Type: multipart/mixed; boundary=x",
        "Subject: =?no-such-charset?q?=E9?=",
    ],
)
def test_an_eml_that_cannot_be_decoded_fails(headers):
    assert codes(look(f"{headers}\n\n{RIGHT}")) == ["unreadable"]


def test_text_has_an_attachment_if_the_facts_say_so():
    text = RIGHT + "A copy is attached."
    assert look(text).outcome == "unsure"
    assert codes(look(text, FACTS | {"attachments": []})) == ["attachment"]
    assert look(text, FACTS | {"attachments": ["invoice.pdf"]}).outcome == "passed"


@pytest.mark.parametrize(
    "secret", [CARD, CARD.replace(" ", ""), "sk_live_4eC39HqLyjWDarjt", "s3cr3t-from-facts"]
)
@pytest.mark.parametrize(
    "line",
    [
        "[Name], pay by 16 January with {}.",
        "Account {} and invoice INV-9",
        "[insert {} here]",
        "https://elsewhere.example/{}",
        "<p>[Name] <!-- {} --></p>",
        "<p>[Name] <b>{}</b></p>",
    ],
)
def test_a_secret_is_never_repeated_and_is_masked_everywhere(secret, line):
    text = f"{RIGHT}{line.format(secret)}\n"
    verdict = look(text, FACTS | {"api_key": "s3cr3t-from-facts"})
    assert {"secret", "card-number"} & set(codes(verdict))
    assert secret[-9:] not in repr(verdict)
    with Gate(use("arithmetic", rules=["amount = total - paid"]), "email") as gate:
        result = gate.check(text, facts=FACTS | {"api_key": "s3cr3t-from-facts"})
    assert secret[-9:] not in json.dumps(result.masked().to_json())


@pytest.mark.parametrize("cte", ["base64", "quoted-printable"])
@pytest.mark.parametrize("lead", ["", "a", "ab", "x" * 70])
def test_a_card_number_is_masked_in_an_encoded_message(cte, lead):
    with Gate("email") as gate:
        masked = gate.check(eml(f"{RIGHT}{lead} {CARD}.", cte=cte), facts=FACTS).masked()
    assert "1111 1111" not in json.dumps(masked.to_json())
    assert "•" * 12 in masked.text.replace("\n", "").replace(" ", "")
    assert "MTExMSAx" not in masked.text


def test_a_card_in_the_facts_is_not_repeated_either():
    verdict = look(RIGHT, FACTS | {"card_number": CARD}, must_state=["card_number"])
    assert verdict.outcome == "failed"
    assert "1111 1111" not in repr(verdict)


def test_a_tracking_number_that_passes_the_card_checksum_is_no_card():
    assert look(f"{RIGHT}Tracking: {CARD}", FACTS | {"tracking_number": CARD}).outcome == "passed"


@pytest.mark.parametrize(
    ("said", "found"),
    [
        ("We will take Legal\n**action**.", ["forbidden"]),
        ("否则将提起诉讼。", ["forbidden"]),
        ("An issue.", []),
    ],
)
def test_forbidden_phrases(said, found):
    assert codes(look(RIGHT + said, forbid=["legal action", "sue", "诉讼"])) == found


def test_must_state_takes_words_numbers_and_addresses():
    facts = {"who": "Zoë Müller-Ek", "seats": 12, "venue": {"address": "5 Mill Road, Leeds"}}
    options = {"must_state": ["who", "seats", "address"]}
    assert (
        look("Booked for ZOE MULLER EK: 12 seats at 5 Mill Rd\nLeeds.", facts, **options).outcome == "passed"
    )
    missing = look("Booked for Zoë: 120 seats in Leeds.", facts, **options).findings
    assert [finding.path for finding in missing] == ["who", "seats", "venue.address"]


def test_rows_may_be_keyed_by_their_number():
    facts = {"invoices": {"A-100": {"due": "2027-01-15"}, "A-200": {"due": "2027-02-15"}}}
    assert look("A-200 is due on 15 February.", facts, must_state=[]).outcome == "passed"
    assert codes(look("A-200 is due on 15 January.", facts, must_state=[])) == ["date"]


def test_a_missing_fact_is_not_the_drafts_fault():
    with pytest.raises(CannotCheck, match="must_state names 'due'"):
        look(RIGHT, must_state=["due"])


def test_an_ambiguous_date_is_never_guessed():
    text, facts = "INV-2026-0412 is due on 3 April 2027.", FACTS | {"due_date": "03/04/2027"}
    with pytest.raises(CannotCheck, match="2027-04-03 or 2027-03-04"):
        look(text, facts)
    assert look(text, facts, date_order="DMY").outcome == "passed"
    assert look(text, facts, date_order="MDY").outcome == "failed"
    assert look("INV-2026-0412 is due 03/04/2027.", FACTS | {"due_date": "2027-04-03"}).outcome == "unsure"


@pytest.mark.parametrize(
    "due", ["15.01.2027", "1/15/27", "15 Jan 2027", "2027年1月15日", "20270115", "2027.01.15"]
)
def test_facts_may_spell_a_date_anyhow(due):
    assert look(RIGHT, FACTS | {"due_date": due}).outcome == "passed"


@pytest.mark.parametrize(
    "extra", ["We spoke on 3 December.", "See order PO-55512.", "IBAN GB82WEST12345698765432"]
)
def test_what_the_facts_cannot_back_is_unsure(extra):
    assert look(RIGHT + extra).outcome == "unsure"


def test_limits():
    assert look("Subject: only\n").outcome == "skipped"
    assert "more than 250,000" in look("word " * 51_000).findings[0].message
    with pytest.raises(PolicyError, match="empty phrase"):
        Gate(use("email", forbid=[" "]))


@given(st.integers(-400, 400), st.sampled_from(["%d %B %Y", "%A, %b %d, %Y", "%Y-%m-%d", "%d.%m.%Y"]))
def test_only_the_right_day_passes(shift, spelling):
    said = (FACTS["due_date"] + timedelta(shift)).strftime(spelling)
    assert look(RIGHT.replace("15 January 2027", said)).outcome == ("failed" if shift else "passed")


PIECES = json.loads(
    r"""["<p>", "</p>", "<a href='", "'>", "[", "](", ")", "|", "\n", "\r\n", " ", "**", "&amp;",
    "Subject:", "To: ", "Dear ", "INV-2026-0412", "15 January", " due ", "Monday ",
    "https://", "@", "x.com", "DE89", "1111", "様", "password: ", "None", "{", "}",
    "Content-Type: text/html\n", "=?utf-8?b?", "?=", "<td hidden>", "\u0000", "²"]"""
)


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
@settings(max_examples=500)
def test_any_text_gets_a_verdict_whose_spans_are_inside_it(text):
    for finding in look(text).findings:
        assert finding.span is None or 0 <= finding.span[0] <= finding.span[1] <= len(text)
