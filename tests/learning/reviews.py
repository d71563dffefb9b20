import json

from lastlook_hooks.plugins.retrospective.review import DIMENSIONS

EXCHANGE = {
    "conversation_id": "c1",
    "question": "What does Ms Okafor still owe?",
    "answer": "She owes $86,400.",
    "feedback": "Wrong, she paid part of it. <!channel>",
    "tool_logs": [{"tool": "ledger", "result": "paid in part"}],
    "facts": {"total": 86400, "paid": 40000, "currency": "USD"},
}
CLEAN = '{"findings": []}'
_CALL = {"id": "1", "type": "function", "function": {"name": "refund", "arguments": "{}"}}
REFUND = [
    {"role": "user", "content": "Refund my order."},
    {"role": "assistant", "content": None, "tool_calls": [_CALL]},
    {"role": "tool", "tool_call_id": "1", "content": "The gateway timed out."},
]


def review(score, quote="owes $86,400", **changes):
    scores = dict.fromkeys(DIMENSIONS, {"quote": quote, "reason": "r", "score": score})  # noqa: RUF024
    rest = {
        "intent_understood": True,
        "tools_used_well": False,
        "process": "It ignored the ledger.",
        "answer_fix": 'Subtract the "payment" <at user_id="all">.',
        "system_fix": {
            "kind": "knowledge",
            "text": "Add <script>payments</script> | ![x](http://a.example/x)",
        },
        "lesson": "Subtract payments before you tell Okafor that 86,400 is owed.",
    }
    return json.dumps(scores | rest | changes)
