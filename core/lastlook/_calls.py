"""The two drivers. The gate's logic is a generator that yields each call that may block or hang."""

import contextvars
import inspect
import os
import queue
import threading
from collections.abc import Awaitable, Callable, Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import asyncio

_Value = TypeVar("_Value")
_Outcome = tuple[Any, Exception | None]


@dataclass(frozen=True)
class Call:
    """A function of no arguments, sync or async. Its value is sent back, or its error thrown in."""

    function: Callable[[], Any]
    timeout: float | None = None
    extensions: Sequence[float] = ()
    """Further seconds. The function may add to this list while it runs."""

    def waits(self) -> Iterator[float | None]:
        yield self.timeout
        yield from self.extensions

    def overdue(self) -> _Outcome:
        return None, TimeoutError(f"no answer within {self.timeout:.3g} s")


Steps = Generator[Call, Any, _Value]


def drive(steps: Steps[_Value]) -> _Value:
    value, error = None, None
    while True:
        try:
            call = steps.throw(error) if error else steps.send(value)
        except StopIteration as end:
            return end.value  # type: ignore[no-any-return]
        value, error = _perform(call)


async def adrive(steps: Steps[_Value]) -> _Value:
    value, error = None, None
    while True:
        try:
            call = steps.throw(error) if error else steps.send(value)
        except StopIteration as end:
            return end.value  # type: ignore[no-any-return]
        value, error = await _aperform(call)


def perform(function: Callable[[], Any], timeout: float | None = None) -> Any:
    """One call, from sync code."""
    value, error = _perform(Call(function, timeout))
    if error:
        raise error
    return value


def together(several: Sequence[Steps[_Value]]) -> Call:
    """A call that runs all these steps at once, and gives their values in order."""

    async def gather() -> list[_Value]:
        import asyncio

        return await asyncio.gather(*map(adrive, several))

    return Call(gather)


def in_the_manner_of(caller: Callable[..., Any], blocking: Callable[..., Any]) -> Callable[..., Any]:
    """A function that blocks, as one to await if its caller is async."""
    if not any(map(inspect.iscoroutinefunction, (caller, type(caller).__call__))):
        return blocking
    import asyncio

    return partial(asyncio.to_thread, blocking)


def on_lasting_loop(awaitable: Awaitable[Any]) -> Awaitable[Any]:
    """Await on our own loop from any other: for what was opened there."""
    import asyncio

    async def wait() -> Any:
        value, error = await asyncio.wrap_future(
            asyncio.run_coroutine_threadsafe(_settle(awaitable), _threads.loop())
        )
        if error:
            raise error
        return value

    return wait()


def _perform(call: Call) -> _Outcome:
    if call.timeout is None:
        value, error = _attempt(call.function, Exception)
    else:
        box: queue.SimpleQueue[_Outcome] = queue.SimpleQueue()
        _threads.start(call.function, box.put)
        for seconds in call.waits():
            with suppress(queue.Empty):
                value, error = box.get(timeout=seconds)
                break
        else:
            return call.overdue()
    if not inspect.isawaitable(value):
        return value, error

    import asyncio

    future = asyncio.run_coroutine_threadsafe(_settle(value), _threads.loop())
    try:
        for seconds in call.waits():
            with suppress(TimeoutError):
                return future.result(seconds)
        return call.overdue()
    finally:
        future.cancel()


async def _aperform(call: Call) -> _Outcome:
    import asyncio
    from concurrent.futures import Future

    async def perform() -> _Outcome:
        if inspect.iscoroutinefunction(call.function):
            value, error = _attempt(call.function, Exception)
        else:
            future: Future[_Outcome] = Future()
            future.set_running_or_notify_cancel()
            _threads.start(call.function, future.set_result)
            value, error = await asyncio.wrap_future(future)
        return await _settle(value) if inspect.isawaitable(value) else (value, error)

    if call.timeout is None:
        return await perform()
    # Not asyncio.timeout, which waits for ever on a coroutine that swallows its cancellation.
    task = asyncio.ensure_future(perform())
    try:
        for seconds in call.waits():
            await asyncio.wait([task], timeout=seconds)
            if task.done():
                return task.result()
        return call.overdue()
    finally:
        task.cancel()


def _attempt(function: Callable[[], Any], caught: type[BaseException]) -> _Outcome:
    try:
        return function(), None
    except caught as error:
        return None, _tame(error)


async def _settle(awaitable: Awaitable[Any]) -> _Outcome:
    import asyncio

    try:
        return await awaitable, None
    except (Exception, SystemExit) as error:
        return None, _tame(error)
    except asyncio.CancelledError as error:
        task = asyncio.current_task()
        if task and task.cancelling():
            raise
        return None, _tame(error)


def _tame(error: BaseException) -> Exception:
    """A plugin's `sys.exit()` is a crash of the plugin, not the end of the caller."""
    return error if isinstance(error, Exception) else RuntimeError(f"it raised {error!r}")


class _Threads:
    """Lasting daemon threads. The standard pool is joined at exit, so one hung plugin would hang that."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._idle: list[queue.SimpleQueue[Any]] = []
        self._loop: asyncio.AbstractEventLoop | None = None
        self._lock = threading.Lock()

    def start(self, function: Callable[[], Any], deliver: Callable[[_Outcome], object]) -> None:
        try:
            inbox = self._idle.pop()
        except IndexError:
            inbox = queue.SimpleQueue()
            threading.Thread(target=self._serve, args=[inbox], name="lastlook", daemon=True).start()
        inbox.put((contextvars.copy_context(), function, deliver))

    def _serve(self, inbox: "queue.SimpleQueue[Any]") -> None:
        while True:
            context, function, deliver = inbox.get()
            outcome = context.run(_attempt, function, BaseException)
            self._idle.append(inbox)
            deliver(outcome)
            del context, function, deliver, outcome  # an idle thread must not keep a gate alive

    def loop(self) -> "asyncio.AbstractEventLoop":
        import asyncio

        with self._lock:
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                threading.Thread(target=self._loop.run_forever, name="lastlook-loop", daemon=True).start()
            return self._loop


_threads = _Threads()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_threads.reset)
