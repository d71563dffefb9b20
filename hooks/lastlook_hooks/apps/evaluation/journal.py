"""The results file: a line for each finished task, so that an interrupted evaluation resumes."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from lastlook import BadInput
from lastlook_hooks.apps.evaluation.strategies import Outcome
from lastlook_hooks.apps.evaluation.tasks import Task

_FORMAT = 1


class Journal:
    """A line counts only for the same task, policy and strategies. Other lines are kept, and ignored."""

    def __init__(self, path: Path, policy_text: str, strategies: Sequence[str]) -> None:
        self._path, self._setup = path, (policy_text, sorted(strategies))
        self._done: dict[str, dict[str, Outcome]] = {}
        text = path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""
        self._torn = bool(text) and not text.endswith("\n")
        for line in text.splitlines():
            if line and not '{"format": '.startswith(line[:11]):
                raise BadInput(f"{path} is not a results file of lastlook eval; name another with --out")
            try:
                saved = json.loads(line)
            except ValueError:  # cut off by the interruption
                continue
            if saved["format"] > _FORMAT:
                raise BadInput(f"{path} was written by a newer lastlook")
            self._done[saved["key"]] = {name: Outcome(**row) for name, row in saved["outcomes"].items()}

    def get(self, task: Task) -> dict[str, Outcome] | None:
        return self._done.get(self._key(task))

    def add(self, task: Task, outcomes: Mapping[str, Outcome]) -> None:
        self._done[self._key(task)] = dict(outcomes)
        rows = {name: asdict(outcome) for name, outcome in outcomes.items()}
        line = json.dumps({"format": _FORMAT, "key": self._key(task), "id": task.id, "outcomes": rows})
        with self._path.open("a", encoding="utf-8") as file:
            file.write("\n" * self._torn + line + "\n")
        self._torn = False

    def _key(self, task: Task) -> str:
        return hashlib.sha256(json.dumps([task.id, task.line, self._setup]).encode()).hexdigest()
