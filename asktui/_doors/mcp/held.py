"""The questions that the server holds open, from one tool call to the next."""

import threading
from time import monotonic

from asktui._model.result.result import Result
from asktui._model.settings import Settings
from asktui._routes.calls import OpenCall
from asktui._system.store.folder import LIFETIME


class Held:
    """Several tool calls may wait for one ticket, so their threads take turns."""

    def __init__(self, opened: OpenCall) -> None:
        self.call = opened.call
        self.ticket = opened.asked.ticket
        self.wanted_at = monotonic()
        self._opened = opened
        self._turn = threading.Lock()

    def poll(self) -> Result | None:
        self.wanted_at = monotonic()
        with self._turn:
            return self._opened.poll()

    def leave_secrets(self) -> None:
        self._opened.asked.leaves_secrets = True

    def close(self, *, delivered: bool) -> None:
        with self._turn:
            self._opened.close(delivered=delivered)


class Holdings:
    def __init__(self) -> None:
        self._by_ticket: dict[str, Held] = {}
        self._lock = threading.RLock()

    def hold(self, opened: OpenCall) -> Held:
        held = Held(opened)
        if held.ticket:
            with self._lock:
                self._by_ticket[held.ticket] = held
        return held

    def resume(self, ticket: str, settings: Settings) -> Held:
        """The ticket may also be one that the command gave. Raises InvalidRequest if it is not known."""
        with self._lock:
            return self._by_ticket.get(ticket) or self.hold(OpenCall.resume(ticket, settings))

    def close(self, held: Held, *, delivered: bool) -> None:
        with self._lock:
            self._by_ticket.pop(held.ticket, None)
        held.close(delivered=delivered)

    def withdraw_unwanted(self, seconds: float = LIFETIME) -> None:
        """Closes what nobody has waited for in so long."""
        with self._lock:
            unwanted = [held for held in self._by_ticket.values() if monotonic() - held.wanted_at >= seconds]
        for held in unwanted:
            self.close(held, delivered=False)
