"""The `history` plugin: a record of each run."""

import hashlib
import itertools
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field, HttpUrl

from lastlook import Result
from lastlook._attempts import plain
from lastlook_hooks.plugins import DEFAULT_TENANT

if TYPE_CHECKING:
    from lastlook_hooks.plugins.history.runs import Row, Runs

_DAY = 86400
_NONCE, _COUNT = os.urandom(16), itertools.count()
_NOT_TEXT = {
    "status", "stop", "accepted", "score", "findings", "attempts", "checks", "origin", "digest", "name",
    "kind", "outcome", "seconds", "code", "severity", "verifier",
}  # fmt: skip


@contextmanager
def history(
    keep_days: Annotated[float, Field(gt=0)] = 90,
    texts: bool = True,
    review_below: Annotated[float, Field(ge=0, le=1)] = 0.6,
    webhook: HttpUrl | None = None,
) -> Iterator[object]:
    """Records each run in the store that LASTLOOK_DATABASE_URL names.

    keep_days: how long a run is kept.
    texts: false leaves out tasks, facts, drafts and messages. Such runs cannot be reviewed.
    review_below: an accepted run that the critic scored lower than this waits for a person too.
    webhook: where the service posts a person's decision.
    """
    from lastlook_hooks.plugins.history.runs import Runs
    from lastlook_hooks.storage.store import Store

    with Store() as store, Runs(store) as runs:
        yield History(runs, keep_days, texts, review_below, webhook)


@dataclass(frozen=True)
class History:
    runs: "Runs"
    keep_days: float = 90
    texts: bool = True
    review_below: float = 0.6
    webhook: HttpUrl | None = None

    def after_run(
        self, result: Result, task: str, facts: Mapping[str, Any], context: Mapping[str, Any]
    ) -> None:
        self.runs.add(self.row(result, task, facts, context), urgent=True).result()

    def row(self, result: Result, task: str, facts: Mapping[str, Any], context: Mapping[str, Any]) -> "Row":
        now, saved = time.time(), result.to_json()
        names = {key: str(context[key]) if context.get(key) else None for key in ("run_id", "user", "policy")}
        doubtful = result.score is not None and result.score < self.review_below
        return {
            "tenant": str(context.get("tenant") or DEFAULT_TENANT),
            "id": _identity(result, names["run_id"]),
            **names,
            "created": now,
            "expires": now + self.keep_days * _DAY,
            "status": result.status,
            "score": result.score,
            "waiting": self.texts and (doubtful or not result.accepted),
            "task": task if self.texts else None,
            "facts": _exact(facts) if self.texts else None,
            "result": saved if self.texts else {**_without_texts(saved), "usage": saved["usage"]},
            "version": 0,
        }


def _identity(result: Result, run_id: str | None) -> str:
    """A host that owns its loop reports one run several times, each with the same first attempt."""
    first = result.attempts[0]
    mark: object = run_id, first.text, first.digest, [check.seconds for check in first.checks]
    if not (first.checks and run_id):
        mark = _NONCE, os.getpid(), next(_COUNT)  # asking the system for randomness would give up the GIL
    return hashlib.sha256(ascii(mark).encode()).hexdigest()[:32]


def _exact(value: Any) -> Any:
    """Facts as JSON. A decimal stays a number if it can: as text, "7.125" might mean thousands."""
    if isinstance(value, Mapping):
        return {str(key): _exact(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_exact(item) for item in value]
    exact = isinstance(value, Decimal) and value.is_finite() and Decimal(repr(float(value))) == value
    return float(value) if exact else plain(value)


def _without_texts(saved: Any) -> Any:
    if isinstance(saved, dict):
        return {key: _without_texts(value) for key, value in saved.items() if key in _NOT_TEXT}
    return [_without_texts(item) for item in saved] if isinstance(saved, list) else saved
