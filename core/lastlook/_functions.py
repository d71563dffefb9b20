"""A verifier from a plain function."""

import ast
import inspect
import sys
from collections.abc import Callable
from textwrap import dedent
from typing import Any

from lastlook._errors import CannotCheck
from lastlook._records import Draft, Finding, Verdict, Verifier


def verifier(function: Callable[[Draft], Any]) -> Verifier:
    """A verifier from a function of the draft that returns a bool, or raises AssertionError or ValueError.

    The writer is told the error's message or, for a plain False, the first line of the docstring.
    """
    name = getattr(function, "__name__", "check")
    demand = (inspect.getdoc(function) or "").partition("\n")[0] or name.replace("_", " ")
    only_raises = _returns_nothing(function) and not sys.flags.optimize  # -O removes each `assert`

    def verdict(outcome: object) -> Verdict:
        if outcome is True or (outcome is None and only_raises):
            return Verdict.passed(demand)
        if outcome is False or isinstance(outcome, AssertionError | ValueError):
            told = "" if outcome is False else str(outcome).strip()
            return Verdict.failed(Finding(told or f"the answer does not meet this: {demand}", code=name))
        raise CannotCheck(f"it returned {type(outcome).__name__}, not True or False")

    def verify(draft: Draft) -> Verdict:
        try:
            return verdict(function(draft))
        except (AssertionError, ValueError) as error:
            return verdict(error)

    async def averify(draft: Draft) -> Verdict:
        try:
            return verdict(await function(draft))
        except (AssertionError, ValueError) as error:
            return verdict(error)

    made: Any = averify if inspect.iscoroutinefunction(function) else verify
    made.__name__, made.__doc__ = name, function.__doc__
    vars(made).update(getattr(function, "__dict__", {}))
    return made  # type: ignore[no-any-return]


def _returns_nothing(function: Callable[..., Any]) -> bool:
    """From a function that can return a value, None is a forgotten branch or a failed search: no pass."""
    try:
        (definition,) = ast.parse(dedent(inspect.getsource(function))).body
    except (OSError, TypeError, SyntaxError, ValueError):
        return False
    if function.__name__ != getattr(definition, "name", None):
        return False
    for node in ast.walk(definition):
        match node:
            case ast.Return(value=ast.expr()) | ast.Expr(value=ast.Compare() | ast.BoolOp() | ast.UnaryOp()):
                return False
    return True
