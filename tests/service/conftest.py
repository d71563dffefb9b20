import json
import os
import shutil
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from lastlook.testing import ScriptedModel
from tests.hosts.scenarios import CHECKS, FIXES, POLICY, TOOL_RESULT
from tests.service.running import new_postgres, serve

NAMED = {"fixing": FIXES[0], "refund": TOOL_RESULT}
"""Policies of the shared scenarios, besides `reminder`."""
SECRET = "whsec_c2hhcmVkIHdpdGggdGhlIHJlY2VpdmVy"
POSTGRES = os.environ.get("TEST_POSTGRES_URL")


@contextmanager
def new_database(kind, folder):
    if kind == "sqlite":
        yield f"sqlite:///{folder / 'store.db'}"
        return
    if not POSTGRES:
        pytest.skip("TEST_POSTGRES_URL names no PostgreSQL server")
    with new_postgres(POSTGRES) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path, monkeypatch):
    """An empty store of each kind, which is also the default one."""
    with new_database(request.param, tmp_path) as url:
        monkeypatch.setenv("LASTLOOK_DATABASE_URL", url)
        yield url


class Models:
    """The scripted server behind the shared service. Each test gives it new lines."""

    def script(self, *replies, critic=('{"findings": []}',)):
        self.writer, self.critic = ScriptedModel(*replies), ScriptedModel(*critic)

    def __call__(self, body):
        return (self.critic if body["model"] == "critic" else self.writer)(body)


@pytest.fixture(scope="session")
def upstream():
    models = Models()
    with ScriptedModel(models).serve() as models.url:
        yield models


@pytest.fixture
def models(upstream):
    upstream.script("Hello.")
    return upstream


@pytest.fixture(scope="session")
def webhook():
    """Keeps what it is sent in `received`, and refuses as many deliveries as `refusals` says."""

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            server.refusals -= 1
            if server.refusals < 0:
                server.received[json.loads(body)["id"]] = self.headers, body
            self.send_response(204 if server.refusals < 0 else 503)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.received, server.refusals = {}, 0
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def server(request, tmp_path_factory, upstream, webhook):
    folder = tmp_path_factory.mktemp("service")
    history = f"plugins: [{{use: history, webhook: 'http://127.0.0.1:{webhook.server_port}/'}}]\n"
    (folder / "reminder.yaml").write_text(POLICY + "models: {writer: writer}\n" + history)
    (folder / "answers.yaml").write_text("models: {writer: writer, critic: critic}\nreview: {cache: false}\n")
    (folder / "learning.yaml").write_text(POLICY + "models: {writer: writer}\nplugins: [memory, lessons]\n")
    (folder / "private.yaml").write_text(POLICY + "plugins: [{use: history, texts: false}]\n")
    (folder / "marks.yaml").write_text("verifiers: [{use: 'served:halves'}]\n")
    (folder / "obedient.yaml").write_text(
        "verifiers: ['served:obedient']\nplugins: [{use: history, keep_days: 1}]\n"
    )
    (folder / "briefing.yaml").write_text(
        "verifiers: ['served:obedient']\nmodels: {writer: writer, critic: critic}\n"
    )
    for name, scenario in NAMED.items():
        (folder / f"{name}.yaml").write_text(scenario.policy + "models: {writer: writer}\n")
    (folder / "checks.py").write_text(CHECKS)
    shutil.copy(Path(__file__).with_name("served.py"), folder)
    settings = {"OPENAI_BASE_URL": upstream.url, "LASTLOOK_WEBHOOK_SECRET": SECRET}
    with new_database(request.param, folder) as url, serve(folder, url, **settings) as running:
        running.database = url
        yield running


@pytest.fixture
def api(server, models):
    with server.client() as client:
        yield client
