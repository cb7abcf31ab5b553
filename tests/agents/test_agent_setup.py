"""`asktui setup`, on files as people really keep them."""

import codecs
import errno
import json
import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pyjson5
import pytest

from asktui._agents.table import AGENTS
from asktui._doors.cli.setup_command import run_setup
from tests.agents.helpers import ASKTUI, bare_environment

FILES = {
    "codex": ".codex/config.toml",
    "gemini": ".gemini/settings.json",
    "opencode": ".config/opencode/opencode.json",
    "copilot": ".copilot/mcp-config.json",
    "qwen": ".qwen/settings.json",
    "claude": ".claude/settings.json",
}
MOVED = {
    "codex": ("CODEX_HOME", "config.toml"),
    "gemini": ("GEMINI_CLI_HOME", ".gemini/settings.json"),
    "opencode": ("XDG_CONFIG_HOME", "opencode/opencode.json"),
    "copilot": ("COPILOT_HOME", "mcp-config.json"),
    "qwen": ("QWEN_HOME", "settings.json"),
    "claude": ("CLAUDE_CONFIG_DIR", "settings.json"),
    "pi": ("PI_CODING_AGENT_DIR", "extensions/asktui/index.ts"),
}
TOML = """\
# My model
model = "o3"  # for now

[mcp_servers.docs]
command = "docs"

# Work
[profiles.work]
model = "café"
"""
JSONC = """\
// My settings
{
\t"url": "http://a/*b*/", // not a comment before this
\t"mcpServers": {"docs": {"command": "docs"}},
\t"mcp": {
\t\t"docs": {"type": "local"} // the docs
\t},
\t"hooks": {
\t\t"PreToolUse": [
\t\t\t{"matcher": "Bash", "hooks": [{"type": "command", "command": "café"}]},
\t\t],
\t}
\t/* the end */
}
"""
each_file = pytest.mark.parametrize("agent", FILES)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for variable, _ in MOVED.values():
        monkeypatch.delenv(variable, raising=False)
    return tmp_path


def set_up(agent, *, dry_run=False, remove=False, replace=False):
    return run_setup(agent, dry_run=dry_run, remove=remove, replace_builtin=replace)


def write(agent, content=None, name=None):
    path = Path.home() / (name or FILES[agent])
    path.parent.mkdir(parents=True, exist_ok=True)
    content = (TOML if agent == "codex" else JSONC) if content is None else content
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read(agent, name=None):
    text = (Path.home() / (name or FILES[agent])).read_text("utf-8-sig")
    return tomllib.loads(text) if agent == "codex" else pyjson5.loads(text)


def registration(agent):
    """The command, and the seconds that the agent will wait for it."""
    config = read(agent)
    if agent == "claude":
        group = config["hooks"]["PreToolUse"][-1]
        assert group["matcher"] == "AskUserQuestion"
        return shlex.split(group["hooks"][0]["command"]), group["hooks"][0]["timeout"]
    if agent == "opencode":
        return config["mcp"]["asktui"]["command"], config["mcp"]["asktui"]["timeout"] / 1000
    entry = config["mcp_servers" if agent == "codex" else "mcpServers"]["asktui"]
    return [entry["command"], *entry["args"]], entry.get("tool_timeout_sec") or entry["timeout"] / 1000


@each_file
def test_the_registered_command_runs_without_a_path_and_ends_before_the_limit(agent):
    assert set_up(agent) == 0
    command, limit = registration(agent)
    assert subprocess.run(command, env={}, input=b"", capture_output=True).returncode == 0
    assert limit >= 3600
    if agent != "claude":
        assert float(command[command.index("--max-wait") + 1]) < limit


@each_file
def test_no_trust_or_approval_is_granted(agent, home):
    set_up(agent)
    text = (home / FILES[agent]).read_text().replace(registration(agent)[0][0], "").lower()
    assert not any(word in text for word in ("trust", "approv", "allow", "permission"))


