"""In any Python that a command starts: wait for pytest or unittest to be imported, and then attach to it."""

from __future__ import annotations

import json
import os
import sys
from importlib.machinery import ModuleSpec
from typing import Any

from . import SETTINGS, imports

_HERE = os.path.dirname(os.path.dirname(__file__))  # noqa: PTH120
_ADDED = {"PYTHONPATH": (_HERE, os.pathsep), "PYTEST_PLUGINS": ("lastlook_probe.observer", ",")}
settings: dict[str, Any] = json.loads(os.environ.get(SETTINGS, "{}"))


def listen() -> None:
    imports.point_at(settings["folder"], settings["originals"], settings["top"])
    sys.meta_path.insert(0, _Listener)
    if any(name.endswith(".py") for name in settings["measure"]):
        from . import measuring

        measuring.start(settings)


def withdraw() -> dict[str, str]:
    """Leave the tests the environment that they have without us. Returns it as it was."""
    if _Listener in sys.meta_path:
        sys.meta_path.remove(_Listener)
    before = {name: os.environ[name] for name in (SETTINGS, "NODE_OPTIONS", *_ADDED) if name in os.environ}
    os.environ.pop(SETTINGS, None)
    for name, (ours, separator) in {**_ADDED, "NODE_OPTIONS": (settings.get("preload"), " ")}.items():
        if ours and ours in (value := os.environ.get(name, "")):
            del os.environ[name]
            if rest := value.replace(ours + separator, "").replace(ours, "").strip(separator):
                os.environ[name] = rest
    return before


class _Listener:
    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name == "_pytest":
            plugins = [_ADDED["PYTEST_PLUGINS"][0], *os.environ.get("PYTEST_PLUGINS", "").split(",")]
            os.environ["PYTEST_PLUGINS"] = ",".join(dict.fromkeys(filter(None, plugins)))
        elif name == "unittest.main":  # by now the package has all that a runner needs
            from . import unittests

            unittests.attach()
        return None
