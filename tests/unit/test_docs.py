"""The manual's examples run, and its links lead somewhere."""

import json
import os
import re
import shlex
import subprocess
import sys

import jsonschema
import pytest

from asktui._model.request.fields import json_schema
from asktui._model.request.parse import understand
from asktui._system.config.loading import load_settings
from asktui.testing import Replay
from tests.unit.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language, holding=""):
    found = [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text("utf-8")))
        if holding in block
    ]
    assert found, f"the manual has no {language} example with {holding!r}"
    return found


@pytest.mark.parametrize("text", examples("json"))
def test_a_request_fits_the_schema_and_opens_with_no_warning(text):
    jsonschema.validate(json.loads(text), json_schema())
    assert understand(text).warnings == []
    assert json.loads(text)["questions"][0]["question"] in Replay(text).screen


@pytest.mark.parametrize("text", examples("toml"))
def test_a_keymap_or_config_takes_effect_with_no_fault(text, tmp_path):
    folder = tmp_path / "config" / "asktui"
    folder.mkdir(parents=True)
    is_keymap = "[dialog]" in text
    (folder / ("keymap.toml" if is_keymap else "config.toml")).write_text(text)
    settings = load_settings({})
    assert settings.warnings == []
    assert (
        settings.keymap.own
        if is_keymap
        else {*settings.given, *settings.colors} & set(re.findall(r"(?m)^\w+", text))
    )


@pytest.mark.parametrize("text", examples("sh", "Ship it?"))
def test_a_command_line_that_asks_can_be_answered(text, tmp_path):
    commands = [shlex.split(line, comments=True) for line in text.replace("\\\n", "").splitlines()]
    asking = [words[1:] for words in commands if words[1] in ("-q", "replay") or words[1].startswith("{")]
    assert asking
    for words in asking:
        replay = words if words[0] == "replay" else ["replay", *words, "--keys", "enter"]
        done = subprocess.run([sys.executable, "-m", "asktui", *replay], cwd=tmp_path, capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("text", examples("python", "asktui.ask(request"))
def test_the_python_example_prints_the_pick(text, monkeypatch):
    monkeypatch.setenv("ASKTUI_VIA", "stdio")
    done = subprocess.run([sys.executable, "-c", text], input='{"row": 1}\n', capture_output=True, text=True)
    assert done.stdout.splitlines()[-1] == "['later']"


@pytest.mark.parametrize("text", examples("python", "assert_storyboard"))
def test_the_pytest_example_passes_once_its_storyboard_is_written(text, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)
    (tmp_path / "test_example.py").write_text(text)

    def status(*flags):
        return subprocess.run(
            [sys.executable, "-m", "pytest", *flags], cwd=tmp_path, capture_output=True
        ).returncode

    assert [status(), status("--update-storyboards"), status()] == [1, 0, 0]
    (storyboard,) = (tmp_path / "storyboards").iterdir()
    calls = re.findall(r"(?m)^# call (\d)", storyboard.read_text("utf-8"))
    assert calls == (["1", "2", "3"] if "scripted_person" in text else [])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_to_files_and_headings(page):
    links = re.findall(r'(?:\]\(|src=")([^)"\s]+)', re.sub(r"(?s)```.*?```", "", page.read_text("utf-8")))
    assert links
    for path, _, anchor in (link.partition("#") for link in links):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
