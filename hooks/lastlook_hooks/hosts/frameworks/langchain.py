"""LangChain and LangGraph: an agent's middleware, a Runnable in place of a chain, and a graph's node."""

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial, reduce
from operator import or_
from typing import Any

from lastlook import Gate
from lastlook.host import ModelError, Steps, adrive, draft_of, drive
from lastlook_hooks._extras import extra
from lastlook_hooks.hosts.frameworks._given import Given
from lastlook_hooks.hosts.frameworks._structured import as_text, with_text
from lastlook_hooks.hosts.frameworks._turn import (
    Additions,
    Outcome,
    ToolCalls,
    Turn,
    Turns,
    last_asked,
    summary,
)

with extra("langchain"):
    from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
    from langchain_core.callbacks import BaseCallbackManager
    from langchain_core.language_models import BaseLanguageModel
    from langchain_core.messages import (
        AIMessage,
        BaseMessage,
        HumanMessage,
        convert_to_messages,
        convert_to_openai_messages,
    )
    from langchain_core.messages.ai import add_usage
    from langchain_core.prompt_values import PromptValue
    from langchain_core.prompts import BasePromptTemplate
    from langchain_core.runnables import (
        Runnable,
        RunnableBinding,
        RunnableLambda,
        RunnableSequence,
        ensure_config,
    )
    from langchain_core.runnables.config import var_child_runnable_config

__all__ = ["GateMiddleware", "checked", "node"]

_QUOTED = {"ai": "Your answer was:\n"}
_WHY_IT_ENDED = ("finish_reason", "stop_reason", "stopReason", "done_reason", "status")
_CALLS = ("tool_use", "tool_call", "function_call", "custom_tool_call")


class GateMiddleware(AgentMiddleware[Any, Any, Any]):
    """The agent's final answer is accepted, or the run raises NotAccepted.

    A function for `facts` or `context` is given the `ModelRequest`, with its `state` and `runtime`.
    """

    def __init__(self, gate: Gate, *, facts: Given = None, context: Given = None) -> None:
        self._text = Turns(gate, facts, context)
        # A structured response also stands in the messages, where a fix would not reach.
        self._structured = Turns(gate.derive(fix=False), facts, context)

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ModelResponse[Any]:
        with _unstreamed():
            return drive(self._respond(request, handler))

    async def awrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]],
    ) -> ModelResponse[Any]:
        with _unstreamed():
            return await adrive(self._respond(request, handler))

    def _respond(self, request: ModelRequest[Any], handler: Callable[..., Any]) -> Steps[ModelResponse[Any]]:
        def read(response: ModelResponse[Any]) -> str | ToolCalls:
            structured = response.structured_response
            return _read(response.result[0]) if structured is None else as_text(structured)

        turn = _turn(request.messages, lambda messages: handler(request.override(messages=messages)), read)
        outcome = yield from (self._structured if request.response_format else self._text).take(turn, request)
        response = outcome.replies[-1]
        message = _message(replace(outcome, replies=[reply.result[0] for reply in outcome.replies]))
        return replace(response, result=[message, *response.result[1:]])


def checked(
    chain: Runnable[Any, Any], gate: Gate, *, facts: Given = None, context: Given = None
) -> Runnable[Any, Any]:
    """A Runnable with the input and output of the chain (or model), which raises NotAccepted.

    A function for `facts` or `context` is given the input.
    """
    return _runnable(chain, Turns(gate, facts, context), lambda given: given)


def node(
    writer: Runnable[Any, Any], gate: Gate, *, facts: Given = None, context: Given = None
) -> Runnable[Any, Any]:
    """A node that adds the writer's accepted answer, or its tool calls, to the state's `messages`.

    A chain that starts with a prompt is given the state, and a model the messages. A function for `facts`
    or `context` is given the state.
    """
    prompted = _split(writer)[0] is not None

    def select(state: Any) -> Any:
        values = state if isinstance(state, Mapping) else vars(state)
        return values if prompted else values["messages"]

    def update(reply: Any) -> dict[str, Any]:
        return {"messages": [reply if isinstance(reply, BaseMessage) else AIMessage(as_text(reply))]}

    return _runnable(writer, Turns(gate, facts, context), select) | update


def _runnable(chain: Runnable[Any, Any], turns: Turns, select: Callable[[Any], Any]) -> Runnable[Any, Any]:
    prompt, writer = _split(chain)
    takes_messages = _is(_steps(writer)[0], BaseLanguageModel)

    def respond(given: Any, prompted: Any, call: Callable[[Any], Any]) -> Steps[Any]:
        def ask(messages: list[BaseMessage]) -> Any:
            # What was given text may take nothing else.
            as_prompt = "\n\n".join(_QUOTED.get(m.type, "") + m.text for m in messages)
            return call(as_prompt if isinstance(prompted, str) and not takes_messages else messages)

        outcome = yield from turns.take(_turn(_messages(prompted), ask, _read), given)
        reply = outcome.replies[-1]
        if isinstance(reply, AIMessage):
            return _message(outcome)
        return with_text(reply, outcome.result.answer) if outcome.result else reply

    def invoke(given: Any, **settings: Any) -> Any:
        prompted = prompt.invoke(select(given)) if prompt else select(given)
        with _unstreamed():
            return drive(respond(given, prompted, partial(writer.invoke, **settings)))

    async def ainvoke(given: Any, **settings: Any) -> Any:
        prompted = await prompt.ainvoke(select(given)) if prompt else select(given)
        with _unstreamed():
            return await adrive(respond(given, prompted, partial(writer.ainvoke, **settings)))

    return RunnableLambda(invoke, ainvoke, name="lastlook")


