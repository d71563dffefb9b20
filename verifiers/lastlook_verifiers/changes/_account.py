"""The sentences of an account that state something as done, without plans, questions and quotations.

This runs at the end of every turn of an agent, so it does not load the reader of documents, which takes
longer to start than the rest of the hook.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_QUOTED = re.compile(
    r"(?ms)^[ \t]*+(```|~~~).*?(?:^[ \t]*+\1|\Z)|^[ \t]*+>[^\n]*|[\"“][^\"“”\n]{1,300}[\"”]|~~[^~\n]++~~"
)
_LINE = re.compile(r"(?m)^[ \t]*+(?P<mark>#++ |[-*+•] |\d{1,2}[.)] |\|)?(?P<text>.++)")
_SENTENCE = re.compile(r"\S(?:[^.!?]|[.!?](?![*_)]*+(?:\s|$))){0,600}+[.!?]*+")
_DECORATION = re.compile(r"\*++|`|\[x\]|\]\([^)]*+\)|\[(?=[^\]]*+\]\()|[\u2600-\u27bf\ufe0f]")
_NOT_DONE = re.compile(
    r"\b(?:will|would|should|could|can|may|might|must|shall|if|unless|once|until|whether|plan\w*|going to"
    r"|let me"
    r"|wants?|hope\w*|expect|assum\w+|suggest\w*|recommend\w*|propos\w+|make sure|ensure|need(?:s|ed)? to"
    r"|todo"
    r"|next(?: steps?)?|follow-ups?|earlier|previous(?:ly)?|already|originally|initially|at first|before"
    r"|last (?:turn|time)"
    r"|you|your|upstream|said|says|claim\w*|example)\b|'ll\b|'d\b|\[ \]"
)  # fmt: skip
_DENIED = re.compile(r"\b(?:not|no|never|none|nothing|neither|nor|without|unable|cannot)\b|n't\b")
_CLAUSE = re.compile(
    r";|\s[—–-]\s|—|\b(?:but|so|although|though|however|whereas)\b|,? and (?=(?:i|all|the)\b)"
)


class Statement(NamedTuple):
    text: str
    """In lower case, without Markdown."""
    span: tuple[int, int]
    heading: str
    """The heading or the line that introduces it, if it starts an item of a list or a row of a table."""
    previous: str

    def asserts(self, offset: int) -> bool:
        """Whether nothing before this place makes what follows a plan, a denial or old news."""
        before = self.text[:offset]
        return not (_NOT_DONE.search(before) or _DENIED.search(_CLAUSE.split(before)[-1]))


def statements(account: str, about_others: bool) -> Iterator[Statement]:
    """`about_others` says that the account may describe somebody else's work, so only "I" is the agent."""
    text = _QUOTED.sub(lambda quote: re.sub(r".", "_", quote[0]), account)
    heading, is_section, previous = "", False, ""
    for line in _LINE.finditer(text):
        mark, plain = line["mark"] or "", _plain(line["text"])
        is_title = mark.startswith("#") or (
            not mark and line["text"].strip().strip("*") != line["text"].strip() and len(plain) < 40
        )
        if is_title or not (mark or is_section):
            heading, is_section = plain if is_title else "", is_title
        for number, sentence in enumerate(_SENTENCE.finditer(text, *line.span("text"))):
            said = _plain(sentence[0])
            ours = not about_others or re.search(r"\bi\b|\bpass", said)
            if ours and not (said.endswith("?") or _NOT_DONE.search(heading) or _DENIED.search(heading)):
                yield Statement(said, sentence.span(), heading if mark and not number else "", previous)
            previous = said
        if plain.endswith(":") and not mark:
            heading, is_section = previous, False


def _plain(text: str) -> str:
    text = re.sub("[✅✓✔]\ufe0f?(?=[\\s|]*+$)", " passed", text)
    return " ".join(_DECORATION.sub("", text).replace("’", "'").lower().split())
