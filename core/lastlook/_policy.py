"""The settings of a gate. A policy file and `Gate(...)` fill in the same models."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from importlib import metadata
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
)
from pydantic.json_schema import SkipJsonSchema

from lastlook._errors import BadInput, PolicyError, suggest
from lastlook._files import Place, parse_yaml, read_text
from lastlook._records import Severity
from lastlook._rules import MAX_REVISIONS

_Item = TypeVar("_Item")
Several = Annotated[
    tuple[_Item, ...], BeforeValidator(lambda given: given if isinstance(given, list | tuple) else [given])
]
"""A list, or one item without the brackets."""


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, hide_input_in_errors=True)

    @classmethod
    def read(cls, path: Path) -> Self:
        """From a YAML file. A PolicyError gives the line, and the nearest known key."""
        document, lines = parse_yaml(read_text(path), str(path), Decimal)
        return validate(cls, document or {}, Source(path.absolute().parent, str(path), lines))


class Model(Settings):
    """A model behind an OpenAI-compatible endpoint."""

    model: str = Field(min_length=1)
    base_url: str | None = Field(default=None, repr=False, description="Defaults to OPENAI_BASE_URL.")
    api_key_env: str = Field(
        default="OPENAI_API_KEY", description="The environment variable that holds the key."
    )
    api_key: SkipJsonSchema[SecretStr | None] = None
    headers_env: dict[str, str] = Field(
        default={}, description="More headers, each with the environment variable that holds its value."
    )
    client: SkipJsonSchema[Any] = Field(default=None, repr=False)
    """The user's own `openai` client, in place of the address, the key and the headers."""
    temperature: float | None = Field(default=None, ge=0)
    max_tokens: int | None = Field(default=None, gt=0, description="The longest reply.")
    timeout: float = Field(default=120, gt=0, description="Seconds for one call.")
    extra: dict[str, Any] = Field(
        default={}, description="More fields for the request's body, such as `seed`."
    )

    @field_validator("client")
    @classmethod
    def _is_a_client(cls, client: Any) -> Any:
        if client is not None and not hasattr(client, "post"):
            raise ValueError("this is a client of the `openai` package, which only Python can pass")
        return client


class Easy(Settings):
    """Which requests need no critic. One rule that fits is enough, as is the word of `models.triage`."""

    max_chars: int = Field(default=0, ge=0, description="Tasks of at most this length.")
    matches: Several[re.Pattern[str]] = Field(
        default=(), description="Tasks in which one of these patterns is found."
    )


class Review(Settings):
    """How the critic works."""

    severity: Severity = Field(default="error", description="The least severity that causes a revision.")
    scores: bool = Field(default=False, description="Also ask for a score for each criterion.")
    votes: int | None = Field(
        default=None, gt=0, description="Clean reviews that a panel needs. Default: most."
    )
    context_tokens: int = Field(
        default=4000, gt=0, description="The budget for sources, the conversation and notes."
    )
    cache: bool = Field(default=True, description="Answer an identical review from memory.")
    skip: Easy | None = None


class Limits(Settings):
    """The engine's further settings for one verifier."""

    timeout: float | None = Field(default=None, gt=0, description="Seconds until it counts as hung.")


class Terms(Settings):
    """The engine's keys in a verifier's entry."""

    id: str | None = Field(default=None, description="Tells two uses of one verifier apart.")
    optional: bool = Field(default=False, description="A draft with nothing for it to check is no failure.")
    strict: bool = Field(default=False, description="What it is unsure of is a failure.")
    files: Several[str] = Field(default=(), description="Check these workspace files (globs), not the text.")
    when: Several[str] = Field(default=(), description="Run only if one of these paths (globs) changed.")
    gate: Limits | None = None


class Rules(Settings):
    """The keys of a policy that are plain values."""

    criteria: Several[str] = Field(
        default=(), description="What the critic judges, after the verifiers have passed."
    )
    max_revisions: int = Field(default=MAX_REVISIONS, ge=0, le=100)
    revision: Literal["amend", "afresh"] = Field(
        default="amend",
        description="`afresh`: the reviser gets the findings and not the draft, which small models copy.",
    )
    deadline: float | None = Field(default=None, gt=0, description="Seconds for a whole run.")
    budget: int | None = Field(
        default=None, gt=0, description="Tokens after which no further model call starts."
    )
    exhaustive: bool = Field(default=False, description="Run slow verifiers even after a check has failed.")
    fix: bool = Field(default=False, description="Apply mechanical fixes, and check the new text.")
    accept: Several[Literal["verified", "reviewed", "unchecked"]] = Field(
        default=("verified", "reviewed"), min_length=1, description="The statuses that may go out."
    )
    system: str | None = Field(
        default=None, description="The writer's system prompt, where the task has none."
    )
    notice: bool | str = Field(
        default=False, description="List open findings below a failed text; text is the heading."
    )
    review: Review | None = None


ROLES = ("writer", "reviser", "critic", "triage", "embedder")


