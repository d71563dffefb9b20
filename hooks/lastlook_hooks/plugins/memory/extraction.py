"""Having a model find what is worth keeping in a turn, and holding it to the user's words."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field, StrictBool, ValidationError

from lastlook.host import Meter, Speaker, json_object, locate, tagged
from lastlook_hooks.plugins._learner import ask
from lastlook_hooks.plugins.memory.statements import MAX_NAME
from lastlook_hooks.storage.store.search import terms
from lastlook_verifiers.figures import read_figures

_RULES = Path(__file__).with_name("extraction.txt").read_text(encoding="utf-8").strip()
_MOST = 20
_NO_NAMES = ("user", "assistant", "field", "fields", "value", "quote", "用户")
"""A small model takes these from the prompt. Unrelated facts would replace each other under one."""
_TEXT = {"type": "string"}
_UPDATE = json_object(
    quote=_TEXT,
    field=_TEXT,
    value=_TEXT,
    action={**_TEXT, "enum": ["set", "add", "remove"]},
    days={"type": "integer"},
)
_SCHEMA = json_object(updates={"type": "array", "items": _UPDATE})


class Update(BaseModel):
    quote: str = Field(max_length=1000)
    field: str = Field(max_length=MAX_NAME, pattern=r"[\p{L}\p{N}]")
    value: StrictBool | int | float | str | list[str]
    action: Literal["set", "add", "remove"] = "set"
    days: float | None = Field(None, ge=0, le=36500)


class Found(NamedTuple):
    update: Update
    turn: str
    latest: bool
    """Whether it is from the last thing that the user said."""


def extract(model: Speaker, turns: Sequence[Sequence[str]], known: Mapping[str, Any]) -> list[Found]:
    shown = json.dumps({name: str(value)[:100] for name, value in known.items()}, ensure_ascii=False)
    material = "\n\n".join([tagged("fields", shown), *(tagged(role, text) for role, text in turns)])
    said = [text for role, text in turns if role == "user"]
    return ask(model, _RULES, material, _SCHEMA, partial(_read, said), Meter())


def _read(said: list[str], reply: Any) -> list[Found]:
    if not isinstance(reply, dict) or not isinstance(reply.get("updates"), list):
        raise ValueError("it has no list of updates")
    found = []
    for item in reply["updates"][:_MOST]:
        try:
            update = Update.model_validate(item)
        except ValidationError:
            continue
        if update.field.strip().casefold() in _NO_NAMES:
            continue
        if isinstance(update.value, str):
            update.value = update.value.strip().rstrip(".。")
        places = [(index, span) for index, text in enumerate(said) if (span := locate(update.quote, text))]
        if places and _supports(quote := said[places[-1][0]][slice(*places[-1][1])], update):
            index = places[-1][0]
            found.append(
                Found(update.model_copy(update={"quote": quote}), said[index], index == len(said) - 1)
            )
    return found


def _supports(quote: str, update: Update) -> bool:
    """A true quote is no evidence for an invented value: its figures and most words must be there."""
    if isinstance(update.value, bool):
        return not set(terms(update.field)).isdisjoint(terms(quote))
    stated = {value for figure in read_figures(quote) for value in figure.readings}
    for item in map(str, update.value if isinstance(update.value, list) else [update.value]):
        figures, rest = read_figures(item), item
        if len(item) > 500 or any(stated.isdisjoint(figure.readings) for figure in figures):
            if not re.search(rf"(?<![\d.,]){re.escape(item[:500])}(?![.,]?\d)", quote):
                return False
            continue
        for figure in reversed(figures):
            rest = f"{rest[: figure.span[0]]} {rest[figure.span[1] :]}"
        words, present = terms(rest), terms(quote)
        shared = sum(word in present or (not word.isascii() and word in quote) for word in words)
        verbatim = item.strip() and locate(item, quote) and not words
        if not (shared * 2 > len(words) or verbatim or (figures and len(words) <= 1)):
            return False
    return update.value != []
