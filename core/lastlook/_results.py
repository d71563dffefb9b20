"""Putting a result into words: for the writer, for the caller and for a reader."""

from collections.abc import Sequence
from dataclasses import replace

from lastlook._attempts import Attempt, Result, Step, Stop, Usage
from lastlook._feedback import shorten, summarise
from lastlook._policy import Rules
from lastlook._prompts import prompt, tagged
from lastlook._rules import blocked


def conclude(
    attempts: Sequence[Attempt], attempt: Attempt, stop: Stop, step: Step, rules: Rules, usage: Usage
) -> Result:
    """The result that describes one of the attempts."""
    status, findings = attempt.status, tuple(attempt.findings)
    result = Result(
        status, stop, status in rules.accept, attempt, findings, tuple(attempts), usage, step=step
    )
    if result.accepted:
        return result
    faults = summarise(attempt.faults)
    feedback = "" if blocked(attempt) else faults
    wording = "afresh" if rules.revision == "afresh" else "revise" if status == "failed" else "doubts"
    heading = rules.notice if isinstance(rules.notice, str) else "This answer did not pass its checks:"
    return replace(
        result,
        feedback=feedback,
        instruction=feedback and prompt(wording, findings=tagged("findings", feedback)),
        reason=" ".join(_reason(result).split()),
        notice=f"{heading}\n{faults}" if rules.notice and faults and status == "failed" else "",
    )


def _reason(result: Result) -> str:
    attempt = result.attempt
    if error := result.attempts[-1].error:
        return shorten(error, 600)
    if result.status in ("reviewed", "unchecked", "verified"):
        return f"the policy does not accept an answer that is {result.status}"
    if not attempt.left_open:
        return shorten(result.findings[0].message, 600)
    if attempt.criteria:
        return "the policy has criteria, and there is no critic to judge them"
    if doubts := attempt.faults:
        others = f" (and {len(doubts) - 1} more)" if doubts[1:] else ""
        return (
            f"{shorten(doubts[0].message, 450).rstrip('.')}{others}. To get further, reword what is open, "
            "or name a model in the policy's `models.critic` to read it."
        )
    return "no verifier applied to this draft, and there is no critic"
