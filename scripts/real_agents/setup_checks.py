"""What `asktui setup` writes, as each agent takes it."""

import subprocess

from agents import AGENTS, AWAIT_SERVER, MCP_AGENTS
from model import CLOSING_WORDS
from person import STORAGE
from stage import Stage, until

_SKILL = "asktui-review"  # Codex tells this model the names of its skills, and no more.


def replace_builtin(stage: Stage) -> None:
    """`--replace-builtin` takes the agent's own tool from the model, and `--remove` gives it back"""
    stage.asktui("setup", stage.agent.name, "--replace-builtin")
    stage.start()
    offered = stage.have_asktui_called("ask", STORAGE).offered
    assert stage.agent.own_tool not in offered, offered

    stage.asktui("setup", stage.agent.name, "--remove")
    stage.command = [word for word in stage.command if word not in AWAIT_SERVER]
    stage.start()
    offered = stage.have_model_call("no_such_tool", {}).offered
    assert stage.agent.own_tool in offered, offered
    assert not any("asktui" in name for name in offered), offered
    stage.see(CLOSING_WORDS)
    assert "mcp-config" not in stage.screen(), "it complains of the file that was left"


def variables(stage: Stage) -> None:
    """The server gets the variables that asktui needs"""
    keymap = stage.home / "keys.toml"
    keymap.touch()
    needed = {
        "ASKTUI_RUN": "a-wrapper",
        "ASKTUI_KEYMAP": str(keymap),
        "SSH_CONNECTION": "127.0.0.1 1 127.0.0.1 22",
        "XAUTHORITY": str(stage.home / "cookies"),
        "XDG_STATE_HOME": str(stage.home / "kept"),
    }
    stage.environment |= needed
    got = _servers_environment(stage)
    assert {name: got.get(name) for name in needed} == needed, got
    assert got.get("TERM_PROGRAM") == "tmux", got


def unset_variables(stage: Stage) -> None:
    """A forwarded variable that is not set does no harm"""
    got = _servers_environment(stage)
    assert (got["ASKTUI_KEYMAP"], got["XAUTHORITY"]) == ("", str(stage.home / ".Xauthority")), got


def skill(stage: Stage) -> None:
    """The model is offered the review skill, and after `--remove` it is not"""
    stage.start()
    assert _SKILL in _first_request(stage)
    stage.asktui("setup", stage.agent.name, "--remove")
    stage.command = [word for word in stage.command if word not in AWAIT_SERVER]
    stage.start()
    assert _SKILL not in _first_request(stage)


def skill_followed(stage: Stage) -> None:
    """By the skill's calls, the model gets a comment on its change, and the next round shows its reply"""
    subprocess.run(["git", "init", "--quiet"], cwd=stage.project, env=stage.environment, check=True)
    (stage.project / "tea.txt").write_text("Boil the water.\n")
    stage.start_wrapped()
    call = stage.have_asktui_called("ask", {"reviewGit": "uncommitted"})
    stage.see("c Comment")
    stage.press("G", "c")
    stage.type("use a kettle")
    stage.press("Enter", "q")
    stage.see("Request changes")
    stage.press("2")
    result = stage.result_of(call)
    assert all(words in result for words in ("c1", "tea.txt:1", "use a kettle")), result

    stage.see(CLOSING_WORDS)
    (stage.project / "tea.txt").write_text("Boil the water in a kettle.\n")
    replies = [{"id": "c1", "text": "It is on the stove."}]
    stage.have_asktui_called("ask", {"reviewGit": "uncommitted", "replies": replies})
    stage.see("Boil the water in a kettle.")
    stage.see("It is on the stove.")


def _first_request(stage: Stage) -> str:
    """All that the model is sent with a new prompt."""
    call = stage.have_model_call("no_such_tool", {})
    return "".join(body for body in stage.model.heard if call.cue in body)


def _servers_environment(stage: Stage) -> dict[str, str]:
    stage.start()
    until(stage.servers, "the agent to start asktui")
    return stage.servers()[0]


CHECKS = [
    *((name, check) for name in MCP_AGENTS for check in (replace_builtin, variables)),
    *((name, check) for name in AGENTS for check in (skill, skill_followed)),
    ("gemini", unset_variables),
]
