"""The first-try pass rate with and without lessons, on tasks that the lessons did not come from."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from benchmarks.real_model import tasks
from lastlook import Gate, use
from lastlook._policy import read_policy
from lastlook_hooks.plugins.lessons import Lessons
from lastlook_hooks.storage.store import Store

POLICY = read_policy(Path(__file__).with_name("policy.yaml"))


def run(task, **options):
    (entry,) = task["verifiers"]
    checked = use(entry["use"], **{key: value for key, value in entry.items() if key != "use"})
    with Gate._of(replace(POLICY, verifiers=(checked,)), critic=None, **options) as gate:
        return gate.run(task["task"], facts=task.get("facts"))


def main():
    for name, make in {"reminders": tasks.reminders, "records": tasks.records}.items():
        with tempfile.TemporaryDirectory() as folder, Store(f"sqlite:///{folder}/store.db") as store:
            measure(name, Lessons()._serve(store), list(make(20, seed=3)), list(make(36, seed=4)))


def measure(name, lessons, taught, held_out):
    with ThreadPoolExecutor(12) as pool:
        list(pool.map(lambda task: run(task, plugins=[lessons]), taught))
        for lesson in lessons.all():
            print(f"  {lesson['seen']}× {lesson['text']}")
        for label, plugins in {"without lessons": [], "with lessons": [lessons]}.items():
            # With no revision nothing is repaired, so these runs teach nothing.
            results = pool.map(
                lambda task, plugins=plugins: run(task, plugins=plugins, max_revisions=0), held_out
            )
            print(
                f"{name}, {label}: {sum(result.accepted for result in results)} of {len(held_out)}",
                flush=True,
            )


if __name__ == "__main__":
    main()
