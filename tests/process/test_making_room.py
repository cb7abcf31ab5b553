"""A pane, or the dialog under `asktui run`, fits its content and makes way for the reader."""

import json

import pytest

from tests.process.support import post, question, start, until
from tests.process.test_run import wrapped_on
from tests.process.test_tmux_pane import LAYOUTS
from tests.process.tmux import CONVERSATION, Tmux

SHORT = json.dumps({"question": "Name?"})
TALL = json.dumps({"question": "Which?", "options": [f"option {number}" for number in range(90)]})
PLAN = json.dumps({"document": {"name": "plan.md", "text": "".join(f"- step {n}\n" for n in range(99))}})
VERDICT = "Request changes"


def see(tmux, pane, **facts):
    def found():
        return {name: int(tmux.fact(name, pane)) for name in facts}

    until(lambda: found() == facts, lambda: f"{found()}\n{tmux.text(pane)}")


def test_a_pane_fits_each_question_within_its_bounds(tmux):
    before = tmux.arrangement
    short = post(SHORT, env=tmux.env)
    pane = tmux.wait_for("Name?")
    see(tmux, pane, pane_height=10)
    tall = post(TALL, env=tmux.env)
    tmux.press(pane, "Ada", "Enter")
    tmux.wait_for("option 20")
    see(tmux, tmux.caller, pane_height=6)
    tmux.press(pane, "1")
    assert (short.answer(), tall.answer()) == (["Ada"], ["option 0"])
    tmux.wait_for_arrangement(before)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_reader_has_the_whole_window_and_all_is_put_back(tmux, layout):
    for command in LAYOUTS[layout]:
        tmux(*command)
    before, was_zoomed = tmux.arrangement, int(tmux.fact("window_zoomed_flag"))
    caller = start(PLAN, env=tmux.env)
    pane = tmux.wait_for("step 25")
    see(tmux, pane, pane_height=40, pane_width=100)
    tmux.press(pane, "q")
    until(lambda: "step 25" not in tmux.text(pane) and VERDICT in tmux.text(pane))
    see(tmux, pane, window_zoomed_flag=was_zoomed, pane_active=1)
    tmux.press(pane, "1")
    assert caller.answer() == ["Approve"]
    tmux.wait_for_arrangement(before)


def test_a_pane_that_closes_in_the_reader_leaves_no_zoom(tmux):
    tmux.split("-h")
    before = tmux.arrangement
    caller = start(PLAN, env=tmux.env)
    tmux.wait_for("step 25")
    caller.signal("SIGTERM")
    tmux.wait_for_arrangement(before)


def test_the_persons_own_zoom_outlasts_the_reader(tmux):
    start(PLAN, env=tmux.env)
    pane = tmux.wait_for("step 25")
    tmux.press(pane, "q")
    see(tmux, pane, window_zoomed_flag=0)
    tmux("resize-pane", "-Z", "-t", pane)
    tmux.press(pane, "C-r")
    tmux.wait_for("step 25")
    tmux.press(pane, "q", "o", "later")
    tmux.wait_for("later")
    assert tmux.fact("window_zoomed_flag") == "1"


def test_a_reader_does_not_take_the_focus_from_another_dialog(tmux):
    other = tmux.split("-h", "-d")
    start(*question("A"), env=tmux.env)
    answering = tmux.wait_for("A asks?")
    start(PLAN, env=tmux.env | {"TMUX_PANE": other})
    tmux.wait_for("step 1")
    see(tmux, answering, pane_active=1, window_zoomed_flag=0)


def test_the_reader_has_the_callers_scrollback():
    tmux = Tmux()
    tmux.press(tmux.caller, *["filler", "Enter"] * 40, "last words", "Enter")
    tmux.wait_for("last words")
    start(PLAN, env=tmux.env)
    pane = tmux.wait_for("step 25")
    tmux.press(pane, "Tab", "g")
    until(lambda: CONVERSATION in tmux.text(pane), lambda: tmux.text(pane))


def test_under_run_the_dialog_fits_and_the_reader_has_the_screen_and_the_scrollback(terminal):
    terminal.resize(100, 40)
    agent = wrapped_on(terminal)
    agent.say("".join(f"\r\nsaid {number:03}" for number in range(100)))
    terminal.wait_for("said 099")
    for request, shown, rows_above in ((SHORT, "Name?", 30), (TALL, "option 20", 6)):
        caller = agent.ask(request)
        terminal.wait_for(shown)
        assert terminal.text.count("said ") == rows_above
        terminal.send("\x03")
        caller.result("cancelled")
    caller = agent.ask(PLAN)
    terminal.wait_for("step 25")
    assert "said " not in terminal.text
    terminal.send("\tg")
    terminal.wait_for("said 000")
    terminal.send("q")
    terminal.wait_for(VERDICT, "said 099")
    terminal.send("1")
    assert caller.answer() == ["Approve"]
