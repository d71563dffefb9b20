import shutil

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from lastlook import Draft, Gate, PolicyError, use
from lastlook_verifiers.compose import compose
from tests.data import cases
from tests.verifiers.public_sets import TRUE_FAULTS, dokploy

CASES = cases("compose")


def service(*lines, image="acme/app:1"):
    return f"services:\n  app:\n    image: {image}\n" + "".join(f"    {line}\n" for line in lines)


def check(text, **options):
    return Gate(use("compose", **options)).check(text)


def messages(result):
    return [finding.message for finding in result.findings]


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"][:60])
def test_right_files_are_verified_and_wrong_ones_fail(case):
    assert check(case["draft"], env=case.get("env")).status == case["status"]


def test_real_files_fail_only_if_compose_refuses_them_or_they_cannot_start(public):
    refused, accepted = dokploy(public("compose-dokploy"))
    assert list(refused.values()) == ["failed"] * 14
    assert {name for name, status in accepted.items() if status != "verified"} == {*TRUE_FAULTS}


def test_all_faults_come_at_once_with_their_lines_in_the_draft():
    file = service(
        "port: [80]", "restart: often", "ports:", "  - 80", "  - 99999", "depends_on: [db]", "user: 0"
    )
    text = f"Here it is:\n\n```yaml\n{file}```\n"
    findings = check(text).findings
    assert [finding.message.split(":")[0] for finding in findings] == [
        f"line {n}" for n in (7, 8, 11, 12, 13)
    ]
    assert [text[slice(*finding.span)] for finding in findings][:3] == [
        "port: [80]",
        "restart: often",
        "- 99999",
    ]


def test_a_fault_in_an_anchor_is_told_once_where_it_is_written():
    text = "x-a: &a\n  image: x\n  restart: often\nservices:\n  one: {<<: *a}\n  two: {<<: *a}\n"
    (message,) = messages(check(text))
    assert message.startswith("line 3: services.one.restart: 'often'")


def test_a_misspelt_key_does_not_set_off_the_checks_that_needed_it():
    text = "services:\n  db:\n    image: postgres\n    environment: POSTGRES_PASSWORD=x\n"
    assert [finding.code for finding in check(text).findings] == ["schema"]


@pytest.mark.parametrize(
    "saved", [lambda t: t.replace("\n", "\r\n"), "\ufeff{}".format, "---\n{}\n\n".format]
)
def test_the_way_a_file_is_saved_does_not_matter(saved):
    assert check(saved(service("restart: always"))).status == "verified"
    assert [finding.code for finding in check(saved(service("restart: often"))).findings] == ["value"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (service("ports: ['80:8080']", image="nginx"), "container-port"),
        (service("depends_on: {b: {condition: service_healthy}}") + "  b: {image: acme/b}\n", "endless-wait"),
        (service("command: migrate && serve"), "no-shell"),
        (service("environment: [DB=localhost:6379]") + "  cache: {image: redis}\n", "localhost"),
        (service("volumes: ['db:/data']", image="postgres") + "volumes: {db: {external: true}}\n", "image"),
    ],
)
def test_a_probable_fault_is_doubted(text, code):
    result = check(text)
    assert result.status == "unverified"
    assert [finding.code for finding in result.findings] == [code]


def test_a_setting_with_no_effect_is_only_a_warning():
    result = check(service("network_mode: host", "ports: ['80:80']"))
    assert result.status == "verified"
    assert [(finding.code, finding.severity) for finding in result.findings] == [("conflict", "warning")]


@pytest.mark.parametrize("version", ["'3.8'", "3.8"])
def test_the_obsolete_version_has_a_mechanical_fix(version):
    text = f"version: {version}\n{service()}"
    (finding,) = check(text).findings
    assert finding.edit == ((0, text.index("services")), "")


@pytest.mark.parametrize("text", ["Use Docker Compose.", "```yaml\nname: x\n```", "```python\nprint(1)\n```"])
def test_an_answer_with_no_compose_file_is_skipped(text):
    assert compose()(Draft(text)).outcome == "skipped"


@pytest.mark.parametrize("text", ["services:\n", "services: {}\n", "```yaml\nweb:\n  image: nginx\n```"])
def test_a_file_without_services_fails(text):
    assert compose()(Draft(text)).outcome == "failed"


def test_a_block_that_is_cut_off_is_not_verified():
    assert compose()(Draft(f"```yaml\n{service()}")).outcome == "unsure"


