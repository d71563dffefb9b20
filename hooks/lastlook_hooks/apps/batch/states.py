"""What a row is, by its kind, its status and its side. It is a debt only if none of them says otherwise."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lastlook_hooks.apps.batch import vocabulary
from lastlook_hooks.apps.batch.columns import Table
from lastlook_hooks.apps.batch.settings import Job
from lastlook_hooks.apps.batch.vocabulary import Column, Meaning, key
from lastlook_verifiers.figures import Row, is_blank

_ROLES: tuple[Column, ...] = ("kind", "status", "side")
_LONGEST = 40
_PREFIX = re.compile(r"[^\W\d_]{2,}")
_DATEV_SUPPLIER = re.compile(r"[7-9]\d{4,}")


class State(NamedTuple):
    said: dict[Meaning, str]
    """Each meaning, with the cell that gives it."""
    doubts: dict[Meaning | None, str]
    """Why the row needs a word from the user, by what it may mean."""


class States:
    def __init__(self, table: Table, job: Job) -> None:
        self._table, self._key = table, cache(key)
        self._own = {key(str(value)): meaning for value, meaning in job.values.items()}
        self._known = vocabulary.meanings() | self._own
        self._prefixes = vocabulary.meanings("ledger_prefixes") | self._own
        # A ledger may have two statuses, one of approval and one of payment.
        self._telling = {table.columns[role]: role for role in _ROLES if role in table.columns}
        self._telling |= {
            one: role for role in _ROLES if role not in job.columns for one in table.headed(role)
        }
        # What no column's heading promises may stand in any column.
        roles = {*self._telling.values(), *job.columns}
        self._feared = {"disputed"} | (set() if roles & {"kind", "side"} else {"credit"})
        self._feared |= set() if {"kind", "status"} <= roles else {"ignore"}
        self._feared |= set() if "status" in roles else {"paid", "partly_paid"}
        self._rest = [column for column in table.others if column not in self._telling]
        self._coded = {column for column in self._rest if self._holds_codes(column)}

    def of(self, row: Row) -> State:
        table, state = self._table, State({}, {})
        for column, role in self._telling.items():
            if meaning := self._known.get(self._key(cell := row[column])):
                state.said[meaning] = cell
            elif not is_blank(cell):
                state.doubts[None] = (
                    f"'{cell[:_LONGEST]}' under '{column}' is not known to mean an open debt; say what it "
                    f"means under `values` in the settings, or that there is no {role} with --column {role}="
                )
        sides = {
            self._known.get(self._key(row[one])) for one, role in self._telling.items() if role == "side"
        }
        if sides >= {"debt", "credit"}:
            state.doubts[None] = "one column marks it as a debit, and another as a credit"
        if not vocabulary.says_no(table.text(row, "disputed")):
            state.said["disputed"] = table.columns["disputed"]
        if table.is_datev and _DATEV_SUPPLIER.fullmatch(table.text(row, "customer_id")):
            state.said["ignore"] = "a supplier's account"
        for column in table.headed("paid_on"):
            if not is_blank(row[column]):
                state.said["partly_paid"] = f"{column} {row[column]}"
        for column, words, meaning in self._hints(row):
            if meaning is None or meaning not in self._feared:
                continue
            if self._key(words) in self._own or self._known.get(self._key(words)) == "disputed":
                state.said[meaning] = words
            else:
                state.doubts[meaning] = (
                    f"'{words[:200]}' under '{column}' may mean that it is no open debt; "
                    "say what it means under `values` in the settings"
                )
        return state

    def _hints(self, row: Row) -> Iterator[tuple[str, str, Meaning | None]]:
        """A number such as CN-7, and words in the columns that have no role."""
        if "kind" not in self._table.columns and (prefix := _PREFIX.match(self._table.text(row, "invoice"))):
            yield self._table.columns["invoice"], prefix[0], self._prefixes.get(self._key(prefix[0]))
        for column in self._rest:
            cell = row[column]
            if len(cell) < 3 and cell.isascii() and column not in self._coded:  # such as a country's code
                continue
            known = self._known.get(self._key(cell))
            for meaning in [known] if known else vocabulary.remarked(cell):
                yield column, cell, meaning

    def _holds_codes(self, column: str) -> bool:
        cells = (row[column] for row in self._table.sheet.rows if row[column])
        return all(self._key(cell) in self._known for cell in cells)
