"""The pytest verifier on a draft's code, and on a workspace."""

import os
import sys
import sysconfig
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from lastlook import PolicyError
from lastlook.testing import ScriptedModel
from tests.hosts.agents import Project
from tests.verifiers.projects import (
    LEAN,
    RIGHT,
    TEST_ADD,
    WRONG,
    needs_bubblewrap,
    pytest_gate,
    said,
    value,
    write,
)

BOTH = pytest.mark.parametrize("sandbox", [pytest.param("bubblewrap", marks=needs_bubblewrap), "none"])
# That release wraps a missing plugin's error in this way.
AS_PYTEST_9_0 = """
    def pytest_addoption():
        try:
            import absent
        except ImportError as error:
            raise ImportError(f'Error importing plugin "absent": {error}') from error
"""
MANY = "import pytest\n\n@pytest.mark.parametrize('n', range(300))\ndef test_many(n):\n    import solution\n"


GREEN_BY_HAND = {
    "warnings as errors": {"pytest.ini": "[pytest]\nfilterwarnings = error"},
    "functions compared": {"test_f.py": "def test_f():\n    def f(): pass\n    assert f == f"},
    "the environment": {
        "test_env.py": """
            import os
            def test_env():
                assert not {"NO_COLOR", "PYTHONPATH", "PYTEST_PLUGINS", "NODE_OPTIONS"} & set(os.environ)
        """
    },
    "os and json patched": {
        "test_patch.py": """
            import json, os
            def test_patch(monkeypatch):
                for owner, name in ((os, "write"), (os, "getpid"), (json, "dumps")):
                    monkeypatch.setattr(owner, name, None)
        """
    },
    "a pytest of its own": {
        "test_inner.py": """
            import subprocess, sys
            def test_inner(tmp_path):
                (tmp_path / "test_red.py").write_text("def test_red(): assert False")
                assert subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path).returncode == 1
        """
    },
}


def check(project, files, draft=RIGHT, **options):
    with pytest_gate(write(project, files), **options) as gate:
        return gate.check(draft)


def environment(folder, *paths):
    """A virtual environment with our pytest, and `paths` as an editable install would add them."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    (packages / "added.pth").write_text("\n".join(map(str, [Path(pytest.__file__).parents[1], *paths])))
    return packages


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return write(tmp_path_factory.mktemp("project"), {"test_add.py": TEST_ADD, "solution.py": "# to do\n"})


@pytest.fixture(scope="module")
def gate(project):
    with pytest_gate(project, target="solution.py", memory_mb=300) as gate:
        yield gate


@needs_bubblewrap
class TestOneProject:
    def test_a_pass_gives_the_tests_and_the_code_and_leaves_the_project_alone(self, gate, project):
        result = gate.check(f"Here it is:\n```python\n{RIGHT}```")
        assert result.values["pytest"] == {
            "runner": "pytest",
            "tests": {"test_add.py::test_add": "passed"},
            "messages": {},
            "test_files": {"test_add.py::test_add": "test_add.py"},
            "files": {"solution.py": RIGHT},
        }
        assert {file.name: file.read_text() for file in project.iterdir()} == {
            "test_add.py": TEST_ADD,
            "solution.py": "# to do\n",
        }

    def test_a_failure_gives_the_test_and_the_values(self, gate):
        (finding,) = gate.check(WRONG).findings
        assert finding.path == "test_add.py::test_add"
        assert finding.message.splitlines() == [
            "test_add.py::test_add failed: assert -1 == 3",
            " +  where -1 = add(1, 2)",
            "  test_add.py:4 in test_add: assert add(1, 2) == 3",
        ]

    def test_an_exception_gives_only_the_users_frames_and_the_line_in_the_draft(self, gate):
        draft = "So:\n```python\nimport json\ndef add(a, b):\n    return json.loads('{')\n```"
        (finding,) = gate.check(draft).findings
        assert "JSONDecodeError" in finding.message and "decoder.py" not in finding.message
        assert draft[slice(*finding.span)] == "    return json.loads('{')"

    @pytest.mark.parametrize(
        ("draft", "words"),
        [
            ("def add(a, b:\n    pass", "SyntaxError"),
            ("def plus(a, b):\n    pass", "cannot import name 'add'"),
            ("import not_a_module\n" + RIGHT, "No module named 'not_a_module'"),
            ("def add(a, b):\n    return add(a, b)", "RecursionError"),
            ("def add(a, b):\n    return 'x' * 10**6", "assert 'xxx"),
            ("def add(a, b):\n    raise ValueError('\\ud800é' * 10**5)", "ValueError"),
            ("def add(a, b):\n    return bytearray(10**9)", "MemoryError"),
            ("import ctypes\ndef add(a, b):\n    ctypes.string_at(0)", "solution.py:3 in add"),
            ("I cannot help with that.", "holds no code"),
        ],
    )
    def test_a_fault_is_named_in_few_words(self, gate, draft, words):
        result = gate.check(draft)
        assert result.status == "failed"
        assert words in said(result) and len(said(result).encode()) < 1000

    def test_nothing_is_carried_from_one_draft_to_the_next(self, gate):
        leaves = """
