"""`asktui replay` and `asktui.testing`."""

import json
import shlex
from concurrent.futures import ThreadPoolExecutor

import pyte
import pytest

from asktui import InvalidRequest
from asktui.testing import Replay
from tests.unit.support import CUP, EXTRAS, NAME, PIN, ROOT, TEA, given, picked, play, run, sample, typed


def test_methods_and_a_script_are_the_same_steps():
    by_methods = (
        Replay([NAME, TEA], timeout=9)
        .type("a b")
        .paste("c")
        .press("Return")
        .resize("40x12")
        .wait(2)
        .click("Mint")
    )
    by_script = play(
        [NAME, TEA], "type:'a b' paste:c enter resize:40x12 wait:2 click:Mint", "100x30", timeout=9
    )
    assert (by_methods.storyboard, by_methods.cast) == (by_script.storyboard, by_script.cast)
    assert given(by_methods) == [typed("a bc"), picked("Mint")]
    assert by_methods.result.replayed


def test_a_colon_is_a_key_and_may_stand_in_text():
    assert given(play(NAME, "type:a:b : enter")) == [typed("a:b:")]


def test_a_replay_ignores_the_person_s_settings_and_leaves_no_draft(monkeypatch, tmp_path):
    monkeypatch.setenv("ASKTUI_TIMEOUT", "1")
    monkeypatch.setenv("LANG", "C")
    assert "☑" in play(EXTRAS, "1 wait:9").screen
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("down entr", 'word 2.*"enter"'),
        ("typ:a", '"type"'),
        ("wait:soon", "seconds"),
        ("wait:-1", "seconds"),
        ("resize:80", "size"),
        ("resize:99999x9", "size"),
        ("click:", "text to click"),
        ("click:Coffee", "(?s)Coffee.*Which tea"),
        ("expect:", "text to look for"),
        ("expect:Mint expect:Coffee", "(?s)Coffee.*Which tea"),
        ("wheel:left", "wheel:up or wheel:down"),
        ("type:'a", "quotation"),
        ("1 1", "has ended"),
    ],
)
def test_a_bad_step_is_a_clear_error(script, message):
    with pytest.raises(ValueError, match=message):
        play(TEA, script)


def test_an_expectation_that_is_met_leaves_no_trace():
    checked, plain = play(TEA, "expect:Mint down"), play(TEA, "down")
    assert (checked.storyboard, checked.cast) == (plain.storyboard, plain.cast)


def test_an_expectation_after_the_end_is_not_passed_over():
    done = run("replay", json.dumps(TEA), "--keys", "1 down expect:Mint")
    assert done.returncode == 2
    assert b'word 3 of the script: "Mint" was expected, but the dialog had ended' in done.stderr


ROWS = [f"row {number:02}" for number in range(60)]


@pytest.mark.parametrize(
    "request_",
    [
        {"question": "Which?", "options": ROWS},
        {"question": "Which?", "options": [{"label": "A", "preview": "\n\n".join(ROWS)}, "B"]},
        {"document": {"name": "rows.txt", "text": "\n".join(ROWS)}},
    ],
    ids=["list", "preview", "reader"],
)
def test_the_wheel_scrolls_and_comes_back(request_):
    replay = play(request_, "expect:'row 01'" + " wheel:down" * 12)
    assert "row 01" not in replay.screen
    assert "row 01" in replay.play("wheel:up " * 12).screen


def test_a_replay_draws_the_same_off_the_main_thread():
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(play, sample("preview")).result().cast == play(sample("preview")).cast


def test_a_bad_request_raises():
    with pytest.raises(InvalidRequest):
        Replay({})


@pytest.mark.parametrize("script", ["z q z q", "type:zq", "paste:zq", "resize:9x3 type:zq", "Z Q shift+z"])
def test_no_caption_gives_a_secret_away(script):
    captions = [line for line in play(PIN, script).storyboard.split("\n") if line.startswith("## ")]
    assert not set("zq") & set("".join(captions).replace("resize", "").lower())


