"""The import rules that import-linter cannot state."""

import ast
import subprocess
import sys

import lastlook
from tests.data import ROOT


def test_verifiers_import_only_the_cores_public_names():
    imported = set()
    for path in (ROOT / "verifiers").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[0] == "lastlook":
                imported |= {f"{node.module}.{alias.name}" for alias in node.names}
            elif isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names if alias.name.split(".")[0] == "lastlook"}
    assert "lastlook.Verdict" in imported
    assert imported <= {f"lastlook.{name}" for name in lastlook.__all__}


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
