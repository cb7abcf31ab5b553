"""A sentence that a dialog cuts in two answers nothing, and goes back to the agent's prompt."""

import os
import re
import unicodedata

import pytest
from hypothesis import given as for_any
from hypothesis import settings
from hypothesis import strategies as st

from asktui._frontends.plain_lines import PlainLines
from asktui._model.answers.menus import Menus
from asktui._model.answers.sheet import Sheet
from asktui._model.answers.strays import as_one_text, forget_strays, unused_strays
from asktui._model.keys import Paste
from asktui._model.request.parse import understand
from asktui._routes.wrapper.modes import Modes
from asktui._routes.wrapper.prompt import Prompt
from asktui._system.config.loading import load_settings
from asktui._system.terminal.device import Terminal
from tests.effort import cases
from tests.unit.support import NAME, PIN, TEA, Live, given, typed


class Agent:
    reads_raw_keys = True
    heard = b""

    def send(self, data):
        self.heard += data


def modes(*, bracketed_paste):
    made = Modes()
    made.put_private(2004, bracketed_paste)
    return made


PIECES = ["\x1b[201~", "\x1b[200~", "\x9b201~", "\x1b", "[201~", "\r", "\r\n", "\n", "\x03", "\t", "\ud800"]


@for_any(st.lists(st.sampled_from(PIECES) | st.text()).map("".join), st.sampled_from(["utf-8", "latin-1"]))
@settings(max_examples=cases(300))
def test_whatever_a_text_holds_it_is_one_paste_in_which_nothing_acts(text, encoding):
    agent = Agent()
    assert Prompt(agent, encoding).paste(text, modes(bracketed_paste=True))
    inside = re.fullmatch(rb"\x1b\[200~([^\x1b\r]*)\x1b\[201~", agent.heard)[1].decode(encoding)
    assert {each for each in inside if unicodedata.category(each) == "Cc"} <= {"\n"}
    assert re.findall("[A-Za-z0-9]", inside) == re.findall("[A-Za-z0-9]", text)


@pytest.mark.parametrize(("bracketed_paste", "raw"), [(False, True), (True, False)])
def test_nothing_is_typed_where_it_would_be_taken_for_keys(bracketed_paste, raw):
    agent = Agent()
    agent.reads_raw_keys = raw
    assert not Prompt(agent, "utf-8").paste("a\nb", modes(bracketed_paste=bracketed_paste))
    assert agent.heard == b""


@pytest.mark.parametrize(
    ("reads", "holds_line", "was_just_sent"),
    [
        ([b"keep"], True, False),
        ([b"keep", b"\r"], False, True),
        ([b"keep\rthe"], True, False),
        ([b"\x1b[107u", b"\x1b[13u", b"\x1b[13;1:3u", b"\x1b[I"], False, True),
        ([b"keep", b"\x1b[13;2u"], True, False),
        ([b"keep\\", b"\r"], True, False),
        ([b"keep", b"\x1b", b"\r"], False, True),
        ([b"\x1b[200~keep\r", b"\x1b[201~"], True, False),
        ([b"ab\x7f"], True, False),
        ([b"ab\x7f\x7f"], False, False),
        ([b"keep\x03"], False, False),
        ([b"keep\x15"], False, False),
        ([b"keep\nthe\x15"], True, False),
        ([b"\x1b[B\x1b[?1;2c\x1b[<35;1;1M"], False, False),
    ],
)
def test_the_keys_tell_what_the_prompt_holds(reads, holds_line, was_just_sent):
    prompt = Prompt(Agent(), "utf-8")
    for data in reads:
        prompt.follow(data)
    assert (prompt.holds_line, prompt.was_just_sent) == (holds_line, was_just_sent)


def cut(request, keys):
    live = Live(request, prepare=lambda sheet: setattr(sheet, "cuts_a_sentence", True))
    for key in keys.split():
        live.wait(1).press(key)
    return live


@pytest.mark.parametrize("start", ["", "backspace"])
def test_typing_at_a_free_text_question_takes_a_second_enter(start):
    live = cut(NAME, f"{start} B o enter")
    assert live.ending is None
    assert given(live.press("b enter").ending) == [typed("Bob")]
    assert unused_strays(live.sheet) == []


def test_so_does_a_paste():
    assert cut(NAME, "").wait(1).send(Paste("Bo")).press("enter").ending is None


@pytest.mark.parametrize(
    ("request_", "keys", "text"),
    [
        (NAME, "space u m ctrl+c", " um"),
        (NAME, "space u m enter ctrl+c", " um"),
        (NAME, "u m escape B o enter enter", "um"),
        (NAME, "u m m escape u m enter enter", "umm"),
        (TEA, "u m escape e r down enter", "um er"),
        (TEA, "u m enter escape up enter", "um"),
        (TEA, "u m escape o ctrl+y enter", ""),
        (TEA, "o u m ctrl+c", ""),
        (PIN, "u m ctrl+c", ""),
        (PIN, "u m enter ctrl+c", ""),
        (PIN, "u m escape ctrl+c", ""),
    ],
)
def test_only_a_stray_line_that_was_not_used_goes_back_and_never_a_masked_one(request_, keys, text):
    sheet = cut(request_, keys).sheet
    assert sheet.ending
    lines = unused_strays(sheet)
    assert as_one_text(lines) == text
    forget_strays(sheet, lines)
    assert not {line.strip() for line in lines} & set(sheet.unsent())


def test_in_plain_lines_the_first_line_at_a_free_text_question_is_no_answer():
    menus = Menus(Sheet(understand(NAME).request))
    menus.sheet.cuts_a_sentence = True
    master, slave = os.openpty()
    lines = PlainLines(Terminal(slave), load_settings({}), 0)
    with pytest.raises(ValueError, match="meant for the agent"):
        lines.take(menus, b" old tests", 5)
    lines.take(menus, b"Bo", 6)
    assert (given(menus.sheet.ending), unused_strays(menus.sheet)) == ([typed("Bo")], [" old tests"])
    os.close(master)
    os.close(slave)
