"""A draft of any size for each reader, and a way to check it in a process that may use 1 GB."""

import json
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from lastlook import Gate, use

FACTS = {"total": 86400, "paid": 40000, "currency": "USD", "sources": [{"content": "Refunds take 5 days."}]}
USUAL = 100
"""Sentences, rows or services."""
AWKWARD = [
    "1,",
    "$1 ",
    "(",
    "[",
    "{",
    '"',
    "`",
    "```\n",
    "| ",
    "<b>",
    "<",
    "1 + ",
    "= 1 ",
    "- ",
    "a: ",
    " ",
    "\n",
    "一万",
]


def _invoice(count):
    lines = [{"description": f"Item {n}", "quantity": 2, "unit_price": 5, "amount": 10} for n in range(count)]
    return json.dumps({"currency": "USD", "lines": lines, "total": 10 * count})


DRAFTS = {
    "arithmetic": lambda count: "We have received $40,000, so please pay $46,400.\n" * count,
    "compose": lambda count: "services:\n" + "".join(f"  s{n}:\n    image: nginx\n" for n in range(count)),
    "email": lambda count: "Dear Ada,\n\n" + "We look forward to hearing from you.\n" * count,
    "equations": lambda count: "".join(f"Then {n} × 14 = {n * 14}.\n" for n in range(count)),
    "invoice": _invoice,
    "schema": lambda count: f"Here:\n```json\n{_invoice(count)}\n```",
    "sources": lambda count: "Refunds take 5 days [1]. " * count,
    "table": lambda count: "".join(f"Shop{n} had revenue of {n + 7}.\n" for n in range(count)),
}


def gate(name, folder, rows=USUAL):
    (table := Path(folder, "table.csv")).write_text(
        "shop,revenue\n" + "".join(f"Shop{n},{n + 7}\n" for n in range(rows))
    )
    options = {
        "arithmetic": {"rules": ["amount = total - paid"]},
        "schema": {"schema": {"properties": {"lines": {"items": {"required": ["amount"]}}}}},
        "table": {"file": table},
    }
    return Gate(use(name, **options.get(name, {})))


def seconds(job):
    times = []
    for _ in range(3):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return max(min(times), 1e-4)


def _usual(name):
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    found = []
    for count in (USUAL, 10 * USUAL):
        with tempfile.TemporaryDirectory() as folder, gate(name, folder, 10 * count) as checker:
            look = partial(checker.check, DRAFTS[name](count), facts=FACTS)
            found.append((look().status, seconds(look)))
    return found


def under_the_cap(name):
    """The status and the seconds, at the usual size and at ten times that."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_usual, name).result()
