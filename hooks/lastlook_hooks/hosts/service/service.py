"""All that a running service holds, opened and closed in order."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from fastapi import Request

from lastlook import BadInput
from lastlook._calls import drive
from lastlook_hooks.hosts._learners import LEARNERS
from lastlook_hooks.hosts.service import bodies
from lastlook_hooks.hosts.service.desk import Desk
from lastlook_hooks.hosts.service.door import Limits
from lastlook_hooks.hosts.service.keys import Keys
from lastlook_hooks.hosts.service.metrics import Metrics
from lastlook_hooks.hosts.service.policies import Policies, Served
from lastlook_hooks.hosts.service.replies import Refusal
from lastlook_hooks.plugins._learner import Learner, Unreadable
from lastlook_hooks.plugins.history.runs import Runs
from lastlook_hooks.storage.jobs import Job, Jobs, Kind, webhooks
from lastlook_hooks.storage.store import Store


class Service:
    def __init__(self, paths: Sequence[Path], keys: Keys, limits: Limits, resources: ExitStack) -> None:
        self.keys, self.limits, self.metrics = keys, limits, Metrics()
        self.store = resources.enter_context(Store())
        self.runs = resources.enter_context(Runs(self.store))
        self.policies = Policies(paths, self.runs, self._enlist, limits.sandboxes, resources)
        kinds = [Kind("runs", self._run), Kind("decisions", self._announce, workers=32)]
        kinds += [Kind(kind, partial(self._learn, kind), workers=4) for kind in LEARNERS]
        self.jobs = resources.enter_context(Jobs(self.store, kinds))
        for served in self.policies:
            for learner in served.learners.values():
                resources.callback(learner._drain)  # what is on its way to the job engine

    def learner(self, kind: str, policy: str | None = None) -> Any:
        """What is stored is the tenant's, not a policy's, so with no policy named any learner will do."""
        return (self.policies[policy] if policy else next(iter(self.policies))).learners[kind]

    @contextmanager
    def desk(self, tenant: str, policy: str | None) -> Iterator[Desk]:
        with self.policies.admitted(policy) as served:
            yield Desk(served, tenant, self.store, self.metrics)

    def submit(self, tenant: str, policy: str, kind: str, work: Any, person: str | None = None) -> str:
        """A job for a learner. Returns its id."""
        self.require_room(tenant)
        return self.jobs.submit(tenant, kind, {"policy": policy, "work": work}, person=person)

    def require_room(self, tenant: str, count: int = 1) -> None:
        if self.jobs.unfinished(tenant) + count > self.limits.queued_jobs:
            raise Refusal(429, "jobs", f"the limit is {self.limits.queued_jobs:,} unfinished jobs")

    def _enlist(self, policy: str, kind: str, learner: Learner) -> Learner:
        return learner._serve(
            self.store, lambda tenant, work, who: self.submit(tenant, policy, kind, work, who)
        )

    def _learn(self, kind: str, job: Job) -> Any:
        try:
            return self._served(job.request["policy"]).learners[kind]._work(job.tenant, job.request["work"])
        except Unreadable as error:
            raise BadInput(str(error)) from None

    def _run(self, job: Job) -> Any:
        body = (bodies.Check if "text" in job.request else bodies.Reflect).model_validate(job.request)
        desk = Desk(self._served(body.policy), job.tenant, self.store, self.metrics, job.id, job.progress)
        return drive(desk.check(body) if isinstance(body, bodies.Check) else desk.reflect(body))

    def _announce(self, job: Job) -> None:
        run = self.runs.get(job.tenant, job.request["id"])
        if run and not run["decision"]:
            raise LookupError("the decision is not stored yet")
        if run and (url := self._served(run["policy"]).history.webhook):
            told = ("tenant", "id", "run_id", "user", "policy", "status", "decision")
            webhooks.post(str(url), {key: run[key] for key in told}, job.id)

    def _served(self, name: str | None) -> Served:
        try:
            return self.policies[name]
        except Refusal as refusal:
            raise BadInput(str(refusal)) from None


def serving(request: Request) -> tuple[Service, str]:
    """The service, and the tenant that the door found for this request."""
    return request.app.state.service, request.scope["tenant"]
