"""The dialog on a real terminal: painting it, and stepping aside for the shell or an editor."""

from time import monotonic

from asktui._frontends.presentation import Presentation
from asktui._frontends.screen import Screen
from asktui._model.answers.sheet import Refusal
from asktui._model.text import safe
from asktui._system.environment import variable, variables
from asktui._system.terminal.background import Background
from asktui._system.terminal.device import Terminal
from asktui._system.terminal.interrupts import JobControl
from asktui._ui.dialog.dialog import Attach, Copy, EditOutside, Effect, Suspend
from asktui._ui.view.frame import Frame
from asktui._ui.view.lines import Line
from asktui._ui.view.painter import Painter
from asktui._ui.view.theme import knows_osc, theme_for
from asktui.layout import rows_wanted

_ZELLIJ_TAKES = [f"ctrl+{letter}" for letter in "bghnopqst"]


class FullScreen:
    def __init__(self, presentation: Presentation, terminal: Terminal) -> None:
        self.presentation = presentation
        self.terminal = terminal
        self.interrupts = presentation.interrupts
        self.job = JobControl(presentation.interrupts)
        self.draft = presentation.draft
        self.caller = presentation.caller
        self.place = presentation.place
        self.sheet = presentation.sheet
        self.settings = presentation.call.settings

        self.screen = Screen(
            presentation.call,
            self.sheet,
            presentation.notices,
            monotonic(),
            live=True,
            earlier=presentation.dialog,
        )
        presentation.dialog = self.screen.dialog
        self.dialog = self.screen.dialog
        self.dialog.origin = self.caption()
        self.dialog.history = self.place.conversation
        if variable("ZELLIJ_SESSION_NAME"):
            self.dialog.keymap.intercepted = _ZELLIJ_TAKES

        self.painter = Painter(theme_for(self.settings.theme, variables(), self.settings.colors))
        self._background = Background(terminal)
        self._room_for: object = None  # What was on the screen when room was last asked for.
        self._most_rows_wanted = 0
        self._rows_asked: int | None = None

    def caption(self) -> str:
        return self.place.caption(self.presentation.call)

    def open(self) -> None:
        """Paint the first frame. Keys then wait in the terminal while prompt_toolkit loads."""
        self.enter()
        if self.settings.theme == "auto" and knows_osc(variables()):
            self._background.ask(0.5 + 2 * min(self.settings.escape_delay, 0.3))
        self.paint(self.draw().rows())
        self.dialog.begin(monotonic())
        if self.settings.bell:
            self.terminal.write("\a")
        if self.settings.notify:
            from asktui._system.terminal.notification import notify

            notify(self.terminal, self.sheet.questions[0].question)

    def enter(self) -> None:
        self.job.catch_signals()
        self.terminal.enter(mouse=self.settings.mouse)
        self.painter.forget()

    def suit_background(self, data: bytes) -> bool:
        """Whether this input told the background, so that a frame is due."""
        if theme := self._background.hear(data):
            self.painter.use(theme_for(theme, variables(), self.settings.colors))
        return bool(theme)

    def leave(self) -> None:
        self._background.settle()
        self.terminal.leave()
        self.job.release_signals()

    def draw(self) -> Frame:
        self._ask_for_room()
        if (size := self.terminal.size()) != self.screen.size:
            self.screen.resize(size)
            self.painter.forget()
        return self.screen.draw(monotonic())

    def _ask_for_room(self) -> None:
        """A pane grows for a taller tab or a list of files, and does not shrink again."""
        if not self.caller.is_remote:
            return
        columns, _ = self.terminal.size()
        is_reading = bool(self.dialog.reading)
        shown = (columns, is_reading, self.sheet.tab, bool(self.dialog.shown_files))
        if shown == self._room_for:
            return
        is_first_time = self._room_for is None
        self._room_for = shown

        rows = None  # The reader takes the whole screen.
        if not is_reading:
            wanted = rows_wanted(self.dialog, self.screen.look, columns, monotonic())
            self._most_rows_wanted = max(self._most_rows_wanted, wanted)
            rows = self._most_rows_wanted
        if is_first_time or rows != self._rows_asked:
            self._rows_asked = rows
            self.place.make_room(rows)

    def paint(self, rows: list[Line]) -> None:
        hidden = self.dialog.mode.hides_dialog
        has_switched = self.terminal.show_screen(not hidden)
        if has_switched:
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
        if isinstance(effect, Suspend) and not self.job.can_suspend:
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
                self.job.suspend()
            case EditOutside():
                self._edit_outside(effect.text)
            case _:
                raise TypeError(f"{effect} is not an effect of the full screen")
        self.come_back()

    def come_back(self) -> None:
        self.check_end()
        if self.sheet.ending:
            return
        self.job.release_continuation()
        # After `bg`, this stops us again until `fg`, or until a signal asks for the end.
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

        dialog = self.dialog
        now = monotonic()
        if from_editor:
            dialog.last_input_at = now
        elif now - dialog.last_typed_at > QUIET:
            self.sheet.close("dismissed")
            return
        paragraphs = [self.presentation.step_aside()]
        quiet = QUIET
        if from_editor:  # There is more to read.
            paragraphs += self.presentation.editor_notice
            quiet = 3 * QUIET
        dialog.stack[1:] = [Withdrawn(dialog, "\n\n".join(paragraphs), quiet)]

    def _edit_outside(self, text: str) -> None:
        from asktui._system.terminal.outside_editor import EditorFailed, edit_outside
        from asktui._ui.modes.field import TextField

        def must_end() -> bool:
            return bool(self.interrupts.status) or not self.caller.still_waiting()

        field = self.dialog.mode
        assert isinstance(field, TextField)
        kept = ""  # The editor's file, if the editor had to be ended halfway.
        try:
            text, kept = edit_outside(text, self.terminal, must_end)
            self.sheet.editor_file = kept
            field.take_edited(text)
        except (EditorFailed, Refusal) as failure:
            self.dialog.notices = (str(failure),)
        if kept:
            self.terminal.recover()
            if not self.interrupts.status:
                self.withdraw(from_editor=True)
