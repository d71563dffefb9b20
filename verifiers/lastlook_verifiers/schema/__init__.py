"""The `schema` verifier: the JSON in an answer against a JSON Schema or a pydantic model."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator
from pydantic.json_schema import SkipJsonSchema

from lastlook import Draft, Finding, Verdict
from lastlook_verifiers.reading.structured import Broken, Data, find_json, path_text, pieces, unread_ending
from lastlook_verifiers.schema._model import ModelShape, import_model, is_type, names_a_model
from lastlook_verifiers.schema._shape import Shape, Undecided, Violation, read_file

__all__ = ["schema"]

_MAX_CHARACTERS = 1_000_000
_MAX_VALUES = 100_000
_MAX_FINDINGS = 1000
_PIECE_OF_JSON = re.compile(r'^[ \t]*+(?:[{}]\s|"[^"\n]*+"[ \t]*+:)', re.MULTILINE)


def _type(given: Any) -> Any:
    if not is_type(given):
        raise ValueError("give a file, a schema or a type")
    return given


_Type = SkipJsonSchema[Annotated[Any, AfterValidator(_type)]]


def schema(schema: Path | dict[str, Any] | bool | _Type, formats: bool = True) -> Callable[[Draft], Verdict]:
    """Check the JSON in an answer (bare, fenced or amid prose) against a JSON Schema or a pydantic type.

    The writer is given the schema before its first draft. Every violation is reported with its path. Broken
    JSON is never repaired, and a remote $ref is never fetched. With `files`, it checks JSON, JSON Lines and
    YAML files of the workspace.

    schema: a JSON or YAML file, the schema itself, a type such as `list[Model]`, or "module:Model".
    formats: check `format` (date, email, uri and so on).
    """
    if isinstance(schema, Path) and names_a_model(schema):
        schema = import_model(schema)
    if is_type(schema):
        return _Verifier(ModelShape(schema))
    # jsonschema is slow to import, and `lastlook verifiers` imports this module only for its help.
    from lastlook_verifiers.schema._json_schema import SchemaShape

    return _Verifier(SchemaShape(schema, formats))


@dataclass(frozen=True)
class _Verifier:
    shape: Shape

    def brief(self, draft: Draft) -> str | None:
        schemas = "\n".join("".join(pieces(one)) for one in self.shape.schemas())
        return f"The JSON that you write must fit this JSON Schema:\n{schemas}" if schemas else None

    def __call__(self, draft: Draft) -> Verdict:
        if len(draft.text) > _MAX_CHARACTERS:
            return Verdict.unsure(f"the text is longer than {_MAX_CHARACTERS:,} characters")
        found = read_file(draft.text, draft.file) if draft.file else find_json(draft)
        if not found:
            return Verdict.skipped(f"the {'file holds no data' if draft.file else 'answer holds no JSON'}")
        if sum(item.source.count(",") + 1 for item in found if isinstance(item, Data)) > _MAX_VALUES:
            return Verdict.unsure(f"the data has more than {_MAX_VALUES:,} values")
        findings = [item.finding(draft) for item in found if isinstance(item, Broken)]
        values, doubt = [], unread_ending(draft, found[-1].span[1], _resembles_json)
        for item in (item for item in found if isinstance(item, Data)):
            try:
                violations, value = self.shape.check(item)
                values.append(value)
                room = max(0, _MAX_FINDINGS + 1 - len(findings))
                findings += (_finding(draft, item, violation) for violation in islice(violations, room))
            except Undecided as undecided:
                doubt = Finding(str(undecided), span=item.span)
                break
        if findings:
            return _failed(findings, 1 if draft.file else len(found))
        if doubt:
            return Verdict.unsure(doubt.message, span=doubt.span)
        if not draft.file and any(value != values[0] for value in values[1:]):
            reason = f"the answer holds {len(found)} JSON values that differ; give exactly one"
            return Verdict.unsure(reason, span=found[-1].span)
        value = values if draft.file and values[1:] else values[0]
        return Verdict.passed(f"the data fits {self.shape.name}", warnings=self.shape.warnings, value=value)


def _resembles_json(text: str, language: str) -> object:
    return language in ("", "text", "txt") and _PIECE_OF_JSON.search(text)


def _finding(draft: Draft, document: Data, violation: Violation) -> Finding:
    span = (document.key_span_of if violation.at_key else document.span_of)(violation.path)
    path = path_text(violation.path)
    return Finding(
        f"line {draft.line_at(span[0])}: {path} {violation.problem}",
        code=violation.code,
        span=span,
        path=path,
        expected=violation.expected,
        found=violation.found,
    )


def _failed(findings: list[Finding], offered: int) -> Verdict:
    listed = sorted(dict.fromkeys(findings[:_MAX_FINDINGS]), key=lambda finding: finding.span or (0, 0))
    if len(findings) > _MAX_FINDINGS:
        listed.append(Finding(f"there are more faults than these {_MAX_FINDINGS}", code="more"))
    if offered > 1:
        listed.append(Finding(f"the answer holds {offered} JSON values; give exactly one", code="several"))
    return Verdict.failed(*listed)
