"""Sentences and their clauses."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

from lastlook_verifiers.reading.characters import Span
from lastlook_verifiers.reading.dates import WrittenDate
from lastlook_verifiers.reading.language import common, guess_language, habit, is_foreign
from lastlook_verifiers.reading.lazy import lazy, regex
from lastlook_verifiers.reading.lexicon import Cue, Words, listed, words
from lastlook_verifiers.reading.mail import Part
from lastlook_verifiers.reading.numbers import Figure
from lastlook_verifiers.reading.tables import Place
from lastlook_verifiers.reading.tokens import Token

if TYPE_CHECKING:
    from lastlook_verifiers.reading.document import Document

Kind = Literal["prose", "heading", "item", "cell", "code", "subject", "header"]

_END = regex(
    r"[.!?。\n](?:(?<=\n)\s*+|(?<=[!?。])[!?。]*+[\"')\]”」』]*+(?:(?<=[^!?])|(?![!-~]))|[.!?]*+[\"')\]”]*+(?!\S))"
)
_BULLET = regex(r"(?:[-–*•·+] +|[•・]|\d{1,2}(?:[.)] +(?=\D)|、))")
_OWN_LINE = regex(r"[-–*•·+|>・]|\w{1,2}[.)]\s|[^\n.,]{1,40}:|[^\n]{1,50}?\S(?:\t| {3})")
_LAST_WORD = regex(r"(?:(\w+)\.? +)?(?<![\w,'/-])(\w{1,8})\Z")
_NEXT_WORD = regex(r" +(\w+|\S)")
_CONTENT = regex(r"[^\s|_*=:+~–—.-]")
_CUTS = frozenset(",;，、()—-–")
_WRAPPED_AT = 55


class Clause:
    """A stretch of a document's text, as tokens."""

    def __init__(self, document: "Document", span: Span) -> None:
        self._document, self.span = document, span
        self.text = document.text[span[0] : span[1]]
        self._cues: dict[str, list[Cue]] = {}

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.text!r}>"

    @lazy
    def tokens(self) -> list[Token]:
        return self._document.tokens_in(self.span)

    @lazy
    def figures(self) -> list[Figure]:
        return self._document.figures_in(self.span)

    @lazy
    def dates(self) -> list[WrittenDate]:
        return self._document.dates_in(self.span)

    @lazy
    def language(self) -> str:
        usual = self._document.language
        if self._document.is_unmixed:
            return usual
        return guess_language(self.text, {token.text for token in self.tokens}, usual) or usual

    @lazy
    def negated(self) -> bool:
        return any("not" in cue for cue in self.cues("grammar"))

    def cues(self, section: str, extra: Words | None = None) -> list[Cue]:
        """The phrases of this section of its language's file, and those of `extra`."""
        if extra is not None:
            return words(section, self.language).find(self.tokens, extra)
        if section not in self._cues:
            self._cues[section] = words(section, self.language).find(self.tokens)
        return list(self._cues[section])


class Sentence(Clause):
    kind: Kind = "prose"
    cell: Place | None = None
    paragraph = 0
    """The same for the sentences of one paragraph or list."""
    ends_line = False
    part: Part

    @property
    def question(self) -> bool:
        return self.text.rstrip("\"')”」").endswith("?")

    @lazy
    def foreign(self) -> bool:
        """Whether, by its words, it is in a language that has no file."""
        return self._document.foreign or is_foreign([(self.text, self.language)], least=7, share=0.08)

    @lazy
    def clauses(self) -> list[Clause]:
        tokens = self.tokens
        cuts = {cue.start for cue in self.cues("grammar") if "conjunctions" in cue}
        for at in [at for at, token in enumerate(tokens) if token[0] in _CUTS]:
            if tokens[at].text not in "-–" or self._is_spaced(tokens[at]):
                cuts.add(at + (tokens[at].text != "("))
        clauses = []
        for first, last in pairwise(sorted({0, *cuts, len(tokens)})):
            if tokens[first].kind != "mark" or any(token.kind != "mark" for token in tokens[first:last]):
                clause = Clause(self._document, (tokens[first].span[0], tokens[last - 1].span[1]))
                clause.tokens, clause.language = tokens[first:last], self.language
                clauses.append(clause)
        return clauses

    def _is_spaced(self, token: Token) -> bool:
        return self._document.text[token.span[0] - 1 : token.span[1] + 1] == f" {token.text} "


def split(document: "Document", start: int, end: int) -> Iterator[tuple[Span, bool]]:
    """The sentences of a stretch of text: each one's span, and whether a bullet stands before it."""
    text, is_item = document.text, False
    for mark in [*_END.finditer(text, start, end), None]:
        if mark and (document.is_inside_token(mark.start(), mark.end()) or _runs_on(document, mark, start)):
            continue
        stop = mark.end() if mark else end
        piece = text[start:stop].lstrip()
        first = stop - len(piece)
        last = first + len(piece.rstrip())
        if text[max(0, first - 12) : first].rstrip(" \t")[-1:] in ("\n", ""):
            bullet = _BULLET.match(text, first, last)
            is_item, first = bool(bullet), bullet.end() if bullet else first
        if _CONTENT.search(text, first, last):
            yield (first, last), is_item
        start = stop


def _runs_on(document: "Document", mark: re.Match[str], start: int) -> bool:
    """Whether the sentence goes on after this full stop or line break."""
    text, at = document.text, mark.start()
    if mark[0][0] == "\n":
        return mark[0].count("\n") == 1 and at > start and _is_wrapped(text, at, mark.end())
    following = _NEXT_WORD.match(text, mark.end())
    if not following or mark[0][0] != ".":
        return False
    if following[1][0].islower() or mark[0] != ".":
        return following[1][0].islower()
    last_two = text.rfind(" ", start, max(text.rfind(" ", start, at), start))
    word = _LAST_WORD.search(text, max(start, at - 24, last_two), at)
    if not word or document.is_inside_token(at - 1, at - 1):
        return False
    if word[2].isdigit():  # the number of an item, or "die 2. Mahnung"
        is_first = not text[start : word.start(2)].strip()
        return len(word[2]) <= 2 and (is_first or bool(habit(document.language, "ordinal_stop")))
    return _is_abbreviation(word[1] or "", word[2], following[1], document.language)


def _is_abbreviation(before: str, word: str, after: str, language: str) -> bool:
    always, before_numbers = listed("language.abbreviations"), listed("language.before_numbers")
    if word.lower() in always or (word.lower() in before_numbers and not after.istitle()):
        return True
    # "by J. Smith" and "the U.S. Treasury" go on; "Team A. Team B" and "in the U.S. The rest" do not.
    if len(word) == len(after) == 1 and word.isascii() and word.islower() and after.isalpha():  # "z. B."
        return True
    is_initial = len(word) == 1 and word < "\u0370" and (not before.istitle() or before.lower() in always)
    return is_initial and after.lower() not in common(language)


def _is_wrapped(text: str, at: int, resumes: int) -> bool:
    line = text[max(0, at - 100) : at].rpartition("\n")[2].strip()
    if not line or line[-1] == ":" or "   " in line or _OWN_LINE.match(text, resumes, resumes + 60):
        return False
    first = text[resumes : resumes + 1]
    is_unfinished = len(line) >= _WRAPPED_AT // 2 and line.rpartition(" ")[2].islower()
    return first.islower() or len(line) >= _WRAPPED_AT or (is_unfinished and not first.isalpha())
