"""Whom the message greets, speaks of and is signed by; and the street addresses in it."""

import re
from collections.abc import Iterator
from itertools import groupby

from lastlook_verifiers.email._facts import Fact, listed, plain
from lastlook_verifiers.email._layout import Layout, is_running_text
from lastlook_verifiers.email._review import Review
from lastlook_verifiers.reading import Sentence, Span
from lastlook_verifiers.reading.dates import calendar_words
from lastlook_verifiers.reading.language import common, habit

_UNSPACED = "\u3040"


def check_names(review: Review) -> None:
    """With no name in the facts, a name in the message has nothing to agree with."""
    texts = review.facts.of("text")
    named = [f for f in texts if f.named & {"name", "theirs", "sender"} and not (f.row or "thing" in f.named)]
    columns = {fact.column for fact in named}
    our_company = "company" if {"customer", "contact"} <= columns else ""
    ours = [fact for fact in named if "ours" in fact.named or fact.column == our_company]
    theirs = [fact for fact in named if fact not in ours[:20]]
    names = _Names(review)
    for sentences in review.bodies.values() if not review.is_hidden else ():
        layout = Layout(review, sentences)
        signed = {word for one in layout.signature for word in plain(one.text)}
        if layout.greeted and theirs:
            _check_greeting(review, names, layout.greeted, theirs)
        if any(not signed.issuperset(plain(fact.text)[:1]) for fact in ours[:20]):
            for span, _ in (
                found for one in layout.signature for found in names.unknown(one, review.facts.words)
            ):
                review.doubt(span, f"is signed {{}}, but {listed(ours)}")
        known = review.facts.words | signed | set(plain(review.draft.task[:20_000]))
        for sentence in [*names.subject, *layout.body] if theirs else ():
            for span, is_name in names.unknown(sentence, known):
                if is_name:
                    review.doubt(span, f"names {{}}, which is not in the facts ({listed(theirs)})")


def _check_greeting(review: Review, names: "_Names", span: Span, theirs: list[Fact]) -> None:
    mailboxes = [fact for fact in review.facts.of("mailbox") if "ours" not in fact.named]
    known = plain(" ".join(fact.text for fact in theirs + mailboxes))
    greeted = [n for n in review.within(span) if names.may_be_name(n)]
    runs = _runs(review, greeted)
    strange = [run for run in runs if not (run in "".join(known) if run >= _UNSPACED else run in known)]
    if strange:
        # "Bob" may be Robert, and a company's contact may be in no fact.
        is_formal = review.has("title", (span[0], span[1] + 3))
        is_alike = (strange[0] >= _UNSPACED) == (known[-1:] >= [_UNSPACED])
        is_certain = is_formal and is_alike and any("person" in fact.named for fact in theirs)
        review.report(is_certain, span, "recipient", f"greets {{}}, but {listed(theirs)}", theirs[0].text)
    review.take(span)


def _runs(review: Review, numbers: list[int]) -> Iterator[str]:
    """Each word alone, but signs of a script without spaces together."""
    tokens = review.tokens
    for _, group in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        found = plain(" ".join(tokens[n].text for _, n in group))
        for is_unspaced, run in groupby(found, lambda word: word >= _UNSPACED):
            yield from ("" if is_unspaced else " ").join(run).split()


class _Names:
    def __init__(self, review: Review) -> None:
        self._review, language = review, review.document.language
        self.subject = [one for one in review.document.sentences if one.kind == "subject"]
        self._usual = common(language) | common("en") | calendar_words()
        self._lower = {one.text for one in review.tokens if review.text[one.span[0]].islower()}
        self._nouns_have_capitals = bool(habit(language, "capital_nouns"))

    def may_be_name(self, n: int) -> bool:
        review, token = self._review, self._review.tokens[n]
        is_capital = token.text >= _UNSPACED or (review.text[token.span[0]].isupper() and len(token.text) > 1)
        is_usual = review.kinds[n] or token.text in self._usual
        return token.kind == "word" and is_capital and not (is_usual or review.is_taken(token.span))

    def unknown(self, sentence: Sentence, known: set[str]) -> Iterator[tuple[Span, bool]]:
        """Each run of capitalised words that are not known, and whether it is likely a name."""
        review, tokens, numbers = self._review, self._review.tokens, self._review.within(sentence.span)

        def is_unknown(n: int) -> bool:
            word = tokens[n].text
            if not self.may_be_name(n) or word in self._lower:
                return False
            is_short_form = len(word) <= 4 and review.written(tokens[n].span).isupper()
            return word >= _UNSPACED or not (is_short_form or known.issuperset(plain(word)))

        is_running = is_running_text(review, sentence) and sentence.kind != "subject"
        for is_run, group in groupby(numbers, is_unknown):
            run = list(group)
            first, last = run[0], run[-1]
            if not is_run:
                continue
            before = review.kinds[first - 1 - (tokens[first - 1].text == ".")] if first > 1 else frozenset()
            after = review.kinds[last + 1] if last + 1 < numbers.stop else frozenset()
            span = tokens[first].span[0], tokens[last].span[1]
            if tokens[first].text >= _UNSPACED:
                owned = review.kinds[last + 2 : last + 4] if "possessive" in after and run[1:] else []
                is_owner = any(one & {"invoice", "order", "account", "contract"} for one in owned)
                if is_owner or "company" in after or "company_first" in before:
                    edge = run[:2] if "company_first" in before else run[-4:]
                    if "".join(tokens[n].text for n in edge) not in review.facts.prose.text:
                        yield span, True
                continue
            is_marked = "company" in after or "title" in before or review.text.startswith("'s", span[1])
            stands_out = is_running and first > numbers.start and tokens[first - 1].text not in ':("'
            yield span, is_marked or len(run) > 1 or (stands_out and not self._nouns_have_capitals)


def check_streets(review: Review) -> None:
    """The name before a word such as "Road", and the numbers around it: the house's and the postcode."""
    tokens, postal = review.tokens, review.facts.of("postal")
    known = {word[:5] for word in review.facts.words} if review.cues.get("street") else set()
    for start, end in review.cues.get("street", ()):
        at, paragraph = review.at(start), re.split(r"\n\n| [a-z]{4}|:", review.text[end : end + 60])[0]
        near = review.within((max(review.sentence_span((start, end))[0], start - 30), end + len(paragraph)))
        free = [n for n in near if not review.is_taken(tokens[n].span)]
        numbers = [n for n in free if tokens[n].text.isdigit() and (abs(n - at) < 5 or tokens[n].text[3:])]
        is_named = review.text[start].isupper() or review.text[end + 1 : end + 12].istitle()
        if at not in free or not is_named or not any(abs(n - at) < 5 for n in numbers):
            continue
        name = [n for n in (at - 1, at + 1) if n in free and review.written(tokens[n].span).istitle()][:1]
        parts = sorted([*numbers, *([at] if end - start > 7 else name)])
        strange = [n for n in parts if not known.issuperset(word[:5] for word in plain(tokens[n].text))]
        span = min(start, tokens[parts[0]].span[0]), max(end, tokens[parts[-1]].span[1])
        if strange:
            is_certain = postal and len(strange) == 1 and strange[0] in numbers and len(parts) > 2
            but = f"but {listed(postal)}" if postal else "which is not in the facts"
            review.report(is_certain, span, "address", f"has the address {{}}, {but}")
        else:
            review.agree(span, ())
