"""`run` on 50 reminders with the default settings. Each result is added to reminders.jsonl, beside this file.

`lastlook eval` starts from a draft that was written with no brief, so it cannot show a brief's worth.
"""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.real_model import tasks
from lastlook import Gate, use
from lastlook.host import Policy
from tests.data import read_lines

HERE = Path(__file__).parent
RESULTS = HERE / "reminders.jsonl"


def attempt(task, writer):
    with Gate(use("arithmetic", rules=task["verifiers"][0]["rules"]), writer=writer) as gate:
        result = gate.run(task["task"], facts=task["facts"])
    truth = task["truth"]
    is_right = all(re.search(one, result.text) for one in truth["matches"])
    return {
        "id": task["id"],
        "facts": task["facts"],
        "status": result.status,
        "right": is_right and not any(re.search(one, result.text) for one in truth["excludes"]),
        "calls": result.usage.model_calls,
        "tokens": result.usage.tokens,
        "drafts": [one.text for one in result.attempts],
        "reason": result.reason,
    }


def main():
    """Delete the results to run it afresh."""
    writer = Policy.read(HERE / "policy.yaml").models["writer"]
    with RESULTS.open("a", encoding="utf-8", buffering=1) as results, ThreadPoolExecutor(12) as pool:
        done = {row["id"] for row in read_lines(RESULTS)}
        left = (task for task in tasks.reminders(50, seed=1) if task["id"] not in done)
        for row in pool.map(lambda task: attempt(task, writer), left):
            results.write(json.dumps(row, ensure_ascii=False) + "\n")
    rows = read_lines(RESULTS)
    verified = [row["right"] for row in rows if row["status"] == "verified"]
    print(f"of {len(rows)}: {sum(verified)} right and verified, {verified.count(False)} wrong and verified")
    print(f"calls for each: {sum(row['calls'] for row in rows) / len(rows):.2f}")


if __name__ == "__main__":
    main()
