"""The last resort: models review what the verifiers left open, in a context of their own."""

import hashlib
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from lastlook import _sources
from lastlook._attempts import Attempt, Check, Outcome
from lastlook._ballot import Ballot, Vote
from lastlook._calls import Steps
from lastlook._errors import ModelError
from lastlook._feedback import shorten
from lastlook._meter import Meter, estimate_tokens
from lastlook._models import Models, Request, Speaker
from lastlook._policy import Easy, Review
from lastlook._prompts import dimensions, prompt, tagged, tagged_facts
from lastlook._records import Draft, Finding
from lastlook._replies import text_of

_CACHED_VOTES = 1024
_MOST_DOUBTS = 60


class Critic:
    def __init__(self, models: Models, settings: Review) -> None:
        self._panel, self._triage, self._settings = models.critics, models.triage, settings
        self._votes: dict[tuple[int, bytes], Vote] = {}
        self._lock = threading.Lock()

    def review(
        self, draft: Draft, attempts: Sequence[Attempt], told: Mapping[str, str], meter: Meter
    ) -> Steps[Attempt]:
        """The last attempt, with the critic's check added. `told` is the writer's briefing and notes."""
        attempt, start = attempts[-1], time.monotonic()

        def concluded(outcome: Outcome, reason: str, findings: Sequence[Finding] = ()) -> Attempt:
            check = Check("critic", "critic", outcome, reason, tuple(findings), time.monotonic() - start)
            return replace(attempt, checks=(*attempt.checks, check))

        # Easy is a property of the request, so it is decided once: a revision cannot become easy.
        reviewed = any(c.kind == "critic" and c.outcome != "waived" for a in attempts for c in a.checks)
        if not (attempt.applied or reviewed) and (yield from self._easy(draft.task, meter)):
            return concluded("waived", "the request is easy")
        if not self._panel:
            return attempt

        request, ballot, cut = self._brief(draft, attempts, told)
        votes, problems = [], []
        for seat, member in enumerate(self._panel):
            try:
                votes.append((yield from self._vote(seat, member, request, ballot, meter)))
            except ModelError as error:
                problems.append(str(error))
        scores = {
            name: sum(v.scores[name] for v in votes) / len(votes) for name in ballot.scored.values() if votes
        }
        attempt = replace(attempt, scores=scores, cut=cut)

        clean = [vote for vote in votes if not vote.faults]
        tally = f"{len(clean)} of {len(self._panel)} found no fault" if self._panel[1:] else ""
        if len(clean) >= (self._settings.votes or len(self._panel) // 2 + 1):
            dissent = [replace(fault, severity="warning") for vote in votes for fault in vote.faults]
            remarks = [remark for vote in votes for remark in vote.remarks]
            return concluded("passed", tally or "found no fault", list(dict.fromkeys(dissent + remarks)))
        if faults := [fault for vote in votes for fault in vote.faults]:
            return concluded("failed", tally, list(dict.fromkeys(faults)))
        return concluded("error", f"the critic gave no review: {problems[0]}")

    def _easy(self, task: str, meter: Meter) -> Steps[bool]:
        if not task.strip():
            return False
        rules = self._settings.skip or Easy()
        if len(task) <= rules.max_chars or any(pattern.search(task) for pattern in rules.matches):
            return True
        if self._triage is None:
            return False
        request = Request(task, [{"role": "user", "content": prompt("triage", task=tagged("task", task))}])
        try:
            reply = yield from self._triage.asking(request, "triage", meter)
            return reply.strip(" \n.\"'*").lower() == "easy"
        except ModelError:
            return False

    def _brief(
        self, draft: Draft, attempts: Sequence[Attempt], told: Mapping[str, str]
    ) -> tuple[Request, Ballot, tuple[str, ...]]:
        attempt = attempts[-1]
        criteria = _criteria(attempt)
        facts, sources = dict(draft.facts), []
        if isinstance(facts.get("sources"), list | tuple):
            sources = facts.pop("sources")
        background, cut = _background(draft, sources, told, self._settings.context_tokens)
        passed = [f"- {check.name}: {check.reason}" for check in attempt.checks if check.outcome == "passed"]
        before, earlier = _last_review(attempts[:-1])
        sections = {
            "established": "\n".join(passed),
            "undecided": _doubts(attempt),
            "earlier_draft": before,
            "earlier_findings": "\n".join(f"{n}. {finding.message}" for n, finding in enumerate(earlier, 1)),
        }
        material = "\n".join(
            [
                tagged("task", draft.task),
                *([tagged_facts(facts)] if facts else []),
                *background,
                *(tagged(tag, text) for tag, text in sections.items() if text),
                tagged("draft", draft.text),
            ]
        )

        scored = {key: name for key, (name, _) in criteria.items()} if self._settings.scores else {}
        listed = "\n".join(f"- {key}: {wording}" for key, (_, wording) in criteria.items())
        instructions = [prompt("critic", criteria=tagged("criteria", listed))]
        if scored:
            instructions.append(prompt("critic_scores", names=", ".join(scored)))
        if earlier:
            instructions.append(prompt("critic_again"))
        messages = [
            {"role": "system", "content": "\n\n".join(instructions)},
            {"role": "user", "content": material},
        ]
        ballot = Ballot(draft, material, self._settings.severity, earlier, scored)
        return Request(draft.task, messages, draft.text), ballot, cut

    def _vote(
        self, seat: int, member: Speaker, request: Request, ballot: Ballot, meter: Meter
    ) -> Steps[Vote]:
        key = seat, hashlib.sha256(ascii((request.messages, ballot.draft.text)).encode()).digest()
        if vote := self._votes.get(key):
            return vote
        try:
            vote = ballot.read((yield from member.asking(request, "critic", meter, ballot.schema())))
        except ModelError as error:
            if not error.replied:
                raise
            system, material = request.messages
            # The problem may quote the reply, so only our own words before the colon go back.
            advice = prompt("critic_retry", problem=str(error).partition(":")[0])
            again = replace(
                request, messages=[system, {**material, "content": f"{material['content']}\n{advice}"}]
            )
            vote = ballot.read((yield from member.asking(again, "critic", meter, ballot.schema())))
        if self._settings.cache:
            with self._lock:
                self._votes[key] = vote
                if len(self._votes) > _CACHED_VOTES:
                    del self._votes[next(iter(self._votes))]
        return vote


def _background(
    draft: Draft, sources: Sequence[Any], told: Mapping[str, str], budget: int
) -> tuple[list[str], tuple[str, ...]]:
    """What the writer had, within the budget. What happened since the task must not be crowded out."""
    asked = max((i for i, message in enumerate(draft.messages) if message["role"] == "user"), default=-1)
    said = [(f"message {i}, {one['role']}", _words(one)) for i, one in enumerate(draft.messages, 1)]
    groups = [
        ("conversation", said[: max(asked, 0)]),
        ("conversation", said[asked + 1 :]),
        *((tag, [("as given to the writer", text)]) for tag, text in told.items() if text),
        ("source", [_sources.source(number, source) for number, source in enumerate(sources, 1)]),
    ]
    sizes = {i: sum(estimate_tokens(text) for _, text in group) for i, (_, group) in enumerate(groups)}
    shown: dict[int, list[str]] = {}
    cut: list[str] = []
    # The smallest first, each with an equal share of what is left.
    for place, index in enumerate(sorted(sizes, key=sizes.__getitem__)):
        share, (tag, group) = budget // (len(groups) - place), groups[index]
        texts, lost = _sources.fit(group, f"{draft.task}\n{draft.text}", share)
        shown[index], budget = [tagged(tag, text) for text in texts], budget - min(share, sizes[index])
        cut += lost
    return [text for index in sorted(shown) for text in shown[index]], tuple(cut)


def _words(message: Mapping[str, Any]) -> str:
    functions = (call.get("function") or call for call in message.get("tool_calls") or ())
    calls = (f"calls {function.get('name')} with {function.get('arguments')}" for function in functions)
    return "\n".join([text_of(message.get("content")), *calls]).strip()


def _doubts(attempt: Attempt) -> str:
    lines = []
    for check in (check for check in attempt.checks if check.outcome == "unsure"):
        if all(finding.message != check.reason for finding in check.findings):
            lines.append(f"- {check.name}: {check.reason}")
        for finding in check.findings[:_MOST_DOUBTS]:
            quote = attempt.text[slice(*finding.span)] if finding.span and not finding.file else ""
            place = f'"{shorten(quote, 300)}": ' if quote and quote not in finding.message else ""
            lines.append(f"- {check.name}: {place}{finding.message}")
        if check.findings[_MOST_DOUBTS:]:
            lines.append(f"- {check.name}: and all the rest of the draft")
    return "\n".join(lines)


def _criteria(attempt: Attempt) -> dict[str, tuple[str, str]]:
    """What was left open, and that alone: for the critic's key, the criterion's name and its wording."""
    defaults = dimensions()
    criteria = {}
    for number, name in enumerate(attempt.criteria or (() if attempt.applied else defaults), 1):
        known = name.lower() in defaults
        criteria[name.lower() if known else f"criterion_{number}"] = name, defaults.get(name.lower(), name)
    if any(check.outcome == "unsure" for check in attempt.checks):
        criteria["undecided"] = "undecided", prompt("critic_undecided")
    return criteria


def _last_review(attempts: Sequence[Attempt]) -> tuple[str, tuple[Finding, ...]]:
    """The last draft that the critic failed, and why."""
    for attempt in reversed(attempts):
        for check in attempt.checks:
            if check.kind == "critic" and check.outcome == "failed":
                return attempt.text, check.findings
    return "", ()
