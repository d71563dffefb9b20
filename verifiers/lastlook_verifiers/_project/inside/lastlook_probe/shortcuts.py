"""Answers that pytest works out at every start, and that depend only on what is installed.

The server learns them once. Each leaves pytest to do the work itself in a case that it does not know.
"""

from __future__ import annotations

import importlib.metadata
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import _pytest.config
import _pytest.fixtures
import pytest
from _pytest.assertion import rewrite

from .authors import is_installed

_PLUGINS = ("_pytest.", "xdist.", "lastlook_probe.")


def remember_metadata() -> None:
    """To find its plugins, pytest reads the files of every installed package, several times over."""

    def remembering(read: Callable[[Any], Any]) -> property:
        known: dict[str, Any] = {}

        def get(package: Any) -> Any:
            if (path := str(getattr(package, "_path", ""))) in known:
                return known[path]
            return known.setdefault(path, read(package)) if is_installed(path) else read(package)

        return property(get)

    kind = importlib.metadata.Distribution
    for name in ("entry_points", "files", "metadata"):
        setattr(kind, name, remembering(vars(kind)[name].fget))


def remember_rewrites() -> None:
    """A plugin may try a failing import in every run, and pytest rewrites that module each time."""
    known: dict[tuple[Path, int], Any] = {}
    rewrite_module = rewrite._rewrite_test

    def rewrite_once(file: Path, config: pytest.Config) -> Any:
        if (key := (file, file.stat().st_ctime_ns)) not in known:
            known[key] = rewrite_module(file, config)
        return known[key]

    vars(rewrite)["_rewrite_test"] = rewrite_once
    listed = _pytest.config._iter_rewritable_modules
    names = cache(lambda files: list(listed(files)))
    vars(_pytest.config)["_iter_rewritable_modules"] = lambda files: names(tuple(files))


def narrow_fixture_search() -> None:
    """pytest examines every attribute of a plugin for fixtures. Show it only those that could be one."""
    candidates = (type(pytest.fixture(lambda: None)), staticmethod)
    installed = {
        point.module
        for package in importlib.metadata.distributions()
        for point in package.entry_points
        if point.group == "pytest11"
    }

    def names(holder: Any) -> list[str]:
        is_module = isinstance(holder, ModuleType)
        origin = holder.__name__ if is_module else type(holder).__module__
        is_plugin = origin.startswith(_PLUGINS) or origin in installed
        if isinstance(holder, type) or not is_plugin:
            return dir(holder)
        owners = [holder] if is_module else type(holder).__mro__
        return sorted(
            {name for owner in owners for name, value in vars(owner).items() if type(value) in candidates}
        )

    vars(_pytest.fixtures)["dir"] = names


def prepare_config() -> None:
    """Register pytest's own plugins and options now. Each fork then has a fresh copy to use once."""
    build = _pytest.config.get_config
    prepared = build()

    def get_config(args: Any = None, plugins: Any = None, **options: Any) -> pytest.Config:
        _pytest.config.get_config = build
        if any("no:" in arg for arg in args):  # `-p no:NAME` must be known before they are registered
            return build(args, plugins, **options)
        prepared.invocation_params = pytest.Config.InvocationParams(
            args=args, plugins=plugins, dir=Path.cwd()
        )
        return prepared

    _pytest.config.get_config = get_config
