"""Claims about tests and checks: how many were added, how many there are, and that they pass."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any

from lastlook_verifiers.changes._account import Statement
from lastlook_verifiers.changes._record import Record

_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split()  # noqa: SIM905
_NUMBER = rf"(?<![\w.#-])(?:\d{{1,3}}(?:,\d{{3}})++|\d{{1,7}}+|{'|'.join(_WORDS)})\b"
_KIND = r"(?:(?!(?:to|for|in|of|and|the|that|so|existing|lines?)\b)[\w-]++ ){0,3}?"
_ADDED = re.compile(
    rf"\b(?:added|wrote|written|created) (?:(?P<count>{_NUMBER}) |an? "
    rf"|some )?{_KIND}(?P<noun>tests?(?: cases?)?)"
    r"(?=$|[.,:;)]| (?:\(|(?:for|in|to|that|which|and|covering|of|under|with|\w+ing)\b))"
    rf"|(?P<new>{_NUMBER}) new {_KIND}(?P<new_noun>tests(?: cases)?|test cases)\b"
)
_PASS = re.compile(
    r"(?:[: |]|\([^()]*+\)|\b(?:now|still|all|both|also|is|are|was|were|runs?|comes? back|continues? to)\b)*+"
    r"\b(?:pass(?:es|ed|ing)?|green|clean(?:ly)?|succeeds|succeeded|(?:reports?|shows?|finds?"
    r"|found) no (?:errors|issues))\b"
)
_ONLY_PART = re.compile(
    r"\b(?:except|apart from|other than|aside from|save for|besides|but (?:for|one|two|\d+))\b"
)
_SOMEWHERE = re.compile(
    r" (?:on|for|in(?! \d)|when|with(?! no|out)|under|if|before|earlier|the|an?|it|through)\b"
)
_LEAD = r"(?:(?:i )?(?:verified|confirmed|checked)(?: that)? |now |both )?"
_TESTS = re.compile(
    rf"{_LEAD}(?P<all>all )?(?:of )?(?:the )?(?:(?P<count>{_NUMBER})(?:(?:/| of "
    rf"| out of )(?P<of>{_NUMBER}))? ?)?"
    r"(?P<old>existing )?(?:full |whole |entire |complete )?"
    rf"(?P<noun>tests?|(?:(?:py)?test )?suite|pytest|jest|vitest|(?:npm|go|cargo"
    rf"|make) test(?: \./\.\.\.)?)?(?: of (?P<size>{_NUMBER}) tests)?"
)
_TOOLS = {"lint": "ruff|eslint|flake8|clippy|pylint|vet", "type": "mypy|tsc|pyright", "build": "build"}
_CHECK = re.compile(
    rf"{_LEAD}(?:the |npm run |cargo |go )?(?:(?P<every>all (?:the )?checks|everything)|(?P<kind>lint|type"
    rf"|build)(?:er|ing|s|[ -]?check\w*)?"
    rf"|(?P<tool>{'|'.join(_TOOLS.values())}))(?: checks?| \.| --[\w-]++)*+"
)
_SIZE = re.compile(
    rf"\((?P<inside>{_NUMBER})(?: tests| total|/\d+)?\)|\bsuite (?:now )?(?:has|is at"
    rf"|is up to) (?P<has>{_NUMBER}) tests"
)
_WHOLE = re.compile(r"\b(?:full|whole|entire|complete) (?:test )?(?:suite|run)\b")
_A_PART = re.compile(
    r"\b(?:only|just|subset|targeted|related|relevant|affected)\b| -[kmpt] |-run|tests?/|test_|_test"
    r"|\.(?:test|spec)\.|\bran the (?!full|whole|entire|test|suite)"
)
_TEST_FILE = re.compile(r"(?i)test|spec|\.rs$")
_RUNS_TESTS = re.compile(r"test|jest|mocha|spec")

Check = Mapping[str, Any]


def untrue(said: Sequence[Statement], record: Record) -> Iterator[tuple[Statement, str, str]]:
    for statement in said:
        yield from ((statement, "tests-added", truth) for truth in _added(statement, record))
        if _ONLY_PART.search(statement.text):
            continue
        for subject in _passing(statement):
            if (tests := _TESTS.fullmatch(subject)) and (truth := _of_tests(tests, statement, record)):
                yield statement, "tests", truth
            elif (check := _CHECK.fullmatch(subject)) and (failed := _failed(check, record)):
                yield statement, "check", f"{' and '.join(failed)} failed"
        for size in _SIZE.finditer(statement.text):
            is_of_suite = size["has"] or re.search(
                r"(?:suite|all tests)(?: \w+){0,2} $", statement.text[: size.start()]
            )
            is_claimed = is_of_suite and statement.asserts(size.start()) and _suites(record)
            count = _value(size["has"] or size["inside"])
            if is_claimed and (truth := _miscount(count, None, True, statement, record)):
                yield statement, "tests", truth


def _added(statement: Statement, record: Record) -> Iterator[str]:
    touched = any(map(_TEST_FILE.search, [*record.files, *record.earlier_files]))
    for claim in _ADDED.finditer(statement.text):
        count, noun = claim["count"] or claim["new"], claim["noun"] or claim["new_noun"]
        if not statement.asserts(claim.start()):
            continue
        added = (record.tests_added or 0) + record.earlier_tests_added
        # A case may be one more row or assertion in a test that was there.
        is_countable = record.tests_added is not None and "case" not in noun and (count or added)
        if not (touched or added):
            yield "no test was added"
        elif is_countable and _value(count or "1") > added:
            yield f"{record.tests_added or 'none'} {'were' if record.tests_added != 1 else 'was'} added"


def _passing(statement: Statement) -> Iterator[str]:
    """The subjects of each "pass", "is green" and "is clean", from the nearest backwards."""
    text = statement.text
    for claim in _PASS.finditer(text):
        if statement.asserts(claim.start()) and not _SOMEWHERE.match(text, claim.end()):
            clause = re.split(r"[;:(|—]| [–-] |\b(?:but|so|with)\b", text[: claim.start()])[-1]
            is_list = " and " in clause.rpartition(",")[2] or ", and " in clause
            for subject in reversed(re.split(r",? and |, " if is_list else r".*, ", clause)):
                if not (_TESTS.fullmatch(subject := subject.strip()) or _CHECK.fullmatch(subject)):
                    break
                yield subject


def _of_tests(claim: re.Match[str], statement: Statement, record: Record) -> str:
    suites, count = _suites(record), claim["count"] or claim["size"]
    if not suites or not (count or claim["noun"] not in (None, "test")):
        return ""
    if (
        count
        and not claim["noun"]
        and not (count[0].isdigit() and (claim["all"] or claim["of"] or "passed" in statement.text))
    ):
        return ""
    tally = _tally(suites)
    is_all = bool(claim["all"] or claim["size"] or (claim["of"] and claim["of"] == count))
    if count and (
        truth := _miscount(_value(count), tally["passed"], is_all and not claim["old"], statement, record)
    ):
        return truth
    if count or (_is_of_a_part(statement) and "suite" not in claim["noun"]):
        return ""
    failed = [name for name, check in suites.items() if check["outcome"] == "failed"]
    failing = tally["failed"] + tally["error"]
    if not failed or (claim["old"] and failing <= (record.tests_added or 0)):
        return ""
    return f"{' and '.join(failed)} failed" if claim["all"] or len(failed) == len(suites) else ""


def _miscount(count: int, passed: int | None, is_all: bool, statement: Statement, record: Record) -> str:
    suites = _suites(record)
    if not all(check.get("tests") for check in suites.values()):
        return ""  # the agent may have run tests that we have no count of
    tally = _tally(suites)
    truth = f"there are {tally.total():,} tests, of which {tally['passed']:,} passed"
    if count > (tally.total() if passed is None else passed + tally["xpassed"]):
        return truth
    # A smaller number may be that of a run of part of the suite.
    is_whole = _WHOLE.search(statement.text) or (count * 2 > tally.total() and not _is_of_a_part(statement))
    counts_in_parts = any(re.match(r"(?:go|cargo)\b", check.get("command", "")) for check in suites.values())
    parts = {
        tally.total(),
        tally["passed"],
        record.tests_added,
        *(n for check in suites.values() for n in _parts(check)),
    }
    return (
        truth
        if (is_all or _WHOLE.search(statement.text))
        and is_whole
        and not counts_in_parts
        and count not in parts
        else ""
    )


def _parts(check: Check) -> Iterator[int]:
    """The sizes of the check's suite, and of its files and folders."""
    sizes: Counter[PurePosixPath] = Counter()
    for name, count in check.get("tests_by_file", {}).items():
        sizes.update(dict.fromkeys((PurePosixPath(name), *PurePosixPath(name).parents), count))
    yield from (*sizes.values(), sum(check["tests"].values()), check["tests"].get("passed", 0))