@each_file
@pytest.mark.parametrize("bom", [b"", codecs.BOM_UTF8])
@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_it_is_repeatable_and_removing_restores_every_byte(agent, bom, newline, capsys):
    original = bom + write(agent).read_bytes().replace(b"\n", newline)
    path = write(agent, original)
    assert set_up(agent) == 0
    first = path.read_bytes()
    assert registration(agent)
    assert first.startswith(original[:8])
    assert first.count(b"\n") == first.count(newline)
    assert set_up(agent) == 0
    assert path.read_bytes() == first
    assert "already set up" in capsys.readouterr().out
    assert set_up(agent, remove=True) == 0
    assert path.read_bytes() == original


@each_file
def test_a_dry_run_shows_the_diff_and_writes_nothing(agent, capsys):
    path = write(agent)
    before = path.read_bytes()
    assert set_up(agent, dry_run=True) == 0
    shown = capsys.readouterr().out.splitlines()
    assert f"+++ {path}" in shown
    assert any(line.startswith("+") and "asktui" in line for line in shown[2:])
    assert path.read_bytes() == before


@pytest.mark.parametrize("agent", MOVED)
def test_neither_a_dry_run_nor_a_removal_makes_a_file(agent, home):
    assert set_up(agent, dry_run=True) == set_up(agent, remove=True) == 0
    assert list(home.iterdir()) == []


@pytest.mark.parametrize("agent", MOVED)
def test_a_removal_leaves_no_file_that_set_up_made(agent, home):
    extras = {"replace_builtin": bool(AGENTS[agent].own_tool), "plans": AGENTS[agent].has_hook}
    assert run_setup(agent, dry_run=False, remove=False, **extras) == set_up(agent, remove=True) == 0
    assert {path.name: path.read_text() for path in home.rglob("*") if path.is_file()} == {}


def test_a_removal_empties_a_linked_file_and_keeps_the_link(home):
    path = write("codex", "")
    path.rename(home / "dotfile")
    path.symlink_to(home / "dotfile")
    assert set_up("codex") == set_up("codex", remove=True) == 0
    assert (path.is_symlink(), path.read_text()) == (True, "")


@pytest.mark.parametrize("agent", MOVED)
def test_the_agents_own_variable_moves_its_folder(agent, home, monkeypatch):
    variable, name = MOVED[agent]
    monkeypatch.setenv(variable, str(home / "moved"))
    set_up(agent)
    assert (home / "moved" / name).is_file()
    assert [path.name for path in home.iterdir()] == ["moved"]


@each_file
def test_a_linked_file_stays_linked_and_keeps_its_mode(agent, home):
    link = write(agent)
    target = link.rename(home / "dotfile")
    link.symlink_to(target)
    target.chmod(0o640)
    set_up(agent)
    assert link.is_symlink()
    assert "asktui" in target.read_text()
    assert target.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("agent", "content", "cause"),
    [
        ("codex", "a = 1\nb = \n", "line 2"),
        ("codex", "mcp_servers = 3", "mcp_servers should be a table"),
        ("codex", "a = 1".encode("utf-16"), "UTF-16"),
        ("gemini", '{\n"a": 1\n"b": 2}', "line 3"),
        ("gemini", "{“a”: 1}", "curly quotes"),
        ("gemini", '{"mcpServers": []}', "mcpServers should be an object"),
        ("gemini", "{} /* open", "line 1"),
        ("opencode", "[]", "JSON object"),
        ("opencode", "{,}", "line 1"),
        ("opencode", b'{\n"a": "\xe9"}', "line 2 is not UTF-8"),
        ("copilot", '{"mcpServers": 1}', "mcpServers should be an object"),
        ("qwen", '{"tools": {"visible": "all"}}', "tools.visible should be a list"),
        ("claude", '{"hooks": {"PreToolUse": {}}}', "should be a list"),
        pytest.param("claude", "[" * 200_000, "nested", id="deep"),
    ],
)
@pytest.mark.parametrize("remove", [False, True])
def test_a_file_that_cannot_be_parsed_is_refused(agent, content, cause, remove, capsys):
    path = write(agent, content)
    before = path.read_bytes()
    assert set_up(agent, remove=remove) == 2
    complaint = capsys.readouterr().err
    assert str(path) in complaint
    assert cause in complaint
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "content", ["", "// Soon\n", "{}", "{ /* none */ }", '{"mcpServers": null}', '{"a":1}']
)
def test_nearly_empty_json_takes_an_entry(content):
    write("gemini", content)
    assert set_up("gemini") == 0
    assert "mcp" in registration("gemini")[0]


