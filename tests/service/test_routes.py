import hmac
import json
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor

import openai
import pytest
from standardwebhooks import Webhook

from lastlook.host import dimensions
from tests.data import ROOT
from tests.hosts.scenarios import FACTS, FIXES, RIGHT, SCENARIOS, TASK, TOOL_RESULT
from tests.service.conftest import NAMED, SECRET
from tests.service.running import KEYS, on_sqlite, until

WRONG = "Please pay $86,400."
every_scenario = pytest.mark.parametrize(
    "scenario", [*SCENARIOS, *FIXES, TOOL_RESULT], ids=lambda one: one.name
)


def about(scenario):
    policy = next((name for name, one in NAMED.items() if one.policy == scenario.policy), "reminder")
    return {"policy": policy, "facts": scenario.facts, "messages": scenario.messages}


def check(api, text, route="check", **more):
    return api.post(f"/v1/{route}", json={"policy": "reminder", "text": text, "facts": FACTS, **more}).json()


def decide(api, run, action, **more):
    return api.post(f"/v1/runs/{run['id']}/decision", json={"action": action, **more})


def test_a_check_is_recorded_and_a_failed_one_waits(api):
    right, wrong = check(api, RIGHT, user="u1"), check(api, WRONG)
    assert (right["status"], wrong["status"], wrong["findings"][0]["verifier"]) == (
        "verified",
        "failed",
        "arithmetic",
    )
    run = api.get(f"/v1/runs/{right['id']}").json()
    assert (run["user"], run["facts"], run["result"]["text"], run["waiting"]) == ("u1", FACTS, RIGHT, False)
    waiting = [run["id"] for run in api.get("/v1/runs?waiting=true").json()]
    assert waiting[0] == wrong["id"]
    assert right["id"] not in waiting
    assert 'lastlook_results_total{policy="reminder",status="failed"}' in api.get("/metrics").text


@every_scenario
def test_before_final_answer(api, scenario):
    named = {"run_id": uuid.uuid4().hex, **about(scenario)}
    steps = [check(api, draft, "before-final-answer", **named) for draft in scenario.drafts]
    *before, last = steps
    assert all(step["action"] == "revise" and step["feedback"] in step["instruction"] for step in before)
    assert (last["status"], last["stop"]) == (scenario.status, scenario.stop)
    assert last["action"] == ("send" if scenario.answer else "hold")
    assert scenario.answer in (None, last["text"])
    (id,) = {step["id"] for step in steps}
    run = api.get(f"/v1/runs/{id}").json()
    written = [attempt for attempt in run["result"]["attempts"] if attempt["origin"] != "fix"]
    assert (len(written), run["waiting"]) == (len(steps), not scenario.answer)


def test_a_run_id_buys_no_more_revisions_after_a_hold_and_starts_anew_after_a_send(api, server):
    run_id = uuid.uuid4().hex

    def action(text, client=api):
        return check(client, text, "before-final-answer", run_id=run_id)["action"]

    assert [action(WRONG), action(WRONG, server.client("zenith"))] == ["revise", "revise"]
    assert [action(text) for text in (WRONG, "Please pay $1.", RIGHT, WRONG)] == [
        "hold",
        "hold",
        "send",
        "revise",
    ]


def test_the_dify_tool_works_with_nothing_but_text(api):
    tool = json.loads((ROOT / "examples" / "dify" / "openapi.json").read_text())
    retrieved = {"metadata": {"score": 0.8, "page": None}, "title": "terms.md", "content": "It's 30 days."}
    values = {"policy": "reminder", "text": WRONG, "draft": RIGHT, "question": TASK, "rounds": "1"}
    values |= {"facts": json.dumps(FACTS), "documents": repr([retrieved])}
    served = api.get("/openapi.json").json()["paths"]
    for path in ("/v1/check", "/v1/before-final-answer", "/v1/reflect"):
        operation = tool["paths"][path]["post"]
        fields = operation["requestBody"]["content"]["application/json"]["schema"]["properties"]
        assert {field["type"] for field in fields.values()} == {"string"}
        assert operation["operationId"] == served[path]["post"]["operationId"]
        reply = api.post(path, json={name: values.get(name, "") for name in fields})
        assert reply.json()["status"] == ("verified" if "draft" in fields else "failed")
    sources = api.get(f"/v1/runs/{reply.json()['id']}").json()["facts"]["sources"]
    assert sources == [{"content": "It's 30 days.", "source": "terms.md", "score": 0.8}]


