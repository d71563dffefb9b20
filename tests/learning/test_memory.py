import itertools
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastlook import BadInput, Gate, use
from lastlook.host import ModelError, estimate_tokens
from lastlook.testing import ScriptedModel
from lastlook_hooks.plugins.memory import Memory
from lastlook_hooks.plugins.memory.statements import Statement, merged, shortened, value_of
from lastlook_hooks.storage.store import Store, sa
from tests.hosts.scenarios import FACTS, RIGHT

pytestmark = pytest.mark.usefixtures("database")
ARITHMETIC = use("arithmetic", rules=["amount = total - paid"])


def updates(*items):
    return json.dumps(
        {
            "updates": [
                dict(zip(("field", "value", "quote", "action", "days"), i, strict=False)) for i in items
            ]
        }
    )


def echo(request):
    """Extracts "field=value" or "field+value" from the user's last words."""
    said = request.messages[-1]["content"].rpartition("<user>\n")[2].partition("\n")[0]
    field, sign, value = said.partition("+" if "+" in said else "=")
    return updates((field, value, said, "add" if sign == "+" else "set"))


def test_what_a_user_said_reaches_their_next_draft_and_nobody_elses():
    writer, extractor = ScriptedModel(RIGHT), ScriptedModel(updates(("budget", "50,000", "budget is 50,000")))
    for task, context in [
        ("My budget is 50,000.", {"tenant": "a", "user": "ada"}),
        ("What fits my budget?", {"tenant": "a", "user": "ada"}),
        ("What fits my budget?", {"tenant": "a", "user": "bob"}),
        ("What fits my budget?", {"tenant": "b", "user": "ada"}),
        ("What fits my budget?", {}),
    ]:
        with Gate(ARITHMETIC, writer=writer, plugins=[use("memory", model=extractor)]) as gate:
            assert gate.run(task, facts=FACTS, context=context).status == "verified"
    prompts = [request.messages[-1]["content"] for request in writer.requests[1:]]
    assert ["50,000" in prompt for prompt in prompts] == [True, False, False, False]
    assert prompts[0].startswith("What fits my budget?")
    assert "50,000" in prompts[0].partition("<notes>")[2]
    assert '"budget": "50,000"' in extractor.requests[1].messages[-1]["content"]


def test_a_remembered_figure_is_no_fact():
    with Memory(ScriptedModel(updates())) as memory, Gate(ARITHMETIC, plugins=[memory]) as gate:
        memory.set("ada", "late_fee", 25)
        write = ScriptedModel(f"{RIGHT} The late fee is $25.")
        assert not gate.run("The late fee?", write=write, facts=FACTS, context={"user": "ada"}).accepted


def test_the_answer_does_not_wait_and_a_failure_changes_no_verdict(caplog):
    answered = threading.Event()

    def stuck(request):
        assert answered.wait(60)
        raise RuntimeError("down")

    with Gate(ARITHMETIC, plugins=[use("memory", model=stuck)]) as gate:
        assert gate.check(RIGHT, task="I live in Lyon.", facts=FACTS, context={"user": "ada"}).accepted
        answered.set()
    assert "down" in caplog.text


def test_turns_count_by_their_time_in_whatever_order_they_arrive():
    turns = [(100, "budget=50,000"), (200, "budget=80,000"), (300, "budget=60,000")]
    with Memory(echo) as memory:
        for user, order in enumerate(itertools.permutations(turns)):
            for at, said in (*order, order[0]):
                memory.learn(user, said, at=at)
            assert memory.fields(user) == {"budget": "60,000"}
            assert [(one["at"], one["quote"]) for one in memory.history(user, "Budgets")] == turns


def test_writes_that_race_lose_nothing():
    pets = [f"pet{letter}" for letter in "abcdefghijklmnop"]
    with Memory(echo) as one, Memory(echo) as other, ThreadPoolExecutor(8) as pool:
        said = [(f"pets+{pet}", at) for at, pet in enumerate(pets, 1)]
        said += [(f"age={at}", at) for at in range(16, 0, -1)]
        list(pool.map(lambda turn: (one, other)[turn[1] % 2].learn("ada", turn[0], at=turn[1]), said))
        assert one.fields("ada") == {"pets": pets, "age": "16"}