def _split(chain: Runnable[Any, Any]) -> tuple[Runnable[Any, Any] | None, Runnable[Any, Any]]:
    """What makes the last prompt, which runs once, and what answers it, which runs for each draft."""
    steps = _steps(chain)
    starts = [index for index, step in enumerate(steps) if _is(step, BaseLanguageModel)]
    starts += [index + 1 for index, step in enumerate(steps[:-1]) if _is(step, BasePromptTemplate)]
    start = max(starts, default=0)
    prompt = reduce(or_, steps[:start]) if start else None
    # A parser keeps the text of a reply, and not the sign that it was cut off.
    return prompt, reduce(or_, steps[start + 1 :], steps[start] | _whole)


def _steps(chain: Runnable[Any, Any]) -> list[Runnable[Any, Any]]:
    match chain:
        case RunnableSequence():
            return chain.steps
        case RunnableBinding(bound=RunnableSequence() as bound) if not (
            chain.kwargs or chain.config_factories
        ):
            return [step.with_config(chain.config) for step in bound.steps]
    return [chain]


def _is(step: object, kind: type) -> bool:
    """Whether a step is of this kind, under any tools, settings or retries that are bound to it."""
    return isinstance(step, kind) or (hasattr(step, "bound") and _is(step.bound, kind))


def _messages(prompt: Any) -> list[BaseMessage]:
    if isinstance(prompt, str | PromptValue | list | tuple):
        return convert_to_messages([prompt] if isinstance(prompt, str) else prompt)
    raise TypeError(
        f"feedback cannot be added to a {type(prompt).__name__}: check a chain of the form "
        "prompt | model | parser, or one that takes text or messages; for an agent, use GateMiddleware"
    )


def _turn(
    messages: Sequence[BaseMessage], call: Callable[[Any], Any], read: Callable[[Any], str | ToolCalls]
) -> Turn[Any]:
    asked = last_asked(isinstance(message, HumanMessage) for message in messages)

    def ask(additions: Additions) -> Any:
        sent, briefing = list(messages), additions.briefing
        if briefing and asked < 0:
            sent.append(HumanMessage(briefing.lstrip()))
        elif briefing:
            old = sent[asked].content
            new = old + briefing if isinstance(old, str) else [*old, {"type": "text", "text": briefing}]
            sent[asked] = sent[asked].model_copy(update={"content": new})
        return call(sent + convert_to_messages(additions.revision))

    return Turn(convert_to_openai_messages(list(messages)), ask, read)


def _read(reply: Any) -> str | ToolCalls:
    if reply is None:
        raise ModelError("the chain gave no output")
    if not isinstance(reply, AIMessage):
        return draft_of(as_text(reply))
    if reply.tool_calls:
        return ToolCalls([call["id"] for call in reply.tool_calls])
    return draft_of(str(_whole(reply).text))


def _whole(reply: Any) -> Any:
    for key in _WHY_IT_ENDED if isinstance(reply, AIMessage) else ():
        draft_of("", reply.response_metadata.get(key))
    return reply


def _message(outcome: Outcome[Any]) -> Any:
    """The last message with the accepted text, and the usage of all the messages."""
    message = outcome.replies[-1].model_copy()
    for earlier in outcome.replies[:-1]:
        if earlier.usage_metadata:
            message.usage_metadata = add_usage(message.usage_metadata, earlier.usage_metadata)
    result = outcome.result
    # Words beside a tool call, even a structured response's, were not checked. Nor was any reasoning.
    text = result.answer if result and not message.tool_calls else ""
    blocks = [block for block in message.content if isinstance(block, dict)]
    if message.tool_calls:
        message.content = [one for one in blocks if _needed(one, outcome.revised)] or ""
    elif message.text != text or any(block.get("type") != "text" for block in blocks):
        message.content = text
    unchecked = {"reasoning_content", "reasoning", "reasoning_details", "refusal"}
    message.additional_kwargs = {k: v for k, v in message.additional_kwargs.items() if k not in unchecked}
    if message.text != outcome.replies[-1].text:
        message.response_metadata = {k: v for k, v in message.response_metadata.items() if k != "logprobs"}
    if result:
        message.response_metadata = {**message.response_metadata, "lastlook": summary(result)}
    return message


def _needed(block: Mapping[str, Any], revised: bool) -> bool:
    """A provider wants its signed reasoning back with a tool's result, but it may hold a failed draft."""
    signed = block.keys() & {"signature", "encrypted_content", "data"} or "signature" in block.get(
        "extras", ()
    )
    return block.get("type") in _CALLS or bool(signed and block.get("type") != "text" and not revised)


@contextmanager
def _unstreamed() -> Iterator[None]:
    """Hide model calls from the callbacks that feed `stream` and `astream_events`. Tracers still see them."""
    config = ensure_config()
    if isinstance(callbacks := config.get("callbacks"), BaseCallbackManager):
        config["callbacks"] = callbacks = callbacks.copy()
        for handler in {*callbacks.handlers, *callbacks.inheritable_handlers}:
            if hasattr(handler, "tap_output_iter"):
                callbacks.remove_handler(handler)
    token = var_child_runnable_config.set(config)
    try:
        yield
    finally:
        var_child_runnable_config.reset(token)
