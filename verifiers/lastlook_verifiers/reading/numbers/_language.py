"""The language of a text, as far as its figures depend on it."""

import re
from functools import cache

DECIMAL_MARKS = {"en": ".", "zh": ".", "ja": ".", "de": ",", "fr": ",", "es": ",", "pt": ","}
WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ÿ]+")

# Common words, each of one language only among the five.
_TELLING = {
    "en": "the and of is are your you we to for please with has have this that by from it on were paid "
    "amount invoice owe pay remains dear our be at",
    "de": "der die das und ist sind sie wir ihr ihre ihren bitte von mit für den dem ein eine einen nicht "
    "auf betrag rechnung offen offener beträgt bis zum noch wurde im zu bei",
    "fr": "le les et est sont vous nous votre vos du aux pour une merci avec sur dans montant facture "
    "solde reste dû veuillez été ont il qui",
    "es": "el los las y su sus del usted una con hemos ha importe factura pendiente gracias fue al pago "
    "debe hay muy según",
    "pt": "o os é são seu sua da uma um em não você valor fatura obrigado foi ao pagamento aberto na "
    "à há pelo pela",
}
_WORDS = {language: frozenset(words.split()) for language, words in _TELLING.items()}


def guess_language(text: str, words: set[str], expected: str | None) -> str | None:
    """The `expected` one when the text is too short to tell. `words` are its words in lower case."""
    counts = sorted((len(words & telling), language) for language, telling in _WORDS.items())
    (second, _), (most, language) = counts[-2:]
    if most < 3 and not text.isascii():
        if re.search("[ぁ-ヿ]", text):
            return "ja"
        if re.search("[一-鿿]", text):
            return "ja" if expected == "ja" or "円" in text else "zh"
    return language if most > second + bool(expected) else expected


@cache
def decimal_mark(locale: str) -> str:
    """Raises ValueError for a locale that CLDR does not know."""
    if locale in DECIMAL_MARKS:
        return DECIMAL_MARKS[locale]
    from babel import Locale, UnknownLocaleError

    try:
        symbols = Locale.parse(locale.replace("-", "_")).number_symbols
    except (UnknownLocaleError, ValueError):
        raise ValueError(f"{locale!r} is not a locale; write one such as de, en_IN or pt-BR") from None
    return str(symbols["latn"]["decimal"])
