"""The rules of the gate: pure functions over a list of attempts."""

from collections.abc import Collection, Iterable, Sequence
from typing import Literal

from lastlook._attempts import Attempt, Status, Step
from lastlook._records import Edit

ACCEPTED: tuple[Status, ...] = ("verified", "reviewed")
MAX_REVISIONS = 2


def standing(attempts: Sequence[Attempt], accept: Collection[Status] = ACCEPTED) -> int:
    """The index of the attempt that counts: the last, unless it is a fix of ours that settled nothing."""
    last = attempts[-1]
    if last.status in accept or blocked(last):
        return len(attempts) - 1
    return max((index for index, attempt in enumerate(attempts) if attempt.origin != "fix"), default=0)


def next_step(
    attempts: Sequence[Attempt],
    *,
    max_revisions: int = MAX_REVISIONS,
    accept: Collection[Status] = ACCEPTED,
    spent: Literal["deadline", "budget"] | None = None,
) -> Step:
    """ "revise", or the reason to stop. `spent` names a limit that the caller has reached."""
    index = standing(attempts, accept)
    current = attempts[index]
    if current.status in accept:
        return "accepted"
    if blocked(current):
        return "blocked"
    if not current.faults:
        return spent or ("model_error" if current.error else "undecided")
    if current.origin == "revision" and _repeats(current, attempts[:index]):
        return "repeated"
    if sum(attempt.origin == "revision" for attempt in attempts) >= max_revisions:
        return "max_revisions"
    return spent or "revise"


def blocked(attempt: Attempt) -> bool:
    return "blocked" in attempt.outcomes("hook")


def merit(attempt: Attempt) -> tuple[int, bool, int, int]:
    """Orders attempts: by status, then by the checks that they passed, then by the fewest faults."""
    rank = ("failed", "unverified", "unchecked", "reviewed", "verified").index(attempt.status)
    broken = attempt.status == "unverified" and not attempt.left_open
    return 0 if broken else rank, not attempt.error, len(_passed(attempt)), -len(attempt.faults)


def best(attempts: Sequence[Attempt], accept: Collection[Status]) -> int:
    """For a run that is held, the index of the attempt with most merit; of equals, the latest."""
    held = (index for index, attempt in enumerate(attempts) if attempt.status not in accept)
    return max(held, key=lambda index: (merit(attempts[index]), index))


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The text with the edits made. Edits that overlap contradict each other, so none of those is made."""
    ordered = sorted(set(edits))
    pieces, position, reach = [], 0, -1
    for index, ((start, end), replacement) in enumerate(ordered):
        clashes = start < reach or any(
            (other.span == (start, end) or start <= other.span[0] < end) and other != ordered[index]
            for other in ordered[max(index - 1, 0) : index + 2]
        )
        reach = max(reach, end)
        if not clashes:
            pieces += [text[position:start], replacement]
            position = end
    return "".join(pieces) + text[position:]


def _passed(attempt: Attempt) -> set[str]:
    return {check.name for check in attempt.checks if check.outcome == "passed"}


def _repeats(attempt: Attempt, earlier: Sequence[Attempt]) -> bool:
    def complaints(one: Attempt) -> set[tuple[str, str]]:
        return {(finding.verifier, finding.message) for finding in one.faults}

    return any(
        (other.text, other.digest) == (attempt.text, attempt.digest)
        or (complaints(other) == complaints(attempt) and _passed(attempt) <= _passed(other))
        for other in earlier
    )
