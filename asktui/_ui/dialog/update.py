"""One step of the dialog: an event goes to the mode on top, and an effect may come back."""

from functools import partial

from asktui._model.answers.rows import OtherRow
from asktui._model.answers.sheet import Refusal
from asktui._model.keys import Event, Focus, Key, Mouse, Paste
from asktui._model.record import Record
from asktui._ui.dialog.dialog import Again, Dialog, Effect, Explain, HalfTyped, Mode, Read
from asktui._ui.dialog.editor import EDITS
from asktui._ui.dialog.guard import Tap, Wheel
from asktui._ui.dialog.intent import Intent
from asktui._ui.dialog.targets import FIELD, LIST, Area, FieldLine, ListRow, MoreSign, Target
from asktui._ui.modes.explain import open_explain
from asktui._ui.modes.field import TextField
from asktui._ui.modes.lists import follow_sheet
from asktui._ui.modes.overlays import Cramped, Guarded
from asktui._ui.modes.pausing import CLOSE, Pausing
from asktui._ui.modes.reader import open_reader
from asktui._ui.modes.stray import StrayLine
from asktui.keybindings import FIXED_KEYS, Action, InField, InList, InReader

# These go by what is on the screen, so the last frame must be up to date. In the help, Up and Down scroll.
SPATIAL: tuple[Action, ...] = (
    InList.scroll_up,
    InList.scroll_down,
    InField.up,
    InField.down,
    InList.up,
    InList.down,
    InReader.up,
    InReader.down,
    InReader.page_up,
    InReader.page_down,
    InReader.half_up,
    InReader.half_down,
)
_ARROWS = [Key(name) for name in ("up", "down", "left", "right")]
_MOVES = (
    *(InList.previous, InList.next, InList.up, InList.down),
    *(InField.previous, InField.next, InField.up, InField.down),
)
_WAYS_OUT = (InList.cancel, InField.back, InReader.back)
_WHEEL_ROWS = 3


class _View(Record):
    tab: int
    is_covered: bool  # By the reader, the help or a peek.


