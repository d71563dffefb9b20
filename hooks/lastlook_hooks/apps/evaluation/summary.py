"""Rates and means with their 95% confidence intervals, as a table and as a plot."""

import math
import random
import statistics
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from lastlook_hooks._extras import extra
from lastlook_hooks.apps.evaluation.strategies import Outcome

_Z = statistics.NormalDist().inv_cdf(0.975)
_RESAMPLES = 1000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    hits: int | None = None
    of: int = 0

    def __str__(self) -> str:
        if self.hits is not None:
            return f"{self.hits}/{self.of} ({self.low:.0%}–{self.high:.0%})" if self.of else "0/0"
        digits = 0 if self.value >= 100 else 1
        return f"{self.value:,.{digits}f} ({self.low:,.{digits}f}–{self.high:,.{digits}f})"


Summary = Mapping[str, Mapping[str, Estimate]]


def rate(events: Sequence[bool]) -> Estimate:
    """Wilson's interval, which stays honest at 0 of n."""
    hits, n = sum(events), len(events)
    if not n:
        return Estimate(0, 0, 1, 0, 0)
    centre = (hits + _Z**2 / 2) / (n + _Z**2)
    half = _Z * math.sqrt(hits * (n - hits) / n + _Z**2 / 4) / (n + _Z**2)
    return Estimate(hits / n, max(centre - half, 0), min(centre + half, 1), hits, n)


def mean(values: Sequence[float]) -> Estimate:
    """A seeded bootstrap: costs are far from normally distributed."""
    draw = random.Random(0)
    means = sorted(statistics.fmean(draw.choices(values, k=len(values))) for _ in range(_RESAMPLES))
    return Estimate(
        statistics.fmean(values), means[_RESAMPLES // 40], means[-_RESAMPLES // 40], of=len(values)
    )


def summarise(outcomes: Sequence[Outcome]) -> dict[str, Estimate]:
    return {
        "right delivered": rate([o.delivered and o.right for o in outcomes]),
        "wrong delivered": rate([o.delivered and not o.right for o in outcomes]),
        "wrong as verified": rate([o.status == "verified" and not o.right for o in outcomes]),
        "right spoiled": rate([not (o.delivered and o.right) for o in outcomes if o.first_right]),
        "calls": mean([o.calls for o in outcomes]),
        "tokens": mean([o.tokens for o in outcomes]),
        "seconds": mean([o.seconds for o in outcomes]),
    }


def table(summary: Summary) -> str:
    """Markdown, lined up so that it reads on a terminal too."""
    header = ["strategy", *next(iter(summary.values()))]
    rows = [header, *([name, *map(str, estimates.values())] for name, estimates in summary.items())]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join("| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in rows)


def plot(summary: Summary, title: str, path: Path) -> None:
    with extra("plots"):
        from matplotlib.figure import Figure
        from matplotlib.ticker import PercentFormatter

    colours = {"right delivered": "#2a7f62", "wrong delivered": "#c0392b", "tokens": "#5d6d7e"}
    figure = Figure(figsize=(9, 1.1 + 0.35 * len(summary)), layout="constrained")
    figure.suptitle(title, parse_math=False)
    for axes, (measure, colour) in zip(figure.subplots(1, 3, sharey=True), colours.items(), strict=True):
        estimates = [row[measure] for row in summary.values()]
        errors = [[max(e.value - e.low, 0) for e in estimates], [max(e.high - e.value, 0) for e in estimates]]
        axes.barh(list(summary), [e.value for e in estimates], xerr=errors, color=colour, capsize=3)
        axes.set_title("tokens a task" if measure == "tokens" else measure, fontsize=10)
        axes.set_ylim(len(summary) - 0.5, -0.5)
        axes.spines[["top", "right"]].set_visible(False)
        if measure != "tokens":
            axes.set_xlim(0, 1)
            axes.xaxis.set_major_formatter(PercentFormatter(1))
    figure.savefig(path, dpi=100)
