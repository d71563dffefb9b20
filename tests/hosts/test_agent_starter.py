"""`lastlook init`: the checks that it finds, and what it makes of running them."""

import json
import shutil
import sys
from pathlib import Path

import pytest
import yaml

from lastlook import Gate
from lastlook_hooks.hosts.agents import starter
from tests.hosts.agents import Agent, Project, command, state_folder  # noqa: F401

TEST = "def test_it():\n    pass\n"
CASE = "import unittest\nclass Sums(unittest.TestCase):\n    def test_it(self): pass\n"


def npm(**scripts):
    return json.dumps({"scripts": scripts})


@pytest.fixture
def project(tmp_path, monkeypatch):
    project = Project(tmp_path / "project", {}, git=False)
    monkeypatch.chdir(project.root)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    return project


def policy():
    return yaml.safe_load(Path("lastlook.yaml").read_text())


def checks():
    """Each entry as the line that a developer would type, after its folder."""
    lines = []
    for entry in policy()["verifiers"] or ():
        words = entry.get("run") or [entry["use"], *entry.get("args", ()), *entry.get("files", ())]
        lines.append((f"{entry['project']}: " if "project" in entry else "") + " ".join(words))
    assert lines[-1:] == (["changes"] if lines else [])
    return lines[:-1]


PROJECTS = {
    "nothing": ({"README.md": "", "package.json": npm(test="echo no test specified && exit 1")}, []),
    "pytest and compose": (
        {"tests/test_a.py": TEST, "compose.yaml": "", "compose.override.yaml": "",
         "examples/compose.yaml": ""},
        ["pytest", "compose /compose.yaml"],
    ),
    "unittest": ({"tests/__init__.py": "", "tests/test_a.py": CASE}, ["python3 -m unittest"]),
    "unittest in a plain folder": ({"test/test_a.py": CASE}, ["python3 -m unittest discover -s test"]),
    "unittest's cases, run by pytest": ({"test_a.py": CASE, "tox.ini": "deps = pytest"}, ["pytest"]),
    "unittest by another pattern": ({"a_test.py": CASE}, ["python3 -m unittest discover -p *_test.py"]),
    "a script that would rewrite files": (
        {"package.json": npm(**{"lint": "run-s lint:*", "lint:js": "biome check --write"}),
         "b/package.json": npm(lint="bun run --filter web lint")},
        [],
    ),
    "runtests.py": ({"runtests.py": "", "tests/test_a.py": CASE}, ["python3 runtests.py"]),
    "a Django site": ({"site/manage.py": "", "site/shop/tests.py": CASE}, ["site: python3 manage.py test"]),
    "a Django library": (
        {"tests/settings.py": "", "tests/test_a.py": CASE},
        ["python3 -m django test --settings=tests.settings"],
    ),
    "a Django library with a second module called settings": (
        {"tests/settings.py": "", "tests/test_settings.py": "INSTALLED_APPS = []", "tests/test_a.py": CASE},
        ["python3 -m django test --settings=tests.test_settings"],
    ),
    "make": ({"Makefile": "all:\ncheck: all\n"}, ["make check"]),
    "a monorepo": (
        {
            "test_all.py": TEST, "api/pyproject.toml": "", "api/test_a.py": TEST,
            "package.json": npm(test="vitest"), "web/package.json": npm(test="jest"), "web/yarn.lock": "",
            "web/node_modules/x/package.json": npm(test="jest"), "tool/go.mod": "", "tool/a/a_test.go": "",
        },
        ["pytest --ignore=api", "api: pytest", "tool: go test ./...", "npm run test", "web: yarn run test"],
    ),
    "a pnpm workspace": (
        {"package.json": npm(test="pnpm -r test"), "pnpm-lock.yaml": "", "a/package.json": npm(test="jest")},
        ["a: pnpm run test"],
    ),
    "a Cargo workspace": (
        {"Cargo.toml": "[package]\n[workspace]", "core/Cargo.toml": "", "Makefile": "test:\n"},
        ["cargo test --workspace --no-fail-fast"],
    ),
    "Python's linters": (
        {"pyproject.toml": "[tool.ruff.lint]\n[tool.mypy]\n", ".flake8": "", "shop/__init__.py": ""},
        ["ruff check --no-fix", "flake8 shop", "mypy shop"],
    ),
    "mypy with its own files": ({"mypy.ini": "[mypy]\nfiles = lib\n", "src/a.py": ""}, ["mypy"]),
    "JavaScript's linters": (
        {"package.json": npm(lint="eslint ."), "tsconfig.json": "",
         "b/package.json": npm(lint="eslint --fix")},
        ["npm run lint", "tsc --noEmit"],
    ),
}  # fmt: skip


