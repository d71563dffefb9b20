"""OpenAI's chat completions as plain JSON: a request as a turn, and its outcome as a reply or a stream."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from lastlook import BadInput
from lastlook.host import ModelError, conversation, draft_of
from lastlook_hooks.hosts.frameworks._turn import (
    Additions,
    Message,
    Outcome,
    ToolCalls,
    Turn,
    last_asked,
    summary,
)

Json = dict[str, Any]


def turn(body: Mapping[str, Any], send: Callable[[Json], Any]) -> Turn[Json]:
    """`send`, sync or async, posts a request and gives the parsed reply. It is never asked for a stream."""
    if body.get("n") not in (None, 1):
        raise BadInput("a checked completion has one choice: leave out 'n', and ask once for each answer")
    if "audio" in (body.get("modalities") or ()):
        raise BadInput("a spoken answer cannot be checked: leave 'audio' out of 'modalities'")
    messages = conversation(body.get("messages"))
    settings = {key: value for key, value in body.items() if key not in ("stream", "stream_options")}
    asked = last_asked(message["role"] == "user" for message in messages)

    def ask(additions: Additions) -> Any:
        sent = briefed(messages, asked, additions.briefing, "text")
        return send({**settings, "messages": [*sent, *additions.revision]})

    return Turn(messages, ask, _read)


def completion(outcome: Outcome[Json]) -> Json:
    """The reply to pass on: the accepted text or the tool calls, and no other words of the model's."""
    reply = last_reply(outcome)
    choice = reply["choices"][0]
    said, answer = choice["message"], outcome.result and outcome.result.answer
    message = {"role": "assistant", "content": answer}
    intact = answer is not None and answer == said.get("content")
    if intact:
        message |= {key: said[key] for key in ("annotations",) if key in said}
    elif answer is None:
        message |= {key: said[key] for key in ("tool_calls", "function_call") if said.get(key)}
        message |= _sealed_reasoning(said)
    # Log probabilities spell out the text as it was, and some servers add fields that repeat it.
    logprobs = choice.get("logprobs") if intact and message.keys() >= {k for k in said if said[k]} else None
    ending = {"finish_reason": choice.get("finish_reason"), "logprobs": logprobs}
    return {**reply, "choices": [{"index": 0, "message": message, **ending}]}


def _sealed_reasoning(said: Json) -> Json:
    """What an endpoint wants back with a tool's result: the field, but blank, and what is encrypted."""
    sealed = [one for one in said.get("reasoning_details") or () if one.get("type") == "reasoning.encrypted"]
    blank = {"reasoning_content": ""} if "reasoning_content" in said else {}
    return blank | ({"reasoning_details": sealed} if sealed else {})


def events(reply: Json, body: Mapping[str, Any]) -> Iterator[str]:
    """A whole completion as the server-sent events of the stream that `body` asked for."""
    (choice,) = reply["choices"]
    delta = dict(choice["message"])
    if calls := delta.get("tool_calls"):
        delta["tool_calls"] = [{**call, "index": index} for index, call in enumerate(calls)]
    head = {**reply, "object": "chat.completion.chunk", "usage": None}
    pieces: tuple[Json, ...] = (
        {"delta": delta, "logprobs": choice.get("logprobs"), "finish_reason": None},
        {"delta": {}, "finish_reason": choice.get("finish_reason") or "stop"},
    )
    chunks = [{**head, "choices": [{"index": 0, **piece}]} for piece in pieces]
    if (body.get("stream_options") or {}).get("include_usage"):
        chunks.append({**head, "choices": [], "usage": reply.get("usage")})
    for data in (*map(json.dumps, chunks), "[DONE]"):
        yield f"data: {data}\n\n"


def last_reply(outcome: Outcome[Json]) -> Json:
    """A copy, with the usage of all the replies, and the status if it is an answer."""
    reply = dict(outcome.replies[-1])
    if usages := [each["usage"] for each in outcome.replies if each.get("usage")]:
        reply["usage"] = _total(usages)
    if outcome.result:
        reply["lastlook"] = summary(outcome.result)
    return reply


def briefed(messages: list[Message], asked: int, briefing: str, part_type: str) -> list[Message]:
    """The messages, with the briefing after the words of the one at index `asked`."""
    if not briefing:
        return messages
    if asked < 0:
        return [*messages, {"role": "user", "content": briefing.lstrip()}]
    said = messages[asked].get("content") or ""
    content = said + briefing if isinstance(said, str) else [*said, {"type": part_type, "text": briefing}]
    return [*messages[:asked], {**messages[asked], "content": content}, *messages[asked + 1 :]]


def _read(reply: Json) -> str | ToolCalls:
    match reply:
        case {"choices": [{"message": {"tool_calls": [_, *_] as calls}}, *_]}:
            return ToolCalls([call.get("id") for call in calls])
        case {"choices": [{"message": {"function_call": {"name": _}}}, *_]}:
            return ToolCalls([])
        case {"error": error} if error:
            raise ModelError(f"the reply is an error: {error}")
    return draft_of(reply)


def _total(usages: Sequence[Any]) -> Any:
    """Counts are added up, at any depth."""
    if all(isinstance(usage, dict) for usage in usages):
        return {key: _total([usage[key] for usage in usages if key in usage]) for key in usages[-1]}
    return sum(usages) if all(type(usage) in (int, float) for usage in usages) else usages[-1]
