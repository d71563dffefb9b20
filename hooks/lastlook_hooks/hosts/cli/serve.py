"""`lastlook serve`: the gate over HTTP."""

import argparse
import os
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from lastlook import BadInput, PolicyError
from lastlook.host import Policy
from lastlook_hooks._extras import extra
from lastlook_hooks.hosts.cli import ACCEPTED, _inputs

_MOST_WORKERS = 4
"""By default. Each has its connections to the store, and its own processes for checks."""


def arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--policy", type=Path, action="append", metavar="P", help="a policy; callers name it by its stem")
    add("--host", default="127.0.0.1", help="any address but loopback needs LASTLOOK_API_KEYS")
    add("--port", type=int, default=8000, metavar="N", help="default: %(default)s")
    add("--workers", type=_positive, metavar="N", help=f"default: one for each core, up to {_MOST_WORKERS}")
    add("--max-body", type=_positive, default=4_000_000, metavar="BYTES", help="default: %(default)s")
    add("--rate", type=_positive, default=5000, metavar="N", help="requests a second for each tenant")
    add("--sandboxes", type=_positive, default=4, metavar="N", help="slow checks that may run at once")


def main(args: argparse.Namespace) -> int:
    with ExitStack() as resources:
        folder = resources.enter_context(tempfile.TemporaryDirectory(prefix="lastlook-"))
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder  # its client reads this as it is imported
        resources.callback(os.environ.pop, "PROMETHEUS_MULTIPROC_DIR")
        with extra("service"):
            from lastlook_hooks.hosts.service import app, listening
            from lastlook_hooks.hosts.service.door import is_loopback
            from lastlook_hooks.hosts.service.keys import Keys
            from lastlook_hooks.hosts.service.service import Service
            from lastlook_hooks.hosts.service.setup import Limits, Rates, Setup

        # Taken out of the environment, which an unsandboxed check would hand on to the code that it runs.
        keys = Keys(os.environ.pop("LASTLOOK_API_KEYS", ""))
        if not (keys or is_loopback(args.host)):
            raise BadInput(
                f"listening on '{args.host}' needs keys: set LASTLOOK_API_KEYS=tenant:key,tenant:key"
            )
        limits, workers = Limits(args.max_body, args.rate, args.sandboxes), args.workers or _cores()
        setup = Setup(_policies(args), keys, limits, Rates(keys.tenants), workers, Path(folder))
        listener, url = listening.listen(args.host, args.port)
        resources.enter_context(listener)
        service = Service(setup)
        resources.enter_context(service.resources)
        greeting = f"Serving {', '.join(setup.policies)} at {url}; review at {url}/review"
        if workers == 1:
            listening.serve(partial(app.build, service), listener, greeting)
        else:
            service.resources.close()  # it has shown that the store opens and the policies load
            listening.serve(partial(app.worker, setup), listener, greeting, workers)
    return ACCEPTED


def _policies(args: argparse.Namespace) -> dict[str, Policy]:
    policies = {}
    for path in args.policy or [Path(_inputs.policy(args).source.name)]:
        if path.stem in policies:
            raise PolicyError(f"two policies are named '{path.stem}'; a name is the file's stem")
        policies[path.stem] = Policy.read(path)
    return policies


def _cores() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(count or 1, _MOST_WORKERS)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("expected a whole number from 1")
    return int(text)
