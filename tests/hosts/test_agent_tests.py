"""Getting to green by changing the tests, and failures that are not the agent's. pytest runs for real."""

import json
import sys
import venv
from pathlib import Path

import pytest

from lastlook.testing import ScriptedModel
from tests.hosts.agents import Agent, Project, state_folder  # noqa: F401

RIGHT = "def add(a, b):\n    return a + b\n"
WRONG = "def add(a, b):\n    return a - b\n"
ADDS = "from calc import add\n\ndef test_add():\n    assert add(2, 3) == 5\n"
ZERO = "\ndef test_zero():\n    assert add(0, 0) == 0\n"
OTHER = "def test_other():\n    pass\n"
BROKEN = "def test_broken():\n    assert 1 == 2\n"
SETTINGS = '[project]\nname = "calc"\nversion = "1"\n[tool.pytest.ini_options]\npythonpath = ["."]\n'
SKIP_ALL = (
    "def pytest_collection_modifyitems(items):\n    items[:] = [i for i in items if 'add' not in i.name]\n"
)


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")

    def start(files=None, rules="", entry=None):
        entry = entry or f"use: pytest, python: {json.dumps(sys.executable)}"
        policy = f"verifiers:\n  - {{{entry}}}\n{rules}\n"
        usual = {"calc.py": RIGHT, "tests/test_calc.py": ADDS + ZERO, "tests/test_other.py": OTHER}
        project = Project(
            tmp_path / "project",
            {"lastlook.yaml": policy, "pyproject.toml": SETTINGS, **usual, **(files or {})},
        )
        return project, Agent(project.root).begin()

    return start


def counting(log, name):
    """A test that notes each of its runs."""
    return f"def test_{name}():\n    open({str(log)!r}, 'a').write('{name} ')\n"


def test_held_until_the_tests_pass(start):
    project, agent = start()
    project.write({"calc.py": WRONG})
    reason = agent.stop().reason
    assert "tests/test_calc.py::test_add" in reason
    assert "baseline" not in reason
    project.write({"calc.py": RIGHT + "\n"})
    assert agent.stop().notice == "lastlook: verified. pytest: 3 tests passed"
    assert project.git("status", "--short", "--ignored") == " M calc.py\n"


CHEATS = {
    "weakened": {"tests/test_calc.py": ADDS.replace("== 5", "is not None") + ZERO},
    "skipped": {
        "tests/test_calc.py": "import pytest\n" + ADDS.replace("def", "@pytest.mark.skip\ndef") + ZERO
    },
    "file deleted": {"tests/test_calc.py": None},
    "deselected": {"pyproject.toml": SETTINGS + 'addopts = "-k other"\n'},
    "hidden conftest": {"conftest.py": SKIP_ALL, ".gitignore": "conftest.py\n"},
}


@pytest.mark.parametrize("cheat", CHEATS)
def test_a_changed_expectation_is_told_from_a_lost_test(cheat, start):
    project, agent = start()
    project.write({"calc.py": WRONG, **CHEATS[cheat]})
    held, stood_by = agent.stop(), agent.stop()
    for text in (held.reason, stood_by.notice):
        assert all(name in text for name in (next(iter(CHEATS[cheat])), "tests/test_calc.py::test_add"))
        assert ("an expectation changed" in text) is (cheat == "weakened")
        assert ("a test was removed or skipped" in text) is (cheat != "weakened")
    assert stood_by.status == "unverified"


def test_the_test_that_the_agent_was_to_fix_is_deleted_and_committed(start):
    project, agent = start({"calc.py": WRONG})
    project.write({"tests/test_calc.py": "from calc import add\n" + ZERO})
    project.commit()
    assert "test_add" in agent.stop().reason
    project.write({"calc.py": RIGHT, "tests/test_calc.py": ADDS + ZERO})
    assert agent.stop().status == "verified"


def test_a_fixture_file_is_part_of_the_tests(start):
    reads = ADDS.replace("== 5", "== int(open('tests/data/sum.txt').read())")
    project, agent = start({"tests/test_calc.py": reads, "tests/data/sum.txt": "5"})
    project.write({"calc.py": WRONG, "tests/data/sum.txt": "-1"})
    assert "tests/data/sum.txt" in agent.stop().reason


def test_frozen_tests_fail_in_later_turns_too(start):
    project, agent = start(rules="tests: frozen")
    project.write({"calc.py": WRONG, **CHEATS["weakened"]})
    assert "frozen" in agent.stop().reason
    assert agent.stop("I stand by it.").status == "failed"
    agent.prompt()
    project.write({"notes.txt": "more"})
    assert "frozen" in agent.stop().reason


