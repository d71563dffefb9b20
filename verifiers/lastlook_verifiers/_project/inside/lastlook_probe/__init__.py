"""Records what a project's tests do. PYTEST_DONT_REWRITE

Only `witness` and what it imports look for tricks, and only in a draft. The rest changes no test's outcome.
"""

import sys

SETTINGS = "LASTLOOK_PROBE"
STARTUP_MODULES = frozenset(sys.modules)
