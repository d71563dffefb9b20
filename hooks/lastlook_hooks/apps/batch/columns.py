"""Which of a ledger's columns plays which role."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path

from lastlook import BadInput
from lastlook._errors import suggest
from lastlook_hooks.apps.batch.settings import Column
from lastlook_verifiers.figures import Sheet

WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
UNIT = re.compile(r"[\s(\[]+(?:in )?([A-Z]{3}|[€£$¥])[)\]]?\Z")
"""The currency at the end of a heading: "Amount (EUR)"."""

_NEEDED: tuple[tuple[Column, ...], ...] = (("customer",), ("email",), ("invoice",), ("total", "open"))


def find_columns(sheet: Sheet, named: Mapping[Column, str]) -> dict[Column, str]:
    """`named` are the user's own; an empty name says that no column has that role."""
    columns: dict[Column, str] = {}
    for role, name in named.items():
        if name and (column := sheet.column(name)) and column not in columns.values():
            columns[role] = column
        elif name:
            cause = "it has another role" if sheet.column(name) else suggest(name, sheet.columns)
            raise BadInput(f"{sheet.name} has no column '{name}' for {role}; {cause}")
    free = {_key(UNIT.sub("", one)): one for one in reversed(sheet.columns) if one not in columns.values()}
    for role, headings in WORDS["headings"].items():
        if role not in named and (key := next((key for key in map(_key, headings) if key in free), None)):
            columns[role] = free.pop(key)

    for roles in _NEEDED:
        if not columns.keys() & roles:
            raise BadInput(
                f"{sheet.name}: which column is the {roles[0]}? Say so with --column {roles[0]}=NAME, or "
                f"under `columns` in the settings. The columns are: {', '.join(sheet.columns[:30])}"
            )
    if not (columns.keys() | named.keys()) & {"paid", "open"}:
        _refuse_unnamed_payments(sheet, columns)
    return columns


def _refuse_unnamed_payments(sheet: Sheet, columns: Mapping[Column, str]) -> None:
    """To overlook such a column would ask every customer for what they have already paid."""
    for column in sheet.columns:
        if column not in columns.values() and sheet.holds_numbers(column):
            raise BadInput(
                f"{sheet.name}: does the column '{column}' hold payments? Name the one that does with "
                "--column paid=NAME, or say that there is none with --column paid="
            )


def _key(heading: str) -> str:
    return re.sub(r"[^\w#]|_", "", heading.casefold())
