"""The policies that are served, each loaded once."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from lastlook import BadInput, Gate
from lastlook.host import Policy, dimensions, options_of, suggest
from lastlook_hooks.hosts._learners import LEARNERS, of_policy
from lastlook_hooks.hosts.service.replies import Refusal
from lastlook_hooks.plugins._learner import Learner
from lastlook_hooks.plugins.history import History, history

Enlist = Callable[[str, str, Learner], Learner]
"""Gives the learner of a policy and a kind the service's store and jobs."""


@dataclass(frozen=True)
class Served:
    name: str
    gate: Gate
    scoring: Gate
    """The same gate, whose critic gives scores too."""
    history: History
    learners: dict[str, Any]
    """One of each kind, for the routes and the jobs. Only those that the policy names listen to its runs."""

    def reflecting(self, wanted: Sequence[str], rounds: int | None) -> Gate:
        """A caller may ask for more criteria and fewer rounds than the policy's, never the reverse."""
        rules = self.gate.rules
        wanted = [
            name.lower() if name.lower() in dimensions() and name not in rules.criteria else name
            for name in wanted
        ]
        cap = rules.max_revisions if rounds is None else min(rounds, rules.max_revisions)
        return self.scoring.derive(
            criteria=list(dict.fromkeys([*rules.criteria, *wanted])), max_revisions=cap
        )


class Policies:
    def __init__(
        self, policies: Mapping[str, Policy], enlist: Enlist, around: Callable[..., Any], resources: ExitStack
    ) -> None:
        self._enlist, self._around, self._resources = enlist, around, resources
        self._served = {name: self._load(name, policy) for name, policy in policies.items()}

    def __iter__(self) -> Iterator[Served]:
        return iter(self._served.values())

    def __contains__(self, name: object) -> bool:
        return name in self._served

    def __getitem__(self, name: str | None) -> Served:
        if name is None and len(self._served) == 1:
            return next(iter(self))
        if name is None:
            raise BadInput(f"name a policy: {', '.join(self._served)}")
        if name not in self._served:
            raise Refusal(404, "no_policy", f"unknown policy '{name}'; {suggest(name, self._served)}")
        return self._served[name]

    def _load(self, name: str, policy: Policy) -> Served:
        # The service keeps the history itself: it knows which runs go on, and must tell callers their ids.
        entries = {str(entry.target): entry for entry in policy.plugins}
        options = options_of(history, entries["history"]) if "history" in entries else {}
        others = tuple(entry for entry in policy.plugins if entry.target not in ("history", *LEARNERS))
        learners = {kind: self._enlist(name, kind, of_policy(kind, policy)) for kind in LEARNERS}
        for learner in learners.values():
            self._resources.enter_context(learner)
        listening = [learner for kind, learner in learners.items() if kind in entries]
        loaded = Gate.from_policy(replace(policy, plugins=others), plugins=listening)
        gate = self._resources.enter_context(loaded).derive(around=partial(self._around, name))
        for learner in learners.values():
            learner.on_load(gate)
        review = gate.rules.review.model_dump(exclude_unset=True) if gate.rules.review else {}
        scoring = gate.derive(review={**review, "scores": True}) if gate.models.critics else gate
        return Served(name, gate, scoring, History(**options), learners)
