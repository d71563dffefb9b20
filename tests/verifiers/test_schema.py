import json
from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Literal

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, ConfigDict, Field

from lastlook import Draft, Gate, PolicyError, use
from lastlook_verifiers.schema import _json_schema, _patterns, schema
from tests.data import cases
from tests.verifiers.public_sets import suite

CASES = cases("schema")
PRODUCT = {
    "type": "object",
    "required": ["name", "price"],
    "additionalProperties": False,
    "properties": {
        "name": {"type": "string", "maxLength": 5},
        "price": {"type": "number", "minimum": 0},
        "tags": {"type": "array", "items": {"enum": ["new", "no"]}, "uniqueItems": True},
        "since": {"type": "string", "format": "date"},
    },
}


class Line(BaseModel):
    model_config = ConfigDict(extra="forbid")
    kind: Literal["item"] = "item"
    qty: int = Field(gt=0)


class Order(BaseModel):
    placed: date
    lines: list[Line] | None


@dataclass
class Point:
    x: int


def look(text, given=PRODUCT, file=None, **options):
    return schema(given, **options)(Draft(text, file=file))


def marked(text, verdict):
    return [(finding.path, text[slice(*finding.span)]) for finding in verdict.findings]


def messages(verdict):
    return [finding.message for finding in verdict.findings]


def policy(folder, entry, **files):
    for name, text in {"lastlook_yaml": f"verifiers:\n  - use: schema\n    {entry}\n", **files}.items():
        (folder / name.replace("_", ".")).write_text(text, encoding="utf-8")
    return Gate.from_policy(folder / "lastlook.yaml")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_cases(case):
    assert Gate(use("schema", schema=case["schema"])).check(case["draft"]).status == case["status"]


def test_the_required_suite_with_its_remotes_as_files(public, tmp_path):
    files = (public("json-schema-test-suite") / "tests" / "draft2020-12").glob("*.json")
    outcomes = Counter(outcome for _, outcome in suite(files, "draft2020-12", tmp_path, saved=True))
    assert outcomes == {"agrees": 1294, "refused on loading: a meta-schema of its own": 5}


def test_every_violation_has_its_path_and_span():
    text = 'Here:\n{"name": "lantern",\n "prize": 1.50,\n "tags": ["new", "old", "new"]}'
    verdict = look(text)
    assert messages(verdict) == [
        "line 2: $.price is missing",
        "line 2: $.name has 7 characters; expected at most 5",
        'line 3: $.prize is not an allowed property; did you mean "price"?',
        'line 4: $.tags[1] is "old"; expected one of ["new", "no"]',
        'line 4: $.tags[2] is "new", which repeats item 0',
    ]
    assert [part for _, part in marked(text, verdict)] == [text[6:], '"lantern"', '"prize"', '"old"', '"new"']


@pytest.mark.parametrize(
    ("given", "text", "message"),
    [
        ({"anyOf": [{"type": "string"}, {"type": "null"}]}, "1.50", "$ is 1.50; expected a string, or null"),
        ({"anyOf": [PRODUCT, {"type": "null"}]}, '{"name": "a"}', "$.price is missing"),
        (
            {"oneOf": [{"properties": {"pet": {"const": p}}, "required": [p]} for p in ("cat", "dog")]},
            '{"pet": "dog"}',
            "$.dog is missing",
        ),
        ({"oneOf": [{"minimum": 0}, {"maximum": 5}]}, "3", "expected a value that fits exactly one of"),
        (
            {"propertyNames": {"pattern": "^[a-z]+$"}},
            '{"A": 1}',
            '$.A has a name that is "A"; expected a match',
        ),
        ({"properties": {"old": False}}, '{"old": 1}', "$.old holds 1, which is not allowed there"),
        ({"dependencies": {"a": ["b"]}}, '{"a": 1}', "'b' is a dependency of 'a'"),
        ({"items": [{"type": "string"}]}, "[1]", "$[0] is 1; expected a string"),
        ({"minimum": 0, "exclusiveMinimum": True}, "0", "$ is 0; expected more than 0"),
        ({"const": "a"}, '"\\ud800"', '$ is "\\ud800"; expected "a"'),
        ({"additionalProperties": False}, '{"\\ud800": 1}', '$["\\ud800"] is not an allowed'),
        (False, "{}", "not allowed"),
    ],
)
def test_wording(given, text, message):
    (said,) = messages(look(text, given))
    assert message in said


def test_the_caller_gets_plain_json():
    result = Gate(use("schema", schema=PRODUCT)).check('```json\n{"name": "lamp", "price": 19.99}\n```')
    assert result.values["schema"] == {"name": "lamp", "price": 19.99}


def test_two_valid_values_are_not_one_answer():
    assert look('{"name": "a", "price": 1} or {"name": "a", "price": 2}').outcome == "unsure"


