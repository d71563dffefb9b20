"""The `compose` verifier: would this Compose file survive its first `docker compose up`?"""

from dataclasses import replace
from pathlib import Path

from lastlook import Draft, Edit, Finding, PolicyError, Verdict, Verifier
from lastlook_verifiers.compose import (
    _engine,
    _images,
    _mounts,
    _networks,
    _ports,
    _references,
    _settings,
    _values,
    _waits,
)
from lastlook_verifiers.compose._assembly import assemble
from lastlook_verifiers.compose._folder import Folder
from lastlook_verifiers.compose._nodes import MOST_CHARACTERS
from lastlook_verifiers.compose._project import Fault, Project
from lastlook_verifiers.compose._sources import Source, find_sources, unread
from lastlook_verifiers.sandbox import Choice

__all__ = ["compose"]

# Each override is checked with all that it adds to, and aliases multiply, so the text's length is no bound.
_MOST_MERGED = 200_000
_CHECKS = (_values, _settings, _references, _ports, _mounts, _networks, _engine, _images, _waits)


def compose(
    env: dict[str, str | int | float | bool] | None = None,
    project: Path | None = None,
    run_config: bool = False,
    sandbox: Choice = "auto",
) -> Verifier:
    """Check a Compose file without Docker: syntax, schema, references, and what stops a first `up`.

    env: the variables that the file may use. The checker's own environment is never read.
    project: the folder where the file will live. Its `.env` is read, and the files named must exist.
        With neither option, a plain `${X}` is unknown, not empty.
    run_config: also run the real `docker compose config`, which must be installed.
    sandbox: where that runs.
    """
    if project is not None and not project.is_dir():
        raise PolicyError(f"compose: the project {project} is not a folder")
    given = None if env is None else {name: _as_text(value) for name, value in env.items()}

    def verify(draft: Draft) -> Verdict:
        if len(draft.text) > MOST_CHARACTERS:
            return Verdict.unsure(f"the text is longer than {MOST_CHARACTERS:,} characters")
        sources = find_sources(draft)
        if not sources:
            return Verdict.skipped("the answer holds no Compose file")
        folder = Folder.of(project, draft)
        variables = folder.variables(given)
        projects: list[Project] = []
        room = _MOST_MERGED
        for source in sources:
            earlier = projects[-1] if projects else None
            assembled = _checked(assemble(source, folder, variables, earlier))
            if earlier and assembled.broken and not earlier.services.keys() & assembled.services:
                # "Add this service": it may use what the file before it declares.
                added = _checked(assemble(source._replace(overrides=True), folder, variables, earlier))
                assembled = assembled if added.broken or not added.readable else added
            if run_config and not assembled.broken:
                from lastlook_verifiers.compose._real import run_real_config

                run_real_config(assembled, sandbox)
            projects.append(assembled)
            if (room := room - len(repr(assembled.data))) < 0 and source is not sources[-1]:
                return Verdict.unsure("the answer's Compose files are too many or too large; give one")
        return _verdict(draft, sources, projects, run_config)

    return verify


def _checked(project: Project) -> Project:
    for module in _CHECKS if project.readable else ():
        module.check(project)
    return project


def _as_text(value: str | int | float | bool) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _verdict(draft: Draft, sources: list[Source], projects: list[Project], ran_config: bool) -> Verdict:
    # A fault in an anchor, or in a service that others extend, is met once for each use.
    faults = {(f.line, f.code, f.message): f for project in reversed(projects) for f in project.faults[::-1]}
    ordered = sorted(faults.values(), key=lambda fault: (fault.weight != "error", fault.line))
    findings = [_finding(draft, fault) for fault in ordered]
    value = next(str(source.text) for source in reversed(sources) if not source.is_snippet)
    if any(fault.weight == "error" for fault in ordered):
        return Verdict.failed(*findings, value=value)
    doubts = [finding for fault, finding in zip(ordered, findings, strict=True) if fault.weight == "doubt"]
    if doubts := [*doubts, *filter(None, [unread(draft, sources[-1])])]:
        return Verdict.unsure(doubts[0].message, doubts=doubts)

    count = len({name for project in projects for name in project.services})
    evidence = f"{count} service{'s' * (count != 1)}: schema, variables, references, ports, mounts"
    evidence += " and known images" + "; `docker compose config` accepts it" * ran_config
    if unseen := sorted({name for project in projects for name in project.unseen}):
        evidence += f"; not seen: {', '.join(unseen[:10])}" + " and more" * (len(unseen) > 10)
    return Verdict.passed(evidence, warnings=findings, value=value)


def _finding(draft: Draft, fault: Fault) -> Finding:
    start, end = draft.line_span(fault.line)
    finding = Finding(
        f"line {fault.line}: {fault.path + ': ' if fault.path else ''}{fault.message}",
        code=fault.code,
        span=(end - len(draft.text[start:end].lstrip()), end),
        path=fault.path or None,
        severity="error" if fault.weight == "error" else "warning",
    )
    following = draft.line_span(fault.line + 1)[0]
    key, _, rest = draft.text[start:end].partition(":")
    if fault.code == "version" and key.strip() == "version" and rest.strip(" '\"")[:1].isdigit():
        return replace(finding, edit=Edit((start, max(end, following)), ""))
    return finding
