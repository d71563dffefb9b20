"""Putting an application on a port."""

import signal
import socket
import sys
from collections.abc import Callable
from typing import Any

import uvicorn
from uvicorn.supervisors import Multiprocess

from lastlook import BadInput

_DRAIN_SECONDS = 15
_LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"plain": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"level": "WARNING", "handlers": ["plain"]},
}


def listen(host: str, port: int) -> tuple[socket.socket, str]:
    """The socket, and its URL."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise BadInput(f"cannot listen on {host}, port {port}: {error}") from None
    name = f"[{host}]" if ":" in host else host
    return listener, f"http://{name}:{listener.getsockname()[1]}"


def serve(make_app: Callable[[], Any], listener: socket.socket, greeting: str, workers: int = 1) -> None:
    """Until SIGINT or SIGTERM. Of several workers, uvicorn replaces any that dies."""
    config = uvicorn.Config(
        make_app,
        factory=True,
        workers=workers,
        lifespan="on",
        access_log=False,
        log_config=_LOGGING,
        timeout_graceful_shutdown=_DRAIN_SECONDS,
        timeout_worker_healthcheck=60,
    )
    server = Multiprocess(config, sockets=[listener]) if workers > 1 else uvicorn.Server(config)
    if isinstance(server, uvicorn.Server):
        # uvicorn raises a signal again once it has stopped, which would end us before the store is closed.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, server.handle_exit)
    print(greeting, file=sys.stderr, flush=True)
    server.run([listener]) if isinstance(server, uvicorn.Server) else server.run()
