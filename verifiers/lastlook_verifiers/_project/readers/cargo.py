"""What `cargo test` prints. Its JSON needs a nightly compiler."""

import re
from collections.abc import Iterator
from pathlib import Path

from lastlook_verifiers._project.record import Case

_BINARY = re.compile(
    r"(?m)^ +(?:Running (?:unittests )?(\S+) \(.*?([\w-]+)-[0-9a-f]+(?:\.exe)?\)|Doc-tests (\S+))$"
)
# Where tests run one at a time, what they print may stand in place of the result.
_TEST = re.compile(r"(?m)^test (.+?)(?: - should panic| - compile(?: fail)?)? \.\.\. ?(ok|FAILED|ignored)?")
_BEGAN = re.compile(r"(?m)^running \d+ tests?$")
_FAILURE = re.compile(r"(?m)^---- (.+) stdout ----$|^failures:$")
_UNSTEADY = re.compile(
    r" ?\(line \d+\)|(?<=') \(\d+\)(?= panicked)"
    r"|(?ms:^(?:note: run with `RUST_BACKTRACE[^\n]*|stack backtrace:.*))"
)
_OUTCOMES = {"ok": "passed", "FAILED": "failed", "ignored": "skipped", "": "passed"}


def read(output: str, folder: Path) -> Iterator[Case] | None:
    binaries = _BINARY.split(output)[1:]
    return _cases(binaries, folder) if binaries else None


def _cases(binaries: list[str], folder: Path) -> Iterator[Case]:
    for source, binary, documented, printed in zip(*[iter(binaries)] * 4, strict=True):
        parts = _FAILURE.split(printed)
        failures = dict(zip(parts[1::2], parts[2::2], strict=True))
        file = source if source and source.startswith("tests") and (folder / source).is_file() else None
        # Tests end in any order, and those of one name are numbered in ours.
        for name, result in sorted(_TEST.findall(parts[0]), key=lambda test: _in_order(test[0])):
            outcome = "failed" if name in failures else _OUTCOMES[result]
            test = _UNSTEADY.sub("", f"{binary or documented}::{name}").removesuffix(" -")
            yield Case(test, outcome, _UNSTEADY.sub("", failures.get(name, "")), file)
        if _BEGAN.search(printed) and "\ntest result: " not in printed:
            yield Case(binary or documented, "error", f"it ended before its tests had:\n{printed[-1000:]}")


def _in_order(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(8), name)
