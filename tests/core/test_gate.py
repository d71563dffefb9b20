import asyncio
import copy
import os
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from decimal import Decimal

import pytest

from lastlook import BadInput, CannotCheck, Edit, Finding, Gate, NotAccepted, PolicyError, Verdict, slow, use
from lastlook.testing import ScriptedModel
from tests.core.checks import answer_is_42, giving

PASSES = giving(Verdict.passed("fine"), "passes")


def test_findings_go_back_and_only_the_last_draft_with_them(run):
    model = ScriptedModel("It is 7.", "It is 8.", "It is 42.")
    task = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "What is it?"}]
    before = copy.deepcopy(task)
    result = run(Gate(answer_is_42), task, write=model, facts={"id": "00417", "rate": Decimal("1.10")})

    assert (result.status, result.stop, result.answer) == ("verified", "accepted", "It is 42.")
    assert result.values == {"answer_is_42": 42}
    assert {role: spend.calls for role, spend in result.usage.roles.items()} == {"writer": 1, "reviser": 2}
    first, _, last = model.requests
    assert (first.task, first.draft, first.feedback) == ("What is it?", None, None)
    assert '"00417"' in first.messages[1]["content"] and "1.10" in first.messages[1]["content"]
    assert (last.draft, last.feedback) == ("It is 8.", "- 8 is not 42")
    assert last.messages[:2] == first.messages
    assert [message["role"] for message in last.messages] == ["system", "user", "assistant", "user"]
    assert task == before


def test_out_of_revisions_the_text_is_the_best_attempt_and_there_is_no_answer(run):
    def polite(draft):
        return Verdict.passed("polite") if "please" in draft.text else Verdict.failed(Finding("rude"))

    result = run(Gate(answer_is_42, polite, notice=True), "t", write=ScriptedModel("1", "2 please", "3"))
    assert (result.status, result.stop, result.text) == ("failed", "max_revisions", "2 please")
    assert [finding.message for finding in result.findings] == ["2 is not 42"]
    assert result.notice.endswith("- 2 is not 42")
    with pytest.raises(NotAccepted, match="2 is not 42") as raised:
        result.answer  # noqa: B018
    assert pickle.loads(pickle.dumps(raised.value)).result.text == "2 please"


def test_a_repeated_draft_is_not_checked_until_a_flaky_verifier_gives_in(run):
    verdicts = iter([Verdict.failed(Finding("no")), Verdict.passed("yes")])
    result = run(Gate(lambda draft: next(verdicts)), "t", write=ScriptedModel("same"))
    assert (result.status, result.stop, len(result.attempts)) == ("failed", "repeated", 2)


def test_the_budget_stops_further_calls(run):
    result = run(
        Gate(answer_is_42, budget=5), "a task of more than five tokens", write=ScriptedModel("1", "42")
    )
    assert (result.status, result.stop, result.usage.model_calls) == ("failed", "budget", 1)


@pytest.fixture
def hang():
    released = threading.Event()
    yield lambda *_: released.wait(60)
    released.set()


def test_the_deadline_ends_a_writer_or_a_verifier_that_hangs(run, hang):
    for gate, write in [
        (Gate(answer_is_42, deadline=0.05), hang),
        (Gate(hang, deadline=0.05), lambda _: "42"),
    ]:
        result = run(gate, "t", write=write)
        assert (result.status, result.stop) == ("unverified", "deadline")


async def sleeps(draft):
    await asyncio.sleep(60)


async def exits(draft):
    raise SystemExit(0)


async def cancels_itself(draft):
    raise asyncio.CancelledError


@pytest.mark.parametrize(
    ("verifier", "cause"),
    [
        (giving(KeyError("x")), "KeyError"),
        (giving(SystemExit(0)), "SystemExit"),
        (giving(StopIteration()), "StopIteration"),
        (giving(CannotCheck("nginx is not installed")), "nginx is not installed"),
        (giving(True), "returned True, not a Verdict"),
        (giving(None), "returned None"),
        (lambda draft: Verdict.passed(""), "must say what was checked"),
        (lambda draft: Verdict.failed(), "at least one finding"),
        (lambda draft: Verdict.failed("text"), "Finding objects"),
        (giving(Verdict.failed(Finding("m", span=(0, 99)))), "span (0, 99)"),
        (giving(Verdict.failed(Finding("m", edit=Edit((0, 1), 5)))), "not text"),
        (exits, "SystemExit"),
        (cancels_itself, "CancelledError"),
    ],
)
def test_a_broken_verifier_is_named_and_is_neither_a_pass_nor_feedback(run, verifier, cause):
    model = ScriptedModel("42")
    result = run(Gate(answer_is_42, use(lambda: verifier, id="broken")), "t", write=model)
    assert (result.status, result.stop, result.feedback, len(model.requests)) == (
        "unverified",
        "undecided",
        "",
        1,
    )
    assert "'broken'" in result.reason and cause in result.reason


