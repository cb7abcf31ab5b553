"""`asktui.ask` and `ask_async`, from a host process on a terminal."""

import os
import signal
import sys
import textwrap

import pytest

from tests.process.support import Process, own_processes, until
from tests.process.terminal import CTRL_C, DOWN, ENTER

PRELUDE = """
import asyncio, os, signal, sys, threading
import asktui
TEA = {"question": "Which tea?", "options": ["Mint", "Sage"]}
"""


def host(code):
    return [sys.executable, "-c", PRELUDE + textwrap.dedent(code)]


def test_typed_requests_settings_and_results(terminal):
    process = terminal.start(
        host("""
        question = asktui.Question("Which tea?", [asktui.Option("Mint", value="m")])
        result = asktui.ask(asktui.Request([question]), bell=False)
        print(result.status, result.timed_out, *result.answers[0].values)
        """)
    )
    terminal.wait_for("Which tea?")
    terminal.send(ENTER)
    assert process.finish() == (0, "answered False m\n", "")
    assert terminal.restored
    assert b"\a" not in terminal.output


def test_only_a_bad_request_raises():
    code = """
        print(asktui.ask(TEA).status)
        try:
            asktui.ask({"questions": []})
        except asktui.InvalidRequest:
            print("raised")
        """
    assert Process(host(code)).finish() == (0, "unavailable\nraised\n", "")


def test_ctrl_c_is_a_result_and_the_hosts_handlers_and_loop_stay(terminal):
    process = terminal.start(
        host("""
        def state():
            handlers = [signal.getsignal(number) for number in signal.valid_signals()]
            loop = asyncio.get_event_loop()
            return handlers, loop, loop.is_closed(), threading.active_count(), os.listdir("/dev/fd")

        signal.signal(signal.SIGWINCH, print)
        signal.signal(signal.SIGHUP, print)
        asyncio.set_event_loop(asyncio.new_event_loop())
        before = state()
        print(asktui.ask(TEA).status, state() == before)
        """)
    )
    terminal.wait_for("Which tea?")
    terminal.send(CTRL_C)
    assert process.finish() == (0, "cancelled True\n", "")


def test_off_the_main_thread_a_stalling_preview_falls_back_to_plain_text(terminal):
    # The C lexer would need many minutes for these blanks.
    process = terminal.start(
        host("""
        TEA["options"][0] = {"label": "Mint", "preview": "```c\\nint leaves" + " " * 60_000 + "x\\n```"}
        thread = threading.Thread(target=lambda: print(asktui.ask(TEA).text))
        thread.start()
        thread.join()
        """)
    )
    terminal.wait_for("int leaves")
    terminal.send(DOWN, ENTER)
    assert process.finish() == (0, "User selected: Sage\n", "")


def test_ask_async_leaves_the_loop_running_and_calls_take_turns(terminal):
    process = terminal.start(
        host("""
        async def main():
            both = asyncio.gather(*(asktui.ask_async(TEA | {"question": text}) for text in ("One?", "Two?")))
            asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, os.write, 1, b"alive")
            print(*(result.answers[0].selected[0] for result in await both))
        asyncio.run(main())
        """)
    )
    terminal.wait_for("Mint")
    process.signal("SIGUSR1")
    assert process.stdout.read(5) == b"alive"
    keys = {"One?": "1", "Two?": "2"}
    for text in sorted(keys, key=lambda text: text not in terminal.text):
        terminal.wait_for_dialog(text)
        terminal.send(keys[text])
    assert process.finish() == (0, "Mint Sage\n", "")
    assert terminal.restored


def test_cancelling_the_task_closes_the_dialog(terminal):
    process = terminal.start(
        host("""
        async def main():
            task = asyncio.ensure_future(asktui.ask_async(TEA))
            asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, task.cancel)
            await asyncio.wait([task])
            print(task.cancelled(), flush=True)
            input()
        asyncio.run(main())
        """)
    )
    terminal.wait_for("Which tea?")
    process.signal("SIGUSR1")
    assert process.stdout.readline() == b"True\n"
    assert terminal.restored
    assert list(own_processes()) == [process.pid]


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGKILL"])
def test_a_killed_host_leaves_a_restored_terminal_and_no_dialog(terminal, name):
    process = terminal.start(host("sys.excepthook = lambda *_: None; asktui.ask(TEA)"))
    terminal.wait_for("Which tea?")
    process.signal(name)
    assert process.finish().code == -getattr(signal, name)
    until(lambda: not own_processes())
    assert terminal.restored


def test_a_killed_dialog_is_an_error_and_the_host_gets_its_terminal_back(terminal):
    process = terminal.start(host("print(asktui.ask(TEA).status)"))
    terminal.wait_for("Which tea?")
    (dialog,) = set(own_processes()) - {process.pid}
    os.kill(dialog, signal.SIGKILL)
    assert process.finish().out == "error\n"
    assert terminal.restored


def test_a_host_with_no_terminal_is_routed_like_the_command(tmux):
    process = Process(host("print(asktui.ask(TEA).text)"), env=tmux.env)
    tmux.press(tmux.wait_for("Which tea?"), "2")
    assert process.finish().out == "User selected: Sage\n"
