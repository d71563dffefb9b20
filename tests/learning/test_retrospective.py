import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from lastlook import Gate, PolicyError, use
from lastlook._errors import ModelError
from lastlook.testing import ScriptedModel
from lastlook_hooks.hosts import cli
from lastlook_hooks.plugins import retrospective as module
from lastlook_hooks.plugins.lessons import Lessons
from lastlook_hooks.plugins.retrospective import Retrospective
from lastlook_hooks.plugins.retrospective.exchanges import exchange
from tests.hosts.scenarios import FACTS, POLICY, RIGHT
from tests.learning.reviews import EXCHANGE, review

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
    light, strong, writer = ScriptedModel("x"), ScriptedModel(review(2)), ScriptedModel("Pay $86,400.", RIGHT)
    with Retrospective(light, strong) as plugin, Gate(ARITHMETIC, writer=writer, plugins=[plugin]):
        record = plugin.review(EXCHANGE, tenant="a")
        assert plugin.review(EXCHANGE, tenant="a") == record
    assert (record["mean"], record["depth"], record["low"]) == (2, "strong", True)
    assert (record["regenerated"]["status"], record["regenerated"]["answer"]) == ("verified", RIGHT)
    assert [len(model.requests) for model in (light, strong, writer)] == [0, 1, 2]
    assert "paid in part" in writer.requests[0].messages[-1]["content"].partition("<notes>")[2]
    assert writer.requests[0].facts == EXCHANGE["facts"]
    with Lessons() as lessons:
        assert [one["text"] for one in lessons.all(tenant="a")] == [
            "Subtract payments before you tell … that … is owed."
        ]
        assert lessons.all() == []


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
    judge, writer = ScriptedModel(review(2), review(5, quote="pay")), ScriptedModel(RIGHT)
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
            assert "written again: verified" in out
            assert all(
                part in err for part in ("week.jsonl:3", "week.jsonl:5: question", "1 low", "1 skipped")
            )
        assert len(judge.requests) == 1

        with Gate.from_policy("lastlook.yaml") as gate:
            gate.run("Remind them to pay.", draft="Please pay $86,400.", facts=FACTS)
        assert len(judge.requests) == 2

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
