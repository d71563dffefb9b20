"""What comes with a draft: facts and context, as values or as functions of the host's own context."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any

from lastlook import BadInput
from lastlook.host import Call, Circumstances, Steps

Values = Mapping[str, Any]
Given = Values | Callable[..., Values | Awaitable[Values]] | None


def circumstances(facts: Given, context: Given, host_context: object) -> Steps[Circumstances]:
    return {
        "facts": (yield from _values("facts", facts, host_context)),
        "context": (yield from _values("context", context, host_context)),
    }


def _values(name: str, given: Given, host_context: object) -> Steps[Values | None]:
    if not callable(given):
        return given
    values = yield Call(partial(given, host_context))
    if not isinstance(values, Mapping):
        raise BadInput(f"the {name} function returned {type(values).__name__}, not a mapping")
    return values
