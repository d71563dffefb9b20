"""The `sources` verifier: an answer against the passages that were retrieved for it."""

from collections.abc import Callable

from lastlook import Draft, Verdict
from lastlook_verifiers.reading.judging import judged
from lastlook_verifiers.sources._passages import read_passages
from lastlook_verifiers.sources._review import Review

__all__ = ["sources"]

MAX_CHARACTERS = 100_000


def sources() -> Callable[[Draft], Verdict]:
    """Check an answer against retrieved passages: the fact `sources`, a list of {content, source}.

    It fails a citation, quote or link that is not there, and a passage's own statement with another figure.
    It passes an answer whose every statement repeats one of a passage's. The rest is left to the critic.
    """
    return _verify


def _verify(draft: Draft) -> Verdict:
    passages = read_passages(draft.facts)
    return judged(draft, lambda doc: Review(doc, passages, draft.task).verdict(), MAX_CHARACTERS)