@pytest.mark.parametrize(
    ("written", "env", "status"),
    [
        ("${P}", None, "verified"),
        ("${P:-}", None, "verified"),
        ("${P:?}", None, "failed"),
        ("${P:-http}", None, "failed"),
        ("${P}", {}, "failed"),
        ("$P", {"P": 80}, "verified"),
        ("${P:-${Q:-80}}", {}, "verified"),
        ("${P:-${Q:-80}}", {"Q": "x"}, "failed"),
        ("${P:-80}", {"P": ""}, "verified"),
        ("${P-80}", {"P": ""}, "failed"),
        ("80${P:+x}", {"P": ""}, "verified"),
        ("80${P+x}", {"P": ""}, "failed"),
        ("80${P?}", {"P": ""}, "verified"),
        ("${P:-${Q:?}}", {"P": "80"}, "verified"),
        ("$$P", {"P": "80"}, "failed"),
    ],
)
def test_interpolation(written, env, status):
    assert check(service(f"ports: ['{written}']"), env=env).status == status


def test_our_own_environment_is_never_read(tmp_path, monkeypatch):
    monkeypatch.setenv("TOKEN", "ours")
    write(tmp_path, {".env": "COPY=${TOKEN}\n"})
    for name in ("TOKEN", "COPY"):
        for options in ({}, {"env": {}}, {"project": tmp_path}):
            assert check(service(f"hostname: ${{{name}:?}}"), **options).status == "failed"


def test_env_wins_over_the_projects_file(tmp_path):
    write(
        tmp_path, {".env": "\ufeff# ports\r\nexport A=80\r\n\r\nB='${A}'\r\nC = \"${A}80\" # web\r\nD: 1\r\n"}
    )
    assert check(service("ports: ['$C:$A', $D]"), project=tmp_path).status == "verified"
    assert check(service("ports: ['$B']"), project=tmp_path).status == "failed"
    assert check(service("ports: ['$C']"), project=tmp_path, env={"A": 800}).status == "failed"


def test_a_broken_env_file_is_not_the_drafts_fault(tmp_path):
    result = check(service(), project=write(tmp_path, {".env": "A=1\n\nnot a variable\n"}))
    assert result.status == "unverified"
    assert "line 3 is not NAME=value" in result.reason


def test_no_finding_repeats_a_variables_value():
    lines = (
        "restart: $S",
        "ports: [$S]",
        "volumes: ['$S:$S']",
        "depends_on: [$S]",
        "cgroup: $S",
        "env_file: $S",
    )
    result = check(service(*lines, image="$S"), env={"S": "Hunter2"})
    assert len(result.findings) == 7
    assert "Hunter2" not in str(result.findings)


def test_the_evidence_says_what_was_not_seen():
    verdict = compose()(Draft(service("env_file: app.env", image="acme/app:$TAG")))
    assert verdict.reason.endswith("not seen: $TAG, app.env")


@pytest.mark.parametrize(
    ("text", "files"),
    [
        (service("env_file: app.env"), {"app.env": ""}),
        (service("build: ./api"), {"api/Dockerfile": ""}),
        (service("build: {dockerfile: prod.Dockerfile}"), {"prod.Dockerfile": ""}),
        (service("secrets: [key]") + "secrets: {key: {file: key.txt}}\n", {"key.txt": ""}),
        (
            "include: [db/c.yaml]\n" + service(),
            {"db/c.yaml": "services: {db: {build: .}}", "db/Dockerfile": ""},
        ),
        ("services: {a: {extends: {file: b.yaml, service: b}}}", {"b.yaml": "services: {b: {image: x}}"}),
    ],
)
def test_named_files_must_exist_only_if_there_is_a_project(text, files, tmp_path):
    assert check(text).status == "verified"
    assert [finding.code for finding in check(text, project=tmp_path).findings] == ["missing-file"]
    assert check(text, project=write(tmp_path, files)).status == "verified"


def test_a_project_that_is_no_folder_is_refused_when_the_policy_loads(tmp_path):
    with pytest.raises(PolicyError, match="not a folder"):
        check(service(), project=tmp_path / "absent")


def test_included_services_take_part(tmp_path):
    text = "include: [db.yaml]\n" + service("depends_on: [db]", "ports: ['80:80']")
    assert compose()(Draft(text)).outcome == "unsure"
    write(tmp_path, {"db.yaml": "services:\n  db: {image: x, ports: ['80:81']}\n"})
    (message,) = messages(check(text, project=tmp_path))
    assert message.endswith("the host port 80 is also published by 'db' on line 1")


def test_files_that_go_round_in_a_circle_fail(tmp_path):
    write(tmp_path, {"a.yaml": "include: [a.yaml]\n"})
    assert "includes itself" in messages(check("include: [a.yaml]\n", project=tmp_path))[0]
    assert "circle" in messages(check("services: {a: {extends: b}, b: {extends: a}}"))[0]


def test_a_file_outside_the_project_is_not_read(tmp_path):
    write(tmp_path, {"private.yaml": "services: {private: 1}", "project/.env": ""})
    result = check("include: [../private.yaml]\n" + service(), project=tmp_path / "project")
    assert (result.status, result.findings) == ("verified", ())


