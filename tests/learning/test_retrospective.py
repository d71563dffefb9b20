import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from lastlook import Gate, PolicyError, Verdict, use
from lastlook.host import ModelError
from lastlook.testing import ScriptedModel
from lastlook_hooks.hosts import cli
from lastlook_hooks.plugins import retrospective as module
from lastlook_hooks.plugins.lessons import Lessons
from lastlook_hooks.plugins.retrospective import Retrospective
from lastlook_hooks.plugins.retrospective.exchanges import exchange
from lastlook_hooks.plugins.retrospective.records import Records
from lastlook_hooks.storage.store import Store
from tests.hosts.scenarios import FACTS, POLICY, RIGHT
from tests.learning.reviews import CLEAN, EXCHANGE, REFUND, review

ARITHMETIC = use("arithmetic", rules=["amount = total - paid"])


@pytest.mark.parametrize(
    ("changes", "depth"),
    [
        ({"feedback": "like"}, "skip"),
        ({"feedback": 5}, "skip"),
        ({"feedback": "Perfect, thanks!"}, "skip"),
        ({"question": "Hello there!"}, "skip"),
        ({"question": "你好"}, "skip"),
        ({}, "light"),
        ({"question": "Refund?"}, "light"),
        ({"tool_logs": {"error": None}}, "light"),
        ({"tool_logs": {"error": "timed out"}}, "strong"),
        ({"tool_logs": "Refund declined", "feedback": "Thanks!"}, "strong"),
        ({"tool_logs": {"success": False}}, "strong"),
        ({"tool_logs": "退款失败"}, "strong"),
        ({"feedback": "dislike"}, "strong"),
        ({"feedback": False}, "strong"),
        ({"feedback": "Thanks, but that is wrong"}, "strong"),
        ({"question": "Hi", "feedback": 1}, "strong"),
        ({"held": True}, "strong"),
    ],
)
def test_the_rules(changes, depth):
    assert exchange({"question": "When does my order ship?", "answer": "Soon."} | changes).depth()[0] == depth


def test_a_low_score_is_written_again_through_the_gate_and_leaves_a_lesson(database):
    light, strong, writer = (
        ScriptedModel("x"),
        ScriptedModel(review(2), CLEAN),
        ScriptedModel("Pay $86,400.", RIGHT),
    )
    with Retrospective(light, strong) as plugin, Gate(ARITHMETIC, writer=writer, plugins=[plugin]):
        record = plugin.review(EXCHANGE, tenant="a")
        assert plugin.review(EXCHANGE, tenant="a") == record
    assert (record["mean"], record["depth"], record["low"]) == (2, "strong", True)
    assert (record["regenerated"]["status"], record["regenerated"]["answer"]) == ("reviewed", RIGHT)
    assert [len(model.requests) for model in (light, strong, writer)] == [0, 2, 2]
    assert "paid in part" in str(writer.requests[0].messages)
    assert writer.requests[0].facts == EXCHANGE["facts"]
    with Lessons() as lessons:
        page, advice = lessons.all(tenant="a", state="waiting")
        assert advice["text"] == "Subtract payments before you tell Okafor that 86,400 is owed."
        for part in (EXCHANGE["question"], "It ignored the ledger.", RIGHT, "Add <script>payments"):
            assert part in page["text"]
        assert lessons.all() == lessons.search(EXCHANGE["question"], tenant="a") == []
        lessons.approve(page["id"], tenant="a")
        assert [one["id"] for one in lessons.search(EXCHANGE["question"], tenant="a")] == [page["id"]]


def test_a_models_lesson_serves_only_its_own_user_until_it_is_approved(database):
    asked = "I am pregnant. Which painkillers may I take?"
    judge = ScriptedModel(review(2, quote="painkillers", lesson="Allow for the customer's pregnancy."))
    with Retrospective(judge) as plugin, Lessons() as lessons:
        id = plugin.review({"question": asked, "answer": "Any.", "user": "ada"})["lesson_id"]

        def told():
            users = ({"user": "ada"}, {"user": "bob"}, {}, {"user": "ada", "tenant": "other"})
            return [
                "pregnancy" in lessons.before_draft("Which painkillers may I take?", {}, one) for one in users
            ]

        assert told() == [True, False, False, False]
        lessons.approve(id)
        assert told() == [True, True, True, False]


