"""Whose code a file is. The tests are trusted; what they test is not."""

from __future__ import annotations

import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from types import CodeType
from typing import Any, Literal

Author = Literal["draft", "project", "library", "framework"]

PROBE = str(Path(__file__).parent) + os.sep
_STANDARD = str(Path(os.__file__).parent) + os.sep
_INSTALLED = re.compile(r"[/\\](?:site|dist)-packages[/\\]")
_TEST_PATH = re.compile(r"(?:^|[/_.-])(?:tests?|testing|conftest|testutils?|fixtures)(?:[/_.-]|$)")


def is_installed(file: str) -> bool:
    return bool(_INSTALLED.search(file)) or file.startswith(_STANDARD)


def is_test_code(name: str) -> bool:
    return bool(_TEST_PATH.search(name))


class Authors:
    """With targets, the draft wrote just those. In a workspace it answers for all but the test code."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self.folder: str = settings["folder"]
        self.targets = {str(Path(self.folder, target)) for target in settings.get("targets", ())}
        self.opened: set[str] = set()
        self.spawned = False
        self.tricks: dict[str, str] = {}
        self._began = settings.get("began", 0)
        self._known: dict[str, Author] = dict.fromkeys(self.targets, "draft")

    def seen(self) -> dict[str, Any]:
        """What the draft was seen to do."""
        return {"opened": list(map(self.name, self.opened)), "spawned": self.spawned, "tricks": self.tricks}

    def is_own(self, file: str) -> bool:
        return self.of_file(file) in ("draft", "project")

    def of_file(self, file: str) -> Author:
        if file not in self._known:
            self._known[file] = self._judge(file)
        return self._known[file]

    def of(self, thing: Any) -> Author:
        """Of a function, a class or an instance."""
        thing = getattr(thing, "__func__", thing)
        if isinstance(code := getattr(thing, "__code__", None), CodeType):  # a function's type has one too
            return self.of_file(str(code.co_filename))
        module = sys.modules.get((thing if isinstance(thing, type) else type(thing)).__module__)
        return self.of_file(getattr(module, "__file__", None) or "<built in>")

    def collected(self, file: str) -> None:
        if file not in self.targets:
            self._known[file] = "project"

    def name(self, file: str) -> str:
        return os.path.relpath(file, self.folder).replace(os.sep, "/")

    def source(self, author: Author) -> str:
        """All the loaded code of one author."""
        import linecache

        files = [object.__getattribute__(module, "__dict__").get("__file__") for module in _modules()]
        own = [file for file in files if isinstance(file, str) and self.of_file(file) == author]
        return "".join(line for file in own for line in linecache.getlines(file))

    def _is_new(self, file: str) -> bool:
        """Whether it is a conftest.py that was written during the run."""
        with suppress(OSError):
            return file.endswith("conftest.py") and Path(file).stat().st_ctime > self._began
        return False

    def _judge(self, file: str) -> Author:
        if file.startswith(_framework()):
            return "framework"
        file = os.path.normpath(file)
        if not file.startswith(self.folder + os.sep) or is_installed(file):
            return "library"
        if self.targets:
            return "draft" if file in self.targets or self._is_new(file) else "project"
        return "project" if is_test_code(self.name(file)) else "draft"


def _framework() -> tuple[str, ...]:
    loaded = (sys.modules[name] for name in ("_pytest", "pluggy", "unittest") if name in sys.modules)
    return (PROBE, "<frozen ", *(str(module.__file__).rpartition(os.sep)[0] + os.sep for module in loaded))


def _modules() -> list[Any]:
    return [module for module in list(sys.modules.values()) if issubclass(type(module), type(sys))]
