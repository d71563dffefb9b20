"""A model's review of an exchange. A score counts only if its quote is really there."""

import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, StrictBool, ValidationError

from lastlook.host import Meter, Speaker, json_object, locate, shorten, tagged
from lastlook_hooks.plugins._learner import ask
from lastlook_hooks.plugins.retrospective.exchanges import Exchange, content, cut

DIMENSIONS = ("accuracy", "completeness", "logic", "fit")

_RULES = Path(__file__).with_name("review.txt").read_text(encoding="utf-8").strip()
_TEXT, _FLAG = {"type": "string"}, {"type": "boolean"}
_SCHEMA = json_object(
    intent_understood=_FLAG,
    tools_used_well=_FLAG,
    process=_TEXT,
    **dict.fromkeys(
        DIMENSIONS, json_object(quote=_TEXT, reason=_TEXT, score={"type": "integer", "enum": [1, 2, 3, 4, 5]})
    ),
    answer_fix=_TEXT,
    system_fix=json_object(kind={**_TEXT, "enum": ["prompt", "tool", "knowledge", "none"]}, text=_TEXT),
    lesson=_TEXT,
)


class _Score(BaseModel):
    quote: str
    reason: str = ""
    score: float = Field(ge=1, le=5, strict=True)


class _Fix(BaseModel):
    kind: Literal["prompt", "tool", "knowledge", "none"] = "none"
    text: str = ""


class _Review(BaseModel):
    intent_understood: StrictBool
    tools_used_well: StrictBool
    process: str = ""
    accuracy: _Score
    completeness: _Score
    logic: _Score
    fit: _Score
    answer_fix: str = ""
    system_fix: _Fix = _Fix()
    lesson: str = ""


def review(model: Speaker, exchange: Exchange, meter: Meter) -> dict[str, Any]:
    parts = {
        "conversation": "\n".join(f"{one['role']}: {cut(content(one))}" for one in exchange.messages),
        "task": exchange.question,
        "tool_log": exchange.logs,
        "draft": exchange.answer,
        "feedback": exchange.reaction,
        "facts": exchange.facts and json.dumps(exchange.facts, ensure_ascii=False, default=str),
    }
    shown = {tag: cut(text) for tag, text in parts.items() if text}
    material = "\n\n".join(tagged(tag, text) for tag, text in shown.items())
    return ask(model, _RULES, material, _SCHEMA, partial(_read, list(shown.values())), meter)


def written_up(record: Mapping[str, Any]) -> str:
    """A low scorer, as a page for the knowledge base."""
    reasons = (one["reason"] for one in record["scores"].values() if one["score"] < 4)
    again = record["regenerated"]
    sections = {
        "Question": record["question"],
        "Diagnosis": " ".join(dict.fromkeys([record["process"], *reasons])),
        "Better answer": again["answer"] or f"None passed the checks. {record['answer_fix']}",
        "Proposed fix": record["system_fix"]["text"] or record["answer_fix"],
    }
    return "\n\n".join(f"## {title}\n\n{shorten(text.strip(), 2400)}" for title, text in sections.items())


def _read(texts: list[str], reply: Any) -> dict[str, Any]:
    try:
        found = _Review.model_validate(reply).model_dump()
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise ValueError(f"{'.'.join(map(str, error['loc'])) or 'the reply'}: {error['msg']}") from None
    given = {name: found.pop(name) for name in DIMENSIONS}
    scores = {name: one for name, one in given.items() if any(locate(one["quote"], text) for text in texts)}
    if len(scores) * 2 <= len(given):
        raise ValueError("its quotes are not in the exchange")
    mean = sum(one["score"] for one in scores.values()) / len(scores)
    return {
        **found,
        "scores": scores,
        "unconfirmed": [name for name in given if name not in scores],
        "mean": mean,
    }
