"""One look by the gate at an agent's work, and what the agent and the user are told."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from lastlook import Attempt, BadInput, CannotCheck, Check, Draft, Finding, Gate, PolicyError, Result, Verdict
from lastlook.host import Meter, Policy, Use, decode, parse_facts, shorten, summarise
from lastlook_hooks.hosts.agents import copies, entries, state, wording
from lastlook_hooks.hosts.agents.changes import Changes
from lastlook_hooks.hosts.agents.checks import Checked, Checks, as_entry, named
from lastlook_hooks.hosts.agents.protocols import HOSTS
from lastlook_hooks.hosts.agents.receipt import Receipt
from lastlook_hooks.hosts.agents.runs import Run, Runs
from lastlook_hooks.hosts.agents.session import Turn
from lastlook_hooks.hosts.agents.settings import AgentSettings
from lastlook_hooks.hosts.agents.workspace import Workspace

_ROOM = 7000
"""Characters for the findings of all checks. Claude Code cuts a hook's output at 10,000."""
_GRACE_SECONDS = 15
"""A run that meets the deadline is ended first, so that what was found before it is still reported."""


class Work(NamedTuple):
    tree: str | None
    text: str | None
    """The agent's account of it, if the host passes that on."""
    messages: list[dict[str, Any]] = []  # noqa: RUF012
    idle: bool = False
    """No file has changed since the agent was last let go."""
    may_hold: bool = False
    unchanged: bool = False
    """The agent was held for these very files."""
    host: str = ""


class Ruling(NamedTuple):
    reason: str = ""
    """For the agent, which is held."""
    notice: str = ""
    """For the user: the verdict."""
    result: Result | None = None
    receipt: dict[str, list[str]] = {}  # noqa: RUF012
    notes: tuple[str, ...] = ()
    settled: bool = False
    """The work has been judged and shown to the user, and is the baseline of the next turn."""


def brief(here: Workspace, source: bytes, task: str) -> str:
    """What the verifiers of the answer, and the plugins, tell a writer. A bad policy shows at the stop."""
    try:
        policy = _parse(here, source)
        on_text = [e for e in policy.verifiers if not entries.checks_files(e.target, e.options)]
        with Gate.from_policy(replace(policy, verifiers=tuple(on_text))) as gate:
            return gate.start(task, facts=_facts(here), workspace=here.folder).brief()
    except BadInput:
        return ""


def judge(here: Workspace, source: bytes, work: Work) -> Ruling:
    """Raises BadInput where the policy or the facts cannot be used."""
    try:
        policy, doubt = _usable(_parse(here, source)), ""
    except PolicyError as error:
        if not here.policy.is_file() or (repaired := here.policy.read_bytes()) == source:
            raise
        # A policy that never loaded guarded nothing. But the work may also have taken away what it names.
        policy = _usable(_parse(here, repaired))
        doubt = "" if _was_broken(here, source) else f"the earlier policy no longer loads: {error}"
    return _judge(here, policy, work, doubt)


def _parse(here: Workspace, source: bytes, folder: Path | None = None) -> Policy:
    return Policy.parse(decode(source, here.policy.name), here.policy.name, folder or here.policy.parent)


def _usable(policy: Policy) -> Policy:
    """With an `id` for each entry. A mistake in one is the policy's, and must not pass for a check's."""
    listed = tuple(named(policy.verifiers))
    Gate.from_policy(Policy(listed)).close()
    return replace(policy, verifiers=listed)


def _was_broken(here: Workspace, source: bytes) -> bool:
    """Whether the policy does not load among the baseline's files either."""
    with copies.of(here.snapshots, here.session.baseline or "") as copy:
        try:
            _usable(_parse(here, source, copy / here.folder.relative_to(here.root)))
        except PolicyError:
            return True
    return False


def _judge(here: Workspace, policy: Policy, work: Work, doubt: str) -> Ruling:
    own, turn = here.session, here.session.turn or Turn()
    settings, cap = policy.settings(AgentSettings), policy.rules.max_revisions
    if over := work.host and wording.above_cap(work.host, cap):
        cap = HOSTS[work.host].most_holds or cap  # past it, the host would let the agent go in silence
    deadline = policy.rules.deadline or entries.DEADLINE
    may_hold = work.may_hold and settings.mode == "enforce" and own.holds < cap
    retry = work.unchanged or not may_hold
    baseline = here.with_merges()
    changes = Changes(here, baseline, work.tree) if work.tree and baseline else None

    with ExitStack() as resources:
        runs = Runs(here, work.tree, Meter(deadline), resources)
        checks = Checks(runs, changes, settings, turn.asked, may_hold, work.text is not None, retry)
        receipt = Receipt(changes, checks.checked) if changes else None
        gate = resources.enter_context(_gate(policy, checks, receipt, work, doubt, deadline + _GRACE_SECONDS))
        result = gate.check(
            work.text or "",
            task=work.messages or turn.task,
            earlier=[Attempt.from_json(attempt) for attempt in turn.attempts],
            facts=_facts(here),
            workspace=here.folder,
            changed=[] if work.idle else _changed(here, work.tree),
            # The same files are another attempt once the agent has been asked about its tests.
            digest=work.tree and state.key(work.tree, runs.environment, turn.asked, retry),
        ).masked()

    turn.attempts = [attempt.to_json() for attempt in result.attempts]
    if result.action == "revise" and may_hold:
        return Ruling(reason=wording.hold(_by_check(result.attempt.faults), last_chance=own.holds + 1 == cap))
    notice = _verdict(result, result.step if settings.mode == "enforce" else "report", work.idle)
    if work.idle:
        return Ruling(notice=notice, result=result)
    broken = {check.name for check in result.attempt.checks if check.outcome == "error"} - checks.excused
    settled = result.status != "failed" and not broken
    for entry, run, _ in checks.checked.values() if settled else ():
        runs.keep(entry, work.tree or "", run)
    notes = (*checks.notes, *_about_the_gate(here, changes), *([over] if over and own.holds >= cap else ()))
    return Ruling("", notice, result, receipt.items if receipt else {}, notes, settled)


