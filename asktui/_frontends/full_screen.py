"""The dialog on a real terminal: painting it, and stepping aside for the shell or an editor."""

import os
import signal
from time import monotonic

from asktui._frontends.presentation import Presentation
from asktui._frontends.screen import Screen
from asktui._model.answers.sheet import Refusal
from asktui._model.text import safe
from asktui._system.terminal.background import Background
from asktui._system.terminal.device import Terminal
from asktui._ui.dialog.dialog import Attach, Copy, EditOutside, Effect, Suspend
from asktui._ui.view.frame import Frame
from asktui._ui.view.lines import Line
from asktui._ui.view.painter import Painter
from asktui._ui.view.theme import knows_osc, theme_for
from asktui.layout import rows_wanted

# Inside `$(…)` a shell ignores SIGTSTP, as there would be no job for `fg`. Stopping there would hang it.
_CAN_SUSPEND = signal.getsignal(signal.SIGTSTP) != signal.SIG_IGN
JOB_SIGNALS = (signal.SIGWINCH, signal.SIGCONT, *[signal.SIGTSTP] * _CAN_SUSPEND)
_ZELLIJ_TAKES = [f"ctrl+{letter}" for letter in "bghnopqst"]


class FullScreen:
    def __init__(self, presentation: Presentation, terminal: Terminal) -> None:
        self.presentation, self.terminal, self.interrupts = presentation, terminal, presentation.interrupts
        self.draft, self.caller, self.settings = (
            presentation.draft,
            presentation.caller,
            presentation.call.settings,
        )
        self.place = presentation.place
        self.screen = Screen(
            presentation.call, presentation.sheet, presentation.notices, monotonic(), live=True
        )
        self.dialog, self.sheet = self.screen.dialog, presentation.sheet
        self.dialog.origin, self.dialog.history = self.caption(), self.place.conversation
        self.dialog.last_round = presentation.last_round()
        if os.environ.get("ZELLIJ_SESSION_NAME"):
            self.dialog.keymap.intercepted = _ZELLIJ_TAKES
        self._room_for: object = None
        self._rows_wanted = 0
        self._rows_asked: int | None = None
        self.painter = Painter(theme_for(self.settings.theme, os.environ, self.settings.colors))
        self._background = Background(terminal)

    def caption(self) -> str:
        return self.place.caption(self.presentation.call)

    def open(self) -> None:
        """Paint the first frame. Keys then wait in the terminal while prompt_toolkit loads."""
        self.enter()
        if self.settings.theme == "auto" and knows_osc(os.environ):
            self._background.ask(0.5 + 2 * min(self.settings.escape_delay, 0.3))
        self.paint(self.draw().rows())
        self.dialog.begin(monotonic())
        self.terminal.write("\a" * self.settings.bell)
        if self.settings.notify:
            from asktui._system.terminal.notification import notify

            notify(self.terminal, self.sheet.questions[0].question)

    def enter(self) -> None:
        self.interrupts.note(*JOB_SIGNALS)
        self.terminal.enter(mouse=self.settings.mouse)
        self.painter.forget()

    def suit_background(self, data: bytes) -> bool:
        """Whether this input told the background, so that a frame is due."""
        if theme := self._background.hear(data):
            self.painter.use(theme_for(theme, os.environ, self.settings.colors))
        return bool(theme)

    def leave(self) -> None:
        self._background.settle()
        self.terminal.leave()
        for number in JOB_SIGNALS:
            signal.signal(number, signal.SIG_DFL)

    def draw(self) -> Frame:
        self._ask_for_room()
        if (size := self.terminal.size()) != self.screen.size:
            self.screen.resize(size)
            self.painter.forget()
        return self.screen.draw(monotonic())

    def _ask_for_room(self) -> None:
        """A pane grows for a taller tab, and does not shrink again."""
        columns, is_reading = self.terminal.size()[0], bool(self.dialog.reading)
        if not self.caller.is_remote or self._room_for == (
            place := (columns, is_reading, self.sheet.tab, bool(self.dialog.shown_files))
        ):
            return
        before, self._room_for = (self._room_for is not None, self._rows_asked), place
        if not is_reading:
            wanted = rows_wanted(self.dialog, self.screen.look, columns, monotonic())
            self._rows_wanted = max(self._rows_wanted, wanted)
        self._rows_asked = None if is_reading else self._rows_wanted
        if before != (True, self._rows_asked):
            self.place.make_room(self._rows_asked)

    def paint(self, rows: list[Line]) -> None:
        hidden = self.dialog.mode.hides_dialog
        if self.terminal.show_screen(not hidden):
            self.painter.forget()
            if hidden:
                self.terminal.write(safe(self.place.begin_peek()))
            else:
                self.place.end_peek()
        if not hidden:
            self.terminal.write(self.painter.paint(rows))

    def check_end(self) -> None:
        if self.interrupts.status or self.terminal.gone:
            self.sheet.close(self.interrupts.status or "dismissed")

    def carry_out(self, effect: Effect) -> None:
        if isinstance(effect, Suspend) and not _CAN_SUSPEND:
            return
        if isinstance(effect, Copy):
            from asktui._system.terminal.clipboard import copy

            copy(self.terminal, effect.text)
            return
        if isinstance(effect, Attach):
            from asktui._frontends.attach import attach

            attach(self.dialog, effect, self.settings.state_dir)
            return
        self.draft.save()
        self.leave()
        match effect:
            case Suspend():
                os.killpg(0, signal.SIGTSTP)  # The whole job, as the key would have stopped it.
            case EditOutside():
                self._edit_outside(effect.text)
            case _:
                raise TypeError(f"{effect} is not an effect of the full screen")
        self.come_back()

    def come_back(self) -> None:
        self.check_end()
        if self.sheet.ending:
            return
        # After `bg`, this stops us again until `fg`, or until a signal asks for the end.
        signal.signal(signal.SIGCONT, signal.SIG_DFL)
        self.terminal.read_lines(echo=False)
        self.check_end()
        if not self.sheet.ending:
            self.enter()
            if self.dialog.mode.hides_dialog:
                self.dialog.mode.close()
            self.dialog.resume(monotonic())

    def withdraw(self, *, from_editor: bool = False) -> None:
        """The caller no longer waits here.

        Someone in mid-sentence is told so, and the rest of it is swallowed.
        """
        from asktui._ui.modes.overlays import QUIET, Withdrawn

        dialog, now = self.dialog, monotonic()
        if from_editor:
            dialog.last_input_at = now
        elif now - dialog.last_typed_at > QUIET:
            self.sheet.close("dismissed")
            return
        message = "\n\n".join(
            [self.presentation.step_aside(), *self.presentation.editor_notice * from_editor]
        )
        dialog.stack[1:] = [Withdrawn(dialog, message, 3 * QUIET if from_editor else QUIET)]

    def _edit_outside(self, text: str) -> None:
        from asktui._system.terminal.outside_editor import EditorFailed, edit_outside
        from asktui._ui.modes.field import TextField

        def must_end() -> bool:
            return bool(self.interrupts.status) or not self.caller.still_waiting()

        field, kept = self.dialog.mode, ""
        assert isinstance(field, TextField)
        try:
            text, kept = edit_outside(text, self.terminal, must_end)
            self.sheet.editor_file = kept
            field.take_edited(text)
        except (EditorFailed, Refusal) as failure:
            self.dialog.notices = (str(failure),)
        if kept:
            self.terminal.recover()  # The editor was ended halfway.
            if not self.interrupts.status:
                self.withdraw(from_editor=True)