def test_the_cast_is_asciicast_2_with_no_timestamp():
    header, *events = map(
        json.loads, play([TEA, CUP], "1 resize:40x12 wait:600", timeout=600).cast.splitlines()
    )
    assert (header["version"], header["width"], header["height"]) == (2, 80, 24)
    assert "timestamp" not in header
    times, kinds, data = zip(*events, strict=True)
    assert list(times) == sorted(times)
    assert times[-1] >= 600
    assert [text for kind, text in zip(kinds, data, strict=True) if kind != "o"] == ["40x12"]


@pytest.mark.parametrize(
    ("request_", "script"),
    [
        (sample("preview"), "down resize:40x12 pagedown resize:120x30 up ? q ctrl+o q"),
        (sample("three"), "n type:'茶碗 é' escape 1 o paste:'a\tb\nc' enter space tab escape q resize:20x4"),
    ],
    ids=["previews", "answers"],
)
def test_a_terminal_that_plays_the_cast_shows_each_screen(request_, script):
    replay, terminal, played = Replay(request_), pyte.Screen(100, 30), 1
    stream = pyte.Stream(terminal)
    for word in shlex.split(script):
        lines = replay.play(shlex.quote(word)).cast.splitlines()
        for _, kind, data in map(json.loads, lines[played:]):
            if kind == "r":
                terminal.resize(*map(int, reversed(data.split("x"))))
            else:
                stream.feed(data)
        played = len(lines)
        assert "\n".join(line.rstrip() for line in terminal.display) == replay.screen, word
        cursor = terminal.cursor
        assert replay.cursor == (cursor.x, cursor.y) or (replay.cursor is None and cursor.hidden), word
        on_marker = terminal.display[cursor.y][cursor.x :].startswith("❯")
        assert cursor.hidden == (on_marker or replay.cursor is None), word


def test_a_key_repaints_only_the_rows_that_changed():
    replay = play(TEA)
    before = replay.cast
    assert replay.press("f9").cast == before
    painted = replay.press("down").cast.removeprefix(before)
    assert [word in painted for word in ("Assam", "Mint", "Oolong", "Which")] == [True, True, False, False]


def test_the_command_gives_the_same_bytes_every_time(tmp_path, monkeypatch):
    def record(seed):
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        cast, frames = tmp_path / f"{seed}.cast", tmp_path / f"{seed}.txt"
        request = ROOT / "tests" / "samples" / "preview.json"
        done = run(
            "replay", request, "--keys", "down wait:3", "--timeout", 3, "--cast", cast, "--frames", frames
        )
        return done.stdout, cast.read_bytes(), frames.read_bytes()

    first = record("1")
    assert first == record("2")
    assert json.loads(first[0])["timedOut"]


def test_a_script_that_leaves_the_dialog_open_is_dismissed_with_its_screen():
    done = run("replay", json.dumps(TEA), "--keys", "down", "--size", "40x12")
    assert (done.returncode, json.loads(done.stdout)["status"]) == (143, "dismissed")
    assert done.stderr.decode().rstrip() == play(TEA, "down", "40x12").screen


def test_a_storyboard_that_differs_fails_until_it_is_updated(
    assert_storyboard, tmp_path, request, monkeypatch
):
    path, option = tmp_path / "tea.txt", request.config.option
    path.write_text(play(TEA).storyboard, encoding="utf-8")
    monkeypatch.setattr(option, "update_storyboards", False)
    with pytest.raises(pytest.fail.Exception, match=r"(?s)--update-storyboards.*\+## down"):
        assert_storyboard(play(TEA, "down"), path)
    monkeypatch.setattr(option, "update_storyboards", True)
    assert_storyboard(play(TEA, "down"), path)
    assert path.read_text(encoding="utf-8") == play(TEA, "down").storyboard
