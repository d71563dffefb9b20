"""Running one entry of the policy, in the workspace or in a copy of a snapshot, and remembering the run."""

import os
import time
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from lastlook import Attempt, Check, Draft, Gate, PolicyError, Verifier
from lastlook.host import Meter, Policy, Use, plain
from lastlook_hooks.hosts.agents import copies, state, workspace
from lastlook_hooks.hosts.agents.entries import PROGRAMS
from lastlook_hooks.hosts.agents.git import GitError
from lastlook_hooks.hosts.agents.workspace import Workspace

_REMEMBERED_SECONDS = 86_400
_NO_PART_OF_A_RUN = ("id", "when", "optional", "changed", "coverage")


class Run(NamedTuple):
    check: Check

    def part(self, key: str) -> Any:
        """Of what `pytest` and `command` tell about a run."""
        return self.check.value.get(key) if isinstance(self.check.value, dict) else None

    @property
    def tests(self) -> Mapping[str, str]:
        """Each test's outcome."""
        return self.part("tests") or {}

    @property
    def files(self) -> Mapping[str, str]:
        """Each test's file, from the entry's project, where the runner names it."""
        return self.part("test_files") or {
            test: test.partition("::")[0] for test in self.tests if ".py::" in test
        }

    def having(self, *outcomes: str) -> set[str]:
        return {test for test, outcome in self.tests.items() if outcome in outcomes}

    @property
    def failing(self) -> set[str]:
        return self.having("failed", "error")

    @property
    def ran(self) -> set[str]:
        return self.having("passed", "failed", "xpassed")


class Runs:
    """The runs of one stop. `resources` ends what is still running, and removes the copies."""

    def __init__(self, here: Workspace, tree: str | None, meter: Meter, resources: ExitStack) -> None:
        self.here, self.tree, self._meter, self._resources = here, tree, meter, resources
        self._copies: dict[str, Path] = {}

    @cached_property
    def environment(self) -> str:
        """What a verdict depends on outside the tree: installing a package may be the whole fix."""
        places = sorted({self.here.root, self.here.folder})
        marks = (mark for depth in (1, 2, 3) for mark in self.here.root.glob("*/" * depth + "pyvenv.cfg"))
        prefixes = {mark.parent for mark in marks} | {Path(os.environ.get("VIRTUAL_ENV") or places[0])}
        folders = [found for prefix in sorted(prefixes) for found in _site_packages(prefix)]
        folders += [place / "node_modules" for place in places]
        installed = [sorted(path.name for path in folder.glob("[!_.]*")) for folder in folders]
        settings = [path.stat().st_mtime_ns for place in places for path in place.glob(".env")]
        return state.key(sorted(filter(None, installed)), settings)

    def run(self, entry: Use, draft: Draft, copy_of: str | None = None, **options: Any) -> Run:
        """From memory, if this very run has been made."""
        entry = replace(entry, options={**entry.options, **options})
        path = self._path(entry, "copy", copy_of) if copy_of else self._path(entry, "workspace", self.tree)
        if not (run := _recall(path)):
            _write(path, run := self.again(entry, draft, copy_of))
        return run

    def again(self, entry: Use, draft: Draft, copy_of: str | None = None, **options: Any) -> Run:
        entry = replace(entry, options={**entry.options, **options})
        try:
            return Run(self._in_copy(entry, draft, copy_of) if copy_of else self._check(entry, draft))
        except (PolicyError, GitError, OSError) as error:
            return Run(Check(str(entry.target), "verifier", "error", error=str(error)))

    def recall(self, entry: Use, tree: str | None) -> Run | None:
        """A run that was made when the workspace held this tree."""
        return _recall(self._path(entry, "workspace", tree))

    def keep(self, entry: Use, tree: str, run: Run) -> None:
        """Note the tests of a baseline, so that later work can be compared with it at no cost."""
        _write(self._path(entry, "baseline", "latest"), run, tree=tree)

    def kept(self, entry: Use) -> tuple[str, Run] | None:
        path = self._path(entry, "baseline", "latest")
        saved = path and state.read(path)
        return (saved["tree"], _run_of(saved)) if saved else None

    def _path(self, entry: Use, place: str, tree: str | None) -> Path | None:
        """None for a run that is not worth remembering."""
        if not tree or entry.target not in PROGRAMS or entry.options.get("target"):
            return None
        options = sorted((k, v) for k, v in entry.options.items() if k not in _NO_PART_OF_A_RUN)
        name = state.key(entry.target, options, str(self.here.folder), self.environment, place, tree)
        return self.here.snapshots.store / f"run-{name}.json"

    def _check(self, entry: Use, draft: Draft) -> Check:
        def around(_: object, verify: Verifier, own: Draft) -> Any:
            return verify(replace(draft, text=own.text, file=own.file))

        seconds = self._meter.allow(None) or 0.001
        with self._resources.enter_context(Gate.from_policy(Policy((entry,)), deadline=seconds)) as gate:
            result = gate.derive(around=around).check(draft.text, workspace=draft.workspace, digest="")
            return result.attempt.checks[0]

    def _in_copy(self, entry: Use, draft: Draft, tree: str) -> Check:
        root, copy = self.here.root, self._copy(tree)
        folder = entry.source.folder
        moved = copy / folder.relative_to(root) if folder.is_relative_to(root) else folder
        check = self._check(
            replace(entry, source=replace(entry.source, folder=moved)),
            replace(draft, workspace=copy / self.here.folder.relative_to(root)),
        )
        findings = (replace(f, message=f.message.replace(str(copy), str(root))) for f in check.findings)
        return replace(check, findings=tuple(findings))

    def _copy(self, tree: str) -> Path:
        if tree not in self._copies:
            self._copies[tree] = self._resources.enter_context(copies.of(self.here.snapshots, tree))
        return self._copies[tree]


def remember(folder: Path, checks: Iterable[tuple[Use, Check]]) -> None:
    """Keep runs that were just made in this folder, so that the first turn need not run the baseline."""
    with suppress(GitError, OSError), ExitStack() as resources:
        here = workspace.at(folder, workspace.Inputs())
        if here and (tree := here.snapshot()):
            runs = Runs(here, tree, Meter(), resources)
            for entry, check in checks:
                runs.keep(entry, tree, Run(check))
                _write(runs._path(entry, "workspace", tree), Run(check))


def _site_packages(prefix: Path) -> list[Path]:
    return [*prefix.glob("lib/python*/site-packages"), *prefix.glob("Lib/site-packages")]


def _recall(path: Path | None) -> Run | None:
    saved = path and state.read(path)
    return (
        _run_of(saved)
        if path and saved and time.time() - path.stat().st_mtime < _REMEMBERED_SECONDS
        else None
    )


def _run_of(saved: Mapping[str, Any]) -> Run:
    return Run(replace(Attempt.from_json(saved["attempt"]).checks[0], value=saved["value"]))


def _write(path: Path | None, run: Run, **more: str) -> None:
    if path and run.check.outcome != "error":
        attempt = Attempt("", (run.check,)).to_json()
        state.write(path, {"attempt": attempt, "value": plain(run.check.value), **more})
