"""The checks that a project already has: its tests, its linters and its type checkers."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from lastlook.host import matching
from lastlook_hooks.hosts.agents.git import GitError, git, split
from lastlook_hooks.hosts.agents.suite_files import PYTHON_TESTS

Entry = dict[str, Any]

_NOT_THE_PROJECT = (
    "examples/", "example/", "samples/", "vendor/", "third_party/", "fixtures/", "testdata/", "templates/",
    "site-packages/", "node_modules/", "/build/", "/dist/", "/target/", "fuzz/", "demos/", "**/.*/*",
    *(f"**/test*/*/**/{name}" for name in ("package.json", "*.toml", "setup.*", "tox.ini", "go.mod")),
)  # fmt: skip
_PYTHON = "python" if os.name == "nt" else "python3"
_PYTHON_PROJECTS = ("pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini", "manage.py")
_PYTEST_STYLE = re.compile(r"(?m)^(?:(?:async )?def test|(?:import|from) pytest\b|class Test\w*:)")
_PYTHON_MANAGERS = {"poetry.lock": "poetry", "Pipfile": "pipenv"}
_NODE_MANAGERS = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun"}
_NODE_SCRIPTS = {
    "test": ("test", "test:unit", "test:spec", "unit"),
    "lint": ("lint", "test:lint"),
    "types": ("typecheck", "type-check", "check-types", "check:types", "types:check", "test:types"),
}
_NODE_RUNNER = re.compile(r"(?:jest|vitest|mocha|ava|tape?|node --test)\b[\w ./=-]*")
_FANS_OUT = re.compile(r"--(?:workspace|filter|recursive)|\bworkspaces\b|\bpnpm .*-r\b|\b(?:turbo|lerna|nx) ")
_FIXES = re.compile(r" (?:--fix|--write|--apply|-w)(?![\w-])")
_NO_CHECK = re.compile(r"no test specified|^(?:echo [^&;|]*|true|exit 0)$")
_INSTALLS = re.compile(r"\b(?:install|docker|tox|nox)\b")
_COMPOSE = ("compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml")
# Each tool's own files, its section in a shared one, and its command.
_LINTERS = {
    "ruff": (("ruff.toml", ".ruff.toml"), "[tool.ruff", "ruff check --no-fix"),
    "flake8": ((".flake8",), "[flake8]", "flake8"),
    "mypy": (("mypy.ini", ".mypy.ini"), "mypy]", "mypy"),
    "pyright": (("pyrightconfig.json",), "[tool.pyright", "pyright"),
    "golangci-lint": ((".golangci.*",), None, "golangci-lint run"),
    "clippy": (("clippy.toml", ".clippy.toml"), "lints.clippy]", "cargo clippy --workspace -- -D warnings"),
}


class Found(NamedTuple):
    ways: list[Entry]
    """Entries of a policy that may run this check, the likeliest first."""
    runs_tests: bool = False


class _Part(NamedTuple):
    """One folder of the project, with the files at and below it."""

    root: Path
    folder: PurePosixPath
    names: list[str]

    def has(self, *globs: str) -> list[str]:
        return matching(self.names, [f"/{glob}" for glob in globs])

    def text(self, *globs: str) -> str:
        files = (self.root / self.folder / name for name in self.has(*globs))
        return "\n".join(file.read_text("utf-8-sig", "replace") for file in files if file.is_file())

    def entry(self, label: str, **options: Any) -> Entry:
        use = "command" if "run" in options else "pytest"
        if self.folder.parts:
            return {"use": use, "id": f"{label} in {self.folder}", "project": str(self.folder), **options}
        return {"use": use, **({} if label == use else {"id": label}), **options}

    def command(self, label: str, words: str, *more: str) -> Entry:
        return self.entry(label, run=[*words.split(), *more])


def discover(root: Path) -> list[Found]:
    names = _files(root)

    def parts(*manifests: str) -> list[_Part]:
        folders = {PurePosixPath(name).parent for name in matching(names, manifests)}
        return [_part(root, folder, names) for folder in sorted(folders, key=lambda folder: folder.parts)]

    top = _Part(root, PurePosixPath(), names)
    suites = [
        *_python(top, parts(*_PYTHON_PROJECTS)),
        *([part.command("go test", "go test ./...")] for part in parts("go.mod") if part.has("**/*_test.go")),
        *_cargo(parts("Cargo.toml")),
        *_node(parts("package.json"), "test"),
    ]
    suites = suites or [_make(top, at_any_cost=True)]
    others = [
        *_linters(parts(*_PYTHON_PROJECTS, "go.mod", "Cargo.toml") or [top], top),
        *(ways for kind in ("lint", "types") for ways in _node(parts("package.json"), kind)),
        *_configurations(names),
    ]
    return [*(Found(ways, runs_tests=True) for ways in suites if ways), *map(Found, others)]


def _files(root: Path) -> list[str]:
    names = []
    with suppress(GitError):
        names = split(git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard"))
    for folder, below, files in () if names else os.walk(root):
        below[:] = [name for name in below if not matching([f"{name}/a"], _NOT_THE_PROJECT)]
        names += [Path(folder, name).relative_to(root).as_posix() for name in files]
    return sorted(set(names) - set(matching(names, _NOT_THE_PROJECT)))


def _part(root: Path, folder: PurePosixPath, names: list[str]) -> _Part:
    prefix = f"{folder}/" if folder.parts else ""
    return _Part(root, folder, [name.removeprefix(prefix) for name in names if name.startswith(prefix)])


def _python(top: _Part, projects: list[_Part]) -> Iterator[list[Entry]]:
    """A test belongs to the nearest project above it."""
    parts = {part.folder: part for part in (top, *projects)}
    owned: dict[PurePosixPath, list[str]] = {}
    for test in map(PurePosixPath, matching(top.names, [*PYTHON_TESTS, "test.py", "**/tests/*.py"])):
        if test.suffix == ".py":
            owner = next(folder for folder in test.parents if folder in parts)
            owned.setdefault(owner, []).append(str(test.relative_to(owner)))
    for folder, part in parts.items():
        inner = [str(other.relative_to(folder)) for other in owned if folder in other.parents]
        if tests := owned.get(folder) or (
            not inner and "--doctest" in part.text(*_PYTHON_PROJECTS) and ["."]
        ):
            yield list(_python_ways(part, tests, inner))


def _python_ways(part: _Part, tests: list[str], inner: list[str]) -> Iterator[Entry]:
    declared = part.text(*_PYTHON_PROJECTS, "*requirements*.txt", "requirements/*", "Pipfile", "Makefile")
    is_pytests = (
        part.has("pytest.ini", "pytest.toml", "**/conftest.py")
        or re.search(r"\bpy\.?test\b", declared)
        or _PYTEST_STYLE.search(part.text(*tests[:50]))
    )
    ignored = [f"--ignore={folder}" for folder in inner]
    folders = [folder for folder in ("tests", "test") if part.has(f"{folder}/*.py")]
    scripts = [name for name in ("test.py", "tests.py") if part.has(name)]
    by_pytest = [
        part.entry("pytest", **({"args": args} if args else {}))
        for args in (ignored, *([name] for name in (*scripts, *folders)))
    ]
    by_pytest += [
        part.command("pytest", tool, "run", "pytest")
        for lock, tool in _PYTHON_MANAGERS.items()
        if part.has(lock)
    ]
    if is_pytests:
        yield from by_pytest
    for script in part.has("runtests.py", "run_tests.py", "test*/runtests.py"):
        yield part.command("runtests", _PYTHON, script)
    for script in part.has("*/test*/runtests.py"):
        yield part.command("runtests", f"{_PYTHON} -m", _module(script))
    if part.has("manage.py"):
        yield part.command("django", f"{_PYTHON} manage.py test")
    modules = part.has(
        "test*/*settings*.py", "test*/settings/*.py", "*/tests/settings.py", "test_settings.py"
    )
    for settings in sorted(modules, key=lambda name: "INSTALLED_APPS" not in part.text(name))[:3]:
        yield part.command("django", f"{_PYTHON} -m django test", f"--settings={_module(settings)}")
    if not is_pytests:
        places = [f"discover -s {name}" for name in folders if not part.has(f"{name}/__init__.py")]
        pattern = ["-p", "*_test.py"] if len(matching(tests, ["*_test.py"])) * 2 > len(tests) else []
        for place in places or ["discover" * bool(pattern)]:
            yield part.command("unittest", f"{_PYTHON} -m unittest {place}", *pattern)
    yield from _make(part)
    if not is_pytests:
        yield by_pytest[0]


def _module(path: str) -> str:
    return path.removesuffix(".py").replace("/", ".")


def _cargo(crates: list[_Part]) -> Iterator[list[Entry]]:
    workspaces = {crate.folder for crate in crates if "[workspace" in crate.text("Cargo.toml")}
    for crate in crates:
        if crate.folder in workspaces or workspaces.isdisjoint(crate.folder.parents):
            yield [crate.command("cargo test", "cargo test --workspace --no-fail-fast")]


def _node(packages: list[_Part], kind: str) -> Iterator[list[Entry]]:
    """A script that only starts those of its members gives way to them: they name their own tests."""
    scripts = {package.folder: _scripts(package) for package in packages}
    for package in packages:
        own = scripts[package.folder]
        members = [each for folder, each in scripts.items() if package.folder in folder.parents]
        places = (package.root / up for up in (package.folder, *package.folder.parents))
        tools = (tool for up in places for lock, tool in _NODE_MANAGERS.items() if (up / lock).exists())
        tool, names = next(tools, "npm"), [name for name in _NODE_SCRIPTS[kind] if name in own]
        if kind == "test":
            # A `test` that begins with a linter may never reach its tests, so its steps are ways too.
            steps = [step.strip() for step in own.get("test", "").split("&&")]
            names += [step.split()[-1] for step in steps if re.search(r"run \S*(?:test|unit|spec)\S*$", step)]
            names = [
                n
                for n in names
                if not (_FANS_OUT.search(own.get(n, "")) and any("test" in m for m in members))
            ]
            direct = [step for step in steps if len(steps) > 1 and _NODE_RUNNER.fullmatch(step)]
        else:
            names = [n for n in names if not (_FANS_OUT.search(own[n]) or _rewrites(n, own))]
            has_types = kind == "types" and package.has("tsconfig.json") and not names
            direct = ["tsc --noEmit"] if has_types else []
        lines = [*(f"{tool} run {name}" for name in dict.fromkeys(names) if name in own), *direct]
        if lines:
            yield [package.command(f"{tool} {kind}", line) for line in lines]


def _scripts(package: _Part) -> dict[str, str]:
    try:
        scripts = json.loads(package.text("package.json"))["scripts"].items()
    except (ValueError, KeyError, TypeError, AttributeError):
        return {}
    return {name: str(script) for name, script in scripts if not _NO_CHECK.search(str(script))}


def _rewrites(name: str, scripts: dict[str, str]) -> bool:
    """Whether this script, or one that it may start, mends files in place of checking them."""
    started = matching(scripts, [f"pre{name}", f"post{name}", *re.findall(r"[\w:*-]+", scripts[name])])
    return any(_FIXES.search(scripts[each]) for each in (name, *started))


def _make(part: _Part, *, at_any_cost: bool = False) -> list[Entry]:
    target = re.search(r"(?m)^(tests?|check) *:(?!=).*(?:\n\t.*)*", part.text("Makefile"))
    is_safe = target and (at_any_cost or not _INSTALLS.search(target[0]))
    return [part.command("make", "make", target[1])] if target and is_safe else []


def _linters(projects: Iterable[_Part], top: _Part) -> Iterator[list[Entry]]:
    for part in {part.folder: part for part in (top, *projects)}.values():
        shared = part.text("pyproject.toml", "setup.cfg", "tox.ini", "Cargo.toml")
        # Given no files, mypy checks none and flake8 checks the virtual environment too.
        packages = [name.partition("/")[0] for name in part.has("*/__init__.py") if "test" not in name]
        code = ["src"] if part.has("src") else packages or part.has("*.py")
        for tool, (files, section, words) in _LINTERS.items():
            if part.has(*files) or (section and section in shared):
                own, whole = part.command(tool, words, *code), part.command(tool, words)
                has_files = re.search(
                    r"mypy\].*(?:\n(?!\[).*)*\n(?:files|packages) *=", shared + part.text(*files)
                )
                yield [own if tool == "flake8" or (tool == "mypy" and not has_files) else whole]


def _configurations(names: list[str]) -> Iterator[list[Entry]]:
    """Override files are left out: alone, they are not whole."""
    for use, globs in (("compose", _COMPOSE), ("nginx", ("nginx.conf",))):
        if files := [name if "/" in name else f"/{name}" for name in matching(names, globs)]:
            yield [{"use": use, "files": files, "when": files}]
