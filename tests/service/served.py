"""Verifiers for the policies that the tests serve."""

import os
import subprocess
import time
from pathlib import Path

from lastlook import Finding, Verdict, slow


def halves():
    def verify(draft):
        cut = draft.text.find(". ") + 1
        return Verdict.unsure("this may be so", span=(cut + 1, len(draft.text)), proved=[(0, cut)])

    return verify


def obedient():
    """Does what the facts say."""

    def verify(draft):
        if folder := draft.facts.get("hang"):
            child = subprocess.Popen(["sleep", "600"])
            for pid in (os.getpid(), child.pid):
                Path(folder, str(pid)).touch()
            while not Path(folder, "..", "go").exists():
                time.sleep(0.05)
            child.kill()
        if draft.facts.get("die"):
            os._exit(1)
        if question := draft.facts.get("ask"):
            return Verdict.passed(draft.ask(question))
        if secret := draft.facts.get("secret"):
            start = draft.text.index(secret)
            return Verdict.failed(Finding("a secret", span=(start, start + len(secret)), secret=True))
        return Verdict.passed(repr(draft.facts), warnings=[Finding("odd", found=lambda: 0)])

    verify.brief = lambda draft: "Obey."
    return verify


@slow
def slowly():
    return obedient()
