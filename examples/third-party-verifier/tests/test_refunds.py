import pytest
from lastlook_refunds import refunds

from lastlook import Gate, use


@pytest.mark.parametrize(
    ("result", "answer", "status"),
    [
        ('{"ok": true}', "Hello. I have issued your refund.", "verified"),
        ('{"ok": false, "error": "card expired"}', "Hello. I have issued your refund.", "failed"),
        ("card expired", "Sorry, the refund failed. Do you have another card?", "verified"),
        ("card expired", "Your refund is on its way!", "unverified"),
    ],
)
def test_a_claim_is_checked_against_the_tool(result, answer, status):
    call = {"id": "1", "type": "function", "function": {"name": "refund", "arguments": "{}"}}
    messages = [
        {"role": "user", "content": "I want my money back."},
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": result},
    ]
    assert Gate(use(refunds)).check(answer, task=messages).status == status
