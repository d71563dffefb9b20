"""How dates are spelt: the patterns and names that `dates` reads with."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

LANGUAGES = ("en", "de", "fr", "es", "pt")
ERAS = {"令和": 2018, "R": 2018, "平成": 1988, "H": 1988}

# In use, but not in CLDR.
_MORE_MONTHS = {
    "en": {"sept": 9},
    "de": {"janner": 1, "maerz": 3, "mrz": 3},
    "fr": {"jan": 1, "fev": 2},
    "es": {"sep": 9, "setiembre": 9},
}
_MORE_WEEKDAYS = {
    "en": {"tues": 1, "weds": 2, "thur": 3, "thurs": 3},
    "de": {"sonnabend": 5},
    "pt": {"segunda": 0, "terca": 1, "quarta": 2, "quinta": 3, "sexta": 4},
}
# Months that, in lower case and with no year, are more often other words: "3 out of 4", "2 may be late".
_ALSO_WORDS = {"may", "march", "mar", "out", "set", "ago", "dez", "sept"}

_ORDINAL_WORDS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_DAY_WORDS = {word: day for day, word in enumerate(_ORDINAL_WORDS.split(), 1)}
_DAY_WORDS |= {f"twenty-{word}": 20 + day for word, day in _DAY_WORDS.items() if day < 10}
_DAY_WORDS |= {"thirtieth": 30, "thirty-first": 31, "premier": 1, "primero": 1, "primeiro": 1}
_HAN_DIGITS = str.maketrans("〇零○元一二三四五六七八九", "0001123456789")

# One character for one, so that spans hold: full-width forms, odd spaces and hyphens, and accents.
_FOLD = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u00a0\u202f\u2009\u3000\u2010\u2011’äáéûçÄÁÉÛÇ", "    --'aaeucAAEUC"
)

_CJK_WEEKDAY = (
    r"(?:(?:星期|礼拜|禮拜|周|週)(?P<zh>[一二三四五六日天])|(?P<ja>[月火水木金土日])(?:曜日?|(?=\))))"
)
_CJK_WEEKDAYS = {"天": 6} | {
    sign: n for signs in ("一二三四五六日", "月火水木金土日") for n, sign in enumerate(signs)
}


class Form(NamedTuple):
    pattern: re.Pattern[str]
    doubtful: bool = False


class _Name(NamedTuple):
    number: int
    languages: set[str]


def fold(text: str) -> str:
    return text if text.isascii() else text.translate(_FOLD)


def number(written: str) -> int:
    """A day, month or year in digits, Chinese numerals or an ordinal word."""
    if day := _DAY_WORDS.get(written.casefold().replace(" ", "-")):
        return day
    tens, ten, units = written.translate(_HAN_DIGITS).partition("十")
    return int(tens or 1) * 10 + int(units or 0) if ten else int(tens)


def month_number(name: str) -> int:
    return _names("months")[name.lower()].number


def is_other_word(match: re.Match[str]) -> bool:
    parts = match.groupdict()
    return parts.get("name") in _ALSO_WORDS and not (parts.get("year") or parts.get("of") or parts.get("th"))


def weekday_beside(
    text: str, start: int, end: int, month: str | None
) -> tuple[int, tuple[int, int]] | tuple[None, None]:
    """The weekday that belongs to the date at this place, and its span."""
    before, after = _weekday_patterns()
    for match in (before.search(text, max(0, start - 40), start), after.match(text, end)):
        if match is None:
            continue
        if sign := match["zh"] or match["ja"]:
            return _CJK_WEEKDAYS[sign], match.span("all")
        name = _names("days")[match["day"].lower()]
        # "So 15 January it is": a short name counts only in the month's own language.
        if len(match["day"]) > 3 or not month or name.languages & _names("months")[month.lower()].languages:
            return name.number, match.span("all")
    return None, None


@cache
def forms() -> tuple[Form, ...]:
    """The spellings, fullest first."""
    months = _names("months")
    name = rf"(?P<name>(?a:{_any(months)}))(?![a-zà-ÿ])"
    english = rf"(?P<name>(?a:{_any(n for n in months if 'en' in months[n].languages)}))(?![a-zà-ÿ])"
    start = r"(?<![a-z0-9_])(?<![0-9][.,/])(?<![a-z][-/_])(?<![$€£¥#])"
    end = r"(?![0-9%]|[.,/][0-9])"
    gap = r"(?:[ ]{1,3}|[ ]?\r?\n[ ]{0,8})"
    day = rf"(?P<day>[0-3]?[0-9](?![0-9])|(?a:{_any(_DAY_WORDS).replace('-', '[- ]')}))"
    day += r"(?P<th>st|nd|rd|th|er|\.?[º°])?"
    long_year = r"(?:19|20|21)[0-9]{2}"
    year = rf"(?:\.?,?{gap}?(?:(?:del?|of){gap})?'?(?P<year>{long_year}|(?<=')[0-9]{{2}}){end})"
    of = rf"(?:\.?{gap}?(?P<of>(?:day[ ])?of{gap}|de{gap})?)"
    han = "[一二三四五六七八九]"
    count = rf"[0-9]{{1,2}}|[二三]?十{han}?|{han}"
    in_era = rf"(?(era)(?:元|{count})|[0-9]{{2}})"
    cjk_year = rf"(?:(?P<era>令和|平成)[ ]?)?(?<![0-9])(?P<year>[0-9]{{4}}|(?:[〇零○]|{han}){{4}}|{in_era})"
    cjk_year += "[ ]?年[ ]?"
    pair = r"(?P<first>[0-3]?[0-9])(?P<mark>{})(?P<second>[0-3]?[0-9])"
    sure = (
        rf"(?:{cjk_year})?(?<![0-9])(?P<month>{count})[ ]?月[ ]?(?P<day>{count})[ ]?[日号號]",
        rf"{start}(?P<year>{long_year})(?P<mark>[-/.])(?P<month>[01]?[0-9])(?P=mark)(?P<day>[0-3]?[0-9])"
        rf"(?![0-9]|(?P=mark)[0-9])",
        rf"{start}(?P<era>(?-i:[RH]))(?P<year>[0-9]{{1,2}})[./](?P<month>[01]?[0-9])[./](?P<day>[0-3]?[0-9]){end}",
        rf"{start}{pair.format('[-/.]')}(?P=mark)(?P<year>{long_year}|[0-9]{{2}})(?![0-9]|(?P=mark)[0-9])",
        rf"{start}(?P<first>[0-3]?[0-9])[ ]?(?P<mark>[./])[ ]?(?P<second>[0-3]?[0-9])[ ]?(?P=mark)[ ]"
        rf"(?P<year>{long_year}){end}",
        rf"{start}(?P<year>{long_year})[- /]{name}[- /]{day}{end}",
        rf"{start}{day}[-/]{name}\.?[-/](?P<year>{long_year}|[0-9]{{2}}){end}",
        rf"{start}{english}[-/]{day}[-/](?P<year>{long_year}|[0-9]{{2}}){end}",
        rf"{start}{day}{of}{name}{year}",
        rf"{start}{english}\.?{gap}?(?:the[ ])?{day}{year}",
        rf"{start}{day}(?:-|{of}){name}",
        rf"{start}{english}\.?{gap}(?:the[ ])?{day}(?![a-z]|:[0-9]){end}",
        rf"{start}(?P<first>[0-3][0-9])(?P<mark>\.)(?P<second>0[1-9]|1[0-2])\.(?=,|[ ](?-i:[a-zü]))",
        rf"{start}{name}-?{year}",
        rf"{cjk_year}(?P<month>{count})[ ]?月",
    )
    doubtful = (
        rf"{start}{pair.format('/')}{end}",
        rf"{start}{pair.format('[.]')}\.(?![0-9])",
        rf"{start}(?P<year>{long_year})[-/](?P<month>0[1-9]|1[0-2])(?!-[0-9]){end}",
    )
    return tuple(Form(re.compile(form, re.IGNORECASE), form in doubtful) for form in sure + doubtful)


@cache
def _weekday_patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    weekday = rf"(?P<all>(?<![a-zà-ÿ])(?P<day>(?a:{_any(_names('days'))}))(?![a-zà-ÿ])|{_CJK_WEEKDAY})"
    before = rf"{weekday}\.?[*_]*,?\s{{0,3}}[*_(]*(?:(?:the|den|dem|der|le|el|dia)\s)?[*_]*\Z"
    # After a comma, "15 January, Monday to Friday" and "15 January, Monday 18 January" are about other days.
    alone = r"(?(bracket)\.?\)|(?=[ ]?(?:[.;)!。\r\n]|,(?![ ]?[0-9])|[^\x00-\u2e7f]|\Z)))"
    after = rf"[*_]*,?[ ]?(?P<bracket>\()?(?:(?:a|ein|einem|un|uma?|which[ ]is[ ]a)[ ])?{weekday}{alone}"
    return re.compile(before, re.IGNORECASE), re.compile(after, re.IGNORECASE)


@cache
def _names(kind: str) -> dict[str, _Name]:
    """The names of "months" or "days", in lower case and without accents."""
    from babel import Locale

    numbers: dict[str, int] = {}
    languages = defaultdict(set)
    more = _MORE_MONTHS if kind == "months" else _MORE_WEEKDAYS
    for language in LANGUAGES:
        widths = getattr(Locale(language), kind)
        spelt = dict(more.get(language, {}))
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                spelt |= {fold(name).lower().rstrip("."): n for n, name in widths[context][width].items()}
        numbers |= spelt
        for name in spelt:
            languages[name].add(language)
    return {name: _Name(n, languages[name]) for name, n in numbers.items()}


def _any(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))
