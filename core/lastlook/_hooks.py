"""The hooks that a plugin may implement, and calling them. A hook can object, never approve."""

import inspect
import logging
import re
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import Any

import pluggy

from lastlook import _registry
from lastlook._attempts import Attempt, Check, Outcome, Result, Status
from lastlook._calls import Call, Steps, in_the_manner_of, perform
from lastlook._errors import CannotCheck, PolicyError, describe, suggest
from lastlook._feedback import shorten
from lastlook._meter import Meter
from lastlook._policy import Use
from lastlook._records import Draft, Finding

hookimpl = pluggy.HookimplMarker("lastlook")
_hookspec = pluggy.HookspecMarker("lastlook")
_log = logging.getLogger("lastlook")
_SECONDS = 20.0
_SECONDS_WITH_A_MODEL = 300.0

Values = Mapping[str, Any]
Messages = Sequence[Values]
Ask = Callable[[str], Any]


@dataclass(frozen=True)
class Revise:
    """Fail this draft, and send the writer this feedback."""

    feedback: str


@dataclass(frozen=True)
class Block:
    """Fail this draft, and end the run."""

    reason: str


class _Specs:
    """An implementation, sync or async, takes any of its hook's arguments by name."""

    @_hookspec
    def on_load(self, gate: Any) -> Callable[[], object] | None:
        """Meet the gate, for work after an answer has gone. What is returned is called as it closes."""

    @_hookspec
    def before_draft(
        self, task: str, facts: Values, context: Values, ask: Ask, messages: Messages
    ) -> str | None:
        """Return text for the writer to see. It is marked as data, and is no fact."""

    @_hookspec
    def first_draft(
        self, task: str, facts: Values, context: Values, messages: Messages, notes: Sequence[str]
    ) -> str | None:
        """Offer a first draft, in place of the writer's. It is checked like any other."""

    @_hookspec
    def before_final_answer(
        self,
        draft: Draft,
        checks: tuple[Check, ...],
        task: str,
        facts: Values,
        context: Values,
        ask: Ask,
        messages: Messages,
    ) -> Revise | Block | None:
        """Object to a draft that the verifiers have seen."""

    @_hookspec
    def after_attempt(
        self, attempt: Attempt, status: Status, task: str, facts: Values, context: Values
    ) -> None:
        """Observe one attempt."""

    @_hookspec
    def after_run(
        self,
        result: Result,
        task: str,
        messages: Messages,
        facts: Values,
        context: Values,
        notes: Sequence[str],
    ) -> None:
        """Observe the end of a check or a run. `notes` is what the writer was told beside the facts."""


_NAMES = [name for name in vars(_Specs) if not name.startswith("_")]


class _Plugins(pluggy.PluginManager):
    def parse_hookimpl_opts(self, plugin: object, name: str) -> Any:
        """pluggy ignores a hook without the decorator, and so a veto with it."""
        options = super().parse_hookimpl_opts(plugin, name)
        return {} if options is None and name in _NAMES else options


