"""Who is at the other end, how long it will wait, and what its forms have."""

import math

from mcp.server.session import ServerSession

from asktui._agents.table import agent_behind
from asktui._doors.mcp.form import Widgets

# Where a client's forms differ from the protocol's, by a word of its name.
_WIDGETS = {"codex": Widgets(lists=False), "copilot": Widgets(own_other=True)}
_FIRST_PROTOCOL_WITH_LISTS = "2025-11-25"


def name_of(session: ServerSession) -> str:
    return session.client_params.client_info.name if session.client_params else ""


def patience(client_name: str, *, wants_progress: bool) -> float:
    """How many seconds a call may last."""
    agent = agent_behind(client_name)
    return math.inf if agent.progress_restarts_limit and wants_progress else agent.call_seconds


def widgets_of(session: ServerSession) -> Widgets:
    widgets = next((each for word, each in _WIDGETS.items() if word in name_of(session).lower()), Widgets())
    return (
        widgets if session.protocol_version >= _FIRST_PROTOCOL_WITH_LISTS else widgets._replace(lists=False)
    )
