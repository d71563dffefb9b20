"""CrewAI: the gate as a task's last guardrail. CrewAI owns the loop."""

from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from lastlook import Gate, NotAccepted
from lastlook.host import drive
from lastlook_hooks._extras import extra
from lastlook_hooks.hosts._unfinished import Unfinished
from lastlook_hooks.hosts.frameworks._given import Given, circumstances
from lastlook_hooks.hosts.frameworks._structured import as_text, with_text

with extra("crewai"):
    from crewai import Task, TaskOutput
    from crewai.context import get_current_task_id
    from crewai.utilities.converter import convert_to_model

__all__ = ["checked"]


def checked(task: Task, gate: Gate, *, facts: Given = None, context: Given = None) -> Task:
    """Add the gate to a task, and return the task. Its output is accepted, or the crew raises NotAccepted.

    A function for `facts` or `context` is given the `TaskOutput`, with the task's filled-in `description`.
    """
    unfinished = Unfinished()

    def lastlook(output: TaskOutput) -> tuple[bool, Any]:
        if (answer := _answer(task, output)) is None:
            return False, "The answer is not in the required format."
        execution, given = _Execution(get_current_task_id()), drive(circumstances(facts, context, output))
        earlier = unfinished.attempts(execution)
        said = [message for message in output.messages if message.get("role") in ("system", "tool")]
        asked = {"role": "user", "content": output.description}
        messages = sorted(
            [asked, *said], key=lambda message: ("system", "user", "tool").index(message["role"])
        )
        result = gate.check(as_text(answer), task=messages, earlier=earlier, **given)
        if result.accepted:
            return True, _holding(output, with_text(answer, result.answer))
        if result.step != "revise":
            raise NotAccepted(replace(result, stop=result.step))
        unfinished.keep(execution, result)
        return False, result.feedback

    # Last, since the guardrails before one do not see the drafts that it asks for.
    others = task.guardrails or task.guardrail or []
    others = others if isinstance(others, list | tuple) else [others]
    if any(getattr(other, "__code__", None) is lastlook.__code__ for other in others):
        raise TypeError("this task is already checked: put all its verifiers in one gate")
    task.guardrails = [*others, lastlook]
    task.ensure_guardrails_is_list_of_callables()  # type: ignore[operator,unused-ignore]
    task.guardrail_max_retries = max(task.guardrail_max_retries, gate.rules.max_revisions)
    # A function gives its facts only once there is an output, so then the brief is made without them.
    if brief := gate.brief(task.description, facts=None if callable(facts) else facts):
        task.expected_output += f"\n\n{brief}"
    return task


def _answer(task: Task, output: TaskOutput) -> object:
    """The text, or the structure if there is to be one: left to CrewAI, a model makes it after the check."""
    if not (task.output_pydantic or task.output_json):
        return output.raw
    forms = task.output_pydantic, task.output_json, task.agent, task.converter_cls
    structure = output.pydantic or output.json_dict or convert_to_model(output.raw, *forms)
    return structure if isinstance(structure, BaseModel | dict) else None


def _holding(output: TaskOutput, answer: object) -> TaskOutput:
    """The output with this answer in each of its forms, and no earlier draft in its transcript."""
    text = as_text(answer)
    forms = {
        "raw": text,
        "pydantic": answer if isinstance(answer, BaseModel) else None,
        "json_dict": answer if isinstance(answer, dict) else None,
        "messages": [{"role": "assistant", "content": text}],
    }
    return output.model_copy(update=forms)


class _Execution:
    """A task keeps its id from one kickoff to the next, but each execution makes its own string of it."""

    def __init__(self, task_id: str | None) -> None:
        self._task_id = task_id

    def __hash__(self) -> int:
        return id(self._task_id)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Execution) and other._task_id is self._task_id
