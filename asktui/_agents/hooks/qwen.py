"""Qwen Code: the plan that it puts up for approval."""

from asktui._agents.hooks.errand import Errand, Event, PlanReview, Printed

EVENT = "PermissionRequest"  # Its PreToolUse comes only after its own prompt.
PLAN_TOOL = "exit_plan_mode"


def errand_for(event: Event) -> Errand | None:
    if event.text("tool_name") != PLAN_TOOL:
        return None
    return _Plan(event.text("tool_input", "plan"))


def unasked(message: str) -> Printed:
    return {"systemMessage": message}


class _Plan(PlanReview):
    def sent_back(self, reason: str) -> Printed:
        decision = {"behavior": "deny", "message": reason}
        return {"hookSpecificOutput": {"hookEventName": EVENT, "decision": decision}}
