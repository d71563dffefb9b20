"""The routes, put together behind the door."""

from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse, RedirectResponse
from prometheus_client import CONTENT_TYPE_LATEST
from starlette.exceptions import HTTPException

from lastlook import BadInput
from lastlook_hooks.hosts.service import (
    bodies,
    gate_routes,
    job_routes,
    lesson_routes,
    memory_routes,
    page_routes,
    proxy_routes,
    retrospective_routes,
    run_routes,
)
from lastlook_hooks.hosts.service.door import PAGES, Door
from lastlook_hooks.hosts.service.replies import Refusal, reply
from lastlook_hooks.hosts.service.service import Service
from lastlook_hooks.storage.store import sa

_ROUTES = (
    gate_routes,
    proxy_routes,
    job_routes,
    run_routes,
    memory_routes,
    lesson_routes,
    retrospective_routes,
    page_routes,
)


def build(service: Service) -> FastAPI:
    app = FastAPI(
        title="lastlook",
        version=version("lastlook"),
        docs_url=None,  # these pages load scripts from other hosts
        redoc_url=None,
        responses={"4XX": {"model": bodies.Error}},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.service = service
    for module in _ROUTES:
        app.include_router(module.router)

    @app.get("/", include_in_schema=False)
    async def home() -> Response:
        return RedirectResponse(PAGES)

    @app.get("/healthz", openapi_extra={"security": []})
    def health() -> Response:
        """200 while the store answers. It needs no key."""
        with service.store.engine.connect() as connection:
            connection.execute(sa.select(1))
        return reply({"status": "ok"})

    @app.get("/metrics", response_class=PlainTextResponse)
    def metrics() -> Response:
        return Response(service.metrics.text(), media_type=CONTENT_TYPE_LATEST)

    for kind in (BadInput, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(Door, service.keys, service.limits, service.metrics)
    document: dict[str, Any] = app.openapi()
    document["components"]["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
    document["security"] = [{"key": []}] if service.keys else []
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        response = Refusal(error.status_code, "http", error.detail).reply()
        response.headers.update(error.headers or {})
        return response
    message = str(error)
    if isinstance(error, RequestValidationError):
        # Without the values, which may be megabytes, or a key in the wrong place.
        places = ((".".join(map(str, each["loc"]))[:200], each["msg"]) for each in error.errors()[:5])
        message = "; ".join(f"{place}: {problem}" for place, problem in places)
        if isinstance(error.body, bytes):
            message = "the body must be JSON, sent with 'Content-Type: application/json'"
    return Refusal(422, "bad_input", message).reply()
