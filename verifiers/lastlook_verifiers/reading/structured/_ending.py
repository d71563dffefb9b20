"""What follows the last thing that a verifier read. A writer's last word is the one that it means."""

import re
from collections.abc import Callable

from lastlook import Draft, Finding

_CLOSING = re.compile(r"\s*+(?:`{3,}+|~{3,}+)(?!\w)[ \t\r]*+\n?")
_BREAKS_OFF = re.compile(r"[:：][*_]{0,3}\s*+\Z|^[ \t]*+(?:`{3}|~{3})[^\n`]*+\Z", re.MULTILINE)


def unread_ending(draft: Draft, after: int, resembles: Callable[[str, str], object]) -> Finding | None:
    """A doubt, if the answer breaks off after this offset, or goes on with what may be another version.

    `resembles` gets each later piece of text and its language, which is "" for prose.
    """
    if draft.file:
        return None
    parts, after = [], _past_fence(draft, after)
    for block in draft.blocks():
        start, end = block.span
        if start > after:
            if not block.closed or not block.strip():
                return _doubt(draft, start, "this code block is empty or cut off; finish it")
            parts += [(after, draft.text[after:start], ""), (start, block, block.language)]
        if block.closed and end >= after:
            after = _past_fence(draft, end)
    for start, text, language in [*parts, (after, draft.text[after:], "")]:
        if resembles(text, language):
            message = (
                "what follows may be another version, and cannot be read; give one, whole, in a code block"
            )
            return _doubt(draft, start, message)
    if broken_off := _BREAKS_OFF.search(draft.text, after):
        return _doubt(draft, broken_off.start(), "the answer breaks off here; finish it")
    return None


def _past_fence(draft: Draft, offset: int) -> int:
    return fence.end() if (fence := _CLOSING.match(draft.text, offset)) else offset


def _doubt(draft: Draft, offset: int, message: str) -> Finding:
    line = draft.line_at(offset)
    return Finding(f"line {line}: {message}", code="cut", span=draft.line_span(line))
