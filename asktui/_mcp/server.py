"""The MCP server. It is the SDK's low-level one, which leaves checking a request to asktui's parser."""

import asyncio
import selectors
from collections.abc import Mapping
from typing import Any

import anyio
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp_types import CallToolRequestParams, CallToolResult, InputRequiredResult, ListToolsResult

from asktui import __version__
from asktui._agents.description import INSTRUCTIONS
from asktui._mcp import tools
from asktui._mcp.questions import Questions
from asktui._mcp.receipts import Receipt
from asktui._mcp.wire import Wire, own_streams
from asktui._request.model import InvalidRequest
from asktui._result.model import Result, Unavailable
from asktui._result.text import crash, failure
from asktui._terminal.interrupts import Interrupts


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
    wire, questions = Wire(*streams), Questions(flags, interrupts, max_wait)

    async def list_tools(_context: object, _params: object) -> ListToolsResult:
        return ListToolsResult(tools=tools.listed())

    async def call_tool(
        context: ServerRequestContext[Any], params: CallToolRequestParams
    ) -> CallToolResult | InputRequiredResult:
        outcome = await _outcome(questions, context, wire.receipts.of(context.request_id), params)
        return tools.reply(outcome) if isinstance(outcome, Result) else outcome

    server = Server(
        "asktui",
        version=__version__,
        instructions=INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    async with wire.running():
        await server.run(wire.incoming, wire.outgoing, server.create_initialization_options())
        await questions.withdraw_all()


async def _outcome(
    questions: Questions, context: ServerRequestContext[Any], receipt: Receipt, params: CallToolRequestParams
) -> Result | InputRequiredResult:
    try:
        if params.name == tools.ASK:
            return await questions.ask(context, receipt, params)
        if params.name == tools.WAIT:
            return await questions.wait_for_answer(context, receipt, (params.arguments or {}).get("ticket"))
        return failure("invalid", f"there is no tool {params.name!r}; use {tools.ASK} or {tools.WAIT}")
    except InvalidRequest as error:
        return failure("invalid", str(error))
    except Unavailable as error:
        return failure("unavailable", str(error))
    except Exception as error:
        return crash(error)
