"""The files that a draft holds, found as models present them."""

import re
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from lastlook import CodeBlock, Draft, Finding, Verdict
from lastlook_verifiers._project import python
from lastlook_verifiers._project.labels import FILE_NAME, Label, fits, mentioned

MAX_BLOCKS = 500
_NAMING_COMMENT = re.compile(
    r"""\s*+(?:\#++|//|--|/\*|<!--|;)[\s=*-]*+ (?:(?:file(?:\s?name|\s?path)?|path)\s*+:\s*+)?
        (?P<path>[\w./\\-]++) [\s=*/>-]*+ (?:\([^()]*+\)\s*+)? $""",
    re.VERBOSE | re.IGNORECASE,
)
_THINKING_END = re.compile(r"(?m)(?:\A\s*+<think(?:ing)?>(?s:.*?)|^)</think(?:ing)?>")
_DEFINITION = re.compile(r"(?m)^(?:(?:export|default|async|pub) )*+(?:def|class|function|func|fn) (\w+)")


@dataclass(frozen=True)
class Piece:
    """Some lines of a file, and the line of the draft at which they start."""

    text: str
    line: int
    aside: bool = False


_Named = dict[str, list[Piece]]
_Unnamed = list[tuple[CodeBlock, list[Piece]]]


@dataclass(frozen=True)
class Code:
    draft: Draft
    pieces: dict[str, list[Piece]]
    doubt: Finding | None = None
    """Why these files may not be the writer's last word, so that a pass of theirs is none of the answer."""

    @property
    def files(self) -> dict[str, str]:
        return {name: "".join(piece.text for piece in pieces) for name, pieces in self.pieces.items()}

    def span(self, name: str, line: int) -> tuple[int, int] | None:
        """The place in the draft of a line in one of its files."""
        for piece in self.pieces.get(name, ()):
            if line <= (length := piece.text.count("\n")):
                return self.draft.line_span(piece.line + line - 1)
            line -= length
        return None


def find_code(draft: Draft, targets: list[str], project: Path) -> Code | Verdict:
    """The draft's text for each target, or the verdict on a draft that does not give it."""
    blocks = _blocks(draft, targets)
    if len(blocks) > MAX_BLOCKS:
        return _fault(f"the answer has {len(blocks):,} code blocks; the limit is {MAX_BLOCKS}")
    named, unnamed = _sort(draft, blocks, targets)
    given = set(named) if len(targets) > 1 else set()
    for block, pieces in unnamed:
        candidates = [target for target in targets if fits(block, target) and target not in given]
        is_only_one = sum(fits(block, target) for target in targets) == 1
        if candidates and is_only_one and (block.language or len(targets) == 1):
            named.setdefault(candidates[0], []).extend(pieces)
    chosen = {name: _assemble(name, sorted(pieces, key=lambda p: p.line)) for name, pieces in named.items()}

    if not chosen and (len(targets) == 1 or not blocks):
        return Verdict.skipped(
            f"the answer holds no code for {', '.join(targets)}; give it in a fenced block"
        )
    absent = [name for name in targets if name not in chosen and not (chosen and (project / name).exists())]
    if absent:
        return _fault(
            f"no code block is named {' or '.join(absent)}; give each file whole in a fenced block, "
            "with its path on the line before"
        )
    pieces = [piece for pieces in named.values() for piece in pieces]
    read = {piece.text.strip() for piece in pieces if piece.aside}
    read |= {piece.text.strip() for pieces in chosen.values() for piece in pieces}
    doubts = (_later_version(draft, name, pieces, read) for name, pieces in chosen.items())
    return Code(draft, chosen, next(filter(None, doubts), None))


def _later_version(draft: Draft, name: str, pieces: list[Piece], read: set[str]) -> Finding | None:
    """A doubt if the answer is cut off after this file, or goes on with what was not taken for it."""
    from lastlook_verifiers.reading.structured import unread_ending  # a stop hook has no use for the reader

    defined = {found for piece in pieces for found in _DEFINITION.findall(piece.text)}
    is_python = name.endswith(".py")

    def resembles(text: str, language: str) -> bool:
        if any(known in text for known in read if len(known) * 2 > len(text)):
            return False
        if is_python and not python.is_broken(text):
            return False
        return (is_python and language in ("py", "python")) or not defined.isdisjoint(
            _DEFINITION.findall(text)
        )

    last = pieces[-1]
    return unread_ending(draft, draft.line_span(last.line + last.text.count("\n") - 1)[1], resembles)


