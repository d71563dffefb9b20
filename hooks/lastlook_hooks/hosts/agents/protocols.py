"""What each coding agent sends to a hook, what it takes back, and where its settings are."""

import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

Kind = Literal["start", "prompt", "answer", "stop"]
NOTIFICATION = "<task-notification>"
"""Claude Code reports the end of a background task as a prompt that starts so."""


class Event(NamedTuple):
    host: str
    kind: Kind
    session: str
    folders: tuple[Path, ...]
    """The agent's working folder, or the roots of an editor's window."""
    subagent: str = ""
    prompt: str = ""
    answer: str | None = None
    continued: bool = False
    """The host says that a hook has already held this turn."""
    waiting: bool = False
    """The agent has stopped only until its subagents have finished."""
    transcript: Path | None = None
    borrowed: bool = False
    """Copilot or VS Code is running the hook that it found in Claude Code's settings."""


class Reply(NamedTuple):
    reason: str = ""
    """For the agent, which may not stop yet."""
    notice: str = ""
    """For the user."""
    brief: str = ""
    """For the agent, before it starts to work."""


def _system_message(notice: str) -> dict[str, Any]:
    return {"systemMessage": notice}


def _context(event: str) -> Callable[[str], dict[str, Any]]:
    return lambda brief: {"hookSpecificOutput": {"hookEventName": event, "additionalContext": brief}}


class Host(NamedTuple):
    settings: str
    events: Mapping[str, Kind]
    hold: Callable[[str], dict[str, Any]]
    brief: Callable[[str], dict[str, Any]] = _context("UserPromptSubmit")
    briefed_at: Kind = "prompt"
    """The event at which a hook can add to what the agent reads."""
    notice: Callable[[str], dict[str, Any]] | None = _system_message
    """None where a hook has no way to address the user, other than the host's log of standard error."""
    cumulative: bool = False
    """Each answer starts with the turn's earlier ones."""
    per_second: int = 1
    """The unit of its time limits."""
    grouped: bool = True
    """Its settings list hooks in groups."""
    frame: Mapping[str, Any] = {}
    """What its settings must hold besides hooks."""
    fails_closed: bool = False
    """It takes a command that cannot be found for a refusal."""
    entry: Mapping[str, Any] = {"type": "command"}
    """What a hook's entry must hold besides its command and its time limit."""
    at_stop: Mapping[str, Any] = {}
    """What the stop hook's entry must hold as well."""
    most_holds: int | None = None
    """After so many in a row, it lets the agent stop whatever a hook says."""
    next_step: str = ""


def _pi_message(reason: str) -> dict[str, Any]:
    entry = {"type": "custom_message", "customType": "lastlook", "content": reason, "display": True}
    return {"entries": [entry], "continue": True}


def _copilot_block(reason: str) -> dict[str, Any]:
    """The command line reads the outer decision, and VS Code the inner."""
    decision = {"decision": "block", "reason": reason}
    return {**decision, "hookSpecificOutput": {"hookEventName": "Stop", **decision}}


