"""An `openai` client whose chat completions and responses are checked."""

import json
from contextlib import suppress
from types import ModuleType
from typing import Any, TypeVar, cast

from openai import NOT_GIVEN, AsyncOpenAI, OpenAI

from lastlook import BadInput, Gate
from lastlook.host import ModelError, adrive, drive
from lastlook_hooks.hosts.frameworks import _chat, _responses
from lastlook_hooks.hosts.frameworks._given import Given
from lastlook_hooks.hosts.frameworks._turn import Outcome, Turns

__all__ = ["checked"]

_Client = TypeVar("_Client", bound=OpenAI | AsyncOpenAI)
_APIS = {"chat/completions": _chat, "responses": _responses}
_RAW = "X-Stainless-Raw-Response"
"""The header by which the SDK asks itself for the HTTP response."""
_ABOUT_THE_BODY = ("content-type", "content-length", "content-encoding", "transfer-encoding")


def checked(client: _Client, gate: Gate, *, facts: Given = None, context: Given = None) -> _Client:
    """A copy of the client that gives accepted answers and tool calls, or raises NotAccepted.

    A function for `facts` or `context` is given the body of the request.
    """
    if not isinstance(client, OpenAI | AsyncOpenAI):
        raise TypeError(f"expected an OpenAI or AsyncOpenAI client, not {type(client).__name__}")
    if hasattr(client, "_turns"):
        raise TypeError("this client is already checked: pass the plain one")
    # Every way to a completion (`parse`, `stream`, raw responses) ends in `request`, and `with_options`
    # copies the class. So a subclass leaves no way round the gate, as a wrapper of `create` would.
    kind: Any = type(client)
    request = _arequest if isinstance(client, AsyncOpenAI) else _request
    members = {"request": request, "_unchecked": kind.request, "_turns": Turns(gate, facts, context)}
    copy = client.copy()
    copy.__class__ = type(kind.__name__, (kind,), members)
    return cast(_Client, copy)


def _request(client: Any, cast_to: Any, options: Any, **how: Any) -> Any:
    if not (api := _api(options)):
        return client._unchecked(cast_to, options, **how)
    exchange = _Exchange(api, options)

    def post(body: _chat.Json) -> _chat.Json:
        return exchange.read(client._unchecked(str, exchange.asking(body)))

    response = exchange.response(drive(client._turns.take(api.turn(exchange.body, post), exchange.body)))
    return client._process_response(cast_to=cast_to, options=options, response=response, **how)


async def _arequest(client: Any, cast_to: Any, options: Any, **how: Any) -> Any:
    if not (api := _api(options)):
        return await client._unchecked(cast_to, options, **how)
    exchange = _Exchange(api, options)

    async def post(body: _chat.Json) -> _chat.Json:
        return exchange.read(await client._unchecked(str, exchange.asking(body)))

    outcome = await adrive(client._turns.take(api.turn(exchange.body, post), exchange.body))
    response = exchange.response(outcome)
    return await client._process_response(cast_to=cast_to, options=options, response=response, **how)


def _api(options: Any) -> ModuleType | None:
    """The module for a request that asks for an answer."""
    path = options.url.partition("?")[0].strip("/") if options.method.lower() == "post" else ""
    if path == "completions":
        raise BadInput("a checked client does not check 'completions': use chat.completions or responses")
    return next((api for name, api in _APIS.items() if f"/{path}".endswith(f"/{name}")), None)


class _Exchange:
    """One request of the caller's, and the requests that are made for it."""

    def __init__(self, api: ModuleType, options: Any) -> None:
        self.body = {**options.json_data, **(options.extra_json or {})}
        self._api, self._options, self._headers = api, options, dict(options.headers or {})
        self._last: Any = None

    def asking(self, body: _chat.Json) -> Any:
        raw = {"post_parser": NOT_GIVEN, "headers": {**self._headers, _RAW: "true"}}
        return self._options.model_copy(update={"json_data": body, "extra_json": None, **raw})

    def read(self, raw: Any) -> _chat.Json:
        self._last = raw.http_response
        with suppress(ValueError):
            if isinstance(reply := self._last.json(), dict):
                return reply
        raise ModelError("the reply is not a JSON object")

    def response(self, outcome: Outcome[_chat.Json]) -> Any:
        """The HTTP response that the caller would have had from a model that was right at once."""
        last, reply = self._last, self._api.completion(outcome)
        last.request.headers[_RAW] = self._headers.get(_RAW, "")
        headers = {name: value for name, value in last.headers.items() if name not in _ABOUT_THE_BODY}
        if self.body.get("stream"):
            headers["content-type"], text = "text/event-stream", "".join(self._api.events(reply, self.body))
        else:
            headers["content-type"], text = "application/json", json.dumps(reply)
        response = type(last)(last.status_code, headers=headers, text=text, request=last.request)
        response.elapsed = last.elapsed
        return response
