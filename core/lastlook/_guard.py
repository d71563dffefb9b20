"""`@gate.guard`: the gate around a function that someone already has."""

import functools
import inspect
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from lastlook._models import Request
from lastlook._replies import text_of

if TYPE_CHECKING:
    from lastlook._gate import Gate

Facts = Mapping[str, Any] | Callable[..., Mapping[str, Any]] | None


def guarded(gate: "Gate", function: Callable[..., Any], facts: Facts) -> Callable[..., Any]:
    signature = inspect.signature(function)
    name = next((name for name in signature.parameters if name not in ("self", "cls")), None)
    if name is None:
        raise TypeError("a guarded function takes the messages, or a prompt, as its first argument")

    def prepare(args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
        known = None if "facts" in signature.parameters else kwargs.pop("facts", None)
        bound = signature.bind(*args, **kwargs)
        bound.apply_defaults()
        known = bound.arguments.get("facts", known)
        if known is None:
            known = facts(*args, **kwargs) if callable(facts) else facts
        task = bound.arguments[name]

        def write(request: Request) -> Any:
            bound.arguments[name] = _as_prompt(request) if isinstance(task, str) else request.messages
            return function(*bound.args, **bound.kwargs)

        return {"task": task, "write": write, "facts": known}

    # A guarded stream is still a stream, of one piece: nothing is let out before it is accepted.
    def call(*args: Any, **kwargs: Any) -> str:
        return gate.run(**prepare(args, kwargs)).answer

    async def acall(*args: Any, **kwargs: Any) -> str:
        return (await gate.arun(**prepare(args, kwargs))).answer

    def stream(*args: Any, **kwargs: Any) -> Any:
        yield call(*args, **kwargs)

    async def astream(*args: Any, **kwargs: Any) -> Any:
        yield await acall(*args, **kwargs)

    kinds: dict[Callable[[Any], bool], Callable[..., Any]] = {
        inspect.iscoroutinefunction: acall,
        inspect.isgeneratorfunction: stream,
        inspect.isasyncgenfunction: astream,
    }
    return functools.wraps(function)(
        next((wrapper for fits, wrapper in kinds.items() if fits(function)), call)
    )


def _as_prompt(request: Request) -> str:
    return "\n\n".join(
        ("Your answer was:\n" if message["role"] == "assistant" else "") + text_of(message["content"])
        for message in request.messages
    )
