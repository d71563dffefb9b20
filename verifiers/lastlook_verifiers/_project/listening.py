"""Asking a command's test runner for each test's result, wherever in a script or a Makefile it is started."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from pathlib import Path, PurePath

from lastlook_verifiers.sandbox._process import Job

INSIDE = Path(__file__).with_name("inside")


@dataclass(frozen=True, kw_only=True)
class Request:
    """Paths are as the command sees them."""

    folder: str
    top: str
    """The checkout that holds the folder."""
    originals: dict[str, str]
    """The other copies of the project, from which nothing may be imported, each with its twin here."""
    reports: str
    inside: str
    select: list[str] = field(default_factory=list)
    measure: list[str] = field(default_factory=list)
    at_any_cost: bool = False


def listening(job: Job, request: Request, inherited: Mapping[str, str]) -> Job:
    """Python and Node.js load a file of ours as they start. Go and Cargo take more arguments."""
    preload = "--require " + json.dumps(f"{request.inside}/preload.cjs", ensure_ascii=False)
    settings = {**vars(request), "preload": preload, "cache": f"{request.reports}/cache"}
    if request.measure and (spec := find_spec("coverage")) and spec.origin:
        settings["lent"] = str(Path(spec.origin).parents[1])
    env = {**inherited, **job.env}
    added = {
        "LASTLOOK_PROBE": json.dumps(settings),
        "PYTHONPATH": os.pathsep.join(filter(None, [request.inside, env.get("PYTHONPATH")])),
        "NODE_OPTIONS": " ".join(filter(None, [preload, env.get("NODE_OPTIONS")])),
    }
    if any(name.endswith("js") for name in request.measure):
        added["NODE_V8_COVERAGE"] = request.reports
    more = {"go": _go, "cargo": _cargo}.get(PurePath(job.args[0]).stem)
    args = more(list(job.args), request) if more and "test" in job.args[1:2] else job.args
    return replace(job, args=args, env={**job.env, **added})


def _go(args: list[str], request: Request) -> list[str]:
    flags = ["-json"]
    if names := _names(request.select):
        flags.append(f"-run=^({'|'.join(sorted({re.escape(name.partition('/')[0]) for name in names}))})$")
    packages = {f"./{PurePath(name).parent.as_posix()}" for name in request.measure if name.endswith(".go")}
    if packages and not any("-cover" in arg for arg in args):
        flags += [f"-coverpkg={','.join(sorted(packages))}", f"-coverprofile={request.reports}/go.cover"]
    return [*args[:2], *flags, *args[2:]]


def _cargo(args: list[str], request: Request) -> list[str]:
    names = [name.split()[0] for name in _names(request.select)]  # a documentation test, by its file
    return [*args, *["--"] * ("--" not in args), *names] if names else args


def _names(tests: list[str]) -> list[str]:
    """Less their packages. None at all if one is a whole package."""
    names = [test.partition("::")[2] for test in tests]
    return names if all(names) else []
