"""The figure reader against the price-parser and Recognizers-Text test sets, with its misses by class.

The misses themselves go to stderr.
"""

import json
import re
import sys
import unicodedata
from collections import Counter
from decimal import Decimal, InvalidOperation

from lastlook_verifiers.figures import read_figures
from tests.data import public, read_lines

LOCALES = {
    "English": "en",
    "Chinese": "zh",
    "Japanese": "ja",
    "German": "de",
    "French": "fr",
    "Spanish": "es",
}
KINDS = {"Number": "number", "Currency": "money", "Percent": "percent"}
# The first pattern that matches a missed label's text names its class.
CLASSES = {
    "fractions, ratios and powers": r"/|／|\^|乗|分\s*[之の]|又|[¼-¾⅐-⅞]|半|moitié|mitad"
    r"|\b(?:over|out of|in|sur|sobre|entre|de cada)\b"
    r"|half|halb|demi|medi[oa]|quart|cuart|tiers|terci|(?:th|third|i[èe]me|first|[eé]sima|avo|[sct]imo|into|exto|eno|tel)s?\b",
    "tenths and discounts (成, 割, 折)": r"[成割折]",
    "dozens and pairs": r"dozen|dutzend|douzaine|[dn]zaine|docena|decena|[打对双對雙]|ダース|\bpar\b",
    "spaces inside a number": r"\d [.,]|[.,] \d|^[-−] |  | - |[^\x00-\xff]\s|\s[^\x00-\xff]",
    "a lone word that is also an article, or a lone character": r"^(?:one|un[aeo]?|eine?"
    r"|[〇零一二两兩三四五六七八九十百])$",
}


def prices():
    """The synthetic group is left out, as its source says that some of its labels are wrong."""
    for row in read_lines(public("price-parser") / "prices.jsonl"):
        if row["group"] == "EXAMPLES_XFAIL_CURRENCIES_TO_BE_ADDED" or row["price_raw"] is None:
            continue
        locale = {",": "de", ".": "en"}.get(row.get("decimal_separator"))
        figures = [one for one in read_figures(row["price_raw"], locale=locale) if one.kind != "percent"]
        first = next((one for one in figures if one.kind == "money"), figures[0] if figures else None)
        if row["amount"] is None:
            outcome = "right" if first is None else "a number that is no price"
        else:
            outcome = compare(Decimal(row["amount"]), [first] if first else [])
            if outcome == "another value" and any(Decimal(row["amount"]) in one.readings for one in figures):
                outcome = "right, but not the first amount"
        yield outcome, row["price_raw"], row["amount"], figures


def labels(language, model):
    path = public("recognizers-text") / language / f"{model}Model.json"
    for case in json.loads(path.read_text(encoding="utf-8-sig")):
        text, at = case["Input"], 0
        figures = read_figures(text, locale=LOCALES[language])
        for label in case["Results"]:
            written = ((label.get("Resolution") or {}).get("value") or "").rstrip("%")
            try:
                value = Decimal(written.replace(",", "."))
            except InvalidOperation:
                continue  # a currency's name with no amount
            start = max(narrow(text).find(narrow(label["Text"]), at), 0)
            at = start + len(label["Text"])
            there = [one for one in figures if one.span[0] < at and one.span[1] > start]
            outcome = compare(value, there)
            if outcome == "right" and model != "Number" and all(one.kind != KINDS[model] for one in there):
                points = re.search("百\\s*分\\s*[点點]|ポ\\s*イ", label["Text"])
                outcome = "percentage points, read as a number" if points else "right number, mark not known"
            elif outcome in ("another value", "not read"):
                named = (name for name, pattern in CLASSES.items() if re.search(pattern, label["Text"]))
                inside = outcome == "not read" and read_figures(label["Text"])
                outcome = next(named, "part of a date, id or phone number" if inside else outcome)
            yield outcome, f"{label['Text']} ⊂ {text[max(0, start - 12) : at + 12]}", written, there


def narrow(text):
    return "".join(unicodedata.normalize("NFKC", character)[0].lower() for character in text)


def compare(value, figures):
    if not figures:
        return "not read"
    if any(one.value == value for one in figures):
        return "right"
    if any(value in one.readings for one in figures):
        return "one of two readings"
    if any(one.value == -value for one in figures):
        return "other sign"
    if any(one.value == value / 100 and one.kind == "money" for one in figures):
        return "cents given in whole units"
    return "another value"


def main():
    sets = {"price-parser": list(prices())}
    for model in KINDS:
        sets[f"Recognizers-Text, {model}"] = [row for language in LOCALES for row in labels(language, model)]
    print("| Set | Right | The rest |\n|---|---|---|")
    for name, rows in sets.items():
        counts = Counter(outcome for outcome, *_ in rows)
        right = counts.pop("right", 0)
        rest = "; ".join(f"{outcome}: {count}" for outcome, count in counts.most_common())
        print(f"| {name} | {right} of {len(rows)} ({right / len(rows):.1%}) | {rest} |")
        for outcome, text, value, figures in rows:
            if outcome != "right":
                read = [f"{one.text}={one.value}" for one in figures]
                print(name, outcome, repr(text), value, read, sep="\t", file=sys.stderr)
