"""All that the wrapper does beyond passing bytes on: the model, and lending the terminal to dialogs."""

from __future__ import annotations

from enum import Enum, auto
from math import inf
from time import monotonic, sleep

from asktui._model.settings import Settings
from asktui._routes.wrapper.catch_up import Hidden
from asktui._routes.wrapper.doorbell import Doorbell
from asktui._routes.wrapper.modes import FOCUS_REPORTS, IN_FRAME
from asktui._routes.wrapper.overlay import NOT_SAID_YET, Overlay, dialog_size
from asktui._routes.wrapper.prompt import Prompt
from asktui._routes.wrapper.review_key import ReviewKey
from asktui._routes.wrapper.routing import InputRouter, holds_keys
from asktui._routes.wrapper.screen_model import Model
from asktui._routes.wrapper.slips import Slips
from asktui._routes.wrapper.unmodelled import Unmodelled
from asktui._system.terminal.device import Terminal
from asktui._system.terminal.ptys import Dialogs, Wrapped, winsize
from asktui.keybindings import InAgent

QUIET_SECONDS = 2.0
_IDLE_SECONDS = 0.002  # With no input for so long, the model gets its turn.
_STALL_SECONDS = 0.2  # An agent that stays so long inside a sequence or a frame is not waited for.
_RETRY_SECONDS = 0.01
_QUEUE_CHECK_SECONDS = 0.25
_MOST_UNSENT_TEXTS = 20


class _Stage(Enum):
    NO_DIALOG = auto()
    OPENING = auto()  # The dialog runs, but the terminal still shows the agent.
    SHOWN = auto()  # The terminal is lent, and the agent's output goes only to its model.


