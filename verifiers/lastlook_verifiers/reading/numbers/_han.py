"""Numbers in Chinese and Japanese numerals, the bankers' forms (大写, 大字) included. cn2an reads them."""

import re
from decimal import Decimal

from lastlook_verifiers.reading.numbers._digits import shifted
from lastlook_verifiers.reading.numbers._numerals import ONE, POWERS, Numeral, Reading, plus

_DIGITS = "零〇一二两兩三四五六七八九壹壱贰貳弐叁參叄参肆伍陆陸柒捌玖"
_UNITS = "十拾百佰千仟万萬亿億兆"
_SIMPLE = str.maketrans(
    "〇两兩壹壱贰貳弐叁參叄参肆伍陆陸柒捌玖拾佰仟萬億點・",
    "零二二一一二二二三三三三四五六六七八九十百千万亿点点",
    "多余",
)
HAN = re.compile(
    rf"[{_DIGITS}十拾百千](?>(?:[{_DIGITS}{_UNITS}]|[多余](?=[万亿億]))*)(?:[点點・][{_DIGITS}]++[{_UNITS}]*+)?"
)
_BARE_UNIT = re.compile("(?<![一二三四五六七八九])(?=[十百千])")
_COUNTED = re.compile(
    "[个個张張笔筆份件人名次天项項家台条條位倍种種岁歳つ]|分[钟鐘]|か月|ヶ月|週間|日[间間以内]|年[间間内]"
)
_NOT_A_QUANTITY = re.compile("[年月日号號点點时時]|分")
_AFTER_THESE = ("第", "数", "數", "几", "幾", "何", "期", "周", "週", "分之", "分の", "万")
_UNIT_OF_TABLE = re.compile(r"(?:[单単]位[:： ]*|\()\Z")
_FRACTION = re.compile(rf"零?(?:([0-9{_DIGITS}])[角毛])?零?(?:([0-9{_DIGITS}])分(?![钟鐘之]))?")
_SPOKEN_TENTHS = re.compile(rf"[1-9{_DIGITS}](?![\w.,])")
_LONGEST = 40


def read_han(text: str, start: int, language: str | None) -> Numeral | None:
    match = HAN.match(text, start)
    if not match or len(match[0]) > _LONGEST:
        return None
    written, end = match[0].translate(_SIMPLE), match.end()
    before = text[max(0, start - 6) : start]
    if before.endswith(_AFTER_THESE) and not before.endswith("百分之"):
        return None
    if written in ("千", "百万") and _UNIT_OF_TABLE.search(before):
        return None
    if written == "一" and text[end : end + 1] in "块塊" and text[end + 1 : end + 2] not in ("钱", "錢"):
        return None  # 一块 is "together"
    has_unit = any(unit in written for unit in "十百千万亿兆")
    if len(written) > 1 and (has_unit or "点" in written) and written not in ("千万", "百万", "千千万万"):
        stands_alone = bool(_COUNTED.match(text, end)) or not _NOT_A_QUANTITY.match(text, end)
    else:
        stands_alone = len(written) == 1 and written not in "一零百千" and bool(_COUNTED.match(text, end))
    value = _value(written, japanese=language == "ja" or text.startswith("円", end))
    if value is None:
        return None
    power = POWERS.get(written[-1], 0) * (written[-1] != "十")
    places = len(written.partition("点")[2].rstrip(_UNITS))
    exact = power < 4 or written[-1] != match[0][-1] or text[end + 1 : end + 2] in ("整", "正", "也")
    step = shifted(ONE, (0 if exact and not places else power) - places)
    return Numeral(start, end, (Reading(value, step),), in_words=True, needs_mark=not stands_alone)


def jiao_and_fen(text: str, at: int) -> tuple[Reading, int] | None:
    """The "伍角叁分" after 元, or the "5" of 3块5, and where it ends."""
    match = _FRACTION.match(text, at)
    if match and (match[1] or match[2]):
        tenths, hundredths = (_digit(digit or "0") for digit in match.groups())
        return Reading(Decimal(f"0.{tenths}{hundredths}"), Decimal("0.01")), match.end()
    if text[at - 1] in "块塊" and (match := _SPOKEN_TENTHS.match(text, at)):
        return Reading(Decimal(f"0.{_digit(match[0])}"), Decimal("0.1")), match.end()
    return None


def _digit(digit: str) -> int:
    return int(digit) if digit.isascii() else "零一二三四五六七八九".index(digit.translate(_SIMPLE))


def _value(written: str, japanese: bool) -> Decimal | None:
    if len(written) == 1 and written not in _UNITS:  # 一 is in most sentences, and cn2an is slow to load
        return Decimal(_digit(written))
    if "点" in written:
        whole, _, rest = written.partition("点")
        fraction = rest.rstrip(_UNITS)
        value = _value(whole, japanese=True)
        power = sum(POWERS.get(unit, 1) for unit in rest[len(fraction) :])
        decimals = Decimal("0." + "".join(str(_digit(digit)) for digit in fraction))
        return None if value is None else shifted(plus(value, decimals), power)
    for unit in "兆亿万" if japanese else "兆":
        high, found, low = written.partition(unit)
        if found:
            upper, lower = _value(high, japanese) if high else None, _value(low or "零", japanese)
            return None if upper is None or lower is None else plus(shifted(upper, POWERS[unit]), lower)
    if japanese:  # 百六 is 106 in Japanese, and 160 in Chinese
        written = re.sub("(?<=[百千])(?=[一二三四五六七八九]$)", "零", written)
    return _whole(_BARE_UNIT.sub("一", written))


def _whole(written: str) -> Decimal | None:
    import cn2an

    try:
        return Decimal(int(cn2an.cn2an(written, "normal")))
    except (ValueError, KeyError):
        return None
