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
    def one(make):
        with tempfile.TemporaryDirectory() as folder, Store(f"sqlite:///{folder}/store.db") as store:
            measure(make.__name__, Lessons()._serve(store), make(12, seed=3), make(36, seed=4))

    with ThreadPoolExecutor() as pool:
        list(pool.map(one, [tasks.reminders, tasks.records]))


def measure(name, lessons, taught, held_out):
    # It hears of no run, so it neither learns from these tasks nor leaves a lesson out by lot.
    telling = SimpleNamespace(before_draft=lessons.before_draft)

    def both(task):
        return [run(task, plugins=plugins, max_revisions=0).accepted for plugins in ([], [telling])]

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda task: run(task, plugins=[lessons]), taught))
        for lesson in lessons.all():
            print(f"{name}: {lesson['seen']}× {lesson['text']}", flush=True)
        without = given = 0
        for count, (plain, told) in enumerate(pool.map(both, held_out), 1):
            without, given = without + plain, given + told
            print(f"{name}: {without} without lessons and {given} with them, of {count}", flush=True)


if __name__ == "__main__":
    main()
