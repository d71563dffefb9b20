"""Install each tool in an environment of its own, run the jobs, and print the tables."""

import argparse
import ast
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.peers.model import Model
from lastlook.testing import ScriptedModel
from tests.data import ROOT, cases

USERS = Path(__file__).with_name("users")
TOOLS = {
    "lastlook": str(ROOT),
    "pydantic_ai": "pydantic-ai-slim[openai]",
    "instructor": "instructor",
    "guardrails": "guardrails-ai",
    "dspy": "dspy",
    "mellea": "mellea",
}
QUIET = {
    "OPENAI_API_KEY": "none",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "OTEL_SDK_DISABLED": "true",
    "DO_NOT_TRACK": "1",
    "NO_PROXY": "127.0.0.1",
}
JOBS = {"reminder": "46,400", "record": "36", "code": "a + b"}


def install(name, folder):
    """The environment's Python, the tool's version, and its packages and megabytes as first installed."""
    uv, python = [sys.executable, "-m", "uv", "--quiet"], folder / name / "bin" / "python"
    subprocess.run([*uv, "venv", "--clear", folder / name], check=True)
    subprocess.run([*uv, "pip", "install", "--python", python, "--reinstall", TOOLS[name]], check=True)
    (site,) = folder.glob(f"{name}/lib/*/site-packages")
    size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file()) / 1e6
    versions = dict(path.stem.split("-") for path in site.glob("*.dist-info"))
    package = name if name in versions else TOOLS[name].partition("[")[0].replace("-", "_")
    found = {"version": versions[package], "packages": len(versions), "megabytes": size}
    subprocess.run([*uv, "pip", "install", "--python", python, "pytest", "openai"], check=True)
    return python, found


def lines(name, job):
    """Of the job's function and of all the user's code that it needs, but not imports or the task's data."""
    sources = [(USERS / file).read_text() for file in (f"with_{name}.py", "given.py")]
    defined = {
        getattr(node, "name", job + " set-up"): (node, source)
        for source in sources
        for node in ast.parse(source).body
        if isinstance(node, ast.FunctionDef | ast.ClassDef) or isinstance(getattr(node, "value", 0), ast.Call)
        if not isinstance(node, ast.Assign)
    }
    needed, waiting = set(), [job, job + " set-up"]
    while waiting:
        if (wanted := waiting.pop()) in defined and wanted not in needed | {"Person"}:
            needed.add(wanted)
            waiting += [node.id for node in ast.walk(defined[wanted][0]) if isinstance(node, ast.Name)]
    texts = (ast.unparse(defined[wanted][0]) for wanted in needed)
    return sum(bool(line.strip()) for text in texts for line in text.splitlines())


def messages():
    """The whole messages that the reminder's rule fits, in the languages that write 1,000.00."""
    fitting = (case for case in cases("messages") if case["rules"] == ["amount = total - paid"])
    return [case for case in fitting if case["lang"] in ("en", "zh") and case["right"] is not None]


def drive(name, python, mode, url):
    with tempfile.TemporaryDirectory() as home:
        Path(home, ".guardrailsrc").write_text("enable_metrics=false\nuse_remote_inferencing=false\n")
        Path(home, "messages.json").write_text(json.dumps(messages()))
        # Whatever else a tool asks for goes to our server too, which refuses it.
        proxies = dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), url.removesuffix("/v1"))
        addresses = dict.fromkeys(("OPENAI_BASE_URL", "OPENAI_API_BASE"), url)
        env = {"PATH": os.defpath, "HOME": home, **QUIET, **proxies, **addresses}
        began, out = time.time(), Path(home, "out.json")
        ran = subprocess.run(
            [python, USERS / "drive.py", name, mode, out], env=env, cwd=home, capture_output=True, text=True
        )
        if ran.returncode:
            raise SystemExit(f"{name}: {ran.stderr[-3000:]}")
        return json.loads(out.read_text()) | {"began": began}


def row(title, cells):
    print(f"| {title} | {' | '.join(cells)} |")


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.peers")
    parser.add_argument("tools", nargs="*", metavar="TOOL", help=f"of {', '.join(TOOLS)} (default: all)")
    parser.add_argument("--folder", type=Path, default=ROOT / "build" / "peers")
    args = parser.parse_args()
    model, found = Model(), {}
    installed = {name: install(name, args.folder) for name in args.tools or TOOLS}
    with ScriptedModel(model).serve() as url:
        for name, (python, about) in installed.items():
            found[name] = about | drive(name, python, "jobs", url) | {"starts": []}
        for _ in range(5):
            for name, (python, _) in installed.items():
                model.load("Please pay $46,400.")
                found[name]["starts"].append(drive(name, python, "start", url))
    show(found)


def show(found):
    def cost(one, job):
        got = one[job]
        return f"{got['calls']}, {got['bytes']:,}" if JOBS[job] in got["got"] else got["got"]

    def started(one):
        return statistics.median(start["ended"] - start["began"] for start in one["starts"])

    each = found.values()
    row("", (f"{name} {one['version']}" for name, one in found.items()))
    row("---", ["---"] * len(found))
    row("An attempt, over a bare call", (f"{one['overhead']:.2f}×" for one in each))
    row("Process start to first verdict", (f"{started(one):.2f} s" for one in each))
    row("Memory then", (f"{one['starts'][-1]['memory']:.0f} MB" for one in each))
    row("Installed: packages, MB", (f"{one['packages']}, {one['megabytes']:.0f}" for one in each))
    for job in JOBS:
        row(f"Calls and bytes: {job}", (cost(one, job) for one in each))
    for case, title in (("not told", "as the job is written"), ("told", "if the user adds the amount")):
        calls = (
            one[case]["calls"] if JOBS["reminder"] in one[case]["got"] else "never right" for one in each
        )
        row(f"Calls to a model that must be told, {title}", map(str, calls))
    for right, title in ((False, "Wrong"), (True, "Right")):
        sent = [[went for label, went in one["natural"] if label is right] for one in each]
        row(f"{title} whole messages delivered", (f"{sum(went)} of {len(went)}" for went in sent))
    row("Seconds for the code job", (f"{one['code']['seconds']:.2f}" for one in each))
    row(
        "The user's lines: " + ", ".join(JOBS),
        (", ".join(str(lines(name, job)) for job in JOBS) for name in found),
    )
    for case in ("never right", "repeats itself", "the check crashes"):
        row(f"{case.capitalize()} (calls)", (f"{one[case]['got']} ({one[case]['calls']})" for one in each))
    row("A stream, wrong at first", (one["stream"] for one in each))


main()
