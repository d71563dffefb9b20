"""What Prometheus is told: the counts of all the workers, and to each tenant its own alone."""

from pathlib import Path
from types import SimpleNamespace
from typing import Any

from prometheus_client import Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from lastlook import Result

_BUCKETS = (0.005, 0.025, 0.1, 0.5, 2, 10, 60, 300)


class Metrics:
    def __init__(self, folder: Path) -> None:
        """PROMETHEUS_MULTIPROC_DIR must have named the folder since before this module was imported."""
        self._collector = MultiProcessCollector(None, str(folder))  # type: ignore[no-untyped-call]
        self._requests = Histogram(
            "lastlook_request_seconds",
            "Requests",
            ["tenant", "route", "code"],
            buckets=_BUCKETS,
            registry=None,
        )
        self._results = Counter("lastlook_results", "Results", ["tenant", "policy", "status"], registry=None)
        self._checks = Counter(
            "lastlook_checks", "Checks", ["tenant", "policy", "name", "outcome"], registry=None
        )
        self._tokens = Counter(
            "lastlook_tokens", "Models' tokens", ["tenant", "policy", "role"], registry=None
        )

    def request(self, tenant: str, route: str, status: int, seconds: float) -> None:
        self._requests.labels(tenant, route, status).observe(seconds)

    def result(self, tenant: str, policy: str, result: Result) -> None:
        self._results.labels(tenant, policy, result.status).inc()
        for check in result.attempt.checks:
            self._checks.labels(tenant, policy, check.name, check.outcome).inc()
        for role, spend in result.usage.roles.items():
            self._tokens.labels(tenant, policy, role).inc(spend.input_tokens + spend.output_tokens)

    def text(self, tenant: str) -> bytes:
        families = list(self._collector.collect())  # type: ignore[no-untyped-call]
        for family in families:
            family.samples = [one for one in family.samples if one.labels.pop("tenant") == tenant]
        own: Any = SimpleNamespace(collect=lambda: [family for family in families if family.samples])
        return generate_latest(own)
