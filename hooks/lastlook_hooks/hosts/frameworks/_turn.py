"""One call of a host's model as a run of the gate, in which that model is the writer.

Drafts and feedback stay inside the call, so the host's history, state and streams never hold them.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from typing import Any, Generic, TypeVar

from lastlook import Gate, NotAccepted, Result
from lastlook.host import Call, ModelError, Run, Steps
from lastlook_hooks.hosts._unfinished import Unfinished
from lastlook_hooks.hosts.frameworks._given import Given, circumstances

Message = dict[str, Any]
_Reply = TypeVar("_Reply")


@dataclass(frozen=True)
class Additions:
    """What the gate adds to the host's messages."""

    briefing: str
    """The facts, the verifiers' brief and the plugins' notes, to follow the user's last words."""
    revision: Sequence[Message] = ()
    """Nothing at first; then the last draft and what is wrong with it, to follow all the messages."""


@dataclass(frozen=True)
class ToolCalls:
    """A reply that is no answer yet."""

    ids: Sequence[str | None]


@dataclass(frozen=True)
class Turn(Generic[_Reply]):
    messages: Sequence[Message]
    """The host's conversation, in OpenAI's form."""
    ask: Callable[[Additions], Any]
    """Calls the host's model, sync or async. Its errors reach the caller as they are."""
    read: Callable[[_Reply], str | ToolCalls]
    """The draft in a reply. Raises ModelError for one that was cut off."""


@dataclass(frozen=True)
class Outcome(Generic[_Reply]):
    replies: list[_Reply]
    """The last is the one to pass on. The others count only towards usage."""
    result: Result | None
    """Accepted, or None if the last reply calls tools."""
    revised: bool
    """A draft of this run was not accepted, and the model's reasoning may repeat it."""


@dataclass(frozen=True)
class Turns:
    """Takes an adapter's turns, any number at once."""

    gate: Gate
    facts: Given
    context: Given
    _unfinished: Unfinished = field(default_factory=Unfinished)

    def __post_init__(self) -> None:
        if not isinstance(self.gate, Gate):
            raise TypeError(
                f"expected a Gate, such as Gate.from_policy(PATH), not {type(self.gate).__name__}"
            )

    def take(self, turn: Turn[_Reply], host_context: object) -> Steps[Outcome[_Reply]]:
        """Raises NotAccepted, unless the model calls tools or gives a draft that is accepted."""
        given = yield from circumstances(self.facts, self.context, host_context)
        # A model may answer feedback with a tool call. Its run goes on when that call's result comes
        # back, or every such call would reset the brakes. Some servers give all calls the same id.
        asked = last_asked(message["role"] == "user" for message in turn.messages)
        whose = sha256(ascii((turn.messages[: asked + 1], given)).encode()).digest()
        calls = (call for message in turn.messages[asked + 1 :] for call in message.get("tool_calls") or ())
        result = next(filter(None, (self._unfinished.take((whose, call.get("id"))) for call in calls)), None)
        run = self.gate.start(turn.messages or "", earlier=result.attempts if result else (), **given)
        brief = yield from run.briefing()
        replies: list[_Reply] = []
        while True:
            draft = yield from _draft(turn, self._additions(brief, result), run, replies)
            if isinstance(draft, ToolCalls):
                if result and draft.ids:
                    self._unfinished.keep((whose, draft.ids[-1]), result)
                return Outcome(replies, None, bool(result))
            result = yield from run.checking(draft)
            if result.action == "send":
                return Outcome(replies, result, len(run.attempts) > 1)
            if result.action == "hold":
                raise NotAccepted(result)

    def _additions(self, brief: str, last: Result | None) -> Additions:
        briefing = brief and f"\n\n{brief}"
        if last is None:
            return Additions(briefing)
        if self.gate.rules.revision == "afresh":
            return Additions(f"{briefing}\n\n{last.instruction}")
        said = {"role": "assistant", "content": last.text}
        return Additions(briefing, [said, {"role": "user", "content": last.instruction}])


def last_asked(by_the_user: Iterable[bool]) -> int:
    """The index of the user's last message, or -1."""
    return max((index for index, is_theirs in enumerate(by_the_user) if is_theirs), default=-1)


def tool_call(id: object, name: object, arguments: object) -> Message:
    """The message in which a model calls a tool."""
    call = {"id": id, "type": "function", "function": {"name": name, "arguments": arguments}}
    return {"role": "assistant", "content": None, "tool_calls": [call]}


def summary(result: Result) -> dict[str, Any]:
    """What may travel with an answer: nothing of the drafts before it."""
    revisions = sum(attempt.origin == "revision" for attempt in result.attempts)
    return {"status": result.status, "revisions": revisions}


def _draft(
    turn: Turn[_Reply], additions: Additions, run: Run, replies: list[_Reply]
) -> Steps[str | ToolCalls | ModelError]:
    try:
        replies.append((yield Call(partial(turn.ask, additions), run.meter.allow(None))))
        return turn.read(replies[-1])
    except (ModelError, TimeoutError) as error:
        if isinstance(error, TimeoutError) and not run.meter.spent():
            raise
        return ModelError(f"the writer failed: {error}")
