"""Writing for a person: colour on a terminal only, and never a draft's control codes."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

from lastlook import BadInput
from lastlook.host import describe
from lastlook_hooks._extras import MissingExtra
from lastlook_hooks.hosts.cli import BAD_INPUT, OTHER

_CODES = {"red": 31, "green": 32, "yellow": 33, "cyan": 36, "dim": 2, "bold": 1}
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """The same length of text, with nothing in it that a terminal would obey."""
    return _CONTROL.sub("\ufffd", text).replace("\t", " ")


def is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


class Terminal:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._colour = is_terminal(stream) and not os.environ.get("NO_COLOR")

    def line(self, *parts: str | tuple[str, str]) -> None:
        """One line, of plain pieces and (text, style) pairs."""
        print("".join(map(self._styled, parts)).rstrip(), file=self._stream)

    def _styled(self, part: str | tuple[str, str]) -> str:
        if isinstance(part, str):
            return printable(part)
        text, style = part
        return f"\x1b[{_CODES[style]}m{printable(text)}\x1b[0m" if self._colour else printable(text)


def complain(error: Exception) -> int:
    """Say what went wrong, and give the exit code for it."""
    message = str(error) if isinstance(error, MissingExtra) else describe(error)
    Terminal(sys.stderr).line(("lastlook: ", "red"), message)
    return BAD_INPUT if isinstance(error, BadInput) else OTHER


@contextmanager
def spinner() -> Iterator[Callable[[str], None] | None]:
    """A gate's `progress`. It appears with the first slow step, and only on a terminal."""
    if not is_terminal(sys.stderr):
        yield None
        return
    shown = None

    def show(step: str) -> None:
        nonlocal shown
        from rich.console import Console
        from rich.status import Status
        from rich.text import Text

        if shown is None:
            shown = Status("", console=Console(stderr=True))
            shown.start()
        shown.update(Text(printable(step)))

    try:
        yield show
    finally:
        if shown:
            shown.stop()


@contextmanager
def progress_bar(label: str, total: int, done: int = 0) -> Iterator[Callable[[], None]]:
    """Yields a function to call as each item ends. Off a terminal, it prints a line at each tenth."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    quiet = not is_terminal(sys.stderr)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), disable=quiet) as bar:
        task = bar.add_task(label, total=total, completed=done)

        def advance() -> None:
            bar.advance(task)
            count = int(bar.tasks[0].completed)
            if quiet and count * 10 // total > (count - 1) * 10 // total:
                print(f"{label}: {count}/{total}", file=sys.stderr, flush=True)

        yield advance
