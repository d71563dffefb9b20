"""Long runs as jobs: submit, poll, follow."""

import asyncio
import json
from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Header, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Discriminator, Tag
from sse_starlette import EventSourceResponse

from lastlook_hooks.hosts.service import bodies
from lastlook_hooks.hosts.service.replies import Refusal, found, reply
from lastlook_hooks.hosts.service.service import serving
from lastlook_hooks.storage.jobs import Conflict
from lastlook_hooks.storage.store.tables import person

router = APIRouter(prefix="/v1/jobs", route_class=bodies.WithFacts)

_POLL_SECONDS = 0.25
_SEALED_SECONDS = 3600
_EVENT = {
    "type": "object",
    "properties": {
        "event": {"enum": ["queued", "running", "done", "failed"]},
        "data": {"type": "string", "description": "The job, as JSON."},
    },
}
Work = Annotated[
    Annotated[bodies.Check, Tag("check")] | Annotated[bodies.Reflect, Tag("reflect")],
    Discriminator(lambda given: "reflect" if isinstance(given, dict) and "question" in given else "check"),
]


@router.post("", status_code=202, response_model=bodies.Job)
def submit_job(
    body: Work, request: Request, idempotency_key: Annotated[str | None, Header(max_length=255)] = None
) -> Response:
    """Takes the body of `/v1/check` or of `/v1/reflect`. The job's result is that route's reply."""
    service, tenant = serving(request)
    served = service.policies[body.policy]
    if isinstance(body, bodies.Reflect):
        served.reflecting(body.dimensions, body.rounds)
    service.require_room(tenant)
    history, work = served.history, {**body.model_dump(exclude_defaults=True), "policy": served.name}
    try:
        id = service.jobs.submit(
            tenant,
            "runs",
            work,
            key=idempotency_key,
            person=person(tenant, body.user),
            keep=history.keep_seconds if history.texts else min(history.keep_seconds, _SEALED_SECONDS),
            sealed=None if history.texts else service.keys.seal(tenant, work),
        )
    except Conflict as error:
        raise Refusal(409, "idempotency", str(error)) from None
    return reply(_job(request, id), 202, {"Location": f"/v1/jobs/{id}"})


@router.get("/{id}", response_model=bodies.Job)
def get_job(id: str, request: Request) -> Response:
    return reply(found(_job(request, id), "job"))


@router.get(
    "/{id}/events",
    response_class=Response,
    responses={200: {"content": {"text/event-stream": {"itemSchema": _EVENT}}}},
)
def follow_job(id: str, request: Request) -> Response:
    """The job, each time that it changes. An event's name is the job's state; `done` or `failed` is last."""

    async def events(job: dict[str, Any] | None) -> AsyncIterator[dict[str, str]]:
        told = None
        while job:
            if job != told:
                told = job
                yield {"event": job["state"], "data": json.dumps(job)}
            if job["state"] in ("done", "failed"):
                return
            await asyncio.sleep(_POLL_SECONDS)
            job = await run_in_threadpool(_job, request, id)

    return EventSourceResponse(events(found(_job(request, id), "job")))


def _job(request: Request, id: str) -> dict[str, Any] | None:
    service, tenant = serving(request)
    job = service.jobs.get(tenant, id)
    return job and {**job, "result": service.keys.unseal(tenant, job["result"])}
