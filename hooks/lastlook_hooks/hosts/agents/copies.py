"""A throwaway copy of a snapshot, in which a check can run as it does in the workspace."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fnmatch import fnmatch
from pathlib import Path

from lastlook_hooks.hosts.agents.snapshots import BY_PRODUCTS, MAX_FILE_BYTES, Snapshots

_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_CACHES = (".cache", ".vite", ".vite-temp", ".tmp")
_MOST_ENTRIES = 5000


@contextmanager
def of(snapshots: Snapshots, tree: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="lastlook-baseline-", ignore_cleanup_errors=True) as scratch:
        _make(snapshots, tree, folder := Path(scratch).resolve() / snapshots.root.name)
        yield folder


def _make(snapshots: Snapshots, tree: str, folder: Path) -> None:
    """Files that git ignores come along, since tests need them: `.env`, built modules, installed packages."""
    folder.mkdir(parents=True)
    snapshots.write_out(tree, folder)
    # This tells the test runners where an editable install points, so that they import the copy instead.
    (folder / ".git/lastlook-original").write_bytes(os.fsencode(snapshots.root))
    # Node.js also looks above the workspace, which is how a worktree inside its checkout finds packages.
    if above := next((up for up in snapshots.root.parents if (up / "node_modules").is_dir()), None):
        (folder.parent / "node_modules").symlink_to(above / "node_modules", target_is_directory=True)
    for name in snapshots.left_out():
        source, target = snapshots.root / name, folder / name
        if any(fnmatch(source.name, pattern) for pattern in BY_PRODUCTS) or os.path.lexists(target):
            continue
        with suppress(OSError):
            target.parent.mkdir(parents=True, exist_ok=True)
            if source.name == "node_modules":
                _link_modules(source, target, snapshots.root, folder)
            elif source.is_symlink() or any((source / mark).exists() for mark in _ENVIRONMENT_MARKS):
                target.symlink_to(source, target_is_directory=source.is_dir())
            elif source.is_file() and source.stat().st_size > MAX_FILE_BYTES:
                target.symlink_to(source)
            elif source.is_file():
                shutil.copy2(source, target)
            # Never a link: a build of the baseline would write through it.
            elif source.is_dir() and _is_small(source):
                shutil.copytree(source, target, symlinks=True, ignore=shutil.ignore_patterns(*BY_PRODUCTS))


def _link_modules(source: Path, target: Path, root: Path, copy: Path) -> None:
    """Installed packages are shared. Those that are links to the project's own lead into the copy."""
    target.mkdir()
    for path in source.iterdir():
        real = path.resolve()
        if path.name.startswith("@") or path.name == ".bin":
            _link_modules(path, target / path.name, root, copy)
        elif real.is_relative_to(root) and "node_modules" not in real.relative_to(root).parts:
            (target / path.name).symlink_to(copy / real.relative_to(root), real.is_dir())
        elif path.name not in _CACHES:
            (target / path.name).symlink_to(path, real.is_dir())


def _is_small(folder: Path) -> bool:
    size = 0
    for count, path in enumerate(folder.rglob("*")):
        size += path.lstat().st_size
        if count > _MOST_ENTRIES or size > MAX_FILE_BYTES:
            return False
    return True
