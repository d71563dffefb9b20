"""Run a project's tests on a draft's code, or on the workspace that an agent left."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from lastlook import Verifier, slow
from lastlook_verifiers._project.folders import Megabytes, Seconds, project_folder, sandbox_for, target_names
from lastlook_verifiers.pytest._hidden import find_hidden
from lastlook_verifiers.pytest._plan import Plan
from lastlook_verifiers.pytest._suite import Suite
from lastlook_verifiers.sandbox import Choice

__all__ = ["pytest"]


@slow
@contextmanager
def pytest(
    project: Path = Path(),
    target: str | list[str] | None = None,
    *,
    hidden: str | Path | list[str | Path] | None = None,
    sandbox: Choice | None = None,
    timeout: Seconds | None = None,
    python: str | Path | None = None,
    args: list[str] | None = None,
    select: list[str] | None = None,
    coverage: bool | None = None,
    changed: list[str] | None = None,
    env: dict[str, str] | None = None,
    memory_mb: Megabytes = 2048,
    image: str | None = None,
) -> Iterator[Verifier]:
    """Run the project's tests, and pass only if every one of them reports a pass.

    project: the folder that holds the tests.
    target: the file, or files, of the project that the draft's code is written to, in a throwaway copy.
        Without it, the workspace is tested as it stands.
    hidden: test files or folders that also run, but that neither the draft nor its feedback may see.
    sandbox: auto, bubblewrap, docker or none. The default is auto with a target, and none without.
    timeout: seconds for one run of the tests. The default is 60 with a target, and 840 without.
    python: the interpreter. The default is the project's virtual environment, if it has one.
    args: more arguments for pytest, such as ["-m", "not slow"].
    select: run only these tests (node ids, files or folders). Each must exist.
    coverage: whether to measure which lines of the `changed` files run. By default, only where that is quick.
    changed: the files to measure, from the project. The coding gate fills this in.
    env: environment variables for the tests.
    memory_mb: the most memory that the tests may use in a sandbox.
    image: the Docker image, which holds Python and the project's packages.
    """
    folder = project_folder(project)
    targets = target_names(target, folder)
    plan = Plan(
        project=folder,
        targets=targets,
        hidden=find_hidden(hidden, folder, targets),
        python=str(python) if python else None,
        args=args or [],
        select=[test.removeprefix("./").rstrip("/") for test in select or []],
        env=env or {},
        coverage=coverage,
        changed=changed or [],
    )
    with closing(Suite(plan, sandbox_for(targets, sandbox, timeout, memory_mb, image))) as suite:
        yield suite.verify