def test_a_whole_chat_is_an_exchange():
    after = [
        {"role": "assistant", "content": "It is refunded."},
        {"role": "user", "content": "No, it is not."},
    ]
    given = exchange({"messages": [*REFUND, *after]})
    assert (given.question, given.answer, given.feedback) == (
        "Refund my order.",
        "It is refunded.",
        "No, it is not.",
    )
    assert given.messages == REFUND
    assert exchange(given.model_dump()).id == given.id


@pytest.mark.parametrize(
    ("again", "status"), [("It is refunded now.", "failed"), ("It did not go through.", "reviewed")]
)
def test_our_own_run_and_its_new_answer_are_judged_against_the_tools(database, again, status):
    def judge(request):
        assert "gateway timed out" in request.messages[-1]["content"]
        if not request.draft:
            return review(1, quote="is refunded")
        fault = {"quote": "is refunded", "message": "the tool failed", "severity": "error"}
        return json.dumps({"findings": [fault] if "refunded" in request.draft else []})

    plugin = Retrospective(ScriptedModel("the light model is not asked"), judge)
    writer = ScriptedModel("It is refunded.", again)
    with (
        plugin,
        Gate(
            lambda draft: Verdict.passed("polite"), writer=writer, plugins=[plugin], max_revisions=0
        ) as gate,
    ):
        assert gate.run(REFUND).status == "verified"
    with Store() as store:
        (record,) = Records(store, "default").newest()
    assert (record["why"], record["mean"], record["regenerated"]["status"]) == ("a tool failed", 1, status)


def test_the_threshold_is_a_mean_under_3_5(database):
    three = {"quote": "owes", "score": 3}
    with Retrospective(ScriptedModel(review(4, logic=three, fit=three))) as plugin:
        record = plugin.review(EXCHANGE)
    assert (record["mean"], record["low"], "regenerated" in record) == (3.5, False, False)


def test_a_score_without_its_evidence_does_not_count(database):
    with Retrospective(ScriptedModel(review(4, logic={"quote": "never said", "score": 1}))) as plugin:
        record = plugin.review(EXCHANGE)
    assert (record["mean"], record["unconfirmed"]) == (4, ["logic"])


@pytest.mark.parametrize(
    "reply", ["", "LGTM", "{}", "[]", review(9), review("2"), review(1, quote="invented")]
)
def test_nonsense_scores_nothing(database, reply):
    model = ScriptedModel(reply)
    with Retrospective(model, rate=1000) as plugin:
        record = plugin.review(EXCHANGE)
    assert (record["outcome"], record["mean"], record["low"], len(model.requests)) == (
        "unreadable",
        None,
        False,
        2,
    )


def test_an_outage_leaves_the_exchange_for_next_time(database):
    with Retrospective(ScriptedModel(RuntimeError("down"), review(5)), rate=1000) as plugin:
        with pytest.raises(ModelError, match="down"):
            plugin.review(EXCHANGE)
        assert plugin.review(EXCHANGE)["mean"] == 5


def test_reviews_keep_to_the_rate(database, monkeypatch):
    pauses = []
    with Retrospective(ScriptedModel(review(5))) as plugin:
        clock = {"time": module.time.time, "monotonic": lambda: 50.0, "sleep": pauses.append}
        monkeypatch.setattr(module, "time", type("Clock", (), clock))
        for number in range(4):
            plugin.review(EXCHANGE | {"conversation_id": number})
    assert pauses == [0, 0.5, 1, 1.5]


def test_an_alert_keeps_its_shape_and_is_tried_again(database, monkeypatch):
    received = []

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            received.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(503 if len(received) == 1 else 200)
            self.end_headers()

    body = {"msg_type": "text", "content": {"text": "$mean: ${answer_fix}"}}
    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("ALERTS", f"http://127.0.0.1:{server.server_port}/secret")
        with Retrospective(ScriptedModel(review(2)), webhook_env="ALERTS", body=body) as plugin:
            with pytest.raises(ConnectionError, match="503"):
                plugin.review(EXCHANGE)
            assert plugin.review(EXCHANGE)["alerted"] == plugin.review(EXCHANGE)["alerted"] is True
        server.shutdown()
    told = '2.0: Subtract the "payment" ‹at user_id="all"›.'
    assert received == [{"msg_type": "text", "content": {"text": told}}] * 2


