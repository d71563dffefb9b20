"""Blind reading, with scripted replies: what the model is shown, and what its reply can and cannot do."""

import json
import re

import pytest

from lastlook import Gate, use
from lastlook.testing import ScriptedModel
from tests.data import CASES, read_lines

TABLE = [
    {"region": "North", "quarter": "Q1", "revenue": 12345},
    {"region": "North", "quarter": "Q2", "revenue": 15678},
    {"region": "South", "quarter": "Q1", "revenue": 8765},
    {"region": "South", "quarter": "Q2", "revenue": 7654},
]
Q2 = "SELECT sum(\"revenue\") FROM data WHERE quarter = 'Q2'"
ALL_GREW = (
    "SELECT min(b.revenue > a.revenue) FROM data a JOIN data b USING (region) "
    "WHERE a.quarter = 'Q1' AND b.quarter = 'Q2'"
)
APPROVAL = '{"findings": []}'


def blank(*sql, number=1, role="value", relation="exact"):
    return {"blank": number, "role": role, "relation": relation, "sql": sql}


def read(draft, *blanks, claims=(), sentences=(1,)):
    """A critic that approves whatever it is asked after its reading."""
    accounts = [{"sentence": number, "claims": claims} for number in sentences]
    critic = ScriptedModel(json.dumps({"blanks": blanks, "sentences": accounts}), APPROVAL)
    return Gate("table", critic=critic).check(draft, facts={"table": TABLE}), critic


def test_a_pass_is_reviewed_and_costs_one_call():
    result, critic = read("We closed the quarter at $23.3K.", blank(Q2))
    assert (result.status, len(critic.requests)) == ("reviewed", 1)


def test_what_code_decides_costs_no_call():
    result, critic = read("North had revenue of 15,678 in Q2.")
    assert (result.status, critic.requests) == ("verified", [])


def test_the_model_sees_no_value_and_no_figure():
    _, critic = read("North had revenue of 15,678 in Q2. We closed at $23,332 (+10.5%), twenty up. ⟦9:money⟧")
    shown = critic.requests[0].messages[1]["content"]
    assert "We closed at ⟦1:money⟧ (⟦2:signed percent⟧), ⟦3:number⟧ up." in shown
    assert '["North", "South"]' in shown
    assert not re.search(r"\d\d|⟦9", shown)


def test_a_finding_gives_the_true_value_and_the_query():
    result, _ = read("We closed the quarter at $24,000.", blank(Q2))
    (finding,) = result.findings
    assert (result.status, finding.span, finding.expected) == ("failed", (25, 32), 23332)
    assert f"`{Q2}` is 23,332" in finding.message


@pytest.mark.parametrize(
    ("said", "relation", "status"),
    [
        ("over 23,000", "over", "reviewed"),
        ("under 23,332", "under", "failed"),
        ("about 23,000", "about", "reviewed"),
    ],
)
def test_a_relation(said, relation, status):
    assert read(f"We closed at {said}.", blank(Q2, relation=relation))[0].status == status


def test_a_claim_with_no_figure():
    result, _ = read("Every region grew.", claims=[{"words": "Every region grew", "sql": ALL_GREW}])
    assert (result.status, result.findings[0].code) == ("failed", "false-claim")
    result, _ = read(
        "Not every region grew.", claims=[{"words": "Not every", "sql": f"SELECT NOT ({ALL_GREW})"}]
    )
    assert result.status == "reviewed"


def test_a_figure_may_set_a_condition():
    count = "SELECT count(*) FROM data WHERE revenue > :b2"
    draft = "We had 2 results above 10,000."
    assert read(draft, blank(count), blank(number=2, role="given"))[0].status == "reviewed"
    assert read(draft.replace("10,", "8,"), blank(count), blank(number=2, role="given"))[0].status == "failed"


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("SELECT 0", "does not read the table"),
        ("WITH data AS (SELECT 0 AS revenue) SELECT revenue FROM data", "does not read the table"),
        ('SELECT sum("revenu") FROM data', "no such column"),
        ("SELECT revenue FROM data", "not one number"),
        ("SELECT max(revenue) * 0 + :b1 FROM data", "binding"),
        ("DELETE FROM data", "not authorized"),
        ("SELECT 0 FROM data; DROP TABLE data", "one statement"),
        ("ATTACH '{folder}/other.db' AS other", "not authorized"),
        ("VACUUM INTO '{folder}/other.db'", "authoriz"),
        ("PRAGMA query_only = OFF", "not authorized"),
        ("SELECT count(name) FROM sqlite_master, data", "prohibited"),
        ("SELECT length(zeroblob(2000000000)) + max(revenue) FROM data", "too big"),
        (
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT max(revenue) FROM n, data",
            "too ",
        ),
    ],
)
def test_a_query_is_not_trusted(sql, cause, tmp_path):
    result, _ = read("We closed at 0.", blank(sql.format(folder=tmp_path)))
    assert (result.status, list(tmp_path.iterdir())) == ("unverified", [])
    assert cause in result.reason


def test_what_the_model_leaves_out_is_not_passed_by_a_second_look():
    draft = "We closed at 23,332, up 99%."
    for result, critic in read(draft, blank(Q2)), read("We closed at 23,332.", blank(Q2), sentences=()):
        assert (result.status, len(critic.requests)) == ("unverified", 1)


def test_what_the_table_cannot_give_is_a_doubt_for_the_critic():
    result, critic = read("We have 40 staff.", blank(role="unknown"))
    assert (result.attempt.checks[0].outcome, len(critic.requests)) == ("unsure", 2)


def test_a_table_that_may_count_thousands_fails_nothing():
    result, critic = read("We closed the quarter at $23.3 million.", blank(Q2))
    assert (result.status, len(critic.requests)) == ("unverified", 1)


def test_a_reply_in_another_form_passes_nothing():
    gate = Gate("table", critic=ScriptedModel(APPROVAL))
    assert gate.check("We closed at 99.", facts={"table": TABLE}).status == "unverified"


def test_too_many_figures_are_refused_before_the_call():
    result, critic = read("We closed at 5. " * 201)
    assert (result.status, critic.requests, "limits are 200" in result.reason) == ("unverified", [], True)


@pytest.mark.parametrize("case", read_lines(CASES / "table-whole-reports.jsonl"), ids=lambda case: case["id"])
def test_whole_reports_with_the_replies_that_a_large_model_gave(case, tmp_path):
    ((name, content),) = case["files"].items()
    (tmp_path / name).write_text(content, encoding="utf-8")
    with Gate(use("table", file=tmp_path / name), critic=ScriptedModel(*case["replies"])) as gate:
        assert gate.check(case["draft"]).status == case["status_with_critic"]
