"""`asktui mcp`. The SDK is an extra and slow to import, so only `serve` loads it."""

import shlex
import sys
from importlib.util import find_spec


def missing_sdk_hint() -> str | None:
    # Only version 2 of the SDK comes with `mcp_types`.
    if find_spec("mcp") and find_spec("mcp_types"):
        return None
    install = shlex.join([sys.executable, "-m", "pip", "install", "mcp>=2.4.1"])
    return f"`asktui mcp` needs the MCP SDK, which is the extra asktui[mcp]. Add it with: {install}"


def serve(flags: dict[str, object]) -> int:
    """Serve on stdin and stdout until the client leaves. `flags` are settings, and perhaps `max_wait`."""
    if hint := missing_sdk_hint():
        print(hint, file=sys.stderr)
        return 1
    from asktui._agents.mcp.server import run_server

    run_server(flags)
    return 0
