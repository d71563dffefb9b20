"""Telling a broken environment or a crash of ours, which no revision can mend, from a fault of the draft."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from lastlook import CannotCheck
from lastlook_verifiers._project.folders import environments, upwards
from lastlook_verifiers._project.record import Fault, Record

_USAGE_ERROR = 4
_UNREADABLE = ("SyntaxError", "IndentationError", "TabError")
_NO_MODULE = re.compile(
    r"(?m)^(?:\S*python[\w.]*|(?:E +)?\w+Error.*|ERROR: .*): No module named '?([\w.]+).*"
)
_NO_DOWNLOAD = re.compile(
    r"(?m)^.*(?:: dial tcp|module lookup disabled|error: failed to (?:download|get `.*` as a dependency)).*"
)
_MANIFESTS = ("*requirements*.txt", "requirements/*", "pyproject.toml", "setup.*", "tox.ini", "Pipfile")
# Packages whose name is not their module's, with or without "py" or "python-".
_PACKAGES = {"pil": "pillow", "bs4": "beautifulsoup4", "sklearn": "scikit_learn", "cv2": "opencv_python"}


@dataclass(frozen=True)
class Setting:
    """Where a run took place."""

    folder: Path
    targets: list[str]
    sandbox: str

    def refuse(self, what: str) -> CannotCheck:
        remedy = "; set `image` to a Docker image that has what the project needs"
        return CannotCheck(what + remedy * (self.sandbox == "docker"))


def raise_if_environment(record: Record, setting: Setting, *, hidden: bool = False) -> None:
    faults = [*record.faults.items(), *([("the tests", record.stopped)] if record.stopped else [])]
    if crash := next((fault.error for _, fault in faults if fault.ours), None):
        what = crash.partition(":")[0] if hidden else crash[:300]
        raise CannotCheck(f"lastlook's own code crashed in the tests ({what}); please report that")
    theirs = [(test, fault) for test, fault in faults if _is_environments(fault, setting)]
    # In a workspace, one test that lacks a package must not hide the failures of those that run.
    if theirs and (setting.targets or not record.has_pass or len(theirs) == len(faults)):
        test, fault = theirs[0]
        where = f"{fault.frames[-1].file}:{fault.frames[-1].line}" if fault.frames else test
        # The error reaches only the caller, but the caller may be the agent.
        what = fault.error.partition(":")[0] if hidden else fault.error[:500]
        what = f"No module named '{fault.missing_module}'" if fault.missing_module else what
        raise setting.refuse(f"the tests cannot run here, whatever the draft: {where}: {what}")
    if "pytest" in record.runners and record.exit_code == _USAGE_ERROR and not faults:
        raise CannotCheck(f"pytest refused its arguments or settings: {last_words(record.output)}")


def lack(record: Record, setting: Setting) -> str | None:
    """What a command that failed before any test passed was missing, by its output."""
    if (missing := _NO_MODULE.search(record.output[-5000:])) and not record.faults:
        fault = Fault(
            "", missing_module=missing[1], through_draft=any(t in record.output for t in setting.targets)
        )
        if _is_environments(fault, setting) or (
            "Error" not in missing[0] and not _is_own(missing[1], setting)
        ):
            return missing[0]
    if download := _NO_DOWNLOAD.search(record.output[-5000:]):
        return download[0][-300:]
    if re.search(r"Cannot find (?:module|package) '\w|ERR_MODULE_NOT_FOUND", record.output):
        return _node_modules_lack(setting.folder)
    return None


def borrowed_package(folder: Path) -> Path | None:
    """A package of this checkout that Node.js takes from the checkout around it, as in a nested worktree."""
    top = upwards(folder)[-1]
    if not any((place / "node_modules").exists() for place in upwards(folder)):
        for around in top.parents:
            for link in (*around.glob("node_modules/*"), *around.glob("node_modules/@*/*")):
                source = link.resolve() if link.is_symlink() else top
                is_own = (
                    source != top and source.is_relative_to(around) and "node_modules" not in source.parts
                )
                if is_own and (top / source.relative_to(around)).exists():
                    return source
    return None


def last_words(output: str) -> str:
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    errors = [line for line in lines if re.search(r"(?i)error\b", line) and "usage:" not in line]
    return " ".join((errors or lines)[-2:])[:600] or "it printed nothing"


def _node_modules_lack(folder: Path) -> str | None:
    with suppress(OSError, ValueError, TypeError, AttributeError):
        manifest = json.loads((folder / "package.json").read_bytes())
        for name in (*manifest.get("dependencies", ()), *manifest.get("devDependencies", ())):
            if not any((up / "node_modules" / name).exists() for up in (folder, *folder.parents)):
                return f"the package {name} is not installed"
    return None


def _is_environments(fault: Fault, setting: Setting) -> bool:
    if fault.forced:
        return False
    if module := (fault.missing_module or "").partition(".")[0]:
        if _is_own(fault.missing_module or "", setting):
            return False
        installed = [
            place for root in environments(setting.folder) for place in root.glob("[Ll]ib/**/site-packages")
        ]
        if _is_declared(module, setting.folder) or any((place / module).exists() for place in installed):
            return True
        if not setting.targets:
            return setting.sandbox == "docker"
        return not fault.through_draft or any(_imports(setting.folder / t, module) for t in setting.targets)
    if not setting.targets or fault.through_draft:
        return False
    if fault.missing_fixture:
        return not any(PurePosixPath(target).name == "conftest.py" for target in setting.targets)
    return fault.importing and (not fault.draft_loaded or fault.error.startswith(_UNREADABLE))


def _is_own(missing: str, setting: Setting) -> bool:
    """A package under src/ needs an install to be found, but once it is, its modules need none."""
    module, _, inner = missing.partition(".")
    if inner and (setting.folder / "src" / module).exists():
        return True
    if any(module in PurePosixPath(target).with_suffix("").parts for target in setting.targets):
        return True
    return any((setting.folder / name).exists() for name in (module, f"{module}.py"))


def _imports(file: Path, module: str) -> bool:
    """Whether the file that the draft replaces needs the module too."""
    text = file.read_text(errors="replace") if file.is_file() else ""
    return bool(re.search(rf"(?m)^(?:import|from) {re.escape(module)}\b", text))


def _is_declared(module: str, folder: Path) -> bool:
    """As a requirement, or as the project's own package under src/, which an install puts on the path."""
    files = (
        file for up in upwards(folder) for name in _MANIFESTS for file in up.glob(name) if file.is_file()
    )
    text = "\n".join(file.read_text("utf-8-sig", "replace") for file in files).lower().replace("-", "_")
    name = _PACKAGES.get(module.lower(), module.lower())
    required = rf"""(?m)(?:^[ \t]*|["'])(?:py|python_|django_?)?{re.escape(name)}(?:_binary)?(?![\w./])"""
    return bool(re.search(required, text)) or (folder / "src" / module).exists()
