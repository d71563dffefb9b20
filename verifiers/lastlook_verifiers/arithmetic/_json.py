"""JSON in a draft, written out as labelled lines so that it is read as prose is."""

from decimal import Decimal

from lastlook import Draft
from lastlook_verifiers.arithmetic._names import meaning_of, spoken
from lastlook_verifiers.reading import Span
from lastlook_verifiers.reading.characters import Changed
from lastlook_verifiers.reading.structured import Data, Node, find_json


def as_prose(draft: Draft) -> Changed | None:
    """None if the draft holds no JSON object."""
    found = [one for one in find_json(draft) if isinstance(one, Data)] if '":' in draft.text else []
    changes: list[tuple[int, int, str]] = []
    for data in found:
        done = data.span[0]
        for span, label, shown in _values(data.root, "", ""):
            changes += [
                (done, span[0], f"\n\n{label}"),
                *([] if draft.text[slice(*span)] == shown else [(*span, shown)]),
            ]
            done = span[1]
        changes.append((done, data.span[1], "\n\n"))
    return Changed(draft.text, changes) if changes else None


def _values(node: Node, key: str, about: str) -> list[tuple[Span, str, str]]:
    """Each value that can speak of money: its place, the words to put before it, and its own."""
    if isinstance(node.value, dict | list):
        fields = node.value if isinstance(node.value, dict) else {}
        units = {name: meaning_of(name).unit for name in fields}
        names = [
            str(fields[name])
            for name in fields
            if units[name] == "id" and isinstance(fields[name], str | int)
        ]
        about = " ".join(names[:1]) if key and names else about
        found = []
        for step, (_, child) in node.children.items():
            inner = str(step) if fields and not (key and meaning_of(str(step)).words == {"value"}) else key
            found += _values(child, inner, about)
        return found
    meaning, value = meaning_of(key), node.value
    if meaning.unit == "currency":
        return [(node.span, "Amounts in ", f"{value}.".upper())]
    if meaning.unit != "money" or value is None:
        return []
    if isinstance(value, str) and not meaning.role:
        return [(node.span, "", value)]
    shown = (
        f"{value:f}"
        if isinstance(value, Decimal)
        else {True: "yes", False: "no"}[value]
        if isinstance(value, bool)
        else str(value)
    )
    return [(node.span, f"{about} {spoken(key).lower()}: ".lstrip(), shown)]
