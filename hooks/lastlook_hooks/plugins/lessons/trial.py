"""Whether a lesson earns its place. It is left out of some runs by lot, and first tries are compared."""

import random
from collections.abc import Mapping
from typing import Any

COUNTS = ("runs_with", "passes_with", "runs_without", "passes_without")

_OPENING = 10
"""Counted runs before any goes without. So a host whose runs cannot be counted is never denied a lesson."""
_LEFT_OUT = 1 / 3
_EARLIEST, _LAST = 15, 100
"""Runs without the lesson from which it can be judged, and at which its trial ends."""
_HARMS, _HELPS = -2.5, 1.3
"""In standard errors. The first is looked at after every run, and so asks for more."""
lot = random.Random()


def is_running(lesson: Mapping[str, Any]) -> bool:
    return bool(lesson["runs_without"] < _LAST)


def is_given(lesson: Mapping[str, Any]) -> bool:
    return lesson["runs_with"] < _OPENING or not is_running(lesson) or lot.random() >= _LEFT_OUT


def has_failed(lesson: Mapping[str, Any]) -> bool:
    """A person's lesson may do a good that no check sees, so it fails only by doing harm."""
    runs, passes, runs_without, passes_without = (lesson[name] for name in COUNTS)
    if min(runs, runs_without) < _EARLIEST:
        return False
    rate = (passes + passes_without) / (runs + runs_without)
    error = (rate * (1 - rate) * (1 / runs + 1 / runs_without)) ** 0.5
    gain = (passes / runs - passes_without / runs_without) / (error or 1)
    return bool(gain <= _HARMS or (gain < _HELPS and not is_running(lesson) and lesson["origin"] != "person"))
