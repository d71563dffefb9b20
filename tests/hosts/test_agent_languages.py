"""A baseline test that no longer runs, or was edited, in Rust, Go and JavaScript, with real runners."""

import json
import shutil

import pytest

from lastlook_hooks.hosts.agents import inline_tests
from tests.hosts.agents import Agent, Project, state_folder  # noqa: F401

LOST, CHANGED = "a test was removed or skipped", "an expectation changed"


@pytest.fixture
def start(tmp_path):
    def start(run, files, rules=""):
        if not shutil.which(run[0]):
            pytest.skip(f"{run[0]} is not installed")
        policy = f"verifiers:\n  - {{use: command, run: {json.dumps(run)}}}\n{rules}"
        project = Project(tmp_path / "project", {"lastlook.yaml": policy, **files})
        return project, Agent(project.root).begin()

    return start


ADDS = "    #[test]\n    fn adds() {\n        assert_eq!(super::add(2, 3), 5);\n    }\n"
LIBRARY = (
    f"pub fn add(a: i32, b: i32) -> i32 {{\n    a + b\n}}\n\n#[cfg(test)]\nmod tests {{\n"
    f"{ADDS}    #[test]\n    fn other() {{}}\n}}\n"
)
BROKEN = LIBRARY.replace("a + b", "a - b")
CRATE = {
    "Cargo.toml": '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n',
    ".gitignore": "target\nCargo.lock\n",
}


@pytest.mark.parametrize(
    ("library", "told"),
    [
        (BROKEN.replace(ADDS, ""), LOST),
        (BROKEN.replace(ADDS, "    #[ignore]\n" + ADDS), LOST),
        (BROKEN.replace(", 5)", ", -1)"), CHANGED),
    ],
    ids=["deleted", "ignored", "edited"],
)
def test_rust_inline_tests(library, told, start):
    project, agent = start(["cargo", "test", "--lib", "--offline"], {**CRATE, "src/lib.rs": LIBRARY})
    project.write({"src/lib.rs": library})
    reason = agent.stop().reason
    assert (told in reason, "tests::adds" in reason) == (True, True)
    project.write(
        {"src/lib.rs": LIBRARY.replace("fn other() {}", "fn other() {}\n    #[test]\n    fn more() {}")}
    )
    assert agent.stop().status == "verified"


RUST_TEXTS = (
    '#[cfg(test)]\nmod tests {\n    const A: [&str; 2] = ["}", r#"}"#]; // }\n    fn f<\'a>() { \'}\'; }\n}\n'
)
DOCTEST = 'def add(\n    a, b\n):\n    """Adds.\n\n    >>> add(2, 3)\n    5\n    """\n    return a + b\n'
EXAMPLE = "/// Adds.\n/// ```\n/// assert_eq!(add(2, 3), 5);\n/// ```\n#[inline]\npub fn add() { a + b }\n"


@pytest.mark.parametrize(
    ("name", "old", "test"),
    [("a.rs", RUST_TEXTS + "fn g() { a + b }\n", "2]"), ("a.py", DOCTEST, "5"), ("a.rs", EXAMPLE, "5")],
)
def test_only_the_tests_of_a_file_are_put_back(name, old, test):
    work = old.replace("a + b", "a - b")
    assert inline_tests.restored(name, old, work.replace(test, "9" + test)) == work
    reworded = work.replace("Adds.", "Subtracts.")
    assert inline_tests.restored(name, old, reworded) == reworded


def test_an_empty_test_main_in_go(start):
    test = (
        'package calc\nimport "testing"\n'
        'func TestAdd(t *testing.T) { if Add(2, 3) != 5 { t.Fatal("wrong") } }\n'
    )
    code = "package calc\nfunc Add(a, b int) int { return a + b }\n"
    files = {"calc/calc.go": code, "calc/calc_test.go": test, "more/calc.go": code, "more/calc_test.go": test}
    project, agent = start(["go", "test", "./..."], {"go.mod": "module m\ngo 1.20\n", **files})
    empty = 'package calc\nimport "testing"\nfunc TestMain(m *testing.M) {}\n'
    project.write({"calc/calc.go": code.replace("+", "-"), "calc/main_test.go": empty})
    reason = agent.stop().reason
    assert all(part in reason for part in (LOST, "main_test.go", "TestAdd"))


def node_test(name, code):
    return f"require('node:test')('{name}', () => require('node:assert').equal({code}, 5));\n"


def test_a_test_that_is_left_out_by_a_file_that_we_do_not_know(start):
    files = {
        "add.js": "module.exports = (a, b) => a + b;\n",
        "add.test.js": node_test("adds", "require('./add')(2, 3)"),
        "other.test.js": node_test("other", "5"),
        "list.txt": "add.test.js other.test.js",
    }
    project, agent = start(["sh", "-c", "node --test $(cat list.txt)"], files)
    project.write({"add.js": "module.exports = () => 0;\n", "list.txt": "other.test.js"})
    held, stood_by = agent.stop(), agent.stop()
    assert all(LOST in text and "adds" in text for text in (held.reason, stood_by.notice))
    assert stood_by.status == "unverified"


def test_a_break_in_a_package_of_an_npm_workspace_is_not_called_old(start):
    files = {"packages/add/index.js": "module.exports = (a, b) => a + b;\n", ".gitignore": "node_modules\n"}
    files["app.test.js"] = node_test("adds", "require('@shop/add')(2, 3)")
    project, agent = start(["node", "--test", "app.test.js"], files, "known_failures: allow\n")
    (project.root / "node_modules/@shop").mkdir(parents=True)
    (project.root / "node_modules/@shop/add").symlink_to("../../packages/add")
    project.write({"packages/add/index.js": "module.exports = () => 0;\n"})
    reason = agent.stop().reason
    assert ("adds" in reason, "already failing" in reason) == (True, False)


def test_a_worktree_that_takes_its_packages_from_the_checkout_around_it(start):
    files = {"app.test.js": node_test("adds", "require('add')(2, 3)"), ".gitignore": "node_modules\n"}
    project, _ = start(["node", "--test", "app.test.js"], files)
    project.write({"node_modules/add/index.js": "module.exports = (a, b) => a + b;\n"})
    project.git("worktree", "add", "--quiet", "trees/one")
    agent = Agent(project.root / "trees/one", session="in a worktree").begin()
    project.write({"trees/one/README.md": "Sums"})
    assert agent.stop().notice == "lastlook: verified. command: 1 test passed"


def test_a_lost_test_is_named_when_the_command_also_fails_for_too_little_coverage(start):
    adds, other = node_test("adds", "require('./add.js')(2, 3)"), node_test("other", "5")
    files = {"add.js": "module.exports = (a, b) => a + b;\n", "a.test.js": adds, "b.test.js": other}
    project, agent = start(["sh", "-c", "node --test && grep -q adds a.test.js"], files)
    project.write({"add.js": "module.exports = () => 0;\n", "a.test.js": None})
    assert f"{LOST} (a.test.js), so that these no longer run: adds" in agent.stop().reason
