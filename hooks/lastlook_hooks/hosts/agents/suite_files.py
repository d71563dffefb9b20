"""Which of the changed files are not the work, but the tests and settings that a check holds it to."""

import configparser
import json
import os
import re
import tomllib
from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from pathlib import Path, PurePosixPath

from lastlook.host import Use, matching
from lastlook_hooks.hosts.agents import inline_tests
from lastlook_hooks.hosts.agents.changes import Changes
from lastlook_hooks.hosts.agents.entries import PROGRAMS

PYTHON_TESTS = ("test_*.py", "*_test.py", "tests.py")
OTHER_TESTS = (
    "*_test.go", "*.test.*", "*.spec.*", "test.*js", "test.ts", "*_spec.rb", "*_test.rb", "*Test.java",
    "*Tests.java", "*Test.kt", "*Tests.cs", "*Test.php", "*_test.exs", "*_test.c", "*_test.cc", "test_*.c",
    "test_*.sh", "*_test.sh", "*.bats", "*.snap", "tests.rs", "*_tests.rs", "*_test.rs",
)  # fmt: skip
TEST_FOLDERS = ("test", "tests", "testing", "spec", "__tests__", "testdata", "__snapshots__", "__mocks__")
_DEFINES_TESTS = re.compile(r"(?m)^[ \t]*+(?:async )?(?:def test|class Test)|TestCase")
_CHECKING_SCRIPT = re.compile(r"(?i)(?:^|[/_.-])(?:check|(?:run)?test|verify|validate|lint|ci)")
_LINTER = re.compile(
    r"lint|ruff|mypy|pyright|flake8|black|isort|prettier|biome|clippy|fmt|type|\b(tsc|vet)\b"
)
_NAME_THE_WORK = {"target", "project", "env", "python", "select", "args", "id", "files", "when"}

Reader = Callable[[str], object]


def _ini(*sections: str) -> Reader:
    def read(text: str) -> object:
        parser = configparser.RawConfigParser(strict=False)
        parser.read_string(text)
        return {name: dict(parser[name]) for name in sections if name in parser}

    return read


def _tools(*names: str) -> Reader:
    return lambda text: {k: table for k, table in tomllib.loads(text).get("tool", {}).items() if k in names}


def _package(text: str) -> object:
    return {key: part for key, part in json.loads(text).items() if key in ("scripts", "jest", "mocha", "ava")}


def _recipes(text: str) -> object:
    return re.findall(r"(?m)^(?:test|check|lint)[\w-]*:.*((?:\n\t.*)*)", text)


# Each file that steers a run, with the part of it that does: a new version number changes no test.
_PYTEST_SETTINGS: dict[str, Reader] = {
    **dict.fromkeys(("conftest.py", "pytest.ini", ".pytest.ini", "pytest.toml", ".pytest.toml"), str),
    **dict.fromkeys((".coveragerc", "pytest.py", "sitecustomize.py"), str),
    "pyproject.toml": _tools("pytest", "coverage"),
    "setup.cfg": _ini("tool:pytest"),
    "tox.ini": _ini("pytest"),
}
_LINT_SETTINGS: dict[str, Reader] = {
    **dict.fromkeys(("ruff.toml", ".ruff.toml", "mypy.ini", ".flake8", "pyrightconfig.json"), str),
    **dict.fromkeys(("eslint.config.*", ".eslintrc*", ".eslintignore", "tsconfig*.json", "biome.json*"), str),
    **dict.fromkeys((".golangci.*", "clippy.toml"), str),
    **dict.fromkeys(("setup.cfg", "tox.ini"), _ini("flake8", "mypy")),
    "pyproject.toml": _tools("ruff", "mypy", "pyright"),
    "package.json": _package,
    "Makefile": _recipes,
}
_COMMAND_SETTINGS: dict[str, Reader] = {
    **_LINT_SETTINGS,
    **_PYTEST_SETTINGS,
    **dict.fromkeys(("jest.config.*", "vitest.*.*", ".mocharc.*", ".rspec", "phpunit.xml*"), str),
    **dict.fromkeys(("tox.ini", "noxfile.py"), str),
    "vite.config.*": lambda text: re.findall(r"(?s)\btest[\"']?\s*[:,].*", text),
    "pyproject.toml": _tools("pytest", "coverage", "ruff", "mypy", "pyright"),
}


