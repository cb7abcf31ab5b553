"""The config's `[colors]`."""

from pathlib import Path

import pytest

from asktui._model.call import Call
from asktui._model.request.parse import understand
from asktui._routes.envelope import seal, unseal
from asktui._system.config.loading import config_path, load_settings
from asktui._ui.view.theme import ROLES, Theme, theme_for
from tests.unit.support import ROOT, TEA


def loaded(text):
    (path := Path(config_path())).parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return load_settings({})


@pytest.mark.parametrize(
    ("written", "depth", "code"),
    [
        ('"#FF0066"', 24, "38;2;255;0;102"),
        ('"#f06"', 24, "38;2;255;0;102"),
        ('"#ff0066"', 8, "38;5;197"),
        ("208", 24, "38;5;208"),
        ('"3"', 24, "33"),
        ('"Bright-Red"', 4, "91"),
        ('"ansiblack"', 8, "30"),
        ('"default"', 8, "39"),
    ],
)
def test_a_colour_replaces_the_themes_and_the_cursored_row_follows_the_accent(written, depth, code):
    settings = loaded(f"[colors]\naccent = {written}")
    theme = Theme("dark", depth, settings.colors)
    assert settings.warnings == []
    assert (theme.sequence("accent"), theme.sequence("current")) == (f"\x1b[0;{code}m", f"\x1b[0;1;{code}m")
    assert theme.sequence("muted") == Theme("dark", depth).sequence("muted")


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ('accent = "ff0066"', '"#ff0066"?'),
        ('accent = "megenta"', '"magenta"?'),
        ("accent = 256", "up to 255"),
        ("accent = -1", "up to 255"),
        ('acent = "red"', '"accent"?'),
    ],
)
def test_a_bad_one_is_a_warning_with_its_line_and_cure(line, cure):
    settings = loaded(f'bell = false\n[Colours]\n{line}\nmuted = "red"')
    (warning,) = settings.warnings
    assert ("line 3:" in warning, cure in warning) == (True, True)
    assert (settings.colors, settings.bell) == ({"muted": "1"}, False)


def test_no_color_wins(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    settings = loaded('[colors]\naccent = "red"')
    assert theme_for(settings.theme, {}, settings.colors).sequence("current") == "\x1b[0;1m"


def test_they_travel_with_a_question_and_only_as_colours():
    envelope = seal(Call(understand(TEA).request, loaded('[colors]\naccent = "red"')))
    envelope["colors"]["title"] = "1m\x1b]0;x"
    loaded('[colors]\naccent = "blue"\nkey = 9')
    assert unseal(envelope, {}).settings.colors == {"accent": "1", "key": "9"}


def test_the_manual_lists_every_role():
    manual = (ROOT / "docs/reference/settings.md").read_text("utf-8")
    assert [role for role in ROLES if f"`{role}`" not in manual] == []


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ('[colors]\naccent = "red"\ntimeout = 0', "move it above [colors]"),
        ('accent = "red"', "under [colors]"),
    ],
)
def test_a_line_on_the_wrong_side_of_the_section_is_told_where_to_go(text, cure, tmp_path):
    (tmp_path / "config" / "asktui").mkdir(parents=True, exist_ok=True)
    (tmp_path / "config" / "asktui" / "config.toml").write_text(text)
    (warning,) = load_settings({}).warnings
    assert cure in warning
