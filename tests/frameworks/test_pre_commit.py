"""The hook's definition, run by the real pre-commit."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.data import ROOT
from tests.frameworks.replies import WRONG
from tests.frameworks.ways import needs
from tests.hosts.scenarios import FACTS, POLICY, RIGHT

MANIFEST = ROOT / ".pre-commit-hooks.yaml"


@pytest.fixture
def pre_commit(tmp_path):
    needs("pre_commit")
    folder = tmp_path / "project"
    subprocess.run(["git", "init", "-q", folder], check=True)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = {**os.environ, "PATH": path, "PRE_COMMIT_HOME": str(tmp_path / "cache")}

    def run(drafts, *args):
        # This environment's lastlook stands in for the one that pre-commit would install.
        (hook,) = yaml.safe_load(MANIFEST.read_text())
        hook |= {"language": "system", "files": r"\.(md|yaml)$", "args": ["--facts", "facts.json", *args]}
        settings = json.dumps({"repos": [{"repo": "local", "hooks": [hook]}]})
        files = {
            ".pre-commit-config.yaml": settings,
            "lastlook.yaml": POLICY,
            "facts.json": json.dumps(FACTS),
        }
        for name, text in {**files, **drafts}.items():
            (folder / name).write_text(text)
        subprocess.run(["git", "add", "."], cwd=folder, check=True)
        command = [sys.executable, "-m", "pre_commit", "run"]
        return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)

    return run


def test_the_definition_is_valid():
    needs("pre_commit")
    from pre_commit.clientlib import load_manifest

    assert [hook["id"] for hook in load_manifest(str(MANIFEST))] == ["lastlook"]


def test_right_drafts_pass(pre_commit):
    ran = pre_commit({"a.md": RIGHT, "b c.md": RIGHT})
    assert (ran.returncode, "Passed" in ran.stdout) == (0, True)


def test_one_wrong_draft_stops_the_commit(pre_commit):
    ran = pre_commit({"a.md": RIGHT, "b.md": WRONG})
    assert ran.returncode == 1
    assert "46,400" in ran.stdout.partition("b.md")[2]


def test_a_fix_is_left_for_the_user_to_stage(pre_commit, tmp_path):
    assert "files were modified" in pre_commit({"a.md": WRONG}, "--fix").stdout
    assert (tmp_path / "project/a.md").read_text() == RIGHT
