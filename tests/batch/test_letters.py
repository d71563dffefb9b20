import re
import shutil
from pathlib import Path

import pytest

from lastlook_hooks.apps.batch.markdown import render
from lastlook_hooks.hosts.cli import main
from tests.batch.samples import (
    ANA,
    BO,
    HEADER,
    LINE,
    RIGHT,
    TEMPLATE,
    TODAY,
    letters,
)
from tests.data import ROOT


def test_the_example_runs_without_a_key(capsys):
    shutil.copytree(ROOT / "examples/invoice-email", ".", dirs_exist_ok=True, ignore=lambda *_: ["outbox"])
    assert main(["batch", "ledger.csv", "--template", "reminder.txt", "--today", TODAY]) == 1
    printed = capsys.readouterr()
    assert all(line in printed.out for line in ("3 ready", "1 held", "1 with nothing to pay", "siehe Notiz"))
    assert "4/4" in printed.err
    asked = {
        mail["To"]: re.search(r"(?:amount due is|Bitte \D*) (\S*\d)", mail.get_content())[1]
        for mail in letters()
    }
    assert asked == {
        "accounts@harbour.example": "€460.00",
        "buchhaltung@mueller.example": "3.340,50",
        "office@redwood.example": "€7,600.00",
    }


def test_the_file_says_exactly_what_was_verified(batch, serve):
    serve(RIGHT)
    assert batch(HEADER + ANA, template=False)[0] == 0
    (mail,) = letters()
    assert f"Subject: {mail['Subject']}\n\n{mail.get_content()}".splitlines() == RIGHT.splitlines()
    assert mail["To"] == "ana@a.example"


@pytest.mark.parametrize(
    ("draft", "finding"),
    [
        (RIGHT.replace("460", "860"), "860"),
        (RIGHT + "\nAnother €35.00 applies.", "35"),
        (RIGHT.replace("\n\nHello", "\nBcc: ana@a.example\n\nHello"), "no other header"),
        (RIGHT + "<br><!-- pay €9,000 -->", "without HTML"),
    ],
)
def test_a_draft_that_is_not_accepted_is_held_with_its_findings(batch, serve, draft, finding):
    serve(draft)
    code, report = batch(HEADER + ANA, template=False)
    assert (code, report["Ana"]["status"], letters()) == (1, "held", [])
    findings, _, kept = Path(report["Ana"]["file"]).read_text(encoding="utf-8").partition("The best draft")
    assert finding in findings
    assert draft in kept


def test_a_model_is_given_the_ready_sentences_in_the_customers_language(batch, serve):
    def write(body):
        brief = body["messages"][0]["content"]
        assert "Write it in German." in brief
        assert TODAY in brief
        line, pay = (re.search(pattern, brief)[0] for pattern in (r"Rechnung A-101.*", r"Bitte .*460,00.*"))
        return f"Betreff: Zahlungserinnerung\n\nGuten Tag Ana,\n\n{line}\n\n{pay}\n\nViele Grüße"

    model = serve(write)
    report = batch(f"Language,{HEADER}Deutsch,{ANA}", template=False)[1]
    assert (report["Ana"]["findings"], len(model.requests)) == ([], 1)
    assert letters()[0]["Subject"] == "Zahlungserinnerung"


@pytest.mark.parametrize(
    ("language", "greeting", "amount"),
    [
        ("", "Dear Ana", "€1,234.50"),
        ("en-US", "Dear Ana", "€1,234.50"),
        ("German", "Guten Tag Ana", "1.234,50"),
        ("de_CH", "Guten Tag Ana", "234.50"),
        ("français", "Bonjour Ana", "234,50"),
        ("ES", "Buenos días, Ana", "234,50"),
        ("pt-BR", "Olá, Ana", "1.234,50"),
        ("中文", "Ana，您好", "1,234.50"),
        ("ja", "Ana 様", "1,234.50"),
    ],
)
def test_the_built_in_letter_is_in_the_customers_language(batch, language, greeting, amount):
    Path("batch.yaml").write_text("sender: Acme <a@acme.example>\nfacts: {iban: DE89 3704 0044 0532 0130 00}")
    rows = f"{language},{ANA}{language},Ana,,A-102,2027-01-20,800,,EUR\n,Ana,,CN-7,,-25.50,,EUR"
    report = batch(f"Language,{HEADER}{rows}", template=False)[1]
    assert report["Ana"]["findings"] == []
    text = letters()[0].get_content()
    assert all(part in text for part in (greeting, amount, "A-101", "A-102", "CN-7", "DE89 3704", "Acme"))


