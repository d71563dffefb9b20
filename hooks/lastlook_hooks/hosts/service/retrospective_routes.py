"""Retrospectives, and the report."""

import time
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from lastlook_hooks.apps import report
from lastlook_hooks.hosts.service import bodies
from lastlook_hooks.hosts.service.replies import found, reply
from lastlook_hooks.hosts.service.service import serving
from lastlook_hooks.plugins.retrospective import exchanges
from lastlook_hooks.plugins.retrospective.records import Records
from lastlook_hooks.storage.store.tables import person

router = APIRouter(prefix="/v1", route_class=bodies.WithFacts)

_MOST = 1000


class Exchange(bodies.Body, exchanges.Exchange):
    facts: bodies.Facts = Field(default_factory=dict, description="From your system of record.")
    messages: bodies.OrJson[list[dict[str, Any]]] = Field([], description="The whole chat, with tool calls.")
    policy: bodies.Label | None = None


@router.post("/retrospectives", status_code=202)
def submit_retrospective(
    body: Exchange | Annotated[list[Exchange], Field(max_length=_MOST)], request: Request
) -> Response:
    """One exchange, or a list. Each gets its retrospective's `id`, and a `job` unless it is done."""
    service, tenant = serving(request)
    given = body if isinstance(body, list) else [body]
    policies = [service.policies[one.policy] for one in given]
    for served in policies:
        served.learners["retrospective"]._model(served.learners["retrospective"]._strong)
    service.require_room(tenant, len(given))
    records, replies = Records(service.store, tenant), []
    for one, served in zip(given, policies, strict=True):
        work, who = one.model_dump(exclude={"policy"}) | {"at": time.time()}, person(tenant, one.user)
        job = None if records.get(one.id) else service.submit(tenant, served.name, "retrospective", work, who)
        replies.append({"id": one.id, "job": job})
    return reply(replies if isinstance(body, list) else replies[0], 202)


@router.get("/retrospectives")
def list_retrospectives(
    request: Request,
    before: Annotated[float | None, Query(description="The last page's last `created`.")] = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> Response:
    """Newest first."""
    service, tenant = serving(request)
    return reply(list(Records(service.store, tenant).newest(before=before, limit=limit)))


@router.get("/retrospectives/{id}")
def get_retrospective(id: str, request: Request) -> Response:
    """404 until its job is done."""
    service, tenant = serving(request)
    return reply(found(Records(service.store, tenant).get(id), "retrospective"))


@router.get(
    "/report", response_class=Response, responses={200: {"content": {"text/markdown": {}, "text/html": {}}}}
)
def get_report(
    request: Request,
    days: Annotated[int, Query(ge=1, le=366)] = 7,
    format: Literal["markdown", "html"] = "markdown",
) -> Response:
    service, tenant = serving(request)
    week = report.gather(service.runs, service.store, tenant, days)
    text = report.html(week) if format == "html" else report.markdown(week)
    safe = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
    headers = {"Content-Security-Policy": safe, "X-Content-Type-Options": "nosniff"}
    return Response(text.encode(errors="replace"), headers=headers, media_type=f"text/{format}")
