"""Copies the pictures that were dropped or are on the clipboard, and puts their marks into the open field."""

from __future__ import annotations

import re
import shlex

from asktui._model.answers.sheet import Refusal
from asktui._model.dropped_paths import readings_of
from asktui._model.picture import NotAttached, checked_name
from asktui._model.picture_marks import mark_of_picture
from asktui._system.picture_sources import is_file, read_clipboard, read_picture
from asktui._system.store import pictures
from asktui._system.store.folder import cause_of
from asktui._ui.dialog.dialog import Attach, Dialog
from asktui._ui.modes.field import TextField
from asktui._ui.modes.pointing import PATH_START

_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".webp")
_LONGEST_PATH = 1024
_STAYS = "so its path stays as text."


def attach(dialog: Dialog, effect: Attach, state_dir: str) -> None:
    if effect.dropped:
        _attach_dropped(dialog, effect, state_dir)
    else:
        _attach_clipboard(dialog, state_dir)


def _attach_dropped(dialog: Dialog, effect: Attach, state_dir: str) -> None:
    """The marks take the place of the text in a step of their own, so that undo gives the paths back."""
    text = effect.dropped
    readings = readings_of(text)
    paths = next((paths for paths in readings if all(map(is_file, paths))), None)
    names_a_picture = bool(readings) and readings[-1][-1].lower().endswith(_ENDINGS)
    if _runs_into_a_path(dialog, text):
        _write(dialog, f" {text}", in_place_of=text)
    if effect.is_refused:
        if names_a_picture:
            _tell(dialog, f"This field takes no picture, {_STAYS}")
        return
    if paths is None:
        if names_a_picture:
            _tell(dialog, f"That picture is not on this machine, {_STAYS}")
        return
    words = []
    for path in paths:
        try:
            words.append(_mark_for_file(path, state_dir))
        except NotAttached as reason:
            words.append(shlex.quote(path))
            _tell(dialog, f"{reason}, {_STAYS}")
    if words != [shlex.quote(path) for path in paths]:
        _write(dialog, " ".join(words), in_place_of=text)


def _runs_into_a_path(dialog: Dialog, dropped: str) -> bool:
    """Whether a file's path ends right where this drop starts. That of a folder may be meant to go on."""
    editor = dialog.editor
    assert editor
    start = editor.cursor - len(dropped)
    before = editor.text[max(0, start - _LONGEST_PATH) : start]
    if not before or before[-1].isspace() or dropped[0].isspace():
        return False
    for path_start in re.finditer(PATH_START, before):
        if any(all(map(is_file, paths)) for paths in readings_of(before[path_start.start() :])):
            return True
    return False


def _attach_clipboard(dialog: Dialog, state_dir: str) -> None:
    try:
        held = read_clipboard()
        if isinstance(held, bytes):
            _write(dialog, _mark_for("pasted", held, "What the clipboard holds", state_dir))
            return
        for paths in readings_of(held):
            if all(map(is_file, paths)):
                _write(dialog, " ".join([_mark_for_file(path, state_dir) for path in paths]))
                return
        raise NotAttached("The clipboard holds no picture")
    except NotAttached as reason:
        _tell(dialog, f"{reason}. You can drop a picture's file here, or paste its path.")


def _mark_for_file(path: str, state_dir: str) -> str:
    _, _, name = path.rpartition("/")
    try:
        data = read_picture(path)
    except OSError as error:
        raise NotAttached(f"{name} cannot be read ({cause_of(error)})") from None
    return _mark_for(name, data, name, state_dir)


def _mark_for(original: str, data: bytes, subject: str, state_dir: str) -> str:
    name = checked_name(original, data, subject)
    try:
        pictures.keep(state_dir, name, data)
    except OSError as error:
        raise NotAttached(f"{subject} cannot be copied to {state_dir} ({cause_of(error)})") from None
    return mark_of_picture(name)


def _write(dialog: Dialog, text: str, in_place_of: str = "") -> None:
    field = dialog.stack[-1]
    assert isinstance(field, TextField)
    blanks = in_place_of[: len(in_place_of) - len(in_place_of.lstrip())]
    field.editor.replace_from(field.editor.cursor - len(in_place_of), blanks + text)
    try:
        field.edited()
    except Refusal as refusal:
        _tell(dialog, str(refusal))


def _tell(dialog: Dialog, notice: str) -> None:
    dialog.notices = (*dialog.notices, notice)
