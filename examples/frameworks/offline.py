"""Run an example with no model and no network: `python offline.py langchain_agent.py`.

A scripted model asks for the invoice's total, and for what is still owed once it is told of the fault.
"""

import json
import os
import runpy
import sys

from lastlook.testing import ScriptedModel

WRONG, RIGHT = "Please pay $86,400.", "Please pay $46,400."
NO_TELEMETRY = {
    "AGNO_TELEMETRY": "false",
    "CREWAI_DISABLE_TELEMETRY": "true",
    "CREWAI_DISABLE_TRACKING": "true",
    "CREWAI_DISABLE_VERSION_CHECK": "true",
    "CREWAI_TESTING": "true",
    "CREWAI_TRACING_ENABLED": "false",
    "LANGCHAIN_TRACING_V2": "false",
    "LANGSMITH_TRACING": "false",
    "OPENAI_AGENTS_DISABLE_TRACING": "true",
    "OTEL_SDK_DISABLED": "true",
}


def reply(request):
    said = json.dumps(request["messages"])
    draft = RIGHT if "asks for $86,400" in said else WRONG
    if not request.get("tools"):
        return draft
    if "Sent." in said:
        return "The reminder has gone out."
    call = {"name": "send_email", "arguments": json.dumps({"body": draft})}
    return {"tool_calls": [{"id": f"call_{len(said)}", "type": "function", "function": call}]}


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    model = ScriptedModel(reply)
    with model.serve() as url:
        os.environ.update(NO_TELEMETRY, OPENAI_BASE_URL=url, OPENAI_API_KEY="none", MODEL="scripted")
        runpy.run_path(sys.argv[1], run_name="__main__")
    print(f"The model was asked {len(model.requests)} times. Its first draft was: {WRONG}", file=sys.stderr)
