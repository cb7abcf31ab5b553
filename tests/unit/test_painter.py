"""Hyperlinks, the cursor, and a change of theme."""

import re

import pytest

from asktui._system.processor_time import ProcessorBudget
from asktui._ui.dialog.targets import LIST
from asktui._ui.view.lines import CARET, fit
from asktui._ui.view.painter import Painter
from asktui._ui.view.theme import UNICODE, Theme, theme_for
from asktui.preview import Previews

ADDRESS = "https://example.com/a_(b)/approve?client=tools&scope=*read*;x=1"


def painted(text, columns=24, term="xterm"):
    return Painter(theme_for("dark", {"TERM": term})).paint(
        list(Previews(UNICODE, ProcessorBudget()).rows(text, columns))
    )


def links(output):
    found = re.findall(r"\x1b\]8;;([^\x1b]+)\x1b\\(.*?)\x1b\]8;;\x1b\\", output)
    return [(target, re.sub(r"\x1b\[[\d;]*\w", "", text)) for target, text in found]


@pytest.mark.parametrize(
    "form", ["Go to {}.", "({})", "**{}**", "`{}`", "<{}>", "[docs]({})", "```sh\ncurl '{}'\n```", "打开{}。"]
)
def test_an_address_that_wraps_links_to_exactly_what_is_shown(form):
    targets, texts = zip(*links(painted(form.format(ADDRESS))), strict=True)
    assert set(targets) == {ADDRESS}
    assert "".join(texts) == ADDRESS


@pytest.mark.parametrize(
    "text",
    [
        "[a label that is long enough to wrap](https://a.example)",
        "file:///a/path/that/is/long/enough/to/wrap",
        ADDRESS + "東京",
        ADDRESS + "\x1b\\",
    ],
)
def test_nothing_else_is_a_link(text):
    assert "\x1b]" not in painted(text)


def test_the_linux_console_gets_no_link():
    assert "\x1b]" not in painted(ADDRESS, term="linux")


def test_a_caret_with_a_target_is_placed_but_hidden():
    painter = Painter(Theme("dark", 8))
    on_marker = painter.paint([[("", "ab", None), ("caret", "", LIST)]])
    assert "\x1b[1;3H" in on_marker
    assert "\x1b[?25h" not in on_marker
    assert "\x1b[1;3H\x1b[?25h" in painter.paint([fit([("", "ab", None), CARET], 2, LIST)])


def test_a_new_theme_rewrites_only_coloured_rows():
    painter, rows = Painter(Theme("auto", 8)), [[("", "bare", None)], [("added", "green", None)]]
    painter.paint(rows)
    painter.use(Theme("dark", 8))
    assert re.findall("bare|green", painter.paint(rows)) == ["green"]
