"""One spelling for each digit, space and dash; and a changed text that knows the way back to its source."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

from lastlook_verifiers.reading.lazy import regex

Span = tuple[int, int]
Change = tuple[int, int, str]
"""A stretch of a source, and what a reader sees in its place."""

UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
"""Kana and Han, which put no spaces between words."""

_UNSEEN = regex(
    r"&(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});|\\(?<!\\\\)(?=[$%*_#|.-])|\r\n?"
    r"|[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]+"
)
_FOLD = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_FOLD |= {zero + n: ord("0") + n for zero in (0x660, 0x6F0, 0x966) for n in range(10)}
_FOLD |= dict.fromkeys([0xA0, *range(0x2002, 0x200B), 0x202F, 0x3000], ord(" "))
_FOLD |= str.maketrans("‐‑‒﹣’ʼ´￥￡￦￠﹩﹪٪", "----'''¥£₩¢$%%")
del _FOLD[ord("，")]  # mostly a pause in a sentence; a number takes it between groups of digits only
_ODD = regex(f"[{''.join(map(chr, _FOLD))}]")


def fold(text: str) -> str:
    """Full-width forms, odd spaces and hyphens as ASCII. One character for one, so that spans hold."""
    return text if text.isascii() else _ODD.sub(lambda odd: odd[0].translate(_FOLD), text)


def lower(text: str) -> str:
    """In lower case, one character for one."""
    return text.replace("İ", "i").lower()


def starts_of(lowered: str, wanted: Iterable[str]) -> Iterator[int]:
    """Where these words stand in a text, in no order."""
    for word in wanted:
        at = -1
        while (at := lowered.find(word, at + 1)) >= 0:
            beside = lowered[max(at - 1, 0) : at] + lowered[at + len(word) : at + len(word) + 1]
            if not any(sign.isalpha() and sign < "\u3040" for sign in beside):
                yield at


def unescape(text: str) -> str:
    import html

    return html.unescape(text)


def unseen(text: str) -> Iterator[Change]:
    """Entities, escapes, carriage returns and invisible characters."""
    has_some = not text.isascii() or "&" in text or "\\" in text or "\r" in text
    for match in _UNSEEN.finditer(text) if has_some else ():
        shown = unescape(match[0]) if match[0][0] == "&" else "\n" * (match[0][0] == "\r")
        if len(shown) <= 1:
            yield *match.span(), "" if shown != "\\" and _UNSEEN.match(shown) else shown


def overlaps(spans: Sequence[Span], span: Span) -> bool:
    """Whether any of these spans, which are in order and apart, has a character of this one."""
    at = bisect_left(spans, (span[1],))
    return at > 0 and spans[at - 1][1] > span[0]


def blank(text: str, spans: Iterable[Span], filler: str = " ") -> str:
    """The text with these spans filled, and every other character at its offset."""
    return Changed(text, ((start, end, filler * (end - start)) for start, end in spans)).text


class Changed:
    """A source with changes made. Of two that overlap, the earlier and then the longer one is made."""

    def __init__(self, source: str, changes: Iterable[Change]) -> None:
        self._old: list[Span] = [(0, 0)]
        self._new: list[Span] = [(0, 0)]
        pieces, done, length = [], 0, 0
        for start, end, shown in sorted(changes, key=lambda change: (change[0], -change[1])):
            if start >= done:
                pieces += [source[done:start], shown]
                length += start - done + len(shown)
                self._old.append((start, end))
                self._new.append((length - len(shown), length))
                done = end
        self.text = "".join([*pieces, source[done:]])

    def to_source(self, span: Span) -> Span:
        """Without the markup that stands around it."""
        return _carry(span, self._new, self._old)

    def from_source(self, span: Span) -> Span:
        return _carry(span, self._old, self._new)


def _carry(span: Span, here: list[Span], there: list[Span]) -> Span:
    start, end = span
    if len(here) == 1:
        return span
    first = bisect_left(here, (start + 1,)) - 1
    last = max(bisect_right(here, (end,)) - 1, 0)
    start = there[first][0] if start < here[first][1] else there[first][1] + start - here[first][1]
    return start, max(start, there[last][1] + max(end - here[last][1], 0))
