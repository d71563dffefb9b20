"""The `table` verifier: a report against the CSV file that it is about."""

from collections.abc import Callable
from pathlib import Path

from lastlook import BadInput, CannotCheck, Draft, Verdict
from lastlook_verifiers.reading.dates import Order
from lastlook_verifiers.reading.sheets import Mark, read_sheet
from lastlook_verifiers.table import _words as words
from lastlook_verifiers.table._claims import claims
from lastlook_verifiers.table._data import Data
from lastlook_verifiers.table._judge import Judge
from lastlook_verifiers.table._names import Meaning, names
from lastlook_verifiers.table._statements import readable, statements
from lastlook_verifiers.table._tokens import Reader

__all__ = ["table"]

_MAX_CHARACTERS = 200_000
_MOST_FAULTS = 100
_MOST_DOUBTS = 10


def table(
    file: Path, encoding: str = "utf-8", decimal: Mark | None = None, date_order: Order | None = None
) -> Callable[[Draft], Verdict]:
    """Check a report against its CSV file.

    Each figure must be a cell, or a sum, mean, extreme, share or change, of the rows and the column that
    its sentence names, at the precision shown. Rows and columns that it names must exist.

    file: the CSV file. It is read again when it changes.
    encoding: that of the file, such as cp1252.
    decimal: '.' or ',', where the file's numbers leave it open.
    date_order: DMY or MDY, where its dates leave it open.
    """
    loaded: dict[tuple[int, int], tuple[Data, dict[words.Phrase, Meaning]]] = {}

    def load() -> tuple[Data, dict[words.Phrase, Meaning]]:
        status = file.stat() if file.is_file() else None
        version = (status.st_mtime_ns, status.st_size) if status else (0, 0)
        if not (found := loaded.get(version)):
            data = Data(read_sheet(file, encoding=encoding, decimal=decimal, date_order=date_order))
            loaded.clear()
            found = loaded[version] = data, names(data)
        return found

    def verify(draft: Draft) -> Verdict:
        try:
            return _verify(draft, *load())
        except BadInput as error:
            raise CannotCheck(str(error)) from None

    load()
    return verify


def _verify(draft: Draft, data: Data, known: dict[words.Phrase, Meaning]) -> Verdict:
    if len(draft.text) > _MAX_CHARACTERS:
        raise CannotCheck(
            f"the report has {len(draft.text):,} characters, and the limit is {_MAX_CHARACTERS:,}"
        )
    familiar = {*data.described, *words.name_of(f"{data.sheet.name} {draft.facts}")}
    text, judge = readable(draft.text), Judge(draft, data)
    for claim in claims(statements(draft.text, text, Reader(text, data, known, familiar)), data):
        judge.judge(claim)
        if len(judge.faults) >= _MOST_FAULTS:
            break
    if judge.faults:
        return Verdict.failed(*judge.faults)
    if doubts := judge.doubts:
        more = f"; and {len(doubts) - _MOST_DOUBTS} more" if len(doubts) > _MOST_DOUBTS else ""
        return Verdict.unsure(
            "; ".join(one.message for one in doubts[:_MOST_DOUBTS]) + more, span=doubts[0].span
        )
    if not judge.checked["figure"] + judge.checked["count"]:
        return Verdict.skipped("the report states no figure")
    found = ", ".join(f"{count} {kind}{'s' * (count > 1)}" for kind, count in (+judge.checked).items())
    return Verdict.passed(f"agree with {data.sheet.name}: {found}")