class Lender:
    def __init__(
        self, terminal: Terminal, agent: Wrapped, doorbell: Doorbell, settings: Settings, agent_name: str
    ) -> None:
        """The name is empty for a program that is no known agent."""
        self._terminal = terminal
        self._agent = agent
        self._doorbell = doorbell
        self._bell = settings.bell
        self._review_key = ReviewKey(settings.keymap.keys(InAgent.review))
        self._is_guarded = bool(settings.guard)
        self._slips = Slips()
        self._agent_name = agent_name
        self._model = Model(*self._model_size(), terminal.encoding)
        self._unmodelled = Unmodelled(self._model)
        self._router = InputRouter()
        self._prompt = Prompt(agent, terminal.encoding)
        self.unsent: list[str] = []  # What the person typed into dialogs and did not send.
        # Passed on, each with its time. They are followed into the prompt later, so that no echo waits.
        self._unread_keys: list[tuple[bytes, float]] = []
        self._last_key_at = -inf
        self._has_rung = False

        # While a dialog runs.
        self.dialogs: Dialogs | None = None
        self._overlay: Overlay | None = None
        self._early_input = b""  # What came while it was opening.
        self._ready_since = inf  # When it first had a frame to show.
        self._must_paint = False
        self._is_own_review = False  # The person opened it, and no caller waits for it.
        # While it is shown.
        self._hidden: Hidden | None = None

    @property
    def _stage(self) -> _Stage:
        if self._overlay is None:
            return _Stage.NO_DIALOG
        if self._hidden is None:
            return _Stage.OPENING
        return _Stage.SHOWN

    def start_at(self, cursor: tuple[int, int] | None) -> None:
        """Others have written on the main screen, so nothing of it is known but perhaps the cursor."""
        self._unmodelled.feed_all()
        main = self._model.main
        main.erase_rows(0, len(main.rows), "")
        if cursor:
            main.move(*cursor)
        else:
            main.move(0, len(main.rows) - 1)  # The last row is the safe guess.

    def agent_wrote(self, data: bytes) -> None:
        if self._hidden:
            self._model.feed(data)
            if IN_FRAME not in self._model.modes:
                self._must_paint = True
        else:
            self._terminal.write_bytes(data)
            self._unmodelled.add(data)

    def person_sent(self, data: bytes) -> None:
        match self._stage:
            case _Stage.NO_DIALOG:
                self._pass_to_agent(data)
            case _Stage.OPENING:
                self._early_input += data  # The dialog's guard is the one to judge these.
            case _Stage.SHOWN:
                self._share_out(data)

    def dialog_wrote(self) -> None:
        assert self.dialogs and self._overlay
        data = self.dialogs.read()
        if data is None:
            self._dialog_ended()
        else:
            self._overlay.feed(data)
            self._must_paint = True

    def resize(self) -> None:
        was_lent = self._hidden is not None
        self.give_back()
        self._unmodelled.feed_all()
        self._model.resize(*self._model_size())
        if self._overlay:
            self._overlay.resize()
        if was_lent:
            self._take_terminal()

    def work(self, is_idle: bool) -> float | None:
        """Do what is due. Returns the seconds until there may be more, or None if that takes input."""
        now = monotonic()
        if self._overlay and self._must_paint and self._overlay.has_frame:
            if self._stage is _Stage.OPENING:
                if not self._can_take_terminal(now):
                    return _RETRY_SECONDS
                self._take_terminal()
            self._paint()

        if is_idle or self._doorbell.rung:
            self._read_keys()
        if self._doorbell.rung and not self.dialogs:
            until_quiet = self._last_key_at + QUIET_SECONDS - now
            has_questions = bool(self._doorbell.waiting())
            if has_questions and until_quiet > 0:
                self._ring_once()
                return min(_QUEUE_CHECK_SECONDS, until_quiet)
            self._has_rung = False
            if has_questions:
                self._open_dialog()

        if not (self._unmodelled or self._unread_keys):
            return None
        if not is_idle:
            return _IDLE_SECONDS
        self._unmodelled.feed_some()
        return 0

    def give_back(self) -> None:
        hidden = self._hidden
        if hidden:
            self._hidden = None
            self._terminal.write(hidden.give_back())
            self._terminal.write_bytes(self._model.tokenizer.unfinished)

    def end_dialog(self) -> None:
        if self.dialogs:
            self.dialogs.end()
            self._reap()

    def turn_everyone_away(self, reason: str) -> None:
        self._doorbell.turn_away(reason, everyone=True)

    def abandon(self) -> None:
        """After a fault, when the model cannot be trusted to draw. A new size makes the agent do that."""
        hidden = self._hidden
        self._hidden = None
        self.end_dialog()
        if hidden:
            self._terminal.write(hidden.undo())
            columns, rows = self._terminal.size()
            self._agent.resize(winsize(columns, rows - 1))
            sleep(0.05)  # Or it would look only when the size is the old one again.
            self._agent.resize(self._terminal.window())

    def _model_size(self) -> tuple[int, int]:
        """With room for at least one wide character."""
        columns, rows = self._terminal.size()
        return max(columns, 2), max(rows, 1)

    def _pass_to_agent(self, data: bytes) -> None:
        """A program that reads whole lines keeps the review's key, since there Ctrl+\\ is a signal."""
        now = monotonic()
        data = self._slips.without(data, now)
        around_key = self._review_key.split(data)
        after_key = None
        if around_key and self._agent.reads_raw_keys:
            data, after_key = around_key
        self._agent.send(self._router.without_ours(data))
        self._unread_keys.append((data, now))
        if after_key is not None:
            self._read_keys()
            self._open_review()
            self._early_input = after_key

    def _read_keys(self) -> None:
        for data, came_at in self._unread_keys:
            self._note_typing(data, came_at)
        self._unread_keys.clear()

    def _note_typing(self, data: bytes, came_at: float) -> None:
        self._prompt.follow(data)
        if self._prompt.was_just_sent:  # The person has finished, and waits for the agent.
            self._last_key_at = -inf
        elif holds_keys(data):
            self._last_key_at = came_at

    def _share_out(self, data: bytes) -> None:
        assert self.dialogs and self._overlay
        shares = self._router.split(data, self._overlay.top)
        self.dialogs.send(shares.for_dialog)
        for_agent = shares.replies
        if FOCUS_REPORTS in self._model.modes:
            for_agent += shares.focus_reports
        self._agent.send(for_agent)

    def _ring_once(self) -> None:
        if not self._bell or self._has_rung:
            return
        self._unmodelled.feed_all()
        if not self._model.tokenizer.unfinished:  # Inside a title, a bell would end it.
            self._terminal.write("\a")
            self._has_rung = True

    def _open_dialog(self) -> None:
        self._is_own_review = False
        self._start(["_under", self._doorbell.state_dir, self._doorbell.queue], NOT_SAID_YET)

    def _open_review(self) -> None:
        self._is_own_review = True
        self._unmodelled.feed_all()  # It may read the conversation at once.
        place = [self._doorbell.state_dir, self._doorbell.queue]
        self._start(["_review", *place, self._agent_name, self._agent.folder], None)

    def _start(self, words: list[str], rows: int | None) -> None:
        self.dialogs = Dialogs(self._terminal, winsize(*dialog_size(self._model, rows)))
        self.dialogs.start(words)
        self._overlay = Overlay(self._model, self._prompt, self.dialogs, self._terminal, rows)
        self._router.start_afresh()
        self._ready_since = inf

    def _can_take_terminal(self, now: float) -> bool:
        """Between sequences and outside a frame, unless the agent has stalled there."""
        self._unmodelled.feed_all()
        self._ready_since = min(self._ready_since, now)
        is_busy = self._model.tokenizer.unfinished or IN_FRAME in self._model.modes
        return not is_busy or now - self._ready_since > _STALL_SECONDS

    def _take_terminal(self) -> None:
        self._hidden = Hidden(self._model, self._terminal.write, self._reply_to_agent)
        self._terminal.write(self._hidden.take())
        self._must_paint = True
        self.person_sent(self._take_early_input())

    def _reply_to_agent(self, reply: str) -> None:
        self._agent.send(reply.encode())

    def _take_early_input(self) -> bytes:
        early_input = self._early_input
        self._early_input = b""
        return early_input

    def _paint(self) -> None:
        assert self._overlay and self._hidden
        self._router.expect_backgrounds(self._overlay.queries)
        self._overlay.paint(self._hidden)
        self._must_paint = False

    def _dialog_ended(self) -> None:
        if self._stage is _Stage.SHOWN and self._is_guarded:
            self._slips.expect(monotonic())
        status = self._reap()
        self.give_back()
        unseen = self._take_early_input()  # There is some only if no dialog was ever seen.
        self._agent.send(self._router.without_ours(unseen))
        self._note_typing(unseen, monotonic())
        if self._is_own_review:  # The person is about to add to the paste, so a question waits for a pause.
            self._last_key_at = monotonic()
        elif status:
            self._doorbell.turn_away(f"its dialog ended with status {status}", everyone=False)

    def _reap(self) -> int:
        assert self.dialogs and self._overlay
        dialogs = self.dialogs
        self.unsent += self._overlay.unsent
        text = self._overlay.parting_paste
        if text and not self._prompt.paste(self._prompt.on_its_own_line(text), self._model.modes):
            self.unsent.append(text)
        del self.unsent[:-_MOST_UNSENT_TEXTS]
        self.dialogs = None
        self._overlay = None
        return dialogs.reap()
