"""The `nginx` verifier: the real `nginx -t`, on a whole file or a fragment."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from lastlook import Draft, Finding, Verdict, Verifier
from lastlook_verifiers.nginx import _slips
from lastlook_verifiers.nginx._program import Nginx
from lastlook_verifiers.nginx._slips import Note
from lastlook_verifiers.nginx._sources import MOST_CHARACTERS, Source, find_sources, neighbours, unread
from lastlook_verifiers.nginx._stand_ins import Rehearsal
from lastlook_verifiers.nginx._trial import Trial
from lastlook_verifiers.sandbox import Choice, Limits, Sandbox

__all__ = ["nginx"]

_MOST_BLOCKS = 40


@contextmanager
def nginx(sandbox: Choice = "auto", image: str = "nginx:stable") -> Iterator[Verifier]:
    """Run `nginx -t` on a configuration or a fragment, with stand-ins for hosts, certificates and folders.

    sandbox: where nginx runs.
    image: for the Docker sandbox, an image that holds nginx and openssl.
    """
    with Sandbox(sandbox, limits=Limits(seconds=10), image=image) as box:
        yield partial(_verify, Nginx(box))


def _verify(program: Nginx, draft: Draft) -> Verdict:
    if len(draft.text) > MOST_CHARACTERS:
        return Verdict.unsure(f"the answer is longer than {MOST_CHARACTERS:,} characters")
    sources = find_sources(draft)
    if not sources:
        return Verdict.skipped("the answer holds no nginx configuration")
    if len(sources) > _MOST_BLOCKS:
        return Verdict.unsure(f"the answer holds more than {_MOST_BLOCKS} nginx configurations")
    definitions = {
        key: (source, directive)
        for source in (*neighbours(draft), *sources)
        for key, directive in source.definitions.items()
    }
    is_template = "template" in (draft.file or draft.text) or "envsubst" in draft.text
    trials = [Trial(program, Rehearsal(one, definitions, program.modules), is_template) for one in sources]
    unused = _slips.unused_upstreams(sources)
    noted = [
        (note, _finding(draft, trial.rehearsal.source, note))
        for trial in trials
        for note in _notes(trial, unused)
    ]

    findings = [finding for _, finding in sorted(noted, key=lambda pair: pair[0].weight != "error")]
    value = str(sources[-1].text)
    if any(note.weight == "error" for note, _ in noted):
        return Verdict.failed(*findings, value=value)
    doubts = [finding for note, finding in noted if note.weight == "doubt"]
    if doubt := next(iter(doubts), None) or unread(draft, sources[-1]):
        return Verdict.unsure(doubt.message, span=doubt.span)
    return Verdict.passed(_evidence(trials), warnings=findings, value=value)


def _notes(trial: Trial, unused: list[str]) -> list[Note]:
    source = trial.rehearsal.source
    # What nginx says after a lost semicolon only misleads.
    if notes := list(_slips.lost_semicolons(source)):
        return notes[:50]
    trial.run()
    notes = [*trial.notes, *_slips.swapped_files(source), *_slips.header_names(source)]
    notes += _slips.misspelt_includes(source)
    notes += _slips.misnamed_upstreams(source, trial.rehearsal.upstreams, unused)
    if not source.closed:
        last = source.text.rstrip().count("\n") + 1
        notes.append(Note(last, "the code block is never closed, so it may be cut off", "cut", "doubt"))
    if "http" in source.top and not source.whole:
        notes.append(Note(1, 'as a whole nginx.conf, this also needs "events {}"', "events", "warning"))
    return notes[:50]


def _finding(draft: Draft, source: Source, note: Note) -> Finding:
    message, span = note.message, None
    if note.line:
        line = source.line + note.line - 1
        start, end = draft.line_span(line)
        message, span = f"line {line}: {message}", (end - len(draft.text[start:end].lstrip()), end)
    return Finding(
        message, code=note.code, span=span, severity="error" if note.weight == "error" else "warning"
    )


def _evidence(trials: list[Trial]) -> str:
    places = ["as it is" if trial.level == "main" else f"inside `{trial.level}`" for trial in trials]
    evidence = f"`nginx -t` ({trials[0].version}) accepts it {' and '.join(dict.fromkeys(places))}"
    for label, names in (
        ("stood in for the hosts", {host for trial in trials for host in trial.rehearsal.hosts}),
        ("not seen:", {file for trial in trials for file in trial.rehearsal.unseen}),
    ):
        if names:
            evidence += f"; {label} {', '.join(sorted(names)[:10])}" + " and more" * (len(names) > 10)
    return evidence
