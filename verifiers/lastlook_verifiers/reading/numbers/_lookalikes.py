"""Digits that are no figure: dates, times, ids, phone numbers, accounts, versions, links and ordinals.

A figure that is passed over goes unchecked, so whatever is in doubt stays a figure.
"""

import re
from functools import cache

from lastlook_verifiers.reading.lazy import regex
from lastlook_verifiers.reading.lexicon import listed

# Whatever mark stands beside these, it belongs to another number.
_SURELY = regex(
    r"""
    (?: (?:19|20)\d\d(?P<a>[-/.])[01]?\d(?P=a)[0-3]?\d (?:T\d\d:[\d:.]++(?:Z|[-+][\d:]++)?)?
      | [0-3]?\d(?P<b>[-/]|\.[ ]?)[0-3]?\d(?P=b)(?:(?:19|20)\d\d|\d\d(?![.,]\d))
      | [0-2]?\d:[0-5]\d(?::[0-5]\d(?:\.\d++)?)?(?![.,]\d)
      | (?<=\b[A-Z]{2})\d\d(?:[ ][A-Z\d]{4}){2,7}(?:[ ]\d{1,3}(?![.,]\d))?
      | \d{4}(?:[ -]\d{4}){3}
    )(?!\d)
    """,
    re.VERBOSE | re.ASCII,
)
_YEAR = r"(?:19|20)\d\d(?![\d%]|[.,]\d)"
_ONLY_YEAR = regex(_YEAR)
_PARTS_OF_YEAR = ("Q1 ", "Q2 ", "Q3 ", "Q4 ", "H1 ", "H2 ")
_DOTTED_ORDINAL = regex(r"\d\d?(?:\.[01]?\d\.(?!\d)|(?=\. \w))")
_SHAPES = regex(
    r"""
      (?<=\+)\d{1,3}(?:[ .-]?\(\d{1,4}\))?(?=(?:[ .-]?\d){7})
        (?!(?>(?:[ .]\d{3})+)(?![ .-]?\d))(?>(?:[ .-]?\d++)+)
    | (?<=\+)\d{2}(?:[ ]\d{3}){3}
    | (?<=\()\d{2,5}\)[ ]?\d{3,5}[ -]\d{3,4}
    | \d{3}[ .]\d{3}[ .]\d{4} | \d{3}[ ]\d{4}[ ]\d{4}
    | 0\d++(?![.,]\d\d?(?![.\d]))(?>(?:(?:[./-]|[ ](?=\d\d++(?![.,]\d)))\d++)*)
    | \d++(?:-\d++){2,} | \d++[-/]0\d++ | \d{13,}+(?![.,]\d)
    | (?:[12]?\d|3[01])/(?:[12]?\d|3[01]|(?:19|20)\d\d)(?![\d%]|[.,]\d)
    | (?:19|20)\d\d[-/](?:1[0-2]|Q[1-4])(?!\d)
    | [0-3]\d\.[01]\d\.(?=[ ][a-zü]|,)
    | \d\d?(?:[.:]\d\d)?[ ]?(?:[ap]\.?m\b|[AP]\.?M\b|(?i:<dates.after_time>)\b) | \d\d?h\d\d\b
    | \d++(?:<dates.ordinal_endings>\b|\.?[ºª]|(?<=0)s\b)
    | \d++(?!x\d|e-?\d\d?\b)-?[A-Za-z]++-?\d[A-Za-z\d-]*+ | \d++-[A-Z]++\b | \d{3,}+[A-JLN-UX-Z]\b
    """,
    re.VERBOSE | re.ASCII,
)
_UNSPACED_SHAPES = regex(
    r"""(?:\d{4}[ ]?<dates.year_sign>|\d\d?[ ]?<dates.year_sign>(?=[ ]?\d\d?[ ]?<dates.month_sign>)
      | \d\d?<dates.hour_sign>(?:\d\d?<dates.minute_sign>)?)(?!<dates.duration_sign>)
    | \d\d?[ ]?<dates.month_sign>(?:[ ]?\d\d?[ ]?<dates.day_sign>?)? | \d++[ ]?<numbers.after_ids>""",
    re.VERBOSE | re.ASCII,
)
_UNSPACED_NEXT = regex(r"\d++ ?[^\0-\u2fff]")
_ID_TAIL = regex(r"[A-Za-z0-9_]++(?>(?:[-/.][A-Za-z0-9_]++)*)")
_GROUPS = r"\d++(?>(?:[-/.]\d++|[ ]\d{2,}+(?![.,]\d))*)(?!,\d)"
_ID_IN_GROUPS = regex(_GROUPS)
_LONG_ID = regex(rf"(?=(?:[ ./-]?\d){{5}}){_GROUPS}")
_PLAIN_ID = regex(
    r"\d++(?>(?:[-/]\d++)*)(?![.,']\d|(?<!\d{4})[ ]\d{3}\b|[ -]?(?:days?|months?|items?|units?|times)\b)"
)
_LIST_ITEM = regex(r"\d\d?(?:[.)][ ]+[^\s\d]|、)")
_GROUPED = regex(r"\d{1,3}(?:,\d{3})+(?!\d)")
_BEFORE = regex(r"(?P<gap>[ ]{0,3}(?P<colon>:)?[ ]{0,3})(?P<word>[#§©№]|\.?[º°]\.?[nN]|\.?[^\W\d]{1,24})")

