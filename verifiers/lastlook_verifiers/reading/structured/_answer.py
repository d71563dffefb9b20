"""The JSON in an answer, as models wrap it: bare, fenced, amid prose, or after their reasoning."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from lastlook import Draft
from lastlook_verifiers.reading.structured._data import Broken, Data, Span
from lastlook_verifiers.reading.structured._json import depths, parse_json, trimmed

MAX_VALUES = 1000

_JSON_FENCES = {"json", "jsonc", "json5", "jsonl", "ndjson", "geojson", "jsonld", "json-ld"}
_SCRIPT_FENCES = {"js", "javascript", "ts", "typescript", "python", "py"}
_PLAIN_FENCES = {"", "text", "txt", "plaintext", "markdown", "md"}
# No JSON string holds a line break, so a tag at the start or end of a line is outside one.
_THOUGHT = re.compile(
    r"^[ \t\ufeff]*+<(think|thinking|thought|reasoning|scratchpad)>.*?(?:</\1>|\Z)",
    re.IGNORECASE | re.MULTILINE | re.DOTALL,
)
_END_OF_THOUGHT = re.compile(r"^</think>|</think>\r?$", re.MULTILINE)
_OPENER = re.compile(
    r"""
      \{ \s*+ (?: ["'“‘] | \\" | /[/*] | \#\s | [\w$-]{1,80}+ \s*+ : | \} | \Z )
    | \[ (?! [-\d.]++ , \s*+ [^\s\]]{1,20}? \) )  # not the interval [0, 8)
      \s*+ (?: ["'“{\[\]\d-] | /[/*] | \#\s | true | false | null | NaN | None | \Z )
    """,
    re.VERBOSE,
)
_GOES_ON = re.compile(r'\s*+(?:[\]}]|,\s*+(?:[\]}{\[]|\.\.\.|…|\Z)|,?\s*+"[^"\n]*+"\s*+:)')
_IS_INSIDE = re.compile(r'(?:(?:^|[\n,{])[ \t]*+"[^"\n]*+"\s*+:|[{\[][^\]}\n]*[,=:]|\{\w++)\s*+\Z')
_LINE_ENDS = re.compile(r"[ \t]*+(?:\r?\n|\Z)")
_INTRODUCED = re.compile(r'(?<!")[:：][\s*`]*+\Z')
_CITATION = re.compile(r"\[[^,\"'{\[\n]+\]")
_SUBSCRIPTED = re.compile(r"[\w\])](?<!json)\Z", re.ASCII)
_HOLDS_DATA = re.compile(r"""["'“]|: [\d\[]""")
_LOOKBACK = 200


class _Candidate(NamedTuple):
    found: Data | Broken
    source: str
    inline: bool = False
    """It stands in a sentence."""
    aside: bool = False
    """It may be a remark and no answer: a list of allowed values, an empty {}, a {placeholder: name}."""
    introduced: bool = False


def find_json(draft: Draft) -> list[Data | Broken]:
    """Everything that the answer offers as JSON, valid or not. A value inside a broken one is not offered."""
    found = _find(_without_reasoning(draft.text))
    # Read again any value that was valid only with a thought blanked out of its middle.
    return [
        parse_json(draft.text, item.span)
        if isinstance(item, Data) and not draft.text.startswith(item.source, item.span[0])
        else item
        for item in found
    ]


def _find(text: str) -> list[Data | Broken]:
    whole = parse_json(text)
    if isinstance(whole, Data):
        return [whole]
    candidates = list(islice(_candidates(text), MAX_VALUES + 1))
    if len(candidates) > MAX_VALUES:
        problem = f"the answer holds more than {MAX_VALUES} separate values"
        return [Broken(problem, whole.span, candidates[-1].found.span)]
    offered = [c for c in candidates if not c.aside]
    if not offered:
        offered = [c for c in candidates if isinstance(c.found, Data) and _could_answer(c, empty=True)]
    kinds, spans = {_kind(c) for c in offered}, {c.found.span for c in offered}
    main = max((c for c in offered if isinstance(c.found, Data)), key=lambda c: len(c.source), default=None)
    insides = "".join(main.source.split())[1:-1] if main else ""

    def counts(candidate: _Candidate) -> bool:
        if candidate.inline and "".join(candidate.source.split()) in insides:
            return False  # the prose quotes a part of the answer
        # Beside a list, a like list may be its correction. Beside an object it is a remark.
        alike = any(kind.startswith(_kind(candidate)) for kind in kinds)
        return candidate.found.span in spans or (alike and _could_answer(candidate))

    return [candidate.found for candidate in candidates if counts(candidate)]


def _without_reasoning(text: str) -> str:
    """The same offsets, with spaces in place of what the model thought."""
    text = _THOUGHT.sub(lambda thought: " " * len(thought[0]), text)
    # Some chat templates open the tag themselves.
    if (closed := _END_OF_THOUGHT.search(text)) and "<think>" not in text[: closed.start()]:
        return " " * closed.end() + text[closed.end() :]
    return text


def _candidates(text: str) -> Iterator[_Candidate]:
    prose = 0
    for block in Draft(text).blocks():
        if block.language in _PLAIN_FENCES or block.info.endswith(("{", "[", ",")):
            found = parse_json(text, block.span)
            if not isinstance(found, Data) or isinstance(found.value, dict | list):
                continue  # it is read with the prose around it
        yield from _in_prose(text, prose, block.span[0])
        start, prose = block.span
        if block.language in _JSON_FENCES and (fence := text.find("\n```", start, prose)) >= 0:
            prose = fence  # the prose goes on in the line of the closing fence
        found, source = parse_json(text, (start, prose)), text[start:prose].strip()
        if block.language in _JSON_FENCES:
            yield _Candidate(found, source)
        elif isinstance(found, Data):
            yield _Candidate(found, source, aside=source[0] not in "{[", introduced=True)
        elif block.language in _SCRIPT_FENCES and source[:1] + source[-1:] in ("{}", "[]"):
            yield _Candidate(found, source)
    yield from _in_prose(text, prose, len(text))


def _in_prose(text: str, start: int, end: int) -> Iterator[_Candidate]:
    while opener := _OPENER.search(text, start, end):
        begin = opener.start()
        before = text[max(start, begin - _LOOKBACK) : begin]
        start = next((after for depth, after in depths(text, begin, end) if depth == 0), end)
        source = text[begin:start]
        if "{" not in source and (text.startswith("(", start) or _SUBSCRIPTED.search(before[-5:])):
            continue  # a Markdown link, or row["name"]
        inline = bool(before.rpartition("\n")[2].strip()) or not _LINE_ENDS.match(text, start, end)
        if source[0] == "[":
            aside = "{" not in source and (inline or bool(_CITATION.fullmatch(source)))
        else:
            listed = "," in source and ":" not in source  # one of {"low", "high"}
            aside = inline and source.endswith("}") and (listed or not _HOLDS_DATA.search(source))
        found = _whole(text, (begin, start), before, end)
        yield _Candidate(found, source, inline, aside, bool(_INTRODUCED.search(before)))


def _whole(text: str, span: Span, before: str, end: int) -> Data | Broken:
    """The value here, unless the text around it shows it to be a piece of something broken."""
    found = parse_json(text, span)
    if isinstance(found, Broken):
        return found
    if more := _GOES_ON.match(text, span[1], end):
        at = trimmed(text, more.span())
        return Broken("more JSON follows the end of the value", (span[0], at[1]), at)
    if _IS_INSIDE.search(before):
        return Broken("this value is a part of something that is not JSON", span, span)
    return found


def _kind(candidate: _Candidate) -> str:
    """Its opening bracket; for a list of numbers, a 0 too."""
    return "[0" if re.match(r"\[\s*[-\d]", candidate.source) else candidate.source[:1]


def _could_answer(candidate: _Candidate, empty: bool = False) -> bool:
    """Whether a remark could also be an answer. [1] is one only where a colon introduces it."""
    if candidate.source in ("[]", "{}"):
        return empty or candidate.introduced
    if _CITATION.fullmatch(candidate.source):
        return candidate.introduced and isinstance(candidate.found, Data)
    return candidate.source[0] == "[" or isinstance(candidate.found, Data)
