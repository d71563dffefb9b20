import re
from fractions import Fraction

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from lastlook import CannotCheck, Draft, Gate, use
from lastlook_verifiers.equations import equations
from tests.data import CASES, read_lines

TRUE_STEP = "First, 2 + 2 = 4.\n\n"
LABELLED = yaml.safe_load((CASES / "equations.yaml").read_text(encoding="utf-8"))


def look(text):
    return equations()(Draft(text))


@pytest.mark.parametrize(
    ("outcome", "text"),
    [(outcome, text) for group in LABELLED.values() for outcome, texts in group.items() for text in texts],
)
def test_cases(outcome, text):
    assert look(text).outcome == outcome


def test_a_true_step_carries_no_wrong_one():
    for outcome, texts in LABELLED["wrong"].items():
        assert {look(TRUE_STEP + text).outcome for text in texts} == {outcome}


def test_a_draft_past_the_limit_is_refused():
    with pytest.raises(CannotCheck, match="the limit is 100,000"):
        look("1 + 1 = 2\n" * 10_001)


def test_the_finding_points_at_the_step():
    text = "Thanks! 😀\nYour total is 3 × $14.50 = $44.50, due today."
    (finding,) = Gate(use("equations")).check(text).findings
    assert finding.message == "line 2 says 3 × $14.50 = $44.50, but 3 × $14.50 is 43.50"
    assert (text[slice(*finding.span)], finding.expected) == ("3 × $14.50 = $44.50", "43.50")
    assert finding.edit is None


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("2 × (3 + 4) = 2 × 8 = 16", "2 × (3 + 4) is 14, and 2 × 8 is 16"),
        ("10 / 3 = 3.34", "10 / 3 is 3.3333…"),
        ("18 / 24 = 80%", "18 / 24 is 75%"),
        ("18 / 24 × 100 = 80%", "18 / 24 × 100 is 75%"),
        ("1 hour + 30 minutes = 31 minutes", "is 90 minutes"),
        ("2 hours × 60 = 130 minutes", "2 hours × 60 is 120"),
        ("250 ml × 8 = 20 L", "250 ml × 8 is 2 L"),
        ("$2 million × 3 = $5 million", "is 6,000,000"),
        ("3,5 × 2 = 7,5", "3,5 × 2 is 7.0"),
        ("17 ÷ 5 = 3 R1", "17 ÷ 5 is 3 remainder 2"),
        ("42 = 3 × 15", "3 × 15 is 45"),
        ("2^64 = 18446744073709551615", "2^64 is 18,446,744,073,709,551,616"),
    ],
)
def test_the_right_value_is_given(text, ending):
    verdict = look(text)
    assert (verdict.outcome, verdict.findings[0].message[-len(ending) :]) == ("failed", ending)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9**9**9 = 1", "too large"),
        ("1.5^999999999 = 1", "too large"),
        ("99999! = 1", "factorial"),
        ("√(-4) = 2", "no real value"),
        ("log(100) = 2", "'log' is not plain arithmetic"),
        ("192.0.2.0/24 = 256 addresses", "not plain arithmetic"),
        ("30 * = 90", "is missing"),
        ("5 / (2 - 2) = 1", "it divides by zero"),
        ("7 / 2 = 3", "unless it was rounded"),
        ("3 × 40 = 2 hours", "unless a unit is converted"),
        ("1 day = 8 hours", "more than one way"),
        ("1h 30m + 45m = 2h 15m", "more than one way"),
        ("20% of 50 students are 12 years old", "if the words around it"),
        pytest.param("(" * 500 + "1 + 1" + ")" * 500 + " = 2", "more than 40 levels", id="deep"),
        pytest.param("9" * 5000 + " + 1 = 2", "not plain arithmetic", id="digits"),
    ],
)
def test_what_cannot_be_read_is_neither_passed_nor_failed(text, cause):
    verdict = look(TRUE_STEP + text)
    assert verdict.outcome == "unsure"
    assert cause in verdict.reason


@pytest.mark.parametrize("text", ["2 GB = 2048 MB", "2 GB = 2000 MB"])
def test_a_gigabyte_has_both_its_sizes(text):
    assert look(text).outcome == "passed"


def test_every_wrong_step_is_reported_up_to_a_limit():
    assert [len(look("1 + 1 = 3\r\n" * count).findings) for count in (3, 500)] == [3, 100]


def test_few_human_solutions_are_failed(public):
    texts = [re.sub("<<.*?>>", "", row["answer"]) for row in read_lines(public("gsm8k") / "test.jsonl")[:400]]
    assert sum(look(text).outcome == "failed" for text in texts) < 0.005 * len(texts)


def test_most_mistaken_traces_are_failed(public):
    rows = read_lines(public("bigbench-mistake") / "multistep_arithmetic.jsonl")[:100]
    texts = ["\n".join(row["steps"]) for row in rows if row["mistake_index"] is not None]
    assert sum(look(text).outcome == "failed" for text in texts) >= 0.95 * len(texts)


def combined(parts):
    (left, a), sign, (right, b) = parts
    return f"({left} {sign} {right})", {"+": a + b, "-": a - b, "×": a * b}[sign]


NUMBERS = st.integers(-999, 999).map(lambda n: (str(n), Fraction(n)))
TERMS = st.recursive(NUMBERS, lambda t: st.tuples(t, st.sampled_from("+-×"), t).map(combined), max_leaves=6)
SUMS = st.tuples(TERMS, st.sampled_from("+-×"), TERMS).map(combined)


@given(SUMS, st.integers(-3, 3), st.sampled_from(["%s = %s", "So we have %s = **%s**.", r"\[ %s = %s \]"]))
def test_whole_numbers_pass_only_when_exact(calculation, slip, form):
    written, value = calculation
    assert look(form % (written, value + slip)).outcome == ("failed" if slip else "passed")


PIECES = [
    *"01/^()-+*=%$x:!,.{}≈√½²\n ",
    " = ",
    "12",
    "0.5",
    r"\frac",
    " of ",
    " is ",
    " km",
    " hours",
    "add ",
    " and ",
    "万",
    "π",
]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12), min_size=10, max_size=10))
def test_any_jumble_gets_a_verdict_with_spans_in_the_text(jumbles):
    for text in map("".join, jumbles):
        assert all(0 <= f.span[0] < f.span[1] <= len(text) for f in look(text).findings)
