"""The `history` plugin: a record of each run."""

import hashlib
import itertools
import logging
import os
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from types import SimpleNamespace
from typing import Annotated, Any

from pydantic import Field, HttpUrl

from lastlook import BadInput, Result
from lastlook.host import plain
from lastlook_hooks.plugins import DEFAULT_TENANT

_log = logging.getLogger("lastlook")
_DAY = 86400
_NONCE, _COUNT = os.urandom(16), itertools.count()
_NOT_TEXT = {
    "status", "stop", "accepted", "action", "score", "findings", "attempts", "checks", "origin", "digest",
    "name", "kind", "outcome", "seconds", "code", "severity", "verifier",
}  # fmt: skip


@contextmanager
def history(
    keep_days: Annotated[float, Field(gt=0)] = 90,
    texts: bool = True,
    review_below: Annotated[float, Field(ge=0, le=1)] = 0.6,
    webhook: HttpUrl | None = None,
) -> Iterator[object]:
    """Records each run in the store that LASTLOOK_DATABASE_URL names.

    keep_days: how long a run is kept. One that waits for a person stays until it is decided.
    texts: false leaves out tasks, facts, drafts and messages. Such runs cannot be reviewed.
    review_below: an accepted run that the critic scored lower than this waits for a person too.
    webhook: where the service posts a person's decision.
    """
    from lastlook_hooks.plugins.history.runs import WRITE_SECONDS, Runs
    from lastlook_hooks.storage.store import Store

    settings = History(keep_days, texts, review_below, webhook)

    @cache
    def runs() -> Runs:
        """Opened once there is a verdict, which a store that is down must not prevent."""
        return resources.enter_context(Runs(resources.enter_context(Store())))

    def after_run(
        result: Result,
        task: str,
        facts: Mapping[str, Any],
        context: Mapping[str, Any],
        messages: Sequence[Any],
    ) -> None:
        try:
            written = runs().add(settings.row(result, task, facts, context, messages))
        except BadInput as error:
            _log.error("history: the run was not recorded: %s", error)
        else:
            with suppress(TimeoutError):
                written.exception(WRITE_SECONDS)  # the writer logs it

    with ExitStack() as resources:
        yield SimpleNamespace(after_run=after_run)


@dataclass(frozen=True)
class History:
    """What is kept of a run, and for how long."""

    keep_days: float = 90
    texts: bool = True
    review_below: float = 0.6
    webhook: HttpUrl | None = None

    @property
    def keep_seconds(self) -> float:
        return self.keep_days * _DAY

    def row(
        self,
        result: Result,
        task: str,
        facts: Mapping[str, Any],
        context: Mapping[str, Any],
        messages: Sequence[Any] = (),
    ) -> dict[str, Any]:
        from lastlook_hooks.storage.store.tables import person

        now, saved = time.time(), result.masked().to_json()
        tenant = str(context.get("tenant") or DEFAULT_TENANT)
        names = {key: str(context[key]) if context.get(key) else None for key in ("run_id", "user", "policy")}
        doubtful = result.score is not None and result.score < self.review_below
        # A conversation of one message is the task again.
        texts = {"task": task, "facts": _exact(facts), "messages": plain(messages) if messages[1:] else None}
        return {
            "tenant": tenant,
            "id": _identity(result, names["run_id"]),
            **names,
            "person": person(tenant, names["user"]),
            "created": now,
            "expires": now + self.keep_seconds,
            "status": result.status,
            "score": result.score,
            "waiting": self.texts and (doubtful or not result.accepted),
            **(result.mask(texts) if self.texts else dict.fromkeys(texts)),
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
    """Facts in JSON's types, but with their decimals."""
    if isinstance(value, Mapping):
        return {str(key): _exact(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_exact(item) for item in value]
    return value if isinstance(value, Decimal) and value.is_finite() else plain(value)


def _without_texts(saved: Any) -> Any:
    if isinstance(saved, dict):
        return {key: _without_texts(value) for key, value in saved.items() if key in _NOT_TEXT}
    return [_without_texts(item) for item in saved] if isinstance(saved, list) else saved
