"""HTML and Markdown, as the changes that leave what a reader sees.

Not html.parser or a Markdown library: they give no offsets, the first takes quadratic time on unclosed
tags, and both would swallow a placeholder such as <Name>.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from lastlook_verifiers.reading.characters import Change, Span, blank, unescape, unseen
from lastlook_verifiers.reading.lazy import regex
from lastlook_verifiers.reading.tables import Grid, HtmlGrids, drawn_grids

_ELEMENTS = (
    "address article aside blockquote body caption center details div dl fieldset figcaption figure footer "
    "form h1 h2 h3 h4 h5 h6 head header hr html main nav ol p pre section summary table ul",
    "a abbr b bdi bdo big button cite code data del em font i ins kbd label mark nobr q s small span strike "
    "strong sub sup tbody tfoot thead time title tt u var colgroup dd dt li td th tr",
    "br col hr img input link meta wbr",
)
_BLOCKS, _INLINE, _VOID = (frozenset(names.split()) for names in _ELEMENTS)
_SHOWN_AS = {
    "br": "\n",
    "li": "\n- ",
    "dt": "\n",
    "dd": " ",
    "tr": "\n",
    "td": " | ",
    "th": " | ",
    "img": " ",
}
# The open elements that a tag closes without their end tags.
_CLOSES = {"li": ("p", "li"), "dt": ("dt", "dd"), "dd": ("dt", "dd"), "tr": ("p", "td", "th", "tr")}
_CLOSES |= dict.fromkeys(("td", "th"), ("p", "td", "th")) | dict.fromkeys(_BLOCKS, ("p",))

_ATTRIBUTES = r"""(?:\s(?>(?:[^<>"']|"[^"<]*+"|'[^'<]*+')*))?/?"""
_TAG = regex(
    r"<!--.*?(?:-->|\Z)|<![A-Z\[][^<>]*+>|<\?xml[^<>]*+>"
    rf"|<(?P<code>style|script){_ATTRIBUTES}>.*?(?:</(?P=code)\s*>|\Z)"
    r"|<sup>(?P<raised>[-+0-9]{1,4})</sup>"
    rf"|<(?P<closes>/)?(?P<name>[a-z][a-z0-9:]*+)(?P<attributes>{_ATTRIBUTES})>",
    re.IGNORECASE | re.DOTALL,
)
_RAISED = str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")
_HIDDEN = regex(r"display\s*:\s*none|visibility\s*:\s*hidden|\shidden(?:=|\s*$|\s+\w+=)", re.IGNORECASE)
_TARGET = regex(r"""(?<![\w-])(?:href|action)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""", re.IGNORECASE)
_SPACES = regex(r"[ \t\r\n]{2,}|[\t\r\n]")

_LINE_MARK = regex(
    r"^ {0,3}(?:(?P<heading>#{1,6} +)|>+ (?![0-9])|(?P<fence>(?:```+|~~~+)[\w+-]*+)(?![^\n]*```))",
    re.MULTILINE,
)
_BOLD_LINE = regex(
    r"^\*\*[^*\n0-9]+(?:\b[QH][1-4]|\b20\d\d)?[^*\n0-9]*+(?<![.!])\*\*:?(?=[ \r]*$)", re.MULTILINE
)
_EMPHASIS = regex(
    r"(?=[*_`])(?P<mark>(?<![0-9)*])\*\*\*?|\*\*(?![0-9(*])|__|`|(?<![0-9A-Za-z)*])\*|(?<!\w)_)"
    r"(?=[^\s*_`])(?P<inner>[^\n]{1,400}?)(?<![\s*])(?P=mark)"
)
_STRUCK = regex(r"(?<!~)~~[^~\n]{1,400}+~~")
_LINK = regex(
    r"!?\[(?P<inner>[^\[\]\n]{0,400}+)\]\((?P<target>(?=[a-z]+:|www\.|[./#{])[^()\s]*+)(?: \"[^\"\n]*+\")?\)"
)


class Link(NamedTuple):
    span: Span
    """The words that are shown: the address itself, or a text that leads to it."""
    target: str


@dataclass
class Markup:
    """What the markup of a source says. Its spans are the source's."""

    changes: list[Change] = field(default_factory=list)
    hidden: list[Span] = field(default_factory=list)
    headings: list[Span] = field(default_factory=list)
    code: list[Span] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    grids: list[Grid] = field(default_factory=list)


def read_markup(source: str, parts: list[Span]) -> Markup:
    """An element that is left open ends with its part."""
    markup = Markup()
    for start, end in parts if "<" in source else ():
        _Html(source, markup).read(start, end)
    rest = blank(source, (change[:2] for change in markup.changes), "\0") if markup.changes else source
    markup.changes += [*_markdown(rest, markup), *unseen(rest)]
    markup.grids += drawn_grids(rest)
    return markup


def _markdown(text: str, markup: Markup) -> Iterator[Change]:
    fences = []
    for mark in _LINE_MARK.finditer(text) if any(map(text.__contains__, "#>`~")) else ():
        yield *mark.span(), ""
        if mark["fence"]:
            fences.append(mark.start())
        elif mark["heading"] and len(fences) % 2 == 0:
            markup.headings.append((mark.end(), (text.find("\n", mark.end()) + 1 or len(text) + 1) - 1))
    markup.code += zip(fences[::2], [*fences[1::2], len(text)], strict=False)
    if "**" in text:
        markup.headings += (line.span() for line in _BOLD_LINE.finditer(text))
    if "~~" in text:
        yield from ((*struck.span(), "") for struck in _STRUCK.finditer(text))
    for link in _LINK.finditer(text) if "](" in text else ():
        markup.links.append(Link(link.span("inner"), unescape(link["target"])))
        yield from _around(link)
    if "*" in text or "_" in text or "`" in text:
        yield from _emphasis(text, 0, len(text))


def _emphasis(text: str, start: int, end: int) -> Iterator[Change]:
    for match in _EMPHASIS.finditer(text, start, end):
        yield from _around(match)
        if match["mark"] != "`":
            yield from _emphasis(text, *match.span("inner"))


def _around(match: re.Match[str]) -> tuple[Change, Change]:
    return (match.start(), match.start("inner"), ""), (match.end("inner"), match.end(), "")


class _Html:
    """Walks the tags of one part, with the elements that are open."""

    def __init__(self, source: str, markup: Markup) -> None:
        self._source, self._markup = source, markup
        self._open: list[tuple[str, re.Match[str]]] = []
        self._depth: Counter[str] = Counter()
        self._blocks = 0
        self._grids = HtmlGrids()

    def read(self, start: int, end: int) -> None:
        changes = self._markup.changes
        for tag in _TAG.finditer(self._source, start, end):
            name = (tag["name"] or "").lower()
            if name and not (name in _BLOCKS or name in _INLINE or name in _VOID or name[:2] in ("o:", "v:")):
                continue  # "<name>" and "a <x and y> b" are text
            if self._blocks and not self._depth["pre"]:  # Markdown with a stray tag keeps its line breaks
                changes += ((*gap.span(), " ") for gap in _SPACES.finditer(self._source, start, tag.start()))
            start = tag.end()
            changes.append((*tag.span(), self._shown(name, tag)))
            self._grids.see(name, tag)
            self._nest(name, tag)
        self._markup.grids += self._grids.finish(end)

    def _shown(self, name: str, tag: re.Match[str]) -> str:
        if not name:
            return (tag["raised"] or "").translate(_RAISED)
        if name in _BLOCKS:
            return "\n\n"
        if tag["closes"]:
            return " |" if name == "tr" else ""
        if (
            name == "br"
            and self._source[max(0, tag.start() - 400) : tag.start()].rpartition("\n")[2][:1] == "|"
        ):
            return " "  # in a cell of a Markdown table
        if name in ("sub", "sup") and re.match(r"[-(0-9]", self._source[tag.end() : tag.end() + 1]):
            return "_" if name == "sub" else "^"
        return _SHOWN_AS.get(name, "")

    def _nest(self, name: str, tag: re.Match[str]) -> None:
        if tag["closes"]:
            while self._depth[name] and self._close(tag, name) != name:
                pass
        elif name and name not in _VOID:
            while self._open and self._open[-1][0] in _CLOSES.get(name, ()):
                self._close(tag, "")
            self._open.append((name, tag))
            self._depth[name] += 1
            self._blocks += name in _BLOCKS

    def _close(self, tag: re.Match[str], ended: str) -> str:
        """Closes the innermost element. One that is never closed hides nothing: it may be text."""
        name, opening = self._open.pop()
        self._depth[name] -= 1
        self._blocks -= name in _BLOCKS
        markup, attributes = self._markup, opening["attributes"]
        inner = (opening.end(), tag.start())
        is_hidden = name == "title" or bool(attributes and _HIDDEN.search(attributes))
        if is_hidden or name in ("s", "del", "strike") or "line-through" in attributes:
            markup.changes.append((opening.start(), tag.end() if name == ended else tag.start(), ""))
            markup.hidden += [inner] * is_hidden
        elif name in ("a", "form") and (target := _TARGET.search(attributes)):
            markup.links.append(Link(inner, unescape("".join(filter(None, target.groups()))).strip()))
        elif name[0] == "h" and name[1:].isdigit():
            markup.headings.append(inner)
        return name
