"""Runs one tool's jobs, in that tool's environment, and writes what happened to a file as JSON."""

import importlib
import json
import os
import re
import statistics
import sys
import time
import urllib.request
from itertools import product
from pathlib import Path

FACTS = {"total": 86400, "paid": 40000, "currency": "USD"}
RIGHT, WRONG = "Please pay $46,400.", "Please pay $86,400."
UNLESS_TOLD = [WRONG, RIGHT, "46,?400"]
ADD = "def add(a, b):\n    return a {} b\n"


def script(*replies):
    """Sets the server's next replies. Returns the calls and the bytes since it was last set."""
    body = json.dumps({"script": replies}).encode()
    with urllib.request.urlopen(os.environ["OPENAI_BASE_URL"] + "/script", body) as reply:
        return json.load(reply)


def trial(job, *replies):
    script(*replies)
    start = time.perf_counter()
    try:
        got = repr(job())
    except Exception as error:
        got = f"raises {type(error).__name__}"
    return {"got": got, "seconds": time.perf_counter() - start, **script()}


def overhead(write):
    import openai

    client, times = openai.OpenAI(), ([], [])
    jobs = (
        lambda: write(FACTS),
        lambda: client.chat.completions.create(
            model="bare", messages=[{"role": "user", "content": "Remind."}]
        ),
    )
    names = product("bdfghklm", "aeiou", "lmnr", "aeiou")  # so that no tool can remember a verdict
    script(*(f"Dear {''.join(name).title()},\n\n{RIGHT}" for name in names))
    for _ in range(400):
        for job, taken in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            taken.append(time.perf_counter() - start)
    return statistics.median(times[0]) / statistics.median(times[1])


def streamed(user):
    seen = []
    outcome = trial(lambda: [seen.append(part) for part in user.stream(FACTS)], WRONG, RIGHT)
    text, raised = "".join(seen), outcome["got"].startswith("raises")
    parts = ["the wrong amount"] * ("86,400" in text) + ["the right answer"] * ("46,400" in text)
    return ", then ".join(parts + [outcome["got"]] * raised) or "nothing"


def natural(write):
    """For each whole message, from a model that writes nothing else: whether it was delivered."""

    def delivered(case):
        return trial(lambda: write(case["facts"]).strip() == case["draft"].strip(), case["draft"])["got"]

    cases = json.loads(Path("messages.json").read_text())
    return [(case["right"], delivered(case) == "True") for case in cases]


def main(name, mode, out):
    user = importlib.import_module(f"with_{name}")
    write = user.reminder()
    if mode == "start":
        assert write(FACTS) == RIGHT
        peak = re.search(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())
        found = {"ended": time.time(), "memory": int(peak[1]) / 1024}
    else:
        found = {
            "overhead": overhead(write),
            "reminder": trial(lambda: write(FACTS), WRONG, RIGHT),
            "record": trial(user.record, {"name": "Ada", "age": "old"}, {"name": "Ada", "age": 36}),
            "code": trial(user.code, ADD.format("-"), ADD.format("+")),
            "never right": trial(lambda: write(FACTS), *(f"Please pay ${n},000." for n in (50, 60, 70, 80))),
            "repeats itself": trial(lambda: write(FACTS), WRONG),
            "the check crashes": trial(lambda: write({"total": 86400, "currency": "USD"}), RIGHT),
            "stream": streamed(user),
            "not told": trial(lambda: write(FACTS), UNLESS_TOLD),
            "told": trial(lambda: write({**FACTS, "amount_due": 46400}), UNLESS_TOLD),
            "natural": natural(write),
        }
    Path(out).write_text(json.dumps(found))


if __name__ == "__main__":
    main(*sys.argv[1:])
