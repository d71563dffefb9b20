import json
from pathlib import Path

import pytest

from lastlook.testing import ScriptedModel
from lastlook_hooks.apps.evaluation import summary
from lastlook_hooks.hosts import cli

POLICY = """\
verifiers:
  - {use: schema, schema: {type: object, required: [n]}}
models: {writer: writer, critic: critic}
"""
# A task's name says what the writer does with it. The truth is always {"n": 1}.
FIRST = {"right": '{"n": 1}', "learns": '{"m": 1}', "plausible": '{"n": 2}'}


def answer(body):
    messages = body["messages"]
    if body["model"] == "critic":
        fault = {"quote": '"n": 1', "message": "I doubt it", "omission": False, "severity": "error"}
        doubted = "right" in messages[1]["content"]
        resolved = {"resolved": [False]} if "earlier_findings" in messages[1]["content"] else {}
        return json.dumps({**resolved, "findings": [fault] * doubted})
    return '{"n": 1}' if messages[1:] else FIRST[messages[0]["content"].partition("\n")[0]]


@pytest.fixture
def evaluate(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("lastlook.yaml").write_text(POLICY)
    tasks = [{"task": name, "truth": {"json_equals": {"n": 1}}} for name in FIRST]
    Path("tasks.jsonl").write_text("\n".join(map(json.dumps, tasks)))

    def run(model, *words):
        with model.serve() as url:
            monkeypatch.setenv("OPENAI_BASE_URL", url)
            return cli.main(["eval", "tasks.jsonl", *words]), *capsys.readouterr()

    return run


def test_each_strategy_starts_from_the_same_draft_and_is_judged_by_the_truth(evaluate):
    model = ScriptedModel(answer)
    code, out, err = evaluate(model, "--json", "--jobs", "2")
    measures = ["right delivered", "wrong delivered", "wrong as verified", "right spoiled"]
    assert code == 0, err
    assert {name: [row[m]["hits"] for m in measures] for name, row in json.loads(out).items()} == {
        "none": [1, 2, 0, 0],
        "resample": [1, 1, 1, 0],
        "critic": [0, 2, 0, 1],
        "verifiers": [2, 1, 1, 0],
        "full": [2, 1, 1, 0],
    }
    assert json.loads(out)["verifiers"]["calls"]["value"] == pytest.approx(4 / 3)
    assert [body["messages"] for body in model.requests].count([{"role": "user", "content": "right"}]) == 1
    assert Path("tasks.results.png").read_bytes().startswith(b"\x89PNG")


def test_it_resumes_and_an_outage_is_not_counted_as_a_result(evaluate):
    def failing(body):
        return (401, "no") if body["messages"][0]["content"] == "plausible" else answer(body)

    code, _, err = evaluate(ScriptedModel(failing), "--strategy", "verifiers")
    assert code == 3
    assert "HTTP 401" in err
    with Path("tasks.results.jsonl").open("a") as results:
        results.write('{"format": 1, "key": "cut o')
    model = ScriptedModel(answer)
    code, out, _ = evaluate(model, "--strategy", "verifiers")
    assert (code, len(model.requests)) == (0, 1)
    assert "| verifiers | 2/3 (21%–94%)" in out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "holds no tasks"),
        ("{", "tasks.jsonl:1: not valid JSON"),
        ('{"task": "a"}', "truth"),
        ('{"task": "a", "truth": {}}', "the truth needs one of"),
        ('\n{"task": "a", "truth": {"equal": "b"}}', "tasks.jsonl:2: unknown key 'equal'; did you mean"),
    ],
)
def test_a_bad_task_file_names_its_line(evaluate, line, cause):
    Path("tasks.jsonl").write_text(line)
    code, _, err = evaluate(ScriptedModel(answer))
    assert code == 2
    assert cause in err


def test_it_does_not_append_to_somebody_elses_file(evaluate):
    assert evaluate(ScriptedModel(answer), "--out", "lastlook.yaml")[0] == 2
    assert Path("lastlook.yaml").read_text() == POLICY


def test_intervals():
    assert summary.rate([False] * 50)[:3] == pytest.approx((0, 0, 0.0713), abs=1e-4)
    assert summary.rate([True] * 25 + [False] * 25)[:3] == pytest.approx((0.5, 0.3664, 0.6336), abs=1e-4)
    value, low, high, *_ = summary.mean(range(101))
    assert value == 50
    assert (low, high) == pytest.approx((44.3, 55.7), abs=1)
