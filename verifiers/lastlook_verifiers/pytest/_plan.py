"""The verifier's options, once they are checked."""

from dataclasses import dataclass
from pathlib import Path

from lastlook_verifiers.pytest._hidden import Hidden


@dataclass(frozen=True, kw_only=True)
class Plan:
    project: Path
    targets: list[str]
    hidden: Hidden
    python: str | None
    args: list[str]
    select: list[str]
    env: dict[str, str]
    coverage: bool | None
    changed: list[str]
