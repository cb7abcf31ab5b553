"""The dialog's state, which is a stack of modes over a sheet, and what a mode is."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from asktui._model.answers.rows import ChatRow, Row, Rows
from asktui._model.answers.sheet import Sheet
from asktui._model.keys import Key
from asktui._model.record import Record
from asktui._ui.dialog.guard import Guard
from asktui._ui.dialog.scrolling import Scrolling, Seen
from asktui._ui.dialog.targets import LIST, Area, Target
from asktui.countdown import Countdown
from asktui.keybindings import PICKS, Action, Fixed, InField, InList, Keymap, short_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, Literal, TypeVar

    from asktui._model.documents.shelf import TextKey
    from asktui._ui.dialog.editor import Editor
    from asktui._ui.dialog.file_list import FileList
    from asktui._ui.dialog.file_search import FileSearch
    from asktui._ui.dialog.reading import Reading

    Handler = TypeVar("Handler", bound=Callable[[Any, Action], "Effect | None"])


NO_TAB = -1  # As a dialog's tab, it has the stack made afresh for the sheet's.


class Effect(Record):
    """What an update needs of the world outside."""


class Suspend(Effect):
    pass


class EditOutside(Effect):
    text: str


class Copy(Effect):
    text: str


class Attach(Effect):
    """The pictures that `dropped` names, which stands before the caret. With none, the clipboard's."""

    dropped: str = ""
    is_refused: bool = False  # The field takes none, so the paths stay.


class Read(Effect):
    """The reader is wanted. The update opens it, since it builds on the modes that ask for it."""


class Explain(Effect):
    """The field for asking back is wanted, with this text added. The update opens that too."""

    text: str = ""


class Again(Effect):
    """The mode has closed, and the same key goes to the one beneath."""


class Hint(Record):
    """An entry of the footer. Those of a higher rank are the first to go when space is short."""

    rank: int
    label: str
    key: str = ""
    action: Action | None = None
    style: str = "muted"


class HalfTyped(Record):
    """The start of a sequence, and what each way to finish it does."""

    start: str
    following: dict[str, Action]


