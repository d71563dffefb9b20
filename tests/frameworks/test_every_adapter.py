"""What all the adapters have in common."""

import itertools
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from lastlook import BadInput, Block, Gate, NotAccepted, Verdict
from tests.frameworks.replies import WRONG, learner, said, tool_call
from tests.frameworks.ways import ADAPTERS, AFTER_A_TOOL, AROUND_THE_MODEL, WAYS
from tests.hosts.scenarios import FACTS, FIXES, RIGHT, SCENARIOS, TASK, TOOL_RESULT


def each(ways):
    return pytest.mark.parametrize("way", ways.values(), ids=ways)


@each(WAYS)
@pytest.mark.parametrize("scenario", SCENARIOS + FIXES, ids=lambda scenario: scenario.name)
def test_scenario(way, scenario, serve, tmp_path):
    model = serve(*scenario.drafts)
    ask = way(Gate.from_policy(scenario.write_policy(tmp_path)), scenario.facts)
    if scenario.answer:
        answer, seen = ask()
        assert answer == scenario.answer
        assert "86,400" not in repr(seen).replace("total is $86,400.00", "")  # the brief says that
    else:
        with pytest.raises(NotAccepted) as refused:
            ask()
        assert (refused.value.result.status, refused.value.result.stop) == (scenario.status, scenario.stop)
    assert len(model.requests) == len(scenario.drafts)
    for request in model.requests[1:]:
        assert TASK in str(said(request))
        assert "46,400" in str(said(request)[-1])


@each(AFTER_A_TOOL)
def test_verifiers_see_what_the_tools_returned(way, serve, tmp_path):
    model = serve(*TOOL_RESULT.drafts)
    assert way(Gate.from_policy(TOOL_RESULT.write_policy(tmp_path)))[0] == TOOL_RESULT.answer
    assert "the card expired" in str(said(model.requests[1])[-1])


@each(AFTER_A_TOOL)
def test_a_failed_draft_does_not_go_out_beside_a_tool_call(way, serve, tmp_path):
    claim = TOOL_RESULT.drafts[0]
    again = {**tool_call("refund", content=claim), "reasoning_content": claim, "refusal": None}
    serve(claim, again, TOOL_RESULT.answer)
    assert "issued" not in repr(way(Gate.from_policy(TOOL_RESULT.write_policy(tmp_path)))[1])


@each(AROUND_THE_MODEL)
@pytest.mark.parametrize(
    "reply",
    [
        {"content": RIGHT, "reasoning_content": WRONG, "reasoning": WRONG},
        f"<thought>{WRONG}</thought>{RIGHT}",
        f"<|channel>thought\n{WRONG}<channel|>{RIGHT}",
    ],
)
def test_reasoning_does_not_go_out_with_the_answer(way, reply, serve, gate):
    serve(reply)
    answer, seen = way(gate, FACTS)()
    assert answer == RIGHT and "86,400" not in repr(seen)


@each(WAYS)
def test_the_writer_is_briefed(way, serve):
    def verify(draft):
        return Verdict.passed("fine")

    verify.brief = lambda draft: f"Mention {draft.facts['paid']} apples."
    model = serve(RIGHT)
    way(Gate(verify), FACTS)()
    assert "Mention 40000 apples." in str(said(model.requests[0]))


@each(ADAPTERS)
def test_a_block_ends_the_run(way, serve, make_gate):
    def before_final_answer():
        return Block("on hold")

    model = serve(RIGHT)
    with pytest.raises(NotAccepted, match="blocked"):
        way(make_gate(plugins=[before_final_answer]), FACTS)()
    assert len(model.requests) == 1


@each(ADAPTERS)
def test_a_second_run_starts_afresh(way, serve, gate):
    serve(WRONG, WRONG, WRONG, RIGHT)
    ask = way(gate, FACTS)
    with pytest.raises(NotAccepted, match="repeated"):
        ask()
    assert ask()[0] == RIGHT


@each(ADAPTERS)
def test_runs_at_the_same_time_keep_their_own_attempts(way, serve, gate):
    together = threading.Barrier(3, timeout=30)
    serve(lambda request: (together.wait(), learner(request))[1])
    ask = way(gate, FACTS)
    with ThreadPoolExecutor(3) as threads:
        assert [answer for answer, _ in threads.map(lambda _: ask(), range(3))] == [RIGHT] * 3


@each(AROUND_THE_MODEL)
def test_facts_are_fetched_once_for_each_run_and_shown_to_the_writer(way, serve, gate):
    paid = itertools.count(40000, -1)

    async def facts(_):
        return {**FACTS, "paid": next(paid)}

    model = serve(learner)
    ask = way(gate, facts)
    assert [ask()[0], ask()[0]] == [RIGHT, "Please pay $46,401."]
    (message,) = said(model.requests[0])
    assert message["content"].startswith(TASK)
    assert '"paid": 40000' in message["content"]


@each(ADAPTERS)
def test_a_facts_function_that_finds_nothing_is_an_error(way, serve, gate):
    serve(RIGHT)
    with pytest.raises(BadInput, match="the facts function returned NoneType"):
        way(gate, lambda _: None)()


@each(AROUND_THE_MODEL)
@pytest.mark.parametrize("ending", ["length", "model_length"])
def test_a_reply_that_was_cut_off_is_no_answer(way, ending, serve, gate):
    serve({"content": RIGHT, "finish_reason": ending})
    with pytest.raises(NotAccepted, match="cut off"):
        way(gate, FACTS)()


@each(AROUND_THE_MODEL)
def test_the_hosts_own_errors_reach_the_caller(way, serve, gate):
    serve(WRONG, (429, {"error": {"message": "slow down"}}))
    with pytest.raises(Exception, match="slow down") as raised:
        way(gate, FACTS)()
    assert raised.value.status_code == 429


@each(AROUND_THE_MODEL)
def test_the_deadline_ends_a_call_that_hangs(way, serve, make_gate):
    over = threading.Event()
    serve(lambda _: over.wait(30) and RIGHT)
    try:
        with pytest.raises(NotAccepted, match="deadline"):
            way(make_gate(deadline=0.05), FACTS)()
    finally:
        over.set()


@pytest.mark.parametrize(
    ("module", "package", "extra"),
    [
        ("frameworks.langchain", "langchain", "langchain"),
        ("frameworks.pydantic_ai", "pydantic_ai", "pydantic-ai"),
        ("frameworks.crewai", "crewai", "crewai"),
    ],
)
def test_a_missing_extra_gives_the_install_line(module, package, extra):
    program = f"import sys; sys.modules['{package}'] = None; import lastlook_hooks.hosts.{module}"
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert f"pip install '.[{extra}]'" in ran.stderr
