"""Currency symbols, codes and names, before or after a number.

CLDR, through Babel, supplies the rarer codes and names such as "Kuwaiti dinars", when a text has one.
"""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from lastlook_verifiers.reading.numbers import _currency_marks as marks


def _by_mark(table: dict[str, str]) -> dict[str, frozenset[str]]:
    return {mark: frozenset(codes.split()) for codes, listed in table.items() for mark in listed.split()}


HUNDREDTH = _by_mark(marks.HUNDREDTHS)
ALSO_WORDS = frozenset(marks.ALSO_WORDS.split())
WRITTEN_WITH_COMMA = frozenset(marks.WRITTEN_WITH_COMMA.split())
_CODE = {code: frozenset([code]) for code in marks.COMMON_CODES.split()}
_SYMBOL = _by_mark(marks.SYMBOLS) | _CODE
_NAME = _by_mark(marks.NAMES)
_AFTER = _NAME | {code.lower(): codes for code, codes in _CODE.items()}
_BEFORE = {name: _AFTER[name] for name in f"{marks.NAMES_BEFORE} {marks.COMMON_CODES}".lower().split()}
_LONGEST = max(map(len, _AFTER))
_FIRST = {mark[:2].lower() for mark in (*_SYMBOL, *_AFTER)}
_LAST = {mark[-2:].lower() for mark in (*_SYMBOL, *_BEFORE)}

_THREE_CAPITALS = re.compile(r"(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])")
# Beside numbers all the time, and no reason to load the list of codes.
_NO_CODES = frozenset(["VAT", "TVA", "IVA", "GST", "TTC", "INV", "UTC", "GMT", "NET", "REF", "ISO", "AND"])
_COUNTRY = re.compile(r"\b([A-Z]{2}|U\.S\.) \Z")
_SCALED = re.compile(r"\b([TkKM]|Mio\.? |Tsd\.? )(€|EUR|USD|CHF|SEK)\Z")
_OTHER_MEANING = re.compile(
    r"(?i:pounds? (?:of|in weight)|(?:real|reales|won|lei) (?!(?:and|e|y|is|in|for|per)\b)[a-z])"
    r"|[圆块塊](?![钱錢整正0-9一二两三四五六七八九])\w|元[旦素件]|S/[A-Z]"
)
_ENDING = re.compile(r"s\Z|(?<=isch)e[nrs]?\Z")
_PHRASE = re.compile(r"[^\W\d]++(?:\.[A-Z]\.|-[^\W\d]++)?(?: [^\W\d]++(?:-[^\W\d]++)?){0,3}")
_EASTERN_NAME = re.compile(
    r"(?:[^\W\d]|・){2,10}?(?:元|法郎|卢比|比索|克朗|第纳尔|ドル|フラン|ルピー|ペソ|クローネ)"
)
_LINKING_WORDS = (
    "in of to for per and or the en de du et ou à a au y o e em por para pour par que sur el la le "
    "und oder im con com sont est es são até avant antes"
)
_LINKS = frozenset(_LINKING_WORDS.split())


class Mark(NamedTuple):
    start: int
    end: int
    codes: frozenset[str]
    power: int = 0
    """3 for the "TEUR" of "TEUR 46"."""


def minor_unit(currency: str) -> int:
    """The decimal places of a currency, by its ISO code: 2 for EUR, 0 for JPY, 3 for KWD; 2 if unknown."""
    code = currency.strip().upper()
    if code in _CODE:
        return 0 if code in ("JPY", "KRW") else 2
    if code in marks.CLDR_DROPS_CENTS.split():
        return 3 if code == "IQD" else 2
    from babel.core import get_global

    return int(get_global("currency_fractions").get(code, (2,))[0])


def mark_at(text: str, start: int) -> Mark | None:
    """The symbol, code or short name that starts here and can follow a number."""
    head = text[start : start + 2].lower()
    if (head in _FIRST or head[:1] in _FIRST) and not _OTHER_MEANING.match(text, start):
        for end in range(min(start + _LONGEST, len(text)), start, -1):
            mark = text[start:end]
            if (codes := _SYMBOL.get(mark) or _AFTER.get(mark.lower())) and not _inside_word(text, end):
                return Mark(start, end - (mark[-1] == "." and _ends_sentence(text, end)), codes)
    return _rare_code(text, start)


