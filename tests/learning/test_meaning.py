import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from lastlook import Finding, Gate, Model, Verdict
from lastlook.testing import ScriptedModel
from lastlook_hooks.plugins import _meaning
from lastlook_hooks.plugins.cache import Cache
from lastlook_hooks.plugins.lessons import Lessons
from lastlook_hooks.plugins.memory import Memory
from lastlook_hooks.plugins.retrospective import Retrospective
from lastlook_hooks.storage.store import Store, sa, search, tables
from tests.learning.embedding import by_topic
from tests.learning.reviews import review
from tests.service.running import until
from tests.service.test_upgrade import restore

pytestmark = pytest.mark.usefixtures("database")
BRANCHES, ASKED = "我们公司在华东有三家分店", "梳理一下这家公司的基本情况"


@contextmanager
def learners(embedder=by_topic):
    memory, lessons = Memory(budget=30), Lessons()
    with memory, lessons, Gate(embedder=embedder, plugins=[memory, lessons]):
        yield memory, lessons


def bury(memory, user="ada"):
    for name, value in {"规模": BRANCHES, "diet": "vegetarian"}.items():
        memory.set(user, name, value)
    for number in range(10):
        memory.set(user, f"note {number}", "something else entirely")


def rows(table):
    with Store() as store, store.engine.connect() as connection:
        return connection.execute(table.select()).all()


@pytest.fixture(params=["scanned", "indexed"])
def either_way(request, monkeypatch):
    if request.param == "indexed":
        monkeypatch.setattr(_meaning, "SCANNED", 0)


def test_memory_and_lessons_are_found_with_no_word_in_common():
    with learners() as (memory, lessons):
        bury(memory)
        lesson = lessons.add("Quote the refund period.")
        lessons.add("Name the shipping company.")
        assert BRANCHES in memory.recall("ada", ASKED)
        assert "vegetarian" in memory.recall("ada", "Ideas for dinner?")
        memory.set("ada", "laptop", "ThinkPad")
        bury(memory)
        assert "ThinkPad" in memory.recall("ada", "A laptop for the firm")
        assert [one["id"] for one in lessons.search("I want my money back")] == [lesson["id"]]
    with learners(None) as (memory, lessons):
        assert "vegetarian" not in memory.recall("ada", "Ideas for dinner?")
        assert lessons.search("I want my money back") == []


def test_the_builtin_model_recalls_across_wordings():
    from lastlook_hooks.plugins import _builtin

    try:
        _builtin.load()
    except OSError as error:
        pytest.skip(f"the model cannot be downloaded: {error}")
    with learners("builtin") as (memory, _):
        bury(memory)
        memory.set("ada", "essay", "very " * 700)
        assert until(lambda: all(row.vector for row in rows(tables.fields)))
        assert BRANCHES in memory.recall("ada", "Tell me about my firm's shops").splitlines()[1]
        assert "vegetarian" in memory.recall("ada", "Which foods can I eat?").splitlines()[1]


def test_vectors_stay_with_their_tenant_and_user(either_way):
    with learners() as (memory, lessons):
        for tenant, user in (("a", "ada"), ("a", "bob"), ("b", "ada")):
            memory.set(user, "diet", f"vegetarian {tenant}/{user}", tenant=tenant)
            lessons._book(tenant).propose(f"Refund {tenant}/{user}", "", "run", user, 1e12, 1e12)
        for _ in range(3):  # the first search builds the index
            for tenant, user in (("a", "ada"), ("a", "bob"), ("b", "ada")):
                assert memory.recall(user, "dinner", tenant=tenant).splitlines()[1:] == [
                    f'- diet: "vegetarian {tenant}/{user}"'
                ]
                found = lessons.search("money back", user=user, tenant=tenant)
                assert [one["text"] for one in found] == [f"Refund {tenant}/{user}"]
            assert memory.recall("bob", "dinner", tenant="b") == ""
            assert lessons.search("money back", tenant="a") == []
            assert lessons.search("money back", user="bob", tenant="b") == []


def test_an_index_follows_what_another_process_changes(monkeypatch):
    monkeypatch.setattr(_meaning, "SCANNED", 0)
    with learners() as (_, reader), learners() as (_, writer):

        def found(task):
            return [one["id"] for one in reader.search(task)]

        first = writer.add("Quote the refund period.")["id"]
        assert found("money back") == [first]
        until(lambda: any(index.read_at for index in reader._meaning._indexes.values()))
        second = writer.add("Name the shipping company.")["id"]
        assert (found("money back"), found("delivery")) == ([first], [second])
        writer.edit(first, "Ask about dinner.")
        writer.delete(second)
        assert (found("money back"), found("delivery"), found("vegetarian")) == ([], [], [first])


@pytest.mark.parametrize("reply", [OSError("down"), [], [[]], "nonsense", [[1.0], [1.0, 2.0], []]])
def test_with_a_broken_embedder_words_still_find(reply, caplog):
    with learners(ScriptedModel(reply)) as (memory, lessons):
        bury(memory)
        lessons.add("Quote the refund period.")
        assert "vegetarian" in memory.recall("ada", "What is my diet?")
        assert len(lessons.search("refunds")) == 1
    assert "searching by words alone" in caplog.text
    with learners() as (memory, _):
        until(lambda: "vegetarian" in memory.recall("ada", "Ideas for dinner?"))


