"""A script: `start.py once EXCHANGE` runs one request, and `start.py serve EXCHANGE FOLDER TARGETS` many."""

import sys
from importlib import import_module

if __name__ == "__main__":
    # In a container whose image has no pytest, lastlook lends its own.
    sys.path.append("/lastlook/lent")
    mode, *arguments = sys.argv[1:]
    module = import_module("lastlook_probe.server" if mode == "serve" else "lastlook_probe.session")
    sys.exit(module.main(*arguments))
