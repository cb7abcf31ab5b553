"""One step of the dialog: an event goes to the mode on top, and an effect may come back."""

from asktui._dialog.dialog import Dialog, Effect
from asktui._dialog.modes.choose import Choose, follow_sheet
from asktui._dialog.modes.cramped import Cramped
from asktui._dialog.modes.discard import Discard
from asktui._dialog.modes.filter import FilterField
from asktui._dialog.modes.guarded import Guarded
from asktui._dialog.modes.help import Help
from asktui._dialog.modes.note import NoteField
from asktui._dialog.modes.other import OtherField
from asktui._dialog.modes.peek import Peek
from asktui._dialog.modes.review import Review
from asktui._dialog.pointer import Tap, Wheel
from asktui._dialog.targets import FIELD, LIST, Area, FieldLine, ListRow, MoreSign, Target
from asktui._events import Event, Focus, Key, Mouse, Paste
from asktui.keybindings import FIXED_KEYS, Action, InField, InList

MODES = (Choose, Review, OtherField, NoteField, FilterField, Help, Discard, Peek, Guarded, Cramped)
# These go by what is on the screen, so the last frame must be up to date. In the help, Up and Down scroll.
SPATIAL = (InList.scroll_up, InList.scroll_down, InField.up, InField.down, InList.up, InList.down)
_WHEEL_ROWS = 3


def choose_gate(dialog: Dialog, event: Event, now: float) -> None:
    """Before an event is looked up, since the mode decides what a key means."""
    if event in (Key("up"), Key("down")) and dialog.legible:
        dialog.guard.lift()
    gate = Guarded if dialog.guard.holds(now) else None if dialog.legible else Cramped
    dialog.gate = gate(dialog) if gate else None


def update(dialog: Dialog, event: Event | Tap | Wheel, action: Action | None, now: float) -> Effect | None:
    if isinstance(event, Focus):
        dialog.guard.focus(now)
        return None
    mode, effect = dialog.mode, None
    place = (dialog.tab, dialog.cursor, dialog.editor)
    counts = not isinstance(event, Mouse) and action not in FIXED_KEYS.values()
    if counts and dialog.guard.admits(now) and dialog.legible and not mode.hides_dialog:
        dialog.notices = ()
    match event:
        case _ if action:
            effect = mode.perform(action)
        case Key():
            mode.press(event)
        case Paste():
            mode.paste(event.text)
        case Tap(MoreSign(area, way)):
            mode.scroll(area, way, None)
        case Tap():
            effect = mode.tap(event.target, event.column)
        case Wheel():
            mode.scroll(_area_of(event.target), event.way, _WHEEL_ROWS)
    follow_sheet(dialog)
    if place != (dialog.tab, dialog.cursor, dialog.editor):
        dialog.scrolling.head_open = False
    dialog.gate = None
    dialog.resume(now)
    return effect


def _area_of(target: Target | None) -> Area:
    match target:
        case Area():
            return target
        case MoreSign():
            return target.area
    return LIST if isinstance(target, ListRow) else FIELD if isinstance(target, FieldLine) else Area()