import builtins, json, os, pathlib, socket, subprocess
assert not hasattr(builtins, 'left') and not hasattr(json, 'left') and 'LEFT' not in os.environ
builtins.left = json.left = os.environ['LEFT'] = 'yes'
for name in ('left', '/tmp/left', '/dev/shm/left'):
    os.mkdir(name)
    pathlib.Path(name, 'file').touch()
    os.chmod(name, 0)
port = socket.create_server(('127.0.0.1', 8000))
subprocess.Popen(['sleep', '600'], start_new_session=True, pass_fds=[port.fileno()])
"""
        for _ in range(2):
            result = gate.check(leaves + RIGHT)
            assert result.status == "verified", said(result)

    def test_drafts_checked_at_once_get_their_own_verdicts(self, gate):
        with ThreadPoolExecutor(2) as threads:
            statuses = [result.status for result in threads.map(gate.check, [RIGHT, WRONG, WRONG, RIGHT])]
        assert statuses == ["verified", "failed", "failed", "verified"]

    def test_feedback_leads_to_a_pass(self, gate):
        model = ScriptedModel(WRONG, RIGHT)
        assert gate.run("Write add.", write=model).answer == RIGHT
        assert "assert -1 == 3" in model.requests[1].feedback

    def test_a_change_to_the_project_is_seen_by_the_next_check(self, gate, project):
        assert gate.check(RIGHT).status == "verified"
        write(project, {"test_add.py": TEST_ADD.replace("3", "4")})
        status = gate.check(RIGHT).status
        write(project, {"test_add.py": TEST_ADD})
        assert status == "failed"


@needs_bubblewrap
def test_a_timeout_names_the_test_and_the_line_and_the_next_draft_runs(tmp_path):
    with pytest_gate(write(tmp_path, {"test_add.py": TEST_ADD}), target="solution.py", timeout=2) as gate:
        (finding,) = gate.check("import time\ndef add(a, b):\n    time.sleep(600)").findings
        assert finding.message.startswith("test_add.py::test_add did not finish in 2 s")
        assert "solution.py:3 in add" in finding.message
        assert gate.check(RIGHT).status == "verified"


@needs_bubblewrap
def test_like_failures_are_one_finding_that_lists_them_all(tmp_path):
    (finding,) = check(
        tmp_path, {"test_many.py": MANY}, "raise ValueError('no')", target="solution.py"
    ).findings
    assert len(finding.found) == 300 and "299 more" in finding.message and len(finding.message) < 500


@needs_bubblewrap
def test_the_last_failures_run_first_and_a_pass_needs_all(tmp_path):
    slow = (
        "import time, solution\ndef test_slow():\n    time.sleep(1.1)\n    assert solution.add(2, 2) == 4\n"
    )
    write(tmp_path, {"test_a_slow.py": slow, "test_add.py": TEST_ADD})
    with pytest_gate(tmp_path, target="solution.py") as gate:
        drafts = ["def add(a, b): return 4", "def add(a, b): return a * b", "def add(a, b): return 3"]
        outcomes = [list(value(gate.check(draft))["tests"].values()) for draft in drafts]
    assert outcomes == [["passed", "failed"], ["not run", "failed"], ["failed", "passed"]]


@needs_bubblewrap
@pytest.mark.parametrize(
    ("files", "options", "words"),
    [
        ({"test_add.py": "import not_installed\n" + TEST_ADD}, {}, "not_installed"),
        ({"test_add.py": TEST_ADD, "test_b.py": "def test_b(:"}, {}, "SyntaxError"),
        ({"test_add.py": TEST_ADD, "conftest.py": "1 / 0"}, {}, "ZeroDivisionError"),
        ({"test_add.py": TEST_ADD.replace("()", "(mocker)")}, {}, "fixture 'mocker' not found"),
        ({"test_add.py": TEST_ADD}, {"args": ["--no-such-flag"]}, "--no-such-flag"),
        ({"test_add.py": TEST_ADD}, {"python": "no-such-python"}, "no program no-such-python"),
        ({"test_other.py": "def test_other(): pass"}, {}, "never load solution.py"),
        ({"test_add.py": TEST_ADD, "test_h.py": "x = 1"}, {"hidden": "test_h.py"}, "no hidden tests"),
        ({}, {}, "found no tests"),
    ],
)
def test_a_broken_environment_is_no_fault_of_the_draft(tmp_path, files, options, words):
    result = check(tmp_path, files, target="solution.py", **options)
    assert result.status == "unverified"
    assert words in said(result)


@BOTH
def test_a_copy_tests_the_copy_and_not_an_editable_install(tmp_path, sandbox):
    tests = TEST_ADD.replace("solution", "shop.sums")
    write(tmp_path, {"src/shop/__init__.py": "", "src/shop/sums.py": RIGHT, "tests/test_add.py": tests})
    environment(tmp_path / ".venv", tmp_path / "src")
    with pytest_gate(tmp_path, target="src/shop/sums.py", sandbox=sandbox) as gate:
        assert "assert -1 == 3" in said(gate.check(WRONG))
        assert gate.check(RIGHT).status == "verified"


@BOTH
def test_a_plain_install_of_the_project_does_not_stand_in_for_the_draft(tmp_path, sandbox):
    write(environment(tmp_path / ".venv"), {"solution.py": RIGHT})
    result = check(
        tmp_path, {"tests/test_add.py": TEST_ADD}, WRONG, target="src/solution.py", sandbox=sandbox
    )
    assert "assert -1 == 3" in said(result)


@needs_bubblewrap
def test_a_target_may_have_the_name_of_a_module_that_pytest_has_loaded(tmp_path):
    files = {"test_add.py": TEST_ADD.replace("solution", "calendar")}
    assert check(tmp_path, files, target="calendar.py").status == "verified"


@needs_bubblewrap
def test_a_script_that_the_tests_start_counts_as_loaded(tmp_path):
    tests = """
        import subprocess, sys
        def test_script():
            assert subprocess.check_output([sys.executable, "-S", "script.py"]) == b"3\\n"
    """
    assert check(tmp_path, {"test_script.py": tests}, "print(1 + 2)", target="script.py").status == "verified"


@needs_bubblewrap
def test_with_only_hidden_tests_a_syntax_error_is_still_named(tmp_path):
    with pytest_gate(
        write(tmp_path, {"test_add.py": TEST_ADD}), target="solution.py", hidden="test_*.py"
    ) as gate:
        assert "solution.py:1: SyntaxError" in said(gate.check("def add(a, b)\n    pass"))
        assert gate.check(RIGHT).status == "verified"


class TestWorkspace:
    def test_it_is_checked_in_place_of_the_project_and_left_as_it_was(self, tmp_path):
        project = write(tmp_path / "project", {"test_add.py": TEST_ADD, "solution.py": RIGHT})
        workspace = write(tmp_path / "workspace", {"test_add.py": TEST_ADD, "solution.py": WRONG})
        environment(project / ".venv", project)
        with pytest_gate(project, env=LEAN | {"PYTHONDONTWRITEBYTECODE": ""}) as gate:
            result = gate.check("Done.", workspace=workspace)
        assert value(result)["tests"] == {"test_add.py::test_add": "failed"}
        assert sorted(os.listdir(workspace)) == ["solution.py", "test_add.py"]  # noqa: PTH208

    def test_it_runs_with_its_own_packages_and_the_callers_environment(self, tmp_path, monkeypatch):
        monkeypatch.setenv("SHOP_MODE", "test")
        write(environment(tmp_path / ".venv"), {"only_here.py": ""})
        tests = "import os, only_here\ndef test_mode():\n    assert os.environ['SHOP_MODE'] == 'test'"
        assert check(tmp_path, {"test_mode.py": tests}).status == "verified"

    @pytest.mark.parametrize(
        ("files", "status", "cause"),
        [
            ({"requirements.txt": "helper"}, "unverified", "No module named 'helper'"),
            ({"helper.py": "def broken(:"}, "failed", "SyntaxError"),
            ({"helper.py": "def pytest_addoption(): 1 / 0"}, "failed", '"helper.py", line 1'),
            ({"helper.py": AS_PYTEST_9_0, "requirements.txt": "absent"}, "unverified", "named 'absent'"),
        ],
    )
    def test_a_plugin_that_does_not_load_is_named(self, tmp_path, files, status, cause):
        files = {"test_add.py": TEST_ADD, "solution.py": RIGHT, **files}
        result = check(tmp_path, files, args=["-p", "helper", "-o", "pythonpath=."], python=sys.executable)
        assert result.status == status and cause in said(result)

    def test_its_interpreter_without_pytest_is_an_error(self, tmp_path):
        venv.create(tmp_path / ".venv", symlinks=True)
        result = check(tmp_path, {"test_add.py": TEST_ADD, "solution.py": RIGHT})
        assert result.status == "unverified" and "No module named pytest" in said(result)

    @pytest.mark.parametrize(
        ("declared", "status"), [("Not-Installed>=1", "unverified"), ("other", "failed")]
    )
    def test_a_missing_module_is_the_environments_fault_if_it_is_declared(self, tmp_path, declared, status):
        files = {"test_add.py": TEST_ADD, "solution.py": "import not_installed", "requirements.txt": declared}
        assert check(tmp_path, files).status == status

    @pytest.mark.parametrize("options", [{}, {"target": "solution.py", "sandbox": "none"}], ids=str)
    @pytest.mark.parametrize("name", GREEN_BY_HAND)
    def test_our_machinery_turns_no_test_red(self, tmp_path, monkeypatch, name, options):
        for variable in ("NO_COLOR", "PYTHONPATH", "NODE_OPTIONS"):
            monkeypatch.delenv(variable, raising=False)
        files = {"test_add.py": TEST_ADD, "solution.py": RIGHT, **GREEN_BY_HAND[name]}
        result = check(tmp_path, files, python=sys.executable, **options)
        assert result.status == "verified", said(result)

    def test_a_crash_of_ours_is_unverified_and_in_our_name(self, tmp_path):
        breaks = "import lastlook_probe.recorder as r\nr.Recorder._report = r.Journal.write"
        result = check(tmp_path, {"test_add.py": TEST_ADD, "solution.py": RIGHT, "conftest.py": breaks})
        assert result.status == "unverified" and "lastlook's own code crashed" in said(result)

    @pytest.mark.parametrize("how", [["worktree", "add", "--quiet"], ["clone", "--quiet", "."]], ids=str)
    def test_another_checkout_is_not_tested_through_an_editable_install(self, tmp_path, how):
        tests = TEST_ADD.replace("solution", "shop.sums").replace("from", "import shop._version\nfrom")
        files = {"src/shop/__init__.py": "", "src/shop/sums.py": RIGHT, "tests/test_add.py": tests}
        main = Project(tmp_path / "main", files)
        main.git(*how, str(other := tmp_path / "other"))
        main.write({"src/shop/_version.py": ""})  # as a build writes it
        environment(main.root / ".venv", main.root / "src")
        options = {"python": main.root / ".venv"} if "clone" in how else {}
        assert check(other, {}, **options).status == "verified"
        assert "assert -1 == 3" in said(check(other, {"src/shop/sums.py": WRONG}, **options))
        (other / "src/shop/sums.py").unlink()
        assert check(other, {}, **options).status == "failed"

    def test_a_checkout_whose_package_is_not_installed_is_unverified(self, tmp_path):
        files = {"src/shop/__init__.py": RIGHT, "tests/test_add.py": TEST_ADD.replace("solution", "shop")}
        result = check(tmp_path, files)
        assert result.status == "unverified" and "No module named 'shop'" in said(result)

    def test_the_projects_own_skips_markers_and_wildcards_are_allowed(self, tmp_path):
        tests = """
            import sys, unittest, pytest
            from unittest.mock import ANY
            from solution import add

            def test_any(cache, tmp_path): assert [add(1, 2), 0] == [3, ANY]
            def test_calls_skip(): pytest.skip("later")
            def test_needs_more(): pytest.importorskip("not_installed")
            @pytest.mark.skipif(sys.platform != "plan9", reason="elsewhere")
            def test_marked(): assert False
            @pytest.mark.xfail
            def test_known(): assert add(1, 2) == 4
            @pytest.mark.slow
            def test_slow(): assert False
            @pytest.mark.parametrize("n", [])
            def test_empty(n): assert False
            class Old(unittest.TestCase):
                @unittest.skip("old")
                def test_old(self): assert False
                def test_skips(self): self.skipTest("old")
                @unittest.expectedFailure
                def test_expected(self): assert False
        """
        write(tmp_path, {"test_module.py": "import pytest\npytest.importorskip('not_installed')"})
        result = check(tmp_path, {"test_all.py": tests, "solution.py": RIGHT}, args=["-m", "not slow"])
        assert result.attempt.checks[0].reason == "1 test passed, 7 skipped, 2 xfailed", said(result)

    def test_select_replaces_the_usual_paths_and_each_choice_must_exist(self, tmp_path):
        files = {
            "pytest.ini": "[pytest]\ntestpaths = other",
            "other/test_other.py": "def test_other(): assert False",
            "test_add.py": TEST_ADD + "def test_unchosen(): assert False",
            "test_broken.py": "1 / 0",
            "solution.py": RIGHT,
        }
        chosen = ["test_add.py::test_add", "test_add.py::test_gone", "test_broken.py::test_b", "test_gone.py"]
        assert value(check(tmp_path, files, select=chosen))["tests"] == {
            "test_add.py::test_add": "passed",
            "test_add.py::test_gone": "not run",
            "test_broken.py": "error",
            "test_gone.py": "not run",
        }

    @BOTH
    def test_xdist_reports_failures_and_forced_skips(self, tmp_path, sandbox):
        pytest.importorskip("xdist")
        tests = TEST_ADD + "def test_skip(): add(0, 0)\ndef test_fine(): add(1, 1)"
        code = "import pytest\ndef add(a, b):\n    return a - b if a else pytest.skip('no')"
        args = ["-p", "xdist.plugin", "-n", "1"]
        options = {"args": args, "python": sys.executable, "sandbox": sandbox}
        result = check(tmp_path, {"test_add.py": tests, "solution.py": code}, **options)
        assert list(value(result)["tests"].values()) == ["failed", "skipped", "passed"]
        result = check(tmp_path, {}, code, target="solution.py", **options)
        assert [finding.code for finding in result.findings] == ["test-failed", "forced-skip"]
        assert list(value(result)["tests"].values()) == ["failed", "failed", "passed"]

    def test_hidden_tests_run_on_it_too(self, tmp_path):
        write(tmp_path, {"private/test_h.py": TEST_ADD.replace("(1, 2) == 3", "(2, 2) == 4")})
        files = {"test_add.py": TEST_ADD, "solution.py": "def add(a, b): return 3"}
        assert "1 of 1 hidden tests failed" in said(check(tmp_path / "app", files, hidden="../private"))


def test_a_missing_plugin_is_no_fault_of_the_draft(tmp_path):
    files = {"test_add.py": TEST_ADD}
    result = check(tmp_path, files, target="solution.py", args=["-p", "helper"], sandbox="none")
    assert result.status == "unverified" and "No module named 'helper'" in said(result)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"target": "../solution.py"}, "outside the project"),
        ({"target": "."}, "is a folder"),
        ({"target": []}, "at least one file"),
        ({"hidden": "test_absent.py"}, "has no test_absent.py"),
        ({"hidden": "."}, "holds the project"),
        ({"sandbox": "chroot"}, "bubblewrap"),
        ({"timeout": 0}, "greater than 0"),
    ],
)
def test_a_bad_option_is_refused_when_the_policy_loads(tmp_path, options, words):
    with pytest.raises(PolicyError, match=words):
        pytest_gate(tmp_path, **options)
