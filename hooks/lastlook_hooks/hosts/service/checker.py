"""A process that runs verifiers, one call at a time. Unlike a thread, it can be ended."""

import asyncio
import inspect
import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from multiprocessing.connection import Connection
from typing import Any

import psutil

from lastlook import CannotCheck, Draft, Gate, Verdict
from lastlook.host import Call, Policy, Steps, describe, drive, plain

# A fork of the service itself would inherit its threads' locks.
PROCESSES: Any = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
_START_SECONDS = 120
_CLOSE_SECONDS = 5


class Checker:
    """The service's end. After any error but a verifier's own, it is no longer `usable`."""

    def __init__(self, policies: Mapping[str, Policy], yielding: bool) -> None:
        """One that is `yielding` lets other processes have the cores first."""
        self._pipe, theirs = PROCESSES.Pipe()
        self._process = PROCESSES.Process(target=_serve, args=[theirs, policies], name="lastlook-checker")
        with theirs:
            self._process.start()
        if yielding and os.name == "posix":
            os.setpriority(os.PRIO_PROCESS, self._process.pid, os.nice(0) + 5)
        self._loaded: set[str] = set()
        self._answered = True

    @property
    def usable(self) -> bool:
        return self._answered and not self._pipe.poll()  # with nothing asked, only its end can be read

    @property
    def memory(self) -> int:
        return int(psutil.Process(self._process.pid).memory_info().rss)

    def load(self, policy: str) -> None:
        if policy not in self._loaded:
            self._exchange(pickle.dumps((policy, None, None, False)), _START_SECONDS, None)
            self._loaded.add(policy)

    def check(self, request: bytes, seconds: float, draft: Draft) -> Any:
        verdict, value = self._exchange(request, seconds, draft)
        with suppress(Exception):  # only plugins see the value, and not every one can travel
            return replace(verdict, value=pickle.loads(value))
        return verdict

    def close(self) -> None:
        """One that is idle may first close what its verifiers hold open."""
        self._pipe.close()
        self._process.join(_CLOSE_SECONDS if self._answered else 0)
        if self._process.is_alive():
            _kill(self._process.pid)
            self._process.join()

    def _exchange(self, request: bytes, seconds: float, draft: Draft | None) -> Any:
        self._answered, left = False, seconds
        try:
            self._pipe.send_bytes(request)
            while True:
                start = time.monotonic()
                if not self._pipe.poll(max(left, 0)):
                    raise TimeoutError(f"no answer within {seconds:.3g} s")
                left -= time.monotonic() - start
                kind, content = self._pipe.recv()
                if kind != "question" or draft is None:
                    break
                self._pipe.send(_outcome(partial(draft.ask, *content)))  # the model's time is not counted
        except (EOFError, ConnectionError):
            raise CannotCheck("its process ended, perhaps for lack of memory") from None
        self._answered = True
        return _value(kind, content)


def request(policy: str, verifier: str, draft: Draft) -> bytes:
    return pickle.dumps((policy, verifier, replace(draft, asker=None), draft.can_ask))


def calling(function: Callable[[], Any]) -> Steps[Any]:
    """One call, sync or async, for either driver."""
    return (yield Call(function))


def end_with_parent() -> None:
    """In a child process: do not outlive a parent that is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            _kill(os.getpid())

    threading.Thread(target=watch, name="lastlook-parent", daemon=True).start()


def _kill(pid: int) -> None:
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in [*root.children(recursive=True), root]:
            with suppress(psutil.Error):
                process.kill()


def _serve(pipe: Connection, policies: Mapping[str, Policy]) -> None:
    end_with_parent()
    for number in (signal.SIGINT, signal.SIGTERM):  # the service finishes its requests first
        signal.signal(number, lambda *_: None)
    verifiers: dict[tuple[str, str], Any] = {}
    asking = threading.Lock()

    def load(name: str) -> None:
        gate = resources.enter_context(Gate.from_policy(Policy(policies[name].verifiers)))
        verifiers.update({(name, one.name): one.verify for one in gate.verifiers})

    def ask(*question: Any) -> Any:
        with asking:
            pipe.send(("question", question))
            return _value(*pipe.recv())

    with ExitStack() as resources, suppress(EOFError, ConnectionError):
        while True:
            policy, name, draft, can_ask = pipe.recv()
            if draft is None:
                pipe.send(_outcome(partial(load, policy)))
            else:
                pipe.send(
                    _outcome(partial(_verdict, verifiers[policy, name], draft, ask if can_ask else None))
                )


def _verdict(verify: Any, draft: Draft, ask: Callable[..., Any] | None) -> tuple[Verdict, bytes]:
    if ask and any(map(inspect.iscoroutinefunction, (verify, type(verify).__call__))):
        ask = partial(asyncio.to_thread, ask)
    verdict = drive(calling(partial(verify, replace(draft, asker=ask))))
    if not isinstance(verdict, Verdict):
        raise CannotCheck(f"it returned {type(verdict).__name__}, not a Verdict")
    value = b""
    with suppress(Exception):
        value = pickle.dumps(verdict.value)
    findings = (
        replace(one, expected=plain(one.expected), found=plain(one.found)) for one in verdict.findings
    )
    return replace(verdict, findings=tuple(findings), value=None), value


def _outcome(function: Callable[[], Any]) -> tuple[str, Any]:
    """What a call gave or raised, in a form that the other process can read."""
    try:
        return "value", drive(calling(function))
    except Exception as error:
        ours = type(error).__module__.startswith("lastlook.")
        return "error", error if ours else CannotCheck(describe(error))


def _value(kind: str, content: Any) -> Any:
    if kind == "error":
        raise content
    return content
