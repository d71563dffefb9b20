"""A good block does not vouch for a broken or cut-off one after it."""

import pytest

from lastlook import Gate, use
from tests.verifiers.test_nginx import verify as nginx  # noqa: F401

GOOD = {
    "schema": ("json", '{\n  "name": "lamp",\n  "price": 5\n}\n'),
    "compose": ("yaml", "services:\n  web:\n    image: acme/web:1\n"),
    "nginx": ("nginx", "server {\n  listen 80;\n}\n"),
    "invoice": ("json", '{"items": [{"qty": 2, "price": 5}], "total": 10}\n'),
}


@pytest.fixture
def status(request):
    def check(name, ending):
        language, body = GOOD[name]
        options = {"schema": {"required": ["name"]}} if name == "schema" else {}
        verifier = request.getfixturevalue("nginx_of_a_draft") if name == "nginx" else use(name, **options)
        return Gate(verifier).check(f"```{language}\n{body}```\n\n{ending}").status

    return check


@pytest.fixture
def nginx_of_a_draft(nginx):  # noqa: F811
    return lambda draft: nginx(draft.text)


@pytest.mark.parametrize("name", GOOD)
@pytest.mark.parametrize("labelled", [True, False])
def test_no_cut_in_a_last_version_is_verified(status, name, labelled):
    language, body = GOOD[name]
    ending = f"Final version:\n```{language * labelled}\n{body}"
    cuts = [*range(len("Final version:"), 30), len(ending) - 9, len(ending) - 4]
    assert [cut for cut in cuts if status(name, ending[:cut].rstrip("`")) == "verified"] == []


@pytest.mark.parametrize(
    ("name", "last", "expected"),
    [
        ("schema", '```json\n{"name": }\n```', "failed"),
        ("schema", '```\n"name": "lamp",\n"price": 6\n}\n```', "unverified"),
        ("compose", "```yaml\nservices\n  web:\n    image: acme/web:2\n```", "unverified"),
        ("compose", "```yaml\nservi\n```", "unverified"),
        ("compose", "```yaml\nweb:\n  image: acme/web:2\n ports: [\n```", "failed"),
        ("compose", "```yaml\n  db:\n    image: postgres:17\n```", "failed"),
        ("compose", "```sh\nservices:\n  web: [\n```", "unverified"),
        ("compose", "services:\n  web:\n    image: [", "unverified"),
        ("compose", "```yaml\n```", "unverified"),
        ("nginx", "```nginx\nserver {\n  listen 80;\n```", "failed"),
        ("nginx", "```\nsever {\n  listen 80;\n}\n```", "unverified"),
        ("nginx", "server {\n  listen 80", "unverified"),
        ("invoice", '```json\n{"items": [{"qty": 2,\n```', "failed"),
        ("invoice", "```json\n{items: [{qty: 2, price: 5}], total: 11}\n```", "unverified"),
        ("invoice", '<Invoice xmlns="urn:oasis', "unverified"),
        ("invoice", "| Item | Qty | Price | Amo", "unverified"),
    ],
)
def test_a_broken_last_version(status, name, last, expected):
    assert status(name, f"Final version:\n\n{last}") == expected


@pytest.mark.parametrize("name", GOOD)
@pytest.mark.parametrize("ending", ["", "That is all.", "Then run:\n```sh\nmake deploy\n```\n"])
def test_an_ordinary_ending_is_left_alone(status, name, ending):
    assert status(name, ending) == "verified"


@pytest.mark.parametrize("more", ["cache:\n  image: redis:7", "global:\n  scrape_interval: 15s"])
def test_a_further_service_or_another_programs_yaml_is_left_alone(status, more):
    assert status("compose", f"And add:\n```yaml\n{more}\n```") == "verified"
