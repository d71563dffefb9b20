"""Process 1 of a sandbox: it loads pytest once, and forks for each draft. It never runs the project's code.

Each line on its input is a time limit, and asks for one run. It answers "@lastlook CODE" once the run's
processes are dead, and "@lastlook clean" once its files are gone. If something stays behind, it exits.
"""

from __future__ import annotations

import ctypes
import gc
import os
import re
import select
import shutil
import signal
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path

from . import session, warmup

_SCRATCH = ("/tmp", "/dev/shm", "/dev/mqueue")
_PR_SET_DUMPABLE = 4


def main(exchange: str, folder: str, *targets: str) -> int:
    if os.getpid() != 1:
        sys.exit("the server kills every other process, so it must be alone in a sandbox")
    libc = ctypes.CDLL(None)
    libc.prctl(_PR_SET_DUMPABLE, 0, 0, 0, 0)  # a draft may not read or write our memory
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # process 1 gets only the signals that it handles
    fixed = _scratch_files()
    warmup.load(folder, list(targets))
    gc.collect()
    gc.freeze()
    wakeup, ring = os.pipe()
    os.set_blocking(ring, False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.set_wakeup_fd(ring, warn_on_full_buffer=False)

    while _tidy(fixed):
        _say("clean")
        if not (seconds := os.read(0, 64)):
            break
        if not (child := os.fork()):
            try:
                libc.prctl(_PR_SET_DUMPABLE, 1, 0, 0, 0)
                _detach(wakeup, ring)
                os._exit(session.main(exchange))
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(70)
        ending = _wait(child, wakeup, float(seconds))
        _kill_all()
        _say(ending)
    return 0


def _say(word: str) -> None:
    os.write(1, f"\n@lastlook {word}\n".encode())


def _detach(*descriptors: int) -> None:
    signal.set_wakeup_fd(-1)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.setsid()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for descriptor in descriptors:
        os.close(descriptor)


def _wait(child: int, wakeup: int, seconds: float) -> str:
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0:
        ready = select.select([0, wakeup], [], [], left)[0]
        if 0 in ready:  # lastlook is gone
            os._exit(0)
        if ready:
            os.read(wakeup, 4096)
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            if ended[0] == child:
                code = os.waitstatus_to_exitcode(ended[1])
                return str(code if code >= 0 else 128 - code)
    os.kill(child, signal.SIGUSR2)  # it prints where it is, and dies
    select.select([wakeup], [], [], 0.5)
    return "timeout"


def _kill_all() -> None:
    with suppress(ProcessLookupError):
        os.kill(-1, signal.SIGKILL)
    with suppress(ChildProcessError):
        while True:
            os.wait()


def _scratch_files(known: dict[str, tuple[int, int]] | None = None) -> dict[str, tuple[int, int]]:
    """What the scratch folders hold, short of what is mounted in them. With `known`, the rest is removed."""
    found = {}
    waiting = [(root, os.lstat(root).st_dev) for root in _SCRATCH if Path(root).is_dir()]
    while waiting:
        path, device = waiting.pop()
        status = os.lstat(path)
        is_folder = Path(path).is_dir() and not Path(path).is_symlink()
        if known is not None and path not in known:
            (shutil.rmtree if is_folder else os.unlink)(path)
        elif status.st_dev != device:
            found[path] = (status.st_ino, 0)
        else:
            found[path] = (status.st_ino, status.st_mode)
            waiting += [(entry.path, device) for entry in os.scandir(path)] if is_folder else []
    return found


def _tidy(fixed: dict[str, tuple[int, int]]) -> bool:
    """Put the sandbox back as it was, or say that it cannot be."""
    try:
        if _scratch_files(fixed) != fixed:
            return False
    except (OSError, RecursionError):
        return False
    with suppress(FileNotFoundError):
        if any(Path("/proc/sysvipc", table).read_bytes().count(b"\n") > 1 for table in ("shm", "sem", "msg")):
            return False
    with suppress(FileNotFoundError):  # a closed connection keeps its port for a minute
        return not re.search(rb" tw [1-9]", Path("/proc/net/sockstat").read_bytes())
    return True
