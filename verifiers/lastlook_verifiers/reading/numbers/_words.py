"""Numbers in words.

The language files only find them, so that text2num is loaded for a text that has some; it does the reading.
"""

import re
from collections.abc import Iterator, Set
from decimal import Decimal
from functools import cache, lru_cache
from itertools import islice

from lastlook_verifiers.reading import lexicon
from lastlook_verifiers.reading.characters import starts_of
from lastlook_verifiers.reading.language import WORD
from lastlook_verifiers.reading.lazy import regex
from lastlook_verifiers.reading.lexicon import listed
from lastlook_verifiers.reading.numbers._digits import shifted
from lastlook_verifiers.reading.numbers._numerals import ONE, Numeral, Reading, Sum, plus, powers

_NEXT = regex(r"(?:,? {1,3}|-|[ ]?\r?\n[ ]*)([A-Za-zÀ-ÖØ-öø-ÿ]+)")
_HALF = regex(r" <numbers.and_a_half>\b", re.IGNORECASE)
_PART_OF_OTHER = regex(
    r"[- ]<numbers.fractions>s?\b|-(?:second|quarters?)\b| <dates.after_time>\b| [ap]\.?m\b|['0-9_]",
    re.IGNORECASE,
)
_CENTS = regex(r" cents\b(?! (?:euros|dollars|francs))")
_LONGEST = 40


@cache
def _leads() -> dict[str, Decimal]:
    """Before a multiplier these are numbers, and in any other place they are not."""
    values = {"a": "1", "half": "0.5", "one_and_a_half": "1.5"}
    return {word: Decimal(value) for name, value in values.items() for word in listed(f"numbers.{name}")}


@cache
def _large() -> frozenset[str]:
    return frozenset(word for word, power in powers().items() if power >= 5 and len(word) > 3)


@cache
def _compound(language: str) -> re.Pattern[str]:
    parts, joints = (lexicon.words("numbers", language).pattern(name) for name in ("parts", "joints"))
    return re.compile(f"{parts}(?>(?:{parts}|{joints})*)")


def word_starts(lowered: str, present: Set[str], languages: list[str]) -> Iterator[int]:
    """Where a number in words may start. `present` are the text's words, in lower case."""
    wanted: set[str] = set()
    for language in languages:
        wanted |= listed("numbers.words", language) & present
        if listed("numbers.parts", language):
            wanted.update(filter(_compound(language).fullmatch, present))
    if not present.isdisjoint(_large()) or "hundred" in present or "thousand" in present:
        wanted.update(_leads())
    return starts_of(lowered, wanted)


def read_words(text: str, start: int, languages: list[str]) -> Numeral | None:
    """The longest number in words that starts here. In another language than the first, it needs a mark."""
    own = languages[0]
    found = [numeral for tried in languages if (numeral := _read(text, start, tried, own))]
    if own == "en" and (english := found[:1]) and _CENTS.match(text, english[0].end):
        found = english  # "six cents" is 600 only in French
    numeral = max(found, key=lambda numeral: numeral.end, default=None)
    return None if numeral is None or _PART_OF_OTHER.match(text, numeral.end) else numeral


def _read(text: str, start: int, language: str, own: str) -> Numeral | None:
    words: list[str] = []
    reading, count, end = None, 0, start
    for word, word_end in islice(_run(text, start, language), _LONGEST):
        words.append(word)
        if longer := _value(words, language):
            reading, count, end = longer, len(words), word_end
        elif len(words) - count > (1 if count else 2):  # "half a" and "hundred and" lead on
            break
    if reading is None:
        return None
    if half := _HALF.match(text, end):
        reading, end = _and_a_half(text, reading, half.end(), language)
    article = count == 1 and (reading.value == 1 or words[0] in listed("numbers.also_words"))
    needs_mark = (article and not half) or (language != own and count < 3)
    return Numeral(start, end, (reading,), in_words=True, needs_mark=needs_mark)


def _run(text: str, start: int, language: str) -> Iterator[tuple[str, int]]:
    """The words from here that can be part of a number, and where each ends."""
    first = WORD.match(text, start)
    word, end = (first[0].lower(), first.end()) if first else ("", start)
    if not (_is_number(word, language) or word in _leads()):
        return
    while True:
        yield word, end
        match = _NEXT.match(text, end)
        if not match or (match[0][0] == "," and powers().get(word, 0) < 3):
            return
        before, word, end = word, match[1].lower(), match.end()
        joins = (
            word in listed("numbers.and", language)
            or word in listed("numbers.point", language)
            or (before, word) == ("half", "a")
        )
        if not (joins or word in _large() or _is_number(word, language)):
            return


def _is_number(word: str, language: str) -> bool:
    return word in listed("numbers.words", language) or bool(_compound(language).fullmatch(word))


def _value(words: list[str], language: str) -> Reading | None:
    if (
        words[-1] in listed("numbers.and", language)
        or words[-1] in _leads()
        or words[0] in listed("numbers.never_first")
    ):
        return None
    total, group, last = Sum(), [], 99
    for word in words:
        power = powers(language).get(word) if word in _large() else None
        if power is None:
            group.append(word)
            continue
        part = _group(group, language) if group else Reading(Decimal(0), ONE)
        if part is None or power == last or (not group and power < last):
            return None
        total.add(part.value, power)
        group, last, step = [], power, shifted(part.step if part.step < 1 else ONE, power)
    if group:
        part = None if group[0] in _leads() and len(group) == 1 else _group(group, language)
        if part is None or part.value >= 10**last:
            return None
        total.add(part.value, 0)
        step = part.step
    return Reading(total.total(), step)


def _group(words: list[str], language: str) -> Reading | None:
    """A number with no multiplier above a thousand."""
    words = words[1:] if words[0] in listed("numbers.and", language) else words
    if words and words[0] in _leads() and words[1:] in ([], ["a"]):
        return Reading(_leads()[words[0]], ONE if words[0] == "a" else Decimal("0.1"))
    point = next((n for n, word in enumerate(words) if word in listed("numbers.point", language)), len(words))
    whole = _whole(words[:point], language)
    if whole is None:
        return None
    if point == len(words):
        return Reading(Decimal(whole), Decimal(1000) if powers().get(words[-1]) == 3 else ONE)
    places = [_whole([word], language) for word in words[point + 1 :]]
    if len(places) > 1 and (places[0] or 0) > 9:
        places = [_whole(words[point + 1 :], language)]
    if not places or None in places:
        return None
    fraction = "".join(map(str, places))
    return Reading(Decimal(f"{whole}.{fraction}"), shifted(ONE, -len(fraction)))


def _whole(words: list[str], language: str) -> int | None:
    if not words or (words[0] == "a" and words[1:2] not in (["hundred"], ["thousand"])):
        return None
    return _text2num(tuple(words), language)


@lru_cache(maxsize=1024)
def _text2num(written: tuple[str, ...], language: str) -> int | None:
    from text_to_num import text2num

    spellings = lexicon.words("numbers", language).data.get("spellings", {})
    try:
        return int(text2num(" ".join(spellings.get(word, word) for word in written), language))
    except ValueError:
        return None


def _and_a_half(text: str, reading: Reading, end: int, language: str) -> tuple[Reading, int]:
    """Both "two and a half million" and "un millón y medio"."""
    value, step = plus(reading.value, reading.step / 2), shifted(reading.step, -1)
    after = _NEXT.match(text, end)
    if after and (power := powers(language).get(after[1].lower())):
        return Reading(shifted(value, power), shifted(step, power)), after.end()
    return Reading(value, step), end