def test_a_template_has_translations(batch):
    Path("t.de.txt").write_text("Betreff: Offene Posten\n\n$invoices\n\nEs fehlen uns noch $amount.\n")
    rows = f"de,{ANA}en,{BO}Klingonese,Cy,c@c.example,C-301,2027-01-20,5,,EUR"
    report = batch(f"Language,{HEADER}{rows}")[1]
    assert "'Klingonese' is no language" in report["Cy"]["findings"][0]
    german, english = (mail.get_content() for mail in letters())
    assert re.search(r"Rechnung A-101.*15\. Januar 2027(?s:.*)noch 460,00\s€", german)
    assert "The amount due is €100.00" in english


def test_a_template_in_a_language_that_we_lack(batch):
    text = "Gentile $customer,\n\nrisultano aperte:\n\n$invoices\n\nIl totale da pagare è $amount.\n"
    Path("t.it.txt").write_text(text, "utf-8")
    report = batch(f"Language,{HEADER}it,{ANA}pl,{BO}")[1]
    assert [row["findings"] for row in report.values()] == [[], []]
    italian, other = (mail.get_content() for mail in letters())
    assert ("pagare è €460.00" in italian, "amount due is €100.00" in other) == (True, True)


OWN_WORDS = "We may charge interest on late payments, and refunds are issued within a few days.\n"


def test_a_templates_own_words_are_not_doubted_and_a_models_are(batch, serve):
    Path("t.txt").write_text(TEMPLATE + OWN_WORDS)
    assert batch(HEADER + ANA.replace("Ana", "Refund Kings"))[1]["Refund Kings"]["findings"] == []
    serve(f"{RIGHT}\n\n{OWN_WORDS}")
    assert batch(HEADER + ANA, template=False)[1]["Ana"]["status"] == "held"


@pytest.mark.parametrize(
    ("more", "cause"), [("Please pay €35.00.", "35"), ("Account $customer_id", "no such")]
)
def test_a_template_can_still_be_wrong(batch, more, cause):
    Path("t.txt").write_text(TEMPLATE + more)
    assert cause in " ".join(batch(HEADER + ANA)[1]["Ana"]["findings"])


def test_markdown_becomes_a_text_and_an_html_body(batch, serve):
    Path("batch.yaml").write_text("facts: {website: 'https://acme.example/a?b=1&c=2'}")
    body = f"## Hello <Ana> & all\n\n{LINE}\n\nPlease pay **€460.00**.\n\n"
    serve(f"**Subject:** A *friendly* note\n\n{body}See [our site](https://acme.example/a?b=1&c=2).\nThanks")
    assert batch(HEADER + ANA, template=False)[1]["Ana"]["findings"] == []
    (mail,) = letters()
    text, html = (mail.get_body([kind]).get_content().replace("\r", "") for kind in ("plain", "html"))
    assert mail["Subject"] == "A friendly note"
    assert text == (
        f"Hello <Ana> & all\n\n{LINE}\n\nPlease pay €460.00.\n\n"
        "See our site (https://acme.example/a?b=1&c=2).\nThanks\n"
    )
    for part in (
        "&lt;Ana&gt; &amp; all</h2>",
        "<strong>€460.00</strong>",
        "<li>Invoice",
        'c=2">our site</a>',
    ):
        assert part in html


def test_markdown_keeps_every_number():
    text, html = render("| No | Sum |\n|---|--:|\n| A-1 | \\$5 |\n\n3. one\n15. two\n\n[1]: 460")
    assert text == "No | Sum\nA-1 | $5\n\n3. one\n15. two\n\n[1]: 460\n"
    assert all(part in html for part in ("<table>", '<li value="15">', "[1]: 460"))


@pytest.mark.parametrize("language", ["en", "de", "es", "fr", "ja", "pt", "zh"])
def test_the_built_in_letter_passes_with_short_numbers_and_a_credit(batch, language):
    rows = f"Ana,a@a.example,1,900,EUR,{language}\nAna,a@a.example,2,-200,EUR,{language}"
    code, report = batch(f"Customer,Email,Invoice,Total,Currency,Language\n{rows}", template=False)
    assert (code, report["Ana"]["findings"]) == (0, [])


def test_a_template_cannot_promise_an_attachment(batch):
    Path("t.txt").write_text("Dear $contact,\n\n$invoices\n\n$pay A copy is attached.")
    code, report = batch("Customer,Email,Invoice,Total,Currency\nAna,a@a.example,A-101,900,EUR")
    assert (code, "no attachment" in report["Ana"]["findings"][0]) == (1, True)
