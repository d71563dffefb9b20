"""Strangers' packages: built, installed beside lastlook, and used by name."""

import json
import os
import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from lastlook import Gate, PolicyError, use
from lastlook_hooks.hosts import cli
from tests.data import ROOT

EXAMPLE = ROOT / "examples" / "third-party-verifier"


def install(package, site):
    (wheel,) = WheelBuilder(str(package)).build(directory=str(site / "dist"), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)


def python(*words, site, cwd):
    environment = {**os.environ, "PYTHONPATH": str(site), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    return subprocess.run(
        [sys.executable, "-B", "-m", *words], cwd=cwd, env=environment, capture_output=True, text=True
    )


def test_the_example_installs_is_used_by_name_and_passes_its_test(tmp_path):
    install(EXAMPLE, tmp_path)
    checked = python(cli.__name__, "check", "answer.md", "--json", site=tmp_path, cwd=EXAMPLE)
    (finding,) = json.loads(checked.stdout)["findings"]
    assert (checked.returncode, finding["verifier"]) == (1, "sqlite")
    assert "no such column: payments" in finding["message"]
    assert python("pytest", "-p", "no:cacheprovider", site=tmp_path, cwd=EXAMPLE).returncode == 0


def test_a_new_verifier_installs_and_passes_its_test(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli.main(["new-verifier", "max-words"]) == 0
    assert cli.main(["new-verifier", "max-words"]) == 2
    package, site = tmp_path / "max-words", tmp_path / "site"
    install(package, site)
    assert python("pytest", site=site, cwd=package).returncode == 0
    checked = python(cli.__name__, "check", "README.md", "--use", "max-words", site=site, cwd=package)
    assert checked.stdout.splitlines()[-1] == "verified"


@pytest.fixture
def stranger(tmp_path, monkeypatch):
    """Installs a verifier named `odd` with this source."""

    def installed(source):
        module = f"odd_{tmp_path.name}"
        (tmp_path / f"{module}.py").write_text(source)
        record = tmp_path / "odd-1.dist-info"
        record.mkdir()
        (record / "METADATA").write_text("Name: odd\nVersion: 1\n")
        (record / "entry_points.txt").write_text(f"[lastlook.verifiers]\nodd = {module}:odd\n")
        monkeypatch.syspath_prepend(tmp_path)

    return installed


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("__import__('sys').exit(0)", "SystemExit"),
        ("__import__('threading').Event().wait()", "no answer within"),
        ("True", "not a Verdict"),
    ],
)
def test_one_that_crashes_hangs_or_returns_nonsense_gives_unverified(stranger, body, cause):
    stranger(f"def odd():\n    return lambda draft: {body}\n")
    timeout = 0.1 if "wait" in body else 20
    result = Gate("equations", use("odd", gate={"timeout": timeout})).check("2 + 2 = 4")
    assert result.status == "unverified"
    assert "'odd'" in result.reason
    assert cause in result.reason


@pytest.mark.parametrize("source", ["import absent_module", "def odd(:", "raise SystemExit(0)", ""])
def test_one_that_fails_to_import_is_named_and_breaks_nobody_else(stranger, capsys, source):
    stranger(source)
    with pytest.raises(PolicyError, match="verifier 'odd' failed to import"):
        Gate("odd")
    assert Gate("equations").check("2 + 2 = 4").status == "verified"
    assert cli.main(["verifiers"]) == 0
    assert "'odd' failed to import" in capsys.readouterr().out
