import json
import os
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from lastlook_hooks.apps.batch import outbox
from tests.batch.samples import (
    ANA,
    BO,
    HEADER,
    LEDGERS,
    RIGHT,
    TEMPLATE,
    TODAY,
    letters,
)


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
    def interrupt(path, content, write=outbox._write):
        if path.suffix == ".eml":
            raise KeyboardInterrupt
        write(path, content)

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
    state.execute("PRAGMA user_version = 3")
    state.close()
    code, message = batch(HEADER + BO)
    assert (code, "format 3" in message, letters()[0]["To"]) == (2, True, "ana@a.example")


def test_two_runs_cannot_share_a_folder(batch):
    with outbox.open_outbox(Path("outbox")):
        assert "another batch" in batch(HEADER + ANA)[1]


def test_a_name_outside_ascii_under_an_ascii_locale(batch):
    batch(
        HEADER.replace("Customer", "Käufer") + ANA.replace("Ana", "Müller 明远"),
        "--column",
        "customer=Käufer",
    )
    before = {*Path("outbox").iterdir()}
    plain = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-c", "from lastlook_hooks.hosts.cli import main; exit(main())", "batch"]
    options = ["ledger.csv", "--today", TODAY, "--column", "customer=Käufer"]
    done = subprocess.run([*command, *options], env=plain, capture_output=True, text=True)
    assert (done.returncode, "1 ready" in done.stdout) == (0, True), done.stderr
    assert {*Path("outbox").iterdir()} == {*before, Path("outbox/withdrawn")}


@pytest.mark.parametrize("second", [BO, ANA.replace("A-101", "Z-900")])
def test_a_second_ledger_does_not_take_the_first_ones_place(batch, second):
    first = Path(batch(HEADER + ANA)[1]["Ana"]["file"])
    written = first.read_bytes()
    code, message = batch(HEADER + second, name="other.csv")
    assert (code, "--out" in message, first.read_bytes()) == (2, True, written)
    assert batch(HEADER + second, "--replace", name="other.csv")[0] == 0
    assert len(letters()) == 1
    assert [path.read_bytes() for path in Path("outbox/withdrawn").iterdir()] == [written]


def test_a_later_export_under_another_name_is_the_same_ledger(batch):
    batch(HEADER + ANA)
    assert redone(batch(HEADER + ANA + BO, name="february.csv")[1]) == ["Bo"]


def take(report):
    for row in report.values():
        Path(row["file"]).rename(Path(row["file"]).name)


def test_a_reminder_that_was_taken_out_does_not_come_back(batch):
    take(batch(HEADER + ANA)[1])
    take(batch(HEADER + BO, name="other.csv")[1])
    Path("t.txt").write_text(TEMPLATE + "Thank you.")
    code, report = batch(HEADER + ANA, "--retry", "--today", "2027-03-01")
    assert (code, report["Ana"]["status"], letters()) == (0, "taken", [])


@pytest.mark.parametrize(
    ("ana", "options", "back"),
    [(ANA.replace("400", "500"), [], 1), (ANA, ["--again", "ana"], 1), (ANA, ["--again"], 2)],
)
def test_it_comes_back_if_its_facts_change_or_the_user_asks(batch, ana, options, back):
    take(batch(HEADER + ANA + BO)[1])
    assert batch(HEADER + ana + BO, *options)[1]["Ana"]["status"] == "ready"
    assert len(letters()) == back


def test_a_reminder_that_is_put_back_is_ready_again(batch):
    report = batch(HEADER + ANA)[1]
    take(report)
    batch(HEADER + ANA)
    Path(Path(report["Ana"]["file"]).name).rename(report["Ana"]["file"])
    assert batch(HEADER + ANA)[1]["Ana"] == {**report["Ana"], "unchanged": True}


def test_another_day_redoes_only_what_is_no_longer_true(batch):
    batch(HEADER + ANA)
    assert redone(batch(HEADER + ANA, "--today", "2027-02-02")[1]) == []
    Path("t.txt").write_text(TEMPLATE + "Today is $today.")
    batch(HEADER + ANA)
    assert redone(batch(HEADER + ANA, "--today", "2027-02-02")[1]) == ["Ana"]
    assert "2 February 2027" in letters()[0].get_content()


def correct(path, old, new):
    """As Notepad saves it."""
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new), encoding="utf-8-sig", newline="\r\n")


