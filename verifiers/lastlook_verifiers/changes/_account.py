"""The sentences of an account that state something as done, without plans, questions and quotations.

This runs at the end of every turn of an agent, so it does not load the reader of documents, whose start
would add to each of them.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

DONE = (
    "updated|changed|modified|edited|added|created|deleted|removed|dropped|rewrote|rewritten|wrote|fixed"
    "|patched|refactored|implemented|extended|documented|bumped|corrected|replaced|adjusted|tweaked|noted"
    "|cleaned up|moved|renamed|extracted|introduced|expanded|refreshed|revised|reworked|switched|appended"
    "|regenerated|simplified|pinned|registered|exported|wired up|touched|tightened|resolved|applied|put"
    "|turned on|turned off|enabled|disabled|raised|lowered|increased|reduced|split|inlined|converted|migrated"
    "|ported|guarded|wrapped|hardened|upgraded|swapped|reordered|restructured|reworded|clarified|inserted"
    "|written"
)
_QUOTED = re.compile(
    r"(?ms)^[ \t]*+(```|~~~).*?(?:^[ \t]*+\1|\Z)|^[ \t]*+>[^\n]*|~~[^~\n]++~~|<!--.{0,2000}?-->"
    r"|[\"“][^\"“”]{1,300}[\"”]|(?<!\w)['‘][^'‘’\n]{1,300}['’](?!\w)"
)
_MARK = r"#++ |[-*+•] |\d{1,2}[.)] |\|"
_WRAPPED = re.compile(
    rf"(?<=[^\s.:!?|*])\r?\n(?=[ \t]*+[a-z(])|(?<=[^\n]{{60}}[\w,])\r?\n(?! *+(?:{_MARK}|\r?\n))"
)
_LINE = re.compile(rf"(?m)^[ \t]*+(?P<mark>{_MARK})?(?P<text>.++)")
_SENTENCE = re.compile(r"\S(?:[^.!?]|[.!?](?![*_)]*+(?:\s|$))|(?<=\.\.)\.|(?<= )\.){0,600}+[.!?]*+")
_DECORATION = re.compile(r"\*++|`|\[x\]|\]\([^)]*+\)|\[(?=[^\]]*+\]\()|[\u2600-\u27bf\ufe0f]")

# What these introduce is not said to be done now. Each reaches further than the next.
_FRAME = re.compile(
    r"^(?:\[ \]|(?:if|once|unless|until|when|before|after you|assuming|without|with(?! th)|next|todo|to do"
    r"|goal|expected|acceptance|for example|e\.g|at the (?:start|time)|on (?:main|master|ci)|in #\d+)\b)"
    r"|\b(?:said|says|told|claim\w*|according to|upstream|(?:last|previous|earlier|prior) (?:turn|time"
    r"|message))\b"
)
_PLAN = re.compile(
    r"\b(?:(?:i|we|you)(?:'ll|'d| will| would| can| could| should| may| might)|\w+ould(?:n't)? have|going to"
    r"|let me|plan(?:ning)? to|make sure|ensure|please|hope\w*|suggest\w*|recommend\w*|propos\w+|whether"
    r"|earlier|previously|originally|initially|at first|you(?:'ve| have| had)? (?!asked|requested"
    r"|wanted)\w+ed)\b"
)
_HEDGE = re.compile(
    r"\b(?:not|no|never|none|nothing|neither|nor|without|unable|cannot|will|would|should|could|can|may|might"
    r"|must|if|unless|once|until|wants?|expect|assum\w+|think|believe|probably|needs?|already|before)\b|n't\b"
)
_MAJOR_BREAK = re.compile(r";|\s[–-]\s|—|\b(?:but|so|although|though|however|whereas)\b|\band (?=i\b)")
_MINOR_BREAK = re.compile(rf"(?:, and|,| and) (?=(?:also )?(?:i|all|the|{DONE})\b)|, and |, plus ")
_OTHER_SECTION = re.compile(
    r"\b(?:next|follow-ups?|to ?do|plan|remaining|left|still|earlier|previous\w*|before|options?|example"
    r"|your?|how to|steps|criteria|goals?|expected|log|history)\b"
)
_SUMMARY = re.compile(r"(\b\d++ passed[\w ,;]{0,80}+).{0,80}\n\s*+(?:```|~~~)\Z")
_OWN_RUN = re.compile(r"\b(?:ran|run|results?|pytest|tests?|suite)\b")
_OTHERS_RUN = re.compile(r"\b(?:issue|ticket|ci|report\w*|readme|docs?|prints?|looks?|pasted|sample)\b")


class Statement(NamedTuple):
    text: str
    """In lower case, without Markdown."""
    span: tuple[int, int]
    heading: str
    """The heading or the line that introduces it, if it is in a list or a table."""
    starts_item: bool
    previous: str

    def asserts(self, offset: int) -> bool:
        """Whether nothing before this place makes what follows a plan, a denial or old news."""
        before = self.text[:offset]
        major = _after_last(_MAJOR_BREAK, self.text, 0, offset)
        minor = _after_last(_MINOR_BREAK, self.text, major, offset)
        return not (_FRAME.search(before) or _PLAN.search(before, major) or _HEDGE.search(before, minor))


def statements(account: str, about_others: bool) -> Iterator[Statement]:
    """`about_others` says that the account may describe somebody else's work, so only "I" is the agent."""
    text = _QUOTED.sub(_blanked, account)
    text = _WRAPPED.sub(lambda gap: " " * len(gap[0]), text)
    heading, is_section, previous = "", False, ""
    for line in _LINE.finditer(text):
        mark, plain = line["mark"] or "", _plain(line["text"])
        is_bold = not mark and re.fullmatch(r"\*\*[^*]{1,40}\*\*:?\s*", line["text"])
        is_title = bool(mark.startswith("#") or is_bold)
        if is_title or not (mark or is_section):
            heading, is_section = plain if is_title else "", is_title
        is_aside = any(cue.search(heading) for cue in (_OTHER_SECTION, _FRAME, _PLAN, _HEDGE))
        for number, sentence in enumerate(_SENTENCE.finditer(text, *line.span("text"))):
            said = _plain(sentence[0])
            is_ours = not about_others or re.search(r"\bi\b|\bpass", said)
            if is_ours and not (said.endswith("?") or is_aside):
                yield Statement(said, sentence.span(), heading, bool(mark and not number), previous)
            previous = said
        if plain.endswith(":") and not mark:
            heading, is_section = previous, is_title


