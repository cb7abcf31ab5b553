"""Copilot CLI: the plan that it puts up for approval. The call holds only a summary of that."""

import posixpath

from asktui._agents.folders import own_file
from asktui._agents.hooks.errand import Errand, Event, PlanReview, Printed
from asktui._system.files import content_of

EVENT = "preToolUse"
PLAN_TOOL = "exit_plan_mode"


def errand_for(event: Event) -> Errand | None:
    if event.text("toolName") != PLAN_TOOL:
        return None
    path = own_file("copilot", f"session-state/{posixpath.basename(event.session)}/plan.md")
    written = (content_of(path) or b"").decode(errors="replace")
    if written.strip():
        return _Plan(written)
    return _Plan(event.text("toolArgs", "summary"))


def unasked(message: str) -> Printed:
    """Silence would do for a person, but on autopilot it lets the plan through."""
    return {"permissionDecision": "ask", "permissionDecisionReason": message}


class _Plan(PlanReview):
    def sent_back(self, reason: str) -> Printed:
        return {"permissionDecision": "deny", "permissionDecisionReason": reason}
