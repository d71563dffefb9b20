"""Whom the message greets, speaks of and is signed by; and the street addresses in it."""

from collections.abc import Iterator
from itertools import groupby

from lastlook_verifiers.email._facts import Fact, listed, plain
from lastlook_verifiers.email._layout import Layout, is_running_text
from lastlook_verifiers.email._review import Review
from lastlook_verifiers.reading import Sentence, Span
from lastlook_verifiers.reading.dates import calendar_words
from lastlook_verifiers.reading.language import common, habit

_UNSPACED = "\u3040"
_LONGEST_NAME = 12


def check_names(review: Review) -> None:
    """With no name in the facts, a name in the message has nothing to agree with."""
    texts = review.facts.of("text")
    ours = [fact for fact in texts if "ours" in fact.named and "name" in fact.named | {fact.column}]
    ours += (fact for fact in texts if fact.column in ("sender", "from", "signature"))
    theirs = [
        f for f in texts if f.named & {"name", "theirs"} and not f.named & {"ours", "thing"} and not f.row
    ]
    names = _Names(review)
    for sentences in review.bodies.values() if not review.is_hidden else ():
        layout = Layout(review, sentences)
        signed = {word for one in layout.signature for word in plain(one.text)}
        if layout.greeted and theirs:
            _check_greeting(review, names, layout.greeted, theirs)
        if any(not signed.issuperset(plain(fact.text)[:1]) for fact in ours[:20]):
            for span, _ in (found for one in layout.signature for found in names.unknown(one, names.known)):
                review.doubt(span, f"is signed {{}}, but {listed(ours)}")
        known = names.known | signed | set(plain(review.draft.task[:20_000]))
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

    @property
    def known(self) -> set[str]:
        return self._review.facts.words

    def may_be_name(self, n: int) -> bool:
        review, token = self._review, self._review.tokens[n]
        if (
            token.kind != "word"
            or review.kinds[n]
            or token.text in self._usual
            or review.is_taken(token.span)
        ):
            return False
        return token.text >= _UNSPACED or (review.text[token.span[0]].isupper() and len(token.text) > 1)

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
    tokens, facts = review.tokens, review.facts
    known = {word[:5] for word in facts.words} if review.cues.get("street") else set()

    def is_part(n: int) -> bool:
        token = tokens[n]
        if review.is_taken(token.span) or (review.kinds[n] and not review.kinds[n] & {"street", "filler"}):
            return False
        return (
            token.text.isdigit()
            or token.text in ",.-'"
            or review.text[token.span[0]].isupper()
            or "filler" in review.kinds[n]
        )

    for start, _ in review.cues.get("street", ()):
        first = last = at = review.at(start)
        line = review.sentence_span(tokens[at].span)
        while first > max(at - 4, 0) and tokens[first - 1].span[0] >= line[0] and is_part(first - 1):
            first -= 1
        while last < min(at + _LONGEST_NAME, len(tokens) - 1) and is_part(last + 1):
            if "\n\n" in review.text[tokens[last].span[1] : tokens[last + 1].span[0]]:
                break
            last += 1
        numbers = [n for n in range(first, last + 1) if tokens[n].text.isdigit()]
        if not numbers or min(abs(n - at) for n in numbers) > 5 or review.is_taken(tokens[at].span):
            continue
        first, last = min(numbers[0], max(first, at - 1)), max(numbers[-1], at)
        parts = [
            n for n in range(first, last + 1) if not review.kinds[n] or (n == at and len(tokens[n].text) > 9)
        ]
        said = plain(" ".join(tokens[n].text for n in parts if tokens[n].span[0] < line[1] or n in numbers))
        strange = [word for word in said if word[:5] not in known]
        span, postal = (tokens[first].span[0], tokens[last].span[1]), facts.of("postal")
        if not strange:
            review.agree(span, ())
        elif postal:
            is_certain = all(map(str.isdigit, strange)) and len(strange) == 1 and len(said) > 2
            review.report(is_certain, span, "address", f"has the address {{}}, but {listed(postal)}")
        else:
            review.doubt(span, "has the address {}, which is not in the facts; leave it out")