def test_formats_can_be_turned_off():
    text = '{"name": "a", "price": 1, "since": "soon"}'
    assert (look(text).outcome, look(text, formats=False).outcome) == ("failed", "passed")


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("email", "a.b+c@example.com", "a b@example.com"),
        ("idn-email", "zoë@bücher.example", "zoë@"),
        ("uuid", "2eb8aa08-aa98-11ea-b4aa-73b441d16380", "2eb8aa08-aa98-11ea-b4aa-73b441d1638_"),
        ("duration", "PT1H30S", "P1T"),
        ("hostname", "a.example", "a_b.example"),
        ("iri", "https://example.com/é", "é"),
        ("date-time", "2027-01-15T09:00:00Z", "2027-01-15T09:00:00Z\n"),
        ("regex", "(a{99999}){99999}", "(a"),
        ("ipv4", "192.0.2.1", "192.0.2"),
        ("uri-template", "/a/{b}", "/a/{b"),
        ("json-pointer", "/a", "a"),
    ],
)
def test_formats(name, good, bad):
    assert [look(json.dumps(text), {"format": name}).outcome for text in (good, bad)] == ["passed", "failed"]


def test_a_model_gives_its_instance():
    result = Gate(use("schema", schema=Order)).check('So: {"placed": "2027-01-15", "lines": [{"qty": 2}]}')
    assert result.values["schema"] == Order(placed=date(2027, 1, 15), lines=[Line(qty=2)])


@pytest.mark.parametrize(
    ("kind", "right", "value", "wrong"),
    [
        (list[Line], '[{"qty": 2}]', [Line(qty=2)], '[{"qty": 0}]'),
        (dict[str, date], '{"a": "2027-01-15"}', {"a": date(2027, 1, 15)}, '{"a": "soon"}'),
        (Line | None, "null", None, "[]"),
        (Annotated[list[int], Field(max_length=1)], "[7]", [7], "[7, 8]"),
        (Literal["yes", "no"], '"no"', "no", '"maybe"'),
        (Point, '{"x": 1}', Point(1), '{"y": 1}'),
        (bool, "true", True, "7"),
    ],
)
def test_any_type_that_pydantic_takes(kind, right, value, wrong):
    gate = Gate(use("schema", schema=kind))
    assert (gate.check(right).status, gate.check(wrong).status) == ("verified", "failed")
    assert look(right, kind).value == value


def test_the_writer_is_briefed_with_the_schema(tmp_path):
    assert json.loads(schema(PRODUCT).brief(Draft("")).partition("\n")[2]) == PRODUCT
    assert '"exclusiveMinimum": 0' in schema(list[Line]).brief(Draft(""))
    (tmp_path / "order.json").write_text('{"items": {"$ref": "price.json"}}')
    (tmp_path / "price.json").write_text('{"multipleOf": 0.01}')
    assert '{"multipleOf": 0.01}' in schema(tmp_path / "order.json").brief(Draft(""))


def test_a_text_past_the_limit_is_refused():
    assert "longer than" in look(json.dumps("a" * 1_000_000), True).reason
    assert "100,000 values" in look(json.dumps([1] * 100_001), True).reason


def test_a_model_reports_paths_and_spans():
    text = '{"lines": [{"qty": 0}, {"qty": 1, "note": ""}]}'
    assert marked(text, look(text, Order)) == [
        ("$.placed", text),
        ("$.lines[0].qty", "0"),
        ("$.lines[1].note", '"note"'),
    ]


def test_a_model_beside_the_policy(tmp_path):
    source = "from pydantic import BaseModel\nclass Pet(BaseModel):\n    legs: int\n"
    gate = policy(tmp_path, "schema: petshapes:Pet", petshapes_py=source)
    assert [gate.check(text).status for text in ('{"legs": 4}', "{}")] == ["verified", "failed"]
    gate = policy(tmp_path, "schema: petshapes:list[Pet]")
    assert [gate.check(text).status for text in ('[{"legs": 4}]', "[{}]")] == ["verified", "failed"]


@pytest.mark.parametrize("identity", ["", "$id: https://example.com/schemas/order.yaml\n"])
def test_a_yaml_schema_that_refers_to_a_file_beside_it(tmp_path, identity):
    order = f"\ufeff{identity}items: {{$ref: 'parts.json#/$defs/price'}}\r\n"
    parts = '{"$defs": {"price": {"multipleOf": 0.01}}}'
    gate = policy(tmp_path, "schema: order.yaml", order_yaml=order, parts_json=parts)
    assert [gate.check(text).status for text in ("[19.99]", "[19.999]")] == ["verified", "failed"]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("schema: absent.json", "cannot read .*absent.json: No such file"),
        ("schema: broken.json", "broken.json, line 1, column 19: .*comma"),
        ("schema: {type: strng}", r"not a valid JSON Schema: \$.type"),
        ("schema: {pattern: '('}", r"not a valid JSON Schema: \$.pattern"),
        ("schema: {items: {$ref: '#/$defs/absent'}}", "cannot follow the .ref '#/.defs/absent'"),
        ("schema: {items: {$ref: 'https://schemas.invalid/a.json'}}", "never fetched"),
        ("schema: {$ref: other.json}", "only a schema that is itself a file"),
        ("schema: {$schema: 'https://schemas.invalid/mine'}", "unknown .schema"),
        ("schema: {name: order, schema: {type: object}}", "check nothing; give the part under 'schema'"),
        ("schema: absent_module:Order", "cannot import absent_module:Order"),
        ("schema: [a]", "schema"),
        ("schema: json:loads", "not a pydantic model"),
    ],
)
def test_a_bad_schema_is_refused_on_loading(tmp_path, entry, cause):
    with pytest.raises(PolicyError, match=cause):
        policy(tmp_path, entry, broken_json='{"type": "object",}')


