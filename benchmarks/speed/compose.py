"""A warm `compose` check against `docker-compose config`, which must be on the PATH, on real files."""

import shutil
import statistics
import subprocess
from functools import partial
from tempfile import TemporaryDirectory

from benchmarks.timing import medians
from lastlook import Gate, use
from tests.data import public, read_lines


def main():
    program = shutil.which("docker-compose")
    if not program:
        raise FileNotFoundError("docker-compose is not on the PATH")
    files = read_lines(public("compose-dokploy") / "files.jsonl")
    texts = sorted((file["text"] for file in files if file["compose_config_accepts"]), key=len)
    gate = Gate(use("compose"))
    command = [program, "--profile", "*", "--file", "-", "config"]
    times = []
    with TemporaryDirectory() as empty:
        for text in texts[::-10]:  # every tenth by size, from the largest
            real = partial(
                subprocess.run, command, input=text.encode(), capture_output=True, env={}, cwd=empty
            )
            times.append(medians({"ours": partial(gate.check, text), "real": real}, rounds=5))
    print("| Files | lastlook | docker-compose config | Ratio |\n|---|---|---|---|")
    for name, group in ((f"median of {len(times)}", times), ("the largest", times[:1])):
        ours, real = (statistics.median(one[side] for one in group) for side in ("ours", "real"))
        print(f"| {name} | {ours * 1000:.1f} ms | {real * 1000:.0f} ms | {ours / real:.3f} |")
