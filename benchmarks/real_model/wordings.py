"""Ways of asking for a revision, each tried once on the same failed first drafts.

The tasks have another seed than those that are reported, so the choice is not fitted to the report.
"""

import json
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.real_model import tasks
from lastlook import Gate
from lastlook._policy import Policy, read_policy
from lastlook._prompts import tagged
from lastlook._writing import conversation, first_request
from lastlook_hooks.apps.evaluation.tasks import read_tasks

# For each: whether the model sees its draft as an earlier turn, and what it is told.
WORDINGS = {
    "no feedback": (False, ""),
    "faults, and keep the rest": (
        True,
        "A check of your answer found these faults:\n{findings}\nGive the whole answer again with these "
        "faults corrected. Change nothing else, and do not mention the check.",
    ),
    "faults, and the task again": (
        True,
        "That answer has faults:\n{findings}\nCorrect them and keep the rest. "
        "Reply with nothing but the new answer to the task:\n{task}",
    ),
    "draft quoted, then faults": (
        False,
        "\n\nThis draft was rejected:\n{draft}\nIts faults:\n{findings}\n"
        "Write the answer without these faults. Keep the rest, and do not mention the draft.",
    ),
    "faults, without the draft": (False, "\n\nAn earlier answer had these faults. Avoid them.\n{findings}"),
}


def trial(task, writer):
    """For each wording, whether its revision was right and accepted; nothing if the first draft passed."""
    (asked,) = first_request(conversation(task.text), task.facts, [], None).messages
    with (
        Gate._of(Policy(task.verifiers), writer=writer, max_revisions=0) as gate,
        Gate(writer=writer) as bare,
    ):
        first = gate.run(task.text, facts=task.facts)
        if first.status != "failed":
            return {}
        outcomes = {}
        for name, (shown, wording) in WORDINGS.items():
            told = wording.format(
                findings=tagged("findings", first.feedback), task=task.text, draft=tagged("draft", first.text)
            )
            again = [asked, {"role": "assistant", "content": first.text}, {"role": "user", "content": told}]
            text = bare.run(again if shown else asked["content"] + told).text
            outcomes[name] = gate.check(text, facts=task.facts).accepted and task.judge({text})[text]
            print(json.dumps([task.id, name, outcomes[name], first.text, first.feedback, text]), flush=True)
        return outcomes


def main():
    writer = read_policy(Path(__file__).with_name("policy.yaml")).models["writer"]
    for name, made in {
        "records": tasks.records(20, seed=2),
        "reminders": tasks.reminders(16, seed=2),
    }.items():
        with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(12) as pool:
            path = Path(folder, "tasks.jsonl")
            path.write_text("\n".join(map(json.dumps, made)), encoding="utf-8")
            rows = [row for row in pool.map(lambda task: trial(task, writer), read_tasks(path)) if row]
        for wording in WORDINGS:
            print(
                f"{name}: {wording}: {sum(row[wording] for row in rows)} of {len(rows)} repaired", flush=True
            )


if __name__ == "__main__":
    main()
