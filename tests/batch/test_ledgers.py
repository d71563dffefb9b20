from pathlib import Path

import pytest

from tests.batch.samples import (
    ANA,
    BO,
    HEADER,
    LEDGERS,
    TODAY,
    letters,
    outcomes,
    workbook,
)


@pytest.mark.parametrize(
    "ledger",
    [
        "Customer,Email,Invoice,Due date,Total,Paid,Currency\n"
        'Ana,a@a.example,A-101,2027-01-15,"1,250.00",200,EUR',
        "Open items\n\nKunde;E-Mail;Rechnung;Fällig;Betrag;Bezahlt;Währung\n\n"
        "Ana;a@a.example;A-101;15.01.2027;1.250,00;200,00-;EUR\nSumme;;;;1.250,00;200,00-;\n",
        "CLIENT\tE-mail\tInvoice No.\tDue\tAmount\tPaid\n"
        "Ana\ta@a.example\tA-101\tJan 15, 2027\t€1,250\t200.00 CR",
        "Customer;Email;Invoice;Due;Amount;Currency\nAna;a@a.example;A-101;15/01/2027;1.250,00;eur\n"
        "ANA ;;A-101;;200,00-;EUR\n",
        "Customer,Email,Invoice,Due,Total,Paid,Currency\nAna,a@a.example,A-101,46402,1250,200,EUR",
        "Customer,Email,Invoice,Due,Balance,Currency\nAna,a@a.example,A-101,1/15/27,1050,EUR",
    ],
)
def test_a_ledger_as_it_is_really_saved(batch, ledger):
    code, report = batch(ledger)
    assert (code, list(report), report["Ana"]["amount"]) == (0, ["Ana"], "1050.00")
    assert "A-101, due 15 January 2027: €1,050.00" in letters()[0].get_content()


@pytest.mark.parametrize("total", ["", "n/a"])
def test_an_invoice_without_its_total_is_no_payment(batch, total):
    rows = f"Ana,a@a.example,A-1,2027-01-15,{total},200,EUR\nAna,a@a.example,A-2,2027-01-15,300,0,EUR"
    code, report = batch(f"Customer,Email,Invoice,Due date,Total,Paid,Currency\n{rows}")
    assert (code, report["Ana"]["status"], letters()) == (1, "held", [])


def test_own_column_names_and_encoding(batch):
    ledger = "往来单位,邮箱,单据,应收,币种\n明远贸易,a@a.example,FP-118,8600,CNY\n"
    options = ["--column", "customer=往来单位", "--column", "invoice=单据", "--column", "total=应收"]
    code, report = batch(ledger, *options, "--encoding", "gb18030", encoding="gb18030")
    assert (code, report["明远贸易"]["amount"]) == (0, "8600.00")
    assert outcomes(batch(ledger, *options, encoding="gb18030")[1]) == outcomes(report)
    code, message = batch(ledger, *options, "--encoding", "utf-8", encoding="gb18030")
    assert code == 2
    assert "encoding" in message


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Ana,ana@a.example,A-102,2027-01-15,ask Bo,,EUR", "line 4"),
        ("Ana,ana@a.example,A-102,2027-01-15,,,EUR", "is empty"),
        ("Ana,ana@a.example,A-102,2027-02-30,50,,EUR", "not a day"),
        ("Ana,ana@a.example,A-102,03/04/2027,50,,EUR", "date_order"),
        ("Ana,ana@a.example,A-102,2027-01-15,50,,USD", "EUR and USD"),
        ("Ana,ana@a.example,A-102,2027-01-15,$50,,EUR", "$"),
        ("Ana,ana@a.example,A-101,2027-01-15,860,400,EUR", "also on line 2"),
        ("Ana,ana@a.example,A-102,2027-01-15,1,250.00,0,EUR", "line 4"),
        ("Ana,ana@a.example,A-102,2027-01-15,50,-20,EUR", "refund"),
        ("Ana,ana@a.example,,2027-01-15,50,,EUR", "is empty"),
        ("Ana,other@a.example,A-102,2027-01-15,50,,EUR", "other@a.example"),
        ('Ana,"ana@a.example\nBcc: x@x.example",A-102,2027-01-15,50,,EUR', "not an email address"),
        (",ana@a.example,A-102,2027-01-15,50,,EUR", "no customer"),
    ],
)
def test_a_bad_row_holds_its_customer_and_no_other(batch, row, cause):
    code, report = batch(HEADER + ANA + BO + row)
    assert (code, report["Ana"]["status"], report["Bo"]["status"]) == (1, "held", "ready")
    assert cause in " ".join(report["Ana"]["findings"])
    assert [mail["To"] for mail in letters()] == ["bo@b.example"]


