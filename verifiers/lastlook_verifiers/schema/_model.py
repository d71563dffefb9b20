"""Any type that pydantic takes, such as a model or a list of models, as the shape of an answer."""

import re
import sys
from collections.abc import Iterable, Sequence
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_origin

from pydantic import PydanticUserError, TypeAdapter, ValidationError

from lastlook import Finding
from lastlook_verifiers.reading.structured import Data, Steps
from lastlook_verifiers.schema._shape import Violation, shown

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails


class ModelShape:
    def __init__(self, given: Any) -> None:
        try:
            self._adapter: TypeAdapter[Any] = TypeAdapter(given)
            self._adapter.rebuild()
        except (PydanticUserError, NameError) as error:
            raise ValueError(f"pydantic cannot check {given!r}: {str(error).splitlines()[0]}") from error
        self.name = f"the model {given.__name__}" if isinstance(given, type) else "the type"
        self.warnings: list[Finding] = []

    def schemas(self) -> list[Any]:
        try:
            return [self._adapter.json_schema()]
        except PydanticUserError:  # some types can be checked and not described
            return []

    def check(self, document: Data) -> tuple[Iterable[Violation], Any]:
        try:
            return (), self._adapter.validate_json(document.source)
        except ValidationError as invalid:
            return (_violation(error, document.value) for error in invalid.errors(include_url=False)), None


def names_a_model(path: Path) -> bool:
    """The engine has already joined "module:Model" to the policy's folder, as it does any path."""
    return bool(re.fullmatch(r"[\w.]+:(?:[\w.]+|list\[[\w.]+\])", path.name)) and not path.exists()


def import_model(path: Path) -> Any:
    """The type, from an installed module or one in the policy's folder."""
    module, _, written = path.name.partition(":")
    name = written.removeprefix("list[").removesuffix("]")
    sys.path.append(folder := str(path.parent))
    try:
        model = attrgetter(name)(import_module(module.removesuffix(".py")))
    except (ImportError, AttributeError) as error:
        raise ValueError(f"cannot import {path.name}: {error}") from error
    finally:
        sys.path.remove(folder)
    if not is_type(model):
        raise ValueError(f"{path.name} is not a pydantic model or a type")
    return model if name == written else list[model]  # type: ignore[valid-type]


def is_type(given: Any) -> bool:
    """A class, a generic, a union, an alias or a NewType."""
    is_named = hasattr(given, "__value__") or hasattr(given, "__supertype__")
    return isinstance(given, type) or get_origin(given) is not None or is_named


def _violation(error: "ErrorDetails", root: Any) -> Violation:
    code, location = error["type"], error["loc"]
    if code == "missing":
        return Violation((*_follow(location[:-1], root)[0], location[-1]), "is missing", code)
    path, value = _follow(location, root)
    if code == "extra_forbidden":
        return Violation(path, "is not an allowed property", code, at_key=True)
    found = shown(value)
    return Violation(path, f"is {found}: {error['msg']}", code, found=found, at_key="[key]" in location)


def _follow(location: Sequence[str | int], value: Any) -> tuple[Steps, Any]:
    """A location also names the members of unions, which are no steps in the data."""
    path = []
    for step in location:
        if step in (
            value if isinstance(value, dict) else range(len(value) if isinstance(value, list) else 0)
        ):
            path.append(step)
            value = value[step]
    return tuple(path), value
