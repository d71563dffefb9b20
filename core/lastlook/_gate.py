"""The gate: verifiers, plugins and models, loaded once and shared by any number of runs."""

import copy
import os
import weakref
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, Self, TypedDict, Unpack, overload

from lastlook import _rules, _verifiers
from lastlook._attempts import Attempt, Result, Step, plain
from lastlook._calls import Steps, adrive, drive
from lastlook._errors import BadInput, PolicyError, suggest
from lastlook._guard import Facts, guarded
from lastlook._hooks import Hooks
from lastlook._judge import Judge, Parts
from lastlook._loop import Run
from lastlook._meter import Meter
from lastlook._models import Models, Speaker, Write
from lastlook._policy import ROLES, Model, Policy, Review, Rules, Source, Use, validate
from lastlook._records import Draft, Span, Verifier
from lastlook._verifiers import Loaded
from lastlook._writing import Task, conversation

_AnyModel = str | Model | Mapping[str, Any] | Write | Speaker


class Options(TypedDict, total=False):
    """The keys of a policy, as arguments. `docs/policy.md` describes each."""

    criteria: str | Sequence[str]
    max_revisions: int
    revision: Literal["amend", "afresh"]
    deadline: float | None
    budget: int | None
    exhaustive: bool
    fix: bool
    accept: Sequence[str]
    system: str | None
    notice: bool | str
    review: Mapping[str, Any] | None
    writer: _AnyModel | Sequence[_AnyModel] | None
    reviser: _AnyModel | None
    critic: _AnyModel | Sequence[_AnyModel] | None
    triage: _AnyModel | None
    embedder: _AnyModel | Callable[[list[str]], Any] | None
    plugins: Sequence[object]


class Circumstances(TypedDict, total=False):
    """What may come with a draft or a task."""

    facts: Mapping[str, Any] | None
    """From the caller's system of record, never from a model."""
    context: Mapping[str, Any] | None
    """For plugins: `tenant`, `user`, `run_id`."""
    workspace: str | os.PathLike[str] | None
    changed: Collection[str] | None
    """The workspace's changed paths, for `when`. Without it, every verifier runs."""
    digest: str | None
    """For `check`: the workspace's identity, if the caller has a quicker way than reading every file."""
    trusted: Sequence[Span]
    """For `check`: the spans of the text that are the user's own words, such as a template's."""
    notes: Sequence[str]
    """For the writer and the critic. They are marked as data, and are no facts."""
    progress: Callable[[str], object] | None
    """Told in a few words of each model call and slow check as it starts."""


