"""`lastlook eval`: run a file of tasks under several strategies, and compare them."""

import argparse
import json
import queue
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from lastlook import BadInput, PolicyError
from lastlook.host import read_text
from lastlook_hooks._extras import MissingExtra
from lastlook_hooks.apps.evaluation import summary
from lastlook_hooks.apps.evaluation.journal import Journal
from lastlook_hooks.apps.evaluation.strategies import STRATEGIES, Outcome, evaluate
from lastlook_hooks.apps.evaluation.tasks import Task, read_tasks
from lastlook_hooks.hosts.cli import ACCEPTED, _inputs
from lastlook_hooks.hosts.cli._terminal import progress_bar


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "tasks", type=Path, metavar="TASKS", help="a JSON Lines file of tasks with their truth"
    )
    _inputs.add_policy(parser)
    parser.add_argument("--strategy", action="append", choices=STRATEGIES, help="only these (default: all)")
    parser.add_argument("--out", type=Path, metavar="F", help="the results file (default: beside TASKS)")
    parser.add_argument("--plot", type=Path, metavar="F", help="the picture (default: beside the results)")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="tasks to run at once")
    _inputs.add_json(parser)


def main(args: argparse.Namespace) -> int:
    policy, tasks = _inputs.policy(args), read_tasks(args.tasks)
    names = [name for name in STRATEGIES if name in (args.strategy or STRATEGIES)]
    if "critic" in names and not policy.models.get("critic"):
        if args.strategy:
            raise PolicyError("the strategy 'critic' needs 'models: {critic: {model: NAME}}'")
        print("The policy has no critic, so that strategy is left out.", file=sys.stderr)
        names.remove("critic")
    if args.jobs < 1:
        raise BadInput("--jobs is at least 1")
    results = args.out or args.tasks.with_suffix(".results.jsonl")
    journal = Journal(results, read_text(Path(policy.source.name)), names)

    waiting = [task for task in tasks if not journal.get(task)]
    with progress_bar("tasks", len(tasks), len(tasks) - len(waiting)) as advance:
        for task, outcomes in _each(waiting, lambda task: evaluate(task, policy, names), args.jobs):
            journal.add(task, outcomes)
            advance()

    rows = [outcomes for outcomes in map(journal.get, tasks) if outcomes]
    found = {name: summary.summarise([row[name] for row in rows]) for name in names}
    if args.json:
        print(json.dumps({name: {k: e._asdict() for k, e in row.items()} for name, row in found.items()}))
    else:
        print(summary.table(found))
    picture = args.plot or results.with_suffix(".png")
    try:
        summary.plot(found, f"{args.tasks.stem}: {len(tasks)} tasks, with 95% intervals", picture)
    except MissingExtra as error:
        print(f"Results: {results}. No plot: {error}", file=sys.stderr)
    else:
        print(f"Results: {results}. Plot: {picture}", file=sys.stderr)
    return ACCEPTED


def _each(
    tasks: Sequence[Task], work: Callable[[Task], dict[str, Outcome]], jobs: int
) -> Iterator[tuple[Task, dict[str, Outcome]]]:
    """Results as they come. The threads are daemons, so that Ctrl-C need not wait for a model."""
    waiting = list(reversed(tasks))
    finished: queue.SimpleQueue[tuple[Task, dict[str, Outcome]] | Exception] = queue.SimpleQueue()

    def serve() -> None:
        while True:
            try:
                task = waiting.pop()
            except IndexError:
                return
            try:
                finished.put((task, work(task)))
            except Exception as error:
                waiting.clear()
                finished.put(error)

    for _ in range(min(jobs, len(tasks))):
        threading.Thread(target=serve, daemon=True).start()
    for _ in tasks:
        item = finished.get()
        if isinstance(item, Exception):
            raise item
        yield item
