"""What one run has used of its time and its tokens."""

import threading
import time
from collections.abc import Callable
from typing import Literal

from lastlook._attempts import Spend, Usage


def estimate_tokens(text: str) -> int:
    """Four bytes a token: near enough for a budget, and it counts Chinese higher, as tokenizers do."""
    return -(-len(text.encode(errors="replace")) // 4)


class Meter:
    def __init__(
        self,
        deadline: float | None = None,
        budget: int | None = None,
        progress: Callable[[str], object] | None = None,
    ) -> None:
        self._start = time.monotonic()
        self._deadline = deadline
        self._budget = budget
        self._roles: dict[str, Spend] = {}
        self._lock = threading.Lock()
        self.progress = progress or (lambda _: None)

    def record(self, role: str, spend: Spend) -> None:
        with self._lock:
            so_far = self._roles.get(role, Spend())
            self._roles[role] = Spend(
                so_far.calls + spend.calls,
                so_far.input_tokens + spend.input_tokens,
                so_far.output_tokens + spend.output_tokens,
                so_far.seconds + spend.seconds,
            )

    def usage(self) -> Usage:
        return Usage(dict(self._roles), time.monotonic() - self._start)

    def allow(self, seconds: float | None) -> float | None:
        """How long a call may take: its own limit, or less if the deadline comes first."""
        if self._deadline is None:
            return seconds
        left = max(self._start + self._deadline - time.monotonic(), 0)
        return left if seconds is None else min(seconds, left)

    def spent(self) -> Literal["deadline", "budget"] | None:
        if self.allow(None) == 0:
            return "deadline"
        return "budget" if self._budget and self.usage().tokens >= self._budget else None
