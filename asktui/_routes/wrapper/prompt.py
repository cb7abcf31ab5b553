"""The agent's prompt: what the person has left in it, and the one way that asktui writes to it."""

from __future__ import annotations

from asktui._model.keys import Key, Paste
from asktui._model.text import safe, unix_lines
from asktui._routes.wrapper.modes import BRACKETED_PASTE, Modes
from asktui._system.terminal.decoder import Decoder
from asktui._system.terminal.paste import PASTE_END, PASTE_START
from asktui._system.terminal.ptys import Wrapped


class Prompt:
    """No agent says what its prompt holds, so that is told from the keys. In doubt, it holds something."""

    def __init__(self, agent: Wrapped, encoding: str) -> None:
        self._agent = agent
        self._encoding = encoding
        self._decoder = Decoder(encoding)
        self._text = ""
        self.was_just_sent = False  # By the last key.

    @property
    def holds_line(self) -> bool:
        return bool(self._text.strip())

    def takes_paste(self, modes: Modes) -> bool:
        return BRACKETED_PASTE in modes and self._agent.reads_raw_keys

    def paste(self, text: str, modes: Modes) -> bool:
        """As one paste, in which nothing acts. False, with nothing written, if the agent would take keys."""
        if not self.takes_paste(modes):
            return False
        inert = safe(unix_lines(text))
        self._agent.send(f"{PASTE_START}{inert}{PASTE_END}".encode(self._encoding, "replace"))
        self._add(inert)
        return True

    def on_its_own_line(self, text: str) -> str:
        """So that it does not run on from what the person had begun to write."""
        if self.holds_line and not self._text.endswith("\n"):
            return f"\n{text}"
        return text

    def follow(self, data: bytes) -> None:
        """This has gone from the terminal to the agent."""
        for event in self._decoder.feed(data, late=True):
            if isinstance(event, Paste):
                self._add(event.text)
            elif isinstance(event, Key):
                self._follow_key(event)

    def _follow_key(self, key: Key) -> None:
        self.was_just_sent = False
        if key.name == "enter" and not self._text.endswith("\\"):  # Some agents make that a new line.
            self._text = ""
            self.was_just_sent = True
        elif key.name in ("enter", "ctrl+j", "shift+enter", "alt+enter"):
            self._add("\n")
        elif key.name == "ctrl+c":
            self._text = ""
        elif key.name == "ctrl+u":
            self._text, _, _ = self._text.rpartition("\n")
        elif key.name == "backspace":
            self._text = self._text[:-1]
        else:
            self._add(key.text)

    def _add(self, text: str) -> None:
        self._text += text
        self.was_just_sent = False
