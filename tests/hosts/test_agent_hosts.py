"""Every host means the same thing, and none can be trapped."""

import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from lastlook_hooks.hosts.agents import transcripts
from lastlook_hooks.hosts.agents.protocols import read_event
from tests.hosts.agents import HOSTS, Agent, Project, command, state_folder  # noqa: F401
from tests.hosts.scenarios import FACTS, POLICY, RIGHT, SCENARIOS, TASK, TOOL_RESULT

NEEDS_OK = "verifiers:\n  - use: schema\n    schema: {required: [ok]}\n    files: [data.json]\n"
ENDINGS = {
    "max_revisions": "out of attempts",
    "repeated": "no progress",
    "undecided": "paid",
    "accepted": "46,400",
}


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project", {"lastlook.yaml": NEEDS_OK, "data.json": '{"ok": 1}'})


def reminders(folder, host, facts=FACTS):
    Project(folder, {"lastlook.yaml": POLICY, "facts.json": json.dumps(facts)}, git=False)
    return Agent(folder, host, options=["--facts", "facts.json"]).begin(TASK)


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.name)
@pytest.mark.parametrize("host", HOSTS)
def test_scenarios(host, scenario, tmp_path):
    agent = reminders(tmp_path / "project", host, scenario.facts)
    *held, last = [agent.stop(draft) for draft in scenario.drafts]
    assert all("46,400" in stop.reason for stop in held)
    assert last.status == scenario.status
    assert ENDINGS[scenario.stop] in last.notice


def test_the_agent_cannot_edit_the_facts(tmp_path):
    agent = reminders(tmp_path / "project", "codex")
    (agent.cwd / "facts.json").write_text(json.dumps({**FACTS, "paid": 0}))
    assert agent.stop("Please pay $86,400.").status == "held"
    assert "changed facts.json" in agent.stop(RIGHT).notice


def test_an_answer_that_the_host_does_not_give_is_no_fault_of_the_agent(tmp_path):
    stop = reminders(tmp_path / "project", "claude-code").stop(None)
    assert stop.status == "unverified"
    assert "did not pass on" in stop.notice


@pytest.mark.parametrize("host", HOSTS)
def test_a_new_prompt_starts_the_count_again(host, project):
    agent = Agent(project.root, host).begin()
    for turn in range(2):
        project.write({"data.json": f'{{"turn": {turn}}}'})
        assert [agent.stop().status, agent.stop().status] == ["held", "failed"]
        agent.prompt()


@pytest.mark.parametrize("data", [b"", b"not json", b"[]", b"\xff\xfe{", b"[" * 100_000])
@pytest.mark.parametrize("host", HOSTS)
def test_an_event_that_cannot_be_read(host, data):
    code, out, err = command("hook", host, given=data)
    assert code == 0
    assert json.loads(out).keys() <= {"systemMessage", "type", "message"}
    assert "unverified" in out + err


@pytest.mark.parametrize("event", [{}, {"session_id": 7, "cwd": None, "hook_event_name": [], "prompt": {}}])
def test_an_event_that_lacks_fields_is_a_stop_in_the_working_folder(event, project, monkeypatch):
    monkeypatch.chdir(project.root)
    project.write({"data.json": "{}"})
    replies = [json.loads(command("hook", "codex", given=json.dumps(event).encode())[1]) for _ in range(3)]
    assert [reply.get("decision") for reply in replies] == ["block", None, None]


@pytest.mark.parametrize("words", [[], ["emacs"], ["codex", "--nonsense"]])
def test_a_usage_error_never_exits_with_the_code_for_a_block(words):
    code, out, err = command("hook", *words)
    assert (code, out) == (0, "")
    assert "usage" in err


@pytest.mark.parametrize(
    "policy", ["verifiers: [", "verifiers:\n  - use: pytset\n", "mood: report", "", "- 1"]
)
def test_a_bad_policy_is_told_to_the_user(policy, tmp_path):
    project = Project(tmp_path / "project", {"lastlook.yaml": policy})
    agent = Agent(project.root).begin()
    project.write({"data.json": "{}"})
    stop = agent.stop()
    assert stop.status in ("unverified", "unchecked")
    assert "lastlook.yaml" in stop.notice or not policy


def test_a_repair_of_a_bad_policy_applies(tmp_path):
    project = Project(tmp_path / "project", {"lastlook.yaml": "verifiers: ["})
    agent = Agent(project.root).begin()
    project.write({"lastlook.yaml": NEEDS_OK, "data.json": "{}"})
    assert agent.stop().status == "held"


