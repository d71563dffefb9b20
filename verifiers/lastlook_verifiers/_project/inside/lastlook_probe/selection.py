"""Running only the chosen tests, in place of those that the arguments and settings name."""

from __future__ import annotations

import os
from pathlib import Path

import pytest


class Selection:
    """A choice is a node id, a file or a folder, from the folder under test or from pytest's root."""

    def __init__(self, config: pytest.Config, folder: str, choices: list[str]) -> None:
        self._chosen: set[str] = set()
        paths = []
        for choice in choices:
            file, colons, rest = choice.partition("::")
            places = (Path(folder, file), config.rootpath / file)
            if path := next((place for place in places if place.exists()), None):
                paths.append(os.path.normpath(path))
                file = Path(os.path.relpath(path, config.rootpath)).as_posix()
            self._chosen.add(file + colons + rest)
        if choices:
            config.args = list(dict.fromkeys(paths))

    def holds(self, test: str) -> bool:
        return not self._chosen or not self._chosen.isdisjoint(_scopes(test))

    def missing(self, found: list[str], uncollected: set[str]) -> list[str]:
        """The choices with no test, but for those in or above something that was skipped or is broken."""
        covered = {scope for test in (*found, *uncollected) for scope in _scopes(test)}
        return sorted(test for test in self._chosen - covered if uncollected.isdisjoint(_scopes(test)))


def _scopes(test: str) -> list[str]:
    """The id itself, and each function, class, file and folder that it is in."""
    file, *names = test.partition("[")[0].split("::")
    folders = file.split("/")
    return [
        test,
        test.partition("::")[0],
        ".",
        *("/".join(folders[:depth]) for depth in range(1, len(folders))),
        *("::".join([file, *names[: depth + 1]]) for depth in range(len(names))),
    ]
