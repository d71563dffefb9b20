import runpy

import pytest

from tests.data import ROOT
from tests.frameworks.ways import needs
from tests.hosts.scenarios import RIGHT

FOLDER = ROOT / "examples/frameworks"
EXAMPLES = {
    "agno_agent.py": "agno",
    "crewai_task.py": "crewai",
    "langchain_agent.py": "langchain_openai",
    "langchain_chain.py": "langchain_openai",
    "langgraph_node.py": "langchain_openai",
    "openai_agents.py": "agents",
    "openai_client.py": "openai",
    "pydantic_ai_agent.py": "pydantic_ai",
    "send_email_tool.py": "pydantic_ai",
}


def test_every_example_is_listed():
    assert {path.name for path in FOLDER.glob("*.py")} == {*EXAMPLES, "offline.py"}


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_example_prints_only_the_corrected_draft(name, serve, monkeypatch, capsys):
    needs(EXAMPLES[name])
    serve(RIGHT)  # so that the variables which the example sets are put back
    monkeypatch.setattr("sys.argv", ["offline.py", str(FOLDER / name)])
    runpy.run_path(str(FOLDER / "offline.py"), run_name="__main__")
    printed = capsys.readouterr()
    assert printed.out.strip() == RIGHT
    assert f"asked {3 if 'tool' in name else 2} times" in printed.err
