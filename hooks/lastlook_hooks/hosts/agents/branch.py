"""The gate on a branch: the work since the merge base, judged as one turn under the base's policy."""

from pathlib import Path

from lastlook import BadInput
from lastlook_hooks.hosts.agents import workspace
from lastlook_hooks.hosts.agents.git import GitError, git, repository
from lastlook_hooks.hosts.agents.judge import Ruling, Work, judge
from lastlook_hooks.hosts.agents.session import Turn
from lastlook_hooks.hosts.agents.workspace import Inputs


def check(folder: Path, base: str, inputs: Inputs, task: str, account: str | None) -> Ruling:
    """Uncommitted files count. Without an account, the branch's last commit message is that."""
    try:
        return _check(folder.resolve(), base, inputs, task, account)
    except GitError as error:
        raise BadInput(str(error)) from None


def _check(folder: Path, base: str, inputs: Inputs, task: str, account: str | None) -> Ruling:
    if (within := repository(folder)) is None:
        raise BadInput("--base needs a git repository, and this folder is in none")
    if not (
        tip := _ask(folder, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{base}^{{commit}}")
    ):
        raise BadInput(f"--base: there is no commit or branch '{base}' here; it may need to be fetched")
    if not (fork := _ask(folder, "merge-base", tip, "HEAD")):
        raise BadInput(f"--base: HEAD shares no commit with '{base}'; a shallow clone needs more history")
    here = workspace.at(folder, inputs, tip)
    if here is None:
        raise BadInput(f"there is no {inputs.policy}, here or in '{base}'; `lastlook init` writes one")
    if (tree := here.snapshot()) is None:
        raise BadInput(here.trouble)

    snapshots, own = here.snapshots, here.session
    new = [name for name in here.guarded if snapshots.read(tip, name) is None]
    forked = snapshots.of_commit(fork)
    own.baseline = snapshots.graft(snapshots.graft(forked, tip, here.guarded), tree, new)
    own.turn = Turn(task)
    if account is None:
        account = _ask(folder, "log", "-1", "--no-merges", "--format=%B", f"{tip}..{within.head}")
    ruling = judge(here, here.read(here.policy) or b"", Work(tree, account))
    notes = [f"'{base}' has no {name}, so the branch's own applies." for name in new]
    notes += (
        f"The branch changes {name}. The version in '{base}' applies."
        for name in snapshots.changes(forked, tree).keys() & set(here.guarded) - set(new)
    )
    return ruling._replace(notes=(*ruling.notes, *notes))


def _ask(folder: Path, *words: str) -> str:
    return git(folder, *words, allowed=(0, 1)).decode(errors="replace").strip()