class SuiteFiles:
    """The changes to one entry's tests and settings. `test_files` are those that its runner named."""

    def __init__(self, changes: Changes, entry: Use, test_files: Collection[str] = ()) -> None:
        self._changes, self._entry = changes, entry
        self.project = PurePosixPath(self._name(str(entry.options.get("project", "."))) or ".")
        self._ran = {str(self.project / name) for name in test_files}
        words = " ".join(map(str, entry.options.get("run") or ()))
        words = re.sub(r"\S*/", "", words)
        self._lints = bool(_LINTER.search(words)) and not (test_files or re.search(r"(?<!-)test", words))
        self.altered: dict[str, str] = {}
        """Each file that changed, with the file or folder whose tests it affects."""
        self.added: list[str] = []
        """New files of tests."""
        self._inline: dict[str, str] = {}
        for name in changes.files if entry.target in PROGRAMS else ():
            self._sort(name)
        self.altered |= {name: str(self.project) for name in self._named() if changes.files[name] != "A"}

    def restored(self) -> str:
        """The tree of the new work, with the tests and settings as the baseline has them."""
        changes, snapshots = self._changes, self._changes.here.snapshots
        whole = {*self.altered, *self.added} - self._inline.keys()
        return snapshots.with_texts(snapshots.graft(changes.new, changes.old, whole), self._inline)

    def _sort(self, name: str) -> None:
        path, is_new = PurePosixPath(name), self._changes.files[name] == "A"
        inside = path.is_relative_to(self.project)
        if (inside or self.project.is_relative_to(path.parent)) and self._steers(name):
            self.altered[name] = str(path.parent if inside else self.project)
        elif not inside or self._lints:
            return
        elif self._is_test(name):
            self.added.append(name) if is_new else self.altered.update({name: name})
        elif is_new:
            return
        elif folder := self._test_folder(path):
            self.altered[name] = folder
        elif self._may_hold_tests(name):
            old, new = self._changes.texts(name)
            if new and (text := inline_tests.restored(name, old, new)) != new:
                self.altered[name], self._inline[name] = name, text

    def _steers(self, name: str) -> bool:
        table = _LINT_SETTINGS if self._lints else _PYTEST_SETTINGS if self._is_pytest else _COMMAND_SETTINGS
        read = next((table[glob] for glob in table if PurePosixPath(name).match(glob)), None)
        if read is None:
            return False
        try:
            before, after = (text and read(text) for text in self._changes.texts(name))
        except (ValueError, AttributeError, configparser.Error):
            return True
        return (before or None) != (after or None)

    def _is_test(self, name: str) -> bool:
        if name.endswith(".py"):
            # Not a module that is there for its doctests: putting that back would undo the work.
            candidate = name in self._ran or matching([name], PYTHON_TESTS)
            return bool(candidate and any(map(_DEFINES_TESTS.search, self._changes.texts(name))))
        if name in self._ran and not name.endswith(".rs"):
            return True
        return not self._is_pytest and any(PurePosixPath(name).match(glob) for glob in OTHER_TESTS)

    def _may_hold_tests(self, name: str) -> bool:
        return name.endswith(".py" if name in self._ran else ()) or (
            name.endswith(".rs") and not self._is_pytest
        )

    def _test_folder(self, path: PurePosixPath) -> str | None:
        """Fixtures, helpers and expected output lie in one. A package merely named `testing` is none."""
        for folder in reversed(path.parents):
            if folder.name in TEST_FOLDERS and folder.is_relative_to(self.project):
                if str(folder) in self._folders_of_tests or not (self._is_pytest or path.suffix == ".py"):
                    return str(folder)
                if folder.name in ("testdata", "__snapshots__"):
                    return str(folder.parent)
        return None

    @property
    def _is_pytest(self) -> bool:
        return self._entry.target == "pytest"

    @cached_property
    def _folders_of_tests(self) -> set[str]:
        tests = matching(self._changes.old_files, PYTHON_TESTS)
        return {str(folder) for name in tests for folder in PurePosixPath(name).parents}

    def _named(self) -> Iterator[str]:
        """The changed files that the entry names: a schema, hidden tests, a script or a module."""
        options, (module, local, _) = self._entry.options, str(self._entry.target).partition(":")
        paths = [f"{module.replace('.', '/')}.py"] if local else []
        for option in options.keys() - _NAME_THE_WORK:
            values = options[option] if isinstance(options[option], list) else [options[option]]
            texts = [value for value in values if isinstance(value, str)]
            if option == "run":
                scripts = filter(_CHECKING_SCRIPT.search, " ".join(texts).split())
                texts = [f"{options.get('project', '.')}/{script}" for script in scripts]
            elif option == "hidden":
                yield from matching(self._changes.files, [f"/{self._name(text)}" for text in texts])
            paths += texts
        yield from self._changes.files.keys() & set(map(self._name, paths))

    def _name(self, path: str) -> str | None:
        return self._changes.here.name(Path(os.path.normpath(self._entry.source.folder / path)))
