"""The conversation, in OpenAI's form, from the log that an agent keeps of it."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import Any

from lastlook_hooks.hosts.agents import wording
from lastlook_hooks.hosts.agents.protocols import NOTIFICATION

Message = dict[str, Any]
_TAIL_BYTES = 2**21


def messages(path: Path | None, task: str, answer: str | None) -> list[Message]:
    """What the answer replies to. The user's last message is the task, whatever the host has sent since."""
    told = [message for message, _ in _read(path) if not _is_ours(message)]
    if told and told[-1] == {"role": "assistant", "content": answer}:
        told.pop()
    asked = next((message["content"] for message in reversed(told) if message["role"] == "user"), "")
    return told if task.strip() in asked else [*told, {"role": "user", "content": task}]


def last_answer(path: Path | None, since: float) -> str | None:
    """For a host that sends none. Its log may lag, and an answer from before `since` is another stop's."""
    for message, stamp in list(_read(path))[-1:]:
        with suppress(ValueError):
            is_final = message["role"] == "assistant" and "tool_calls" not in message
            return (
                message["content"] if is_final and datetime.fromisoformat(stamp).timestamp() > since else None
            )
    return None


def _is_ours(message: Message) -> bool:
    text = message["content"]
    return message["role"] == "user" and (wording.HOLD in text or text.lstrip().startswith(NOTIFICATION))


def _read(path: Path | None) -> Iterator[tuple[Message, str]]:
    """Each message of the log's end, with its time. A line in a form that we do not know is passed over."""
    if path is None or not path.is_file():
        return
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - _TAIL_BYTES, 0))
        lines = file.read().splitlines()
    read: dict[object, list[tuple[Message, str]]] = {}
    for number, line in enumerate(lines):
        with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
            entry = json.loads(line)
            # Gemini CLI writes an entry again, under its id, as it grows.
            read[entry.get("id", number)] = [
                (one, str(entry.get("timestamp"))) for one in _messages_of(entry)
            ]
    yield from chain.from_iterable(read.values())


def _messages_of(entry: Mapping[str, Any]) -> Iterator[Message]:
    match entry:
        case {"isMeta": True} | {"isSidechain": True}:
            pass
        case {"message": {"role": "toolResult", "toolCallId": call, "content": content}}:  # pi
            yield _result(call, content)
        case {"message": {"role": "user" | "assistant" as role, "content": content}}:  # Claude Code and pi
            parts = content if isinstance(content, list) else []
            yield from (
                _result(p["tool_use_id"], p.get("content")) for p in parts if p["type"] == "tool_result"
            )
            calls = (p for p in parts if p["type"] in ("tool_use", "toolCall"))
            yield from _said(
                role, content, *((p["id"], p["name"], p.get("input", p.get("arguments"))) for p in calls)
            )
        case {
            "payload": {"type": "message", "role": "user" | "assistant" as role, "content": content}
        }:  # Codex
            yield from _said(role, content)
        case {
            "payload": {"type": "function_call" | "custom_tool_call", "call_id": call, "name": name, **rest}
        }:
            yield from _said("assistant", "", (call, name, rest.get("arguments", rest.get("input"))))
        case {"payload": {"call_id": call, "output": content}}:
            yield _result(call, content)
        case {"role": "user" | "assistant" as role, "message": {"content": content}}:  # Cursor
            yield from _said(role, content)
        case {"type": "user", "content": content}:  # Gemini CLI
            yield from _said("user", content)
        case {"type": "gemini", "content": content, **rest}:
            made = rest.get("toolCalls") or ()
            yield from _said("assistant", content, *((p["id"], p["name"], p.get("args")) for p in made))
            for one in made:
                replies = [
                    p["functionResponse"]["response"] for p in one["result"] or () if "functionResponse" in p
                ]
                yield _result(one["id"], "\n".join(str(text) for reply in replies for text in reply.values()))
        case {"type": "user.message" | "assistant.message" as kind, "data": data}:  # Copilot
            calls = ((p["toolCallId"], p["name"], p.get("arguments")) for p in data.get("toolRequests") or ())
            yield from _said(kind.partition(".")[0], data["content"], *calls)
        case {"type": "tool.execution_complete", "data": data}:
            yield _result(
                data["toolCallId"], (data.get("result") or {}).get("content") or str(data.get("error", ""))
            )


def _said(role: str, content: Any, *calls: tuple[str, str, Any]) -> Iterator[Message]:
    requests = [
        {
            "id": call,
            "type": "function",
            "function": {"name": name, "arguments": given if isinstance(given, str) else json.dumps(given)},
        }
        for call, name, given in calls
    ]
    if (text := _text(content)) or requests:
        yield {"role": role, "content": text} | ({"tool_calls": requests} if requests else {})


def _result(call: str, content: Any) -> Message:
    return {"role": "tool", "tool_call_id": call, "content": _text(content)}


def _text(content: Any) -> str:
    return (
        content
        if isinstance(content, str)
        else "\n".join(part["text"] for part in content or () if "text" in part)
    )
