"""How Compose lays one file, or one service, over another."""

from typing import Any

from lastlook_verifiers.compose._nodes import text_at

_REPLACED = {"command", "entrypoint", "test"}
_PAIRS = {"environment", "labels", "args", "annotations", "sysctls", "extra_hosts", "additional_contexts"}
_ONE_OR_MANY = {"dns", "dns_search", "env_file", "label_file", "tmpfs"}


def merge(below: Any, above: Any, key: str = "") -> Any:
    if above is None and isinstance(below, dict | list):
        return below
    if key in _REPLACED and not isinstance(above, dict):
        return above
    if type(below) is not type(above) or key in _ONE_OR_MANY:
        below, above = _long_form(below, key), _long_form(above, key)
    if isinstance(below, list) and isinstance(above, list):
        present = set(map(repr, below))
        return below + [item for item in above if repr(item) not in present]
    if not (isinstance(below, dict) and isinstance(above, dict)):
        return above
    merged = dict(below)
    for name, value in above.items():
        earlier = merged.pop(name, None)
        tagged = getattr(name, "tag", "") in ("!reset", "!override")
        merged[name] = value if tagged or earlier is None else merge(earlier, value, name)
    return merged


def without_resets(node: Any) -> Any:
    if not isinstance(node, dict):
        return node
    return {key: without_resets(value) for key, value in node.items() if getattr(key, "tag", "") != "!reset"}


def _long_form(value: Any, key: str) -> Any:
    if isinstance(value, str):
        return {"context": value} if key == "build" else [value] if key in _ONE_OR_MANY else value
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        return value
    if key == "depends_on":
        return {name: {"condition": "service_started"} for name in value}
    if key in ("networks", "models"):
        return dict.fromkeys(value)
    if key in _PAIRS:
        return dict(_pair(item, ":" if key == "extra_hosts" and "=" not in item else "=") for item in value)
    return value


def _pair(item: str, sign: str) -> tuple[str, str | None]:
    name, found, rest = item.partition(sign)
    value = text_at(rest, getattr(item, "line", 0))
    value.written = getattr(item, "written", None)
    return text_at(name, value.line), value if found else None
