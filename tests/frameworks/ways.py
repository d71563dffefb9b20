"""Every way in: given a gate and facts, a function that asks once and returns all that the caller sees."""

import asyncio
import runpy
from functools import partial

import pytest

from tests.data import ROOT
from tests.frameworks.replies import MESSAGES
from tests.hosts.scenarios import TASK, TOOL_RESULT


def needs(*modules):
    for module in modules:
        pytest.importorskip(module, reason=f"{module} is not installed; .ci/frameworks runs this test")


def collect(stream):
    async def pieces():
        return [piece async for piece in stream]

    return asyncio.run(pieces())


def openai_client(gate, facts, stream=False):
    from openai import OpenAI

    from lastlook_hooks.hosts.frameworks.openai import checked

    completions = checked(OpenAI(max_retries=0), gate, facts=facts).chat.completions

    def ask():
        reply = completions.create(model="m", messages=MESSAGES, stream=stream)
        if not stream:
            return reply.choices[0].message.content, reply
        chunks = list(reply)
        return "".join(chunk.choices[0].delta.content or "" for chunk in chunks), chunks

    return ask


def openai_async(gate, facts):
    from openai import AsyncOpenAI

    from lastlook_hooks.hosts.frameworks.openai import checked

    async def ask():
        async with checked(AsyncOpenAI(max_retries=0), gate, facts=facts) as client:
            chunks = [
                c
                async for c in await client.chat.completions.create(model="m", messages=MESSAGES, stream=True)
            ]
        return "".join(chunk.choices[0].delta.content or "" for chunk in chunks), chunks

    return lambda: asyncio.run(ask())


def openai_responses(gate, facts):
    from openai import OpenAI

    from lastlook_hooks.hosts.frameworks.openai import checked

    responses = checked(OpenAI(max_retries=0), gate, facts=facts).responses

    def ask():
        with responses.stream(model="m", input=TASK) as stream:
            events = list(stream)
        return "".join(event.delta for event in events if event.type == "response.output_text.delta"), events

    return ask


def chat_model():
    needs("langchain", "langchain_openai")
    from langchain_openai import ChatOpenAI
    from openai import DefaultAsyncHttpxClient

    # The default async client is shared, and outlives each test's event loop.
    http = DefaultAsyncHttpxClient(headers={"Connection": "close"})
    return ChatOpenAI(model="m", max_retries=0, http_async_client=http)


def _graph(graph, is_async):
    def ask():
        given = {"input": {"messages": MESSAGES}, "stream_mode": ["messages", "updates", "values"]}
        seen = collect(graph.astream(**given)) if is_async else list(graph.stream(**given))
        return "".join(piece[0].text for mode, piece in seen if mode == "messages"), seen

    return ask


def langchain_middleware(gate, facts, is_async=False):
    model = chat_model()
    from langchain.agents import create_agent

    from lastlook_hooks.hosts.frameworks.langchain import GateMiddleware

    return _graph(create_agent(model, middleware=[GateMiddleware(gate, facts=facts)]), is_async)


def langgraph_node(gate, facts, is_async=False):
    model = chat_model()
    from langgraph.graph import START, MessagesState, StateGraph

    from lastlook_hooks.hosts.frameworks.langchain import node

    graph = StateGraph(MessagesState).add_node("write", node(model, gate, facts=facts))
    return _graph(graph.add_edge(START, "write").compile(), is_async)


def langchain_runnable(gate, facts, is_async=False):
    model = chat_model()
    from langchain_core.output_parsers import StrOutputParser
    from langchain_core.prompts import ChatPromptTemplate

    from lastlook_hooks.hosts.frameworks.langchain import checked

    chain = checked(ChatPromptTemplate([("user", "{task}")]) | model | StrOutputParser(), gate, facts=facts)

    def ask():
        if is_async:
            events = collect(chain.astream_events({"task": TASK}))
            return events[-1]["data"]["output"], events
        pieces = list(chain.stream({"task": TASK}))
        return "".join(pieces), pieces

    return ask


def pydantic_agent(gate, facts, **options):
    needs("pydantic_ai")
    from openai import AsyncOpenAI
    from pydantic_ai import Agent
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    from lastlook_hooks.hosts.frameworks.pydantic_ai import GateCapability

    client = AsyncOpenAI(max_retries=0, default_headers={"Connection": "close"})
    model = OpenAIChatModel("m", provider=OpenAIProvider(openai_client=client))
    return Agent(model, capabilities=[GateCapability(gate, facts=facts)], **options)


