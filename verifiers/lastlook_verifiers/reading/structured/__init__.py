"""The one reader of JSON and YAML. Every part keeps its place in the text, and nothing is repaired.

`find_json` finds the JSON in an answer, however it is wrapped. `parse_json` and `parse_yaml` read a text
that holds nothing else. Each gives `Data`, or `Broken` with the reason. Repeated keys, NaN, more than 100
levels, and numbers past 1,000 digits or 1e308 are broken.
"""

from lastlook_verifiers.reading.structured._answer import find_json
from lastlook_verifiers.reading.structured._data import Broken, Data, Node, Steps, path_text, pieces
from lastlook_verifiers.reading.structured._ending import unread_ending
from lastlook_verifiers.reading.structured._json import parse_json
from lastlook_verifiers.reading.structured._yaml import parse_yaml

__all__ = [
    "Broken", "Data", "Node", "Steps", "find_json", "parse_json", "parse_yaml", "path_text", "pieces",
    "unread_ending",
]  # fmt: skip
