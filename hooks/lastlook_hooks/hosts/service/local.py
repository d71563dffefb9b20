"""The review page by itself, on runs that a command has held. It needs no keys and no database server."""

import getpass
import threading
import webbrowser
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lastlook import Result
from lastlook_hooks._extras import extra
from lastlook_hooks.plugins import DEFAULT_TENANT
from lastlook_hooks.plugins.history import History

with extra("service"):
    from fastapi import FastAPI

    from lastlook_hooks.hosts.service import door, listening, page_routes
    from lastlook_hooks.hosts.service.decisions import Reviews
    from lastlook_hooks.hosts.service.keys import Keys
    from lastlook_hooks.hosts.service.setup import Limits, Rates
    from lastlook_hooks.plugins.history.runs import Runs
    from lastlook_hooks.storage.store import Store


@dataclass(frozen=True)
class Held:
    id: str
    """Edits and the decision are kept under it, so it must change when the facts do."""
    result: Result
    facts: Mapping[str, Any]
    task: str = ""
    user: str | None = None
    reference: str | None = None


def review(
    held: Iterable[Held],
    *,
    check: Callable[[str, str], Awaitable[Result]],
    decided: Callable[[str, dict[str, Any]], object],
    file: Path,
    port: int = 0,
    browser: bool = True,
) -> None:
    """Serve the page on loopback until interrupted.

    `check` gets a run's id and an edited text. `decided` gets a run's id and the decision before that is
    stored in `file`, and may refuse it with BadInput.
    """
    listener, url = listening.listen("127.0.0.1", port)
    with listener, Store(f"sqlite:///{file.absolute()}") as store, Runs(store) as runs:
        _put(runs, list(held))
        reviews = Reviews(
            store,
            runs,
            keys := Keys(""),
            lambda run, text: check(run["id"], text),
            lambda run, decision: decided(run["id"], decision),
            getpass.getuser(),
        )
        app = FastAPI(openapi_url=None)
        page_routes.mount(app, reviews)
        door.install(app, keys, Limits(), Rates(keys.tenants))
        if browser:  # one that runs in the terminal would not return
            threading.Thread(target=webbrowser.open, args=[f"{url}/review"], daemon=True).start()
        listening.serve(lambda: app, listener, f"Review at {url}/review (Ctrl-C ends it)")


def _put(runs: Runs, held: list[Held]) -> None:
    ids = {one.id for one in held}
    stale = [run["id"] for run in runs.since(DEFAULT_TENANT) if run["waiting"] and run["id"] not in ids]
    runs.delete(DEFAULT_TENANT, *stale)
    rows = (
        History().row(one.result, one.task, one.facts, {"user": one.user, "run_id": one.reference})
        | {"id": one.id, "waiting": True}
        for one in reversed(held)  # the page lists the newest first
    )
    for written in [runs.add(row) for row in rows]:
        written.result()
