"""`--max-wait` and `asktui wait`."""

import pytest

from tests.process.support import ONE, STORAGE, run, start, stored, until


def ticket_for(*arguments, **options):
    result = start(*arguments, "--max-wait", "0", **options).result("pending")
    assert f"asktui wait {result['ticket']}" in result["text"]
    return result["ticket"]


def test_the_dialog_stays_open_and_another_process_collects_once(tmux):
    ticket = ticket_for(ONE, env=tmux.env)
    pane = tmux.wait_for(STORAGE)
    assert ticket_for("wait", ticket) == ticket
    tmux.press(pane, "1")
    until(lambda: tmux.panes == [tmux.caller])
    assert run("wait", ticket, "--format", "value") == (0, "sqlite\n", "")
    assert ticket in start("wait", ticket).result("invalid")["text"]


def test_a_ticket_waits_for_an_inbox_and_keeps_the_requests_warnings(inbox):
    ticket = ticket_for('{"question": "Tea?", "options": ["Mint"], "timeout": 5}', "--via", "inbox")
    waiter = start("wait", ticket)
    terminal, _ = inbox()
    terminal.wait_for("Tea?")
    terminal.send("1")
    result = waiter.result()
    assert (result["text"], len(result["warnings"])) == ("User selected: Mint", 1)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_a_ticket_outlives_a_waiter_that_an_agents_time_limit_ends(tmux, probe, name):
    ticket = ticket_for(ONE, env=tmux.env)
    waiter = start("wait", ticket, env=probe.env(hold="asktui._routes.tickets"))
    probe.wait_for("held")
    waiter.signal(name)
    probe.ask("release")
    waiter.finish()
    tmux.press(tmux.wait_for(STORAGE), "3")
    assert start("wait", ticket).answer() == ["Redis"]


def test_a_pane_killed_while_nobody_waited_is_dismissed(tmux):
    ticket = ticket_for(ONE, env=tmux.env)
    tmux("kill-pane", "-t", tmux.wait_for(STORAGE))
    start("wait", ticket).result("dismissed")
    assert stored("questions/*.question") == []


def test_an_answer_within_max_wait_needs_no_ticket(tmux):
    caller = start(ONE, "--max-wait", "600", env=tmux.env)
    tmux.press(tmux.wait_for(STORAGE), "1")
    assert "ticket" not in caller.result()


def test_a_format_that_prints_nothing_still_tells_the_ticket():
    code, out, err = run(ONE, "--via", "inbox", "--max-wait", "0", "--format", "value")
    assert (code, out) == (5, "")
    assert stored("questions/*.question")[0].stem in err


@pytest.mark.parametrize("ticket", ["0123456789abc-01234567", "../drafts/x", ""])
def test_an_unknown_ticket_is_invalid(ticket):
    assert "ticket" in start("wait", ticket).result("invalid")["text"]