def test_lists_merge_and_shrink():
    model = ScriptedModel(
        updates(("allergies", ["nuts"], "allergic to nuts")),
        updates(("Allergy", "shellfish", "shellfish too"), ("allergies", "Nuts", "nuts")),
        updates(("allergies", "nuts", "nuts are fine now", "remove")),
    )
    with Memory(model) as memory:
        memory.learn("ada", "I am allergic to nuts.")
        memory.learn("ada", "Not just nuts: shellfish too.")
        assert memory.fields("ada") == {"allergies": ["nuts", "shellfish"]}
        memory.learn("ada", "Nuts are fine now.")
        assert memory.fields("ada") == {"allergies": ["shellfish"]}


@pytest.mark.parametrize(
    ("update", "kept"),
    [
        (("budget", "80,000", "budget is 80k"), True),
        (("budget", 80000, "budget is 80k"), True),
        (("城市", "杭州", "我住在杭州"), True),
        (("budget", "90,000", "budget is 80k"), False),
        (("budget", "8", "budget is 80k"), False),
        (("diet", "vegetarian", "I don't eat meat"), True),
        (("budget", "80 million", "budget is 80k"), False),
        (("car", "Volvo", "You drive a Volvo"), False),
        (("car", "Volvo", ""), False),
        (("user", "80k", "budget is 80k"), False),
        (("", "80k", "budget is 80k"), False),
        (("budget", "", "budget is 80k"), False),
        (("budget", {"a": 1}, "budget is 80k"), False),
    ],
)
def test_only_what_the_user_said_counts(update, kept):
    said = [
        {"role": "assistant", "content": "You drive a Volvo. What is your budget?"},
        {"role": "user", "content": "My budget is 80k. I don't eat meat. 我住在杭州。"},
    ]
    with Memory(ScriptedModel(updates(update))) as memory:
        refused = memory.learn("ada", said)["refused"]
        assert memory.fields("ada") == ({update[0]: update[1]} if kept else {})
        assert [one["field"] for one in refused if one["why"]] == ([] if kept else [update[0]])


def test_a_value_follows_from_what_the_user_agreed_to():
    said = [
        {"role": "assistant", "content": "Shall I raise your budget to 80,000?"},
        {"role": "user", "content": "Yes, make it that"},
    ]
    with Memory(ScriptedModel(updates(("budget", "80,000", "Yes, make it that")))) as memory:
        assert memory.learn("ada", said) == {"fields": 1, "forgotten": [], "refused": []}
        (kept,) = memory.history("ada", "budget")
        assert (kept["value"], kept["quote"]) == ("80,000", "Yes, make it that")


@pytest.mark.parametrize(
    ("said", "field", "left"),
    [
        ("Please forget my budget", "budget", ["city"]),
        ("请忘掉我的预算", "Budget", ["city"]),
        ("Lösche alles über mich", "*", []),
        ("What fits my budget?", "*", ["budget", "city"]),
    ],
)
def test_a_user_can_ask_to_be_forgotten(said, field, left):
    with Memory(ScriptedModel(updates((field, "", said, "forget")))) as memory:
        for name in ("budget", "city"):
            memory.set("ada", name, "x")
        time.sleep(0.01)
        told = memory.learn("ada", said)
        assert list(memory.fields("ada")) == left
        assert (len(told["forgotten"]), len(told["refused"])) == ((0, 1) if left[1:] else (1, 0))
        assert bool(memory.history("ada", "budget")) == ("budget" in left)


@pytest.mark.parametrize("pair", [["budget_limit", "budget_cap"], ["budget_cap", "budget_limit"]])
def test_fields_that_mean_the_same_become_one_with_the_newer_value(pair):
    with Memory(ScriptedModel(json.dumps({"updates": [], "same": [pair, ["city", "invented"]]}))) as memory:
        for name, value in {"budget_limit": 50000, "city": "Lyon", "budget_cap": 80000}.items():
            memory.set("ada", name, value)
        memory.learn("ada", "What fits my budget?")
        assert memory.fields("ada") == {"budget_limit": 80000, "city": "Lyon"}
        assert [one["value"] for one in memory.history("ada", "budget_limit")] == [50000, 80000]


@pytest.mark.parametrize(
    "reply", ["", "Sure!", "{}", "[]", '{"updates": 5}', "<html>", '{"updates": [', None]
)
def test_nonsense_keeps_nothing(reply):
    with Memory(ScriptedModel(reply)) as memory:
        memory.set("ada", "city", "Lyon")
        with pytest.raises(ModelError):
            memory.learn("ada", "I live in Oslo.")
        assert memory.fields("ada") == {"city": "Lyon"}


