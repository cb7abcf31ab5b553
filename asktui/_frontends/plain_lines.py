"""`--via plain`: the menus as numbered lines, with no escape sequence, for screen readers."""

import re
import sys
from collections.abc import Sequence
from time import monotonic

from asktui._frontends.presentation import Presentation
from asktui._model.answers import wording
from asktui._model.answers.at_zero import countdown_outcome
from asktui._model.answers.menus import Input, Menu, MenuItem, Menus
from asktui._model.answers.rows import EntryRow, OptionRow, OtherRow
from asktui._model.settings import Settings
from asktui._model.text import safe
from asktui._system.terminal.device import Terminal, write_all
from asktui._system.terminal.line_reader import STDIN, LineReader
from asktui._ui.dialog.guard import Guard
from asktui._ui.modes.overlays import QUIET
from asktui._ui.modes.pausing import CLOSE
from asktui.countdown import Countdown

MENU_WORD = "/menu"
ERASE_WORD = "-"
_SHORT = {"y": "yes", "n": "no"}
_LONGEST_LINE = 4095 if sys.platform == "linux" else 1023


class PlainLines:
    def __init__(
        self, terminal: Terminal | None, settings: Settings, notices: Sequence[str], now: float
    ) -> None:
        """With no terminal, it reads stdin and writes stderr."""
        self.reader = LineReader(terminal.descriptor) if terminal else STDIN
        self._terminal, self._settings = terminal, settings
        self._encoding = terminal.encoding if terminal else "utf-8"
        self._guarded = terminal is not None and settings.guard > 0
        self._guard = Guard(settings.guard if terminal else 0, now)
        self._so_far = b""  # The start of the line being typed, which the terminal has handed over early.
        self._last_line_at = float("-inf")
        self._tab = 0  # That of the last prompt.
        self._begun: list[str] = []  # Lines of a note that ended in a backslash.
        if terminal and self._guarded:
            terminal.unfinished_line()  # It was typed for another program.
        self._write(
            "\a" * (settings.bell and terminal is not None) + "".join(f"{safe(n)}\n" for n in notices)
        )

    def show(self, menus: Menus, countdown: Countdown, now: float, error: str) -> None:
        prompt = menus.prompt()
        self._await_line(menus)
        lines = [error] if error else []
        has_moved, self._tab = self._tab != menus.sheet.tab, menus.sheet.tab
        if (has_moved or not error) and not self._begun:
            lines += [
                "",
                prompt.title,
                *(_input_lines(prompt) if isinstance(prompt, Input) else _menu_lines(prompt)),
            ]
            if countdown.seconds and not countdown.paused(now):
                outcome = countdown_outcome(menus.sheet, pick=self._settings.on_timeout == "pick")
                does, seconds = " ".join(outcome).strip(), countdown.seconds_left(now)
                lines.append(f"With no reply, the countdown {does} in {seconds}s.")
        elif error and isinstance(prompt, Input) and prompt.text:
            lines.append(f"Type it anew; {_erasing(prompt)}.")
        text = safe("\n".join([*lines, "> "]))
        self._write(text.replace("→", "->") if self._settings.ascii else text)

    def is_stale(self, line: bytes) -> bool:
        return False

    def take(self, menus: Menus, line: bytes, now: float) -> None:
        line, self._so_far = self._so_far + line, b""
        if not self._guard.admits(now):
            secret = not menus.sheet.reviewing and menus.sheet.question.secret
            menus.sheet.put_away += [] if secret else [line.decode(self._encoding, "ignore")]
            raise ValueError("That line came too soon to be an answer, and was ignored.")
        is_close_behind = self._guarded and now - self._last_line_at < CLOSE
        self._last_line_at = now
        if is_close_behind and not line.strip() and not self._begun:
            raise ValueError("That Enter came right behind the last line, and was ignored.")
        if self._terminal and len(line) >= _LONGEST_LINE:
            raise ValueError(
                f"The terminal cuts a line at {_LONGEST_LINE} bytes, so that one was not taken. "
                "Send less, or use the full screen."
            )
        prompt, text = menus.prompt(), line.decode(self._encoding, "ignore")
        if isinstance(prompt, Menu):
            items = _chosen(prompt, text)
            for item in sorted(
                items, key=lambda item: not item.disabled
            ):  # A refusal comes before any change.
                if isinstance(item.row, EntryRow) and prompt.multi:
                    self._write(safe(f'Removed "{item.text}".\n'))
                menus.choose(item.row)
            return
        if prompt.secret:
            self._write("\n")
        text += self._rest_of_paste()
        if self._guarded and menus.sheet.cuts_a_sentence and not menus.typing:
            menus.sheet.cuts_a_sentence = False
            menus.sheet.put_away += [] if prompt.secret else [text]
            raise ValueError("That may have been meant for the agent. If it is your answer, type it again.")
        if prompt.multiline and text.endswith("\\"):
            self._begun.append(text[:-1])
            menus.hold("\n".join(self._begun))
            return
        text, self._begun = "\n".join([*self._begun, text]), []
        if text.strip() == MENU_WORD:
            menus.leave_field()
        else:
            menus.enter("" if prompt.text and text.strip() == ERASE_WORD else text or prompt.text)

    def is_being_typed(self, menus: Menus) -> bool:
        """Keys are invisible in line mode, and the rest of a line that was cut off would go to the shell."""
        more = self._terminal.unfinished_line() if self._terminal else b""
        self._so_far += more
        self._await_line(menus)
        return bool(more)

    def swallow_rest_of_line(self, menus: Menus, presentation: Presentation) -> None:
        """The question was withdrawn in mid-sentence, and the rest of that is for nobody."""
        terminal = self._terminal
        if not (terminal and self._hold_unfinished_line(menus, terminal)):
            return
        self._write(f"\n{presentation.step_aside()} Press Enter.")
        quiet_at = monotonic() + QUIET
        while monotonic() < quiet_at and not (terminal.gone or presentation.interrupts.status):
            presentation.caller.still_waiting()  # Or other callers would take the inbox for stopped.
            if terminal.readable(0.1):
                keys, quiet_at = terminal.read(), monotonic() + QUIET
                # An arrow starts with Esc too.
                if keys == b"\x1b" or not set(keys).isdisjoint(b"\r\n\x03"):
                    return

    def _hold_unfinished_line(self, menus: Menus, terminal: Terminal) -> bool:
        typed, self._so_far = (
            (self._so_far + terminal.unfinished_line()).decode(self._encoding, "ignore"),
            b"",
        )
        if typed.strip():
            menus.hold("\n".join([*self._begun, typed]))
        return bool(typed)

    def close(self, menus: Menus) -> None:
        if not self._terminal:
            return
        if not menus.sheet.ending or menus.sheet.ending.status == "dismissed":
            self._hold_unfinished_line(menus, self._terminal)
        self._write("\n")
        self._terminal.leave()

    def _await_line(self, menus: Menus) -> None:
        if self._terminal:
            self._terminal.read_lines(
                echo=not (isinstance(menus.field, OtherRow) and menus.sheet.question.secret)
            )

    def _rest_of_paste(self) -> str:
        """Lines that come at once are a paste. Read one by one, they would answer the next menus."""
        if not (self._terminal and self._guarded):
            return ""
        lines = []
        while (line := self.reader.line(0.02)) is not None:
            lines.append(line)
        lines += filter(None, [self._terminal.unfinished_line()])
        return "".join("\n" + line.decode(self._encoding, "ignore") for line in lines)

    def _write(self, text: str) -> None:
        if self._terminal:
            self._terminal.write(text)
        else:
            write_all(2, text.encode())


