"""Each test's result, from each real runner that is installed here."""

import json
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastlook import Gate, use
from lastlook_verifiers._project.readers import cargo, go, jest, tap
from tests.verifiers.projects import LEAN, RIGHT, said, value, write

UNITTEST = """
    import unittest
    from sums import add
    class Sums(unittest.TestCase):
        def test_adds(self): self.assertEqual(add(1, 2), 3)
        def test_wrong(self):
            with self.subTest(1): self.assertEqual(add(1, 2), 4, "not four")
        @unittest.skip("later")
        def test_later(self): pass
"""
NODE = {
    "package.json": '{"scripts": {"test": "node --test"}}',
    "sums.js": "exports.add = (a, b) => {\n  return a + b;\n};\nexports.less = (a) => {\n  return -a;\n};\n",
    "empty.test.js": "",
    "sums.test.js": """
        const { describe, it } = require("node:test"), { equal } = require("assert");
        describe("sums", () => {
          it("adds", () => equal(require("./sums").add(1, 2), 3));
          it("wrong", () => equal(3, 4, "not four"));
          it.skip("later", () => {});
        });
    """,
}
GO = {
    "go.mod": "module shop\ngo 1.19\n",
    "sums.go": "package shop\nfunc Add(a, b int) int {\n return a+b\n}\nfunc Less(a int) int {\n return 0\n}",
    "sums_test.go": """
        package shop
        import "testing"
        func TestAdds(t *testing.T) { Add(1, 2) }
        func TestWrong(t *testing.T) { t.Error("not four") }
        func TestLater(t *testing.T) { t.Skip() }
    """,
}
RUST = {
    "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n[lib]\ndoctest = false',
    "src/lib.rs": """
        #[test] fn adds() {}
        #[test] fn wrong() { assert_eq!(3, 4, "not four") }
        #[test] #[ignore] fn later() {}
    """,
}
PYTHON = {"sums.py": RIGHT + "def less(a):\n    return -a\n", "test_sums.py": UNITTEST}
SCRIPT = "import unittest\nunittest.TextTestRunner().run(unittest.defaultTestLoader.discover('.'))"
RUNNERS = {
    "unittest": ([sys.executable, "-m", "unittest"], PYTHON, "test_sums.Sums.test_{}"),
    "runtests.py": ([sys.executable, "run.py"], PYTHON | {"run.py": SCRIPT}, "test_sums.Sums.test_{}"),
    "pytest in make": (
        ["make", "test"],
        PYTHON | {"Makefile": f"test:\n\t{sys.executable} -m pytest"},
        "test_sums.py::Sums::test_{}",
    ),
    "node:test": (["npm", "test"], NODE, "sums > {}"),
    "node:test spec": (["node", "--test", "--test-reporter=spec"], NODE, "sums > {}"),
    "go": (["go", "test", "./..."], GO, "shop::Test{}"),
    "cargo": (["cargo", "test"], RUST, "shop::{}"),
}


def check(folder, run, files, **options):
    if not shutil.which(run[0]):
        pytest.skip(f"{run[0]} is not installed")
    with Gate(use("command", run=run, project=write(folder, files), env=LEAN, **options)) as gate:
        return gate.check("Done.")


@pytest.mark.parametrize("name", RUNNERS)
def test_each_test_is_named_with_its_outcome_and_message(tmp_path, name):
    run, files, form = RUNNERS[name]
    adds, wrong, later = (form.format(w.title() if name == "go" else w) for w in ("adds", "wrong", "later"))
    result = check(tmp_path, run, files)
    assert value(result)["tests"] == {adds: "passed", wrong: "failed", later: "skipped"}
    assert [finding.found for finding in result.findings] == [[wrong]]
    assert "not four" in value(result)["messages"][wrong] and "not four" in said(result)
    if "node" not in name:
        assert value(check(tmp_path, run, {}, select=[adds]))["tests"] == {adds: "passed"}


@pytest.mark.parametrize(
    ("run", "files", "options"),
    [
        ([sys.executable, "run.py"], {"run.py": SCRIPT}, {}),
        (["node", "--test"], {"empty.test.js": ""}, {}),
        (
            ["go", "test"],
            GO | {"main_test.go": 'package shop\nimport "testing"\nfunc TestMain(*testing.M) {}'},
            {},
        ),
        (["cargo", "test"], RUST | {"src/lib.rs": "#[test] #[ignore] fn adds() {}"}, {}),
        (["echo", "?  shop [no test files]"], {}, {}),
        (["echo", "ok"], {}, {"needs_tests": True}),
    ],
)
def test_a_run_of_no_test_is_no_pass(tmp_path, run, files, options):
    assert [finding.code for finding in check(tmp_path, run, files, **options).findings] == ["no-tests"]


def test_a_go_package_that_does_not_build_is_named(tmp_path):
    result = check(tmp_path, ["go", "test"], GO | {"sums.go": "package shop"})
    assert value(result)["tests"] == {"shop": "error"} and "undefined: Add" in said(result)


