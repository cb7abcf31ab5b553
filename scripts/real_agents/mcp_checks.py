"""The agents that reach asktui through `asktui mcp`."""

import re

from agents import AWAIT_SERVER, MCP_AGENTS
from person import DIALOG, MISSPELLED, STORAGE, STORAGE_AND_QUEUE, expect_pick_and_note, pick_with_a_note
from stage import Stage, until


def pane(stage: Stage) -> None:
    """The dialog opens in a tmux pane; the model gets the pick and the note"""
    stage.start()
    call = stage.have_asktui_called("ask", STORAGE)
    stage.see(DIALOG)
    assert len(stage.panes()) == 2
    pick_with_a_note(stage)
    expect_pick_and_note(stage, call)
    until(lambda: len(stage.panes()) == 1, "the pane to close")


def ticket(stage: Stage) -> None:
    """After `pending`, `wait_for_answer` brings the pick and the note"""
    config = stage.home / stage.agent.registration
    config.write_text(re.sub(r'("--max-wait",\s*)"\d+"', r'\1"3"', config.read_text()))
    stage.start()
    result = stage.result_of(stage.have_asktui_called("ask", STORAGE))
    found = re.search(r"with the ticket ([\w-]+)", result)
    assert found, result
    pick_with_a_note(stage)
    until(lambda: len(stage.panes()) == 1, "the pane to close")
    expect_pick_and_note(stage, stage.have_asktui_called("wait_for_answer", {"ticket": found[1]}))


def explain(stage: Stage) -> None:
    """The model gets the person's own question and asks again; the earlier pick comes back and reaches it"""
    message, reply = "does it keep the order", "Yes, within one partition."
    stage.start()
    first = stage.have_asktui_called("ask", STORAGE_AND_QUEUE)
    # Nothing more is typed to the agent: only the message can bring this call about.
    again = stage.model.will_call("ask", STORAGE_AND_QUEUE | {"context": reply}, after=message)
    stage.see(DIALOG)
    stage.press("2")  # Not the recommended one, which could come back by itself.
    stage.see("What carries them?")
    stage.press("C-e")
    stage.see("Just explain it")
    stage.submit(message)
    result = stage.result_of(first)
    for part in ("about the option: Kafka", f"message: {message}", "storage: PostgreSQL"):
        assert part in result, result

    until(lambda: all(text in stage.screen() for text in (DIALOG, reply)), "the second dialog")
    assert "Where should the orders live?" not in stage.screen(), "it opens on the answered question"
    stage.press("2")
    result = stage.result_of(again)
    for part in ("User answers:", "storage: PostgreSQL", "queue: NATS"):
        assert part in result, result


def interrupt(stage: Stage) -> None:
    """Interrupting the agent closes the dialog"""
    stage.start()
    stage.have_asktui_called("ask", STORAGE)
    stage.see(DIALOG)
    stage.focus_agent()
    stage.press("Escape")
    if stage.agent.second_escape:
        stage.see(stage.agent.second_escape)
        stage.press("Escape")
    until(lambda: len(stage.panes()) == 1, "the pane to close")


def form(stage: Stage) -> None:
    """With no route, the agent's own form brings an answer that is typed in Other"""
    stage.start(hide_tmux=True)
    call = stage.have_asktui_called("ask", STORAGE)
    stage.see("SQLite (Recommended)")
    if stage.agent.name == "codex":  # Its forms have no Other, so a second one asks for the text.
        stage.press("3")
        stage.see("Type your own answer.")
    else:
        stage.press("Down", "Down")
    stage.submit("in a ledger")
    assert "custom input: in a ledger" in stage.result_of(call), call.result


def form_declined(stage: Stage) -> None:
    """With no route and `--replace-builtin`, a form that is declined unseen is not the person's cancel"""
    stage.asktui("setup", stage.agent.name, "--replace-builtin")
    no_route(stage)


def lenient(stage: Stage) -> None:
    """A request in other spellings reaches the dialog"""
    stage.start()
    call = stage.have_asktui_called("ask", MISSPELLED)
    pick_with_a_note(stage)
    expect_pick_and_note(stage, call)


def no_route(stage: Stage) -> None:
    """With no route, the model is told that the question was never shown"""
    stage.start(hide_tmux=True)
    result = stage.result_of(stage.have_asktui_called("ask", STORAGE))
    assert "question was never shown" in result, result


def unattended(stage: Stage) -> None:
    """With no route, `codex exec` is told that the question was never shown"""
    call = stage.model.will_call("ask", STORAGE)
    stage.run_unattended(stage.command[0], "exec", *AWAIT_SERVER, "--skip-git-repo-check", call.cue)
    assert "question was never shown" in stage.result_of(call), call.result


CHECKS = [
    *((name, check) for name in MCP_AGENTS for check in (pane, lenient, ticket)),
    ("codex", explain),
    ("codex", interrupt),
    ("opencode", interrupt),
    ("copilot", interrupt),
    ("qwen", interrupt),
    ("codex", form),
    ("copilot", form),
    ("copilot", form_declined),
    ("codex", unattended),
    ("gemini", no_route),
    ("opencode", no_route),
    ("qwen", no_route),
]
