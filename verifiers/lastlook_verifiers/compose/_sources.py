"""Finding the Compose files in a draft."""

import re
from textwrap import dedent, indent
from typing import NamedTuple

from lastlook import Draft, Finding
from lastlook_verifiers.reading.structured import Data, parse_yaml, unread_ending

_LANGUAGES = {"", "yaml", "yml", "json", "docker", "dockerfile", "text", "txt", "plaintext"}
_SECTION = re.compile(
    r"""(?m)^(?:\{\s*+)?["']?(?:services|include)["']?[ \t]*:|\A\{\s*+"\w+":[^\0]*"services":"""
)
_SERVICE = re.compile(r"""(?m)^[ \t]*+["']?(?:image|build)["']?[ \t]*:""")
_NEAR_SECTION = re.compile(r"(?mi)^(?:se?r?v[ice]{2,4}s?|version)[ \t]*:")
_OTHER_FORMAT = re.compile(
    r"(?m)^(?:apiVersion|stages|on|runs-on|language|openapi|[ \t]+(?:script|steps))[ \t]*:"
)
_SERVICES_ALONE = re.compile(r"(?:#.*\n)*+[\w.-]+:\s*\n(?:[ \t].*\n)*?[ \t]+(?:image|build): *[^\s#]")
_BASE_NAMES = ("compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml")


class Source(NamedTuple):
    text: str
    line: int
    """Its first line in the draft."""
    closed: bool = True
    beside: str | None = None
    """For a workspace file such as `compose.prod.yaml`: the `compose.yaml` that it may add to."""
    overrides: bool = False
    """Its name says that it adds to another file."""
    is_snippet: bool = False
    """It gives services with no `services:` above them, and `text` adds that line."""


def find_sources(draft: Draft) -> list[Source]:
    whole = draft.text.removeprefix("\ufeff")
    if draft.file:
        return [Source(whole, 1, True, _base_beside(draft), ".override." in draft.file)]
    if _opens_as_yaml(whole) or not draft.blocks():
        return [Source(whole, 1)] if _SECTION.search(dedent(whole)) or _SERVICE.search(whole) else []
    blocks = [
        (block, text)
        for block in draft.blocks()
        if block.language in _LANGUAGES or "compose" in block.info.lower()
        if not _OTHER_FORMAT.search(text := dedent(block))
    ]
    # Other YAML beside a Compose file is a snippet of it, or some program's settings.
    files = [
        block
        for block, text in blocks
        if _SECTION.search(text) or (_NEAR_SECTION.search(text) and _SERVICE.search(text))
    ] or [block for block, text in blocks if _SERVICE.search(text)]
    sources, lines = [], {block.line for block in files}
    for block, text in blocks:
        if block.line in lines:
            overrides = ".override." in block.info + block.partition("\n")[0]
            sources.append(Source(str(block), block.line, block.closed, overrides=overrides))
        elif sources and _SERVICES_ALONE.match(text):
            whole = "services:\n" + indent(text, "  ")
            sources.append(Source(whole, block.line - 1, block.closed, overrides=True, is_snippet=True))
    return sources


def unread(draft: Draft, last: Source) -> Finding | None:
    """A doubt about what follows the last file."""
    return unread_ending(draft, draft.line_span(last.line + last.text.rstrip().count("\n"))[1], _resembles)


def _resembles(text: str, language: str) -> bool:
    if _OTHER_FORMAT.search(text := dedent(text)):
        return False
    if language in ("yaml", "yml") or "compose" in language:
        documents = parse_yaml(text, str)
        return not all(isinstance(one, Data) and isinstance(one.value, dict | list) for one in documents)
    return bool(_SECTION.search(text) or _NEAR_SECTION.search(text) or _SERVICE.search(text))


def _opens_as_yaml(text: str) -> bool:
    """A bare file may hold a fence, in a config's content."""
    return bool(re.match(r"(?:[ \t]*+(?:#.*+|---)?\r?\n)*+(?:services|version|name|configs|x-[\w-]+):", text))


def _base_beside(draft: Draft) -> str | None:
    if draft.workspace is None or draft.file is None:
        return None
    path = draft.workspace / draft.file
    if path.name in _BASE_NAMES:
        return None
    for base in map(path.with_name, _BASE_NAMES):
        if base.is_file() and base.resolve().is_relative_to(draft.workspace.resolve()):
            return base.read_text("utf-8-sig", errors="replace")
    return None
