from lastlook import Gate, use
from tests.data import ROOT


def test_our_compose_file_passes_our_verifier_and_needs_its_secrets():
    def check(**env):
        with Gate(use("compose", project=ROOT, env=env)) as gate:
            return gate.check((ROOT / "compose.yaml").read_text())

    result = check(LASTLOOK_API_KEYS="a:b", POSTGRES_PASSWORD="c")
    assert (result.status, result.findings) == ("verified", ())
    assert check(POSTGRES_PASSWORD="c").status == "failed"
