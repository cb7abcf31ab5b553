"""The review that the person opens with a key under `asktui run`, and whose comments go into the prompt."""

import random
import re
import unicodedata

import pytest

from tests.effort import cases
from tests.process.support import ASKTUI, ONE, STORAGE, is_saved, until, write_config
from tests.process.terminal import CTRL_C, ENTER, PASTE, PASTE_END, TAB, Terminal
from tests.process.wrapped import Agent
from tests.unit.reviewing import enter_new_repository

F9 = "\x1b[20~"
CTRL_BACKSLASH = "\x1c"
NEW_LINE = "\n"  # Ctrl+J.
READER = "? Help"
SAID = "I have kept the carts for longer."
HINT = "to review the agent's work"
ON_THE_CHANGE = "User comments:\nsettings.py:1 [c1]\n  > +KEEP_DAYS = 30\n  comment: make it 7\n"
ON_WHAT_WAS_SAID = f"conversation:1\n  > {SAID}\n  comment: how long\n"


@pytest.fixture(autouse=True)
def repository(processes, tmp_path, monkeypatch):
    repository = enter_new_repository(tmp_path, monkeypatch)
    repository.commit({"settings.py": "KEEP_DAYS = 90\n", ".gitignore": "agent*/\n"})
    repository.write({"settings.py": "KEEP_DAYS = 30\n"})
    return repository


@pytest.fixture
def agent(terminal):
    return wrapped_on(terminal)


def wrapped_on(terminal, *, takes_paste=True):
    agent = Agent()
    agent.process = terminal.interactive(agent.command)
    agent.wait_for_start().say(f"\x1b[?2004{'h' if takes_paste else 'l'}{SAID}")
    terminal.wait_for(SAID)
    return agent


def open_reader(terminal, *texts):
    terminal.send(F9)
    terminal.wait_for_dialog(READER, *texts)


def comment_on_last_line(terminal, text):
    terminal.send("G", "c", text)
    terminal.wait_for(text.split(NEW_LINE)[-1])
    terminal.send(ENTER)
    terminal.wait_for(READER)


def close_reader(terminal, key="q"):
    terminal.send(key)
    terminal.until(lambda: READER not in terminal.text and SAID in terminal.text)


def all_heard(agent, terminal):
    """A key that is typed now comes after all that asktui has written."""
    terminal.send("§")
    until(lambda: agent.heard.endswith("§".encode()), lambda: terminal.text)
    return agent.heard.decode().replace("§", "")


def pasted(text):
    return f"{PASTE}{text}{PASTE_END}"


@pytest.mark.parametrize(
    "key",
    [F9, CTRL_BACKSLASH, "\x1b[92;5u", "\x1b[92;5:1u", "\x1b[92;133u", "\x1b[20;1:1~", "\x1b[27;5;92~"],
    ids=["f9", "ctrl+\\", "kitty", "kitty press", "kitty num lock", "kitty f9", "modifyOtherKeys"],
)
def test_the_key_opens_the_change_and_the_screen_comes_back_as_it_was(agent, terminal, key):
    before = terminal.text, terminal.modes
    terminal.send(key)
    terminal.wait_for_dialog(READER, "settings.py", "KEEP_DAYS = 30")
    close_reader(terminal)
    assert all_heard(agent, terminal) == ""
    assert (terminal.text, terminal.modes) == before


def test_within_a_paste_the_key_is_text(agent, terminal):
    terminal.send(pasted(F9 + CTRL_BACKSLASH))
    assert all_heard(agent, terminal) == pasted(F9 + CTRL_BACKSLASH)


def test_comments_are_one_paste_and_no_enter_follows(agent, terminal):
    open_reader(terminal)
    comment_on_last_line(terminal, f"make it 7{NEW_LINE}as we said")
    close_reader(terminal)
    assert all_heard(agent, terminal) == pasted(f"{ON_THE_CHANGE}  as we said\n")


@pytest.mark.parametrize(
    ("typed", "between"), [("Also:", "\n"), (f"Also:{NEW_LINE}", ""), (f"Go on{ENTER}", "")]
)
def test_comments_start_on_a_line_of_their_own(agent, terminal, typed, between):
    terminal.send(typed)
    open_reader(terminal)
    comment_on_last_line(terminal, "make it 7")
    close_reader(terminal)
    assert all_heard(agent, terminal) == typed + pasted(between + ON_THE_CHANGE)


def test_with_no_change_it_opens_what_the_agent_has_said(repository, agent, terminal):
    repository.commit()
    open_reader(terminal, SAID, "Nothing is uncommitted")
    comment_on_last_line(terminal, "how long")
    close_reader(terminal)
    assert all_heard(agent, terminal) == pasted(f"User comments:\n{ON_WHAT_WAS_SAID}")


def test_tab_goes_to_the_conversation_and_the_comments_on_both_are_one_paste(agent, terminal):
    open_reader(terminal)
    comment_on_last_line(terminal, "make it 7")
    terminal.send(TAB)
    terminal.wait_for_dialog(READER, SAID)
    comment_on_last_line(terminal, "how long")
    close_reader(terminal)
    assert all_heard(agent, terminal) == pasted(ON_THE_CHANGE + ON_WHAT_WAS_SAID)


def test_a_second_round_shows_the_earlier_comment_and_does_not_paste_it_again(repository, agent, terminal):
    open_reader(terminal)
    comment_on_last_line(terminal, "make it 7")
    close_reader(terminal)
    terminal.send(ENTER)
    repository.write({"settings.py": "KEEP_DAYS = 14\nCURRENCY = 'EUR'\n"})
    open_reader(terminal, "Round 2", "c1 · changed", "You: make it 7")
    comment_on_last_line(terminal, "why this")
    close_reader(terminal)
    second = "User comments:\nsettings.py:2 [c2]\n  > +CURRENCY = 'EUR'\n  comment: why this\n"
    assert all_heard(agent, terminal) == pasted(ON_THE_CHANGE) + ENTER + pasted(second)


