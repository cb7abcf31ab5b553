"""Serving a client in whichever protocol it settles on.

The SDK fixes the protocol at the first request. But a client that tires of waiting for the reply to
`server/discover`, as when the server starts slowly, goes on to the older protocol's `initialize`.
"""

import anyio
from anyio.streams.memory import MemoryObjectReceiveStream, MemoryObjectSendStream
from mcp.server.lowlevel import Server
from mcp.shared.message import SessionMessage
from mcp_types import JSONRPCRequest


async def serve(
    server: Server[object],
    incoming: MemoryObjectReceiveStream[SessionMessage],
    outgoing: MemoryObjectSendStream[SessionMessage],
) -> None:
    to_server, for_server = anyio.create_memory_object_stream[SessionMessage]()
    async with anyio.create_task_group() as tasks, to_server:
        tasks.start_soon(server.run, for_server, outgoing.clone(), server.create_initialization_options())
        async for item in incoming:
            if isinstance(item.message, JSONRPCRequest) and item.message.method == "server/discover":
                await _answer_apart(server, item, outgoing)
            else:
                await to_server.send(item)


async def _answer_apart(
    server: Server[object], request: SessionMessage, outgoing: MemoryObjectSendStream[SessionMessage]
) -> None:
    """On a connection that lasts for this request alone."""
    to_server, for_server = anyio.create_memory_object_stream[SessionMessage]()
    from_server, replies = anyio.create_memory_object_stream[SessionMessage]()
    async with anyio.create_task_group() as tasks, to_server, replies:
        tasks.start_soon(server.run, for_server, from_server, server.create_initialization_options())
        await to_server.send(request)
        await outgoing.send(await replies.receive())