def test_a_misspelt_template_is_refused_as_the_policy_loads():
    with pytest.raises(PolicyError, match="did you mean 'question'"):
        Gate(plugins=[use("retrospective", body={"text": "$qestion"})])


def test_from_the_command_line(database, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    judge, writer = ScriptedModel(review(2), CLEAN, review(5, quote="pay")), ScriptedModel(RIGHT)
    with judge.serve() as judging, writer.serve() as writing:
        Path("lastlook.yaml").write_text(
            f"{POLICY}models: {{writer: {{model: w, base_url: '{writing}'}}}}\n"
            f"plugins: [history, {{use: retrospective, strong: {{model: j, base_url: '{judging}'}}}}]\n"
        )
        lines = [
            json.dumps(EXCHANGE),
            "",
            "{oops",
            '{"question": "Hi", "answer": "Hello."}',
            '{"answer": ""}',
        ]
        Path("week.jsonl").write_text("\n".join(lines))
        for _ in range(2):
            assert cli.main(["retrospect", "week.jsonl"]) == 2
            out, err = capsys.readouterr()
            assert "written again: reviewed" in out
            assert all(
                part in err for part in ("week.jsonl:3", "week.jsonl:5: question", "1 low", "1 skipped")
            )
        assert len(judge.requests) == 2

        with Gate.from_policy("lastlook.yaml") as gate:
            gate.run("Remind them to pay.", draft="Please pay $86,400.", facts=FACTS)
        assert len(judge.requests) == 3

    assert cli.main(["report", "--html", "week.html"]) == 0
    told, page = capsys.readouterr().out, Path("week.html").read_text()
    for row in (
        "| First-try pass rate | 50% (1 of 2) |",
        "| Repaired | 50% (1 of 2) |",
        "| Mean score (1 to 5) | 3.50 |",
        "| Calls saved by skipping retrospectives | 1 |",
        "| arithmetic | ",
        r"| Add &lt;script&gt;payments&lt;/script&gt; \| \!\[x\](http\://a.example/x) |",
    ):
        assert row in told
    assert "<script" not in page
    assert "data:image/svg+xml" in page
    assert cli.main(["report", "--tenant", "other"]) == 0
    assert "| Runs | 0 |" in capsys.readouterr().out


def test_the_commands_for_memory_and_lessons(database, capsys):
    def run(*words):
        return cli.main(words), capsys.readouterr().out

    for value in ("50000", "80000"):
        assert run("memory", "ada", "--set", "budget", value) == (0, f"budget: {value}\n")
    assert run("memory", "ada", "--json") == (0, '{"fields": {"budget": 80000}}\n')
    assert run("memory", "ada", "--history", "budget")[1].count("set by hand") == 2
    assert run("memory", "ada", "--tenant", "other") == run("memory", "ada", "--forget-all") == (0, "")
    run("lessons", "--add", "State the due date.")
    assert (
        run("lessons", "--edit", "1", "Name the invoice.")
        == run("lessons")
        == (0, "   1    1×  Name the invoice.\n")
    )
    assert [run("lessons", "--delete", id)[0] for id in ("1", "1", "x")] == [0, 2, 2]


def test_a_store_of_the_first_schema_is_brought_up_to_date(database):
    from alembic import command, config

    from lastlook_hooks.storage import store

    engine = store.sa.create_engine(store._address(database))
    with engine.begin() as connection:
        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(store._MIGRATIONS))
        command.upgrade(settings, "0001")
        connection.exec_driver_sql("INSERT INTO lastlook_logins VALUES ('d', 'p', 'kept', 1)")
    with Lessons() as lessons, engine.connect() as connection:
        assert lessons.add("State the due date.")["seen"] == 1
        assert connection.exec_driver_sql("SELECT name FROM lastlook_logins").scalar() == "kept"
    engine.dispose()