def test_an_embedder_that_hangs_is_not_waited_for(monkeypatch):
    monkeypatch.setattr(_meaning, "_PATIENCE", 0.05)
    with learners(None) as (memory, _):
        bury(memory)
    done = threading.Event()
    with learners(lambda texts: done.wait(60)) as (memory, _):
        assert "vegetarian" in memory.recall("ada", "What is my diet?")
        done.set()


def test_an_endpoint_embeds_and_a_new_model_embeds_again():
    class Endpoint(BaseHTTPRequestHandler):
        def do_POST(self):
            asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            vectors = [one[::-1] if asked["model"] == "new" else one for one in by_topic(asked["input"])]
            data = [{"index": at, "embedding": one} for at, one in enumerate(vectors)][::-1]
            self.send_response(200 if self.path == "/v1/embeddings" else 404)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"data": data}).encode())

    with HTTPServer(("127.0.0.1", 0), Endpoint) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        for name in ("old", "new"):
            with learners(Model(model=name, base_url=f"http://127.0.0.1:{server.server_port}/v1")) as (
                memory,
                _,
            ):
                if name == "old":
                    bury(memory)
                until(lambda: "vegetarian" in memory.recall("ada", "Ideas for dinner?"))
                assert {row.model for row in rows(tables.fields)} == {f"{name} (6)"}
        server.shutdown()


def test_forgetting_removes_the_vector(either_way):
    with learners() as (memory, _):
        bury(memory)
        assert "vegetarian" in memory.recall("ada", "dinner")
        memory.forget("ada", "diet")
        assert "vegetarian" not in memory.recall("ada", "dinner")
        assert sum(bool(row.vector) for row in rows(tables.fields)) == 11


def test_erasing_a_user_leaves_nothing_of_theirs_in_any_table(database):
    def picky(draft):
        return (
            Verdict.failed(Finding(f"not for {draft.task}")) if draft.text == "no" else Verdict.passed("ok")
        )

    def left():
        with Store() as store, store.engine.connect() as connection:
            return {
                table.name.removeprefix("lastlook_"): connection.scalar(
                    sa.select(sa.func.count(table.c.person))
                )
                for table in (
                    tables.fields,
                    tables.lessons,
                    tables.answers,
                    tables.retrospectives,
                    tables.runs,
                )
            }

    for tenant, user, secret in (("a", "ada", "Zanzibar"), ("a", "bob", "Lyon"), ("b", "ada", "Lima")):
        task = f"I live in {secret}."
        said = json.dumps({"updates": [{"field": "city", "value": secret, "quote": task}]})
        with (
            Memory(ScriptedModel(said)) as memory,
            Lessons() as lessons,
            Cache() as cache,
            Retrospective(ScriptedModel(review(2, quote=secret, lesson=f"Mind {secret}."))) as retrospective,
        ):
            writer = ScriptedModel("no", f"Hello, {secret}.")
            with Gate(
                picky, writer=writer, embedder=by_topic, plugins=[memory, lessons, cache, "history"]
            ) as gate:
                gate.run(task, context={"tenant": tenant, "user": user})
            record = retrospective.review({"question": task, "answer": "Hm.", "user": user}, tenant=tenant)
            lessons.approve(record["lesson_id"], tenant=tenant)
    each = {"fields": 1, "lessons": 3, "answers": 1, "retrospectives": 1, "runs": 1}
    assert left() == {name: 3 * count for name, count in each.items()}
    with Store() as store:
        assert store.erase("a", "ada").items() >= each.items()
        if store.file:
            saved = b"".join(path.read_bytes() for path in store.file.parent.glob("store.db*"))
            assert [name in saved for name in (b"Zanzibar", b"Lyon", b"Lima")] == [False, True, True]
    assert left() == {name: 2 * count for name, count in each.items()}


def test_a_review_under_way_brings_no_erased_user_back():
    def judge(request):
        with Store() as store:
            store.erase("default", "ada")
        return review(2, quote="Lyon")

    with Retrospective(judge) as plugin, pytest.raises(ValueError, match="forgotten"):
        plugin.review({"question": "I live in Lyon.", "answer": "Hm.", "user": "ada"})
    assert rows(tables.retrospectives) == rows(tables.lessons) == []


def test_what_the_first_release_stored_gets_vectors_and_its_runs_lessons_wait(database):
    restore(database)
    engine = sa.create_engine(database.replace("postgresql:", "postgresql+psycopg:"), poolclass=sa.NullPool)
    with engine.begin() as connection:
        old = {"id": 9, "tenant": "acme", "key": "k", "text": "Mind the refund for jo.doe.", "origin": "run"}
        terms = " ".join(search.owned("acme", search.terms("insulin")))
        connection.execute(tables.lessons.insert(), old | {"seen": 4, "terms": terms, "updated": 1})
    with learners() as (memory, lessons):
        assert memory.recall("jo", "city", tenant="acme").endswith('city: "Lyon"')
        assert [row.model.endswith("(6)") for row in rows(tables.fields)] == [True]
        assert [one["state"] for one in lessons.all(tenant="acme")] == ["waiting", "shared"]
        for task in ("insulin", "money back"):
            assert 9 not in [one["id"] for one in lessons.search(task, user="jo", tenant="acme")]
        lessons.approve(9, tenant="acme")
        for task in ("insulin", "money back"):
            assert 9 in [one["id"] for one in lessons.search(task, tenant="acme")]
