"""A host written from `docs/hosts.md` alone, with one draft in each request, meets the shared scenarios."""

import json

import pytest

from lastlook import Attempt, Gate
from lastlook.host import draft_of
from tests.hosts.scenarios import FIXES, SCENARIOS, TOOL_RESULT

every_scenario = pytest.mark.parametrize(
    "scenario", [*SCENARIOS, *FIXES, TOOL_RESULT], ids=lambda one: one.name
)


@every_scenario
def test_a_host_that_steps_through_a_run(scenario, tmp_path):
    run = Gate.from_policy(scenario.write_policy(tmp_path)).start(scenario.messages, facts=scenario.facts)
    assert "86400" in run.brief()
    *earlier, last = [run.check(draft_of(f"<think>Hm.</think>{text}", "stop")) for text in scenario.drafts]
    assert all(result.action == "revise" and result.feedback in result.instruction for result in earlier)
    assert (last.status, last.stop) == (scenario.status, scenario.stop)
    assert (last.answer if last.action == "send" else None) == scenario.answer


@every_scenario
def test_a_host_that_keeps_only_json_between_drafts(scenario, tmp_path):
    kept, actions = "[]", []
    for text in scenario.drafts:
        with Gate.from_policy(scenario.write_policy(tmp_path)) as gate:
            earlier = [Attempt.from_json(saved) for saved in json.loads(kept)]
            result = gate.check(text, task=scenario.messages, facts=scenario.facts, earlier=earlier)
        kept = json.dumps([attempt.to_json() for attempt in result.attempts])
        actions.append(result.action)
    assert actions == ["revise"] * (len(actions) - 1) + ["send" if scenario.answer else "hold"]
    assert (result.status, result.step) == (scenario.status, scenario.stop)