class Dialog:
    def __init__(
        self, sheet: Sheet, keymap: Keymap, countdown: Countdown, guard: Guard, *, pick_at_zero: bool
    ) -> None:
        self.sheet = sheet
        self.keymap = keymap
        self.countdown = countdown
        self.guard = guard
        self._pick_at_zero = pick_at_zero
        self.stack: list[Mode] = []  # The list of the current tab is always at the bottom.
        self.gate: Mode | None = None  # It takes all input, over the stack.
        self.half_typed: HalfTyped | None = None
        self.cursor = 0
        self.tab = NO_TAB  # The one that the stack was made for.
        self.cursors: dict[int, int] = {}  # Where the cursor was left, by tab.
        self.editors: dict[tuple[int, type], Editor] = {}
        self.cuts: list[str] = []
        self.secret_cuts: list[str] = []  # Apart, so that none is yanked into a field that shows it.
        self.last_input_at = self.last_typed_at = float("-inf")
        self.scrolling = Scrolling()
        self.readings: dict[TextKey | None, Reading] = {}  # Each keeps its place. None is the conversation's.
        self.side_by_side: Literal["never", "with room", "always"] = "never"
        self.history: Callable[[], str] = str  # Gives the conversation, where the route can.
        self.files: FileSearch | None = None  # The caller's, where they can be listed.
        self.notices: Sequence[str] = ()  # Shown until the next key.
        self.warnings: Sequence[str] = ()  # Shown in the help.
        self.origin = ""  # Who asks, where that is not obvious.
        self.legible = True
        self.was_seen = False  # Nothing is picked for a question that never fitted on the screen.

    @property
    def mode(self) -> Mode:
        return self.gate or self.stack[-1]

    @property
    def editor(self) -> Editor | None:
        """That of the field with the caret."""
        return next((mode.editor for mode in reversed(self.stack) if mode.editor), None)

    @property
    def reading(self) -> Reading | None:
        """What the reader shows, while it is open."""
        return next((mode.reading for mode in reversed(self.stack) if mode.reading), None)

    @property
    def shown_files(self) -> FileList | None:
        listed = self.stack[-1].file_list
        return listed if listed and listed.is_shown else None

    @property
    def picks_at_zero(self) -> bool:
        return self._pick_at_zero and all(mode.lets_countdown_pick() for mode in self.stack)

    @property
    def rows(self) -> Rows:
        return next(rows for mode in reversed(self.stack) if (rows := mode.rows()) is not None)

    @property
    def row(self) -> Row:
        return self.rows[self.cursor]

    @property
    def is_on_chat(self) -> bool:
        """Typing there asks back, unless it may be a secret."""
        return isinstance(self.row, ChatRow) and self.sheet.manner.talks and not self.sheet.question.secret

    def keys_of(self, mode: Mode) -> dict[str, Action]:
        return self.keymap.offered(mode.handlers, mode.prefers, typing=mode.takes_text)

    def editor_of(self, kind: type[Row]) -> Editor | None:
        return next((mode.editor for mode in self.stack if mode.edits is kind), None)

    def hints(self, cells: int, now: float) -> list[Hint | None]:
        top = self.stack[-1]
        if self.guard.dropping_until(now) and (top.missed or not top.hears_guarded_typing):
            label = "Keys ignored until you pause typing" if cells >= 35 else "Keys ignored: pause typing"
            return [Hint(0, label, style="warning")]
        if self.half_typed and not top.message:
            return self._ways_to_finish(self.half_typed)
        if self.shown_files:
            return [top.button(0, InField.next, "Insert path"), top.button(0, InField.back, "Close")]
        return self.mode.hints(cells)

    def _ways_to_finish(self, half_typed: HalfTyped) -> list[Hint | None]:
        hints: list[Hint | None] = [Hint(0, "then", short_name(half_typed.start), style="accent")]
        for rest, action in half_typed.following.items():
            if self.offers(action):
                hints.append(Hint(1, action.brief, short_name(rest)))
        return hints

    def offers(self, action: Action) -> bool:
        """Whether it is worth naming here."""
        sheet = self.sheet
        options = () if sheet.reviewing else sheet.question.options
        if action in PICKS:
            return PICKS.index(action) < len(options)
        return {
            InList.toggle: bool(options) and sheet.question.multi,
            InList.other: not sheet.reviewing and sheet.question.allow_other,
            InList.read: not self.reading,
            InList.note: sheet.manner.talks,
            InList.filter: bool(options),
            InList.next: sheet.tab_count > 1,
            InList.previous: sheet.tab_count > 1,
            InList.explain: sheet.manner.talks,
            InList.recommend: sheet.manner.reviews and bool(sheet.open_to_recommendation()),
            InList.toggle_all: bool(options) and sheet.question.multi and not self.reading,
            InList.submit: sheet.manner.reviews or sheet.manner.filters,
            InList.later: sheet.can_wait,
        }.get(action, True)

    def move_cursor(self, to: int) -> None:
        self.cursor = max(0, min(to, len(self.rows) - 1))

    def begin(self, now: float) -> None:
        """The first frame is on the screen, and the guard and the countdown count from here."""
        self.guard.arm(now)
        self.resume(now)

    def shown(self, seen: Seen) -> None:
        """A frame was drawn, and keys go on from what it showed."""
        if self.legible:
            self.was_seen = True
        self.scrolling.follow(seen, self.sheet.tab)
        if seen.page and self.reading:
            self.reading.follow(seen.page)
            self.sheet.remarks.in_view.update((file.commit, file.path) for file in seen.page.files)
        if seen.field and self.editor:
            self.editor.wrapping, _ = seen.field

    def resume(self, now: float) -> None:
        """The person is here."""
        if self.stack[-1].hides_dialog:
            self.countdown.hold()
        else:
            self.countdown.restart(now, typing=any(mode.in_use for mode in self.stack))

    def tick(self, now: float) -> None:
        if self.sheet.ending:
            return
        if (deadline := self.stack[-1].deadline()) is not None:
            if now >= deadline:
                self.stack[-1].time_is_up()
        elif self.countdown.expired(now):
            from asktui._model.answers.at_zero import expire

            expire(self.sheet, pick=self.picks_at_zero and self.was_seen)

    def next_change(self, now: float) -> float | None:
        """When time alone will next change the dialog."""
        times = (self.stack[-1].deadline() or self.countdown.next_change(now), self.guard.dropping_until(now))
        return min((time for time in times if time is not None), default=None)


