import yaml

from lastlook import Gate, use
from tests.data import ROOT


def test_our_compose_file_passes_our_verifier_and_needs_its_secrets():
    def check(**env):
        with Gate(use("compose", project=ROOT, env=env)) as gate:
            return gate.check((ROOT / "compose.yaml").read_text())

    result = check(LASTLOOK_API_KEYS="a:b", POSTGRES_PASSWORD="c")
    assert (result.status, result.findings) == ("verified", ())
    assert check(POSTGRES_PASSWORD="c").status == "failed"


def test_bubblewrap_is_installed_only_where_docker_is_told_to_let_it_start():
    assert "recommends $PACKAGES " in (ROOT / "Dockerfile").read_text()
    service = yaml.safe_load((ROOT / "compose.sandbox.yaml").read_text())["services"]["lastlook"]
    assert service["build"]["args"] == {"PACKAGES": "bubblewrap"}
    assert "seccomp=unconfined" in service["security_opt"]
    with Gate(use("compose", project=ROOT)) as gate:
        assert gate.check((ROOT / "compose.sandbox.yaml").read_text()).status == "verified"
