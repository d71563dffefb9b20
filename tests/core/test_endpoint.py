import json
import socket
import threading
import time
from contextlib import contextmanager
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, HTTPServer

import openai
import pytest

from lastlook import Gate, Model, _endpoint
from lastlook.host import ModelError, Speaker
from lastlook.testing import ScriptedModel
from tests.core.checks import CLEAN, answer_is_42


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(_endpoint, "_PAUSES", (0, 0))


def write(server, **settings):
    with server.serve() as url, Gate(answer_is_42, writer=Model(model="m", base_url=url, **settings)) as gate:
        return gate.run("t")


def refusal(message, status=400):
    return status, {"error": {"message": message}}


def test_each_role_has_its_model_and_the_endpoint_comes_from_the_environment(run, monkeypatch):
    server = ScriptedModel("7", "42", CLEAN)
    with server.serve() as url:
        monkeypatch.setenv("OPENAI_BASE_URL", url)
        roles = {
            "writer": {"model": "w", "temperature": 0.7},
            "reviser": "r",
            "critic": {"model": "c", "temperature": 0},
        }
        result = run(Gate(answer_is_42, criteria="Is polite", **roles), "t")
    assert result.status == "reviewed"
    assert [(b["model"], b.get("temperature")) for b in server.requests] == [
        ("w", 0.7),
        ("r", None),
        ("c", 0),
    ]
    assert server.requests[2]["response_format"]["json_schema"]["schema"]["required"] == ["findings"]
    assert all(
        spend.calls == 1 and spend.input_tokens and spend.seconds for spend in result.usage.roles.values()
    )


def test_it_learns_once_what_an_endpoint_refuses():
    def fussy(body):
        if "max_tokens" in body:
            return refusal("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        if "temperature" in body:
            return refusal("Unsupported value: 'temperature' does not support 0.")
        return refusal("response_format is not supported") if "response_format" in body else CLEAN

    server = ScriptedModel(fussy)
    with server.serve() as url:
        gate = Gate(critic=Model(model="m", base_url=url, temperature=0, max_tokens=99))
        first, second = gate.check("a"), gate.check("b")
    assert [(r.status, r.usage.model_calls) for r in (first, second)] == [("reviewed", 5), ("reviewed", 1)]
    assert server.requests[-1]["max_completion_tokens"] == 99


@pytest.mark.parametrize(
    "reply",
    [
        "<think>Is it 7?</think>\n42",
        "Is it 7?\n</think>\n\n42",
        "<thought>Is it 7?</thought>42",
        "<|channel>thought\nIs it 7?<channel|>42",
        "<think>7?</think><thought>8?</thought>42",
        {"content": [{"type": "text", "text": "42"}]},
    ],
)
def test_reasoning_is_no_part_of_the_draft(reply):
    assert write(ScriptedModel(reply)).answer == "42"


def test_a_draft_may_speak_of_the_think_tag():
    text = "Strip `<think>` up to `</think>`: 42"
    assert write(ScriptedModel(text)).answer == text


@pytest.mark.parametrize(
    ("reply", "cause", "calls"),
    [
        ({"content": "42", "finish_reason": "length"}, "cut off", 1),
        ({"content": "42", "finish_reason": "content_filter"}, "content_filter", 1),
        ({"content": "42", "finish_reason": "model_length"}, "model_length", 1),
        ({"content": "42", "finish_reason": "a name of next year"}, "cut off", 1),
        ({"content": None, "refusal": "I cannot"}, "it refused", 1),
        ({"content": None}, "no content", 1),
        ("<think>It is 42", "inside its reasoning", 1),
        ((200, "<html>Sign in</html>"), "not a JSON object: '<html>Sign in", 1),
        ((200, {"error": "quota"}), "quota", 1),
        ((200, {"choices": []}), "no message", 1),
        ((200, {"choices": "42", "usage": 7}), "no message", 1),
        (refusal("no such model", 404), "HTTP 404", 1),
        (refusal("busy", 503), "HTTP 503", 3),
    ],
)
def test_nonsense_is_no_draft_and_its_cause_is_named(reply, cause, calls):
    result = write(ScriptedModel(reply))
    assert (result.status, result.stop, result.usage.model_calls) == ("unverified", "model_error", calls)
    assert cause in result.reason


def test_a_transient_failure_is_retried_and_counted():
    result = write(ScriptedModel(refusal("slow down", 429), "42"))
    assert (result.answer, result.usage.model_calls) == ("42", 2)


def test_an_endpoint_that_is_down_or_silent():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        url = f"http://user:hunter2@127.0.0.1:{unheard.getsockname()[1]}/v1"
        reason = Gate(writer={"model": "m", "base_url": url}).run("t").reason
    assert "cannot connect to http://127.0.0.1" in reason and "hunter2" not in reason

    released = threading.Event()
    assert "no answer within" in write(ScriptedModel(lambda _: released.wait(30)), timeout=0.1).reason
    released.set()


def test_no_key_and_no_endpoint_says_what_to_set():
    assert "OPENAI_API_KEY" in Gate(writer="m").run("t").reason


def test_the_key_appears_in_no_result(monkeypatch):
    monkeypatch.setenv("MY_KEY", "sk-very-secret")
    result = write(ScriptedModel(refusal("Incorrect key: sk-very-secret", 401)), api_key_env="MY_KEY")
    assert "HTTP 401" in result.reason and "very-secret" not in json.dumps(result.to_json())


def completion(text, **usage):
    return 200, {"choices": [{"message": {"content": text}, "finish_reason": "stop"}], "usage": usage}


def criticise(server, text="Hi"):
    with server.serve() as url, Gate(critic={"model": "m", "base_url": url}) as gate:
        return gate.check(text)


def test_a_wrong_key_is_not_tried_again():
    result = criticise(ScriptedModel(refusal("bad key", 401)))
    assert (result.status, result.usage.model_calls) == ("unverified", 1)


@pytest.mark.parametrize(
    ("words", "read", "status"),
    [
        (6000, 4096, "unverified"),
        (3400, 4096, "unverified"),
        (6000, 2050, "unverified"),
        (6000, 6400, "reviewed"),
    ],
)
def test_a_critic_does_not_approve_what_the_endpoint_cut(words, read, status):
    server = ScriptedModel(completion(CLEAN, prompt_tokens=read, completion_tokens=5))
    result = criticise(server, "word " * words)
    assert result.status == status
    assert status == "reviewed" or "larger context" in result.reason


def test_thinking_tokens_count():
    server = ScriptedModel(completion("42", prompt_tokens=10, completion_tokens=1, total_tokens=511))
    assert write(server).usage.tokens == 511


def test_an_endpoint_that_refuses_a_system_message():
    def fussy(body):
        return refusal("System role not supported") if body["messages"][0]["role"] == "system" else CLEAN

    server = ScriptedModel(fussy)
    assert criticise(server).status == "reviewed"
    (message,) = server.requests[-1]["messages"]
    assert "You review" in message["content"] and "<draft>" in message["content"]


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [({"retry-after": "1.5"}, 1.5), ({"retry-after-ms": "250", "retry-after": "1"}, 0.25), ({}, 0)],
)
def test_the_pause_that_an_endpoint_asks_for(headers, seconds):
    assert _endpoint._pause(headers) == seconds
    assert 500 < _endpoint._pause({"retry-after": formatdate(time.time() + 1000, usegmt=True)}) <= 1000


