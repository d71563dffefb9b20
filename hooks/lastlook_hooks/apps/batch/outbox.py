"""The output folder: one file a customer, and the state that lets a second run skip them."""

import hashlib
import json
import re
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

from lastlook import BadInput

FORMAT = 1
STATE = ".lastlook-batch.sqlite"
_OURS = re.compile(r"[\w-]+\.[0-9a-f]{12}\.(?:eml|txt|part)")

Status = Literal["ready", "held", "error", "settled"]


class Outcome(NamedTuple):
    status: Status
    findings: list[str]
    content: bytes = b""
    """The .eml file if it is ready; else the findings and the last draft."""


def file_stem(key: str, name: str) -> str:
    """Safe on every file system, and distinct where names differ only in punctuation."""
    words = "-".join(re.findall(r"[^\W_]+", name.lower()))[:40].strip("-") or "customer"
    words = re.sub(r"^(con|prn|aux|nul|com\d|lpt\d)$", r"\1-", words)  # Windows keeps these for devices
    return f"{words}.{hashlib.sha256(key.encode()).hexdigest()[:12]}"


class Outbox:
    """The state is the record, and the files follow it, so an interruption at any point loses nothing."""

    def __init__(self, folder: Path, state: sqlite3.Connection) -> None:
        self._folder, self._state = folder, state

    def path(self, stem: str, status: Status) -> Path:
        return self._folder / (f"{stem}.eml" if status == "ready" else f"held/{stem}.txt")

    def resume(self, digests: Mapping[str, str], redo: tuple[Status, ...]) -> dict[str, Outcome]:
        """The outcomes that still stand. Every other file of ours goes, before any new one is written."""
        kept = {}
        with self._state:
            for stem, digest, status, findings, content in self._state.execute(
                "SELECT * FROM done"
            ).fetchall():
                if digests.get(stem) == digest and status not in redo:
                    kept[stem] = Outcome(status, json.loads(findings), content)
                else:
                    self._state.execute("DELETE FROM done WHERE stem = ?", [stem])
                if status == "ready":
                    self._set_aside_if_edited(stem, content)
        wanted = {self.path(stem, outcome.status): outcome.content for stem, outcome in kept.items()}
        for path in [*self._folder.iterdir(), *self._folder.glob("held/*")]:
            if _OURS.fullmatch(path.name) and path not in wanted:
                path.unlink()
        for path, content in wanted.items():
            if not path.exists():
                _write(path, content)
        return kept

    def save(self, stem: str, digest: str, outcome: Outcome) -> None:
        row = [stem, digest, outcome.status, json.dumps(outcome.findings), outcome.content]
        with self._state:
            self._state.execute("REPLACE INTO done VALUES (?, ?, ?, ?, ?)", row)
        _write(self.path(stem, outcome.status), outcome.content)

    def _set_aside_if_edited(self, stem: str, checked: bytes) -> None:
        """Someone's changes are not verified, and not ours to throw away."""
        path = self.path(stem, "ready")
        if path.exists() and (edited := path.read_bytes()) != checked:
            _write(self._folder / "held" / f"{stem}.edited-{hashlib.sha256(edited).hexdigest()[:6]}", edited)
            path.unlink()


@contextmanager
def open_outbox(folder: Path) -> Iterator[Outbox]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(folder / STATE, timeout=0)) as state:
            _claim(state, folder)
            yield Outbox(folder, state)
    except OSError as error:
        raise BadInput(f"cannot write to {error.filename or folder}: {error.strerror}") from None
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname == "SQLITE_BUSY":
            raise BadInput(f"another batch is writing to {folder}") from None
        raise BadInput(
            f"cannot use {folder / STATE}: {error}; without it, every customer is redone"
        ) from None


def _claim(state: sqlite3.Connection, folder: Path) -> None:
    state.execute("PRAGMA locking_mode = EXCLUSIVE")
    (version,) = state.execute("PRAGMA user_version").fetchone()
    if version not in (0, FORMAT):
        raise BadInput(f"{folder / STATE} has format {version}, and this lastlook reads {FORMAT}: upgrade it")
    state.execute(f"PRAGMA user_version = {FORMAT}")
    state.execute("CREATE TABLE IF NOT EXISTS done (stem PRIMARY KEY, digest, status, findings, content)")


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(exist_ok=True)
    partial = path.with_suffix(".part")
    partial.write_bytes(content)
    partial.replace(path)