def pydantic_ai(gate, facts, stream=False):
    agent = pydantic_agent(gate, facts)

    async def ask():
        if not stream:
            result = await agent.run(TASK)
            return result.output, result.all_messages()
        async with agent.run_stream(TASK) as result:
            pieces = [piece async for piece in result.stream_text(delta=True, debounce_by=None)]
        return "".join(pieces), result.all_messages()

    return lambda: asyncio.run(ask())


def crew(gate, facts=None, **options):
    from crewai import LLM, Agent, Crew, Task

    from lastlook_hooks.hosts.frameworks.crewai import checked

    llm = LLM(model="m", provider="openai", max_retries=0)
    clerk = Agent(role="Clerk", goal="Collect", backstory="Brief.", llm=llm, max_retry_limit=0)
    task = Task(description=TASK, expected_output="A reminder.", agent=clerk, **options)
    return Crew(agents=[clerk], tasks=[checked(task, gate, facts=facts) if gate else task])


def crewai(gate, facts, is_async=False):
    needs("crewai")
    shared = crew(gate, facts)

    def ask():
        output = asyncio.run(shared.copy().akickoff()) if is_async else shared.copy().kickoff()
        return output.raw, output.tasks_output

    return ask


def _guarded_example(module, name, gate, facts):
    """The example's own function, under this gate."""
    needs(module)
    answer = runpy.run_path(str(ROOT / "examples/frameworks" / name))["answer"]
    return partial(gate.guard(answer.__wrapped__), MESSAGES, facts=facts)


def openai_agents(gate, facts):
    answer = _guarded_example("agents", "openai_agents.py", gate, facts)
    return lambda: (asyncio.run(answer()), None)


def agno(gate, facts):
    answer = _guarded_example("agno", "agno_agent.py", gate, facts)
    return lambda: (answer(), None)


AROUND_THE_MODEL = {
    "openai": openai_client,
    "openai stream": partial(openai_client, stream=True),
    "openai async stream": openai_async,
    "openai responses": openai_responses,
    "langchain middleware": langchain_middleware,
    "langchain middleware async": partial(langchain_middleware, is_async=True),
    "langchain runnable": langchain_runnable,
    "langchain runnable async": partial(langchain_runnable, is_async=True),
    "langgraph node": langgraph_node,
    "langgraph node async": partial(langgraph_node, is_async=True),
    "pydantic-ai": pydantic_ai,
    "pydantic-ai stream": partial(pydantic_ai, stream=True),
}
ADAPTERS = {**AROUND_THE_MODEL, "crewai": crewai, "crewai async": partial(crewai, is_async=True)}
WAYS = {**ADAPTERS, "agents-sdk": openai_agents, "agno": agno}


def _chat_after_a_tool(gate):
    from openai import OpenAI

    from lastlook_hooks.hosts.frameworks.openai import checked

    reply = checked(OpenAI(), gate).chat.completions.create(model="m", messages=list(TOOL_RESULT.messages))
    return reply.choices[0].message.content, reply


def _responses_after_a_tool(gate):
    from openai import OpenAI

    from lastlook_hooks.hosts.frameworks.openai import checked

    asked, _, result = TOOL_RESULT.messages
    call = {"type": "function_call", "call_id": "call_0", "name": "refund", "arguments": "{}"}
    output = {"type": "function_call_output", "call_id": "call_0", "output": result["content"]}
    reply = checked(OpenAI(), gate).responses.create(model="m", input=[asked, call, output])
    return reply.output_text, reply


def _langchain_after_a_tool(gate):
    model = chat_model()
    from lastlook_hooks.hosts.frameworks.langchain import checked

    reply = checked(model, gate).invoke(list(TOOL_RESULT.messages))
    return reply.text, reply


def _pydantic_ai_after_a_tool(gate):
    def refund():
        return "error: card expired"

    agent = pydantic_agent(gate, None, tools=[refund])
    from pydantic_ai import ModelRequest, ModelResponse, ToolCallPart

    history = [ModelRequest.user_text_prompt(TASK), ModelResponse([ToolCallPart("refund", "{}", "call_0")])]
    result = asyncio.run(agent.run(message_history=history))
    return result.output, result.all_messages()


AFTER_A_TOOL = {
    "openai": _chat_after_a_tool,
    "openai responses": _responses_after_a_tool,
    "langchain": _langchain_after_a_tool,
    "pydantic-ai": _pydantic_ai_after_a_tool,
}
"""Given a gate, each asks for the answer that follows a tool's result, and returns it with all else."""