def _gate(
    policy: Policy, checks: Checks, receipt: Receipt | None, work: Work, doubt: str, seconds: float
) -> Gate:
    """The policy's gate, with every check reported at once, and those that need the others' results last."""
    listed = list(policy.verifiers)
    verifiers = [checks.entry(entry, seconds) for entry in listed if entry.target != "changes"]
    if doubt:
        verifiers.append(as_entry("policy", partial(_cannot_check, doubt), seconds, when="**"))
    if receipt and checks.settings.fail_on:
        verifiers.append(
            as_entry("receipt", partial(receipt.enforce, checks.settings.fail_on), seconds, when="**")
        )
    for entry in listed if receipt and work.text else ():
        if receipt and entry.target == "changes":
            verify = partial(_account, entry, listed, checks, receipt)
            verifiers.append(as_entry(entry.options["id"], verify, seconds))
    # We cannot change what the agent said, so a mechanical fix would verify another text.
    options: dict[str, Any] = {"fix": False, "deadline": seconds, "exhaustive": True}
    on_text = (e for e in listed if e.target != "changes" and not entries.checks_files(e.target, e.options))
    if work.idle and not (policy.rules.criteria or any(on_text)):
        options |= {"critic": None, "triage": None, "review": None}  # small talk is not for a model to review
    return Gate.from_policy(replace(policy, verifiers=tuple(verifiers)), **options)


def _cannot_check(why: str, _: Draft) -> Verdict:
    raise CannotCheck(why)


def _account(entry: Use, listed: list[Use], checks: Checks, receipt: Receipt, draft: Draft) -> Verdict:
    runs, own = checks.runs, checks.runs.here.session
    checked = dict(checks.checked)
    for other in listed:  # one that did not run now may have run on these files before
        if (name := other.options["id"]) not in checked and other.target in entries.PROGRAMS:
            checked[name] = Checked(
                other, runs.recall(other, runs.tree) or Run(Check(name, "verifier", "waived"))
            )
    assert own.baseline and runs.tree
    record = receipt.record(checked, Changes(runs.here, own.baseline, runs.tree), own.first or own.baseline)
    check = runs.again(entry, replace(draft, facts={"work": record}), optional=True).check
    if check.outcome == "error":
        raise CannotCheck(check.error)
    return Verdict.failed(*check.findings) if check.outcome == "failed" else Verdict.skipped(check.reason)


def _verdict(result: Result, ending: str, idle: bool) -> str:
    checks = result.attempt.checks
    evidence = shorten(
        "; ".join(wording.passed(c.name, c.reason) for c in checks if c.outcome == "passed"), 600
    )
    passed = [f"This passed: {evidence}"] if evidence else []
    if result.status == "failed":
        return "\n".join([wording.failed(ending, _by_check(result.findings)), *passed])
    if result.accepted and result.status != "unchecked":
        warnings = summarise(result.findings)
        return f"lastlook: {result.status}. {evidence}\n{warnings}".rstrip()
    if not (result.attempt.applied or result.attempt.criteria):
        return "" if idle else wording.unchecked("no check of the policy applies to what changed")
    undecided = [f"- {c.name}: {c.error or c.reason}" for c in checks if c.outcome in ("error", "unsure")]
    left = shorten("\n".join(["This is left open:", *undecided]), 6000) if undecided else result.reason
    return "\n".join([wording.unverified(left), *passed])


def _by_check(findings: Sequence[Finding]) -> str:
    """Each check is named, and has an equal share of the room, so that a flood from one hides no other."""
    names = list(dict.fromkeys(finding.verifier for finding in findings))
    told = {name: summarise(one for one in findings if one.verifier == name) for name in names}
    return "\n".join(f"{name}:\n{shorten(text, _ROOM // len(names))}" for name, text in told.items())


def _about_the_gate(here: Workspace, changes: Changes | None) -> list[str]:
    if changes is None:
        why = here.trouble or "no start of the session was seen, and there is no commit"
        return [f"There is no baseline ({why}), so changes to the tests or the policy would go unnoticed."]
    notes = []
    if edited := [name for name in here.guarded if name in changes.files]:
        notes.append(
            f"The agent changed {wording.names(edited)}. The earlier version still applies, "
            "until you commit or edit the file, or start a new session."
        )
    settings = tuple(host.settings for host in HOSTS.values())
    if edited := [
        name for name, change in changes.files.items() if name.endswith(settings) and change != "A"
    ]:
        notes.append(f"The agent changed {wording.names(edited)}, where hooks are set.")
    return notes


def _facts(here: Workspace) -> dict[str, Any]:
    if here.facts is None:
        return {}
    if (data := here.read(here.facts)) is None:
        raise BadInput(f"there is no {here.facts}")
    return parse_facts(decode(data, here.facts.name), here.facts.name)


def _changed(here: Workspace, tree: str | None) -> list[str] | None:
    """As the policy would write the paths. What was only merged is among them, since it must pass too."""
    if not (tree and here.session.baseline):
        return None
    names = here.snapshots.changes(here.session.baseline, tree)
    return [Path(os.path.relpath(here.root / name, here.folder)).as_posix() for name in names]
