"""`lastlook new-verifier`: a package that installs, and passes its own test."""

import argparse
import keyword
import re
from pathlib import Path
from string import Template

from lastlook import BadInput
from lastlook.host import installed
from lastlook_hooks.hosts.cli import ACCEPTED

_TEMPLATES = Path(__file__).parent / "new_verifier_templates"
_FILES = {
    "pyproject.toml": "pyproject.toml",
    "readme.md": "README.md",
    "verifier.py": "lastlook_$identifier.py",
    "test.py": "tests/test_$identifier.py",
}
# Modules that `lastlook_NAME` would shadow, and names that the templates use themselves.
_TAKEN = {"verifiers", "hooks", "len", "int", "use", "check_verifier"}


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the name that policies will use, and of the new folder")


def main(args: argparse.Namespace) -> int:
    name = args.name
    identifier = name.replace("-", "_").lower()
    if not re.fullmatch(r"[A-Za-z](?:[\w-]*[A-Za-z0-9])?", name, re.ASCII) or keyword.iskeyword(identifier):
        raise BadInput(
            f"'{name}' cannot be a verifier's name: use letters, digits and hyphens, as in max-words"
        )
    if name in installed("verifier") or identifier in _TAKEN:
        raise BadInput(f"the name '{name}' is taken")
    if Path(name).exists():
        raise BadInput(f"{name} exists already")

    for template, target in _FILES.items():
        text = (_TEMPLATES / f"{template}.txt").read_text(encoding="utf-8")
        path = Path(name, Template(target).substitute(identifier=identifier))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(Template(text).substitute(name=name, identifier=identifier), encoding="utf-8")
    print(f"Made {name}/. Next:\n\n  pip install -e ./{name}\n  pytest {name}")
    print(f"  echo 'A short answer.' | lastlook check - --use {name}")
    return ACCEPTED