def test_credits_count_and_who_owes_nothing_gets_nothing(batch):
    rows = "Ana,,CN-7,,60.00 CR,,EUR\nAna,,A-100,2026-12-01,75,75,USD\nBo,,CN-8,,(150.00),,EUR\n"
    code, report = batch(HEADER + ANA + BO + rows + "Cy,,C-301,2027-01-15,20,20,EUR\n")
    assert code == 0
    assert [(row["status"], row["amount"]) for row in report.values()] == [
        ("ready", "400.00"),
        ("settled", "-50.00"),
        ("settled", "0.00"),
    ]
    (mail,) = letters()
    assert "A-100" not in mail.get_content()


@pytest.mark.parametrize(
    ("ledger", "options", "cause"),
    [
        ("", [], "ledger.csv"),
        (HEADER, [], "ledger.csv"),
        (HEADER.replace("Customer", "Who") + ANA, [], "--column customer="),
        (HEADER + ANA, ["--column", "due=Due dat"], "did you mean 'Due date'"),
        (HEADER + ANA, ["--column", "dew=Due date"], "ROLE=NAME"),
        (HEADER + ANA, ["--encoding", "klingon"], "klingon"),
        (HEADER + ANA, ["--out", "t.txt"], "cannot write"),
    ],
)
def test_bad_input_names_its_cause(batch, ledger, options, cause):
    code, message = batch(ledger, *options)
    assert code == 2
    assert cause in message


@pytest.mark.parametrize("as_workbook", [False, True])
def test_xero(batch, as_workbook):
    text = (LEDGERS / "xero.csv").read_text()
    code, report = batch(workbook(text) if as_workbook else text, template=False)
    assert (code, outcomes(report)) == (
        0,
        {
            "Harbour Joinery": ("ready", "680.00"),
            "Kestrel Labs": ("settled", "0.00"),
            "Redwood Dental": ("ready", "1750.00"),
        },
    )
    assert report["Harbour Joinery"]["left_out"] == ["INV-0050: not due until 2027-02-24"]
    assert report["Kestrel Labs"]["left_out"] == ["INV-0044: Awaiting Approval", "INV-0045: Deleted"]


@pytest.mark.parametrize("as_workbook", [False, True])
@pytest.mark.parametrize("name", ["open-invoices", "aging", "desktop"])
def test_quickbooks(batch, name, as_workbook):
    text = (LEDGERS / f"quickbooks-{name}.csv").read_text()
    contacts = LEDGERS / "quickbooks-contacts.csv"
    if as_workbook:
        text, contacts = workbook(text), workbook(contacts.read_text(), "contacts.xlsx")
    code, report = batch(text, "--contacts", contacts, template=False)
    assert (code, outcomes(report)) == (
        0,
        {
            "Birch Bakery": ("ready", "1150.00"),
            "Cedar Estates": ("ready", "345.50"),
            "Cedar Estates:Unit 4": ("ready", "80.00"),
            "Total Fitness": ("ready", "600.00"),
        },
    )
    sent = {mail["To"]: mail.get_content() for mail in letters()}
    sign = "" if as_workbook or name == "desktop" else "$"
    assert f"pay {sign}1,150.00" in sent["ap@birch.example"]
    assert f"pay {sign}80.00" in sent["tenant@unit4.example"]


