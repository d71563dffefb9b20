"""Waits that can never end: for a health that is never reported, or for a server to finish."""

import re
from typing import Any

from lastlook_verifiers.compose._catalogue import image_of, look_up, major_version, starts_as_usual
from lastlook_verifiers.compose._project import Project, Weight, as_list, is_on, quote
from lastlook_verifiers.compose._settings import build_of

Obstacle = tuple[str, Weight] | None


def check(project: Project) -> None:
    awaited = set()
    for place, terms in project.find("services.*.depends_on.*"):
        other = str(place[-1])
        if not isinstance(terms, dict) or other not in project.services:
            continue
        required = is_on(terms.get("required", True))
        obstacle = None
        if terms["condition"] == "service_completed_successfully":
            obstacle = _never_finishes(project, other)
        elif terms["condition"] == "service_healthy":
            obstacle = _never_healthy(project, other)
            awaited |= {other} if required else set()
        if obstacle:
            project.note(place, obstacle[0], "endless-wait", obstacle[1] if required else "warning")
    for name, service in project.services.items():
        if program := _missing_program(service):
            message = f"{quote(service['image'])} has no `{program}`, so it never becomes healthy"
            weight: Weight = "error" if name in awaited else "warning"
            project.note(("services", name, "healthcheck", "test"), message, "endless-wait", weight)


def _never_finishes(project: Project, name: str) -> Obstacle:
    service = project.services[name]
    image = image_of(service)
    if image and image.server and starts_as_usual(project, name, image):
        return f"waits for '{name}' to finish, but it is a server, which never does", "error"
    if service.get("restart") in ("always", "unless-stopped"):
        return f"waits for '{name}' to finish, but its `restart` starts it again", "doubt"
    return None


def _never_healthy(project: Project, name: str) -> Obstacle:
    service = project.services[name]
    healthcheck = service.get("healthcheck", {})
    start = f"waits for '{name}' to be healthy, but"
    if is_on(healthcheck.get("disable")) or healthcheck.get("test") == ["NONE"]:
        return f"{start} its health check is disabled", "error"
    if healthcheck.get("test") or project.hidden(name, "healthcheck") or "provider" in service:
        return None
    built_in = False if image_of(service) else _built_with_check(project, name)
    if built_in is None:
        return f"{start} it has no `healthcheck`; `up` fails unless its image has one", "doubt"
    return None if built_in else (f"{start} it has no `healthcheck` test, and its image has none", "error")


def _built_with_check(project: Project, name: str) -> bool | None:
    """Whether the Dockerfile gives a health check; None if we cannot tell."""
    service = project.services[name]
    if "build" not in service:
        return None
    build = build_of(service)
    path = f"{build.get('context', '.')}/{build.get('dockerfile', 'Dockerfile')}"
    text = build.get("dockerfile_inline") or project.home("services", name).read(path) or ""
    if re.search(r"(?mi)^[ \t]*+HEALTHCHECK\s++(?!NONE)", text):
        return True
    stages = re.findall(r"(?mi)^[ \t]*+FROM\s++(?:--\S++\s++)?(\S++)(?:[ \t]++AS[ \t]++(\S++))?", text)
    own = {"scratch", *(alias for _, alias in stages)}
    return False if stages and all(base in own or look_up(base) for base, _ in stages) else None


def _missing_program(service: dict[str, Any]) -> str | None:
    """The health check's program, if the image is known to lack it and nothing can have installed it."""
    image = image_of(service)
    test = " ".join(as_list(service.get("healthcheck", {}).get("test")))
    words = re.sub(r"\ACMD(?:-SHELL)? ", "", test).split()
    started_by = " ".join(as_list(service.get("entrypoint")) + as_list(service.get("command")))
    if not image or not words or re.search(r"\|\|\s*+(?!exit)", test) or re.search(r"sh\b", started_by):
        return None
    since, version = image.lacks.get(words[0]), major_version(service["image"])
    return words[0] if since == 0 or (since and version and version >= since) else None
