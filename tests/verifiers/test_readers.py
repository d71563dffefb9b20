"""What holds for every reader: no damaged draft crashes it, and a large one fits in memory."""

import random
import sys

import pytest

from tests.data import CASES
from tests.verifiers.readers import AWKWARD, DRAFTS, FACTS, gate, under_the_cap

LINES = [line for path in sorted(CASES.iterdir()) for line in path.read_text(encoding="utf-8").splitlines()]


def damaged(text, chance):
    for _ in range(chance.randint(1, 6)):
        start = chance.randint(0, len(text))
        end = start + chance.choice([0, 0, 1, 3, 20])
        piece = chance.choice(
            ["", chance.choice(AWKWARD), chance.choice(LINES)[:200], "9" * 40, "\0\ud800", text[:30]]
        )
        text = text[:start] + piece + text[end:]
    return text


@pytest.mark.parametrize("name", DRAFTS)
def test_a_damaged_draft_gets_a_verdict(name, tmp_path, rounds=300):
    chance = random.Random(name)
    with gate(name, tmp_path) as checker:
        for _ in range(rounds):
            text = damaged(DRAFTS[name](3), chance)
            (checked,) = checker.check(text, facts=FACTS).attempt.checks
            assert checked.outcome != "error", (checked.reason, text)


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory needs Linux")
@pytest.mark.parametrize("name", DRAFTS)
def test_ten_times_the_usual_size_under_a_memory_cap(name):
    assert [status for status, _ in under_the_cap(name)] == ["verified", "verified"]