def test_a_report_without_addresses_asks_for_contacts(batch):
    ledger = LEDGERS / "quickbooks-open-invoices.csv"
    code, message = batch(ledger)
    assert (code, "--contacts" in message) == (2, True)
    Path("c.csv").write_text("Customer,Email\nBirch Bakery,a@a.example\nBirch Bakery,b@b.example\n")
    report = batch(ledger, "--contacts", "c.csv")[1]
    assert "different email addresses" in report["Birch Bakery"]["findings"][0]
    assert report["Total Fitness"]["findings"] == ["c.csv gives no email address"]
    assert letters() == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_datev(batch, encoding):
    ledger, contacts = ((LEDGERS / f"datev{end}.csv").read_text("utf-8") for end in ("", "-contacts"))
    Path("c.csv").write_text(contacts, encoding)
    code, report = batch(ledger, "--contacts", "c.csv", encoding=encoding, template=False)
    assert (code, outcomes(report)) == (
        0,
        {
            "Bäckerei Müller": ("ready", "2280.00"),
            "Größl & Söhne KG": ("ready", "2000.00"),
            "Weiß GmbH": ("settled", "-25.00"),
            "Holz Huber": ("settled", "0.00"),
        },
    )
    assert report["Bäckerei Müller"]["currency"] == "EUR"
    assert ["Guten Tag" in mail.get_content() for mail in letters()] == [True, False]
    report = batch(ledger.replace("2.480,00", "2.400,00"), "--contacts", "c.csv")[1]
    assert "do not give the balance" in report["Bäckerei Müller"]["findings"][0]


def test_postings_whose_balance_has_no_sign_and_whose_account_has_no_name(batch):
    ledger = "Konto;Belegfeld 1;Sollbetrag;Habenbetrag;Saldo\n10000;1;900,00;;900,00\n10000;2;;200,00;200,00"
    Path("c.csv").write_text("Konto;E-Mail\n10000;a@a.example")
    assert "name of customer 10000" in batch(ledger, "--contacts", "c.csv")[1]["#10000"]["findings"][0]
    head = "Konto;Name (Adressattyp Unternehmen);Name (Adressattyp natürl. Person);E-Mail"
    Path("c.csv").write_text(f"{head}\n10000;;Weiß;a@a.example", "utf-8")
    assert outcomes(batch(ledger, "--contacts", "c.csv")[1]) == {"Weiß": ("ready", "700.00")}


def test_a_running_balance_is_not_added_up(batch):
    rows = ["A-1,500,,500", "A-2,300,,800", "A-1,,200,600"]
    ledger = "Customer,Email,Invoice,Debit,Credit,Balance\n" + "".join(f"Ana,a@a.example,{r}\n" for r in rows)
    assert outcomes(batch(ledger, "--currency", "EUR")[1]) == {"Ana": ("ready", "600.00")}


def marked(heading, first, second, amount="200"):
    """An invoice of 500, and a row that the second value marks."""
    return (
        f"Customer,Email,Invoice,Amount,Currency,{heading}\n"
        f"Ana,a@a.example,A-101,500,USD,{first}\nAna,a@a.example,A-102,{amount},USD,{second}\n"
    )


@pytest.mark.parametrize("amount", ["200", "-200"])
@pytest.mark.parametrize(
    ("heading", "debt", "credit"),
    [
        ("Type", "Invoice", "Credit Note"),
        ("S/H", "S", "H"),
        ("Dr/Cr", "DR", "cr"),
        ("Belegart", "Rechnung", "Gutschrift"),
        ("Status", "Open", "CREDIT"),
        ("Transaction Type", "", "Payment"),
        ("Status,Doc type", "Open,INV", "Open,Credit memo"),
        ("类型", "发票", "红字发票"),
    ],
)
def test_a_credit_is_taken_off(batch, heading, debt, credit, amount):
    assert outcomes(batch(marked(heading, debt, credit, amount))[1]) == {"Ana": ("ready", "300.00")}


