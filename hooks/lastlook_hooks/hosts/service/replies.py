"""JSON replies. Every error has OpenAI's shape, so that the proxy's clients can read it too."""

from collections.abc import Mapping
from typing import Any

from starlette.responses import Response

from lastlook_hooks.storage.store import exact


class Refusal(Exception):
    def __init__(self, status: int, code: str, message: str, /, **more: Any) -> None:
        super().__init__(message)
        self.status, self.code, self.more = status, code, more

    def reply(self) -> Response:
        error = {"message": str(self), "type": "lastlook_error", "code": self.code, **self.more}
        headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}.get(self.status, {})
        if self.status < 500 and self.status != 429:
            headers["X-Should-Retry"] = "false"
        return reply({"error": error}, self.status, headers)


def reply(content: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(exact.dumps(content), status, headers, "application/json")


def found(thing: Any, kind: str) -> Any:
    """Another tenant's thing is as absent as one that never was."""
    if thing is None:
        raise Refusal(404, "not_found", f"there is no such {kind}")
    return thing
