"""Tells a sentence from a series of commands. With no guard, every key is a command."""

from __future__ import annotations

from collections.abc import Callable

from asktui._model.keys import Key, Paste
from asktui._model.text import unix_lines
from asktui._ui.dialog.dialog import Again, Dialog, Effect, Mode
from asktui._ui.modes.overlays import Guarded
from asktui._ui.modes.pausing import CLOSE, IDLE_ACTIONS, Pausing, RecentKeys
from asktui._ui.modes.stray import StrayLine
from asktui.keybindings import Action, InList

_OPENS_FIELD = (InList.other, InList.note, InList.filter, InList.explain)
_FORGOTTEN = 3  # Seconds after which the person may not know that a sequence is half typed.


class Intent:
    def __init__(self, dialog: Dialog) -> None:
        self._dialog, self._bound = dialog, dialog.keymap.bound("dialog")
        self._recent: RecentKeys | None = None

    @property
    def is_watching(self) -> bool:
        return self._recent is not None

    def prolong(self, now: float) -> None:
        """A key began a sequence, and may yet turn out to be the next letter."""
        if self._recent and now - self._recent.last_at < CLOSE:
            self._recent.last_at = now

    def weigh(
        self, event: object, action: Action | None, now: float, act: Callable[[], Effect | None]
    ) -> Effect | None:
        """Lets the event act, unless it is stray typing."""
        dialog, recent, self._recent = self._dialog, self._recent, None
        late = self._late_end_of_sequence(event, now)
        text = late or (event.text if isinstance(event, Key | Paste) else "")
        top = dialog.stack[-1]
        if not (text and dialog.guard.seconds) or top.message:
            return act()
        if isinstance(top, StrayLine):
            after_pause = not dialog.guard.holds(now) and now - dialog.last_input_at >= CLOSE
            if after_pause and isinstance(event, Key) and top.give_way(text):
                return Again()
            return act()
        # A key that was read late still came in time, if the pause that it would end has not ended yet.
        if recent and now - recent.last_at >= CLOSE and not isinstance(top, Pausing):
            recent = None
        if self._is_stray(event, action, close=recent is not None):
            self._open_stray_line(unix_lines(text), recent)
            return None
        if (top.editor and not late) or isinstance(event, Paste):
            return act()
        self._recent = recent = recent or RecentKeys(dialog)
        recent.text, recent.last_at = recent.text + text, now
        effect = act()
        if dialog.sheet.ending:
            Pausing(dialog, recent).open()
        elif action in _OPENS_FIELD and dialog.stack[-1] is top:  # There is no such field here.
            self._recent = None
            self._open_stray_line("", recent)
        return effect

    def _late_end_of_sequence(self, event: object, now: float) -> str:
        """What its last key types, as that may be the first letter of a sentence."""
        dialog = self._dialog
        if not (isinstance(event, Key) and dialog.half_typed and now - dialog.last_input_at > _FORGOTTEN):
            return ""
        return event.text or Key(event.name.rpartition(" ")[2]).text

    def _is_stray(self, event: object, action: Action | None, *, close: bool) -> bool:
        dialog, top = self._dialog, self._dialog.stack[-1]
        if isinstance(dialog.gate, Guarded):
            return True
        if top.editor:
            return close and self._was_opened_by_a_word(top, event)
        if not isinstance(event, Key):
            return True
        if isinstance(top, Pausing):
            return self._bound.get(event.name) not in IDLE_ACTIONS
        return (top.takes_commands and action is None) or (close and action in _OPENS_FIELD)

    def _was_opened_by_a_word(self, field: Mode, event: object) -> bool:
        """The last key opened this field, and this one came close behind it, as the `k` of `ok` does."""
        if not field.in_use:  # By picking, as the 1 of `1 retry` may.
            return True
        if field.editor and field.editor.secret:  # Nobody could see the key's own letter, to take it out.
            return False
        if self._on_secret():
            return True
        # A reader that is in use has the person's attention, and nothing typed there ends the dialog.
        return isinstance(event, Key) and not self._dialog.reading

    def _open_stray_line(self, text: str, recent: RecentKeys | None) -> None:
        dialog, secret = self._dialog, self._on_secret()
        if recent:
            text = recent.text + text
            recent.undo()
        StrayLine(dialog, text, secret=secret or self._on_secret()).open()

    def _on_secret(self) -> bool:
        return not self._dialog.sheet.reviewing and self._dialog.sheet.question.secret
