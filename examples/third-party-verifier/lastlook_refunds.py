"""A verifier that reads the conversation: a refund may be claimed only if the tool made one."""

import json
import re

from lastlook import Draft, Finding, Verdict, Verifier

_SENTENCE = re.compile(r"[^.!?\n]*\brefund[^.!?\n]*", re.IGNORECASE)
_MADE = re.compile(r"(?:I|We)(?: have|'ve)? (?:issued|sent|processed) (?:a|the|your) refund", re.IGNORECASE)
_NOT_MADE = re.compile(r"(?:Sorry, )?(?:the|your) refund (?:failed|did not go through)", re.IGNORECASE)


def refunds(tool: str = "refund") -> Verifier:
    """Checks what the answer says of a refund against what the tool returned.

    tool: the name of the tool that makes a refund. Its result is JSON, with "ok": true if it worked.
    """

    def made(draft: Draft) -> bool:
        calls = (call for message in draft.messages for call in message.get("tool_calls") or ())
        ours = {call["id"] for call in calls if call["function"]["name"] == tool}
        results = [message["content"] for message in draft.messages if message.get("tool_call_id") in ours]
        try:
            return bool(results) and json.loads(results[-1])["ok"] is True
        except (ValueError, TypeError, KeyError):
            return False

    def verify(draft: Draft) -> Verdict:
        true, false = (_MADE, _NOT_MADE) if made(draft) else (_NOT_MADE, _MADE)
        sentences = list(_SENTENCE.finditer(draft.text))
        if not sentences:
            return Verdict.skipped("the answer does not speak of a refund")
        advice = brief(draft) or "No refund has been made, so do not say that one has."
        if wrong := [one for one in sentences if false.fullmatch(one[0].strip())]:
            return Verdict.failed(*(Finding(advice, span=one.span()) for one in wrong))
        # Two patterns cannot read free prose, so any other sentence about a refund is left open.
        if other := [one for one in sentences if not true.fullmatch(one[0].strip())]:
            return Verdict.unsure(advice, doubts=[Finding(advice, span=one.span()) for one in other])
        return Verdict.passed("it agrees with the tool", proved=[one.span() for one in sentences])

    def brief(draft: Draft) -> str | None:
        if any(message["role"] == "tool" for message in draft.messages):
            said = "I have issued your refund." if made(draft) else "Sorry, the refund failed."
            return f'Of the refund, say only: "{said}"'
        return None

    verify.brief = brief
    return verify