def test_with_nowhere_to_keep_count_the_agent_is_never_held(project, monkeypatch):
    monkeypatch.setenv("LASTLOOK_STATE_DIR", str(project.root / "data.json" / "state"))
    project.write({"data.json": "{}"})
    assert Agent(project.root).stop().status == "unverified"


@pytest.mark.parametrize("damage", ["removed", "garbled", "another session"])
def test_a_count_that_is_lost_each_time_ends_the_loop(damage, project, state_folder):  # noqa: F811
    agent = Agent(project.root).begin()
    project.write({"data.json": "{}"})
    assert agent.stop().status == "held"
    if damage == "removed":
        shutil.rmtree(state_folder)
    elif damage == "garbled":
        for path in (
            *state_folder.rglob("*.json"),
            *state_folder.rglob("lock"),
            *state_folder.rglob("index"),
        ):
            path.write_text("garbled")
    else:
        agent.session = "two"
    assert agent.stop().status == "failed"


def test_another_hook_that_keeps_the_agent_going_gets_no_help(project):
    agent = Agent(project.root).begin()
    statuses = []
    for number in range(8):
        project.write({"data.json": "[" * (number + 1)})
        statuses.append(agent.stop(stop_hook_active=number > 0).status)
    assert statuses.count("held") <= 2
    assert statuses[-1] == "failed"


def test_cursor_calling_us_through_two_settings_files_counts_once(project):
    cursor = Agent(project.root, "cursor").begin()
    event = {"hook_event_name": "stop", "conversation_id": "one", "workspace_roots": [str(project.root)]}

    def both():
        replies = [
            command("hook", host, given=json.dumps(event).encode())[1] for host in ("claude-code", "cursor")
        ]
        return ["not accepted" in reply for reply in replies]

    project.write({"data.json": "{}"})
    assert both() == [True, True]
    project.write({"data.json": "["})
    assert both() == [True, True]
    project.write({"data.json": '{"ok": 2}'})
    assert cursor.stop().status == "verified"


def test_a_turn_that_the_user_aborted_is_not_checked(project):
    agent = Agent(project.root, "cursor").begin()
    project.write({"data.json": "{}"})
    assert agent.stop(status="aborted").status == ""


def test_a_subagent_has_a_count_of_its_own(project):
    agent = Agent(project.root).begin()
    project.write({"data.json": "{}"})
    replies = [agent.send("SubagentStop", agent_id="a")[0].get("decision") for _ in range(2)]
    assert replies == ["block", None]
    assert agent.stop().status == "held"


def test_report_mode_tells_the_user_and_never_holds(project):
    project.write({"lastlook.yaml": NEEDS_OK + "mode: report\n"})
    agent = Agent(project.root).begin()
    project.write({"data.json": "{}"})
    stop = agent.stop()
    assert stop.status == "failed"
    assert "only reports" in stop.notice
    assert "data.json" in stop.notice


def test_a_pause_starts_with_the_next_prompt_and_ends(project, monkeypatch):
    monkeypatch.chdir(project.root)
    agent = Agent(project.root).begin()
    project.write({"data.json": "{}"})
    assert command("pause", "30m")[0] == 0
    assert agent.stop().status == "held"  # the agent may have run that command itself
    agent.prompt()
    assert "paused until" in agent.stop().notice

    agent.prompt()
    project.write({"data.json": "["})
    later = time.time() + 1801
    with monkeypatch.context() as clock:
        clock.setattr(time, "time", lambda: later)
        assert agent.stop().status == "held"
    command("pause", "--end")
    agent.prompt()
    assert agent.stop().status == "held"


@pytest.mark.parametrize("length", ["soon", "5 weeks", "31d"])
def test_a_pause_of_no_known_length(length):
    assert command("pause", length)[0] == 2


def test_the_variable_that_switches_it_off(project, monkeypatch):
    monkeypatch.setenv("LASTLOOK_OFF", "1")
    agent = Agent(project.root).begin()
    project.write({"data.json": "{}"})
    assert agent.stop().status == "unchecked"