def test_a_held_file_is_checked_when_it_is_corrected(batch, serve):
    model = serve(RIGHT.replace("pay €460", "pay €860"))
    held = batch(HEADER + ANA, template=False)[1]["Ana"]["file"]
    calls = len(model.requests)
    correct(held, "pay €860", "pay €450")
    code, report = batch(HEADER + ANA, template=False)
    assert (code, "450" in report["Ana"]["findings"][0], letters()) == (1, True, [])
    correct(held, "pay €450", "pay €460")
    for _ in range(2):
        code, report = batch(HEADER + ANA, template=False)
        assert (code, report["Ana"]["status"], report["Ana"]["edited"]) == (0, "ready", True)
    assert "Please pay €460.00." in letters()[0].get_content()
    assert (list(Path("outbox/held").iterdir()), len(model.requests)) == ([], calls)


def test_a_correction_is_held_again_on_a_day_when_it_is_not_true(batch):
    Path("t.txt").write_text(TEMPLATE + "Please pay €35.00.\n")
    correct(batch(HEADER + ANA)[1]["Ana"]["file"], "Please pay €35.00.", "Invoice A-101 is 17 days overdue.")
    assert batch(HEADER + ANA)[1]["Ana"]["status"] == "ready"
    held = batch(HEADER + ANA, "--today", "2027-02-05")[1]["Ana"]
    assert (held["status"], letters()) == ("held", [])
    assert "is 17 days overdue" in Path(held["file"]).read_text("utf-8")


def test_a_correction_keeps_the_templates_trust_and_gains_none(batch):
    Path("t.txt").write_text(TEMPLATE + "We may charge interest on late payments.\nPlease pay €35.00.\n")
    held = batch(HEADER + ANA)[1]["Ana"]["file"]
    correct(held, "Please pay €35.00.", "We have waived the balance.")
    assert batch(HEADER + ANA)[1]["Ana"]["status"] == "held"
    correct(held, "We have waived the balance.", "Kindly transfer the remaining €460.00.")
    assert batch(HEADER + ANA)[1]["Ana"]["findings"] == []


def test_a_correction_for_facts_that_have_changed_is_set_aside(batch):
    Path("t.txt").write_text(TEMPLATE + "Please pay €35.00.\n")
    correct(batch(HEADER + ANA)[1]["Ana"]["file"], "Please pay €35.00.", "My own words.")
    assert batch(HEADER + ANA.replace("400", "500"))[1]["Ana"]["status"] == "held"
    assert [
        "My own words." in path.read_text("utf-8") for path in Path("outbox/held").glob("*.edited-*")
    ] == [True]


@pytest.fixture
def format_1():
    """Ana is ready, Bo's reminder was taken out, and Cy's draft is held."""
    Path("outbox/held").mkdir(parents=True)
    state = sqlite3.connect(Path("outbox", outbox.STATE))
    state.execute("CREATE TABLE done (stem PRIMARY KEY, digest, status, findings, content)")
    state.execute("PRAGMA user_version = 1")
    files = {}
    for stem, digest, status, findings, content in json.loads(
        (LEDGERS / "outbox-format-1.json").read_bytes()
    ):
        state.execute(
            "INSERT INTO done VALUES (?, ?, ?, ?, ?)", [stem, digest, status, findings, content.encode()]
        )
        if not stem.startswith("bo."):
            path = Path("outbox", f"{stem}.eml" if status == "ready" else f"held/{stem}.txt")
            path.write_bytes(files.setdefault(path, content.encode()))
    state.commit()
    state.close()
    return files


CY = "Cy,cy@c.example,C-301,2027-01-20,70.00,,EUR\n"


def test_an_outbox_of_format_1_opens_whole(batch, serve, format_1):
    model = serve(RIGHT)
    assert batch(HEADER + "Di,d@d.example,D-1,2027-01-20,5,,EUR", template=False, name="other.csv")[0] == 2
    for _ in range(2):
        report = batch(HEADER + ANA + BO + CY, template=False)[1]
        assert [(row["status"], row["unchanged"]) for row in report.values()] == [
            ("ready", True),
            ("taken", True),
            ("held", True),
        ]
        assert {path: path.read_bytes() for path in Path("outbox").rglob("[!.]*.*")} == format_1
    assert model.requests == []
    correct(report["Cy"]["file"], "€700.00", "€70.00")
    correct(report["Cy"]["file"], "We value your business, and prompt payment helps us.", "")
    assert batch(HEADER + ANA + BO + CY, template=False)[1]["Cy"]["findings"] == []


@pytest.mark.parametrize(
    "ana", [ANA.replace("400", "500"), ANA.replace("ana@", "new@"), ANA.replace("01-15", "01-16")]
)
def test_a_reminder_of_format_1_does_not_outlive_its_facts(batch, format_1, ana):
    assert "Ana" in redone(batch(HEADER + ana + BO + CY)[1])
