"""One command: where it runs, and what its ending means."""

import os
import re
import shlex
import shutil
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import Any

from lastlook import CannotCheck, Draft, Finding, Verdict
from lastlook_verifiers._project import blame, coverage, findings, folders, programs, readers
from lastlook_verifiers._project.code import Code, find_code
from lastlook_verifiers._project.copies import Copy
from lastlook_verifiers._project.excerpts import clip, plain, tally
from lastlook_verifiers._project.listening import INSIDE, Request, listening
from lastlook_verifiers._project.pool import Pool
from lastlook_verifiers._project.record import Record
from lastlook_verifiers.sandbox import Sandbox
from lastlook_verifiers.sandbox._process import SYSTEM_PATH, Job

_NOT_FOUND = re.compile(r"(?m)([^\s:'‘’]{1,200})['’]?: (?:(?:command )?not found|No such file or directory)$")
_MAKE_NOT_FOUND = re.compile(r"\] Error 127\s*\Z")
# For a runner that we could not listen to, such as `go test` in a Makefile.
_NONE_RAN = re.compile(
    r"(?m)^(?:Ran 0 tests| *0 passing|No tests? (?:files )?found)|\[no test(?:s to run| files)\]"
)
_SOME_RAN = re.compile(r"(?m)^(?:Ran [1-9]| *[1-9]\d* passing|ok\s(?!.*\[no tests))")
_TEST = re.compile(r"(?i)test|spec")
_SOURCES = (".py", ".go", ".rs", ".js", ".cjs", ".mjs", ".jsx", ".ts", ".tsx")
_NODE = ("npm", "pnpm", "yarn", "npx", "bun", "node")


