"""What the policy says that a message must and may not state; and attachments that it speaks of."""

from collections.abc import Sequence

from lastlook import Finding
from lastlook_verifiers.email._facts import Fact, plain
from lastlook_verifiers.email._review import MAX_FINDINGS, Review
from lastlook_verifiers.reading import Sentence, Words, parse_number, tokenise, words
from lastlook_verifiers.reading.lazy import lazy
from lastlook_verifiers.reading.tokens import plain_tokens


def forbidding(phrases: Sequence[str]) -> Words:
    spelt = [" ".join(word for word in tokenise(phrase) if word != "-") for phrase in phrases]
    if not all(spelt):
        raise ValueError("forbid holds an empty phrase")
    return Words({"forbidden": [*spelt, *(f"{one}s" for one in spelt)]} if spelt else {})


def check_forbidden(review: Review, forbidden: Words) -> None:
    tokens = [token for token in plain_tokens(review.text) if token.text not in "-*"] if forbidden else []
    for cue in forbidden.find(tokens):
        review.fail(cue.span, "forbidden", 'says "{}", which the policy forbids')


def check_attachments(review: Review) -> None:
    """Text cannot carry an attachment, so the facts say whether one goes with it. If they do not, it may."""
    mail, facts = review.document.mail, review.draft.facts
    given = [facts[name] for name in ("attachment", "attachments") if name in facts]
    if mail.attachments if mail else any(given) or any("attachment" in f.named for f in review.facts.all):
        return
    is_known = bool(mail or given)
    lack = "the message has no attachment" if is_known else "the facts name no attachments"
    for span in review.cues.get("attached", ()):
        if not (review.is_denied(span) or review.has("elsewhere", review.sentence_span(span))):
            review.report(is_known and review.is_plain(span), span, "attachment", f'says "{{}}", but {lack}')


def check_required(review: Review, required: list[Fact]) -> None:
    """A mail program shows one of an .eml's bodies, so each must state them, if the subject does not."""
    headers = [one for one in review.document.sentences if one.part.body is None]
    for body, sentences in review.bodies.items():
        shown = _Shown(headers + sentences)
        where = sentences[0].part.name if len(review.bodies) > 1 else "the message"
        for fact in required:
            if review.stated.get((fact.column, fact.text), set()) & {None, body} or shown.has(fact):
                review.stated[fact.column, fact.text].add(body)
            elif fact.kind == "secret":
                says = f"must_state names {fact.path}, but a secret may not be sent"
                review.faults.append(Finding(says, code="missing", path=fact.path))
            elif len(review.faults) < MAX_FINDINGS:
                says = f"{where} must state {fact.path}, and does not: {fact}"
                review.faults.append(Finding(says, code="missing", path=fact.path, expected=fact.text))


class _Shown:
    """Looks for the kinds of fact that no other check looks for: words and plain numbers."""

    def __init__(self, sentences: list[Sentence]) -> None:
        self._sentences = sentences

    def has(self, fact: Fact) -> bool:
        if fact.kind == "number":
            figure = parse_number(fact.text)
            return figure is not None and not self._numbers.isdisjoint(map(abs, figure.readings))
        if fact.kind == "postal":  # "Road" may be "Rd"
            parts = (word for word in plain(fact.text) if "street" not in words("email").kinds(word))
            return all(f" {word[:5]}" in self._words for word in parts)
        return fact.kind == "text" and f" {' '.join(plain(fact.text))} " in self._words

    @lazy
    def _words(self) -> str:
        return f" {' '.join(plain(' '.join(one.text for one in self._sentences)))} "

    @lazy
    def _numbers(self) -> set[object]:
        return {
            abs(one.value)
            for sentence in self._sentences
            for one in sentence.figures
            if one.value is not None
        }
