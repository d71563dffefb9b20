"""The command verifier."""

import os
import shutil
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastlook import CannotCheck, Draft, Gate, PolicyError, use
from lastlook_verifiers._project.readers.junit import _parse
from lastlook_verifiers.command import command
from lastlook_verifiers.pytest import pytest as pytest_verifier
from tests.verifiers.projects import TEST_ADD, needs_bubblewrap, said, value, write

BOTH = pytest.mark.parametrize("sandbox", [pytest.param("bubblewrap", marks=needs_bubblewrap), "none"])
PASS = '<testcase classname="cart" name="adds"/>'
SKIP = '<testcase name="later"><skipped/></testcase>'
FAIL = """<testcase classname="cart" name="totals">
    <failure message="expected 3, got é">at cart.js:2</failure></testcase>"""


def check(project, run, draft="Done.", **options):
    with Gate(use("command", run=run, project=project, **options)) as gate:
        return gate.check(draft)


def reporting(project, report, exit_code=0, **options):
    (project / "made").write_bytes(report if isinstance(report, bytes) else report.encode())
    return check(project, ["sh", "-c", f"mkdir -p out; cp made out/report.xml; exit {exit_code}"], **options)


def suite(*cases, attributes=""):
    return f"<testsuites><testsuite name='shop' {attributes}>{''.join(cases)}</testsuite></testsuites>"


@BOTH
def test_a_draft_is_checked_in_a_copy(tmp_path, sandbox):
    write(tmp_path, {"hello.sh": "old", "check.sh": 'test "$(sh hello.sh)" = hello'})
    with Gate(
        use("command", run=["sh", "check.sh"], project=tmp_path, target="hello.sh", sandbox=sandbox)
    ) as gate:
        assert gate.check("Use:\n```sh\necho hello\n```").values["command"]["files"] == {
            "hello.sh": "echo hello\n"
        }
        assert gate.check("```sh\necho bye\n```").status == "failed"
    assert (tmp_path / "hello.sh").read_text() == "old"


@BOTH
def test_a_workspace_is_checked_as_it_stands(tmp_path, sandbox):
    workspace = write(tmp_path / "workspace", {"done": ""})
    project = write(tmp_path / "project", {"other": ""})
    with Gate(use("command", run=["test", "-e", "done"], project=project, sandbox=sandbox)) as gate:
        assert [gate.check("Done.", workspace=workspace).status, gate.check("Done.").status] == [
            "verified",
            "failed",
        ]


@needs_bubblewrap
@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
def test_node_with_its_printed_report(tmp_path):
    tests = "require('node:test')('adds', () => require('assert').strictEqual(require('./add').add(1, 2), 3))"
    run = ["node", "--test", "--test-reporter=junit"]
    result = check(
        write(tmp_path, {"add.test.js": tests}), run, "exports.add = (a, b) => a - b", target="add.js"
    )
    assert "adds failed" in said(result) and "-1 !== 3" in said(result) and "node:" not in said(result)


@needs_bubblewrap
@pytest.mark.skipif(not shutil.which("sqlite3"), reason="sqlite3 is not installed")
def test_sqlite(tmp_path):
    write(tmp_path, {"schema.sql": "create table orders (total);"})
    run = ["sqlite3", "-bail", ":memory:", ".read schema.sql", ".read query.sql"]
    with Gate(use("command", run=run, project=tmp_path, target="query.sql")) as gate:
        assert gate.check("```sql\nselect sum(total) from orders;\n```").status == "verified"
        assert "no such column: amount" in said(gate.check("```sql\nselect amount from orders;\n```"))


@needs_bubblewrap
def test_a_tool_installed_in_the_home_folder_runs_without_showing_the_rest(tmp_path, monkeypatch):
    tool = "#!/bin/sh\ncat $1 ${0%/*}/../lib/rules; ! cat ${0%/*}/../credentials"
    write(tmp_path, {"tools/bin/lint": tool, "tools/lib/rules": "", "tools/credentials": "", "app/a": ""})
    (tmp_path / "tools/bin/lint").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "tools/bin"), prepend=":")
    assert check(tmp_path / "app", ["lint", "a.txt"], "text", target="a.txt").status == "verified"


def test_arguments_reach_no_shell(tmp_path):
    assert check(tmp_path, ["echo", "$(touch made); touch made"]).status == "verified"
    assert not (tmp_path / "made").exists()


def test_a_long_output_is_cut_to_the_trouble_and_points_into_the_draft(tmp_path):
    script = (
        "cat a.c; seq 5000; printf '\\033[31m%s/a.c:2:5: error: no x\\033[0m\\n' $PWD; seq 5000 9000; exit 1"
    )
    draft = "So:\n```c\nint a;\nint b = x;\n```"
    (finding,) = check(tmp_path, ["sh", "-c", script], draft, target="a.c", sandbox="none").findings
    assert "\na.c:2:5: error: no x\n" in finding.message and len(finding.message) < 400
    assert draft[slice(*finding.span)] == "int b = x;"


