"""A dialog behind its prompt_toolkit application: events go in, and frames come out.

The full screen runs the application's loop. A replay only uses its key processor.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from asktui._answers.sheet import Sheet
from asktui._dialog.dialog import Dialog, Effect, Mode
from asktui._dialog.guard import Guard
from asktui._dialog.pointer import DOUBLE_CLICK, Pointer, Tap, Wheel
from asktui._dialog.scrolling import Seen
from asktui._dialog.update import MODES, SPATIAL, choose_gate, follow_sheet, update
from asktui._events import Event, Mouse
from asktui._frontends.call import Call
from asktui._view.canvas import Look
from asktui._view.frame import Frame, Pane
from asktui._view.theme import ASCII, UNICODE
from asktui.countdown import Countdown
from asktui.keybindings import Action, key_bindings, key_press
from asktui.layout import containers, is_legible, lay_out

TYPE_CHECKING = False
if TYPE_CHECKING:
    from prompt_toolkit.application import Application


class Screen:
    def __init__(self, call: Call, sheet: Sheet, notices: Sequence[str], now: float, *, live: bool) -> None:
        """Only a live dialog guards against stray input, and has no colours in its first frame's code."""
        settings = call.settings
        countdown, guard = (
            Countdown(settings.timeout_for(call.request), now),
            Guard(settings.guard * live, now),
        )
        self.dialog = Dialog(
            sheet, settings.keymap, countdown, guard, pick_at_zero=settings.on_timeout == "pick"
        )
        self.dialog.notices = self.dialog.warnings = notices
        follow_sheet(self.dialog)
        self.look = Look(ASCII if settings.ascii else UNICODE, highlight=not live)
        self.size = (80, 24)
        self.placed: list[Pane] = []  # What the application's last render gave.
        self._pointer = Pointer(guard, DOUBLE_CLICK * live) if settings.mouse else None
        self._spatial_keys = {key for action in SPATIAL for key in settings.keymap.keys(action)}
        self._application: Application[None] | None = None
        self._now, self._effects = now, list[Effect]()
        self.frame = Frame(Pane(), Pane(), Pane(), Pane(), Seen())
        self._stale = True

    def resize(self, size: tuple[int, int]) -> None:
        self.size, self.dialog.legible, self._stale = size, is_legible(size), True

    def draw(self, now: float) -> Frame:
        """Lay the dialog out, and then tell it what was shown."""
        self.frame, self._stale = lay_out(self.dialog, self.look, self.size, now), False
        self.dialog.shown(self.frame.seen)
        return self.frame

    def send(self, event: Event, now: float) -> list[Effect]:
        from prompt_toolkit.application.current import create_app_session, set_app

        if self.dialog.sheet.ending or (isinstance(event, Mouse) and not self._pointer):
            return []
        # In a burst of input, what goes by the screen first gets the frame that it would have followed.
        if self._stale and (isinstance(event, Mouse) or getattr(event, "name", "") in self._spatial_keys):
            self.draw(now)
        self._now, self._effects, application = now, [], self.application
        choose_gate(self.dialog, event, now)
        # In a session of its own, which leaves alone other threads' replays and the host's own prompts.
        with create_app_session(application.input, application.output), set_app(application):
            application.key_processor.feed(key_press(event))
            application.key_processor.process_keys()
        self._stale = True
        return self._effects

    @property
    def application(self) -> Application[None]:
        """Made on first use, since prompt_toolkit takes several times as long to load as all the rest."""
        if self._application is None:
            from asktui._frontends.application import build_application

            dialog = self.dialog
            modes = [
                (
                    partial(_is_on_top, dialog, kind),
                    dialog.keymap.offered(kind.handlers, typing=kind.takes_text),
                )
                for kind in MODES
            ]
            layout = containers(lambda: self.frame, self.placed.append)
            self._application = build_application(
                layout, key_bindings(modes, self._update), lambda: self.size
            )
        return self._application

    def _update(self, event: Event, action: Action | None) -> None:
        meant: Event | Tap | Wheel = event
        if isinstance(event, Mouse) and self._pointer:
            meant = self._pointer.read(event, *self.frame.target_at(event.x, event.y), self._now)
        if effect := update(self.dialog, meant, action, self._now):
            self._effects.append(effect)


def _is_on_top(dialog: Dialog, kind: type[Mode]) -> bool:
    return type(dialog.mode) is kind
