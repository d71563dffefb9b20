"""A verifier in a gate: loading it, calling it, and turning whatever comes back into a check."""

import inspect
import time
from collections.abc import Callable, Collection
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from lastlook import _registry, _workspace
from lastlook._attempts import Check, Outcome
from lastlook._calls import Call, Steps, in_the_manner_of
from lastlook._errors import BadInput, CannotCheck, NoCritic, PolicyError, describe
from lastlook._feedback import shorten
from lastlook._files import read_text
from lastlook._meter import Meter
from lastlook._models import Speaker
from lastlook._policy import Terms, Use, validate
from lastlook._records import Draft, Edit, Finding, Span, Verdict, Verifier

_FAST_SECONDS = 20.0
_SLOW_SECONDS = 900.0
_SECONDS_FOR_A_MODEL = 300.0


@dataclass(frozen=True)
class Loaded:
    name: str
    verify: Verifier
    terms: Terms
    slow: bool
    timeout: float
    brief: Callable[[Draft], str | None] | None = None
    around: Callable[..., Any] | None = None


def load(given: Collection[Use | str | Verifier], resources: ExitStack) -> tuple[Loaded, ...]:
    """The verifiers in the order in which they run."""
    loaded: dict[str, Loaded] = {}
    for item in given:
        entry = _entry(item)
        own = {key: value for key, value in entry.options.items() if key not in Terms.model_fields}
        terms = validate(Terms, {k: v for k, v in entry.options.items() if k not in own}, entry.source)
        if terms.id in loaded:
            raise entry.source.error(f"two verifiers have the id '{terms.id}'", "id")
        name = stem = terms.id or _registry.name_of(item if callable(item) else entry.target)
        count = 1
        while name in loaded:
            count += 1
            name = f"{stem}-{count}"

        factory = _registry.find("verifier", entry)
        if callable(factory) and "strict" in inspect.signature(factory).parameters:
            own["strict"] = terms.strict
        verify = _registry.make("verifier", factory, replace(entry, options=own), resources)
        if not callable(verify):
            raise entry.source.error(f"verifier '{name}': its factory gave {_show(verify)}, not a function")
        slow = any(getattr(marked, "slow", False) is True for marked in (factory, verify))
        brief = None if terms.files else getattr(verify, "brief", None)
        loaded[name] = Loaded(name, verify, terms, slow, _timeout(terms, slow, own.get("timeout")), brief)
    return tuple(sorted(loaded.values(), key=lambda verifier: verifier.slow))


def _entry(item: object) -> Use:
    if isinstance(item, Use):
        return item
    if isinstance(item, str):
        return Use(item, {})
    if callable(item):
        return Use(lambda: item, {})
    raise PolicyError(f"a verifier is a name, use(...) or a function of a draft, not {_show(item)}")


def _timeout(terms: Terms, slow: bool, its_own: Any) -> float:
    if terms.gate and terms.gate.timeout:
        return terms.gate.timeout
    # One that keeps time itself can say more about a timeout than we can, so it goes first.
    margin = its_own + _FAST_SECONDS if isinstance(its_own, int | float) else 0
    return max(_SLOW_SECONDS if slow else _FAST_SECONDS, margin)


def briefing(verifiers: Collection[Loaded], draft: Draft, meter: Meter) -> Steps[str]:
    """What the verifiers tell the writer. One that cannot is silent here, and says why when it checks."""
    told = []
    for verifier in verifiers:
        if verifier.brief:
            with suppress(Exception):
                told.append((yield Call(partial(verifier.brief, draft), meter.allow(_FAST_SECONDS))))
    return "\n\n".join(text for text in told if text and isinstance(text, str))


