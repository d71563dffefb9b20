"""The week's report, from the history and the retrospectives."""

from lastlook_hooks.apps.report.pages import html, markdown, plot
from lastlook_hooks.apps.report.week import gather

__all__ = ["gather", "html", "markdown", "plot"]
