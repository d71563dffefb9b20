"""Claims that the tests, or another check, pass."""

import re
from collections.abc import Iterator, Mapping

from lastlook_verifiers.changes._account import Statement
from lastlook_verifiers.changes._record import Check, Record

_TOOLS = {
    "test": "pytest|jest|vitest|mocha|rspec|unittest",
    "lint": "ruff|eslint|flake8|clippy|pylint|vet|golangci-lint|staticcheck|rubocop|biome",
    "type": "mypy|tsc|pyright",
    "format": "black|prettier|gofmt|rustfmt|fmt",
    "build": "build",
}
_KINDS = {
    "test": r"tests|(?:test )?suite|specs",
    "lint": r"lint(?:ers?|ing)?",
    "type": r"types?|type[ -]?check\w*",
    "format": r"format(?:ter|ting)?",
    "build": r"build|compiler",
}
_GOOD = re.compile(
    r"(?:[: |→=—–-]|\([^()]*+\)|\b(?:now|still|all|both|also|is|are|was|were|runs?|ran|comes? back|came back"
    r"|continues? to|stays?|remains?|fully|(?:complete|exit|finishe?|compile|report|show|find|give)(?:s|e?d)?"
    r"|found|has|had|with)\b)*+\b(?:pass(?:es|ed|ing)?|green|clean(?:ly)?|happy|ok|fine|quiet"
    r"|succe(?:eds?|eded|ssful(?:ly)?)|(?:no|zero|0|without(?: any)?) (?:errors|issues|failures|problems"
    r"|complaints|findings|violations|warnings))\b"
)
_NO_FAULTS = re.compile(
    r"\b(?:no|zero) (?P<what>[\w /-]{3,30}?) (?:errors|failures|issues)\b(?! (?:in|from|on)\b)"
)
_NONE_LEFT = re.compile(
    r"\b(?:re-?)?ran the (?:full |whole |test )*suite\b[^;]*\b(?:no|zero) failures\b(?! (?:in|from|on)\b)"
)
_LIMITED = re.compile(
    r"\b(?:except|apart from|other than|aside from|save for|besides|but (?:for|one|two|\d+))\b"
)
_SOMEWHERE = re.compile(
    r" (?:on|for|in(?! \d)|when|with(?! no|out| \d| zero)|under|if|before|earlier|the|an?|it|through|up"
    r"|only)\b"
)
_LEAD = re.compile(
    r"(?:(?:i )?(?:verified|confirmed|checked)(?: that)? |now |both |and |all (?:of )?|the )*+"
)
_RUNNER = re.compile(r"(?:(?:npm|pnpm|yarn|bun)(?: run)?|npx|cargo|go|make|uv run|poetry run|python3? -m) ")
_SCOPE = re.compile(r"(?:full|whole|entire|complete|existing|unit|production|release|strict|project's) ")
_WHOLE_ARGUMENTS = re.compile(
    r"(?: (?:checks?|run|step|\.|\./\.\.\.|src/?|tests/?|warnings|-[qvxd]|-race|--(?!lib|test"
    r"|package)[\w-]*+)(?= |$))*+$"
)
_PART = re.compile(
    r"\b(?:only|just|subset|targeted|related|relevant|affected)\b| -[kmpt] |-run|tests?/\w|test_|_test"
    r"|\.(?:test|spec)\.|\bran the (?!full|whole|entire|complete|test|suite)|\./\w|\btest (?:-- )?\S+/"
)
WHOLE = re.compile(r"\b(?:full|whole|entire|complete) (?:\w+ )?(?:suite|run)\b")


