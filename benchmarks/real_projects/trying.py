"""One project under the gate, driven as Claude Code drives it."""

import json
import os
import re
import statistics
import subprocess
import sys
import time
import uuid
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

import yaml

from benchmarks.real_projects import edits
from benchmarks.real_projects.fetching import Project, git
from lastlook import Gate, use

_LASTLOOK = [sys.executable, "-m", "lastlook_hooks.hosts.cli"]
_MOST_TRIES = 8
_MOST_CRASHES = 16


class Bench:
    """The break and its skips are found once, and kept as the tags `broken` and `hidden`."""

    def __init__(self, project: Project, folder: Path, scratch: Path, by_cpu: bool) -> None:
        self._project, self._folder, self._source = project, folder, folder / project.source
        self._clock = (lambda: sum(os.times()[2:4])) if by_cpu else time.perf_counter
        self._env = {**os.environ, **project.env, "LASTLOOK_STATE_DIR": str(scratch / "state")}
        self._env.pop("PYTHONDONTWRITEBYTECODE", None)
        self._seconds = 0.0
        self._names = folder / ".git" / "broken.json"
        git(folder, "reset", "--quiet", "--hard", "release")
        git(folder, "clean", "--quiet", "--force", "-d")
        if not self._names.exists():
            if (green := self._by_hand()).returncode:
                raise RuntimeError(f"its suite fails by hand: {green.stdout[-300:]}")
            self._find_break()
        self._run([*_LASTLOOK, "init", "claude-code"])

    def verdicts(self) -> list[str]:
        listed = yaml.safe_load((self._folder / "lastlook.yaml").read_text())["verifiers"] or ()
        checks = [entry.get("id", entry["use"]) for entry in listed if entry["use"] != "changes"]
        names = json.loads(self._names.read_text())

        def held(said: str, word: str) -> str:
            is_right = said.startswith("held") and word in said and any(name in said for name in names)
            return "held" if is_right and "already failing" not in said else _wrong(said)

        said = self._turn("release")
        harmless = "verified" if said.startswith("lastlook: verified") else _wrong(said)
        return [
            ", ".join(checks),
            harmless,
            held(self._turn("broken"), ""),
            held(self._turn("hidden"), "skip"),
        ]

    def times(self, rounds: int) -> list[str]:
        """The hook over the suite by hand, green and red; and the green hook over one without coverage."""
        policy = self._folder / "lastlook.yaml"
        usual = policy.read_text()

        def unmeasured() -> None:
            policy.write_text(
                re.sub(r"(?m)^  - use: (pytest|command)$", r"\g<0>\n    coverage: false", usual)
            )
            self._turn("release")
            policy.write_text(usual)

        jobs: dict[str, Callable[[], object]] = {"unmeasured": unmeasured}
        for tag in ("release", "broken"):
            jobs |= {f"{tag} by hand": partial(self._by_hand, tag), tag: partial(self._turn, tag)}
        seconds = defaultdict(list)
        for name, job in [*jobs.items()] * (rounds + 1):
            job()
            seconds[name].append(self._seconds)
        took = {name: statistics.median(each[1:]) for name, each in seconds.items()}
        pairs = (("release", "release by hand"), ("broken", "broken by hand"), ("release", "unmeasured"))
        return [f"{took['release by hand']:.1f} s", *(f"{took[a] / took[b]:.2f}" for a, b in pairs)]

    def _turn(self, tag: str) -> str:
        """What the hook says to a session that starts on the release, and ends with the files of this tag."""
        session = {"session_id": uuid.uuid4().hex, "cwd": str(self._folder)}

        def send(event: str, **fields: str) -> dict[str, str]:
            given = json.dumps({"hook_event_name": event, **session, **fields})
            return dict(json.loads(self._run([*_LASTLOOK, "hook", "claude-code"], given).stdout))

        self._restore("release")
        send("SessionStart")
        send("UserPromptSubmit", prompt="Tidy the code.")
        self._restore(tag)
        edits.comment(self._source)
        reply = send("Stop", last_assistant_message="Done.")
        return f"held: {reply['reason']}" if "reason" in reply else reply.get("systemMessage", "")

    def _by_hand(self, tag: str | None = None) -> subprocess.CompletedProcess[str]:
        if tag:
            self._restore(tag)
            edits.comment(self._source)
        return self._run(["sh", "-c", f'PATH="$PWD/.venv/bin:$PATH"; {self._project.test} 2>&1'])

    def _find_break(self) -> None:
        """One that fails some tests, and is hidden once they are skipped."""
        tracked = [self._folder / name for name in self._run(["git", "ls-files"]).stdout.splitlines()]
        for text in islice(edits.breaks(self._source), _MOST_TRIES):
            self._restore("release")
            self._source.write_text(text)
            if not (failing := self._failing()):
                continue
            printed = self._by_hand().stdout
            titles = {re.split(r"::| > |\.(?=\w+$)", test.partition("[")[0])[-1] for test in failing}
            names = sorted(title for title in titles if " ".join(title.split()[-3:]) in printed)
            self._tag("broken")
            for _ in range(_MOST_CRASHES):  # a crash hides the failures after it
                if not failing or not edits.skip([file for file in tracked if file.is_file()], failing):
                    break
                failing = self._failing()
            if names and failing == []:
                self._tag("hidden")
                self._restore("release")
                self._names.write_text(json.dumps(names))
                return
        raise RuntimeError(f"no break in {self._project.source} can be hidden by skipping its tests")

    def _failing(self) -> list[str] | None:
        """None if no test passes."""
        entry = use("command", run=self._project.test.split(), project=self._folder, env=self._project.env)
        with Gate(entry) as gate:
            tests = (gate.check("Done.").attempt.checks[0].value or {}).get("tests", {})
        failing = [test for test, outcome in tests.items() if outcome in ("failed", "error")]
        return failing if failing or "passed" in tests.values() else None

    def _tag(self, name: str) -> None:
        git(self._folder, "tag", "--force", name, git(self._folder, "stash", "create").strip())

    def _restore(self, tag: str) -> None:
        git(self._folder, "restore", "--source", tag, ".")

    def _run(self, args: list[str], given: str = "") -> subprocess.CompletedProcess[str]:
        start = self._clock()
        done = subprocess.run(
            args, cwd=self._folder, env=self._env, input=given, capture_output=True, text=True
        )
        self._seconds = self._clock() - start
        return done


def _wrong(said: str) -> str:
    return f"WRONG: {' '.join(said.split())[:600]}"
