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
    """Whether there is anything to check in a turn that changed no file. The engine judges a bad policy."""
    import yaml

    try:
        document = yaml.load(policy, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        listed = [
            entry if isinstance(entry, dict) else {"use": entry} for entry in document.get("verifiers") or ()
        ]
    except (yaml.YAMLError, AttributeError):
        return True
    on_text = (entry for entry in listed if not (entry.get("when") or checks_files(entry.get("use"), entry)))
    return bool(document.get("criteria") or document.get("plugins") or any(on_text))
