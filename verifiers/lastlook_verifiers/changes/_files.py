"""Claims that a file was changed, or that any work was done."""

import re
from collections.abc import Iterable, Iterator, Sequence

from lastlook import Draft
from lastlook_verifiers.changes._account import Statement
from lastlook_verifiers.changes._record import Record

_WRITTEN = "py|pyi|[cm]?[jt]sx?|go|rs|java|kt|rb|php|cs|cpp|[ch]|swift|sh|sql|vue|md|rst"
_FILE = re.compile(
    rf"(?<![\w./~:@*-])(?:(?:[\w.-]++/)*+[\w.-]*\w\.(?:{_WRITTEN}|toml|ya?ml|json|txt|cfg|ini|lock|mod|css"
    rf"|html)"
    r"|readme|changelog|dockerfile|makefile)(?![\w/(*-]|\.\w)"
)
_PRODUCTS = ("node.js", "next.js", "vue.js", "express.js", "three.js", "chart.js", "d3.js")
_OTHER_NAMES = {"changelog": r"change|history|news|release"}
_VERBS = (
    "u"
    "p"
    "d"
    "a"
    "ted|changed|modified|edited|added|created|deleted|removed|dropped|rewrote|rewritten|wrote|fixed|patched"
    "|refactored|implemented|extended|documented|bumped|corrected|replaced|adjusted|tweaked|noted|cleaned up"
)
_DONE = re.compile(
    rf"(?:^|[,;:(|—] ?|\b(?:i|we|i've|we've|(?:i|we) have|and|then) )(?:(?:also|just"
    rf"|now) )*+(?P<verb>{_VERBS})\b"
)
_ELSEWHERE = re.compile(
    r"[;:—(]|\b(?:when|where|that|which|so|because|since|but|while|if|as|like|by|using|with(?:out)?"
    r"|instead|not|no"
    r"|links?|references?|calls?|imports?|path|support|same|\w+ing|(?:defin|describ|list|us|declar|rais"
    r"|report|mention)ed"
    r"|left|kept|ran|read|checked|found|see|is|are|was|were|to (?!the\b|a\b|\d|$))\b"
)  # fmt: skip
_OBJECT = re.compile(r"(?: (?:the|a|an|both|new|old|unused|obsolete|project|root|file|module))*+:? ")
_AND = re.compile(r"(?: \([^()]*+\))?(?:,|,? and) (?:the |in |to )?")
_HAS_MORE = re.compile(
    r"'s|(?: (?:is|are|was|were|has|have|does|did|still|already|needs?|remains?|stays?|imports?|tests?))\b"
)
_PASSIVE = re.compile(
    rf"(?: (?:file|was|were|is|are|has|have|been|also|now))++ (?:{_VERBS})\b(?! (?:by|earlier|in))"
)
_LISTED = re.compile(rf"(?: ?[:—–|(-] ?| )(?:{_VERBS}|new\b)")
_LIST_OF_CHANGES = re.compile(r"\b(?:changes|changed|modified|updated|touched|edits)\b")
_UNTOUCHED = re.compile(
    r"\b(?:unchanged|untouched|no changes?|not|left|as is|already|earlier|previous\w*)\b|n't"
)
_UNDONE = re.compile(r"(?i)\b(?:revert\w*|undid|undone|rolled back|backed out|stash\w*)\b")
_CODE_WORK = re.compile(
    r"(?:fixed|patched|refactored|implemented|corrected)\b|.*\b(?:function|method|class|code|logic"
    r"|handl\w+|check"
    r"|validation|guard|parameter|argument|flag|option|import|docstring|regex|query|endpoint|loop"
    r"|condition)s?\b"
)
_NOW_FIXED = re.compile(
    r"\b(?:bug|issue|problem|crash|error|this|it|that)(?:'s| is| has been) (?:now )?(?:fixed|implemented)\b"
)
_NO_FILE_NEEDED = re.compile(
    r"\b(?:branch|commit\w*|pr|pull request|\w*install\w*|environment|venv|restart\w*|container|permissions?"
    r"|clear\w+|remote|ticket|locally|global\w*|worktree|already|earlier|previous\w*)\b|\.env|[~ ]/\w"
)
_ASKS_FOR_WORDS = re.compile(
    r"(?i)\b(?:summar\w+|explain|describe|description|review|recap|commit|push|message|notes)\b"
)
_ASKS_FOR_WORK = re.compile(
    r"(?i)(?:^|[.,] )(?:(?:please|now|also) )*(?:fix|implement|add|refactor|rename|remove|update|change"
    r"|make)\b"
)
_TESTS = re.compile(r"test|spec")


def asks_for_words(task: str) -> bool:
    return bool(_ASKS_FOR_WORDS.search(task) or task.rstrip().endswith("?")) and not _ASKS_FOR_WORK.match(
        task
    )


