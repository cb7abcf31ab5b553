"""The calls that the server holds open. Each may block, so it is touched only on a thread."""

import asyncio
from functools import partial

import anyio

from asktui._model.result.result import Result
from asktui._routes.calls import OpenCall
from asktui._system.store.folder import LIFETIME


class Held:
    def __init__(self, opened: OpenCall) -> None:
        self.call, self.ticket = opened.call, opened.asked.ticket
        self.wanted_at = anyio.current_time()
        self._opened = opened
        self._turn = asyncio.Lock()

    async def poll(self) -> Result | None:
        self.wanted_at = anyio.current_time()
        async with self._turn:
            return await anyio.to_thread.run_sync(self._opened.poll)

    async def close(self, *, delivered: bool) -> None:
        async with self._turn:
            await anyio.to_thread.run_sync(partial(self._opened.close, delivered=delivered))


class Holdings:
    def __init__(self) -> None:
        self._held: dict[str, Held] = {}
        self._closing: set[asyncio.Task[None]] = set()

    def find(self, ticket: str) -> Held | None:
        return self._held.get(ticket)

    def hold(self, opened: OpenCall) -> Held:
        held = Held(opened)
        if held.ticket:
            self._held[held.ticket] = held
        return held

    def close(self, held: Held, *, delivered: bool) -> None:
        """On a task of its own, which goes on when the call's is cancelled."""
        self._held.pop(held.ticket, None)
        closing = asyncio.create_task(held.close(delivered=delivered))
        self._closing.add(closing)
        closing.add_done_callback(self._closing.discard)

    async def tidy(self, idle_seconds: float = LIFETIME) -> None:
        """Withdraws what nobody has waited for in so long. Returns once nothing is still closing."""
        await asyncio.sleep(0)  # A receipt that was just settled calls back only now.
        for held in list(self._held.values()):
            if anyio.current_time() - held.wanted_at >= idle_seconds:
                self.close(held, delivered=False)
        if self._closing:
            await asyncio.wait(self._closing)
