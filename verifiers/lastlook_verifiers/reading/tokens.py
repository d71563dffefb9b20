"""Words and marks. A figure, a date or a link is one token."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from lastlook_verifiers.reading.characters import UNSPACED, Span, fold, lower
from lastlook_verifiers.reading.lazy import regex

if TYPE_CHECKING:
    from lastlook_verifiers.reading.dates import WrittenDate
    from lastlook_verifiers.reading.numbers import Figure

Kind = Literal["word", "mark", "figure", "date", "link", "digits"]

_LETTER = rf"[^\W\d_{UNSPACED}]"
_TOKEN = regex(rf"({_LETTER}++(?:(?<=n)'t\b)?|[^\W\d_])|(\d+)|[^\s_]")
_ASCII_TOKEN = regex(r"([a-z]++(?:(?<=n)'t\b)?)|([0-9]+)|[!-^`-~]")
_KINDS: dict[int | None, Kind] = {1: "word", 2: "digits", None: "mark"}
_BEFORE_NOT = {"can't": "can", "won't": "will", "shan't": "shall"}


class Token(NamedTuple):
    text: str
    """In lower case."""
    span: Span
    kind: Kind
    figure: "Figure | None" = None
    date: "WrittenDate | None" = None


def tokens_between(lowered: str, start: int, end: int) -> list[Token]:
    new = tuple.__new__  # twice as fast as Token(), in the reader's hottest loop
    pattern = _ASCII_TOKEN if lowered[start:end].isascii() else _TOKEN
    found = [
        new(Token, (match[0], match.span(), _KINDS[match.lastindex], None, None))
        for match in pattern.finditer(lowered, start, end)
    ]
    return list(_spelt_out(found)) if lowered.find("n't", start, end) >= 0 else found


def _spelt_out(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        if token.text.endswith("n't"):
            start, end = token.span
            if verb := _BEFORE_NOT.get(token.text, token.text[:-3]):
                yield Token(verb, (start, end - 3), "word")
            token = Token("not", (end - 3, end), "word")
        yield token


def plain_tokens(text: str) -> list[Token]:
    """The words, digits and marks of a name or a label. It is not read for figures."""
    return tokens_between(lower(fold(text)), 0, len(text))


def tokenise(text: str) -> list[str]:
    """Any string, cut as a draft is: "Unit_Price" is ["unit", "price"]."""
    if text.isalpha() and text.isascii():
        return [text.lower()]
    return [token.text for token in plain_tokens(text)]