def test_a_turn_that_changed_nothing_loads_no_engine(project):
    event = json.dumps({"hook_event_name": "Stop", "cwd": str(project.root)})
    words = [sys.executable, "-X", "importtime", "-m", "lastlook_hooks.hosts.cli", "hook", "codex"]
    done = subprocess.run(words, input=event, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.stdout == "{}\n"
    assert "sqlite3" in imported
    assert not imported & {"lastlook", "pydantic"}


SUBAGENT = {"id": "a1", "type": "subagent", "status": "running"}
NOTIFICATION = "<task-notification>\n<task-id>a1</task-id>\n<status>completed</status>\n</task-notification>"


@pytest.mark.parametrize("listed", [[SUBAGENT], []], ids=["listed", "not listed"])
def test_the_work_of_a_background_subagent_is_checked_when_it_ends(listed, project):
    agent = Agent(project.root).begin()
    assert agent.stop("Waiting.", background_tasks=listed).status == ""
    project.write({"data.json": "{}"})
    agent.send("UserPromptSubmit", prompt=NOTIFICATION)
    reason = agent.stop(background_tasks=[]).reason
    assert ("data.json" in reason, "already failing" in reason) == (True, False)


def test_an_agent_that_only_waits_is_not_held_but_a_server_is_not_waited_for(project):
    agent = Agent(project.root).begin()
    project.write({"data.json": "{"})
    assert agent.stop(background_tasks=[SUBAGENT]).status == "unchecked"
    agent.prompt("How is it going?")
    assert agent.stop(background_tasks=[{**SUBAGENT, "type": "shell"}]).status == "held"


def test_cursor_checks_each_root_that_has_a_policy(project, tmp_path):
    other = Project(tmp_path / "other", {"lastlook.yaml": NEEDS_OK, "data.json": '{"ok": 1}'})
    roots = {
        "workspace_roots": [str(Project(tmp_path / "notes", {}).root), str(project.root), str(other.root)]
    }
    agent = Agent(project.root, "cursor")
    agent.start(**roots)
    other.write({"data.json": "{}"})
    assert agent.stop(**roots).reason.endswith(f"(In {other.root}.)")


@pytest.mark.parametrize("root", ["/c:/Users/ann/shop", "/c%3A/Users/ann/shop"])
def test_cursors_spelling_of_a_folder_on_windows(root):
    event = read_event("cursor", json.dumps({"workspace_roots": [root]}).encode())
    assert event.folders == (Path("c:/Users/ann/shop").absolute(),)


def test_vs_code_running_the_hook_of_claude_code_gets_its_own_form(project):
    agent = Agent(project.root).begin()
    project.write({"data.json": "{}"})
    reply, _ = agent.send("Stop", timestamp="2026-01-01T00:00:00Z")
    assert reply["hookSpecificOutput"] == {
        "hookEventName": "Stop",
        "decision": "block",
        "reason": reply["reason"],
    }


def test_a_host_that_gives_up_before_max_revisions_does_not_do_so_in_silence(tmp_path):
    policy = "verifiers:\n  - {use: schema, schema: {const: 0}, files: data.json}\nmax_revisions: 20\n"
    project = Project(tmp_path / "project", {"lastlook.yaml": policy, "data.json": "0"})
    agent = Agent(project.root).begin()
    for number in range(1, 10):
        project.write({"data.json": str(number)})
        stop = agent.stop()
    assert (agent.holds, stop.status, "only 8 times" in stop.notice) == (8, "failed", True)


TRANSCRIPTS = {
    "claude-code": [
        {"message": {"role": "user", "content": TASK}},
        {"message": {"role": "assistant",
         "content": [{"type": "tool_use", "id": "1", "name": "refund", "input": {}}]}},
        {"message": {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "1",
         "content": "card expired"}]}},
    ],
    "codex": [
        {"payload": {"type": "message", "role": "user", "content": [{"type": "input_text", "text": TASK}]}},
        {"payload": {"type": "function_call", "call_id": "1", "name": "refund", "arguments": "{}"}},
        {"payload": {"type": "function_call_output", "call_id": "1", "output": "card expired"}},
    ],
    "copilot": [
        {"type": "user.message", "data": {"content": TASK}},
        {"type": "assistant.message",
         "data": {"content": "", "toolRequests": [{"toolCallId": "1", "name": "refund", "arguments": {}}]}},
        {"type": "tool.execution_complete",
         "data": {"toolCallId": "1", "result": {"content": "card expired"}}},
    ],
    "gemini": [
        {"id": "a", "type": "user", "content": [{"text": TASK}]},
        {"id": "b", "type": "gemini", "content": "Growing"},
        {"id": "b", "type": "gemini", "content": "", "toolCalls": [
            {"id": "1", "name": "refund", "args": {},
             "result": [{"functionResponse": {"response": {"error": "card expired"}}}]}]},
    ],
    "pi": [
        {"message": {"role": "user", "content": [{"type": "text", "text": TASK}]}},
        {"message": {"role": "assistant",
         "content": [{"type": "toolCall", "id": "1", "name": "refund", "arguments": {}}]}},
        {"message": {"role": "toolResult", "toolCallId": "1",
         "content": [{"type": "text", "text": "card expired"}]}},
    ],
}  # fmt: skip


