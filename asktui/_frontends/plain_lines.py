"""`--via plain`: the menus as numbered lines, with no escape sequence, for screen readers."""

import re
from collections.abc import Sequence
from time import monotonic

from asktui._frontends.presentation import Presentation
from asktui._model.answers import wording
from asktui._model.answers.at_zero import countdown_outcome
from asktui._model.answers.menus import Input, Menu, MenuItem, Menus
from asktui._model.answers.rows import EntryRow, OptionRow, OtherRow
from asktui._model.settings import Settings
from asktui._model.text import safe
from asktui._system.descriptors import STDERR
from asktui._system.terminal.device import Terminal, write_all
from asktui._system.terminal.line_reader import LONGEST_LINE, STDIN, LineReader
from asktui._ui.dialog.guard import Guard
from asktui._ui.modes.overlays import QUIET
from asktui._ui.modes.pausing import CLOSE
from asktui.countdown import Countdown

MENU_WORD = "/menu"
ERASE_WORD = "-"
_SHORT = {"y": "yes", "n": "no"}
_MOST_DIGITS = 8
_ENDS_OF_LINE = (b"\r", b"\n", b"\x03")  # The last is Ctrl+C.


class PlainLines:
    def __init__(self, terminal: Terminal | None, settings: Settings, now: float) -> None:
        """With no terminal, it reads stdin and writes stderr."""
        self.reader = LineReader(terminal.descriptor) if terminal else STDIN
        self._terminal = terminal
        self._settings = settings
        self._encoding = terminal.encoding if terminal else "utf-8"
        self._guarded = terminal is not None and settings.guard > 0
        self._guard = Guard(settings.guard if terminal else 0, now)
        self._so_far = b""  # The start of the line being typed, which the terminal has handed over early.
        self._last_line_at = float("-inf")
        self._tab = 0  # That of the last prompt.
        self._begun: list[str] = []  # Lines of a note that ended in a backslash.

    def open(self, notices: Sequence[str]) -> None:
        if self._terminal and self._guarded:
            self._terminal.unfinished_line()  # It was typed for another program.
        bell = "\a" if self._terminal and self._settings.bell else ""
        self._write(bell + "".join(f"{safe(notice)}\n" for notice in notices))

    def show(self, menus: Menus, countdown: Countdown, now: float, error: str) -> None:
        prompt = menus.prompt()
        self._await_line(menus)
        has_moved = self._tab != menus.sheet.tab
        self._tab = menus.sheet.tab

        lines = [error] if error else []
        is_still_in_view = bool(error) and not has_moved
        if not is_still_in_view and not self._begun:
            lines += ["", prompt.title]
            lines += _input_lines(prompt) if isinstance(prompt, Input) else _menu_lines(prompt)
            if countdown.seconds and not countdown.paused(now):
                lines.append(self._countdown_line(menus, countdown.seconds_left(now)))
        elif error and isinstance(prompt, Input) and prompt.text:
            lines.append(f"Type it anew; {_erasing(prompt)}.")
        text = safe("\n".join([*lines, "> "]))
        self._write(text.replace("→", "->") if self._settings.ascii else text)

    def _countdown_line(self, menus: Menus, seconds: int) -> str:
        outcome = countdown_outcome(menus.sheet, pick=self._settings.on_timeout == "pick")
        does = " ".join(outcome).strip()
        return f"With no reply, the countdown {does} in {seconds}s."

    def is_stale(self, line: bytes) -> bool:
        return False

    def take(self, menus: Menus, line: bytes, now: float) -> None:
        line = self._so_far + line
        self._so_far = b""
        text = self._decoded(line)
        if not self._guard.admits(now):
            may_be_secret = not menus.sheet.reviewing and menus.sheet.question.secret
            if not may_be_secret:
                menus.sheet.put_away.append(text)
            raise ValueError("That line came too soon to be an answer, and was ignored.")
        is_close_behind = self._guarded and now - self._last_line_at < CLOSE
        self._last_line_at = now
        if is_close_behind and not line.strip() and not self._begun:
            raise ValueError("That Enter came right behind the last line, and was ignored.")
        if self._terminal and len(line) >= LONGEST_LINE:
            raise ValueError(
                f"The terminal cuts a line at {LONGEST_LINE} bytes, so that one was not taken. "
                "Send less, or use the full screen."
            )
        prompt = menus.prompt()
        if isinstance(prompt, Menu):
            self._take_choice(menus, prompt, text)
        else:
            self._take_text(menus, prompt, text)

    def _take_choice(self, menus: Menus, menu: Menu, text: str) -> None:
        # Those that will be refused go first, so that a refusal comes before any change.
        for item in sorted(_chosen(menu, text), key=lambda item: not item.disabled):
            if isinstance(item.row, EntryRow) and menu.multi:
                self._write(safe(f'Removed "{item.text}".\n'))
            menus.choose(item.row)

    def _take_text(self, menus: Menus, prompt: Input, line: str) -> None:
        if prompt.secret:
            self._write("\n")  # Its Enter was not echoed.
        line += self._rest_of_paste()
        if self._guarded and menus.sheet.cuts_a_sentence and not menus.typing:
            menus.sheet.cuts_a_sentence = False
            if not prompt.secret:
                menus.sheet.put_away.append(line)
            raise ValueError("That may have been meant for the agent. If it is your answer, type it again.")
        if prompt.multiline and line.endswith("\\"):
            self._begun.append(line.removesuffix("\\"))
            menus.hold("\n".join(self._begun))
            return
        text = "\n".join([*self._begun, line])
        self._begun = []
        if text.strip() == MENU_WORD:
            menus.leave_field()
        elif text.strip() == ERASE_WORD and prompt.text:
            menus.enter("")
        else:
            menus.enter(text or prompt.text)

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
                keys = terminal.read()
                quiet_at = monotonic() + QUIET
                is_escape = keys == b"\x1b"  # Alone, since an arrow starts with it too.
                if is_escape or any(end in keys for end in _ENDS_OF_LINE):
                    return

    def _hold_unfinished_line(self, menus: Menus, terminal: Terminal) -> bool:
        """For the draft. Whether there was one."""
        typed = self._decoded(self._so_far + terminal.unfinished_line())
        self._so_far = b""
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
            is_secret = isinstance(menus.field, OtherRow) and menus.sheet.question.secret
            self._terminal.read_lines(echo=not is_secret)

    def _rest_of_paste(self) -> str:
        """Lines that come at once are a paste. Read one by one, they would answer the next menus."""
        if not (self._terminal and self._guarded):
            return ""
        lines = []
        while (line := self.reader.line(0.02)) is not None:
            lines.append(line)
        if last := self._terminal.unfinished_line():
            lines.append(last)
        return "".join("\n" + self._decoded(line) for line in lines)

    def _decoded(self, line: bytes) -> str:
        return line.decode(self._encoding, "ignore")

    def _write(self, text: str) -> None:
        if self._terminal:
            self._terminal.write(text)
        else:
            write_all(STDERR, text.encode())


