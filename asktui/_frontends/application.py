"""The prompt_toolkit application. Our decoder and painter stand in for its input parser and its output."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import takewhile

from prompt_toolkit.application import Application
from prompt_toolkit.application.current import create_app_session, set_app
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.key_binding.key_processor import KeyProcessor
from prompt_toolkit.output import DummyOutput

from asktui._frontends.screen import Screen
from asktui._model.keys import Event, Key, Mouse
from asktui._ui.dialog.dialog import Again, Effect, HalfTyped, Mode
from asktui._ui.dialog.guard import DOUBLE_CLICK, Pointer, Tap, Wheel
from asktui._ui.dialog.update import MODES, SPATIAL, Updater
from asktui._ui.view.frame import Pane
from asktui.keybindings import Action, key_bindings, key_press
from asktui.layout import containers

_BURST = 32  # Nobody types so many characters in one read. Fewer keep their own undo steps.


class _FedInput(DummyInput):
    """Decoded events are fed to the key processor, so this never has keys, and never ends."""

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        return nullcontext()


class _SizedOutput(DummyOutput):
    def __init__(self, screen: Screen) -> None:
        self._screen = screen

    def get_size(self) -> Size:
        return Size(*self._screen.size[::-1])


class DialogApplication(Application[None]):
    """The full screen runs its loop. A replay only sends it events."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._dialog, keymap = screen, screen.dialog, screen.dialog.keymap
        self._pointer = Pointer(self._dialog.guard, DOUBLE_CLICK * screen.live)
        self._spatial_keys = {
            Key(key.rpartition(" ")[2]) for action in SPATIAL for key in keymap.keys(action)
        }
        self._updater = Updater(self._dialog)
        self._now, self._effects = 0.0, list[Effect]()
        self.placed: list[Pane] = []  # What the last render gave.
        self._offered = {
            mode: keymap.offered(mode.handlers, mode.prefers, typing=mode.takes_text) for mode in MODES
        }
        modes = [(partial(self._is_on_top, mode), keys) for mode, keys in self._offered.items()]
        bindings = key_bindings(modes, self._update)
        super().__init__(
            containers(lambda: screen.frame, self.placed.append),
            key_bindings=bindings,
            full_screen=True,
            input=_FedInput(),
            output=_SizedOutput(screen),
            include_default_pygments_style=False,
            max_render_postpone_time=None,
            terminal_size_polling_interval=None,
        )
        # Without its built-in bindings, which edit buffers that we do not have.
        self.key_processor = KeyProcessor(bindings)
        self.timeoutlen = None  # type: ignore[assignment]  # No timer follows a key. None is documented.

    def send(self, event: Event, now: float) -> list[Effect]:
        screen, is_mouse = self._screen, isinstance(event, Mouse)
        if self._dialog.sheet.ending or (is_mouse and not screen.settings.mouse):
            return []
        # In a burst of input, what goes by the screen first gets the frame that it would have followed.
        if screen.stale and (is_mouse or event in self._spatial_keys):
            screen.draw(now)
        self._now, self._effects, screen.stale = now, [], True
        self._updater.choose_gate(event, now)
        # In a session of its own, which leaves alone other threads' replays and the host's own prompts.
        with create_app_session(self.input, self.output), set_app(self):
            self.key_processor.feed(key_press(event))
            self.key_processor.process_keys()
        self._dialog.half_typed = None
        if start := " ".join(press.key for press in self.key_processor.key_buffer):
            keys = self._offered[type(self._dialog.mode)].items()
            following = {key[len(start) + 1 :]: action for key, action in keys if key.startswith(f"{start} ")}
            self._updater.wait_for(HalfTyped(start, following), now)
        return self._effects

    def gathered(self, events: Sequence[Event], now: float) -> Iterator[Event]:
        """The events, to be sent one by one, with each run of typing into a field made one key."""
        at = 0
        while at < len(events):
            typed = list(
                takewhile(
                    bool, (self._updater.typed_by(events[each], now) for each in range(at, len(events)))
                )
            )
            yield Key("<text>", "".join(typed)) if len(typed) >= _BURST else events[at]
            at += len(typed) if len(typed) >= _BURST else 1

    def _is_on_top(self, mode: type[Mode]) -> bool:
        return type(self._dialog.mode) is mode

    def _update(self, event: Event, action: Action | None) -> None:
        meant: Event | Tap | Wheel = event
        if isinstance(event, Mouse):
            meant = self._pointer.read(event, *self._screen.frame.target_at(event.x, event.y), self._now)
        effect = self._updater.update(meant, action, self._now)
        if isinstance(effect, Again):
            self._updater.choose_gate(event, self._now)
            self.key_processor.feed(key_press(event), first=True)
        elif effect:
            self._effects.append(effect)
