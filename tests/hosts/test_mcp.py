"""`lastlook mcp`, with the real client: in this process, and over the command's standard streams."""

import asyncio
import json
import subprocess
import sys

import pytest

from lastlook import Gate, Verdict, use
from lastlook_hooks.hosts.cli import main
from tests.hosts.scenarios import FACTS, FIXES, POLICY, RIGHT, SCENARIOS

WRONG = "Please pay $86,400."
ARITHMETIC = use("arithmetic", rules=["amount = total - paid"])


@pytest.fixture
def mcp():
    return pytest.importorskip("mcp", exc_type=ImportError, reason="the 'mcp' extra is not installed")


@pytest.fixture
def talk(mcp):
    """`talk(gate, conversation)` gives what the conversation, an async function of the client, returns."""
    from lastlook_hooks.hosts.mcp import server

    def run(gate, conversation, facts=FACTS):
        async def connected():
            async with mcp.Client(server(gate, facts=facts) if isinstance(gate, Gate) else gate) as client:
                return await conversation(client)

        return asyncio.run(connected())

    return run


def checking(text, tool="check", **more):
    async def conversation(client):
        return (await client.call_tool(tool, {"text": text, **more})).structured_content

    return conversation


@pytest.mark.parametrize("scenario", SCENARIOS + FIXES, ids=lambda scenario: scenario.name)
def test_scenario(scenario, talk, tmp_path):
    async def conversation(client):
        replies = [{"id": None}]
        for draft in scenario.drafts:
            replies.append(await checking(draft, revises=replies[-1]["id"])(client))
        return replies[1:]

    *earlier, last = talk(Gate.from_policy(scenario.write_policy(tmp_path)), conversation, scenario.facts)
    assert (last["status"], last["stop"], last["text"]) == (scenario.status, scenario.stop, scenario.answer)
    assert last["action"] == ("send" if scenario.answer else "hold")
    for reply in earlier:
        assert (reply["action"], reply["text"]) == ("revise", None)
        assert "46,400" in reply["findings"][0]["message"]


def test_the_model_cannot_supply_facts(talk):
    reply = talk(Gate(ARITHMETIC), checking(WRONG, facts={**FACTS, "paid": 0}, task="Nothing was paid."))
    assert reply["status"] == "failed"


def test_checks_that_name_no_earlier_one_share_nothing(talk):
    async def conversation(client):
        return [(await checking(WRONG, revises=id)(client))["action"] for id in (None, None, "", "unknown")]

    assert talk(Gate(ARITHMETIC), conversation) == ["revise"] * 4


@pytest.mark.parametrize("text", ['{"a":  1}', "null", "[1]", "007", " 合计\r\n"])
def test_the_text_is_checked_exactly_as_sent(text, talk):
    assert talk(Gate(lambda draft: Verdict.passed("seen")), checking(text))["text"] == text


def test_each_verifier_is_a_tool_that_cannot_clear_a_draft(talk):
    async def conversation(client):
        tools = {
            tool.name: set(tool.input_schema["properties"]) for tool in (await client.list_tools()).tools
        }
        return tools, await checking(RIGHT, "check_arithmetic")(client), await checking(RIGHT)(client)

    gate = Gate(ARITHMETIC, use("schema", schema={"type": "object"}, id="the form"))
    tools, alone, whole = talk(gate, conversation)
    assert tools == {"check": {"text", "revises"}, "check_arithmetic": {"text"}, "check_the_form": {"text"}}
    assert (alone, whole["action"]) == ({"outcome": "passed", "findings": []}, "revise")


def test_a_crash_goes_to_the_log_and_not_to_the_model(talk, caplog):
    def broken(draft):
        raise OSError("no route to the ledger")

    assert "ledger" not in json.dumps(talk(Gate(broken), checking(RIGHT)))
    assert "no route to the ledger" in caplog.text


def test_a_draft_past_the_limit_is_a_tool_error_that_says_so(talk):
    reply = talk(Gate(ARITHMETIC), lambda client: client.call_tool("check", {"text": "a" * 4_000_001}))
    assert reply.is_error
    assert "too large" in reply.content[0].text


def test_the_command_keeps_the_facts_that_it_started_with(talk, mcp, tmp_path):
    async def conversation(client):
        (tmp_path / "facts.json").write_text(json.dumps({**FACTS, "paid": 0}))
        return [(await checking(text)(client))["action"] for text in (WRONG, RIGHT)]

    (tmp_path / "lastlook.yaml").write_text(POLICY)
    (tmp_path / "facts.json").write_text(json.dumps(FACTS))
    arguments = ["-m", "lastlook_hooks.hosts.cli", "mcp", "--facts", "facts.json"]
    command = mcp.StdioServerParameters(command=sys.executable, args=arguments, cwd=tmp_path)
    assert talk(command, conversation) == ["revise", "send"]


@pytest.mark.parametrize(
    ("policy", "message"), [("verifers: []", "did you mean 'verifiers'"), ("fix: true", "nothing to check")]
)
def test_a_bad_policy_stops_the_server_before_it_starts(policy, message, mcp, tmp_path, capsys):
    (tmp_path / "policy.yaml").write_text(policy)
    assert main(["mcp", "--policy", str(tmp_path / "policy.yaml")]) == 2
    printed = capsys.readouterr()
    assert (printed.out, message in printed.err) == ("", True)


def test_without_the_extra_the_command_gives_the_install_line(tmp_path):
    (tmp_path / "lastlook.yaml").write_text(POLICY)
    program = (
        "import sys; sys.modules['mcp'] = None; from lastlook_hooks.hosts.cli import main; main(['mcp'])"
    )
    ran = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert "pip install '.[mcp]'" in ran.stderr
    assert "Traceback" not in ran.stderr
