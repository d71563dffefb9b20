"""Numbers in English, German, French, Spanish and Portuguese words.

The tables only find them, so that text2num is loaded for a text that has some; it does the reading.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import islice

from lastlook_verifiers.reading.numbers._digits import shifted
from lastlook_verifiers.reading.numbers._language import WORD
from lastlook_verifiers.reading.numbers._numerals import ONE, POWERS, Numeral, Reading, Sum, plus, power_of

_LISTED = {
    "en": "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred "
    "thousand",
    "de": "eine einen einem einer",
    "fr": "zéro un une deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize "
    "vingt vingts trente quarante cinquante soixante septante huitante octante nonante cent cents mille",
    "es": "cero un uno una dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince "
    "dieciséis dieciseis diecisiete dieciocho diecinueve veinte veintiun veintiún veintiuno veintiuna "
    "veintidós veintidos veintitrés veintitres veinticuatro veinticinco veintiséis veintiseis veintisiete "
    "veintiocho veintinueve treinta cuarenta cincuenta sesenta setenta ochenta noventa cien ciento "
    "doscientos trescientos cuatrocientos quinientos seiscientos setecientos ochocientos novecientos mil",
    "pt": "zero um uma dois duas três tres quatro cinco seis sete oito nove dez onze doze treze catorze "
    "quatorze quinze dezesseis dezasseis dezessete dezassete dezoito dezenove dezanove vinte trinta quarenta "
    "cinquenta sessenta setenta oitenta noventa cem cento duzentos trezentos quatrocentos quinhentos "
    "seiscentos setecentos oitocentos novecentos mil",
}
_VOCABULARY = {
    language: frozenset((words + " " + words.replace("ntos", "ntas")).split())
    for language, words in _LISTED.items()
}
_GERMAN = re.compile(
    r"(?!und)(?>(?:null|eins?|zwei|zwo|drei|vier|fünf|sechs?|sieb(?:en)?|acht|neun|zehn|elf|zwölf|zwanzig"
    r"|(?<=.)(?:zig|ßig|ssig|und(?=.))|hundert|tausend)+)"
)
_AND = {"en": "and", "de": "und", "fr": "et", "es": "y", "pt": "e"}
_POINT = {"en": ("point",), "de": ("komma",), "fr": ("virgule",), "es": ("coma", "punto"), "pt": ("vírgula",)}
_FOR_TEXT2NUM = {"a": "one", "veintiún": "veintiuno", "veintiun": "veintiuno", "veintiuna": "veintiuno"}
_FOR_TEXT2NUM |= {"veintidos": "veintidós", "veintitres": "veintitrés", "veintiseis": "veintiséis"}
_FOR_TEXT2NUM |= dict.fromkeys(_LISTED["de"].split(), "ein")
# Before a multiplier these are numbers, and in any other place they are not.
_LEADS = {"a": ONE, "half": Decimal("0.5"), "medio": Decimal("0.5"), "meio": Decimal("0.5")}
_LEADS |= dict.fromkeys(("anderthalb", "eineinhalb"), Decimal("1.5"))
_STARTS = frozenset().union(*_VOCABULARY.values())
_LARGE = frozenset(word for word, power in POWERS.items() if power >= 5 and len(word) > 3)
_NEXT = re.compile(r"(?:,? {1,3}|-|[ ]?\r?\n[ ]*)([A-Za-zÀ-ÖØ-öø-ÿ]+)")
_HALF = re.compile(r" (?:and a half|et demie?|y medi[oa]|e mei[oa])\b", re.IGNORECASE)
_PART_OF_OTHER = re.compile(
    r"[- ](?:first|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|half"
    r"|drittel|viertel|tiers|[a-z]+i[èe]me|tercio|terço)s?\b"
    r"|-(?:second|quarters?)\b| quarters of\b| o'clock| [ap]\.?m\b| uhr\b|['0-9_]",
    re.IGNORECASE,
)
_CENTS = re.compile(r" cents\b(?! (?:euros|dollars|francs))")
_LONGEST = 40


def word_starts(text: str, words: set[str]) -> Iterator[int]:
    """Where a number in words may start. `words` are the text's words in lower case."""
    present = {word for word in words if word in _STARTS or _GERMAN.fullmatch(word)}
    if not words.isdisjoint(_LARGE) or "hundred" in words or "thousand" in words:
        present.update(_LEADS)
    if present:
        yield from (word.start() for word in WORD.finditer(text) if word[0].lower() in present)


