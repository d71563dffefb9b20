import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastlook import CannotCheck, Draft, Gate, use
from lastlook_verifiers.nginx import nginx
from lastlook_verifiers.nginx._sources import Source
from lastlook_verifiers.nginx._stand_ins import Rehearsal
from lastlook_verifiers.sandbox import choose
from tests.data import cases

CASES = cases("nginx")
OUTCOMES = {"verified": "passed", "failed": "failed", "unverified": "unsure"}


@pytest.fixture(scope="module")
def verify():
    try:
        choose("bubblewrap")
    except CannotCheck as error:
        pytest.skip(str(error))
    if not (shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")):
        pytest.skip("nginx is not installed")
    with nginx() as verifier:
        yield lambda text: verifier(Draft(text))


def site(*lines):
    return "server {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"][:60])
def test_right_configurations_pass_and_wrong_ones_do_not(verify, case):
    assert verify(case["draft"]).outcome == OUTCOMES[case["status"]]


@pytest.mark.parametrize(
    ("lines", "line", "said"),
    [
        (["listen 80;", "gzip maybe;"], 6, 'invalid value "maybe"'),
        (["root", "  /srv;", "proxy_passs x;"], 7, 'did you mean "proxy_pass"?'),
        (["listen 80;", "return 200 $nobody;"], 6, 'unknown "nobody" variable'),
        (["listen 80;", "limit_req zone=api;"], 6, 'zone "api"'),
        (["server_name a.example", "root /srv;"], 5, 'does not end with ";"'),
        (["location / {", "ssl_dhparam dh.pem; }"], 6, '"ssl_dhparam" directive is not allowed'),
    ],
)
def test_a_finding_points_into_the_draft(verify, lines, line, said):
    text = f"Use this:\n\n```nginx\n{site(*lines)}```\n"
    (finding,) = verify(text).findings
    assert finding.message.startswith(f"line {line}: ")
    assert said in finding.message
    assert text[slice(*finding.span)] == text.split("\n")[line - 1].strip()


def test_the_evidence_says_what_was_stood_in_for(verify):
    reason = verify("location / { include cors.conf; proxy_pass http://app:3000; }").reason
    assert reason.endswith("accepts it inside `server`; stood in for the hosts app; not seen: cors.conf")


def test_what_nginx_warns_of_is_a_warning(verify):
    verdict = verify(site("server_name a.example;") * 2)
    assert verdict.outcome == "passed"
    assert ["conflicting server name" in finding.message for finding in verdict.findings] == [True]


@pytest.mark.parametrize(
    "text",
    [
        site("pagespeed on;"),
        site("include maps.conf;", "return 200 $from_a_map;"),
        "```nginx\n" + site("listen 80;"),
        "For envsubst:\n```nginx\n" + site("listen ${PORT};") + "```",
    ],
    ids=["module", "include", "cut off", "template"],
)
def test_it_is_unsure_of_what_it_cannot_read(verify, text):
    assert verify(text).outcome == "unsure"


def test_a_missing_module_hides_no_other_fault(verify):
    assert verify(site("pagespeed on;", "gzip maybe;")).outcome == "failed"


def test_a_tcp_proxy_is_tested_as_one_or_not_at_all(verify):
    verdict = verify(site("listen 5432;", "proxy_pass db:5432;"))
    assert "inside `stream`" in verdict.reason or 'unknown directive "stream"' in verdict.reason


@pytest.mark.parametrize(
    "text", ["Restart nginx; then try again.", "```nginx\n# nothing\n```", "```bash\nnginx -t;\n```"]
)
def test_an_answer_with_no_configuration_is_skipped(verify, text):
    assert verify(text).outcome == "skipped"


def test_the_way_a_file_is_saved_does_not_matter(verify):
    text = "\ufeff" + site("# Größe", "listen 80;", "access_log /var/log/a.log;").replace("\n", "\r\n")
    assert verify(text).outcome == "passed"


@pytest.mark.parametrize("sandbox", ["bubblewrap", "none"])
def test_it_neither_writes_nor_reads_the_files_that_a_draft_names(verify, sandbox, tmp_path):
    (tmp_path / "private.conf").write_text("private words;")
    text = site(f"access_log {tmp_path}/a.log;", f"include {tmp_path}/private.conf;")
    with Gate(use("nginx", sandbox=sandbox)) as gate:
        assert gate.check(text).status == "verified"
    assert [path.name for path in tmp_path.iterdir()] == ["private.conf"]


def test_a_workspace_file_may_use_what_its_neighbours_define(verify, tmp_path):
    (tmp_path / "conf.d").mkdir()
    (tmp_path / "conf.d/site.conf").write_text(site("limit_req zone=api;"))
    main = "http { limit_req_zone $uri zone=api:1m rate=1r/s; include conf.d/*.conf; }"
    with Gate(use("nginx", files=["*.conf", "conf.d/*.conf"])) as gate:
        assert gate.check("Done.", workspace=tmp_path).findings[0].file == "conf.d/site.conf"
        (tmp_path / "nginx.conf").write_text(main)
        assert 'no "events" section' in gate.check("Done.", workspace=tmp_path).findings[0].message
        (tmp_path / "nginx.conf").write_text("events {}\n" + main)
        assert gate.check("Done.", workspace=tmp_path).status == "verified"


@pytest.mark.parametrize(("variable", "status"), [("$mapped", "verified"), ("$nobody", "failed")])
def test_a_snippet_deep_in_a_tree_may_use_what_its_nginx_conf_defines(verify, tmp_path, variable, status):
    (tmp_path / "web/parts/security").mkdir(parents=True)
    (tmp_path / "web/nginx.conf").write_text("events {}\nhttp { map $uri $mapped { default 1; } }")
    (tmp_path / "web/parts/security/a.conf").write_text(f"add_header X-A {variable} always;")
    with Gate(use("nginx", files=["web/parts/*/*.conf"])) as gate:
        assert gate.check("Done.", workspace=tmp_path).status == status


def test_without_nginx_it_is_an_error_that_says_so(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda *_, **__: None)
    with Gate(use("nginx", sandbox="none")) as gate:
        result = gate.check(site("listen 80;"))
    assert result.status == "unverified"
    assert "nginx is not installed" in result.reason


PIECES = ["include", "server", "http", "access_log", "ssl_dhparam", "app:80", "${", *"{};#'\"\\\n\n  "]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map(" ".join))
def test_stand_ins_keep_every_line_in_its_place(text):
    assert Rehearsal(Source(text), {}, {}).text().count("\n") == text.count("\n")
