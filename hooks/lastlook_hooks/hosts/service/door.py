"""What every request passes first: who sent it and from where, and whether it is within the limits."""

import asyncio
import ipaddress
import logging
import time
from collections.abc import Callable

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as NoConnection
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lastlook import BadInput
from lastlook.host import describe
from lastlook_hooks.hosts.service import pages
from lastlook_hooks.hosts.service.keys import Keys
from lastlook_hooks.hosts.service.replies import Refusal
from lastlook_hooks.hosts.service.setup import Limits, Rates
from lastlook_hooks.plugins import DEFAULT_TENANT

Count = Callable[[str, str, int, float], object]
"""Is told each request's tenant, route, status and seconds."""
_log = logging.getLogger("lastlook")
_OPEN = ("/healthz", "/openapi.json")
_UNPACED_BYTES, _BYTES_A_SECOND = 100_000, 1_000_000
"""Parsing and storing a large body holds up its worker, so each tenant's come in at a measured pace."""


def install(app: FastAPI, keys: Keys, limits: Limits, rates: Rates, count: Count = lambda *_: None) -> None:
    async def refuse(request: Request, error: Exception) -> Response:
        return _answer(request.scope, error)

    for kind in (RequestValidationError, HTTPException):
        app.add_exception_handler(kind, refuse)
    app.add_middleware(_Door, keys=keys, limits=limits, rates=rates, count=count)


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False


class _Door:
    def __init__(self, app: ASGIApp, keys: Keys, limits: Limits, rates: Rates, count: Count) -> None:
        self._app, self._keys, self._limits, self._rates, self._count = app, keys, limits, rates, count
        self._inside: dict[str, int] = {}
        self._busy_until = dict.fromkeys(keys.tenants if keys.tenants[1:] else (), 0.0)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        start, status = time.monotonic(), 0

        async def noting(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._admit(scope, receive, noting)
        except Exception as error:
            response = _answer(scope, error)
            if not status:
                await response(scope, receive, noting)
        finally:
            route = getattr(scope.get("route"), "path", "")
            self._count(scope.get("tenant") or "", route, status, time.monotonic() - start)

    async def _admit(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers, path = Headers(scope=scope), scope["path"]
        page = pages.is_page(path)  # these have a login of their own
        if page or not self._keys:
            self._refuse_other_sites(scope["method"], headers, page)
        scheme, _, key = headers.get("authorization", "").partition(" ")
        bearer = key.strip() if scheme.lower() == "bearer" else ""
        tenant = self._keys.tenant(bearer) if self._keys else DEFAULT_TENANT
        who = tenant or f"address {(scope.get('client') or ('',))[0]}"
        scope["tenant"] = tenant
        if path != "/healthz" and self._rates.count(who) > self._limits.rate:
            raise Refusal(429, "rate", f"the limit is {self._limits.rate:,} requests a second")
        if not (tenant or page or path in _OPEN):
            raise Refusal(401, "no_key", "send a valid key as 'Authorization: Bearer KEY'")
        self._weigh(int(headers.get("content-length", 0)))
        if (inside := self._inside.get(who, 0)) >= self._limits.at_once:
            raise Refusal(429, "at_once", f"the limit is {self._limits.at_once} requests at once")

        self._inside[who] = inside + 1
        try:
            await self._app(scope, self._weighed(receive, who), send)
        finally:
            if left := self._inside.pop(who) - 1:
                self._inside[who] = left

    def _refuse_other_sites(self, method: str, headers: Headers, page: bool) -> None:
        """A browser adds cookies, and reaches loopback, for any site that its user has open."""
        host = headers.get("host", "")
        name = host.rpartition(":")[0] if ":" in host.rpartition("]")[2] else host
        if not (self._keys or is_loopback(name)):
            raise Refusal(403, "host", "with no keys set, this service answers to localhost only")
        if method in ("GET", "HEAD"):
            return
        site, origin = headers.get("sec-fetch-site"), headers.get("origin")
        own = site == "same-origin" if site else origin.partition("://")[2] == host if origin else not page
        if not own:
            raise Refusal(403, "cross_site", "this request did not come from the service's own page")

    def _weighed(self, receive: Receive, who: str) -> Receive:
        size = 0

        async def counting() -> Message:
            nonlocal size
            message = await receive()
            size += (more := len(message.get("body", b"")))
            self._weigh(size)
            if more and size > _UNPACED_BYTES and who in self._busy_until:
                now = time.monotonic()
                self._busy_until[who] = max(now, self._busy_until[who]) + more / _BYTES_A_SECOND
                await asyncio.sleep(self._busy_until[who] - now)
            return message

        return counting

    def _weigh(self, size: int) -> None:
        if size > self._limits.body_bytes:
            # FastAPI turns any other error that comes of reading a body into a 400.
            raise HTTPException(413, f"the body is too large: the limit is {self._limits.body_bytes:,} bytes")


def _answer(scope: Scope, error: Exception) -> Response:
    refused = refusal(error)
    response = pages.problem(refused) if pages.is_page(scope["path"]) else refused.reply()
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def refusal(error: Exception) -> Refusal:
    """What a caller is told of an error."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, BadInput):
        return Refusal(422, "bad_input", str(error))
    if isinstance(error, RequestValidationError):
        if isinstance(error.body, bytes):
            return Refusal(
                422, "bad_input", "the body must be JSON, sent with 'Content-Type: application/json'"
            )
        # Without the values, which may be megabytes, or a key in the wrong place.
        places = ((".".join(map(str, each["loc"]))[:200], each["msg"]) for each in error.errors()[:5])
        return Refusal(422, "bad_input", "; ".join(f"{place}: {problem}" for place, problem in places))
    if isinstance(error, HTTPException):
        return Refusal(error.status_code, "bad_input" if error.status_code == 422 else "http", error.detail)
    if isinstance(error, OperationalError | NoConnection):
        _log.error("the store is out of reach: %s", describe(getattr(error, "orig", error)))
        return Refusal(503, "store", "the store is out of reach")
    _log.error("a request failed", exc_info=error)
    return Refusal(500, "internal", "the request failed; the service's log says why")
