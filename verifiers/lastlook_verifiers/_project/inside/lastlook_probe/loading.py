"""How the project's modules get their code: from their source, never from cached bytecode."""

from __future__ import annotations

import ast
import os
import warnings
from collections.abc import Iterator
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

from _pytest.assertion import rewrite

from . import wildcards
from .authors import Authors, is_test_code

_AHEAD_BYTES = 2**20
_INSTALLED = ("venv", "env", "node_modules")
_hidden: dict[str, CodeType] = {}
_compiled: dict[tuple[str, bytes, bool], CodeType] = {}


def hide(sources: dict[str, str]) -> None:
    """Import these files with this text, given in hex. On disk they are empty."""
    for name, source in sources.items():
        file = str(Path(name).absolute())
        tree = ast.parse(bytes.fromhex(source), file)
        wildcards.watch(tree)
        _hidden[file] = compile(tree, file, "exec", dont_inherit=True)


def compile_ahead(folder: str, targets: list[str]) -> None:
    """Compile the project's files, without running them, so that no fork has to."""
    room = _AHEAD_BYTES
    with warnings.catch_warnings():
        warnings.simplefilter("error")  # a file that warns must do so in the run, under the project's filters
        for file in _modules(folder, targets):
            with suppress(Exception):
                source = file.read_bytes()
                if (room := room - len(source)) < 0:
                    return
                is_test = "test" in file.name
                _compiled[str(file), source, is_test] = _compile(str(file), folder, source, is_test)


def take_over(authors: Authors) -> None:
    """Cached bytecode can be stale or planted, and writing it would leave files in a workspace."""
    get_code, read_cached, make_cache = SourceFileLoader.get_code, rewrite._read_pyc, rewrite.try_makedirs

    def is_own(file: object) -> bool:
        return authors.is_own(str(file))

    def code_of(file: str, is_test: bool) -> CodeType:
        source = Path(file).read_bytes()
        known = _hidden.get(os.path.normpath(file)) or _compiled.get((file, source, is_test))
        return known or _compile(file, authors.folder, source, is_test)

    def get_own_code(loader: Any, name: str) -> CodeType | None:
        # A subclass, such as a type checker's, may compile in its own way.
        is_ours = type(loader) is SourceFileLoader and is_own(loader.path)
        return code_of(loader.path, False) if is_ours else get_code(loader, name)

    setattr(SourceFileLoader, "get_code", get_own_code)  # noqa: B010
    vars(rewrite).update(
        _read_pyc=lambda file, *rest: code_of(str(file), True) if is_own(file) else read_cached(file, *rest),
        try_makedirs=lambda folder: not is_own(folder) and make_cache(folder),
    )


def _compile(file: str, folder: str, source: bytes, is_test: bool) -> CodeType:
    if not is_test and not is_test_code(os.path.relpath(file, folder).replace(os.sep, "/")):
        return compile(source, file, "exec", dont_inherit=True)
    tree = ast.parse(source, file)
    if is_test:
        rewrite.rewrite_asserts(tree, source, file)
    wildcards.watch(tree)
    return compile(tree, file, "exec", dont_inherit=True)


def _modules(folder: str, targets: list[str]) -> Iterator[Path]:
    drafts = {Path(folder, target) for target in targets}
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name.isidentifier() and name not in _INSTALLED]
        files = (Path(parent, name) for name in names if name.endswith(".py"))
        yield from (file for file in files if file not in drafts and not file.is_symlink())
