"""Making imports come from the folder under test, where an install points at another copy of the project."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

from .authors import is_installed

_OURS = str(Path(__file__).parents[1])


def point_at(folder: str, originals: dict[str, str], top: str | None = None) -> None:
    """`originals` maps folders to their twins under test. `top` is the checkout around `folder`."""
    entries, own = _entries(), top or folder
    others = _other_checkouts(Path(top), entries) if top else ()
    finder = _TwinFinder(folder, {**dict.fromkeys(others, own), **originals, own: own})
    roots = [twin for entry in entries if (twin := finder.twin(entry))]
    source = Path(folder, "src")
    if roots or originals or (source.is_dir() and str(source) not in sys.path):
        sys.path[:] = dict.fromkeys(finder.twin(entry) or entry for entry in sys.path)
        sys.meta_path.insert(sys.meta_path.index(PathFinder), finder)
    if roots:  # for the interpreters that the tests start
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [*roots, os.environ.get("PYTHONPATH")]))


def _entries() -> list[str]:
    """setuptools installs some editable packages as a finder, and not as an entry of the path."""
    finders = [sys.modules[name] for name in sys.modules if name[:12] == "__editable__"]
    mapped = [
        str(Path(path).parent) for finder in finders for path in getattr(finder, "MAPPING", {}).values()
    ]
    return [entry for entry in (*sys.path, *mapped) if entry != _OURS and not is_installed(entry + os.sep)]


def _other_checkouts(top: Path, entries: list[str]) -> Iterator[str]:
    """Those that give a package which this one has in the same place."""
    for entry in map(Path, entries):
        other = next((up for up in (entry, *entry.parents) if (up / ".git").exists()), top)
        if other != top and entry.is_absolute():
            packages = (file for file in entry.glob("*/__init__.py") if "test" not in file.parent.name)
            if any((top / file.relative_to(other)).exists() for file in packages):
                yield str(other)


class _TwinFinder:
    """Asks the finders after it, and swaps what they find for its twin in the folder."""

    def __init__(self, folder: str, originals: dict[str, str]) -> None:
        self._source = Path(folder, "src")
        self._originals = sorted(originals.items(), reverse=True)  # the innermost first

    def twin(self, file: str) -> str | None:
        if not file.startswith(_OURS) and not is_installed(file + os.sep):
            for original, copy in self._originals:
                if (file + os.sep).startswith(original + os.sep):
                    return copy + file[len(original) :] if copy != original else None
        return None

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        others = [f for f in sys.meta_path[sys.meta_path.index(self) + 1 :] if hasattr(f, "find_spec")]
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if not spec:
            return self._built(name, next(iter(path or ()), ""))
        if not spec.origin or not spec.has_location:
            return spec
        if twin := self.twin(spec.origin):
            depth = 1 if spec.submodule_search_locations else 0
            if copied := PathFinder.find_spec(name, [str(Path(twin).parents[depth])]):
                return copied
            if not _is_built(spec.origin):
                raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        elif path is None and "-packages" in spec.origin and not (self._source / "__init__.py").exists():
            # A plain install of a project whose code is under src/.
            copied = PathFinder.find_spec(name, [str(self._source)])
            if copied and copied.origin:
                self._originals.append((str(Path(spec.origin).parent), str(self._source / name)))
                return copied
        return spec

    def _built(self, name: str, folder: str) -> ModuleSpec | None:
        """A module that a build makes, which only the original has."""
        places = [
            original + folder[len(copy) :] for original, copy in self._originals if folder.startswith(copy)
        ]
        spec = PathFinder.find_spec(name, places)
        return spec if spec and spec.origin and _is_built(spec.origin) else None


def _is_built(file: str) -> bool:
    return not file.endswith(".py") or Path(file).stem.strip("_") == "version"