@on_sqlite
@every_scenario
def test_reflect(api, models, scenario):
    models.script(*scenario.drafts)
    body = {**about(scenario), "question": TASK, "rounds": 9}
    reply = api.post("/v1/reflect", json=body).json()
    assert (reply["status"], reply["stop"], reply["answer"]) == (
        scenario.status,
        scenario.stop,
        scenario.answer,
    )
    assert reply["first_draft"] == scenario.drafts[0]
    assert bool(reply["findings"]) == (scenario.name != "right at once")


def test_reflect_scores_against_the_documents_and_a_low_score_waits(api, models):
    fault = {"quote": "60 days", "message": "The terms say 30", "severity": "error"}
    first = {"findings": [fault], "scores": {"consistency": 1}}
    second = {"resolved": [True], "findings": [], "scores": {"consistency": 3}}
    models.script("30 days.", critic=map(json.dumps, (first, second)))
    documents = [{"content": "Terms: 30 days.", "source": "terms.md", "score": 0.9}]
    body = {"policy": "answers", "question": "When?", "draft": "60 days.", "documents": documents}
    reply = api.post("/v1/reflect", json={**body, "dimensions": "Consistency"}).json()
    assert (reply["status"], reply["answer"], reply["score"], reply["waiting"]) == (
        "reviewed",
        "30 days.",
        0.5,
        True,
    )
    assert [(finding["attempt"], finding["found"]) for finding in reply["findings"]] == [(0, "60 days")]
    assert "Terms: 30 days." in models.critic.requests[0]["messages"][1]["content"]

    models.script("unused", critic=[json.dumps({**first, "scores": dict.fromkeys(dimensions(), 1)})])
    assert api.post("/v1/reflect", json={**body, "rounds": 0}).json()["stop"] == "max_revisions"
    assert models.writer.requests == []
    refused = api.post("/v1/reflect", json={**body, "dimensions": ["x" * 501]})
    assert refused.status_code == 422


@pytest.fixture
def chat(server, models):
    with openai.OpenAI(base_url=f"{server.url}/v1", api_key=KEYS["acme"]) as client:

        def create(facts=FACTS, policy="reminder", **more):
            asked = {"model": "mine", "messages": [{"role": "user", "content": TASK}], **more}
            return client.chat.completions.create(**asked, extra_body={"policy": policy, "facts": facts})

        yield create


@on_sqlite
@every_scenario
@pytest.mark.parametrize("stream", [False, True])
def test_the_proxy(api, chat, models, scenario, stream):
    models.script(*scenario.drafts)
    if scenario.answer:
        reply = chat(**about(scenario), stream=stream, seed=7)
        text = (
            "".join(c.choices[0].delta.content or "" for c in reply)
            if stream
            else reply.choices[0].message.content
        )
        assert text == scenario.answer
    else:
        with pytest.raises(openai.UnprocessableEntityError) as raised:
            chat(**about(scenario), stream=stream, seed=7)
        error = raised.value.body
        assert (error["code"], error["status"], error["stop"]) == (
            "not_accepted",
            scenario.status,
            scenario.stop,
        )
        assert "pay" not in raised.value.response.text
        assert api.get(f"/v1/runs/{error['id']}").json()["waiting"]
    assert len(models.writer.requests) == len(scenario.drafts)
    first = models.writer.requests[0]
    assert (sorted(first), first["model"]) == (["messages", "model", "seed"], "mine")


