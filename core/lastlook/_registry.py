"""Finding verifiers and plugins by name, and making them from their options."""

import inspect
import sys
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AbstractContextManager, ExitStack
from functools import partial
from importlib import metadata, util
from pathlib import Path
from typing import Any, Literal, get_type_hints

from pydantic import ConfigDict, TypeAdapter, ValidationError

from lastlook._calls import on_lasting_loop, perform
from lastlook._errors import PolicyError, describe, suggest
from lastlook._policy import Terms, Use

Kind = Literal["verifier", "plugin"]
_LOAD_SECONDS = 30


def installed(kind: Kind) -> dict[str, list[metadata.EntryPoint]]:
    """Entry points by name. Nothing is imported."""
    found: dict[str, list[metadata.EntryPoint]] = {}
    for entry in metadata.entry_points(group=f"lastlook.{kind}s"):
        found.setdefault(entry.name, []).append(entry)
    return dict(sorted(found.items()))


def name_of(target: Any) -> str:
    if isinstance(target, str):
        return target.rpartition(":")[2]
    name: str = getattr(target, "__name__", type(target).__name__)
    return name


def find(kind: Kind, entry: Use) -> Any:
    """The factory that an entry names."""
    if not isinstance(entry.target, str):
        return entry.target
    if ":" in entry.target:
        return _beside_the_policy(kind, entry, *entry.target.split(":", 1))
    name, known = entry.target, installed(kind)
    if name not in known:
        raise entry.source.error(f"unknown {kind} '{name}'; {suggest(name, known)}", "use")
    if len(known[name]) > 1:
        owners = " and ".join(point.value for point in known[name])
        raise entry.source.error(f"the {kind} name '{name}' is claimed by {owners}; uninstall one", "use")
    try:
        return perform(known[name][0].load, _LOAD_SECONDS)
    except Exception as error:
        raise entry.source.error(f"{kind} '{name}' failed to import: {describe(error)}", "use") from error


def _beside_the_policy(kind: Kind, entry: Use, stem: str, name: str) -> Any:
    """What `use: MODULE:FUNCTION` names: a factory or, if it takes a `draft`, the verifier itself."""
    path = entry.source.folder.joinpath(*stem.split(".")).with_suffix(".py") if stem.strip(".") else Path()
    if not path.is_file():
        raise entry.source.error(f"'{entry.target}' needs the file {path}, and there is none", "use")
    # Under a name of its own, since two policies may each have a `checks.py`.
    spec = util.spec_from_file_location(f"lastlook_local_{abs(hash(path))}", path)
    assert spec
    module = sys.modules[spec.name] = util.module_from_spec(spec)
    try:
        perform(lambda: exec(compile(path.read_bytes(), path, "exec"), vars(module)), _LOAD_SECONDS)
    except Exception as error:
        raise entry.source.error(f"{path.name} failed to import: {describe(error)}", "use") from error
    functions = [key for key, value in vars(module).items() if callable(value) and not key.startswith("_")]
    if name not in functions:
        raise entry.source.error(f"{path.name} has no '{name}'; {suggest(name, functions)}", "use")
    found = getattr(module, name)
    is_verifier = kind == "verifier" and list(inspect.signature(found).parameters) == ["draft"]
    return (lambda: found) if is_verifier else found


def parameters(factory: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """A factory's options, with their annotations resolved."""
    function = factory.__init__ if inspect.isclass(factory) else factory
    hints = get_type_hints(function, include_extras=True) if inspect.isroutine(function) else {}
    return {
        name: parameter.replace(annotation=hints.get(name, Any))
        for name, parameter in inspect.signature(factory).parameters.items()
        if parameter.kind is not parameter.VAR_POSITIONAL
    }


def adapter(parameter: inspect.Parameter) -> TypeAdapter[Any]:
    # In a tuple, because pydantic refuses a config for a type that may have its own.
    kind: Any = tuple[parameter.annotation]  # type: ignore[name-defined]
    return TypeAdapter(kind, config=ConfigDict(arbitrary_types_allowed=True))


def make(kind: Kind, factory: Any, entry: Use, resources: ExitStack) -> Any:
    """Call the factory with checked options. What it opens is closed with `resources`."""
    label = f"{kind} '{name_of(entry.target)}'"
    try:
        options = options_of(factory, entry, kind)
        made = perform(partial(factory, **options), _LOAD_SECONDS)
        if isinstance(made, AbstractContextManager):
            opened = perform(made.__enter__, _LOAD_SECONDS)
            resources.callback(made.__exit__, None, None, None)
            return opened
        if isinstance(made, AbstractAsyncContextManager):
            opened = perform(made.__aenter__, _LOAD_SECONDS)
            resources.callback(perform, partial(made.__aexit__, None, None, None))
            return _pinned(opened) if kind == "verifier" else opened
        return made
    except PolicyError:
        raise
    except Exception as error:
        reason = str(error) if type(error) is ValueError else describe(error)
        raise entry.source.error(f"{label}: {reason}") from error


def _pinned(verify: Callable[..., Any]) -> Callable[..., Any]:
    """A pool belongs to the loop that opened it, so its verifier runs there under either driver."""

    def call(*args: Any) -> Any:
        verdict = verify(*args)
        return on_lasting_loop(verdict) if inspect.isawaitable(verdict) else verdict

    vars(call).update(slow=getattr(verify, "slow", False), brief=getattr(verify, "brief", None))
    return call


def options_of(factory: Any, entry: Use, kind: Kind = "plugin") -> dict[str, Any]:
    """An entry's options, checked against the factory's signature, with their paths resolved."""
    label, source, known = f"{kind} '{name_of(entry.target)}'", entry.source, parameters(factory)
    rest = next((known.pop(p.name) for p in list(known.values()) if p.kind is p.VAR_KEYWORD), None)
    options = {}
    for name, value in entry.options.items():
        parameter = known.get(name, rest)
        if parameter is None:
            names = [*known, *(Terms.model_fields if kind == "verifier" else ())]
            raise source.error(f"{label} has no option '{name}'; {suggest(name, names)}", name)
        try:
            (options[name],) = adapter(parameter).validate_python((value,))
        except ValidationError as invalid:
            problems = "; or ".join(dict.fromkeys(error["msg"] for error in invalid.errors()[:3]))
            raise source.error(f"{label}, option '{name}': {problems}", name) from None
    for name, parameter in known.items():
        if name not in options:
            if parameter.default is parameter.empty:
                raise source.error(f"{label} needs the option '{name}'")
            if isinstance(parameter.default, Path):
                options[name] = parameter.default
    return {name: _resolve(value, source.folder) for name, value in options.items()}


def _resolve(value: Any, folder: Path) -> Any:
    if isinstance(value, Path):
        return folder / value.expanduser()
    if type(value) in (list, tuple):
        return type(value)(_resolve(item, folder) for item in value)
    return value