def test_forgetting_leaves_nothing_and_a_turn_in_flight_brings_nothing_back(database):
    asked, forgotten = threading.Event(), threading.Event()

    def slow(request):
        asked.set()
        assert forgotten.wait(60)
        return echo(request)

    with Memory(slow) as memory, Store() as store, ThreadPoolExecutor() as pool:
        for value in ("Zanzibar", "Timbuktu"):
            memory.set("ada", "city", value)
        memory.set("bob", "city", "Lyon")
        memory.set("ada", "city", "Lima", tenant="other")
        late = pool.submit(memory.learn, "ada", "city=Samarkand")
        assert asked.wait(60)
        memory.forget("ada")
        forgotten.set()
        late.result()
        assert (memory.fields("ada"), memory.history("ada", "city"), memory.recall("ada", "city")) == (
            {},
            [],
            "",
        )
        assert (memory.fields("bob"), memory.fields("ada", tenant="other")) == (
            {"city": "Lyon"},
            {"city": "Lima"},
        )
        with store.engine.connect() as connection:
            assert connection.scalar(sa.text("SELECT count(*) FROM lastlook_fields")) == 2
        if store.file:
            saved = b"".join(path.read_bytes() for path in Path(store.file.parent).glob("store.db*"))
            assert [name in saved for name in (b"Zanzibar", b"Timbuktu", b"Lyon")] == [False, False, True]
        memory.learn("ada", "city=Oslo")
        assert memory.fields("ada") == {"city": "Oslo"}


def test_the_turn_before_is_not_learnt_twice_nor_after_a_forgetting():
    before = [{"role": "user", "content": "I live in Lyon."}, {"role": "assistant", "content": "Nice."}]
    with Memory(ScriptedModel(updates(("city", "Lyon", "I live in Lyon")))) as memory:
        memory.learn("ada", [*before, {"role": "user", "content": "Thanks."}])
        assert memory.fields("ada") == {"city": "Lyon"}
        for change, left in [
            (lambda: memory.set("ada", "city", "Oslo"), {"city": "Oslo"}),
            (lambda: memory.forget("ada", "city"), {}),
        ]:
            change()
            memory.learn("ada", [*before, {"role": "user", "content": "Thanks."}])
            assert memory.fields("ada") == left


def test_fields_expire():
    model = ScriptedModel(updates(("staying_in", "Rome", "in Rome for two days", "set", 2)))
    with Memory(model) as memory:
        memory.learn("now", "I am in Rome for two days.")
        assert memory.fields("now") == {"staying_in": "Rome"}
        memory.learn("ada", "I am in Rome for two days.", at=time.time() - 3 * 86400)
        assert memory.fields("ada") == {}


@pytest.mark.parametrize(
    ("question", "wanted"), [("Which laptops would I like?", "ThinkPad"), ("推荐一家川菜馆", "川菜和火锅")]
)
def test_recall_finds_the_relevant_field_within_its_budget(question, wanted):
    with Memory(budget=30) as memory:
        memory.set("ada", "favourite_laptop", "ThinkPad")
        memory.set("ada", "口味", "喜欢川菜和火锅")
        for number in range(60):
            memory.set("ada", f"note {number}", "something else entirely")
        told = memory.recall("ada", question)
        assert wanted in told
        assert estimate_tokens(told) <= 30
        assert memory.recall("ada", "\" OR * NEAR( \0 \ud800 '&|!") != ""


@pytest.mark.parametrize(
    ("field", "value"), [("", 1), ("x" * 101, 1), ("a", None), ("a", "x" * 5000), ("a", {1})]
)
def test_bad_values_are_refused(field, value):
    with Memory() as memory, pytest.raises(BadInput):
        memory.set("ada", field, value)


ACTIONS = st.tuples(st.sampled_from(["set", "add", "remove"]), st.sampled_from("abc"))


@given(st.lists(ACTIONS, max_size=120), st.randoms())
def check_any_arrival(said, chance):
    statements = [Statement(at, *one) for at, one in enumerate(said)]
    arrived = merged(chance.sample(statements, len(statements)))
    assert value_of(shortened(arrived, 0), 0) == value_of(statements, 0)


def test_neither_arrival_nor_shortening_changes_a_value():
    check_any_arrival()