@pytest.mark.parametrize(
    ("heading", "debt", "other"),
    [
        ("Type", "Invoice", "Quote"),
        ("Status", "Overdue", "Deleted"),
        ("Status", "Awaiting Payment", "Awaiting Approval"),
        ("Status,Approval status", "Unpaid,Approved", "Unpaid,Draft"),
        ("Status", "Open", "In dispute"),
        ("Disputed", "no", "yes"),
        ("Mahnsperre", "0", "1"),
        ("Notes", "", "Disputed"),
        ("Status", "Overdue", "Not yet due"),
        ("Due date", TODAY, "2027-02-02"),
    ],
)
def test_what_is_no_debt_to_chase_is_left_out_and_named(batch, heading, debt, other):
    report = batch(marked(heading, debt, other))[1]
    assert outcomes(report) == {"Ana": ("ready", "500.00")}
    assert report["Ana"]["left_out"][0].startswith("A-102: ")
    assert "A-102" not in letters()[0].get_content()


@pytest.mark.parametrize(
    ("heading", "debt", "other"),
    [
        ("Type", "Invoice", "Retainer"),
        ("Status", "Open", "With solicitor"),
        ("S/H", "S", "X"),
        ("Category", "Services", "Credit note"),
        ("Stage", "Live", "Deleted"),
        ("Kz", "S", "H"),
    ],
)
def test_any_other_value_holds_the_customer_until_the_settings_explain_it(batch, heading, debt, other):
    ledger = marked(heading, debt, other)
    code, report = batch(ledger)
    assert (code, report["Ana"]["status"], letters()) == (1, "held", [])
    assert f"'{other}' under '{heading}'" in report["Ana"]["findings"][0]
    for meaning, amount in {"debt": "700.00", "credit": "300.00", "ignore": "500.00"}.items():
        Path("batch.yaml").write_text(f"values: {{{other}: {meaning}}}")
        assert outcomes(batch(ledger)[1]) == {"Ana": ("ready", amount)}


def test_the_settings_can_chase_what_is_disputed_or_not_due(batch):
    ledger = marked("Status,Due date", "Disputed,2027-01-15", "Open,2027-03-01")
    assert outcomes(batch(ledger)[1]) == {"Ana": ("deferred", "0.00")}
    assert outcomes(batch(ledger, "--today", "2027-03-01")[1]) == {"Ana": ("ready", "200.00")}
    Path("batch.yaml").write_text("chase: [disputed, not_due]")
    assert outcomes(batch(ledger)[1]) == {"Ana": ("ready", "700.00")}


def test_a_payment_on_an_invoice_that_is_not_due_stays_with_it(batch):
    rows = "Ana,,A-102,2027-03-01,300,,EUR\nAna,,A-102,,-100,,EUR\n"
    assert outcomes(batch(HEADER + ANA + rows)[1]) == {"Ana": ("ready", "460.00")}


def test_an_empty_balance_is_not_the_whole_total(batch):
    report = batch(marked("Balance", "500", ""))[1]
    assert "'Balance' is empty" in report["Ana"]["findings"][0]


@pytest.mark.parametrize(
    ("heading", "first", "second", "cause"),
    [
        ("Status", "Open", "Partially paid", "not how much"),
        ("Payment date", "", "2027-01-20", "not how much"),
        ("Paid,Credits", "0,0", "0,50", "'Credits' may lessen"),
        ("Paid,Credit", "0,", "10,50", "'Credit' may lessen"),
        ("Notes", "", "Credit note for damaged goods", "may mean"),
        ("Type,Status,Notes", "Invoice,Open,", "Invoice,Open,Quantity disputed by Ana", "may mean"),
        ("Type,Status", "Invoice,Open", "Credit note,With auditor", "With auditor"),
        ("S/H,Saldo,S/H", "S,500,S", "S,20,H", "another as a credit"),
        ("Balance", "500", "700", "running balance"),
        ("Type,Balance", "Invoice,500", "Payment,300", "running balance"),
    ],
)
def test_a_sign_that_less_is_owed_holds_the_customer(batch, heading, first, second, cause):
    report = batch(marked(heading, first, second))[1]
    assert (report["Ana"]["status"], letters()) == ("held", [])
    assert cause in " ".join(report["Ana"]["findings"])