def test_a_misspelt_keyword_or_format_is_a_warning():
    verdict = look("{}", {"requried": ["a"], "properties": {"a": {"format": "datetime", "x-type": 1}}})
    assert [message.split()[-1] for message in messages(verdict)] == ["'required'?", "'date-time'?"]


@pytest.mark.parametrize(
    "given",
    [
        {"propertyNames": {"pattern": "^(a|a)+$"}},
        {"patternProperties": {"^(a|a)+$": True}},
        {"unevaluatedProperties": False, "allOf": [{"patternProperties": {"^(a|a)+$": True}}]},
        {
            "not": {
                "propertyNames": {"$schema": "http://json-schema.org/draft-07/schema#", "pattern": "^(a|a)+$"}
            }
        },
    ],
)
def test_a_pattern_cannot_hang_it(monkeypatch, given):
    monkeypatch.setattr(_patterns, "_SECONDS", 0.02)
    verdict = look(json.dumps({"a" * 60 + "!": 1}), given)
    assert (verdict.outcome, "takes too long" in verdict.reason) == ("unsure", True)


def test_alternatives_that_multiply_cannot_hang_it(monkeypatch):
    monkeypatch.setattr(_json_schema, "_SECONDS", 0.05)
    branch = {"type": "array", "items": {"$ref": "#"}}
    assert "takes too long" in look("[" * 40 + "1" + "]" * 40, {"anyOf": [branch, branch]}).reason


def test_the_deepest_value_allowed_is_checked():
    tree = {"anyOf": [{"type": "null"}, {"type": "array", "items": {"$ref": "#"}}]}
    assert [look("[" * 100 + leaf + "]" * 100, tree).outcome for leaf in ("null", "1")] == [
        "passed",
        "failed",
    ]


def test_findings_are_capped():
    said = messages(look(json.dumps([1] * 5000), {"items": {"type": "string"}}))
    assert (len(said), said[-1]) == (1001, "there are more faults than these 1000")


def test_workspace_files(tmp_path):
    files = {
        "a.json": '{"name": "a", "price": 1}',
        "b.yaml": "name: b\nprice: -1\n",
        "c.json": '```json\n{"name": "c", "price": 1}\n```',
        "d.jsonl": '{"name": "d", "price": 1}\r\n\r\n{"name": "e"}\r\n',
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    result = Gate(use("schema", schema=PRODUCT, files=list(files))).check("Done.", workspace=tmp_path)
    assert [(finding.file, finding.code) for finding in result.findings] == [
        ("b.yaml", "minimum"),
        ("c.json", "invalid-json"),
        ("d.jsonl", "required"),
    ]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("on: [no, 2027-01-15, 22:22, '1', !!str 2]", {"on": ["no", "2027-01-15", "22:22", "1", "2"]}),
        ("200: [1e3, .5, +1, 007, 0, 0x1F, ~, True]", {"200": [1000, 0.5, 1, 7, 0, 31, None, True]}),
        ("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}", {"a": {"x": 1, "y": 2}, "b": {"x": 1, "y": 3}}),
        ("---\na: 1\n---\na: 2\n---\n", [{"a": 1}, {"a": 2}]),
    ],
)
def test_yaml_values(text, value):
    assert look(text, True, "a.yml").value == value


def test_yaml_spans():
    text = "# ☕\r\nname: lamp\r\nprice: -1.50\r\ntags:\r\n  - old\r\ncolour: red\r\n"
    assert [part for _, part in marked(text, look(text, file="a.yaml"))] == ["-1.50", "old", "colour"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: 1\na: 2", "line 2, column 1: the YAML is not valid: the key 'a' is given twice"),
        ("a: .nan", "not a JSON number"),
        ("a: !Ref b", "the tag !Ref"),
        ("a: &a [*a]", "no finished anchor"),
        ("a: [1", "',' or ']'"),
        ("[" * 200, "more than 100 levels"),
        ("- &0 x\n" + "".join(f"- &{n + 1} [*{n}, *{n}]\n" for n in range(40)), "aliases expand"),
    ],
)
def test_yaml_that_is_refused(text, cause):
    assert cause in messages(look(text, True, "a.yaml"))[0]


@given(
    st.dictionaries(st.text(), st.lists(st.none() | st.booleans() | st.integers() | st.text()), max_size=3)
)
def test_yaml_round_trip(value):
    assert look(yaml.safe_dump(value, default_style='"', width=10**6), True, "a.yaml").value == value