@pytest.mark.parametrize("script", ["vitest", "node -e \"require('left-pad')\""])
def test_packages_that_are_not_installed_are_no_fault_of_the_work(tmp_path, script):
    manifest = json.dumps({"scripts": {"test": script}, "devDependencies": {"left-pad": "1"}})
    assert check(tmp_path, ["npm", "test"], {"package.json": manifest}).status == "unverified"


def test_a_worktree_that_would_import_the_main_checkouts_package_is_unverified(tmp_path):
    write(tmp_path, {"shop/index.js": "", "tree/shop/index.js": "", "tree/.git": "", "node_modules/a": ""})
    (tmp_path / "node_modules/shop").symlink_to("../shop")
    result = check(tmp_path / "tree", ["node", "-e", "require('shop')"], {})
    assert result.status == "unverified" and "another checkout" in said(result)


def test_the_installations_own_sitecustomize_still_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    files = {"sitecustomize.py": "import sys\nsys.theirs = 1"}
    assert check(tmp_path, [sys.executable, "-c", "import sys; sys.theirs"], files).status == "verified"


@pytest.mark.parametrize(
    ("name", "file", "run", "missed"),
    [
        ("unittest", "sums.py", 2, [4]),
        ("pytest in make", "sums.py", 2, [4]),
        ("node:test", "sums.js", 2, [5]),
        ("go", "sums.go", 3, [5, 6]),
    ],
)
def test_coverage_gives_the_lines_that_no_test_ran(tmp_path, name, file, run, missed):
    lines = value(check(tmp_path, *RUNNERS[name][:2], changed=[file], coverage=True))["coverage"][file]
    assert run in lines["run"] and lines["missed"] == missed


def test_measuring_changes_no_outcome(tmp_path):
    tests = UNITTEST.partition("        def test_wrong")[0].replace(
        "add(1, 2), 3", "'coverage' in modules, False"
    )
    files = PYTHON | {"test_sums.py": "    from sys import modules" + tests}
    result = check(tmp_path, RUNNERS["unittest"][0], files, changed=["sums.py"], coverage=True)
    assert result.status == "verified", said(result)


def test_coverage_that_is_off_says_so(tmp_path):
    result = check(tmp_path, *RUNNERS["unittest"][:2], changed=["sums.py"], coverage=False)
    assert value(result)["unmeasured"] == "`coverage` is off"


def test_tape_names_its_tests_in_comments():
    printed = "TAP version 13\n# adds\nok 1 equal\n# wrong\nnot ok 2 equal\nok 3 equal\n1..3\n# tests 3\n"
    assert [case[:2] for case in tap.read(printed, Path())] == [("adds", "passed"), ("wrong", "failed")]


def test_the_test_in_which_tape_crashed_has_failed():
    printed = "TAP version 13\n# adds\nok 1 equal\n# throws\nok 2 equal\nError: broken\n\nNode.js v20.1.0\n"
    adds, throws = tap.read(printed, Path())
    assert (adds.outcome, *throws[:2], throws.detail.strip()) == (
        "passed",
        "throws",
        "failed",
        "Error: broken",
    )


def test_a_file_that_jest_cannot_load_is_an_error():
    suite = {"name": "/shop/a.test.js", "status": "failed", "message": "SyntaxError", "assertionResults": []}
    cases = jest.read(json.dumps({"testResults": [suite]}), Path("/shop"))
    assert cases == [("a.test.js", "error", "SyntaxError", "a.test.js")]


LINES = [
    *(
        "TAP version 13",
        "# Subtest: a",
        "    # Subtest: b",
        "ok 1 - a",
        "    not ok 1 - b",
        "  ---",
        "  ...",
        "# c",
    ),
    *("▶ a", "  ✖ b (1ms)", "✔ a (2ms)", "ℹ tests 2", "{", "[]", '{"testResults": [1]}', '{"Action": 1}'),
    *(
        '{"Action":"run","Package":"p","Test":"T"}',
        "   Doc-tests a",
        "test a ... FAILED",
        "---- a stdout ----",
    ),
]


@given(st.lists(st.sampled_from(LINES)))
def test_no_output_crashes_a_reader(lines):
    for read in (tap.read, tap.read_spec, go.read, cargo.read, jest.read):
        outcomes = {case.outcome for case in read("\n".join(lines), Path()) or ()}
        assert outcomes <= {"passed", "failed", "error", "skipped"}


def test_rust_code_that_exits_in_the_middle_of_its_tests_is_no_pass(tmp_path):
    files = RUST | {"src/lib.rs": "#[test] fn a() {}\n#[test] fn b() { std::process::exit(0) }"}
    result = check(tmp_path, ["cargo", "test", "--", "--test-threads=1"], files)
    assert result.status == "failed" and "ended before its tests had" in said(result)


def test_a_javascript_runner_that_ends_with_no_report_is_no_pass(tmp_path):
    result = check(tmp_path, ["node", "mocha.js"], {"mocha.js": "process.exit(0)"})
    assert [finding.code for finding in result.findings] == ["no-tests"]
