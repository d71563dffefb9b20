"""The output folder: one file a customer, and the state that lets a second run skip them."""

import hashlib
import json
import os
import re
import sqlite3
import uuid
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from quopri import decodestring
from typing import Any, Literal

from lastlook import BadInput
from lastlook.host import read_text

FORMAT = 2
STATE = ".lastlook-batch.sqlite"
DRAFT_FOLLOWS = "The best draft, which was not accepted:"
_OURS = re.compile(r"[\w-]+\.[0-9a-f]{12}\.(?:eml|txt|part)")
_UPGRADE = """
BEGIN;
CREATE TABLE IF NOT EXISTS done (stem PRIMARY KEY, digest, status, findings, content);
CREATE TABLE reminders (stem, facts, content, details, PRIMARY KEY (stem, facts));
CREATE TABLE ledger (path, marks, options);
INSERT INTO reminders SELECT stem, '', content, json_object('status', status, 'findings', json(findings))
FROM done;
DROP TABLE done;
PRAGMA user_version = 2;
COMMIT;
"""

Status = Literal["ready", "held", "error", "taken", "rejected"]


@dataclass(frozen=True)
class Record:
    """What became of one customer's facts."""

    stem: str
    facts: str
    """Their digest. Format 1 did not keep it."""
    content: bytes
    """The .eml file if it is ready; else the findings and the best draft."""
    status: Status
    findings: list[str]
    text: str = ""
    terms: str = ""
    """The digest of the policy and the wording."""
    today: str = ""
    edited: bool = False
    decision: dict[str, Any] | None = None
    placed: bool = True
    """Its file was written, so if that is gone, someone has taken it."""
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    @property
    def file(self) -> str | None:
        if self.status in ("taken", "rejected"):
            return None
        return f"{self.stem}.eml" if self.status == "ready" else f"held/{self.stem}.txt"


def file_stem(key: str, name: str) -> str:
    """Safe on every file system, and distinct where names differ only in punctuation."""
    words = "-".join(re.findall(r"[^\W_]+", name.lower()))[:40].strip("-") or "customer"
    words = re.sub(r"^(con|prn|aux|nul|com\d|lpt\d)$", r"\1-", words)  # Windows keeps these for devices
    return f"{words}.{hashlib.sha256(key.encode()).hexdigest()[:12]}"


def draft_in(held: str) -> str:
    """The draft in a held file, from which someone may have cut the findings."""
    _, marker, draft = held.replace("\r\n", "\n").partition(DRAFT_FOLLOWS)
    return (draft if marker else "" if held.startswith("Held: ") else held).strip()