_ID_ENDING = regex(r"<numbers.id_endings>\Z")
_NUMBER_OF = regex(r"(?i:<numbers.number_of>)[: ]*\Z")


@cache
def _follows() -> dict[str, re.Pattern[str]]:
    """The words that say what the digits after them are."""
    patterns = {"ids": _ID_IN_GROUPS, "long_ids": _LONG_ID, "plain_ids": _PLAIN_ID}
    patterns |= {"years": _ONLY_YEAR, "ordinals": _DOTTED_ORDINAL}
    return {word: pattern for name, pattern in patterns.items() for word in listed(f"numbers.before_{name}")}


def surely_other(text: str, start: int) -> int | None:
    """The end of the date, time or account number that starts here."""
    match = _SURELY.match(text, start)
    return match.end() if match else None


def part_of_name(text: str, start: int) -> int | None:
    """The end of an id whose letters run into these digits: "A-101", "v1.2"."""
    before = text[max(0, start - 2) : start].rjust(2)
    joined = before[1] in "-/_" and before[0].isascii() and before[0].isalpha()
    glued = before[1].isascii() and before[1].isalpha() and not (before[1] == "x" and not before[0].isalpha())
    if (joined or glued) and not _GROUPED.match(text, start) and (tail := _ID_TAIL.match(text, start)):
        return tail.end()
    return None


def probably_other(text: str, start: int) -> int | None:
    """The end of what these digits are instead, if no currency mark says that they are an amount."""
    if (
        not text.isascii()
        and _UNSPACED_NEXT.match(text, start)
        and (match := _UNSPACED_SHAPES.match(text, start))
    ):
        return match.end()
    if match := _SHAPES.match(text, start) or _by_word_before(text, start):
        return match.end()
    before = text[max(0, start - 8) : start]
    starts_line = before.rstrip(" \t").endswith("\n") or (start < 8 and not before.strip())
    return start + 1 + text[start + 1].isdigit() if starts_line and _LIST_ITEM.match(text, start) else None


def _by_word_before(text: str, start: int) -> re.Match[str] | None:
    window = text[max(0, start - 32) : start]
    cue = _BEFORE.match(window[::-1])
    if not cue:
        return _ONLY_YEAR.match(text, start) if window[-3:] in _PARTS_OF_YEAR else None
    written = cue["word"][::-1].lower()
    if _ID_ENDING.search(written) or (written == "number" and _NUMBER_OF.search(window)):
        return _ID_IN_GROUPS.match(text, start)
    follows = _follows().get(written)
    return follows.match(text, start) if follows and not (follows is _PLAIN_ID and cue["colon"]) else None
