"""A model's Markdown as the two bodies of a message."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MARKED = {"strong_open", "em_open", "link_open", "code_inline", "heading_open", "table_open", "fence"}
_MARKED |= {"blockquote_open"}
_BETWEEN = {"softbreak": "\n", "hardbreak": "\n", "tr_close": "\n", "table_close": "\n", "hr": "---\n\n"}
_CELL = "padding:4px 12px;border-bottom:1px solid #ddd;"


def render(text: str) -> tuple[str, str | None]:
    """The plain text and the HTML. A text with no marks stays as it is, and needs no HTML."""
    blocks = _parser().parse(text)
    tokens = [token for block in blocks for token in block.children or [block]]
    if not any(token.type in _MARKED or token.markup == "*" for token in tokens) and "\\" not in text:
        return text, None
    for token in tokens:
        if token.type == "list_item_open" and token.info:
            token.attrSet("value", token.info)  # a browser would count for itself
        elif token.type in ("th_open", "td_open"):
            token.attrSet("style", f"{_CELL}{token.attrGet('style') or 'text-align:left'}")
    html = _parser().renderer.render(blocks, _parser().options, {})
    return "".join(_plain(tokens)).rstrip() + "\n", f"<!doctype html>\n<html><body>\n{html}</body></html>\n"


def _plain(tokens: Sequence["Token"]) -> Iterator[str]:
    target = ""
    for before, token in zip([tokens[0], *tokens], tokens, strict=False):
        if token.type == "list_item_open":
            yield "  " * (token.level // 2) + (f"{token.info}{token.markup} " if token.info else "- ")
        elif token.type in ("th_open", "td_open") and before.type != "tr_open":
            yield " | "
        elif token.type in ("paragraph_close", "heading_close"):
            yield "\n" if token.hidden else "\n\n"
        elif token.type.endswith("_list_close") and not token.level:
            yield "\n"
        elif token.type == "link_open":
            target = str(token.attrGet("href")).removeprefix("mailto:")
        elif token.type == "link_close" and before.content != target:
            yield f" ({target})"
        else:
            yield _BETWEEN.get(token.type, token.content)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # What is switched off would hide words that were checked, or show what was not.
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True})
    return parser.enable("table").disable(["image", "reference", "code", "lheading"])
