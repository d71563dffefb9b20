"""What can be told of a policy without loading the engine."""

from collections.abc import Mapping
from typing import Any

DEADLINE = 1800
"""Seconds for all the checks at one stop, where the policy sets no `deadline`."""
PROGRAMS = ("pytest", "command")
"""The verifiers that run a program in the workspace."""


def checks_files(name: object, options: Mapping[str, Any]) -> bool:
    """Whether an entry looks at the workspace alone, and never at the answer's text."""
    return bool(options.get("files")) or (name in PROGRAMS and not options.get("target"))


def reads_answers(policy: bytes) -> bool:
    """Whether there is anything to check in a turn that changed no file."""
    document, listed = _outline(policy)
    on_text = (entry for entry in listed if not (entry.get("when") or checks_files(entry.get("use"), entry)))
    return bool(document.get("criteria") or document.get("plugins") or any(on_text))


def may_brief(policy: bytes) -> bool:
    """Whether a verifier or a plugin may have something to tell the agent beforehand."""
    document, listed = _outline(policy)
    on_text = (e for e in listed if e.get("use") != "changes" and not checks_files(e.get("use"), e))
    return bool(document.get("plugins") or any(on_text))


def _outline(policy: bytes) -> tuple[Mapping[str, Any], list[Mapping[str, Any]]]:
    """A bad policy is given one entry that reads the answer, so that the engine is asked what is wrong."""
    import yaml

    try:
        document = yaml.load(policy, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        return document, [e if isinstance(e, dict) else {"use": e} for e in document.get("verifiers") or ()]
    except (yaml.YAMLError, AttributeError):
        return {}, [{"use": ""}]
