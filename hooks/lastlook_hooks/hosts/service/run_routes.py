"""The history, and decisions on it."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse

from lastlook import BadInput
from lastlook_hooks.hosts.service import bodies
from lastlook_hooks.hosts.service.replies import found, reply
from lastlook_hooks.hosts.service.service import serving
from lastlook_hooks.plugins.history.exports import export
from lastlook_hooks.plugins.history.runs import Search
from lastlook_hooks.storage.store.listing import latest

router = APIRouter(prefix="/v1")


@router.get("/runs", response_model=list[bodies.Listed])
def list_runs(request: Request, search: Annotated[Search, Query()]) -> Response:
    """Each in brief, the newest first. `/v1/runs/{id}` has the texts."""
    service, tenant = serving(request)
    return reply(service.runs.find(tenant, search))


@router.get("/runs/{id}", response_model=bodies.Run)
def get_run(id: str, request: Request) -> Response:
    """`decision` is null until a person has approved or rejected it."""
    service, tenant = serving(request)
    return reply(found(service.runs.get(tenant, id), "run"))


@router.delete("/runs/{id}")
def delete_run(id: str, request: Request) -> Response:
    service, tenant = serving(request)
    return reply({"deleted": bool(found(service.runs.delete(tenant, id) or None, "run"))})


@router.delete("/users/{user:path}")
def erase_user(user: str, request: Request) -> Response:
    """Deletes the user's runs, loops, jobs, retrospectives, lessons and memory, and gives their counts."""
    service, tenant = serving(request)
    return reply({"deleted": service.store.erase(tenant, user)})


@router.post("/runs/{id}/decision", response_model=bodies.Run)
async def decide_run(id: str, body: bodies.Decision, request: Request) -> Response:
    """`edit` checks a new text. `approve` and `reject` are about the last text checked, and are final."""
    service, tenant = serving(request)
    run = await service.reviews.undecided(tenant, id, body.version)
    if body.action == "edit":
        if body.text is None:
            raise BadInput("an edit needs 'text'")
        return reply(await service.reviews.edit(run, body.text, body.by, body.note))
    if body.text not in (None, latest(run)["text"]):
        raise BadInput("this text has not been checked: send it with the action 'edit' first")
    return reply(await service.reviews.decide(run, body.action, body.by, body.note))


@router.get(
    "/exports/{kind}",
    response_class=StreamingResponse,
    responses={200: {"content": {"application/jsonl": {}}}},
)
def export_runs(kind: Literal["tasks", "pairs"], request: Request) -> Response:
    """Tasks for `lastlook eval`, or pairs of rejected and accepted drafts."""
    service, tenant = serving(request)
    headers = {
        "Content-Disposition": f"attachment; filename={kind}.jsonl",
        "X-Content-Type-Options": "nosniff",
    }
    return StreamingResponse(export(kind, service.runs.since(tenant)), 200, headers, "application/jsonl")
