"""Claims about how many tests were added, how many there are, and how many pass."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePosixPath

from lastlook_verifiers.changes._account import Statement
from lastlook_verifiers.changes._checks import WHOLE, is_of_a_part, suites
from lastlook_verifiers.changes._record import Check, Record

_WORDS = (
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_NUMBER = (
    r"(?<![\w.#~-])(?<!about )(?<!around )(?<!roughly )(?<!nearly )(?:\d{1,3}(?:,\d{3})++|\d{1,7}+"
    rf"|(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(_WORDS[:9])}))?|{'|'.join(_WORDS)}|(?<!half )a dozen)\b"
)
_KIND = r"(?:(?!(?:to|for|in|of|and|the|that|so|existing|lines?|failing|skipped|missing)\b)[\w-]++ ){0,3}?"
# "A test helper" is no test.
_NOUN = (
    r"(?P<noun>tests\b(?![/']|\.\w)|specs\b|test (?:case|function|method)s?\b|(?:test|(?<=new )spec)"
    r"(?=$|[,:;)]|\.(?!\w)"
    r"| (?:[(—–-]|(?:for|in|to|that|which|and|of|under|with|so|against|as|too|now|covers|covering"
    r"|check(?:s|ing)|asserts|verifies)\b)))"
)
_ADDED = [
    re.compile(
        r"\b(?:added|(?:^|this |this \w+ |also )adds|wrote|written|created|included|gain(?:s|ed)) "
        rf"(?:(?P<count>{_NUMBER}) |an? |some |a few |a couple of )?{_KIND}{_NOUN}"
    ),
    re.compile(rf"(?P<count>{_NUMBER}|\ban?|^) ?(?:new|additional) {_KIND}{_NOUN}(?!: (?:none|0|no|n/a))"),
    re.compile(rf"(?P<count>{_NUMBER}) {_KIND}{_NOUN}(?: were| have been)? added\b"),
    re.compile(
        rf"^(?=new|tests added)(?:new )?(?P<noun>tests)(?: added)?(?::| \||(?= \()) \(?(?P<count>{_NUMBER})"
    ),
    re.compile(
        r"\b(?:added|wrote)\b[^;]*?(?:\.\w+ with| and| plus|along with) "
        rf"(?P<count>{_NUMBER}|an?) {_KIND}{_NOUN}(?! (?:now |still )?(?:pass|fail|are|were))"
    ),
]
_IS = r"(?:,? (?:now|still|all|are|is|were|was|came back|come back|continue to|run|ran and))*+"
_PASSING = re.compile(
    rf"(?P<all>\ball (?:of )?(?:the )?)?(?P<count>{_NUMBER})(?:(?:/| of | out of )(?P<of>{_NUMBER}))?"
    r"(?P<noun> (?P<kind>(?:[\w-]++ ){0,2}?)(?:tests|specs|test cases)"
    r"(?: (?:in|across) (?:the (?:suite|project|repo)|(?P<place>(?:the )?\S+(?: \w+)??)))?)?"
    rf"{_IS} (?P<verb>pass(?:ed|ing)?|green|succeed(?:ed)?)\b(?! (?:the|an?|it|through|before)\b)"
)
_NOT_PASSING = re.compile(
    rf"(?P<count>{_NUMBER})(?: tests?)?{_IS} (?:(?P<failed>fail(?:s|ed|ing|ures?)?)|skipped|ignored)\b"
)
_SIZE = re.compile(
    r"\b(?:suite|all tests|pytest|(?:npm|cargo|make) test)\b(?: [a-z]++){0,3}?"
    rf"(?: \(|[:,—] ?| — | (?:has|at|to|of|with) )(?:all |now )?(?P<count>{_NUMBER})"
    r"(?: tests(?! (?:\w+ )?(?:fail|skip|add))| total|(?:/\d+)?\))"
)
_RAN = re.compile(rf"\b(?:ran|executed) (?:all )?(?P<count>{_NUMBER}) (?:tests|specs)\b")
_WHOLE_COMMAND = re.compile(
    r"(?:^|ran )(?:pytest(?: -q)?|(?:npm|pnpm|yarn) test)(?:[:,]| [(—→-] ?| \w+s | and)"
)
_THEN = re.compile(r"\b(?:existing|other|remaining|original|before|plus|from|previous\w*|fix\w*|new)\b")
_TEST_FILE = re.compile(r"(?i)test|spec|\.rs$")


def untrue(statement: Statement, record: Record) -> Iterator[tuple[str, str]]:
    yield from (("tests-added", truth) for truth in _added(statement, record))
    checks = suites(record).values()
    if not checks or not all(check.get("tests") for check in checks):
        return  # the agent may have run tests that we have no count of
    tally = sum((Counter(check["tests"]) for check in checks), Counter[str]())
    if any(_miscounts(statement, record, tally)):
        outcomes = ", ".join(f"{count:,} {outcome}" for outcome, count in tally.most_common())
        yield "tests", f"there are {tally.total():,} tests: {outcomes}"


def _added(statement: Statement, record: Record) -> Iterator[str]:
    touched = any(map(_TEST_FILE.search, [*record.files, *record.earlier_files]))
    grew = record.tests_grew or (touched and record.tests_added is None)
    added = (record.tests_added or 0) + record.earlier_tests_added
    for claim in (claim for form in _ADDED for claim in form.finditer(statement.text)):
        count = claim["count"] if claim["count"] not in ("", "a", "an") else None
        # A case, or "a test", may be one more row or assertion in a test that was there.
        is_countable = record.tests_added is not None and "case" not in claim["noun"]
        if not statement.asserts(claim.start("noun")) or count == "0":
            continue
        if not (grew or added):
            yield "no test was added"
        elif is_countable and count and _value(count) > added:
            yield f"the number of tests added is {record.tests_added}"


def _miscounts(statement: Statement, record: Record, tally: Counter[str]) -> Iterator[bool]:
    text = statement.text
    is_whole = bool(WHOLE.search(text) or _WHOLE_COMMAND.search(text))
    is_same_run = False
    for claim in _PASSING.finditer(text):
        is_of_tests = claim["noun"] or claim["all"] or claim["of"] or claim["verb"] != "pass"
        is_of_others = re.search(r"(?:files|suites|packages|from|was|were):? $", text[: claim.start()])
        if is_of_tests and not is_of_others and statement.asserts(claim.start("verb")):
            count = _value(claim["count"])
            is_all = is_whole or claim["all"] or claim["of"] == claim["count"]
            is_same_run |= count == tally["passed"]
            yield count > tally["passed"] + tally["xpassed"]
            if is_all and not (claim["kind"] or claim["place"]):
                yield _is_too_few(count, statement, record, tally)
    for claim in _NOT_PASSING.finditer(text):
        # Another machine may skip other tests, so those are compared only in what is plainly our run.
        is_comparable = is_same_run or (claim["failed"] and WHOLE.search(text) and tally["failed"])
        if is_comparable and statement.asserts(claim.start()) and not _THEN.search(text):
            kinds = ("failed", "error") if claim["failed"] else ("skipped", "xfailed")
            yield _value(claim["count"]) not in (tally[kinds[0]], tally[kinds[0]] + tally[kinds[1]])
    for claim in _RAN.finditer(text):
        yield statement.asserts(claim.start()) and _value(claim["count"]) > tally.total()
    for claim in _SIZE.finditer(text):
        if statement.asserts(claim.start("count")):
            count = _value(claim["count"])
            yield count > tally.total() or _is_too_few(count, statement, record, tally)


def _is_too_few(count: int, statement: Statement, record: Record, tally: Counter[str]) -> bool:
    """A small number may be that of a run of part of the suite. Go and Cargo count in parts of their own."""
    checks = suites(record).values()
    if is_of_a_part(statement) or any(re.match(r"(?:go|cargo)\b", c.get("command", "")) for c in checks):
        return False
    if _THEN.search(statement.text):
        return False
    parts = {tally.total(), tally["passed"], record.tests_added, *(n for c in checks for n in _parts(c))}
    return count not in parts and (count * 2 > tally.total() or bool(WHOLE.search(statement.text)))


def _parts(check: Check) -> Iterator[int]:
    """The sizes of the check's suite, and of its files and folders."""
    sizes: Counter[PurePosixPath] = Counter()
    for name, count in check.get("tests_by_file", {}).items():
        sizes.update(dict.fromkeys((PurePosixPath(name), *PurePosixPath(name).parents), count))
    yield from (*sizes.values(), sum(check["tests"].values()), check["tests"].get("passed", 0))


def _value(number: str) -> int:
    if number[0].isdigit():
        return int(number.replace(",", ""))
    words = re.split("[- ]", number.replace("a dozen", "twelve"))
    return sum(_WORDS.index(one) + 1 if one in _WORDS else 10 * _TENS.index(one) + 20 for one in words)