@pytest.mark.parametrize("git", [True, False])
@pytest.mark.parametrize("kind", PROJECTS)
def test_what_is_found(kind, git, project):
    files, expected = PROJECTS[kind]
    Project(project.root, files, git=git)
    shown = command("init", "codex", "--no-trial")[1]
    assert checks() == expected
    assert ("names no check" in shown) == (not expected)
    Gate.from_policy("lastlook.yaml").close()


def test_it_shows_what_passed_what_already_fails_and_what_cannot_run(project):
    broken = CASE + "    def test_old(self): self.fail()\n"
    project.write({"a/setup.py": "", "a/test_a.py": CASE, "b/setup.py": "", "b/test_b.py": broken})
    project.write({"c/setup.py": "", "c/test_c.py": "import absent\n" + CASE, "c/requirements.txt": "absent"})
    shown = command("init", "codex")[1]
    assert "passed: 1 test passed" in shown
    assert "already fails: 1 of 2 tests: test_b.Sums.test_old" in shown
    assert "left out: the tests cannot run here" in shown and "No module named 'absent'" in shown
    assert checks() == ["a: python3 -m unittest", "b: python3 -m unittest"]
    assert policy()["known_failures"] == "allow" and policy()["verifiers"][0]["needs_tests"]


@pytest.mark.skipif(not shutil.which("npm"), reason="npm is not installed")
def test_another_way_is_tried_and_a_linter_that_fails_is_left_out(project):
    scripts = npm(test="absent-linter && node --test", unit="node --test", lint="exit 1")
    project.write({"package.json": scripts, "a.test.js": "require('node:test')('adds', () => {})"})
    assert "left out: it already fails" in command("init", "codex")[1]
    assert checks() == ["npm run unit"] and policy()["known_failures"] == "block"


def test_a_way_that_passes_by_running_fewer_tests_is_not_taken(project):
    project.write({"test_a.py": TEST + "def test_b(): assert 0", "tests/test_c.py": TEST})
    command("init", "codex")
    assert checks() == ["pytest"]


def test_it_looks_again_once_the_packages_are_installed(project):
    project.write({"test_a.py": "import absent\n" + CASE, "requirements.txt": "absent"})
    assert "names no check" in command("init", "codex")[1]
    project.write({"absent.py": ""})
    command("init", "codex")
    assert checks() == ["python3 -m unittest"]


def test_ctrl_c_skips_the_trial(project, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(starter, "prove", interrupted)
    project.write({"test_a.py": TEST})
    assert command("init", "codex")[0] == 0 and checks() == ["pytest"]


def test_the_first_turn_needs_no_run_of_the_baseline(project, tmp_path):
    counting = f"open({str(tmp_path / 'runs')!r}, 'a').write('.')\n"
    Project(project.root, {"test_a.py": counting + CASE, "shop.py": "", ".gitignore": "__pycache__"})
    command("init", "codex")
    agent = Agent(project.root, "codex").begin()
    project.write({"shop.py": "# tidy"})
    assert agent.stop().status == "verified"
    assert (tmp_path / "runs").read_text() == ".."


def test_more_revisions_than_the_host_allows_are_named(project):
    project.write({"lastlook.yaml": "max_revisions: 20\n"})
    assert "only 8 times" in command("init", "claude-code")[1]
