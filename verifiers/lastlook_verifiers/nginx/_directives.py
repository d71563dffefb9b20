"""The tables of directives.toml, which explains them."""

import re
import tomllib
from pathlib import Path
from typing import Any

_TABLES = tomllib.loads(Path(__file__).with_name("directives.toml").read_text("utf-8"))

USUAL = frozenset(_TABLES["usual"].split())
VARIABLES = frozenset(_TABLES["variables"].split())
SECTIONS = frozenset(_TABLES["sections"].split())
WHOLE = frozenset(_TABLES["whole"].split())
TABLES = re.compile(_TABLES["tables"])
DEFINITIONS = re.compile(_TABLES["definitions"])
FAMILIES = re.compile(_TABLES["families"])
ADD_ONS = re.compile(_TABLES["add_ons"])
NEWER: dict[str, dict[str, Any]] = _TABLES["newer"]
NEWER_PARAMETERS: dict[str, dict[str, str]] = _TABLES["newer_parameters"]
INCLUDES: dict[str, str] = _TABLES["includes"]
