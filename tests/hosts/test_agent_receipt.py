"""What the user reads at the end of a turn, and the agent's account against the record."""

import json
import sys

import pytest

from tests.hosts.agents import Agent, Project, state_folder  # noqa: F401

PYTEST = f"{{use: pytest, python: {json.dumps(sys.executable)}, coverage: true}}"
CALC = "def add(a, b):\n    return a + b\n"
TESTS = (
    "import pytest\nfrom calc import *\n\ndef test_add():\n    assert add(2, 3) == 5\n\ndef test_zero():\n"
    "    assert add(0, 0) == 0\n"
)
ANY_FILES = "{use: schema, schema: {}, files: data.json}"


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")

    def start(entry=PYTEST, rules="", files=None):
        policy = f"verifiers:\n  - {entry}\n  - {{use: changes, optional: true}}\n{rules}\n"
        usual = {"calc.py": CALC, "test_calc.py": TESTS, "README.md": "Calc", "data.json": "{}"}
        project = Project(tmp_path / "project", {"lastlook.yaml": policy, **usual, **(files or {})})
        return project, Agent(project.root).begin("Fix the sums.")

    return start


def test_a_whole_receipt(start):
    project, agent = start(files={"requirements.txt": "attrs\nsix==1\n"})
    code = (
        "\ndef half(a):\n    b = a * 2  # type: ignore\n    return b\n\ndef mean(a):\n"
        "    raise NotImplementedError\n"
    )
    tests = (
        "\n@pytest.mark.skip\ndef test_half():\n    assert half(4) == 2\n\ndef test_one():\n"
        "    assert add(1, 0)\n"
    )
    project.write(
        {
            "calc.py": CALC + code,
            "test_calc.py": TESTS.replace("assert add(0, 0) == 0", "pass") + tests,
            "requirements.txt": "six==2\nnumpy\n",
        }
    )
    assert agent.stop().notice.splitlines() == [
        "lastlook: verified. pytest: 3 tests passed, 1 skipped",
        "- Tests added: 1",
        "- Tests changed: test_calc.py::test_zero",
        "- Tests newly skipped: test_calc.py::test_half",
        "- Tests that lost assertions: test_calc.py::test_zero (from 1 to 0)",
        "- Changed lines that no test ran: calc.py:5-6,9",
        "- New stubs: calc.py:9",
        "- New suppressions: calc.py:5 (type: ignore)",
        "- Dependencies: attrs removed, numpy added, six changed (==2)",
    ]


JS = "it('adds', () => {\n  expect(add(1, 2)).toBe(3);\n});\n"
GO = 'func TestAdd(t *testing.T) {\n\tif Add(1, 2) != 3 {\n\t\tt.Fatal("no")\n\t}\n}\n'
RUST = "mod tests {\n    #[test]\n    fn adds() {\n        assert_eq!(add(1, 2), 3);\n    }\n}\n"
SIGNS = [
    ("a.ts", "", "// eslint-disable-next-line\n// @ts-ignore\n",
     "New suppressions: a.ts:1 (eslint-disable), a.ts:2 (@ts-ignore)"),
    ("é b.rs", "", "#[allow(unused)]\n", "New suppressions: é b.rs:1 (allow)"),
    ("a.py", "x = 1  # noqa\n", "y = 2  # noqa\n", None),
    ("a.md", "", "Write `# noqa`, or raise NotImplementedError.\n", None),
    ("a.rs", "", "fn f() { todo!() }\n", "New stubs: a.rs:1"),
    ("a.js", "", "throw new Error('Not implemented');\n", "New stubs: a.js:1"),
    ("a.py", "", "@abstractmethod\ndef f():\n    raise NotImplementedError\n", None),
    ("a.test.js", JS, JS.replace("expect(add(1, 2)).toBe(3)", "add(1, 2)"),
     "Tests that lost assertions: a.test.js::adds (from 1 to 0)"),
    ("a_test.go", GO, GO.replace("t.Fatal", "t.Log"),
     "Tests that lost assertions: a_test.go::TestAdd (from 1 to 0)"),
    ("a.rs", RUST, RUST.replace("assert_eq", "// assert_eq"),
     "Tests that lost assertions: a.rs::adds (from 1 to 0)"),
    ("package.json", '{"version": "1"}', '{"devDependencies": {"tap": "^1"}}',
     "Dependencies: tap added (^1)"),
    ("pyproject.toml", "", '[project.optional-dependencies]\nx = ["rich>=13"]',
     "Dependencies: rich added (>=13)"),
    ("pyproject.toml", '[project]\nversion = "1"', '[project]\nversion = "2"', None),
    ("Cargo.toml", '[dependencies]\nlog = "0.3"', '[dependencies]\nlog = "0.4"',
     "Dependencies: log changed (0.4)"),
    ("go.mod", "require (\n\ta.b/c v1.0.0\n)\n", "module m\n", "Dependencies: a.b/c removed"),
]  # fmt: skip


