"""OpenAI's chat completions, checked."""

import json
from functools import cache
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from lastlook import Gate, NotAccepted
from lastlook.host import ModelError, Speaker, adrive
from lastlook_hooks.hosts.frameworks import _chat
from lastlook_hooks.hosts.frameworks._turn import Turns
from lastlook_hooks.hosts.service import bodies
from lastlook_hooks.hosts.service.desk import Desk, Json
from lastlook_hooks.hosts.service.replies import Refusal, reply
from lastlook_hooks.hosts.service.service import serving

router = APIRouter(prefix="/v1", route_class=bodies.WithFacts)

_OURS = ("policy", "facts", "run_id")
_CALLERS_FAULT = (400, 404, 413, 422, 429)


class Chat(BaseModel):
    """OpenAI's request, with our `policy`, `facts` and `run_id` beside its fields."""

    model_config = ConfigDict(extra="allow")
    model: str = Field(min_length=1, description="Passed on. A policy's name stands for its writer's model.")
    messages: list[bodies.Message] = Field(min_length=1)
    stream: bool | None = None
    stream_options: dict[str, Any] | None = None
    modalities: list[str] | None = None
    user: bodies.Label | None = None
    policy: bodies.Label | None = None
    facts: bodies.Facts | None = None
    run_id: bodies.Label | None = None


@router.post("/chat/completions", responses={200: {"content": {"text/event-stream": {}}}})
async def chat_completions(body: Chat, request: Request) -> Response:
    """Tool calls pass through. An answer that is not accepted is a 422 with the code `not_accepted`."""
    service, tenant = serving(request)
    policy = body.policy or (body.model if body.model in service.policies else None)
    asked = {key: value for key, value in json.loads(await request.body()).items() if key not in _OURS}
    about = bodies.About.model_validate({key: getattr(body, key) for key in (*_OURS, "user", "messages")})
    with service.desk(tenant, policy) as desk:
        completion = await _complete(desk, asked, about)
    if body.stream:
        return Response("".join(_chat.events(completion, asked)), media_type="text/event-stream")
    return reply(completion)


async def _complete(desk: Desk, asked: Json, about: bodies.About) -> Json:
    turns, upstream = _relay(desk.served.gate)
    if asked["model"] == desk.served.name and desk.served.gate.models.writer:
        asked = {**asked, "model": upstream.name}

    def send(body: Json) -> Json:
        try:
            return upstream.forward(body)
        except ModelError as error:
            status = error.status if error.status and error.status in _CALLERS_FAULT else 502
            raise Refusal(status, "upstream", str(error)) from None

    try:
        outcome = await adrive(turns.take(_chat.turn(asked, send), desk.given(about)))
    except NotAccepted as held:
        saved = await desk.record(held.result, about)
        # Not the draft, nor findings that quote it: clients show an error's body to their users.
        told = {key: saved[key] for key in ("id", "status", "stop", "waiting")}
        message = f"the answer is {saved['status']} (stop: {saved['stop']}), and was held back"
        raise Refusal(422, "not_accepted", message, **told) from None
    completion = _chat.completion(outcome)
    if outcome.result:
        completion["lastlook"]["id"] = (await desk.record(outcome.result, about))["id"]
    return completion


@cache
def _relay(gate: Gate) -> tuple[Turns, Speaker]:
    """The endpoint is the writer's, or that of OPENAI_BASE_URL. A caller's own key never goes there."""
    turns = Turns(gate, lambda given: given["facts"], lambda given: given["context"])
    return turns, gate.models.writer or Speaker("upstream")
