"""A finished exchange, and the rules that decide how closely it is looked at."""

import hashlib
import json
import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from lastlook import BadInput
from lastlook.host import conversation, text_of

_Label = Annotated[str, Field(max_length=200, coerce_numbers_to_str=True)]
_PART = 12_000
"""Characters of each part of an exchange that a model sees."""
_NO_TROUBLE = r"""(?!\w*["']?: ?(?:null|none|false|0|""|\[\]))"""
_DENIED = r"""(?:ok|success)["']?: ?false|(?:status|code)["']?:? ?[45]\d\d\b"""


class Exchange(BaseModel):
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)

    conversation_id: _Label = ""
    messages: list[dict[str, Any]] = Field([], description="The whole chat, with tool calls and results.")
    question: str = Field("", description="By default the user's last message before the answer.")
    answer: str = Field("", description="By default the assistant's last message.")
    feedback: str | int | bool | None = Field(
        None, description="The user's words, like or dislike, or 1 to 5."
    )
    tool_logs: Any = Field(default=None, description="The tools' calls and results, as text or JSON.")
    user: _Label | None = None
    facts: dict[str, Any] = Field({}, description="From your system of record, for checking a new answer.")
    held: bool = Field(False, description="The gate did not accept the answer.")

    @model_validator(mode="after")
    def _from_the_chat(self) -> Self:
        """Afterwards `messages` holds what came before the answer. What the user said next is feedback."""
        given, chat = set(self.model_fields_set), conversation(self.messages) if self.messages else []
        spoken = [
            at for at, one in enumerate(chat) if _said([one], "assistant") and not one.get("tool_calls")
        ]
        last = _said([chat[spoken[-1]]], "assistant") if spoken else ""
        # An answer that is given apart may repeat an earlier one, so it must end the chat to be this one.
        if spoken and (not self.answer or (self.answer == last and spoken[-1] == len(chat) - 1)):
            chat, after, self.answer = chat[: spoken[-1]], chat[spoken[-1] :], last
            self.feedback = (_said(after, "user") or None) if self.feedback is None else self.feedback
        self.messages, self.question = chat, self.question or _said(chat, "user")
        for name in ("question", "answer"):
            if not getattr(self, name) and name not in given:
                raise ValueError(f"{name}: give it, or a chat in 'messages' that has it")
        if chat == conversation(self.question):
            self.messages = []
        return self

    @property
    def id(self) -> str:
        said = [self.conversation_id, self.user, self.question, self.answer, self.reaction, self.logs]
        return hashlib.sha256(json.dumps([*said, *self.messages], default=str).encode()).hexdigest()[:32]

    @property
    def reaction(self) -> str:
        return "" if self.feedback is None else str(self.feedback).strip()

    @property
    def logs(self) -> str:
        return _as_text(self.tool_logs or "")

    def chat(self) -> list[dict[str, Any]]:
        """All that led to the answer, in OpenAI's form. `tool_logs` stand in it as one tool's result."""
        chat = [
            *self.messages,
            *([] if _said(self.messages, "user") == self.question else conversation(self.question)),
        ]
        if self.logs:
            call = {"id": "tool_logs", "type": "function", "function": {"name": "tools", "arguments": "{}"}}
            chat.append({"role": "assistant", "content": None, "tool_calls": [call]})
            chat.append({"role": "tool", "tool_call_id": "tool_logs", "content": cut(self.logs)})
        return chat

    def results(self) -> list[str]:
        """What the tools returned."""
        return [content(one) for one in self.chat() if one["role"] in ("tool", "function")]

    def depth(self) -> tuple[Literal["skip", "light", "strong"], str]:
        """Which model looks at it, if any, and why. A thankful user may not know that a tool failed."""
        from lastlook_verifiers.figures import words

        pattern, results = words("learning").pattern, self.results()
        if re.search(
            f"(?i){pattern('tool_trouble')}{_NO_TROUBLE}|{_DENIED}", "\n".join([*results, self.logs])
        ):
            return "strong", "a tool failed"
        if re.fullmatch(rf"(?i)(?:\W*+(?:{pattern('praise')}|[45]))++\W*|\U0001f44d+", self.reaction):
            return "skip", "well received"
        if self.reaction:
            return "strong", "the user's feedback"
        if self.held:
            return "strong", "the gate held it"
        if results:
            return "light", "it rests on tools' results"
        if re.fullmatch(rf"(?i)(?:\W*+{pattern('small_talk')})*+\W*", self.question):
            return "skip", "trivial"
        return "light", "no sign of trouble"


def exchange(given: Any) -> Exchange:
    try:
        return Exchange.model_validate(given)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        place = f"{error['loc'][0]}: " if error["loc"] else ""
        raise BadInput(place + error["msg"].removeprefix("Value error, ")) from None


def cut(text: str) -> str:
    return text if len(text) <= _PART else f"{text[: _PART // 2]}\n[…]\n{text[-_PART // 2 :]}"


def content(message: Mapping[str, Any]) -> str:
    """A message's text and calls. A tool's result may be any JSON."""
    parts = text_of(message.get("content")) or message.get("content"), message.get("tool_calls")
    return " ".join(_as_text(part) for part in parts if part)


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def _said(chat: list[dict[str, Any]], role: str) -> str:
    return next((text_of(one.get("content")) for one in reversed(chat) if one["role"] == role), "")


def of_run(run: Mapping[str, Any]) -> Exchange | None:
    """A run of the history, if its texts were kept. A person's decision counts as feedback."""
    if not (run["task"] and run["result"].get("text")):
        return None
    decision = run.get("decision") or {}
    feedback = {"approve": "like", "reject": f"rejected {decision.get('note', '')}"}.get(
        decision.get("action", "")
    )
    return Exchange(
        conversation_id=(run["run_id"] or "")[:200],
        messages=run["messages"] or [],
        question=run["task"],
        answer=run["result"]["text"],
        feedback=feedback,
        user=run["user"] and run["user"][:200],
        facts=run["facts"] or {},
        held=not run["result"]["accepted"],
    )
