"""One conversation in one workspace: its baseline, and the turn that is under way."""

import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lastlook_hooks.hosts.agents import state


@dataclass
class Turn:
    """From a user's prompt until the agent is let go."""

    task: str = ""
    began: float = field(default_factory=time.time)
    stopped: float = 0
    """When the agent last stopped."""
    attempts: list[dict[str, Any]] = field(default_factory=list)
    asked: list[str] = field(default_factory=list)
    """The changes to tests that the agent has been held for once."""
    answer: str | None = None
    """From a host that gives the answer in an event of its own."""
    said: str = ""
    """The turn's answers so far, from a host that repeats them."""


@dataclass
class Session:
    root: str
    policy: str
    store: str
    """The name of the folder that holds its snapshots."""
    baseline: str | None = None
    """The tree that the agent's work is measured from: the user's files, and the work that was settled."""
    seen: str | None = None
    """The tree at the last prompt or release."""
    head: str = ""
    """The commit at that moment."""
    tips: list[str] = field(default_factory=list)
    """The commits that the branches had at that moment."""
    first: str | None = None
    """The conversation's first baseline."""
    task: str = ""
    """The user's last prompt."""
    turn: Turn | None = None
    holds: int = 0
    """Since the user last spoke. It outlasts a turn, since another hook may send the agent back to work."""
    verdict: str = ""
    """What the user was told about `seen`, unless that was verified."""
    last_stop: dict[str, Any] = field(default_factory=dict)

    def save(self, place: Path) -> None:
        state.write(_path(place, Path(self.root)), {**vars(self), "turn": self.turn and vars(self.turn)})


def load(place: Path, root: Path) -> Session | None:
    return _read(_path(place, root))


def latest(place: Path) -> Session | None:
    """The conversation's session in whichever workspace it was last."""
    paths = sorted(place.glob("*.json"), key=lambda path: path.stat().st_mtime_ns)
    return _read(paths[-1]) if paths else None


def _path(place: Path, root: Path) -> Path:
    return place / f"{state.key(str(root))}.json"


def _read(path: Path) -> Session | None:
    saved = state.read(path) or {}
    try:
        return Session(**{**saved, "turn": saved["turn"] and Turn(**saved["turn"])})
    except (KeyError, TypeError):
        return None
