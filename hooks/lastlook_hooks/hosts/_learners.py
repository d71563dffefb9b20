"""The plugins that learn, as a policy sets them up."""

from typing import Any

from lastlook.host import Policy, options_of
from lastlook_hooks.plugins.cache import Cache
from lastlook_hooks.plugins.lessons import Lessons
from lastlook_hooks.plugins.memory import Memory
from lastlook_hooks.plugins.retrospective import Retrospective

LEARNERS = {"memory": Memory, "lessons": Lessons, "retrospective": Retrospective, "cache": Cache}


def of_policy(kind: str, policy: Policy) -> Any:
    """With the options of its entry, or with its defaults if the policy has none. Not opened yet."""
    entry = next((entry for entry in policy.plugins if entry.target == kind), None)
    if entry is None:
        return LEARNERS[kind]()
    options = options_of(LEARNERS[kind], entry)
    try:
        return LEARNERS[kind](**options)
    except ValueError as error:
        raise entry.source.error(f"plugin '{kind}': {error}") from None
