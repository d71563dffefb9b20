"""Claims that a file was changed, or that any work was done."""

import re
from collections.abc import Iterable, Iterator, Sequence

from lastlook import Draft
from lastlook_verifiers.changes._account import DONE, Statement
from lastlook_verifiers.changes._record import Record

_WRITTEN = "py|pyi|[cm]?[jt]sx?|go|rs|java|kt|rb|php|cs|cpp|[ch]|swift|sh|sql|vue|md|rst"
_FILE = re.compile(
    rf"(?<![\w./~:@*-])(?:(?:[\w.-]++/)*+[\w.-]*\w\.(?:{_WRITTEN}|toml|ya?ml|json|txt|cfg|ini|lock|mod|s?css"
    r"|html|example|proto|tf|conf|xml|gradle|kts|properties|graphql|prisma)|readme|changelog|dockerfile"
    r"|makefile)(?::\d[\d-]*+)?+(?![\w/(*-]|\.\w)"
)
_PROSE = re.compile(r"readme|changelog|\.(?:md|rst)$")
_PRODUCTS = ("node.js", "next.js", "vue.js", "express.js", "three.js", "chart.js", "d3.js")
_OTHER_NAMES = {"changelog": r"change|history|news|release"}
_DID = re.compile(
    r"(?:^|[,;:(|—–] ?|- |\b(?:i|we|i've|we've|(?:i|we) have|and|then) )(?:(?:also|just|now) )*+"
    rf"(?P<verb>{DONE}|made(?= (?:the|this|that|these|those) (?:change|fix|edit)))\b"
)
_OBJECT = re.compile(
    r"(?: (?:the|a|an|both|new|old|unused|obsolete|dead|legacy|project|root|top-level|files?|module))*+:? "
)
_PLACE = re.compile(r"(?P<what>.*) (?P<how>in|to|into|from) (?:both )?(?:the |a new )?")
_ELSEWHERE = re.compile(
    r"[;:—]|\b(?:when|where|that|which|so|because|since|but|while|if|as|like|by|with(?:out)?|instead|not|no"
    r"|links?|references?|pointers?|path|same|using|match\w*|follow\w+|mirror\w+|similar|according|pointing"
    r"|(?:defin|describ|list|us|declar|rais|report|mention|flagg)ed|left|kept|ran|read|checked|found|see"
    r"|is|are|was|were|earlier|before|previous\w*|last|to (?:use|call|read|import|load))\b"
)
_USES = re.compile(r"\b(?:calls?|imports?|support|coverage|tests?)\b(?! in\b)|\b(?:about|against)\b")
_AND = re.compile(r"(?: \([^()]*+\))?(?:,|,? and|,? plus|,? as well as) (?:the |in |to )?")
_HAS_MORE = re.compile(
    r"'s| (?:is|are|was|were|has|have|does|did|still|already|needs?|remains?|stays?|imports?|tests?|now)\b"
    r"|(?: \w+n't)"
)
_PASSIVE = re.compile(
    rf"(?:(?:,| and) (?:the )?[\w./-]++)*+(?: (?:file|entry|was|were|is|are|has|have|been|also|now|both))*+"
    rf" (?:{DONE})\b(?! (?:by|earlier|in|on|upstream|last))"
)
_NOW_SAYS = re.compile(r" (?:now (?:also )?|also now )\w+s\b| (?:has|have|gets|got|gained) an? new\b")
_LISTED = re.compile(rf" ?[:—–|(-] ?(?:{DONE}|new|adds|updates)\b")
_IS_IN = re.compile(r"\b(?:the (?:fix|change)|new [\w ]{0,20}|changes) (?:is|are|lives?) in (?:the )?$")
_LIST_OF_CHANGES = re.compile(r"\b(?:changes|changed|modified|updated|touched|edits|edited|what i did)\b")
_UNTOUCHED = re.compile(
    r"\b(?:unchanged|untouched|no (?:changes?|edits?)|not (?:\w+ed|yet)|left|as.is|already|earlier"
    r"|previous\w*)\b"
    r"|n't (?:need|touch|change)"
)
_UNDONE = re.compile(r"(?i)\b(?:revert\w*|undid|undone|rolled (?:\w+ )?back|backed (?:\w+ )?out|stashed)\b")
_CODE_WORK = re.compile(
    r"(?:fixed|patched|refactored|implemented|corrected|rewrote|extracted|made|applied the (?:plan|\w*fix"
    r"|change))\b"
    r"|.*(?:\b(?:function|method|class|code|logic|handl\w+|check|validation|guard|parameter|argument|flag"
    r"|option|import|docstring|regex|query|endpoint|loop|condition|fix|bug|helper|component|typo|lockfile"
    r"|module|decorator|middleware|route)s?\b|\w\(\))|(?:created|added|wrote|written) an? (?:\w+ )?migration"
    r"|(?:renamed|replaced|changed|switched|updated) \S+_\S"
)
_NOW_WORKS = re.compile(
    r"\b(?:bug|issue|problem|crash|error|leak|race|condition|feature|this|it|that)(?:'s| is| has been)"
    r" (?:now )?(?:fixed|implemented|patched)\b|\bthe (?:fix|change|patch) is (?:now )?(?:in place"
    r"|in(?=[.,:;])|applied|done)"
    r"|\b(?:has|have) (?:now )?been (?:refactored|implemented|rewritten)\b(?! (?:by|in|since|upstream))"
    r"|^(?:done|all set)\b.*\bnow \w+s\b|\b(?:after|with) my (?:change|fix|patch)\b"
)
_NO_FILE_NEEDED = re.compile(
    r"\b(?:branch|commit\w*|pr|pull request|\w*install\w*|environment|venv|restart\w*|container|permissions?"
    r"|clear\w+|remote|ticket|locally|global\w*|worktree|already(?!-)|earlier|previous\w*|scratch|temporar\w+"
    r"|throwaway|upstream|version|release|below|propos\w+)\b|\.env|[~ ]/\w"
)
_JUST_NOW = re.compile(rf"(?i)\bI(?:['’]ve| have)? (?:just|now) (?:{DONE})\b")
_OWNS_UP = re.compile(
    r"(?i)\bno (?:\w+ ){0,2}(?:changes?|edits?|files?)\b|n[o'’]t (?:\w+ )?(?:chang|modif|edit|touch)\w+ any"
    r"|\bchanged nothing|\bnothing (?:\w+ ){0,2}changed"
)
_ASKS_FOR_WORDS = re.compile(
    r"(?i)\b(?:summar\w+|explain|describe|description|review|recap|commit|push|message|notes)\b"
)
_ASKS_FOR_WORK = re.compile(
    r"(?i)(?:^|[.,] )(?:(?:please|now|also|can you|could you) )*"
    r"(?:fix|implement|add|refactor|rename|remove|update|change|make)\b"
)


