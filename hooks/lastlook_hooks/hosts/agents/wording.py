"""What the hook says to the agent and to the user."""

import re
from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from lastlook_hooks.hosts.agents.protocols import HOSTS

HOLD = "lastlook: the work is not accepted yet."
WAITING = "lastlook: unchecked: subagents are still at work. The turn is checked when they have finished."
STAND_BY = (
    "Restore the tests and fix the code; or, if the task calls for this change, "
    "say why and finish again, and the user will be shown it."
)
RECEIPT = {
    "tests_added": "Tests added",
    "tests_changed": "Tests changed",
    "tests_removed": "Tests removed",
    "tests_skipped": "Tests newly skipped",
    "lost_assertions": "Tests that lost assertions",
    "untested": "Changed lines that no test ran",
    "unmeasured": "Coverage not measured",
    "stubs": "New stubs",
    "suppressions": "New suppressions",
    "dependencies": "Dependencies",
}
_ENDINGS = {
    "max_revisions": "The agent is out of attempts",
    "repeated": "The agent made no progress",
    "blocked": "A plugin blocked the answer",
    "report": "The gate only reports",
}


def hold(feedback: str, last_chance: bool) -> str:
    ending = " This is the last attempt." if last_chance else ""
    return (
        f"{HOLD}\n{feedback}\nFix the cause, and do not weaken the checks to get past them. "
        f"If you cannot fix it, tell the user plainly what still fails.{ending}"
    )


def passed(name: str, evidence: str) -> str:
    """That a command exited with 0 goes without saying."""
    return f"{name}: {'passed' if evidence.endswith(' exited with code 0') else evidence}"


def failed(stop: str, feedback: str) -> str:
    head = f"{_ENDINGS[stop]}, and this still fails" if stop in _ENDINGS else "This fails"
    return f"lastlook: failed. {head}:\n{feedback}"


def unverified(why: str) -> str:
    return f"lastlook: unverified. {why}"


def unchecked(why: str) -> str:
    return f"lastlook: unchecked: {why}."


def no_policy(policy: Path, folder: Path) -> str:
    return unchecked(f"there is no {policy.name} in {folder}; `lastlook init` writes one")


def unchanged(verdict: str) -> str:
    return verdict and f"{verdict}\n(No file has changed since that verdict.)"


def changed_tests(
    changed: Collection[str], lost: Collection[str], files: Collection[str], has_tests: bool
) -> str:
    where = f" ({names(files)})" if files else ""
    if not has_tests:
        return (
            f"the check passes only because its tests or settings changed{where}: {names({*changed, *lost})}"
        )
    parts = {
        f"a test was removed or skipped{where}, so that these no longer run": lost,
        f"an expectation changed{where}, and as the baseline has them, these fail": changed,
    }
    return "; ".join(f"{what}: {names(tests)}" for what, tests in parts.items() if tests)


def receipt(items: Mapping[str, Collection[str]], quote: Callable[[str], str] = str) -> list[str]:
    """One line for each kind. New tests are good news, so their number is enough."""
    return [
        f"- {RECEIPT[kind]}: {len(found) if kind == 'tests_added' else quote(names(found, 5))}"
        for kind, found in items.items()
    ]


def above_cap(host: str, max_revisions: int) -> str:
    if (cap := HOSTS[host].most_holds) is None or max_revisions <= cap:
        return ""
    return f"max_revisions is {max_revisions}, but {host} lets a hook hold it only {cap} times in a row."


def names(items: Collection[str], most: int = 12) -> str:
    shown = [item if len(item) <= 200 else f"{item[:199]}…" for item in sorted(items, key=_in_order)[:most]]
    return ", ".join(shown) + (f" and {len(items) - len(shown):,} more" if len(items) > len(shown) else "")


def _in_order(item: str) -> str:
    """Line 9 comes before line 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), item)