@pytest.mark.parametrize(
    "content",
    [
        'mcp_servers = {docs = {command = "docs"}}\n# Kept\n',
        'mcp_servers.docs.command = "docs"\n# Kept\nmodel = "o3"',
        'mcp_servers.asktui.command = "old"\nmcp_servers.docs.command = "docs"\n# Kept\n',
        '[mcp_servers]\nasktui = {command = "old"}\n# Kept\ndocs = {command = "docs"}\n',
        '[mcp_servers."asktui"]\ncommand = "old"\n\n# Kept\n[a]\n[mcp_servers.docs]\ncommand = "docs"\n',
        '[mcp_servers.asktui.env]\nA = "b"\n\n# Kept\n[mcp_servers.docs]\ncommand = "docs"\n',
    ],
)
def test_every_way_to_spell_a_toml_table(content):
    path = write("codex", content)
    assert set_up("codex") == 0
    assert os.path.isabs(registration("codex")[0][0])
    assert set_up("codex", remove=True) == 0
    assert read("codex")["mcp_servers"] == {"docs": {"command": "docs"}}
    assert "# Kept" in path.read_text()


@pytest.mark.parametrize(
    "others",
    [
        'notes = """\n[mcp_servers.asktui]\n"""\n',
        "[a]\nnotes = '''\n[mcp_servers.asktui]\n[b]\n# Not a comment'''\n",
        'grid = [\n["mcp_servers"]\n]\n',
    ],
)
def test_a_line_that_only_looks_like_a_toml_header_is_left_alone(others):
    path = write("codex", others + '\n[mcp_servers.asktui]\ncommand = "old"\n')
    assert set_up("codex") == 0
    assert os.path.isabs(registration("codex")[0][0])
    assert set_up("codex", remove=True) == 0
    assert path.read_text() == others


def test_an_earlier_codex_entry_keeps_what_the_person_added():
    path = write(
        "codex",
        '[mcp_servers.asktui]\ncommand = "asktui"\nargs = ["mcp", "--max-wait=5", "--no-bell"]\n'
        'env_vars = ["MINE"]\nenabled = false\n\n# Work\n[profiles.work]\n',
    )
    set_up("codex")
    entry = read("codex")["mcp_servers"]["asktui"]
    assert entry["args"][-4:] == ["mcp", "--max-wait", "86340", "--no-bell"]
    assert entry["enabled"] is False
    assert {"MINE", "TMUX", "TMUX_PANE", "XDG_RUNTIME_DIR", "ASKTUI_TIMEOUT"} <= set(entry["env_vars"])
    assert path.read_text().endswith("\n\n# Work\n[profiles.work]\n")


def test_opencode_is_registered_in_the_file_that_it_has(home):
    jsonc = write("opencode").rename(home / f"{FILES['opencode']}c")
    set_up("opencode")
    assert "asktui" in jsonc.read_text()
    assert list(jsonc.parent.glob("*.json*")) == [jsonc]
    set_up("opencode", remove=True)
    assert jsonc.read_text() == JSONC


