"""The body of an alert, from the policy's template."""

from collections.abc import Mapping
from string import Template
from typing import Any

from lastlook.host import shorten, suggest

NAMES = ("id", "tenant", "conversation_id", "mean", "question", "answer", "answer_fix", "system_fix")
DEFAULT = {name: f"${name}" for name in NAMES}
# Slack and Feishu read <!channel> and <at user_id="all"> in a message as commands.
_INERT = str.maketrans("<>", "‹›")


def values_of(tenant: str, record: Mapping[str, Any]) -> dict[str, Any]:
    given = {**record, "tenant": tenant, "system_fix": record["system_fix"]["text"]}
    texts = {name: shorten(str(given[name]), 500).translate(_INERT) for name in NAMES}
    return {**texts, "mean": round(record["mean"], 2)}


def filled(template: Any, values: Mapping[str, Any]) -> Any:
    """Values go into the template's strings, not into its JSON text, so none can change its shape."""
    if isinstance(template, Mapping):
        return {key: filled(item, values) for key, item in template.items()}
    if isinstance(template, list):
        return [filled(item, values) for item in template]
    if not isinstance(template, str):
        return template
    for name in Template(template).get_identifiers():
        if name not in NAMES:
            raise ValueError(f"the webhook's body names ${name}; {suggest(name, NAMES)}")
    return values["mean"] if template == "$mean" else Template(template).safe_substitute(values)
