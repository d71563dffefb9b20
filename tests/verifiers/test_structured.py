import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastlook import Draft
from lastlook_verifiers.reading.structured import Broken, Data, find_json, parse_json, path_text

SCALARS = st.none() | st.booleans() | st.integers() | st.text()
VALUES = st.recursive(SCALARS, lambda v: st.lists(v, max_size=3) | st.dictionaries(st.text(), v, max_size=3))
OBJECTS = st.dictionaries(st.text(), VALUES, min_size=1, max_size=3)
WRAPPERS = [
    "%s",
    "Here:\n```json\n%s\n```\nDone {ok}.",
    "It is %s.",
    '<think>{"a":</think>\n%s',
    "```\n%s\n```",
]


def find(text):
    return find_json(Draft(text))


def test_numbers_are_exact():
    assert parse_json('{"a": 0.10, "b": 12345678901234567890}').value == {
        "a": Decimal("0.1"),
        "b": 12345678901234567890,
    }


def test_spans_by_path():
    text = 'Hi 😀: {"rows": [{"a b": "x"}, {"a b": 2.50}]}'
    (found,) = find(text)
    assert text[slice(*found.span_of(("rows", 1, "a b")))] == "2.50"
    assert text[slice(*found.key_span_of(("rows", 1, "a b")))] == '"a b"'
    assert text[slice(*found.span_of(("rows", 0, "absent")))] == '{"a b": "x"}'
    assert [path_text(path) for path, _ in found.leaves()] == ['$.rows[0]["a b"]', '$.rows[1]["a b"]']


@pytest.mark.parametrize(
    ("text", "problem", "at"),
    [
        ('{"a": {"b": 1, "b": 2}}', 'the key "b" is given twice', '"b"'),
        ('{"a": "NaN", "b": NaN}', "NaN is not a JSON number", "NaN"),
        ('{"a": -Infinity}', "-Infinity is not a JSON number", "-Infinity"),
        ('{"a": 1e999999999999999999999}', "out of range", "1e999999999999999999999"),
        ('{"a": 1e-99999999}', "out of range", "1e-99999999"),
        pytest.param('{"a": ' + "9" * 5000 + "}", "more than 1000 digits", "9" * 5000, id="digits"),
        ('{"a": 1, // one\n"b": 2}', "no comments", "/"),
        ('{"a": None}', "true, false and null", "N"),
        ("{'a': 1}", "double quotes", "'"),
        ('{"a": "x', "cut off", '"'),
        pytest.param("[" * 101 + "]" * 101, "more than 100 levels", "[", id="deep"),
        pytest.param('{"a":' * 100_000, "more than 100 levels", "{", id="very deep"),
        pytest.param('{"a": 1} and ' * 2000, "more than 1000 separate values", '{"a": 1}', id="many"),
    ],
)
def test_what_is_broken_and_where(text, problem, at):
    (found,) = find(text)
    finding = found.finding(Draft(text))
    assert problem in finding.message
    assert text[slice(*finding.span)] == at


def test_every_candidate_is_given_in_order():
    found = find('First {"a": 1}, then\n```json\n{"a": 2,}\n```\nand {"a": 3}.')
    assert [type(item) for item in found] == [Data, Broken, Data]


@given(OBJECTS, st.sampled_from(WRAPPERS), st.sampled_from([None, 2]), st.booleans())
def test_a_wrapped_object_is_found_with_the_span_of_each_leaf(value, wrapper, indent, ascii_only):
    text = wrapper % json.dumps(value, indent=indent, ensure_ascii=ascii_only)
    (found,) = find(text)
    assert found.value == value
    for path, leaf in found.leaves():
        assert json.loads(text[slice(*found.span_of(path))]) == leaf


@given(OBJECTS, st.data())
def test_no_part_of_a_cut_off_object_is_offered(value, data):
    text = json.dumps({"all": [value, value]})
    cut = text[: data.draw(st.integers(1, len(text) - 1))]
    assert [type(item) for item in find(f"Here it is: {cut}")] == [Broken]


@given(st.lists(st.sampled_from([*'{}[]",:\\\n 1a', "```", "```json\n", "<think>", "</think>", '"a":'])))
def test_whatever_is_found_is_that_exact_text(parts):
    text = "".join(parts)
    for found in find(text):
        if isinstance(found, Data):
            assert json.loads(text[slice(*found.span)]) == found.value
        else:
            assert 0 <= found.at[0] <= found.at[1] <= len(text)
