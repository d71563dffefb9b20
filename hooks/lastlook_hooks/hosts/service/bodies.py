"""What callers send, and the shape of what they get."""

import ast
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Annotated, Any, Literal, TypeVar

from fastapi import HTTPException, Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from lastlook.host import Status, Stop, parse_json, text_of
from lastlook_hooks.storage.store import exact
from lastlook_hooks.storage.store.listing import Ending

_Value = TypeVar("_Value")


class _Exact(Request):
    async def json(self) -> Any:
        try:
            return exact.loads((await self.body()).decode("utf-8-sig"), "the body")
        except (ValueError, RecursionError) as error:
            raise HTTPException(422, str(error)) from None


class WithFacts(APIRoute):
    """A route whose body may repeat no key, and whose facts keep every digit."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def exactly(request: Request) -> Response:
            return await handle(_Exact(request.scope, request.receive))

        return exactly


def _facts(given: Any) -> Any:
    return parse_json(given, "this text") if isinstance(given, str) else given


def _decoded(given: Any) -> Any:
    if not isinstance(given, str):
        return given
    try:
        return exact.loads(given, "this text")
    except ValueError:
        # Dify turns a variable into text with Python's `repr`.
        with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            return ast.literal_eval(given)
        raise


def _listed(given: Any) -> Any:
    plain = isinstance(given, str) and not given.lstrip().startswith("[")
    return [word.strip() for word in given.split(",") if word.strip()] if plain else _decoded(given)


OrJson = Annotated[_Value, BeforeValidator(_decoded)]
"""Dify sends a list or an object as text."""
Facts = Annotated[dict[str, Any], BeforeValidator(_facts)]
Label = Annotated[str, Field(max_length=200, coerce_numbers_to_str=True)]
_Dimension = Annotated[str, Field(max_length=500, pattern=r"\S")]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """Dify sends a field that was left empty as empty text."""
        if not isinstance(given, dict):
            return given
        return {key: value for key, value in given.items() if key == "text" or value not in (None, "")}


class Message(BaseModel):
    """In OpenAI's form."""

    model_config = ConfigDict(extra="allow")
    role: str
    content: str | list[dict[str, Any]] | None = None
    tool_calls: list[dict[str, Any]] | None = None


class About(Body):
    policy: Label | None = Field(None, description="A policy file's stem. Needed if there are several.")
    facts: Facts = Field({}, description="From your system of record, never from a model.")
    messages: OrJson[list[Message]] = Field([], description="The conversation, with tool calls and results.")
    user: Label | None = Field(None, description="The end user, for the history and for plugins.")
    run_id: Label | None = Field(None, description="Your name for the run.")

    def asked(self) -> str:
        """What the draft answers."""
        return next((text_of(one.content) for one in reversed(self.messages) if one.role == "user"), "")

    def conversation(self) -> list[dict[str, Any]]:
        """The messages, and after them the task, unless it is the user's last message already."""
        said = [message.model_dump(exclude_unset=True) for message in self.messages]
        whole = said and self.asked() == About.asked(self)
        return said if whole else [*said, {"role": "user", "content": self.asked()}]


class Task(About):
    task: str = Field("", description="What the draft answers.")

    def asked(self) -> str:
        return self.task or super().asked()


class Check(Task):
    text: str = Field(description="The draft.")


class Document(BaseModel):
    content: str
    source: str | None = None
    score: float | None = Field(None, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _from_a_retriever(cls, given: Any) -> Any:
        """Bare text, or an item of Dify's knowledge retrieval."""
        match given:
            case str():
                return {"content": given}
            case {"metadata": dict(metadata)}:
                return {"source": given.get("title"), "score": metadata.get("score"), **given}
        return given


class Reflect(About):
    question: str
    documents: OrJson[list[Document]] = Field([], description="The retrieved passages, in the order cited.")
    draft: str | None = Field(None, description="A first draft. Without one, the policy's writer writes it.")
    dimensions: Annotated[list[_Dimension], BeforeValidator(_listed)] = Field(
        [], max_length=20, description="Default criteria or your own, for the critic, besides the policy's."
    )
    rounds: int | None = Field(None, ge=0, description="The most revisions. The policy's cap still holds.")

    def asked(self) -> str:
        return self.question


class Decision(Body):
    action: Literal["approve", "reject", "edit"]
    text: str | None = Field(None, description="For `edit`: the text to check.")
    note: str = Field("", max_length=10_000)
    by: Label = ""
    version: int | None = Field(None, description="The run's `version` as you saw it. A later one gives 409.")


class _Reply(BaseModel):
    model_config = ConfigDict(extra="allow")


class Finding(_Reply):
    verifier: str
    message: str


class Brief(_Reply):
    text: str


class Result(_Reply):
    id: str | None = Field(description="The run in the history; null if it could not be stored.")
    status: Status
    stop: Stop
    accepted: bool
    action: Literal["send", "revise", "hold"]
    text: str = Field(description="The draft, accepted or not.")
    feedback: str
    findings: list[Finding]
    proved: list[tuple[int, int]] = Field(description="Spans of `text`, in code points, that are right.")
    open: list[tuple[int, int]] = Field(description="Spans that no verifier could decide.")
    score: float | None
    waiting: bool = Field(description="Whether it waits for a person.")


class Step(Result):
    run_id: str
    instruction: str = Field(description="On `revise`, the whole message for your writer.")


class Reflection(Result):
    first_draft: str
    findings: list[Finding] = Field(description="Of all the attempts, each with its `attempt`'s index.")
    answer: str | None = Field(description="Null unless the text was accepted.")


class Job(_Reply):
    id: str
    state: Literal["queued", "running", "done", "failed"]
    progress: list[str]
    result: dict[str, Any] | None
    error: str | None


class Listed(_Reply):
    id: str
    status: Status
    waiting: bool
    ending: Ending
    version: int
    summary: dict[str, str]


class Run(Listed):
    result: dict[str, Any]
    decision: dict[str, Any] | None


class Error(_Reply):
    error: dict[str, Any]
