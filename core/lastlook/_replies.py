"""Reading what a model replies: whether it is whole, what of it is the answer, and what it cost."""

import json
import re
from collections.abc import Sequence
from typing import Any

from lastlook._errors import ModelError
from lastlook._meter import estimate_tokens

Message = dict[str, Any]

# A cut-off reply has many names and gets new ones, so it is the good ones that are listed.
_WHOLE = {
    "", "stop", "end_turn", "stop_sequence", "eos", "eos_token", "complete", "completed", "tool_calls",
    "tool_call", "tool_use", "function_call",
}  # fmt: skip
_THOUGHTS = {
    "<think>": "</think>",
    "<thinking>": "</thinking>",
    "<thought>": "</thought>",
    "<seed:think>": "</seed:think>",
    "[THINK]": "[/THINK]",
    "◁think▷": "◁/think▷",
    "<|channel>thought": "<channel|>",
    "<|channel|>analysis": "<|channel|>final<|message|>",
}
# No tokenizer spends less than a token on each of these.
_PIECE = re.compile(r"[A-Za-z]+|\d{1,3}|[\u3040-\u9fff]{1,3}|[^\W\d_]+")
_CONTEXTS = {2**power - spare for power in range(10, 18) for spare in (0, 1)}
_SMALLEST_CONTEXT = 200


def parse_reply(raw: str) -> dict[str, Any]:
    """The JSON of an endpoint's reply. Gateways answer 200 with HTML, or with an error object."""
    try:
        reply = json.loads(raw)
    except (ValueError, RecursionError):
        reply = None
    if not isinstance(reply, dict):
        raise ModelError(f"the reply is not a JSON object: {' '.join(raw[:2000].split())!r}")
    if reply.get("error"):
        raise ModelError(f"the reply is an error: {reply['error']}")
    return reply


def draft_of(reply: dict[str, Any] | str, finish_reason: object = None) -> str:
    """The answer in a chat completion, or in a model's text, without its reasoning. Raises if cut off."""
    match reply:
        case str():
            if str(finish_reason or "").lower() not in _WHOLE:
                raise ModelError(f"the reply was cut off (finish_reason: {finish_reason})")
            return _after_reasoning(reply)
        case {"choices": [{"message": dict(message)} as choice, *_]}:
            text = draft_of(text_of(message.get("content")), choice.get("finish_reason"))
            if not text and message.get("refusal"):
                raise ModelError(f"it refused: {message['refusal']}")
            if message.get("content") is None:
                raise ModelError("the reply has no content")
            return text
    raise ModelError("the reply is not a chat completion: it has no message")


def text_of(content: Any) -> str:
    """The text of a message's content, which may be a list of parts."""
    if isinstance(content, list):
        return "\n".join(
            str(p.get("text", "")) for p in content if isinstance(p, dict) and p.get("type") == "text"
        )
    return content if isinstance(content, str) else ""


def _after_reasoning(text: str) -> str:
    """What follows a reasoning model's thoughts, whose opening tag is at times in the prompt."""
    while True:
        for opening, closing in _THOUGHTS.items():
            thoughts, closed, answer = text.partition(closing)
            opened = thoughts.lstrip().startswith(opening)
            if opened and not closed:
                raise ModelError("the reply was cut off inside its reasoning")
            mentioned = opening in thoughts or thoughts.endswith(("`", '"', "'"))
            if opened or (closed and not mentioned):
                text = answer.lstrip()
                break
        else:
            return text


def tokens(reply: dict[str, Any], messages: Sequence[Message]) -> tuple[int, int]:
    """Those sent and those received. Some endpoints count thinking only in the total."""
    match reply.get("usage"):
        case {"prompt_tokens": int(sent), "completion_tokens": int(received)} if sent > 0:
            total = reply["usage"].get("total_tokens")
            return sent, max(received, total - sent if isinstance(total, int) else 0)
    return estimate_tokens(str(messages)), estimate_tokens(str(reply.get("choices", "")))


def refuse_if_cut(messages: Sequence[Message], read: int) -> None:
    """Ollama drops the start of a prompt that is too long, and only its count of tokens shows that."""
    text = "\n".join(text_of(message.get("content")) for message in messages)
    size = estimate_tokens(text)
    too_few = _SMALLEST_CONTEXT <= read < min(size, len(_PIECE.findall(text))) * 0.95
    if too_few or (read in _CONTEXTS and size > read * 0.6):
        raise ModelError(
            f"it read only {read:,} tokens, and the prompt seems longer; give the model a larger context"
        )
