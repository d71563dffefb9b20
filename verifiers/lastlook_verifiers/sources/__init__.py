"""The `sources` verifier: an answer against the passages that were retrieved for it."""

from collections.abc import Callable

from lastlook import CannotCheck, Draft, Finding, Verdict
from lastlook_verifiers.reading import Unreadable, read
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
    try:
        doc = read(draft.text)
    except Unreadable as error:
        return Verdict.failed(Finding(str(error), code="unreadable"))
    if len(doc.text) > MAX_CHARACTERS:
        raise CannotCheck(f"the answer has {len(doc.text):,} characters, and the limit is {MAX_CHARACTERS:,}")
    return Review(doc, passages, draft.task).verdict()
