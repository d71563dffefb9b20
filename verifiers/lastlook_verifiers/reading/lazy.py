"""Attributes and patterns that are worked out when first used: a command pays for start-up on every call."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    from functools import cached_property as lazy
else:

    class lazy:
        """In Python 3.11 `cached_property` has one lock for all instances: a long draft stops the rest."""

        def __init__(self, compute: Callable[[Any], Any]) -> None:
            self._compute, self._name, self.__doc__ = compute, compute.__name__, compute.__doc__

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            if instance is None:
                return self
            value = instance.__dict__[self._name] = self._compute(instance)
            return value


def regex(source: str, flags: int = 0) -> re.Pattern[str]:
    """In it, <numbers.percent> is that list of every language."""
    return cast(re.Pattern[str], _Regex(source, flags))


class _Regex:
    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    @lazy
    def _compiled(self) -> re.Pattern[str]:
        from lastlook_verifiers.reading.lexicon import words

        source = re.sub(r"<(\w+)\.(\w+)>", lambda one: words(one[1]).pattern(one[2]), self._source)
        return re.compile(source, self._flags)

    def __getattr__(self, name: str) -> Any:
        found = self.__dict__[name] = getattr(self._compiled, name)
        return found


__all__ = ["lazy", "regex"]
