"""Run every benchmark of one kind, or the named ones."""

import argparse
import compileall
import importlib
import pkgutil

from tests.data import ROOT

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("kind", choices=["quality", "speed"])
parser.add_argument("names", nargs="*")
args = parser.parse_args()

for source in ("core", "verifiers", "hooks"):  # as an install does, so that no start is timed compiling
    compileall.compile_dir(ROOT / source, quiet=1)

package = importlib.import_module(f"benchmarks.{args.kind}")
for name in args.names or [module.name for module in pkgutil.iter_modules(package.__path__)]:
    print(f"\n## {name}\n", flush=True)
    try:
        importlib.import_module(f"{package.__name__}.{name}").main()
    except FileNotFoundError as error:
        print(f"skipped: {error}")
