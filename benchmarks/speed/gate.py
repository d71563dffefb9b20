"""A check of a 2 KB email beside a bare `openai` call, beside importing `openai`, and at larger sizes."""

import json
import subprocess
import sys
import tempfile
from functools import partial
from itertools import cycle, product
from pathlib import Path

import openai

from benchmarks.timing import medians
from lastlook import Gate
from lastlook.testing import ScriptedModel

POLICY = 'verifiers:\n  - use: arithmetic\n    rules: ["amount = total - paid"]\n'
FACTS = {"total": 86400, "paid": 40000, "currency": "USD"}
EMAIL = (
    "Subject: Invoice INV-2041\n\nDear customer,\n\nInvoice INV-2041 of 3 November 2026 totals $86,400. "
    "Thank you for your payment of $40,000. Please pay the remaining $46,400 by 15 January 2027.\n\n"
    + "If your records differ from ours, or you have sent the money in the last few days, let us know and "
    "we will look into it at once. We value your custom and hope to work with you again next year.\n\n"
    * 9
    + "Kind regards,\nAccounts, +1 202 555 0143\n"
)


def fresh(text):
    """The same text to another person each time, since a draft that was just read is not read again."""
    names = ("".join(letters).title() for letters in cycle(product("bdfg", "aeiou", "lmnr", "aeiou")))
    return lambda *_: text.replace("customer", next(names), 1)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        ScriptedModel(EMAIL).serve() as url,
        ScriptedModel(fresh("Dear customer,\n\nPlease pay $46,400.")).serve() as short,
    ):
        files = {"lastlook.yaml": POLICY, "facts.json": json.dumps(FACTS), "email.txt": EMAIL}
        for name, text in files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        gate = Gate.from_policy(Path(folder, "lastlook.yaml"))

        def checking(text):
            draft = fresh(text)
            return lambda: gate.check(draft(), facts=FACTS).status

        client = openai.OpenAI(base_url=url, api_key="none")
        call = partial(client.chat.completions.create, model="m", messages=[{"role": "user", "content": "a"}])
        _compare(medians({f"warm check of {len(EMAIL):,} bytes": checking(EMAIL), "bare call": call}, 500))

        with Gate.from_policy(
            Path(folder, "lastlook.yaml"), writer={"model": "m", "base_url": short}
        ) as whole:
            bare = openai.OpenAI(base_url=short, api_key="none").chat.completions.create
            attempt = {"an attempt": lambda: whole.run("Remind.", facts=FACTS).answer}
            _compare(medians(attempt | {"bare call": partial(bare, **call.keywords)}, 500))

        run = partial(subprocess.run, cwd=folder, capture_output=True)
        print("the email is", checking(EMAIL)())
        command = [Path(sys.executable).with_name("lastlook"), "check", "email.txt", "--facts", "facts.json"]
        importing = [sys.executable, "-c", "import openai"]
        _compare(
            medians({"lastlook check": partial(run, command), "import openai": partial(run, importing)}, 15)
        )

        sizes = medians({copies: checking(EMAIL * copies) for copies in (5, 25, 125)}, 3)
        for copies, seconds in sizes.items():
            print(f"{len(EMAIL) * copies:>9,} bytes: {seconds / copies * 1000:.2f} ms for each 2 KB")


def _compare(seconds):
    (ours, our_time), (theirs, their_time) = seconds.items()
    ratio = our_time / their_time
    print(f"{ours}: {our_time * 1000:.2f} ms; {theirs}: {their_time * 1000:.2f} ms; ratio {ratio:.2f}")
