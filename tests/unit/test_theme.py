"""Colours can be read on black and on white, and can be done without."""

import re

import pytest

from asktui._ui.view.theme import PALETTES, Theme, theme_for
from tests.unit.support import EXTRAS, play, sample

TEXT_STYLES = (
    "muted current accent chosen warning heading link code keyword name string number comment added removed"
)
BLACK, WHITE = (0, 0, 0), (255, 255, 255)


def colour_of(sequence):
    if true := re.search(r"38;2;(\d+);(\d+);(\d+)", sequence):
        return tuple(map(int, true.groups()))
    index = int(re.search(r"38;5;(\d+)", sequence)[1])
    assert index >= 16, "the first 16 differ between terminals"
    if index >= 232:
        return (8 + 10 * (index - 232),) * 3
    return tuple((0, 95, 135, 175, 215, 255)[(index - 16) // step % 6] for step in (36, 6, 1))


def contrast(*colours):
    """As WCAG 2 defines it."""

    def luminance(colour):
        linear = [c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


# A colour that must do for both backgrounds can reach 4.6 at best, so `auto` gets the bar for large text.
@pytest.mark.parametrize(
    ("name", "background", "least"),
    [("dark", BLACK, 4.5), ("light", WHITE, 4.5), ("auto", BLACK, 3), ("auto", WHITE, 3)],
)
@pytest.mark.parametrize("depth", [8, 24])
def test_text_stands_out_from_its_background(name, background, least, depth):
    ratios = {
        style: contrast(colour_of(Theme(name, depth).sequence(style)), background)
        for style in TEXT_STYLES.split()
    }
    assert {style: ratio for style, ratio in ratios.items() if ratio < least} == {}
    assert contrast(colour_of(Theme(name, depth).sequence("border")), background) > 2


@pytest.mark.parametrize("name", PALETTES)
def test_sixteen_colours_use_neither_black_nor_white_nor_a_background(name):
    codes = {
        int(code)
        for style in TEXT_STYLES.split()
        for code in re.findall(r"\d+", Theme(name, 4).sequence(style))
    }
    assert codes <= {*range(5), *range(31, 37), *range(91, 97)}


@pytest.mark.parametrize(
    ("environ", "name", "depth"),
    [
        ({"TERM": "linux"}, "auto", 4),
        ({"TERM": "tmux-256color"}, "auto", 8),
        ({"TERM": "xterm", "COLORTERM": "truecolor"}, "auto", 24),
        ({"COLORFGBG": "0;15"}, "light", 4),
        ({"COLORFGBG": "15;default;0"}, "dark", 4),
        ({"COLORFGBG": "default;default"}, "auto", 4),
    ],
)
def test_auto_follows_the_terminal(environ, name, depth):
    assert theme_for("auto", environ).sequence("current") == Theme(name, depth).sequence("current")


def test_on_an_unknown_background_the_cursored_label_has_none_of_the_sixteen_colours():
    assert Theme("auto", 4).sequence("current") == "\x1b[0;1m"


def test_a_search_hit_shows_without_colour():
    assert Theme("none", 24).sequence("added match") == "\x1b[0;7m"


def test_with_no_colour_the_same_text_is_drawn():
    coloured, bare = (play(sample("preview"), "down", "100x30", theme=name) for name in ("dark", "none"))
    assert bare.storyboard == coloured.storyboard
    assert "38;" in coloured.cast
    assert not re.search(r"\\u001b\[[\d;]*\b[349]\d\b[\d;]*m", bare.cast)


@pytest.mark.parametrize(
    ("request_", "script"),
    [
        (sample("preview"), "down pagedown resize:100x30 up ? pagedown q wait:9"),
        (sample("three"), "n type:hot escape 1 1 space o a enter tab escape"),
        ([{**EXTRAS, "id": f"a long name {n}" * 3} for n in range(9)], "tab tab tab / m resize:9x4"),
    ],
    ids=["previews", "answers", "tabs"],
)
def test_ascii_draws_nothing_else(request_, script):
    assert play(request_, script, "40x12", ascii=True, timeout=9).storyboard.isascii()
