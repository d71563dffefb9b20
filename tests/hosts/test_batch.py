import json
import re
import shutil
import sqlite3
from email import message_from_bytes, policy
from pathlib import Path

import pytest

from lastlook.testing import ScriptedModel
from lastlook_hooks.apps.batch import outbox
from lastlook_hooks.hosts.cli import main
from tests.data import ROOT

HEADER = "Customer,Email,Invoice,Due date,Total,Paid,Currency\n"
ANA = "Ana,ana@a.example,A-101,2027-01-15,860.00,400.00,EUR\n"
BO = "Bo,bo@b.example,B-201,2027-01-20,100.00,,EUR\n"
TEMPLATE = "Subject: Reminder for $customer\n\nHello,\n\n$invoices\n\nThe amount due is $amount.\n"
RIGHT = (
    "Subject: Rückstand\n\nHello,\n\nOn invoice A-101, €460.00 is still due.\n.\nFrom us, grüße " + "= " * 60
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.txt").write_text(TEMPLATE)


@pytest.fixture
def batch(capsys):
    """Runs the command on this ledger; gives the exit code and each customer's line of the report."""

    def run(ledger, *options, template=True, encoding="utf-8"):
        Path("ledger.csv").write_bytes(ledger.encode(encoding))
        code = main(["batch", "ledger.csv", "--json", *(["--template", "t.txt"] * template), *options])
        printed = capsys.readouterr()
        if not printed.out:
            return code, printed.err
        return code, {row["customer"]: row for row in json.loads(printed.out)["customers"]}

    return run


@pytest.fixture
def serve(monkeypatch):
    from contextlib import ExitStack

    with ExitStack() as stack:

        def start(*replies):
            model = ScriptedModel(*replies)
            monkeypatch.setenv("OPENAI_BASE_URL", stack.enter_context(model.serve()))
            monkeypatch.setenv("OPENAI_API_KEY", "none")
            if not Path("lastlook.yaml").exists():
                Path("lastlook.yaml").write_text("models: {writer: {model: scripted}}")
            return model

        yield start


def letters():
    paths = sorted(Path("outbox").glob("*.eml"))
    return [message_from_bytes(path.read_bytes(), policy=policy.default) for path in paths]


def test_the_example_runs_without_a_key(capsys):
    shutil.copytree(ROOT / "examples/invoice-email", ".", dirs_exist_ok=True, ignore=lambda *_: ["outbox"])
    assert main(["batch", "ledger.csv", "--template", "reminder.txt"]) == 1
    printed = capsys.readouterr()
    assert all(line in printed.out for line in ("3 ready", "1 held", "1 with nothing to pay", "siehe Notiz"))
    assert "4/4" in printed.err
    asked = {mail["To"]: re.search(r"amount due is (\S+)\.", mail.get_content())[1] for mail in letters()}
    assert asked == {
        "accounts@harbour.example": "€460.00",
        "buchhaltung@mueller.example": "€3,340.50",
        "office@redwood.example": "€7,600.00",
    }


def test_the_example_runs_against_a_server(serve):
    def write(body):
        """Asks for the whole total at first, as models do, and for what is open once corrected."""
        facts = json.loads(re.search(r"<facts>\n(.*)\n</facts>", body["messages"][0]["content"])[1])
        items = facts["invoices"]
        revised = len(body["messages"]) > 1
        amount = facts["amount"] if revised else sum(float(item["total"]) for item in items)
        lines = [f"- {i['number']}" + (f", due {i['due_date']}" if "due_date" in i else "") for i in items]
        return "\n".join(["Subject: Reminder", "", *lines, "", f"Please pay €{amount} to {facts['iban']}."])

    shutil.copytree(ROOT / "examples/invoice-email", ".", dirs_exist_ok=True, ignore=lambda *_: ["outbox"])
    model = serve(write)
    assert main(["batch", "ledger.csv"]) == 1
    assert [re.search(r"pay €(\S+)", mail.get_content())[1] for mail in letters()] == [
        "3340.50",
        "460.00",
        "7600.00",
    ]
    assert len(model.requests) == 6
    assert main(["batch", "ledger.csv"]) == 1
    assert len(model.requests) == 6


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
    code, message = batch(ledger, *options, encoding="gb18030")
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


def test_file_names_are_safe_and_distinct(batch):
    names = ["../A/B", "A B", "A:B", "CON", "?", "Ä" * 200]
    ledger = "".join(f"{name},a@a.example,A-10{n},2027-01-15,10,,EUR\n" for n, name in enumerate(names))
    assert batch(HEADER + ledger)[0] == 0
    assert len(letters()) == len(list(Path().rglob("*.eml"))) == len(names)


def redone(report):
    return [name for name, row in report.items() if not row["unchanged"] and row["status"] != "settled"]


def test_a_second_run_redoes_only_what_changed(batch):
    assert redone(batch(HEADER + ANA + BO)[1]) == ["Ana", "Bo"]
    assert redone(batch(HEADER + BO + "\n" + ANA.replace("860.00", "860"))[1]) == []
    assert redone(batch(HEADER + ANA.replace("400", "500") + BO)[1]) == ["Ana"]
    assert "€360.00" in letters()[0].get_content()
    Path("lastlook.yaml").write_text("verifiers: [{use: email, forbid: [amount due]}]")
    assert redone(batch(HEADER + ANA.replace("400", "500") + BO)[1]) == ["Ana", "Bo"]
    assert letters() == []
    assert redone(batch(HEADER + ANA.replace("400", "500") + BO, "--retry")[1]) == ["Ana", "Bo"]


@pytest.mark.parametrize("now", ["", ANA.replace("400", "860"), ANA.replace("400.00", "some")])
def test_no_stale_reminder_stays(batch, now):
    batch(HEADER + ANA + BO)
    Path("outbox/mine.eml").write_text("To: me@me.example\n")
    batch(HEADER + now + BO)
    assert [mail["To"] for mail in letters()] == ["bo@b.example", "me@me.example"]


def test_an_edited_reminder_is_set_aside(batch):
    path = Path(batch(HEADER + ANA)[1]["Ana"]["file"])
    checked = path.read_bytes()
    path.write_bytes(checked.replace(b"460", b"999"))
    batch(HEADER + ANA)
    assert path.read_bytes() == checked
    assert [b"999.00" in aside.read_bytes() for aside in Path("outbox/held").iterdir()] == [True]


def test_a_model_error_is_tried_again(batch, serve):
    serve((400, "no such model"), RIGHT)
    code, report = batch(HEADER + ANA, template=False)
    assert (code, report["Ana"]["status"]) == (3, "error")
    assert batch(HEADER + ANA, template=False)[1]["Ana"]["status"] == "ready"
    assert list(Path("outbox/held").iterdir()) == []


def test_an_interrupted_run_goes_on_where_it_stopped(batch, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    batch(HEADER + ANA + BO)
    changed = HEADER + ANA.replace("400", "500") + BO.replace("100", "90")
    with monkeypatch.context() as patch:
        patch.setattr(outbox, "_write", interrupt)
        assert batch(changed, "--jobs", "1")[0] == 3
    assert letters() == []
    assert redone(batch(changed)[1]) == ["Bo"]
    assert len(letters()) == 2


def test_a_newer_state_is_refused_and_left_alone(batch):
    batch(HEADER + ANA)
    state = sqlite3.connect(Path("outbox", outbox.STATE))
    state.execute("PRAGMA user_version = 2")
    state.close()
    code, message = batch(HEADER + BO)
    assert (code, "format 2" in message, letters()[0]["To"]) == (2, True, "ana@a.example")


def test_two_runs_cannot_share_a_folder(batch):
    with outbox.open_outbox(Path("outbox")):
        assert "another batch" in batch(HEADER + ANA)[1]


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
