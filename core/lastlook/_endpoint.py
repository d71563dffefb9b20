"""One OpenAI-compatible endpoint, reached through the `openai` package, and how such endpoints differ."""

import inspect
import os
import re
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from typing import Any
from urllib.parse import parse_qsl

from lastlook._attempts import Spend
from lastlook._calls import Call, Steps, perform
from lastlook._errors import ModelError
from lastlook._feedback import shorten
from lastlook._meter import Meter
from lastlook._policy import Model
from lastlook._replies import Message, draft_of, parse_reply, refuse_if_cut, text_of, tokens

_PAUSES = (0.25, 1.0)
_NO_CONNECTION = 503
_AS_A_STREAM = {"X-Stainless-Raw-Response": "stream"}
"""The header by which the SDK asks itself for a response that it has not read yet."""
# What an endpoint may refuse, as we send it, and the words by which its error names that.
_REFUSALS = {
    "max_tokens": ("max_tokens", "max_completion_tokens"),
    "temperature": ("temperature",),
    "json_schema": ("json_schema", "response_format", "response format", "structured output", "grammar"),
    "json_object": ("json_object", "response_format", "response format", "json mode"),
    "system": ("system", "developer instruction", "roles must alternate"),
}


class Endpoint:
    """Remembers what the endpoint refused, so that each difference costs one call in a gate's life."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._refused: set[str] = set()

    def complete(
        self, messages: Sequence[Message], schema: Mapping[str, Any] | None, role: str, meter: Meter
    ) -> Steps[str]:
        """The SDK's own retries would go uncounted, and on after the deadline, so they are made here."""
        pauses = list(_PAUSES)
        while True:
            body, sent = self._body(messages, schema)
            try:
                return (yield from self._try(body, role, meter))
            except ModelError as error:
                if error.status is None or meter.spent():
                    raise
                transient = error.status in (408, 409, 429) or error.status >= 500
                if refused := _cause(error, sent):
                    self._refused.add(refused)
                elif transient and pauses and error.pause < (meter.allow(self.model.timeout) or 0):
                    yield Call(partial(time.sleep, meter.allow(max(pauses.pop(0), error.pause)) or 0))
                else:
                    raise

    def post(self, path: str, body: dict[str, Any]) -> dict[str, Any]:
        """A request that is sent once, as it is."""
        timeout = self.model.timeout
        with self._errors(f"the model '{self.model.model}'"):
            return parse_reply(perform(partial(self._post, path, body, timeout), timeout))

    def probe(self) -> str:
        """Say whether the endpoint answers and takes our key. It costs no tokens."""
        try:
            with self._errors(self.model.model):
                perform(lambda: self._client.get("/models", cast_to=str, options={"max_retries": 0}), 10)
        except ModelError as error:
            if error.status not in (404, 405, 501):  # not every endpoint lists its models
                raise
        return self._redact(f"{self.model.model} at {self._client.base_url}")

    def close(self) -> None:
        if "_client" in vars(self) and self.model.client is None:
            self._client.close()

    def _body(self, messages: Sequence[Message], schema: Any) -> tuple[dict[str, Any], set[str]]:
        """The request, and which of the things that may be refused it holds."""
        model, refused = self.model, set(self._refused)
        body: dict[str, Any] = {"model": model.model, "messages": messages}
        if model.max_tokens:
            body["max_completion_tokens" if "max_tokens" in refused else "max_tokens"] = model.max_tokens
        if model.temperature is not None and "temperature" not in refused:
            body["temperature"] = model.temperature
        sent = set(body)
        match messages:
            case [{"role": "system"} as system, {"role": "user", "content": str(said)}, *rest]:
                if "system" in refused:
                    merged = f"{text_of(system.get('content'))}\n\n{said}"
                    body["messages"] = [{"role": "user", "content": merged}, *rest]
                else:
                    sent.add("system")
        if schema and (kind := next((k for k in ("json_schema", "json_object") if k not in refused), None)):
            detail = (
                {kind: {"name": "reply", "strict": True, "schema": schema}} if kind == "json_schema" else {}
            )
            body["response_format"] = {"type": kind, **detail}
            sent.add(kind)
        return {**body, **model.extra}, sent

    def _try(self, body: dict[str, Any], role: str, meter: Meter) -> Steps[str]:
        start, used = time.monotonic(), (0, 0)
        timeout = meter.allow(self.model.timeout) or 0
        try:
            with self._errors(f"the {role} model '{self.model.model}'"):
                reply = parse_reply(
                    (yield Call(partial(self._post, "/chat/completions", body, timeout), timeout))
                )
                used = tokens(reply, body["messages"])
                if role not in ("writer", "reviser"):  # a draft is checked, whatever its writer saw
                    refuse_if_cut(body["messages"], used[0])
                return draft_of(reply)
        finally:
            meter.record(role, Spend(1, *used, time.monotonic() - start))

    def _post(self, path: str, body: dict[str, Any], timeout: float) -> Any:
        """The reply's text. It is read in pieces, since a timeout of the SDK's starts anew with each byte."""
        end, options = time.monotonic() + timeout, {"timeout": timeout, "max_retries": 0}
        post = partial(self._client.post, path, body=body, cast_to=str)
        if inspect.iscoroutinefunction(self._client.post):
            return post(options=options)
        response, pieces = post(options={**options, "headers": _AS_A_STREAM}), []
        try:
            for piece in response.iter_bytes():
                if time.monotonic() > end:
                    raise TimeoutError(f"no answer within {timeout:.3g} s")
                pieces.append(piece)
        finally:
            response.close()
        return b"".join(pieces).decode(errors="replace")

    @contextmanager
    def _errors(self, who: str) -> Iterator[None]:
        """Whatever goes wrong becomes a ModelError that names the model and holds no key."""
        try:
            yield
        except ModelError as error:
            raise ModelError(self._redact(f"{who}: {error}"), replied=error.replied) from None
        except Exception as error:
            import openai

            status, pause, problem = None, 0.0, str(error)
            if isinstance(error, openai.APIStatusError):
                status, pause = error.status_code, _pause(error.response.headers)
                problem = f"HTTP {status}: {' '.join(error.response.text.split())}"
            elif isinstance(error, openai.APITimeoutError):
                problem = f"no answer within {self.model.timeout:.3g} s"
            elif isinstance(error, openai.APIConnectionError):
                status = _NO_CONNECTION
                problem = f"cannot connect to {self._client.base_url}: {error.__cause__}"
            message = self._redact(f"{who}: {problem}")
            raise ModelError(message, replied=False, status=status, pause=pause) from None

    @cached_property
    def _secrets(self) -> tuple[str, dict[str, str]]:
        """The key, and the headers that come from the environment."""
        model = self.model
        key = model.api_key.get_secret_value() if model.api_key else os.environ.get(model.api_key_env, "")
        headers = {name: os.environ.get(variable, "").strip() for name, variable in model.headers_env.items()}
        return key.strip(), headers

    @cached_property
    def _client(self) -> Any:
        if self.model.client is not None:
            return self.model.client
        import openai

        (key, headers), model = self._secrets, self.model
        address, _, query = (model.base_url or os.environ.get("OPENAI_BASE_URL", "")).partition("?")
        if unset := [model.headers_env[name] for name, value in headers.items() if not value]:
            raise ModelError(f"set {unset[0]}, which the policy names for a header", replied=False)
        if not address and not key:
            problem = f"set {model.api_key_env}, or OPENAI_BASE_URL for an endpoint with no key"
            raise ModelError(problem, replied=False)
        return openai.OpenAI(
            api_key=key or "none",
            base_url=address or "https://api.openai.com/v1",
            default_headers=headers,
            default_query=dict(parse_qsl(query)),
        )

    def _redact(self, message: str) -> str:
        key, headers = self._secrets
        for secret in (key, *headers.values(), getattr(self.model.client, "api_key", None)):
            if isinstance(secret, str) and len(secret) > 4:
                message = message.replace(secret, "[key]")
        return shorten(re.sub(r"(?<=://)[^/\s@]{1,200}@", "", message), 500)


def _cause(error: ModelError, sent: set[str]) -> str | None:
    """Which part of the request was refused, if the error is of that kind."""
    if error.status not in (400, 422, 500, 501):
        return None
    said = str(error).partition(": HTTP ")[2].lower()
    return next(
        (part for part, words in _REFUSALS.items() if part in sent and any(w in said for w in words)), None
    )


def _pause(headers: Mapping[str, str]) -> float:
    """The seconds that an endpoint asks us to wait: in milliseconds, in seconds, or until a date."""
    from email.utils import parsedate_to_datetime

    for name, scale in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(ValueError):
            return float(headers.get(name, "")) * scale
    with suppress(ValueError):
        return parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time()
    return 0