@pytest.mark.parametrize(("saved", "status"), [("POSTGRES_PASSWORD=x", "verified"), ("PASSWORD=x", "failed")])
def test_an_env_file_can_give_an_image_what_it_needs(saved, status, tmp_path):
    text = service("env_file: db.env", image="postgres")
    assert check(text, project=write(tmp_path, {"db.env": saved})).status == status


@pytest.mark.parametrize(("more", "status"), [("HEALTHCHECK CMD true", "verified"), ("", "failed")])
def test_a_dockerfile_can_give_the_health_check(more, status, tmp_path):
    text = service("depends_on: {api: {condition: service_healthy}}") + "  api: {build: .}\n"
    assert check(text, project=write(tmp_path, {"Dockerfile": f"FROM node:22\n{more}\n"})).status == status


def test_workspace_files_are_read_from_their_folder_and_an_override_adds_to_its_base(tmp_path):
    override = "services:\n  app:\n    ports: ['80:80']\n"
    files = {"compose.yaml": service("env_file: a.env"), "a.env": "", "compose.override.yaml": override}
    write(tmp_path / "deploy", files)
    gate = Gate(use("compose", files=["deploy/*.yaml"], project=tmp_path))
    assert gate.check("Done.", workspace=tmp_path).status == "verified"
    write(tmp_path / "deploy", {"compose.override.yaml": override.replace("80:80", "80:http")})
    (finding,) = gate.check("Done.", workspace=tmp_path).findings
    assert (finding.file, finding.message[:7]) == ("deploy/compose.override.yaml", "line 3:")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "x-0: &a0 [1]\n" + "".join(f"x-{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40)),
            "values",
        ),
        ("x-a: " + "[" * 200, "levels deep"),
        ("x-a: '" + "${A:-" * 500 + "}" * 500 + "'\n", "nest deeper"),
        ("#" * 100_001 + "\n", "longer than"),
    ],
    ids=["aliases", "depth", "defaults", "length"],
)
def test_a_file_past_the_limits_is_refused(text, said):
    assert (result := check(text + service())).status == ("unverified" if said == "longer than" else "failed")
    assert said in messages(result)[0]


def test_many_overrides_of_a_large_file_are_refused():
    text = f"```yaml\n{service('hostname: ' + 'a' * 50_000)}```\n" + "```yaml\nb:\n  image: x\n```\n" * 9
    assert "too many or too large" in check(text).reason


KEYS = (  # noqa: SIM905
    "image build ports volumes networks depends_on environment env_file healthcheck deploy extends secrets "
    "command profiles ulimits logging extra_hosts sysctls network_mode develop links test target source type "
    "app path condition resources limits memory replicas ipv4_address ipam config subnet external file"
).split()
LEAVES = st.sampled_from(
    [None, True, 80, 1.5, "", "app", "postgres", "$X", "a:b", "10.0.0.1", "service_healthy"]
)
TREES = st.recursive(
    LEAVES,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
)
SECTIONS = st.sampled_from(["networks", "volumes", "secrets", "configs", "include", "name"])


@settings(max_examples=150)
@given(st.dictionaries(st.sampled_from(KEYS), TREES, max_size=4), SECTIONS, TREES)
def test_any_shape_of_file_gets_a_verdict_on_its_own_lines(app, section, rest):
    text = yaml.safe_dump({"services": {"app": app}, section: {"app": rest}})
    verdict = compose()(Draft(text))
    assert verdict.outcome in ("passed", "failed")
    assert all(0 <= finding.span[0] < finding.span[1] <= len(text) for finding in verdict.findings)


@pytest.mark.skipif(not shutil.which("docker-compose"), reason="docker-compose is not on the PATH")
class TestTheRealConfig:
    def test_it_accepts_what_we_cannot_see(self):
        verdict = compose(run_config=True)(Draft(service("env_file: a.env", "volumes: ['${DATA}:/data']")))
        assert "`docker compose config` accepts it" in verdict.reason

    def test_it_gets_the_variables_and_the_project(self, tmp_path):
        write(tmp_path, {".env": "A=web\n", "a.env": ""})
        text = service("env_file: a.env", "hostname: ${A:?}${B:?}")
        assert check(text, project=tmp_path, env={"B": 'a"$b'}, run_config=True).status == "verified"

    def test_it_finds_what_we_do_not(self):
        text = service("build: {ssh: [key]}")
        assert check(text).status == "verified"
        assert [finding.code for finding in check(text, run_config=True).findings] == ["config"]


def test_the_real_config_is_an_error_if_compose_is_missing(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda *_, **__: None)
    result = check(service(), run_config=True)
    assert result.status == "unverified"
    assert "not installed" in result.reason
