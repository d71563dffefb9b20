"""Which row of the facts a piece of text names: a row is known by its text fields, such as its number."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Literal, NamedTuple

from lastlook_verifiers.arithmetic._cues import Cue
from lastlook_verifiers.arithmetic._facts import Row
from lastlook_verifiers.arithmetic._ledger import Ledger
from lastlook_verifiers.arithmetic._names import meaning_of, name_words
from lastlook_verifiers.arithmetic._passage import Span
from lastlook_verifiers.arithmetic._scope import FIGURE, ROW, Scope

_CJK = "\u3040-\u30ff\u3400-\u9fff"
_PIECE = re.compile(rf"[^\W\d_{_CJK}]+|\d+|[{_CJK}]")
_JOINS = re.compile(r"[\s\u2060#/_.,:&'’()‐‑–-]{0,8}")
_GOES_ON = re.compile(r"[-/.,]?\d")
_CAME_BEFORE = re.compile(r"(?:\d[-/.,]|[$€£¥])\Z")
_NO_KEY = frozenset(
    {
        "currency",
        "status",
        "state",
        "type",
        "method",
        "note",
        "notes",
        "unit",
        "url",
        "link",
        "date",
        "due",
        "issued",
    }
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?[./]\d\d?[./]\d{2,4}")
_ISO_DAY = re.compile(r"\d{4}-(\d\d)-(\d\d)")
_LONGEST = 16


Tie = Literal["beside", "sentence", "earlier"]
"""Where a figure's rows are named. Unless it is beside it, the figure may yet be about the whole account."""


class Mention(NamedTuple):
    span: tuple[int, int]
    row: Row


def _pieces(text: str) -> tuple[str, ...]:
    return tuple(_PIECE.findall(unicodedata.normalize("NFKC", text).lower()))


class Rows:
    def __init__(self, ledger: Ledger) -> None:
        owners: dict[tuple[str, ...], set[Row]] = defaultdict(set)
        self._titles: dict[Row, str] = {}
        texts = [
            (row, name, text) for row in ledger.by_row if row.parent for name, text in _keys(row, ledger)
        ]
        for row, _, text in texts:
            pieces = _pieces(text)
            owners[pieces].add(row)
            # "INV-2026-0412" is also "invoice 2026-0412" and "no. 0412".
            for at in range(1, len(pieces)) if " " not in text else ():
                if pieces[at].isdigit() and len(pieces[-1]) > 2 and pieces[-1].isdigit():
                    owners[pieces[at:]].add(row)
        self._rows = {key: next(iter(rows)) for key, rows in owners.items() if len(rows) == 1}
        self._starts = {key[:length] for key in self._rows for length in range(1, len(key) + 1)}
        for row, name, text in sorted(texts, key=lambda each: meaning_of(each[1])[0] != "id"):
            if _pieces(text) in self._rows and name:
                self._titles.setdefault(row, text)

        self._by_day = _by_day([row for row in ledger.by_row if row.parent and row not in self._titles])

    def title(self, row: Row) -> str:
        return self._titles.get(row, row.path)

    def find(
        self, text: str, start: int = 0, end: int | None = None, *, avoid: Sequence[Span] = ()
    ) -> list[Mention]:
        """`avoid` holds the spans of amounts, whose digits name no row."""
        end = len(text) if end is None else end
        return sorted(
            [*self._by_name(text, start, end, avoid), *self._by_date(text, start, end)], key=lambda m: m.span
        )

    def _by_date(self, text: str, start: int, end: int) -> Iterator[Mention]:
        if not self._by_day:
            return
        from lastlook_verifiers.reading.dates import read_dates

        for written in read_dates(text[start:end]):
            rows = {row for day in written.readings for row in self._by_day.get((day.month, day.day), ())}
            if len(rows) == 1:
                yield Mention((start + written.span[0], start + written.span[1]), rows.pop())

    def _by_name(self, text: str, start: int, end: int, avoid: Sequence[Span]) -> list[Mention]:
        if not self._rows:
            return []
        found = list(_PIECE.finditer(text, start, end))
        if avoid:
            taken = {at for span in avoid for at in range(*span)}
            found = [piece for piece in found if piece.start() not in taken]
        seen = [p[0].lower() if p[0].isascii() else "".join(_pieces(p[0])) for p in found]
        mentions, at = [], 0
        while at < len(found):
            reach, best = at + 1, 0
            while (key := tuple(seen[at:reach])) in self._starts:
                best = reach if key in self._rows else best
                if reach == len(found) or not _JOINS.fullmatch(
                    text, found[reach - 1].end(), found[reach].start()
                ):
                    break
                reach += 1
            if best and _stands_alone(text, span := (found[at].start(), found[best - 1].end())):
                mentions.append(Mention(span, self._rows[tuple(seen[at:best])]))
            at = max(best, at + 1)
        return mentions