@pytest.mark.parametrize("payment", ["400", "-400", "500"])
def test_a_running_balance_that_could_be_what_is_left_of_a_payment(batch, payment):
    ledger = marked("Type,Balance", "Invoice,500", f"Payment,{500 - abs(int(payment))}", payment)
    assert "running balance" in batch(ledger)[1]["Ana"]["findings"][0]
    assert batch(ledger, "--column", "open=", "--column", "paid=")[1]["Ana"]["amount"] == (
        "0.00" if payment == "500" else "100.00"
    )


def test_a_payment_that_is_given_twice_is_not_taken_off_twice(batch):
    report = batch(HEADER + ANA + "Ana,,A-101,,-400,,EUR")[1]
    assert "payment of line 3 again" in report["Ana"]["findings"][0]
    assert outcomes(batch(HEADER + ANA + "Ana,,A-101,,-60,,EUR")[1]) == {"Ana": ("ready", "400.00")}


def test_a_credit_note_that_only_its_number_shows(batch):
    ledger = HEADER + ANA + "Ana,,CN-7,,60,,EUR"
    assert "'CN' under 'Invoice'" in batch(ledger)[1]["Ana"]["findings"][0]
    for meaning, amount in {"credit": "400.00", "debt": "520.00"}.items():
        Path("batch.yaml").write_text(f"values: {{CN: {meaning}}}")
        assert outcomes(batch(ledger)[1]) == {"Ana": ("ready", amount)}


def test_a_word_that_agrees_with_the_figures_holds_nobody(batch):
    assert outcomes(batch(marked("Notes", "", "Credit note", "-200"))[1]) == {"Ana": ("ready", "300.00")}
    assert outcomes(batch(marked("Status,Paid", "Open,", "Partial,50"))[1]) == {"Ana": ("ready", "650.00")}


def test_xero_with_fewer_columns_and_a_credit_note_that_is_partly_used(batch):
    head = "*ContactName,EmailAddress,*InvoiceNumber,Total,InvoiceAmountPaid,InvoiceAmountDue,Currency,Type\n"
    invoice, credit = "INV-1,900,100,800,NZD,Sales invoice", "CN-2,-300,0,-120,NZD,Sales credit note"
    rows = [f"Ana,a@a.example,{row}\n" for row in (invoice, credit, invoice, credit)]
    assert outcomes(batch(head + "".join(rows))[1]) == {"Ana": ("ready", "680.00")}
    unnumbered = "Ana,a@a.example,,-50,0,-50,NZD,Sales prepayment\n"
    assert "may repeat" in batch(head + rows[0] + unnumbered * 2)[1]["Ana"]["findings"][0]


def test_quickbooks_asks_in_the_invoices_own_currency(batch):
    head = "Customer,Email,Transaction Type,Num,Amount,Open Balance,Currency,Foreign Open Balance"
    rows = [head, "Ana,a@a.example,Invoice,1,1100,550,EUR,500", "Bo,b@b.example,Invoice,2,90,90,USD,90"]
    assert outcomes(batch("\n".join(rows))[1]) == {"Ana": ("ready", "500.00"), "Bo": ("ready", "90.00")}
    assert "€500.00" in letters()[0].get_content()
    without = "\n".join(row.rpartition(",")[0] for row in rows)
    report = batch(without, "--currency", "USD")[1]
    assert outcomes(report) == {"Ana": ("held", None), "Bo": ("ready", "90.00")}
    assert "Foreign Open Balance" in report["Ana"]["findings"][0]


def test_groups_may_be_headed_in_the_customers_column(batch):
    Path("c.csv").write_text("Name,Company,Email\nAna,Ana Trading,a@a.example\n")
    rows = 'Customer,Transaction Type,Num,Open Balance\nAna,,,\n,Invoice,1,$70\nTotal for Ana,,,"$70"'
    assert outcomes(batch(rows, "--contacts", "c.csv")[1]) == {"Ana": ("ready", "70.00")}
