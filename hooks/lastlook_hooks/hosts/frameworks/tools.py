"""The gate before a tool, in any framework: what an agent sends through a tool is an answer too."""

import functools
import inspect
import logging
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar, cast

from lastlook import Gate, Result
from lastlook.host import Call, Steps, adrive, drive, suggest
from lastlook_hooks.hosts._unfinished import Unfinished
from lastlook_hooks.hosts.frameworks._given import Given, circumstances
from lastlook_hooks.hosts.frameworks._structured import as_text, with_text

__all__ = ["checked_argument"]

_Tool = TypeVar("_Tool", bound=Callable[..., Any])
_log = logging.getLogger("lastlook")

_REVISE = "A check found these faults in '{name}':\n{faults}\nCorrect them, and call it again."
_FAILED = "A check still finds these faults in '{name}':\n{faults}\nDo not try again; tell the user."
_HELD = "'{name}' was not accepted, and a new wording will not help. Do not try again; tell the user."


def checked_argument(
    gate: Gate, name: str, *, facts: Given = None, context: Given = None
) -> Callable[[_Tool], _Tool]:
    """The tool runs only if this argument is accepted. Otherwise its result is what the check found.

    A function for `facts` or `context` takes any of the tool's other arguments by name. Calls whose
    context has the same `run_id` share the gate's brakes.
    """

    def decorate(tool: _Tool) -> _Tool:
        if not inspect.isroutine(tool) or inspect.isasyncgenfunction(tool):
            raise TypeError(
                "checked_argument goes on a function that returns, below the framework's decorator"
            )
        signature, unfinished = inspect.signature(tool), Unfinished()
        if name not in signature.parameters:
            raise TypeError(
                f"{tool.__name__} has no argument '{name}'; {suggest(name, signature.parameters)}"
            )
        others = signature.parameters.keys() - {name}
        sources = _by_name(facts, others), _by_name(context, others)

        def refusal(call: inspect.BoundArguments, check: Callable[..., Any]) -> Steps[str | None]:
            call.apply_defaults()
            given = yield from circumstances(*sources, call.arguments)
            run_id = (given["context"] or {}).get("run_id")
            # One run may send several mails, each with its own facts.
            run = str(run_id), repr(given["facts"])
            text, earlier = as_text(call.arguments[name]), unfinished.attempts(run)
            result = yield Call(functools.partial(check, text, earlier=earlier, **given))
            if result.accepted:
                call.arguments[name] = with_text(call.arguments[name], result.answer)
                return None
            if run_id is not None:
                unfinished.keep(run, result)
            return f"{tool.__name__} did not run. {_advice(result, name)}"

        def checked(*args: Any, **kwargs: Any) -> Any:
            call = signature.bind(*args, **kwargs)
            return drive(refusal(call, gate.check)) or tool(*call.args, **call.kwargs)

        async def achecked(*args: Any, **kwargs: Any) -> Any:
            call = signature.bind(*args, **kwargs)
            return await adrive(refusal(call, gate.acheck)) or await tool(*call.args, **call.kwargs)

        return cast(_Tool, functools.wraps(tool)(achecked if inspect.iscoroutinefunction(tool) else checked))

    return decorate


def _advice(result: Result, name: str) -> str:
    if not result.feedback:
        # The cause is no fault of the writer's, and is for the operator alone.
        _log.warning("'%s' is %s: %s", name, result.status, result.reason)
        return _HELD.format(name=name)
    advice = _REVISE if result.action == "revise" else _FAILED
    return advice.format(name=name, faults=result.feedback)


def _by_name(given: Given, known: Collection[str]) -> Given:
    if not callable(given):
        return given
    parameters = inspect.signature(given).parameters
    for name, parameter in parameters.items():
        if name not in known and parameter.default is parameter.empty:
            raise TypeError(f"'{name}' is not one of the tool's other arguments; {suggest(name, known)}")

    def call(arguments: Mapping[str, Any]) -> Any:
        return given(**{name: arguments[name] for name in parameters if name in known})

    return call