def test_a_cancel_pastes_nothing_and_keeps_the_comments(agent, terminal):
    open_reader(terminal)
    comment_on_last_line(terminal, "make it 7")
    close_reader(terminal, CTRL_C)
    assert all_heard(agent, terminal) == ""
    terminal.send(ENTER)
    open_reader(terminal, "make it 7")
    close_reader(terminal)
    assert all_heard(agent, terminal) == ENTER + pasted(ON_THE_CHANGE)


def test_an_agent_that_takes_no_paste_gets_nothing_and_the_comments_stay(terminal):
    agent = wrapped_on(terminal, takes_paste=False)
    open_reader(terminal)
    comment_on_last_line(terminal, "make it 7")
    terminal.send("q")
    terminal.wait_for("Nothing was typed", "comment: make it 7")
    close_reader(terminal, " ")
    assert all_heard(agent, terminal) == ""
    assert is_saved("make it 7")
    open_reader(terminal, "make it 7")


def test_a_question_that_comes_meanwhile_says_so_and_waits_its_turn(agent, terminal):
    open_reader(terminal)
    caller = agent.ask(ONE)
    terminal.wait_for("A question is waiting")
    comment_on_last_line(terminal, "make it 7")
    assert STORAGE not in terminal.text
    terminal.send("q")
    terminal.wait_for_dialog(STORAGE)
    until(lambda: agent.heard.decode() == pasted(ON_THE_CHANGE))
    terminal.send("1")
    assert caller.answer() == ["SQLite"]


def test_the_key_is_made_known_once():
    def first_words():
        terminal = Terminal()
        terminal.interactive([ASKTUI, "run", "echo", "ready"]).finish()
        return terminal.wait_for("ready").strip()

    assert first_words() == f"asktui: press ctrl+\\ or f9 {HINT}.\nready"
    assert first_words() == "ready"


def test_with_no_key_for_it_the_agent_gets_both_and_there_is_no_hint(terminal):
    write_config("keymap.toml", "[run]\nreview = []\n")
    agent = wrapped_on(terminal)
    terminal.send(F9, CTRL_BACKSLASH)
    assert all_heard(agent, terminal) == F9 + CTRL_BACKSLASH
    assert HINT not in terminal.text


def test_another_key_takes_the_place_of_both(terminal):
    write_config("keymap.toml", '[run]\nreview = ["f8"]\n')
    agent = wrapped_on(terminal)
    terminal.send(F9, CTRL_BACKSLASH, "\x1b[19~")
    terminal.wait_for_dialog(READER)
    close_reader(terminal)
    assert all_heard(agent, terminal) == F9 + CTRL_BACKSLASH


def test_a_program_that_reads_whole_lines_keeps_the_key(terminal):
    script = "trap 'exit 9' QUIT; echo ready; while :; do sleep 0.05; done"
    process = terminal.interactive([ASKTUI, "run", "sh", "-c", script])
    terminal.wait_for("ready")
    terminal.send(CTRL_BACKSLASH)
    assert process.finish().code == 9


ODD = ["\x1b", "[201~", "\x9b201~", PASTE, "\r", "\x03", "\x04", "\a", "\t", "\x7f", "\x85", "\u2028", "é"]


def odd_text(chance, *more):
    """With each piece once, in any order."""
    return "".join(chance.sample([*ODD, *more], len(ODD) + len(more)))


@pytest.mark.parametrize("seed", range(cases(4)))
def test_whatever_a_file_or_a_comment_holds_the_agent_gets_one_paste(repository, agent, terminal, seed):
    chance = random.Random(seed)
    name = f"z{odd_text(chance, PASTE_END, NEW_LINE)}"
    repository.write({name: f"from {odd_text(chance, PASTE_END)} to".encode() + b"\xff\r\n"})
    open_reader(terminal)
    # A terminal cannot paste the end of a paste.
    typed = odd_text(chance, NEW_LINE).replace(PASTE_END, "")
    terminal.send("G", "c", "first ", pasted(typed), " last")
    terminal.wait_for("last")
    terminal.send(ENTER)
    terminal.wait_for(READER)
    close_reader(terminal)
    inside = re.fullmatch(r"\x1b\[200~(.*)\x1b\[201~", all_heard(agent, terminal), re.DOTALL)[1]
    assert {each for each in inside if unicodedata.category(each) == "Cc"} == {"\n"}
    assert re.search(r"> \+from .* to.*comment: first .* last\n", inside, re.DOTALL)


def test_a_sentence_in_the_reader_is_no_series_of_commands(terminal, monkeypatch):
    monkeypatch.delenv("ASKTUI_GUARD")
    agent = wrapped_on(terminal)
    open_reader(terminal)
    terminal.send("we require a test")
    terminal.wait_for("Not sent: we require a test")
    terminal.send(ENTER)
    terminal.wait_for("Save")
    terminal.send(ENTER)
    terminal.wait_for(READER)
    close_reader(terminal, "q" + ENTER)
    heard = all_heard(agent, terminal)
    assert ("comment: we require a test" in heard, ENTER in heard) == (True, False)


def test_a_comment_there_can_name_a_file(agent, terminal):
    open_reader(terminal)
    terminal.send("G", "c", "see @giti")
    terminal.wait_for(".gitignore")
