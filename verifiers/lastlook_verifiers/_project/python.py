"""Telling a Python module's parts from the examples, tests and earlier versions beside them."""

import ast
import re
from pathlib import PurePosixPath
from textwrap import dedent

_OPENING = re.compile(r"(?m)^[ \t]*+(?:(?:async )?def \w++\(|class \w++[(:]|import \w|from [\w.]++ import )")
_DEFINITION = re.compile(r"(?m)^(?:(?:async )?def|class) (\w+)")
_PROSE = re.compile(r"|</?\w+>|\[/?[A-Z]+\]|[A-Z][a-z']*+[,!]? [^=]*[.:!]|[^\x00-\x7f][^=]*[。：:]")
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)


def is_code(text: str) -> bool:
    tree = _parse(text)
    return tree is not None and not all(map(_could_be_prose, tree.body))


def within_prose(text: str, start: int) -> tuple[int, int]:
    """The span of the code in a text with no fences, less any sentences around it. Empty if it has none."""
    lines = text[start:].splitlines(keepends=True)
    kept = [number for number, line in enumerate(lines) if not _PROSE.fullmatch(line.rstrip())] or [0]
    first, last = (start + sum(map(len, lines[:number])) for number in (kept[0], kept[-1] + 1))
    # A syntax error is a fault to report, so code need not parse.
    return (first, last) if _OPENING.search(text[first:last]) or is_code(text[first:last]) else (start, start)


def unindent(text: str) -> str:
    """A module that is indented as a whole. A function's body alone is left as it is, to fail as it is."""
    return dedent(text) if text.lstrip("\n").startswith((" ", "\t")) and defines(dedent(text)) else text


def defines(text: str) -> bool:
    return bool(_DEFINITION.search(text))


def is_broken(text: str) -> bool:
    """It does not parse, and is no session at the prompt."""
    return _parse(dedent(text)) is None and ">>>" not in text


def syntax_error(text: str) -> SyntaxError | None:
    try:
        ast.parse(text)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        pass
    return None


def parts(blocks: list[str], target: str) -> list[int]:
    """Which of the blocks make up the module, in order."""
    path = PurePosixPath(target)
    module = path.parent.name if path.stem == "__init__" else path.stem
    trees = {index: tree for index, block in enumerate(blocks) if (tree := _parse(block))}
    if not module.startswith("test"):
        trees = {index: tree for index, tree in trees.items() if not _is_client(tree, module)}
    written = {name for tree in trees.values() if not _is_outline(tree) for name in _defined(tree)}
    trees = {i: tree for i, tree in trees.items() if not (_is_outline(tree) and _defined(tree) <= written)}
    defined = {index: names for index, tree in trees.items() if (names := _defined(tree))}
    if not defined:
        broken = [index for index, block in enumerate(blocks) if _OPENING.search(block) and not _parse(block)]
        return [max(broken or trees or range(len(blocks)), key=lambda index: len(blocks[index]))]

    kept: list[int] = []
    later: set[str] = set()
    for index in reversed(defined):
        if not defined[index] <= later:  # or it is an earlier version
            kept.append(index)
        later |= defined[index]
    needed = {name for index in kept for name in _names(trees[index], ast.Load)}
    needed -= {name for index in kept for name in _names(trees[index], ast.Store) | _imported(trees[index])}
    for index in trees.keys() - set(kept):
        tree = trees[index]
        gives = _imported(tree) | {n for node in tree.body if _assigns(node) for n in _names(node, ast.Store)}
        extends = all(map(_assigns, tree.body)) and not any(isinstance(n, ast.Call) for n in ast.walk(tree))
        if gives & needed or (extends and gives and index < max(kept)):
            kept.append(index)
    # A definition that does not parse, and that no good block gives, is a fault to report and not to drop.
    for index, block in enumerate(blocks):
        if not _parse(block) and set(_DEFINITION.findall(block)) - later:
            kept.append(index)
    return sorted(kept)


def _parse(text: str) -> ast.Module | None:
    try:
        return ast.parse(text.removeprefix("\ufeff"))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _could_be_prose(node: ast.stmt) -> bool:
    """Both "Sorry" and "Status: done" are valid Python."""
    if isinstance(node, ast.Expr):
        return not isinstance(node.value, ast.Call)
    return isinstance(node, ast.AnnAssign) and node.value is None


def _defined(tree: ast.Module) -> set[str]:
    return {node.name for node in tree.body if isinstance(node, _DEFINITIONS)}


def _is_client(tree: ast.Module, module: str) -> bool:
    """Whether it imports the module, or holds nothing but tests."""
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and (node.module or "").rpartition(".")[2] == module:
            return True
        if isinstance(node, ast.Import) and any(alias.name == module for alias in node.names):
            return True
    definitions = [node for node in tree.body if isinstance(node, _DEFINITIONS)]
    return bool(definitions) and all(map(_is_test, definitions))


def _is_test(node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> bool:
    is_case = any(ast.unparse(base).endswith("TestCase") for base in getattr(node, "bases", ()))
    return is_case or bool(re.match(r"test_|Test[A-Z]", node.name))


def _is_outline(tree: ast.Module) -> bool:
    """Whether its functions have only a docstring, `pass` or `...` for a body."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]
    steps = [step for function in functions for step in function.body if not isinstance(step, ast.Pass)]
    return bool(functions) and all(
        isinstance(s, ast.Expr) and isinstance(s.value, ast.Constant) for s in steps
    )


def _assigns(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assign | ast.AnnAssign)


def _imported(tree: ast.Module) -> set[str]:
    aliases = (alias for node in tree.body if isinstance(node, _IMPORTS) for alias in node.names)
    return {alias.asname or alias.name.partition(".")[0] for alias in aliases}


def _names(tree: ast.AST, use: type[ast.expr_context]) -> set[str]:
    nodes = list(ast.walk(tree))
    names = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)}
    return names | {node.arg for node in nodes if isinstance(node, ast.arg) and use is ast.Store}
