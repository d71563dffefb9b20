"""The files of words in languages/, and finding their phrases in a text. See docs/languages.md."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from lastlook_verifiers.reading.characters import Span, fold, lower
from lastlook_verifiers.reading.lazy import lazy, regex
from lastlook_verifiers.reading.tokens import Token, plain_tokens, tokenise

__all__ = ["LANGUAGES", "Cue", "Words", "listed", "regex", "spell", "words"]

_FOLDER = Path(__file__).parent / "languages"
LANGUAGES = tuple(sorted((path.stem for path in _FOLDER.glob("*.toml")), key=lambda one: (one != "en", one)))

_HEADER = regex(r"\n\[(\w+)(?:\.[\w.-]+)?\]")
_SLOTS = {kind: f"<{kind}>" for kind in ("figure", "date", "link", "digits")}
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_NO_KINDS: frozenset[str] = frozenset()
_KINDS = ""  # the key under which a node of the trie holds the lists of the phrase that ends there


@dataclass(slots=True, unsafe_hash=True)  # a frozen one takes four times as long to make
class Cue:
    """A phrase that was found. `start` and `end` count the tokens that were searched."""

    kinds: frozenset[str]
    start: int
    end: int
    span: Span

    def __contains__(self, kind: str) -> bool:
        return kind in self.kinds


class Words:
    """Named lists of phrases. A string is a list in the files' syntax; other phrases are taken literally."""

    def __init__(
        self, lists: Mapping[str, str | Iterable[str]], data: Mapping[str, Any] | None = None
    ) -> None:
        self._lists = {kind: one if isinstance(one, str) else list(one) for kind, one in lists.items()}
        self.data = data or {}
        """The section's sub-tables, as they stand in the file."""
        self._phrases: dict[str, tuple[str, ...]] = {}
        self._stemmed = _Memo(self._by_stem)

    def __bool__(self) -> bool:
        return bool(self._lists or self.data)

    @property
    def names(self) -> list[str]:
        return list(self._lists)

    def numbered(self, kind: str, first: int) -> dict[str, int]:
        """For a list whose order counts, such as the months: each spelling's number, in lower case."""
        entries = filter(str.strip, re.split("[,\n]", lower(str(self._lists.get(kind, "")))))
        spelt = ((phrase, number) for number, entry in enumerate(entries, first) for phrase in spell(entry))
        return {one: number for phrase, number in spelt for one in (phrase, *_unaccented(phrase))}

    def phrases(self, kind: str) -> tuple[str, ...]:
        """A list's phrases, spelt out, in the order and the letter case of the file."""
        if kind not in self._phrases:
            listing = self._lists.get(kind, ())
            self._phrases[kind] = tuple(
                dict.fromkeys(spell(listing) if isinstance(listing, str) else listing)
            )
        return self._phrases[kind]

    def pattern(self, kind: str) -> str:
        """A regular expression for a list's phrases, the longest first. It has no word boundaries."""
        phrases = [lower(fold(phrase)) for phrase in self.phrases(kind)]
        spellings = dict.fromkeys(one for phrase in phrases for one in (phrase, *_unaccented(phrase)))
        return f"(?:{'|'.join(map(_as_pattern, sorted(spellings, key=len, reverse=True))) or '(?!)'})"

    def find(self, tokens: Sequence[Token], extra: "Words | None" = None) -> list[Cue]:
        """The longest phrase at each place, left to right. Of two as long, both count."""
        lexicons = (self,) if extra is None else (self, extra)
        cues, done = [], 0
        starts = self._starts(tokens)
        for at in starts if extra is None else sorted({*starts, *extra._starts(tokens)}):
            if at < done:
                continue
            kinds = _NO_KINDS
            for lexicon in lexicons:
                end, found = _longest(lexicon._trie, tokens, at)
                if found and end >= done:
                    kinds, done = found if end > done else kinds | found, end
            for lexicon in () if kinds else lexicons:
                kinds |= lexicon._stemmed[tokens[at].text]
            if kinds:
                done = max(done, at + 1)
                cues.append(Cue(kinds, at, done, (tokens[at].span[0], tokens[done - 1].span[1])))
        return cues

    def _starts(self, tokens: Sequence[Token]) -> list[int]:
        """Where a phrase may start."""
        trie, slots, stemmed = self._trie, self._first_slots, self._stemmed
        if slots or self._stems:
            return [
                at for at, one in enumerate(tokens) if one[0] in trie or stemmed[one[0]] or one[2] in slots
            ]
        return [at for at, one in enumerate(tokens) if one[0] in trie]

    def kinds(self, text: str) -> frozenset[str]:
        """The lists that hold this whole text."""
        tokens = plain_tokens(text)
        cues = self.find(tokens)
        return cues[0].kinds if cues and cues[0].end - cues[0].start == len(tokens) else frozenset()

    def found(self, text: str) -> frozenset[str]:
        """The lists with a phrase anywhere in this text."""
        return frozenset().union(*(cue.kinds for cue in self.find(plain_tokens(text))))

    @lazy
    def _trie(self) -> dict[str, Any]:
        root: dict[str, Any] = {}
        named = [(phrase, kind) for kind in self._lists for phrase in self.phrases(kind)]
        spelt = {lower(phrase) for phrase, _ in named}
        # "fallig" and "faellig" stand for "fällig"; "pago" does not stand for "pagó" where both are listed.
        named += [
            (bare, kind) for one, kind in named for bare in _unaccented(lower(one)) if bare not in spelt
        ]
        for phrase, kind in named:
            node = root
            for part in () if _is_stem(phrase) else phrase.split():
                for word in [part] if part[0] == "<" and part[1:-1] in _SLOTS else tokenise(part):
                    node = node.setdefault(word, {})
            if node is not root:
                node[_KINDS] = node.get(_KINDS, frozenset()) | {kind}
        return root

    @lazy
    def _first_slots(self) -> set[str]:
        return {kind for kind, slot in _SLOTS.items() if slot in self._trie}

    @lazy
    def _stems(self) -> list[tuple[str, str]]:
        named = [(lower(one), kind) for kind in self._lists for one in self.phrases(kind) if _is_stem(one)]
        return [(stem, kind) for one, kind in named for stem in (one, *_unaccented(one))]

    def _by_stem(self, word: str) -> frozenset[str]:
        """The lists of the longest stem in a word."""
        fitting = [(len(stem), kind) for stem, kind in self._stems if _has_stem(word, stem)]
        return frozenset(kind for length, kind in fitting if length == max(fitting)[0])


