"""`asktui run`: the agent runs as if nothing were around it, and its questions find this terminal."""

import json
import os
import shlex
import shutil
import signal
import sys
from pathlib import Path

import pytest

from tests.process.support import (
    ASKTUI,
    ONE,
    STORAGE,
    need,
    own_processes,
    question,
    run,
    state_dir,
    stored,
    until,
    write_script,
)
from tests.process.terminal import CTRL_C, CTRL_G, CTRL_Z, ENTER, ESC, Terminal
from tests.process.wrapped import PICTURES_AND_MARKS, Agent


@pytest.fixture
def agent(terminal):
    return wrapped_on(terminal)


def wrapped_on(terminal, **options):
    agent = Agent()
    agent.process = terminal.interactive(agent.command, **options)
    agent.wait_for_start().say("ready")
    terminal.wait_for("ready")
    return agent


def wrap(terminal, script, **options):
    return terminal.interactive([ASKTUI, "run", "sh", "-c", script], **options)


def test_every_byte_passes_unchanged_both_ways(agent, terminal):
    every = bytes(range(256)) * 400 + b"\x1b[97;1:3u\x1b[<35;1;1M\x1b[5;5R"
    before = len(terminal.output)
    agent.say(every)
    terminal.send(every)
    until(lambda: terminal.output[before:] == every and agent.heard == every)


@pytest.mark.parametrize(("script", "code"), [("exit 7", 7), ("kill -TERM $$", -15), ("kill -KILL $$", -9)])
def test_it_ends_as_its_command_does_with_its_last_words_shown(terminal, script, code):
    assert wrap(terminal, f"seq 5000; {script}").finish().code == code
    assert terminal.output.endswith(b"4999\r\n5000\r\n")
    assert terminal.restored
    assert stored("questions/run-*") == []


@pytest.mark.parametrize("name", ["TERM", "INT", "HUP", "QUIT", "USR1"])
def test_a_signal_reaches_the_agent(terminal, name):
    process = wrap(terminal, f"trap 'exit 9' {name}; echo ready; while :; do sleep 0.05; done")
    terminal.wait_for("ready")
    process.signal(f"SIG{name}")
    assert process.finish().code == 9


def test_ctrl_c_and_a_resize_are_the_agents(terminal):
    process = wrap(terminal, "trap 'stty size' WINCH; echo ready; while :; do sleep 0.05; done")
    terminal.wait_for("ready")
    terminal.resize(61, 17)
    terminal.wait_for("17 61")
    terminal.send(CTRL_C)
    assert process.finish().code == -signal.SIGINT


def test_a_closed_terminal_ends_agent_and_dialog(agent, terminal):
    caller = agent.ask(ONE)
    terminal.wait_for(STORAGE)
    terminal.hang_up()
    caller.result("dismissed")
    until(lambda: agent.process.poll() is not None and not own_processes())


def test_ctrl_z_stops_the_job_and_fg_goes_on(terminal):
    terminal.interactive([need("bash"), "--norc", "--noediting", "-i"], env={"PS1": "$ "})
    asking = shlex.join([ASKTUI, ONE, "--via", "run", "--format", "value"])
    terminal.send(f"{ASKTUI} run sh -c 'echo re\"\"ady; read line; {asking}'; echo ended $?\n")
    terminal.wait_for("ready")
    terminal.send(CTRL_Z)
    terminal.wait_for("Stopped")
    assert terminal.restored
    terminal.send("fg\n")
    terminal.until(lambda: not terminal.echoes)
    terminal.send(ENTER)
    terminal.wait_for_dialog(STORAGE)
    terminal.send("1")
    terminal.wait_for("sqlite")


@pytest.mark.parametrize("has_terminal", [True, False])
def test_a_missing_command_exits_127(terminal, has_terminal):
    if has_terminal:
        assert terminal.interactive([ASKTUI, "run", "no-such-agent"]).finish().code == 127
        terminal.wait_for("no-such-agent: command not found")
    else:
        assert run("run", "no-such-agent") == (127, "", "asktui run: no-such-agent: command not found\n")


def test_with_no_terminal_the_command_is_simply_run():
    assert run("run", "sh", "-c", 'cat; echo "$0 $1"; exit 4', "--help", "--", feed=b"in ") == (
        4,
        "in --help --\n",
        "",
    )
    assert run("run").code == 2


def test_codex_gets_no_daemon_if_its_version_has_that(terminal, tmp_path):
    for listed, expected in (("--no-daemon", "got: --no-daemon resume."), ("--other", "got: resume.")):
        codex = write_script(tmp_path / "codex", f'[ "$1" = --help ] && echo {listed} || echo "got: $*."')
        terminal.interactive([ASKTUI, "run", codex, "resume"]).finish()
        terminal.wait_for(expected)


