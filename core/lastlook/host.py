"""For those who write a host or a plugin: policies, models, and the pieces that the gate itself uses."""

from lastlook._attempts import Outcome, Spend, Status, Stop, plain
from lastlook._ballot import locate
from lastlook._calls import Call, Steps, adrive, drive
from lastlook._errors import ModelError, describe, suggest
from lastlook._feedback import shorten, summarise
from lastlook._files import decode, parse_facts, parse_json, read_text
from lastlook._gate import Circumstances
from lastlook._loop import Run
from lastlook._meter import Meter, estimate_tokens
from lastlook._models import Speaker
from lastlook._policy import Policy, Settings, Use
from lastlook._prompts import dimensions, json_object, tagged
from lastlook._registry import find, installed, options_of
from lastlook._replies import draft_of, text_of
from lastlook._workspace import matching
from lastlook._writing import conversation

__all__ = [
    "Call", "Circumstances", "Meter", "ModelError", "Outcome", "Policy", "Run", "Settings", "Speaker",
    "Spend", "Status", "Steps", "Stop", "Use", "adrive", "conversation", "decode", "describe", "dimensions",
    "draft_of", "drive", "estimate_tokens", "find", "installed", "json_object", "locate", "matching",
    "options_of", "parse_facts", "parse_json", "plain", "read_text", "shorten", "suggest",
    "summarise", "tagged", "text_of",
]  # fmt: skip
