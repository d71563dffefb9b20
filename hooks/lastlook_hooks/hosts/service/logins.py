"""Who is looking at the review page. The browser holds a random token, and the store its digest."""

import hashlib
import secrets
import time
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, Form, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field

from lastlook_hooks.hosts.service import pages
from lastlook_hooks.hosts.service.decisions import Reviews
from lastlook_hooks.plugins import DEFAULT_TENANT
from lastlook_hooks.storage.store.tables import logins

router = APIRouter()

_COOKIE = "lastlook"
_SECONDS = 12 * 3600


class Reviewer(NamedTuple):
    tenant: str
    name: str
    logged_in: bool


class Login(BaseModel):
    key: str = ""
    name: str = Field("", max_length=200)
    # What the person was doing when the login was asked for.
    next: str = Field(pages.ROOT, pattern=f"^{pages.ROOT}([/?]|$)")
    action: str | None = None
    version: str | None = None
    text: str | None = None
    note: str | None = None


def reviewer(request: Request) -> Reviewer | None:
    reviews, token = _reviews(request), request.cookies.get(_COOKIE, "")
    if not reviews.keys:
        return Reviewer(DEFAULT_TENANT, reviews.reviewer, False)
    query = logins.select().where(logins.c.digest == _digest(token), logins.c.expires > time.time())
    with reviews.store.engine.connect() as connection:
        row = connection.execute(query).first()
    tenant = row and reviews.keys.tenant_of_login(row.proof, token)
    return Reviewer(tenant, row.name, True) if row and tenant else None


Who = Annotated[Reviewer | None, Depends(reviewer)]


def form(login: Login, status: int = 200, problem: str = "") -> Response:
    carried = login.model_dump(exclude={"key", "name"}, exclude_none=True)
    return pages.render("login", status, carried=carried, name=login.name, problem=problem)


@router.get("/login")
def ask(request: Request, next: str = pages.ROOT) -> Response:
    if not _reviews(request).keys:
        return RedirectResponse(pages.ROOT, 303)
    return form(Login.model_construct(next=next))


@router.post("/login")
def log_in(request: Request, login: Annotated[Login, Form()]) -> Response:
    reviews, key, token = _reviews(request), login.key.strip(), secrets.token_urlsafe(32)
    if reviews.keys.tenant(key) is None:
        return form(login, 401, "That is not one of this service's keys.")
    row = {"digest": _digest(token), "proof": reviews.keys.proof(key, token), "name": login.name.strip()}
    with reviews.store.engine.begin() as connection:
        connection.execute(logins.insert().values(**row, expires=time.time() + _SECONDS))
    response = RedirectResponse(login.next, 307 if login.action else 303)  # 307 sends the form on
    secure = request.headers.get("origin", "").startswith("https:")
    response.set_cookie(_COOKIE, token, _SECONDS, path=pages.ROOT, secure=secure, httponly=True)
    return response


@router.post("/logout")
def log_out(request: Request) -> Response:
    with _reviews(request).store.engine.begin() as connection:
        connection.execute(logins.delete().filter_by(digest=_digest(request.cookies.get(_COOKIE, ""))))
    response = RedirectResponse(f"{pages.ROOT}/login", 303)
    response.delete_cookie(_COOKIE, path=pages.ROOT)
    return response


def _reviews(request: Request) -> Reviews:
    return request.app.state.reviews  # type: ignore[no-any-return]


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
