"""The Docker sandbox: one container a job, which ends when our connection to it does."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from lastlook_verifiers.sandbox._process import Job, Limits, Process

# The engine closes the container's input when we die. The shell is process 1, so its end is everyone's.
_UNTIL_INPUT_ENDS = 'exec 3<&0; (cat <&3; kill -9 -1) >/dev/null 2>&1 & "$@" </dev/null 3<&-; exit $?'


def obstacle() -> str | None:
    """Why Docker cannot be used here, if it cannot."""
    import docker

    try:
        with closing(docker.from_env(timeout=5)) as client:
            system = client.version()["Os"]
    except (docker.errors.DockerException, OSError):
        return "no Docker engine answers"
    return None if system == "linux" else "the Docker engine does not run Linux containers"


def shared_folder() -> Path:
    """Colima's virtual machine sees only the home folder."""
    folder = Path.home() / ".cache" / "lastlook"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


class Container(Process):
    def __init__(self, job: Job, limits: Limits, image: str) -> None:
        super().__init__(job, limits)
        self._image = image
        self._staged = ExitStack()

    def _launch(self) -> None:
        import docker

        self._client = docker.from_env()
        api = self._client.api
        engine = api.info()
        # The owner of the copy, so that the command can open its files and we can remove what it writes.
        # A rootless engine's root is the caller, and any other user is a stranger to the caller's files.
        self._user = f"{os.getuid()}:{os.getgid()}" if hasattr(os, "getuid") else "65534:65534"
        if "name=rootless" in (engine.get("SecurityOptions") or ()):
            self._user = "0:0"
        self._mounts = {**self.job.read_only, **self.job.writable}
        if engine.get("Name", "").startswith(("colima", "lima")):
            self._mounts = {inside: self._shared(inside, path) for inside, path in self._mounts.items()}
        try:
            self._id = self._create()
        except docker.errors.ImageNotFound:
            self._client.images.pull(self._image)
            self._id = self._create()
        try:
            streams = {"stdin": 1, "stdout": 1, "stderr": 1, "stream": 1}
            self._stream: Any = api.attach_socket(self._id, params=streams)
            self._socket = getattr(self._stream, "_sock", self._stream)
            self._socket.settimeout(None)
            # Asked for before the start, or a quick container would be removed with its exit code.
            url = f"{api.base_url}/v{api.api_version}/containers/{self._id}/wait"
            self._ending = api.post(url, params={"condition": "removed"}, stream=True, timeout=None)
            api.start(self._id)
        except BaseException:
            self._kill()
            raise

    def _shared(self, inside: str, path: Path) -> Path:
        """The path if it is in the home folder, else a copy there. What the command writes comes back."""
        if path.resolve().is_relative_to(Path.home().resolve()):
            return path
        copy = Path(self._staged.enter_context(tempfile.TemporaryDirectory(dir=shared_folder())), path.name)
        if not path.is_dir():
            return Path(shutil.copy2(path, copy))
        shutil.copytree(path, copy, symlinks=True)
        if inside in self.job.writable:
            self._staged.callback(shutil.copytree, copy, path, symlinks=True, dirs_exist_ok=True)
        return copy

    def _create(self) -> str:
        from docker.types import LogConfig, Mount, Ulimit

        job, limits, api = self.job, self.limits, self._client.api
        scratch = f"rw,exec,mode=1777,size={limits.file_size}"
        host = api.create_host_config(
            auto_remove=True,
            network_mode="none",
            read_only=True,
            cap_drop=["ALL"],
            security_opt=["no-new-privileges"],
            mem_limit=limits.memory,
            memswap_limit=limits.memory,
            pids_limit=limits.processes,
            ulimits=[
                Ulimit(name=name, soft=most, hard=most)
                for name, most in (("data", limits.memory), ("fsize", limits.file_size), ("core", 0))
            ],
            tmpfs={"/tmp": scratch},
            log_config=LogConfig(type="none"),
            mounts=[
                Mount(inside, str(path), type="bind", read_only=inside not in job.writable)
                for inside, path in self._mounts.items()
            ],
        )
        created = api.create_container(
            self._image,
            entrypoint=list(job.args) if job.serves else ["sh", "-c", _UNTIL_INPUT_ENDS, "sh", *job.args],
            user=self._user,
            working_dir=job.cwd,
            environment={"HOME": "/tmp", "LANG": "C.UTF-8", **job.env},
            use_config_proxy=False,  # it would copy the caller's proxy passwords into the environment
            stdin_open=True,
            labels={"lastlook": "sandbox"},
            host_config=host,
        )
        return str(created["Id"])

    def send(self, data: bytes) -> None:
        with suppress(OSError):
            self._socket.sendall(data)

    def _output(self) -> Iterator[bytes]:
        from docker.utils.socket import frames_iter

        with suppress(OSError):
            for _, chunk in frames_iter(self._stream, tty=False):  # type: ignore[no-untyped-call]
                if chunk:
                    yield chunk

    def _kill(self) -> None:
        with suppress(OSError):  # the SDK's errors are OSErrors; it may be gone or going already
            self._client.api.remove_container(self._id, force=True)

    def _reap(self) -> int:
        with closing(self._client), closing(self._socket), closing(self._stream), closing(self._ending):
            with suppress(OSError), self._staged:
                return int(self._ending.json()["StatusCode"])
            return -1
