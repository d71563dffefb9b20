"""What is known of each word in a sentence. English's file says what each list under [amounts] is for."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from lastlook_verifiers.arithmetic._ledger import Ledger
from lastlook_verifiers.arithmetic._names import PERIODS, currency_codes, singular
from lastlook_verifiers.reading import LANGUAGES, Figure, Sentence, Token, Words, words

Kinds = frozenset[str]


@cache
def kinds_of(names: str) -> Kinds:
    return frozenset(names.split())


DEBT = kinds_of("pay due balance await")
PAYMENT = kinds_of("paid received payment")
EXTRAS = kinds_of("fee interest tax discount shipping credit refund deposit instalment")
VAGUE = kinds_of("invoice sum amount cost gross")
ROLES = DEBT | PAYMENT | EXTRAS | VAGUE | kinds_of("total net price settled")
NET = ROLES | PERIODS | kinds_of("topic risky waiver ending ignore not figure rate own label row pronoun")
"""A clause with any of these may speak of money."""

_NONE, _GOODS, _NAME, _UNKNOWN = map(kinds_of, ("", "goods", "name", "unknown"))
_GRAMMAR = kinds_of("not other conjunctions")
_AFTER_A_PRONOUN = kinds_of("copula will object part deadline outward verb conjunctions not")
_NOUN = 4
"""How many unknown words may name a thing, as in "for the new side fence"."""


class Word(NamedTuple):
    token: Token
    kinds: Kinds
    """Those of the cue that covers it, or one of these: `figure` for an amount, `rate` for a percentage,
    `own` for a word of a fact's name, `goods` for an unknown word that names a thing, and `unknown`."""


def kinds_in(found: Iterable[Word]) -> set[str]:
    return set[str]().union(*[word.kinds for word in found])