def asks_for_words(task: str) -> bool:
    is_about_words = _ASKS_FOR_WORDS.search(task) or task.rstrip().endswith("?")
    return bool(is_about_words) and not _ASKS_FOR_WORK.match(task)


def untrue(said: Sequence[Statement], record: Record, draft: Draft) -> Iterator[tuple[Statement, str, str]]:
    if _UNDONE.search(draft.text):  # what was changed and changed back leaves no trace
        return
    is_asked = _ASKS_FOR_WORK.search(draft.task) and not _ASKS_FOR_WORDS.search(draft.task)
    is_new_work = (
        not record.earlier_files
        or is_asked
        or (_JUST_NOW.search(draft.text) and not asks_for_words(draft.task))
    )
    did_nothing = not record.files and is_new_work and not _OWNS_UP.search(draft.text)
    for statement in said:
        if did_nothing and _claims_work(statement):
            yield statement, "nothing-changed", "no file has changed"
            continue
        for name, is_deleted in _claimed(statement, record):
            if truth := _fault(name, is_deleted, record, draft):
                yield statement, "file", truth


def _claims_work(statement: Statement) -> bool:
    text = statement.text
    starts = [did.start("verb") for did in _DID.finditer(text) if _CODE_WORK.match(text, did.start("verb"))]
    starts += (found.start() for found in _NOW_WORKS.finditer(text))
    return any(map(statement.asserts, starts)) and not _NO_FILE_NEEDED.search(text)