def _by_day(rows: list[Row]) -> dict[tuple[int | None, int | None], list[Row]]:
    """A row that has no name, such as a payment, is known by its date."""
    found: dict[tuple[int | None, int | None], list[Row]] = defaultdict(list)
    for row in rows:
        for value in row.fields.values():
            if isinstance(value, date | str) and (day := _ISO_DAY.match(str(value))):
                found[int(day[1]), int(day[2])].append(row)
    return found


def _stands_alone(text: str, span: tuple[int, int]) -> bool:
    start, end = span
    if text[end - 1].isdigit() and _GOES_ON.match(text, end):
        return False
    before = text[max(0, start - 2) : start]
    return not (text[start].isdigit() and (_CAME_BEFORE.search(before) or re.fullmatch("[A-Z]-", before)))


def _keys(row: Row, ledger: Ledger) -> list[tuple[str, str]]:
    numbers = {quantity.name for quantity in ledger.by_row[row]}
    texts = ((name, str(value).strip()) for name, value in row.fields.items() if name not in numbers)
    return [
        (name, text)
        for name, text in texts
        if isinstance(row.fields[name], str | int)
        and text not in ("True", "False")
        and 1 < len(text) < 200
        and 0 < len(_pieces(text)) <= _LONGEST
        and not (text.isdigit() and len(text) < 3)
        and not _NO_KEY.intersection(name_words(name))
        and not _DATE.fullmatch(text)
    ]


def rows_of_figures(
    cues: Sequence[Cue], scopes: Sequence[Scope], mentions: Sequence[Mention]
) -> list[tuple[tuple[Row, ...], Tie]]:
    """For each figure of a sentence that names rows: the rows that it is about, and how surely."""
    places = [at for at, cue in enumerate(cues) if cue is ROW]
    named = dict(zip(places, (mention.row for mention in mentions), strict=False))
    in_use = {at for scope in scopes for at in range(scope.start, scope.end) if at in named}
    # Rows that are named with no figure between them: "A-101 and A-102".
    runs: list[list[int]] = [[]]
    for at, cue in enumerate(cues):
        if cue is FIGURE:
            runs.append([])
        elif cue is ROW:
            runs[-1].append(at)
    names_follow = bool(runs[-1]) and not runs[0]
    is_single = len(set(named.values())) == 1
    found: list[tuple[tuple[Row, ...], Tie]] = []
    for index, scope in enumerate(scopes):
        start, end = scope.clause
        before = [at for at in runs[index] if at >= start or at not in in_use]
        after = [at for at in runs[index + 1] if at < end or at not in in_use]
        own_before, own_after = any(at >= start for at in before), any(at < end for at in after)
        if own_before != own_after:
            chosen = before if own_before else after
        else:
            chosen = (after or before) if names_follow else before
        rows = tuple(dict.fromkeys(named[at] for at in chosen))
        is_sum = any("sum" in cue for cue in cues[scope.start : scope.end])
        if is_single:
            found.append(
                ((mentions[0].row,), "beside" if own_before or own_after or len(scopes) == 1 else "sentence")
            )
        elif rows:
            found.append((rows, "sentence"))
        else:
            found.append((found[-1][0] if found and not is_sum else (), "sentence"))
    if len(runs[0]) == len(places) == len(scopes) > 1:  # "… are $600 and $250 respectively"
        return [((named[at],), "beside") for at in places]
    return found