class Gate:
    """Checks drafts, and has them revised. Safe to share among threads and tasks."""

    _close: "weakref.finalize[[], Gate]"

    def __init__(self, *verifiers: Use | str | Verifier, **options: Unpack[Options]) -> None:
        self._load(Policy(), verifiers, options)

    @classmethod
    def from_policy(cls, path: str | os.PathLike[str] | Policy, **options: Unpack[Options]) -> Self:
        """The gate that a policy file describes. Options overrule its keys; `plugins` adds to its own."""
        gate = cls.__new__(cls)
        gate._load(path if isinstance(path, Policy) else Policy.read(path), (), options)
        return gate

    def _load(self, policy: Policy, verifiers: Sequence[Any], options: Mapping[str, Any]) -> None:
        _refuse_unknown(options, Options.__annotations__, PolicyError)
        with ExitStack() as resources:
            bare = Parts((), Hooks((), resources), Models(), None, policy.rules)
            parts = _overruled(bare, {**policy.models, **options}, policy.source, resources)
            loaded = _verifiers.load([*policy.verifiers, *verifiers], resources)
            hooks = Hooks([*policy.plugins, *(options.get("plugins") or ())], resources)
            self._parts = replace(parts, verifiers=loaded, hooks=hooks)
            self._origin: Gate | None = None
            # A plugin holds its gate, and must not keep this one from closing when its user drops it.
            lent = copy.copy(self)
            lent._close = weakref.finalize(lent, int)
            lent._close.atexit = False
            hooks.loaded(lent, resources)
            self._close = weakref.finalize(self, resources.pop_all().close)

    def derive(
        self,
        *,
        verifiers: Collection[str] | None = None,
        around: Callable[[Loaded, Verifier, Draft], Any] | None = None,
        **options: Unpack[Options],
    ) -> Self:
        """This gate with other options. It shares what this one holds open, and ends with it.

        `verifiers` names those to keep, `plugins` takes the place of this gate's, and `around` is called
        in place of each verifier, with its description, the verifier and the draft. It keeps the verifier's
        time limit itself, so that it can wait for a place first.
        """
        _refuse_unknown(options, Options.__annotations__, PolicyError)
        _refuse_unknown(dict.fromkeys(verifiers or ()), [one.name for one in self.verifiers], PolicyError)
        kept = [one for one in self.verifiers if verifiers is None or one.name in verifiers]
        if around:
            kept = [replace(one, around=around) for one in kept]
        derived = copy.copy(self)
        with ExitStack() as resources:
            parts = _overruled(self._parts, options, Source(), resources)
            hooks = Hooks(options["plugins"], resources) if "plugins" in options else parts.hooks
            derived._parts, derived._origin = replace(parts, verifiers=tuple(kept), hooks=hooks), self
            derived._close = weakref.finalize(derived, resources.pop_all().close)
        return derived

    @property
    def verifiers(self) -> tuple[Loaded, ...]:
        """In the order in which they run. Each has a `name`, `slow` and a `timeout`."""
        return self._parts.verifiers

    @property
    def plugins(self) -> tuple[object, ...]:
        return tuple(self._parts.hooks.plugins)

    @property
    def rules(self) -> Rules:
        """The policy's plain keys, such as `max_revisions`."""
        return self._parts.rules

    @property
    def models(self) -> Models:
        return self._parts.models

    def check(
        self, text: str, *, task: Task = "", earlier: Sequence[Attempt] = (), **given: Unpack[Circumstances]
    ) -> Result:
        """One look at a draft. A host that owns its loop passes the last result's attempts as `earlier`."""
        return drive(self._check(text, task, earlier, given))

    async def acheck(
        self, text: str, *, task: Task = "", earlier: Sequence[Attempt] = (), **given: Unpack[Circumstances]
    ) -> Result:
        return await adrive(self._check(text, task, earlier, given))

    def run(
        self,
        task: Task,
        *,
        write: Write | None = None,
        draft: str | None = None,
        **given: Unpack[Circumstances],
    ) -> Result:
        """Write, check and revise until a draft is accepted or a brake holds. `draft` is a first draft."""
        return drive(self._run(task, write, draft, given))

    async def arun(
        self,
        task: Task,
        *,
        write: Write | None = None,
        draft: str | None = None,
        **given: Unpack[Circumstances],
    ) -> Result:
        return await adrive(self._run(task, write, draft, given))

    def start(self, task: Task, *, earlier: Sequence[Attempt] = (), **given: Unpack[Circumstances]) -> Run:
        """A run for a host that calls its own writer. `earlier` are the attempts of one that goes on."""
        _refuse_unknown(given, Circumstances.__annotations__, TypeError)
        gate: Gate | None = self
        while gate:
            if not gate._close.alive:
                raise RuntimeError("this gate has been closed")
            gate = gate._origin
        folder = given.get("workspace")
        workspace = None if folder is None else Path(folder).absolute()
        if workspace and not workspace.is_dir():
            raise BadInput(f"the workspace {workspace} is not a folder")
        meter = Meter(self.rules.deadline, self.rules.budget, given.get("progress"))
        facts, context = _own(given.get("facts")), dict(given.get("context") or {})
        about = list(earlier), workspace, given.get("changed"), list(filter(None, given.get("notes") or ()))
        return Run(Judge(self._parts, conversation(task), facts, context, meter, *about))

    def brief(self, task: Task = "", **given: Unpack[Circumstances]) -> str:
        """What the verifiers want a writer to know. `start(...).brief()` adds the facts and notes."""
        return drive(self.start(task, **given)._judge.advice())

    def next_step(self, attempts: Sequence[Attempt]) -> Step:
        """ "revise", or the reason to stop, as `Result.step` has it."""
        rules = self._parts.rules
        return _rules.next_step(attempts, max_revisions=rules.max_revisions, accept=rules.accept)

    @overload
    def guard(self, function: Callable[..., Any], /) -> Callable[..., Any]: ...
    @overload
    def guard(self, /, *, facts: Facts) -> Callable[[Callable[..., Any]], Callable[..., Any]]: ...
    def guard(self, function: Callable[..., Any] | None = None, /, *, facts: Facts = None) -> Any:
        """Wrap a function from messages (or a prompt) to text: it gives the answer or raises NotAccepted.

        Facts come from the call's `facts=`, else from here: a mapping, or a function of the call's arguments.
        """
        return guarded(self, function, facts) if function else lambda function: guarded(self, function, facts)

    def close(self) -> None:
        """End the pools and processes that verifiers and plugins hold."""
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _check(
        self, text: str, task: Task, earlier: Sequence[Attempt], given: Circumstances
    ) -> Steps[Result]:
        run = self.start(task, earlier=earlier, **given)
        return run._look(_text(text), given.get("digest"), given.get("trusted") or ())

    def _run(self, task: Task, write: Write | None, draft: str | None, given: Circumstances) -> Steps[Result]:
        if not (write or self.models.writers or self.models.reviser):
            raise PolicyError("there is no writer: set 'models: {writer: {model: NAME}}', or pass write=")
        writer = Speaker(write) if write else None
        return self.start(task, **given)._loop(writer, draft if draft is None else _text(draft))


