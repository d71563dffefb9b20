"""All that one worker of the service holds, opened and closed in order."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, nullcontext
from functools import partial
from typing import Any

from fastapi import Request

from lastlook import BadInput, Result
from lastlook.host import adrive
from lastlook_hooks.hosts._learners import LEARNERS
from lastlook_hooks.hosts.service import bodies
from lastlook_hooks.hosts.service.checker import calling
from lastlook_hooks.hosts.service.checkers import TENANT, Checkers
from lastlook_hooks.hosts.service.decisions import Reviews
from lastlook_hooks.hosts.service.desk import Desk
from lastlook_hooks.hosts.service.metrics import Metrics
from lastlook_hooks.hosts.service.policies import Policies, Served
from lastlook_hooks.hosts.service.replies import Refusal
from lastlook_hooks.hosts.service.setup import Setup
from lastlook_hooks.plugins._learner import Learner, Unreadable
from lastlook_hooks.plugins.history.runs import Row, Runs
from lastlook_hooks.storage.jobs import Job, Jobs, Kind, webhooks
from lastlook_hooks.storage.store import Store


class Service:
    def __init__(self, setup: Setup) -> None:
        self.setup, self.keys, self.metrics = setup, setup.keys, Metrics(setup.folder)
        with ExitStack() as resources:
            self.store = resources.enter_context(Store())
            self.runs = resources.enter_context(Runs(self.store))
            self.checkers = Checkers(setup)
            resources.callback(self.checkers.close)
            self.policies = Policies(setup.policies, self._enlist, self.checkers.run, resources)
            self.resources = resources.pop_all()
        self.reviews = Reviews(self.store, self.runs, self.keys, self._check_again, self._queue_webhook)

    @asynccontextmanager
    async def running(self, _: object) -> AsyncIterator[None]:
        """The application's lifespan. Jobs run on its loop, so that must go on while they start and stop."""
        kinds = [Kind("runs", self._run), Kind("decisions", self._announce)]
        kinds += [Kind(kind, partial(self._learn, kind), share=4) for kind in LEARNERS]
        self.jobs = Jobs(self.store, kinds, asyncio.get_running_loop())
        try:
            await asyncio.to_thread(self.checkers.probe)
            await asyncio.to_thread(self.resources.enter_context, self.jobs)
            for served in self.policies:
                for learner in served.learners.values():
                    self.resources.callback(learner._drain)  # what is on its way to the job engine
            yield
        finally:
            await asyncio.to_thread(self.resources.close)

    def probe(self) -> None:
        """Raises unless a draft could now be checked and stored."""
        self.runs.probe()
        self.checkers.probe()

    def learner(self, kind: str, policy: str | None = None) -> Any:
        """What is stored is the tenant's, not a policy's, so any learner will do. An embedder helps."""
        best = max(self.policies, key=lambda served: bool(served.gate.models.embedder))
        return (self.policies[policy] if policy else best).learners[kind]

    @contextmanager
    def desk(self, tenant: str, policy: str | None) -> Iterator[Desk]:
        served = self.policies[policy]
        TENANT.set(tenant)
        with self.checkers.admitted() if any(one.slow for one in served.gate.verifiers) else nullcontext():
            yield Desk(self, served, tenant)

    def submit(self, tenant: str, policy: str, kind: str, work: Any, person: str | None = None) -> str:
        """A job for a learner. Returns its id."""
        self.require_room(tenant)
        keep = self.policies[policy].history.keep_seconds
        return self.jobs.submit(tenant, kind, {"policy": policy, "work": work}, person=person, keep=keep)

    def require_room(self, tenant: str, count: int = 1) -> None:
        if self.jobs.unfinished(tenant) + count > (limit := self.setup.limits.queued_jobs):
            raise Refusal(429, "jobs", f"the limit is {limit:,} unfinished jobs")

    def _enlist(self, policy: str, kind: str, learner: Learner) -> Learner:
        return learner._serve(
            self.store, lambda tenant, work, who: self.submit(tenant, policy, kind, work, who)
        )

    async def _learn(self, kind: str, job: Job) -> Any:
        learner = self._served(job.request["policy"]).learners[kind]
        TENANT.set(job.tenant)
        try:
            return await adrive(calling(partial(learner._work, job.tenant, job.request["work"])))
        except Unreadable as error:
            raise BadInput(str(error)) from None

    async def _run(self, job: Job) -> Any:
        if (request := self.keys.unseal(job.tenant, job.request)) is None:
            raise BadInput("the key with which this job's texts were sealed is gone; submit it again")
        body = (bodies.Check if "text" in request else bodies.Reflect).model_validate(request)
        desk = Desk(self, self._served(body.policy), job.tenant, job)
        TENANT.set(job.tenant)
        return desk.storable(
            await (desk.check(body) if isinstance(body, bodies.Check) else desk.reflect(body))
        )

    async def _check_again(self, run: Row, text: str) -> Result:
        if run["policy"] not in self.policies:
            raise BadInput(
                "this run's policy is not one of the service's, so its text cannot be checked here"
            )
        context = {key: run[key] for key in ("tenant", "user", "run_id", "policy")}
        with self.desk(run["tenant"], run["policy"]) as desk:
            gate = desk.served.gate if run["score"] is None else desk.served.scoring
            gate = gate.derive(fix=False, criteria=run["result"]["attempts"][0]["criteria"])
            return await gate.acheck(
                text, task=run["messages"] or run["task"], facts=run["facts"], context=context
            )

    def _queue_webhook(self, run: Row, decision: dict[str, Any]) -> None:
        """The job waits for the decision to be stored. Queued after it, it might never be."""
        if run["policy"] in self.policies and self.policies[run["policy"]].history.webhook:
            self.jobs.submit(run["tenant"], "decisions", {"id": run["id"], "at": decision["at"]})

    async def _announce(self, job: Job) -> None:
        run = await asyncio.to_thread(self.runs.get, job.tenant, job.request["id"])
        if run and not run["decision"]:
            raise LookupError("the decision is not stored yet")
        stands = run and job.request.get("at") in (None, run["decision"]["at"])  # another may have won
        if run and stands and (url := self._served(run["policy"]).history.webhook):
            told = {
                key: run[key] for key in ("tenant", "id", "run_id", "user", "policy", "status", "decision")
            }
            await adrive(calling(partial(webhooks.post, str(url), told, job.id)))

    def _served(self, name: str | None) -> Served:
        try:
            return self.policies[name]
        except Refusal as refusal:
            raise BadInput(str(refusal)) from None


def serving(request: Request) -> tuple[Service, str]:
    """The service, and the tenant that the door found for this request."""
    return request.app.state.service, request.scope["tenant"]
