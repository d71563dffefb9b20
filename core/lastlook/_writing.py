"""Asking for a draft, and for its revision."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from lastlook._attempts import Result
from lastlook._calls import Steps
from lastlook._errors import BadInput, ModelError
from lastlook._meter import Meter
from lastlook._models import Request, Speaker
from lastlook._prompts import json_object, json_reply, prompt, tagged
from lastlook._records import Edit
from lastlook._replies import Message, text_of
from lastlook._rules import apply_edits

Task = str | Sequence[Mapping[str, Any]]

_LONG = 2000
"""Characters from which edits are asked for: below it, they cost about as much as the whole text."""
_EDITS = json_object(
    edits={"type": "array", "items": json_object(find={"type": "string"}, replace={"type": "string"})}
)


def conversation(task: Any) -> list[Message]:
    """A task as messages of our own: the caller's are never changed."""
    if isinstance(task, str):
        return [{"role": "user", "content": task}]
    if (
        not isinstance(task, Sequence)
        or not task
        or not all(isinstance(m, Mapping) and "role" in m for m in task)
    ):
        raise BadInput("a task is text, or a list of messages such as {'role': 'user', 'content': ...}")
    return [copy.deepcopy(dict(message)) for message in task]


def question(messages: Sequence[Message]) -> str:
    """What the user last asked."""
    return next((text_of(m.get("content")) for m in reversed(messages) if m["role"] == "user"), "")


def first_request(
    messages: list[Message], facts: Mapping[str, Any], brief: str, system: str | None
) -> Request:
    """The brief goes after the user's words, so that a cached prefix of the prompt survives."""
    task = question(messages)
    if system and not any(message["role"] in ("system", "developer") for message in messages):
        messages = [{"role": "system", "content": system}, *messages]
    return Request(task, _extended(messages, brief) if brief else messages, facts=facts)


def _extended(messages: list[Message], more: str) -> list[Message]:
    *earlier, last = messages
    if last["role"] == "user" and isinstance(last.get("content"), str):
        return [*earlier, {**last, "content": f"{last['content']}\n\n{more}"}]
    return [*messages, {"role": "user", "content": more}]


def write(writer: Speaker, first: Request, meter: Meter) -> Steps[str | ModelError]:
    try:
        return (yield from writer.asking(_followed(first), "writer", meter))
    except ModelError as error:
        return error


def revise(
    reviser: Speaker, first: Request, result: Result, meter: Meter, *, afresh: bool, by_edits: bool
) -> Steps[str | ModelError]:
    request = replace(first, draft=result.text, feedback=result.feedback)
    # A fault with no place is one of structure, or something missing: that takes a rewrite.
    placed = all(fault.span and not fault.file for fault in result.attempt.faults)
    if by_edits and not afresh and placed and len(result.text) >= _LONG:
        try:
            asked = _followed(request, prompt("edit", findings=tagged("findings", result.feedback)))
            return _edited(result.text, (yield from reviser.asking(asked, "reviser", meter, _EDITS)))
        except ModelError:
            meter.progress("the edits did not apply")
    if afresh:
        asked = _followed(replace(request, messages=_extended(first.messages, result.instruction)))
    else:
        asked = _followed(request, result.instruction)
    try:
        return (yield from reviser.asking(asked, "reviser", meter))
    except ModelError as error:
        return error


def noted(notes: Sequence[str]) -> str:
    return prompt("notes", notes=tagged("notes", "\n\n".join(notes)))


def _followed(request: Request, instruction: str | None = None) -> Request:
    """A copy, since agents append to the messages that they are given, with the last draft and its faults."""
    messages = copy.deepcopy(request.messages)
    if instruction:
        messages += [
            {"role": "assistant", "content": request.draft},
            {"role": "user", "content": instruction},
        ]
    return replace(request, messages=messages, facts=copy.deepcopy(request.facts))


def _edited(draft: str, reply: str) -> str:
    """The draft with all of the reply's edits made, or a ModelError if any cannot be."""
    parsed, _ = json_reply(reply)
    listed = parsed.get("edits") if isinstance(parsed, dict) else None
    edits = set()
    for item in listed if isinstance(listed, list) else ():
        match item:
            case {"find": str(old), "replace": str(new)} if old and draft.count(old) == 1:
                start = draft.index(old)
                edits.add(Edit((start, start + len(old)), new))
            case _:
                raise ModelError("an edit does not name one place in the draft")
    ordered = sorted(edits)
    overlap = any(a.span[1] > b.span[0] for a, b in pairwise(ordered))
    if overlap or (text := apply_edits(draft, ordered)) == draft:
        raise ModelError("the edits overlap, or change nothing")
    return text
