"""What `lastlook serve` settles once, and hands to each of its workers."""

import multiprocessing
import time
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from lastlook.host import Policy
from lastlook_hooks.hosts.service.keys import Keys

_ADDRESSES = 1024


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 4_000_000
    rate: int = 5000
    """Requests a second from one tenant, or from one address that has shown no key."""
    sandboxes: int = 4
    at_once: int = 512
    queued_jobs: int = 10_000


class Rates:
    """Each caller's requests in this second, counted in memory that all the workers share."""

    def __init__(self, tenants: Sequence[str]) -> None:
        self._slots = {tenant: _ADDRESSES + number for number, tenant in enumerate(tenants)}
        self._seconds = multiprocessing.RawArray("q", _ADDRESSES + len(tenants))
        self._counts = multiprocessing.RawArray("q", _ADDRESSES + len(tenants))

    def count(self, who: str) -> int:
        """With no lock, which a killed worker would keep. A race can only miss a request."""
        slot, now = self._slots.get(who) or zlib.crc32(who.encode()) % _ADDRESSES, int(time.time())
        if self._seconds[slot] != now:
            self._seconds[slot], self._counts[slot] = now, 0
        self._counts[slot] += 1
        return int(self._counts[slot])


@dataclass(frozen=True)
class Setup:
    policies: Mapping[str, Policy]
    keys: Keys
    limits: Limits
    rates: Rates
    workers: int
    folder: Path
    """For the locks and the metrics that the workers share."""