class Vocabulary:
    def __init__(self, ledger: Ledger, texts: Words | None) -> None:
        self._ledger, self._texts = ledger, texts
        self._last: Sentence | None = None
        self._own = {word for meaning in {q.meaning for q in ledger.quantities} for word in meaning.words}

    def read(self, sentence: Sentence) -> list[Word]:
        """Nothing if the sentence is surely not about money."""
        found, last, self._last = self._read(sentence, sentence.language), self._last, sentence
        if not found and last and last.figures and _is_afterthought(sentence, last):
            return [Word(token, kinds_of("risky")) for token in sentence.tokens]
        kinds = kinds_in(found)
        is_label = (sentence.cell or "figure" in kinds) and len(found) < 12
        if is_label and kinds & {"unknown", "goods", "name"} and not kinds & ROLES:
            # A few words, such as "Offener Saldo", do not show their language.
            for other in (self._read(sentence, language) for language in LANGUAGES):
                if kinds_in(other) & ROLES and not kinds_in(other) & {"unknown", "goods"}:
                    return other
        return found

    def _read(self, sentence: Sentence, language: str) -> list[Word]:
        tokens, loose = sentence.tokens, _listed(language, "loose")
        kinds, strange = self._look_up(sentence, language)
        found, odd = set[str]().union(*kinds), [at for at in strange if tokens[at].text not in loose]
        if _is_foreign(sentence, odd):
            return [Word(token, kinds_of("risky")) for token in tokens]
        if not (found & NET or sentence.cell) or (odd and _is_signature(sentence, found, language)):
            return []
        for at in strange:
            kinds[at] = self._of_strange(sentence, at, kinds, is_loose=tokens[at].text in loose)
        for at in strange:
            # Words that govern an object are a verb, as in "our office dropped the fee".
            is_verb = any(one & {"article", "pronoun", "you"} for one in kinds[at + 1 : at + 2])
            if kinds[at] == _UNKNOWN or (kinds[at] == _GOODS and is_verb and not _is_unspaced(tokens[at])):
                kinds[at] = kinds_of("loose") if tokens[at].text in loose else _UNKNOWN
        return list(map(Word, tokens, kinds))

    def _look_up(self, sentence: Sentence, language: str) -> tuple[list[Kinds], list[int]]:
        """Each token's kinds, and the places of those that are in no list."""
        tokens, plain, strange = sentence.tokens, _listed(language, "words"), []
        kinds, is_usual = [_NONE] * len(tokens), language == sentence.language
        for cue in sentence.cues("grammar") if is_usual else words("grammar", language).find(tokens):
            kinds[cue.start : cue.end] = [cue.kinds & _GRAMMAR] * (cue.end - cue.start)
        for cue in words("amounts", language).find(tokens, self._texts):
            # A phrase may take in a denial, as "nothing due" does. One word only adds to it.
            own = cue.kinds | kinds[cue.start] & {"not"} if cue.end == cue.start + 1 else cue.kinds
            kinds[cue.start : cue.end] = [own] * (cue.end - cue.start)
        for at, token in enumerate(tokens):
            own = kinds[at]
            if (
                not own
                and token.text in plain
                and not (sentence.figures and singular(token.text) in self._own)
            ):
                continue
            if token.figure:
                kinds[at] = self._of_figure(sentence, at, token.figure, kinds)
            elif at and "title" in kinds[at - 1] and "title" not in own and _is_capital(sentence, token):
                kinds[at] = _NAME  # "Dear Bill"
            elif {"pronoun", "article"} <= own and _stands_before_a_noun(tokens, kinds, at):
                kinds[at] = own - {"pronoun"}
            elif not own and singular(token.text) in self._own:
                kinds[at] = kinds_of("own")
            elif not own and token.kind in ("word", "mark"):
                strange.append(at)
        return kinds, strange

    def _of_figure(self, sentence: Sentence, at: int, figure: Figure, kinds: list[Kinds]) -> Kinds:
        """A bare number is money if it is the size of a fact, or looks like money beside words of money."""
        if figure.kind != "number":
            return kinds_of("rate" if figure.kind == "percent" else "figure")
        after = next((token.text for token in sentence.tokens[at + 1 : at + 2] if token.kind == "word"), "")
        is_counted = after != singular(after) and singular(after) in self._own
        is_timed = any(one & {"time", "times"} for one in kinds[at : at + 2])
        if kinds[at] & {"name", "other"} or figure.in_words or is_counted or is_timed:
            return kinds[at]
        is_fact, size = bool(self._ledger.sized(figure)), abs(figure.readings[0])
        near = set[str]().union(*kinds[max(at - 12, 0) : at + 8]) & ROLES - {"invoice"}
        is_placed = bool(near or (sentence.cell and sentence.cell.column))
        is_named = at > 1 and not kinds[at - 1] and _is_capital(sentence, sentence.tokens[at - 1])
        if is_named and figure.text.isdigit() and not is_fact:
            return _NAME  # "Austin, TX 78701"
        if 0 < size < 100 and figure.step >= 1:
            return kinds_of("figure") if is_fact and is_placed and not after else kinds[at]
        return kinds_of("figure") if is_fact or (is_placed and not is_year(figure)) else kinds[at]

    def _of_strange(self, sentence: Sentence, at: int, kinds: list[Kinds], *, is_loose: bool) -> Kinds:
        """A word in no list may be the currency, a proper name, or part of a noun phrase. A verb never is."""
        tokens = sentence.tokens
        token, is_capital = tokens[at], _is_capital(sentence, tokens[at])
        is_word = is_loose or (len(token.text) == 3 and token.text.isascii() and not is_capital)  # not "try"
        if not is_word and (codes := currency_codes(token.text)):
            return _NONE if codes & self._ledger.currencies else kinds_of("risky")
        if token.kind == "mark":
            return kinds_of("risky") if token.text in "%‰<>≈❌" else _NONE
        if _is_unspaced(token):
            # In Chinese and Japanese, what describes a noun stands before it.
            ahead = range(at, min(at + 2 * _NOUN + 1, len(tokens)))
            stop = next((n for n in ahead if tokens[n].kind == "mark" or kinds[n] & (ROLES | {"figure"})), at)
            return _GOODS if kinds[stop] & (ROLES | {"figure"}) and token.text > "\u30a0" else _UNKNOWN
        goes_on = not at and any(t.kind == "word" and not _is_capital(sentence, t) for t in tokens[1:2])
        if (is_capital and not goes_on) or (at and tokens[at - 1].kind == "digits" and len(token.text) < 3):
            return _GOODS if sentence.cell else _NAME
        return _GOODS if _names_a_thing(sentence, at, kinds) else _UNKNOWN


