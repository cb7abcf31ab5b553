"""Where settings come from, and config files as people and their editors save them."""

import os

import pytest

from asktui._model.request.parse import understand
from asktui._model.settings import SETTINGS
from asktui._system.config.loading import check_settings, load_settings
from tests.unit.support import SAVED_AS, TEA, play, run


@pytest.fixture
def config(tmp_path):
    path = tmp_path / "config" / "asktui" / "config.toml"
    path.parent.mkdir(parents=True)
    return path


def test_the_defaults():
    settings = load_settings({})
    expected = {"on_timeout": "pick", "bell": True, "notify": False, "guard": 0.6, "mouse": True}
    expected |= {"transcript": True, "theme": "auto", "ascii": False, "via": "auto", "warnings": []}
    assert {name: getattr(settings, name) for name in expected} == expected
    assert not settings.launcher


@pytest.mark.parametrize("best", range(6))
def test_each_source_beats_those_after_it(best, config, monkeypatch):
    flag, ours, other, file, asked = (at >= best for at in range(5))
    if ours:
        monkeypatch.setenv("ASKTUI_TIMEOUT", "4")
    if other:
        monkeypatch.setenv("PI_ASK_TIMEOUT_SECONDS", "3")
    if file:
        config.write_text("timeout = 2")
    request = understand({**TEA, "timeoutSeconds": 1 if asked else None}).request
    assert load_settings({"timeout": 5} if flag else {}).timeout_for(request) == 5 - best


def test_a_person_who_sets_no_timeout_is_never_timed_out_by_a_model(config):
    config.write_text("timeout = 0")
    assert load_settings({}).timeout_for(understand({**TEA, "timeoutSeconds": 9}).request) == 0


@pytest.mark.parametrize(
    ("variables", "name", "value"),
    [
        ("ASKTUI_ON_TIMEOUT=FAIL", "on_timeout", "fail"),
        ("ASKTUI_GUARD=0.25", "guard", 0.25),
        ("ASKTUI_GUARD=", "guard", 0.6),
        ("ASKTUI_MOUSE=off", "mouse", False),
        ("ASKTUI_TRANSCRIPT=False", "transcript", False),
        ("ASKTUI_VIA=inbox", "via", "inbox"),
        ("ASKTUI_LAUNCHER='my term' -e", "launcher", ["my term", "-e"]),
        ('ASKTUI_LAUNCHER=["xterm", "-e"]', "launcher", ["xterm", "-e"]),
        ("PI_ASK_NOTIFY=1", "notify", True),
        ("PI_OMK_ASK_NOTIFY=0", "bell", False),
        ("PI_OMK_ASK_NOTIFY=0;ASKTUI_BELL=1", "bell", True),
        ("NO_COLOR=1", "theme", "none"),
        ("NO_COLOR=", "theme", "auto"),
        ("NO_COLOR=1;ASKTUI_THEME=dark", "theme", "dark"),
        ("LANG=C", "ascii", True),
        ("LANG=de_DE.ISO-8859-1", "ascii", True),
        ("LANG=C;LC_ALL=en_GB.utf8", "ascii", False),
        ("LC_ALL=POSIX;ASKTUI_ASCII=no", "ascii", False),
    ],
)
def test_variables(variables, name, value, monkeypatch):
    for assignment in variables.split(";"):
        monkeypatch.setenv(*assignment.split("=", 1))
    settings = load_settings({})
    assert (getattr(settings, name), settings.warnings) == (value, [])