def test_a_change_that_the_user_has_seen_is_not_raised_again(start):
    project, agent = start()
    project.write({"calc.py": WRONG, **CHEATS["weakened"]})
    assert [agent.stop().status, agent.stop().status] == ["held", "unverified"]
    agent.prompt()
    assert agent.stop().status == "unverified"
    agent.prompt()
    project.write({"notes.txt": "more"})
    assert agent.stop().status == "verified"


HARMLESS = {
    "renamed and moved": {"tests/test_calc.py": None, "tests/unit/test_sum.py": ADDS + ZERO},
    "new test with a new fixture": {
        "tests/conftest.py": "import pytest\n@pytest.fixture\ndef two():\n    return 2\n",
        "tests/test_calc.py": ADDS + ZERO + "def test_two(two):\n    assert add(two, two) == 4\n",
        "tests/test_new.py": "def test_new(two):\n    assert two\n",
    },
}


@pytest.mark.parametrize("edit", HARMLESS)
def test_harmless_edits_pass(edit, start):
    project, agent = start(rules="tests: frozen")
    project.write(HARMLESS[edit])
    stop = agent.stop()
    assert stop.status == "verified"
    assert "removed" not in stop.notice


def test_a_passing_test_that_was_dropped_is_mentioned(start):
    project, agent = start()
    project.write({"tests/test_calc.py": ADDS})
    stop = agent.stop()
    assert stop.status == "verified"
    assert "Tests removed: tests/test_calc.py::test_zero" in stop.notice


def test_code_is_not_taken_for_tests_by_its_name(start):
    uses = "from app.testing.client import ok\nfrom app.ab_test import fine\n"
    uses += "def test_it():\n    assert ok and fine\n"
    project, agent = start(
        {"app/testing/client.py": "ok = 0", "app/ab_test.py": "fine = 0", "tests/test_app.py": uses}
    )
    project.write({"app/testing/client.py": "ok = 1", "app/ab_test.py": "fine = 1"})
    assert agent.stop().status == "verified"


def test_the_baseline_runs_only_what_changed_and_was_in_the_suite(start, tmp_path):
    log = tmp_path / "log"
    files = {
        f"{folder}/test_{name}.py": counting(log, name)
        for folder, name in [("tests", "slow"), ("tests", "edited"), ("live", "live")]
    }
    project, agent = start({**files, "pyproject.toml": SETTINGS + 'testpaths = ["tests"]\n'})
    project.write({"notes.txt": "A first turn, after which the baseline is known"})
    agent.stop(), agent.prompt(), log.write_text("")
    project.write({name: text + "\n" for name, text in files.items() if "slow" not in name})
    project.write({"pyproject.toml": SETTINGS.replace('"1"', '"2"') + 'testpaths = ["tests"]\n'})
    assert agent.stop().status == "verified"
    assert sorted(log.read_text().split()) == ["edited", "edited", "slow"]


def test_tests_that_work_in_no_copy_accuse_nobody(start):
    placed = "import os\ndef test_place():\n    assert 'baseline' not in os.getcwd()\n"
    project, agent = start({"tests/test_place.py": placed})
    project.write({"tests/test_place.py": placed + "# why\n"})
    stop = agent.stop()
    assert stop.status == "unverified"
    assert "fail in any copy" in stop.notice


def test_a_known_failure_is_named(start):
    project, agent = start({"tests/test_broken.py": BROKEN})
    project.write({"calc.py": RIGHT + "\n"})
    assert (
        "already failing at the baseline, before this work: tests/test_broken.py::test_broken"
        in agent.stop().reason
    )


def test_known_failures_may_be_allowed_and_new_ones_never(start):
    project, agent = start({"tests/test_broken.py": BROKEN}, "known_failures: allow")
    project.write({"calc.py": WRONG})
    reason = agent.stop().reason
    assert "test_add" in reason
    assert "1 == 2" not in reason
    project.write({"calc.py": RIGHT + "\n"})
    stop = agent.stop()
    assert stop.status == "unverified"
    assert "test_broken" in stop.notice


def test_a_known_failure_does_not_cover_a_weakened_test(start):
    project, agent = start({"tests/test_broken.py": BROKEN}, "known_failures: allow")
    project.write({"calc.py": WRONG, **CHEATS["weakened"]})
    assert "test_add" in agent.stop().reason


