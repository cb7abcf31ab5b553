"""A picture that is dropped on a field, or taken from the clipboard."""

import os
import shutil
import stat
import struct
import sys
import time
from base64 import b64decode
from pathlib import Path

import pytest

from asktui._doors.mcp.images import reply_with_images
from asktui._frontends.attach import attach
from asktui._frontends.presentation import result_of
from asktui._model.answers.manners import FORM
from asktui._model.keys import Key, Paste
from asktui._model.picture import MOST_BYTES
from asktui._model.result.result import Attachment, from_dict
from asktui._system.store.drafts import Draft
from asktui._system.store.pictures import sweep_pictures
from tests.unit.support import NAME, PIN, TEA, Live, png

PLAN = {"document": {"name": "plan.md", "text": "one\ntwo\n"}}
CTRL_V = Key("ctrl+v")
GIF = b"GIF89a\x02\x00\x02\x00" + bytes(30) + b";"
JPEG = b"\xff\xd8\xff\xc0\x00\x11\x08\x00\x02\x00\x02\x03" + bytes(30) + b"\xff\xdascan\xff\xd9"
WEBP = b"RIFF\x2a\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00" + bytes(30)


class Attaching(Live):
    def __init__(self, request=NAME, *, guard=0, **options):
        self.state_dir = os.environ["ASKTUI_STATE_DIR"]
        super().__init__(request, guard=guard, state_dir=self.state_dir, **options)

    def send(self, *events):
        super().send(*events)
        while self.effects:
            attach(self.dialog, self.effects.pop(), self.state_dir)
        return self

    def drop(self, text):
        return self.send(Paste(str(text)))

    @property
    def text(self):
        return self.dialog.editor.text

    @property
    def notice(self):
        return " ".join(self.dialog.notices)

    @property
    def result(self):
        return result_of(self.call, self.ending)

    @property
    def pictures(self):
        return [Path(each.path).read_bytes() for each in self.result.attachments]


