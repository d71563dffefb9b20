"""`lastlook init`: the settings that it writes, and all that it keeps."""

import json
import subprocess
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import settings as runs
from hypothesis import strategies as st

from lastlook_hooks.hosts.agents import install, json_text
from tests.hosts.agents import EVENTS, HOSTS, Project, command, state_folder  # noqa: F401

SETTINGS = {
    "claude-code": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "copilot": ".github/hooks/lastlook.json",
    "gemini": ".gemini/settings.json",
    "cursor": ".cursor/hooks.json",
    "pi": ".pi/extensions/lastlook.ts",
}
TEST = "def test_it():\n    pass\n"
THEIRS = {"hooks": [{"type": "command", "command": "say done"}]}
SAVED = {
    "two spaces": json.dumps(
        {"env": {"NAME": "é"}, "hooks": {"AfterAgent": [THEIRS]}}, indent=2, ensure_ascii=False
    ),
    "tabs and CRLF": json.dumps({"hooks": {"BeforeTool": [THEIRS]}, "a": 1}, indent="\t").replace(
        "\n", "\r\n"
    ),
    "one line": json.dumps({"hooks": {"AfterAgent": [THEIRS]}, "model": "x"}),
    "byte-order mark": '\ufeff{\n    "limit": 1.50\n}\n',
    "comments": '// Mine\n{\n  /* "hooks": [ */\n  "url": "http://localhost" // why, }\n}\n',
    "only a comment": "{\n  // later\n}\n",
}


@pytest.fixture
def project(tmp_path, monkeypatch):
    project = Project(tmp_path / "project", {}, git=False)
    monkeypatch.chdir(project.root)
    return project


def contents():
    return {str(path): path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def stop_hook(host):
    (entry,) = json.loads(Path(SETTINGS[host]).read_text())["hooks"][EVENTS[host][2]]
    return entry if host == "cursor" else entry["hooks"][0]


@pytest.mark.parametrize("host", HOSTS)
def test_shown_then_nothing_the_second_time_then_undone(host, project):
    project.write({"test_it.py": TEST})
    before = contents()
    assert "+  - use: pytest" in command("init", host, "--dry-run")[1]
    assert contents() == before

    code, shown, _ = command("init", host, "--no-trial")
    after = contents()
    assert code == 0
    assert all(f"+{line}".rstrip() in shown for line in after[SETTINGS[host]].decode().splitlines())
    assert "Nothing to do" in command("init", host)[1]
    assert contents() == after
    assert command("init", host, "--undo")[0] == 0
    assert contents() == before
    assert "Nothing to do" in command("init", host, "--undo")[1]


@pytest.mark.parametrize("form", SAVED)
def test_settings_keep_all_that_was_there(form, project):
    path = Path(SETTINGS["gemini"])
    project.write({path: ""})
    path.write_bytes(SAVED[form].encode())
    assert command("init", "gemini")[0] == 0
    text = path.read_bytes().decode()
    assert set(json_text.parse(text)["hooks"]) >= set(EVENTS["gemini"])
    assert ("\r\n" in text) == ("\r\n" in SAVED[form])
    command("init", "gemini", "--undo")
    assert path.read_bytes().decode() == SAVED[form]


VALUES = st.recursive(
    st.none() | st.integers() | st.text(st.sampled_from('a/*"\\,]}é\n')),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text('a/"', max_size=2), inner, max_size=3)
    ),
    max_leaves=6,
)


@runs(max_examples=40)
@given(st.dictionaries(st.text("ab", max_size=2), VALUES, min_size=1), st.sampled_from([None, 0, 2, "\t"]))
def test_any_settings_come_back_byte_for_byte(settings, indent):
    text = json.dumps(settings, indent=indent)
    added = install.with_hook("codex", text, 60)
    assert {key: value for key, value in json.loads(added).items() if key != "hooks"} == settings
    assert install.without_hook("codex", added) == text


def test_undo_keeps_what_was_added_since(project):
    command("init", "claude-code")
    path = Path(SETTINGS["claude-code"])
    settings = json.loads(path.read_text())
    settings["hooks"]["Stop"][0]["hooks"] += THEIRS["hooks"]
    path.write_text(json.dumps(settings | {"model": "x"}, indent=2))
    project.write({"lastlook.yaml": "verifiers: [pytest]\n"})
    command("init", "claude-code", "--undo")
    assert json.loads(path.read_text()) == {"hooks": {"Stop": [THEIRS]}, "model": "x"}
    assert Path("lastlook.yaml").exists()


def test_undo_keeps_the_policy_of_another_host(project):
    command("init", "codex"), command("init", "pi"), command("init", "codex", "--undo")
    assert Path("lastlook.yaml").exists()


@pytest.mark.parametrize(
    "text", ['{"a": 1,}', "[]", '{"hooks": []}', '{"hooks": {"Stop": {}}}', "[" * 100_000]
)
def test_settings_that_cannot_be_read_are_left_alone(text, project):
    project.write({SETTINGS["codex"]: text})
    before = contents()
    code, _, error = command("init", "codex")
    assert (code, contents()) == (2, before)
    assert SETTINGS["codex"] in error


def test_an_extension_of_the_same_name_is_left_alone(project):
    project.write({SETTINGS["pi"]: "// Mine\n"})
    assert command("init", "pi")[0] == 2
    command("init", "pi", "--undo")
    assert Path(SETTINGS["pi"]).read_text() == "// Mine\n"


@pytest.mark.parametrize(
    ("host", "unit"), [("claude-code", 1), ("codex", 1), ("cursor", 1), ("gemini", 1000)]
)
def test_the_hosts_time_limit_stays_above_our_deadline(host, unit, project):
    command("init", host)
    assert stop_hook(host)["timeout"] > yaml.safe_load(Path("lastlook.yaml").read_text())["deadline"] * unit
    path = Path(SETTINGS[host])
    path.write_text(path.read_text().replace(f"hook {host}", f"hook {host} --facts f.json"))
    project.write({"lastlook.yaml": "deadline: 5000\n"})
    command("init", host)
    assert stop_hook(host)["timeout"] > 5000 * unit
    assert "--facts f.json" in stop_hook(host)["command"]


def test_the_command_runs_with_nothing_on_the_path(project):
    command("init", "claude-code")
    line = stop_hook("claude-code")["command"]
    done = subprocess.run(f"PATH=; {line}", shell=True, input="nonsense", capture_output=True, text=True)
    assert "cannot be read" in json.loads(done.stdout)["systemMessage"] or line.startswith("lastlook ")


def test_gemini_is_not_held_on_a_machine_without_lastlook(project, monkeypatch):
    monkeypatch.setattr(install, "program", lambda: ["/nowhere/lastlook"])
    command("init", "gemini")
    assert subprocess.run(stop_hook("gemini")["command"], shell=True, capture_output=True).returncode == 1