def mark_until(text: str, end: int) -> Mark | None:
    """The mark that ends here and can precede a number."""
    tail = text[max(0, end - 2) : end].lower()
    if (tail[-1:] == "€" or tail in ("ur", "sd", "hf", "ek")) and (
        scaled := _SCALED.search(text, max(0, end - 10), end)
    ):
        return Mark(scaled.start(), end, _SYMBOL[scaled[2]], 6 if scaled[1][0] == "M" else 3)
    if tail in _LAST or tail[-1:] in _LAST:
        for start in range(max(0, end - _LONGEST), end):
            mark = text[start:end]
            if (codes := _SYMBOL.get(mark) or _BEFORE.get(mark.lower())) and not _inside_word(text, start):
                spaced = mark == "$" and _COUNTRY.search(text, max(0, start - 5), start)
                named = spaced and _SYMBOL.get(spaced[1] + "$")
                return Mark(spaced.start(), end, named) if spaced and named else Mark(start, end, codes)
    return _rare_code(text, end - 3) if end >= 3 else None


def full_name_at(text: str, start: int, language: str | None) -> Mark | None:
    """A name that says whose currency it is: "Canadian dollars", "francs suisses", "加拿大元"."""
    if text[start : start + 1] >= "\u3040":
        name = _EASTERN_NAME.match(text, start)
        codes = name and name[0] not in _NAME and _full_names(("zh", "ja")).get(_key(name[0]))
        return Mark(start, name.end(), codes) if name and codes else None
    phrase = _PHRASE.match(text, start)
    words = phrase[0].split(" ") if phrase else []
    if not _may_be_full_name([word.lower() for word in words], language):
        return None
    names = _full_names(("en", language) if language else ("en", "de", "fr", "es", "pt"))
    for count in range(len(words), 0, -1):
        written = " ".join(words[:count])
        if (count > 1 or "-" in written) and (codes := names.get(_key(written))):
            return Mark(start, start + len(written), codes)
    return None


def _may_be_full_name(words: list[str], language: str | None) -> bool:
    words = " ".join(words).replace("-", " ").split()
    if len(words) < 2 or words[0] in _LINKS or words[1] in _LINKS or words[0] in ("euro", "euros"):
        return False
    if words[0] in _NAME or words[0] in ("livre", "livres"):
        return words[1] == "sterling" or language not in ("en", "de")
    return any(word in _NAME for word in words[1:])


def _key(name: str) -> str:
    words = name.lower().replace(".", "").replace("・", "").replace("-", " ").split()
    return "".join(_ENDING.sub("", word) for word in words)


@cache
def _full_names(languages: tuple[str, ...]) -> dict[str, frozenset[str]]:
    from babel.numbers import get_currency_name

    names = defaultdict(set)
    for code in _codes_in_use():
        for language in languages:
            for count in (None, 1, 2):
                names[_key(get_currency_name(code, count, language))].add(code)
    for code, listed in marks.FULL_NAMES.items():
        for name in listed.split(", "):
            names[_key(name)].add(code)
    return {name: frozenset(codes) for name, codes in names.items()}


def _rare_code(text: str, start: int) -> Mark | None:
    match = _THREE_CAPITALS.match(text, start)
    if match and match[0] not in _NO_CODES and match[0] in _codes_in_use():
        return Mark(start, start + 3, frozenset([match[0]]))
    return None


@cache
def _codes_in_use() -> frozenset[str]:
    from babel.core import get_global

    return frozenset(
        code
        for history in get_global("territory_currencies").values()
        for code, _, until, tender in history
        if tender and (until is None or until[0] >= 2020)
    )


def _inside_word(text: str, at: int) -> bool:
    """Thai and the scripts after it put no spaces between words."""
    return 0 < at < len(text) and all(c.isalpha() and c < "\u0e00" for c in text[at - 1 : at + 1])


def _ends_sentence(text: str, at: int) -> bool:
    rest = text[at : at + 2].lstrip(" ")
    return not rest or rest[0] in "\r\n" or rest[0].isupper()