def test_a_hook_that_shares_its_group_is_updated_and_removed_alone():
    mine = {"type": "command", "command": "log-question"}
    old = {"type": "command", "command": "'/old place/asktui' hook claude --no-bell"}
    write(
        "claude",
        json.dumps({"hooks": {"PreToolUse": [{"matcher": "AskUserQuestion", "hooks": [old, mine]}]}}),
    )
    set_up("claude")
    command, _ = registration("claude")
    assert os.path.exists(command[0])
    assert command[-3:] == ["hook", "claude", "--no-bell"]
    set_up("claude", remove=True)
    assert read("claude")["hooks"]["PreToolUse"] == [{"matcher": "AskUserQuestion", "hooks": [mine]}]


def test_pi_gets_the_extension_and_loses_only_that(home, capsys):
    extensions = home / ".pi/agent/extensions"
    extensions.mkdir(parents=True)
    (extensions / "mine.ts").touch()
    set_up("pi")
    command = json.loads((extensions / "asktui/installation.json").read_text())["command"]
    assert "questions" in subprocess.check_output([*command, "schema"], env={}, text=True)
    set_up("pi")
    assert "already set up" in capsys.readouterr().out
    set_up("pi", remove=True)
    assert [path.name for path in extensions.iterdir()] == ["mine.ts"]


def test_the_diff_cannot_act_on_the_terminal(capsys):
    write("gemini", '{"a": 1 /* \x1b[2J */}')
    set_up("gemini")
    shown = capsys.readouterr().out
    assert "[2J" in shown
    assert "\x1b" not in shown


def test_the_command_line_reaches_it(home):
    environment = bare_environment(home)
    settings = Path(environment["HOME"]) / FILES["gemini"]
    for flags, registered in ((["--dry-run"], False), ([], True), (["--remove"], False)):
        subprocess.run([*ASKTUI, "setup", "gemini", *flags], env=environment, check=True, capture_output=True)
        assert (settings.exists() and "asktui" in settings.read_text()) == registered


def command_line(home, *words, **variables):
    environment = bare_environment(home) | variables
    return subprocess.run([*ASKTUI, "setup", *words], env=environment, capture_output=True, text=True)


def test_flags_may_stand_before_the_agent(home):
    assert command_line(home, "--replace-builtin", "copilot").returncode == 0
    assert json.loads((home / "home/.copilot/settings.json").read_text()) == {"askUser": False}


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ([], "name an agent (codex, "),
        (["--remove"], "name an agent"),
        (["cursor"], "invalid choice"),
        (["codex", "--print"], "--dry-run"),
        (["--print", "--remove"], "stands alone"),
    ],
)
def test_a_command_line_that_makes_no_sense_changes_nothing(words, advice, home):
    done = command_line(home, *words)
    assert (done.returncode, done.stdout, list(home.iterdir())) == (2, "", [])
    assert advice in done.stderr


def test_the_printed_entry_starts_a_server_that_assumes_no_time_limit(home):
    done = command_line(home, "--print")
    entry = json.loads(done.stdout)["mcpServers"]["asktui"]
    assert (done.returncode, entry["args"][-1], list(home.iterdir())) == (0, "mcp", [])
    assert subprocess.run([entry["command"], *entry["args"]], env={}, input=b"").returncode == 0
    assert "run CLIENT" in done.stderr


@each_file
def test_it_ends_with_an_alias_each_time(agent, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent))
    monkeypatch.setenv("SHELL", "/bin/zsh")
    for _ in ("new", "already set up"):
        set_up(agent)
        said = capsys.readouterr()
        assert said.out.endswith(f"~/.zshrc:\n\n    alias {agent}='asktui run {agent}'\n")
        assert said.err == ""


def test_the_alias_works_for_an_asktui_that_is_not_on_the_path(home, monkeypatch, capsys):
    script = home / "Jo's tools" / "asktui"
    script.parent.mkdir()
    script.write_text('#!/bin/sh\necho "$@"\n')
    script.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(script.with_name("python")))
    set_up("codex")
    alias = capsys.readouterr().out.splitlines()[-1]
    shell = subprocess.run(
        [shutil.which("sh")], input=f"{alias}\ncodex resume\n", capture_output=True, text=True
    )
    assert shell.stdout == "run codex resume\n"


