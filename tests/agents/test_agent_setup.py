"""`asktui setup`, on files as people really keep them."""

import codecs
import json
import os
import shlex
import subprocess
import tomllib
from pathlib import Path

import pyjson5
import pytest

from asktui._agents.setup import run_setup
from tests.agents.helpers import ASKTUI, bare_environment

FILES = {
    "codex": ".codex/config.toml",
    "gemini": ".gemini/settings.json",
    "opencode": ".config/opencode/opencode.json",
    "claude": ".claude/settings.json",
}
MOVED = {
    "codex": ("CODEX_HOME", "config.toml"),
    "gemini": ("GEMINI_CLI_HOME", ".gemini/settings.json"),
    "opencode": ("XDG_CONFIG_HOME", "opencode/opencode.json"),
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


def set_up(agent, *, dry_run=False, remove=False):
    return run_setup(agent, dry_run=dry_run, remove=remove)


def write(agent, content=None):
    path = Path.home() / FILES[agent]
    path.parent.mkdir(parents=True, exist_ok=True)
    content = (TOML if agent == "codex" else JSONC) if content is None else content
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read(agent):
    text = (Path.home() / FILES[agent]).read_text("utf-8-sig")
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
    assert list(jsonc.parent.iterdir()) == [jsonc]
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
