"""Prompts, which live in files, and the tags that keep others' text apart from them."""

import json
import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

from lastlook._attempts import plain
from lastlook._errors import ModelError
from lastlook._fences import code_blocks

FOLDER = Path(__file__).parent / "prompts"
_TAGS = (
    "task|draft|facts|source|notes|established|undecided|criteria|earlier_draft|earlier_findings|findings"
    "|conversation|briefing|fields|user|assistant|feedback|tool_log"
)
_OUR_TAG = re.compile(rf"<(?=[\s/]{{0,20}}(?:{_TAGS})\b|\|)", re.IGNORECASE)


def prompt(name: str, /, **values: str) -> str:
    return _template(name).substitute(values)


@cache
def _template(name: str) -> Template:
    return Template((FOLDER / f"{name}.txt").read_text(encoding="utf-8").strip())


@cache
def dimensions() -> dict[str, str]:
    """The critic's default criteria, by name."""
    return tomllib.loads((FOLDER / "dimensions.toml").read_text(encoding="utf-8"))


def tagged(tag: str, text: str) -> str:
    """Text between tags. It can neither close them, nor open another of ours or a chat template's `<|`."""
    own = re.sub(rf"(?i)<(?=[\s/]{{0,20}}{re.escape(tag)}\b)", "&lt;", defused(text))
    return f"<{tag}>\n{own}\n</{tag}>"


def defused(text: str) -> str:
    return _OUR_TAG.sub("&lt;", text)


def tagged_facts(facts: Mapping[str, Any]) -> str:
    return tagged("facts", json.dumps(plain(facts), ensure_ascii=False))


def json_reply(reply: str) -> tuple[Any, str]:
    """The JSON of a reply, bare or in its one fence, and the words around that fence.

    JSON amid prose may be a mere quotation, and of two pieces either could be meant.
    """
    text, around = reply.strip(), ""
    if not text.startswith(("{", "[")) and len(blocks := list(code_blocks(text))) == 1 and blocks[0].closed:
        start, end = blocks[0].span
        text, around = blocks[0], f"{text[:start]} {text[end:]}"
    try:
        if "{" in around:
            raise ValueError("there is more JSON")
        return json.loads(text, object_pairs_hook=_unrepeated), around
    except (ValueError, RecursionError):
        raise ModelError("the reply is not one JSON object" if text else "the reply is empty") from None


def _unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(built := dict(pairs)) < len(pairs):
        raise ValueError("a key is repeated")
    return built


def json_object(**properties: Any) -> dict[str, Any]:
    """A schema in the strict form that structured output asks for."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