def _blanked(quote: re.Match[str]) -> str:
    """A quotation states nothing, unless it is a runner's last line, which the agent gives as its result."""
    blank = re.sub(r".", "_", quote[0])
    before = quote.string[max(0, quote.start() - 200) : quote.start()].strip().rpartition("\n")[2].lower()
    after = quote.string[quote.end() : quote.end() + 200].strip()
    is_own = not (before.endswith(":") and not _OWN_RUN.search(before)) and not after[:1].islower()
    is_plain = not any(cue.search(before) for cue in (_OTHER_SECTION, _FRAME, _PLAN, _HEDGE, _OTHERS_RUN))
    if quote[1] and before and is_own and is_plain and (summary := _SUMMARY.search(quote[0])):
        return blank[: summary.start(1) - 1] + "\n" + summary[1] + blank[summary.end(1) :]
    return blank


def _after_last(breaks: re.Pattern[str], text: str, start: int, end: int) -> int:
    return max((one.end() for one in breaks.finditer(text, start) if one.end() <= end), default=start)


def _plain(text: str) -> str:
    text = re.sub("[✅✓✔]\ufe0f?(?=[\\s|,]*+$|,)", " passed", text)
    text = re.sub(r"^\s*[✅✓✔]\ufe0f?([^:(]{1,40})$", r"\1 passed", text)
    return " ".join(_DECORATION.sub("", text).replace("’", "'").lower().split())
