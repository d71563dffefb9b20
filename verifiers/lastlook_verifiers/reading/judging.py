"""The way in for a verifier that judges a whole draft, and has a limit of its own on the length."""

from collections.abc import Callable

from lastlook import CannotCheck, Draft, Finding, Verdict
from lastlook_verifiers.reading.document import Document, read
from lastlook_verifiers.reading.mail import Unreadable


def judged(draft: Draft, judge: Callable[[Document], Verdict], limit: int, called: str = "answer") -> Verdict:
    """A draft that cannot be read fails. One that shows more than `limit` characters cannot be checked."""
    try:
        doc = read(draft.text)
    except Unreadable as error:
        return Verdict.failed(Finding(str(error), code="unreadable"))
    if len(doc.text) > limit:
        raise CannotCheck(f"the {called} has {len(doc.text):,} characters, and the limit is {limit:,}")
    return judge(doc)