def is_year(figure: Figure) -> bool:
    return figure.text.isdigit() and 1990 <= figure.readings[0] <= 2100


def _names_a_thing(sentence: Sentence, at: int, kinds: list[Kinds]) -> bool:
    """Whether it follows an article, a preposition or a count, or opens an entry such as "Bike tune-up:"."""
    tokens, start = sentence.tokens, at
    while at - start < min(at, _NOUN) and (
        kinds[start - 1] & {"goods", "name", "own", "adjective"}
        or tokens[start - 1].text in "-'s"
        or (not kinds[start - 1] and tokens[start - 1].kind == "word" and len(tokens[start - 1].text) > 4)
    ):
        start -= 1
    before, opener = ([_NONE, _NONE, *kinds[max(start - 2, 0) : start]])[-2:]
    kinds_after = _NONE.union(*kinds[at + 1 : at + 2])
    if opener & {"article", "object"} or (start and tokens[start - 1].figure):
        is_predicate = "article" in opener and "copula" in before and not kinds_after & (ROLES | {"topic"})
        return "article" in before if "figure" in opener else not is_predicate
    is_entry = at <= _NOUN and (sentence.cell or any(one.text == ":" for one in tokens[at : at + _NOUN + 2]))
    return bool(is_entry) and not any(
        one & (DEBT | PAYMENT | {"fee", "total", "sum"}) for one in kinds[: at + _NOUN]
    )


def _is_foreign(sentence: Sentence, odd: list[int]) -> bool:
    """Whether nearly all its words are unknown, as they are in another language."""
    if len(odd) < (3 if sentence.kind == "prose" else 6) or sentence.cell:
        return False
    spelt = {at for at, token in enumerate(sentence.tokens) if token.kind == "word" and len(token.text) > 1}
    spelt -= {at for at in spelt if at and _is_capital(sentence, sentence.tokens[at])}
    return len(spelt.intersection(odd)) >= max(3, len(spelt) * 0.72)


def _is_afterthought(sentence: Sentence, last: Sentence) -> bool:
    """A few words that we lack, straight after an amount. They are too few to show their language."""
    spelt = [token for token in sentence.tokens if token.kind == "word" and not _is_unspaced(token)]
    if last.ends_line or sentence.cell or not 0 < len(spelt) < 5:
        return False
    known = (_listed(sentence.language, name) for name in ("words", "loose"))
    return not sentence.cues("amounts") and not any(t.text in some for some in known for t in spelt)


def _is_signature(sentence: Sentence, found: set[str], language: str) -> bool:
    """A line of names, such as "Northline Freight Accounts"."""
    is_line = sentence.kind == "prose" and sentence.ends_line and sentence.text[-1] not in ".!?:。"
    if not is_line or found & NET - {"topic", "risky", "shipping", "invoice", "own", "credit", "tax"}:
        return False
    spelt = (t for t in sentence.tokens if t.kind == "word" and t.text not in _listed(language, "words"))
    return len(sentence.tokens) <= 12 and all(_is_capital(sentence, t) or _is_unspaced(t) for t in spelt)


def _stands_before_a_noun(tokens: list[Token], kinds: list[Kinds], at: int) -> bool:
    """As "this" does in "this week", where it is no amount."""
    return at + 1 < len(tokens) and tokens[at + 1].kind != "mark" and not kinds[at + 1] & _AFTER_A_PRONOUN


def _is_unspaced(token: Token) -> bool:
    return len(token.text) == 1 and "\u3040" <= token.text <= "\u9fff"


def _is_capital(sentence: Sentence, token: Token) -> bool:
    return sentence.text[token.span[0] - sentence.span[0]].isupper()


@cache
def _listed(language: str, name: str) -> frozenset[str]:
    """A list under [amounts.plain], with each of the language's endings."""
    lists = Words(words("amounts", language).data.get("plain", {}))
    listed, endings = lists.numbered(name, 0), lists.phrases("endings") or ("s",)
    stems = (stem for word in listed if len(word) > 2 for stem in (word, word.removesuffix("e")))
    return frozenset([*listed, *(stem + end for stem in stems for end in endings), *".,:;!?()'\"-–—*|#/&"])
