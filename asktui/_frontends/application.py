"""The prompt_toolkit application. Our decoder and painter stand in for its input parser and its output."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext

from prompt_toolkit.application import Application
from prompt_toolkit.application.current import create_app_session, set_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.key_binding.key_bindings import DynamicKeyBindings, KeyBindings
from prompt_toolkit.key_binding.key_processor import KeyProcessor
from prompt_toolkit.output import DummyOutput

from asktui._frontends.screen import Screen
from asktui._model.answers.rows import OptionRow
from asktui._model.keys import Event, Key, Mouse
from asktui._ui.dialog.dialog import Again, Effect, HalfTyped, Mode
from asktui._ui.dialog.guard import DOUBLE_CLICK, Pointer, Tap, Wheel
from asktui._ui.dialog.update import SPATIAL, Updater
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
        columns, rows = self._screen.size
        return Size(rows=rows, columns=columns)


def _last_press(key: str) -> Key:
    """A keymap's key may be a sequence, such as "g g"."""
    return Key(key.split(" ")[-1])


class DialogApplication(Application[None]):
    """The full screen runs its loop. A replay only sends it events."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._dialog = screen.dialog
        self._pointer = Pointer(self._dialog.guard, DOUBLE_CLICK if screen.live else 0)
        self._updater = Updater(self._dialog)
        self._unused_buffer = Buffer()
        self.placed: list[Pane] = []  # What the last render gave.
        # Of the event that is being sent, since prompt_toolkit's handlers neither take nor give anything.
        self._now = 0.0
        self._effects: list[Effect] = []

        keymap = self._dialog.keymap
        self._spatial_keys = {_last_press(key) for action in SPATIAL for key in keymap.keys(action)}
        self._bindings: dict[type[Mode], KeyBindings] = {}  # Each is made when its mode is first on top.
        bindings = DynamicKeyBindings(self._bindings_on_top)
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

    @property
    def current_buffer(self) -> Buffer:
        """A dialog has none, and prompt_toolkit would make a stand-in after every key."""
        return self._unused_buffer

    def send(self, event: Event, now: float) -> list[Effect]:
        screen = self._screen
        is_mouse = isinstance(event, Mouse)
        if self._dialog.sheet.ending or (is_mouse and not screen.settings.mouse):
            return []
        # In a burst of input, what goes by the screen first gets the frame that it would have followed.
        if screen.stale and (is_mouse or event in self._spatial_keys):
            screen.draw(now)
        screen.stale = True
        self._now = now
        self._effects = []
        self._updater.choose_gate(event, now)
        # In a session of its own, which leaves alone other threads' replays and the host's own prompts.
        with create_app_session(self.input, self.output), set_app(self):
            self.key_processor.feed(key_press(event))
            self.key_processor.process_keys()
        self._dialog.half_typed = None
        if self.key_processor.key_buffer:
            self._updater.wait_for(self._half_typed(), now)
        return self._effects

    def _half_typed(self) -> HalfTyped:
        """The start of a sequence, which the key processor holds back, and what may follow it."""
        start = " ".join(press.key for press in self.key_processor.key_buffer)
        following = {}
        for key, action in self._dialog.keys_of(self._dialog.mode).items():
            if key.startswith(f"{start} "):
                following[key.removeprefix(f"{start} ")] = action
        return HalfTyped(start, following)

    def gathered(self, events: Sequence[Event], now: float) -> Iterator[Event]:
        """The events, with each long run of typing into a field made one key.

        Each must be sent before the next is asked for, since it may open a field or close one.
        """
        at = 0
        while at < len(events):
            typed = self._typing_from(at, events, now)
            if len(typed) >= self._shortest_run():
                yield Key("<text>", "".join(typed))
                at += len(typed)
            else:
                yield events[at]
                at += 1

    def _shortest_run(self) -> int:
        """Letters that piled up behind a slow filter need one search. In an empty one, Space may tick."""
        top = self._dialog.stack[-1]
        if top.edits is OptionRow and top.editor and top.editor.text:
            return 2
        return _BURST

    def _typing_from(self, start: int, events: Sequence[Event], now: float) -> list[str]:
        """What each event types, up to the first that does anything else."""
        typed = []
        for at in range(start, len(events)):
            text = self._updater.typed_by(events[at], now)
            if not text:
                break
            typed.append(text)
        return typed

    def _bindings_on_top(self) -> KeyBindings:
        mode = self._dialog.mode
        if type(mode) not in self._bindings:
            self._bindings[type(mode)] = key_bindings(self._dialog.keys_of(mode), self._update)
        return self._bindings[type(mode)]

    def _update(self, event: Event, action: Action | None) -> None:
        meant: Event | Tap | Wheel = event
        if isinstance(event, Mouse):
            target, column = self._screen.frame.target_at(event.x, event.y)
            meant = self._pointer.read(event, target, column, self._now)
        effect = self._updater.update(meant, action, self._now)
        if isinstance(effect, Again):
            self._updater.choose_gate(event, self._now)
            self.key_processor.feed(key_press(event), first=True)
        elif effect:
            self._effects.append(effect)
