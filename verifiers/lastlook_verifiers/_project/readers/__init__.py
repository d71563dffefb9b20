"""Each test's result, from what its runner offers. To support another runner, add its reader to a table."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from lastlook_verifiers._project.excerpts import excerpt, plain
from lastlook_verifiers._project.readers import cargo, go, jest, junit, tap
from lastlook_verifiers._project.record import Case, Record

Reader = Callable[[str, Path], Iterable[Case] | None]
"""From a text and the project's folder. None if the text is not that runner's."""

_JOURNALS = ("pytest", "unittest")
_OF_FILES: dict[str, Reader] = {"jest": jest.read, "vitest": jest.read, "mocha": jest.read}
_OF_OUTPUT: dict[str, Reader] = {
    "go": go.read,
    "cargo": cargo.read,
    "tap": tap.read,
    "node:test": tap.read_spec,
}


def read(record: Record, reports: Path, folder: Path, place: str, pattern: str | None, began: int) -> None:
    """Fill the record. `place` is the folder as the command saw it, and `pattern` names JUnit reports."""
    found: list[tuple[str, Iterable[Case] | None]] = []
    if not pattern:
        for file in written(reports, "*"):
            if (runner := file.suffix[1:]) in _JOURNALS:
                record.runners.append(runner)
                with file.open("rb") as lines:
                    record.read(lines)
            elif reader := _OF_FILES.get(runner):
                found.append((runner, reader(file.read_text("utf-8", "replace"), Path(place))))
        found += [(runner, reader(record.output, folder)) for runner, reader in _OF_OUTPUT.items()]
    if not record.ready:
        record.finished = True
        if all(cases is None for _, cases in found):
            found = [("junit", junit.read(record.output, folder, pattern, began))]
    for runner, cases in found:
        record.runners += [runner] if cases is not None else []
        for case in cases or ():
            record.add(case._replace(detail=excerpt(plain(case.detail[:20_000], place), 1000)))


def written(reports: Path, pattern: str) -> Iterator[Path]:
    """In the order of writing. The command may have left a link to one of the caller's files, or a pipe."""
    files = (file for file in reports.glob(pattern) if junit.is_within(file, reports))
    return iter(sorted(files, key=os.path.getmtime))