@pytest.mark.parametrize(
    ("agent", "how"), [("pi", {}), ("codex", {"dry_run": True}), ("codex", {"remove": True})]
)
def test_no_wrapper_is_advised_where_none_would_help(agent, how, capsys):
    assert set_up(agent, **how) == 0
    assert "asktui run" not in capsys.readouterr().out


def test_codex_passes_on_what_finds_the_wrapper_even_from_an_older_entry():
    write("codex", '[mcp_servers.asktui]\ncommand = "asktui"\nenv_vars = ["TMUX"]\n')
    set_up("codex")
    names = read("codex")["mcp_servers"]["asktui"]["env_vars"]
    assert {"ASKTUI_RUN", "SSH_CONNECTION", "TERM_PROGRAM", "XDG_STATE_HOME"} <= set(names)
    assert len(names) == len(set(names))


def test_gemini_is_told_to_pass_on_what_it_takes_for_secrets():
    set_up("gemini")
    forwarded = read("gemini")["mcpServers"]["asktui"]["env"]
    assert forwarded["ASKTUI_KEYMAP"] == "${ASKTUI_KEYMAP:-}"
    assert forwarded["XAUTHORITY"] == "${XAUTHORITY:-$HOME/.Xauthority}"


@pytest.mark.parametrize(
    ("agent", "key", "mine"), [("gemini", "env", {"ASKTUI_KEYMAP": "/keys"}), ("copilot", "tools", ["ask"])]
)
def test_the_persons_own_part_of_an_entry_stays(agent, key, mine):
    write(agent, json.dumps({"mcpServers": {"asktui": {key: mine}}}))
    set_up(agent)
    kept = read(agent)["mcpServers"]["asktui"][key]
    assert kept == (kept | mine if isinstance(mine, dict) else mine)


def test_qwen_shows_both_tools_beside_the_persons_own():
    path = write("qwen", '{"tools": {"visible": ["monitor"]}}')
    set_up("qwen")
    ours = ["mcp__asktui__ask", "mcp__asktui__wait_for_answer"]
    assert read("qwen")["tools"]["visible"] == ["monitor", *ours]
    set_up("qwen", remove=True)
    assert path.read_text() == '{"tools": {"visible": ["monitor"]}}'


def entry(**keys):
    return {"mcpServers": {"asktui": keys}}


def write_settings(agent, name, content):
    path = str(Path(FILES.get(agent, ".pi/agent/settings.json")).with_name(name)) if name else None
    return write(agent, content if isinstance(content, str) else json.dumps(content), path)


@pytest.mark.parametrize(
    ("agent", "name", "content", "cause"),
    [
        ("codex", "", "[mcp_servers.asktui]\nenabled = false", "enabled = false"),
        ("codex", "", '[mcp_servers.asktui]\ndisabled_tools = ["ask"]', "disabled_tools"),
        ("codex", "", "[mcp_servers.asktui]\nenabled_tools = []", "enabled_tools"),
        ("gemini", "", {"mcp": {"excluded": ["AskTUI"]}}, "mcp.excluded"),
        ("gemini", "", {"mcp": {"allowed": ["docs"]}}, "mcp.allowed"),
        ("gemini", "", entry(excludeTools=["ask"]), "excludeTools"),
        ("gemini", "", entry(includeTools=["wait_for_answer"]), "includeTools"),
        ("gemini", "mcp-server-enablement.json", {"asktui": {"enabled": False}}, "gemini mcp enable"),
        ("opencode", "", {"mcp": {"asktui": {"enabled": False}}}, '"enabled": false'),
        ("opencode", "", {"tools": {"asktui*": False}}, "in tools"),
        ("opencode", "", {"permission": {"asktui_ask": "allow", "*": "deny"}}, '"*" in permission'),
        ("opencode", "", {"permission": "deny"}, "in permission"),
        ("copilot", "", entry(tools=[]), "tools lacks"),
        ("copilot", "settings.json", {"disabledMcpServers": ["asktui"]}, "copilot mcp enable"),
        ("qwen", "", {"mcp": {"excluded": ["ask*"]}}, '"ask*"'),
        ("qwen", "", {"mcp": {"allowed": []}}, "mcp.allowed"),
        ("qwen", "", {"tools": {"disabled": ["mcp__asktui__ask"]}}, "tools.disabled"),
        ("qwen", "", {"permissions": {"deny": ["mcp__asktui"]}}, "permissions.deny"),
        ("claude", "", {"disableAllHooks": True}, "disableAllHooks"),
        ("claude", "", {"permissions": {"deny": ["AskUserQuestion"]}}, "permissions.deny"),
        ("pi", "settings.json", {"extensions": ["-extensions/asktui/index.ts"]}, "pi config"),
        ("pi", "settings.json", {"extensions": ["!extensions/**"]}, "!extensions/**"),
    ],
)
def test_an_entry_that_is_switched_off_is_warned_of_and_left_so(agent, name, content, cause, capsys):
    path = write_settings(agent, name, content)
    for _ in ("new", "already set up"):
        assert set_up(agent) == 0
        (warning,) = capsys.readouterr().err.splitlines()
        assert f"warning: asktui is switched off in {path}: " in warning
        assert cause in warning