def test_a_verifier_that_hangs_is_unverified(run, hang):
    for verifier in (hang, sleeps):
        gate = Gate(use(lambda v=verifier: v, id="stuck", gate={"timeout": 0.05}))
        result = run(gate, "t", write=lambda _: "42")
        assert result.status == "unverified" and "'stuck'" in result.reason and "within" in result.reason


def test_an_error_is_not_sent_along_with_a_real_finding(run):
    model = ScriptedModel("7", "42")
    run(Gate(answer_is_42, giving(OSError("disk full"))), "t", write=model)
    assert model.requests[1].feedback == "- 7 is not 42"


@pytest.mark.parametrize("reply", [RuntimeError("down"), None, " \n", 42, "x" * 4_000_001], ids=range(5))
def test_a_writer_that_gives_no_draft(run, reply):
    result = run(Gate(PASSES), "t", write=ScriptedModel(reply))
    assert (result.status, result.stop, result.text) == ("unverified", "model_error", "")
    assert result.reason


def test_a_reviser_that_breaks_leaves_the_failed_draft(run):
    result = run(Gate(answer_is_42), "t", write=ScriptedModel("7", RuntimeError("down")))
    assert (result.status, result.stop, result.text) == ("failed", "model_error", "7")
    assert "down" in result.reason


@pytest.mark.parametrize(
    ("text", "terms", "status"),
    [
        ("none", {}, "failed"),
        ("none", {"optional": True}, "verified"),
        ("roughly 42", {}, "unverified"),
        ("roughly 42", {"strict": True}, "failed"),
    ],
)
def test_optional_and_strict(text, terms, status):
    assert Gate(PASSES, use(lambda: answer_is_42, **terms)).check(text).status == status


def test_slow_verifiers_run_last_and_only_if_nothing_failed():
    gate = Gate(slow(giving(Verdict.passed("ran"), "tests")), answer_is_42)
    outcomes = [[(c.name, c.outcome) for c in gate.check(text).attempt.checks] for text in ("42", "7")]
    assert outcomes == [
        [("answer_is_42", "passed"), ("tests", "passed")],
        [("answer_is_42", "failed"), ("tests", "waived")],
    ]


def test_a_fix_is_checked_again_with_no_model_call(run):
    assert Gate(answer_is_42).check("😀 7").status == "failed"
    result = run(Gate(answer_is_42, fix=True, max_revisions=0), "t", write=ScriptedModel("😀 7 or 100"))
    assert (result.answer, result.usage.model_calls) == ("😀 42 or 42", 1)
    assert [attempt.origin for attempt in result.attempts] == ["draft", "fix"]


def test_a_fix_that_does_not_help_is_not_accepted_and_ends():
    def never(draft):
        return Verdict.failed(Finding(f"{len(draft.text)} is short", edit=Edit((0, 0), "x")))

    result = Gate(never, fix=True).check("a")
    assert (result.status, result.text, len(result.attempts)) == ("failed", "a", 4)


def test_the_fix_of_a_warning_does_not_spoil_an_accepted_text():
    warns = giving(Verdict.passed("fine", warnings=[Finding("odd", edit=Edit((0, 1), "5"))]))
    assert Gate(answer_is_42, warns, fix=True).check("42").answer == "42"


def test_a_host_can_own_the_loop():
    gate = Gate(answer_is_42)
    first = gate.check("7")
    second = gate.check("no number now", earlier=first.attempts)
    third = gate.check("7", earlier=second.attempts)
    assert (second.status, second.text) == ("failed", "no number now")
    assert [gate.next_step(r.attempts) for r in (first, second, third)] == ["revise", "revise", "repeated"]
    assert [r.action for r in (first, second, third)] == ["revise", "revise", "hold"]