class _Memo(dict[str, frozenset[str]]):
    """Twice as fast as `lru_cache`, for a look-up that every word of a text makes."""

    def __init__(self, compute: Callable[[str], frozenset[str]]) -> None:
        self._compute = compute

    def __missing__(self, word: str) -> frozenset[str]:
        if len(self) > 10_000:
            self.clear()
        return self.setdefault(word, self._compute(word)) if len(word) < 60 else _NO_KINDS


@cache
def words(section: str, language: str | None = None) -> Words:
    """A section of a language's file; with no language, of all of them together."""
    lists: dict[str, str] = {}
    data: dict[str, Any] = {}
    for code in [language] if language else LANGUAGES:
        for key, value in _section(section, code).items():
            if isinstance(value, str):
                lists[key] = f"{lists.get(key, '')}\n{value}"
            else:
                data[key] = value | data.get(key, {}) if isinstance(value, dict) else data.get(key, value)
    return Words(lists, data)


@cache
def listed(name: str, language: str | None = None) -> frozenset[str]:
    """The phrases of a list such as "numbers.percent", in lower case."""
    section, _, kind = name.partition(".")
    return frozenset(map(lower, words(section, language).phrases(kind)))


def spell(listing: str) -> Iterator[str]:
    """The phrases of a list: "make a? payment, sum/amount due" has four."""
    for entry in listing.replace("\n", ",").split(","):
        if "/" in entry or "?" in entry:
            choices = product(*map(_choices, entry.split()))
            yield from filter(None, (" ".join(filter(None, choice)) for choice in choices))
        elif entry := entry.strip():
            yield entry


def _choices(part: str) -> list[str]:
    if len(part) > 1 and part.endswith("?"):
        return [*_choices(part[:-1]), ""]
    return part.split("/") if all(part.split("/")) else [part]


@cache
def _section(name: str, language: str) -> dict[str, Any]:
    """Only the tables that are asked for are parsed: parsing every file whole takes longer than a check."""
    parsed: dict[str, Any] = tomllib.loads(_sections(language).get(name, "")).get(name, {})
    return parsed


@cache
def _sections(language: str) -> dict[str, str]:
    text = "\n" + (_FOLDER / f"{language}.toml").read_text(encoding="utf-8") if language in LANGUAGES else ""
    headers = list(_HEADER.finditer(text))
    sections: dict[str, str] = {}
    for header, end in zip(headers, [*(one.start() for one in headers[1:]), len(text)], strict=False):
        sections[header[1]] = sections.get(header[1], "") + text[header.start() : end]
    return sections


def _longest(node: dict[str, Any], tokens: Sequence[Token], at: int) -> tuple[int, frozenset[str]]:
    end, kinds = at, _NO_KINDS
    for after in range(at + 1, len(tokens) + 1):
        token = tokens[after - 1]
        by_word, by_slot = node.get(token[0]), node.get(_SLOTS[token[2]]) if token[2] in _SLOTS else None
        if by_word and by_slot:
            ways = [(after, one[_KINDS]) for one in (by_word, by_slot) if _KINDS in one]
            ways += (way for one in (by_word, by_slot) if (way := _longest(one, tokens, after))[1])
            last = max((way[0] for way in ways), default=end)
            return last, _NO_KINDS.union(*(way[1] for way in ways if way[0] == last)) or kinds
        if not (node := by_word or by_slot or {}):
            break
        if _KINDS in node:
            end, kinds = after, node[_KINDS]
    return end, kinds


def _unaccented(phrase: str) -> tuple[str, ...]:
    if phrase.isascii() or len(phrase) < 3 or max(phrase) > "\u024f":
        return ()
    phrase = phrase.replace("ß", "ss")
    bare = "".join(c for c in unicodedata.normalize("NFD", phrase) if not unicodedata.combining(c))
    return tuple(dict.fromkeys([phrase, bare, phrase.translate(_UMLAUTS)]))


def _is_stem(phrase: str) -> bool:
    return "*" in phrase and phrase.strip("*").isalpha()


def _has_stem(word: str, stem: str) -> bool:
    if stem[0] != "*":
        return word.startswith(stem[:-1])
    return stem[1:-1] in word if stem[-1] == "*" else word.endswith(stem[1:])


def _as_pattern(phrase: str) -> str:
    if _is_stem(phrase):
        return phrase.replace("*", r"[^\W\d]*")
    gap = r"\s*" if max(phrase) >= "\u3040" else r"\s+"
    return gap.join(map(re.escape, phrase.split()))
