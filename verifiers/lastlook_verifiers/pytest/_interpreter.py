"""Finding the project's Python, and the folders that it needs to see in a sandbox."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

from lastlook import CannotCheck
from lastlook_verifiers._project import programs
from lastlook_verifiers._project.folders import environments
from lastlook_verifiers._project.listening import INSIDE

_PYTEST_NEEDS = ("pytest", "_pytest", "py", "pluggy", "iniconfig", "packaging", "pygments")


@dataclass(frozen=True)
class Interpreter:
    executable: str
    needs: dict[str, Path] = field(default_factory=dict)
    """What to mount read-only, by its path in the sandbox."""
    env: dict[str, str] = field(default_factory=dict)


def in_image(python: str | None) -> Interpreter:
    """A container's own Python. If that has no pytest it borrows ours, which is pure Python."""
    lent = {}
    for name in _PYTEST_NEEDS:
        if (spec := find_spec(name)) and spec.origin:
            path = Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
            lent[f"/lastlook/lent/{path.name}"] = path
    return Interpreter(python or "python3", lent)


def for_workspace(python: str | None, folders: list[Path]) -> str:
    """The named Python, else the project's own, else the first with pytest of the caller's and ours."""
    if chosen := _chosen(python, folders):
        return chosen
    for candidate in dict.fromkeys(_callers()):
        with suppress(CannotCheck):
            return _survey(candidate, folders[0], dict(os.environ)).executable
    return sys.executable


def for_copy(python: str | None, folders: list[Path]) -> Interpreter:
    """The named Python, else the project's own, else ours."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    return _survey(_chosen(python, folders) or sys.executable, folders[0], environment)


def _chosen(python: str | None, folders: list[Path]) -> str | None:
    return _named(python, folders) if python else next(map(_python_of, environments(*folders)), None)


def _named(python: str, folders: list[Path]) -> str:
    for path in (folder / Path(python).expanduser() for folder in folders):
        if found := _python_of(path) if path.is_dir() else shutil.which(path):
            return str(found)
    if found := shutil.which(python):
        return str(Path(found).absolute())
    raise CannotCheck(f"python: there is no program {python} in {folders[0]} or on the PATH")


def _python_of(environment: Path) -> str | None:
    places = (environment / "bin/python", environment / "Scripts/python.exe", environment / "python.exe")
    return next((str(place) for place in places if place.is_symlink() or place.is_file()), None)


def _callers() -> Iterator[str]:
    if python := (active := os.environ.get("VIRTUAL_ENV")) and _python_of(Path(active)):
        yield python
    yield from filter(None, map(shutil.which, ("python", "python3")))


def _survey(python: str, folder: Path, environment: dict[str, str]) -> Interpreter:
    command = [python, "-B", str(INSIDE / "survey.py")]
    try:
        done = subprocess.run(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=60
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise CannotCheck(f"cannot run {python}: {error}") from error
    try:
        survey = json.loads(done.stdout.splitlines()[-1])
    except (ValueError, IndexError):
        said = done.stderr[-300:].decode(errors="replace").strip()
        raise CannotCheck(f"{python} is not a working Python: {said or 'it printed nothing'}") from None
    if survey["version"] < [3, 9]:
        raise CannotCheck(f"{python} is too old; the tests need Python 3.9 or later")
    if not survey["has_pytest"]:
        raise CannotCheck(f"pytest is not installed for {python}; install it there, or set `python`")
    executable = Path(survey["executable"])
    paths = [*programs.installation(executable), *map(Path, survey["prefixes"] + survey["path"])]
    env = {"PYTHONUSERBASE": survey["user_base"]} if survey["user_base"] else {}
    return Interpreter(str(executable), {str(path): path for path in programs.mountable(paths, folder)}, env)
