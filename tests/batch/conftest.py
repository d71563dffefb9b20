import json
from contextlib import ExitStack
from pathlib import Path

import pytest

from lastlook.testing import ScriptedModel
from lastlook_hooks.hosts.cli import main
from tests.batch.samples import TEMPLATE, TODAY


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.txt").write_text(TEMPLATE)


@pytest.fixture
def batch(capsys):
    """Runs the command on a ledger's text or file; gives the exit code and each customer's row."""

    def run(ledger, *options, template=True, encoding="utf-8", name="ledger.csv"):
        if isinstance(ledger, str):
            Path(name).write_bytes(ledger.encode(encoding))
            ledger = name
        words = [str(ledger), "--json", "--today", TODAY, *(["--template", "t.txt"] * template)]
        code = main(["batch", *words, *map(str, options)])
        printed = capsys.readouterr()
        if not printed.out:
            return code, printed.err
        return code, {row["customer"]: row for row in json.loads(printed.out)["customers"]}

    return run


@pytest.fixture
def serve(monkeypatch):
    with ExitStack() as stack:

        def start(*replies):
            model = ScriptedModel(*replies)
            monkeypatch.setenv("OPENAI_BASE_URL", stack.enter_context(model.serve()))
            monkeypatch.setenv("OPENAI_API_KEY", "none")
            if not Path("lastlook.yaml").exists():
                Path("lastlook.yaml").write_text("models: {writer: {model: scripted}}")
            return model

        yield start
