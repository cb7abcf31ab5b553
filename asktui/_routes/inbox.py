"""`asktui inbox`, which answers other processes' questions here or through a host, and its route."""

from __future__ import annotations

import time
from collections.abc import Mapping
from contextlib import suppress

from asktui._frontends.presentation import Presentation, add_to_history
from asktui._model.call import Call
from asktui._model.result.result import Result, Unavailable, failure
from asktui._model.result.transcript import transcript
from asktui._model.settings import Settings
from asktui._model.text import safe
from asktui._routes.lifecycle import Pending, State, open_questions
from asktui._routes.own_terminal import check_free
from asktui._routes.posted import open_spool, post
from asktui._routes.queue_server import QueueServer, RemoteCaller, asker_of
from asktui._routes.route import Asked, Route
from asktui._system.config.loading import load_settings
from asktui._system.environment import random_name
from asktui._system.store.folder import Lock, unusable
from asktui._system.store.spool import INBOX_LOCK, spool_of
from asktui._system.terminal.device import Terminal
from asktui._system.terminal.interrupts import Interrupts, ignore_suspension
from asktui._system.terminal.line_reader import STDIN, LineReader

_POLL = 0.1


class InboxRoute(Route):
    def check(self, settings: Settings) -> None:
        if open_spool(settings).folder.is_held(INBOX_LOCK):
            return
        if settings.via == "inbox":
            raise Unavailable("none is running, so this waits for one")
        raise Unavailable("none is running")

    def open(self, call: Call, interrupts: Interrupts) -> Asked:
        if call.settings.via != "inbox":
            self.check(call.settings)
        return post(call)


class _Inbox(QueueServer):
    can_wait = True

    def __init__(
        self, terminal: Terminal | None, interrupts: Interrupts, flags: Mapping[str, object]
    ) -> None:
        super().__init__(None, terminal, interrupts, load_settings(flags).state_dir, flags)
        self.name = f"inbox-{random_name()}.lock"
        self.left: dict[str, Presentation] = {}  # For later, by ticket, in the order that they were left.
        self._outliving: set[str] = set()  # Those of them that will go on waiting once this inbox has closed.

    def is_ours(self, pending: Pending) -> bool:
        return pending.queue is None and pending.taker in ("", self.name)

    def serve(self) -> None:
        self._take_locks()
        # Whoever starts an inbox while a question is open elsewhere has probably not found it.
        self.take(open_questions(self.spool))
        try:
            while not self.stopped:
                self.beat()
                if not self.show_next():
                    self.idle()
                    self.interrupts.take()
                if not self.spool.folder.has(INBOX_LOCK):  # A cleaner of /tmp took it.
                    time.sleep(_POLL)
                    self._take_locks()
        except EOFError:
            pass
        finally:
            self.close()

    def idle(self) -> None:
        """Waits for a moment. Raises EOFError at the end of its input."""
        raise NotImplementedError

    def take(self, questions: list[Pending]) -> None:
        for pending in questions:
            pending.move(self.name)

    def announce_pause(self, presentation: Presentation, result: Result) -> None:
        """Its dialog has closed, and the question is still open."""
        raise NotImplementedError

    def show(self, pending: Pending) -> bool:
        if pending.state() is not State.SHOWN:
            self.left.pop(pending.ticket, None)
        return super().show(pending)

    def will_be_shown_again(self, caller: RemoteCaller) -> bool:
        """An inbox gives back what it took from a pane, and a caller that named it waits for the next."""
        if caller.is_patient or caller.pending.came_from_pane or caller.pending.is_put_off:
            self._outliving.add(caller.ticket)
        return not self.stopped or caller.ticket in self._outliving

    def went_elsewhere(self, presentation: Presentation, result: Result) -> None:
        if result.status == "pending":
            self.left[presentation.caller.ticket] = presentation
        self.announce_pause(presentation, result)

    def beat(self, *more: Lock | None) -> None:
        """No dialog ends for one that was left and is withdrawn, and it belongs in the history too."""
        super().beat(*more)
        for ticket in list(self.left):
            files = self.spool.find(ticket)
            if files is None or not Pending(files).is_open:
                presentation = self.left.pop(ticket)
                add_to_history(presentation.call, failure("dismissed"), presentation.sheet.unsent())

    def _take_locks(self) -> None:
        self.spool = spool_of(self.state_dir)
        self.locks = [self.spool.folder.share(name) for name in (self.name, INBOX_LOCK)]

    def close(self) -> None:
        """Of a question that waits on, only the typing goes in the history, in case nobody shows it again."""
        for ticket, presentation in self.left.items():
            unsent = presentation.sheet.unsent()
            if ticket not in self._outliving:
                add_to_history(presentation.call, failure("dismissed"), unsent)
            elif unsent:
                add_to_history(presentation.call, failure("pending"), unsent)