@contextmanager
def raw_server(respond):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            respond(self)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        thread = threading.Thread(target=server.handle_request)
        thread.start()
        yield f"http://127.0.0.1:{server.server_port}"
        thread.join(60)
        assert not thread.is_alive()


def answering(seen, body=completion("42")[1]):  # noqa: B008
    def respond(request):
        seen.update(path=request.path, **{key.lower(): value for key, value in request.headers.items()})
        request.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + json.dumps(body).encode())

    return raw_server(respond)


def test_headers_come_from_the_environment(monkeypatch):
    monkeypatch.setenv("AZURE_KEY", "a-secret")
    monkeypatch.setenv("OPENAI_ADMIN_KEY", "not-for-this")
    with answering(seen := {}) as url:
        model = Model(model="m", base_url=f"{url}/v1?api-version=1", headers_env={"api-key": "AZURE_KEY"})
        assert Gate(answer_is_42, writer=model).run("t").answer == "42"
    assert (seen["api-key"], seen["path"]) == ("a-secret", "/v1/chat/completions?api-version=1")
    assert "not-for-this" not in str(seen)
    monkeypatch.delenv("AZURE_KEY")
    assert "set AZURE_KEY" in Gate(answer_is_42, writer=model).run("t").reason


@pytest.mark.parametrize("kind", [openai.AzureOpenAI, openai.AsyncAzureOpenAI])
def test_the_users_own_client(run, kind):
    with answering(seen := {}) as url:
        client = kind(azure_endpoint=url, api_key="a-secret", api_version="1")
        with Gate(answer_is_42, writer=Model(model="m", client=client)) as gate:
            assert run(gate, "t").answer == "42"
    assert (seen["api-key"], seen["path"]) == (
        "a-secret",
        "/openai/deployments/m/chat/completions?api-version=1",
    )
    assert not client.is_closed()


def test_a_reply_that_trickles_is_ended_and_its_connection_closed():
    def trickle(request):
        request.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
        with pytest.raises(OSError):
            for _ in range(3000):
                request.wfile.write(b" ")
                time.sleep(0.02)
        closed.append(True)

    closed = []
    with raw_server(trickle) as url, pytest.raises(ModelError, match="no answer within"):
        Speaker(Model(model="m", base_url=url, timeout=1)).forward({"messages": []})
    assert closed


def test_embeddings_come_in_the_order_of_the_texts():
    data = [{"index": 1, "embedding": [2]}, {"index": 0, "embedding": [1]}]
    with answering({}, {"data": data}) as url:
        assert Speaker({"model": "m", "base_url": url}).embed(["a", "b"]) == [[1], [2]]
    with answering({}, {"data": data}) as url, pytest.raises(ModelError, match="one vector for each"):
        Speaker({"model": "m", "base_url": url}).embed(["a"])