def _fault(message: str) -> Verdict:
    return Verdict.failed(Finding(message, code="no-code"))


def _blocks(draft: Draft, targets: list[str]) -> list[CodeBlock]:
    """The fenced blocks after the model's thinking; where there are none, the bare text as one block."""
    is_python = all(target.endswith(".py") for target in targets)
    start, end = 0, len(draft.text)
    if not draft.file and not (is_python and python.is_code(draft.text)):  # or a fence is inside a string
        thinking = _THINKING_END.search(draft.text)
        start = thinking.end() if thinking else 0
        if blocks := [block for block in draft.blocks() if block.span[0] >= start and block.strip()]:
            return blocks
        if is_python:
            start, end = python.within_prose(draft.text, start)
    bare = CodeBlock(draft.text[start:end])
    bare.info, bare.language, bare.span, bare.line = "", "", (start, end), draft.line_at(start)
    return [bare] if bare.strip() else []


def _sort(draft: Draft, blocks: list[CodeBlock], targets: list[str]) -> tuple[_Named, _Unnamed]:
    """The pieces named as a target, and the blocks with no name. Those of other files are dropped."""
    named: _Named = {}
    unnamed: _Unnamed = []
    foreign: _Unnamed = []
    previous = 0
    for block in blocks:
        label = Label(block, draft.text[previous : block.span[0]])
        previous = block.span[1]
        sections = _sections(block, targets)
        head = [replace(piece, aside=label.is_aside()) for piece in sections.pop("", [])]
        for name, pieces in sections.items():
            if name in targets:
                named.setdefault(name, []).extend(pieces)
            else:
                foreign.append((block, pieces))
        if head and (target := label.target(targets)):
            named.setdefault(target, []).extend(head)
        elif head:
            (foreign if label.names_a_file() else unnamed).append((block, head))
    # A model that was not told the file's name makes one up.
    return named, unnamed if named or any(fits(block, targets[0]) for block, _ in unnamed) else foreign


def _sections(block: CodeBlock, targets: list[str]) -> dict[str, list[Piece]]:
    """A block cut at comments such as "# app/models.py", by file. Lines before the first go under ""."""
    starts = [("", 0)]
    lines = block.removeprefix("\ufeff").replace("\r\n", "\n").removesuffix("\n").split("\n")
    for number, line in enumerate(lines):
        if len(line) < 300 and not line[:1].isspace() and (comment := _NAMING_COMMENT.match(line)):
            if target := mentioned(comment["path"], targets):
                starts.append((target, number + (not line.startswith(("#", "//", "--", "/*")))))
            elif FILE_NAME.fullmatch(comment["path"]) and (len(starts) > 1 or number == 0):
                starts.append((comment["path"], number))
    sections: dict[str, list[Piece]] = {}
    for (name, first), (_, end) in zip(starts, [*starts[1:], ("", len(lines))], strict=True):
        if name.endswith((".json", ".sh")) and _NAMING_COMMENT.match(lines[min(first, len(lines) - 1)]):
            first += 1  # JSON has no comments, and a script's #! must come first
        text = "".join(line + "\n" for line in lines[first:end])
        if text.strip():
            sections.setdefault(name, []).append(Piece(text, block.line + first))
    return sections


def _assemble(name: str, pieces: list[Piece]) -> list[Piece]:
    if name.endswith(".py"):
        pieces = [replace(piece, text=python.unindent(piece.text)) for piece in pieces]
        if len(pieces) == 1:
            return pieces
        meant = [piece for piece in pieces if not piece.aside]
        pieces = meant if any(python.defines(piece.text) for piece in meant) else pieces
        return [pieces[index] for index in python.parts([piece.text for piece in pieces], name)]
    imports_it = re.compile(rf"""["']\./{re.escape(PurePosixPath(name).stem)}(?:\.\w+)?["']""").search
    pieces = [piece for piece in pieces if not piece.aside and not imports_it(piece.text)] or pieces
    # Of two versions the later stands; a much shorter block is a usage example.
    longest = max(len(piece.text) for piece in pieces)
    return [next(piece for piece in reversed(pieces) if len(piece.text) * 3 >= longest * 2)]
