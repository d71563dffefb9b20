"""What a person does with a run. It is recorded beside the run's status, which never changes."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from fastapi.concurrency import run_in_threadpool

from lastlook import BadInput, Result
from lastlook_hooks.hosts.service.keys import Keys
from lastlook_hooks.hosts.service.replies import Refusal, found
from lastlook_hooks.plugins.history.runs import Row, Runs
from lastlook_hooks.storage.store import Store
from lastlook_hooks.storage.store.listing import latest

_MOST_EDITS = 50


class Overtaken(Refusal):
    def __init__(self) -> None:
        super().__init__(
            409, "changed", "this run has been changed or decided since you saw it; load it again"
        )


@dataclass(frozen=True)
class Reviews:
    """All that the review page needs."""

    store: Store
    runs: Runs
    keys: Keys
    check: Callable[[Row, str], Awaitable[Result]]
    """Checks another text against a run's facts."""
    deciding: Callable[[Row, dict[str, Any]], object]
    """Is told of a decision before it is stored, and may refuse it with BadInput."""
    reviewer: str = ""
    """Who is at the page, where there are no keys and so no login."""
    _turn: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def undecided(self, tenant: str, id: str, version: int | None) -> Row:
        """The run, if it still is as the person saw it."""
        run: Row = found(await run_in_threadpool(self.runs.get, tenant, id), "run")
        if run["task"] is None:
            raise BadInput("this run was recorded without its texts, so there is nothing to decide on")
        if run["decision"] or version not in (None, run["version"]):
            raise Overtaken
        return run

    async def edit(self, run: Row, text: str, by: str, note: str) -> Row:
        if len(edits := run["edits"] or []) >= _MOST_EDITS:
            raise BadInput(f"the limit is {_MOST_EDITS} edits of one run")
        result = await self.check(run, text)
        edit = {**result.masked().to_json(), "by": by, "at": time.time(), "note": result.mask(note)}
        async with self._turn:
            return await self._amend(run, edits=[*edits, edit], waiting=True)

    async def decide(self, run: Row, action: str, by: str, note: str) -> Row:
        now, approved = latest(run), action == "approve"
        if approved and not now["text"].strip():
            raise BadInput("there is no text to approve")
        decision = {
            "action": action,
            "text": now["text"] if approved else None,
            "text_status": now["status"],
            "override": approved and not now["accepted"],
            "edited": now["text"] != run["result"]["text"],
            "by": by,
            "at": time.time(),
            "note": note,
        }
        async with self._turn:
            await self.undecided(run["tenant"], run["id"], run["version"])
            await run_in_threadpool(self.deciding, run, decision)
            return await self._amend(run, decision=decision, waiting=False)

    async def _amend(self, run: Row, **values: Any) -> Row:
        if amended := await run_in_threadpool(self.runs.amend, run, **values):
            return amended
        raise Overtaken
