"""Cutting what a tool said down to what feedback can hold."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from textwrap import dedent

_ESCAPE = re.compile(r"\x1b\[[0-9;?]*+[A-Za-z]|[\x00-\x08\x0b\x0c\x0e-\x1f]")
_LIBRARY_FRAME = re.compile(r"\s++(?:at )?(?:.*[( ])?(?:node:\w|\S*node_modules/|java\.base/|org\.junit\.)")
_PYTHON_LIBRARY_FRAME = re.compile(
    r'(?m)^ +File "(?:<frozen |.*[/\\][Ll]ib[/\\](?:python|site-)).*\n(?: {4}.*\n)*+'
)
_TROUBLE = re.compile(r"(?i)error|fail|not ok|panic|assert|expected|exception|[✗✖✕●]|\w:\d+:\d*+:? ")
# These differ from run to run, and would hide from the gate that a fault has come back.
_DURATION = re.compile(r"(?m) (?:\(\d[\d.]*+ ?m?s\)|in \d[\d.]*+ ?m?s)$|^[ #ℹ]*+duration_ms:? [\d.]++$")


def plain(output: str, place: str) -> str:
    """Without colours, and with paths given from the project."""
    text = _ESCAPE.sub("", output).replace("\r\n", "\n").replace("\r", "\n")
    return text.replace(f"file://{place}/", "").replace(place + os.sep, "")


def excerpt(output: str, room: int) -> str:
    """All of a short output. Of a long one, the lines that tell of trouble, each with the next few."""
    output = _DURATION.sub("", _PYTHON_LIBRARY_FRAME.sub("", output))
    lines = [clip(line.rstrip(), 240) for line in output.splitlines() if line.strip()]
    lines = list(dict.fromkeys(line for line in lines if not _LIBRARY_FRAME.match(line)))
    if sum(map(len, lines)) > room:
        troubles = [number for number, line in enumerate(lines) if _TROUBLE.search(line)]
        near = sorted({number + step for number in troubles for step in range(3)})
        lines = [lines[number] for number in near if number < len(lines)] or lines
    return clip(dedent("\n".join(lines)), room)


def clip(text: str, limit: int) -> str:
    """The start and the end of a long text."""
    return text if len(text) <= limit else f"{text[: limit * 2 // 3]} … {text[-(limit // 3) :]}"


def listed(names: list[str]) -> str:
    shown = ", ".join(clip(name, 200) for name in names[:3])
    return shown + (f" and {len(names) - 3:,} more" if len(names) > 3 else "")


def tally(outcomes: Iterable[str]) -> str:
    """As in "12 tests passed, 1 skipped"."""
    counts = Counter(outcomes)
    passed = counts.pop("passed", 0)
    others = (f"{count:,} {outcome}" for outcome, count in counts.items())
    return ", ".join([f"{passed:,} test{'s' * (passed != 1)} passed", *others])
