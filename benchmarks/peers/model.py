"""The one scripted model. It gives each tool the same replies, in the form that the tool asked for."""

import json
import re


class Model:
    def __init__(self):
        self.load()

    def load(self, *replies):
        self.replies, self.answered, self.calls, self.sent = replies, 0, 0, 0

    def __call__(self, body):
        if "script" in body:
            counts = {"calls": self.calls, "bytes": self.sent}
            self.load(*body["script"])
            return 200, counts
        asked = json.dumps(body, separators=(",", ":"))
        self.calls, self.sent = self.calls + 1, self.sent + len(asked)
        if "<advice>" in asked:  # DSPy has a model word the feedback
            return '<discussion>\nWrong.\n</discussion>\n<advice>\n{"self": "Correct it."}\n</advice>'
        reply = self.replies[min(self.answered, len(self.replies) - 1)]
        self.answered += 1
        if isinstance(reply, list):  # wrong, unless the request says what is expected
            wrong, right, expected = reply
            reply = right if re.search(expected, asked) else wrong
        text = reply if isinstance(reply, str) else json.dumps(reply)
        if tools := body.get("tools"):
            arguments = json.dumps({"text": reply}) if isinstance(reply, str) else text
            call = {"name": tools[0]["function"]["name"], "arguments": arguments}
            return {"tool_calls": [{"id": f"call_{self.calls}", "type": "function", "function": call}]}
        if "<answer>" in asked:
            return f"<answer>\n{text}\n</answer>"
        return json.dumps({"answer": reply}) if "[[ ## task ## ]]" in asked else text
