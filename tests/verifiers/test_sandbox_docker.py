"""What the Docker sandbox asks of the engine, seen through a fake client."""

import socket
import struct
import threading
from pathlib import Path
from types import SimpleNamespace

import docker
import pytest

from lastlook import CannotCheck, Gate, use
from lastlook_verifiers.sandbox import Limits, Sandbox


class Engine:
    """Stands for the client and its `api`. A container prints, and then exits unless it `hangs`."""

    base_url, api_version = "fake:", "1.44"

    def __init__(self):
        self.api = self.images = self
        self.hangs, self.has_image, self.starts = False, True, True
        self.calls, self.about = [], {"Name": "shop", "SecurityOptions": ["name=seccomp"]}
        self.says, self.work = b"hello\n", lambda: None
        self.started = threading.Event()

    def version(self):
        return {"Os": "linux"}

    def info(self):
        return self.about

    def create_host_config(self, **options):
        return docker.types.HostConfig(self.api_version, **options)

    def create_container(self, image, **options):
        if not self.has_image:
            raise docker.errors.ImageNotFound(image)
        self.image, self.container = image, options
        return {"Id": "one"}

    def pull(self, image):
        self.has_image = True
        self.calls.append("pull")

    def attach_socket(self, _, params):
        ours, self.wire = socket.socketpair()
        return ours

    def post(self, url, **_):
        self.calls.append("wait")
        return SimpleNamespace(json=lambda: {"StatusCode": 3}, close=lambda: None)

    def start(self, _):
        if not self.starts:
            raise docker.errors.APIError("no such mount")
        self.calls.append("start")
        self.work()
        self.wire.sendall(struct.pack(">BxxxL", 1, len(self.says)) + self.says)
        self.started.set()
        if not self.hangs:
            self.wire.close()

    def remove_container(self, _, force):
        self.calls.append("remove")
        self.wire.close()

    def close(self):
        pass


@pytest.fixture
def engine(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
    engine = Engine()
    monkeypatch.setattr(docker, "from_env", lambda **_: engine)
    return engine


def run(folder, **limits):
    with Sandbox("docker", image="shop:test", limits=Limits(**limits)) as sandbox:
        return sandbox.run(["make", "check"], folder, read_only=[folder / "shown"], env={"CI": "1"})


def test_the_container_is_walled_in(engine, tmp_path, monkeypatch):
    monkeypatch.setenv("SHOP_TOKEN", "secret")
    outcome = run(tmp_path, memory=2**28, processes=50)
    assert (outcome.exit_code, outcome.output) == (3, "hello\n")
    assert (engine.image, engine.container["entrypoint"][-2:]) == ("shop:test", ["make", "check"])
    assert engine.container["environment"] == {"HOME": "/tmp", "LANG": "C.UTF-8", "CI": "1"}
    host = engine.container["host_config"]
    walls = {"NetworkMode": "none", "ReadonlyRootfs": True, "CapDrop": ["ALL"], "AutoRemove": True}
    assert dict(host).items() >= (walls | {"Memory": 2**28, "MemorySwap": 2**28, "PidsLimit": 50}).items()
    mounts = {mount["Source"]: mount["ReadOnly"] for mount in host["Mounts"]}
    assert mounts == {str(tmp_path): False, str(tmp_path / "shown"): True}


def test_a_missing_image_is_pulled_and_the_wait_begins_before_the_start(engine, tmp_path):
    engine.has_image = False
    run(tmp_path)
    assert engine.calls[:3] == ["pull", "wait", "start"]


def test_a_container_past_its_time_is_removed(engine, tmp_path):
    engine.hangs = True
    assert run(tmp_path, seconds=0.05).exceeded == "time"
    assert "remove" in engine.calls


def test_a_container_that_cannot_start_is_removed_and_is_an_error(engine, tmp_path):
    engine.starts = False
    with pytest.raises(CannotCheck, match="no such mount"):
        run(tmp_path)
    assert "remove" in engine.calls


def test_a_rootless_engine_runs_as_its_root_who_is_the_caller(engine, tmp_path):
    engine.about["SecurityOptions"].append("name=rootless")
    run(tmp_path)
    assert engine.container["user"] == "0:0"


def test_colima_is_shown_only_what_is_in_the_home_folder(engine, tmp_path):
    def work():
        mounts = {m["Target"]: Path(m["Source"]) for m in engine.container["host_config"]["Mounts"]}
        assert all(path.is_relative_to(Path.home()) for path in mounts.values())
        (mounts[str(tmp_path)] / "made").write_text(mounts[str(tmp_path / "shown")].read_text())

    (tmp_path / "shown").write_text("text")
    engine.about["Name"], engine.work = "colima", work
    run(tmp_path)
    assert (tmp_path / "made").read_text() == "text"
    assert not list(Path.home().glob(".cache/lastlook/*"))


def test_an_image_that_lacks_the_projects_packages_is_unverified(engine, tmp_path):
    engine.says = b"ModuleNotFoundError: No module named 'requests'\n"
    with Gate(use("command", run=["python", "test.py"], project=tmp_path, sandbox="docker")) as gate:
        result = gate.check("Done.")
    assert result.status == "unverified" and "`image`" in result.findings[0].message