@pytest.mark.parametrize(
    ("agent", "name", "content"),
    [
        ("codex", "", '[mcp_servers.docs]\nenabled = false\n[mcp_servers.asktui]\nenabled_tools = ["ask"]'),
        ("gemini", "", {"mcp": {"allowed": ["asktui"], "excluded": ["docs"]}}),
        ("gemini", "mcp-server-enablement.json", {"docs": {"enabled": False}}),
        ("opencode", "", {"permission": {"*": "deny", "asktui_*": "allow"}}),
        ("opencode", "", {"tools": {"*": False}, "permission": {"asktui_ask": "ask"}}),
        ("copilot", "settings.json", {"disabledMcpServers": ["docs"]}),
        ("qwen", "", {"mcp": {"allowed": ["*tui"]}, "permissions": {"deny": ["mcp__docs"]}}),
        ("claude", "", {"disableAllHooks": False}),
        ("pi", "settings.json", {"extensions": ["!extensions/**", "+./extensions/asktui/index.ts"]}),
        ("pi", "settings.json", {"extensions": ["!extensions/*.ts", "-builtin:mcp", ""]}),
    ],
)
def test_settings_that_let_it_through_raise_no_warning(agent, name, content, capsys):
    write_settings(agent, name, content)
    assert (set_up(agent), capsys.readouterr().err) == (0, "")


def test_a_broken_file_that_is_only_read_does_not_stop_it(capsys):
    path = write_settings("copilot", "settings.json", "{")
    assert set_up("copilot") == 0
    assert f"cannot tell whether asktui is switched off: {path}" in capsys.readouterr().err
    assert set_up("copilot", remove=True) == 0


SWITCHES = FILES | {
    "copilot": ".copilot/settings.json",
    "gemini": ".gemini/policies/asktui-replace-builtin.toml",
}
CODEX_TOOL = "[tools.experimental_request_user_input]\n"


def own_tool_is_off(agent, name=None):
    name = name or SWITCHES[agent]
    if not (Path.home() / name).exists():
        return False
    if agent == "gemini":
        rule = {"toolName": "ask_user", "decision": "deny", "priority": 900}
        return rule in tomllib.loads((Path.home() / name).read_text())["rule"]
    match read(agent, name):
        case {"tools": {"experimental_request_user_input": {"enabled": False}}}:
            return agent == "codex"
        case {"permission": {"question": "deny"}}:
            return agent == "opencode"
        case {"askUser": False}:
            return agent == "copilot"
        case {"permissions": {"deny": denied}}:
            return agent == "qwen" and "ask_user_question" in denied
    return False