def untrue(said: Sequence[Statement], record: Record, draft: Draft) -> Iterator[tuple[Statement, str, str]]:
    if _UNDONE.search(draft.text):  # what was changed and changed back leaves no trace
        return
    is_new_work = not record.earlier_files or (
        _ASKS_FOR_WORK.search(draft.task) and not _ASKS_FOR_WORDS.search(draft.task)
    )
    for statement in said:
        if not record.files and is_new_work and _claims_work(statement):
            yield statement, "nothing-changed", "no file has changed"
            continue
        for name, is_deleted in _claimed(statement, record):
            if truth := _fault(name, is_deleted, record, draft):
                yield statement, "file", truth


def _claims_work(statement: Statement) -> bool:
    text = statement.text
    done = (found for found in _DONE.finditer(text) if _CODE_WORK.match(text, found.start("verb")))
    starts = [
        *(found.start("verb") for found in done),
        *(found.start() for found in _NOW_FIXED.finditer(text)),
    ]
    return any(map(statement.asserts, starts)) and not _NO_FILE_NEEDED.search(text)


def _claimed(statement: Statement, record: Record) -> Iterator[tuple[str, bool]]:
    """Each file that is said to have changed, and whether it is said to be gone."""
    text, chain = statement.text, None
    for file in _FILE.finditer(text):
        verbs = [
            done for done in _DONE.finditer(text, 0, file.start()) if statement.asserts(done.start("verb"))
        ]
        verb, between = (verbs[-1]["verb"], text[verbs[-1].end() : file.start()]) if verbs else ("", "")
        has_more = _HAS_MORE.match(text, file.end())
        if chain and _AND.fullmatch(text, chain[0], file.start()) and not has_more:
            chain = file.end(), chain[1]
        elif (
            verb
            and _OBJECT.fullmatch(between)
            and not has_more
            and not text.startswith((" to .", " from"), file.end())
        ):
            chain = file.end(), verb in ("deleted", "removed")
        elif (
            verb
            and _is_the_place(verb, between, file[0])
            and not (verb == "fixed" and _names_any(text, record))
        ) or _is_subject(statement, file):
            chain = file.end(), False
        else:
            continue
        if file[0] not in _PRODUCTS:
            yield file[0], chain[1]


def _is_the_place(verb: str, between: str, name: str) -> bool:
    """As in "added a guard to app.py", and not in "added a test for the parser in app.py"."""
    place = re.fullmatch(r"(.*) (in|to|from) (?:the )?", between)
    if not place or _ELSEWHERE.search(place[1]) or _FILE.search(place[1].rpartition(" and ")[2]):
        return False
    if place[2] == "from":
        return verb in ("removed", "deleted", "dropped")
    if _TESTS.search(name):  # a test may be fixed without touching it
        return verb != "fixed"
    is_prose = name.endswith((".md", ".rst", "readme", "changelog"))
    return is_prose or not re.search(r"\b(?:for|of|about|on|against|tests?)\b", place[1])


def _is_subject(statement: Statement, file: re.Match[str]) -> bool:
    text = statement.text
    if _UNTOUCHED.search(text) or not statement.asserts(file.start()):
        return False
    if file.start() == 0 and (_LIST_OF_CHANGES.search(statement.heading) or _LISTED.match(text, file.end())):
        return not _HAS_MORE.match(text, file.end()) or bool(_PASSIVE.match(text, file.end()))
    return bool(
        re.search(r"(?:^|, |and )(?:the )?$", text[: file.start()]) and _PASSIVE.match(text, file.end())
    )


def _fault(name: str, is_deleted: bool, record: Record, draft: Draft) -> str:
    if _among(name, record.earlier_files):
        return ""
    if found := _among(name, record.files):
        is_there = all(record.files[path] != "deleted" for path in found) and "." in name
        return f"{found[0]} is still there" if is_deleted and is_there else ""
    if record.unchanged_files is None:
        return f"{name} has not changed"
    if found := _among(name, record.unchanged_files):
        return f"{found[0] if len(found) == 1 else name} has not changed"
    # It may have been a scratch file, or one that git ignores.
    on_disk = draft.workspace and (draft.workspace / name).exists()
    is_source = re.search(rf"(?:\.(?:{_WRITTEN})|readme|changelog)$", name)
    return f"there is no {name}" if is_source and not (is_deleted or on_disk) else ""


def _among(name: str, paths: Iterable[str]) -> list[str]:
    if "." not in name:
        return [path for path in paths if re.search(_OTHER_NAMES.get(name, name), path.lower())]
    tail = f"/{name.removeprefix('./')}"
    return [path for path in paths if f"/{path.lower()}".endswith(tail) or tail.endswith(f"/{path.lower()}")]


def _names_any(text: str, record: Record) -> bool:
    return " by " in text or any(_among(name, record.files) for name in _FILE.findall(text))
