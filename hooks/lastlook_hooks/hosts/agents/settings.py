"""The keys of a policy that only a coding agent's hook reads."""

from typing import Literal

from pydantic import Field

from lastlook.host import Settings


class AgentSettings(Settings):
    tests: Literal["editable", "frozen"] = Field(
        default="editable",
        description="`frozen`: work that is green only because tests changed is a failure.",
    )
    known_failures: Literal["block", "allow"] = Field(
        default="block",
        description="`allow`: the agent may stop, unverified, with failures that the baseline had.",
    )
    mode: Literal["enforce", "report"] = Field(
        default="enforce", description="`report`: tell the user what fails, and never hold the agent."
    )
    fail_on: list[
        Literal[
            "tests_changed", "tests_removed", "tests_skipped", "lost_assertions", "untested", "stubs",
            "suppressions", "dependencies",
        ]
    ] = Field(default=[], description="The warnings of the receipt that count as failures.")  # fmt: skip
