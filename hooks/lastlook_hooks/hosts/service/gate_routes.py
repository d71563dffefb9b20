"""Checking a draft while the caller waits."""

from fastapi import APIRouter, Request, Response

from lastlook_hooks.hosts.service import bodies
from lastlook_hooks.hosts.service.replies import reply
from lastlook_hooks.hosts.service.service import serving

router = APIRouter(prefix="/v1", route_class=bodies.WithFacts)


@router.post("/brief", response_model=bodies.Brief)
async def brief(body: bodies.Task, request: Request) -> Response:
    """What to tell your writer, after the user's words, so that its first draft passes."""
    service, tenant = serving(request)
    with service.desk(tenant, body.policy) as desk:
        return reply(await desk.brief(body))


@router.post("/check", response_model=bodies.Result)
async def check(body: bodies.Check, request: Request) -> Response:
    """One look at a draft. A failed draft is a 200 too."""
    service, tenant = serving(request)
    with service.desk(tenant, body.policy) as desk:
        return reply(await desk.check(body))


@router.post("/before-final-answer", response_model=bodies.Step)
async def before_final_answer(body: bodies.Check, request: Request) -> Response:
    """One step of a loop that you own. On `revise`, call again with the new draft and the same `run_id`."""
    service, tenant = serving(request)
    with service.desk(tenant, body.policy) as desk:
        return reply(await desk.before_final_answer(body))


@router.post("/reflect", response_model=bodies.Reflection)
async def reflect(body: bodies.Reflect, request: Request) -> Response:
    """Write, check and revise an answer to a question, from retrieved documents."""
    service, tenant = serving(request)
    with service.desk(tenant, body.policy) as desk:
        return reply(await desk.reflect(body))
