"""How the known clients differ."""

import math

from mcp.server.session import ServerSession

# Each agent's own limit, less a margin. `asktui setup` raises the limit and passes --max-wait instead.
_SECONDS = {"codex": 280.0, "gemini": 570.0, "claude": 110.0}
_UNKNOWN_SECONDS = 50.0  # The official SDKs for clients stop at 60.


def name_of(session: ServerSession) -> str:
    return session.client_params.client_info.name if session.client_params else ""


def enforces_schemas(client_name: str) -> bool:
    """Whether it turns down arguments that miss a tool's schema, before the server can read them."""
    return "gemini" in client_name.lower()


def refuses_forms_unseen(client_name: str) -> bool:
    """`codex exec` offers forms, and then cancels each at once in the person's name."""
    return "codex" in client_name.lower()


def patience(client_name: str, *, wants_progress: bool) -> float:
    """How many seconds a call may last."""
    name = client_name.lower()
    if name == "opencode" and wants_progress:  # Progress restarts its clock.
        return math.inf
    return next((seconds for word, seconds in _SECONDS.items() if word in name), _UNKNOWN_SECONDS)
