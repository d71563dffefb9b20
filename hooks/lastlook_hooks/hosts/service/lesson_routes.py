"""Lessons: for people to tend, and for Dify to retrieve."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from lastlook_hooks.hosts.service import bodies
from lastlook_hooks.hosts.service.replies import found, reply
from lastlook_hooks.hosts.service.service import serving
from lastlook_hooks.plugins.lessons import State

router = APIRouter()

Id = Annotated[int, Path(ge=0, lt=2**31)]


class New(bodies.Body):
    text: str
    about: str = Field("", description="The tasks that it is for.")


class Edit(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str | None = None
    about: str | None = None


class Setting(BaseModel):
    top_k: int = Field(default=3, ge=1)
    score_threshold: float | None = Field(default=None, ge=0, le=1)


class Retrieval(BaseModel):
    knowledge_id: str = Field(default="", description="Any name. The key decides whose lessons these are.")
    query: str = ""
    retrieval_setting: Setting = Setting()
    metadata_condition: Any = Field(default=None, description="Ignored.")


@router.get("/v1/lessons")
def list_lessons(
    request: Request,
    state: State | None = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    offset: Annotated[int, Query(ge=0, lt=2**31)] = 0,
) -> Response:
    """The commonest first."""
    service, tenant = serving(request)
    return reply(service.learner("lessons").all(state=state, limit=limit, offset=offset, tenant=tenant))


@router.post("/v1/lessons", status_code=201)
def add_lesson(body: New, request: Request) -> Response:
    service, tenant = serving(request)
    return reply(service.learner("lessons").add(body.text, about=body.about, tenant=tenant), 201)


@router.put("/v1/lessons/{id}")
def edit_lesson(id: Id, body: Edit, request: Request) -> Response:
    service, tenant = serving(request)
    return reply(
        found(service.learner("lessons").edit(id, body.text, about=body.about, tenant=tenant), "lesson")
    )


@router.post("/v1/lessons/{id}/approval")
def approve_lesson(id: Id, request: Request) -> Response:
    """Shares its `text` and its `about` with all of the tenant's users."""
    service, tenant = serving(request)
    return reply(found(service.learner("lessons").approve(id, tenant=tenant), "lesson"))


@router.delete("/v1/lessons/{id}")
def delete_lesson(id: Id, request: Request) -> Response:
    service, tenant = serving(request)
    return reply({"deleted": found(service.learner("lessons").delete(id, tenant=tenant) or None, "lesson")})


@router.post("/retrieval")
def retrieve_lessons(request: Request, body: Retrieval | None = None) -> Response:
    """Dify's external knowledge API, with what is shared. Dify tries a connection with an empty request."""
    service, tenant = serving(request)
    body = body or Retrieval()
    setting = body.retrieval_setting
    records = [
        {
            "content": lesson["text"],
            "score": lesson["score"],
            "title": f"Lesson {lesson['id']}",
            "metadata": {"origin": lesson["origin"], "seen": lesson["seen"]},
        }
        for lesson in service.learner("lessons").search(body.query, tenant=tenant)
        if lesson["score"] >= (setting.score_threshold or 0)
    ]
    return reply({"records": records[: setting.top_k]})
