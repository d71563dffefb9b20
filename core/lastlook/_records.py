"""What a verifier is given, and what it gives back."""

import re
from bisect import bisect_right
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from lastlook._errors import NoCritic
from lastlook._fences import CodeBlock, code_blocks

Span = tuple[int, int]
Severity = Literal["info", "warning", "error"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)


@dataclass(frozen=True)
class Draft:
    """An answer to check. Its text is untrusted; its facts come from the caller's system of record."""

    text: str
    _: KW_ONLY
    task: str = ""
    facts: Mapping[str, Any] = field(default_factory=dict)
    workspace: Path | None = None
    file: str | None = None
    """Set when the text is this workspace file, named by the policy's `files`, and not the answer."""
    messages: Sequence[Mapping[str, Any]] = ()
    """The conversation that the draft answers, tool calls and results included, in OpenAI's form."""
    trusted: Sequence[Span] = ()
    """The user's own words in the text, such as a template's. They are not to be doubted."""
    deadline: float | None = field(default=None, compare=False)
    """The `time.monotonic()` at which the run's time is up, if the policy limits it."""
    asker: Callable[..., Any] | None = field(default=None, repr=False, compare=False)

    @property
    def can_ask(self) -> bool:
        return self.asker is not None

    def ask(
        self, question: str | Sequence[Mapping[str, Any]], schema: Mapping[str, Any] | None = None
    ) -> Any:
        """The reply of the critic's model: text or, with a schema, JSON. An async verifier awaits it.

        A pass that follows is `reviewed`. With no critic, the verifier ends here, and is `unsure`.
        """
        if self.asker is None:
            raise NoCritic("this needs a model to read it, and the policy has no critic")
        return self.asker(question, schema)

    def blocks(self, *languages: str) -> list[CodeBlock]:
        """The fenced code blocks: all of them, or those in these languages ("" is a bare fence)."""
        wanted = {language.lower() for language in languages}
        return [block for block in self._blocks if not wanted or block.language in wanted]

    def line_at(self, offset: int) -> int:
        """The number, from 1, of the line that holds this offset."""
        return bisect_right(self._line_starts, offset)

    def line_span(self, number: int) -> Span:
        """The span of a line without its line break; of the nearest one, if there is no such line."""
        starts = self._line_starts
        number = max(1, min(number, len(starts)))
        start = starts[number - 1]
        end = starts[number] if number < len(starts) else len(self.text)
        return start, start + len(self.text[start:end].rstrip("\r\n"))

    @cached_property
    def _blocks(self) -> list[CodeBlock]:
        return list(code_blocks(self.text))

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]


class Edit(NamedTuple):
    """A mechanical fix. Offer one only where a single repair is certain."""

    span: Span
    replacement: str


@dataclass(frozen=True)
class Finding:
    """One fault. The message says where it is, what was found and what was expected."""

    message: str
    _: KW_ONLY
    code: str = ""
    """The kind of fault. Feedback groups findings that share a code."""
    span: Span | None = None
    """Start and end in the draft's text, in code points."""
    path: str | None = None
    """The place in a structure: a JSON path, a test's id."""
    expected: Any = None
    found: Any = None
    severity: Severity = "error"
    edit: Edit | None = None
    verifier: str = ""
    """Who found it. The gate fills this in."""
    file: str | None = None
    """The workspace file that `span` points into. The gate fills this in."""
    secret: bool = False
    """`span` holds a secret, such as a card number, which is not to be stored or printed."""

    def __post_init__(self) -> None:
        if not isinstance(self.message, str) or not self.message.strip():
            raise TypeError(f"a finding needs a message, not {self.message!r}")
        if self.severity not in SEVERITIES:
            raise ValueError(f"severity is one of {', '.join(SEVERITIES)}, not {self.severity!r}")


@dataclass(frozen=True)
class Verdict:
    """A verifier's answer. Make one with `passed`, `failed`, `unsure` or `skipped`."""

    outcome: Literal["passed", "failed", "unsure", "skipped"]
    reason: str = ""
    findings: tuple[Finding, ...] = ()
    value: Any = None
    proved: tuple[Span, ...] = ()
    """The parts of the text that were checked and are right, for a person who need not read them again."""

    @classmethod
    def passed(
        cls,
        evidence: str,
        *,
        warnings: Iterable[Finding] = (),
        value: Any = None,
        proved: Iterable[Span] = (),
    ) -> "Verdict":
        """Something was checked, and `evidence` says what. The caller gets `value` in `result.values`."""
        noted = (replace(w, severity="warning") if w.severity == "error" else w for w in warnings)
        return cls("passed", evidence, tuple(noted), value, tuple(proved))

    @classmethod
    def failed(cls, *findings: Finding, value: Any = None, proved: Iterable[Span] = ()) -> "Verdict":
        """The draft has these faults."""
        return cls("failed", "", findings, value, tuple(proved))

    @classmethod
    def unsure(
        cls,
        reason: str,
        *,
        span: Span | None = None,
        doubts: Iterable[Finding] = (),
        value: Any = None,
        proved: Iterable[Span] = (),
    ) -> "Verdict":
        """There is something to check, and it cannot be decided. Say how to write it so that it can.

        For several places, give a finding for each in `doubts`.
        """
        places = tuple(doubts) or (Finding(reason, span=span),)
        marked = (replace(one, code=one.code or "unsure", severity="warning") for one in places)
        return cls("unsure", reason, tuple(marked), value, tuple(proved))

    @classmethod
    def skipped(cls, reason: str) -> "Verdict":
        """There is nothing for this verifier in the draft: "the answer holds no JSON"."""
        return cls("skipped", reason)

    def __post_init__(self) -> None:
        if self.outcome not in ("passed", "failed", "unsure", "skipped"):
            raise ValueError(f"{self.outcome!r} is not a verdict")
        if not all(isinstance(finding, Finding) for finding in self.findings):
            raise TypeError("a verdict's findings must be Finding objects")
        if self.outcome == "failed":
            if not self.findings:
                raise ValueError("a failed verdict needs at least one finding")
        elif not isinstance(self.reason, str) or not self.reason.strip():
            raise ValueError(f"a verdict of '{self.outcome}' must say what was checked, or why not")


Verifier = Callable[[Draft], Verdict | Awaitable[Verdict]]
_Function = TypeVar("_Function", bound=Callable[..., Any])


def slow(function: _Function) -> _Function:
    """Mark a factory or a verifier as slow: it runs last, only if nothing failed, and may take longer."""
    function.slow = True  # type: ignore[attr-defined]
    return function