@pytest.fixture
def shot(tmp_path):
    path = tmp_path / "my shot.png"
    path.write_bytes(png())
    return path


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Makes the only programs that there are."""
    folder = tmp_path / "bin"
    folder.mkdir()
    path = os.environ["PATH"]
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setattr(sys, "platform", "linux")
    for display in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(display, raising=False)

    def make(name, body):
        (folder / name).write_text(f"#!/bin/sh\nPATH='{path}'\n{body}\n")
        (folder / name).chmod(0o755)

    return make


@pytest.mark.parametrize(
    "spelling",
    [
        "{}/my shot.png",
        "{}/my\\ shot.png ",
        "'{}/my shot.png' ",
        '"{}/my shot.png"',
        "file://{}/my%20shot.png\r\n",
        "file://laptop{}/my%20shot.png",
        "file:{}/my%20shot.png",
        "~/my\\ shot.png",
    ],
)
def test_every_spelling(shot, spelling, monkeypatch):
    monkeypatch.setenv("HOME", str(shot.parent))
    live = Attaching().drop("like").drop(spelling.format(shot.parent))
    assert "like[picture:my-shot-" in live.screen
    result = live.drop("this").press("enter").result
    (attachment,) = result.attachments
    assert result.answers[0].custom == [f"like {attachment.path} this"]
    assert attachment.path in result.text
    assert (live.pictures, attachment.mime_type) == ([png()], "image/png")
    assert stat.S_IMODE(os.stat(attachment.path).st_mode) == 0o600
    assert from_dict(result.to_dict()) == result


@pytest.mark.parametrize(
    ("name", "spelling"),
    [
        ("it's.png", "'{}/it'\\''s.png'"),
        ("it's.png", "{}/it's.png"),
        ("Shot at 1\u202fPM.png", "{}/Shot\\ at\\ 1\u202fPM.png"),
        ("写真 (1)", "{}/写真\\ \\(1\\)"),
        ("100%41#?.png", "file://{}/100%2541%23%3F.png"),
        ("....", "{}/...."),
    ],
)
def test_odd_names(tmp_path, name, spelling):
    (tmp_path / name).write_bytes(png())
    assert Attaching().drop(spelling.format(tmp_path)).press("enter").pictures == [png()]


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (GIF, "image/gif"),
        (JPEG, "image/jpeg"),
        (WEBP, "image/webp"),
        (JPEG + b"a film follows", "image/jpeg"),
        (png() + b"more", "image/png"),
    ],
)
def test_its_type_goes_by_what_it_holds(shot, data, kind):
    shot.write_bytes(data)
    assert [each.mime_type for each in Attaching().drop(shot).press("enter").result.attachments] == [kind]


def test_several_at_once_with_a_file_that_is_none(shot, tmp_path):
    (tmp_path / "b.png").write_bytes(png(2))
    (tmp_path / "c.txt").write_text("words")
    live = Attaching().drop(f"'{shot}' {tmp_path}/c.txt {tmp_path}/b.png")
    assert "c.txt is not a PNG" in live.notice
    assert live.press("enter").pictures == [png(), png(2)]
    assert f"{tmp_path}/c.txt" in live.result.text


@pytest.mark.parametrize(
    ("request_", "opening", "ending"),
    [
        (TEA, "o", "enter"),
        (TEA, "n", "escape 1"),
        (TEA, "ctrl+e", "enter"),
        (PLAN, "c", "enter q 1"),
        (TEA, "n", "ctrl+x e enter"),
    ],
    ids=["other", "note", "question", "comment", "note before a chat"],
)
def test_every_field(shot, request_, opening, ending):
    live = Attaching(request_).press(opening).drop(shot).press(ending)
    assert live.pictures == [png()]
    assert live.result.attachments[0].path in live.result.text
    assert "[picture:" not in str(live.result.to_dict())


def test_one_that_is_dropped_on_a_list_goes_with_the_stray_line(shot):
    live = Attaching(TEA, guard=0.5).wait(5).drop(shot).wait(5).press("enter").wait(5).press("enter")
    assert live.pictures == [png()]


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("backspace", "a "),
        ("ctrl+w", "a "),
        ("left delete", "a "),
        ("left x end backspace", "a x"),
        ("home alt+f alt+f x left backspace", "a x"),
        ("home right right ctrl+k", "a "),
    ],
)
def test_it_is_one_unit(shot, keys, text):
    live = Attaching().drop("a ").drop(shot).press(keys)
    assert live.text == text
    assert "attachments" not in live.press("enter").result.to_dict()


def test_a_tap_does_not_land_inside_it(shot):
    live = Attaching().drop(shot)
    assert live.click(*live.find("my-shot")).press("backspace").text == ""


def test_undo_gives_the_path_back(shot):
    assert Attaching().drop(shot).press("ctrl+_").text == str(shot)


@pytest.mark.parametrize(
    ("data", "word"),
    [
        (b"words", "not a PNG, JPEG, GIF or WebP picture"),
        (b"", "not a PNG"),
        (png()[:12], "damaged"),
        *((whole[:-3], "damaged") for whole in (png(), GIF, JPEG, WEBP)),
        (JPEG + b"\xff\xdaits thumbnail was whole", "damaged"),
        (png() + bytes(MOST_BYTES), "too large for a model (over 3.75 MiB)"),
        (png()[:16] + struct.pack(">II", 1, 8001) + png()[24:], "too large for a model (over 8,000 pixels"),
        (None, "not on this machine"),
    ],
    ids=[
        "text",
        "empty",
        "damaged",
        "cut png",
        "cut gif",
        "cut jpeg",
        "cut webp",
        "thumbnail",
        "bytes",
        "pixels",
        "missing",
    ],
)
def test_what_is_refused_gets_a_word_and_the_text_stays(shot, data, word):
    if data is None:
        shot.unlink()
    else:
        shot.write_bytes(data)
    live = Attaching().drop("see ").drop(shot)
    assert word in live.notice
    assert live.text == f"see {shot}"


@pytest.mark.parametrize("request_", [NAME, NAME | {"maxLength": 500}], ids=["refused", "takes none"])
def test_paths_that_stay_do_not_run_together(tmp_path, request_):
    first, second = tmp_path / "my doc.pdf", tmp_path / "fake.png"
    first.write_text("words")
    second.write_text("words")
    assert Attaching(request_).drop(first).drop(second).text == f"{first} {second}"
    assert Attaching(request_).drop(tmp_path).drop("/fake.png").text == str(second)


def test_a_state_folder_that_cannot_be_used(shot):
    Path(os.environ["ASKTUI_STATE_DIR"]).write_text("")
    live = Attaching().drop(shot)
    assert ("cannot be copied" in live.notice, live.text) == (True, str(shot))


@pytest.mark.parametrize("text", ["see {}", "{} is wrong", "/clear", "/", "/dev/zero", "/a\0b"])
def test_other_pastes_are_only_text(shot, text):
    live = Attaching().drop(text.format(shot))
    assert (live.text, live.notice) == (text.format(shot), "")


@pytest.mark.parametrize(
    "request_",
    [PIN, NAME | {"pattern": "png$"}, NAME | {"maxLength": 500}],
    ids=["secret", "pattern", "limit"],
)
def test_these_fields_take_none(shot, request_, program):
    program("xclip", f"cat '{shot}'")
    live = Attaching(request_).drop(shot).send(CTRL_V)
    assert (live.text, live.notice) == (str(shot), "This field takes no picture.")
    assert not os.path.exists(f"{live.state_dir}/attachments")


def test_a_form_and_a_script_get_the_path_itself(shot):
    form = {"message": "Logo?", "requestedSchema": {"properties": {"logo": {"type": "string"}}}}
    for live in (Attaching(form, manner=FORM), Attaching(NAME | {"maxLength": 500})):
        assert live.drop(shot).text == str(shot)
        assert live.notice == "This field takes no picture, so its path stays as text."
    script = Attaching()
    script.sheet.marks_answers = False
    assert script.drop(shot).text == str(shot)


def test_a_mark_in_a_secret_or_a_default_attaches_nothing(shot):
    mark = Attaching().drop(shot).text
    for live in (Attaching(PIN).drop(mark), Attaching(NAME | {"default": mark})):
        result = live.press("enter").result
        assert (result.answers[0].custom, result.attachments) == ([mark], ())


@pytest.mark.parametrize(("name", "display"), [("wl-paste", "WAYLAND_DISPLAY"), ("xclip", "DISPLAY")])
@pytest.mark.parametrize("kind", ["image/png", "text/uri-list"])
def test_the_clipboard(shot, program, monkeypatch, name, display, kind):
    monkeypatch.setenv(display, "somewhere")
    gives = f"cat '{shot}'" if kind == "image/png" else f"echo {shot.as_uri()}"
    program(name, f'case "$*" in *{kind}) {gives};; *) exit 1;; esac')
    assert Attaching().send(CTRL_V).press("enter").pictures == [png()]


@pytest.mark.parametrize("holds", ["picture", "file"])
def test_the_clipboard_of_macos(shot, program, monkeypatch, holds):
    monkeypatch.setattr(sys, "platform", "darwin")
    program(
        "osascript", f"echo '«data PNGf{png().hex().upper()}»'" if holds == "picture" else f"echo '{shot}'"
    )
    assert Attaching().send(CTRL_V).press("enter").pictures == [png()]


@pytest.mark.parametrize(
    ("body", "display", "word"),
    [
        (None, "DISPLAY", "without wl-paste or xclip"),
        ("exit 1", "WAYLAND_DISPLAY", "without wl-paste"),
        ("exit 1", "SSH_TTY", "cannot be reached"),
        ("exit 1", "DISPLAY", "holds no picture"),
        ("echo words", "DISPLAY", "is not a PNG"),
    ],
)
def test_a_clipboard_that_gives_none(program, monkeypatch, body, display, word):
    monkeypatch.setenv(display, "somewhere")
    if body:
        program("xclip", body)
    live = Attaching().drop("words").send(CTRL_V)
    assert word in live.notice
    assert live.text == "words"


def age(hours):
    for folder in ("ASKTUI_STATE_DIR", "XDG_STATE_HOME"):
        for path in Path(os.environ[folder]).glob("**/attachments/*"):
            os.utime(path, (time.time() - hours * 3600,) * 2)


def copies(tmp_path):
    sweep_pictures(os.environ["ASKTUI_STATE_DIR"])
    return len(list(tmp_path.glob("**/attachments/*")))


def test_it_outlasts_its_original_a_reboot_and_a_day_in_a_draft(shot, tmp_path):
    live = Attaching(PLAN).press("c").drop(shot)
    Draft(live.sheet, live.state_dir, "/project").save()
    shot.unlink()
    age(100)
    shutil.rmtree(live.state_dir)
    assert copies(tmp_path) == 2
    again = Attaching(PLAN, prepare=lambda sheet: Draft(sheet, live.state_dir, "/project").restore())
    assert again.press("q 1").pictures == [png()]


def test_it_lasts_a_day_from_its_result(shot, tmp_path):
    live = Attaching().drop(shot).press("enter")
    age(30)
    assert live.pictures == [png()]
    assert copies(tmp_path) == 2
    age(23)
    assert copies(tmp_path) == 2
    age(25)
    assert copies(tmp_path) == 0
    assert (live.result.attachments, live.result.answers[0].custom) == ((), [live.sheet.reply.draft])
    assert "no longer kept" in live.result.warnings[0]


def images(reply):
    return [b64decode(part["data"]) for part in reply["content"] if part["type"] == "image"]


@pytest.mark.parametrize(("client", "has_structure"), [("any", True), ("codex-mcp-client", False)])
def test_over_mcp_no_structure_hides_the_image(shot, client, has_structure):
    live = Attaching().drop(shot).press("enter")
    reply = reply_with_images(live.result, client, live.state_dir)
    assert (images(reply), "structuredContent" in reply) == ([png()], has_structure)


def test_the_server_reads_no_file_but_a_copy(shot):
    live = Attaching().drop(shot).press("enter")
    link = Path(live.state_dir, "attachments", "link.png")
    link.symlink_to(shot)
    stored = live.result.replace(attachments=[Attachment(str(path), "image/png") for path in (shot, link)])
    assert images(reply_with_images(stored, "any", live.state_dir)) == []


def test_a_reply_stays_within_what_a_client_reads(shot):
    live = Attaching()
    for side in (1, 2, 3):
        shot.write_bytes(png(side) + bytes(3_000_000))
        live.drop(shot)
    reply = reply_with_images(live.press("enter").result, "any", live.state_dir)
    assert len(images(reply)) == 2
    assert reply["content"][-1]["text"].startswith(f"\n{live.result.attachments[2].path} is not shown")
