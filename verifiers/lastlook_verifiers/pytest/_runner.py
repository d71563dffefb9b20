"""Running pytest on one folder, draft after draft: forked from a warm process where there is a sandbox."""

import json
import os
import re
import secrets
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from lastlook_verifiers._project.blame import Setting, last_words
from lastlook_verifiers._project.code import Code
from lastlook_verifiers._project.copies import Copy
from lastlook_verifiers._project.listening import INSIDE
from lastlook_verifiers._project.record import Record
from lastlook_verifiers.pytest._interpreter import Interpreter
from lastlook_verifiers.pytest._plan import Plan
from lastlook_verifiers.sandbox import Sandbox
from lastlook_verifiers.sandbox._process import SYSTEM_PATH, Cap, Job, Process

_PROBE, _EXCHANGE = "/lastlook/probe", "/lastlook/exchange"
_WORD = re.compile(rb"\n@lastlook (\w+)\n")
_START_SECONDS = 120
_GRACE_SECONDS = 5
_OUTPUT_KEPT = 20_000


class Runner:
    """For one thread at a time."""

    def __init__(self, plan: Plan, sandbox: Sandbox, source: Path, interpreter: Interpreter) -> None:
        self.source, self.setting = source, Setting(source, plan.targets, sandbox.kind)
        self.copy = Copy(sandbox)
        self._plan, self._sandbox, self._interpreter = plan, sandbox, interpreter
        self._server: Process | None = None
        self._heard = b""
        self._resources = ExitStack()
        self._resources.callback(self.copy.close)
        self._files = {
            name: self._resources.enter_context((self.copy.scratch / name).open("a+b"))
            for name in ("request", "events", "output")
        }

    def run(self, code: Code, select: list[str], hidden: Mapping[str, bytes] = {}) -> Record:
        """Test the source with the code written into it. `hidden` are files that only this run has."""
        files, deadline = code.files, code.draft.deadline
        # A hidden module is empty on disk. Its text comes with the request, which is wiped once read.
        stubs = {name: b"" if name.endswith(".py") else content for name, content in hidden.items()}
        self.copy.refresh(self.source, {**files, **stubs}, self._plan.hidden.paths(self.source))
        key = secrets.token_hex(16)
        for name, file in self._files.items():
            (self.copy.scratch / name).chmod(0o600)
            file.truncate(0)
        self._files["request"].write(json.dumps(self._request(key, select, hidden)).encode())
        self._files["request"].flush()

        ending, cap = self._once(deadline) if self._sandbox.kind == "none" else self._fork(deadline)
        self._sandbox.refuse_if_over(deadline)
        printed = self._files["output"].seek(0, os.SEEK_END)
        cap = cap or ("output" if printed > self._sandbox.limits.output else None)
        record = Record(
            ["pytest"], ending, cap and self._sandbox.limits.describe(cap), timed_out=cap == "time"
        )
        self._files["output"].seek(max(0, printed - _OUTPUT_KEPT))
        record.output = (
            self._files["output"].read().decode(errors="replace").replace(self._place + os.sep, "")
        )
        self._files["events"].seek(0)
        record.read(self._files["events"], key)
        if not record.ready and not record.forged:
            said = f"it {record.exceeded}" if record.exceeded else last_words(record.output)
            raise self.setting.refuse(f"pytest did not start: {said}")
        if self._plan.targets:
            record.opened.update(name for name in files if record.spawned and self.copy.was_read(name))
            record.tricks |= {f"the code under test changed {name}": "" for name in self._tests_changed()}
        return record

    def close(self) -> None:
        self._stop_server()
        self._resources.close()

    @property
    def _place(self) -> str:
        return self.copy.place(self.source)

    def _tests_changed(self) -> list[str]:
        return [name for name in self.copy.changed() if name.endswith(".py")][:3]

    def _request(self, key: str, select: list[str], hidden: Mapping[str, bytes]) -> dict[str, Any]:
        plan, place, is_bare = self._plan, self._place, self._sandbox.kind == "none"
        originals = dict.fromkeys({str(plan.project), str(self.source)} - {place}, place)
        return {
            "key": key,
            "args": plan.args,
            "hidden": {name: text.hex() for name, text in hidden.items() if name.endswith(".py")},
            "settings": {
                "folder": place,
                "targets": plan.targets,
                "select": select,
                "originals": originals,
                "watched": bool(plan.targets or hidden),
                "cache": str(self.copy.scratch / "cache") if is_bare else "/tmp/.pytest_cache",
            },
        }

    def _environment(self, path: str, separator: str) -> dict[str, str]:
        programs = os.path.dirname(self._interpreter.executable)  # noqa: PTH120 (a bare name has none)
        first = {"PATH": programs + separator + path} if programs else {}
        return {**self._interpreter.env, **first, **self._plan.env}

    def _once(self, deadline: float | None) -> tuple[int, Cap | None]:
        args = [self._interpreter.executable, str(INSIDE / "start.py"), "once", str(self.copy.scratch)]
        env = self._environment(os.environ.get("PATH", os.defpath), os.pathsep)
        outcome = self._sandbox.finish(Job(args, self._place, env=env), deadline)
        self._files["output"].write(outcome.output.encode())
        return outcome.exit_code, outcome.exceeded

    def _fork(self, deadline: float | None) -> tuple[int, Cap | None]:
        try:
            server = self._clean_server()
            seconds = self._sandbox.seconds(deadline)
            server.send(f"{seconds}\n".encode())
            word = self._listen(server, seconds + _GRACE_SECONDS)
        except BaseException:
            self._stop_server()
            raise
        if word is None or server.exceeded:
            self._stop_server()
            return server.exit_code, server.exceeded
        return (-1, "time") if word == "timeout" else (int(word), None)

    def _clean_server(self) -> Process:
        """The server, once it has said that nothing of the last draft is left; otherwise a new one."""
        job = self._job()
        server = self._server
        if server and server.alive and server.job == job and self._listen(server, _GRACE_SECONDS) == "clean":
            return server
        self._stop_server()
        self._server = server = self._sandbox.start(job)
        if self._listen(server, _START_SECONDS) != "clean":
            self._sandbox.refuse_if_over()
            cap = server.exceeded and f"it {self._sandbox.limits.describe(server.exceeded)}"
            said = cap or self._heard[-600:].decode(errors="replace").strip()
            raise self.setting.refuse(f"pytest did not start in the sandbox: {said}")
        return server

    def _job(self) -> Job:
        shown = dict(self._interpreter.needs)
        # A folder that the interpreter needs may be a checkout, with secrets, hidden tests or their history.
        private = [path / name for path in shown.values() for name in (".git", ".env")]
        for path in self._plan.hidden.places.values():
            private += [path, path.parent / "__pycache__"]
        for path in private:
            is_shown = any(map(path.is_relative_to, self._interpreter.needs)) and not path.is_relative_to(
                self.source
            )
            if is_shown and path.exists() and not path.is_symlink() and not (path / "pyvenv.cfg").exists():
                shown[str(path)] = self.copy.blank(like=path)
        exchange = {f"{_EXCHANGE}/{name}": self.copy.scratch / name for name in self._files}
        return Job(
            [
                self._interpreter.executable,
                f"{_PROBE}/start.py",
                "serve",
                _EXCHANGE,
                self._place,
                *self._plan.targets,
            ],
            cwd="/",
            writable={self._place: self.copy.folder, **exchange},
            read_only={**shown, **self.copy.mounts(), _PROBE: INSIDE},
            env=self._environment(SYSTEM_PATH, ":"),
            serves=True,
        )

    def _listen(self, server: Process, seconds: float) -> str | None:
        """The server's next word, or None if it ends first."""
        chunks = server.read(seconds)
        while not (word := _WORD.search(self._heard)):
            if (chunk := next(chunks, None)) is None:
                return None
            self._heard += chunk
        self._heard = self._heard[word.end() :]
        return word[1].decode()

    def _stop_server(self) -> None:
        if self._server:
            self._server.stop()
        self._server, self._heard = None, b""
