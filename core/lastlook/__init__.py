"""Check an AI's answer before it goes out."""

from lastlook._attempts import Attempt, Check, NotAccepted, Result, Usage
from lastlook._errors import BadInput, CannotCheck, PolicyError
from lastlook._fences import CodeBlock
from lastlook._functions import verifier
from lastlook._gate import Gate
from lastlook._hooks import Block, Revise, hookimpl
from lastlook._models import Request
from lastlook._policy import Model, use
from lastlook._records import Draft, Edit, Finding, Verdict, Verifier, slow

__all__ = [
    "Attempt",
    "BadInput",
    "Block",
    "CannotCheck",
    "Check",
    "CodeBlock",
    "Draft",
    "Edit",
    "Finding",
    "Gate",
    "Model",
    "NotAccepted",
    "PolicyError",
    "Request",
    "Result",
    "Revise",
    "Usage",
    "Verdict",
    "Verifier",
    "hookimpl",
    "slow",
    "use",
    "verifier",
]
