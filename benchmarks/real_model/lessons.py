"""The first-try pass rate with and without lessons, on tasks that the lessons did not come from."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from benchmarks.real_model import tasks
from lastlook import Gate, use
from lastlook.host import Policy
from lastlook_hooks.plugins.lessons import Lessons
from lastlook_hooks.storage.store import Store

POLICY = Policy.read(Path(__file__).with_name("policy.yaml"))


def run(task, **options):
    (entry,) = task["verifiers"]
    checked = use(entry["use"], **{key: value for key, value in entry.items() if key != "use"})
    with Gate.from_policy(replace(POLICY, verifiers=(checked,)), critic=None, **options) as gate:
        return gate.run(task["task"], facts=task.get("facts"))


def main():
    for name, make in {"reminders": tasks.reminders, "records": tasks.records}.items():
        with tempfile.TemporaryDirectory() as folder, Store(f"sqlite:///{folder}/store.db") as store:
            measure(name, Lessons()._serve(store), list(make(20, seed=3)), list(make(36, seed=4)))


def measure(name, lessons, taught, held_out):
    # It hears of no run, so it neither learns from these tasks nor leaves a lesson out by lot.
    telling = SimpleNamespace(before_draft=lessons.before_draft)

    def both(task):
        return [run(task, plugins=plugins, max_revisions=0).accepted for plugins in ([], [telling])]

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda task: run(task, plugins=[lessons]), taught))
        for lesson in lessons.all():
            print(f"  {lesson['seen']}× {lesson['text']}", flush=True)
        without, given = map(sum, zip(*pool.map(both, held_out), strict=True))
    print(f"{name}: {without} without lessons and {given} with them, of {len(held_out)}", flush=True)


if __name__ == "__main__":
    main()
