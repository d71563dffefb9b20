"""The commits of others that an agent has merged, pulled or rebased onto. They are not its work."""

import re
from collections.abc import Collection
from pathlib import Path

from lastlook_hooks.hosts.agents.git import git

_MADE_HERE = re.compile(
    r"(?m)^(\w+) (?!fetch|checkout|reset|branch|clone|update by|.*(?:: (?:[Ff]ast-forw|storing|forced)"
    r"|\((?:start|finish)\)))"
)


def branch_tips(root: Path) -> list[str]:
    return _words(root, "rev-parse", "--branches")


def merged(root: Path, start: str, tips: Collection[str]) -> list[tuple[str, str]]:
    """Each line of others' work that HEAD has gained since `start`: where it forked, and where it ends.

    Others' commits were on a branch, one of `tips`, when the turn began; or they were fetched.
    """
    listed = git(root, "rev-list", "--parents", "--topo-order", "--reverse", "HEAD", f"^{start}").decode()
    parents = {commit: rest for commit, *rest in map(str.split, listed.splitlines())}
    reflog = git(root, "log", "--walk-reflogs", "--all", "--max-count=5000", "--format=%H %gs")
    made_here = set(_MADE_HERE.findall(reflog.decode(errors="replace")))
    older, fetched = (
        set(_words(root, "rev-list", "--ignore-missing", f"^{start}", *ends, "--"))
        for ends in (tips, ("--remotes", "FETCH_HEAD"))
    )
    foreign, theirs = older | (fetched - made_here), set[str]()
    for commit, before in parents.items():
        if commit in foreign and all(parent in theirs or parent not in parents for parent in before):
            theirs.add(commit)
    ends = theirs - {parent for commit in theirs for parent in parents[commit]}
    return [(fork, end) for end in sorted(ends) for fork in _words(root, "merge-base", start, end)]


def _words(root: Path, *words: str) -> list[str]:
    return git(root, *words, allowed=(0, 1)).decode().split()
