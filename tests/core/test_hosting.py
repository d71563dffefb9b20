"""What a host can do: step through a run, derive a gate, and have several writers."""

import threading

import pytest

from lastlook import Block, Edit, Finding, Gate, PolicyError, Verdict, slow
from lastlook.testing import ScriptedModel
from tests.core.checks import CLEAN, answer_is_42, fault, giving, review


def test_a_stepped_run_ends_once():
    def after_run(result):
        ends.append(result.stop)

    ends = []
    run = Gate(answer_is_42, plugins=[after_run]).start("t", facts={"n": 1})
    assert '"n": 1' in run.brief()
    first, second = run.check("7"), run.check("42")
    assert (first.action, second.action, ends) == ("revise", "send", ["accepted"])
    assert "7 is not 42" in first.instruction and second.usage.model_calls == 2


def test_after_a_fix_that_settles_nothing_the_action_is_about_the_text_as_given():
    def fixable(draft):
        if draft.text == "a":
            return Verdict.failed(Finding("wrong", edit=Edit((0, 1), "b")))
        raise OSError("broken")

    gate = Gate(fixable, fix=True)
    result = gate.check("a")
    assert (result.text, result.action, gate.next_step(result.attempts)) == ("a", "revise", "revise")


def test_a_derived_gate_changes_nothing_of_its_origin_and_ends_with_it():
    def before_final_answer():
        return Block("no")

    def around(about, verify, draft):
        return Verdict.passed(f"{about.name} said {verify(draft).outcome}")

    gate = Gate(answer_is_42, giving(Verdict.failed(Finding("no"))), plugins=[before_final_answer])
    derived = gate.derive(verifiers=["answer_is_42"], plugins=[], fix=True)
    assert (derived.check("7").answer, gate.check("42").status) == ("42", "failed")
    assert derived.derive(around=around).check("7").attempt.checks[0].reason == "answer_is_42 said failed"
    assert derived.derive(criteria="Is kind", critic=ScriptedModel(CLEAN)).check("42").status == "reviewed"
    with pytest.raises(PolicyError, match="did you mean 'given'"):
        gate.derive(verifiers=["gven"])
    gate.close()
    with pytest.raises(RuntimeError, match="closed"):
        derived.check("42")


def test_a_plugin_meets_its_gate_and_may_offer_the_first_draft():
    class Plugin:
        def on_load(self, gate):
            events.append(gate.rules.max_revisions)
            return lambda: events.append("closed")

        def first_draft(self, task):
            return task

    events, writer = [], ScriptedModel("42")
    with Gate(answer_is_42, plugins=[Plugin()], writer=writer) as gate:
        assert [gate.run(task).usage.model_calls for task in ("42", "7")] == [0, 1]
    assert events == [2, "closed"]


def test_an_exhaustive_gate_reports_every_failure():
    tests = slow(giving(Verdict.failed(Finding("red")), "tests"))
    assert len(Gate(answer_is_42, tests, exhaustive=True).check("7").findings) == 2


def test_several_writers_write_at_once_and_the_verifiers_choose(run):
    together, critic = threading.Barrier(3, timeout=60), ScriptedModel(CLEAN)
    writers = [lambda _, text=text: (together.wait(), text)[1] for text in ("7", "42", "roughly 42")]
    result = run(Gate(answer_is_42, writer=writers, critic=critic), "t")
    assert (result.status, result.answer, result.usage.model_calls) == ("verified", "42", 3)
    assert not critic.requests


def test_the_critic_chooses_only_among_those_left_level(run):
    def critic(request):
        reviewed.append(request.draft)
        return review(fault("rude")) if "rude" in request.draft else CLEAN

    reviewed = []
    writers = [ScriptedModel(reply) for reply in ("roughly, rude", "7", OSError("down"), "roughly, kind")]
    result = run(Gate(answer_is_42, writer=writers, critic=critic), "t")
    assert (result.status, result.answer) == ("reviewed", "roughly, kind")
    assert reviewed == ["roughly, rude", "roughly, kind"]


def test_the_best_of_several_is_revised_by_its_writer(run):
    worse, better, alike = ScriptedModel("1 2 3"), ScriptedModel("1", "42"), ScriptedModel("1")
    result = run(Gate(answer_is_42, writer=[worse, better, alike], max_revisions=1), "t")
    assert (result.answer, better.requests[1].draft, result.usage.model_calls) == ("42", "1", 4)