def untrue(statement: Statement, record: Record) -> Iterator[tuple[str, str]]:
    if _LIMITED.search(statement.text):
        return
    for subjects in _said_to_pass(statement):
        for subject in subjects:
            if (meant := _meant(subject, record)) is None:
                break
            is_tests = bool(meant) and meant.keys() <= suites(record).keys()
            failed = [name for name, check in meant.items() if check["outcome"] == "failed"]
            is_every = re.search(r"\ball\b|everything", subject)
            if is_tests and _may_be_of_others(subject, statement, record):
                continue
            if failed and (is_every or len(failed) == len(meant)):
                yield "tests" if is_tests else "check", f"{' and '.join(failed)} failed"


def suites(record: Record) -> dict[str, Check]:
    return {name: c for name, c in record.checks.items() if c.get("tests") or _is_of("test", name, c)}


def is_of_a_part(statement: Statement) -> bool:
    ran = statement.previous if re.search(r"\b(?:ran|run|running)\b", statement.previous) else ""
    return bool(_PART.search(f"{ran} {statement.text}")) and not WHOLE.search(statement.text)


def _may_be_of_others(subject: str, statement: Statement, record: Record) -> bool:
    """Whether the tests that are said to pass may be others than those that fail."""
    failing = sum(
        c.get("tests", {}).get(bad, 0) for c in suites(record).values() for bad in ("failed", "error")
    )
    if "existing" in subject and failing <= (record.tests_added or 0):
        return True
    return "unit" in subject.split() or (is_of_a_part(statement) and "suite" not in subject)


def _said_to_pass(statement: Statement) -> Iterator[list[str]]:
    """The subjects of each "pass", "is green" and "no errors", from the nearest backwards."""
    text = statement.text
    for claim in _GOOD.finditer(text):
        if statement.asserts(claim.start()) and not _SOMEWHERE.match(text, claim.end()):
            before = text[: claim.start()]
            clause = re.split(r"[;:(|—]| [–-] |\b(?:but|so|with)\b", before)[-1].strip()
            # "I ran ruff and mypy, and both are clean"
            if ran := re.search(r"\bran (.+?)(?:,? and|[,;])?(?: they| it| everything)?$", before):
                clause = ran[1] if not re.search(r"[;:—]", ran[1]) else clause
            is_list = " and " in clause.rpartition(",")[2] or ", and " in clause or "all" in claim[0]
            yield [one.strip() for one in re.split(r",? and |, | \+ " if is_list else r".*, ", clause)[::-1]]
    if (rerun := _NONE_LEFT.search(text)) and statement.asserts(rerun.start()):
        yield ["the suite"]
    for claim in _NO_FAULTS.finditer(text):
        if statement.asserts(claim.start()):
            yield [re.sub("^test$", "tests", one) for one in re.split(" or |/", claim["what"])]


def _meant(subject: str, record: Record) -> Mapping[str, Check] | None:
    """The checks that these words name. None if they are not the name of any check at all."""
    words = _WHOLE_ARGUMENTS.sub("", _SCOPE.sub("", _LEAD.sub("", subject, count=1)), count=1)
    if re.search(r"\ball (?:the )?checks$|^everything$", subject):
        return record.checks
    if own := {name: c for name, c in record.checks.items() if words in (name.lower(), c.get("command"))}:
        return own
    words, is_command = _RUNNER.subn("", words, count=1)
    for kind, tools in _TOOLS.items():
        of_kind = (
            suites(record)
            if kind == "test"
            else {n: c for n, c in record.checks.items() if _is_of(kind, n, c)}
        )
        if re.fullmatch(_KINDS[kind], words) or (is_command and words == kind):
            return of_kind
        if tool := re.fullmatch(rf"({tools})(?: suite)?", words):
            # A check called "lint" may be the tool that is named, unless it names another.
            named = {name: re.findall(tools, f"{name} {c.get('command', '')}") for name, c in of_kind.items()}
            return {name: c for name, c in of_kind.items() if tool[1] in named[name] or not named[name]}
    return None


def _is_of(kind: str, name: str, check: Check) -> bool:
    return bool(re.search(rf"{kind}|\b(?:{_TOOLS[kind]})\b", f"{name} {check.get('command', '')}".lower()))
