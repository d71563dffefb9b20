import json
import threading
import uuid

import pytest

from tests.data import ROOT
from tests.hosts.scenarios import FACTS, RIGHT
from tests.learning.reviews import CLEAN, EXCHANGE, REFUND, review
from tests.service.running import until

LYON = json.dumps({"updates": [{"field": "city", "value": "Lyon", "quote": "I live in Lyon"}]})


@pytest.fixture
def user():
    return f"/v1/users/{uuid.uuid4().hex}"


def ended(api, id):
    return until(lambda: (job := api.get(f"/v1/jobs/{id}").json())["state"] in ("done", "failed") and job)


def test_fields_are_set_read_and_forgotten_within_a_tenant(server, api, user):
    for value in (50000, 80000):
        assert api.put(f"{user}/memory/budget", json={"value": value}).status_code == 200
    api.put(f"{user}/memory/口味", json={"value": ["川菜"]})
    with server.client("zenith") as other:
        assert other.get(f"{user}/memory").json() == other.delete(f"{user}/memory").json() == {"fields": {}}
        assert other.get(f"{user}/memory/budget").status_code == 404
    assert api.get(f"{user}/memory").json() == {"fields": {"budget": 80000, "口味": ["川菜"]}}
    assert [one["value"] for one in api.get(f"{user}/memory/budget").json()["history"]] == [50000, 80000]
    assert "budget: 80000" in api.post(f"{user}/recall", json={"text": "my budget?"}).json()["text"]
    assert api.put(f"{user}/memory/budget", json={"value": None}).status_code == 422
    assert api.delete(f"{user}/memory/budget").json() == {"fields": {"口味": ["川菜"]}}
    api.delete(f"{user}/memory")
    assert api.get(f"{user}/memory").json() == {"fields": {}}


def test_a_job_in_flight_does_not_bring_a_user_back(api, models, user):
    asked, forgotten = threading.Event(), threading.Event()

    def slow(body):
        asked.set()
        assert forgotten.wait(120)
        return LYON

    models.script("", critic=[slow])
    turn = {"text": "I live in Lyon.", "policy": "answers"}
    job = api.post(f"{user}/turns", json=turn).json()
    assert asked.wait(120)
    api.delete(f"{user}/memory")
    forgotten.set()
    assert ended(api, job["id"])["error"] == "forgotten"
    # A later turn, of another field, is the sign that the first has had its time.
    models.script("", critic=[LYON.replace("city", "town")])
    assert ended(api, api.post(f"{user}/turns", json=turn).json()["id"])["state"] == "done"
    assert api.get(f"{user}/memory").json() == {"fields": {"town": "Lyon"}}


def test_a_policy_that_learns(server, api, models, user):
    def reply(body):
        return LYON if "response_format" in body else RIGHT

    models.script(reply)
    body = {"policy": "learning", "facts": FACTS, "user": user.rpartition("/")[2]}
    asked = {"question": "I live in Lyon. Write my payment reminder.", "draft": "Please pay $86,400."}
    assert api.post("/v1/reflect", json=body | asked).json()["status"] == "verified"
    until(lambda: api.get(f"{user}/memory").json()["fields"])
    retrieval = {"knowledge_id": "x", "query": "payment reminder", "retrieval_setting": {"top_k": 1}}
    (record,) = until(lambda: api.post("/retrieval", json=retrieval).json()["records"])
    assert ("State each amount" in record["content"], record["score"]) == (True, 1)
    with server.client("zenith") as other:
        assert (
            other.post("/retrieval", json=retrieval).json()
            == other.post("/retrieval").json()
            == {"records": []}
        )

    api.post("/v1/reflect", json=body | {"question": "Write another payment reminder."})
    prompt = [one for one in models.writer.requests if "response_format" not in one][-1]["messages"][-1]
    assert all(part in prompt["content"].partition("<notes>")[2] for part in ("Lyon", "State each amount"))


def test_lessons_are_tended(server, api):
    path = f"/v1/lessons/{api.post('/v1/lessons', json={'text': 'Name the warranty.'}).json()['id']}"
    with server.client("zenith") as other:
        assert [other.put(path, json={"text": "x"}).status_code, other.delete(path).status_code] == [404, 404]
    assert api.put(path, json={"text": "Name the guarantee."}).json() in api.get("/v1/lessons").json()
    assert [api.delete(path).status_code for _ in range(2)] == [200, 404]


def test_a_posted_exchange_is_reviewed_once(server, api, models):
    def reply(body):
        return RIGHT if "response_format" not in body else review(2) if "answer_fix" in str(body) else CLEAN

    models.script(reply)
    posted = EXCHANGE | {"policy": "reminder", "facts": json.dumps(EXCHANGE["facts"])}
    first, trivial = api.post("/v1/retrospectives", json=[posted, posted | {"feedback": "like"}]).json()
    record = ended(api, first["job"])["result"]
    assert record["regenerated"]["answer"] == RIGHT

    def shared():
        found = api.post("/retrieval", json={"query": EXCHANGE["question"]}).json()["records"]
        return [one for one in found if RIGHT in one["content"]]

    approval = f"/v1/lessons/{record['record_id']}/approval"
    with server.client("zenith") as other:
        assert (other.post(approval).status_code, shared()) == (404, [])
    assert record["record_id"] in [one["id"] for one in api.get("/v1/lessons?state=waiting").json()]
    assert (api.post(approval).json()["state"], len(shared())) == ("shared", 1)
    assert ended(api, trivial["job"])["result"]["outcome"] == "skipped"
    assert api.post("/v1/retrospectives", json=posted).json() == {"id": first["id"], "job": None}
    assert api.get(f"/v1/retrospectives/{first['id']}").json()["mean"] == 2
    assert "| Low scorers | 1 |" in api.get("/v1/report").text
    assert "<img" in api.get("/v1/report", params={"format": "html"}).text
    with server.client("zenith") as other:
        assert other.get(f"/v1/retrospectives/{first['id']}").status_code == 404
        assert "Okafor" not in other.get("/v1/retrospectives").text + other.get("/v1/report").text


def test_a_posted_chat_is_reviewed_with_its_tools(api, models):
    models.script("", critic=[review(5, quote="refunded")])
    chat = [*REFUND, {"role": "assistant", "content": "It is refunded."}]
    job = api.post("/v1/retrospectives", json={"policy": "answers", "messages": chat}).json()["job"]
    assert ended(api, job)["result"]["why"] == "a tool failed"
    assert "gateway timed out" in str(models.critic.requests)


def test_reflect_takes_the_callers_dimensions_and_shows_each_documents_score(api, models):
    models.script("", critic=[json.dumps({"findings": [], "scores": {"criterion_1": 5}})])
    body = {"policy": "answers", "question": "When?", "draft": "In 30 days.", "dimensions": ["语气礼貌"]}
    reply = api.post(
        "/v1/reflect", json=body | {"documents": [{"content": "30 days.", "score": 0.37}]}
    ).json()
    assert (reply["status"], reply["attempts"][0]["scores"]) == ("reviewed", {"语气礼貌": 1})
    assert all(part in str(models.critic.requests) for part in ("语气礼貌", "score 0.37"))


def test_each_dify_tool_is_a_route(api):
    served = api.get("/openapi.json").json()["paths"]
    for path, methods in json.loads((ROOT / "examples/dify/openapi.json").read_text())["paths"].items():
        for method, operation in methods.items():
            assert served[path][method]["operationId"] == operation["operationId"]
