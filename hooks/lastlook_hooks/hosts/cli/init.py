"""`lastlook init`: write a first policy, and add the hook to a coding agent's project settings."""

import argparse
import difflib
import shlex
import shutil
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from lastlook import BadInput
from lastlook.host import Policy, read_text
from lastlook_hooks.hosts.agents import entries, install, runs, starter, wording
from lastlook_hooks.hosts.agents.discovery import Entry, discover
from lastlook_hooks.hosts.agents.git import repository
from lastlook_hooks.hosts.agents.protocols import HOSTS
from lastlook_hooks.hosts.agents.starter import Trial
from lastlook_hooks.hosts.agents.workspace import POLICY
from lastlook_hooks.hosts.cli import ACCEPTED
from lastlook_hooks.hosts.cli._terminal import Terminal

_STYLES = {
    "+": "green",
    "-": "red",
    "@": "dim",
    "passed": "green",
    "already fails": "red",
    "left out": "yellow",
}


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("host", choices=HOSTS, metavar="HOST", help=", ".join(HOSTS))
    parser.add_argument("--undo", action="store_true", help="take the hook out again")
    parser.add_argument("--dry-run", action="store_true", help="show the change; run and write nothing")
    parser.add_argument("--no-trial", action="store_true", help="do not run the project's checks first")


def main(args: argparse.Namespace) -> int:
    host, out, root = HOSTS[args.host], Terminal(sys.stdout), Path.cwd()
    if root == Path.home():
        raise BadInput("this is your home folder; run `lastlook init` in a project's top folder")
    old = {path: _read(path) for path in (POLICY, Path(host.settings))}
    policy, settings = old.values()
    trials: list[Trial] = []
    if args.undo:
        policy, settings = _undone(args.host, policy, settings)
    else:
        # Before the trial, so that settings which cannot be read cost no wait.
        deadline = policy and _parsed(policy).rules.deadline
        settings = install.with_hook(args.host, settings, deadline or entries.DEADLINE)
        if policy is None or (starter.mark(root, policy).exists() and not _parsed(policy).verifiers):
            trials = _trials(root, out, skip=args.no_trial or args.dry_run)
            policy = starter.policy(trials)
    changes = {path: text for path, text in zip(old, (policy, settings), strict=True) if text != old[path]}
    for path, text in changes.items():
        _show(path, old[path], text, out)
        if not args.dry_run:
            _write(path, text)

    if not args.undo and (over := wording.above_cap(args.host, _parsed(policy or "").rules.max_revisions)):
        out.line((over, "yellow"))
    if not changes:
        out.line(f"Nothing to do: {host.settings} {'has no hook of ours' if args.undo else 'has the hook'}.")
    elif args.dry_run:
        out.line("Nothing was run or written.")
    elif args.undo:
        out.line("The hook is removed." + (f" {POLICY} stays." if policy else ""))
    else:
        parsed = _parsed(policy or "")
        if POLICY in changes:
            starter.mark(root, policy).touch()
            kept = zip(parsed.verifiers, (t.check for t in trials if t.state != "left out"), strict=False)
            runs.remember(root, [(entry, check) for entry, check in kept if check])
        for line in _advice(parsed, trials, settings or ""):
            out.line((line, "yellow"))
        out.line(f"{host.next_step} To undo this: lastlook init {args.host} --undo")
    return ACCEPTED


def _trials(root: Path, out: Terminal, *, skip: bool) -> list[Trial]:
    found, trials = discover(root), []
    if found and not skip:
        out.line("Running each of the project's checks once. Ctrl-C skips the rest, and --no-trial all.")
        with suppress(KeyboardInterrupt):
            for number, check in enumerate(found, 1):
                trials.append(
                    trial := starter.prove(check, root, partial(_starting, number, len(found), out))
                )
                took = f" ({trial.check.seconds:.1f} s)" if trial.check else ""
                out.line("      ", (trial.state, _STYLES[trial.state]), f": {trial.detail}", (took, "dim"))
        out.line()
    return [*trials, *(Trial(check.ways[0]) for check in found[len(trials) :])]


def _starting(number: int, total: int, out: Terminal, entry: Entry) -> None:
    words = shlex.join(entry.get("run") or [entry["use"], *entry.get("args", ())])
    out.line((f"[{number}/{total}] ", "dim"), words, f" in {entry['project']}" if "project" in entry else "")
    sys.stdout.flush()


def _parsed(policy: str) -> Policy:
    return Policy.parse(policy.removeprefix("\ufeff"), str(POLICY), Path.cwd())


def _undone(host: str, policy: str | None, settings: str | None) -> tuple[str | None, str | None]:
    """The policy goes too, if it is as we wrote it and no other host uses it."""
    without = install.without_hook(host, settings)
    others = (Path(other.settings) for name, other in HOSTS.items() if name != host)
    shared = any(path.is_file() and b"lastlook" in path.read_bytes() for path in others)
    is_ours = without != settings and not shared and starter.mark(Path.cwd(), policy).exists()
    return None if is_ours else policy, without


def _advice(policy: Policy, trials: list[Trial], settings: str) -> list[str]:
    lines, states = [], {trial.state for trial in trials}
    if not policy.verifiers:
        again = "mend what was left out and run this again" if trials else "add one"
        lines.append(f"{POLICY} names no check yet: {again}.")
    elif "left out" in states:
        lines.append(f"What was left out is in {POLICY} as a comment. Take the # away once it passes.")
    if "already fails" in states:
        lines.append(
            "Tests that already fail will not hold the agent, but no work is verified until they pass."
        )
    if not shutil.which("git"):
        lines.append(
            "git is not installed. Without it there is no baseline, and every stop runs every check."
        )
    elif (found := repository(Path.cwd())) and found.root != Path.cwd().resolve():
        lines.append(f"This is not the top of the repository ({found.root}): start the agent in this folder.")
    if (program := install.program()[0]) != "lastlook" and program in settings:
        lines.append(
            f"The hook names {program}, which other machines lack. "
            "To share the settings, install lastlook on the PATH (pipx, uv tool) and name it so."
        )
    return lines


def _read(path: Path) -> str | None:
    """With its byte-order mark, if it has one."""
    if not path.exists():
        return None
    read_text(path)
    return path.read_bytes().decode()


def _write(path: Path, text: str | None) -> None:
    """All or nothing. A link stays a link, and a file keeps its permissions."""
    try:
        if text is None:
            path.unlink()
            with suppress(OSError):
                for folder in path.parents[:-1]:
                    folder.rmdir()
            return
        path = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_name(f"{path.name}.lastlook")
        unfinished.write_bytes(text.encode())
        if path.exists():
            shutil.copymode(path, unfinished)
        unfinished.replace(path)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None


def _show(path: Path, old: str | None, new: str | None, out: Terminal) -> None:
    out.line((f"{path} ({'new' if old is None else 'removed' if new is None else 'changed'})", "bold"))
    lines = list(difflib.unified_diff((old or "").splitlines(), (new or "").splitlines(), lineterm=""))
    for line in lines[2:]:
        out.line((line, _STYLES[line[0]]) if line[0] in _STYLES else line)
    out.line()
