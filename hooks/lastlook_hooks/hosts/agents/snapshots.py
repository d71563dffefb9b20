"""A workspace's files at one moment, as a git tree in a store of our own.

A tree's id is the workspace's digest. The store borrows the repository's objects and keeps its own index,
so a snapshot costs about as much as `git status`, and changes nothing in the repository.
"""

import os
import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from lastlook_hooks.hosts.agents import state
from lastlook_hooks.hosts.agents.git import GitError, Repository, git, join, repository, split

MAX_FILE_BYTES = 50 * 2**20
MAX_NEW_FILES = 200_000
MAX_NEW_BYTES = 2 * 2**30
BY_PRODUCTS = (
    "__pycache__", "*.pyc", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis", ".tox", ".nox",
    ".coverage", ".coverage.*", ".DS_Store", ".hg", ".svn", ".jj",
)  # fmt: skip
_INSTALLED = ("node_modules", ".venv")
# These decide what a test run does, so an ignore rule does not hide them.
_NEVER_IGNORED = ("conftest.py", "pytest.ini")
_SUBMODULE = "160000"


class Snapshots:
    def __init__(self, root: Path, store: Path, within: Repository | None) -> None:
        self.root, self.store, self._repository = root, store, within
        self._env = {"GIT_INDEX_FILE": str(store / "index"), "GIT_OBJECT_DIRECTORY": str(store / "objects")}
        if within is None:
            self._env |= {"GIT_DIR": str(store / "git"), "GIT_WORK_TREE": str(root)}

    def take(self, always: Collection[str] = ()) -> str:
        """The files as they are now: all that git does not ignore, and those in `always`."""
        with state.locked(self.store, 60):
            return self._look(always)

    def committed(self, before: float | None = None) -> str | None:
        """The tree of HEAD: now, or as it was at some time."""
        if not (self._repository and self._repository.head):
            return None
        # The reflog counts whole seconds, and a commit of that very second may be the agent's.
        for commit in (*([f"HEAD@{{{int(before) - 1}}}"] if before else ()), "HEAD"):
            if self._git("rev-parse", "--verify", "--quiet", commit, allowed=(0, 1, 128)):
                return self.of_commit(commit)
        return None

    def of_commit(self, commit: str) -> str:
        tree = self._git("rev-parse", f"{commit}^{{tree}}").decode().strip()
        return self._with_nested(tree, [], committed=True)

    def changes(self, old: str, new: str) -> dict[str, str]:
        """The paths that differ, each with A (added), D (deleted) or another letter (modified)."""
        return {path: entry.split()[4] for path, entry in self._differences(old, new).items()}

    def files(self, tree: str) -> list[str]:
        return split(self._git("ls-tree", "-r", "-z", "--name-only", tree))

    def read(self, tree: str, path: str) -> bytes | None:
        head, _, content = self._git("cat-file", "--batch", given=os.fsencode(f"{tree}:{path}\n")).partition(
            b"\n"
        )
        return content[:-1] if head.split()[-2:-1] == [b"blob"] else None

    def graft(self, tree: str, source: str, paths: Iterable[str]) -> str:
        """`tree`, with these paths as `source` has them, or lacks them."""
        differences = self._differences(tree, source)
        entries = {path: differences[path].split() for path in paths if path in differences}
        return self._with(tree, {path: f"{entry[1]} {entry[3]}" for path, entry in entries.items()})

    def with_texts(self, tree: str, texts: Mapping[str, str]) -> str:
        """`tree`, with these texts in these files."""
        blobs = {
            path: self._git("hash-object", "-w", "--stdin", given=text.encode(errors="surrogateescape"))
            for path, text in texts.items()
        }
        return self._with(tree, {path: f"100644 {blob.decode().strip()}" for path, blob in blobs.items()})

    def patch(self, old: str, new: str, paths: Iterable[str] = (), context: int = 0) -> str:
        """A unified diff. A file over 2 MB counts as binary."""
        settings = ("-c", "core.quotePath=false", "-c", "core.bigFileThreshold=2m", "--literal-pathspecs")
        patch = self._git(*settings, "diff-tree", "-r", "-M", f"-U{context}", old, new, "--", *paths)
        return patch.decode(errors="replace")

    def write_out(self, tree: str, folder: Path) -> None:
        """As a checkout of its own, at the workspace's commit: linters and builds ask git about the files."""
        with self._opened(tree) as env:
            git(self.root, "checkout-index", "--all", "--force", f"--prefix={folder}/", env=env)
        git(folder, "init", "--quiet", "--template=")
        if self._repository and self._repository.head:
            (folder / ".git/objects/info/alternates").write_bytes(os.fsencode(self._repository.objects))
            git(folder, "update-ref", "HEAD", self._repository.head)
            git(folder, "read-tree", "HEAD")

    def left_out(self) -> list[str]:
        """What the workspace holds and the last snapshot does not. A whole folder ends in a slash."""
        return split(self._git("ls-files", "-z", "--others", "--directory"))

    def _with(self, tree: str, entries: Mapping[str, str]) -> str:
        if not entries:
            return tree
        lines = (f"{entry}\t{path}" for path, entry in entries.items())
        with self._opened(tree) as env:
            git(self.root, "update-index", "-z", "--index-info", env=env, given=join(lines))
            return git(self.root, "write-tree", "--missing-ok", env=env).decode().strip()

    def _look(self, always: Collection[str]) -> str:
        self._prepare()
        self._git("add", "--update", "--ignore-errors", allowed=(0, 1))
        new = self._untracked()
        nested = [name.rstrip("/") for name in new if name.endswith("/")]
        files = self._small(name for name in new if not name.endswith("/"))
        if files or always:
            options = ("--add", "--remove", "--replace", "-z", "--stdin")
            self._git("update-index", *options, given=join([*files, *always]))
        tree = self._git("write-tree", "--missing-ok").decode().strip()
        return self._with_nested(tree, nested)

    def _git(self, *words: str, given: bytes = b"", allowed: Collection[int] = (0,)) -> bytes:
        return git(self.root, *words, env=self._env, given=given, allowed=allowed)

    def _differences(self, old: str, new: str) -> dict[str, str]:
        items = split(self._git("diff-tree", "-r", "-z", "--no-renames", old, new)) if old != new else []
        return dict(zip(items[1::2], items[::2], strict=True))

    @contextmanager
    def _opened(self, tree: str) -> Iterator[dict[str, str]]:
        """Git's environment, with a throwaway index that holds this tree."""
        index = self.store / f"index-{os.urandom(8).hex()}"
        env = {**self._env, "GIT_INDEX_FILE": str(index)}
        try:
            git(self.root, "read-tree", tree, env=env)
            yield env
        finally:
            index.unlink(missing_ok=True)

    def _prepare(self) -> None:
        """Start from the repository's own index, which knows most files already, whenever HEAD has moved."""
        index = Path(self._env["GIT_INDEX_FILE"])
        Path(f"{index}.lock").unlink(missing_ok=True)  # we hold the store, so a killed call left it
        origin = {"head": self._repository.head if self._repository else None}
        if index.exists() and state.read(index.with_suffix(".json")) == origin:
            return
        alternates = self.store / "objects/info/alternates"
        alternates.parent.mkdir(parents=True, exist_ok=True)
        index.unlink(missing_ok=True)
        if self._repository is None:
            git(self.store, "init", "--quiet", "--bare", "--template=", "git")
        else:
            known = alternates.read_bytes().splitlines() if alternates.exists() else []
            alternates.write_bytes(b"\n".join({*known, os.fsencode(self._repository.objects)}) + b"\n")
            if self._repository.index_file.exists():
                shutil.copy2(self._repository.index_file, index)
                self._watch_every_file()
        state.write(index.with_suffix(".json"), origin)

    def _watch_every_file(self) -> None:
        marked = [line[2:] for line in split(self._git("ls-files", "-v", "-z")) if line[0] in "hsS"]
        # Those that are absent lie outside a sparse checkout, and were not deleted.
        if present := [name for name in marked if os.path.lexists(self.root / name)]:
            for option in ("--no-assume-unchanged", "--no-skip-worktree"):
                self._git("update-index", option, "-z", "--stdin", given=join(present))

    def _untracked(self) -> list[str]:
        patterns = [*BY_PRODUCTS, *_INSTALLED, *(f"!{name}" for name in _NEVER_IGNORED)]
        options = (f"--exclude={pattern}" for pattern in patterns)
        names = split(self._git("ls-files", "-z", "--others", "--exclude-standard", *options))
        skipped = [name.removesuffix("pyvenv.cfg") for name in names if name.endswith("/pyvenv.cfg")]
        if (own := state.folder()).is_relative_to(self.root):
            skipped.append(f"{own.relative_to(self.root).as_posix()}/")
        return [name for name in names if not name.startswith(tuple(skipped))]

    def _small(self, names: Iterable[str]) -> list[str]:
        sizes = {}
        for name in names:
            path = self.root / name
            if path.is_symlink() or os.access(path, os.R_OK):
                sizes[name] = path.lstat().st_size
        small = {name: size for name, size in sizes.items() if size <= MAX_FILE_BYTES}
        if len(small) > MAX_NEW_FILES or sum(small.values()) > MAX_NEW_BYTES:
            limits = f"{MAX_NEW_FILES:,} files or {MAX_NEW_BYTES >> 30} GB"
            raise GitError(f"more than {limits} are neither tracked nor in .gitignore")
        return list(small)

    def _with_nested(self, tree: str, nested: list[str], committed: bool = False) -> str:
        """Git records a submodule by its commit alone. Put its files in, so an edit there is a change."""
        # A worktree that lies inside the workspace is another workspace.
        inner = [name for name in nested if (self.root / name / ".git").is_dir()]
        if (self.root / ".gitmodules").exists():
            entries = split(self._git("ls-files", "-z", "--stage"))
            inner += [entry.partition("\t")[2] for entry in entries if entry.startswith(_SUBMODULE)]
        for name in inner:
            found = repository(self.root / name) if (self.root / name / ".git").exists() else None
            if found is None or found.root == self.root:
                continue
            part = Snapshots(found.root, self.store, found)
            part._env["GIT_INDEX_FILE"] = str(self.store / f"nested-{state.key(str(found.root))}")
            with self._opened(tree) as env:
                git(self.root, "update-index", "--force-remove", "--", name, env=env)
                files = (part.committed() if committed else None) or part._look(())
                git(self.root, "read-tree", f"--prefix={name}/", files, env=env)
                tree = git(self.root, "write-tree", "--missing-ok", env=env).decode().strip()
        return tree