def read_words(text: str, start: int, language: str | None) -> Numeral | None:
    """The longest number in words that starts here. In a language not the text's, it needs a mark."""
    own = language if language in _AND else "en"
    found = [numeral for tried in dict.fromkeys([own, *_AND]) if (numeral := _read(text, start, tried, own))]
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
    article = count == 1 and (reading.value == 1 or words[0] in ("null", "acht", "neuf", "cento"))
    needs_mark = (article and not half) or (language != own and count < 3)
    return Numeral(start, end, (reading,), in_words=True, needs_mark=needs_mark)


def _run(text: str, start: int, language: str) -> Iterator[tuple[str, int]]:
    """The words from here that can be part of a number, and where each ends."""
    first = WORD.match(text, start)
    word, end = (first[0].lower(), first.end()) if first else ("", start)
    if not (_is_number(word, language) or word in _LEADS):
        return
    while True:
        yield word, end
        match = _NEXT.match(text, end)
        if not match or (match[0][0] == "," and POWERS.get(word, 0) < 3):
            return
        before, word, end = word, match[1].lower(), match.end()
        joins = word == _AND[language] or word in _POINT[language] or (before, word) == ("half", "a")
        if not (joins or word in _LARGE or _is_number(word, language)):
            return


def _is_number(word: str, language: str) -> bool:
    return word in _VOCABULARY[language] or (language == "de" and bool(_GERMAN.fullmatch(word)))


def _value(words: list[str], language: str) -> Reading | None:
    if words[-1] == _AND[language] or words[-1] in _LEADS or words[0] in ("hundred", "thousand", "cents"):
        return None
    total, group, last = Sum(), [], 99
    for word in words:
        power = power_of(word, language) if word in _LARGE else None
        if power is None:
            group.append(word)
            continue
        part = _group(group, language) if group else Reading(Decimal(0), ONE)
        if part is None or power == last or (not group and power < last):
            return None
        total.add(part.value, power)
        group, last, step = [], power, shifted(part.step if part.step < 1 else ONE, power)
    if group:
        part = None if group[0] in _LEADS and len(group) == 1 else _group(group, language)
        if part is None or part.value >= 10**last:
            return None
        total.add(part.value, 0)
        step = part.step
    return Reading(total.total(), step)


def _group(words: list[str], language: str) -> Reading | None:
    """A number with no multiplier above a thousand."""
    words = words[1:] if words[0] == _AND[language] else words
    if words and words[0] in _LEADS and words[1:] in ([], ["a"]):
        return Reading(_LEADS[words[0]], ONE if words[0] == "a" else Decimal("0.1"))
    point = next((n for n, word in enumerate(words) if word in _POINT[language]), len(words))
    whole = _whole(words[:point], language)
    if whole is None:
        return None
    if point == len(words):
        return Reading(Decimal(whole), Decimal(1000) if POWERS.get(words[-1]) == 3 else ONE)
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
    return _text2num(" ".join(_FOR_TEXT2NUM.get(word, word) for word in words), language)


@lru_cache(maxsize=1024)
def _text2num(words: str, language: str) -> int | None:
    from text_to_num import text2num

    try:
        return int(text2num(words, language))
    except ValueError:
        return None


def _and_a_half(text: str, reading: Reading, end: int, language: str) -> tuple[Reading, int]:
    """Both "two and a half million" and "un millón y medio"."""
    value, step = plus(reading.value, reading.step / 2), shifted(reading.step, -1)
    after = _NEXT.match(text, end)
    if after and (power := power_of(after[1].lower(), language)):
        return Reading(shifted(value, power), shifted(step, power)), after.end()
    return Reading(value, step), end
