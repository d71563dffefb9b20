import json

import pytest

from lastlook import Attempt, Check, Edit, Finding, _rules
from lastlook._feedback import LIMIT, summarise


def attempt(spec, text="t", **more):
    """`"v:passed h:failed"`: one check a word, of a verifier (v, w), a hook (h) or the critic (c)."""
    kinds = {"v": "verifier", "w": "verifier", "h": "hook", "c": "critic"}
    checks = []
    for name, outcome, *message in (word.split(":") for word in spec.split()):
        findings = (
            (Finding("".join(message) or "wrong", verifier=name),) if outcome in ("failed", "unsure") else ()
        )
        checks.append(Check(name, kinds[name], outcome, "why", findings))
    return Attempt(text, tuple(checks), **more)


@pytest.mark.parametrize(
    ("spec", "criteria", "status", "for_critic"),
    [
        ("v:passed h:blocked", (), "failed", False),
        ("v:passed w:failed", (), "failed", False),
        ("v:error w:failed", (), "failed", False),
        ("v:passed h:failed", (), "failed", False),
        ("v:passed w:error", (), "unverified", False),
        ("v:passed h:error", (), "unverified", False),
        ("v:passed", (), "verified", False),
        ("v:passed w:skipped", (), "verified", False),
        ("v:passed w:waived", (), "verified", False),
        ("v:passed w:unsure", (), "unverified", True),
        ("v:passed", ("polite",), "unverified", True),
        ("v:skipped", (), "unverified", True),
        ("", (), "unverified", True),
        ("h:passed", (), "unverified", True),
        ("v:skipped c:waived", (), "unchecked", False),
        ("c:passed", (), "reviewed", False),
        ("v:unsure c:passed", (), "reviewed", False),
        ("v:passed c:passed", ("polite",), "reviewed", False),
        ("v:passed c:failed", ("polite",), "failed", False),
        ("c:error", (), "unverified", False),
    ],
)
def test_the_status_table(spec, criteria, status, for_critic):
    attempts = [attempt(spec, criteria=criteria)]
    assert (attempts[0].status, attempts[0].left_open) == (status, for_critic)


@pytest.mark.parametrize(
    ("spec", "status", "step"),
    [
        ("v:skipped w:passed", "verified", "accepted"),
        ("v:unsure w:passed c:passed", "reviewed", "accepted"),
        ("v:unsure w:passed", "unverified", "revise"),
        ("v:unsure w:error", "unverified", "undecided"),
        ("v:unsure c:error", "unverified", "undecided"),
    ],
)
def test_a_revision_is_judged_as_it_stands(spec, status, step):
    attempts = [attempt("v:failed:x w:passed"), attempt(spec, "u", origin="revision")]
    assert (attempts[-1].status, _rules.next_step(attempts)) == (status, step)


@pytest.mark.parametrize(
    ("history", "step"),
    [
        ([("a", "v:failed:x"), ("b", "v:failed:y")], "revise"),
        ([("a", "v:failed:x"), ("a", "v:failed:y")], "repeated"),
        ([("a", "v:failed:x"), ("b", "v:failed:x")], "repeated"),
        ([("a", "v:failed:x"), ("b", "v:failed:y"), ("c", "v:failed:x")], "repeated"),
        ([("a", "v:failed:x w:unsure"), ("b", "v:failed:x w:passed")], "revise"),
        ([("a", "v:failed:x"), ("b", "v:failed:y"), ("c", "v:failed:z")], "max_revisions"),
        ([("a", "v:failed:x"), ("b", "v:error")], "undecided"),
        ([("a", "h:blocked")], "blocked"),
    ],
)
def test_the_brakes(history, step):
    attempts = [attempt(s, text, origin="revision" if i else "draft") for i, (text, s) in enumerate(history)]
    assert _rules.next_step(attempts) == step


def test_the_same_text_with_another_workspace_is_another_draft():
    attempts = [attempt("v:failed:x", digest="1"), attempt("v:failed:y", digest="2", origin="revision")]
    assert _rules.next_step(attempts) == "revise"


def test_attempts_survive_json():
    finding = Finding("m", span=(1, 2), edit=Edit((1, 2), "x"), expected="4", verifier="v")
    saved = Attempt("text", (Check("v", "verifier", "failed", "", (finding,)),), criteria=("a",), cut=("b",))
    assert Attempt.from_json(json.loads(json.dumps(saved.to_json()))) == saved


@pytest.mark.parametrize(
    ("edits", "text"),
    [
        ([((4, 6), "Y"), ((0, 1), "XX")], "XXbcdY"),
        ([((0, 1), "X"), ((0, 1), "X")], "Xbcdef"),
        ([((0, 1), "X"), ((1, 2), "Y")], "XYcdef"),
        ([((0, 1), "X"), ((0, 1), "Y"), ((5, 6), "Z")], "abcdeZ"),
        ([((0, 5), "X"), ((1, 2), "Y"), ((3, 4), "Z")], "abcdef"),
        ([((2, 2), "X"), ((2, 2), "Y")], "abcdef"),
    ],
)
def test_edits_that_contradict_each_other_are_not_made(edits, text):
    assert _rules.apply_edits("abcdef", [Edit(*edit) for edit in edits]) == text


def test_feedback_groups_and_a_flood_hides_no_other_kind():
    flood = [Finding(f"row {n} is wrong", code="row") for n in range(5000)]
    feedback = summarise(
        [Finding("twice"), Finding("twice"), *flood, Finding("the total is wrong", code="sum")]
    )
    assert len(feedback) <= LIMIT
    assert "- twice (2 times)" in feedback and "the total is wrong" in feedback and feedback.endswith(" more")
