"""What lists show of a run and what searches find it by, kept beside it so that neither reads its drafts."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from lastlook.host import shorten

Ending = Literal["waiting", "passed", "held", "approved", "edited", "overridden", "rejected"]
ENDINGS: dict[Ending, str] = {
    "waiting": "waiting",
    "passed": "passed",
    "held": "not accepted",
    "approved": "approved",
    "edited": "approved after an edit",
    "overridden": "approved by an override",
    "rejected": "rejected",
}

_CUSTOMER = ("customer", "customer_name", "name", "recipient")
_REFERENCE = ("reference", "invoice_number", "invoice", "invoices", "number")
_SEARCHED = 20_000
"""Characters of the facts, of the task and of the text."""


def latest(run: Mapping[str, Any]) -> dict[str, Any]:
    """The result that a decision is about: of the last edit, or else of the run."""
    results: list[dict[str, Any]] = run.get("edits") or [run["result"]]
    return results[-1]


def listing(run: Mapping[str, Any]) -> dict[str, Any]:
    """The columns `ending`, `summary` and `words`."""
    now, facts, decision = latest(run), run["facts"] or {}, run.get("decision") or {}
    lines = {
        "customer": _named(facts, _CUSTOMER) or run["user"],
        "reference": _named(facts, _REFERENCE) or run["run_id"],
        "task": run["task"],
        "excerpt": now.get("text"),
        "reason": now.get("reason"),
        "by": decision.get("by"),
        "note": decision.get("note"),
    }
    summary = {key: shorten(" ".join((line or "")[:1000].split()), 240) for key, line in lines.items()}
    searched = [run["id"], run["user"], run["run_id"], " ".join(_values(facts)), run["task"], now.get("text")]
    words = "\n".join(part[:_SEARCHED] for part in (*searched, summary["by"], summary["note"]) if part)
    return {
        "ending": _ending(run),
        "summary": {**summary, "status": now["status"]},
        "words": words.casefold(),
    }


def _ending(run: Mapping[str, Any]) -> Ending:
    decision, now = run.get("decision"), latest(run)
    if not decision:
        return "waiting" if run["waiting"] else "passed" if now["accepted"] else "held"
    if decision["action"] == "reject":
        return "rejected"
    if not now["accepted"]:
        return "overridden"
    return "approved" if now["text"] == run["result"]["text"] else "edited"


def _named(value: Any, keys: tuple[str, ...]) -> str:
    """The first of these facts, or of the same ones within it: `customer.name`, `invoices.number`."""
    if isinstance(value, Mapping):
        return next((found for key in keys if (found := _named(value.get(key), keys))), "")
    if isinstance(value, list):
        return ", ".join(filter(None, (_named(item, keys) for item in value[:20])))
    return "" if value is None else str(value)


def _values(value: Any) -> Iterator[str]:
    if isinstance(value, Mapping | list):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _values(item)
    elif value is not None:
        yield str(value)
