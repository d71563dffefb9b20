"""Write the task files, and run `lastlook eval` on them. An interrupted run resumes."""

import argparse
import json
from pathlib import Path

from benchmarks.real_model import tasks
from lastlook_hooks.hosts import cli
from tests import data

SETS = {
    "reminders": lambda folder: tasks.reminders(50, seed=1),
    "records": lambda folder: tasks.records(50, seed=1),
    "humaneval": lambda folder: tasks.functions(30, folder),
}

parser = argparse.ArgumentParser(prog="python -m benchmarks.real_model")
parser.add_argument("sets", nargs="*", metavar="SET", help=f"of {', '.join(SETS)} (default: all)")
parser.add_argument("--folder", type=Path, default=data.ROOT / "build" / "real-model")
args = parser.parse_args()

args.folder.mkdir(parents=True, exist_ok=True)
for name in args.sets or SETS:
    path = args.folder / f"{name}.jsonl"
    path.write_text("".join(json.dumps(task) + "\n" for task in SETS[name](args.folder)), encoding="utf-8")
    print(f"\n## {name}\n", flush=True)
    policy = Path(__file__).with_name("policy.yaml")
    if code := cli.main(["eval", str(path), "--policy", str(policy), "--jobs", "12"]):
        raise SystemExit(code)
