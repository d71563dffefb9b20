"""Currency symbols, codes and names, before or after a number.

CLDR, through Babel, supplies the rarer codes and names such as "Kuwaiti dinars", when a text has one.
"""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from lastlook_verifiers.reading.language import habit
from lastlook_verifiers.reading.lazy import regex
from lastlook_verifiers.reading.lexicon import LANGUAGES, listed, words
from lastlook_verifiers.reading.numbers import _currency_marks as marks

ALSO_WORDS = frozenset(marks.ALSO_WORDS.split())
WRITTEN_WITH_COMMA = frozenset(marks.WRITTEN_WITH_COMMA.split())
_CODE = {code: frozenset([code]) for code in marks.COMMON_CODES.split()}
_SYMBOL = {
    one: frozenset(codes.split()) for codes, all_ in marks.SYMBOLS.items() for one in all_.split()
} | _CODE
_LONGEST = 12

_THREE_CAPITALS = regex(r"(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])")
# Beside numbers all the time, and no reason to load the list of codes.
_NO_CODES = frozenset(["VAT", "TVA", "IVA", "GST", "TTC", "INV", "UTC", "GMT", "NET", "REF", "ISO", "AND"])
_COUNTRY = regex(r"\b([A-Z]{2}|U\.S\.) \Z")
_SCALED = regex(r"\b([TkKM]|Mio\.? |Tsd\.? )(€|EUR|USD|CHF|SEK)\Z")
_OTHER_MEANING = regex(
    r"(?i:<numbers.no_currency>)|S/[A-Z]|(?i:<numbers.also_no_currency>(?![a-z]) ?"
    r"(?!<numbers.after_currency>(?![a-z])|<numbers.digits>)[^\W\d])"
)
_ENDING = regex(r"s\Z|(?<=isch)e[nrs]?\Z")
_PHRASE = regex(r"[^\W\d]++(?:\.[A-Z]\.|-[^\W\d]++)?(?: [^\W\d]++(?:-[^\W\d]++)?){0,3}")
_EASTERN_NAME = regex(r"(?:[^\W\d]|\u30fb){2,10}?<numbers.currency_endings>")


class Mark(NamedTuple):
    start: int
    end: int
    codes: frozenset[str]
    power: int = 0
    """3 for the "TEUR" of "TEUR 46"."""


@cache
def names_of(section: str) -> dict[str, frozenset[str]]:
    """The names under [currencies] or [cents] in every language, and the codes that each can mean."""
    names: dict[str, frozenset[str]] = {}
    for key in words(section).names:
        codes = frozenset(" ".join(marks.FAMILIES.get(one, one) for one in key.split()).split())
        names |= {name: codes | names.get(name, codes) for name in listed(f"{section}.{key}")}
    return names


class _Marks(NamedTuple):
    """In lower case, the marks of one side of a number; and the two letters nearest to it of each."""

    names: dict[str, frozenset[str]]
    nearest: set[str]


@cache
def _after() -> _Marks:
    names = names_of("currencies") | {code.lower(): codes for code, codes in _CODE.items()}
    return _Marks(names, {mark[:2].lower() for mark in (*_SYMBOL, *names)})


@cache
def _before() -> _Marks:
    names = {
        name: _after().names[name] for name in (*listed("numbers.currency_first"), *map(str.lower, _CODE))
    }
    return _Marks(names, {mark[-2:].lower() for mark in (*_SYMBOL, *names)})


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
    head, (names, nearest) = text[start : start + 2].lower(), _after()
    if head in nearest or head[:1] in nearest:
        for end in range(min(start + _LONGEST, len(text)), start, -1):
            mark = text[start:end]
            if (codes := _SYMBOL.get(mark) or names.get(mark.lower())) and not _inside_word(text, end):
                if mark[0].isalpha() and mark not in _CODE and _OTHER_MEANING.match(text, start):
                    break
                return Mark(start, end - (mark[-1] == "." and _ends_sentence(text, end)), codes)
    return _rare_code(text, start)


def mark_until(text: str, end: int) -> Mark | None:
    """The mark that ends here and can precede a number."""
    tail = text[max(0, end - 2) : end].lower()
    if (tail[-1:] == "€" or tail in ("ur", "sd", "hf", "ek")) and (
        scaled := _SCALED.search(text, max(0, end - 10), end)
    ):
        return Mark(scaled.start(), end, _SYMBOL[scaled[2]], 6 if scaled[1][0] == "M" else 3)
    names, nearest = _before()
    if tail in nearest or tail[-1:] in nearest:
        for start in range(max(0, end - _LONGEST), end):
            mark = text[start:end]
            if (codes := _SYMBOL.get(mark) or names.get(mark.lower())) and not _inside_word(text, start):
                spaced = mark == "$" and _COUNTRY.search(text, max(0, start - 5), start)
                named = spaced and _SYMBOL.get(spaced[1] + "$")
                return Mark(spaced.start(), end, named) if spaced and named else Mark(start, end, codes)
    return _rare_code(text, end - 3) if end >= 3 else None


def full_name_at(text: str, start: int, language: str | None) -> Mark | None:
    """A name that says whose currency it is: "Canadian dollars", "francs suisses"."""
    if text[start : start + 1] >= "\u3040":
        name = _EASTERN_NAME.match(text, start)
        is_full = name and name[0] not in names_of("currencies")
        codes = name and is_full and _full_names(_written_in(letters=True)).get(_key(name[0]))
        return Mark(start, name.end(), codes) if name and codes else None
    phrase = _PHRASE.match(text, start)
    parts = phrase[0].split(" ") if phrase else []
    if not _may_be_full_name([word.lower() for word in parts], language):
        return None
    names = _full_names(("en", language) if language else _written_in(letters=False))
    for count in range(len(parts), 0, -1):
        written = " ".join(parts[:count])
        if (count > 1 or "-" in written) and (codes := names.get(_key(written))):
            return Mark(start, start + len(written), codes)
    return None


def _written_in(letters: bool) -> tuple[str, ...]:
    """The languages that have a script of their own, or the others."""
    return tuple(language for language in LANGUAGES if bool(habit(language, "letters")) == letters)


def _may_be_full_name(phrase: list[str], language: str | None) -> bool:
    phrase, names = " ".join(phrase).replace("-", " ").split(), names_of("currencies")
    if (
        len(phrase) < 2
        or not listed("numbers.linking").isdisjoint(phrase[:2])
        or phrase[0] in ("euro", "euros")
    ):
        return False
    if phrase[0] in names or phrase[0] in listed("numbers.currency_with_adjective"):
        return phrase[1] == "sterling" or not language or habit(language, "adjectives") == "after"
    return any(word in names for word in phrase[1:])


def _key(name: str) -> str:
    phrase = name.lower().replace(".", "").replace("\u30fb", "").replace("-", " ").split()
    return "".join(_ENDING.sub("", word) for word in phrase)


@cache
def _full_names(languages: tuple[str, ...]) -> dict[str, frozenset[str]]:
    from babel.numbers import get_currency_name

    names = defaultdict(set)
    for code in _codes_in_use():
        for language in languages:
            for count in (None, 1, 2):
                names[_key(get_currency_name(code, count, language))].add(code)
    for code, more in marks.FULL_NAMES.items():
        for name in more.split(", "):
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