def everything(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


@pytest.mark.parametrize("agent", [name for name, agent in AGENTS.items() if agent.own_tool])
def test_the_own_tool_goes_only_when_asked_and_comes_back_on_removal(agent, home):
    write(agent)
    if agent == "copilot":
        write(agent, name=SWITCHES[agent])
    original = everything(home)
    assert (set_up(agent, replace=True, dry_run=True), everything(home)) == (0, original)
    assert (set_up(agent), own_tool_is_off(agent)) == (0, False)
    assert (set_up(agent, replace=True), own_tool_is_off(agent)) == (0, True)
    replaced = everything(home)
    assert (set_up(agent, replace=True), set_up(agent), everything(home)) == (0, 0, replaced)
    assert (set_up(agent, remove=True), everything(home)) == (0, original)


@pytest.mark.parametrize(
    ("agent", "content"),
    [
        ("codex", f"{CODEX_TOOL}enabled = false\n"),
        ("codex", f"{CODEX_TOOL}enabled = true  # mine\n"),
        ("codex", f"{CODEX_TOOL}other = 1\n\n# Work\n[profiles.work]\n"),
        ("codex", "tools.web_search = true\n"),
        ("codex", "[tools]\nweb_search = true\n"),
        ("opencode", '{"permission": {"question": "deny"}}'),
        ("opencode", '{"permission": {"question": "allow", "bash": "ask"}}'),
        ("opencode", '{"permission": {"*": "allow"}}'),
        ("opencode", '{"permission": "ask"}'),
        ("copilot", '{"askUser": false}'),
        ("copilot", '{"askUser": true}'),
        ("qwen", '{"permissions": {"deny": ["ask_user_question"]}}'),
        ("qwen", '{"permissions": {"deny": ["WebFetch"]}}'),
    ],
)
def test_the_persons_own_setting_is_there_again_after_removal(agent, content):
    path = write(agent, content, SWITCHES[agent])
    assert (set_up(agent, replace=True), own_tool_is_off(agent)) == (0, True)
    assert (set_up(agent, remove=True), path.read_text()) == (0, content)


def test_a_setting_that_the_person_changed_since_stays(home):
    set_up("copilot", replace=True)
    path = write("copilot", '{"askUser": true}', SWITCHES["copilot"])
    set_up("copilot", remove=True)
    assert path.read_text() == '{"askUser": true}'
    path.write_text('{"askUser": false}')
    set_up("copilot", remove=True)
    assert own_tool_is_off("copilot")


def test_the_tool_comes_back_though_the_agent_rewrote_its_file_without_the_entry():
    set_up("qwen", replace=True)
    write("qwen", json.dumps({"permissions": {"deny": ["ask_user_question", "Bash"]}}))
    set_up("qwen", remove=True)
    assert read("qwen") == {"permissions": {"deny": ["Bash"]}}


@pytest.mark.parametrize("replace_again", [False, True])
def test_opencode_gets_its_tool_back_after_a_second_file_has_appeared(replace_again):
    set_up("opencode", replace=True)
    second = f"{FILES['opencode']}c"
    write("opencode", "{}", second)
    set_up("opencode", replace=replace_again)
    assert own_tool_is_off("opencode", second) == replace_again
    set_up("opencode", remove=True)
    assert {path.read_text() for path in Path.home().rglob("opencode.json*")} <= {"{}"}


def test_a_policy_that_the_person_added_to_is_not_deleted(home):
    set_up("gemini", replace=True)
    policy = home / SWITCHES["gemini"]
    policy.write_text(policy.read_text() + '[[rule]]\ntoolName = "glob"\n')
    assert set_up("gemini", remove=True) == 0
    assert "glob" in policy.read_text()


@pytest.mark.parametrize(
    ("agent", "content", "cause"),
    [
        ("codex", f"{CODEX_TOOL}enabled = 1979-05-27", "should be true or false"),
        ("gemini", "[[rule]]\n", "did not write"),
        ("opencode", '{"permission": {"question": "ask", "*": "allow"}}', '"*" overrides "question"'),
        ("opencode", '{"permission": []}', "permission should be an object"),
        ("copilot", "{", "line 1"),
        ("qwen", '{"permissions": {"deny": "Bash"}}', "permissions.deny should be a list"),
    ],
)
def test_a_tool_that_cannot_be_switched_off_stops_all_of_it(agent, content, cause, home, capsys):
    write(agent, content, SWITCHES[agent])
    original = everything(home)
    assert (set_up(agent, replace=True), everything(home)) == (2, original)
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("content", ["", "[]", '{"file": "../other.json", "was": null}'])
def test_a_damaged_receipt_is_named(content, home, capsys):
    set_up("qwen", replace=True)
    receipt = write_settings("qwen", "asktui-replaced.json", content)
    assert (set_up("qwen", remove=True), own_tool_is_off("qwen")) == (2, True)
    assert str(receipt) in capsys.readouterr().err


def test_a_write_that_fails_takes_back_those_before_it(home, monkeypatch, capsys):
    def replace(source, target):
        if target.endswith("/settings.json"):
            raise OSError(errno.ENOSPC, "No space left on device")
        os.rename(source, target)

    write("copilot")
    original = everything(home)
    monkeypatch.setattr(os, "replace", replace)
    assert (set_up("copilot", replace=True), everything(home)) == (1, original)
    assert "Nothing was changed" in capsys.readouterr().err


@pytest.mark.parametrize("agent", ["pi", "claude"])
def test_an_agent_with_no_tool_to_replace_is_set_up_all_the_same(agent, home, capsys):
    set_up(agent, replace=True)
    assert "--replace-builtin changes nothing" in capsys.readouterr().out
    set_up(agent)
    assert "already set up" in capsys.readouterr().out


def claudes_matchers():
    return [group["matcher"] for group in read("claude")["hooks"]["PreToolUse"]]


def test_plans_adds_one_hook_which_stays_until_asktui_is_removed():
    path = write("claude")
    before = path.read_bytes()
    for plans in (True, True, False):
        assert run_setup("claude", dry_run=False, remove=False, plans=plans) == 0
        assert claudes_matchers() == ["Bash", "AskUserQuestion", "ExitPlanMode"]
    _, questions, plans = read("claude")["hooks"]["PreToolUse"]
    assert plans["hooks"] == questions["hooks"]
    set_up("claude", remove=True)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("matcher", "added"),
    [("AskUserQuestion|ExitPlanMode", []), ("*", []), ("ExitPlanMode", ["AskUserQuestion"])],
)
def test_plans_adds_only_the_hook_that_is_missing(matcher, added):
    group = {"matcher": matcher, "hooks": [{"type": "command", "command": "asktui hook claude"}]}
    write("claude", json.dumps({"hooks": {"PreToolUse": [group]}}))
    run_setup("claude", dry_run=False, remove=False, plans=True)
    assert claudes_matchers() == [matcher, *added]


@pytest.mark.parametrize(("agent", "code"), [("claude", 0), ("opencode", 2), ("pi", 2), ("--print", 2)])
def test_plans_is_only_for_an_agent_with_a_hook(agent, code, tmp_path):
    environment = bare_environment(tmp_path)
    done = subprocess.run(
        [*ASKTUI, "setup", agent, "--plans"], env=environment, capture_output=True, text=True
    )
    assert (done.returncode, "ExitPlanMode" in done.stdout) == (code, code == 0)
    assert Path(environment["HOME"]).exists() == (code == 0)


def test_forms_adds_one_hook_for_every_server_which_stays_until_asktui_is_removed():
    path = write("claude")
    before = path.read_bytes()
    for forms in (True, True, False):
        assert run_setup("claude", dry_run=False, remove=False, forms=forms) == 0
        hooks = read("claude")["hooks"]
        assert hooks["Elicitation"] == [{"hooks": hooks["PreToolUse"][-1]["hooks"]}]
    set_up("claude", remove=True)
    assert path.read_bytes() == before
