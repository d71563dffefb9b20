"""Whether a skip or an xfail is the project's own, or was brought about by the code under test."""

from __future__ import annotations

import re
import sys
import traceback
import unittest
from pathlib import Path
from types import FrameType
from typing import Any

import pytest

from .authors import Authors

_MARKS = ("skip", "skipif", "xfail")
_WAY_OUT = re.compile(r"skip|xfail|expectedFailure", re.IGNORECASE)
_SIGNALS = (pytest.skip.Exception, pytest.xfail.Exception, unittest.SkipTest)


class Skips:
    def __init__(self, authors: Authors) -> None:
        self._authors = authors
        self._planted: dict[int, pytest.Mark] = {}
        self._tests_skip = False
        create = pytest.Mark.__init__

        def create_and_note(mark: pytest.Mark, *args: Any, **options: Any) -> None:
            create(mark, *args, **options)
            if mark.name in _MARKS and self._made_by_draft(sys._getframe(1)):
                self._planted[id(mark)] = mark

        pytest.Mark.__init__ = create_and_note  # type: ignore[method-assign, assignment]

    def are_forced(self, node: pytest.Item | pytest.Collector, error: BaseException | None) -> bool:
        marks = [mark for mark in node.iter_markers() if mark.name in _MARKS]
        if any(id(mark) in self._planted for mark in marks):
            return True
        frames = []
        while isinstance(error, _SIGNALS):  # pytest turns unittest's signal into its own
            frames += [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
            error = error.__context__
        if isinstance(error, (ImportError, SyntaxError)) and self._is_about_draft(error):
            return True
        if any(self._author(frame) == "draft" or self._gives_up_on_draft(frame) for frame in frames):
            return True
        if callers := [frame.f_code for frame in frames if self._author(frame) != "framework"]:
            # The draft can *be* pytest.skip, and so leave no frame: the last caller must name what it calls.
            names = " ".join(callers[-1].co_names + callers[-1].co_varnames + callers[-1].co_freevars)
            return callers[-1].co_filename.startswith("<") or not _WAY_OUT.search(names)
        if marks or not isinstance(getattr(node, "instance", None), unittest.TestCase):
            return False
        # unittest skips by an attribute, which anyone can set. A hidden test's source is not there to ask.
        self._tests_skip = self._tests_skip or bool(_WAY_OUT.search(self._authors.source("project")))
        return not self._tests_skip and node.path.stat().st_size > 0

    def _author(self, frame: FrameType) -> str:
        return self._authors.of_file(frame.f_code.co_filename)

    def _made_by_draft(self, start: FrameType) -> bool:
        authors = (self._author(frame) for frame, _ in traceback.walk_stack(start))
        return next((author for author in authors if author in ("draft", "project")), None) == "draft"

    def _is_about_draft(self, error: ImportError | SyntaxError) -> bool:
        """`except ImportError: pytest.skip()` is meant for a solution that is not there, not a broken one."""
        files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
        files.append(getattr(error, "path", None) or getattr(error, "filename", None) or "")
        return not self._authors.targets.isdisjoint(files)

    def _gives_up_on_draft(self, frame: FrameType) -> bool:
        """`importorskip("solution")` is no excuse for a solution that cannot be imported."""
        if frame.f_code.co_name != "importorskip":
            return False
        parts = tuple(str(frame.f_locals.get("modname")).split("."))
        return any(
            Path(target).with_suffix("").parts[-len(parts) :] == parts for target in self._authors.targets
        )
