"""The public surface. A line may be added to surface.txt, and never taken away or changed.

`python -m tests.test_surface > tests/surface.txt` writes it.
"""

import argparse
import ast
import dataclasses
import importlib
import inspect
from pathlib import Path

from lastlook import _gate, _hooks, _policy, _registry, use
from lastlook_hooks.hosts import cli
from lastlook_hooks.hosts.service import app
from tests.data import ROOT

MODULES = [
    "lastlook",
    "lastlook.host",
    "lastlook.testing",
    "lastlook_verifiers.figures",
    "lastlook_verifiers.sandbox",
    *(f"lastlook_hooks.plugins.{name}" for name in ("cache", "lessons", "memory", "retrospective")),
]
INSIDE = {"Sandbox.place", "Sandbox.start", "Sandbox.finish", "Sandbox.refuse_if_over", "Limits.describe"}
INSIDE |= {"Sandbox.seconds", "Sandbox.scratch", "Document.is_inside_token", "Document.is_unmixed"}
INSIDE |= {"Document.numeral", "Sheet.batches", "Words.numbered", "Words.pattern"}


def arguments(name, function):
    yield name
    for place, (key, parameter) in enumerate(inspect.signature(function).parameters.items()):
        if key != "self" and not key.startswith("_"):
            where = "by name" if parameter.kind >= parameter.KEYWORD_ONLY else f"at {place}"
            needed = parameter.default is parameter.empty and where != "by name"
            yield f"{name}({key}) {where}{', required' * needed}"


def python():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            thing, whole = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isfunction(thing):
                yield from arguments(whole, thing)
                continue
            yield whole
            if not inspect.isclass(thing):
                continue
            fields = (
                [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
            )
            members = {**dict.fromkeys([*fields, *getattr(thing, "_fields", ())]), **vars(thing)}
            for key, member in members.items():
                if f"{name}.{key}" in INSIDE or (key.startswith("model_") and name == "Model"):
                    continue
                if inspect.isfunction(function := getattr(member, "__func__", member)):
                    if key == "__init__" or not key.startswith("_"):
                        yield from arguments(f"{whole}.{key}", function)
                elif not key.startswith("_"):
                    yield f"{whole}.{key}"
    for kind in (_gate.Options, _gate.Circumstances):
        yield from (f"{kind.__name__.lower()} {key}" for key in kind.__annotations__)
    for name in _hooks._NAMES:
        yield from arguments(f"hook {name}", getattr(_hooks._Specs, name))


def frameworks():
    """From their source, since the frameworks need not be installed."""
    for path in (ROOT / "hooks/lastlook_hooks/hosts/frameworks").glob("[a-z]*.py"):
        body = ast.parse(path.read_text(encoding="utf-8")).body
        names = next(ast.literal_eval(n.value) for n in body if ast.unparse(n).startswith("__all__"))
        for node in (node for node in body if getattr(node, "name", "") in names):
            yield f"frameworks.{path.stem}.{node.name}"
            made = [node, *(inner for inner in node.body if getattr(inner, "name", "") == "__init__")][-1]
            given = [*made.args.args, *made.args.kwonlyargs] if hasattr(made, "args") else []
            yield from (
                f"frameworks.{path.stem}.{node.name}({one.arg})" for one in given if one.arg != "self"
            )


def policy():
    for model in (
        _policy.Rules,
        _policy.Terms,
        _policy.Limits,
        _policy.Review,
        _policy.Easy,
        _policy.Model,
    ):
        yield from (f"policy {model.__name__}.{key}" for key in model.model_fields)
    for model in _policy.hosts_settings():
        yield from (f"policy AgentRules.{key}" for key in model.model_fields)
    for kind in ("verifier", "plugin"):
        for name, (point,) in _registry.installed(kind).items():
            if point.dist.name == "lastlook":
                yield f"{kind} {name}"
                yield from (
                    f"{kind} {name}: {key}" for key in _registry.parameters(_registry.find(kind, use(name)))
                )


def commands():
    for name in cli.COMMANDS:
        parser = argparse.ArgumentParser(add_help=False)
        importlib.import_module(f"{cli.__name__}.{name.replace('-', '_')}").arguments(parser)
        yield f"lastlook {name}"
        yield from (
            f"lastlook {name} {(action.option_strings or [action.metavar])[0]}" for action in parser._actions
        )


def routes():
    for module in app._ROUTES:
        for route in (route for route in module.router.routes if route.include_in_schema):
            yield (name := f"{min(route.methods)} {route.path}")
            for query in route.dependant.query_params:
                keys = getattr(query.field_info.annotation, "model_fields", [query.name])
                yield from (f"{name}?{key}" for key in keys)
            for body in route.dependant.body_params:
                yield from (
                    f"{name}: {key}" for key in getattr(body.field_info.annotation, "model_fields", ())
                )


def surface():
    return sorted({*python(), *frameworks(), *policy(), *commands(), *routes()})


def test_the_surface_is_what_was_promised():
    promised, present = set(Path(__file__).with_name("surface.txt").read_text().splitlines()), set(surface())
    assert promised - present == set(), "these were promised to users"
    assert present - promised == set(), "these are new: add them if they are meant to last"


def test_the_manual_names_each_public_name():
    page = "".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("surface.md", "hosts.md"))
    names = [name for module in MODULES for name in importlib.import_module(module).__all__]
    assert [name for name in names if f"{name}`" not in page] == []


if __name__ == "__main__":
    print("\n".join(surface()))
