"""A week as Markdown and as HTML. What users and models wrote stays text in both."""

import base64
import io
import math
import re
from pathlib import Path
from statistics import mean

from lastlook_hooks._extras import extra
from lastlook_hooks.apps.report.week import Week

_MARKUP = re.compile(r"[\\`*_\[\]|~#!@$]|(?<=\w):(?=//)|(?<=www)\.")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_ENDINGS = {
    "first": ("first try", "#2a7f62"),
    "repaired": ("repaired", "#d9a441"),
    "held": ("held", "#c0392b"),
}


def markdown(week: Week) -> str:
    lines = [f"# {_text(week.title)}"]
    for title, header, rows in week.sections():
        table = [f"| {' | '.join(map(_text, row))} |" for row in (header, ["---"] * len(header), *rows)]
        lines += ["", f"## {title}", "", *(table if rows else ["None."])]
    return "\n".join(lines) + "\n"


def html(week: Week) -> str:
    with extra("service"):
        from jinja2 import Template

    page = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"), autoescape=True)
    return str(page.render(title=week.title, sections=week.sections(), plot=plot(week)))


def _text(value: object) -> str:
    text = _CONTROL.sub(" ", str(value)).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return _MARKUP.sub(r"\\\g<0>", text)


def plot(week: Week) -> str:
    """An SVG picture, in base64."""
    with extra("plots"):
        from matplotlib.figure import Figure
        from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(9, 2.8), layout="constrained")
    endings, scores = figure.subplots(1, 2)
    days, labels = week.days.values(), [f"{when:%y-%m-%d}" for when in week.days]
    below = [0] * len(labels)
    for name, (label, colour) in _ENDINGS.items():
        counts = [day.counts[name] for day in days]
        endings.bar(labels, counts, bottom=below, label=label, color=colour)
        below = [a + b for a, b in zip(below, counts, strict=True)]
    endings.legend(frameon=False, fontsize=8)
    endings.yaxis.set_major_locator(MaxNLocator(integer=True))
    scores.plot(labels, [mean(day.scores) if day.scores else math.nan for day in days], "o-", color="#34495e")
    scores.set(ylim=(0.8, 5.2), xlim=endings.get_xlim())
    for axes, title in ((endings, "Runs"), (scores, "Mean score of retrospectives")):
        axes.set_title(title, fontsize=10)
        axes.xaxis.set_major_locator(MaxNLocator(7, integer=True))
        axes.tick_params(labelsize=7)
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(picture := io.BytesIO(), format="svg")
    return base64.b64encode(picture.getvalue()).decode()
