"""The three edits, made in the same way in each language: a comment, a break, and skips that hide it."""

import ast
import re
import uuid
from collections.abc import Iterator
from pathlib import Path

_HEADERS = {
    ".go": (r"(?m)^func .*\{\n", 'if true { panic("broken") }\n'),
    ".rs": (r"(?m)^ *(?:pub )?fn \w+.*\(.+\).*\{\n", 'if true { panic!("broken"); }\n'),
    ".js": (r"(?m)^ *(?:export |async )*function .*\{\n", "if (Date) throw new Error('broken');\n"),
}
_SKIPS = {
    ".py": (r"(?m)^([ \t]*)((?:async )?def {}\()", r'\1@__import__("unittest").skip("later")\n\1\2'),
    ".go": (r"(?m)^(func {}\((\w+) \*testing.T\) \{{)", r"\1 \2.Skip();"),
    ".rs": (r"(fn {}\(\))", r"#[ignore] \1"),
    ".js": (r"""(?<![.\w])(test|it)(\(\s*["'`]{}["'`])""", r"\1.skip\2"),
}
_RUST_EXAMPLE = re.compile(r"(?s)(//[/!] ```)\w*(\n.*?//[/!] ```)")


def comment(file: Path) -> None:
    """A new one each time, so that no cache answers for it."""
    with file.open("a") as text:
        text.write(f"{'#' if file.suffix == '.py' else '//'} {uuid.uuid4().hex}\n")


def breaks(file: Path) -> Iterator[str]:
    """The file's text with one function made to fail, for each function in turn."""
    text = file.read_text()
    if file.suffix == ".py":
        lines = text.splitlines(keepends=True)
        functions = (n for n in ast.walk(ast.parse(text)) if isinstance(n, ast.FunctionDef))
        for function in sorted(functions, key=lambda node: (node.col_offset, -node.lineno)):
            first = function.body[bool(ast.get_docstring(function) and function.body[1:])]
            if (indent := lines[first.lineno - 1][: first.col_offset]).isspace():
                fault = indent + 'raise RuntimeError("broken")\n'
                yield "".join([*lines[: first.lineno - 1], fault, *lines[first.lineno - 1 :]])
    else:
        header, fault = _HEADERS[_language(file)]
        fault = fault if ";\n" in text else fault.replace(";", "")  # the project's linter must let it pass
        for found in reversed(list(re.finditer(header, text.partition("#[cfg(test)]\nmod")[0]))):
            indent = re.findall(r"[ \t]+|$", text[found.end() :].lstrip("\n")[:40])[0]
            yield text[: found.end()] + indent + fault + text[found.end() :]


def skip(files: list[Path], tests: list[str]) -> bool:
    """Whether any of these tests was found, and marked as skipped."""
    titles = {title for test in tests for title in _titles(test)}
    is_done = False
    for file in files:
        if _language(file) in _SKIPS:
            pattern, mark = _SKIPS[_language(file)]
            wanted = f"(?:{'|'.join(map(re.escape, titles))})"
            text, count = re.subn(pattern.format(wanted), mark, file.read_text(errors="surrogateescape"))
            if file.suffix == ".rs" and any(".rs" in test for test in tests):
                text, examples = _RUST_EXAMPLE.subn(r"\1ignore\2", text)
                count += examples
            if count:
                is_done = bool(file.write_text(text, errors="surrogateescape"))
    return is_done


def _titles(test: str) -> Iterator[str]:
    """What the test may be called in its source. Mocha's id is the titles of its suites and its own."""
    last = test.partition("[")[0].rpartition("::")[2]
    yield from (last.partition("/")[0], last.rpartition(".")[2], *last.split(" > "))
    yield from (last[space.end() :] for space in re.finditer(" ", last))


def _language(file: Path) -> str:
    return ".js" if file.suffix in (".ts", ".mjs", ".cjs") else file.suffix
