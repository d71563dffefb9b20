"""OpenAI's Responses API as plain JSON, with the same three functions as `_chat`."""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from lastlook import BadInput
from lastlook.host import ModelError, draft_of
from lastlook_hooks.hosts.frameworks._chat import Json, briefed, last_reply
from lastlook_hooks.hosts.frameworks._turn import (
    Additions,
    Message,
    Outcome,
    ToolCalls,
    Turn,
    last_asked,
    tool_call,
)

_FOR_THE_CALLER = {
    "function_call", "custom_tool_call", "computer_call", "local_shell_call", "shell_call",
    "apply_patch_call", "mcp_approval_request",
}  # fmt: skip
_REFUSED = {
    "background": "a background response is fetched later, unchecked",
    "conversation": "a conversation would keep the drafts that fail; use 'previous_response_id'",
}
_STREAMED = {
    "function_call": ("arguments", "function_call_arguments"),
    "custom_tool_call": ("input", "custom_tool_call_input"),
}


def turn(body: Mapping[str, Any], send: Callable[[Json], Any]) -> Turn[Json]:
    for key, reason in _REFUSED.items():
        if body.get(key):
            raise BadInput(f"a checked client cannot take '{key}': {reason}")
    given = body.get("input") or []
    items = [{"role": "user", "content": given}] if isinstance(given, str) else list(given)
    settings = {key: value for key, value in body.items() if key not in ("stream", "stream_options")}
    asked = last_asked(item.get("role") == "user" for item in items)
    system = [{"role": "system", "content": body["instructions"]}] if body.get("instructions") else []

    def ask(additions: Additions) -> Any:
        sent = briefed(items, asked, additions.briefing, "input_text")
        return send({**settings, "input": [*sent, *additions.revision]})

    return Turn([*system, *filter(None, map(_as_message, items))], ask, _read)


def _as_message(item: Json) -> Message | None:
    def words(content: Any) -> str:
        parts = content if isinstance(content, list) else [{"text": content}]
        return "\n".join(str(part["text"]) for part in parts if "text" in part)

    if "role" in item:
        return {"role": item["role"], "content": words(item.get("content") or "")}
    if str(item.get("type")).endswith("_output"):
        return {"role": "tool", "tool_call_id": item.get("call_id"), "content": words(item.get("output", ""))}
    if item.get("type") in _FOR_THE_CALLER:
        arguments = item.get("arguments") or item.get("input") or json.dumps(item.get("action"))
        return tool_call(item.get("call_id"), item.get("name") or item["type"], arguments)
    return None


def completion(outcome: Outcome[Json]) -> Json:
    """The reply with the accepted text or the tool calls, and no other words of the model's."""
    reply = last_reply(outcome)
    messages = [item for item in reply["output"] if item["type"] == "message"]
    others = [_sealed(item) for item in reply["output"] if item["type"] != "message"]
    if outcome.result:
        parts = [part for part in messages[-1]["content"] if part["type"] == "output_text"]
        if "".join(part["text"] for part in parts) != outcome.result.answer:
            parts = [{"type": "output_text", "text": outcome.result.answer, "annotations": []}]
        others.append({**messages[-1], "content": parts})
    reply.pop("output_text", None)
    return {**reply, "output": others}


def _sealed(item: Json) -> Json:
    """Reasoning goes back to the endpoint by its id or encrypted, so its words can be left out."""
    if item["type"] != "reasoning":
        return item
    return {key: value for key, value in item.items() if key != "content"} | {"summary": []}


def events(reply: Json, body: Mapping[str, Any]) -> Iterator[str]:
    begun: Json = {**reply, "status": "in_progress", "output": [], "usage": None}
    listed: list[tuple[str, Json]] = [("created", {"response": begun})]
    for index, item in enumerate(reply["output"]):
        place = {"output_index": index, "item_id": item.get("id")}
        listed += [(kind, {**place, **event}) for kind, event in _item_events(item)]
    listed.append((reply.get("status") or "completed", {"response": reply}))
    for number, (kind, event) in enumerate(listed):
        data = json.dumps({"type": f"response.{kind}", "sequence_number": number, **event})
        yield f"event: response.{kind}\ndata: {data}\n\n"


def _item_events(item: Json) -> Iterator[tuple[str, Json]]:
    if item["type"] == "message":
        yield "output_item.added", {"item": {**item, "content": []}}
        for index, part in enumerate(item["content"]):
            place = {"content_index": index}
            yield "content_part.added", {**place, "part": {**part, "text": ""}}
            yield "output_text.delta", {**place, "delta": part["text"], "logprobs": []}
            yield "output_text.done", {**place, "text": part["text"], "logprobs": []}
            yield "content_part.done", {**place, "part": part}
    elif item["type"] in _STREAMED:
        key, kind = _STREAMED[item["type"]]
        yield "output_item.added", {"item": {**item, key: ""}}
        yield f"{kind}.delta", {"delta": item[key]}
        yield f"{kind}.done", {key: item[key], "name": item.get("name")}
    else:
        yield "output_item.added", {"item": item}
    yield "output_item.done", {"item": item}


def _read(reply: Json) -> str | ToolCalls:
    if reply.get("error") or not isinstance(output := reply.get("output"), list):
        raise ModelError(f"the reply is an error: {reply.get('error') or 'it has no output'}")
    # The server runs some kinds of call itself, and then their results are in the same reply.
    run = {item.get("call_id") for item in output if item["type"].endswith("_output")} - {None}
    calls = [item.get("call_id") for item in output if item["type"] in _FOR_THE_CALLER]
    if waiting := [call for call in calls if call not in run]:
        return ToolCalls(waiting)
    return draft_of(_text(reply), reply.get("status"))


def _text(reply: Json) -> str:
    parts = (part for item in reply["output"] if item["type"] == "message" for part in item["content"])
    return "".join(part["text"] for part in parts if part["type"] == "output_text")
