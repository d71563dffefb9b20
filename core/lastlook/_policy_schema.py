"""A JSON Schema of the policy file, for editors, with the options of all that is installed."""

import inspect
from typing import Any

from pydantic import ConfigDict, Field, create_model
from pydantic.json_schema import GenerateJsonSchema

from lastlook import _registry
from lastlook._policy import ROLES, Model, Rules, Terms, hosts_settings, use


class _Lenient(GenerateJsonSchema):
    def handle_invalid_for_json_schema(self, schema: Any, error_info: str) -> dict[str, Any]:
        return {"not": {}}  # a class or a function, which only Python can pass

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def function_before_schema(self, schema: Any) -> dict[str, Any]:
        inner = super().function_before_schema(schema)
        return {"anyOf": [inner, inner["items"]]} if "items" in inner else inner  # `Several`


def policy_schema() -> dict[str, Any]:
    definitions: dict[str, Any] = {}

    def properties(model: Any) -> dict[str, Any]:
        schema = model.model_json_schema(schema_generator=_Lenient)
        definitions.update(schema.pop("$defs", {}))
        return schema  # type: ignore[no-any-return]

    def entries(kind: _registry.Kind, common: dict[str, Any]) -> dict[str, Any]:
        cases = []
        for name in _registry.installed(kind):
            try:
                options = properties(_options(_registry.find(kind, use(name))))
            except Exception:  # a broken package breaks nobody else
                continue
            options["properties"] = {**dict.fromkeys(["use", *common], True), **options["properties"]}
            cases.append({"if": {"properties": {"use": {"const": name}}}, "then": options})
        named = {"type": "string", "examples": list(_registry.installed(kind))}
        entry = {"type": "object", "required": ["use"], "properties": {"use": named, **common}}
        return {"type": "array", "items": {"anyOf": [named, {**entry, "allOf": cases or [{}]}]}}

    definitions["Model"] = properties(Model)
    model = [{"type": "string"}, {"$ref": "#/$defs/Model"}]
    roles: dict[str, Any] = {role: {"anyOf": model} for role in ROLES}
    roles["critic"] = roles["writer"] = {"anyOf": [*model, {"type": "array", "items": {"anyOf": model}}]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "lastlook policy",
        "type": "object",
        "additionalProperties": False,
        "properties": {
            "verifiers": entries("verifier", properties(Terms)["properties"]),
            "plugins": entries("plugin", {}),
            "models": {"type": "object", "additionalProperties": False, "properties": roles},
            **properties(Rules)["properties"],
            **{key: one for host in hosts_settings() for key, one in properties(host)["properties"].items()},
        },
        "$defs": definitions,
    }


def _options(factory: Any) -> Any:
    known = _registry.parameters(factory) if callable(factory) else {}
    named = [p for p in known.values() if p.kind is not p.VAR_KEYWORD]
    # By alias, since an option such as `schema` would shadow a method of the model.
    fields: dict[str, Any] = {
        f"option_{p.name}": (p.annotation, Field(... if p.default is p.empty else p.default, alias=p.name))
        for p in named
    }
    config = ConfigDict(arbitrary_types_allowed=True, extra="forbid" if len(named) == len(known) else "allow")
    summary = (inspect.getdoc(factory) or "").partition("\n\n")[0]
    return create_model("Options", __config__=config, __doc__=summary, **fields)