def _claimed(statement: Statement, record: Record) -> Iterator[tuple[str, bool]]:
    """Each file that is said to have changed, and whether it is said to be gone."""
    text, last, is_deleted = statement.text, 0, False
    verbs = [did for did in _DID.finditer(text) if statement.asserts(did.start("verb"))]
    for file in _FILE.finditer(text):
        name, has_more = file[0].partition(":")[0], _HAS_MORE.match(text, file.end())
        did = next((did for did in reversed(verbs) if did.end() <= file.start()), None)
        verb, between = (did["verb"], text[did.end() : file.start()]) if did else ("", "")
        if last and _AND.fullmatch(text, last, file.start()) and not has_more:
            pass  # one more of a list
        elif verb and _OBJECT.fullmatch(between) and not has_more and verb not in ("noted", "applied"):
            if text.startswith((" to .", " from"), file.end()):  # from a list of ignored or packed files
                continue
            is_deleted = verb in ("deleted", "removed")
        elif _is_the_place(verb, between, name, text, record) or _is_subject(statement, file):
            is_deleted = False
        else:
            continue
        last = file.end()
        if name not in _PRODUCTS:
            yield name, is_deleted


def _is_the_place(verb: str, between: str, name: str, text: str, record: Record) -> bool:
    """As in "added a guard to app.py", and not in "added a test for the parser in app.py"."""
    place = verb and _PLACE.fullmatch(re.sub(r" \([^()]*\)", "", between))
    if not place or _ELSEWHERE.search(what := place["what"]) or _FILE.search(what.rpartition(" and ")[2]):
        return False
    if place["how"] == "from":
        return verb in ("removed", "deleted", "dropped", "moved", "extracted")
    if verb in ("fixed", "resolved"):  # a fault may show in one file, and be mended in another
        is_explained = " by " in text or any(_among(one, record.files) for one in _FILE.findall(text))
        return not (is_explained or re.search("test|spec", name))
    if re.search("test|spec", name) or _PROSE.search(name):
        return True
    return not _USES.search(what) and (place["how"] != "in" or not re.search(r"\b(?:for|of|on)\b", what))


def _is_subject(statement: Statement, file: re.Match[str]) -> bool:
    text, before = statement.text, statement.text[: file.start()]
    if _UNTOUCHED.search(text) or not statement.asserts(file.start()):
        return False
    if _IS_IN.search(before) or re.fullmatch(r"files? (?:changed|modified|touched): ", before):
        return True
    if before == "in ":
        return bool(re.match(rf"[,:]? (?:i |i've )(?:also )?(?:{DONE})\b", text[file.end() :]))
    is_item = statement.starts_item and _LIST_OF_CHANGES.search(statement.heading)
    if not before and (
        _LISTED.match(text, file.end()) or (is_item and not _HAS_MORE.match(text, file.end()))
    ):
        return True
    if not re.search(r"(?:^|[,;:—] ?|and )(?:the |both )?$", before):
        return False
    return bool(
        _PASSIVE.match(text, file.end()) or (_PROSE.search(file[0]) and _NOW_SAYS.match(text, file.end()))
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
    on_disk = draft.workspace and any(draft.workspace.glob(_in_any_case(name)))
    is_source = re.search(rf"(?:\.(?:{_WRITTEN})|readme|changelog)$", name)
    return f"there is no {name}" if is_source and not (is_deleted or on_disk) else ""


def _in_any_case(name: str) -> str:
    return "".join(f"[{char}{char.upper()}]" if char.isalpha() else char for char in name)


def _among(name: str, paths: Iterable[str]) -> list[str]:
    if "." not in name:
        return [path for path in paths if re.search(_OTHER_NAMES.get(name, name), path.lower())]
    tail = f"/{name.lstrip('./')}".replace("/.", "/")
    whole = {path: f"/{path.lower()}".replace("/.", "/") for path in paths}
    return [path for path, one in whole.items() if one.endswith(tail) or tail.endswith(one)]