def test_keys_and_taps_go_to_the_dialog_alone_and_the_agents_modes_come_back(agent, terminal):
    agent.say("\x1b[?1003h\x1b[?1006h\x1b[>7u.")
    terminal.wait_for("ready.")
    modes = terminal.modes
    caller = agent.ask(ONE)
    terminal.wait_for_dialog("ready", STORAGE)
    terminal.click("ready")
    terminal.click("Redis")
    assert caller.answer() == ["Redis"]
    terminal.until(lambda: STORAGE not in terminal.text and terminal.modes == modes)
    terminal.send("mine")
    until(lambda: agent.heard == b"mine")


def test_no_picture_or_mark_lands_on_the_dialog(agent, terminal):
    agent.ask(ONE)
    terminal.wait_for_dialog(STORAGE)
    agent.say(f"{PICTURES_AND_MARKS} and drawn")
    terminal.wait_for("ready and drawn")
    assert [start for start in (b"\x1bPq", b"\x1b_G", b"\x1b]133") if start in terminal.output] == []


def test_it_takes_the_whole_screen_where_room_is_short():
    terminal = Terminal(80, 14)
    wrapped_on(terminal).ask(ONE)
    assert terminal.wait_for(STORAGE).startswith("╭")


def test_it_rings_and_waits_while_the_person_is_typing(agent, terminal):
    sent = []

    def type_on():
        sent.append("x")
        terminal.send("x")
        return b"\a" in terminal.output and len(sent) > 100

    caller = agent.ask(ONE)
    terminal.until(type_on)
    terminal.wait_for_dialog(STORAGE)
    assert agent.heard.decode() == "".join(sent)
    terminal.send("1")
    assert caller.answer() == ["SQLite"]


def cut_sentence(agent, terminal):
    terminal.send("please also keep the")
    caller = agent.ask("-q", "Which branch?", "--guard", "0.01")
    terminal.wait_for("Which branch?")
    terminal.send(" old tests")
    terminal.wait_for("old tests")
    return caller


def test_the_end_of_a_sentence_goes_back_to_the_prompt(agent, terminal):
    agent.say("\x1b[?2004h")
    caller = cut_sentence(agent, terminal)
    terminal.send(CTRL_C)
    caller.result("cancelled")
    until(lambda: agent.heard == b"please also keep the\x1b[200~ old tests\x1b[201~")
    assert stored("drafts/*") == []


def test_an_agent_with_no_bracketed_paste_gets_nothing_and_the_person_is_told(agent, terminal):
    caller = cut_sentence(agent, terminal)
    terminal.send(CTRL_C)
    caller.result("cancelled")
    terminal.wait_for("could not be pasted", "old tests")
    terminal.until(lambda: "could not be pasted" not in terminal.text)
    assert agent.heard == b"please also keep the"


def test_the_enter_that_sends_a_prompt_holds_no_question_back(agent, terminal):
    caller = agent.ask(ONE, "--guard", "60")
    terminal.until(lambda: terminal.send(ENTER) or STORAGE in terminal.text)  # With never a pause.
    terminal.send(CTRL_C)
    caller.result("cancelled")


def test_questions_queue_and_each_finds_its_own_wrapper(agent, terminal):
    elsewhere = Terminal()
    other = wrapped_on(elsewhere)
    first, far = agent.ask(*question("A")), other.ask(*question("Far"))
    terminal.wait_for("A asks?")
    second = agent.ask(*question("B"))
    terminal.wait_for("1 more waiting")
    terminal.send("1")
    terminal.wait_for("B asks?")
    terminal.send("2")
    elsewhere.wait_for("Far asks?")
    elsewhere.send("1")
    assert [caller.answer() for caller in (first, second, far)] == [["A one"], ["B two"], ["Far one"]]


@pytest.mark.parametrize("without", [[], ["as on macOS"]], ids=["Linux", "as on macOS"])
def test_a_caller_with_a_stripped_environment_finds_it_by_descent(agent, probe, without):
    terminal = Terminal()
    for wish in without:
        probe.ask(wish)
    kept = {"ASKTUI_STATE_DIR": state_dir(), "ASKTUI_GUARD": 0, "PATH": os.environ["PATH"]}
    kept |= probe.env_from_the_start()
    call = shlex.join(
        ["env", "-i", *(f"{name}={value}" for name, value in kept.items()), sys.executable, "-c"]
    )
    detached = f"import subprocess; subprocess.run([{ASKTUI!r}, {ONE!r}], start_new_session=True)"
    process = wrap(terminal, f"{call} {shlex.quote(detached)} </dev/null >result 2>&1", env=probe.env())
    terminal.wait_for(STORAGE)
    terminal.send("3")
    process.finish()
    assert json.loads(Path("result").read_text())["text"] == "User selected: Redis"


