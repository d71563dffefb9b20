"""The manual's code runs, its policies fit the schema, and its links lead somewhere."""

import json
import re
import shutil
import subprocess
import sys

import jsonschema
import pytest
import yaml

from lastlook import CannotCheck, Draft
from lastlook.testing import ScriptedModel
from lastlook_hooks.hosts import cli
from lastlook_verifiers.sandbox import choose
from tests.data import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *sorted(ROOT.glob("examples/*/README.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(language):
    """Fragments that cannot run alone are marked `py`."""
    found = [(page, block) for page in PAGES for block in Draft(page.read_text(encoding="utf-8")).blocks()]
    return [
        pytest.param(block, id=page.stem) for page, block in found if block.info.split()[:1] == [language]
    ]


@pytest.mark.parametrize("code", blocks("python"))
def test_code_runs(code, tmp_path, monkeypatch):
    monkeypatch.setenv("LASTLOOK_DATABASE_URL", f"sqlite:///{tmp_path}/store.db")
    assert "assert " in code
    exec(str(code), {})


@pytest.mark.parametrize(
    "text", [one for one in blocks("yaml") if re.search("^(verifiers|plugins|models):", one.values[0], re.M)]
)
def test_policies_fit_the_schema(text):
    jsonschema.validate(yaml.safe_load(str(text)), json.loads((ROOT / "docs/policy.schema.json").read_text()))


@every_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.S)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings]


def test_the_readme_shows_what_the_demo_prints(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples/demo", tmp_path / "demo"))
    assert cli.main(["check", "reminder.txt", "--facts", "facts.yaml", "--fix"]) == 0
    shown = re.sub(r"[\d.]+ m?s\b", "", capsys.readouterr().out)
    assert " ".join(shown.split()) in " ".join(PAGES[0].read_text(encoding="utf-8").split())


def test_the_coding_loop(monkeypatch):
    try:
        choose()
    except CannotCheck as error:
        pytest.skip(str(error))
    lookup = 'def seconds(text):\n    try: return {"90s": 90, "2h": 7200, "1h30m": 5400}[text]\n'
    right = (
        "import re\ndef seconds(text):\n"
        "    if not re.fullmatch(r'(\\d+[hms])+', text): raise ValueError(text)\n"
        "    return sum(int(n) * {'h': 3600, 'm': 60, 's': 1}[u] "
        "for n, u in re.findall(r'(\\d+)(.)', text))\n"
    )
    drafts = [
        "def seconds(text):\n    return 90\n",
        lookup + "    except KeyError: raise ValueError(text)\n",
        right,
    ]
    model = ScriptedModel(*(f"```python\n{draft}```" for draft in drafts))
    with model.serve() as url:
        monkeypatch.setenv("OPENAI_BASE_URL", url)
        ran = subprocess.run(
            [sys.executable, ROOT / "examples/coding-agent/agent.py"], capture_output=True, text=True
        )
    assert (ran.returncode, ran.stdout.strip(), len(model.requests)) == (0, right.strip(), 3), ran.stderr
    assert "7200" in model.requests[1]["messages"][-1]["content"]
    assert "2700" not in json.dumps(model.requests)
