"""`ASKTUI_SCRIPT`, and the fixture that sets it up."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pyte
import pytest

import asktui
from asktui._agents.setup.variables import forwarded_variables
from asktui._model.call import Call
from asktui._model.request.parse import understand
from asktui._routes.calls import OpenCall
from asktui._system.config.loading import load_settings
from tests.unit.support import CUP, NAME, PIN, TEA, play, run

# The real one would replace pytest's signal handlers.
NO_SIGNALS = SimpleNamespace(blocking=lambda work: work())


def ask(request=TEA):
    call = Call(understand(request).request, load_settings({}))
    return OpenCall.begin(call, NO_SIGNALS).poll()


@pytest.fixture
def script(tmp_path, monkeypatch):
    for name in ("script", "frames", "cast"):
        monkeypatch.setenv(f"ASKTUI_{name.upper()}", str(tmp_path / name))
    return tmp_path / "script"


def test_the_command_python_and_the_hook_take_a_line_each(script):
    script.write_text("2\n3\n1\n")
    assert json.loads(run(json.dumps(TEA)).stdout) == play(TEA, "2").result.to_dict()
    assert asktui.ask(TEA) == play(TEA, "3").result
    event = {"tool_name": "AskUserQuestion", "tool_input": {"questions": [TEA]}}
    reply = json.loads(run("hook", "claude", stdin=json.dumps(event).encode()).stdout)
    assert reply["hookSpecificOutput"]["updatedInput"]["answers"] == {"Which tea?": "Assam"}
    result = ask()
    assert (result.status, result.replayed) == ("error", True)
    assert "no line left for call 4" in result.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_script_is_read_as_an_editor_saved_it(script, encoding):
    script.write_bytes("type:é enter\r\n\r\n  \r\nexpect:Coffee".encode(encoding))
    assert ask(NAME).answers[0].custom == ["é"]
    result = ask()
    assert result.status == "invalid"
    assert f'{script}, line 4: word 1 of the script: "Coffee"' in result.text


@pytest.mark.parametrize("how", ["delete", "rewrite"])
def test_a_run_starts_again_with_its_recordings(script, tmp_path, how):
    script.write_text("1\n2\n")
    first = ask(), (tmp_path / "frames").read_text(), (tmp_path / "cast").read_text()
    assert ask().text == "User selected: Mint"
    if how == "delete":
        (tmp_path / "script.played").unlink()
    else:
        script.write_text("1\n2\n")
    assert (ask(), (tmp_path / "frames").read_text(), (tmp_path / "cast").read_text()) == first


def test_calls_that_race_get_a_line_each_and_are_recorded_in_order(script, tmp_path):
    names = [f"name{number}" for number in range(8)]
    script.write_text("".join(f"type:{name} enter\n" for name in names))
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda at: (ask if at % 2 else asktui.ask)(NAME), range(8)))
    assert sorted(result.answers[0].custom[0] for result in results) == names
    assert re.findall(r"## type:(\w+)", (tmp_path / "frames").read_text()) == names


def test_one_cast_plays_every_call(script, tmp_path):
    script.write_text("resize:40x12 wait:9 1\nwait:0\ndown\n")
    ask(), ask(NAME), ask(CUP)
    header, *events = map(json.loads, (tmp_path / "cast").read_text().splitlines())
    times = [time for time, _, _ in events]
    assert times == sorted(times)
    terminal = pyte.Screen(header["width"], header["height"])
    for _, kind, data in events:
        if kind == "r":
            terminal.resize(*map(int, reversed(data.split("x"))))
        else:
            pyte.Stream(terminal).feed(data)
    shown = "\n".join(line.rstrip() for line in terminal.display)
    assert shown.rstrip() == play(CUP, "down", "100x30").screen.rstrip()


def test_a_secret_is_in_the_result_and_in_no_file_but_the_script(script, tmp_path):
    script.write_text("paste:hunter2 enter\npaste:hunter2 expect:Coffee\n")
    assert ask(PIN).answers[0].custom == ["hunter2"]
    assert ask(PIN).status == "invalid"
    holds = {path.name: "hunter2" in path.read_text() for path in tmp_path.rglob("*") if path.is_file()}
    assert holds == {"script": True, "script.played": False, "frames": False, "cast": False}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda folder: (folder / "script").unlink(), "script cannot be read: no such file"),
        (lambda folder: (folder / "script").write_bytes(b"1\ntype:\xe9\n"), "line 2: byte 0xE9"),
        (lambda folder: (folder / "script.played").mkdir(), "script.played cannot be written"),
        (lambda folder: (folder / "cast").mkdir(), "cast cannot be written"),
    ],
)
def test_a_file_that_cannot_be_used_is_an_error_that_names_it(script, tmp_path, spoil, cause):
    script.write_text("1\n")
    spoil(tmp_path)
    result = ask()
    assert result.status == "error"
    assert cause in result.text


@pytest.mark.parametrize(
    ("line", "status", "remark"),
    [("down", "dismissed", "left the dialog open"), ("1 1", "answered", "word 2")],
)
def test_a_line_that_is_too_short_or_too_long_is_warned_of(script, line, status, remark):
    script.write_text(line)
    result = ask()
    assert result.status == status
    assert remark in result.warnings[0]


def test_doctor_warns_and_the_person_s_own_commands_take_no_line(script):
    script.write_text("1\n")
    assert b"warning   ASKTUI_SCRIPT is set" in run("doctor", "--via", "stdio").stdout
    run("configure", "--via", "stdio")
    assert ask().text == "User selected: Assam"


def test_set_up_forwards_none_of_the_variables(scripted_person):
    assert not scripted_person().env.keys() & set(forwarded_variables())


def test_the_fixture_gives_the_requests_and_ignores_the_person_s_settings(scripted_person, monkeypatch):
    monkeypatch.setenv("ASKTUI_TIMEOUT", "1")
    review = {"document": {"name": "plan.md", "text": "# Plan"}}
    person = scripted_person("wait:9 2", "wait:9", "expect:Plan")
    assert ask().text == "User selected: Mint"
    assert asktui.ask(CUP, timeout=2).timed_out
    ask(review)
    assert person.requests == [understand(each).request for each in (TEA, CUP, review)]
    assert json.loads(person.cast.partition("\n")[0])["version"] == 2


@pytest.mark.parametrize("line", ["", "1\n2", "entr", ["1"]])
def test_the_fixture_refuses_a_bad_script_at_once(scripted_person, line):
    with pytest.raises((ValueError, TypeError), match="script 2"):
        scripted_person("1", line)


FAILING = """
import asktui, pytest

@pytest.mark.parametrize("lines", [["1"], ["1", "2"], ["expect:Coffee 1"], []])
def test_careless(scripted_person, lines):
    scripted_person(*lines)
    asktui.ask({"question": "Tea?", "options": ["Yes", "No"]})

def test_careful(scripted_person):
    scripted_person("expect:Cocoa 1")
    if not asktui.ask("{question: 'Tea?'}").answers:
        pytest.fail("no answer", pytrace=False)
"""


def test_the_fixture_fails_a_test_that_strays_from_its_scripts(tmp_path):
    (tmp_path / "test_agent.py").write_text(FAILING)
    done = subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True, text=True)
    assert " 4 failed, 1 passed in " in done.stdout
    for cause in ("script 2 is left over", '"Coffee" was expected', "no line left", '"Cocoa" was expected'):
        assert cause in done.stdout
