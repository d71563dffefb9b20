"""A script: print what lastlook must know of this interpreter, as JSON."""

import json
import site
import sys
from importlib.util import find_spec

if __name__ == "__main__":
    # setuptools installs some editable packages as a finder, and not as an entry of the path.
    finders = [module for name, module in sys.modules.items() if name.startswith("__editable__")]
    mapped = [path for finder in finders for path in getattr(finder, "MAPPING", {}).values()]
    survey = {
        "version": sys.version_info[:2],
        "executable": sys.executable,
        "prefixes": [sys.prefix, sys.base_prefix],
        "path": sys.path[1:] + mapped + [path + ".py" for path in mapped],
        "user_base": site.USER_BASE if site.ENABLE_USER_SITE else None,
        "has_pytest": find_spec("_pytest") is not None,
    }
    print("\n" + json.dumps(survey))
