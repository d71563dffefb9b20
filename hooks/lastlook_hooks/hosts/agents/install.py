"""A host's settings with our hook, and without it."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lastlook import BadInput
from lastlook_hooks.hosts.agents import json_text
from lastlook_hooks.hosts.agents.json_text import Place
from lastlook_hooks.hosts.agents.protocols import HOSTS, Host

MARGIN_SECONDS = 300
"""Above our deadline, for snapshots and copies. A host that gives up first lets the agent go in silence."""
_START_SECONDS = 120
_EXTENSION = Path(__file__).with_name("pi_extension.ts")
_OURS = re.compile(r"""lastlook(?:\.exe|_hooks\.hosts\.cli)?["']?\s+hook\s""")


def program() -> list[str]:
    """How an agent can start us: by name where that works with no environment activated."""
    found = shutil.which("lastlook")
    if found and not Path(found).parents[1].joinpath("pyvenv.cfg").exists():
        return ["lastlook"]
    own = shutil.which("lastlook", path=sysconfig.get_path("scripts")) or found
    return [own] if own else [sys.executable, "-P", "-m", "lastlook_hooks.hosts.cli"]


def with_hook(name: str, text: str | None, deadline: float) -> str:
    """A hook of ours that is there keeps its command, and gets a longer time limit if it needs one."""
    host, words = HOSTS[name], [*program(), "hook", name]
    limit = round(deadline + MARGIN_SECONDS)
    if not host.settings.endswith(".json"):
        return _extension(host, text, words, limit)

    text = text if text and text.strip() else "{}\n"
    for key, value in {**host.frame, "hooks": {}}.items():
        if key not in _read(host, text):
            text = json_text.append(text, (), value, key)
    command = next((hook["command"] for _, hook in _hooks(host, text)), None) or _command(host, words)
    for event, kind in host.events.items():
        timeout = (limit if kind == "stop" else _START_SECONDS) * host.per_second
        present = [(place, hook) for place, hook in _hooks(host, text) if place[1] == event]
        for place, hook in present:
            if "timeout" not in hook:
                text = json_text.append(text, place, timeout, "timeout")
            elif kind == "stop" and not (
                isinstance(hook["timeout"], int | float) and hook["timeout"] >= timeout
            ):
                text = json_text.put(text, (*place, "timeout"), timeout)
        if not present:
            entry = {**host.entry, "command": command, "timeout": timeout}
            entry |= host.at_stop if kind == "stop" else {}
            entry = {"hooks": [entry]} if host.grouped else entry
            if event not in _read(host, text)["hooks"]:
                text = json_text.append(text, ("hooks",), [], event)
            text = json_text.append(text, ("hooks", event), entry)
    return text


def without_hook(name: str, text: str | None) -> str | None:
    """None where nothing else is left in the file."""
    host = HOSTS[name]
    if text is None or not has_hook(name, text):
        return text
    if not host.settings.endswith(".json"):
        return None
    while found := next(_hooks(host, text), None):
        place = found[0]
        # With a hook goes whatever held nothing else.
        while len(place) > 1 and (
            len(_at(_read(host, text), place[:-1])) == 1 or place[2:][-1:] == ("hooks",)
        ):
            place = place[:-1]
        text = json_text.remove(text, place)
    return None if re.sub(r"\s", "", text) == json.dumps(host.frame).replace(" ", "") else text


def has_hook(name: str, text: str) -> bool:
    host = HOSTS[name]
    if host.settings.endswith(".json"):
        return bool(text.strip()) and any(_hooks(host, text))
    return _EXTENSION.read_text(encoding="utf-8").partition("\n")[0] in text


def _extension(host: Host, text: str | None, words: list[str], limit: int) -> str:
    if text and not has_hook("pi", text):
        raise BadInput(f"{host.settings} is not ours; move it, and try again")
    command = found[1] if (found := re.search(r"const COMMAND = (.*);", text or "")) else json.dumps(words)
    template = _EXTENSION.read_text(encoding="utf-8")
    return template.replace("$COMMAND", command).replace("$SECONDS", str(limit))


def _command(host: Host, words: list[str]) -> str:
    if os.name == "nt":
        return subprocess.list2cmdline(word.replace("\\", "/") for word in words)
    # On a machine without lastlook, the shell's "not found" must not hold the agent.
    return shlex.join(words) + (" || exit 1" if host.fails_closed else "")


def _read(host: Host, text: str) -> dict[str, Any]:
    try:
        settings = json_text.parse(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{host.settings} is not valid JSON, and was left as it is: {error}") from None
    hooks = settings.get("hooks", {}) if isinstance(settings, dict) else None
    if not isinstance(hooks, dict) or not all(
        isinstance(hooks.get(event, []), list) for event in host.events
    ):
        raise BadInput(f"{host.settings} was left as it is: 'hooks' should map each event to a list")
    return dict(settings)


def _hooks(host: Host, text: str) -> Iterator[tuple[Place, dict[str, Any]]]:
    """Ours, with their places."""

    def within(part: Any, place: Place) -> Iterator[tuple[Place, dict[str, Any]]]:
        if isinstance(part, dict) and _OURS.search(str(part.get("command"))):
            yield place, part
        elif isinstance(part, dict | list):
            for key, inner in part.items() if isinstance(part, dict) else enumerate(part):
                yield from within(inner, (*place, key))

    return within(_read(host, text).get("hooks"), ("hooks",))


def _at(part: Any, place: Place) -> Any:
    for key in place:
        part = part[key]
    return part
