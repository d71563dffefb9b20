"""Choosing a sandbox, and keeping track of what runs in it."""

import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Literal, Self

from lastlook import CannotCheck
from lastlook_verifiers.sandbox import _bubblewrap, _docker
from lastlook_verifiers.sandbox._bare import Bare
from lastlook_verifiers.sandbox._process import Job, Limits, Outcome, Process

Kind = Literal["bubblewrap", "docker", "none"]
Choice = Literal["auto", "bubblewrap", "docker", "none"]

_OBSTACLES = {"bubblewrap": _bubblewrap.obstacle, "docker": _docker.obstacle}
_REMEDIES = {
    "bubblewrap": "install bubblewrap (Linux: `apt install bubblewrap` or `dnf install bubblewrap`)",
    "docker": "install and start Docker",
}
_DEFAULT_IMAGE = f"python:{sys.version_info.major}.{sys.version_info.minor}-slim"


def choose(choice: Choice = "auto") -> Kind:
    """The sandbox that this choice takes here. If none works, `CannotCheck` says why and what to install."""
    if choice == "none":
        return choice
    kinds: list[Kind] = ["bubblewrap", "docker"] if choice == "auto" else [choice]
    obstacles = []
    for kind in kinds:
        if not (obstacle := _OBSTACLES[kind]()):
            return kind
        obstacles.append(obstacle)
    raise CannotCheck(
        f"no sandbox: {', and '.join(obstacles)}. To run a draft's code, "
        f"{', or '.join(_REMEDIES[kind] for kind in kinds)}; or set `sandbox: none` to run it unprotected"
    )


class Sandbox:
    """Runs commands, from any number of threads. Closing it kills those that still run.

    `image` is for Docker alone, and must hold the command and `sh`. Nothing is looked for until first use.
    """

    def __init__(self, choice: Choice = "auto", *, limits: Limits | None = None, image: str | None = None):
        self.limits = limits or Limits()
        self._choice = choice
        self._image = image or _DEFAULT_IMAGE
        self._processes: list[Process] = []
        self._lock = threading.Lock()
        self._closed = False

    @cached_property
    def kind(self) -> Kind:
        return choose(self._choice)

    def run(
        self,
        args: Sequence[str],
        folder: Path,
        *,
        read_only: Iterable[Path] = (),
        env: Mapping[str, str] | None = None,
        deadline: float | None = None,
    ) -> Outcome:
        """Run `args` in `folder`, the only place of the caller's that it can write to.

        It also sees the system's programs and the `read_only` paths, all at their usual places, and has
        an empty /tmp of its own. `env` is added to a bare environment (with "none", to the caller's).
        At the `deadline`, which is a draft's, the command is killed and `CannotCheck` is raised.
        """
        inside = self.place(folder)
        shown = {self.place(path): path.absolute() for path in read_only}
        return self.finish(Job(args, inside, {inside: folder.absolute()}, shown, env or {}), deadline)

    def place(self, path: Path) -> str:
        """This path as a command sees it: the same, but for a Windows path in a container."""
        path = path.absolute()
        if self.kind == "docker" and path.drive:
            return "/" + path.as_posix().replace(":", "", 1)
        return str(path)

    def scratch(self, prefix: str = "lastlook-") -> tempfile.TemporaryDirectory[str]:
        """A temporary folder that a command can be shown."""
        parent = _docker.shared_folder() if self.kind == "docker" else None
        return tempfile.TemporaryDirectory(prefix=prefix, dir=parent, ignore_cleanup_errors=True)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for process in self._processes:
            process.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self, job: Job) -> Process:
        process: Process
        if self.kind == "docker":
            process = _docker.Container(job, self.limits, self._image)
        else:
            process = (Bare if self.kind == "none" else _bubblewrap.Bubblewrap)(job, self.limits)
        with self._lock:
            self.refuse_if_over()
            self._processes = [*(other for other in self._processes if other.alive), process]
            try:
                process.start()
            except BaseException:
                process.stop()
                raise
        return process

    def finish(self, job: Job, deadline: float | None = None) -> Outcome:
        process = self.start(job)
        try:
            output = b"".join(process.read(self.seconds(deadline)))
        finally:
            process.stop()
        self.refuse_if_over(deadline)
        if output.startswith(b"bwrap: execvp "):
            return Outcome(127, output.removeprefix(b"bwrap: execvp ").decode(errors="replace"))
        if output.startswith(b"bwrap: ") and process.exit_code == 1:
            raise CannotCheck(f"the sandbox did not start: {output[:500].decode(errors='replace').strip()}")
        return Outcome(process.exit_code, output.decode(errors="replace"), process.exceeded)

    def seconds(self, deadline: float | None) -> float:
        """How long a run that starts now may take."""
        return (
            min(self.limits.seconds, max(0, deadline - time.monotonic())) if deadline else self.limits.seconds
        )

    def refuse_if_over(self, deadline: float | None = None) -> None:
        """A run that the caller cut short says nothing of the draft."""
        if deadline and time.monotonic() >= deadline:
            raise CannotCheck("the deadline has passed")
        if self._closed:
            raise CannotCheck("the check was interrupted")
