"""The lines of a JSON invoice."""

from collections.abc import Iterator
from typing import Any

from lastlook_verifiers.invoice._informal import MONEY_IN_A_LINE, line_of
from lastlook_verifiers.invoice._json_values import Path, Values, has_digits, is_percent, name_of
from lastlook_verifiers.invoice._model import Line, Stated
from lastlook_verifiers.invoice._names import Names, says

_MAY_BE_WORDS = ("tax", "tax_rate", "measure", "charge", "discount")  # "tax": "exempt"


def holds_lines(key: str, value: Any, names: Names) -> bool:
    if not isinstance(value, list):
        return False
    role = names.in_the_totals(key)
    roles = {names.in_a_line(name) for item in value[:20] if isinstance(item, dict) for name in item}
    priced = "unit_price" in roles and bool(roles & {"quantity", "measure"}) and role not in ("tax", "paid")
    amounts = bool(roles & MONEY_IN_A_LINE) and not says(key, "schedule")
    return role == "lines" or priced or (role is None and amounts)


def read_lines(items: list[Any], path: Path, values: Values, names: Names) -> list[Line]:
    return [_line(item, (*path, i), values, names) for i, item in enumerate(items) if isinstance(item, dict)]


def _line(item: dict[str, Any], path: Path, values: Values, names: Names) -> Line:
    found: dict[str, Stated] = {}
    parts, exempt = [], False
    for key, value, here in _flat(item, path):
        role = names.in_a_line(key)
        if says(key, "currency"):
            values.currency(value)
        elif isinstance(value, bool):
            exempt |= says(key, "exempt" if value else "taxable")
        elif holds_lines(key, value, names):
            parts += read_lines(value, here, values, names)
        elif role and role != "ignore" and value != "" and (has_digits(value) or role not in _MAY_BE_WORDS):
            role = f"{role}_rate" if role in ("tax", "discount") and is_percent(value) else role
            read = values.money if role in MONEY_IN_A_LINE else values.number
            if number := (values.rate if role.endswith("_rate") else read)(value, here):
                _keep(found, role, number, key)
    line = line_of(name_of(path), " ".join(v for v in item.values() if isinstance(v, str)), found)
    line.parts, line.exempt = parts, exempt
    if not (line.amount or line.price or line.gross or parts):
        values.doubt(f"{line.name} has no price or amount under a known name; name it in `fields`", path)
    return line


def _keep(found: dict[str, Stated], role: str, number: Stated, key: str) -> None:
    """Of a line's "amount" and its "total", the amount comes first."""
    if role == "unit_price" and role in found and "line_total" not in found:  # "rate", then "cost"
        role = "line_total" if says(key, "just_cost") else role
    elif role == "line_total" and role in found:
        if says(key, "total"):
            found["line_net"] = found[role]
        else:
            role = "line_net"
    found[role] = number


def _flat(item: dict[str, Any], path: Path) -> Iterator[tuple[str, Any, Path]]:
    """`{"tax": {"rate": 19}}` is "tax rate", and `{"price": {"amount": 5}}` is "price"."""
    for key, value in item.items():
        if isinstance(value, list) and len(value) == 1 and (says(key, "tax") or says(key, "discount")):
            value, here = value[0], (*path, key, 0)
        else:
            here = (*path, key)
        if not isinstance(value, dict):
            yield key, value, here
            continue
        in_percent = any(str(inner).lower().startswith("percent") for inner in value.values())
        spelt = {"amount": key, "value": f"{key} percent" if in_percent else key}
        for name, inner, deeper in _flat(value, here):
            yield spelt.get(name, f"{key} {name}"), inner, deeper
