import io
import json
import os
import pty
import re
import subprocess
import sys
from pathlib import Path

import pytest

from lastlook import CannotCheck
from lastlook.testing import ScriptedModel
from lastlook_hooks.hosts import cli
from lastlook_verifiers.sandbox import choose
from tests.data import ROOT
from tests.hosts.scenarios import FACTS, FIXES, POLICY, RIGHT, SCENARIOS, TASK

WRONG = "Please pay $86,400."


@pytest.fixture
def lastlook(tmp_path, monkeypatch, capsys):
    """Runs the command in a folder with a policy, facts, and a right and a wrong draft."""
    monkeypatch.chdir(tmp_path)
    files = {"lastlook.yaml": POLICY, "facts.json": json.dumps(FACTS), "right.txt": RIGHT, "wrong.txt": WRONG}
    for name, text in files.items():
        Path(name).write_text(text)

    def run(*words, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return cli.main(words), *capsys.readouterr()

    return run


def test_the_demo_repairs_the_amount(lastlook, tmp_path):
    for path in (ROOT / "examples" / "demo").iterdir():
        Path(path.name).write_bytes(path.read_bytes())
    code, out, _ = lastlook("check", "reminder.txt", "--facts", "facts.yaml", "--fix")
    assert code == 0
    assert "86,400 − 40,000 = 46,400" in out
    assert "+ Please pay the remaining ¥46,400 by Friday." in out
    assert "remaining ¥46,400" in Path("reminder.txt").read_text(encoding="utf-8")


def test_a_finding_stands_under_the_text_that_it_points_at(lastlook):
    code, out, _ = lastlook("check", "wrong.txt", "--facts", "facts.json")
    lines = out.splitlines()
    assert code == 1
    assert lines[0].split()[::2] == ["arithmetic", "failed"]
    assert "86,400" in lines[1][lines[2].index("^") : lines[2].rindex("^") + 1]
    assert Path("wrong.txt").read_text() == WRONG


def test_json_has_the_contracts_fields(lastlook):
    code, out, _ = lastlook("check", "-", "--facts", "facts.json", "--json", stdin=WRONG.encode())
    result = json.loads(out)
    assert (code, result["status"], result["stop"], result["text"]) == (1, "failed", "checked", WRONG)
    assert result["findings"][0]["verifier"] == "arithmetic"
    assert (len(result["attempts"]), result["usage"]["model_calls"]) == (1, 0)


def test_fix_keeps_line_ends_and_the_byte_order_mark(lastlook):
    Path("draft.txt").write_bytes(f"Hello,\r\n{WRONG}\r\n".encode("utf-8-sig"))
    assert lastlook("check", "draft.txt", "--facts", "facts.json", "--fix")[0] == 0
    assert Path("draft.txt").read_bytes() == f"Hello,\r\n{RIGHT}\r\n".encode("utf-8-sig")


def test_fix_as_a_filter_prints_only_an_accepted_text(lastlook):
    assert lastlook("check", "-", "--facts", "facts.json", "--fix", stdin=WRONG.encode())[:2] == (0, RIGHT)
    assert lastlook("check", "-", "--facts", "facts.json", "--fix", stdin=b"Please pay.")[:2] == (1, "")


def test_a_policys_fix_does_not_pass_a_file_that_stays_wrong(lastlook):
    Path("lastlook.yaml").write_text(POLICY + "fix: true")
    assert lastlook("check", "wrong.txt", "--facts", "facts.json")[0] == 1


def test_of_several_files_the_worst_gives_the_exit_code(lastlook):
    code, out, _ = lastlook("check", "right.txt", "wrong.txt", "--facts", "facts.json", "--json")
    assert code == 1
    assert [(r["file"], r["status"]) for r in map(json.loads, out.splitlines())] == [
        ("right.txt", "verified"),
        ("wrong.txt", "failed"),
    ]


def test_use_needs_no_policy(lastlook):
    Path("lastlook.yaml").unlink()
    assert lastlook("check", "-", "--use", "equations", stdin=b"3 * 14 = 42")[0] == 0
    assert lastlook("check", "-", "--use", "equations", stdin=b"3 * 14 = 43")[0] == 1


def rule(text):
    return {"lastlook.yaml": POLICY.replace("amount = total - paid", text)}


@pytest.mark.parametrize(
    ("files", "code", "cause"),
    [
        ({"lastlook.yaml": "verifiers: [arithmetik]"}, 2, "did you mean 'arithmetic'?"),
        ({"lastlook.yaml": POLICY + "    local: de"}, 2, "did you mean 'locale'?"),
        ({"lastlook.yaml": "verifiers: ["}, 2, "not valid YAML"),
        ({"facts.json": "{"}, 2, "not valid JSON"),
        ({"facts.json": "[1]"}, 2, "names with values"),
        ({"facts.json": "[" * 100_000}, 2, "nested too deeply"),
        ({"right.txt": "é".encode("latin-1")}, 2, "not UTF-8"),
        ({"right.txt": "a" * 5_000_000}, 2, "too large"),
        (rule("amount = total - deposit"), 3, "deposit"),
        (rule("amount = total / (paid - paid)"), 3, "zero"),
        (rule("amount = 9**9**9"), 3, "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause(lastlook, files, code, cause):
    for name, content in files.items():
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    got, out, err = lastlook("check", "right.txt", "--facts", "facts.json")
    assert got == code
    assert cause in out + err


@pytest.mark.parametrize("words", [[], ["chek"], ["check"], ["check", "absent.txt"], ["run", " "]])
def test_bad_usage(lastlook, words):
    code, _, err = lastlook(*words)
    assert code == 2
    assert "lastlook" in err


@pytest.mark.parametrize("scenario", SCENARIOS + FIXES, ids=lambda scenario: scenario.name)
def test_run(lastlook, monkeypatch, scenario):
    scenario.write_policy(Path()).write_text(scenario.policy + "models: {writer: m}")
    Path("facts.json").write_text(json.dumps(scenario.facts))
    model = ScriptedModel(*scenario.drafts, *scenario.drafts)
    with model.serve() as url:
        monkeypatch.setenv("OPENAI_BASE_URL", url)
        code, out, _ = lastlook("run", TASK, "--facts", "facts.json")
        result = json.loads(lastlook("run", "-", "--facts", "facts.json", "--json", stdin=b"Write.")[1])
    assert (out.strip() or None) == scenario.answer
    assert code == {"verified": 0, "failed": 1, "unverified": 3}[scenario.status]
    assert (result["status"], result["stop"]) == (scenario.status, scenario.stop)


def test_run_and_doctor_name_an_endpoint_that_is_down(lastlook, monkeypatch):
    Path("lastlook.yaml").write_text(POLICY + "models: {writer: m}")
    with ScriptedModel(RIGHT).serve() as url:
        monkeypatch.setenv("OPENAI_BASE_URL", url)
    code, out, err = lastlook("run", TASK, "--facts", "facts.json")
    assert (code, out) == (3, "")
    assert "cannot connect" in err
    code, out, _ = lastlook("doctor")
    assert code == 1
    assert "cannot connect" in out


def test_doctor_finds_the_sandbox_if_there_is_one(lastlook):
    try:
        expected = choose() and "ok"
    except CannotCheck:
        expected = "unavailable"
    code, out, _ = lastlook("doctor")
    assert (code, re.search(r"sandbox \.+ (\w+)", out)[1]) == (0, expected)


def test_verifiers_lists_options_and_help(lastlook):
    code, out, _ = lastlook("verifiers")
    assert code == 0
    assert "failed to import" not in out
    assert "must_state" in out
    assert "labels:" in lastlook("verifiers", "arithmetic")[1]


@pytest.mark.parametrize("no_color", ["", "1"])
def test_colour_is_for_terminals_and_a_draft_cannot_steer_one(lastlook, no_color):
    Path("wrong.txt").write_text("\x1b[2J " + WRONG)
    words = ["check", "wrong.txt", "--facts", "facts.json"]
    assert "\x1b" not in lastlook(*words)[1]
    ours, theirs = pty.openpty()
    environment = {**os.environ, "NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run([sys.executable, "-m", cli.__name__, *words], stdout=theirs, env=environment)
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as terminal:
        shown = terminal.read(65536)
    assert (b"\x1b[31m" in shown) == (not no_color)
    assert b"\x1b[2J" not in shown


def test_fix_keeps_the_file_itself(lastlook):
    Path("a.txt").write_text("Please pay $86,400.")
    Path("b.txt").hardlink_to("a.txt")
    before = Path("a.txt").stat()
    assert lastlook("check", "a.txt", "--facts", "facts.json", "--fix")[0] == 0
    after = Path("a.txt").stat()
    assert (after.st_ino, after.st_uid, after.st_mode) == (before.st_ino, before.st_uid, before.st_mode)
    assert Path("b.txt").read_text() == RIGHT


def test_fix_leaves_a_read_only_file(lastlook):
    Path("a.txt").write_text("Please pay $86,400.")
    Path("a.txt").chmod(0o444)
    code, _, err = lastlook("check", "a.txt", "--facts", "facts.json", "--fix")
    assert (code, Path("a.txt").read_text()) == (2, "Please pay $86,400.")
    assert "read-only" in err


_MARKING = """
from lastlook import Finding, Verdict

def halves(draft):
    return Verdict.unsure("open", doubts=[Finding("is this so?", span=(5, 9))], proved=[(0, 4)])

def card(draft):
    return Verdict.failed(Finding("a card number", span=(5, 24), secret=True), Finding("odd", span=(0, 4)))
"""


def test_what_was_proved_and_what_is_open_is_marked(lastlook):
    Path("mine.py").write_text(_MARKING)
    code, out, _ = lastlook("check", "-", "--use", "mine:halves", stdin=b"Sure\nHmm.")
    assert code == 3
    assert "proved: 1 place, in line 1\nopen: 1 place, in line 2" in out and "models.critic" in out


@pytest.mark.parametrize("form", [(), ("--json",)])
def test_a_secret_is_not_printed_under_another_finding(lastlook, form):
    Path("mine.py").write_text(_MARKING)
    code, out, _ = lastlook("check", "-", "--use", "mine:card", *form, stdin=b"Card 4111 1111 1111 1111")
    assert code == 1 and "a card number" in out and "1111 1111" not in out