def test_the_proxy_passes_tool_calls_and_upstream_errors_on(chat, models):
    call = {"id": "c1", "type": "function", "function": {"name": "ledger", "arguments": "{}"}}
    models.script({"tool_calls": [call]}, (404, {"error": {"message": "no such model"}}))
    assert chat().choices[0].message.tool_calls[0].function.name == "ledger"
    with pytest.raises(openai.NotFoundError, match="no such model"):
        chat()


@on_sqlite
@pytest.mark.parametrize("stream", [False, True])
def test_no_unchecked_words_pass_the_proxy(api, models, stream):
    def relayed(*replies):
        models.script(*replies)
        body = {"model": "reminder", "messages": [{"role": "user", "content": TASK}], "facts": FACTS}
        reply = api.post("/v1/chat/completions", json={**body, "stream": stream})
        assert "86,400" not in reply.text
        return reply.text

    def whole(finish_reason="stop", **said):
        return 200, {"choices": [{"message": {"role": "assistant", **said}, "finish_reason": finish_reason}]}

    call = {"id": "c1", "type": "function", "function": {"name": "ledger", "arguments": "{}"}}
    aside = {"reasoning_content": WRONG, "reasoning": WRONG}
    assert "ledger" in relayed(WRONG, whole("tool_calls", content=WRONG, tool_calls=[call], **aside))
    assert RIGHT in relayed(whole(content=f"<thought>{WRONG}</thought>{RIGHT}", **aside))
    assert "not_accepted" in relayed(whole(content=None, refusal=WRONG))
    assert "not_accepted" in relayed(whole("model_length", content=RIGHT))


@on_sqlite
def test_every_route_that_writes_briefs_its_writer(api, chat, models):
    body = {"policy": "briefing", "facts": {"total": 7}}
    api.post("/v1/reflect", json={**body, "question": TASK})
    result = api.post("/v1/jobs", json={**body, "question": TASK}).json()
    api.get(f"/v1/jobs/{result['id']}/events")
    chat(**body)
    told = [str(request["messages"]) for request in models.writer.requests]
    assert ["Obey." in one for one in (*told, api.post("/v1/brief", json=body).json()["text"])] == [True] * 4


@on_sqlite
def test_a_verifier_asks_the_critic_from_its_own_process(api, models):
    models.script("unused", critic=["Yes.", (401, {"error": {"message": "bad key"}})])
    asked = [
        check(api, "a", policy=policy, facts={"ask": "So?"})
        for policy in ("briefing", "briefing", "obedient")
    ]
    assert [one["status"] for one in asked] == ["reviewed", "unverified", "unverified"]
    assert (asked[0]["usage"]["model_calls"], "bad key" in asked[1]["reason"]) == (1, True)
    assert asked[2]["attempts"][0]["checks"][0]["outcome"] == "unsure"


@on_sqlite
def test_a_result_marks_what_is_proved_and_what_is_open(api):
    result = check(api, "Right. Open.", policy="marks")
    assert (result["status"], result["proved"], result["open"]) == ("unverified", [[0, 6]], [[7, 12]])


def test_runs_are_found(api):
    word = uuid.uuid4().hex
    first = check(api, WRONG, user=word, facts={**FACTS, "customer": {"name": "Straße 100%"}})["id"]
    second = check(api, RIGHT, task=f"About {word}")["id"]
    for asked, ids in (
        ({"q": word}, [second, first]),
        ({"user": word}, [first]),
        ({"q": f"STRASSE 0% {word}"}, [first]),
        ({"q": f"_ {word}"}, []),
        ({"q": word, "status": "verified"}, [second]),
        ({"q": word, "ending": "waiting"}, [first]),
    ):
        assert [run["id"] for run in api.get("/v1/runs", params=asked).json()] == ids


