"""Settings that are missing, that exclude each other, or that name a file which is not there."""

import re
from typing import Any

from lastlook_verifiers.compose._project import Place, Project, as_list, is_on, known, quote
from lastlook_verifiers.compose._values import bytes_in

# A mapping, and two keys that it may not have together.
_EXCLUSIVE = (
    ("services.*", "network_mode", "networks"),
    ("services.*.build", "dockerfile", "dockerfile_inline"),
    ("services.*.deploy.resources.reservations.devices.*", "count", "device_ids"),
    ("secrets.*", "file", "environment"),
    ("configs.*", "file", "environment"),
    ("configs.*", "file", "content"),
    ("configs.*", "environment", "content"),
)
# Two spellings of one setting.
_TWINS = {
    "scale": "replicas",
    "cpus": "resources.limits.cpus",
    "mem_limit": "resources.limits.memory",
    "mem_reservation": "resources.reservations.memory",
    "pids_limit": "resources.limits.pids",
}
_SOURCES = {"secrets": ("file", "environment"), "configs": ("file", "environment", "content")}
_QUOTED = re.compile(r"""\\.|'[^']*+'|"(?:[^"\\]++|\\.)*+"|["'].*""", re.DOTALL)


def check(project: Project) -> None:
    if "version" in project.data:
        project.note(("version",), "is obsolete, and Compose ignores it", "version", "warning")
    if not (project.services or project.unread_includes or project.section("jobs") or project.broken):
        project.note((), "the file defines no service", "empty")
    for pattern, one, other in _EXCLUSIVE:
        for place, mapping in project.find(pattern):
            if isinstance(mapping, dict) and mapping.get(one) and mapping.get(other):
                project.note((*place, other), f"cannot be used together with `{one}`", "conflict")
    for name, service in project.services.items():
        _check_origin(project, name, service)
        _check_commands(project, ("services", name), service)
        _check_twins(project, ("services", name), service)
        _check_files(project, name, service)
    _check_definitions(project)
    for place, rule in project.find("services.*.develop.watch.*"):
        if rule["action"].startswith("sync") and not rule.get("target"):
            project.note(place, "a rule that syncs needs a `target`", "missing")


def _check_origin(project: Project, name: str, service: dict[str, Any]) -> None:
    place = ("services", name)
    if not (service.get("image") or "build" in service or "provider" in service):
        if "image" in service:
            project.note((*place, "image"), f"{quote(service['image'])} is empty", "missing")
        elif not project.hidden(name, "image", "build", "extends"):
            nested = name in ("volumes", "networks", "secrets", "configs")
            advice = f"; a top-level `{name}:` is not indented" * nested
            project.note(place, f"has neither `image` nor `build`{advice}", "missing")
    build, platform = service.get("build"), service.get("platform")
    platforms = build.get("platforms") if isinstance(build, dict) else None
    if platform and platforms and platform not in platforms and all(map(known, [platform, *platforms])):
        project.note((*place, "platform"), f"{quote(platform)} is not among `build.platforms`", "conflict")


def _check_commands(project: Project, place: Place, service: dict[str, Any]) -> None:
    test = service.get("healthcheck", {}).get("test")
    if isinstance(test, list) and test and known(test[0]):
        if test[0] not in ("CMD", "CMD-SHELL", "NONE"):
            message = f"a list must start with CMD, CMD-SHELL or NONE, not {quote(test[0])}"
            project.note((*place, "healthcheck", "test"), message, "value")
        elif test[0] == "CMD" and len(test) == 2 and re.match(r"[\w./-]+ +\S", test[1]):
            message = f"CMD takes {quote(test[1])} as one program's name; use CMD-SHELL, or split the words"
            project.note((*place, "healthcheck", "test"), message, "value")
    for key in ("command", "entrypoint"):
        command = service.get(key)
        if isinstance(command, str) and (sign := re.search(r"[;&|<>]+", _QUOTED.sub("", command))):
            message = f"no shell runs this, and Compose drops all from `{sign[0][:2]}` on; use sh -c '…'"
            project.note((*place, key), message, "no-shell", "doubt")


def _check_twins(project: Project, place: Place, service: dict[str, Any]) -> None:
    for key, path in _TWINS.items():
        twin = service.get("deploy") if key in service else None
        for step in path.split("."):
            twin = (twin or {}).get(step)
        amounts = {bytes_in(twin), bytes_in(service.get(key))}
        if None not in amounts and len(amounts) == 2:
            project.note((*place, key), f"differs from `deploy.{path}`; set only one", "conflict")


def _check_files(project: Project, name: str, service: dict[str, Any]) -> None:
    place, home = ("services", name), project.home("services", name)
    for key, what in (("env_file", "env file"), ("label_file", "label file")):
        for index, entry in enumerate(as_list(service.get(key))):
            options = entry if isinstance(entry, dict) else {"path": entry}
            if is_on(options.get("required", True)):
                project.exists((*place, key, index), options["path"], what, home)
    if "build" in service:
        build = build_of(service)
        context = build.get("context", ".")
        found = project.exists((*place, "build", "context"), context, "build context", home)
        if found and "dockerfile_inline" not in build:
            inside = home.below(context)
            file = build.get("dockerfile") or ("dockerfile" if inside.has("dockerfile") else "Dockerfile")
            project.exists((*place, "build", "dockerfile"), file, "build context's file", inside)


def build_of(service: dict[str, Any]) -> dict[str, Any]:
    build = service.get("build", {})
    return build if isinstance(build, dict) else {"context": build}


def _check_definitions(project: Project) -> None:
    for section, sources in _SOURCES.items():
        used = {
            entry.get("source") if isinstance(entry, dict) else entry
            for pattern in (f"services.*.{section}.*", f"services.*.build.{section}.*")
            for _, entry in project.find(pattern)
        }
        for name, definition in project.section(section).items():
            place = (section, name)
            damaged = project.removed & {place, *((*place, key) for key in sources)}
            if not definition.keys() & {*sources, "external"} and not damaged:
                project.note(place, f"needs one of {', '.join(sources)} or external", "missing")
            elif "file" in definition and name in used:
                project.exists((*place, "file"), definition["file"], "file", project.home(section, name))
    for name, volume in project.section("volumes").items():
        if volume and is_on(volume.get("external")):
            for key in sorted(volume.keys() & {"driver", "driver_opts", "labels"}):
                project.note(("volumes", name, key), "cannot be set on an external volume", "conflict")
