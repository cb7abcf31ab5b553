"""The MCP server. The main thread reads, and gives each tool call a thread of its own.

An agent starts it with every session, and may never ask. So what a question needs is loaded at the first
call, and `tests/agents/test_mcp_wire.py` lists what may not be loaded before.
"""

from __future__ import annotations

import threading
from collections.abc import Mapping

from asktui._doors.mcp import protocol, tools
from asktui._doors.mcp.messages import Unreadable
from asktui._doors.mcp.protocol import Session, ToolCall
from asktui._doors.mcp.receipts import Receipt
from asktui._doors.mcp.wire import Wire
from asktui._model.result.result import crash
from asktui._system.server_streams import own_streams
from asktui._system.terminal.interrupts import Interrupts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._doors.mcp.protocol import Json
    from asktui._doors.mcp.questions import Questions


def run_server(flags: Mapping[str, object], max_wait: float | None) -> None:
    # The server has nothing to restore, and its dialogs close when it is gone.
    interrupts = Interrupts(handle=False)
    with own_streams() as streams:
        _Server(Wire(streams), flags, interrupts, max_wait).serve()


class _Server:
    def __init__(
        self, wire: Wire, flags: Mapping[str, object], interrupts: Interrupts, max_wait: float | None
    ) -> None:
        self._wire = wire
        self._flags = flags
        self._interrupts = interrupts
        self._max_wait = max_wait
        self._session = Session()
        self._calls: dict[threading.Thread, Receipt] = {}
        self._questions: Questions | None = None

    def serve(self) -> None:
        """Until the client leaves."""
        for message in self._wire.incoming():
            self._take(message)
        self._wire.client_left()
        for thread in self._calls:
            thread.join()
        if self._questions:
            self._questions.withdraw_all()
        self._wire.finish_writing()

    def _take(self, message: Json | Unreadable) -> None:
        if isinstance(message, Unreadable):
            self._take_unreadable(message)
        elif "method" not in message:
            self._wire.take_response(message)
        elif "id" in message:
            self._take_request(message)
        else:
            self._take_notification(message)

    def _take_request(self, request: Json) -> None:
        self._session, outcome = protocol.on_request(self._session, request)
        if isinstance(outcome, ToolCall):
            self._start(outcome)
        else:
            self._wire.send(outcome)

    def _take_notification(self, notification: Json) -> None:
        self._session, cancelled = protocol.on_notification(self._session, notification)
        if cancelled is not None:
            self._wire.cancel(cancelled)

    def _take_unreadable(self, line: Unreadable) -> None:
        if line.method is None:  # It may be the response to a form, for which a call is waiting.
            self._wire.take_response(protocol.error(line.id, line.code, line.reason))
        elif reply := protocol.on_unreadable(self._session, line.id, line.method, line.code, line.reason):
            self._wire.send(reply)

    def _start(self, call: ToolCall) -> None:
        try:
            questions = self._loaded_questions()
        except Exception as error:  # Such as when asktui was upgraded since the server started.
            self._wire.send(protocol.tool_reply(call, tools.reply(crash(error))))
            return
        receipt = self._wire.expect_reply_to(call.id)
        self._calls = {thread: each for thread, each in self._calls.items() if thread.is_alive()}
        closing = [thread for thread, each in self._calls.items() if each.fate]

        def run() -> None:
            # They may yet delete or save a draft, and this call may ask the same question again.
            for earlier in closing:
                earlier.join()
            questions.serve(call, receipt)

        thread = threading.Thread(target=run, daemon=True)
        self._calls[thread] = receipt
        thread.start()

    def _loaded_questions(self) -> Questions:
        if self._questions is None:
            from asktui._doors.mcp.questions import Questions

            self._questions = Questions(self._wire, self._flags, self._interrupts, self._max_wait)
        return self._questions
