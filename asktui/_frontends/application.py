"""The prompt_toolkit application. Our decoder and painter stand in for its input parser and its output."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.key_binding.key_processor import KeyProcessor
from prompt_toolkit.layout import Layout
from prompt_toolkit.output import DummyOutput


class _FedInput(DummyInput):
    """Decoded events are fed to the key processor, so this never has keys, and never ends."""

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        return nullcontext()


class _SizedOutput(DummyOutput):
    def __init__(self, size: Callable[[], tuple[int, int]]) -> None:
        self._size = size

    def get_size(self) -> Size:
        return Size(*self._size()[::-1])


def build_application(
    layout: Layout, bindings: KeyBindings, size: Callable[[], tuple[int, int]]
) -> Application[None]:
    application: Application[None] = Application(
        layout,
        key_bindings=bindings,
        full_screen=True,
        input=_FedInput(),
        output=_SizedOutput(size),
        include_default_pygments_style=False,
        max_render_postpone_time=None,
        terminal_size_polling_interval=None,
    )
    # Without its built-in bindings, which edit buffers that we do not have.
    application.key_processor = KeyProcessor(bindings)
    application.timeoutlen = None  # type: ignore[assignment]  # No timer follows a key. None is documented.
    return application
