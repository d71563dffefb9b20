"""The well-known images of images.toml."""

import math
import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from lastlook_verifiers.compose._project import Project

_MIRROR = re.compile(r"(?:(?:index\.)?docker\.io/|public\.ecr\.aws/docker/|mirror\.gcr\.io/)?(?:library/)?")
_NEWEST = re.compile(r"|latest|alpine[\d.]*|bookworm|trixie")


@dataclass(frozen=True)
class Image:
    """An entry of images.toml, which explains the fields."""

    names: list[str]
    ports: list[int] = field(default_factory=list)
    server: bool = False
    program: list[str] = field(default_factory=list)
    needs: list[list[str]] = field(default_factory=list)
    together: list[str] = field(default_factory=list)
    refuses: dict[str, str] = field(default_factory=dict)
    command: str = ""
    moved: dict[str, Any] = field(default_factory=dict)
    lacks: dict[str, int] = field(default_factory=dict)


@cache
def _catalogue() -> dict[str, Image]:
    entries = tomllib.loads(Path(__file__).with_name("images.toml").read_text("utf-8"))["image"]
    return {name: Image(**entry) for entry in entries for name in entry["names"]}


def look_up(reference: str) -> Image | None:
    return _catalogue().get(re.split("[:@]", _MIRROR.sub("", reference, count=1))[0])


def image_of(service: dict[str, Any]) -> Image | None:
    return None if "build" in service else look_up(service.get("image", ""))


def major_version(reference: str) -> float | None:
    tag = reference.partition(":")[2]
    number = re.search(r"\bpg([0-9]{2})\b", tag) or re.match(r"([0-9]{1,4})(?!\w)", tag)
    return int(number[1]) if number else math.inf if _NEWEST.fullmatch(tag) else None


def starts_as_usual(project: Project, name: str, image: Image) -> bool:
    service = project.services[name]
    command = service.get("command") or []
    first = (command.split() if isinstance(command, str) else command)[:1]
    usual = not first or first[0].startswith("-") or first[0] in image.program
    return usual and service.get("entrypoint") is None and not project.hidden(name, "command", "entrypoint")
