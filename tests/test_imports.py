"""The import rules that import-linter cannot state."""

import ast
import subprocess
import sys

import pytest

import lastlook
from lastlook import host, testing
from tests.data import ROOT


def imported(folder, package):
    """Each name that the code in a folder takes from a package, with its module."""
    found = set()
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                found |= {f"{node.module}.{alias.name}" for alias in node.names}
            elif isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
    return {name for name in found if name.split(".")[0] == package}


@pytest.mark.parametrize("folder", ["verifiers", "hooks"])
def test_only_the_cores_public_names_are_imported(folder):
    public = {f"{one.__name__}.{name}" for one in (lastlook, host, testing) for name in one.__all__}
    names = imported(folder, "lastlook")
    assert "lastlook.Verdict" in names
    assert names - public == set()


def test_the_tests_need_nothing_from_the_benchmarks():
    assert imported("benchmarks", "tests")
    assert imported("tests", "benchmarks") == set()


def test_heavy_libraries_wait_until_they_are_used():
    program = """
import sys
from lastlook import Gate, use
from lastlook_hooks.hosts.cli import check
gate = Gate(use("arithmetic", rules=["amount = total - paid"]), writer="m")
assert gate.check("Please pay $6.", facts={"total": 10, "paid": 4, "currency": "USD"}).accepted
print(*sys.modules)
"""
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert not {"openai", "httpx2", "docker", "rich", "jsonschema", "cn2an", "pytest"} & set(
        loaded.stdout.split()
    )
