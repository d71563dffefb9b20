"""Pydantic AI: a capability.

It wraps the model. An output validator cannot retry inside a stream, shows a draft before the check, and
leaves the failed ones in the history.
"""

import json
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

from lastlook import Draft, Gate
from lastlook.host import adrive, draft_of
from lastlook_hooks._extras import extra
from lastlook_hooks.hosts.frameworks._given import Given
from lastlook_hooks.hosts.frameworks._structured import as_text, with_text
from lastlook_hooks.hosts.frameworks._turn import (
    Additions,
    Message,
    ToolCalls,
    Turn,
    Turns,
    summary,
    tool_call,
)

with extra("pydantic-ai"):
    from pydantic_ai import (
        ModelMessage,
        ModelRequest,
        ModelResponse,
        ModelSettings,
        RetryPromptPart,
        RunContext,
        SystemPromptPart,
        TextPart,
        ThinkingPart,
        ToolCallPart,
        ToolReturnPart,
        UserPromptPart,
    )
    from pydantic_ai.capabilities import AbstractCapability
    from pydantic_ai.models import (
        CompletedStreamedResponse,
        Model,
        ModelRequestContext,
        ModelRequestParameters,
        StreamedResponse,
    )
    from pydantic_ai.models.wrapper import WrapperModel

__all__ = ["GateCapability"]

_CARRIER = "response"


class GateCapability(AbstractCapability[Any]):
    """The agent's output is accepted, or the run raises NotAccepted.

    A function for `facts` or `context` is given the `RunContext`.
    """

    def __init__(self, gate: Gate, *, facts: Given = None, context: Given = None) -> None:
        self._turns = Turns(gate, facts, context)
        self._run: RunContext[Any] | None = None

    @classmethod
    def get_serialization_name(cls) -> None:
        """A gate cannot be built from an agent's spec."""

    async def for_run(self, ctx: RunContext[Any]) -> "GateCapability":
        return copy(self)

    async def before_model_request(
        self, ctx: RunContext[Any], request_context: ModelRequestContext
    ) -> ModelRequestContext:
        self._run = ctx
        return request_context

    def get_wrapper_model(self, model: Model) -> Model:
        return _Checked(model, self._turns, self._run)


class _Checked(WrapperModel):
    def __init__(self, model: Model, turns: Turns, run: RunContext[Any] | None) -> None:
        super().__init__(model)
        self._turns, self._run = turns, run

    async def request(
        self,
        messages: list[ModelMessage],
        model_settings: ModelSettings | None,
        model_request_parameters: ModelRequestParameters,
    ) -> ModelResponse:
        async def ask(additions: Additions) -> ModelResponse:
            sent = _added(messages, additions)
            return await self.wrapped.request(sent, model_settings, model_request_parameters)

        output = _Output(model_request_parameters)
        turn = Turn(list(_conversation(messages)), ask, output.read)
        outcome = await adrive(self._turns.take(turn, self._run))

        *earlier, response = outcome.replies
        usage = sum((each.usage for each in earlier), response.usage)
        # Reasoning was not checked. A provider wants what it signed back with a tool's result.
        needed = not (outcome.result or outcome.revised)
        said = [p for p in response.parts if not isinstance(p, ThinkingPart) or (needed and p.signature)]
        response = replace(response, parts=said)
        if not outcome.result:
            return replace(response, parts=output.parts(response, None), usage=usage)
        metadata = {**(response.metadata or {}), "lastlook": summary(outcome.result)}
        parts = output.parts(response, outcome.result.answer)
        return replace(response, parts=parts, usage=usage, metadata=metadata)

    @asynccontextmanager
    async def request_stream(
        self,
        messages: list[ModelMessage],
        model_settings: ModelSettings | None,
        model_request_parameters: ModelRequestParameters,
        run_context: RunContext[Any] | None = None,
    ) -> AsyncIterator[StreamedResponse]:
        response = await self.request(messages, model_settings, model_request_parameters)
        _, parameters = self.wrapped.prepare_request(model_settings, model_request_parameters)
        yield CompletedStreamedResponse(response, model_request_parameters=parameters, replay_events=True)