@BOTH
@pytest.mark.parametrize(
    ("run", "draft", "status", "words"),
    [
        (["no-such-tool"], "echo", "unverified", "no-such-tool"),
        (["sh", "-c", "no-such-tool a.sh"], "echo", "unverified", "no-such-tool"),
        (["sh", "a.sh"], "no-such-tool", "failed", "no-such-tool"),
        (["sh", "-c", "cat a.sh; echo fixed > a.sh"], "echo", "failed", "changed a.sh"),
        (["sh", "-c", "sh a.sh; sh test.sh"], "echo true > test.sh", "failed", "test.sh was changed"),
    ],
)
def test_whose_fault_it_is(tmp_path, sandbox, run, draft, status, words):
    result = check(write(tmp_path, {"test.sh": "false"}), run, draft, target="a.sh", sandbox=sandbox)
    assert result.status == status and words in said(result)


def test_a_command_that_never_reads_the_draft_verifies_nothing(tmp_path):
    result = check(tmp_path, ["true"], "echo", target="a.sh", sandbox="none")
    (control := tmp_path / "control").write_text("x")
    os.utime(control, (0, 1))
    if control.read_text() and not control.stat().st_atime:
        pytest.skip("this file system does not note when a file is read")
    assert result.status == "unverified" and "never reads a.sh" in said(result)


def test_a_timeout_is_a_failure(tmp_path):
    assert "did not finish in 0.2 s" in said(check(tmp_path, ["sleep", 600], timeout=0.2))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "iso-8859-1"])
def test_a_report_names_the_failures_whatever_the_exit_code(tmp_path, encoding):
    declaration = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>\r\n'
    result = reporting(tmp_path, (declaration + suite(PASS, FAIL, SKIP)).encode(encoding))
    (finding,) = result.findings
    assert (finding.path, finding.message) == (
        "cart::totals",
        "cart::totals failed: expected 3, got é\nat cart.js:2",
    )
    assert value(result)["tests"] == {"cart::adds": "passed", "cart::totals": "failed", "later": "skipped"}


@pytest.mark.parametrize(
    ("report", "exit_code", "status"),
    [
        (suite(PASS, SKIP), 0, "verified"),
        (f"<testsuite xmlns='urn:junit' failures='0'>{PASS}</testsuite>", 0, "verified"),
        (suite(PASS.replace("/>", "><flakyFailure/></testcase>")), 0, "verified"),
        (suite(PASS), 1, "failed"),
        (suite(), 0, "failed"),
        (suite(SKIP), 0, "failed"),
        (suite(PASS, attributes="errors='1'"), 0, "failed"),
        (suite(FAIL, PASS.replace("adds", "totals")), 0, "failed"),
        (suite(PASS)[:-20], 0, "failed"),
    ],
)
def test_a_report_must_show_a_pass_and_no_failure(tmp_path, report, exit_code, status):
    assert reporting(tmp_path, report, exit_code).status == status


def test_like_failures_are_grouped(tmp_path):
    (finding,) = reporting(tmp_path, suite(*[FAIL] * 3000)).findings
    assert len(finding.found) == 3000 and len(finding.message) < 200


@pytest.mark.parametrize("junit", ["out/report.xml", "out/*.xml", "out"])
def test_a_named_report_must_be_written_by_this_run(tmp_path, junit):
    assert reporting(tmp_path, suite(PASS), junit=junit).status == "verified"
    assert "wrote no JUnit report" in said(check(tmp_path, ["true"], junit=junit))


def test_a_report_is_not_read_through_a_link_out_of_the_project(tmp_path):
    write(tmp_path, {"private.xml": suite(FAIL), "app/a": ""})
    assert "expected" not in said(
        check(tmp_path / "app", ["ln", "-s", "../private.xml", "r.xml"], junit="r.xml")
    )


@given(st.lists(st.sampled_from([PASS, FAIL, SKIP, "<testsuite>", "</testsuite>", "&x;", "<", "\0"])))
def test_no_report_hides_a_failure_or_crashes_the_reader(parts):
    outcomes = {case.outcome for case in _parse(suite(*parts).encode(), "report.xml")}
    assert FAIL not in parts or outcomes & {"failed", "error"}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"run": "npm test"}, r"as a list, such as \[npm, test\]"),
        ({"run": []}, "as a list"),
        ({"run": ["true"], "junit": "../r.xml"}, "not a path inside"),
        ({"run": ["true"], "read_only": ["absent"]}, "there is no"),
    ],
)
def test_a_bad_option_is_refused_when_the_policy_loads(options, words):
    with pytest.raises(PolicyError, match=words):
        Gate(use("command", **options))


@pytest.mark.parametrize("name", ["command", "pytest"])
@pytest.mark.parametrize("sandbox", ["none", pytest.param("bubblewrap", marks=needs_bubblewrap)])
def test_a_run_ends_at_the_gates_deadline_and_blames_nobody(tmp_path, name, sandbox):
    write(tmp_path, {"test_add.py": TEST_ADD})
    options = {"run": ["sleep", "900"]} if name == "command" else {}
    make = {"command": command, "pytest": pytest_verifier}[name]
    made = make(project=tmp_path, target="solution.py", sandbox=sandbox, timeout=900, **options)
    with made as verify, pytest.raises(CannotCheck, match="deadline"):
        verify(Draft("import time\ntime.sleep(900)", deadline=time.monotonic() + 1))
