"""One table of scenarios, which every host must take to the same outcomes."""

from dataclasses import dataclass

TASK = "Write a reminder."
FACTS = {"total": 86400, "paid": 40000, "currency": "USD"}
RIGHT = "Please pay $46,400."
POLICY = """\
verifiers:
  - use: arithmetic
    rules: ["amount = total - paid"]
"""


CHECKS = """\
from lastlook import verifier


@verifier
def polite(draft):
    assert "or else" not in draft.text, "leave out the threat"


@verifier
def refund_is_true(draft):
    failed = any("card expired" in str(one["content"]) for one in draft.messages if one["role"] == "tool")
    assert not (failed and "issued" in draft.text), "the refund failed: the card expired"
"""
CALL = {"id": "call_0", "type": "function", "function": {"name": "refund", "arguments": "{}"}}
AFTER_A_TOOL = (
    {"role": "user", "content": TASK},
    {"role": "assistant", "content": None, "tool_calls": [CALL]},
    {"role": "tool", "tool_call_id": "call_0", "content": "error: card expired"},
)


@dataclass(frozen=True)
class Scenario:
    name: str
    drafts: tuple[str, ...]
    """All that the writer is asked for, in order."""
    status: str
    stop: str
    crashes: bool = False
    policy: str = POLICY
    fixed: str | None = None
    """The answer, where it is a mechanical fix of the last draft."""
    messages: tuple[dict, ...] = ({"role": "user", "content": TASK},)

    def write_policy(self, folder):
        (folder / "checks.py").write_text(CHECKS)
        (folder / "lastlook.yaml").write_text(self.policy)
        return folder / "lastlook.yaml"

    @property
    def answer(self):
        """What reaches the caller as an answer."""
        return (self.fixed or self.drafts[-1]) if self.stop == "accepted" else None

    @property
    def facts(self):
        """Without the fact that its rule needs, `arithmetic` raises, as a crashing verifier does."""
        return {name: value for name, value in FACTS.items() if not (self.crashes and name == "paid")}


def _asks(amount):
    return f"Please pay ${amount:,}."


SCENARIOS = [
    Scenario("right at once", (RIGHT,), "verified", "accepted"),
    Scenario("fixed on the second try", (_asks(86400), RIGHT), "verified", "accepted"),
    Scenario("never fixed", (_asks(86400), _asks(45000), _asks(47000)), "failed", "max_revisions"),
    Scenario("repeats itself", (_asks(86400), _asks(86400)), "failed", "repeated"),
    Scenario("verifier crashes", (RIGHT,), "unverified", "undecided", crashes=True),
]

_FIXING = POLICY + "  - use: checks:polite\nfix: true\n"
FIXES = [
    Scenario("a mechanical fix", (_asks(86400),), "verified", "accepted", policy=_FIXING, fixed=RIGHT),
    Scenario(
        "a fix that is not enough",
        (f"{_asks(86400)} Reply, or else.", RIGHT),
        "verified",
        "accepted",
        policy=_FIXING,
    ),
]
"""For every host that can change the text that goes out."""

TOOL_RESULT = Scenario(
    "a claim that a tool's result refutes",
    ("I have issued your refund.", "Sorry, the refund failed."),
    "verified",
    "accepted",
    policy="verifiers:\n  - use: checks:refund_is_true\n",
    messages=AFTER_A_TOOL,
)
"""For every host that has the conversation."""