def _last_prompt(messages: Sequence[ModelMessage]) -> tuple[int, UserPromptPart | None]:
    prompts = [(i, p) for i, m in enumerate(messages) for p in m.parts if isinstance(p, UserPromptPart)]
    return prompts[-1] if prompts else (-1, None)


def _conversation(messages: Sequence[ModelMessage]) -> Iterator[Message]:
    if instructions := getattr(messages[-1], "instructions", None):
        yield {"role": "system", "content": instructions}
    for part in (part for message in messages for part in message.parts):
        match part:
            case SystemPromptPart():
                yield {"role": "system", "content": part.content}
            case UserPromptPart():
                said = [part.content] if isinstance(part.content, str) else part.content
                yield {"role": "user", "content": "\n".join(one for one in said if isinstance(one, str))}
            case TextPart():
                yield {"role": "assistant", "content": part.content}
            case ToolCallPart():
                yield tool_call(part.tool_call_id, part.tool_name, part.args_as_json_str())
            case ToolReturnPart():
                yield {
                    "role": "tool",
                    "tool_call_id": part.tool_call_id,
                    "content": part.model_response_str(),
                }
            case RetryPromptPart():
                yield {"role": "tool", "tool_call_id": part.tool_call_id, "content": part.model_response()}


def _added(messages: Sequence[ModelMessage], additions: Additions) -> list[ModelMessage]:
    sent, briefing = list(messages), additions.briefing
    asked, prompt = _last_prompt(messages)
    instructions = getattr(messages[-1], "instructions", None)
    if briefing and prompt:
        old = prompt.content
        briefed = replace(prompt, content=old + briefing if isinstance(old, str) else [*old, briefing])
        request: Any = sent[asked]
        sent[asked] = replace(request, parts=[briefed if part is prompt else part for part in request.parts])
    elif briefing:
        sent.append(ModelRequest.user_text_prompt(briefing.lstrip(), instructions=instructions))
    if additions.revision:
        draft, feedback = (message["content"] for message in additions.revision)
        sent.append(ModelResponse([TextPart(draft)]))
        sent.append(ModelRequest.user_text_prompt(feedback, instructions=instructions))
    return sent


@dataclass(frozen=True)
class _Output:
    """Where a response holds its answer: in its text, or in the call of an output tool."""

    expected: ModelRequestParameters

    def read(self, response: ModelResponse) -> str | ToolCalls:
        if not self._call(response) and (response.tool_calls or response.state == "suspended"):
            return ToolCalls([call.tool_call_id for call in response.tool_calls])
        # Pydantic AI gives no finish reason where it does not know the provider's.
        ending = response.finish_reason or (response.provider_details or {}).get("finish_reason")
        carried = self._carried(response)
        return draft_of(as_text(carried[_CARRIER]) if carried else self._written(response), ending)

    def parts(self, response: ModelResponse, answer: str | None) -> Sequence[Any]:
        """The parts, with no text or output but the answer: a run takes any that it finds for its result."""
        others = [part for part in response.parts if not self._is_output(part)]
        if answer is None:
            return others
        if carried := self._carried(response):
            answer = as_text({_CARRIER: with_text(carried[_CARRIER], answer)})
        if len(response.parts) == len(others) + 1 and answer == self._written(response):
            return response.parts
        call = self._call(response)
        return [*others, replace(call, args=answer) if call else TextPart(answer)]

    def _is_output(self, part: object) -> bool:
        names = (tool.name for tool in self.expected.output_tools)
        return isinstance(part, TextPart) or (isinstance(part, ToolCallPart) and part.tool_name in names)

    def _call(self, response: ModelResponse) -> ToolCallPart | None:
        return next(filter(self._is_output, response.tool_calls), None)

    def _written(self, response: ModelResponse) -> str:
        call = self._call(response)
        return call.args_as_json_str() if call else response.text or ""

    def _carried(self, response: ModelResponse) -> dict[str, Any] | None:
        """The object in which Pydantic AI has a model put a list, a number or the like."""
        if not (self.expected.output_tools or self.expected.output_object):
            return None
        written = self._written(response).strip()
        fenced = Draft(written).blocks() if written.startswith("```") else []
        try:
            value = json.loads(fenced[0] if len(fenced) == 1 else written)
        except ValueError:
            return None
        return value if isinstance(value, dict) and list(value) == [_CARRIER] else None
