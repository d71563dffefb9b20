"""Finding a draft's code as models present it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastlook import Draft, Verdict
from lastlook_verifiers._project.code import find_code
from tests.verifiers.projects import TEST_ADD, pytest_gate, write

ADD = "def add(a, b):\n    return a + b\n"
OLD = "def add(a, b):\n    return a - b\n"
TWICE = "def twice(a):\n    return add(a, a)\n"
USAGE = "print(add(1, 2))  # 3\n"
JS = "export function add(a, b) {\n  return a + b;\n}\n"


def py(code, info="python"):
    return f"```{info}\n{code}```\n"


def found(text, targets, project):
    code = find_code(Draft(text), targets, project)
    return code if isinstance(code, Verdict) else code.doubt or code.files


ONE_FILE = {
    "bare code": (ADD, ADD),
    "a fence with no language": (f"Sure!\n{py(ADD, '')}Hope it helps.", ADD),
    "a capital letter": (py(ADD, "Python"), ADD),
    "tildes": (f"~~~py\n{ADD}~~~", ADD),
    "CRLF and a BOM": ("\ufeff" + py(ADD).replace("\n", "\r\n"), ADD),
    "a fence that is never closed": (f"```python\n{ADD}", ADD),
    "in a list": ("1. Write it:\n\n   ```python\n   def add(a, b):\n       return a + b\n   ```", ADD),
    "a usage example after": (f"{py(ADD)}Use it:\n{py(USAGE)}", ADD),
    "a usage example before": (f"You want this to work:\n{py(USAGE)}So:\n{py(ADD)}", ADD),
    "an example that imports it": (
        py(ADD) + py("from solution import add\ndef main():\n    add(1, 2)\n"),
        ADD,
    ),
    "an example with a main": (
        f"{py(ADD)}Example usage:\n" + py("def main():\n    print(add(int(input()), 2))\nmain()\n"),
        ADD,
    ),
    "a session and its output": (py(ADD) + py(">>> add(1, 2)\n3\n") + "Output:\n" + py("3\n", ""), ADD),
    "an install line": (py("pip install pytest\n", "bash") + py(ADD) + py("pytest -q\n", ""), ADD),
    "tests beside it": (py(ADD) + py("def test_add():\n    assert add(1, 2) == 3\n"), ADD),
    "unittest beside it": (
        py(ADD) + py("import unittest\nclass AddTests(unittest.TestCase):\n    pass\nunittest.main()\n"),
        ADD,
    ),
    "the bug, then the fix": (f"The bug:\n{py(OLD)}The fix:\n{py(ADD)}", ADD),
    "the fix, then the bug": (f"The fix:\n{py(ADD)}Your original code was:\n{py(OLD)}", ADD),
    "the fix, then the line that changed": (py(ADD) + "I changed:\n" + py("return a + b\n"), ADD),
    "the fix, then its signature": (py(ADD) + "The signature is:\n" + py("def add(a, b):\n    ...\n"), ADD),
    "a diff beside it": (py("-    return a - b\n+    return a + b\n", "diff") + py(ADD), ADD),
    "in parts": (f"First:\n{py(ADD)}Then:\n{py(TWICE)}{py(USAGE)}", ADD + TWICE),
    "imports apart": (
        py("import math\n") + py("def root(a):\n    return math.sqrt(a)\n"),
        "import math\ndef root(a):\n    return math.sqrt(a)\n",
    ),
    "thinking first": (f"<think>\n{py(OLD + TWICE)}No.</think>\n{py(ADD)}", ADD),
    "thinking whose opening tag was in the prompt": (f"{py(OLD + TWICE)}No.\n</think>\n{py(ADD)}", ADD),
    "a made-up name": (f"**calculator.py**\n{py(ADD)}", ADD),
    "another file beside it": (f"`solution.py`:\n{py(ADD)}`main.py`:\n{py(TWICE)}", ADD),
    "its name beside the example": (f"{py(ADD)}Save it as solution.py and call it:\n{py(USAGE)}", ADD),
    "its name beside the command": (f"{py(ADD)}Run solution.py:\n" + py("python solution.py\n", ""), ADD),
    "a fence in a docstring": (
        DOC := 'def add(a, b):\n    """\n    ```\n    add(1, 2)\n    ```\n    """\n    return a + b\n',
        DOC,
    ),
    "prose around bare code": (f"Here is the function:\n\n{ADD}\nIt adds the two numbers.", ADD),
    "all of it indented": (py("    def add(a, b):\n        return a + b\n"), ADD),
    "code tags": (f"<code>\n{ADD}</code>", ADD),
}


@pytest.mark.parametrize("name", ONE_FILE)
def test_one_python_file(name, tmp_path):
    text, code = ONE_FILE[name]
    assert found(text, ["solution.py"], tmp_path) == {"solution.py": code}


@pytest.mark.parametrize(
    "text",
    [
        py(JS, "javascript") + "Usage:\n" + py("add(1, 2);\n", "js"),
        py(JS, "js")
        + "Example usage:\n"
        + py("import { add } from './add.js';\n" + "console.log(add(1, 2));\n" * 4, "js"),
        py("npm test\n", "bash") + py(JS, "js") + py('{"type": "module"}\n', "json"),
        "Before:\n" + py(JS.replace("+", "-"), "js") + "After:\n" + py(JS, "js"),
    ],
)
def test_one_file_in_another_language(text, tmp_path):
    assert found(text, ["add.js"], tmp_path) == {"add.js": JS}


@pytest.mark.parametrize(
    "layout",
    [
        "### {name}\n```python\n{code}```\n",
        "**File: `{name}`**\n\n```python\n{code}```\n",
        "Now update ./{name} like so:\n```\n{code}```\n",
        '```python title="{name}"\n{code}```\n',
        "```python:{name}\n{code}```\n",
        "```{name}\n{code}```\n",
        "```python\n# {name}\n{code}```\n",
        "# --- file: {name} ---\n{code}",
        "## {name}\n\nThis holds one function.\n\n```python\n{code}```\n",
        '<file path="{name}">\n```python\n{code}```\n</file>\n',
    ],
)
def test_several_files_named_by_their_paths(layout, tmp_path):
    files = {"shop/sums.py": ADD, "shop/more.py": TWICE}
    text = "".join(layout.format(name=name, code=code) for name, code in files.items())
    got = found(text, list(files), tmp_path)
    assert {name: code[code.index("def") :] for name, code in got.items()} == files


def test_a_lead_that_names_two_files_means_the_one_that_it_is_about(tmp_path):
    text = f"sums.py:\n{py(ADD)}Next, using `sums.py`, write `more.py`:\n{py(TWICE)}"
    assert found(text, ["sums.py", "more.py"], tmp_path) == {"sums.py": ADD, "more.py": TWICE}


def test_a_file_that_is_not_given_stays_as_it_is_or_is_asked_for(tmp_path):
    text = f"a.py\n{py(ADD)}"
    assert "no code block is named b.py" in found(text, ["a.py", "b.py"], tmp_path).findings[0].message
    (tmp_path / "b.py").touch()
    assert found(text, ["a.py", "b.py"], tmp_path) == {"a.py": ADD}


@pytest.mark.parametrize(
    "text", ["", "Sorry", "Status: done", "I would import the module.", py("ls\n", "bash")]
)
def test_an_answer_without_code_is_skipped(text, tmp_path):
    assert found(text, ["solution.py"], tmp_path).outcome == "skipped"


PARTS = [
    "```",
    "```python",
    "a.py",
    "# b.py",
    "# ../c.py",
    "def f(:",
    ADD,
    "    x",
    "\0",
    "</think>",
    "\r",
    "",
]


@given(st.lists(st.sampled_from(PARTS)), st.sampled_from([["a.py"], ["a.py", "b.py"], ["a.json"]]))
def test_only_targets_are_ever_written(tmp_path_factory, parts, targets):
    files = found("\n".join(parts), targets, tmp_path_factory.getbasetemp())
    assert not isinstance(files, dict) or (files and files.keys() <= set(targets))


@pytest.mark.parametrize(("target", "language", "good"), [("a.py", "python", ADD), ("a.js", "js", JS)])
@pytest.mark.parametrize("labelled", [True, False])
def test_a_good_block_never_stands_for_a_last_one_that_is_cut_off(tmp_path, target, language, good, labelled):
    ending = f"Final version:\n```{language * labelled}\n{good.replace('+', '*')}"
    for cut in range(len("Final version:"), len(ending)):
        text = py(good, language) + ending[:cut].rstrip("`")
        assert found(text, [target], tmp_path) != {target: good}, text


@pytest.mark.parametrize(
    "last",
    [py("def add(a, b:\n    return a\n"), py("def add(a, b)\n", ""), py("dfe add(a):\n"), "def add(a,"],
)
def test_a_last_version_that_does_not_parse_is_not_verified(tmp_path, last):
    write(tmp_path, {"test_add.py": TEST_ADD})
    with pytest_gate(tmp_path, target="solution.py", sandbox="none") as gate:
        assert gate.check(f"{py(ADD)}Final version:\n\n{last}").status == "unverified"
