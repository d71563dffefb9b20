"""Runs queries that a model wrote, and that are therefore not to be trusted."""

import json
import re
import subprocess
import sys
from math import isfinite
from pathlib import Path

from lastlook_verifiers.table._data import Data

Answer = float | str
"""The one number that a query gives, or why it gives none."""

SECONDS_FOR_ALL = 12
_QUOTED = re.compile(r"'[^']*'|\"([^\"]*)\"")


def run(data: Data, queries: list[str], given: dict[str, float]) -> dict[str, Answer]:
    """`given` has the values of the parameters that they may use."""
    queries = list(dict.fromkeys(queries))
    if not queries:
        return {}
    database = data.database.serialize()
    request = json.dumps([[_strictly_quoted(sql), given] for sql in queries]).encode() + b"\n" + database
    command = [sys.executable, "-I", "-S", str(Path(__file__).with_name("_runner.py")), str(len(database))]
    try:
        output = subprocess.run(command, input=request, capture_output=True, timeout=SECONDS_FOR_ALL).stdout
    except subprocess.TimeoutExpired as late:
        output = late.stdout or b""
    answers: dict[str, Answer] = dict.fromkeys(queries, "it was not run within the limits on time and memory")
    for sql, result in zip(queries, map(json.loads, output.split(b"\n")[:-1]), strict=False):
        answers[sql] = result.get("problem") or (
            result["value"] if isfinite(result["value"]) else "it overflows"
        )
    return answers


def _strictly_quoted(sql: str) -> str:
    """In double quotes, SQLite takes a misspelt column for text, whose sum is 0. In backticks, it refuses."""
    return _QUOTED.sub(
        lambda match: match[0] if match[1] is None else f"`{match[1].replace('`', '``')}`", sql
    )
