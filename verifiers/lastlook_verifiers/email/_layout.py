"""The parts of a letter: what stands before its greeting, its body, its signature, and what follows that."""

from lastlook_verifiers.email._review import Review
from lastlook_verifiers.reading import Sentence, Span
from lastlook_verifiers.reading.lazy import regex

_NAME_ENDS = regex(r"[\n,:;!—–，、]|\.(?= [A-Z][a-z]* [a-z]+ )|\Z")
_GREETING_WITHIN = 12
"""Sentences and lines: a letterhead may stand above it."""


class Layout:
    def __init__(self, review: Review, sentences: list[Sentence]) -> None:
        self._review = review
        self.greeted: Span | None = None
        opening = None
        for number, sentence in enumerate(sentences[:_GREETING_WITHIN]):
            self.greeted = self._greeted(
                sentence, not number or is_running_text(review, sentences[number - 1])
            )
            if opening is None and (self.greeted or self._starts_with("subject_line", sentence)):
                opening = number
            if self.greeted:
                break
        start = opening or 0
        ends = (n for n in range(len(sentences) - 1, start, -1) if self._is_closing(sentences[n]))
        end = closing = next(ends, len(sentences))
        while closing == len(sentences) and end > start + 1 and self._is_in_signature(sentences[end - 1]):
            end -= 1
        self.before, self.body = sentences[:start], sentences[start:end]
        self.signature = [one for one in sentences[end:] if not is_running_text(review, one)]
        self.after = [one for one in sentences[end + 1 :] if is_running_text(review, one)]
        self.has_opening = opening is not None

    def _starts_with(self, kind: str, sentence: Sentence) -> bool:
        return self._review.has(kind, (sentence.span[0], sentence.span[0] + 2))

    def _greeted(self, sentence: Sentence, is_first: bool) -> Span | None:
        review, (start, end) = self._review, sentence.span
        numbers = review.within(sentence.span)
        if self._starts_with("greeting", sentence):
            named = (n for n in numbers if "greeting" not in review.kinds[n] and review.tokens[n].text != "¡")
            first = next(named, numbers[-1])
            rest = [token for token in review.tokens[first + 1 : numbers.stop][:6] if token.kind != "mark"]
            if review.tokens[first].text == "," and rest and len(rest) < 4:  # "Bom dia, Tom!"
                first += 1
            start = review.tokens[first].span[0]
            stop = _NAME_ENDS.search(review.text, start, min(end, start + 80))
            return start, stop.start() if stop else end
        if len(numbers) < 30 and sentence.text[-1] != "。" and review.has("greeting_after", sentence.span):
            return start, end
        is_bare = (
            is_first
            and len(numbers) <= 3
            and end < review.tokens[-5:][0].span[0]
            and sentence.text.endswith(",")
            and sentence.ends_line
        )
        return (start, end) if is_bare and not self._starts_with("closing", sentence) else None

    def _is_closing(self, sentence: Sentence) -> bool:
        review = self._review
        if review.has("long_closing", sentence.span):
            return True
        others = (n for n in review.within(sentence.span) if not review.kinds[n])
        has_words = any(review.text[review.tokens[n].span[0]].islower() for n in others)
        return self._starts_with("closing", sentence) and sentence.ends_line and not has_words

    def _is_in_signature(self, sentence: Sentence) -> bool:
        is_line = sentence.kind == "prose" and sentence.text[-1] not in "。!?"
        return is_line and not is_running_text(self._review, sentence) and ":" not in sentence.text


def is_running_text(review: Review, sentence: Sentence) -> bool:
    """A sentence, and not a name, an address or a label."""
    small = sum(token.kind == "word" and review.text[token.span[0]].islower() for token in sentence.tokens)
    is_ended = sentence.text.rstrip(")\"'")[-1:] in ".!?:"
    return (
        sentence.text.endswith("。")
        or small >= (2 if is_ended else 5)
        or (is_ended and max(sentence.text) >= "\u3040" and len(sentence.tokens) > 8)
    )