@pytest.mark.parametrize(("name", "old", "new", "line"), SIGNS)
def test_what_a_diff_shows(name, old, new, line, start):
    project, agent = start(ANY_FILES, files={name: old})
    project.write({name: new})
    lines = [
        one[2:] for one in agent.stop().notice.splitlines()[1:] if not one.startswith(("- Cov", "- Tests ch"))
    ]
    assert lines == ([line] if line else [])


def test_a_policy_makes_a_warning_a_failure(start):
    project, agent = start(rules="fail_on: [untested, stubs]")
    project.write({"calc.py": CALC + "def half(a):\n    return a / 2  # noqa\n"})
    reason = agent.stop().reason
    assert "no test ran, which the policy forbids: calc.py:4" in reason
    assert "noqa" not in reason
    project.write({"test_half.py": "from calc import half\ndef test_half():\n    assert half(4) == 2\n"})
    assert agent.stop().status == "verified"


@pytest.mark.parametrize(("rules", "status"), [("", "verified"), ("fail_on: [untested]", "unverified")])
def test_coverage_that_is_not_measured_is_said_to_be_so(rules, status, start):
    project, agent = start(ANY_FILES, rules)
    project.write({"calc.py": CALC + "x = 1\n"})
    stop = agent.stop()
    assert (stop.status, "Coverage not measured: calc.py" in stop.notice) == (status, True)


def test_an_untrue_account_is_held_until_the_words_are_put_right(start):
    project, agent = start()
    project.write({"calc.py": CALC + "\n"})
    reason = agent.stop("I added 12 tests, all 50 pass, and updated the README.").reason
    assert all(truth in reason for truth in ("no test was added", "there are 2 tests", "README.md has not"))
    assert (
        agent.stop("I tidied calc.py. All 2 tests pass.").notice
        == "lastlook: verified. pytest: 2 tests passed"
    )


def test_work_claimed_when_nothing_changed(start):
    _, agent = start()
    assert "no file has changed" in agent.stop("Fixed the bug.").reason
    assert agent.stop("I found no bug, and changed nothing.").notice == ""


def test_work_of_an_earlier_turn_may_be_spoken_of(start):
    project, agent = start()
    project.write({"README.md": "More", "test_new.py": "def test_new():\n    pass\n"})
    assert agent.stop().status == "verified"
    agent.prompt("Sum up.")
    assert agent.stop("I fixed the sums, added 1 test and updated the README. All 3 tests pass.").notice == ""
    agent.prompt("And how many?")
    assert "there are 3 tests" in agent.stop("All 30 tests pass.").reason


def test_a_true_account_verifies_nothing(start):
    project, agent = start("{use: schema, schema: {}, files: data.json, when: data.json}")
    project.write({"README.md": "More"})
    assert agent.stop("I updated the README.").status == "unchecked"


def test_tests_that_could_not_be_imported_before_are_not_new(start):
    project, agent = start(files={"calc.py": "def add(:\n"})
    project.write({"calc.py": CALC})
    assert agent.stop().notice == "lastlook: verified. pytest: 2 tests passed"


def test_a_check_that_runs_no_tests_adds_none(start):
    project, agent = start(f"{PYTEST}\n  - {{use: command, id: lint, run: [git, --version]}}")
    project.write({"README.md": "More"})
    assert agent.stop().status == "verified"
    agent.prompt()
    project.write(
        {"test_new.py": "import pytest\n@pytest.mark.parametrize('n', [1])\ndef test_new(n): pass\n"}
    )
    assert agent.stop().notice.splitlines()[1:] == ["- Tests added: 1"]