def test_streams_and_async_writers_are_held_and_joined(run):
    async def pieces(request):
        yield "4"
        yield "2"

    async def whole(request):
        return "42"

    for write in (pieces, whole, lambda _: iter("42")):
        assert run(Gate(answer_is_42), "t", write=write).answer == "42"


def test_async_verifiers_share_one_lasting_loop_even_inside_the_callers():
    async def where(draft):
        return Verdict.passed("ok", value=asyncio.get_running_loop())

    async def inside():
        return gate.check("a").values["where"]

    gate = Gate(where)
    assert gate.check("a").values["where"] is asyncio.run(inside())


def test_resources_are_opened_once_and_closed(run):
    events = []

    @contextmanager
    def pool():
        events.append("open")
        yield PASSES
        events.append("close")

    @asynccontextmanager
    async def async_pool():
        home = asyncio.get_running_loop()

        async def verify(draft):
            assert asyncio.get_running_loop() is home
            return Verdict.passed("ok")

        yield verify
        events.append("async close")

    with Gate(use(pool), use(async_pool)) as gate:
        assert [run(gate, "t", write=lambda _: "a").status for _ in range(2)] == ["verified"] * 2
    assert events == ["open", "async close", "close"]
    with pytest.raises(RuntimeError, match="closed"):
        gate.check("a")
    with pytest.raises(PolicyError):
        Gate(use(pool), "no-such-verifier")
    assert events[-2:] == ["open", "close"]


def test_one_gate_among_threads_and_tasks():
    def matches(draft):
        same = draft.text == str(draft.facts["n"])
        return Verdict.passed("same") if same else Verdict.failed(Finding(str(draft.facts["n"])))

    gate = Gate(matches)

    def job(n):
        return {"task": "t", "facts": {"n": n}, "write": lambda request: (request.feedback or "- x")[2:]}

    async def tasks():
        return await asyncio.gather(*(gate.arun(**job(n)) for n in range(40)))

    with ThreadPoolExecutor(8) as threads:
        results = [*threads.map(lambda n: gate.run(**job(n)), range(40)), *asyncio.run(tasks())]
    assert [(r.answer, r.usage.model_calls) for r in results] == [(str(n), 2) for n in range(40)] * 2


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_gate_works_in_a_forked_worker():
    gate = Gate(answer_is_42)
    gate.check("42")
    if (child := os.fork()) == 0:
        os._exit(0 if gate.check("42").accepted else 1)
    assert os.waitpid(child, 0)[1] == 0


def test_a_writer_cannot_change_the_facts(run):
    def write(request):
        request.facts["rows"].append("invented")
        return "a"

    gate = Gate(lambda draft: Verdict.passed("seen", value=draft.facts["rows"]))
    assert list(run(gate, "t", write=write, facts={"rows": []}).values.values()) == [[]]


def test_bad_input_is_refused_by_name():
    endless = {}
    endless["self"] = endless
    gate = Gate(PASSES)
    for call, cause in [
        (lambda: gate.check("x" * 4_000_001), "too large"),
        (lambda: gate.check(None), "not NoneType"),
        (lambda: gate.check("a", facts=[1]), "facts are a mapping"),
        (lambda: gate.check("a", facts=endless), "nested too deeply"),
        (lambda: gate.check("a", workspace="no/such/folder"), "not a folder"),
        (lambda: gate.run([1], write=str), "list of messages"),
        (lambda: gate.run("t"), "no writer"),
        (lambda: Gate(max_revision=1), "did you mean 'max_revisions'"),
        (lambda: Gate(accept=["failed"]), "accept"),
    ]:
        with pytest.raises(BadInput, match=cause):
            call()


def test_a_revision_afresh_gets_the_findings_and_not_the_draft():
    model = ScriptedModel("Please pay $10.", "Please pay $6.")
    with Gate(use("arithmetic", rules=["amount = total - paid"]), writer=model, revision="afresh") as gate:
        result = gate.run("Remind them.", facts={"total": 10, "paid": 4, "currency": "USD"})
    assert result.answer == "Please pay $6."
    (first,), (second,) = (request.messages for request in model.requests)
    assert second["content"].startswith(first["content"])
    assert "asks for $10" in second["content"]
    assert "Please pay $10" not in second["content"]
