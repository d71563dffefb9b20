"""The processes in which verifiers run, and each tenant's share of them."""

import sys
import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from contextvars import ContextVar
from typing import Any, Literal

from filelock import FileLock, Timeout

from lastlook import Draft
from lastlook.host import Policy
from lastlook_hooks.hosts.service import checker
from lastlook_hooks.hosts.service.checker import Checker
from lastlook_hooks.hosts.service.replies import Refusal
from lastlook_hooks.hosts.service.setup import Setup

TENANT = ContextVar("tenant", default="")
"""For whom the gate is at work."""

_Lane = Literal["small", "large", "slow"]
_SMALL_FOR_EACH, _SMALL_IN_ALL = 4, 16
_LARGE_BYTES = 100_000
_WAITING_FOR_EACH_SANDBOX = 4
_KEPT_MEMORY = 200_000_000
"""Python seldom gives memory back, so a process that has grown past this is not used again."""


class Checkers:
    """Small checks have places in each worker. Those for large and slow ones are the whole service's."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._policies: Mapping[str, Policy] = setup.policies
        self._idle = defaultdict[_Lane, list[Checker]](list)
        self._all: set[Checker] = set()
        self._small = defaultdict[object, threading.Semaphore](lambda: threading.Semaphore(_SMALL_FOR_EACH))
        self._small_in_all = threading.Semaphore(_SMALL_IN_ALL)

    def run(self, policy: str, verifier: Any, _: object, draft: Draft) -> Any:
        """A gate's `around`. The wait for a place does not count against the verifier's time."""
        request = checker.request(policy, verifier.name, draft)
        lane: _Lane = "slow" if verifier.slow else "large" if len(request) > _LARGE_BYTES else "small"
        deadline = time.monotonic() + (self._policies[policy].rules.deadline or float("inf"))
        with self._place(lane, policy), self._borrowed(lane) as process:
            process.load(policy)
            if (left := deadline - time.monotonic()) <= 0:
                raise TimeoutError("the deadline has passed")
            return process.check(request, min(verifier.timeout, left), draft)

    @contextmanager
    def admitted(self) -> Iterator[None]:
        """For a request with a slow check, which cannot wait for a sandbox as long as a job can."""
        count = self._setup.limits.sandboxes * (1 + _WAITING_FOR_EACH_SANDBOX)
        if not (lock := self._free(f"waiting-{self._tenant()}", count)):
            raise Refusal(429, "sandboxes", "too many checks are waiting for a sandbox; submit a job")
        with lock:
            yield

    def probe(self) -> None:
        """Raises unless a process can be had that is ready for every policy."""
        with self._borrowed("small") as process:
            for policy in self._policies:
                process.load(policy)

    def close(self) -> None:
        for process in list(self._all):
            process.close()

    @contextmanager
    def _place(self, lane: _Lane, policy: str) -> Iterator[None]:
        """First one of the tenant's own places, so that tenants take turns at those of all."""
        with ExitStack() as held:
            if lane == "small":
                held.enter_context(self._small[TENANT.get(), policy])
                held.enter_context(self._small_in_all)
            else:
                total = self._setup.limits.sandboxes if lane == "slow" else max(2, self._setup.workers)
                share = max(1, total // 2) if self._setup.keys.tenants[1:] else total
                for name, count in ((f"{lane}-{self._tenant()}", share), (lane, total)):
                    while not (lock := self._free(name, count)):
                        time.sleep(0.05)
                    held.enter_context(lock)
            yield

    def _free(self, name: str, count: int) -> AbstractContextManager[object] | None:
        """One of so many locks. The system frees those of a worker that dies."""
        for number in range(count):
            with suppress(Timeout):
                return FileLock(self._setup.folder / f"{name}.{number}", thread_local=False).acquire(
                    timeout=0
                )
        return None

    def _tenant(self) -> str:
        return TENANT.get().encode().hex()[:200]

    @contextmanager
    def _borrowed(self, lane: _Lane) -> Iterator[Checker]:
        process, start = self._ready(lane), time.monotonic()
        try:
            yield process
        finally:
            if process.usable and (time.monotonic() - start < 0.1 or process.memory < _KEPT_MEMORY):
                self._idle[lane].append(process)
            else:
                self._end(process)

    def _ready(self, lane: _Lane) -> Checker:
        with suppress(IndexError):
            while not (process := self._idle[lane].pop()).usable:
                self._end(process)
            return process
        # With these imported once, a new process is ready in a moment.
        loaded = [name for name in list(sys.modules) if name.startswith("lastlook_verifiers")]
        checker.PROCESSES.set_forkserver_preload([checker.__name__, *loaded])
        self._all.add(process := Checker(self._policies, yielding=lane == "large"))
        return process

    def _end(self, process: Checker) -> None:
        self._all.discard(process)
        process.close()
