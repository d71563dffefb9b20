"""A project, and a stand-in for each coding agent that speaks its protocol to `lastlook hook`."""

import io
import json
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest.mock import patch

import pytest

from lastlook_hooks.hosts.cli import main

HOSTS = ["claude-code", "codex", "copilot", "gemini", "cursor", "pi"]
EVENTS = {
    "claude-code": ("SessionStart", "UserPromptSubmit", "Stop"),
    "codex": ("SessionStart", "UserPromptSubmit", "Stop"),
    "copilot": ("SessionStart", "UserPromptSubmit", "Stop"),
    "gemini": ("SessionStart", "BeforeAgent", "AfterAgent"),
    "cursor": ("sessionStart", "beforeSubmitPrompt", "stop"),
    "pi": ("session_start", "before_agent_start", "agent_before_settle"),
}


@pytest.fixture(autouse=True)
def state_folder(tmp_path, monkeypatch, no_real_endpoint):
    monkeypatch.setenv("LASTLOOK_STATE_DIR", str(tmp_path / "state"))
    return tmp_path / "state"


class Project:
    def __init__(self, root, files, *, git=True):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)
        self.write(files)
        if git:
            self.git("init", "--quiet")
            self.commit()

    def write(self, files):
        """None deletes a file."""
        for name, text in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink() if text is None else path.write_text(text)

    def git(self, *words):
        who = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
        return subprocess.run(
            ["git", *who, *words], cwd=self.root, check=True, capture_output=True, text=True
        ).stdout

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message=Work")


@dataclass
class Stop:
    reason: str
    """Why the agent is held."""
    notice: str
    """What the user is told."""

    @property
    def status(self):
        return "held" if self.reason else self.notice.removeprefix("lastlook: ").split(".")[0].split(":")[0]


def command(*words, given=b""):
    """The exit code, standard output and standard error of `lastlook`."""
    out, err = io.StringIO(), io.StringIO()
    with (
        patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(given))),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        code = main(list(words))
    return code, out.getvalue(), err.getvalue()


class Agent:
    def __init__(self, cwd, host="claude-code", *, session="one", options=()):
        self.cwd, self.host, self.session, self.options = cwd, host, session, options
        self.holds, self.said, self.briefs = 0, [], []

    def begin(self, prompt="Do the work."):
        self.start()
        self.prompt(prompt)
        return self

    def start(self, **more):
        self._listen(*self.send(EVENTS[self.host][0], **more))

    def prompt(self, prompt="Go on."):
        self.holds, self.said = 0, []
        self._listen(*self.send(EVENTS[self.host][1], prompt=prompt))

    def _listen(self, reply, log):
        match self.host, reply:
            case ("pi", {"message": {"content": brief}}) | ("cursor", {"additional_context": brief}):
                self.briefs.append(brief)
            case _, {"hookSpecificOutput": {"additionalContext": brief}}:
                self.briefs.append(brief)
            case _:
                assert (reply, log) == ({}, "")

    def stop(self, text="Done.", **more):
        self.said.append(text)
        fields = {"stop_hook_active": self.holds > 0, "last_assistant_message": text}
        if self.host == "gemini":
            fields = {"stop_hook_active": self.holds > 0, "prompt_response": "\n".join(self.said)}
        if self.host == "cursor":
            self.send("afterAgentResponse", text=text)
            fields = {"status": "completed", "loop_count": self.holds}
        reply, log = self.send(EVENTS[self.host][2], **fields | more)
        if not (reason := self._reason(reply)):
            if self.host == "copilot" and reply:
                assert (reply.pop("type"), reply.pop("message")) == ("progress", reply["systemMessage"])
            assert reply.keys() <= {"systemMessage"} - {"systemMessage" if self.host == "cursor" else ""}
            return Stop("", reply.get("systemMessage", log.strip()))
        self.holds += 1
        if self.host in ("gemini", "cursor", "copilot"):
            self.send(EVENTS[self.host][1], prompt=reason)
        return Stop(reason, "")

    def send(self, name, **fields):
        common = {"session_id": self.session, "cwd": str(self.cwd)}
        if self.host == "cursor":
            common = {"conversation_id": self.session, "workspace_roots": [str(self.cwd)]}
        event = json.dumps({"hook_event_name": name, **common, **fields})
        code, out, err = command("hook", self.host, *self.options, given=event.encode())
        assert code == 0
        return json.loads(out), err

    def _reason(self, reply):
        match self.host, reply:
            case "claude-code" | "codex", {"decision": "block", "reason": reason, **rest} if not rest:
                return reason
            case "copilot", {
                "decision": "block",
                "reason": reason,
                "hookSpecificOutput": {"decision": "block"},
            }:
                return reason
            case "gemini", {"decision": "deny", "reason": reason}:
                return reason
            case "cursor", {"followup_message": reason}:
                return reason
            case "pi", {"continue": True, "entries": [{"type": "custom_message", "content": reason}]}:
                return reason
        return ""
