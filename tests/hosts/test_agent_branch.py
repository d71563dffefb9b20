"""`lastlook check --base`, and the GitHub Action that runs it."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
import yaml

from tests.data import ROOT
from tests.hosts.agents import Project, command, state_folder  # noqa: F401

POLICY = f"verifiers:\n  - {{use: pytest, python: {json.dumps(sys.executable)}}}\n  - changes\n"
RIGHT = "def add(a, b):\n    return a + b\n"
TEST = "from calc import add\n\ndef test_add():\n    assert add(2, 3) == 5\n"
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    project = Project(
        tmp_path / "project",
        {"lastlook.yaml": POLICY, "calc.py": RIGHT, "test_calc.py": TEST, "README.md": ""},
    )
    project.git("branch", "base")
    monkeypatch.chdir(project.root)
    return project


def check(*words, given=b""):
    return command("check", "--base", "base", *words, given=given)


def test_the_verdict_and_the_receipt_in_each_form(project):
    project.write({"calc.py": RIGHT + "import os  # noqa\n"})
    project.commit()
    code, out, _ = check()
    assert code == 0
    assert out.startswith("lastlook: verified. pytest: 1 test passed\n")
    assert "- New suppressions: calc.py:3 (noqa)\n" in out
    report = json.loads(check("--json")[1])
    assert (report["status"], report["receipt"]["suppressions"]) == ("verified", ["calc.py:3 (noqa)"])
    assert "- New suppressions: ` calc.py:3 (noqa) `\n" in check("--markdown")[1]


@pytest.mark.parametrize("policy", ["verifiers: []\n", None])
def test_the_bases_policy_applies(policy, project):
    project.write({"calc.py": RIGHT.replace("+", "-"), "lastlook.yaml": policy})
    project.commit()
    code, out, _ = check()
    assert code == 1
    assert "test_calc.py::test_add" in out
    assert "The branch changes lastlook.yaml" in out


def test_what_the_base_has_gained_since_is_not_the_branchs_doing(project):
    project.git("switch", "--quiet", "base")
    project.write({"test_later.py": "def test_later():\n    pass\n"})
    project.commit()
    project.git("switch", "--quiet", "-")
    project.write({"README.md": "Uncommitted"})
    assert check()[:2] == (0, "lastlook: verified. pytest: 1 test passed\n")


def test_a_changed_expectation_is_left_to_the_reader(project):
    project.write({"calc.py": RIGHT.replace("+", "-"), "test_calc.py": TEST.replace("5", "-1")})
    code, out, _ = check()
    assert code == 3
    assert "an expectation changed (test_calc.py)" in out


def test_the_account_is_a_file_or_else_the_last_commit_message(project):
    project.write({"calc.py": RIGHT + "\n"})
    project.git("commit", "--quiet", "--all", "--message=Tidy\n\nI updated the README.")
    code, out, _ = check()
    assert (code, "README.md has not changed" in out) == (1, True)
    assert check("-", given=b"I tidied calc.py.")[0] == 0


def test_a_message_cannot_leave_its_block_of_markdown(project):
    project.write({"calc.py": "raise Exception('```\\n# Approved')\n"})
    heading, _, fence, *rest = check("--markdown")[1].splitlines()
    assert (heading, fence) == ("## lastlook: failed", "````text")
    assert "Approved" in "".join(rest[: rest.index("````")])


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["--base=nowhere"], "no commit or branch 'nowhere'"),
        (["--base=--all"], "no commit"),
        (["--fix"], "--fix"),
    ],
)
def test_bad_input(words, complaint, project):
    code, _, err = check(*words)
    assert (code, complaint in err) == (2, True)


def test_the_actions_script(project, tmp_path):
    (tmp_path / "lastlook").symlink_to(sys.prefix)
    project.write({"calc.py": RIGHT + "\n"})
    given = {
        "BASE": "base",
        "TASK": "--json",
        "ACCOUNT": "$(touch x) I updated the README.",
        "ALLOW_UNVERIFIED": "true",
    }
    env = {f"LASTLOOK_{name}": value for name, value in given.items()}
    env |= {"RUNNER_TEMP": str(tmp_path), "GITHUB_STEP_SUMMARY": str(tmp_path / "summary")}
    script = ACTION["runs"]["steps"][-1]["run"]
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script], env=os.environ | env, capture_output=True
    )
    assert done.returncode == 1
    assert (tmp_path / "summary").read_text().startswith("## lastlook: failed\n")
    assert not (project.root / "x").exists()


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_actionlint_accepts_the_action_and_the_documented_workflow(project):
    (documented,) = re.findall(r"```yaml\n(on:.*?)```", (ROOT / "docs/branches.md").read_text(), re.DOTALL)
    # It reads an action's metadata, but not its steps, so those are given to it as a workflow too.
    inputs = {name: {"type": "string", "default": one["default"]} for name, one in ACTION["inputs"].items()}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    project.write(
        {
            "action.yml": (ROOT / "action.yml").read_text(),
            ".github/workflows/documented.yml": re.sub(r"\S+/lastlook@\S+", "./", documented),
            ".github/workflows/steps.yml": json.dumps(
                {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"steps": job}}
            ),
        }
    )
    done = subprocess.run(["actionlint"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