class Hooks:
    def __init__(self, given: Collection[object], resources: ExitStack) -> None:
        self.plugins: list[object] = []
        self._implementations: dict[str, list[pluggy.HookImpl]] = {name: [] for name in _NAMES}
        if not given:
            return
        plugins = _Plugins("lastlook")
        plugins.add_hookspecs(_Specs)
        # pluggy calls the last registered first.
        for name, plugin in reversed([_load(item, resources) for item in given]):
            while plugins.has_plugin(name):
                name += "'"
            _register(plugins, name, plugin)
            self.plugins.append(plugin)
        for name in _NAMES:
            self._implementations[name] = getattr(plugins.hook, name).get_hookimpls()[::-1]

    def __bool__(self) -> bool:
        return any(self._implementations.values())

    def loaded(self, gate: object, resources: ExitStack) -> None:
        for hook in self._implementations["on_load"]:
            if at_close := perform(_call(hook, {"gate": gate}, float).function):
                resources.callback(at_close)

    def objections(self, meter: Meter, **arguments: Any) -> Steps[list[Check]]:
        """Every plugin is heard, so that none can hide another's veto."""
        checks = []
        for hook in self._implementations["before_final_answer"]:
            name, start = hook.plugin_name, time.monotonic()
            try:
                objection = _objection((yield _call(hook, arguments, meter.allow)))
            except Exception as error:
                reason = f"plugin '{name}' could not check: {describe(error)}"
                checks.append(Check(name, "hook", "error", reason, error=describe(error)))
                continue
            if objection:
                outcome, reason = objection
                findings = (Finding(reason, code="hook", verifier=name),)
                checks.append(Check(name, "hook", outcome, reason, findings, time.monotonic() - start))
        return checks

    def tell(self, name: str, meter: Meter | None, **arguments: Any) -> Steps[list[Any]]:
        """Call a hook whose failure changes nothing. Without a meter, it runs even after the deadline."""
        replies = []
        for hook in self._implementations[name]:
            try:
                replies.append((yield _call(hook, arguments, meter.allow if meter else float)))
            except Exception as error:
                _log.warning("plugin '%s' failed in %s: %s", hook.plugin_name, name, describe(error))
        return replies


def _objection(reply: object) -> tuple[Outcome, str] | None:
    match reply:
        case None:
            return None
        case Block(str(reason)):
            return "blocked", reason.strip() or "blocked, with no reason given"
        case Revise(str(feedback)) if feedback.strip():
            return "failed", feedback
    raise CannotCheck(f"it returned {shorten(repr(reply), 80)}, not None, Revise(feedback) or Block(reason)")


def _call(hook: pluggy.HookImpl, arguments: Values, allow: Callable[[float], float | None]) -> Call:
    wanted = {name: arguments[name] for name in (*hook.argnames, *hook.kwargnames) if name in arguments}
    if "ask" in wanted:
        wanted["ask"] = in_the_manner_of(hook.function, wanted["ask"])
    return Call(
        partial(hook.function, **wanted), allow(_SECONDS_WITH_A_MODEL if "ask" in wanted else _SECONDS)
    )


def _load(item: object, resources: ExitStack) -> tuple[str, object]:
    if inspect.isroutine(item):
        return item.__name__, type("Plugin", (), {item.__name__: staticmethod(item)})()
    if isinstance(item, str | type):
        item = Use(item, {})
    if not isinstance(item, Use):
        return _registry.name_of(item), item
    found = _registry.find("plugin", item)
    factory = found if callable(found) else lambda: found
    return _registry.name_of(item.target), _registry.make("plugin", factory, item, resources)


def _register(plugins: pluggy.PluginManager, name: str, plugin: object) -> None:
    from difflib import get_close_matches

    for attribute in dir(plugin):
        member = inspect.getattr_static(plugin, attribute, None)
        marked = hasattr(getattr(member, "__func__", member), "lastlook_impl")
        spelt = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", attribute).lower()
        near = not attribute.startswith("_") and get_close_matches(spelt, _NAMES, cutoff=0.85)
        if attribute not in _NAMES and (marked or near):
            raise PolicyError(f"plugin '{name}': '{attribute}' is not a hook; {suggest(attribute, _NAMES)}")
    try:
        plugins.register(plugin, name)
    except (pluggy.PluginValidationError, ValueError) as error:
        raise PolicyError(f"plugin '{name}': {' '.join(str(error).split())}") from None
    callers = plugins.get_hookcallers(plugin) or []
    if not callers:
        raise PolicyError(f"plugin '{name}' has no hook; the hooks are {', '.join(_NAMES)}")
    for hook in (hook for caller in callers for hook in caller.get_hookimpls() if hook.plugin is plugin):
        if inspect.isgeneratorfunction(hook.function) or inspect.isasyncgenfunction(hook.function):
            raise PolicyError(f"plugin '{name}': a hook cannot be a wrapper, which could overrule a veto")
