"""Minus signs, accountants' parentheses and credit markers, told from dashes, bullets and asides."""

import re
from functools import cache

from lastlook_verifiers.reading.language import habit
from lastlook_verifiers.reading.lazy import regex
from lastlook_verifiers.reading.lexicon import listed
from lastlook_verifiers.reading.numbers._figure import Sign

MINUSES = "-−–"
_MARKER = regex(r" {0,2}(?:\((CR|DR|Cr|Dr)\.?\)|(CR|DR|Cr|cr|dr|Dr(?!\.? [A-Z]))(?![\w-]))")
_LEDGER_MARKER = regex(r" *(?:(?P<credit><numbers.credit>)|(?P<debit><numbers.debit>)|[-−–])\s*\Z", re.I)
_MARKER_BEFORE = regex(r"\b(CR|DR) \Z")
_TRAILING_MINUS = regex(r"[-−](?=\Z|[\r\n\t|;)\"<]|[.,](?!\S)| (?! ?[0-9]|<numbers.range> ))")
_VALUE_FOLLOWS = r"(?:[:=|]|\b<numbers.before_value>)[ \t*]*"
_WORD_BEFORE = regex(
    rf"(?:(?:\A|{_VALUE_FOLLOWS})(?P<a><numbers.minus>)|(?<![a-z])(?P<b><numbers.negative>)) ?\Z",
    re.IGNORECASE,
)
_SPACED_MINUS = regex(r"(?:[:=|(][ \t]*(?P<a>[-−–])|(?<![0-9%] )(?<![0-9%])(?P<b>−)) \Z")
_IN_PLACE_OF_VALUE = regex(rf"(?:{_VALUE_FOLLOWS}|\A\s*|\n\s*|[\t>\"]|\.\. ?)\Z", re.IGNORECASE)
_ENDS_CELL = regex(r"[ *]*(?:\Z|[\r\n\t|<])|  ")


def is_minus(text: str, at: int) -> bool:
    """Whether the character here is a minus sign for what follows it, and no hyphen or range."""
    if at < 0 or text[at] not in MINUSES:
        return False
    before = text[at - 1] if at else " "
    if before >= "\u3040" and before.isalpha():
        return before not in listed("numbers.before_dash")
    return not (before.isalnum() or before in "-–%)€$£")


def sign_around(text: str, start: int, end: int, language: str | None, cell: bool) -> tuple[Sign, int, int]:
    """The sign that stands outside a figure and its currency marks, and the span with it."""
    before = text[max(0, start - 16) : start]
    if marker := _MARKER.match(text, end):
        sign: Sign = "credit" if (marker[1] or marker[2]).upper() == "CR" else "debit"
        return sign, start - is_minus(text, start - 1), marker.end()
    if is_minus(text, start - 1):
        return "minus", start - 1, end
    if before.endswith(("▲", "△")) and (cell or before[-1] in habit(language, "minus")):
        return "minus", start - 1, end
    if parenthesised := _parentheses(text, start, end, cell):
        return "parentheses", *parenthesised
    in_sentence = text[end + 1 : end + 2] == " " and text[end + 2 : end + 3].islower()
    is_dash = text[end : end + 1] in ("-", "−") and _TRAILING_MINUS.match(text, end)
    if is_dash and (not in_sentence or text[end - 3 : end - 2] in ".,"):
        return "minus", start, end + 1
    if cell:
        return _in_cell(text, start, end)
    if lead := _lead(before):
        return lead[0], start - len(before) + lead[1], end
    return "", start, end


@cache
def _sign_words() -> tuple[str, ...]:
    return (*listed("numbers.minus"), *listed("numbers.negative"))


def _lead(before: str) -> tuple[Sign, int] | None:
    tail = before[-3:].lower()
    if before.lower().removesuffix(" ").endswith(_sign_words()):
        match = _WORD_BEFORE.search(before)
    else:
        match = _SPACED_MINUS.search(before) if tail[-2:-1] in MINUSES else None
    if match:
        return "minus", match.start(match.lastgroup or 0)
    if tail == "cr " and (match := _MARKER_BEFORE.search(before)):
        return "credit", match.start()
    return None


def _parentheses(text: str, start: int, end: int, cell: bool) -> tuple[int, int] | None:
    """In "the balance ($46,400) is due" they are an aside."""
    left = start - 1 - (text[start - 1 : start] == " ")
    right = end + (text[end : end + 1] == " ")
    if left < 0 or text[left] != "(" or text[right : right + 1] != ")":
        return None
    if not cell and text[start:end].isdigit() and (end - start <= 2 or text[start:end][:2] in ("19", "20")):
        in_table = text[max(0, left - 3) : left].rstrip().endswith("|")
        return (left, right + 1) if in_table else None  # a footnote, an item or a year
    before = text[max(0, left - 16) : left]
    ends_cell = _ENDS_CELL.match(text, right + 1)
    if cell or (before.endswith("  ") and ends_cell):
        return left, right + 1
    place = _IN_PLACE_OF_VALUE.search(before)
    return (left, right + 1) if place and (place[0].strip() or ends_cell) else None


def _in_cell(text: str, start: int, end: int) -> tuple[Sign, int, int]:
    lead = text[:start].strip()
    if lead in (*MINUSES, "—", "CR", "DR"):
        signs: dict[str, Sign] = {"CR": "credit", "DR": "debit"}
        return signs.get(lead, "minus"), text.index(lead), end
    if marker := _LEDGER_MARKER.match(text, end):
        sign: Sign = "credit" if marker["credit"] else "debit" if marker["debit"] else "minus"
        return sign, start, len(text.rstrip())
    return "", start, end