class Outbox:
    """The state is the record, and the files follow it, so an interruption at any point loses nothing."""

    def __init__(self, folder: Path, state: sqlite3.Connection) -> None:
        self.folder, self._state = folder, state
        self.withdrawn = 0
        self._records = {
            (stem, facts): Record(stem, facts, content, **json.loads(details))
            for stem, facts, content, details in state.execute("SELECT * FROM reminders")
        }
        for record in list(self._records.values()):
            file = self._path(f"{record.stem}.eml")
            if record.status == "ready" and record.placed and not file.exists():
                self._store(replace(record, status="taken"))
            elif record.status == "taken" and file.exists() and file.read_bytes() == record.content:
                self._store(replace(record, status="ready"))
        self._written = {record.file: record for record in self._records.values() if record.file}

    def last_options(self) -> dict[str, Any]:
        """The command line of the last run."""
        return next((json.loads(row[0]) for row in self._state.execute("SELECT options FROM ledger")), {})

    def claim(self, ledger: Path, marks: set[str], options: dict[str, Any], *, force: bool) -> None:
        """Refuses a folder that has another ledger's reminders. A mark is a stem and an invoice's number."""
        path = str(ledger.resolve())
        saved = self._state.execute("SELECT path, marks FROM ledger").fetchone()
        other, known = map(json.loads, saved) if saved else (None, filter(self._is_in_format_1, marks))
        if self._written and not force and other != path and marks.isdisjoint(known):
            raise BadInput(
                f"{self.folder} still has {len(self._written)} reminders from {other or 'another ledger'}. "
                f"Give {ledger.name} a folder of its own with --out, or withdraw those with --replace"
            )
        with self._state:
            self._state.execute("DELETE FROM ledger")
            row = [json.dumps(one, default=str) for one in (path, sorted(marks), options)]
            self._state.execute("INSERT INTO ledger VALUES (?, ?, ?)", row)

    def _is_in_format_1(self, mark: str) -> bool:
        stem, _, number = mark.partition(" ")
        record = self._records.get((stem, ""))
        return bool(record and (record.status == "held" or number.encode() in decodestring(record.content)))

    def find(self, stem: str, facts: str) -> Record | None:
        return self._records.get((stem, facts)) or self._records.get((stem, ""))

    def correction(self, record: Record) -> str | None:
        """The draft in a held file, if someone has changed it."""
        if record.status in ("held", "error") and record.file and (path := self._path(record.file)).exists():
            draft = draft_in(read_text(path))
            return draft if draft and draft != draft_in(record.content.decode()) else None
        return None

    def keep(self, standing: Collection[Record]) -> None:
        """Every other file of ours goes, before any new one is written. What was sent stays on record."""
        kept = {(record.stem, record.facts) for record in standing}
        gone = [key for key, old in self._records.items() if key not in kept and (old.file or not old.facts)]
        with self._state:
            self._state.executemany("DELETE FROM reminders WHERE stem = ? AND facts = ?", gone)
        stems = {record.stem for record in standing}
        for prefix in ("", "held/"):
            for path in list(self.folder.glob(f"{prefix}*")):
                name = os.fsencode(path.name).decode(errors="replace")
                if _OURS.fullmatch(name) and name.rpartition(".")[0] not in stems:
                    self._clear(prefix + name)
        for record in standing:
            is_stored = record.placed and record == self._records.get((record.stem, record.facts))
            if not is_stored or self._files(record) != ({record.file: record.content} if record.file else {}):
                self.save(record)

    def save(self, record: Record) -> None:
        self._store(replace(record, placed=record.status != "ready"))
        for file, found in self._files(record).items():
            if (file, found) != (record.file, record.content):
                self._clear(file, record.text)
        if record.file:
            _write(self._path(record.file), record.content)
            self._written[record.file] = record
        self._store(replace(record, placed=True))

    def _store(self, record: Record) -> None:
        details = asdict(record)
        row = [*(details.pop(name) for name in ("stem", "facts", "content")), json.dumps(details)]
        with self._state:
            self._state.execute("REPLACE INTO reminders VALUES (?, ?, ?, ?)", row)
        self._records[record.stem, record.facts] = record

    def _clear(self, file: str, successor: str = "") -> None:
        """Neither a finished reminder nor someone's changes are ours to throw away."""
        path, old = self._path(file), self._written.get(file)
        found = path.read_bytes()
        is_changed = old and (
            found != old.content or (old.edited and old.status != "ready" and not successor)
        )
        if is_changed and draft_in(found.decode(errors="replace")) != successor.strip():
            _write(
                self.folder / "held" / f"{path.stem}.edited-{hashlib.sha256(found).hexdigest()[:6]}", found
            )
        elif path.suffix == ".eml":
            _write(self.folder / "withdrawn" / f"{path.stem}.withdrawn", found)
            self.withdrawn += 1
        path.unlink()

    def _files(self, record: Record) -> dict[str, bytes]:
        """What the folder has for this record's customer."""
        files = filter(
            lambda file: self._path(file).exists(), [f"{record.stem}.eml", f"held/{record.stem}.txt"]
        )
        return {file: self._path(file).read_bytes() for file in files}

    def _path(self, file: str) -> Path:
        """A name is the same UTF-8 on disk under any locale."""
        return self.folder / os.fsdecode(file.encode())


@contextmanager
def open_outbox(folder: Path) -> Iterator[Outbox]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(folder / STATE, timeout=0, check_same_thread=False)) as state:
            _lock_and_upgrade(state, folder)
            yield Outbox(folder, state)
    except OSError as error:
        raise BadInput(f"cannot write to {error.filename or folder}: {error.strerror}") from None
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname == "SQLITE_BUSY":
            raise BadInput(f"another batch, or its review page, is using {folder}") from None
        raise BadInput(
            f"cannot use {folder / STATE}: {error}; without it, every customer is redone"
        ) from None


def _lock_and_upgrade(state: sqlite3.Connection, folder: Path) -> None:
    state.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    (version,) = state.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise BadInput(f"{folder / STATE} has format {version}, and this lastlook reads {FORMAT}: upgrade it")
    if version < FORMAT:
        state.executescript(_UPGRADE)


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(exist_ok=True)
    partial = path.with_suffix(".part")
    partial.write_bytes(content)
    partial.replace(path)
