"""Counting what happened."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from statistics import mean
from typing import Any, NamedTuple

from lastlook.host import shorten
from lastlook_hooks.plugins import DEFAULT_TENANT
from lastlook_hooks.plugins.history.runs import Runs
from lastlook_hooks.plugins.retrospective.records import Records
from lastlook_hooks.storage.store import Store
from lastlook_hooks.storage.store.listing import ENDINGS
from lastlook_hooks.storage.store.search import terms

_TOP = 10
_CAUSES = {"error": "it broke, or ran out of time", "unsure": "it was in doubt"}


class Section(NamedTuple):
    title: str
    header: tuple[str, ...]
    rows: list[tuple[Any, ...]]


@dataclass
class Day:
    counts: Counter[str] = field(default_factory=Counter)
    scores: list[float] = field(default_factory=list)
    """Of retrospectives, from 1 to 5."""
    reviews: list[float] = field(default_factory=list)
    """Of the critic, from 0 to 1."""


class Week:
    def __init__(self, tenants: Sequence[str], days: int) -> None:
        today = datetime.now(UTC).date()
        self.days = {today - timedelta(back): Day() for back in reversed(range(days))}
        self.title = f"lastlook: {min(self.days)} to {today} ({', '.join(tenants)})"
        self._endings = Counter[str]()
        self._unchecked = Counter[tuple[str, str]]()
        self._faults = Counter[tuple[str, str]]()
        self._dimensions = defaultdict[str, list[float]](list)
        self._fixes: dict[tuple[str, frozenset[str]], list[Any]] = {}

    def add_run(self, run: dict[str, Any]) -> None:
        day, result = self._day(run["created"]), run["result"]
        ending = "held" if not result["accepted"] else "first" if len(result["attempts"]) == 1 else "repaired"
        day.counts.update({"runs": 1, ending: 1, "tokens": result["usage"]["tokens"]})
        self._endings[run["ending"]] += 1
        day.counts["unchecked"] += run["status"] == "unchecked"
        if run["status"] == "unverified" and not result["accepted"]:
            day.counts["unverified"] += 1
            last = result["attempts"][-1]["checks"]
            causes = {(one["name"], _CAUSES[one["outcome"]]) for one in last if one["outcome"] in _CAUSES}
            self._unchecked.update(causes or [("", "the writer failed, or no check applied")])
        day.reviews += [] if run["score"] is None else [run["score"]]
        checks = (check for attempt in result["attempts"] for check in attempt["checks"])
        failed = (check for check in checks if check["outcome"] in ("failed", "blocked"))
        self._faults.update(
            {
                (check["name"], one["code"])
                for check in failed
                for one in check["findings"]
                if one["severity"] == "error"
            }
        )

    def add_retrospective(self, record: dict[str, Any]) -> None:
        day = self._day(record["created"])
        day.counts.update({record["outcome"]: 1, "low": record["low"], "later": record["tokens"]})
        if record["outcome"] != "reviewed":
            return
        day.scores.append(record["mean"])
        for name, scored in record["scores"].items():
            self._dimensions[name].append(scored["score"])
        kind, text = record["system_fix"]["kind"], record["system_fix"]["text"]
        if kind != "none" and text.strip():
            told = [_line(text), _line(record["question"]), 0]
            self._fixes.setdefault((kind, frozenset(terms(text))), told)[2] += 1

    def sections(self) -> list[Section]:
        total = sum((day.counts for day in self.days.values()), Counter[str]())
        runs, scores = total["runs"], [score for day in self.days.values() for score in day.scores]
        fixes: list[Any] = sorted(
            ((kind, *told) for (kind, _), told in self._fixes.items()), key=lambda fix: -fix[3]
        )
        summary = [
            ("Runs", runs),
            ("First-try pass rate", _share(total["first"], runs)),
            ("Repaired", _share(total["repaired"], runs)),
            ("Held", _share(total["held"], runs)),
            ("Held because they could not be checked", _share(total["unverified"], runs)),
            ("Tokens in runs", f"{total['tokens']:,}"),
            ("Retrospectives", total["reviewed"]),
            ("Mean score (1 to 5)", _mean(scores)),
            *((f"Mean for {name}", _mean(each)) for name, each in self._dimensions.items()),
            ("Low scorers", total["low"]),
            ("Reviews that could not be read", total["unreadable"]),
            ("Tokens in retrospectives", f"{total['later']:,}"),
            ("Calls saved by skipping retrospectives", total["skipped"]),
            ("Calls saved by skipping the critic", total["unchecked"]),
        ]
        header = ("Day (UTC)", "Runs", "First try", "Repaired", "Held", "Tokens", "Critic", "Retrospectives")
        counted = ("runs", "first", "repaired", "held", "tokens")
        by_day = [
            (when, *(day.counts[name] for name in counted), _mean(day.reviews), _mean(day.scores))
            for when, day in self.days.items()
        ]
        faults = [(name, code or "any", count) for (name, code), count in self._faults.most_common(_TOP)]
        decided = ("waiting", "approved", "edited", "overridden", "rejected")
        decisions = [
            (words.capitalize(), self._endings[key]) for key, words in ENDINGS.items() if key in decided
        ]
        unchecked = [(*cause, count) for cause, count in self._unchecked.most_common(_TOP)]
        gaps = [fix[1:] for fix in fixes if fix[0] == "knowledge"][:_TOP]
        others = [(kind, text, count) for kind, text, _, count in fixes if kind != "knowledge"][:_TOP]
        return [
            Section("Summary", ("Measure", "Value"), summary),
            Section("Decisions", ("Runs that were held", "Count"), decisions),
            Section("Runs and scores over time", header, by_day),
            Section("Commonest faults", ("Check", "Kind", "Runs"), faults),
            Section("Holds that could not be checked", ("Check", "Why", "Runs"), unchecked),
            Section("Gaps in the knowledge base", ("Gap", "Latest question", "Times"), gaps),
            Section("Proposed fixes", ("For", "Fix", "Times"), others),
        ]

    def _day(self, moment: float) -> Day:
        day: date = datetime.fromtimestamp(moment, UTC).date()
        return self.days[min(day, max(self.days))]


def gather(runs: Runs, store: Store, tenant: str | None, days: int) -> Week:
    """Of one tenant, or with None of all that have runs."""
    tenants = [tenant] if tenant else runs.tenants() or [DEFAULT_TENANT]
    week = Week(tenants, days)
    start = datetime.combine(min(week.days), time(), UTC).timestamp()
    for name in tenants:
        for run in runs.since(name, start):
            week.add_run(run)
        for record in Records(store, name).newest(since=start):
            week.add_retrospective(record)
    return week


def _share(count: int, of: int) -> str:
    return f"{count / of:.0%} ({count:,} of {of:,})" if of else "no runs"


def _mean(values: list[float]) -> str:
    return f"{mean(values):.2f}" if values else ""


def _line(text: str) -> str:
    return shorten(" ".join(text.split()), 200)
