"""One run of pytest, as a request asks."""

from __future__ import annotations

import faulthandler
import json
import os
import signal
import sys
import time
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from . import SETTINGS, loading, observer
from .authors import Authors
from .journal import Journal
from .recorder import Recorder


class _Setup:
    """The settings that hold whatever the project's are."""

    def __init__(self, alone: bool) -> None:
        self._alone = alone

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_cmdline_main(self, config: pytest.Config) -> Generator[None, Any, Any]:
        config.option.tbstyle, config.option.color, config.option.usepdb = "no", "no", False
        config.option.no_header = True
        if not getattr(config.option, "xmlpath", None):
            # Laying out a traceback costs more than most tests do, and nobody reads this one.
            pytest.Item._repr_failure_py = lambda _, raised, *args, **options: raised.typename  # type: ignore[method-assign]
        if self._alone and hasattr(config.option, "numprocesses"):
            config.option.numprocesses = 0  # an xdist worker would find the hidden tests empty
        return (yield)


def main(exchange: str) -> int:
    with Path(exchange, "request").open("r+b") as file:
        request = json.load(file)
        began = os.fstat(file.fileno()).st_ctime  # by the clock that stamps the project's files
        file.truncate(0)  # it holds the hidden tests and the key to the record
    settings = {**request["settings"], "began": began}
    output = os.open(Path(exchange, "output"), os.O_WRONLY | os.O_APPEND)
    for descriptor in (1, 2):
        os.dup2(output, descriptor)
    if hasattr(signal, "SIGUSR2"):
        faulthandler.register(signal.SIGUSR2, output, chain=True)

    os.chdir(settings["folder"])
    os.environ[SETTINGS] = json.dumps(settings)
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"  # for the interpreters that the tests start
    sys.argv = ["pytest", *request["args"]]
    plugins = [_Setup(alone=bool(request["hidden"]))]
    loading.hide(request.pop("hidden"))
    recorder = Recorder(Journal(f"{exchange}/events", request.pop("key")), Authors(settings))
    recorder.record("ready")
    start = time.monotonic()
    try:
        args = ["-p", observer.__name__, "--continue-on-collection-errors", *request["args"]]
        code = int(pytest.main(args, plugins=[recorder, *plugins]))
    except BaseException as error:
        recorder.stopped(error)
        code = int(pytest.ExitCode.INTERNAL_ERROR)
    sys.stdout.flush()
    sys.stderr.flush()
    recorder.record("exited", code=code, seconds=time.monotonic() - start)
    return code
