"""The folder that an agent works in, and whose changes are whose."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lastlook_hooks.hosts.agents import merges, session, state
from lastlook_hooks.hosts.agents.git import GitError, Repository, git, repository
from lastlook_hooks.hosts.agents.session import Session
from lastlook_hooks.hosts.agents.snapshots import Snapshots

POLICY = Path("lastlook.yaml")


class Inputs(NamedTuple):
    """The files that the hook's command names."""

    policy: Path = POLICY
    facts: Path | None = None


class Workspace:
    def __init__(self, own: Session, within: Repository | None, inputs: Inputs) -> None:
        self.session, self.root, self.policy = own, Path(own.root), Path(own.policy)
        self.facts = inputs.facts and (self.policy.parent / inputs.facts).resolve()
        self.snapshots = Snapshots(self.root, state.folder("workspaces", own.store), within)
        self.head = within.head if within else ""
        self.guarded = [name for name in map(self.name, filter(None, (self.policy, self.facts))) if name]
        """The policy and the facts. They come from the baseline, whatever the agent does to them."""
        self.trouble = ""
        """Why there is no snapshot."""

    @property
    def folder(self) -> Path:
        """What the verifiers check. Globs and paths in the policy start here."""
        return self.policy.parent if self.name(self.policy) else self.root

    def name(self, path: Path) -> str | None:
        return path.relative_to(self.root).as_posix() if path.is_relative_to(self.root) else None

    def snapshot(self) -> str | None:
        try:
            return self.snapshots.take(self.guarded)
        except GitError as error:
            self.trouble = str(error)
            return None

    def read(self, path: Path) -> bytes | None:
        """The policy or the facts, as the baseline has them."""
        if self.session.baseline and (name := self.name(path)) and not self.trouble:
            return self.snapshots.read(self.session.baseline, name)
        return path.read_bytes() if path.is_file() else None

    def begin(self) -> None:
        """All that was edited, pulled or committed since the agent was let go is the user's."""
        own, now = self.session, self.snapshot()
        if now and own.baseline and own.seen and own.baseline != own.seen:
            theirs = self.snapshots.changes(own.seen, now)
            if own.head and self.head:
                with suppress(GitError):  # the old commit may be gone
                    theirs |= self.snapshots.changes(own.head, self.head)
            own.baseline = self.snapshots.graft(own.baseline, now, theirs)
        else:
            own.baseline = now
        self.note(now)

    def begin_late(self, now: str, since: float | None) -> None:
        """No start was seen, so the last commit is the baseline. A policy that it lacks is taken as it is."""
        if committed := self.snapshots.committed(since):
            lacking = [name for name in self.guarded if self.snapshots.read(committed, name) is None]
            self.session.baseline = self.session.seen = self.snapshots.graft(committed, now, lacking)

    def with_merges(self) -> str | None:
        """The baseline, with what the agent has only merged. A file that both changed is left."""
        own, baseline = self.session, self.session.baseline
        if baseline and own.head and self.head not in ("", own.head):
            with suppress(GitError):  # the old commit may be gone
                for fork, end in merges.merged(self.root, own.head, own.tips):
                    ours = {*self.snapshots.changes(fork, baseline), *self.guarded}
                    baseline = self.snapshots.graft(
                        baseline, end, self.snapshots.changes(fork, end).keys() - ours
                    )
        return baseline

    def settle(self, tree: str) -> None:
        """Measure later work from here."""
        old = self.session.baseline
        self.session.baseline = self.snapshots.graft(tree, old, self.guarded) if old else tree

    def note(self, tree: str | None) -> None:
        if tree != self.session.seen:
            self.session.verdict = ""
        self.session.seen, self.session.head = tree, self.head
        self.session.tips = merges.branch_tips(self.root) if self.head else []
        self.session.first = self.session.first or self.session.baseline


def find(cwd: Path, place: Path, inputs: Inputs) -> tuple[Workspace, bool] | None:
    """The workspace that holds `cwd`, and whether the conversation knows it. None if it has no policy."""
    folders, within = _upwards(cwd)
    for above in folders:
        if known := session.load(place, above):
            return Workspace(known, within if within and within.root == above else None, inputs), True
    here = at(cwd, inputs)
    return (here, False) if here else None


def at(cwd: Path, inputs: Inputs, commit: str = "HEAD") -> Workspace | None:
    """The workspace that holds `cwd`, with no history."""
    folders, within = _upwards(cwd)
    folder = next((f for f in folders if _has_policy(f, inputs.policy, within and commit)), None)
    if folder is None:
        return None
    if within and folder != within.root and git(folder, "check-ignore", ".", allowed=(0, 1)):
        within = None  # such as a project below a home folder that is a repository of dotfiles
    root = within.root if within else folder
    # A new store each month lets an old one be forgotten whole.
    store = f"{state.key(str(root))}-{time.strftime('%Y%m')}"
    return Workspace(Session(str(root), os.path.realpath(folder / inputs.policy), store), within, inputs)


def _upwards(cwd: Path) -> tuple[list[Path], Repository | None]:
    """The folders from here to the top of the repository."""
    cwd = next(folder for folder in (cwd, *cwd.parents) if folder.is_dir()).resolve()
    within = repository(cwd)
    return [f for f in (cwd, *cwd.parents) if not within or f.is_relative_to(within.root)], within


def _has_policy(folder: Path, policy: Path, commit: str | None) -> bool:
    """In the commit, if not on disk: deleting it does not switch the gate off."""
    if (folder / policy).is_file():
        return True
    name = f"{commit}:./{policy.as_posix()}"
    return bool(commit and git(folder, "rev-parse", "--verify", "--quiet", name, allowed=(0, 1, 128)))
