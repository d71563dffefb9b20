"""A first policy, from what a project has."""

import json
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from lastlook import _workspace
from lastlook_hooks.hosts.agents import entries
from lastlook_hooks.hosts.agents.git import GitError, git, split
from lastlook_hooks.hosts.agents.suite_files import PYTHON_TESTS

_PYTHON_PROJECTS = ("pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini")
_COMMANDS = {"go.mod": ["go", "test", "./..."], "Cargo.toml": ["cargo", "test"]}
_NODE_TOOLS = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun"}
_COMPOSE = ("compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml")
_NOT_THE_PROJECT = (
    "examples/", "example/", "samples/", "vendor/", "third_party/", "fixtures/", "testdata/", "templates/",
    "site-packages/", "node_modules/", "/build/", "/dist/", ".*/**",
)  # fmt: skip
_HEAD = "# What a coding agent's work must pass before it may say that it is done.\n"
_NOTHING = """\
verifiers:
  # No tests were found. Name a check, such as:
  # - use: command
  #   run: [make, test]
"""
_TAIL = f"""
max_revisions: 2       # how often the agent is sent back
deadline: {entries.DEADLINE}         # seconds for all checks; after raising it, run `lastlook init` again
mode: enforce          # report: tell the user, and never hold the agent
tests: editable        # frozen: work that is green only because tests changed is a failure
known_failures: block  # allow: the agent may stop with failures that were there before it started
"""

Entry = dict[str, Any]


def policy(root: Path) -> str:
    names = _files(root)
    suites = [*_pytest(root, names), *_commands(root, names)] or list(_make(root))
    listed = [*_placed(suites, root), *_configurations(names)]
    lines = (
        f"  {' ' if index else '-'} {key}: {_yaml(value)}\n"
        for entry in listed
        for index, (key, value) in enumerate(entry.items())
    )
    return _HEAD + (f"verifiers:\n{''.join(lines)}" if listed else _NOTHING) + _TAIL


def _files(root: Path) -> list[str]:
    try:
        names = split(git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard"))
    except GitError:
        names = []
    names = names or list(_workspace.files(root))
    return sorted(set(names) - set(_workspace.matching(names, _NOT_THE_PROJECT)))


def _pytest(root: Path, names: list[str]) -> Iterator[Entry]:
    """One entry for each Python project that has tests; one for all, if the top folder sets pytest up."""
    projects = {PurePosixPath(name).parent for name in _workspace.matching(names, _PYTHON_PROJECTS)}
    if any(re.search(r"\[(?:tool[.:])?pytest", _text(root / name)) for name in _PYTHON_PROJECTS):
        projects.clear()
    tests = (
        PurePosixPath(name) for name in _workspace.matching(names, PYTHON_TESTS[:2]) if name.endswith(".py")
    )
    owners = {next((str(folder) for folder in test.parents if folder in projects), ".") for test in tests}
    if (root / "manage.py").is_file() and not any(
        "pytest" in _text(root / name) for name in _requirements(names)
    ):
        yield {"use": "command", "project": ".", "run": [_python(root), "manage.py", "test"]}
        return
    for folder in ["."] if "." in owners else sorted(owners):
        yield {"use": "pytest", "project": folder}


def _commands(root: Path, names: list[str]) -> Iterator[Entry]:
    """A folder's command is taken to cover the folders below it, as in a Cargo or npm workspace."""
    covered: set[tuple[str, PurePosixPath]] = set()
    manifests = map(PurePosixPath, _workspace.matching(names, [*_COMMANDS, "package.json"]))
    for path in sorted(manifests, key=lambda path: len(path.parts)):
        run = _node_command(root, path) if path.name == "package.json" else _COMMANDS.get(path.name)
        if run and (
            path.name == "go.mod" or not any((path.name, folder) in covered for folder in path.parents)
        ):
            covered.add((path.name, path.parent))
            yield {"use": "command", "project": str(path.parent), "run": run}


def _node_command(root: Path, manifest: PurePosixPath) -> list[str] | None:
    try:
        script = json.loads(_text(root / manifest))["scripts"]["test"]
    except (ValueError, KeyError, TypeError):
        return None
    if "no test specified" in str(script):
        return None
    tools = (
        tool for up in manifest.parents for lock, tool in _NODE_TOOLS.items() if (root / up / lock).exists()
    )
    return [next(tools, "npm"), "run", "test"]


def _make(root: Path) -> Iterator[Entry]:
    if target := re.search(r"(?m)^(test|check) *:(?!=)", _text(root / "Makefile")):
        yield {"use": "command", "project": ".", "run": ["make", target[1]]}


def _placed(suites: list[Entry], root: Path) -> Iterator[Entry]:
    """Among several parts, each is checked when it changes, or a part that its manifest names."""
    parts = sorted({suite["project"] for suite in suites} - {"."})
    for suite in suites:
        rest = {key: value for key, value in suite.items() if key not in ("use", "project")}
        folder, name = suite["project"], rest.get("run", ["pytest"])[0].rpartition("/")[2]
        entry = {"use": suite["use"], "id": name if folder == "." else f"{name} in {folder}"}
        if entry["id"] == entry["use"]:
            del entry["id"]
        if folder != ".":
            entry["project"] = folder
        if folder != "." and len(suites) > 1:
            manifest = "".join(
                _text(root / folder / f) for f in (*_PYTHON_PROJECTS, *_COMMANDS, "package.json")
            )
            named = (part for part in parts if re.search(rf"\b{re.escape(Path(part).name)}\b", manifest))
            rest["when"] = [f"{part}/**" for part in dict.fromkeys([folder, *named])]
        if suite["use"] == "command" and name in ("npm", *_NODE_TOOLS.values()):
            rest["env"] = {"CI": "1"}  # or a test runner may wait and watch for changes
        yield entry | rest


def _configurations(names: list[str]) -> Iterator[Entry]:
    """Override files are left out: alone, they are not whole."""
    for use, globs in (("compose", _COMPOSE), ("nginx", ("nginx.conf",))):
        if files := [name if "/" in name else f"/{name}" for name in _workspace.matching(names, globs)]:
            yield {"use": use, "files": files, "when": files}


def _requirements(names: list[str]) -> list[str]:
    return _workspace.matching(
        names, [*_PYTHON_PROJECTS, "requirements*.txt", "requirements/*.txt", "Pipfile"]
    )


def _python(root: Path) -> str:
    own = (f"{name}/bin/python" for name in (".venv", "venv"))
    return next((path for path in own if (root / path).exists()), "python3")


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace") if path.is_file() else ""


def _yaml(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_yaml, value))}]"
    is_plain = isinstance(value, str) and re.fullmatch(r"[A-Za-z./][\w./ -]*(?<! )", value)
    return (
        value
        if is_plain and value not in ("true", "false", "null")
        else json.dumps(value, ensure_ascii=False)
    )