class _PersonsInbox(_Inbox):
    def __init__(self, terminal: Terminal, interrupts: Interrupts, flags: Mapping[str, object]) -> None:
        super().__init__(terminal, interrupts, flags)
        self._lines = LineReader(terminal.descriptor)
        self._said = ""  # The line that it shows while idle.
        self._wants_list = False
        self._chosen = ""  # From the list.
        self._passed_over: set[str] = set()  # They were in the list when it was closed, so they wait in it.

    def caption(self, call: Call) -> str:
        return ", ".join(filter(None, (f"From {asker_of(call)}", super().caption(call))))

    def announce(self, call: Call) -> None:
        self.terminal.write(f"\n{safe(asker_of(call))}:\n")

    def announce_pause(self, presentation: Presentation, result: Result) -> None:
        if not presentation.draft.is_kept:  # What was typed here does not go with it.
            self.leave_transcript(presentation, failure("dismissed"))
        elif presentation.call.settings.transcript:  # The whole of it comes when it ends.
            self.terminal.write("Left for later.\n" if result.status == "pending" else "Still waiting.\n")

    def serve(self) -> None:
        self.terminal.read_lines(echo=False)
        super().serve()

    def close(self) -> None:
        """Later may be after this inbox, so what was left goes on waiting."""
        left = [pending for pending in self.waiting() if pending.ticket in self._put_off]
        for pending in left:
            with suppress(OSError):  # Its caller is then told that the inbox has closed.
                pending.put_off()
                self._outliving.add(pending.ticket)
        if count := sum(pending.is_put_off and not pending.came_from_pane for pending in left):
            self.terminal.write(f"\nStill waiting: {count}. Run `asktui inbox` again to answer.\n")
        super().close()

    def show_next(self) -> bool:
        waiting = self.waiting()
        self._passed_over &= {pending.ticket for pending in waiting}
        if chosen := [pending for pending in waiting if pending.ticket == self._chosen]:
            shown = self.show(chosen[0])  # Not until whoever has it lets go.
        elif self._wants_list and self._put_off:
            self._show_list()
            return False
        else:
            shown = any(self.show(pending) for pending in waiting if pending.ticket not in self._put_off)
        if shown:
            self.terminal.read_lines(echo=False)
            self._said = ""
            self._chosen = ""
            self._wants_list = True
        return shown

    @property
    def _put_off(self) -> set[str]:
        return self._passed_over | self.left.keys()

    def _show_list(self) -> None:
        from asktui._routes.waiting_list import pick_waiting

        pending = pick_waiting(self, load_settings(self.flags), self.left)
        self.terminal.read_lines(echo=False)
        self._wants_list = False
        if pending:
            self._chosen = pending.ticket
            self._passed_over.discard(pending.ticket)
            self.take([pending])
        else:  # The next key is meant for the list, so no question that nobody has seen may open to take it.
            self._chosen = ""
            self._passed_over = {each.ticket for each in self.waiting()}

    def idle(self) -> None:
        if self._chosen and any(pending.ticket == self._chosen for pending in self.waiting()):
            time.sleep(_POLL / 10)
            return
        if (status := self._idle_line()) != self._said:
            self.spool.sweep()
            self.terminal.write(f"\n{status}\n")
            self._said = status
        if self._lines.line(_POLL, self.interrupts.descriptor) is not None:
            self._wants_list = True
            if not self._put_off:
                self.take(open_questions(self.spool))

    def take(self, questions: list[Pending]) -> None:
        try:
            super().take(questions)
        except OSError as error:
            self.terminal.write(safe(f"\nNo question can be taken: {unusable(self.state_dir, error)}.\n"))

    def _idle_line(self) -> str:
        if self._put_off:
            return f"Left for later: {len(self._put_off)}. Press Enter for the list. Ctrl+C quits."
        others = [each for each in open_questions(self.spool) if each.taker != self.name]
        elsewhere = [each for each in others if each.state() is State.SHOWN or not self.is_ours(each)]
        if not elsewhere:
            return "Waiting for questions. Ctrl+C quits."
        place = "in a pane elsewhere" if any(each.queue for each in elsewhere) else "in another inbox"
        return f"Open {place}: {len(elsewhere)}. Press Enter to answer here instead."


class _HostsInbox(_Inbox):
    """A program draws the menus. It has no list, so a question that is left goes to the back."""

    @property
    def stopped(self) -> bool:
        return bool(self.interrupts.status) or STDIN.ended

    def show_next(self) -> bool:
        turns = {ticket: turn for turn, ticket in enumerate(self.left)}
        in_turn = sorted(self.waiting(), key=lambda pending: turns.get(pending.ticket, -1))
        return any(self.show(pending) for pending in in_turn)

    def announce_pause(self, presentation: Presentation, result: Result) -> None:
        self.leave_transcript(presentation, result if result.status == "pending" else failure("dismissed"))

    def leave_transcript(self, presentation: Presentation, result: Result) -> None:
        """Not the result itself, which may hold a secret."""
        from asktui._frontends.host_lines import labels_of, tell_host

        # What has come by now was meant for the question that has ended.
        with suppress(EOFError):
            while STDIN.line(0) is not None:
                pass
        said = transcript(presentation.call.request, result, presentation.sheet.unsent())
        labels = labels_of(presentation.call, presentation.caller.ticket)
        try:
            tell_host({"status": result.status, "transcript": said, **labels})
        except OSError:
            STDIN.ended = True

    def idle(self) -> None:
        STDIN.line(_POLL, self.interrupts.descriptor)  # It replies to nothing.


def serve_inbox(interrupts: Interrupts, flags: Mapping[str, object]) -> None:
    """Returns when the person or a signal closes it. Raises Unavailable or OSError if it cannot open."""
    ignore_suspension()  # A stopped inbox would take questions, and show none.
    if flags.get("via") == "stdio":
        interrupts.watch_reader(1)
        _HostsInbox(None, interrupts, flags).serve()
        return
    terminal = Terminal.find()
    check_free(terminal, insist=True)
    try:
        _PersonsInbox(terminal, interrupts, flags).serve()
    finally:
        terminal.leave()
