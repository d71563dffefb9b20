"""The `compose` verifier on model-labelled drafts, and on files that people wrote for real applications."""

from tempfile import TemporaryDirectory

from benchmarks.rounds import report, rounds
from lastlook import Gate, use
from tests.data import CASES, public, read_lines

# Files that `docker compose config` accepts and that do not start.
TRUE_FAULTS = {"glpi": "mysql has no environment at all, so no root password"}


def batches():
    return {"compose": read_lines(CASES / "compose.jsonl"), **rounds("compose")}


def check(case):
    return Gate(use("compose", env=case.get("env"))).check(case["draft"])


def dokploy(folder):
    """Each file's status: those that Compose refuses, with nothing set; those it accepts, with no option."""
    refused, accepted = {}, {}
    with TemporaryDirectory() as empty:
        bare, plain = Gate(use("compose", env={}, project=empty)), Gate(use("compose"))
        for file in read_lines(folder / "files.jsonl"):
            statuses, gate = (accepted, plain) if file["compose_config_accepts"] else (refused, bare)
            statuses[file["name"]] = gate.check(file["text"]).status
    return refused, accepted


def main():
    report(batches(), check)
    refused, accepted = dokploy(public("compose-dokploy"))
    held = [name for name, status in accepted.items() if status != "verified"]
    print(
        f"\nOf {len(refused)} files that Compose refuses, we fail {list(refused.values()).count('failed')}."
    )
    print(f"Of {len(accepted)} that it accepts, we do not verify {len(held)}:")
    for name in held:
        print(f"- {name}: {TRUE_FAULTS.get(name, 'a false alarm')}")
