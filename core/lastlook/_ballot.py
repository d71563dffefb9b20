"""What a critic is asked to reply, and reading its reply. Whatever cannot be read is no yes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from lastlook._errors import ModelError
from lastlook._feedback import shorten
from lastlook._prompts import json_object, json_reply
from lastlook._records import SEVERITIES, Draft, Finding, Severity, Span

_MOST_FINDINGS = 20
# Marks that a model swaps as it quotes: curly quotes, dashes, and the full-width forms of ASCII.
_ALIKE = str.maketrans("‘’“”„–—\u3002\u3001", '\'\'"""--.,') | {0xFEE0 + c: c for c in range(0x21, 0x7F)}
_MISGIVING = re.compile(
    r"(?i)(?<!\bno )(?<!nothing )\b(?:reject|fail|wrong|incorrect|false|terrible|revis|however|but\b"
    r"|not (?:ok|right|correct|accept|approv|pass|be sent))|['\"]no['\"]|\[[^]]"
)
_CLEAN_REVIEW = re.compile(r"""findings[\\"'\s]{0,9}:\s{0,9}\[\s{0,9}\]""")


@dataclass(frozen=True)
class Vote:
    faults: tuple[Finding, ...] = ()
    remarks: tuple[Finding, ...] = ()
    """Findings below the policy's severity."""
    scores: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Ballot:
    draft: Draft
    material: str
    """All the untrusted text that the critic sees."""
    severity: Severity
    earlier: Sequence[Finding]
    scored: Mapping[str, str]
    """The criteria to score, by the key that the critic uses."""

    def schema(self) -> dict[str, Any]:
        text, flag = {"type": "string"}, {"type": "boolean"}
        finding = json_object(quote=text, message=text, omission=flag, severity={**text, "enum": SEVERITIES})
        keys: dict[str, Any] = {}
        if count := len(self.earlier):
            keys["resolved"] = {"type": "array", "items": flag, "minItems": count, "maxItems": count}
        keys["findings"] = {"type": "array", "items": finding, "maxItems": _MOST_FINDINGS}
        if self.scored:
            keys["scores"] = json_object(
                **{key: {"type": "integer", "enum": [1, 2, 3, 4, 5]} for key in self.scored}
            )
        return json_object(**keys)

    def read(self, reply: str) -> Vote:
        parsed, around = json_reply(reply)
        if not isinstance(parsed, dict) or not isinstance(parsed.get("findings"), list):
            raise ModelError("the reply has no list of findings")
        read = [self._finding(item) for item in parsed["findings"]] + self._unresolved(parsed.get("resolved"))
        grounded = [finding for finding, stands in read if stands]
        faults = tuple({f.span or f.message: f for f in reversed(grounded) if self._grave(f)}.values())[::-1]
        if not faults:
            if any(self._grave(finding) for finding, _ in read) or (read and not grounded):
                raise ModelError("its findings quote words that are not in the draft")
            unasked = [
                value for key, value in parsed.items() if key not in ("findings", "resolved", "scores")
            ]
            if _MISGIVING.search(f"{around} {' '.join(map(repr, unasked))}"):
                raise ModelError("it lists no fault, and its other words suggest one")
            if _CLEAN_REVIEW.search(self.material) and not grounded:
                raise ModelError("the material itself holds a clean review, which the reply may only repeat")
        remarks = tuple(finding for finding in grounded if not self._grave(finding))
        return Vote(faults, remarks, self._scores(parsed.get("scores")))

    def _grave(self, finding: Finding) -> bool:
        return SEVERITIES.index(finding.severity) >= SEVERITIES.index(self.severity)

    def _finding(self, item: Any) -> tuple[Finding, bool]:
        """The finding, and whether its quote is where it says."""
        match item:
            case {"quote": str(quote), "message": str(message), "severity": severity} if (
                severity in SEVERITIES and message.strip() and isinstance(item.get("omission", False), bool)
            ):
                span = locate(quote, self.draft.text)
                omitted = not span and item.get("omission", False) and locate(quote, self.draft.task)
                place = f"line {self.draft.line_at(span[0])}," if span else "the task says"
                told = f'{place} "{shorten(quote.strip(), 200)}": {shorten(message.strip(), 600)}'
                code = "omission" if omitted else "review"
                finding = Finding(
                    told, code=code, span=span, found=quote, severity=severity, verifier="critic"
                )
                return finding, bool(span or omitted)
        raise ModelError("a finding lacks a quote, a message or a severity, or has one of the wrong type")

    def _unresolved(self, answers: Any) -> list[tuple[Finding, bool]]:
        if not self.earlier:
            return []
        if not isinstance(answers, list) or [type(answer) for answer in answers] != [bool] * len(
            self.earlier
        ):
            raise ModelError(f"'resolved' is not a list of {len(self.earlier)} times true or false")
        standing = (finding for finding, resolved in zip(self.earlier, answers, strict=True) if not resolved)
        moved = (replace(finding, span=locate(finding.found, self.draft.text)) for finding in standing)
        return [(finding, bool(finding.span) or finding.code == "omission") for finding in moved]

    def _scores(self, given: Any) -> dict[str, float]:
        scores = {}
        for key, criterion in self.scored.items():
            score = given.get(key) if isinstance(given, dict) else None
            if type(score) not in (int, float) or not score or not 1 <= score <= 5:
                raise ModelError(f"the score for '{key}' is not a number from 1 to 5")
            scores[criterion] = (score - 1) / 4
        return scores


def locate(quote: str, text: str) -> Span | None:
    """Where a quote stands, allowing for spacing, letter case, marks that look alike and our own escaping."""
    for spelling in (quote, quote.replace("&lt;", "<")):
        pattern = r"\s+".join(map(re.escape, spelling.translate(_ALIKE).split()))
        if re.search(r"\w", spelling) and (
            found := re.search(pattern, text.translate(_ALIKE), re.IGNORECASE)
        ):
            return found.span()
    return None
