import json
from decimal import Decimal
from pathlib import Path

import jsonschema
import pytest
import yaml

from lastlook import BadInput, Gate, PolicyError, Verdict, use
from lastlook._policy_schema import policy_schema
from lastlook.host import parse_facts, read_text
from tests.data import ROOT


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("fix: true\nmax_revision: 3", ":2: unknown key 'max_revision'; did you mean 'max_revisions'?"),
        ("fix: true\nfix: false", ":2: the key 'fix' is repeated (first on line 1)"),
        ("verifiers:\n  - use: arithmetik", ":2: unknown verifier 'arithmetik'; did you mean 'arithmetic'?"),
        (
            "verifiers:\n  - use: arithmetic\n    rule: [a]",
            ":3: verifier 'arithmetic' has no option 'rule'; did",
        ),
        ("verifiers:\n  - use: equations\n    optinal: true", "did you mean 'optional'?"),
        ("verifiers:\n  - use: schema", ":2: verifier 'schema' needs the option 'schema'"),
        (
            "verifiers:\n  - use: schema\n    schema: {}\n    formats: maybe",
            ":4: verifier 'schema', option 'formats'",
        ),
        ("verifiers:\n  - use: equations\n    gate: {timout: 1}", ":3: unknown key 'timout'; did you mean"),
        (
            "verifiers:\n  - {use: equations, id: a}\n  - {use: equations, id: a}",
            ":3: two verifiers have the id",
        ),
        ("verifiers:\n  - rules: []", ":2: this entry needs 'use: NAME'"),
        ("verifiers: equations", ":1: 'verifiers' is a list"),
        ("plugins:\n  - use: nope", ":2: unknown plugin 'nope'"),
        ("models:\n  writter: m", ":2: unknown key 'writter'; did you mean 'writer'?"),
        ("models:\n  writer:\n    model: m\n    temprature: 0", ":4: unknown key 'temprature'; did you mean"),
        ("models:\n  writer:\n    model: m\n    api_key: sk-1", ":4: keys do not belong in a policy"),
        ("review:\n  skip:\n    max_char: 1", ":3: unknown key 'max_char'; did you mean 'max_chars'?"),
        ("\nmax_revisions: -1", ":2: max_revisions: Input should be greater than or equal to 0"),
        ("fix: [", "not valid YAML"),
        ("", "expected keys such as 'verifiers:'"),
        ("a: &a [*a]", "nested too deeply"),
    ],
)
def test_a_mistake_gives_its_line_and_the_nearest_name(tmp_path, text, message):
    (path := tmp_path / "lastlook.yaml").write_text(text)
    with pytest.raises(PolicyError) as raised:
        Gate.from_policy(path)
    assert message in str(raised.value)


def test_paths_are_relative_to_the_policy_and_arguments_overrule_it(tmp_path):
    (tmp_path / "s.json").write_text('{"type": "array"}')
    policy = "verifiers:\r\n  - use: schema\r\n    schema: s.json\r\ncriteria: Is polite\r\n"
    (tmp_path / "p.yaml").write_bytes(policy.encode("utf-8-sig"))
    assert Gate.from_policy(tmp_path / "p.yaml").check("[]").status == "unverified"
    assert Gate.from_policy(tmp_path / "p.yaml", criteria=[]).check("[]").status == "verified"


def test_a_factorys_signature_is_its_options():
    def factory(limit: int, folder: Path = Path("data"), **rest):
        return lambda draft: Verdict.passed("ok", value=(limit, folder, rest))

    values = Gate(use(factory, limit="5", colour="red"), use(factory, limit=6)).check("a").values
    assert values == {
        "factory": (5, Path.cwd() / "data", {"colour": "red"}),
        "factory-2": (6, Path.cwd() / "data", {}),
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("f.yaml", "id: 00417\ncountry: NO\nat: 12:30\ndue: 2027-01-15\ntotal: 12.750\ncount: 3\nnote:"),
        (
            "f.json",
            '{"id": "00417", "country": "NO", "at": "12:30", "due": "2027-01-15",\n'
            '\t"total": 12.750, "count": 3, "note": null}',
        ),
    ],
)
def test_facts_keep_their_spelling(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    facts = parse_facts(read_text(tmp_path / name), name)
    texts = {"id": "00417", "country": "NO", "at": "12:30", "due": "2027-01-15"}
    assert facts == {**texts, "total": Decimal("12.75"), "count": 3, "note": None}
    assert str(facts["total"]) == "12.750"


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("f.json", b'{"paid": 1, "paid": 2}', "'paid' is repeated"),
        ("f.json", b"[" * 100_000, "nested too deeply"),
        ("f.json", b"[1]", "names with values"),
        ("f.yaml", "a: é".encode("cp1252"), "not UTF-8"),
        ("f.yaml", BOMB.encode(), "aliases"),
    ],
    ids=range(5),
)
def test_bad_facts_name_the_cause(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(BadInput, match=cause):
        parse_facts(read_text(tmp_path / name), name)


def test_the_schema_for_editors_is_current_and_judges_policies():
    schema = json.loads((ROOT / "docs" / "policy.schema.json").read_text())
    assert schema == policy_schema(), "run: lastlook verifiers --schema > docs/policy.schema.json"
    validator = jsonschema.Draft202012Validator(schema)
    examples = list(ROOT.glob("examples/*/lastlook.yaml"))
    assert examples
    for path in examples:
        validator.validate(yaml.safe_load(path.read_text(encoding="utf-8")))
    assert not validator.is_valid({"verifiers": [{"use": "arithmetic", "rules": ["a = b"], "rule": 1}]})
    assert not validator.is_valid({"max_revision": 1})
