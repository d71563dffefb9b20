"""A policy's checks as the tools of an MCP server. The model sends a draft, and nothing else counts."""

import logging
import re
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from importlib.metadata import version
from typing import Annotated, Literal, Unpack

from pydantic import BaseModel, Field

from lastlook import BadInput, Gate, PolicyError, Result
from lastlook.host import Circumstances, Outcome, Status, Stop, shorten
from lastlook_hooks._extras import extra
from lastlook_hooks.hosts._unfinished import Unfinished

with extra("mcp"):
    from mcp.server.mcpserver import MCPServer
    from mcp.server.mcpserver.exceptions import ToolError

_log = logging.getLogger("lastlook")
_MOST_FINDINGS = 50
_INSTRUCTIONS = (
    "Before you give a final answer, pass its exact text to `check`. Give the answer only if the action is "
    "'send', and then give the returned text unchanged."
)
_CHECK = """Check a draft before it goes out, with: {names}. The facts come from the user's records.

Follow `action`.
send: use `text` unchanged.
revise: correct the findings and check again, with `revises` set to this `id`.
hold: do not send it and do not try again; tell the user that it was not accepted."""
_CHECK_ONE = "Run only the '{name}' check on a draft. Passing it does not clear the draft: only `check` does."

_Text = Annotated[str, Field(description="The whole draft, exactly as it would be sent.")]
_Revises = Annotated[str | None, Field(description="The `id` of the check whose draft this one corrects.")]


class Noted(BaseModel):
    verifier: str
    severity: str
    message: str


class Checked(BaseModel):
    action: Literal["send", "revise", "hold"]
    status: Status
    stop: Stop | None = Field(description="Why there is no further revision.")
    text: str | None = Field(description="The accepted text, with any mechanical fixes.")
    findings: list[Noted]
    id: str | None = Field(description="For `revises`.")


class CheckedByOne(BaseModel):
    outcome: Outcome
    findings: list[Noted]


def server(gate: Gate, task: str = "", **given: Unpack[Circumstances]) -> MCPServer:
    """`check` for the whole policy and, if it has several verifiers, `check_NAME` for each."""
    instructions = f"{_INSTRUCTIONS}\n\n{gate.brief(task, **given)}".strip()
    mcp = MCPServer("lastlook", instructions=instructions, version=version("lastlook"), log_level="WARNING")
    unfinished = Unfinished()

    async def look(gate: Gate, text: str, revises: str | None = None) -> Result:
        try:
            return await gate.acheck(text, task=task, earlier=unfinished.attempts(revises), **given)
        except BadInput as error:
            raise ToolError(str(error)) from None

    async def check(text: _Text, revises: _Revises = None) -> Checked:
        result = await look(gate, text, revises)
        reply = partial(Checked, action=result.action, status=result.status, findings=_noted(result.masked()))
        if result.step != "revise":
            return reply(stop=result.step, text=result.answer if result.accepted else None, id=None)
        unfinished.keep(key := secrets.token_hex(4), result)
        return reply(stop=None, text=None, id=key)

    def check_by(name: str) -> Callable[[str], Awaitable[CheckedByOne]]:
        alone = gate.derive(verifiers=[name], plugins=[], critic=None, triage=None, review=None, fix=False)

        async def check_one(text: _Text) -> CheckedByOne:
            result = await look(alone, text)
            return CheckedByOne(outcome=result.attempt.checks[0].outcome, findings=_noted(result.masked()))

        return check_one

    verifiers = gate.verifiers
    names = [verifier.name for verifier in verifiers] + ["a critic"] * bool(gate.models.critics)
    if not names:
        raise PolicyError("the policy has no verifier and no critic, so there is nothing to check with")
    mcp.add_tool(check, description=_CHECK.format(names=", ".join(names)))
    for verifier in verifiers if len(verifiers) > 1 else ():
        name = "check_" + re.sub(r"[^A-Za-z0-9_-]", "_", verifier.name)
        mcp.add_tool(check_by(verifier.name), name[:64], description=_CHECK_ONE.format(name=verifier.name))
    return mcp


def _noted(result: Result) -> list[Noted]:
    """The findings. Why a check broke is for the operator, and goes to the log."""
    noted = []
    for finding in result.findings[:_MOST_FINDINGS]:
        message = f"{finding.file}: {finding.message}" if finding.file else finding.message
        if finding.code == "error":
            _log.warning("%s", message)
            message = "This check could not run, through no fault of the draft. The server's log says why."
        noted.append(
            Noted(verifier=finding.verifier, severity=finding.severity, message=shorten(message, 1500))
        )
    return noted
