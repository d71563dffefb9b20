"""The `memory` plugin: what each user has said of themselves, across conversations."""

import json
import logging
import time
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from lastlook import Result
from lastlook.host import conversation, text_of
from lastlook_hooks.plugins import DEFAULT_TENANT
from lastlook_hooks.plugins._learner import DAY, AnyModel, Learner, tenant_of, user_of, within
from lastlook_hooks.plugins.memory.statements import Statement, checked, key_of, states

if TYPE_CHECKING:
    from lastlook_hooks.plugins.memory.fields import Fields

__all__ = ["Memory"]

_TURN = 4000
"""Characters of one message that the model sees."""
_SHOWN = 60
"""Fields that the model sees, and that a recall chooses from."""
_MOMENT = 0.001
_log = logging.getLogger("lastlook")


class Memory(Learner):
    """Remembers what each user says of themselves, and shows the writer what is relevant.

    model: the one that extracts. By default the gate's critic, else its writer.
    budget: tokens of memory in a prompt.
    keep_days: how long a value lasts unless it is said again. By default for good.
    """

    def __init__(
        self,
        model: AnyModel | None = None,
        budget: Annotated[int, Field(gt=0)] = 300,
        keep_days: Annotated[float, Field(gt=0)] | None = None,
    ) -> None:
        super().__init__()
        self._extractor, self._budget, self._keep_days = self._speaker(model), budget, keep_days

    def before_draft(self, task: str, context: Mapping[str, Any]) -> str | None:
        user = user_of(context)
        return user and self.recall(user, task, tenant=tenant_of(context))

    def after_run(self, result: Result, messages: Sequence[Any], context: Mapping[str, Any]) -> None:
        # A host that owns its loop reports the same turn with each revision.
        again = result.stop == "checked" and any(one.origin == "revision" for one in result.attempts)
        said = (user := user_of(context)) and self._request(user, messages, None)
        if said and not again and not context.get("regenerated"):
            self._later(context, result, result.mask(said))

    def fields(self, user: str, *, tenant: str = DEFAULT_TENANT) -> dict[str, Any]:
        """The user's values, by field."""
        return self._of(user, tenant).values()

    def history(self, user: str, field: str, *, tenant: str = DEFAULT_TENANT) -> list[dict[str, Any]]:
        """Each value that a field has had, the oldest first, with its time and the user's words."""
        return [
            {"value": value, "at": one.at, "quote": one.quote, "until": one.until}
            for one, value in states(self._of(user, tenant).statements(field), 0)
        ]

    def set(
        self, user: str, field: str, value: Any, *, days: float | None = None, tenant: str = DEFAULT_TENANT
    ) -> None:
        now = time.time()
        self._of(user, tenant).record(
            {field: [Statement(now, "set", checked(value), None, self._until(now, days))]}
        )

    def forget(self, user: str, field: str | None = None, *, tenant: str = DEFAULT_TENANT) -> None:
        """One field or all, with their history. Nothing that was said before now can bring them back."""
        self._of(user, tenant).forget(field, time.time())
        if field is None:
            self._of(user, tenant).end_jobs()

    def learn(
        self,
        user: str,
        said: str | Sequence[Mapping[str, Any]],
        *,
        at: float | None = None,
        tenant: str = DEFAULT_TENANT,
    ) -> dict[str, Any]:
        """Extract now from the user's words, or from a conversation's last two turns. `at` is their time.

        Gives how many `fields` changed, which were `forgotten`, and which were `refused` and why.
        """
        request = self._request(user, said, at)
        return self._work(tenant, request) if request else {"fields": 0, "forgotten": [], "refused": []}

    def recall(self, user: str, about: str, *, tenant: str = DEFAULT_TENANT) -> str:
        """Text for a prompt, within the budget: the fields that match, then the newest."""
        values = self._of(user, tenant).relevant(about, _SHOWN)
        lines = (f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in values.items())
        return within(self._budget, "What this user has said of themselves:", lines)

    def _of(self, user: str, tenant: str) -> "Fields":
        from lastlook_hooks.plugins.memory.fields import Fields

        return Fields(self._store(), tenant, user, self._meaning)

    def _until(self, at: float, days: float | None) -> float | None:
        days = days or self._keep_days
        return at + days * DAY if days else None

    def _request(
        self, user: str, said: str | Sequence[Mapping[str, Any]], at: float | None
    ) -> dict[str, Any] | None:
        spoken = ((one["role"], text_of(one.get("content"))[:_TURN]) for one in conversation(said))
        turns = [(role, text) for role, text in spoken if role in ("user", "assistant") and text.strip()]
        own = [index for index, (role, _) in enumerate(turns) if role == "user"][-2:]
        if not own:
            return None
        shown = turns[own[0] if len(own) > 1 else max(0, own[0] - 1) : own[-1] + 1][-4:]
        return {"user": str(user), "turns": shown, "at": time.time() if at is None else min(at, time.time())}

    def _work(self, tenant: str, request: Any) -> dict[str, Any]:
        from lastlook_hooks.plugins.memory.extraction import extract

        fields, at = self._of(request["user"], tenant), request["at"]
        known = fields.relevant(request["turns"][-1][1], _SHOWN)
        found = extract(self._model(self._extractor), request["turns"], known)
        for name in found.forget:
            fields.forget(None if name == "*" else name, at - _MOMENT / 2)
        said: dict[str, list[Statement]] = {}
        for update, turn, latest in found.updates:
            name = next((one for one in (*known, *said) if key_of(one) == key_of(update.field)), update.field)
            # The turn before may have been learnt from already, or have been forgotten since.
            if not latest and (
                fields.forgotten() or any(s.quote and s.quote in turn for s in fields.statements(name))
            ):
                continue
            lists = isinstance(known.get(name), list) or isinstance(update.value, list)
            action: Any = "add" if lists and update.action == "set" else update.action
            when = at if latest else at - _MOMENT
            said.setdefault(name, []).append(
                Statement(when, action, update.value, update.quote, self._until(when, update.days))
            )
        changed = fields.record(said, found.same)
        for one in found.refused:
            _log.warning("memory: an update was refused, since %s", one["why"])
        return {"fields": changed, "forgotten": found.forget, "refused": found.refused}
