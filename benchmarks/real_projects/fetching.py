"""A released project from its registry, with its environment, as a git repository."""

import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

IGNORED = ".venv node_modules target __pycache__ *.egg-info *.so .coverage* coverage .nyc_output .hypothesis"


@dataclass(frozen=True)
class Project:
    name: str
    registry: str
    release: str
    test: str
    """The command that a developer would type."""
    source: str
    """The file to edit."""
    needs: list[str] = field(default_factory=list)
    env: dict[str, str] = field(default_factory=dict)
    script: str = ""
    """The part of an npm `test` script that can run, where the release leaves out the linter's settings."""
    set: str = "main"


def projects() -> list[Project]:
    listed = tomllib.loads(Path(__file__).with_name("projects.toml").read_text())
    return [Project(name, **fields) for name, fields in listed.items()]


def run(*args: str | Path, cwd: Path) -> str:
    done = subprocess.run(args, cwd=cwd, capture_output=True, text=True, timeout=900)
    if done.returncode:
        raise RuntimeError(f"{' '.join(map(str, args))}: {(done.stdout + done.stderr)[-600:]}")
    return done.stdout


def git(folder: Path, *words: str) -> str:
    who = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com")
    return run("git", *who, *words, cwd=folder)


def fetch(project: Project, cache: Path, python: str) -> Path:
    folder = cache / project.name
    if not (folder / ".git").exists():
        shutil.rmtree(folder, ignore_errors=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            _REGISTRIES[project.registry](project, Path(scratch), folder)
        if project.registry == "pypi":
            _install(project, folder, python)
        git(folder, "init", "--quiet")
        (folder / ".git/info/exclude").write_text("\n".join([*IGNORED.split(), "Cargo.lock"]))
        git(folder, "add", "--all")
        git(folder, "commit", "--quiet", "--message=Release")
        git(folder, "tag", "release")
    return folder


def _unpack(scratch: Path, folder: Path) -> None:
    with tarfile.open(next(scratch.glob("*gz"))) as archive:
        archive.extractall(scratch / "tree", filter="data")
    next((scratch / "tree").iterdir()).rename(folder)


def _pypi(project: Project, scratch: Path, folder: Path) -> None:
    wanted = f"{project.name}=={project.release}"
    run("pip", "download", "--no-deps", "--no-binary", project.name, wanted, cwd=scratch)
    _unpack(scratch, folder)


def _install(project: Project, folder: Path, python: str) -> None:
    uv = shutil.which("uv", path=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}") or "uv"
    run(uv, "venv", "--python", python, ".venv", cwd=folder)
    run(uv, "pip", "install", "--python", ".venv", "--editable", ".", *project.needs, cwd=folder)


def _npm(project: Project, scratch: Path, folder: Path) -> None:
    run("npm", "pack", f"{project.name}@{project.release}", cwd=scratch)
    _unpack(scratch, folder)
    if project.script:
        run("npm", "pkg", "delete", "scripts", "devDependencies", cwd=folder)
        run("npm", "pkg", "set", f"scripts.test={project.script}", cwd=folder)
    run("npm", "install", "-D", "--ignore-scripts", "--legacy-peer-deps", *project.needs, cwd=folder)


def _debian(project: Project, scratch: Path, folder: Path) -> None:
    """Debian's Go and Rust libraries are packages of source."""
    run("apt-get", "download", project.release, cwd=scratch)
    run("dpkg-deb", "--extract", next(scratch.glob("*.deb")), "tree", cwd=scratch)
    manifests = [path for name in ("go.mod", "Cargo.toml") for path in scratch.rglob(name)]
    min(manifests, key=lambda path: len(path.parts)).parent.rename(folder)


_REGISTRIES = {"pypi": _pypi, "npm": _npm, "debian": _debian}
