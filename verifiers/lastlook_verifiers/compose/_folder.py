"""The project's folder. A draft chooses the paths, so only files inside the project are read."""

import io
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from lastlook import CannotCheck, Draft
from lastlook_verifiers.compose._nodes import MOST_CHARACTERS
from lastlook_verifiers.compose._variables import UNKNOWN, Interpolation, Malformed, Variables

# On the deployment's machine, or on a server.
_ELSEWHERE = re.compile(r"[/~\\]|[A-Za-z]:[\\/]|[a-z][\w+-]*://|git@|github\.com/")


@dataclass(frozen=True)
class Folder:
    root: Path | None
    here: Path = Path()
    """Where relative paths start, from the root."""

    @classmethod
    def of(cls, project: Path | None, draft: Draft) -> Self:
        if project is None:
            return cls(None)
        root = project.resolve()
        if draft.file and draft.workspace:
            parent = (draft.workspace / draft.file).parent.resolve()
            if parent.is_relative_to(root):
                return cls(root, parent.relative_to(root))
        return cls(root)

    def below(self, path: str | Path) -> "Folder":
        return Folder(self.root, self.here / path)

    def _path(self, name: str) -> Path | None:
        if self.root is None or UNKNOWN in name or _ELSEWHERE.match(name):
            return None
        return self.root / self.here / name

    def has(self, name: str, *, folder: bool = False) -> bool | None:
        """Whether there is such a file, or such a folder. None if that cannot be known."""
        try:
            return (path.is_dir() if folder else path.is_file()) if (path := self._path(name)) else None
        except OSError:
            return None

    def read(self, name: str) -> str | None:
        path = self._path(name)
        with suppress(OSError):
            if path and self.root and path.is_file() and path.resolve().is_relative_to(self.root):
                with path.open(encoding="utf-8-sig", errors="replace") as file:
                    return file.read(MOST_CHARACTERS + 1)
        return None

    def variables(self, given: Mapping[str, str] | None) -> Variables:
        """Those given, over those in `.env`."""
        variables = Variables(given or {}, complete=given is not None or self.root is not None)
        path = self._path(".env")
        if not path or not path.is_file():
            return variables
        try:
            saved = read_env(path.read_text("utf-8-sig"), variables)
        except (Malformed, OSError, UnicodeError) as error:
            raise CannotCheck(f"{path} cannot be read: {error}") from None
        return Variables({**saved, **variables.values}, complete=True)


def read_env(text: str, outer: Variables) -> dict[str, str]:
    """The variables of an env file. Its values may use `outer`, and those set above them."""
    # Not dotenv_values: that takes variables from our own environment.
    from dotenv.parser import parse_stream

    values: dict[str, str] = {}
    visible = dict(outer.values)
    for entry in parse_stream(io.StringIO(re.sub(r"(?m)^([\w.-]+)[ \t]*:(?=\s)", r"\1=", text))):
        written = entry.original.string
        line = entry.original.line + written[: -len(written.lstrip())].count("\n")
        value = entry.value
        if entry.error:
            raise Malformed(f"line {line} is not NAME=value")
        if entry.key is None:
            continue
        if value is None:
            value = outer.get(entry.key)
        elif not written.partition("=")[2].lstrip().startswith("'"):
            try:
                value = Interpolation(Variables(visible, outer.complete)).expand(value.replace("\\$", "$$"))
            except Malformed:
                raise Malformed(f"line {line} has a `${{` that is no variable") from None
        if value is not None:
            if len(value) > MOST_CHARACTERS:
                raise Malformed(f"line {line} is longer than {MOST_CHARACTERS:,} characters")
            values[entry.key] = value
            if entry.key not in outer.values:
                visible[entry.key] = value
    return values
