import asyncio
import inspect

import pytest

from lastlook import Block, Gate
from lastlook_hooks.hosts.frameworks.tools import checked_argument
from tests.frameworks.replies import MESSAGES, WRONG, Bill, bills_46400, tool_call
from tests.frameworks.ways import chat_model, crew, needs
from tests.hosts.scenarios import FACTS, FIXES, RIGHT, SCENARIOS, TASK


def mailer(gate, **given):
    sent = []

    @checked_argument(gate, "body", **{"facts": FACTS, **given})
    def send_email(to: str, body: str) -> str:
        """Send an email."""
        sent.append(body)
        return "Sent."

    return send_email, sent


@pytest.mark.parametrize("scenario", SCENARIOS + FIXES, ids=lambda scenario: scenario.name)
def test_scenario(scenario, tmp_path):
    def after_run(result):
        results.append(result)

    results = []
    gate = Gate.from_policy(scenario.write_policy(tmp_path), plugins=[after_run])
    send_email, sent = mailer(gate, facts=scenario.facts, context={"run_id": "1"})
    *refusals, last = [send_email("a@example.com", draft) for draft in scenario.drafts]
    assert sent == [scenario.answer] * bool(scenario.answer)
    assert (results[-1].status, gate.next_step(results[-1].attempts)) == (scenario.status, scenario.stop)
    assert all("46,400" in refusal and "call it again" in refusal for refusal in refusals)
    assert last == "Sent." if scenario.answer else "Do not try again" in last


@pytest.mark.parametrize("context", [None, lambda to: {"run_id": to}])
def test_calls_of_different_runs_share_nothing(context, gate):
    send_email, _ = mailer(gate, context=context)
    assert all("call it again" in send_email(f"{n}@example.com", WRONG) for n in range(5))


def test_the_tool_gets_the_fixed_argument(make_gate):
    send_email, sent = mailer(make_gate(fix=True))
    assert (send_email(body=WRONG, to="a@example.com"), sent) == ("Sent.", [RIGHT])


def test_an_async_method_with_a_structured_argument():
    class Books:
        @checked_argument(Gate(bills_46400, fix=True), "bill")
        async def post(self, bill: Bill):
            return bill

    assert inspect.iscoroutinefunction(Books().post)
    assert asyncio.run(Books().post(Bill(amount=86400))) == Bill(amount=46400)


def test_facts_are_looked_up_by_the_other_arguments(gate):
    ledger = {"a@example.com": FACTS, "b@example.com": {**FACTS, "paid": 0}}
    send_email, sent = mailer(gate, facts=lambda to: ledger[to])
    assert "did not run" in send_email("a@example.com", WRONG)
    assert send_email("b@example.com", WRONG) == "Sent."
    with pytest.raises(KeyError):
        send_email("c@example.com", RIGHT)
    assert sent == [WRONG]


def test_the_reason_for_a_block_goes_to_the_log_and_not_to_the_model(make_gate, caplog):
    def before_final_answer():
        return Block("legal hold")

    send_email, sent = mailer(make_gate(plugins=[before_final_answer]))
    assert "legal hold" not in send_email("a@example.com", RIGHT)
    assert "legal hold" in caplog.text
    assert not sent


def test_mistakes_surface_when_the_tool_is_defined(gate):
    with pytest.raises(TypeError, match="did you mean 'body'"):
        checked_argument(gate, "bdy")(lambda body: None)
    with pytest.raises(TypeError, match="'body' is not one of the tool's other arguments"):
        mailer(gate, facts=lambda body: FACTS)
    with pytest.raises(TypeError, match="below the framework's decorator"):
        checked_argument(gate, "body")(object())


def in_langchain(tool):
    model = chat_model()
    from langchain.agents import create_agent

    create_agent(model, tools=[tool]).invoke({"messages": MESSAGES})


def in_pydantic_ai(tool):
    needs("pydantic_ai")
    from pydantic_ai import Agent

    asyncio.run(Agent("openai-chat:m", tools=[tool]).run(TASK))


def in_agents_sdk(tool):
    needs("agents")
    from agents import Agent, OpenAIChatCompletionsModel, Runner, function_tool
    from openai import AsyncOpenAI

    model = OpenAIChatCompletionsModel("m", AsyncOpenAI())
    asyncio.run(Runner.run(Agent(name="Clerk", model=model, tools=[function_tool(tool)]), TASK))


def in_agno(tool):
    needs("agno")
    from agno.agent import Agent
    from agno.models.openai import OpenAIChat

    Agent(model=OpenAIChat(id="m"), tools=[tool], telemetry=False).run(TASK)


def in_crewai(tool):
    needs("crewai")
    import crewai.tools

    crew(None, tools=[crewai.tools.tool("send_email")(tool)]).kickoff()


@pytest.mark.parametrize("run", [in_langchain, in_pydantic_ai, in_agents_sdk, in_agno, in_crewai])
def test_the_findings_go_back_to_the_model(run, serve, gate):
    calls = [
        tool_call("send_email", f"call_{n}", to="a@example.com", body=b) for n, b in enumerate([WRONG, RIGHT])
    ]
    model = serve(*calls, "Done.")
    send_email, sent = mailer(gate)
    run(send_email)
    assert sent == [RIGHT]
    assert set(model.requests[0]["tools"][0]["function"]["parameters"]["properties"]) == {"to", "body"}
    assert "46,400" in next(m["content"] for m in model.requests[1]["messages"] if m["role"] == "tool")