@dataclass(kw_only=True)
class Command:
    args: list[str]
    project: Path
    sandbox: Sandbox
    env: dict[str, str]
    select: list[str]
    changed: list[str]
    coverage: bool | None
    needs_tests: bool
    name: str = ""
    targets: list[str] = field(default_factory=list)
    junit: str | None = None
    read_only: list[Path] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._copies = Pool(lambda _: Copy(self.sandbox))
        self.name = self.name or f"`{clip(shlex.join(self.args), 120)}`"

    def verify(self, draft: Draft) -> Verdict:
        code = find_code(draft, self.targets, self.project) if self.targets else Code(draft, {})
        if isinstance(code, Verdict):
            return code
        source = self.project if self.targets else folders.workspace_folder(draft, self.project)
        if self.sandbox.kind == "none" and not self.targets:
            return self._in_place(code, source)
        with self._copies.borrow(source) as copy:
            copy.refresh(source, code.files)
            verdict = self._judge(code, source, self._run(code, source, copy, self.select)[0], {})
            return (
                self._doubt(code, copy, verdict.value) or verdict if verdict.outcome == "passed" else verdict
            )

    def close(self) -> None:
        self.sandbox.close()
        self._copies.close()

    def _in_place(self, code: Code, source: Path) -> Verdict:
        if self.args[0] in _NODE and (package := blame.borrowed_package(source)):
            raise CannotCheck(
                f"the tests would import {package}, of another checkout; install the packages here"
            )
        sources = [name for name in self.changed if name.endswith(_SOURCES) and (source / name).is_file()]
        is_measured = self.coverage is not False and (self.needs_tests or _TEST.search(" ".join(self.args)))
        record, lines = self._run(code, source, None, self.select, sources if is_measured else [])
        if lines and record.exit_code and not record.exceeded:
            # Measuring must change no outcome, so each way of failing has to stand without it.
            samples = [tests[0] for tests in findings.alike(record.faults)]
            again, _ = self._run(code, source, None, samples)
            if not record.faults:
                record = again
            elif samples - again.faults.keys():
                record, _ = self._run(code, source, None, self.select)
        measured: dict[str, Any] = {"coverage": lines}
        if sources and not lines:
            off = "`coverage` is off" if self.coverage is False else "this runner gave no coverage"
            measured = {"unmeasured": off + "; `coverage: true` tries slower ways" * (self.coverage is None)}
        return self._judge(code, source, record, measured if self.changed and record.runners else {})

    def _run(
        self, code: Code, source: Path, copy: Copy | None, select: list[str], measure: list[str] | None = None
    ) -> tuple[Record, dict[str, Any]]:
        sandbox, is_bare = self.sandbox, self.sandbox.kind == "none"
        folder, place = (copy.folder, copy.place(source)) if copy else (source, str(source))
        top = place if copy else str(folders.upwards(source)[-1])
        with sandbox.scratch() as scratch:
            reports = Path(scratch).resolve()
            began = reports.stat().st_ctime_ns - 1  # by the clock that stamps the files
            request = Request(
                folder=place,
                top=top,
                originals=folders.originals(source, self.project, place, top),
                reports=sandbox.place(reports),
                inside=sandbox.place(INSIDE),
                select=select,
                measure=measure or [],
                at_any_cost=bool(self.coverage),
            )
            job = self._bare_job(source, folder) if is_bare or not copy else self._job(source, copy, reports)
            job = replace(job, env={**job.env, **self.env})
            job = job if self.junit else listening(job, request, os.environ if is_bare else {})
            outcome = sandbox.finish(job, code.draft.deadline)
            record = Record(
                exit_code=outcome.exit_code,
                exceeded=outcome.exceeded and sandbox.limits.describe(outcome.exceeded),
                timed_out=outcome.exceeded == "time",
                output=plain(outcome.output, place),
            )
            readers.read(record, reports, folder, place, self.junit, began)
            return record, coverage.read(reports, folder, measure) if measure else {}

    def _bare_job(self, source: Path, folder: Path) -> Job:
        path = self._path(source)
        return Job(
            [self._find(folder, path) or self.args[0], *self.args[1:]], str(folder), env={"PATH": path}
        )

    def _job(self, source: Path, copy: Copy, reports: Path) -> Job:
        place, needs, env = copy.place(source), [], {}
        if self.sandbox.kind == "bubblewrap":
            # What is mounted is decided by the project, never by a workspace.
            if program := self._find(self.project, self._path(self.project)):
                needs = programs.mountable(programs.installation(Path(program)), source)
            env = {"PATH": f"{self._path(source)}:{SYSTEM_PATH}"}
        shown = {self.sandbox.place(path): path for path in (*needs, *self.read_only, INSIDE)}
        writable = {place: copy.folder, self.sandbox.place(reports): reports}
        return Job(self.args, place, writable, shown | copy.mounts(), env)

    def _path(self, folder: Path) -> str:
        own = [
            root / name
            for root in folders.environments(folder, self.project)[:1]
            for name in ("bin", "Scripts")
        ]
        own += [up / "node_modules/.bin" for up in folders.upwards(folder)]
        path = [*(str(place) for place in own if place.is_dir()), os.environ.get("PATH", os.defpath)]
        return self.env.get("PATH") or os.pathsep.join(path)

    def _find(self, folder: Path, path: str) -> str | None:
        program = self.args[0]
        return shutil.which(folder / program if "/" in program else program, path=path)

    def _judge(self, code: Code, source: Path, record: Record, more: dict[str, Any]) -> Verdict:
        self._raise_if_environment(code, record, blame.Setting(source, self.targets, self.sandbox.kind))
        value: dict[str, Any] = {"exit_code": record.exit_code, **more}
        value |= {"files": code.files} if self.targets else {}
        value |= record.value() if record.runners or self.needs_tests else {}
        if found := findings.of(record, code, self.name):
            return Verdict.failed(*found, value=value)
        if record.has_pass:
            return Verdict.passed(tally(record.tests.values()), value=value)
        says_none = _NONE_RAN.search(record.output) and not _SOME_RAN.search(record.output)
        if record.runners or self.needs_tests or self.junit or says_none:
            lack = "no test reported a pass"
            lack = f"it wrote no JUnit report to {self.junit}" if self.junit and not record.runners else lack
            message = f"{self.name} exited with code {record.exit_code}, but {lack}"
            return Verdict.failed(Finding(message, code="no-tests"), value=value)
        return Verdict.passed(f"{self.name} exited with code 0", value=value)

    def _raise_if_environment(self, code: Code, record: Record, setting: blame.Setting) -> None:
        """A program that is not installed is no fault of the draft, unless it is the draft that calls it."""
        if "Error in sitecustomize" in record.output and not record.ready:
            raise CannotCheck(f"lastlook's own code crashed: {blame.last_words(record.output[:1000])}")
        lack = blame.lack(record, setting) if record.exit_code and not record.has_pass else None
        if record.exit_code == 127 or _MAKE_NOT_FOUND.search(record.output[-200:]):
            missing = _NOT_FOUND.search(record.output[-2000:])
            is_ours = missing and missing[1] == self.args[0]
            calls_it = any(not missing or missing[1] in text for text in code.files.values())
            is_target = self.args[0].removeprefix("./") in self.targets
            if not record.faults and ((is_ours and not is_target) or not (calls_it or is_ours)):
                lack = missing[0] if missing else record.output[-300:].strip()
        if lack:
            where = "" if self.sandbox.kind == "none" else f" in the sandbox ({self.sandbox.kind})"
            raise setting.refuse(f"{self.name} cannot run{where}: {lack}")
        # Only the probe of `pytest` can tell whose import failed.
        blame.raise_if_environment(
            replace(record, faults={}, stopped=None) if self.targets else record, setting
        )

    def _doubt(self, code: Code, copy: Copy, value: Any) -> Verdict | None:
        """Why a clean exit may say nothing about this draft."""
        unread = [name for name in code.files if not copy.was_read(name)]
        if unread and len(unread) == len(code.files):
            raise CannotCheck(f"{self.name} passes, but never reads {' or '.join(unread)}; check `target`")
        kinds = {PurePosixPath(name).suffix for name in self.targets}
        for name in copy.changed():
            if name in code.files:
                message = f"{self.name} changed {name}, so what passed is not the answer's code"
            elif _TEST.search(name) and PurePosixPath(name).suffix in kinds:
                message = f"{name} was changed while {self.name} ran"
            else:
                continue
            return Verdict.failed(Finding(message, code="tampering", path=name), value=value)
        if unread:
            return Verdict.unsure(f"{self.name} passes, but never reads {' or '.join(unread)}")
        return Verdict.unsure(code.doubt.message, span=code.doubt.span) if code.doubt else None