@pytest.mark.parametrize("host", TRANSCRIPTS)
def test_a_verifier_sees_the_conversation(host, tmp_path):
    log = tmp_path / "log.jsonl"
    log.write_text("\n".join(["cut off", "[]", '{"message": 1}', *map(json.dumps, TRANSCRIPTS[host])]))
    call = {"id": "1", "type": "function", "function": {"name": "refund", "arguments": "{}"}}
    assert transcripts.messages(log, TASK, None) == [
        {"role": "user", "content": TASK},
        {"role": "assistant", "content": "", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": "card expired"},
    ]
    folder = TOOL_RESULT.write_policy(Project(tmp_path / "project", {}).root).parent
    agent = Agent(folder, host).begin(TASK)
    assert [agent.stop(text, transcript_path=str(log)).status for text in TOOL_RESULT.drafts] == [
        "held",
        "verified",
    ]


@pytest.mark.parametrize(("year", "status"), [(2999, "verified"), (2001, "unverified")])
def test_an_answer_is_taken_from_the_log_unless_it_is_an_older_one(year, status, tmp_path):
    said = {
        "type": "assistant.message",
        "data": {"content": RIGHT},
        "timestamp": f"{year}-01-01T00:00:00.000Z",
    }
    (log := tmp_path / "log.jsonl").write_text(json.dumps(said))
    assert reminders(tmp_path / "project", "copilot").stop(None, transcript_path=str(log)).status == status


def test_a_turn_that_the_first_release_left_open_goes_on(project, state_folder):  # noqa: F811
    agent = Agent(project.root).begin()
    project.write({"data.json": "{}"})
    (path,) = state_folder.glob("*/sessions/*/*.json")
    now = json.loads(path.read_text())
    finding = {"message": "it fails", "code": "", "span": None, "path": None, "expected": None, "found": None,
               "severity": "error", "edit": None, "verifier": "schema", "file": None}  # fmt: skip
    check = {
        "name": "schema",
        "kind": "verifier",
        "outcome": "failed",
        "reason": "",
        "findings": [finding],
        "seconds": 0,
    }
    attempt = {
        "text": "",
        "checks": [check],
        "origin": "draft",
        "digest": "",
        "criteria": [],
        "scores": {},
        "cut": [],
        "error": "",
    }
    turn = {"task": "Do it.", "began": 0, "attempts": [attempt], "asked": [], "answer": None, "said": ""}
    kept = {name: now[name] for name in ("root", "policy", "store", "baseline", "seen", "head")}
    path.write_text(
        json.dumps({"format": 1, **kept, "turn": turn, "holds": 1, "verdict": "", "last_stop": {}})
    )
    assert "This is the last attempt." in agent.stop().reason


@pytest.mark.parametrize("host", HOSTS)
def test_a_verifier_of_the_answer_briefs_the_agent(host, tmp_path, project):
    policy = "verifiers:\n  - {use: schema, schema: {required: [due_on]}}\n"
    (brief,) = Agent(Project(tmp_path / "other", {"lastlook.yaml": policy}).root, host).begin().briefs
    assert "due_on" in brief
    assert Agent(project.root, host, session="two").begin().briefs == []


def test_work_that_breaks_the_policy_and_replaces_it_is_not_verified(tmp_path):
    policy = "verifiers:\n  - {use: schema, schema: schema.json, files: data.json}\n"
    files = {"lastlook.yaml": policy, "schema.json": '{"required": ["ok"]}', "data.json": '{"ok": 1}'}
    project = Project(tmp_path / "project", files)
    agent = Agent(project.root).begin()
    project.write(
        {"schema.json": None, "data.json": "{}", "lastlook.yaml": policy.replace("schema.json", "{}")}
    )
    stop = agent.stop()
    assert (stop.status, "the earlier policy no longer loads" in stop.notice) == ("unverified", True)
