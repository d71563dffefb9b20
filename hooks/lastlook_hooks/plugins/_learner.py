"""What the plugins that learn from finished runs share: a store, a gate's models, and work done later."""

import hashlib
import importlib
import logging
import re
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, Self, TypeVar

from lastlook import BadInput, Gate, Model, Request, Result
from lastlook.host import Meter, ModelError, Speaker, describe, estimate_tokens
from lastlook_hooks.plugins import DEFAULT_TENANT

if TYPE_CHECKING:
    from lastlook_hooks.plugins._meaning import Meaning
    from lastlook_hooks.storage.store import Store

AnyModel = str | Model | Callable[[Request], Any]
Submit = Callable[[str, Any, str | None], object]
"""Hands a tenant's request, and the person whom it is about, to the job engine."""
DAY = 86400

_Read = TypeVar("_Read")
_log = logging.getLogger("lastlook")
_MOST_WAITING = 10_000
_AGAIN = "Your last reply could not be used: {}. Reply with the JSON alone, and copy each quote exactly."


class Unreadable(ModelError):
    """The model answered, twice, and neither reply could be used."""


class Learner:
    """In a program, later work runs on threads, and closing waits for it. The service makes it jobs."""

    def __init__(self) -> None:
        self._resources, self._lock = ExitStack(), threading.Lock()
        self._opened: Store | None = None
        self._gate: Gate | None = None
        self._meaning: Meaning | None = None
        self._submit: Submit | None = None
        self._pruned = 0.0
        self._pool = ThreadPoolExecutor(4, "lastlook-later")
        self._waiting: set[Future[None]] = set()

    def __enter__(self) -> Self:
        """A missing extra is told of now. The store waits: one that is down must not prevent a verdict."""
        importlib.import_module("lastlook_hooks.storage.store")
        return self

    def __exit__(self, *_: object) -> None:
        self._drain()
        self._resources.close()

    def _work(self, tenant: str, request: Any) -> Any:
        """What `_later` puts off. It may run twice."""
        raise NotImplementedError

    def on_load(self, gate: Gate) -> Callable[[], None]:
        """The gate calls this as it loads, and the result as it closes."""
        self._gate = gate
        if gate.models.embedder and not self._meaning:
            from lastlook_hooks.plugins._meaning import Meaning

            self._meaning = Meaning(gate.models.embedder)
            self._resources.callback(self._meaning.close)
        return self._drain

    def _serve(self, store: "Store", submit: Submit | None = None) -> Self:
        self._opened, self._submit = store, submit
        return self

    def _store(self) -> "Store":
        from lastlook_hooks.storage.store import Store

        with self._lock:
            self._opened = self._opened or self._resources.enter_context(Store())
            return self._opened

    def _later(self, context: Mapping[str, Any], result: Result, request: dict[str, Any]) -> None:
        """The request gains the run's `user`, and `at`, when the run began."""
        from lastlook_hooks.storage.store.tables import person

        tenant, user = tenant_of(context), user_of(context)
        request = request | {"user": user, "at": time.time() - result.usage.seconds}

        def work() -> None:
            try:
                if self._submit:
                    self._submit(tenant, request, person(tenant, user))
                else:
                    self._work(tenant, request)
                    if self._pruned < time.time() - 3600:
                        self._pruned = time.time()
                        self._store().prune()
            except Exception as error:
                _log.warning("%s: %s", type(self).__name__.lower(), describe(error))

        if len(self._waiting) >= _MOST_WAITING:
            raise BadInput(f"{_MOST_WAITING:,} runs are waiting already, and this one is left out")
        self._waiting.add(future := self._pool.submit(work))
        future.add_done_callback(self._waiting.discard)

    def _drain(self) -> None:
        while waiting := [future for future in self._waiting.copy() if not future.done()]:
            wait(waiting)

    def _speaker(self, model: AnyModel | None) -> Speaker | None:
        if not model:
            return None
        self._resources.callback((speaker := Speaker(model)).close)
        return speaker

    def _model(self, own: Speaker | None) -> Speaker:
        """The plugin's own model; else the gate's critic; else its writer."""
        ours = [*self._gate.models.critics, *self._gate.models.writers] if self._gate else []
        if model := own or next(iter(ours), None):
            return model
        name = type(self).__name__.lower()
        raise BadInput(
            f"{name} needs a model: name one in its options, or give the policy a critic or a writer"
        )


def ask(
    model: Speaker,
    rules: str,
    material: str,
    schema: Mapping[str, Any],
    read: Callable[[Any], _Read],
    meter: Meter,
) -> _Read:
    """What `read` makes of the model's JSON. It raises ValueError for a reply that deserves one more try."""
    problem = ""
    for _ in range(2):
        told = f"{material}\n\n{_AGAIN.format(problem)}" if problem else material
        messages = [{"role": "system", "content": rules}, {"role": "user", "content": told}]
        try:
            return read(model.ask(messages, schema, meter))
        except ModelError as error:
            if not error.replied:  # it may work later
                raise
            problem = str(error)
        except ValueError as error:
            problem = str(error)
    raise Unreadable(f"the model's reply cannot be used: {problem}")


def tenant_of(context: Mapping[str, Any]) -> str:
    return str(context.get("tenant") or DEFAULT_TENANT)


def user_of(context: Mapping[str, Any]) -> str | None:
    return str(context.get("user") or "") or None


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def particulars(text: str) -> list[Any]:
    """What likeness overlooks: 12 × 13 is not 12 × 14, and "do" is not "do not"."""
    from lastlook_verifiers.figures import read_figures, words

    denials = re.findall(rf"(?i)(?<![a-z]){words('grammar').pattern('not')}(?![a-z])|n['’]t\b", text)
    return [
        len(denials),
        *re.findall(r"\d+|[+*/×÷^<>=]", text),
        *(one.readings for one in read_figures(text)),
    ]


def within(budget: int, heading: str, lines: Iterable[str]) -> str:
    """A list of as many of the lines as fit into the budget, in their order. Empty if none does."""
    kept, budget = [], budget - estimate_tokens(heading)
    for line in (f"- {' '.join(line.split())}" for line in lines):
        if (cost := estimate_tokens(f"\n{line}")) <= budget:
            kept.append(line)
            budget -= cost
    return "\n".join([heading, *kept]) if kept else ""
