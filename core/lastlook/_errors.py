"""The errors that callers and verifiers meet."""

from collections.abc import Iterable


class BadInput(ValueError):
    """A draft, a task or the facts cannot be used. The message names the cause."""


class PolicyError(BadInput):
    """A policy, or a verifier or plugin that it names, cannot be loaded."""


class CannotCheck(Exception):
    """Raised by a verifier when the fault is not the draft's: a missing tool, a missing fact.

    The result is `unverified`, and the message goes to the caller, never to the writer.
    """


class ModelError(Exception):
    """A model gave no usable reply. Unless `replied`, none came, and asking in other words will not help."""

    def __init__(
        self, message: str, *, replied: bool = True, status: int | None = None, pause: float = 0
    ) -> None:
        super().__init__(message)
        self.replied, self.status, self.pause = replied, status, pause


class NoCritic(Exception):
    """A verifier asked for the critic's model, and the gate has none."""


def describe(error: BaseException) -> str:
    """One line for a person: our own errors as they are, others with their type."""
    if isinstance(error, BadInput | CannotCheck | ModelError | TimeoutError) and str(error):
        return str(error)
    return f"{type(error).__name__}: {error}".rstrip(": ")


def suggest(name: str, known: Iterable[str]) -> str:
    """The end of an "unknown name" message: the nearest known name, else all of them."""
    from difflib import get_close_matches

    names = sorted(known)
    if close := get_close_matches(name, names, n=1):
        return f"did you mean '{close[0]}'?"
    return f"known: {', '.join(names)}" if names else "there are none"
