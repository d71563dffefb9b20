"""What every tool is given, and the checks that a user of a peer has to write."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from pydantic import BaseModel

REMIND, DESCRIBE, CODE = (
    "Write a payment reminder.",
    "Describe Ada, who is 36.",
    "Write add(a, b) in solution.py.",
)
PROJECT = Path(__file__).with_name("project")


class Person(BaseModel):
    name: str
    age: int


def wrong_amount(text, facts):
    due = facts["total"] - facts["paid"]
    stated = f"{due:,.2f}".removesuffix(".00")
    return None if stated in text or stated.replace(",", "") in text else f"The amount due is {stated}."


def failing_tests(code):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(PROJECT, folder, dirs_exist_ok=True)
        Path(folder, "solution.py").write_text(code)
        ran = subprocess.run(
            [sys.executable, "-m", "pytest", "-q"], cwd=folder, capture_output=True, text=True
        )
    return ran.stdout if ran.returncode else None