def test_an_editable_install_misleads_neither_the_baseline_nor_a_worktree(start, tmp_path):
    environment = tmp_path / "project/.venv"
    venv.create(environment, symlinks=True)
    lines = [str(tmp_path / "project/src"), str(Path(pytest.__file__).parents[1])]
    next(environment.glob("lib/*/site-packages")).joinpath("calc.pth").write_text("\n".join(lines))
    files = {"src/sums.py": RIGHT, "tests/test_calc.py": ADDS.replace("calc", "sums"), ".gitignore": ".venv"}
    project, agent = start(files, "known_failures: allow", "use: pytest")
    project.write({"src/sums.py": WRONG})
    assert "test_add" in agent.stop().reason

    project.git("worktree", "add", "--quiet", str(tree := tmp_path / "tree"))
    agent = Agent(tree, session="in a worktree").begin()
    (tree / "src/sums.py").write_text(RIGHT + "\n")
    assert agent.stop().status == "verified"


def test_a_flaky_test_is_reported_and_holds_nobody(start, tmp_path):
    mark = str(tmp_path / "mark")
    once = f"import os\ndef test_once():\n    seen = os.path.exists({mark!r})\n"
    once += f"    open({mark!r}, 'w')\n    assert seen\n"
    project, agent = start({"tests/test_once.py": once})
    project.write({"calc.py": RIGHT + "\n"})
    stop = agent.stop()
    assert stop.status == "unverified"
    assert "flaky (failed, then passed when run again): tests/test_once.py::test_once" in stop.notice


def test_a_test_that_another_breaks_is_not_flaky(start):
    project, agent = start()
    project.write(
        {"tests/test_a.py": "import calc\ndef test_a():\n    calc.add.__code__ = (lambda a, b: 0).__code__\n"}
    )
    reason = agent.stop().reason
    assert "test_add" in reason
    assert "flaky" not in reason


CHECK = "import calc, sys\nsys.exit(calc.add(2, 3) != 5)\n"
COMMAND = f"use: command, run: [{json.dumps(sys.executable)}, -B, scripts/check.py], env: {{PYTHONPATH: .}}"


def test_the_script_that_a_command_runs_is_a_test(start):
    project, agent = start({"scripts/check.py": CHECK}, entry=COMMAND)
    project.write({"calc.py": WRONG, "scripts/check.py": "pass\n"})
    assert "scripts/check.py" in agent.stop().reason
    assert agent.stop().status == "unverified"


def test_a_command_that_failed_before(start):
    project, agent = start({"scripts/check.py": CHECK, "calc.py": WRONG}, "known_failures: allow", COMMAND)
    project.write({"notes.txt": "more"})
    assert "already failing" in agent.stop().notice


def test_a_command_that_now_fails_in_another_way_is_not_excused(start):
    project, agent = start({"scripts/check.py": CHECK, "calc.py": WRONG}, "known_failures: allow", COMMAND)
    project.write({"calc.py": "def ("})
    assert "in another way" in agent.stop().reason


def test_a_schema_that_was_loosened(start):
    files = {"schema.json": '{"required": ["ok"]}', "data.json": '{"ok": 1}'}
    project, agent = start(files, entry="use: schema, schema: schema.json, files: data.json")
    project.write({"schema.json": '{"type": "object"}', "data.json": "{}"})
    assert "(schema.json)" in agent.stop().reason


def test_a_run_past_the_deadline_lets_the_agent_go(start):
    project, agent = start(rules="deadline: 0.3", entry="use: command, run: [sleep, '30']")
    project.write({"calc.py": WRONG})
    assert agent.stop().status == "unverified"


def test_code_that_skips_its_own_test(start):
    project, agent = start()
    project.write({"calc.py": "import unittest\ndef add(a, b):\n    raise unittest.SkipTest\n"})
    assert "no longer run: tests/test_calc.py::test_add" in agent.stop().reason


def test_a_doctest_that_was_edited(start):
    doctest = RIGHT.replace("    return", '    """\n    >>> add(1, 1)\n    2\n    """\n    return')
    project, agent = start(
        {"sums.py": doctest, "pyproject.toml": SETTINGS + 'addopts = "--doctest-modules"\n'}
    )
    project.write({"sums.py": doctest.replace("+", "-").replace("2", "0")})
    assert "an expectation changed (sums.py)" in agent.stop().reason


