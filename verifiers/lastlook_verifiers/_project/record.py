"""What happened to each test in one run, whichever runner ran it."""

import json
import posixpath
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any, NamedTuple

BAD = ("failed", "error", "not run")


class Frame(NamedTuple):
    file: str
    line: int
    function: str
    source: str


@dataclass(frozen=True)
class Fault:
    error: str
    frames: tuple[Frame, ...] = ()
    through_draft: bool = False
    draft_loaded: bool = False
    forced: bool = False
    """A skip or an xfail that the code under test brought about."""
    importing: bool = False
    missing_module: str | None = None
    missing_fixture: bool = False
    ours: bool = False


class Case(NamedTuple):
    """One test, as a reader finds it in a runner's report."""

    name: str
    outcome: str
    detail: str = ""
    file: str | None = None


@dataclass
class Record:
    runners: list[str] = field(default_factory=list)
    exit_code: int = 0
    exceeded: str | None = None
    """The cap at which the run was killed, as the end of a sentence."""
    timed_out: bool = False
    output: str = ""
    ready: bool = False
    finished: bool = False
    forged: bool = False
    expected: list[str] = field(default_factory=list)
    outcomes: dict[str, str] = field(default_factory=dict)
    faults: dict[str, Fault] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)
    running: list[str] = field(default_factory=list)
    """The tests that began and did not end, or the file that was being imported."""
    stopped: Fault | None = None
    tricks: dict[str, str] = field(default_factory=dict)
    """Each with the test in which it was seen, if any."""
    opened: set[str] = field(default_factory=set)
    spawned: bool = False
    seconds: float = 0
    _root: str | None = None
    _seen: Counter[str] = field(default_factory=Counter)

    @property
    def tests(self) -> dict[str, str]:
        tests = dict.fromkeys(self.expected, "not run") | self.outcomes
        return tests | dict.fromkeys(self.running, "failed")

    @property
    def has_pass(self) -> bool:
        return not {"passed", "xpassed"}.isdisjoint(self.outcomes.values())

    def value(self) -> dict[str, Any]:
        """As the caller gets it."""
        messages = {test: fault.error for test, fault in self.faults.items()}
        runner = ", ".join(dict.fromkeys(self.runners))
        return {"runner": runner, "tests": self.tests, "messages": messages, "test_files": self.files}

    def add(self, case: Case) -> None:
        """Two tests may share a name, and the pass of one must not hide the failure of the other."""
        self._seen[case.name] += 1
        count = self._seen[case.name]
        name = f"{case.name} ({count})" if count > 1 else case.name
        self._outcome(name, case.outcome, Fault(case.detail) if case.outcome in BAD else None, case.file)

    def read(self, lines: Iterable[bytes], key: str = "") -> None:
        """Add the journal that the probe wrote in one Python process."""
        seal, self._root = blake2b(key.encode(), digest_size=12), None
        for line in lines:
            if not line.endswith(b"\n") and self.exceeded:
                break  # it was killed in the middle of a line
            mark, _, event = line.rstrip(b"\n").partition(b" ")
            seal.update(event)
            if mark != seal.hexdigest().encode():
                self.forged = True
                break
            self._note(json.loads(event))

    def _note(self, event: dict[str, Any]) -> None:
        match event:
            case {"event": "ready"}:
                self.ready, self.finished = True, False
            case {"event": "root", "folder": folder}:
                self._root = folder
            case {"event": "importing", "test": file}:
                self.running = [file]
            case {"event": "expected", "tests": tests}:
                self.running = []
                self.expected += tests
            case {"event": "started", "test": test}:
                self.running.append(test)
            case {"event": "ended", "test": test}:
                self.running = [other for other in self.running if other != test]
            case {"event": "outcome", "test": test, "outcome": outcome, "fault": fault}:
                file = self._root and posixpath.normpath(f"{self._root}/{test.partition('::')[0]}")
                self._outcome(test, outcome, _fault(fault) if fault else None, event.get("file", file))
            case {"event": "stopped", "fault": fault}:
                self.stopped = self.stopped or _fault(fault)
            case {"event": "testimony"}:
                self.tricks |= event["tricks"]
                self.expected += event["lost"]
                self.opened.update(event["opened"])
                self.spawned |= event["spawned"]
            case {"event": "finished"}:
                self.finished = True
            case {"event": "exited", "code": code, "seconds": seconds}:
                self.finished, self.exit_code, self.seconds = True, code, seconds

    def _outcome(self, test: str, outcome: str, fault: Fault | None, file: str | None) -> None:
        if file:
            self.files[test] = file
        if outcome == "rerun":
            self.faults.pop(test, None)
            self.outcomes.pop(test, None)
        elif test not in self.faults:
            self.outcomes[test] = "failed" if fault and fault.forced else outcome
            if fault:
                self.faults[test] = fault


def _fault(fields: dict[str, Any]) -> Fault:
    fields = fields | {"frames": tuple(Frame(*frame) for frame in fields.get("frames", ()))}
    return Fault(**fields)