def handles(*actions: Action) -> Callable[[Handler], Handler]:
    """Makes a method the mode's answer to these actions."""

    def mark(method: Handler) -> Handler:
        vars(method)["actions"] = actions
        return method

    return mark


class Mode:
    """It gets the input while it is on top. Whatever it does not override, it ignores."""

    handlers: ClassVar[dict[Action, Callable[[Any, Action], Effect | None]]]
    prefers: ClassVar[tuple[Action, ...]] = ()  # Their keys are theirs here, whatever else has them.
    meanings: ClassVar[Mapping[Action, str]] = {}  # For the help, where they differ. "" leaves one out.
    takes_text = False  # Printable keys type, whatever they are bound to.
    hides_dialog = False
    in_use = False  # The person is writing in it, so the countdown waits longer.
    editor: Editor | None = None
    edits: type[Row] | None = None  # Where its field is drawn.
    is_search = False  # What is typed in it is never sent.
    file_list: FileList | None = None  # Open under an `@` in its field.
    reading: Reading | None = None  # Shown in place of the question.
    takes_commands = False  # A printable key with no action here is stray typing.
    shows_help = False
    message = ""  # Shown in place of the question.
    hears_guarded_typing = False
    missed = ""  # The key that the guard has just kept from it.

    def __init_subclass__(cls) -> None:
        """Collects what `handles` has marked. The bases go first, so that a subclass has the last word."""
        cls.handlers = {}
        for base in reversed(cls.__mro__):
            for method in vars(base).values():
                for action in getattr(method, "actions", ()):
                    cls.handlers[action] = method

    def __init__(self, dialog: Dialog) -> None:
        self.dialog = dialog
        self.sheet = dialog.sheet

    @property
    def beneath(self) -> Mode:
        stack = self.dialog.stack
        if self not in stack:  # A gate, or a mode that has just closed.
            return stack[-1]
        return stack[stack.index(self) - 1]

    def open(self) -> None:
        self.dialog.stack.append(self)

    def close(self) -> None:
        self.dialog.stack.remove(self)

    def lets_countdown_pick(self) -> bool:
        return True

    def after_input(self) -> None:
        """Of the list at the bottom, whichever mode took the input."""

    def row_named(self, text: str) -> int | None:
        """Where stray text is simply the name of a row."""
        return None

    def is_said_again(self, line: str, key: str) -> bool:
        """Whether a stray line was one command that came too soon, and this key gives it now."""
        return False

    def come_back_from_reader(self) -> None:
        """Of the list at the bottom."""

    def after_remark(self) -> None:
        """Of the list at the bottom, when a note or a question to the agent has been closed."""

    def wind_up(self) -> None:
        """The person submits from here."""
        self.close()

    def perform(self, action: Action) -> Effect | None:
        if action not in self.handlers:
            raise LookupError(f"{type(self).__name__} has no action {action.name}")
        return self.handlers[action](self, action)

    def press(self, key: Key) -> Effect | None:
        """A key that has no action here."""
        return None

    def deadline(self) -> float | None:
        """When `time_is_up` is due. A mode that has one holds the countdown off."""
        return None

    def time_is_up(self) -> None:
        pass

    def paste(self, text: str) -> None:
        pass

    def tap(self, target: Target | None, column: int) -> Effect | None:
        return None

    def scroll(self, area: Area, way: int, rows: int | None) -> None:
        """By so many rows, or by a page."""
        self.beneath.scroll(area, way, rows)

    def rows(self) -> Rows | None:
        """The list, if this mode has one of its own."""
        return None

    def hints(self, cells: int) -> list[Hint | None]:
        return self.beneath.hints(cells)

    def button(self, rank: int, action: Action, label: str) -> Hint | None:
        key = self.dialog.keymap.shown_key(action)
        return Hint(rank, label, key, action) if key else None

    def cancel_button(self, label: str) -> Hint:
        return self.button(0, InList.cancel, label) or Hint(0, label, "ctrl+c", InList.cancel)

    @handles(Fixed.cancel)
    def _cancel_at_once(self, _: Action) -> None:
        self.sheet.close("cancelled")

    @handles(Fixed.suspend)
    def _suspend(self, _: Action) -> Effect:
        return Suspend()

    def page(self, way: int) -> None:
        if not self.dialog.scrolling.page(way, self.sheet.tab):
            self.scroll(LIST, way, None)
