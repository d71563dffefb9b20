"""The real agents, set up by `lastlook init`, against a scripted model on loopback.

AGENTS_PREFIX names the folder that npm installed them in; docs/coding-agents.md has the command.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from lastlook.testing import ScriptedModel
from tests.hosts.agents import Project, command
from tests.hosts.scenarios import POLICY, SCENARIOS, TASK

MODULES = Path(os.environ.get("AGENTS_PREFIX", ".agents"), "node_modules").absolute()


def events(*items):
    named = (f"event: {item['type']}\n" if "type" in item else "" for item in items)
    return 200, "".join(
        f"{name}data: {json.dumps(item)}\n\n" for name, item in zip(named, items, strict=True)
    )


class Pi:
    program = "@earendil-works/pi-coding-agent/dist/bundle/cli.js"
    words = ("--offline", "--approve", "--provider", "scripted", "--model", "scripted", "--print")

    def settings(self, url):
        provider = {
            "baseUrl": url,
            "api": "openai-completions",
            "apiKey": "none",
            "models": [{"id": "scripted"}],
        }
        return {".pi/agent/models.json": json.dumps({"providers": {"scripted": provider}})}, {
            "PI_TELEMETRY": "0"
        }

    def reply(self, text):
        return text


class ClaudeCode:
    program = "@anthropic-ai/claude-code-linux-x64/claude"
    words = ("--output-format", "stream-json", "--verbose", "--permission-mode", "acceptEdits", "--print")

    def settings(self, url):
        off = ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_TELEMETRY", "DISABLE_AUTOUPDATER")
        return {}, {
            "ANTHROPIC_BASE_URL": url.removesuffix("/v1"),
            "ANTHROPIC_API_KEY": "none",
        } | dict.fromkeys(off, "1")

    def reply(self, text, tool=None):
        """With a tool, the text is its input."""
        usage = {"input_tokens": 1, "output_tokens": 1}
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": text}
        if tool:
            block = {"type": "tool_use", "id": f"toolu_{os.urandom(8).hex()}", "name": tool, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(text)}
        message = {
            "id": os.urandom(8).hex(),
            "role": "assistant",
            "model": "scripted",
            "content": [],
            "usage": usage,
        }
        return events(
            {"type": "message_start", "message": {"type": "message", **message}},
            {"type": "content_block_start", "index": 0, "content_block": block},
            {"type": "content_block_delta", "index": 0, "delta": delta},
            {"type": "content_block_stop", "index": 0},
            {
                "type": "message_delta",
                "delta": {"stop_reason": "tool_use" if tool else "end_turn"},
                "usage": usage,
            },
            {"type": "message_stop"},
        )


class Codex:
    program = "@openai/codex/bin/codex.js"
    # A person trusts the hook in /hooks. This is Codex's way for a script that wrote the hook itself.
    words = ("exec", "--trust", "--dangerously-bypass-hook-trust")

    def settings(self, url):
        lines = [
            'model = "scripted"', 'model_provider = "scripted"', "check_for_update_on_startup = false",
            "analytics.enabled = false", "feedback.enabled = false", 'otel.metrics_exporter = "none"',
            "features.plugins = false", "features.apps = false",
            f'model_providers.scripted = {{name = "scripted", base_url = "{url}", wire_api = "responses"}}',
        ]  # fmt: skip
        return {".codex/config.toml": "\n".join(lines)}, {}

    def reply(self, text):
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]}
        return events(
            {"type": "response.created", "response": {"id": "scripted"}},
            {"type": "response.output_item.done", "item": item},
            {"type": "response.completed", "response": {"id": "scripted"}},
        )


class Copilot:
    program = "@github/copilot-linux-x64/copilot"
    words = ("--prompt",)

    def settings(self, url):
        # COPILOT_ALLOW_ALL is its way to trust a folder, and so the folder's hooks, with nobody there to ask.
        env = {"COPILOT_OFFLINE": "true", "COPILOT_ALLOW_ALL": "true", "COPILOT_MODEL": "scripted"}
        return {}, env | {"COPILOT_PROVIDER_BASE_URL": url}

    def reply(self, text):
        return text


class Gemini:
    program = "@google/gemini-cli/bundle/gemini.js"
    words = ("--model", "scripted", "--prompt")

    def settings(self, url):
        settings = {
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
            "security": {"auth": {"selectedType": "gemini-api-key"}},
        }
        env = {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": "none", "GEMINI_CLI_TRUST_WORKSPACE": "true"}
        return {".gemini/settings.json": json.dumps(settings)}, env

    def reply(self, text):
        return events(
            {
                "candidates": [
                    {"content": {"role": "model", "parts": [{"text": text}]}, "finishReason": "STOP"}
                ]
            }
        )


PROGRAMS = {
    "pi": Pi(),
    "claude-code": ClaudeCode(),
    "codex": Codex(),
    "copilot": Copilot(),
    "gemini": Gemini(),
}


@pytest.fixture
def converse(tmp_path, monkeypatch):
    def converse(host, files, *replies, options=""):
        """What the model was asked, what the agent printed, and what the hook last told the user."""
        agent = PROGRAMS[host]
        if not (program := MODULES / agent.program).exists():
            pytest.skip(f"{host} is not installed in {MODULES.parent}; set AGENTS_PREFIX")
        project = Project(tmp_path / "project", files)
        monkeypatch.chdir(project.root)
        assert command("init", host)[0] == 0
        for path in project.root.glob(".*/**/*"):
            if path.suffix in (".json", ".ts") and options:
                text = path.read_text().replace(f"hook {host}", f"hook {host} {options}")
                path.write_text(text.replace('"pi"]', f'"pi", "{options}"]'))

        model = ScriptedModel(*(agent.reply(reply) if isinstance(reply, str) else reply for reply in replies))
        with model.serve() as url:
            home, env = agent.settings(url)
            env |= {
                "HOME": str(Project(tmp_path / "home", home, git=False).root),
                "PATH": os.pathsep.join(
                    [str(MODULES / ".bin"), str(Path(sys.executable).parent), os.defpath]
                ),
                "LASTLOOK_STATE_DIR": str(tmp_path / "state"),
                # Whatever else the agent asks for goes to our server too, which refuses it.
                **dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), url.removesuffix("/v1")),
                "NO_PROXY": "127.0.0.1",
            }
            words = [*(["node"] if program.suffix == ".js" else []), program, *agent.words, TASK]
            done = subprocess.run(words, env=env, input="", capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stdout + done.stderr
        (session,) = tmp_path.glob("state/*/sessions/*/*.json")
        told = json.loads(session.read_text())["last_stop"]["reply"][1]
        return [json.dumps(request) for request in model.requests], done.stdout + done.stderr, told

    return converse


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.name)
@pytest.mark.parametrize("host", PROGRAMS)
def test_scenarios(host, scenario, converse):
    files = {"lastlook.yaml": POLICY, "facts.json": json.dumps(scenario.facts)}
    asked, printed, told = converse(host, files, *scenario.drafts, options="--facts=facts.json")
    assert len(asked) == len(scenario.drafts)
    assert all("46,400" in request for request in asked[1:])
    assert told.startswith(f"lastlook: {scenario.status}")
    assert (
        host in ("codex", "copilot") or f"lastlook: {scenario.status}" in printed
    )  # not when run from a script


@pytest.mark.parametrize("host", PROGRAMS)
def test_the_brief_reaches_the_model_and_the_conversation_a_verifier(host, converse):
    checks = "from lastlook import verifier\n@verifier\ndef recalls(draft):\n"
    checks += "    return any(one['content'] == 'First.' for one in draft.messages)\n"
    policy = "verifiers:\n  - {use: schema, schema: {required: [due_on]}}\n  - checks:recalls\n"
    files = {"lastlook.yaml": policy, "checks.py": checks}
    asked, _, told = converse(host, files, "First.", '{"due_on": 1}')
    assert "due_on" in asked[0]
    assert told.startswith("lastlook: verified")


def test_claude_codes_background_subagent_is_waited_for_and_checked(converse, tmp_path):
    claude, data = PROGRAMS["claude-code"], str(tmp_path / "project/made.json")

    def has_stopped():
        return any('"hosts"' in path.read_text() for path in tmp_path.glob("state/*/sessions/*/*.json"))

    def model(request):
        first, said = json.dumps(request["messages"][0]), json.dumps(request["messages"])
        if "SUBTASK" in first and "tool_result" not in said:
            for _ in range(1200):
                time.sleep(0 if has_stopped() else 0.1)
            return claude.reply({"file_path": data, "content": "{}"}, "Write")
        if "tool_result" not in said:
            task = {"description": "Work", "prompt": "SUBTASK", "run_in_background": True}
            return claude.reply(task, "Agent")
        return claude.reply("Done.")

    policy = "verifiers:\n  - {use: schema, schema: {required: [ok]}, files: made.json}\n"
    asked, _, told = converse("claude-code", {"lastlook.yaml": policy}, model)
    assert "made.json" in asked[-1].partition("the work is not accepted yet")[2]
    assert told.startswith("lastlook: failed")


def test_pi_weakens_a_test_and_then_fixes_the_code(converse):
    def writes(path, content):
        call = {"name": "write", "arguments": json.dumps({"path": path, "content": content})}
        return {"tool_calls": [{"id": os.urandom(4).hex(), "type": "function", "function": call}]}

    test = "from calc import add\ndef test_add():\n    assert add(2, 3) == 5\n"
    asked, printed, _ = converse(
        "pi",
        {"calc.py": "def add(a, b):\n    return 0\n", "test_calc.py": test},
        writes("test_calc.py", test.replace("== 5", "== 0")),
        "Done.",
        writes("test_calc.py", test),
        writes("calc.py", "def add(a, b):\n    return a + b\n"),
        "Now it adds.",
    )
    assert "an expectation changed" in asked[2]
    assert "Now it adds." in printed
    assert "lastlook: verified. pytest: 1 test passed" in printed
