"""Which lines of the changed files ran, by coverage.py: the project's own if it has it, else lastlook's."""

from __future__ import annotations

import atexit
import os
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any


def start(settings: dict[str, Any]) -> None:
    """Whatever goes wrong here, the tests run on unmeasured."""
    monitors = sys.version_info >= (3, 12)  # earlier, all code runs under a tracer, and slowly
    with suppress(Exception):
        if monitors or settings["at_any_cost"]:
            _start(settings, monitors)


def _start(settings: dict[str, Any], monitors: bool) -> None:
    path = list(sys.path)
    sys.path += [] if find_spec("coverage") else [settings["lent"]]
    try:
        kind = import_module("coverage").Coverage
    finally:
        sys.path[:] = path
    files = [str(Path(settings["folder"], name)) for name in settings["measure"] if name.endswith(".py")]
    ours = kind(data_file=None, config_file=False, include=files)
    ours._warn = lambda *_, **__: None
    if monitors:
        with suppress(Exception):
            ours.set_option("run:core", "sysmon")
    ours.start()
    begin, stop, pid = kind.start, kind.stop, os.getpid()

    def start_theirs(other: Any) -> None:
        """Two cannot measure at once, so the project's own takes over, and we read what it found."""
        stop(ours)
        begin(other)

    def stop_theirs(other: Any) -> None:
        stop(other)
        with suppress(Exception):
            data = other.get_data()
            files[:] = set(files) & data.measured_files()
            ours.get_data().add_lines({file: data.lines(file) for file in files})

    def report() -> None:
        with suppress(Exception), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            stop(ours)
            if os.getpid() == pid and "lastlook_probe.journal" in sys.modules:
                Path(settings["reports"], f"{pid}.info").write_text("".join(_lcov(ours, f) for f in files))

    kind.start, kind.stop = start_theirs, stop_theirs
    atexit.register(report)


def _lcov(measured: Any, file: str) -> str:
    _, statements, _, missed, _ = measured.analysis2(file)
    unrun = set(missed)
    return f"SF:{file}\n" + "".join(f"DA:{line},{int(line not in unrun)}\n" for line in statements)
