"""Run any other check, such as `npm test` or `go vet`, on a draft's code or on a workspace."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from lastlook import Verifier, slow
from lastlook_verifiers._project.command import Command
from lastlook_verifiers._project.folders import Megabytes, Seconds, project_folder, sandbox_for, target_names
from lastlook_verifiers.sandbox import Choice

__all__ = ["command"]


@slow
@contextmanager
def command(
    run: list[str | int] | str,
    target: str | list[str] | None = None,
    *,
    project: Path = Path(),
    sandbox: Choice | None = None,
    timeout: Seconds | None = None,
    needs_tests: bool = False,
    junit: str | None = None,
    select: list[str] | None = None,
    coverage: bool | None = None,
    changed: list[str] | None = None,
    env: dict[str, str] | None = None,
    read_only: list[Path] | None = None,
    memory_mb: Megabytes = 2048,
    image: str | None = None,
) -> Iterator[Verifier]:
    """Run a command, and pass if it exits with 0 and its tests, if it runs any, show a pass and no failure.

    run: the program and its arguments, as a list. No shell reads them.
    target: the file, or files, of the project that the draft's code is written to, in a throwaway copy.
        Without it, the command runs on the workspace as it stands.
    project: the folder that the command runs in.
    sandbox: auto, bubblewrap, docker or none. The default is auto with a target, and none without.
    timeout: seconds. The default is 60 with a target, and 840 without.
    needs_tests: fail if the command reports no test, as it would if its script were emptied.
    junit: the JUnit XML files (a path or a glob) that the command must write. By default, any that it does.
    select: the ids of the only tests to run, where the runner can leave out the others.
    coverage: whether to measure which lines of the `changed` files run. By default, only where that is quick.
    changed: the files to measure, from the project. The coding gate fills this in.
    env: environment variables for the command.
    read_only: more files and folders that the command needs to see in a sandbox, such as a module cache.
    memory_mb: the most memory that the command may use in a sandbox.
    image: the Docker image, which holds the program.
    """
    if isinstance(run, str) or not run:
        example = ", ".join(str(run).split()) if run else "npm, test"
        raise ValueError(f"run: give the program and its arguments as a list, such as [{example}]")
    if junit and (Path(junit).is_absolute() or ".." in Path(junit).parts):
        raise ValueError(f"junit: {junit} is not a path inside the project")
    if absent := [path for path in read_only or () if not path.exists()]:
        raise ValueError(f"read_only: there is no {absent[0]}")
    folder = project_folder(project)
    targets = target_names(target, folder)
    check = Command(
        args=list(map(str, run)),
        project=folder,
        targets=targets,
        sandbox=sandbox_for(targets, sandbox, timeout, memory_mb, image),
        junit=junit,
        needs_tests=needs_tests,
        select=select or [],
        coverage=coverage,
        changed=changed or [],
        env=env or {},
        read_only=[path.absolute() for path in read_only or ()],
    )
    with closing(check):
        yield check.verify
