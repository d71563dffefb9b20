"""Runs `schema`, `compose` and `invoice` on the public data sets, for tests and benchmarks alike."""

import re
from decimal import Decimal
from tempfile import TemporaryDirectory

from lastlook import Draft, Gate, use
from lastlook_verifiers.reading.structured import parse_json, pieces
from lastlook_verifiers.schema import schema
from tests.data import public, read_lines

DRAFTS = {
    "draft2020-12": "https://json-schema.org/draft/2020-12/schema",
    "draft7": "http://json-schema.org/draft-07/schema#",
}
SUITE_REMOTES = "http://localhost:1234/"
REFUSALS = {
    "never fetched": "refused on loading: a remote $ref",
    "unknown $schema": "refused on loading: a meta-schema of its own",
}
# Files that `docker compose config` accepts and that do not start.
TRUE_FAULTS = {
    "glpi": "mysql has no environment at all, so no root password",
    "glitchtip": "postgres:18 has a volume at the old data folder",
    "peppermint": "postgres:latest has a volume at the old data folder",
}
AMOUNT = re.compile(r"<\w+:(\w*Amount)\b([^>]*)>\s*(-?[\d.]+)\s*<")


def references():
    return {
        p.name: p.read_text(encoding="utf-8") for p in sorted(public("invoices-xrechnung").rglob("*.xml"))
    }


def amounts(text):
    """Every amount but the tax in the seller's own currency, which enters no total."""
    currency = re.search(r"(?:Document|Invoice)CurrencyCode[^>]*>(\w+)", text)[1]
    uncommented = re.sub(r"(?s)<!--.*?-->", lambda comment: " " * len(comment[0]), text)
    return [m for m in AMOUNT.finditer(uncommented) if "currencyID" not in m[2] or currency in m[2]]


def changed(text, match, by):
    return f"{text[: match.start(3)]}{Decimal(match[3]) + by}{text[match.end(3) :]}"


def suite(files, draft, folder, *, formats=False, saved=False):
    """Each test's name and outcome. With `saved`, the suite's remote schemas are files in the folder."""
    here = f"{folder.as_uri()}/" if saved else SUITE_REMOTES
    remotes = public("json-schema-test-suite") / "remotes"
    for remote in remotes.rglob("*.json") if saved else ():
        copy = folder / remote.relative_to(remotes)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(remote.read_text(encoding="utf-8").replace(SUITE_REMOTES, here), encoding="utf-8")
    for file in sorted(files):
        for group in parse_json(file.read_text(encoding="utf-8")).value:
            given = group["schema"]
            given = {"$schema": DRAFTS[draft]} | given if isinstance(given, dict) else given
            path = folder / "under-test.json"
            path.write_text("".join(pieces(given)).replace(SUITE_REMOTES, here), encoding="utf-8")
            for test, outcome in zip(group["tests"], outcomes(path, group["tests"], formats), strict=True):
                yield f"{file.stem}: {group['description']}: {test['description']}", outcome


def outcomes(path, tests, formats):
    try:
        verify = schema(path, formats)
    except ValueError as error:
        return [next((name for cue, name in REFUSALS.items() if cue in str(error)), str(error))] * len(tests)
    passed = [verify(Draft("".join(pieces(test["data"])))).outcome == "passed" for test in tests]
    return [
        "agrees" if ours == test["valid"] else "accepts invalid data" if ours else "rejects valid data"
        for ours, test in zip(passed, tests, strict=True)
    ]


def dokploy(folder):
    """Each file's status: those that Compose refuses, with nothing set; those it accepts, with no option."""
    refused, accepted = {}, {}
    with TemporaryDirectory() as empty:
        bare, plain = Gate(use("compose", env={}, project=empty)), Gate(use("compose"))
        for file in read_lines(folder / "files.jsonl"):
            statuses, gate = (accepted, plain) if file["compose_config_accepts"] else (refused, bare)
            statuses[file["name"]] = gate.check(file["text"]).status
    return refused, accepted
