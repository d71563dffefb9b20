"""The file in which one process writes down its tests, as they happen."""

from __future__ import annotations

import json
import os
from hashlib import blake2b
from typing import Any


class Journal:
    """It keeps hold of all that it calls, since a test may have patched `os` or `json` when it is called."""

    def __init__(self, path: str, key: str = "") -> None:
        self._file = open(path, "ab", buffering=0)  # noqa: SIM115, PTH123
        self._seal = blake2b(key.encode(), digest_size=12)
        self._encode, self._getpid, self._pid = json.JSONEncoder().encode, os.getpid, os.getpid()

    def write(self, event: str, **fields: Any) -> None:
        """Each line is sealed with all before it, so that writing to the file is not enough to forge one."""
        if self._getpid() == self._pid and not self._file.closed:
            line = self._encode({"event": event, **fields}).encode()
            self._seal.update(line)
            self._file.write(self._seal.hexdigest().encode() + b" " + line + b"\n")

    def finish(self) -> None:
        self.write("finished")
        self._file.close()