HOSTS = {
    "claude-code": Host(
        ".claude/settings.json",
        {"SessionStart": "start", "UserPromptSubmit": "prompt", "Stop": "stop"},
        lambda reason: {"decision": "block", "reason": reason},
        most_holds=8,
        next_step="Start a new Claude Code session; /hooks lists the hook.",
    ),
    "codex": Host(
        ".codex/hooks.json",
        {"SessionStart": "start", "UserPromptSubmit": "prompt", "Stop": "stop"},
        lambda reason: {"decision": "block", "reason": reason},
        next_step="Codex runs a project's hooks only once you trust them: start it, and open /hooks.",
    ),
    "copilot": Host(
        ".github/hooks/lastlook.json",
        {"SessionStart": "start", "UserPromptSubmit": "prompt", "Stop": "stop"},
        _copilot_block,
        lambda brief: {"additionalContext": brief, **_context("SessionStart")(brief)},
        briefed_at="start",
        # The command line shows a line of progress and no system message, and VS Code the reverse.
        notice=lambda notice: {"type": "progress", "message": notice, **_system_message(notice)},
        grouped=False,
        frame={"version": 1},
        most_holds=8,
        next_step="Start Copilot CLI and trust the folder, or open a new chat in VS Code.",
    ),
    "gemini": Host(
        ".gemini/settings.json",
        {"SessionStart": "start", "BeforeAgent": "prompt", "AfterAgent": "stop"},
        lambda reason: {"decision": "deny", "reason": reason},
        _context("BeforeAgent"),
        cumulative=True,
        per_second=1000,
        fails_closed=True,
        next_step="Start a new Gemini CLI session, and trust the folder.",
    ),
    "cursor": Host(
        ".cursor/hooks.json",
        {"sessionStart": "start", "beforeSubmitPrompt": "prompt", "afterAgentResponse": "answer",
         "stop": "stop"},
        lambda reason: {"followup_message": reason},
        lambda brief: {"additional_context": brief},
        briefed_at="start",
        notice=None,
        grouped=False,
        frame={"version": 1},
        entry={},
        at_stop={"loop_limit": None},  # Cursor counts over a whole conversation; we count by the turn
        next_step="Open a new chat in Cursor. Verdicts appear in its Hooks output channel.",
    ),
    "pi": Host(
        ".pi/extensions/lastlook.ts",
        {"session_start": "start", "before_agent_start": "prompt", "agent_before_settle": "stop"},
        _pi_message,
        lambda brief: {"message": {"customType": "lastlook", "content": brief, "display": False}},
        next_step="Start pi (0.87 or later), and trust the project.",
    ),
}  # fmt: skip

# Any host's names are understood from every host: Cursor also runs the hooks in Claude Code's settings.
_KINDS: dict[str, Kind] = {name: kind for host in HOSTS.values() for name, kind in host.events.items()}
_KINDS |= {"SubagentStop": "stop", "": "stop"}
_UNFINISHED = ("aborted", "error")
_ENDLESS = ("shell", "monitor")


def read_event(host: str, data: bytes) -> Event | None:
    """None for an event that asks nothing of us. Raises ValueError if it cannot be read."""
    fields = json.loads(data.decode("utf-8-sig", errors="replace"))
    if not isinstance(fields, dict):
        raise ValueError("it is not a JSON object")

    def text(*keys: str) -> str | None:
        return next((fields[key] for key in keys if isinstance(fields.get(key), str)), None)

    name = text("hook_event_name", "hookEventName", "type") or ""
    kind = _KINDS.get(name)
    # Compaction starts a session in the middle of a turn, when the work is no baseline.
    if kind is None or text("status", "outcome") in _UNFINISHED or text("source") == "compact":
        return None
    roots = [_native(root) for root in _listed(fields.get("workspace_roots"), str)]
    folders = roots if roots and not text("cwd") else [_native(text("cwd") or ""), *roots]
    tasks = _listed(fields.get("background_tasks"), dict)
    return Event(
        host,
        kind,
        session=text("conversation_id", "session_id", "sessionId") or "",
        folders=tuple(Path(folder).absolute() for folder in folders),
        subagent=(text("agent_id") or name) if name == "SubagentStop" else "",
        prompt=text("prompt") or "",
        answer=text("last_assistant_message", "prompt_response", "text"),
        continued=fields.get("stop_hook_active") is True or bool(fields.get("loop_count")),
        # A shell or a monitor, such as a development server, may never end.
        waiting=any(
            t.get("status") in ("running", "pending") and t.get("type") not in _ENDLESS for t in tasks
        ),
        transcript=Path(path) if (path := text("agent_transcript_path", "transcript_path")) else None,
        borrowed=host == "claude-code" and name == "Stop" and "timestamp" in fields,
    )


def _listed(value: object, kind: type) -> list[Any]:
    return [item for item in value if isinstance(item, kind)] if isinstance(value, list) else []


def _native(folder: str) -> str:
    """Cursor spells a folder on Windows as in a URI: /c:/Users."""
    return re.sub(r"^/([A-Za-z])(?::|%3[Aa])", r"\1:", folder)


def write_reply(host: Host, reply: Reply) -> tuple[str, str]:
    """What to print on standard output, and on standard error."""
    if reply.reason:
        return json.dumps(host.hold(reply.reason)), ""
    if reply.brief:
        return json.dumps(host.brief(reply.brief)), ""
    if reply.notice and host.notice:
        return json.dumps(host.notice(reply.notice)), ""
    return "{}", reply.notice