@dataclass(frozen=True)
class Source:
    """Where settings came from, so that an error can give the line and a path can be resolved."""

    folder: Path = field(default_factory=Path.cwd)
    name: str = ""
    lines: Mapping[Place, int] = field(default_factory=dict)
    place: Place = ()

    def within(self, *place: str | int) -> "Source":
        return Source(self.folder, self.name, self.lines, (*self.place, *place))

    def error(self, message: str, *place: str | int) -> PolicyError:
        whole = (*self.place, *place)
        line = next((self.lines[whole[:n]] for n in range(len(whole), 0, -1) if whole[:n] in self.lines), 1)
        return PolicyError(f"{self.name}:{line}: {message}" if self.name else message)


@dataclass(frozen=True)
class Use:
    """A verifier or a plugin, by name or by its factory, with its options."""

    target: str | Callable[..., Any]
    options: Mapping[str, Any]
    source: Source = field(default_factory=Source, repr=False)


def use(name: str | Callable[..., Any], /, **options: Any) -> Use:
    """Name a verifier or a plugin for `Gate(...)`, as an entry of a policy would."""
    return Use(name, options)


_Settings = TypeVar("_Settings", bound=BaseModel)


def validate(model: type[_Settings], given: Any, source: Source) -> _Settings:
    """Fill in a settings model, or raise a PolicyError with the line and the nearest name."""
    try:
        return model.model_validate(given)
    except ValidationError as invalid:
        error = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
        place = error["loc"]
        if error["type"] == "extra_forbidden":
            hint = suggest(str(place[-1]), _keys(model, place[:-1]))
            raise source.error(f"unknown key '{place[-1]}'; {hint}", *place) from None
        path = ".".join(map(str, (*source.place, *place)))
        raise source.error(f"{path}: {error['msg']}", *place) from None


def _keys(model: type[BaseModel], place: Place) -> list[str]:
    for key in place:
        annotation = model.model_fields[str(key)].annotation
        kinds = (annotation, *get_args(annotation))
        model = next(kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseModel))
    return list(model.model_fields)


@dataclass(frozen=True)
class Policy:
    """A policy as read, with nothing imported or started yet."""

    verifiers: tuple[Use, ...] = ()
    plugins: tuple[Use, ...] = ()
    models: Mapping[str, Any] = field(default_factory=dict)
    rules: Rules = field(default_factory=Rules)
    source: Source = field(default_factory=Source)
    _others: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> "Policy":
        try:
            text = read_text(Path(path))
        except BadInput as error:
            raise PolicyError(str(error)) from None
        return cls.parse(text, str(path), Path(path).absolute().parent)

    @classmethod
    def parse(cls, text: str, name: str, folder: Path) -> "Policy":
        try:
            document, lines = parse_yaml(text, name, float)
        except BadInput as error:
            raise PolicyError(str(error)) from None
        source, own = Source(folder, name, lines), ["verifiers", "plugins", "models", *Rules.model_fields]
        hosts = [] if isinstance(document, dict) and document.keys() <= {*own} else hosts_settings()
        known = [*own, *(key for model in hosts for key in model.model_fields)]
        given = {key: value for key, value in _section(document, known, source).items() if value is not None}
        models = _section(given.pop("models", {}), ROLES, source.within("models"))
        for place in lines:
            if place[0] == "models" and place[-1] == "api_key":
                raise source.error(
                    "keys do not belong in a policy; name a variable with 'api_key_env'", *place
                )
        verifiers, plugins = (entries(given.pop(key, []), source.within(key)) for key in own[:2])
        others = {key: given.pop(key) for key in list(given) if key not in own}
        policy = cls(verifiers, plugins, models, validate(Rules, given, source), source, others)
        for model in hosts:
            policy.settings(model)
        return policy

    def settings(self, model: type[_Settings]) -> _Settings:
        """A host's own keys. It declares their model by an entry point in `lastlook.settings`."""
        given = {key: value for key, value in self._others.items() if key in model.model_fields}
        return validate(model, given, self.source) if given else model.model_construct()

    @staticmethod
    def schema() -> dict[str, Any]:
        """A JSON Schema of the file, for editors, with the options of all that is installed."""
        from lastlook._policy_schema import policy_schema

        return policy_schema()


def hosts_settings() -> list[type[BaseModel]]:
    return [point.load() for point in metadata.entry_points(group="lastlook.settings")]


def _section(given: Any, known: list[str] | tuple[str, ...], source: Source) -> dict[str, Any]:
    if not isinstance(given, dict):
        raise source.error(f"expected keys such as '{known[0]}:'")
    for key in given:
        if key not in known:
            raise source.error(f"unknown key '{key}'; {suggest(key, known)}", key)
    return given


def entries(given: Any, source: Source) -> tuple[Use, ...]:
    if not isinstance(given, list):
        raise source.error(f"'{source.place[-1]}' is a list of entries such as '- use: NAME'")
    listed = []
    for index, entry in enumerate(given):
        options = dict(entry) if isinstance(entry, dict) else {"use": entry}
        name = options.pop("use", None)
        if not isinstance(name, str):
            raise source.error("this entry needs 'use: NAME'", index)
        listed.append(Use(name, options, source.within(index)))
    return tuple(listed)
