import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastlook import Gate
from lastlook.testing import ScriptedModel, check_verifier
from tests.data import CASES, cases, read_lines

GIVEN = [case for case in read_lines(CASES / "reports.jsonl") if case["verifiers"] == [{"use": "sources"}]]
FACTS = GIVEN[0]["facts"]


def check(draft, facts=FACTS, task=""):
    return Gate("sources").check(draft, task=task, facts=facts)


@pytest.mark.parametrize("case", cases("sources"), ids=lambda case: case["id"])
def test_cases(case):
    passages = [{"source": name, "content": content} for name, content in case["sources"].items()]
    result = check(case["draft"], {"sources": passages}, case.get("task", ""))
    assert (result.status, result.attempt.checks[0].error) == (case["status"], "")


def test_the_given_cases():
    statuses = [check(case["draft"]).status for case in GIVEN]
    assert statuses == ["verified", "failed", "failed", "failed", "failed", "unverified"]


def test_the_finding_gives_the_passage_and_its_figure():
    (finding,) = check("You can return goods within 60 days [1].").findings
    assert (finding.span, finding.found, finding.expected) == ((28, 30), "60", "30")
    assert "Goods may be returned within 30 days of delivery." in finding.message


@pytest.mark.parametrize("draft", ["Delivery is never free above $75 [2].", "Our staff are lovely [1]."])
def test_what_it_cannot_look_up_goes_to_the_critic(draft):
    critic = ScriptedModel('{"findings": []}')
    assert Gate("sources", critic=critic).check(draft, facts=FACTS).status == "reviewed"


def test_a_figure_that_no_passage_has_is_the_first_doubt():
    result = check("Our staff are lovely. Allow 35 days in all [1].")
    assert (result.status, result.findings[0].span) == ("unverified", (22, 47))


@pytest.mark.parametrize(
    "facts", [{}, {"sources": 5}, {"sources": [{"title": "a"}]}, {"sources": ["a"] * 1001}]
)
def test_without_usable_passages_the_draft_is_not_blamed(facts):
    result = check("It takes 5 days [1].", facts)
    assert (result.status, "source" in result.attempt.checks[0].error) == ("unverified", True)


def test_it_keeps_the_protocol():
    check_verifier("sources", facts=FACTS, good=[GIVEN[0]["draft"]], bad=["Refunds take 9 working days [1]."])


WORDS = (
    "Delivery refunds free not and is returned may than above $75 30 days [1] [2] [ ] ( ) ¹ a.md Sources: "
    '" . , : \n \n\n | |---| - # https://a.example [x](https://a.example) 退货 第 四 。'
)
TEXTS = st.lists(st.sampled_from(WORDS.split(" ")), max_size=25).map(" ".join)


@given(TEXTS, TEXTS)
def test_any_words_get_a_verdict(answer, passage):
    (checked,) = check(answer, {"sources": [{"source": "a.md", "content": passage}]}).attempt.checks
    assert checked.outcome != "error", checked.reason
