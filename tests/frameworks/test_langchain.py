# ruff: noqa: E402
import asyncio

import pytest

from lastlook import Gate, NotAccepted
from tests.frameworks.replies import MESSAGES, WRONG, Bill, bills_46400, learner, tool_call
from tests.frameworks.ways import chat_model, collect, needs
from tests.hosts.scenarios import FACTS, RIGHT, TASK

needs("langchain", "langchain_openai")

from langchain.agents import create_agent
from langchain.agents.structured_output import ProviderStrategy, ToolStrategy
from langchain_core.callbacks import UsageMetadataCallbackHandler
from langchain_core.language_models import FakeListLLM
from langchain_core.prompts import ChatPromptTemplate, PromptTemplate
from langchain_core.runnables import RunnableLambda
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph

from lastlook_hooks.hosts.frameworks.langchain import GateMiddleware, checked, node


def look_up() -> str:
    """Look up the invoice."""
    return "It is overdue."


def agent(gate, facts=FACTS, **options):
    return create_agent(chat_model(), middleware=[GateMiddleware(gate, facts=facts)], **options)


def test_tools_run_once_and_the_history_holds_only_the_accepted_answer(serve, gate):
    model = serve(tool_call("look_up"), WRONG, RIGHT)
    state = agent(gate, tools=[look_up], system_prompt="Be brief.").invoke({"messages": MESSAGES})
    assert [message.text for message in state["messages"]] == [TASK, "", "It is overdue.", RIGHT]
    assert state["messages"][-1].response_metadata["lastlook"] == {"status": "verified", "revisions": 1}
    assert model.requests[-1]["messages"][0]["content"] == "Be brief."


def test_tool_calls_between_drafts_do_not_reset_the_brakes(serve, gate):
    serve(
        WRONG, tool_call("look_up"), "Please pay $1.", tool_call("look_up", "call_2"), "Please pay $2.", RIGHT
    )
    with pytest.raises(NotAccepted, match="max_revisions"):
        agent(gate, tools=[look_up]).invoke({"messages": MESSAGES})


def test_a_checkpoint_holds_no_failed_draft_and_the_next_turn_starts_afresh(serve, gate):
    serve(WRONG, WRONG, WRONG, RIGHT)
    chat, thread = agent(gate, checkpointer=InMemorySaver()), {"configurable": {"thread_id": "1"}}
    with pytest.raises(NotAccepted):
        chat.invoke({"messages": MESSAGES}, thread)
    assert chat.invoke({"messages": MESSAGES}, thread)["messages"][-1].text == RIGHT
    assert "86,400." not in repr([state.values for state in chat.get_state_history(thread)])


@pytest.mark.parametrize("version", ["v2", "v3"])
@pytest.mark.filterwarnings("ignore:.*v3")
def test_an_event_stream_holds_no_failed_draft(version, serve, gate):
    serve(WRONG, RIGHT)

    async def events():
        stream = agent(gate).astream_events({"messages": MESSAGES}, version=version)
        return [event async for event in (await stream if version == "v3" else stream)]

    seen = repr(asyncio.run(events()))
    assert RIGHT in seen
    assert "86," not in seen


def test_other_callbacks_see_every_call_and_the_answer_carries_their_usage(serve, gate):
    serve(WRONG, RIGHT)
    counter = UsageMetadataCallbackHandler()
    state = agent(gate).invoke({"messages": MESSAGES}, {"callbacks": [counter]})
    assert state["messages"][-1].usage_metadata["total_tokens"] == counter.usage_metadata["m"]["total_tokens"]


@pytest.mark.parametrize("fix", [False, True])
@pytest.mark.parametrize(
    ("strategy", "bill"),
    [
        (ToolStrategy, lambda amount: tool_call("Bill", content=WRONG, amount=amount)),
        (ProviderStrategy, lambda amount: f'{{"amount": {amount}}}'),
    ],
)
def test_a_structured_response_is_checked(strategy, bill, fix, serve):
    serve(bill(86400), bill(46400))
    state = agent(Gate(bills_46400, fix=fix), response_format=strategy(Bill)).invoke({"messages": MESSAGES})
    assert state["structured_response"] == Bill(amount=46400)
    assert "86400" not in repr(state).replace(",", "")


