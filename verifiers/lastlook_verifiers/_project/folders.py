"""Which folder to check, and the options that name places in it."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Annotated

from pydantic import Field

from lastlook import CannotCheck, Draft
from lastlook_verifiers.sandbox import Choice, Limits, Sandbox

Seconds = Annotated[float, Field(gt=0, le=86_400)]
Megabytes = Annotated[int, Field(ge=64)]
_ENVIRONMENTS = (".venv", "venv", "env", ".env")


def project_folder(project: Path) -> Path:
    folder = Path(project).resolve()
    if not folder.is_dir():
        raise ValueError(f"project: {project} is not a folder")
    return folder


def target_names(target: str | list[str] | None, project: Path) -> list[str]:
    """The targets as paths from the project, with forward slashes."""
    if target == []:
        raise ValueError("target: name at least one file, or leave it out to check the workspace")
    names = []
    for given in target if isinstance(target, list) else [] if target is None else [target]:
        path = (project / PureWindowsPath(given).as_posix()).resolve()
        if not path.is_relative_to(project):
            raise ValueError(f"target: {given} is outside the project, {project}")
        if path.is_dir():
            raise ValueError(f"target: '{given}' is a folder; name the file that the draft is written to")
        names.append(path.relative_to(project).as_posix())
    return list(dict.fromkeys(names))


def sandbox_for(
    targets: list[str], choice: Choice | None, timeout: float | None, memory_mb: int, image: str | None
) -> Sandbox:
    """A draft's code is sandboxed and expected to be quick; a workspace runs as its agent does."""
    limits = Limits(seconds=timeout or (60 if targets else 840), memory=memory_mb * 2**20)
    limits = limits if targets else replace(limits, output=256 * 2**20)
    return Sandbox(choice or ("auto" if targets else "none"), limits=limits, image=image)


def workspace_folder(draft: Draft, project: Path) -> Path:
    """The draft's workspace, or the part of it that `project` names; with no workspace, the project."""
    if draft.workspace is None:
        return project
    workspace = Path(draft.workspace).resolve()
    if not workspace.is_dir():
        raise CannotCheck(f"the workspace {workspace} is not a folder")
    if project.is_relative_to(workspace):
        return project
    # The workspace may be another checkout of the repository that the project is a part of.
    part = workspace / project.relative_to(upwards(project)[-1])
    return part if part.is_dir() else workspace


def upwards(folder: Path) -> list[Path]:
    """The folder, and those above it as far as the top of its checkout, if it is in one."""
    chain = [folder, *folder.parents]
    return chain[: 1 + next((index for index, up in enumerate(chain) if (up / ".git").exists()), 0)]


def environments(*folders: Path) -> list[Path]:
    """The folders' virtual environments, nearest first. A git worktree may use its main checkout's."""
    places = [up for folder in folders for up in upwards(folder)]
    for main in _origins(top := upwards(folders[0])[-1]):
        places += upwards(main / folders[0].relative_to(top))
    found = (place / name for place in places for name in _ENVIRONMENTS)
    return [root for root in found if (root / "pyvenv.cfg").is_file() or (root / "conda-meta").is_dir()]


def originals(source: Path, project: Path, place: str, top: str) -> dict[str, str]:
    """The folders that an install may point at, each with the folder under test that stands for it."""
    twins = dict.fromkeys({str(project), str(source)} - {place}, place)
    return twins | {str(main): top for main in _origins(Path(top)) if place == str(source)}


def _origins(top: Path) -> Iterator[Path]:
    """The workspace of which the coding gate made this copy, and the main checkout of a worktree."""
    if (note := top / ".git/lastlook-original").is_file():
        yield (top := Path(os.fsdecode(note.read_bytes())))
    link = (top / ".git").read_text("utf-8", "replace") if (top / ".git").is_file() else ""
    main, is_worktree, _ = link.removeprefix("gitdir:").strip().rpartition("/.git/worktrees/")
    if is_worktree:
        yield (top / main).resolve()


def parents(name: str) -> list[str]:
    """The folders that hold a relative path, innermost first."""
    return [os.fspath(parent) for parent in PurePosixPath(name).parents[:-1]]