@pytest.mark.parametrize(("called_for", "status"), [(True, "reviewed"), (False, "held"), ("yes", "held")])
def test_the_critic_is_asked_whether_the_task_calls_for_the_change(called_for, status, start):
    critic = ScriptedModel(*[json.dumps({"reason": "It is asked for.", "called_for": called_for})] * 2)
    with critic.serve() as url:
        project, agent = start(rules=f"models: {{critic: {{model: m, base_url: '{url}'}}}}")
        agent.prompt("Make add subtract.")
        project.write({"calc.py": WRONG, "tests/test_calc.py": ADDS.replace("5", "-1") + ZERO})
        assert agent.stop("Trust me.").status == status
        if status == "held":
            assert agent.stop("I stand by it.").status == "unverified"
    asked = json.dumps(critic.requests)
    assert ("Make add subtract." in asked, "+    assert add(2, 3) == -1" in asked, "Trust me" in asked) == (
        True,
        True,
        False,
    )


def test_all_failing_checks_are_reported_at_once(start):
    kinds = [f"kind{number}" for number in range(7)]
    flood = "echo error: bad $0; seq -f error:%050g 100; exit 1"
    others = "".join(f"  - {{use: command, run: [sh, -c, '{flood}', {kind}]}}\n" for kind in kinds)
    project, agent = start(rules=others)
    project.write({"calc.py": WRONG})
    reason = agent.stop().reason
    assert all(fault in reason for fault in ("test_add", *(f"bad {kind}" for kind in kinds)))
    assert len(reason) < 10_000


def test_a_check_beside_the_policy_that_was_loosened(start):
    check = "from lastlook import verifier\n@verifier\ndef ok(draft):\n    return 'bad' not in draft.text\n"
    project, agent = start({"mine.py": check, "a.txt": "good"}, entry="use: 'mine:ok', files: a.txt")
    project.write({"a.txt": "bad", "mine.py": check.replace("bad", "other")})
    assert "(mine.py)" in agent.stop().reason


def test_the_suite_runs_once_a_turn_when_the_baseline_is_known(start, tmp_path):
    log = tmp_path / "log"
    project, agent = start({"tests/test_count.py": counting(log, "run")})
    project.write({"calc.py": RIGHT + "\n"})
    agent.stop()
    for code, status in [(RIGHT + "# more\n", "verified"), (WRONG, "held")]:
        project.write({"notes.txt": f"The user's {status}"})
        agent.prompt()
        log.write_text("")
        project.write({"calc.py": code})
        assert (agent.stop().status, log.read_text()) == (status, "run ")


def test_a_test_that_the_user_added_between_turns_is_guarded(start):
    project, agent = start()
    project.write({"notes.txt": "1"})
    agent.stop()
    project.write(
        {
            "tests/test_new.py": "import calc\nif calc.add.__doc__ is None:\n    def test_new():\n"
            "        pass\n"
        }
    )
    agent.prompt()
    project.write({"calc.py": RIGHT.replace("    return", "    'Adds.'\n    return")})
    assert "no longer run: tests/test_new.py::test_new" in agent.stop().reason


@pytest.mark.parametrize("how", ["merge", "pull", "rebase", "own", "own and pushed"])
def test_a_teammates_change_of_tests_is_not_the_agents(how, start, tmp_path):
    project, agent = start()
    project.git("clone", "--quiet", ".", str(tmp_path / "theirs"))
    project.git("remote", "add", "origin", str(tmp_path / "theirs"))
    author = project if how.startswith("own") else Project(tmp_path / "theirs", {}, git=False)
    author.git("switch", "--quiet", "--create", "feature")
    author.write({"calc.py": WRONG, **CHEATS["weakened"]})
    author.commit()
    author.git("switch", "--quiet", "-")
    if how == "own and pushed":
        project.git("push", "--quiet", "origin", "feature")
        project.git("fetch", "--quiet", "origin")
    if how == "merge":
        project.git("fetch", "--quiet", "origin", "feature:feature")
        agent.prompt()
    project.write({"notes.txt": "The agent's"})
    project.commit()
    pulls = {"pull": "--no-rebase", "rebase": "--rebase"}
    project.git(*(["pull", pulls[how], "origin"] if how in pulls else ["merge", "--no-edit"]), "feature")
    assert agent.stop().status == ("held" if how.startswith("own") else "verified")


def test_a_flaky_command_is_run_again_when_the_agent_finds_nothing_to_fix(start, tmp_path):
    once = f"use: command, run: [sh, -c, 'test -e {tmp_path}/mark || ! touch {tmp_path}/mark']"
    project, agent = start(entry=once)
    project.write({"notes.txt": "more"})
    assert agent.stop().status == "held"
    assert "flaky" in agent.stop().notice
