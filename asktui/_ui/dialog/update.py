"""One step of the dialog: an event goes to the mode on top, and an effect may come back."""

from functools import partial

from asktui._model.answers.rows import OtherRow
from asktui._model.answers.sheet import Refusal
from asktui._model.keys import Event, Focus, Key, Mouse, Paste
from asktui._model.record import Record
from asktui._ui.dialog.dialog import Dialog, Effect, Explain, HalfTyped, Mode, Read
from asktui._ui.dialog.editor import EDITS
from asktui._ui.dialog.guard import Tap, Wheel
from asktui._ui.dialog.intent import Intent
from asktui._ui.dialog.targets import FIELD, LIST, Area, FieldLine, ListRow, MoreSign, Target
from asktui._ui.modes.answer_field import OtherField
from asktui._ui.modes.comments import CommentField, CommentList
from asktui._ui.modes.explain import ExplainField, open_explain
from asktui._ui.modes.field import NoteField
from asktui._ui.modes.filter import FilterField, Picker
from asktui._ui.modes.lists import Choose, SubmitTab, YesOrNo, follow_sheet
from asktui._ui.modes.overlays import Cramped, Discard, Guarded, Help, Peek, Withdrawn
from asktui._ui.modes.pausing import CLOSE, Pausing
from asktui._ui.modes.reader import Reader, open_reader
from asktui._ui.modes.search import SearchField
from asktui._ui.modes.stray import StrayLine
from asktui.keybindings import FIXED_KEYS, Action, InField, InList, InReader

MODES: tuple[type[Mode], ...] = (
    *(Choose, SubmitTab, OtherField, NoteField, FilterField, ExplainField, Help, Discard, Peek),
    *(YesOrNo, Picker, Reader, CommentField, CommentList, SearchField),
    *(StrayLine, Pausing, Withdrawn, Guarded, Cramped),
)
# These go by what is on the screen, so the last frame must be up to date. In the help, Up and Down scroll.
SPATIAL: tuple[Action, ...] = (
    InList.scroll_up,
    InList.scroll_down,
    InField.up,
    InField.down,
    InList.up,
    InList.down,
)
SPATIAL += (InReader.up, InReader.down, InReader.page_up, InReader.page_down)
_ARROWS = [Key(name) for name in ("up", "down", "left", "right")]
_WHEEL_ROWS = 3


class _View(Record):
    tab: int
    is_covered: bool  # By the reader, the help or a peek.


