"""Having a model find what is worth keeping in a turn, and holding it to the user's words."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, StrictBool, ValidationError

from lastlook.host import Meter, Speaker, json_object, locate, tagged
from lastlook_hooks.plugins._learner import ask
from lastlook_hooks.plugins.memory.statements import MAX_NAME, key_of
from lastlook_verifiers.figures import read_figures, words

_RULES = Path(__file__).with_name("extraction.txt").read_text(encoding="utf-8").strip()
_MOST = 20
_TEXT = {"type": "string"}
_UPDATE = json_object(
    quote=_TEXT,
    field=_TEXT,
    value=_TEXT,
    action={**_TEXT, "enum": ["set", "add", "remove", "forget"]},
    days={"type": "integer"},
)
_SCHEMA = json_object(
    updates={"type": "array", "items": _UPDATE},
    same={"type": "array", "items": {"type": "array", "items": _TEXT}},
)
Turns = Sequence[Sequence[str]]


class Update(BaseModel):
    quote: str = Field(max_length=1000)
    field: str = Field(max_length=MAX_NAME, pattern=r"[\p{L}\p{N}]|^\*$")
    value: StrictBool | int | float | str | list[str] | None = None
    action: Literal["set", "add", "remove", "forget"] = "set"
    days: float | None = Field(None, ge=0, le=36500)


@dataclass
class Found:
    updates: list[tuple[Any, str, bool]] = field(default_factory=list)
    """Each with the user's turn that holds its quote, and whether that is the last one."""
    forget: list[str] = field(default_factory=list)
    same: list[list[str]] = field(default_factory=list)
    refused: list[dict[str, str]] = field(default_factory=list)


def extract(model: Speaker, turns: Turns, known: Mapping[str, Any]) -> Found:
    shown = json.dumps({name: str(value)[:100] for name, value in known.items()}, ensure_ascii=False)
    material = "\n\n".join([tagged("fields", shown), *(tagged(role, text) for role, text in turns)])
    return ask(model, _RULES, material, _SCHEMA, partial(_read, turns, known), Meter())


def _read(turns: Turns, known: Mapping[str, Any], reply: Any) -> Found:
    if not isinstance(reply, dict) or not isinstance(reply.get("updates"), list):
        raise ValueError("it has no list of updates")
    found = Found()
    for item in reply["updates"][:_MOST]:
        try:
            _take(Update.model_validate(item), turns, found)
        except ValueError as error:
            why = "it is malformed" if isinstance(error, ValidationError) else str(error)
            name = item.get("field") if isinstance(item, dict) else None
            found.refused.append({"field": str(name or "")[:MAX_NAME], "why": why})
    names = [*known, *(update.field for update, _, _ in found.updates)]
    for pair in reply["same"][:_MOST] if isinstance(reply.get("same"), list) else ():
        if isinstance(pair, list) and pair[1:] and all(name in names for name in pair):
            found.same.append(pair)
    return found


def _take(update: Update, turns: Turns, found: Found) -> None:
    """Raises ValueError with the reason to refuse it."""
    spoken = [(at, text) for at, (role, text) in enumerate(turns) if role == "user"]
    places = [(at, text[slice(*span)]) for at, text in spoken if (span := locate(update.quote, text))]
    if not places:
        raise ValueError("its quote is not in the user's words")
    at, update.quote = places[-1]
    latest = at == len(turns) - 1
    if update.action == "forget":
        # Forgetting cannot be undone, and a small model may choose any action.
        if not re.search(f"(?i){words('learning').pattern('forgetting')}", turns[at][1]):
            raise ValueError("the user did not ask to have it forgotten")
        found.forget += [update.field] if latest else []
        return
    # A small model takes these from the prompt. Unrelated facts would replace each other under one.
    if update.field == "*" or key_of(update.field) in words("learning").phrases("no_field"):
        raise ValueError("its field's name says nothing")
    if isinstance(update.value, str):
        update.value = update.value.strip().rstrip(".\u3002")
    if update.value in (None, "", []) or len(value := str(update.value)) > 1000:
        raise ValueError("its value is empty or too long")
    # Words may be the model's own, as "vegetarian" is. A figure must have been said, or agreed to.
    exchange = "\n".join(text for _, text in turns[max(at - 1, 0) : at + 1])
    stated = {reading for figure in read_figures(exchange) for reading in figure.readings}
    if any(stated.isdisjoint(figure.readings) for figure in read_figures(value)) and not _said(
        value, exchange
    ):
        raise ValueError("its value has a figure that nobody said")
    found.updates.append((update, turns[at][1], latest))


def _said(value: str, text: str) -> bool:
    """Word for word, and not as a part of a longer figure."""
    return bool(re.search(rf"(?i)(?<![\d.,]){re.escape(value)}(?![.,]?\d|[a-z])", text))
