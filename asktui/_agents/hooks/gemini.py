"""Gemini CLI: the plan that it puts up for approval, which is a file in its folder of plans."""

import posixpath

from asktui._agents.hooks.errand import CANCELLED, Errand, Event, PlanReview, Printed
from asktui._system.environment import variable
from asktui._system.files import content_of, real_path

EVENT = "BeforeTool"
PLAN_TOOL = "exit_plan_mode"


def errand_for(event: Event) -> Errand | None:
    if event.text("tool_name") != PLAN_TOOL:
        return None
    content = content_of(_plan_path(event))
    if content is None:
        raise ValueError("the plan's file is not there")
    return _Plan(content.decode(errors="replace"))


def unasked(message: str) -> Printed:
    return {"systemMessage": message}


class _Plan(PlanReview):
    def sent_back(self, reason: str) -> Printed:
        return {"decision": "deny", "reason": reason}

    def cancelled(self, reason: str) -> Printed:
        return self.sent_back(reason) | {"continue": False, "stopReason": CANCELLED}


def _plan_path(event: Event) -> str:
    """As Gemini finds it: from the project, if that leads into the folder of plans, or else from there."""
    plans = variable("GEMINI_PLANS_DIR")
    if not plans:
        raise ValueError("GEMINI_PLANS_DIR is not set")
    name = event.text("tool_input", "plan_filename").strip()
    for start in (event.text("cwd"), plans):
        path = real_path(posixpath.join(start, name))
        if path.startswith(f"{real_path(plans)}/"):
            return path
    raise ValueError("the plan's file lies outside the folder of plans")