class Updater:
    def __init__(self, dialog: Dialog) -> None:
        self._dialog, self._intent = dialog, Intent(dialog)
        self._seen_tabs = {dialog.tab}
        self._arrived_at = float("-inf")
        editing = dialog.keymap.bound("editor")
        self._newlines = {key for key, action in editing.items() if action is InField.newline}
        self._stray_keys = {key for key, action in editing.items() if action in (*EDITS, InField.back)}
        if dialog.sheet.stray:  # From a draft.
            StrayLine(dialog, dialog.sheet.stray, secret=False).open()

    def typed_by(self, event: Event, now: float) -> str:
        """What the event would only add to the open field, so that a burst of such keys can go in at once."""
        dialog, top = self._dialog, self._dialog.stack[-1]
        if (
            not (isinstance(event, Key) and top.editor and top.in_use)
            or event.typed
            or dialog.half_typed
            or self._intent.is_watching
        ):
            return ""
        if dialog.guard.holds(now) and not top.hears_guarded_typing:
            return ""
        return "\n" if event.name in self._newlines and dialog.legible else event.text

    def wait_for(self, half_typed: HalfTyped, now: float) -> None:
        self._dialog.half_typed, self._dialog.last_input_at = half_typed, now
        self._intent.prolong(now)
        self._dialog.resume(now)

    def choose_gate(self, event: Event, now: float) -> None:
        """Before an event is looked up, since the mode decides what a key means."""
        dialog, top = self._dialog, self._dialog.stack[-1]
        edits = isinstance(event, Paste) or (
            isinstance(event, Key) and (event.text or event.name in self._stray_keys)
        )
        held = dialog.guard.holds(now) and event not in _ARROWS and not (top.hears_guarded_typing and edits)
        gate = None if top.message else Guarded if held else None if dialog.legible else Cramped
        dialog.gate = gate(dialog) if gate else None

    def update(self, event: Event | Tap | Wheel, action: Action | None, now: float) -> Effect | None:
        dialog, effect = self._dialog, None
        if isinstance(event, Focus):
            dialog.guard.focus(now)
        elif isinstance(event, Mouse):
            dialog.resume(now)
        elif self._is_blind_enter(action, now):
            self._arrived_at = now  # A key that is held down stays out.
            dialog.notices = ("That Enter came right behind the last key, and was ignored.",)
            dialog.resume(now)
        else:
            place = (dialog.tab, dialog.cursor, dialog.editor)
            unread = bool(dialog.reading) and not dialog.stack[-1].in_use
            view = self._view()
            counts = action not in FIXED_KEYS.values() and (event in _ARROWS or dialog.guard.admits(now))
            if counts and dialog.legible and not dialog.mode.hides_dialog:
                dialog.notices = ()
            try:
                effect = self._intent.weigh(event, action, now, partial(_hand_over, dialog, event, action))
            except Refusal as refusal:
                follow_sheet(dialog)
                dialog.notices = (str(refusal),)
            if place != (dialog.tab, dialog.cursor, dialog.editor):
                dialog.scrolling.head_open = False
            if unread and not dialog.reading:  # A key or two must not approve what was never read.
                dialog.guard.arm(now)
            self._note_arrival(view, now)
            dialog.stack[0].after_input()
            dialog.last_input_at = now
            dialog.last_typed_at = now if dialog.editor else dialog.last_typed_at
            dialog.resume(now)
        dialog.gate = None
        return effect

    def _view(self) -> _View:
        dialog = self._dialog
        is_covered = bool(dialog.reading) or any(
            mode.shows_help or mode.hides_dialog for mode in dialog.stack
        )
        return _View(dialog.tab, is_covered)

    def _note_arrival(self, before: _View, now: float) -> None:
        """Of a question that the person cannot have looked at yet: a new one, or one that was covered."""
        view = self._view()
        is_new = view.tab not in self._seen_tabs
        is_uncovered = before.is_covered and not view.is_covered
        self._seen_tabs.add(view.tab)
        self._arrived_at = now if is_new or is_uncovered else float("-inf")

    def _is_blind_enter(self, action: Action | None, now: float) -> bool:
        """As in `q` Enter, or a doubled Enter. Where a last tab shows the answers first, it does no harm."""
        dialog = self._dialog
        if action not in (InList.confirm, InField.confirm) or not dialog.guard.seconds:
            return False
        if dialog.sheet.has_review or dialog.editor_of(OtherRow) is not dialog.editor:
            return False
        if isinstance(dialog.stack[-1], Pausing) or (dialog.editor and dialog.stack[-1].in_use):
            return False
        return now - self._arrived_at < CLOSE


def _hand_over(dialog: Dialog, event: Key | Paste | Tap | Wheel, action: Action | None) -> Effect | None:
    mode, effect = dialog.mode, None
    match event:
        case _ if action:
            effect = mode.perform(action)
        case Key():
            effect = mode.press(event)
        case Paste():
            mode.paste(event.text)
        case Tap(MoreSign(area, way)):
            mode.scroll(area, way, None)
        case Tap():
            effect = mode.tap(event.target, event.column)
        case Wheel():
            mode.scroll(_area_of(event.target), event.way, _WHEEL_ROWS)
    follow_sheet(dialog)
    if isinstance(effect, Read):
        open_reader(dialog)
    elif isinstance(effect, Explain):
        open_explain(dialog, effect.text)
    else:
        return effect
    return None


def _area_of(target: Target | None) -> Area:
    match target:
        case Area():
            return target
        case MoreSign():
            return target.area
    return LIST if isinstance(target, ListRow) else FIELD if isinstance(target, FieldLine) else Area()
