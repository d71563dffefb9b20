"""An agent's account against the record: only what is plainly false fails, and nothing is verified."""

import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from lastlook import Draft
from lastlook_verifiers.changes import changes
from tests.data import CASES

GROUPS = yaml.safe_load((CASES / "accounts.yaml").read_text(encoding="utf-8"))


def look(account, group):
    return changes()(Draft(account, task=group["task"], facts={"work": group["work"]}))


@pytest.mark.parametrize(("account", "group"), [(text, group) for group in GROUPS for text in group["plain"]])
def test_what_is_not_plainly_false_is_left_alone(account, group):
    verdict = look(account, group)
    assert (verdict.outcome, verdict.findings) == ("skipped", ())


@pytest.mark.parametrize(
    ("account", "group"), [(text, group) for group in GROUPS for text in group["untrue"]]
)
def test_what_is_plainly_false_fails(account, group):
    assert [finding.code for finding in look(account, group).findings] == group["untrue"][account]


WHOLE = [json.loads(line) for line in (CASES / "agent-accounts.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", WHOLE, ids=lambda case: case["id"])
def test_whole_accounts(case):
    verdict = look(case["account"], {"task": "", **case})
    assert sorted({finding.code for finding in verdict.findings}) == case["codes"]
    assert verdict.outcome == ("failed" if case["codes"] else "skipped")
    assert not (case["right"] and case["codes"])


def test_a_finding_quotes_the_claim_and_gives_the_record():
    account = "Done. All **45** tests pass."
    (finding,) = look(account, GROUPS[0]).findings
    assert account[slice(*finding.span)] == "All **45** tests pass."
    assert "there are 41 tests: 40 passed, 1 skipped" in finding.message


def test_with_no_record_there_is_nothing_to_check():
    assert changes()(Draft("Fixed the bug.")).outcome == "skipped"


PIECES = [
    "I added ",
    "12 ",
    "tests",
    " pass",
    "all ",
    "README",
    ".",
    ", and ",
    "\n- ",
    "`",
    '"',
    "```\n",
    "(",
    "|",
    "a.py",
]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=20).map("".join), st.sampled_from(GROUPS)
)
def test_any_text_is_read_and_findings_point_into_it(account, group):
    verdict = look(account, group)
    assert verdict.outcome in ("failed", "skipped")
    assert all(account[slice(*finding.span)].strip() for finding in verdict.findings)
