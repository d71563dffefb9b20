"""The routes, put together behind the door."""

import asyncio
import gc
import logging
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST

from lastlook.host import describe
from lastlook_hooks.hosts.service import (
    bodies,
    door,
    gate_routes,
    job_routes,
    lesson_routes,
    memory_routes,
    page_routes,
    proxy_routes,
    retrospective_routes,
    run_routes,
)
from lastlook_hooks.hosts.service.checker import end_with_parent
from lastlook_hooks.hosts.service.replies import Refusal, reply
from lastlook_hooks.hosts.service.service import Service, serving
from lastlook_hooks.hosts.service.setup import Setup

_log = logging.getLogger("lastlook")
_PROBE_SECONDS = 3
# The runs' come last: erasing a user takes any path below /v1/users, since a name may hold a slash.
_ROUTES = (
    gate_routes,
    proxy_routes,
    job_routes,
    memory_routes,
    lesson_routes,
    retrospective_routes,
    run_routes,
)


def worker(setup: Setup) -> FastAPI:
    """The application of one of several processes."""
    end_with_parent()
    return build(Service(setup))


def build(service: Service) -> FastAPI:
    app = FastAPI(
        title="lastlook",
        version=version("lastlook"),
        docs_url=None,  # these pages load scripts from other hosts
        redoc_url=None,
        responses={"4XX": {"model": bodies.Error}},
        generate_unique_id_function=lambda route: route.name,
        lifespan=service.running,
    )
    app.state.service = service
    for module in _ROUTES:
        app.include_router(module.router)
    page_routes.mount(app, service.reviews)
    probe: asyncio.Task[None] | None = None

    @app.get("/healthz", openapi_extra={"security": []})
    async def health() -> Response:
        """200 while a draft can be checked and stored, and else 503. It needs no key."""
        nonlocal probe
        if probe is None or probe.done():  # one at a time, however many ask
            probe = asyncio.create_task(asyncio.to_thread(service.probe))
        try:
            await asyncio.wait_for(asyncio.shield(probe), _PROBE_SECONDS)
        except Exception as error:
            _log.error("not healthy: %s", describe(getattr(error, "orig", error)))
            raise Refusal(503, "unhealthy", "drafts cannot be checked and stored; the log says why") from None
        return reply({"status": "ok"})

    @app.get("/metrics", response_class=PlainTextResponse)
    def metrics(request: Request) -> Response:
        """Of the key's tenant alone."""
        return Response(service.metrics.text(serving(request)[1]), media_type=CONTENT_TYPE_LATEST)

    door.install(app, service.keys, service.setup.limits, service.setup.rates, service.metrics.request)
    document: dict[str, Any] = app.openapi()
    document["components"]["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
    document["security"] = [{"key": []}] if service.keys else []
    gc.freeze()  # all that was loaded stays, and need not be searched for garbage
    gc.set_threshold(20_000)
    return app
