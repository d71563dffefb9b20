"""What is known of the work. docs/verifiers/changes.md describes each field."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Check = Mapping[str, Any]


@dataclass(frozen=True)
class Record:
    files: Mapping[str, str]
    earlier_files: Sequence[str] = ()
    unchanged_files: Sequence[str] | None = None
    tests_added: int | None = None
    earlier_tests_added: int = 0
    tests_grew: bool = False
    checks: Mapping[str, Check] = field(default_factory=dict)