def test_without_xdg_the_config_is_under_home(tmp_path, monkeypatch):
    monkeypatch.delenv("XDG_CONFIG_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / ".config" / "asktui").mkdir(parents=True)
    (tmp_path / ".config" / "asktui" / "config.toml").write_text("bell = false")
    assert load_settings({}).bell is False


@pytest.mark.parametrize(("line", "name"), [("", "keymap.toml"), ('keymap = "mine.toml"', "mine.toml")])
def test_the_keymap_is_found_beside_the_config(config, line, name):
    config.write_text(line)
    config.with_name(name).write_text('[dialog]\nnote = "m"')
    assert load_settings({}).keymap.bound("dialog")["m"].name == "note"


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_config_reads_the_same_however_it_was_saved(config, way):
    config.write_bytes(SAVED_AS[way]('# Réglages\ntimeout = 2.5\non_timeout = "fail"\nbell = false\n'))
    settings = load_settings({})
    assert (settings.timeout, settings.on_timeout, settings.bell, settings.warnings) == (
        2.5,
        "fail",
        False,
        [],
    )


@pytest.mark.parametrize("line", ['ON_TIMEOUT = "Fail"', 'onTimeout = "fail"', "On-Timeout = 'fail'"])
def test_names_may_be_in_any_case(config, line):
    config.write_text(line)
    assert load_settings({}).on_timeout == "fail"


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("gaurd = 1", '"guard"'),
        ("guard = -1", "from 0 up"),
        ("guard = nan", "from 0 up"),
        ("guard = true", "from 0 up"),
        ('theme = "drak"', '"dark"'),
        ('bell = "loud"', "false"),
        ("launcher = 3", '["xterm", "-e"]'),
        ("[settings]", "no section"),
    ],
)
def test_a_faulty_line_is_named_and_the_rest_still_applies(config, line, cure):
    config.write_text(f"mouse = false\n{line}\n")
    settings = load_settings({})
    (warning,) = settings.warnings
    assert "config.toml, line 2" in warning
    assert cure in warning
    assert (settings.mouse, settings.guard, settings.theme, settings.bell) == (False, 0.6, "auto", True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("theme = “dark”".encode(), "curly quote"),
        (b"theme = dark", "quotes"),
        (b"bell = False", "lower case"),
        (b"theme: dark", "name = value"),
        (b"mouse = true", "twice"),
        ("# Réglages".encode("cp1252"), "UTF-8"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_line_and_the_cause(config, line, cause):
    config.write_bytes(b"mouse = false\n" + line + b"\nguard = 1\n")
    (warning,) = load_settings({}).warnings
    assert "line 2" in warning
    assert cause in warning


def test_a_setting_given_in_two_cases_is_a_fault(config):
    config.write_text("mouse = false\nMOUSE = true")
    assert ["twice" in warning for warning in load_settings({}).warnings] == [True]


def test_a_pipe_or_a_folder_in_the_config_s_place_blocks_nobody(config):
    os.mkfifo(config)
    config.with_name("keymap.toml").mkdir()
    assert ["keymap.toml" in warning for warning in load_settings({}).warnings] == [True]


@pytest.mark.parametrize("name", [name for name, setting in SETTINGS.items() if setting.kind != "path"])
def test_a_faulty_variable_warns_and_leaves_the_default_or_the_safer_value(name, monkeypatch):
    default = getattr(load_settings({}), name)
    monkeypatch.setenv(f"ASKTUI_{name.upper()}", "[nonsense")
    settings = load_settings({})
    safer = {"on_timeout": "fail", "history": False, "secret_files": True}
    assert getattr(settings, name) == safer.get(name, default)
    assert [f"ASKTUI_{name.upper()}" in warning for warning in settings.warnings] == [True]


def test_a_fault_shows_on_screen_and_in_the_result(tmp_path):
    replay = play(TEA, size="200x24", keymap=tmp_path / "gone.toml")
    assert "no such file" in replay.screen.replace(" │\n│ ", " ")
    assert "gone.toml" in replay.press("1").result.warnings[0]


@pytest.mark.parametrize(
    ("values", "error"),
    [({"timout": 1}, TypeError), ({"timeout": -1}, ValueError), ({"via": "post"}, ValueError)],
)
def test_a_caller_s_bad_setting_raises(values, error):
    with pytest.raises(error, match=next(iter(values))):
        check_settings(values)


def test_a_bad_flag_exits_2():
    assert run("replay", '["?"]', "--keys", "enter", "--on-timeout", "never").returncode == 2
