"""The models of a gate, by role. A model is an endpoint, or any function from a request to text."""

import time
from collections.abc import AsyncIterable, Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from lastlook._attempts import Spend
from lastlook._calls import Call, Steps, drive, perform
from lastlook._endpoint import Endpoint
from lastlook._errors import BadInput, ModelError, describe
from lastlook._meter import Meter, estimate_tokens
from lastlook._policy import Model, Source, validate
from lastlook._prompts import json_reply
from lastlook._replies import Message, draft_of, text_of


@dataclass(frozen=True)
class Request:
    """What a model is asked. `messages` holds all of it, ready for a chat endpoint."""

    task: str
    messages: list[Message]
    draft: str | None = None
    feedback: str | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)


Write = Callable[[Request], Any]
"""Returns text, or a stream of pieces of text. It may be async."""


class Speaker:
    """A model that can be asked, from its name, its settings or a function."""

    def __init__(self, model: Any, source: Source | None = None) -> None:
        settings = {"model": model} if isinstance(model, str) else model
        self._model = model if callable(model) else Endpoint(validate(Model, settings, source or Source()))

    @property
    def name(self) -> str:
        model = self._model
        return model.model.model if isinstance(model, Endpoint) else getattr(model, "__name__", "a function")

    def ask(
        self,
        question: str | Sequence[Message],
        schema: Mapping[str, Any] | None = None,
        meter: Meter | None = None,
        role: str = "plugin",
    ) -> Any:
        """The reply's text or, with a schema, its JSON. Raises ModelError."""
        messages = [{"role": "user", "content": question}] if isinstance(question, str) else list(question)
        request = Request(question if isinstance(question, str) else "", messages)
        reply = drive(self.asking(request, role, meter or Meter(), schema))
        return json_reply(reply)[0] if schema else reply

    def asking(
        self, request: Request, role: str, meter: Meter, schema: Mapping[str, Any] | None = None
    ) -> Steps[str]:
        """The model's whole reply, or a ModelError."""
        if spent := meter.spent():
            raise ModelError(f"the {role} was not asked: the {spent} has been reached", replied=False)
        meter.progress(f"asking the {role}")
        if isinstance(self._model, Endpoint):
            return (yield from self._model.complete(request.messages, schema, role, meter))

        start, reply = time.monotonic(), None
        asked = sum(estimate_tokens(text_of(message.get("content"))) for message in request.messages)
        try:
            reply = yield Call(partial(self._model, request), meter.allow(None))
            if isinstance(reply, Iterator):
                reply = yield Call(partial("".join, reply), meter.allow(None))
            elif isinstance(reply, AsyncIterable):
                reply = yield Call(partial(_join, reply), meter.allow(None))
        except Exception as error:
            raise ModelError(f"the {role} failed: {describe(error)}", replied=False) from error
        finally:
            answered = estimate_tokens(reply) if isinstance(reply, str) else 0
            meter.record(role, Spend(1, asked, answered, time.monotonic() - start))
        if not isinstance(reply, str):
            raise ModelError(f"the {role} returned {type(reply).__name__}, not text")
        return draft_of(reply)

    def forward(self, body: dict[str, Any]) -> dict[str, Any]:
        """Somebody else's request for a chat completion, sent once and as it is."""
        if not isinstance(self._model, Endpoint):
            raise BadInput("only a model behind an endpoint can be sent a caller's request")
        return self._model.post("/chat/completions", body)

    def embed(self, texts: Sequence[str]) -> list[list[float]]:
        """A vector for each text. A function in this role is given the list of texts."""
        if not isinstance(self._model, Endpoint):
            return list(perform(partial(self._model, list(texts))))
        body = {"model": self.name, "input": list(texts), **self._model.model.extra}
        try:
            items = sorted(self._model.post("/embeddings", body)["data"], key=lambda item: item["index"])
            return [list(map(float, item["embedding"])) for item, _ in zip(items, texts, strict=True)]
        except (KeyError, TypeError, ValueError):
            raise ModelError(f"the model '{self.name}' did not give one vector for each text") from None

    def probe(self) -> str:
        """Say whether the model answers, at no cost in tokens. Raises ModelError."""
        return self._model.probe() if isinstance(self._model, Endpoint) else self.name

    def close(self) -> None:
        if isinstance(self._model, Endpoint):
            self._model.close()


@dataclass(frozen=True)
class Models:
    writers: tuple[Speaker, ...] = ()
    critics: tuple[Speaker, ...] = ()
    reviser: Speaker | None = None
    triage: Speaker | None = None
    embedder: Speaker | None = None

    @property
    def writer(self) -> Speaker | None:
        return next(iter(self.writers), None)

    def overruled(self, given: Mapping[str, Any], source: Source, resources: ExitStack) -> "Models":
        """These models, with those that are given by role in their place."""

        def speaker(model: Any, *place: str | int) -> Speaker:
            if isinstance(model, Speaker):
                return model
            made = Speaker(model, source.within(*place))
            resources.callback(made.close)
            return made

        changes: dict[str, Any] = {}
        for role, model in given.items():
            if role not in ("writer", "critic"):
                changes[role] = speaker(model, role) if model else None
            elif isinstance(model, list | tuple):
                changes[f"{role}s"] = tuple(speaker(one, role, index) for index, one in enumerate(model))
            else:
                changes[f"{role}s"] = (speaker(model, role),) if model else ()
        return replace(self, **changes)


async def _join(stream: AsyncIterable[str]) -> str:
    return "".join([piece async for piece in stream])