def _menu_lines(menu: Menu) -> list[str]:
    lines = []
    for number, item in enumerate(menu.items, 1):
        lines += _item_lines(number, item)
    hint = "Type numbers to toggle, like 1,3" if menu.multi else "Type a number"
    if menu.default is not None:
        hint += f", or just Enter for {menu.items[menu.default].text}"
    return [*lines, f"{hint}."]


def _item_lines(number: int, item: MenuItem) -> list[str]:
    text = f'Typed: "{item.text}"' if isinstance(item.row, EntryRow) else item.text
    if item.selected:
        text += " (selected)"
    first, *more = text.split("\n")
    for detail in (item.description, item.preview):
        if detail:
            more += detail.split("\n")
    return [f"{number}. {first}", *(f"     {line.expandtabs(4)}" for line in more)]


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
    """By numbers, by a label, or by Enter alone. Raises ValueError with the cure."""
    words = [word for word in re.split(r"[\s,;，、]+", text) if word]
    if not words:
        if menu.default is None:
            raise ValueError(f"Nothing is recommended here. Type {_span(menu)}.")
        return [menu.items[menu.default]]
    named = _named(menu, text)
    if len(named) == 1 and not all(word.isdecimal() for word in words):
        return named

    numbers = {_number(menu, word) for word in words}
    # Last row first, so that removing an entry does not renumber another.
    items = [menu.items[number - 1] for number in sorted(numbers, reverse=True)]
    if len(items) == 1:
        return items
    if not menu.multi:
        raise ValueError(f"Type just one: {_span(menu)}.")
    if not all(isinstance(item.row, OptionRow | EntryRow) for item in items):
        raise ValueError("Only options can be given together.")
    return items


def _named(menu: Menu, text: str) -> list[MenuItem]:
    said = text.strip().casefold()
    labels = (said, _SHORT.get(said))
    return [item for item in menu.items if _bare_label(item).casefold() in labels]


def _bare_label(item: MenuItem) -> str:
    return item.text.removesuffix(wording.RECOMMENDED).removesuffix(wording.DEFAULT)


def _number(menu: Menu, word: str) -> int:
    if word.isdecimal() and len(word) <= _MOST_DIGITS and 1 <= int(word) <= len(menu.items):
        return int(word)
    several = ", or several, like 1,3" if menu.multi else ""
    raise ValueError(f'"{word[:40]}" is not a number on the list. Type {_span(menu)}{several}.')


def _span(menu: Menu) -> str:
    return f"a number from 1 to {len(menu.items)}"
