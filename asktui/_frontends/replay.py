"""The real dialog with no terminal and a scripted clock."""

import shlex
from typing import NamedTuple

from asktui._frontends.application import DialogApplication
from asktui._frontends.presentation import result_of
from asktui._frontends.recording import Recording
from asktui._frontends.screen import Screen
from asktui._model.answers.rows import StrayRow
from asktui._model.call import Call
from asktui._model.key_names import parse_key
from asktui._model.keys import Event, Key, Mouse, Paste
from asktui._model.result.result import Ending, Result
from asktui._model.spelling import as_seconds, suggestion
from asktui._model.text import safe, well_formed, width
from asktui._system.terminal.sequences import character_key
from asktui._ui.dialog.targets import FieldLine, ListRow, Tab
from asktui._ui.view.lines import Line, plain
from asktui._ui.view.theme import Theme
from asktui.keybindings import Action

PRESS = ""  # The verb of a step that is only a key's name.
_VERBS = ("type", "paste", "click", "wheel", "resize", "wait", "expect")
_LARGEST = 1000
# Where a text stands twice, as on a row and in the running selection, the row is what was meant.
_CLICK_ORDER = (ListRow, FieldLine, Action, Tab, object)
_MOST_FRAMES_A_WAIT = 3600


class Step(NamedTuple):
    verb: str
    argument: str


def parse_size(text: str) -> tuple[int, int]:
    columns, _, rows = text.lower().replace("×", "x").partition("x")
    if not (_is_extent(columns) and _is_extent(rows)):
        raise ValueError(f'"{text}" is not a size; write columns and rows up to {_LARGEST}, like 100x30')
    return int(columns), int(rows)


def _is_extent(text: str) -> bool:
    return text.isdecimal() and len(text) < 10 and int(text) <= _LARGEST


def parse_script(script: str) -> list[Step]:
    """Raises ValueError that names the word."""
    try:
        words = shlex.split(well_formed(script))
    except ValueError as error:
        raise ValueError(f"the script cannot be split into words: {str(error).lower()}") from None
    steps = []
    for number, word in enumerate(words, 1):
        try:
            steps.append(_step_of(word))
        except ValueError as error:
            cure = "" if ":" in word else f" (to type it, write type:{word})"
            raise ValueError(f"word {number} of the script: {error}{cure}") from None
    return steps


def _step_of(word: str) -> Step:
    verb, colon, argument = word.partition(":")
    if colon and verb.isalpha():
        return checked_step(verb.lower(), argument)
    return checked_step(PRESS, word)


def checked_step(verb: str, argument: str) -> Step:
    if verb == PRESS:
        return Step(PRESS, parse_key(argument))
    if verb not in _VERBS:
        raise ValueError(f'unknown step "{verb}:"; {suggestion(verb, _VERBS)}')
    if verb == "resize":
        parse_size(argument)
    if verb == "wait" and as_seconds(argument) is None:
        raise ValueError(f'"wait:{argument}" needs a number of seconds from 0 up')
    if verb == "click" and not argument.strip():
        raise ValueError('"click:" needs the text to click on')
    if verb == "expect" and not argument.strip():
        raise ValueError('"expect:" needs the text to look for')
    if verb == "wheel" and argument.lower() not in ("up", "down"):
        raise ValueError(f'"wheel:{argument}" needs a way to turn: write wheel:up or wheel:down')
    return Step(verb, argument)


