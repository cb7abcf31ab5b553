"""The MCP server. It is the SDK's low-level one, which leaves checking a request to asktui's parser."""

import asyncio
import selectors
from collections.abc import Mapping

import anyio
from mcp.server.lowlevel import Server
from mcp.shared.exceptions import MCPError
from mcp_types import (
    INVALID_PARAMS,
    CallToolRequestParams,
    CallToolResult,
    InputRequiredResult,
    ListToolsResult,
)

from asktui import __version__
from asktui._agents.description import INSTRUCTIONS
from asktui._doors.mcp import handshake, tools
from asktui._doors.mcp.questions import Questions
from asktui._doors.mcp.waiter import Context
from asktui._doors.mcp.wire import Wire, own_streams
from asktui._model.request.request import InvalidRequest
from asktui._model.result.result import Result, Unavailable
from asktui._model.result.result_text import crash, failure
from asktui._system.terminal.interrupts import Interrupts


def run_server(flags: Mapping[str, object], max_wait: float | None) -> None:
    # The server has nothing to restore, and its dialogs close when it is gone.
    interrupts = Interrupts(handle=False)
    # Only `select` can watch whatever stdin may be, a file too.
    options = {"loop_factory": lambda: asyncio.SelectorEventLoop(selectors.SelectSelector())}
    with own_streams() as streams:
        anyio.run(_serve, streams, flags, interrupts, max_wait, backend_options=options)


async def _serve(
    streams: tuple[int, int], flags: Mapping[str, object], interrupts: Interrupts, max_wait: float | None
) -> None:
    wire = Wire(*streams)
    questions = Questions(flags, interrupts, max_wait, wire.receipts)
    async with wire.running():
        await handshake.serve(_server(questions), wire.incoming, wire.outgoing)
        await questions.withdraw_all()


def _server(questions: Questions) -> Server[object]:
    handlers = {tools.ASK: questions.ask, tools.WAIT: questions.wait_for_answer}

    async def list_tools(_context: Context, _params: object) -> ListToolsResult:
        return ListToolsResult(tools=tools.listed())

    async def call_tool(
        context: Context, params: CallToolRequestParams
    ) -> CallToolResult | InputRequiredResult:
        if params.name not in handlers:
            raise MCPError(
                INVALID_PARAMS, f"there is no tool {params.name[:80]!r}; use {' or '.join(handlers)}"
            )
        try:
            outcome = await handlers[params.name](context, params)
        except InvalidRequest as error:
            outcome = failure("invalid", str(error))
        except Unavailable as error:
            outcome = failure("unavailable", str(error))
        except Exception as error:
            outcome = crash(error)
        return tools.reply(outcome) if isinstance(outcome, Result) else outcome

    return Server(
        "asktui",
        version=__version__,
        instructions=INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
