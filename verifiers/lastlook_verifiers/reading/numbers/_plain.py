"""A text with one spelling for each digit, space and dash, and the way back to its offsets."""

import html
import re
from bisect import bisect_right

JOINER = "\u2060"
"""Invisible. It pads markup that stands inside a figure, where a space would cut the figure in two."""
ENTITY = r"&(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});"

_UNSEEN = re.compile(rf"{ENTITY}|[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]+|\\(?=[$%])")
_FOLD = {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
_FOLD |= {chr(zero + n): str(n) for zero in (0x660, 0x6F0, 0x966) for n in range(10)}
_FOLD |= dict.fromkeys("\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u3000", " ")
_FOLD |= dict(zip("‐‑‒﹣’ʼ´￥￡￦￠﹩﹪٪", "----'''¥£₩¢$%%", strict=True))
_FOLD["，"] = "，"  # mostly a pause in a sentence; the reader takes it between groups of digits only
_ODD = re.compile(f"[{''.join(_FOLD)}]")


class Plain:
    def __init__(self, source: str) -> None:
        self._source = source
        self._starts, self._shifts = [0], [0]
        self.seen = _UNSEEN.sub(self._reveal, source)
        """What a reader sees: entities are decoded and invisible characters are gone."""
        self.text = self.seen if self.seen.isascii() else _ODD.sub(lambda odd: _FOLD[odd[0]], self.seen)

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where a stretch of `text` lies in the source."""
        if len(self._starts) == 1:
            return start, end
        return self._offset(start), self._offset(end)

    def is_whole(self, start: int, end: int) -> bool:
        """Whether this stretch can be replaced without cutting through markup."""
        return len(self._starts) == 1 or JOINER not in self._source[slice(*self.span(start, end))].strip(
            JOINER
        )

    def _offset(self, index: int) -> int:
        return index + self._shifts[bisect_right(self._starts, index) - 1]

    def _reveal(self, match: re.Match[str]) -> str:
        shown = html.unescape(match[0]) if match[0][0] == "&" else ""
        if len(shown) > 1:
            return match[0]
        shift = self._shifts[-1] + len(match[0]) - len(shown)
        self._starts.append(match.end() - shift)
        self._shifts.append(shift)
        return shown
