"""The last results of runs that go on in a later call."""

import threading
from collections.abc import Hashable, Sequence

from lastlook import Attempt, Result

_MOST = 1000


class Unfinished:
    """A host does not say when it abandons a run, so the oldest are forgotten. Such a run starts afresh."""

    def __init__(self) -> None:
        self._runs: dict[Hashable, Result] = {}
        self._lock = threading.Lock()

    def keep(self, key: Hashable, result: Result) -> None:
        with self._lock:
            self._runs[key] = result
            if len(self._runs) > _MOST:
                del self._runs[next(iter(self._runs))]

    def take(self, key: Hashable) -> Result | None:
        with self._lock:
            return self._runs.pop(key, None)

    def attempts(self, key: Hashable) -> Sequence[Attempt]:
        return result.attempts if (result := self.take(key)) else ()