class Updater:
    def __init__(self, dialog: Dialog) -> None:
        self._dialog = dialog
        self._intent = Intent(dialog)
        self._seen_tabs = {dialog.tab}
        self._arrived_at = float("-inf")
        self._has_taken_stray_line = False  # With the last key.
        self._last_key: Key | None = None  # If a second press of it may be a slip.
        editing = dialog.keymap.bound("editor")
        self._newlines = {key for key, action in editing.items() if action is InField.newline}
        self._stray_keys = {key for key, action in editing.items() if action in (*EDITS, InField.back)}
        if dialog.sheet.stray:  # From a draft.
            StrayLine(dialog, dialog.sheet.stray, secret=False).open()

    def typed_by(self, event: Event, now: float) -> str:
        """What the event would only add to the open field, so that a burst of such keys can go in at once."""
        dialog = self._dialog
        top = dialog.stack[-1]
        if not isinstance(event, Key) or event.typed:
            return ""
        if not (top.editor and top.in_use):
            return ""
        if dialog.half_typed or self._intent.is_watching:
            return ""
        if dialog.guard.holds(now) and not top.hears_guarded_typing:
            return ""
        if event.name in self._newlines and dialog.legible:
            return "\n"
        return event.text

    def wait_for(self, half_typed: HalfTyped, now: float) -> None:
        self._dialog.half_typed = half_typed
        self._dialog.last_input_at = now
        self._intent.prolong(now)
        self._dialog.resume(now)

    def choose_gate(self, event: Event, now: float) -> None:
        """Before an event is looked up, since the mode decides what a key means."""
        self._dialog.gate = self._gate_for(event, now)

    def _gate_for(self, event: Event, now: float) -> Mode | None:
        dialog = self._dialog
        if dialog.stack[-1].message:  # No question is left to protect.
            return None
        if self._is_held_back(event, now):
            return Guarded(dialog)
        if not dialog.legible:
            return Cramped(dialog)
        return None

    def _is_held_back(self, event: Event, now: float) -> bool:
        dialog = self._dialog
        if not dialog.guard.holds(now) or event in _ARROWS:
            return False
        return not (dialog.stack[-1].hears_guarded_typing and self._is_editing(event))

    def _is_editing(self, event: Event) -> bool:
        if isinstance(event, Key):
            return bool(event.text) or event.name in self._stray_keys
        return isinstance(event, Paste)

    def update(self, event: Event | Tap | Wheel, action: Action | None, now: float) -> Effect | None:
        dialog = self._dialog
        effect = None
        if isinstance(event, Focus):
            dialog.guard.focus(now)
        elif isinstance(event, Mouse):  # It is neither a tap nor the wheel, and only shows who is here.
            dialog.resume(now)
        elif self._is_blind_enter(action, now):
            self._ignore_enter(now)
        elif self._is_doubled_way_out(event, action, now):
            self._ignore("key", now)
        else:
            effect = self._take_input(event, action, now)
        dialog.gate = None
        return effect

    def _ignore_enter(self, now: float) -> None:
        self._arrived_at = now  # A key that is held down stays out.
        self._ignore("Enter", now)

    def _ignore(self, name: str, now: float) -> None:
        self._dialog.notices = (f"That {name} came too soon, and was ignored. Press it again.",)
        self._dialog.resume(now)

    def _take_input(
        self, event: Key | Paste | Tap | Wheel, action: Action | None, now: float
    ) -> Effect | None:
        dialog = self._dialog
        place = (dialog.tab, dialog.cursor, dialog.editor)
        view = self._view()
        had_stray_line = isinstance(dialog.stack[-1], StrayLine)
        had_unused_reader = bool(dialog.reading) and not dialog.stack[-1].in_use
        had_unused_field = dialog.stack[-1].edits is OtherRow and not dialog.stack[-1].in_use

        gets_through = self._put_to_guard(event, action, now)
        if gets_through and dialog.legible and not dialog.mode.hides_dialog:
            dialog.notices = ()  # They have been seen.
        effect = self._act(event, action, now)
        if isinstance(field := dialog.stack[-1], TextField):
            effect = field.pointing.follow(event, action) or effect

        if place != (dialog.tab, dialog.cursor, dialog.editor):
            dialog.scrolling.head_open = False
        if had_unused_reader and not dialog.reading:  # A key or two must not approve what was never read.
            dialog.guard.arm(now)
        self._note_arrival(view, action, now)
        self._has_taken_stray_line = had_stray_line and action is InField.confirm
        # Whoever leaves a field that they never asked for is on their way out of the dialog.
        may_be_doubled = not had_unused_field and not isinstance(effect, Again)
        self._last_key = event if may_be_doubled and isinstance(event, Key) else None
        if dialog.countdown.seconds:
            from asktui._model.answers.at_zero import note_presence

            note_presence(dialog.sheet)
        dialog.stack[0].after_input()
        dialog.last_input_at = now
        if dialog.editor:
            dialog.last_typed_at = now
        dialog.resume(now)
        return effect

    def _put_to_guard(self, event: object, action: Action | None, now: float) -> bool:
        """Whether it is ordinary input that the guard lets by. What the guard stops prolongs it."""
        if action in FIXED_KEYS.values():
            return False
        return event in _ARROWS or self._dialog.guard.admits(now)

    def _act(self, event: Key | Paste | Tap | Wheel, action: Action | None, now: float) -> Effect | None:
        dialog = self._dialog
        try:
            return self._intent.weigh(event, action, now, partial(_hand_over, dialog, event, action))
        except Refusal as refusal:
            follow_sheet(dialog)  # A refused Submit goes to what is missing.
            dialog.notices = (str(refusal),)
            return None

    def _view(self) -> _View:
        dialog = self._dialog
        is_covered = bool(dialog.reading) or any(
            mode.shows_help or mode.hides_dialog for mode in dialog.stack
        )
        return _View(dialog.tab, is_covered)

    def _note_arrival(self, before: _View, action: Action | None, now: float) -> None:
        """Of a tab that the person cannot have looked at yet, unless they went to one that they know."""
        view = self._view()
        was_seen = view.tab in self._seen_tabs or self._dialog.scrolling.seen.has_all_tabs
        went_there = action in _MOVES and was_seen
        is_new = view.tab != before.tab and not went_there
        is_uncovered = before.is_covered and not view.is_covered
        self._seen_tabs.add(view.tab)
        self._arrived_at = now if is_new or is_uncovered else float("-inf")

    def _is_blind_enter(self, action: Action | None, now: float) -> bool:
        """As in `q` Enter, or a doubled Enter."""
        dialog = self._dialog
        if action not in (InList.confirm, InField.confirm) or not dialog.guard.seconds:
            return False
        if self._has_taken_stray_line and dialog.sheet.cuts_a_sentence:  # It may be the prompt's own Enter.
            return now - max(dialog.last_input_at, self._arrived_at) < CLOSE
        if dialog.editor and dialog.editor is not dialog.editor_of(OtherRow):  # Enter sends nothing there.
            return False
        if isinstance(dialog.stack[-1], Pausing) or (dialog.editor and dialog.stack[-1].in_use):
            return False
        return now - self._arrived_at < CLOSE

    def _is_doubled_way_out(self, event: object, action: Action | None, now: float) -> bool:
        """As in Esc Esc, where the first has closed what both were meant for."""
        dialog = self._dialog
        if action not in _WAYS_OUT or not dialog.guard.seconds:
            return False
        return event == self._last_key and now - dialog.last_input_at < CLOSE


def _hand_over(dialog: Dialog, event: Key | Paste | Tap | Wheel, action: Action | None) -> Effect | None:
    effect = _give_to(dialog.mode, event, action)
    follow_sheet(dialog)
    if isinstance(effect, Read):
        open_reader(dialog)
        return None
    if isinstance(effect, Explain):
        open_explain(dialog, effect.text)
        return None
    return effect


def _give_to(mode: Mode, event: Key | Paste | Tap | Wheel, action: Action | None) -> Effect | None:
    if isinstance(mode, TextField) and mode.pointing.take(event, action):
        return None
    if action:
        return mode.perform(action)
    match event:
        case Key():
            return mode.press(event)
        case Paste():
            mode.paste(event.text)
        case Tap(MoreSign(area, way)):
            mode.scroll(area, way, None)
        case Tap():
            return mode.tap(event.target, event.column)
        case Wheel():
            mode.scroll(_area_of(event.target), event.way, _WHEEL_ROWS)
    return None


def _area_of(target: Target | None) -> Area:
    match target:
        case Area():
            return target
        case MoreSign():
            return target.area
        case ListRow():
            return LIST
        case FieldLine():
            return FIELD
    return Area()  # Nothing scrolls there.
