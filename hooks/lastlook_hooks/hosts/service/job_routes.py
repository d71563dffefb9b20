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

router = APIRouter(prefix="/v1/jobs")

_POLL_SECONDS = 0.25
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
    work = {**body.model_dump(exclude_defaults=True), "policy": served.name}
    try:
        id = service.jobs.submit(tenant, "runs", work, idempotency_key)
    except Conflict as error:
        raise Refusal(409, "idempotency", str(error)) from None
    return reply(service.jobs.get(tenant, id), 202, {"Location": f"/v1/jobs/{id}"})


@router.get("/{id}", response_model=bodies.Job)
def get_job(id: str, request: Request) -> Response:
    service, tenant = serving(request)
    return reply(found(service.jobs.get(tenant, id), "job"))


@router.get("/{id}/events", response_class=EventSourceResponse)
def follow_job(id: str, request: Request) -> Response:
    """The job, each time that it changes. An event's name is the job's state; `done` or `failed` is last."""
    service, tenant = serving(request)

    async def events(job: dict[str, Any] | None) -> AsyncIterator[dict[str, str]]:
        told = None
        while job:
            if job != told:
                told = job
                yield {"event": job["state"], "data": json.dumps(job)}
            if job["state"] in ("done", "failed"):
                return
            await asyncio.sleep(_POLL_SECONDS)
            job = await run_in_threadpool(service.jobs.get, tenant, id)

    return EventSourceResponse(events(found(service.jobs.get(tenant, id), "job")))
