"""Which language a text is in, by its commonest words and its script."""

import re
from collections.abc import Iterable, Set
from functools import cache

from lastlook_verifiers.reading.characters import UNSPACED, Span, fold, lower
from lastlook_verifiers.reading.lazy import regex
from lastlook_verifiers.reading.lexicon import LANGUAGES, listed, words

WORD = regex(rf"[^\W\d_{UNSPACED}]+")
_BUT_LETTERS = bytes(byte if byte > 127 or chr(byte).isalpha() else 32 for byte in range(256))
_OTHER_SCRIPT = regex(r"[^\0-\u036f\u2000-\u2bff]")
_ADDRESS = regex(
    r"(?:\b(?i:https?)://|\b(?i:www)\.)[^\s<>\"|`“”«»\u3000-\u9fff，\[\]]++"
    r"|(?<![A-Za-z0-9._%+'-])[A-Za-z0-9][A-Za-z0-9._%+'-]{0,63}+@(?:[^\W\u2e80-\uffff]|[.-](?=\w)){1,255}+"
)


class Prose:
    """A text without markup, and what its figures, dates and tokens are all read from."""

    def __init__(self, seen: str, usual: str | None = None) -> None:
        self.seen = seen
        self.text = fold(seen)
        self.lowered = lower(self.text)
        self.words = words_in(self.lowered)
        self.language = guess_language(self.text, self.words, usual)
        self.addresses = addresses_in(self.text)


def words_in(text: str) -> set[str]:
    """The same as WORD finds, several times as fast."""
    pieces = set(text.encode(errors="replace").translate(_BUT_LETTERS).decode().split())
    if text.isascii():
        return pieces
    mixed = [piece for piece in pieces if not piece.isascii()]
    return pieces.difference(mixed).union(WORD.findall(" ".join(mixed)))


def addresses_in(text: str) -> list[Span]:
    """Of web pages and mailboxes."""
    has_some = "@" in text or "://" in text or "www." in text or "WWW." in text
    return [_link_span(match) for match in _ADDRESS.finditer(text)] if has_some else []


def _link_span(match: re.Match[str]) -> Span:
    """Without the marks that end a sentence or an aside."""
    link = match[0].rstrip(".,;:!?'*_(")
    if link.count(")") > link.count("("):
        link = link[: link.rindex(")")].rstrip(".,;:!?'*_")
    return match.start(), match.start() + len(link)


def common(language: str) -> frozenset[str]:
    return listed("language.common", language)


@cache
def habit(language: str | None, name: str) -> str:
    """One of the settings under [language.writing], such as the decimal mark."""
    return str(words("language", language).data.get("writing", {}).get(name, "")) if language else ""


@cache
def decimal_mark(locale: str) -> str:
    """Raises ValueError for a locale that CLDR does not know."""
    if locale in LANGUAGES:
        return habit(locale, "decimal_mark")
    from babel import Locale, UnknownLocaleError

    try:
        symbols = Locale.parse(locale.replace("-", "_")).number_symbols
    except (UnknownLocaleError, ValueError):
        raise ValueError(f"{locale!r} is not a locale; write one such as de, en_IN or pt-BR") from None
    return str(symbols["latn"]["decimal"])


def likely_languages(present: Set[str], own: str | None) -> list[str]:
    """The text's own language first, then those that may be mixed into it: any, if the text is short."""
    is_clear = own is not None and len(common(own) & present) >= 3
    own = own if own and common(own) else "en"
    others = (one for one in LANGUAGES if not is_clear or len((common(one) & present) - common(own)) > 1)
    return list(dict.fromkeys([own, "en", *filter(common, others)]))


def guess_language(text: str, present: Set[str], usual: str | None = None) -> str | None:
    """The `usual` one unless the text shows another. `present` are its words, in lower case."""
    votes = {language: len(common(language) & present) for language in LANGUAGES}
    best, second = sorted(votes, key=votes.__getitem__, reverse=True)[:2]
    if votes[best] < 3 and has_other_script(text) and (by_script := _by_script(text, usual)):
        return by_script
    if usual is None:
        is_telling = votes[best] > 1 or any(len(word) > 2 for word in common(best) & present)  # not "AU$"
        return best if votes[best] > votes[second] and is_telling else None
    is_misplaced = bool(habit(usual, "letters") and votes[best])
    return best if is_misplaced or votes[best] > votes.get(usual, 0) + 1 else usual


def has_other_script(text: str) -> bool:
    return not text.isascii() and bool(_OTHER_SCRIPT.search(text))


def is_unmixed(prose: Prose, language: str) -> bool:
    """Whether no part of a text can be taken for another language."""
    others = (len((common(one) & prose.words) - common(language)) for one in LANGUAGES)
    return max(others) <= 1 and not habit(language, "letters") and not has_other_script(prose.text)


def _by_script(text: str, usual: str | None) -> str | None:
    """Letters that are one language's own settle it. Shared ones go to the usual language, if it has them."""
    for name in ("own_letters", "letters"):
        found = [one for one in LANGUAGES if habit(one, name) and re.search(f"[{habit(one, name)}]", text)]
        if found:
            return usual if usual in found else min(found, key=lambda one: habit(one, "own_letters"))
    return None


def is_foreign(texts: Iterable[tuple[str, str]], least: int, share: float) -> bool:
    """Whether running text has too few of its language's commonest words to be in that language.

    `texts` are pairs of a text and its likeliest language. Capitalised words may be names, and do not count.
    """
    count = known = 0
    for text, language in texts:
        if text.isascii():
            found = list(filter(str.islower, text.encode().translate(_BUT_LETTERS).decode().split()))
        else:
            found = [word for word in WORD.findall(text) if not word[0].isupper()]
            count += 2 * sum(word >= "\u0370" and len(word) > 1 for word in found)
        count += len(found)
        known += sum(map(common(language).__contains__, found))
    return count >= least and known < count * share
