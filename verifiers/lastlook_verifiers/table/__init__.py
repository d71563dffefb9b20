"""The `table` verifier: a report against the table that it is about."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

from lastlook import BadInput, CannotCheck, Draft, Verdict
from lastlook_verifiers.reading import Document, Order
from lastlook_verifiers.reading.judging import judged
from lastlook_verifiers.reading.sheets import Mark, sheet_text
from lastlook_verifiers.table._blind import read_blind
from lastlook_verifiers.table._data import Data
from lastlook_verifiers.table._ledger import Ledger
from lastlook_verifiers.table._loading import load, rows_as_text
from lastlook_verifiers.table._plain import read_plain

__all__ = ["table"]

MAX_CHARACTERS = 200_000


def table(
    file: Path | None = None,
    encoding: str | None = None,
    decimal: Mark | None = None,
    date_order: Order | None = None,
    sheet: str | None = None,
) -> Callable[[Draft], Verdict]:
    """Check a report against its table: a file, or the fact `table`, a list of rows.

    Code checks each cell or total whose row and column are named. With a critic in the policy, its model
    turns the rest into queries, without seeing any figure; with none, the rest is unsure.

    file: a CSV file or a workbook. It is read again when it changes.
    encoding: that of a CSV file, if it is not UTF-8, UTF-16, Windows-1252, Shift JIS or GB18030.
    decimal: '.' or ',', where the table's numbers leave it open.
    date_order: DMY or MDY, where its dates leave it open.
    sheet: the sheet's name, if the workbook has several.
    """

    @lru_cache(maxsize=1)
    def from_file(path: Path, version: object) -> Data:
        text = sheet_text(path, sheet, encoding, decimal)
        return load(text, path.name, decimal, date_order)

    def verify(draft: Draft) -> Verdict:
        try:
            if file:
                data = from_file(file, _version(file))
            else:
                data = load(rows_as_text(draft.facts.get("table")), "the table", decimal, date_order)
            return judged(draft, partial(_compare, draft, data), MAX_CHARACTERS, "report")
        except BadInput as error:
            raise CannotCheck(str(error)) from None

    if file:
        from_file(file, _version(file))
    return verify


def _version(file: Path) -> object:
    status = file.stat() if file.is_file() else None
    return status and (status.st_mtime_ns, status.st_size)


def _compare(draft: Draft, data: Data, doc: Document) -> Verdict:
    if not _is_about(doc, data):
        return Verdict.skipped("the report states no figure, and names nothing in the table")
    ledger = Ledger(doc, data.name, draft.trusted)
    read_plain(doc, data, ledger)
    if draft.can_ask and ledger.open_sentences and not ledger.faults:
        read_blind(draft, doc, data, ledger)
    return ledger.verdict()


def _is_about(doc: Document, data: Data) -> bool:
    return bool(doc.figures) or any(data.named(sentence.tokens) for sentence in doc.sentences)