@on_sqlite
def test_a_slow_model_holds_up_nobody_else(api, server, models):
    release = threading.Event()
    models.script(lambda _: release.wait(120) and RIGHT)
    body = {"policy": "reminder", "question": TASK, "facts": FACTS}
    with ThreadPoolExecutor(50) as pool:
        slow = [pool.submit(api.post, "/v1/reflect", json=body) for _ in range(50)]
        try:
            until(lambda: len(models.writer.requests) == 50)
            assert check(api, WRONG)["status"] == "failed"
            assert api.get("/healthz").status_code == 200
            assert not any(future.done() for future in slow)
        finally:
            release.set()
    assert {future.result().json()["status"] for future in slow} == {"verified"}


def test_a_job_is_followed_polled_and_submitted_twice_harmlessly(api, server, models):
    models.script(WRONG, RIGHT)
    body, key = (
        {"policy": "reminder", "question": TASK, "facts": FACTS},
        {"Idempotency-Key": uuid.uuid4().hex},
    )
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: api.post("/v1/jobs", json=body, headers=key), range(4)))
    ((code, id),) = {(reply.status_code, reply.json()["id"]) for reply in replies}
    events = [line for line in api.get(f"/v1/jobs/{id}/events").text.splitlines() if line]
    job = api.get(f"/v1/jobs/{id}").json()
    assert (code, events[-2:]) == (202, ["event: done", f"data: {json.dumps(job)}"])
    assert (job["result"]["answer"], job["progress"]) == (RIGHT, ["asking the writer", "asking the reviser"])
    assert api.post("/v1/jobs", json=body, headers=key).json() == job
    assert len(models.writer.requests) == 2
    assert api.post("/v1/jobs", json={**body, "rounds": 1}, headers=key).status_code == 409
    assert (
        server.client("zenith")
        .post("/v1/jobs", json={"policy": "private", "text": ""}, headers=key)
        .json()["id"]
        != id
    )


def test_a_job_that_cannot_be_done_fails_with_the_cause(api):
    id = api.post("/v1/jobs", json={"policy": "private", "question": TASK}).json()["id"]
    assert "event: failed" in api.get(f"/v1/jobs/{id}/events").text
    assert "no writer" in api.get(f"/v1/jobs/{id}").json()["error"]


def test_a_decision_stands_beside_the_status_and_reaches_the_webhook(api, webhook):
    run = check(api, WRONG, run_id="mine")
    assert decide(api, run, "approve", text=RIGHT).status_code == 422
    assert decide(api, run, "edit", text="Please pay $5.").json()["edits"][0]["status"] == "failed"
    assert decide(api, run, "approve", version=0).status_code == 409
    assert decide(api, run, "edit", text=RIGHT).json()["decision"] is None
    webhook.refusals = 1
    assert decide(api, run, "approve", by="reviewer", version=2).status_code == 200
    assert decide(api, run, "reject").status_code == 409

    polled = api.get(f"/v1/runs/{run['id']}").json()
    assert (polled["status"], polled["result"]["text"], polled["waiting"]) == ("failed", WRONG, False)
    assert (polled["decision"]["text"], polled["decision"]["text_status"]) == (RIGHT, "verified")
    headers, body = until(lambda: webhook.received.get(run["id"]))
    assert (json.loads(body)["run_id"], json.loads(body)["decision"]) == ("mine", polled["decision"])
    assert headers["Lastlook-Signature"] == "sha256=" + hmac.new(SECRET.encode(), body, "sha256").hexdigest()
    assert Webhook(SECRET).verify(body, dict(headers))["id"] == run["id"]
    pairs = [json.loads(line) for line in api.get("/v1/exports/pairs").text.splitlines()]
    assert [(pair["rejected"], pair["chosen"]) for pair in pairs if pair["id"] == run["id"]] == [
        (WRONG, RIGHT)
    ]


def test_of_decisions_at_once_one_stands(api):
    run = check(api, WRONG)
    with ThreadPoolExecutor(6) as pool:
        codes = pool.map(lambda action: decide(api, run, action).status_code, ["approve", "reject"] * 3)
    assert sorted(codes) == [200, 409, 409, 409, 409, 409]