@pytest.mark.parametrize("fix", [False, True])
@pytest.mark.parametrize(
    ("method", "bill"),
    [
        ("function_calling", lambda amount: tool_call("Bill", amount=amount)),
        ("json_schema", lambda amount: f'{{"amount": {amount}}}'),
    ],
)
def test_a_chain_with_structured_output_keeps_its_type(method, bill, fix, serve):
    serve(bill(86400), bill(46400))
    chain = ChatPromptTemplate([("user", "{task}")]) | chat_model().with_structured_output(
        Bill, method=method
    )
    assert checked(chain, Gate(bills_46400, fix=fix)).invoke({"task": TASK}) == Bill(amount=46400)


def test_what_comes_before_the_prompt_runs_once(serve, gate):
    def retrieve(question):
        asked.append(question)
        return {"question": question}

    asked = []
    serve(WRONG, RIGHT)
    chain = retrieve | ChatPromptTemplate([("user", "{question}")]) | chat_model().bind(seed=1)
    assert (checked(chain, gate, facts=FACTS).invoke(TASK).text, asked) == (RIGHT, [TASK])


def test_a_batch_gives_each_input_its_own_facts(serve, gate):
    serve(learner)
    chain = PromptTemplate.from_template(TASK) | chat_model()
    answers = checked(chain, gate, facts=lambda row: row).batch(
        [{**FACTS, "paid": 40000 - n} for n in range(4)]
    )
    assert [answer.text for answer in answers] == [f"Please pay $46,40{n}." for n in range(4)]


def test_a_text_model_and_a_function_of_text_serve_as_chains(gate):
    assert checked(FakeListLLM(responses=[WRONG, RIGHT]), gate, facts=FACTS).invoke(TASK) == RIGHT
    function = RunnableLambda(lambda prompt: RIGHT if "asks for" in prompt else WRONG)
    assert collect(checked(function, gate, facts=FACTS).astream(TASK)) == [RIGHT]


def test_a_chain_with_a_config_of_its_own_is_checked(serve, gate):
    serve(WRONG, RIGHT)
    chain = (PromptTemplate.from_template("{task}") | chat_model()).with_config(run_name="reminder")
    assert checked(chain, gate, facts=FACTS).invoke({"task": TASK}).text == RIGHT


def test_a_chain_with_no_place_for_feedback_is_refused(gate):
    with pytest.raises(TypeError, match="feedback cannot be added to a dict"):
        checked(RunnableLambda(lambda given: WRONG), gate, facts=FACTS).invoke({"task": TASK})


def test_a_node_gives_a_prompt_the_state_and_passes_tool_calls_on(serve, gate):
    class State(MessagesState):
        tone: str

    model = serve(tool_call("look_up"))
    prompt = ChatPromptTemplate([("system", "Be {tone}."), ("placeholder", "{messages}")])
    write = node(prompt | chat_model().bind_tools([look_up]), gate, facts=FACTS)
    graph = StateGraph(State).add_node("write", write).add_edge(START, "write").compile()
    assert (
        graph.invoke({"messages": MESSAGES, "tone": "firm"})["messages"][-1].tool_calls[0]["id"] == "call_1"
    )
    assert model.requests[0]["messages"][0]["content"] == "Be firm."


def test_a_calls_settings_reach_the_model_for_every_draft(serve, gate):
    model = serve(WRONG, RIGHT)
    checked(chat_model(), gate, facts=FACTS).invoke(TASK, stop=["END"])
    assert [request["stop"] for request in model.requests] == [["END"]] * 2


def test_a_policys_path_is_no_gate():
    with pytest.raises(TypeError, match=r"Gate\.from_policy"):
        GateMiddleware("lastlook.yaml")
