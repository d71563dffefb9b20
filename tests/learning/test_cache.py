import pytest

from lastlook import Finding, Gate, Verdict, use
from lastlook.testing import ScriptedModel
from tests.learning.embedding import by_topic

pytestmark = pytest.mark.usefixtures("database")
ARITHMETIC = use("arithmetic", rules=["amount = total - paid"])
FACTS = {"total": 1000, "paid": 400, "currency": "USD"}


def fine(draft):
    return Verdict.passed("fine")


def ask(task, reply, verifier=fine, *, user="ada", tenant="a", facts=None, notes=(), share=False, **rules):
    """The result of one run, whose writer says `reply`."""
    options = {"writer": ScriptedModel(reply), "embedder": by_topic, **rules}
    with Gate(verifier, plugins=[use("cache", share=share)], **options) as gate:
        return gate.run(task, facts=facts, notes=notes, context={"user": user, "tenant": tenant})


def test_a_close_question_starts_from_the_accepted_answer():
    ask("What do I owe?", "Please pay $600.", ARITHMETIC, facts=FACTS)
    again = ask("How much is outstanding?", "unused", ARITHMETIC, facts=FACTS)
    assert (again.status, again.answer, again.usage.model_calls) == ("verified", "Please pay $600.", 0)
    assert ask("Write a reminder.", "You owe $600.", ARITHMETIC, facts=FACTS).answer == "You owe $600."


def test_it_is_checked_against_todays_facts_and_replaced():
    ask("What do I owe?", "Please pay $600.", ARITHMETIC, facts=FACTS)
    today = FACTS | {"paid": 500}
    result = ask("What do I owe?", "Please pay $500.", ARITHMETIC, facts=today)
    assert [(one.text, one.status) for one in result.attempts] == [
        ("Please pay $600.", "failed"),
        ("Please pay $500.", "verified"),
    ]
    assert ask("What do I owe?", "unused", ARITHMETIC, facts=today).usage.model_calls == 0


def test_no_verdict_is_reused_and_an_answer_that_fails_is_dropped():
    def moody(draft):
        return Verdict.failed(Finding("no longer")) if draft.text in banned else Verdict.passed("fine")

    banned = []
    ask("Refund?", "old", moody)
    banned.append("old")
    results = [ask("Refund?", "new", moody, max_revisions=0) for _ in range(2)]
    assert [(one.text, one.status) for one in results] == [("old", "failed"), ("new", "verified")]


def test_an_answer_that_was_not_accepted_is_not_kept():
    assert ask("What do I owe?", "Please pay $1,000.", ARITHMETIC, facts=FACTS).status == "failed"
    assert len(ask("What do I owe?", "Please pay $600.", ARITHMETIC, facts=FACTS).attempts) == 1


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"task": "Refund order 12"}, {"task": "Refund order 13"}),
        ({"task": "Refund it"}, {"task": "Don't refund it"}),
        ({"task": "Refund it to Okafor"}, {"task": "Refund it to Moreau"}),
        ({"facts": {"state": "sent"}}, {"facts": {"state": "lost"}}),
        ({"facts": {"open": True}}, {"facts": {"open": False}}),
        ({"facts": {"stock": 5, "sold": 3}}, {"facts": {"stock": 3, "sold": 5}}),
        ({"notes": ["Lives in Lyon"]}, {"notes": ["Lives in Oslo"]}),
        ({"system": "Be brief."}, {"system": "Write French."}),
        ({"embedder": None}, {"embedder": None, "task": "Money back?"}),
    ],
)
def test_what_no_verifier_would_notice_is_a_miss(first, second):
    old = "Okafor: 5 are left."
    ask(**{"task": "Refund?", "reply": old} | first)
    assert ask(**{"task": "Refund?", "reply": "new"} | first).answer == old
    assert ask(**{"task": "Refund?", "reply": "new"} | second).answer == "new"


@pytest.mark.parametrize("other", [{"user": "bob"}, {"user": None}, {"tenant": "b"}])
def test_by_default_an_answer_is_its_users_alone(other):
    ask("Refund?", "private")
    assert ask("Refund?", "new", **other).answer == "new"


EARLIER = [{"role": "user", "content": "I am pregnant."}, {"role": "assistant", "content": "Noted."}]


@pytest.mark.parametrize(
    ("first", "second", "shared"),
    [
        ({}, {}, True),
        ({}, {"task": "Is a refund possible?"}, True),
        ({}, {"tenant": "b"}, False),
        ({"task": "I am pregnant. Refund?"}, {}, False),
        ({"facts": FACTS}, {"facts": FACTS}, False),
        ({"notes": ["Pregnant"]}, {"notes": ["Pregnant"]}, False),
        ({"task": [*EARLIER, {"role": "user", "content": "Refund?"}]}, {}, False),
    ],
)
def test_only_what_drew_on_nothing_of_a_users_can_be_shared(first, second, shared):
    ask(**{"task": "Refund?", "reply": "old", "share": True} | first)
    answer = ask(**{"task": "Refund?", "reply": "new", "share": True, "user": "bob"} | second).answer
    assert answer == ("old" if shared else "new")


def test_runs_without_a_user_share_nothing_across_facts():
    ask("What do I owe?", "Please pay $600.", ARITHMETIC, facts=FACTS, user=None)
    other = ask("What do I owe?", "Please pay $100.", ARITHMETIC, facts=FACTS | {"paid": 900}, user=None)
    assert [one.text for one in other.attempts] == ["Please pay $100."]
