"""Who is at the other end, and how long it will wait."""

import math

from mcp.server.session import ServerSession

from asktui._agents.table import agent_behind


def name_of(session: ServerSession) -> str:
    return session.client_params.client_info.name if session.client_params else ""


def patience(client_name: str, *, wants_progress: bool) -> float:
    """How many seconds a call may last."""
    agent = agent_behind(client_name)
    return math.inf if agent.progress_restarts_limit and wants_progress else agent.call_seconds
