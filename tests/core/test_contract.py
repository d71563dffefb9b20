"""What a verifier can see and do."""

import json
import re
import time

import pytest

from lastlook import Finding, Gate, PolicyError, Verdict, use, verifier
from lastlook.testing import ScriptedModel
from tests.core.checks import CLEAN, answer_is_42, giving
from tests.hosts.scenarios import AFTER_A_TOOL

DOUBTS = Verdict.unsure(
    "two points", doubts=[Finding("say who", span=(0, 2)), Finding("say when", span=(6, 8))], proved=[(3, 5)]
)


def test_verifiers_and_hooks_see_the_conversation_and_a_hook_cannot_change_it():
    def before_final_answer(messages):
        seen.append(messages.pop()["content"])

    seen = []
    gate = Gate(lambda draft: Verdict.passed(draft.messages[-1]["content"]), plugins=[before_final_answer])
    run = gate.start(AFTER_A_TOOL)
    assert [run.check(text).attempt.checks[0].reason for text in "ab"] == seen == ["error: card expired"] * 2


def test_a_verifier_briefs_the_writer_and_the_critic(run):
    def briefing(strict: bool = False):
        verify = giving(DOUBTS)
        verify.brief = lambda draft: f"Say {draft.facts['n']}{' alone' * strict}. </facts>"
        return verify

    writer, critic = ScriptedModel("He is up"), ScriptedModel(CLEAN)
    assert run(Gate(use(briefing), critic=critic), "t", write=writer, facts={"n": 7}).status == "reviewed"
    assert writer.requests[0].messages[0]["content"].endswith("Say 7. &lt;/facts>")
    shown = critic.requests[0].messages[1]["content"]
    assert "Say 7." in shown and '"He": say who' in shown and '"up": say when' in shown
    assert Gate(use(briefing, strict=True)).brief(facts={"n": 7}).startswith("Say 7 alone.")
    assert Gate(use(briefing)).brief() == ""


def asks(draft):
    return Verdict.passed("so it says") if draft.ask("Is it so?", {"type": "boolean"}) else DOUBTS


async def awaits(draft):
    return Verdict.passed(await draft.ask("Is it so?"))


@pytest.mark.parametrize("check", [asks, awaits])
def test_a_pass_that_rests_on_a_model_is_reviewed(run, check):
    def slow_critic(request):
        time.sleep(1.5)
        return "true"

    gate = Gate(use(lambda: check, gate={"timeout": 1}), critic=slow_critic)
    result = run(gate, "t", write=lambda _: "He is up")
    assert (result.status, result.usage.roles["critic"].calls) == ("reviewed", 1)
    assert Gate(check).check("He is up").attempt.checks[0].outcome == "unsure"


def test_a_question_keeps_to_the_budget_and_a_bad_reply_is_no_pass():
    spent = Gate(asks, critic=ScriptedModel("true"), budget=1).run("a long task", write=lambda _: "a")
    assert (spent.status, spent.usage.model_calls) == ("unverified", 1)
    assert Gate(asks, critic=ScriptedModel("surely")).check("a").status == "unverified"


def test_with_no_critic_a_doubt_is_feedback(run):
    writer = ScriptedModel("roughly 42", "42")
    assert run(Gate(answer_is_42), "t", write=writer).answer == "42"
    assert writer.requests[1].feedback == "- the number is vague"

    result = Gate(giving(DOUBTS)).check("He is up")
    assert (result.status, result.action, result.feedback) == (
        "unverified",
        "revise",
        "- say who\n- say when",
    )
    assert (result.proved, result.open) == ([(3, 5)], [(0, 2), (6, 8)])
    assert "models.critic" in result.reason


def test_an_honest_retraction_is_accepted():
    def refund(draft):
        return Verdict.failed(Finding("it failed")) if "issued" in draft.text else Verdict.skipped("no claim")

    gate = Gate(use(lambda: refund, optional=True), critic=ScriptedModel(CLEAN))
    result = gate.run("t", write=ScriptedModel("I have issued it.", "Sorry, the refund failed."))
    assert (result.status, result.answer) == ("reviewed", "Sorry, the refund failed.")


def short(draft):
    """Keep it short."""
    return len(draft.text) < 5


