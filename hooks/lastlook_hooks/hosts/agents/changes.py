"""What differs between two snapshots. Paths start at the workspace's root."""

import re
from collections import defaultdict
from functools import cache, cached_property
from typing import NamedTuple

from lastlook_hooks.hosts.agents.workspace import Workspace

_HUNK = re.compile(r"@@ \S+ \+(\d+)")


class Lines(NamedTuple):
    added: dict[int, str]
    """By their number in the new file."""
    removed: list[str]


class Changes:
    def __init__(self, here: Workspace, old: str, new: str) -> None:
        self.here, self.old, self.new = here, old, new
        self.files = here.snapshots.changes(old, new)
        self._read = cache(here.snapshots.read)

    @cached_property
    def old_files(self) -> set[str]:
        return set(self.here.snapshots.files(self.old))

    def texts(self, name: str) -> tuple[str, str]:
        """A file before and after. It is empty where it does not exist."""
        old, new = (self._read(tree, name) or b"" for tree in (self.old, self.new))
        return old.decode("utf-8-sig", "surrogateescape"), new.decode("utf-8-sig", "surrogateescape")

    @cached_property
    def lines(self) -> dict[str, Lines]:
        """For each text file. One that was only renamed has none."""
        files: dict[str, Lines] = defaultdict(lambda: Lines({}, []))
        name, number = "", None
        for line in self.here.snapshots.patch(self.old, self.new).split("\n"):
            if line.startswith("diff "):
                number = None
            elif hunk := _HUNK.match(line):
                number = int(hunk[1])
            elif number is None:
                name = line[6:].rstrip("\t") if line.startswith(("--- a/", "+++ b/")) else name
            elif line.startswith("+"):
                files[name].added[number] = line[1:]
                number += 1
            elif line.startswith("-"):
                files[name].removed.append(line[1:])
        return dict(files)
