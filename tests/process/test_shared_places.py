"""Dialogs beside each other, beside the agent, and in terminals that are not theirs alone."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.process.mishaps import NAME, Inbox, McpClient, Pane
from tests.process.support import ASKTUI, ONE, STORAGE, need, start, until, write_config
from tests.process.terminal import DOWN, ENTER, ESC, Terminal
from tests.process.tmux import CONVERSATION

# As in two sandboxes, each of which numbers its processes from 1.
IN_GROUP_TWO = """
import os
os.getpgrp = lambda: 2
os.tcgetpgrp = lambda descriptor: 2
from asktui._doors.cli.main import run
run()
"""


def test_an_mcp_client_that_asks_again_at_once_always_has_the_focus_and_leaves_the_layout():
    place = Pane()
    place.tmux.split("-h", "-d")
    place.tmux("resize-pane", "-Z")
    before, client = place.tmux.arrangement, McpClient(env=place.env)
    for number in range(6):
        call = client.call("ask", question=f"Token {number}?", secret=True)
        place.see(f"│ Token {number}?")
        place.terminal.send(f"hunter{number}", ENTER)
        assert Path(client.result(call)["answers"][0]["secretFile"]).read_text() == f"hunter{number}"
    place.tmux.wait_for_arrangement(before)
    assert not any("hunter" in place.tmux.text(pane) for pane in place.tmux.panes)


@pytest.mark.parametrize("size", [(100, 40), (100, 14)], ids=["split", "zoomed"])
def test_synchronized_panes_do_not_hear_the_dialogs_keys(size):
    place = Pane(*size)
    place.tmux("set-option", "-w", "synchronize-panes", "on")
    caller = start(*NAME, "--secret", env=place.env)
    place.see("Name?")
    until(lambda: place.tmux("display-message", "-p", "#{pane_synchronized}") == "0")
    place.terminal.send("hunter2", ENTER)
    assert caller.answer() == ["hunter2"]
    place.see_it_close()
    place.terminal.send("for the agent")
    place.see("for the agent")
    assert "hunter2" not in place.text
    assert place.tmux.fact("pane_synchronized") == "1"


@pytest.mark.parametrize("streams", ["on stdin", "only as /dev/tty"])
def test_callers_with_one_group_id_on_two_terminals_both_show(streams):
    terminals = [Terminal(), Terminal()]
    options = {} if streams == "on stdin" else {"stdin": subprocess.DEVNULL}
    callers = [each.start([sys.executable, "-c", IN_GROUP_TWO, ONE], **options) for each in terminals]
    for terminal in terminals:
        terminal.wait_for(STORAGE)
    for terminal, key in zip(terminals, "13", strict=True):
        terminal.send(key)
    assert [caller.answer() for caller in callers] == [["SQLite"], ["Redis"]]


@pytest.mark.parametrize("altscreen", ["off", "on"])
def test_gnu_screen_is_left_clean_and_keeps_what_it_showed(terminal, tmp_path, altscreen):
    (tmp_path / "screenrc").write_text(f"startup_message off\naltscreen {altscreen}\n")
    (sockets := tmp_path / "sockets").mkdir(0o700)
    script = f'echo {CONVERSATION}; "$0" "$1" --format value; echo finished; read line'
    command = [need("screen"), "-U", "-c", "screenrc", "-S", "t", "sh", "-c", script, ASKTUI, ONE]
    terminal.interactive(command, env={"SCREENDIR": sockets.name, "STY": None})
    terminal.wait_for(STORAGE, "Chat about this")
    terminal.send("1")
    screen = terminal.wait_for(f"{STORAGE} → SQLite", "sqlite", "finished")
    assert not re.search("[│╭╰]|Redis|Chat about", screen), screen
    terminal.send("\x01:hardcopy -h history\r")
    until(lambda: (path := tmp_path / "history").exists() and CONVERSATION.encode() in path.read_bytes())
    assert b"Redis" not in (tmp_path / "history").read_bytes()


def seconds_left(terminal):
    return int(re.search(r"in (\d+)s", terminal.wait_for_dialog("picks") or terminal.text)[1])


@pytest.mark.parametrize("via", ["tty", "plain"])
def test_a_key_in_one_dialog_restarts_anothers_countdown(terminal, via):
    place = Inbox()
    start(ONE, "--timeout", "900")
    terminal.asktui("-q", "Tea?", "-o", "Mint", "--via", via)
    terminal.wait_for("Tea?")
    place.terminal.until(lambda: seconds_left(place.terminal) < 900)
    lowest = seconds_left(place.terminal)
    place.terminal.until(
        lambda: terminal.send("no\n" if via == "plain" else DOWN) or seconds_left(place.terminal) > lowest
    )


@pytest.mark.parametrize("broken_for", ["caller", "inbox"])
def test_a_config_that_cannot_be_parsed_stops_the_requests_countdown(broken_for):
    write_config("config.toml", "timeout = 0\nbell = [")
    elsewhere = {"XDG_CONFIG_HOME": "/nonexistent"}
    place = Inbox(env=elsewhere if broken_for == "caller" else {})
    request = json.dumps({"question": "Tea?", "options": ["Mint", "Green"], "timeoutSeconds": 900})
    caller = start(request, env=elsewhere if broken_for == "inbox" else {})
    place.see("Tea?", "config.toml")
    assert "picks" not in place.text
    place.terminal.send("2")
    assert caller.answer() == ["Green"]


def test_an_arrow_that_is_split_within_escape_delay_is_an_arrow(dialog, terminal):
    process = dialog(ONE, "--timeout", "900", env={"ASKTUI_ESCAPE_DELAY": "20"})
    terminal.send(ESC)
    terminal.until(lambda: seconds_left(terminal) < 900)
    terminal.send("[B", ENTER)
    assert process.answer() == ["Redis"]


# Says how long each dialog's decoder lets a lone Esc wait.
TELLS_ITS_DELAY = """
from asktui._system.terminal.decoder import Decoder
give_up = Decoder.give_up
def telling(decoder):
    with open("delay", "w") as file:
        file.write(str(decoder.patience))
    return give_up(decoder)
Decoder.give_up = telling
from asktui._doors.cli.main import run
run()
"""


@pytest.mark.parametrize(("over_ssh", "delay"), [("inbox", "0.3"), ("caller", "0.025")])
def test_a_lone_esc_waits_longer_where_the_person_is_over_ssh(terminal, tmp_path, over_ssh, delay):
    def env(side):
        return {"SSH_CONNECTION": "192.0.2.1 50000 192.0.2.2 22" if side == over_ssh else None}

    terminal.start([sys.executable, "-c", TELLS_ITS_DELAY, "inbox"], env=env("inbox"))
    caller = start(ONE, "--via", "inbox", env=env("caller"))
    terminal.wait_for_dialog(STORAGE)
    terminal.send(ESC)
    caller.result("cancelled")
    assert (tmp_path / "delay").read_text() == delay
