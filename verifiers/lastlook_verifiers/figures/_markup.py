"""Blanks HTML and Markdown, and keeps every other character at its offset."""

import html
import re

from lastlook_verifiers.reading.numbers._currencies import mark_at, mark_until

JOINER = "\u2060"
ENTITY = r"&(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});"

_BLOCKS = (
    "address article aside blockquote body br caption center dd div dl dt figcaption figure footer form "
    "h1 h2 h3 h4 h5 h6 head header hr html li main nav ol p pre section table tbody tfoot thead title tr ul"
)
_INLINE = (
    "a abbr b big bdi bdo cite code data em font i ins kbd mark nobr q small span strong time tt u var wbr"
)
_APART = "button col colgroup del details img input label link meta o:p s strike sub summary sup td th"
# What a tag leaves in its place: the end of a line, nothing, or a gap.
_LEAVES = (
    dict.fromkeys(_BLOCKS.split(), "\n")
    | dict.fromkeys(_INLINE.split(), JOINER)
    | dict.fromkeys(_APART.split(), " ")
)

ATTRIBUTES = r"""(?:\s(?>(?:[^<>"']|"[^"<]*+"|'[^'<]*+')*))?/?"""
_HTML = re.compile(
    r"<!--.*?(?:-->|\Z)|<![A-Z][^<>]*+>|<\?xml[^<>]*+>"
    rf"|<(?P<code>style|script){ATTRIBUTES}>.*?(?:</(?P=code)\s*>|\Z)"
    rf"|</?(?P<tag>[a-z][a-z0-9:]*+){ATTRIBUTES}>",
    re.IGNORECASE | re.DOTALL,
)
_LINE_MARKS = re.compile(r"^(?:[ ]{0,3}(?:#{1,6}(?=[ ])|>+(?=[ ][^0-9])|```+[\w+-]*+|~~~+))", re.MULTILINE)
_EMPHASIS = re.compile(
    r"(?P<mark>\*\*\*|\*\*|__|`|(?<![0-9A-Za-z)*])\*|(?<!\w)_)(?=[^\s*])(?P<inner>[^\n]{1,400}?)(?<![\s*])(?P=mark)"
)
_LINK = re.compile(r"!?\[(?P<inner>[^\[\]\n]{0,400}+)\]\((?=[a-z]+:|[./#])[^()\s]*+(?: \"[^\"\n]*+\")?\)")
_ESCAPE = re.compile(r"\\(?=[$%*_#|.-])")
_WORD_WITH_ENTITY = re.compile(rf"(?:{ENTITY})(?>(?:[^\W\d]|{ENTITY})*)")
_ENTITY = re.compile(ENTITY)
_JOINED_LETTERS = re.compile(r"(?:[^\W\d]|[&'’])+")
_PADDING = re.compile(f"{JOINER}+")
_NOT_A_LINE_END = re.compile(r"[^\r\n]")
_ENDS_NUMBER = re.compile(r"[\d万亿億][., ]?\Z")
_GOES_ON = re.compile(r" ?[%万亿億]|[.,]?\d|[.,][-–]| ?(?:CR|DR|[mb]illion|Mio)\b")


def mask_markup(text: str) -> str:
    """The text as a reader sees it, at the same length and offsets.

    Tags, comments, styles, scripts, link targets and Markdown's marks become spaces; a tag that ends a
    line leaves a line break. Entities are decoded. Inside a figure the padding is U+2060, which
    `read_figures` reads through.
    """
    if "<" in text:
        text = _HTML.sub(_blank_html, text)
    if "](" in text:
        text = _LINK.sub(_keep_inner, text)
    text = _LINE_MARKS.sub(lambda mark: " " * len(mark[0]), text)
    for _ in range(2):  # emphasis within emphasis
        if "*" in text or "_" in text or "`" in text:
            text = _EMPHASIS.sub(_keep_inner, text)
    text = _ESCAPE.sub(JOINER, text)
    if "&" in text:
        text = _WORD_WITH_ENTITY.sub(_decode, text)
    return _PADDING.sub(_settle_padding, text) if JOINER in text else text


def _blank_html(match: re.Match[str]) -> str:
    leaves = _LEAVES.get(match["tag"].lower()) if match["tag"] else " "
    if leaves is None:  # "<name>" and "a <b and c> d" are text
        return match[0]
    if leaves == JOINER:
        return JOINER * len(match[0])
    return leaves + _NOT_A_LINE_END.sub(" ", match[0][1:])


def _keep_inner(match: re.Match[str]) -> str:
    start, end = match.span("inner")
    return JOINER * (start - match.start()) + match["inner"] + JOINER * (match.end() - end)


def _decode(match: re.Match[str]) -> str:
    """Letters close up, so that "f&auml;llig" is one word; other characters stay where they are."""
    word = html.unescape(match[0])
    if _JOINED_LETTERS.fullmatch(word):
        return word.ljust(len(match[0]), JOINER)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]).ljust(len(entity[0]), JOINER), match[0])


def _settle_padding(match: re.Match[str]) -> str:
    start, end = match.span()
    before = _seen(match.string[max(0, start - 200) : start])[-12:]
    after = _seen(match.string[end : end + 200])[:12]
    return match[0] if _inside_figure(before, after) else " " * (end - start)


def _seen(text: str) -> str:
    return text.replace(JOINER, "").replace("\u00a0", " ").replace("\u202f", " ").replace("\u2009", " ")


def _inside_figure(before: str, after: str) -> bool:
    if _ENDS_NUMBER.search(before):
        return bool(_GOES_ON.match(after) or mark_at(after.removeprefix(" "), 0))
    if before.endswith(("-", "−", "–")):
        return after[:1].isdigit() or bool(mark_at(after, 0))
    before = before.removesuffix(" ")
    mark = mark_until(before, len(before))
    return bool(mark and (after.lstrip(" -−")[:1].isdigit() or _ENDS_NUMBER.search(before[: mark.start])))
