"""What well-known images need in order to start, and where they listen."""

import re
from typing import Any

from lastlook_verifiers.compose._catalogue import Image, image_of, major_version, starts_as_usual
from lastlook_verifiers.compose._folder import read_env
from lastlook_verifiers.compose._ports import published
from lastlook_verifiers.compose._project import Project, Weight, as_list, is_on, known, quote
from lastlook_verifiers.compose._variables import Malformed

Service = dict[str, Any]
_LOCAL = re.compile(r"(?:localhost|127\.0\.0\.1):(\d{1,5})\b")
# Any application may listen on these, so they do not point to one service.
_WEB_PORTS = (80, 3000, 5000, 8080, 9000)


def check(project: Project) -> None:
    listeners = {}
    for name, service in project.services.items():
        if image := image_of(service):
            _check_start(project, name, service, image)
            _check_ports(project, name, service, image)
            if image.ports and image.ports[0] not in _WEB_PORTS and "network_mode" not in service:
                listeners[str(image.ports[0])] = name
    for place, value in project.find("services.*.environment.*") if listeners else ():
        local = _LOCAL.search(str(value))
        owner = listeners.get(local[1], place[1]) if local else place[1]
        if owner != place[1] and "network_mode" not in project.services[str(place[1])]:
            message = f"localhost is this container itself; '{owner}' is reached by its name"
            project.note(place, message, "localhost", "doubt")


def _check_start(project: Project, name: str, service: Service, image: Image) -> None:
    if not starts_as_usual(project, name, image):
        return
    place, shown = ("services", name), quote(service["image"])
    if image.command and not service.get("command"):
        project.note(place, f"{shown} exits at once without a `command`, such as `{image.command}`", "image")
    environment = _environment(project, name) if image.needs or image.together else None
    if environment is None:
        return
    if image.moved and not environment.get(image.moved["variable"]):
        _check_moved_data(project, name, service, image.moved)

    def has(need: str) -> bool:
        variable, _, wanted = need.partition("=")
        value = environment.get(variable) or environment.get(f"{variable}_FILE") or ""
        return bool(value) and (not wanted or value == wanted or not known(value))

    # The start-up script asks only when it finds no data, and an external volume may hold some.
    weight: Weight = "doubt" if _has_external_volume(project, service) else "error"
    for choices in image.needs:
        if not any(map(has, choices)):
            state = "has no value" if choices[0] in environment else "is not set"
            message = f"{shown} exits at its first start, since {choices[0]} {state} in `environment`"
            project.note((*place, "environment"), message, "image", weight)
    missing = [variable for variable in image.together if not has(variable)]
    if missing and any(has(one) and known(environment.get(one)) for one in image.together):
        message = f"{shown} needs {' and '.join(image.together)} together; {missing[0]} has no value"
        project.note((*place, "environment"), message, "image", weight)
    for variable, value in image.refuses.items():
        if environment.get(variable) == value:
            project.note((*place, "environment"), f"{shown} refuses {variable}={value}", "image", weight)


def _check_moved_data(project: Project, name: str, service: Service, moved: dict[str, Any]) -> None:
    if (major_version(service["image"]) or 0) < moved["since"]:
        return
    for index, mount in enumerate(service.get("volumes", ())):
        parts = [mount.get("target", "")] if isinstance(mount, dict) else mount.split(":")
        if moved["old"] in (part.rstrip("/") for part in parts[1:] or parts):
            message = (
                f"{quote(service['image'])} exits at its first start with a volume at {moved['old']}; "
                f"from version {moved['since']}, mount it at {moved['new']}"
            )
            project.note(("services", name, "volumes", index), message, "image")


def _environment(project: Project, name: str) -> dict[str, str | None] | None:
    """The container's variables, or None if we cannot see them all."""
    service, home = project.services[name], project.home("services", name)
    values: dict[str, str | None] = {}
    for entry in as_list(service.get("env_file")):
        options = entry if isinstance(entry, dict) else {"path": entry}
        if home.has(options["path"]) is False and not is_on(options.get("required", True)):
            continue
        if (text := home.read(options["path"])) is None:
            return None
        try:
            values |= read_env(text, project.variables)
        except Malformed:
            return None
    given = service.get("environment", {})
    if isinstance(given, list):
        given = {key: value if sign else None for key, sign, value in (item.partition("=") for item in given)}
    for key, value in given.items():
        values[key] = project.variables.get(key) if value is None else str(value)
    return values if all(map(known, values)) and not project.hidden(name, "environment", "env_file") else None


def _has_external_volume(project: Project, service: Service) -> bool:
    mounts = service.get("volumes", ())
    sources = (one.get("source", "") if isinstance(one, dict) else one.partition(":")[0] for one in mounts)
    return any((project.section("volumes").get(source) or {}).get("external") for source in sources)


def _check_ports(project: Project, name: str, service: Service, image: Image) -> None:
    if not image.ports or service.get("command") or service.get("entrypoint"):
        return
    ports = [(index, port) for index, port in published(service) if port.container]
    if any(number in (port.container or ()) for _, port in ports for number in image.ports):
        return
    for index, port in ports[:1]:
        swapped = any(number in (port.host or ()) for number in image.ports)
        message = f"{quote(service['image'])} listens on {image.ports[0]} unless it is set up otherwise"
        advice = "; the order is HOST:CONTAINER, so these are probably swapped" * swapped
        weight: Weight = "doubt" if swapped else "warning"
        project.note(("services", name, "ports", index), message + advice, "container-port", weight)
