"""A JSON Schema as the shape of an answer. All that it refers to is read when the policy loads."""

import json
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urldefrag, urljoin, urlsplit
from urllib.request import url2pathname

import jsonschema
from jsonschema.exceptions import best_match
from jsonschema_specifications import REGISTRY as META_SCHEMAS  # type: ignore[import-untyped]
from referencing import Registry, Resource
from referencing.exceptions import Unresolvable
from referencing.jsonschema import specification_with

from lastlook import CannotCheck, Draft, Finding
from lastlook_verifiers.reading.structured import Broken, Data, parse_json, path_text, pieces
from lastlook_verifiers.schema._formats import FORMATS, PATTERNS
from lastlook_verifiers.schema._keywords import deadline, dialect
from lastlook_verifiers.schema._shape import Undecided, Violation, read_file
from lastlook_verifiers.schema._slips import refuse_if_no_schema, slips
from lastlook_verifiers.schema._wording import violations

_DRAFTS = {
    "draft-04": jsonschema.Draft4Validator,
    "draft-06": jsonschema.Draft6Validator,
    "draft-07": jsonschema.Draft7Validator,
    "draft/2019-09": jsonschema.Draft201909Validator,
    "draft/2020-12": jsonschema.Draft202012Validator,
}
_LATEST = jsonschema.Draft202012Validator
_UNDECLARED = (_LATEST, jsonschema.Draft7Validator, jsonschema.Draft4Validator)
_SECONDS, _SECONDS_PER_MB = 2.0, 10.0


class SchemaShape:
    def __init__(self, given: Path | dict[str, Any] | bool, formats: bool) -> None:
        self.name = given.name if isinstance(given, Path) else "the schema"
        self._file = given.resolve() if isinstance(given, Path) else None
        contents = _read(self._file) if self._file else _exact(given)
        self._stock = _draft_of(contents, self.name, None) or _fitting_draft(contents)
        root = self._resource(contents, self.name)
        self._uri = urljoin(self._file.as_uri() if self._file else "", root.id() or "")
        self._retrieved: dict[str, Resource[Any]] = {}
        registry: Registry[Any] = Registry(retrieve=self._retrieve)  # type: ignore[call-arg]
        registry = registry.combine(META_SCHEMAS).with_resource(self._uri, root).crawl()
        self.warnings: list[Finding] = []
        refuse_if_no_schema(contents, self.name)
        self._follow_references(root, registry.resolver(self._uri))
        resolver = registry.with_resources(self._retrieved.items()).crawl().resolver(self._uri)
        checker = FORMATS if formats else None
        self._validator = dialect(self._stock)(contents, format_checker=checker, _resolver=resolver)

    def schemas(self) -> list[Any]:
        referred = (
            {"$id": uri.rpartition("/")[2], "allOf": [r.contents]} for uri, r in self._retrieved.items()
        )
        return [self._validator.schema, *referred]

    def check(self, document: Data) -> tuple[Iterable[Violation], Any]:
        return self._violations(document), json.loads(document.source)

    def _violations(self, document: Data) -> Iterator[Violation]:
        deadline.set(time.thread_time() + _SECONDS + _SECONDS_PER_MB * len(document.source) / 1e6)
        try:
            for error in self._validator.iter_errors(document.value):
                yield from violations(error)
        except RecursionError:
            raise Undecided("the value is nested too deeply for this schema to be followed") from None
        except Unresolvable as error:
            raise CannotCheck(_unresolved(error.ref, error)) from error
        finally:
            deadline.set(float("inf"))

    def _resource(self, contents: Any, name: str) -> Resource[Any]:
        stock = _draft_of(contents, name, self._stock)
        if error := _fault(contents, stock):
            fault = next(violations(error))
            raise ValueError(f"{name} is not a valid JSON Schema: {path_text(fault.path)} {fault.problem}")
        return specification_with(stock.META_SCHEMA["$schema"]).create_resource(contents)

    def _retrieve(self, uri: str) -> Resource[Any]:
        if uri not in self._retrieved:
            path = self._local(uri)
            self._retrieved[uri] = self._resource(_read(path), path.name)
        return self._retrieved[uri]

    def _local(self, uri: str) -> Path:
        """The file that a reference means. A schema's `$id` stands for its own place on the disk."""
        parts, base = urlsplit(uri), urljoin(self._uri, ".")
        if self._file and parts.scheme == "file" and not parts.netloc:
            return Path(url2pathname(parts.path))
        if self._file and base and uri.startswith(base):
            path = self._file.parent / url2pathname(uri.removeprefix(base))
            if path.is_file():
                return path
        if parts.scheme:
            raise ValueError(
                "a remote $ref is never fetched; save it beside the schema's file and refer to that"
            )
        raise ValueError("only a schema that is itself a file can refer to files")

    def _follow_references(self, root: Resource[Any], resolver: Any) -> None:
        specification = specification_with(self._stock.META_SCHEMA["$schema"])
        pending, seen = [(root, resolver)], set()
        while pending:
            resource, resolver = pending.pop()
            if not isinstance(resource.contents, dict) or id(resource.contents) in seen:
                continue
            seen.add(id(resource.contents))
            self.warnings += (w for w in slips(resource.contents) if w not in self.warnings)
            pending += ((inner, resolver.in_subresource(inner)) for inner in resource.subresources())
            if isinstance(ref := resource.contents.get("$ref"), str):
                try:
                    target = resolver.lookup(ref)
                except Unresolvable as error:
                    raise ValueError(_unresolved(ref, error)) from error
                pending.append((Resource.from_contents(target.contents, specification), target.resolver))


def _unresolved(ref: str, error: BaseException) -> str:
    while error.__cause__ and not isinstance(error, ValueError):
        error = error.__cause__
    return f"cannot follow the $ref '{ref}': {error if isinstance(error, ValueError) else 'nothing is there'}"


def _fault(contents: Any, stock: Any) -> Any:
    return best_match(dialect(stock)(stock.META_SCHEMA, format_checker=PATTERNS).iter_errors(contents))


def _fitting_draft(contents: Any) -> Any:
    """With no `$schema`, the latest draft in which it is valid: a list under `items` means draft 7."""
    return next((stock for stock in _UNDECLARED if not _fault(contents, stock)), _LATEST)


def _draft_of(contents: Any, name: str, default: Any) -> Any:
    declared = contents.get("$schema") if isinstance(contents, dict) else None
    if declared is None:
        return default
    address = urldefrag(str(declared)).url.partition("://")[2]
    if address == "json-schema.org/schema":
        return _LATEST
    if stock := _DRAFTS.get(address.removeprefix("json-schema.org/").removesuffix("/schema")):
        return stock
    raise ValueError(f"{name} has the unknown $schema '{declared}'; known: {', '.join(_DRAFTS)}")


def _exact(given: Any) -> Any:
    """The same schema with 0.01 as a decimal, and dates from a YAML policy as text."""
    found = parse_json("".join(pieces(given)))
    if isinstance(found, Broken):
        raise ValueError(f"the schema is not JSON: {found.problem}")
    return found.value


def _read(path: Path) -> Any:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise ValueError(f"cannot read {path}: it is not UTF-8 text") from error
    documents = read_file(text, path.name)
    if len(documents) != 1:
        raise ValueError(f"{path.name} holds {len(documents)} documents, not one schema")
    if isinstance(documents[0], Broken):
        raise ValueError(f"{path.name}, {documents[0].finding(Draft(text)).message}")
    return documents[0].value
