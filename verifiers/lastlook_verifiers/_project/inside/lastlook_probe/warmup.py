"""The work that every run would repeat, done once before the server forks."""

from __future__ import annotations

import io
import os
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any

import pytest

from . import loading, shortcuts, witness  # noqa: F401 (so that no fork imports it)
from .authors import is_installed

_SAMPLE = """
import pytest
@pytest.mark.parametrize("n", [1, "a"])
def test_passes(n): assert [n] == [n]
def test_fails(): assert [1, "a"] == [2, "b"]
"""


def load(folder: str, targets: list[str]) -> None:
    warming = [True]
    _keep_out(folder, warming)
    shortcuts.remember_metadata()
    shortcuts.remember_rewrites()
    shortcuts.narrow_fixture_search()
    _run_sample()
    warming.clear()
    shortcuts.prepare_config()
    loading.compile_ahead(folder, targets)


def _run_sample() -> None:
    """Tests of our own, which import what pytest and its plugins import only when they need it."""
    environment, path = dict(os.environ), list(sys.path)
    with (
        tempfile.TemporaryDirectory() as sample,
        redirect_stdout(io.StringIO()),
        redirect_stderr(io.StringIO()),
    ):
        Path(sample, "test_lastlook_sample.py").write_text(_SAMPLE)
        os.chdir(sample)
        with suppress(Exception):  # a plugin may need the project; the real run will say so if it matters
            pytest.main(["--tb=no", "-p", "no:faulthandler", "--rootdir", sample])
        os.chdir("/")
    sys.modules.pop("test_lastlook_sample", None)
    sys.path[:] = path
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = None
    for entry in [entry for entry in sys.path_importer_cache if not is_installed(entry + os.sep)]:
        del sys.path_importer_cache[entry]


def _keep_out(folder: str, warming: list[bool]) -> None:
    """Refuse to run the project's own code, which an installed plugin may import."""

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if warming and event == "exec":
            file = getattr(arguments[0], "co_filename", "")
            if file.startswith(folder + os.sep) and not is_installed(file):
                raise ImportError(f"{file} is the project's")

    sys.addaudithook(audit)
