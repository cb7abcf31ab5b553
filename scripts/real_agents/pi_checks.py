"""pi, through the shipped extension."""

from model import CLOSING_WORDS
from person import DIALOG, MISSPELLED, STORAGE, expect_pick_and_note, pick_with_a_note
from pi_rpc import FrontEnd
from stage import Stage

_AUTO_PICK = "User selected: SQLite (auto-selected after timeout)"


def terminal(stage: Stage) -> None:
    """The dialog takes pi's own terminal; the model gets the pick and the note; pi shows the transcript"""
    stage.start(hide_tmux=True)
    call = stage.have_model_call("ask", STORAGE)
    pick_with_a_note(stage)
    expect_pick_and_note(stage, call)
    stage.see("Where should the orders live? → PostgreSQL")
    stage.type("pi has its keys back")


def lenient(stage: Stage) -> None:
    """A request in other spellings reaches the dialog"""
    stage.start(hide_tmux=True)
    call = stage.have_model_call("ask", MISSPELLED)
    pick_with_a_note(stage)
    expect_pick_and_note(stage, call)


def cancel(stage: Stage) -> None:
    """A cancel aborts the turn"""
    stage.start(hide_tmux=True)
    call = stage.have_model_call("ask", STORAGE)
    stage.see(DIALOG)
    stage.press("Escape")
    stage.see("Cancelled")
    stage.see("aborted")
    assert call.result is None, call.result
    assert CLOSING_WORDS not in stage.screen()


def commands(stage: Stage) -> None:
    """`/ask-demo` opens the tour, and `/ask-configure` saves a setting"""
    stage.start(hide_tmux=True)
    stage.submit("/ask-demo")
    stage.see(DIALOG)
    stage.press("C-c")
    stage.see("→ Cancelled")
    stage.submit("/ask-configure")
    stage.see("(current)")
    stage.press("2", "BTab", "BTab")
    stage.see("Review answers")
    stage.press("Enter")
    stage.see("Saved in")
    assert "timeout = 0" in (stage.home / ".config/asktui/config.toml").read_text()


def suspend(stage: Stage) -> None:
    """Ctrl+Z in the dialog stops pi with it, and `fg` brings the dialog back"""
    stage.start_from_shell()
    stage.see("[Extensions]")
    call = stage.have_model_call("ask", STORAGE)
    stage.see(DIALOG)
    stage.press("C-z")
    stage.see("Stopped")
    stage.submit("fg")
    pick_with_a_note(stage)
    expect_pick_and_note(stage, call)
    stage.see(CLOSING_WORDS)


def flags(stage: Stage) -> None:
    """`--ask-timeout` starts the countdown, and `--ask-notify` sends a notification"""
    stage.environment["KITTY_WINDOW_ID"] = "1"
    stage.start("--ask-timeout", "1", "--ask-notify", hide_tmux=True)
    assert stage.result_of(stage.have_model_call("ask", STORAGE)) == _AUTO_PICK
    assert b"\x1b]99;" in stage.output.read_bytes()


def ask_tool_json(stage: Stage) -> None:
    """`ask-tool.json` beats the request, and asktui's config beats `ask-tool.json`"""
    (stage.home / ".pi/agent/ask-tool.json").write_text('{"timeoutSeconds": 1}')
    stage.start(hide_tmux=True)
    assert stage.result_of(stage.have_model_call("ask", STORAGE | {"timeoutSeconds": 900})) == _AUTO_PICK
    stage.see(CLOSING_WORDS)
    config = stage.home / ".config/asktui/config.toml"
    config.parent.mkdir(parents=True)
    config.write_text("timeout = 500\n")
    stage.have_model_call("ask", STORAGE)
    stage.see(" in 49")


def print_mode(stage: Stage) -> None:
    """Print and JSON modes are not offered the tool; a stray call is told that it was never shown"""
    for mode in (["--print"], ["--mode", "json"]):
        stage.model.calls.clear()
        call = stage.model.will_call("ask", STORAGE)
        stage.run_unattended(*stage.command, *mode, call.cue)
        assert call.offered and "ask" not in call.offered, call.offered
        assert "question was never shown" in stage.result_of(call), call.result


def rpc_multi(stage: Stage) -> None:
    """RPC mode: a multi-select is answered with a tick, a typed entry and a note"""
    question = {"question": "Which tea?", "options": ["Mint", "*Chai*"], "multi": True}
    call = stage.model.will_call("ask", {"questions": [question]})
    with FrontEnd(stage) as front_end:
        front_end.prompt(call.cue)
        front_end.tap(r"\*Chai\*")
        front_end.tap("Other")
        front_end.type("rooibos")
        front_end.tap("note")
        front_end.type("iced")
        menu = front_end.tap("Done")
        assert "rooibos" in menu["title"], menu
        front_end.tap("Submit")
        result = stage.result_of(call)
    assert result == "User selected: *Chai*\nUser provided custom input: rooibos\n  note: iced", result


def rpc_countdown(stage: Stage) -> None:
    """RPC mode: the countdown picks while a menu is open"""
    call = stage.model.will_call("ask", STORAGE)
    with FrontEnd(stage, "--ask-timeout", "1") as front_end:
        front_end.prompt(call.cue)
        assert front_end.next(method="select")["timeout"] <= 1000
        assert stage.result_of(call) == _AUTO_PICK, call.result


def rpc_cancel(stage: Stage) -> None:
    """RPC mode: Cancel aborts the turn"""
    call = stage.model.will_call("ask", STORAGE)
    with FrontEnd(stage) as front_end:
        front_end.prompt(call.cue)
        front_end.tap("Cancel")
        front_end.next(type="agent_end")
    assert call.result is None, call.result


CHECKS = [
    ("pi", check)
    for check in (
        terminal,
        lenient,
        cancel,
        commands,
        suspend,
        flags,
        ask_tool_json,
        print_mode,
        rpc_multi,
        rpc_countdown,
        rpc_cancel,
    )
]