def _menu_lines(menu: Menu) -> list[str]:
    lines = []
    for number, item in enumerate(menu.items, 1):
        text = f'Typed: "{item.text}"' if isinstance(item.row, EntryRow) else item.text
        first, *more = f"{number}. {text}{' (selected)' if item.selected else ''}".split("\n")
        more += [line for part in (item.description, item.preview) if part for line in part.split("\n")]
        lines += [first, *(f"     {line.expandtabs(4)}" for line in more)]
    hint = "Type numbers to toggle, like 1,3" if menu.multi else "Type a number"
    return [
        *lines,
        hint + ("." if menu.default is None else f", or just Enter for {menu.items[menu.default].text}."),
    ]


def _input_lines(prompt: Input) -> list[str]:
    lines = [f"Hint: {prompt.placeholder}"] if prompt.placeholder and not prompt.default else []
    if prompt.default and not prompt.text:
        lines.append(f"Just Enter takes {prompt.default}")
    if prompt.text:
        lines += [f"So far: {prompt.text}", f"Just Enter keeps that, and {_erasing(prompt)}."]
    if prompt.multiline:
        lines.append("End a line with \\ to go on.")
    hidden = " (it is not shown)" if prompt.secret else ""
    return [*lines, f"Type your text{hidden}, or {MENU_WORD} for the menu."]


def _erasing(prompt: Input) -> str:
    return f"{ERASE_WORD} takes {prompt.default}" if prompt.default else f"{ERASE_WORD} erases it"


def _chosen(menu: Menu, text: str) -> list[MenuItem]:
    words = [word for word in re.split(r"[\s,;，、]+", text) if word]
    span = f"a number from 1 to {len(menu.items)}"
    if not words:
        if menu.default is None:
            raise ValueError(f"Nothing is recommended here. Type {span}.")
        return [menu.items[menu.default]]
    said = text.strip().casefold()
    named = [
        item
        for item in menu.items
        if item.text.removesuffix(wording.RECOMMENDED).casefold() in (said, _SHORT.get(said))
    ]
    if len(named) == 1 and not all(word.isdecimal() for word in words):
        return named
    for word in words:
        if not (word.isdecimal() and len(word) < 9 and 1 <= int(word) <= len(menu.items)):
            several = ", or several, like 1,3" * menu.multi
            raise ValueError(f'"{word[:40]}" is not a number on the list. Type {span}{several}.')
    # Last row first, so that removing an entry does not renumber another.
    items = [menu.items[number - 1] for number in sorted(set(map(int, words)), reverse=True)]
    if len(items) > 1 and not (
        menu.multi and all(isinstance(item.row, OptionRow | EntryRow) for item in items)
    ):
        raise ValueError("Only options can be given together." if menu.multi else f"Type just one: {span}.")
    return items