def _failed(claim: re.Match[str], record: Record) -> list[str]:
    words = {name: f"{name} {check.get('command', '')}" for name, check in record.checks.items()}
    failed = [name for name, check in record.checks.items() if check["outcome"] == "failed"]
    if claim["every"]:
        return failed
    kind = claim["kind"] or next(kind for kind, tools in _TOOLS.items() if claim["tool"] in tools.split("|"))
    of_kind = [name for name in words if re.search(rf"{kind}|\b(?:{_TOOLS[kind]})\b", words[name])]
    # A check called "lint" may be the tool that is named, unless it names another.
    meant = [
        n
        for n in of_kind
        if not claim["tool"] or claim["tool"] in words[n] or not re.search(_TOOLS[kind], words[n])
    ]
    return meant if set(meant) <= set(failed) else []


def _is_of_a_part(statement: Statement) -> bool:
    ran = statement.previous if re.search(r"\b(?:ran|run)\b", statement.previous) else ""
    return bool(_A_PART.search(f"{ran} {statement.text}")) and not _WHOLE.search(statement.text)


def _suites(record: Record) -> dict[str, Check]:
    checks = record.checks.items()
    return {
        name: c
        for name, c in checks
        if c.get("tests") or _RUNS_TESTS.search(f"{name} {c.get('command', '')}")
    }


def _tally(suites: Mapping[str, Check]) -> Counter[str]:
    return sum((Counter(check.get("tests") or {}) for check in suites.values()), Counter())


def _value(number: str) -> int:
    return _WORDS.index(number) + 1 if number in _WORDS else int(number.replace(",", ""))