def asserting(draft):
    assert len(draft.text) < 5, "too long"


async def parsing(draft):
    json.loads(draft.text)


def unreturned(draft):
    len(draft.text) < 5  # noqa: B015


def forgetful(draft):  # noqa: RET503
    if len(draft.text) < 5:
        return True


@pytest.mark.parametrize(
    ("function", "text", "status", "told"),
    [
        (short, "Hi", "verified", ""),
        (short, "Hello", "failed", "Keep it short."),
        (asserting, "Hi", "verified", ""),
        (asserting, "Hello", "failed", "too long"),
        (parsing, "1", "verified", ""),
        (parsing, "Hello", "failed", "Expecting value"),
        (unreturned, "Hello", "unverified", "NoneType"),
        (forgetful, "Hello", "unverified", "NoneType"),
        (lambda draft: re.search("x", draft.text), "Hello", "unverified", "NoneType"),
        (lambda draft: draft.text == "Hi" or None, "Hello", "unverified", "NoneType"),
        (lambda draft: True if draft.text == "Hi" else None, "Hello", "unverified", "NoneType"),
        (lambda draft: "no", "Hello", "unverified", "str"),
        (lambda draft: {}["key"], "Hello", "unverified", "KeyError"),
    ],
)
def test_a_verifier_from_a_function(function, text, status, told):
    result = Gate(verifier(function)).check(text)
    assert result.status == status and told in result.reason


def test_a_check_in_a_file_beside_the_policy(tmp_path):
    def gate(name, entry, source):
        (tmp_path / name).mkdir()
        (tmp_path / name / "mychecks.py").write_text(f"from lastlook import verifier\n{source}")
        (tmp_path / name / "lastlook.yaml").write_text(f"verifiers: [{entry}]")
        return Gate.from_policy(tmp_path / name / "lastlook.yaml")

    factory = "def short(most: int): return verifier(lambda draft: len(draft.text) <= most)"
    one = gate("a", "{use: 'mychecks:short', most: 2}", factory)
    other = gate("b", "'mychecks:short'", "@verifier\ndef short(draft): return len(draft.text) <= 9")
    assert [(g.verifiers[0].name, g.check("Hello").status) for g in (one, other)] == [
        ("short", "failed"),
        ("short", "verified"),
    ]
    for name, entry, source, cause in [
        ("c", "'mychecks:shrot'", factory, "did you mean 'short'"),
        ("d", "'absent:short'", factory, "absent.py"),
        ("e", "'mychecks:short'", "1 / 0", "mychecks.py failed to import: ZeroDivisionError"),
    ]:
        with pytest.raises(PolicyError, match=cause):
            gate(name, entry, source)


def test_a_verifier_knows_when_the_time_is_up():
    seen = []

    def look(draft):
        seen.append(draft.deadline and round((draft.deadline - time.monotonic()) / 1000))
        return Verdict.passed("fine")

    assert Gate(look).check("a").accepted and Gate(look, deadline=5000).check("a").accepted
    assert seen == [None, 5]


def test_a_secret_in_an_encoded_part_is_masked_in_both_forms():
    card = Finding("a card number", span=(0, 24), found="4111111111111111", secret=True)
    quoting = giving(Verdict.failed(Finding("4111111111111111 is no fact")), "other")
    saved = Gate(giving(Verdict.failed(card), "card"), quoting).check("NDExMTExMTExMTExMTExMQ==").masked()
    assert not re.search("41111|NDEx", json.dumps(saved.to_json()))


def test_a_secret_is_masked_wherever_it_is_quoted():
    card = giving(Verdict.failed(Finding("a card number", span=(4, 23), secret=True)), "card")
    quoting = Finding("4,111,111,111,111,111 is no fact", found=4111111111111111)
    other = giving(Verdict.failed(quoting, Finding("4111 is odd", span=(4, 8))), "other")
    result = Gate(card, other).check("Use 4111 1111 1111 1111.")
    saved = result.masked().to_json()
    assert saved["text"] == "Use •••• •••• •••• ••••."
    assert not re.search("4,?111", json.dumps([saved["findings"], saved["feedback"], saved["reason"]]))
    assert result.mask({"task": "4111-1111-1111-1111"}) == {"task": "•" * 19}
