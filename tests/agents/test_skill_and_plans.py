"""The skill and the hooks for plans that `asktui setup` installs."""

import shlex
import tomllib

import pyjson5
import pytest

from asktui._agents.table import AGENTS
from asktui._doors.cli.setup_command import run_setup
from asktui._system.shell import installed_command

SKILL = "skills/asktui-review/SKILL.md"
FOLDERS = {
    "codex": ".codex",
    "gemini": ".gemini",
    "opencode": ".config/opencode",
    "copilot": ".copilot",
    "qwen": ".qwen",
    "pi": ".pi/agent",
    "claude": ".claude",
}
# The file, the event, the tool, and a day in the agent's own unit.
HOOKS = {
    "codex": (".codex/hooks.json", "Stop", None, 86_400),
    "gemini": (".gemini/settings.json", "BeforeTool", "exit_plan_mode", 86_400_000),
    "qwen": (".qwen/settings.json", "PermissionRequest", "exit_plan_mode", 86_400_000),
    "copilot": (".copilot/hooks/asktui.json", "preToolUse", "exit_plan_mode", 86_400),
}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME")
    return tmp_path


def set_up(agent, *, remove=False, plans=False):
    assert run_setup(agent, dry_run=False, remove=remove, plans=plans) == 0


@pytest.mark.parametrize("agent", AGENTS)
def test_the_skill_comes_with_set_up_and_goes_with_it(agent, home):
    path = home / FOLDERS[agent] / SKILL
    set_up(agent)
    assert path.read_text().startswith("---\nname: asktui-review\ndescription: ")
    assert f"{shlex.join(installed_command())} review" in path.read_text()
    set_up(agent, remove=True)
    assert not path.parent.exists()


@pytest.mark.parametrize("remove", [False, True])
def test_a_skill_that_the_person_edited_stays(remove, home, capsys):
    set_up("codex")
    path = home / ".codex" / SKILL
    edited = path.read_text().replace("Let the user", "Always let me")
    path.write_text(edited)
    set_up("codex", remove=remove)
    assert path.read_text() == edited
    assert f"{path} stays as it is" in capsys.readouterr().out


def test_a_skill_that_two_agents_share_goes_with_the_last(home):
    (home / "shared").mkdir()
    for folder in (".codex", ".qwen"):
        (home / folder).mkdir()
        (home / folder / "skills").symlink_to(home / "shared")
    set_up("codex")
    set_up("qwen")
    set_up("codex", remove=True)
    assert (home / ".qwen" / SKILL).exists()
    set_up("qwen", remove=True)
    assert list((home / "shared").iterdir()) == []


def test_a_read_only_folder_of_skills_stops_nothing_else(home, capsys):
    (home / ".codex/skills").mkdir(parents=True)
    (home / ".codex/skills").chmod(0o555)
    set_up("codex")
    assert "asktui" in (home / ".codex/config.toml").read_text()
    assert "The review skill cannot be changed" in capsys.readouterr().out


@pytest.mark.parametrize("agent", HOOKS)
def test_plans_adds_one_hook_which_stays_until_asktui_is_removed(agent, home):
    name, event, tool, day = HOOKS[agent]
    for plans in (True, True, False):
        set_up(agent, plans=plans)
        (entry,) = pyjson5.loads((home / name).read_text())["hooks"][event]
        (hook,) = entry.get("hooks", [entry])
        assert entry.get("matcher") == tool
        assert (hook.get("command") or hook["bash"]) == shlex.join([*installed_command(), "hook", agent])
        assert (hook.get("timeout") or hook["timeoutSec"]) == day
    set_up(agent, remove=True)
    assert [path for path in home.rglob("*") if path.is_file() and "asktui" in path.read_text()] == []


@pytest.mark.parametrize("agent", HOOKS)
def test_without_the_flag_no_hook_is_added(agent, home):
    set_up(agent)
    path = home / HOOKS[agent][0]
    assert not path.exists() or "hooks" not in pyjson5.loads(path.read_text())


@pytest.mark.parametrize("agent", HOOKS)
def test_the_persons_own_hooks_are_as_they_were_after_removal(agent, home):
    name, event, _, _ = HOOKS[agent]
    own = f'{{"version": 1, "hooks": {{"{event}": [{{"hooks": [{{"command": "mine"}}]}}]}}}}'
    (home / name).parent.mkdir(parents=True)
    (home / name).write_text(own)
    set_up(agent, plans=True)
    set_up(agent, remove=True)
    assert (home / name).read_text() == own


def test_gemini_is_made_to_ask_so_that_a_dead_hook_approves_nothing(home):
    set_up("gemini", plans=True)
    (rule,) = tomllib.loads((home / ".gemini/policies/asktui-plans.toml").read_text())["rule"]
    assert (rule["toolName"], rule["decision"]) == ("exit_plan_mode", "ask_user")
