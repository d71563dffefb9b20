"""The review page's templates. Nothing in them comes from another host, and the forms need no script."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup
from starlette.responses import Response

from lastlook_hooks.hosts.service.replies import Refusal
from lastlook_hooks.storage.store.listing import ENDINGS

ROOT = "/review"
FOLDER = Path(__file__).parent
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src data:; form-action 'self'; "
        "frame-ancestors 'none'; base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def is_page(path: str) -> bool:
    return path in ("/", ROOT) or path.startswith(f"{ROOT}/")


def render(name: str, status: int = 200, /, **values: Any) -> Response:
    shown = {"who": None, "problem": "", "news": "", "unsaved": None, **values}
    html = _templates.get_template(f"{name}.html").render(shown)
    return Response(html.encode(errors="replace"), status, _HEADERS, "text/html")


def problem(refusal: Refusal, unsaved: object = None) -> Response:
    return render("frame", refusal.status, problem=str(refusal), unsaved=unsaved)


def _when(seconds: float) -> Markup:
    """In UTC, until `times.js` puts it into the reader's own zone."""
    moment = datetime.fromtimestamp(int(seconds), UTC)
    return Markup('<time datetime="{}">{:%Y-%m-%d %H:%M} UTC</time>').format(moment.isoformat(), moment)


_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(FOLDER), autoescape=True, undefined=jinja2.StrictUndefined
)
_templates.globals["endings"] = ENDINGS
_templates.filters |= {"when": _when, "sentence": lambda text: text[:1].upper() + text[1:]}