class Player:
    def __init__(self, call: Call, size: tuple[int, int]) -> None:
        call = call.with_secrets_kept()
        self._call = call
        self._now = 0.0
        self._hidden = False  # The current step typed into a secret field.
        self._sheet = call.blank_sheet()
        self._result: Result | None = None
        self._screen = Screen(call, self._sheet, call.settings.warnings, self._now, live=False)
        self._screen.resize(size)
        self._application = DialogApplication(self._screen)
        self.recording = Recording(size, Theme(call.settings.theme, 24, call.settings.colors))
        self._draw()
        self.recording.caption("open")

    @property
    def over(self) -> bool:
        return self._sheet.ending is not None

    @property
    def result(self) -> Result:
        """`dismissed` while the dialog is still open."""
        if not self._sheet.ending:
            return self._result_of(Ending("dismissed"))
        if not self._result:  # Made only once, so that a secret gets one file.
            self._result = self._result_of(self._sheet.ending)
        return self._result

    def _result_of(self, ending: Ending) -> Result:
        result = result_of(self._call, ending)
        return self._call.warned(result).replace(replayed=True)

    @property
    def unsent(self) -> list[str]:
        return self._sheet.unsent()

    def play(self, steps: list[Step]) -> str | None:
        """A whole script. Returns a remark if steps were left over. Raises ValueError that names the word."""
        remark = None
        for number, (verb, argument) in enumerate(steps, 1):
            if self.over and verb != "expect":
                remark = remark or f"the dialog had ended before word {number} of the script"
                continue
            try:
                self.step(verb, argument)
            except ValueError as error:
                raise ValueError(f"word {number} of the script: {error}") from None
        self._let_pause_end()
        return remark

    def step(self, verb: str, argument: str) -> None:
        if verb == "expect":  # It only looks, so it adds nothing to a recording.
            self._expect(argument)
            return
        self._hidden = False
        if verb == "wait":
            self._wait(float(argument))
        else:
            self.recording.pause()
            self._act(verb, argument)
        caption = safe(self._as_written(verb, argument)).replace("\n", "\\n")
        if self.over:
            self.recording.finish(caption, self._sheet, self.result, ascii=self._call.settings.ascii)
        else:
            self.recording.caption(caption)

    def _as_written(self, verb: str, argument: str) -> str:
        if self._hidden:
            verb = "type" if verb == PRESS else verb
            argument = "(secret)"
        if verb == PRESS:
            return argument
        return f"{verb}:{shlex.quote(argument)}"

    def _expect(self, text: str) -> None:
        if self.over:
            raise ValueError(f'"{text}" was expected, but the dialog had ended')
        if text not in self.recording.screen:
            raise ValueError(f'"{text}" was expected, but is not on the screen:\n{self.recording.screen}')

    def _let_pause_end(self) -> None:
        """Under a guard, a script's last pick is still waiting to see whether a sentence follows."""
        if not self.over and (deadline := self._screen.dialog.stack[-1].deadline()):
            self.step("wait", f"{deadline - self._now + 0.001:.3f}")

    def _act(self, verb: str, argument: str) -> None:
        if verb == "type":
            for character in argument:
                self.recording.pause(typing=True)
                self._send(*character_key(character))
        elif verb == "paste":
            self._send(Paste(argument))
        elif verb == "click":
            x, y = self._find(argument)
            self._send(Mouse("press", x, y), Mouse("release", x, y))
        elif verb == "wheel":
            frame = self._screen.draw(self._now)
            pane = frame.preview if frame.preview.lines else frame.options
            x = pane.x + pane.cells // 2
            y = pane.y + len(pane.lines) // 2
            self._send(Mouse(f"wheel_{argument.lower()}", x, y))
        elif verb == "resize":
            self._screen.resize(parse_size(argument))
            self.recording.resize(self._screen.size)
            self._draw()
        else:
            self._send(Key(argument))

    def _send(self, *events: Event) -> None:
        dialog = self._screen.dialog
        for event in events:
            before = dialog.editor
            # Its effects are dropped: there is no shell to suspend to, and no editor to run.
            self._application.send(event, self._now)
            # A stray line is opened by the very key that is typed into it.
            editor = dialog.editor if dialog.editor_of(StrayRow) else before
            if editor and editor.secret and isinstance(event, Key | Paste) and event.text:
                self._hidden = True
        self._draw()

    def _wait(self, seconds: float) -> None:
        dialog = self._screen.dialog
        end = self._now + seconds
        for _ in range(_MOST_FRAMES_A_WAIT):
            change = dialog.next_change(self._now)
            if change is None or change >= end or self.over:
                break
            self._advance_to(change)
        if not self.over:
            self._advance_to(end)

    def _advance_to(self, time: float) -> None:
        self.recording.elapse(time - self._now)
        self._now = time
        self._screen.dialog.tick(time)
        self._draw()

    def _draw(self) -> None:
        if self.over:
            return
        if self._screen.dialog.mode.hides_dialog:
            columns, rows = self._screen.size
            blank: Line = [("", " " * columns, None)]
            self.recording.draw([blank] * rows)
        else:
            self.recording.draw(self._screen.draw(self._now).rows())

    def _find(self, text: str) -> tuple[int, int]:
        """The column and row at which to click on it."""
        frame = self._screen.draw(self._now)
        rows = frame.rows()
        places = []
        for y, row in enumerate(rows):
            before, found, _ = plain(row).partition(text)
            if found:
                places.append((width(before), y))
        if not places:
            raise ValueError(
                f'"{text}" is not on the screen, so it cannot be clicked:\n{self.recording.screen}'
            )

        def rank(place: tuple[int, int]) -> tuple[int, bool]:
            x, y = place
            target, _ = frame.target_at(x, y)
            order = next(at for at, kind in enumerate(_CLICK_ORDER) if isinstance(target, kind))
            is_only_part = all(piece.strip() != text for _, piece, _ in rows[y])
            return order, is_only_part

        return min(places, key=rank)
