"""The MCP server. It is the SDK's low-level one, which leaves checking a request to asktui's parser."""

from collections.abc import Mapping
from typing import Any

import anyio
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp_types import CallToolRequestParams, CallToolResult, InputRequiredResult, ListToolsResult

from asktui import __version__
from asktui._agents.mcp import tools
from asktui._agents.mcp.clients import enforces_schemas, name_of
from asktui._agents.mcp.desk import Desk
from asktui._model import InvalidRequest, Result, Unavailable
from asktui._wire.results import crash, failure


def run_server(flags: Mapping[str, object]) -> None:
    anyio.run(_serve, flags)


async def _serve(flags: Mapping[str, object]) -> None:
    desk = Desk(flags)

    async def list_tools(context: ServerRequestContext[Any], _params: object) -> ListToolsResult:
        return ListToolsResult(tools=tools.listed(loosely=enforces_schemas(name_of(context.session))))

    async def call_tool(
        context: ServerRequestContext[Any], params: CallToolRequestParams
    ) -> CallToolResult | InputRequiredResult:
        outcome = await _outcome(desk, context, params)
        return tools.reply(outcome) if isinstance(outcome, Result) else outcome

    server = Server("asktui", version=__version__, on_list_tools=list_tools, on_call_tool=call_tool)
    try:
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())
    finally:
        desk.withdraw_all()


async def _outcome(
    desk: Desk, context: ServerRequestContext[Any], params: CallToolRequestParams
) -> Result | InputRequiredResult:
    try:
        if params.name == tools.ASK:
            return await desk.ask(context, params)
        if params.name == tools.WAIT:
            return await desk.wait_for_answer(context, (params.arguments or {}).get("ticket"))
        return failure("invalid", f"there is no tool {params.name!r}; use {tools.ASK} or {tools.WAIT}")
    except InvalidRequest as error:
        return failure("invalid", str(error))
    except Unavailable as error:
        return failure("unavailable", str(error))
    except Exception as error:
        return crash(error)
