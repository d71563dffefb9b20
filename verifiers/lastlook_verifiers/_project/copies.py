"""A throwaway copy of a project, put back in order before each draft at the cost of a look at each file."""

import os
import shutil
import stat
import tempfile
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from lastlook import CannotCheck
from lastlook_verifiers._project.folders import parents
from lastlook_verifiers.sandbox import Sandbox

MAX_FILES = 200_000
MAX_BYTES = 4 * 2**30
_PREFIX = "lastlook-copy-"
# Version control and caches would also give away hidden tests.
_LEFT_OUT = {".git", ".hg", ".svn", ".jj", "__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache"}
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
# File times are coarse: a file this young could change again and keep its stamp.
_SETTLED_NS = 50_000_000

Stamp = tuple[int, ...]


class Copy:
    """`folder` is the copy. Installed packages are only `borrowed`: mounted read-only, or linked."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._temporary = sandbox.scratch(_PREFIX)
        self.scratch = Path(self._temporary.name).resolve()
        self.folder = self.scratch / "project"
        self.folder.mkdir()
        self.borrowed: dict[str, Path] = {}
        self._stamps: dict[str, tuple[Stamp, Stamp]] = {}

    def refresh(self, source: Path, files: Mapping[str, str | bytes], without: Collection[Path] = ()) -> None:
        """Make it equal to `source`, less some paths, plus `files`. Nothing may be running in it."""
        if Path.home().resolve().is_relative_to(source):
            raise CannotCheck(f"the project, {source}, holds the whole home folder; set `project`")
        try:
            self.borrowed = {}
            wanted = dict(self._list(source, {os.fspath(path) for path in without}))
            folders = {name for name, found in wanted.items() if stat.S_ISDIR(found.st_mode)}
            folders.update(parent for name in files for parent in parents(name))
            if self._sandbox.kind != "none":
                folders.update(self.borrowed)
            made = folders | files.keys()
            copies = {name: found for name, found in wanted.items() if name not in made}
            kept = self._prune(folders, copies)
            self._stamps = {name: self._stamps[name] for name in kept & copies.keys()}
            for name in sorted(folders - kept):
                (self.folder / name).mkdir()
            for name in copies.keys() - kept:
                self._copy(source, name, copies[name])
            for name in self.borrowed.keys() - folders:
                (self.folder / name).symlink_to(self.borrowed[name], target_is_directory=True)
            for name, text in files.items():
                self._write(name, text, wanted[name].st_mode & 0o777 if name in wanted else 0o644)
        except OSError as error:
            raise CannotCheck(f"cannot copy the project: {error}") from error

    def changed(self) -> Iterator[str]:
        """The files that were altered or removed since `refresh`."""
        for name, (_, stamp) in self._stamps.items():
            try:
                if _stamp(os.lstat(f"{self.folder}/{name}")) != stamp:
                    yield name
            except OSError:
                yield name

    def was_read(self, name: str) -> bool:
        """False only if it is certain that nothing has read this file of the draft."""
        with suppress(OSError):
            found = (self.folder / name).lstat()
            if found.st_size and not found.st_atime_ns:
                control = self.scratch / "control"  # some file systems do not note a reading
                control.write_bytes(b"x")
                _mark_unread(control)
                control.read_bytes()
                return not control.stat().st_atime_ns
        return True

    def blank(self, like: Path) -> Path:
        """An empty file or folder, to mount over one that must not be seen."""
        blank = self.scratch / ("blank-folder" if like.is_dir() else "blank-file")
        (blank.mkdir if like.is_dir() else blank.touch)(exist_ok=True)
        return blank

    def place(self, source: Path) -> str:
        """Where a command finds the copy. In a sandbox it stands where the original does."""
        return self._sandbox.place(self.folder if self._sandbox.kind == "none" else source)

    def mounts(self) -> dict[str, Path]:
        return {self._sandbox.place(path): path for path in self.borrowed.values()}

    def close(self) -> None:
        self._temporary.cleanup()

    def _list(self, source: Path, without: set[str]) -> Iterator[tuple[str, os.stat_result]]:
        waiting, count, size = [""], 0, 0
        while waiting:
            parent = waiting.pop()
            for entry in list(os.scandir(source / parent)):
                if entry.name in _LEFT_OUT or entry.name.startswith(_PREFIX) or entry.path in without:
                    continue
                name, found = parent + entry.name, entry.stat(follow_symlinks=False)
                if entry.is_dir() and _holds_packages(entry):
                    self.borrowed[name] = Path(entry.path)
                    continue
                if stat.S_ISDIR(found.st_mode):
                    waiting.append(name + "/")
                elif not (stat.S_ISREG(found.st_mode) or stat.S_ISLNK(found.st_mode)):
                    continue
                count, size = count + 1, size + found.st_size
                if count > MAX_FILES or size > MAX_BYTES:
                    raise CannotCheck(
                        f"{source} is too big to copy (over {MAX_FILES:,} files or {MAX_BYTES >> 30} GB); "
                        "set `project` to the folder that the check needs"
                    )
                yield name, found

    def _prune(self, folders: set[str], copies: Mapping[str, os.stat_result]) -> set[str]:
        """Remove all that is stale or was left by a draft, following no link. Returns what stays."""
        kept, waiting = set(), [""]
        while waiting:
            parent = waiting.pop()
            (self.folder / parent).chmod(0o755)
            for entry in list(os.scandir(self.folder / parent)):
                name, found = parent + entry.name, entry.stat(follow_symlinks=False)
                if not stat.S_ISDIR(found.st_mode):
                    if name in copies and self._stamps.get(name) == (_stamp(copies[name]), _stamp(found)):
                        kept.add(name)
                    else:
                        Path(entry.path).unlink()
                elif name in folders:
                    kept.add(name)
                    waiting.append(name + "/")
                else:
                    # Unlike rmtree, this copes with folders whose permissions were taken away.
                    with tempfile.TemporaryDirectory(dir=self.scratch) as trash:
                        Path(entry.path).chmod(0o700)
                        Path(entry.path).rename(Path(trash, "left"))
        return kept

    def _write(self, name: str, text: str | bytes, mode: int) -> None:
        file = self.folder / name
        content = text.encode(errors="surrogatepass") if isinstance(text, str) else text
        file.write_bytes(content)
        file.chmod(mode | (0o700 if content.startswith(b"#!") else 0o600))
        _mark_unread(file)
        self._stamps[name] = ((), _stamp(file.lstat()))

    def _copy(self, source: Path, name: str, original: os.stat_result) -> None:
        settled = time.time_ns() - original.st_ctime_ns > _SETTLED_NS
        copy = self.folder / name
        if stat.S_ISLNK(original.st_mode):
            link = (source / name).readlink()
            if link.is_relative_to(source):  # or a write through it would reach the original
                link = Path(os.path.relpath(link, (source / name).parent))
            copy.symlink_to(link)
        else:
            shutil.copy2(source / name, copy)
        self._stamps[name] = (_stamp(original) if settled else (), _stamp(copy.lstat()))


def _holds_packages(folder: os.DirEntry[str]) -> bool:
    return folder.name == "node_modules" or any(Path(folder, mark).exists() for mark in _ENVIRONMENT_MARKS)


def _mark_unread(file: Path) -> None:
    os.utime(file, ns=(0, file.stat().st_mtime_ns))


def _stamp(found: os.stat_result) -> Stamp:
    return found.st_ino, found.st_mode, found.st_size, found.st_mtime_ns, found.st_ctime_ns
