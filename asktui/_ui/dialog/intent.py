"""Tells a sentence from a series of commands. With no guard, every key is a command.

A dialog can open while the person is writing to the agent, and in a list most letters and digits are
commands. One key does not show which was meant, and to wait for the next would make every command slow. So a
printable key acts at once, and `RecentKeys` remembers how the dialog stood. If a key that makes no sense as a
command follows within `CLOSE` seconds, they are all undone, and their text goes to the stray line.

Someone types `2 more` at a lone question:

    2       Picks the second option. That would end the dialog, so `Pausing` holds the ending back.
    space   Says nothing either way, and the wait starts again.
    m       Nobody gives a command after a final pick. The pick is undone, and the stray line holds `2 m`.
    ore     Ordinary typing, in the stray line.

Had nothing followed the `2`, the pause would have run out and the pick been sent.
"""

from __future__ import annotations

from collections.abc import Callable

from asktui._model.answers.rows import OtherRow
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
        self._dialog = dialog
        self._bound = dialog.keymap.bound("dialog")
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
        dialog = self._dialog
        top = dialog.stack[-1]
        recent = self._take_recent(now)
        late_letter = self._late_end_of_sequence(event, now)
        text = late_letter or _text_of(event)
        if not text or not dialog.guard.seconds or top.message:
            return act()

        if isinstance(top, StrayLine):
            if isinstance(event, Key) and self._follows_a_pause(now) and top.give_way(text):
                return Again()
            return act()

        if self._is_stray(event, action, follows_closely=recent is not None):
            self._open_stray_line(unix_lines(text), recent)
            return None

        is_for_field = top.editor is not None and not late_letter
        if is_for_field or isinstance(event, Paste):
            return act()

        recent = recent or RecentKeys(dialog)
        recent.add(text, now)
        return self._act_on_trial(action, act, recent)

    def _take_recent(self, now: float) -> RecentKeys | None:
        """The keys that this event comes close behind. They are forgotten, unless it joins them."""
        recent = self._recent
        self._recent = None
        if recent is None or now - recent.last_at < CLOSE:
            return recent
        # A key that was read late still came in time, if the pause that it would end has not ended yet.
        if isinstance(self._dialog.stack[-1], Pausing):
            return recent
        return None

    def _follows_a_pause(self, now: float) -> bool:
        dialog = self._dialog
        return not dialog.guard.holds(now) and now - dialog.last_input_at >= CLOSE

    def _act_on_trial(
        self, action: Action | None, act: Callable[[], Effect | None], recent: RecentKeys
    ) -> Effect | None:
        """The key is taken as a command, which the next key may yet undo."""
        dialog = self._dialog
        top = dialog.stack[-1]
        self._recent = recent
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
        if not isinstance(event, Key) or not dialog.half_typed:
            return ""
        if now - dialog.last_input_at <= _FORGOTTEN:
            return ""
        last_key = Key(event.name.rpartition(" ")[2])
        return event.text or last_key.text

    def _is_stray(self, event: object, action: Action | None, *, follows_closely: bool) -> bool:
        dialog = self._dialog
        top = dialog.stack[-1]
        if isinstance(dialog.gate, Guarded):
            return True
        if self._may_go_on_with_the_prompt(top):
            return True
        if top.editor:
            return follows_closely and self._was_opened_by_a_word(top, event)
        if isinstance(event, Paste):  # There is no field to take it.
            return True
        if isinstance(top, Pausing) and isinstance(event, Key):
            return self._bound.get(event.name) not in IDLE_ACTIONS
        if action is None:
            return top.takes_commands
        return follows_closely and action in _OPENS_FIELD

    def _may_go_on_with_the_prompt(self, top: Mode) -> bool:
        """A free-text question opens its own field, where the end of a sentence would pass for an answer."""
        sheet = self._dialog.sheet
        if not sheet.cuts_a_sentence or top.edits is not OtherRow or sheet.question.options:
            return False
        return not (top.in_use and sheet.reply.draft)

    def _was_opened_by_a_word(self, field: Mode, event: object) -> bool:
        """The last key opened this field, and this one came close behind it, as the `k` of `ok` does."""
        if field.shows_help:  # Whoever has opened the help is looking at it.
            return False
        if not field.in_use:  # By picking, as the 1 of `1 retry` may.
            return True
        if field.editor and field.editor.secret:  # Nobody could see the key's own letter, to take it out.
            return False
        if self._on_secret():
            return True
        # A reader that is in use has the person's attention, and nothing typed there ends the dialog.
        return isinstance(event, Key) and not self._dialog.reading

    def _open_stray_line(self, text: str, recent: RecentKeys | None) -> None:
        # Undoing may go back to another tab. The text is masked if either of the two is a secret's.
        was_on_secret = self._on_secret()
        if recent:
            text = recent.text + text
            recent.undo()
        StrayLine(self._dialog, text, secret=was_on_secret or self._on_secret()).open()

    def _on_secret(self) -> bool:
        sheet = self._dialog.sheet
        return not sheet.reviewing and sheet.question.secret


def _text_of(event: object) -> str:
    return event.text if isinstance(event, Key | Paste) else ""
