"""Which language a text is in, by its commonest words and its script."""

import re
from collections.abc import Iterable, Set
from functools import cache

from lastlook_verifiers.reading.characters import UNSPACED
from lastlook_verifiers.reading.lexicon import LANGUAGES, words

WORD = re.compile(rf"[^\W\d_{UNSPACED}]+")


@cache
def common(language: str) -> frozenset[str]:
    return frozenset(words("language", language).phrases("common"))


@cache
def habit(language: str, name: str) -> str:
    """One of the settings under [language.writing], such as the decimal mark."""
    return str(words("language", language).data.get("writing", {}).get(name, ""))


def guess_language(text: str, present: Set[str], usual: str | None = None) -> str | None:
    """The `usual` one unless the text shows another. `present` are its words, in lower case."""
    votes = {language: len(common(language) & present) for language in LANGUAGES}
    best, second = sorted(votes, key=votes.__getitem__, reverse=True)[:2]
    if votes[best] < 3 and not text.isascii() and (by_script := _by_script(text, usual)):
        return by_script
    if usual is None:
        return best if votes[best] > votes[second] else None
    is_misplaced = bool(habit(usual, "letters") and votes[best])
    return best if is_misplaced or votes[best] > votes.get(usual, 0) + 1 else usual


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
        found = [word for word in WORD.findall(text) if not word[0].isupper()]
        count += len(found) + 2 * sum(word >= "\u0370" and len(word) > 1 for word in found)
        known += sum(map(common(language).__contains__, found))
    return count >= least and known < count * share
