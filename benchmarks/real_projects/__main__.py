"""python -m benchmarks.real_projects [NAME ...]: `init`, then three turns of an agent, on each project."""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.real_projects import fetching
from benchmarks.real_projects.trying import Bench

_TURNS = ("harmless edit", "break", "hidden break")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.real_projects", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--set", choices=["ci", "main", "unseen", "all"], default="main")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the installed projects between runs")
    parser.add_argument("--python", default=sys.executable, help="the Python of the projects' environments")
    parser.add_argument("--time", type=int, default=0, metavar="ROUNDS", help="time the hook instead")
    parser.add_argument("--cpu", action="store_true", help="by CPU time, for a busy machine")
    args = parser.parse_args()
    sets = {"main": ["main", "ci"], "all": ["main", "ci", "unseen"]}.get(args.set, [args.set])
    chosen = [p for p in fetching.projects() if p.name in args.names or (not args.names and p.set in sets)]
    if unknown := set(args.names) - {project.name for project in chosen}:
        parser.error(f"no such project: {', '.join(unknown)}")

    columns = ("by hand", "green", "red", "coverage") if args.time else ("check", *_TURNS)
    print(f"| project | {' | '.join(columns)} |\n{'|---' * (len(columns) + 1)}|")
    right = 0
    with tempfile.TemporaryDirectory() as scratch:
        cache = (args.cache or Path(scratch)).resolve()
        cache.mkdir(parents=True, exist_ok=True)
        for project in chosen:
            try:
                bench = Bench(project, fetching.fetch(project, cache, args.python), Path(scratch), args.cpu)
                cells = bench.times(args.time) if args.time else bench.verdicts()
                right += not any(cell.startswith("WRONG") for cell in cells)
            except (RuntimeError, OSError) as error:
                cells = [f"NOT RUN: {' '.join(str(error).split())}"]
            print(f"| {project.name} | {' | '.join(cells)} |", flush=True)
    print(f"\n{right} of {len(chosen)} projects {'were timed' if args.time else 'are right in all three'}.")
    return int(right < len(chosen))


if __name__ == "__main__":
    sys.exit(main())
