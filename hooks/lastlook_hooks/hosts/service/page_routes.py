"""The review page: finding a run, reading it, and deciding on it."""

from contextlib import suppress
from datetime import UTC, date, datetime, time, tzinfo
from typing import Annotated, Any, Literal, get_args
from urllib.parse import quote
from zoneinfo import ZoneInfo

from fastapi import APIRouter, FastAPI, Form, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, RedirectResponse
from pydantic import BaseModel, Field

from lastlook.host import Status
from lastlook_hooks.apps import report
from lastlook_hooks.hosts.service import bodies, door, logins, pages, views
from lastlook_hooks.hosts.service.decisions import Overtaken, Reviews
from lastlook_hooks.hosts.service.logins import Reviewer, Who
from lastlook_hooks.hosts.service.replies import found
from lastlook_hooks.plugins.history.runs import Row, Search
from lastlook_hooks.storage.store.listing import ENDINGS, Ending, latest

_router = APIRouter()
_OVERTAKEN = (
    "Someone else has changed this run since you opened it, so nothing was done. This is how it is now."
)


class Filter(bodies.Body, extra="ignore"):
    all: bool = False
    q: str = Field("", max_length=200)
    status: Status | None = None
    ending: Ending | None = None
    first: date | None = None
    last: date | None = None
    zone: str = ""
    before: float | None = None
    decided: str | None = None
    """The run on which the person has just decided."""

    def search(self) -> Search:
        zone: tzinfo = UTC
        with suppress(LookupError, ValueError, OSError):
            zone = ZoneInfo(self.zone)
        since = datetime.combine(self.first, time.min, zone).timestamp() if self.first else None
        end = datetime.combine(self.last, time.max, zone).timestamp() if self.last else None
        asked = self.model_dump(include={"q", "status", "ending"})
        return Search(**asked, waiting=None if self.all else True, since=since, before=self.before or end)


class Typed(BaseModel):
    action: Literal["approve", "override", "reject", "edit"]
    version: int
    text: str = ""
    note: str = ""


def mount(app: FastAPI, reviews: Reviews) -> None:
    app.state.reviews = reviews
    for router in (logins.router, _router):
        app.include_router(router, prefix=pages.ROOT, include_in_schema=False)
    app.get("/", include_in_schema=False)(lambda: _to(""))


@_router.get("")
def queue(request: Request, who: Who, filter: Annotated[Filter, Query()]) -> Response:
    if not who:
        return _to_login(request)
    runs, search = request.app.state.reviews.runs, filter.search()
    listed, older = runs.find(who.tenant, search), None
    if len(listed) == search.limit:
        older = filter.model_dump(exclude={"decided"}, exclude_defaults=True) | {
            "before": listed[-1]["created"]
        }
    news = ""
    if filter.decided and (run := runs.get(who.tenant, filter.decided)) and run["decision"]:
        news = f"{run['summary']['customer'] or 'Run ' + run['id'][:8]}: {ENDINGS[run['ending']]}."
    shown = {"runs": listed, "older": older, "waiting": runs.count_waiting(who.tenant), "news": news}
    return pages.render("queue", who=who, filter=filter, statuses={s: s for s in get_args(Status)}, **shown)


@_router.get("/report")
def week(request: Request, who: Who, days: Annotated[int, Query(ge=1, le=366)] = 7) -> Response:
    if not who:
        return _to_login(request)
    reviews = request.app.state.reviews
    gathered = report.gather(reviews.runs, reviews.store, who.tenant, days)
    return pages.render(
        "report", who=who, days=days, sections=gathered.sections(), plot=report.plot(gathered)
    )


@_router.get("/runs/{id}")
def show(id: str, request: Request, who: Who, checked: int | None = None) -> Response:
    if not who:
        return _to_login(request)
    run = found(request.app.state.reviews.runs.get(who.tenant, id), "run")
    news = f"Your text was checked and saved, and is {latest(run)['status']}. It is not approved yet."
    return _run_page(run, who, news=news if checked == run["version"] else "")


@_router.post("/runs/{id}")
async def act(id: str, request: Request, who: Who, typed: Annotated[Typed, Form()]) -> Response:
    """Whatever goes wrong, the reply holds what the person typed."""
    if not who:
        carried = {name: str(value) for name, value in typed}
        return logins.form(logins.Login(next=request.url.path, **carried), 401)
    reviews: Reviews = request.app.state.reviews
    try:
        return await _act(reviews, who, id, typed)
    except Exception as error:
        refusal, overtaken = door.refusal(error), isinstance(error, Overtaken)
    with suppress(Exception):
        run = found(await run_in_threadpool(reviews.runs.get, who.tenant, id), "run")
        # Back in the form, her text would overwrite her colleague's at the next click.
        kept = {"unsaved": typed, "problem": _OVERTAKEN} if overtaken else {"text": typed.text}
        shown = {"problem": str(refusal), "note": typed.note, **kept}
        return await run_in_threadpool(_run_page, run, who, refusal.status, **shown)
    return pages.problem(refusal, typed)


@_router.get("/{file}")
def asset(file: str) -> Response:
    return FileResponse(pages.FOLDER / found(file if file in ("style.css", "times.js") else None, "page"))


async def _act(reviews: Reviews, who: Reviewer, id: str, typed: Typed) -> Response:
    run = await reviews.undecided(who.tenant, id, typed.version)
    text, note, checked = _as_typed(typed.text), _as_typed(typed.note).strip(), latest(run)["text"]
    changed = text != _as_typed(checked)
    if typed.action == "edit" or (changed and typed.action != "reject"):
        run = await reviews.edit(run, text if changed else checked, who.name, note)
    if typed.action == "edit":
        return _to(f"/runs/{quote(id)}?checked={run['version']}")
    # An override is of the text whose verdict the person has seen.
    if typed.action == "reject" or latest(run)["accepted"] or (typed.action == "override" and not changed):
        await reviews.decide(run, "reject" if typed.action == "reject" else "approve", who.name, note)
        return _to(f"?decided={quote(id)}")
    return await run_in_threadpool(_run_page, run, who, note=note, confirming=True)


def _run_page(run: Row, who: Reviewer, status: int = 200, **more: Any) -> Response:
    now = latest(run)
    form = {"text": now.get("text"), "note": now.get("note", ""), "confirming": False}
    return pages.render("run", status, **{"run": run, "who": who, **views.shown(run), **form, **more})


def _as_typed(text: str) -> str:
    """A text area sends every line end as CRLF, and cannot hold a NUL or half a surrogate pair."""
    whole = text.encode(errors="replace").decode()
    return whole.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")


def _to_login(request: Request) -> Response:
    wanted = request.url.path + (f"?{request.url.query}" if request.url.query else "")
    return _to("/login" if wanted == pages.ROOT else f"/login?next={quote(wanted, safe='')}")


def _to(path: str) -> Response:
    return RedirectResponse(pages.ROOT + path, 303)