def _overruled(parts: Parts, options: Mapping[str, Any], source: Source, resources: ExitStack) -> Parts:
    """The parts with the rules and the models that these options give."""
    given = {name: getattr(parts.rules, name) for name in parts.rules.model_fields_set}
    given |= {key: value for key, value in options.items() if key in Rules.model_fields}
    rules = validate(Rules, {key: value for key, value in given.items() if value is not None}, Source())
    roles = {role: options[role] for role in ROLES if role in options}
    models = parts.models.overruled(roles, source.within("models"), resources)
    critic, review = parts.critic, rules.review or Review.model_construct()
    if models.critics and (review.votes or 0) > len(models.critics):
        raise source.error(
            f"{review.votes} votes are needed of {len(models.critics)} critics", "review", "votes"
        )
    if not (models.critics or models.triage or rules.review):
        critic = None
    elif critic is None or options.keys() & {"critic", "triage", "review"}:
        from lastlook._critic import Critic

        critic = Critic(models, review)
    return replace(parts, models=models, critic=critic, rules=rules)


def _refuse_unknown(given: Mapping[str, Any], known: Collection[str], error: type[Exception]) -> None:
    for name in given:
        if name not in known:
            raise error(f"unknown argument '{name}'; {suggest(name, known)}")


def _text(draft: object) -> str:
    if not isinstance(draft, str):
        raise BadInput(f"a draft is text, not {type(draft).__name__}")
    return draft


def _own(facts: object) -> dict[str, Any]:
    """The run's own copy of the facts."""
    if not isinstance(facts, Mapping | None):
        raise BadInput(f"facts are a mapping of names to values, not {type(facts).__name__}")
    try:
        plain(facts)
        return copy.deepcopy(dict(facts or {}))
    except RecursionError:
        raise BadInput("the facts are nested too deeply") from None
    except TypeError as error:
        raise BadInput(f"the facts must be plain data: {error}") from None
