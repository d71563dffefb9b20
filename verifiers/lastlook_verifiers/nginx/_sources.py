"""Finding the configurations in a draft, and the level that each belongs at."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal

from lastlook import Draft, Finding
from lastlook_verifiers.nginx._directives import DEFINITIONS, FAMILIES, SECTIONS, USUAL, WHOLE
from lastlook_verifiers.nginx._syntax import Directive, parse
from lastlook_verifiers.reading.structured import unread_ending

Level = Literal["main", "events", "http", "stream", "server", "location", "upstream"]
MOST_CHARACTERS = 500_000

_LABELS = {"nginx", "nginxconf", "nginx-conf", "nginx.conf"}
_VAGUE_LABELS = re.compile(r"|conf|config|cfg|te?xt|plain|plaintext|ini|bash|sh|perl")
_BLOCK = re.compile(r"(?m)^[ \t]*+(?:server|http|events|(?:location|upstream)[ \t][^\n{]*+)\s*+\{")
_STATEMENT = re.compile(r"(?m)^[ \t]*+([a-z][a-z0-9_]++)(?:[ \t][^\n;]*+)?;[ \t]*+(?:#.*+)?\r?$")
_NEIGHBOURS = ("*.conf", "*/*.conf", "sites-*/*", "*/*/*.conf")
_SHELL = re.compile(r"<<-?[ \t]*['\"]?[A-Z]+|\A#!")


@dataclass
class Source:
    text: str
    line: int = 1
    """Its first line in the draft."""
    closed: bool = True
    named_whole: bool = False
    """It is a file called nginx.conf."""

    @cached_property
    def directives(self) -> list[Directive]:
        return parse(self.text)

    @cached_property
    def top(self) -> set[str]:
        return {directive.name for directive in self.directives if not directive.parent}

    @property
    def whole(self) -> bool:
        return bool(self.top & WHOLE or (self.named_whole and self.top & SECTIONS))

    def levels(self) -> list[Level]:
        """Where it may belong, likeliest first."""
        if self.top & (WHOLE | SECTIONS):
            return ["main"]
        if any(one.name == "server" and one.body and not one.parent for one in self.directives):
            return ["stream" if self._proxies_streams() else "http"]
        if self.top & {"location", "listen", "server_name"}:
            return ["server"]
        return ["http", "server", "location", "upstream", "events"]

    def _proxies_streams(self) -> bool:
        names = {directive.name for directive in self.directives}
        passes = [one.first for one in self.directives if one.name == "proxy_pass"]
        ports = {one.first.rpartition(":")[2] for one in self.directives if one.name == "listen"}
        for_web = ports & {"80", "443", "8080"} and "ssl_preread" not in names
        return bool(passes and ports) and not (
            for_web or "location" in names or any("://" in one for one in passes)
        )

    @cached_property
    def definitions(self) -> dict[tuple[str, str], Directive]:
        """Its upstreams, maps, zones and log formats for HTTP, each by its kind and its name."""
        found = {}
        for one in self.directives:
            if DEFINITIONS.fullmatch(one.name) and one.within in (None, "http") and one.arguments:
                zones = (word.text.partition(":")[0] for word in one.arguments if "zone=" in word.text)
                name = one.words[-1].text if one.body else next(zones, one.first)
                found[one.name, name] = one
        return found


def find_sources(draft: Draft) -> list[Source]:
    if draft.file or not draft.blocks():
        whole = Source(draft.text.removeprefix("\ufeff"), named_whole=_is_main_file(draft.file))
        return [whole] if (_has_content(whole) if draft.file else _looks_right(whole)) else []
    sources = []
    for block in draft.blocks():
        source = Source(block, block.line, block.closed)
        labelled = block.language in _LABELS or (block.language.endswith(".conf") and _looks_right(source))
        if (
            _has_content(source)
            if labelled
            else _VAGUE_LABELS.fullmatch(block.language) and _looks_right(source)
        ):
            sources.append(source)
    return sources


def unread(draft: Draft, last: Source) -> Finding | None:
    """A doubt about what follows the last configuration."""

    def resembles(text: str, language: str) -> bool:
        return bool(_BLOCK.search(text)) or any(map(_is_directive, _STATEMENT.findall(text)))

    return unread_ending(draft, draft.line_span(last.line + last.text.rstrip().count("\n"))[1], resembles)


def neighbours(draft: Draft) -> list[Source]:
    """For a workspace file: the others of its tree, which starts at the nearest nginx.conf above it."""
    if not (draft.file and draft.workspace):
        return []
    root, path = draft.workspace.resolve(), (draft.workspace / draft.file).resolve()
    above = (folder for folder in path.parents if folder.is_relative_to(root))
    tree = next((folder for folder in above if (folder / "nginx.conf").is_file()), path.parent)
    nearby = (other for pattern in _NEIGHBOURS for other in sorted(tree.glob(pattern)))
    usable = (
        other
        for other in dict.fromkeys([*nearby, *sorted(path.parent.glob("*.conf"))])
        if other != path and other.is_file() and other.resolve().is_relative_to(root)
        if other.stat().st_size < MOST_CHARACTERS
    )
    return [Source(other.read_text("utf-8-sig", errors="replace")) for other in islice(usable, 100)]


def _is_main_file(file: str | None) -> bool:
    return (file or "").rpartition("/")[2] == "nginx.conf"


def _has_content(source: Source) -> bool:
    return bool(re.search(r"(?m)^[ \t]*+[^#\s]", source.text))


def _looks_right(source: Source) -> bool:
    if _SHELL.search(source.text):
        return False
    if _BLOCK.search(source.text):
        return True
    known = sum(_is_directive(one.name) for one in source.directives)
    return 2 * known > len(source.directives) and source.text.rstrip()[-1:] not in ".?!"


def _is_directive(name: str) -> bool:
    """A usual one that other languages lack, or one of a family such as `proxy_`."""
    return name in USUAL - {"if", "set", "return"} or bool(FAMILIES.fullmatch(name))
