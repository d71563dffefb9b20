"""Python imports this as it starts, because lastlook put this folder on PYTHONPATH for one command."""

import os
import sys

if __name__ == "sitecustomize":
    _here = os.path.dirname(__file__)  # noqa: PTH120
    if "LASTLOOK_PROBE" in os.environ and sys.version_info[:2] > (3, 7):
        __import__("lastlook_probe.startup").startup.listen()
    sys.path[:] = [entry for entry in sys.path if entry != _here]
    # Make way for the installation's own. If it has none, Python expects the ImportError.
    del sys.modules["sitecustomize"]
    __import__("sitecustomize")
