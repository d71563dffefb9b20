"""An exception, cut down to what its reader needs: the message, and the frames in the user's code."""

from __future__ import annotations

import linecache
import os
import re
import traceback
from typing import Any

from .authors import PROBE, Authors

FAULT = "lastlook_fault"
"""An attribute of a report. xdist carries it from a worker."""
# The probe compiles and imports the project's code, so these may rise from it through no fault of its own.
_PASSED_ON = (ImportError, SyntaxError, Warning, MemoryError, RecursionError)
_MISSING = re.compile(r"(?m)^ModuleNotFoundError: No module named '([\w.]+)'")
_WRAPPERS = ("CollectError", "ConftestImportFailure")
_MAX_FRAMES = 6
_MAX_MESSAGE = 4000


def describe(error: BaseException, authors: Authors) -> dict[str, Any]:
    try:
        return _describe(error, authors)
    except Exception:  # the test's patches may still be in place
        return {"error": type(error).__name__}


def _describe(error: BaseException, authors: Authors) -> dict[str, Any]:
    while _is_wrapper(error) and (error.__cause__ or error.__context__):
        error = error.__cause__ or error.__context__ or error
    stack = [
        (f.f_code.co_filename, line, f.f_code.co_name) for f, line in traceback.walk_tb(error.__traceback__)
    ]
    if isinstance(error, SyntaxError) and isinstance(error.filename, str):
        stack.append((error.filename, error.lineno or 1, "<module>"))
    own = [frame for frame in dict.fromkeys(stack) if authors.is_own(frame[0])]
    if len(own) > _MAX_FRAMES:
        own = own[:2] + own[2 - _MAX_FRAMES :]
    raised_by = [file for file, _, _ in stack if authors.of_file(file) != "framework"]
    message = _message(error).replace(authors.folder + os.sep, "")
    missing = _MISSING.search(message)  # unittest gives the error of an import as text
    return {
        "error": message.encode(errors="backslashreplace").decode(),
        "frames": [
            [authors.name(file), line or 1, function, linecache.getline(file, line or 1).strip()[:200]]
            for file, line, function in own
        ],
        "through_draft": any(authors.of_file(file) == "draft" for file in raised_by),
        "draft_loaded": bool(authors.opened),
        "missing_module": missing and missing[1],
        "missing_fixture": type(error).__name__ == "FixtureLookupError",
        "ours": bool(stack) and stack[-1][0].startswith(PROBE) and not isinstance(error, _PASSED_ON),
    }


def _is_wrapper(error: BaseException) -> bool:
    # Older releases of pytest wrap a missing plugin so; newer ones make it a usage error.
    is_plugins = type(error) is ImportError and str(error.msg).startswith("Error importing plugin")
    return is_plugins or type(error).__name__ in _WRAPPERS


def _message(error: Any) -> str:
    if type(error).__name__ == "FixtureLookupError":
        return str(error.msg or f"fixture '{error.argname}' not found")
    try:
        text = str(error.msg if isinstance(error, SyntaxError) else error)
        if hasattr(error, "example") and hasattr(error, "got"):
            text = f"{error.example.source.strip()} gave {error.got!r}, not {error.example.want!r}"
        for failure in getattr(error, "failures", None) or getattr(error, "exceptions", None) or ():
            text += "\n" + _message(failure)
        text = "\n".join([text, *getattr(error, "__notes__", ())])[:_MAX_MESSAGE]
    except Exception:
        text = "(its message cannot be printed)"
    if isinstance(error, AssertionError) and text.startswith("assert "):
        return text
    return f"{type(error).__name__}: {text}" if text else type(error).__name__