def check(
    verifier: Loaded,
    draft: Draft,
    changed: Collection[str] | None,
    meter: Meter,
    critic: Speaker | None = None,
) -> Steps[Check]:
    terms = verifier.terms
    if terms.when and changed is not None and not _workspace.matching(changed, terms.when):
        return Check(verifier.name, "verifier", "waived", f"nothing changed in {', '.join(terms.when)}")
    if verifier.slow:
        meter.progress(f"running {verifier.name}")
    start = time.monotonic()
    asked: list[float] = []  # for each question to the critic, the seconds that it adds to the time limit

    def ask(question: Any, schema: Any) -> Any:
        assert critic
        asked.append(meter.allow(_SECONDS_FOR_A_MODEL) or 0)
        return critic.ask(question, schema, meter, "critic")

    def look(draft: Draft) -> Steps[Verdict]:
        if meter.spent() == "deadline":
            raise TimeoutError("the deadline has passed")
        if (left := meter.allow(None)) is not None:
            draft = replace(draft, deadline=time.monotonic() + left)
        if critic:
            draft = replace(draft, asker=in_the_manner_of(verifier.verify, ask))
        call = Call(partial(verifier.verify, draft), meter.allow(verifier.timeout), asked)
        if verifier.around:
            call = Call(partial(verifier.around, verifier, verifier.verify, draft), meter.allow(None))
        try:
            verdict = yield call
        except NoCritic as error:
            return Verdict.unsure(str(error))
        return _placed(verdict, draft)

    try:
        verdict = yield from (_on_files(terms, draft, look) if terms.files else look(draft))
    except Exception as error:
        problem = shorten(describe(error), 2000)
        reason = f"verifier '{verifier.name}' could not check: {problem}"
        return Check(verifier.name, "verifier", "error", reason, (), time.monotonic() - start, error=problem)

    outcome: Outcome = verdict.outcome
    findings = verdict.findings
    if (outcome == "unsure" and terms.strict) or (outcome == "skipped" and not terms.optional):
        stated = findings or (Finding(verdict.reason, code=outcome),)
        outcome, findings = "failed", tuple(replace(finding, severity="error") for finding in stated)
    findings = tuple(replace(finding, verifier=verifier.name) for finding in findings)
    seconds = time.monotonic() - start
    about = verdict.reason, findings, seconds, verdict.value, verdict.proved, bool(asked)
    return Check(verifier.name, "verifier", outcome, *about)


def _placed(verdict: object, draft: Draft) -> Verdict:
    """The verdict, once it is known to be one whose spans lie in the text."""

    def within(span: Any) -> Span:
        start, end = span
        if not (isinstance(start, int) and isinstance(end, int) and 0 <= start <= end <= len(draft.text)):
            raise CannotCheck(f"it gave the span {span}, in a text of {len(draft.text)} characters")
        return start, end

    def placed(finding: Finding) -> Finding:
        edit = finding.edit and Edit(within(finding.edit[0]), finding.edit[1])
        if edit and not isinstance(edit.replacement, str):
            raise CannotCheck(f"it gave an edit whose replacement is {_show(edit.replacement)}, not text")
        span = finding.span and within(finding.span)
        # An edit applies to the answer's text, so one for a file must not survive.
        return replace(finding, span=span, edit=None if draft.file else edit, file=draft.file)

    if not isinstance(verdict, Verdict):
        raise CannotCheck(f"it returned {_show(verdict)}, not a Verdict")
    findings, proved = tuple(map(placed, verdict.findings)), tuple(map(within, verdict.proved))
    return replace(verdict, findings=findings, proved=proved)


def _on_files(terms: Terms, draft: Draft, look: Callable[[Draft], Steps[Verdict]]) -> Steps[Verdict]:
    """One verdict for all the files: the worst of theirs."""
    workspace, globs = draft.workspace, terms.files
    if workspace is None:
        raise CannotCheck("'files' needs a workspace, and the draft came with none")
    verdicts: dict[str, Verdict] = {}
    for name in (yield Call(lambda: _workspace.matching(_workspace.files(workspace), globs))):
        path = workspace / name
        try:
            if not (path.is_file() and path.resolve().is_relative_to(workspace.resolve())):
                raise BadInput("this is not a regular file of the workspace")
            text = yield Call(partial(read_text, path))
        except BadInput as error:
            verdicts[name] = Verdict.failed(Finding(str(error), code="unreadable", file=name))
        else:
            verdicts[name] = yield from look(replace(draft, text=text, file=name, trusted=()))
        if verdicts[name].outcome == "skipped" and not terms.optional:
            verdicts[name] = Verdict.failed(Finding(verdicts[name].reason, code="skipped", file=name))

    for outcome in ("failed", "unsure", "passed"):
        if worst := {name: verdict for name, verdict in verdicts.items() if verdict.outcome == outcome}:
            reason = "; ".join(
                f"{name}: {verdict.reason}" for name, verdict in worst.items() if verdict.reason
            )
            findings = tuple(finding for verdict in worst.values() for finding in verdict.findings)
            return Verdict(outcome, reason, findings, {name: v.value for name, v in worst.items()})
    return Verdict.skipped(f"the workspace has nothing to check in {', '.join(globs)}")


def _show(value: object) -> str:
    return shorten(repr(value), 80)