def test_a_pty_that_the_agent_made_is_not_used(agent, terminal):
    unseen = Terminal()
    caller = unseen.asktui(ONE, env={"ASKTUI_RUN": agent.wrapper})
    terminal.wait_for(STORAGE)
    terminal.send("1")
    assert (caller.answer(), unseen.output) == (["SQLite"], b"")


def test_the_wrappers_own_pty_is_used_when_it_is_free(terminal):
    process = wrap(terminal, f"{ASKTUI} {ONE} > result")
    assert terminal.wait_for(STORAGE).startswith("╭")
    terminal.send("1")
    process.finish()
    terminal.wait_for("→ SQLite")


def test_it_comes_before_a_tmux_pane(agent, terminal, tmux):
    agent.ask(ONE, env=tmux.env)
    terminal.wait_for(STORAGE)
    assert tmux.panes == [tmux.caller]


def test_a_wrapper_that_was_killed_is_no_route_and_its_agent_ends(agent):
    agent.process.signal("SIGKILL")
    until(lambda: not own_processes())
    assert "asktui run" in agent.ask(ONE).result("unavailable")["text"]


def test_it_goes_on_after_its_folder_is_cleaned_away(agent, terminal):
    shutil.rmtree(state_dir())
    until(lambda: agent.say(".") or stored("questions/*.fifo"))
    agent.ask(ONE)
    terminal.wait_for(STORAGE)


def test_the_rest_of_a_withdrawn_secret_does_not_reach_the_agent(agent, terminal):
    caller = agent.ask("-q", "Token?", "--secret")
    terminal.wait_for("Token?")
    terminal.send("hun")
    terminal.wait_for("***")
    caller.signal("SIGKILL")
    terminal.wait_for("withdrawn")
    terminal.send("ter2", ENTER)
    terminal.until(lambda: "withdrawn" not in terminal.text)
    terminal.send("mine")
    until(lambda: agent.heard == b"mine")


def test_an_outside_editor_works_inside_it(terminal, tmp_path):
    editor = write_script(tmp_path / "editor", 'echo editing; read line; echo "$line" > "$1"')
    caller = wrapped_on(terminal, env={"EDITOR": editor}).ask("-q", "Name?")
    terminal.wait_for("Name?")
    terminal.send(CTRL_G)
    terminal.wait_for("ready", "editing")
    terminal.send("Ada", ENTER)
    terminal.wait_for("Name?", "Ada")
    terminal.send(ENTER)
    assert caller.answer() == ["Ada"]


def test_text_that_was_not_sent_is_shown_when_the_agent_has_ended(agent, terminal):
    caller = agent.ask(ONE)
    terminal.wait_for(STORAGE)
    terminal.send("ouse the CDN", ESC)
    terminal.wait_for("draft: use the CDN")
    terminal.send("1")
    caller.result()
    terminal.until(lambda: STORAGE not in terminal.text)
    os.kill(agent.pid, signal.SIGTERM)
    terminal.wait_for("not sent: use the CDN")


@pytest.mark.parametrize("during", [False, True], ids=["before a question", "behind a dialog"])
def test_after_a_fault_in_the_model_it_is_a_plain_pipe_and_callers_are_told(terminal, probe, during):
    agent = wrapped_on(terminal, env=probe.env())
    if during:
        caller = agent.ask(ONE)
        terminal.wait_for(STORAGE)
    agent.say("a planted fault")
    if during:
        caller.result("dismissed")
    until(lambda: not stored("questions/*.fifo"))
    agent.ask(ONE).result("unavailable")
    agent.say("still here")
    terminal.wait_for("ready", "still here")
    terminal.send("mine")
    until(lambda: agent.heard == b"mine")
    assert not terminal.modes


def test_doctor_judges_the_way_from_an_agents_tool(terminal):
    assert terminal.interactive([ASKTUI, "doctor"]).finish().code == 3
    terminal.wait_for("asktui run asktui doctor")
    process = terminal.interactive([ASKTUI, "run", ASKTUI, "doctor"])
    terminal.wait_for("Can you see this?")
    terminal.send(ENTER)
    assert process.finish().code == 0
    terminal.wait_for("run       yes: questions open here")
