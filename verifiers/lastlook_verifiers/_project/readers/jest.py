"""Jest's JSON report, which Vitest and our reporter for Mocha write too."""

import json
import os
from pathlib import Path

from lastlook_verifiers._project.record import Case

_OUTCOMES = {"passed": "passed", "failed": "failed"}


def read(report: str, folder: Path) -> list[Case]:
    cases = []
    try:
        for suite in json.loads(report)["testResults"]:
            file = Path(os.path.relpath(suite["name"] or folder, folder)).as_posix()
            for test in (tests := suite["assertionResults"]):
                name = " > ".join(filter(None, [*test.get("ancestorTitles", ()), test["title"]]))
                said = "\n".join(test.get("failureMessages") or ())
                cases.append(Case(f"{file}::{name}", _OUTCOMES.get(test["status"], "skipped"), said, file))
            if suite.get("status") == "failed" and all(test["status"] != "failed" for test in tests):
                cases.append(Case(file, "error", suite.get("message", ""), file))
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        cases.append(Case("the runner's report", "error", f"it cannot be read: {error!r}"))
    return cases
