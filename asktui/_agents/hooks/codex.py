"""Codex: the plan with which it ends a turn.

It has no hook for plans, and in Plan mode it takes the plan out of the message that `Stop` is sent. So the
plan is read from the end of its transcript, which has a line of JSON for each item of the turn.
"""

import json

from asktui._agents.hooks.errand import Errand, Event, PlanReview, Printed
from asktui._system.files import last_lines

EVENT = "Stop"
_SEARCHED_BYTES = 4 << 20  # A transcript can be far longer, and this runs after every turn.
# A plan from before one of these was reviewed already. The second is this hook's own request for changes.
_PROMPTS = ("UserMessage", "HookPrompt")


def errand_for(event: Event) -> Errand | None:
    transcript = event.text("transcript_path")
    if event.text("hook_event_name") != EVENT or not transcript:
        return None
    for line in reversed(last_lines(transcript, _SEARCHED_BYTES)):
        if b'"item_completed"' not in line:
            continue
        record = Event(json.loads(line))
        kind = record.text("payload", "item", "type")
        if kind in _PROMPTS or record.text("payload", "turn_id") != event.text("turn_id"):
            return None
        if kind == "Plan":
            return _Plan(record.text("payload", "item", "text"))
    return None


def unasked(message: str) -> Printed:
    return {"systemMessage": message}


class _Plan(PlanReview):
    """To send it back starts the model again, so with nothing to tell, the turn is left to end."""

    def sent_back(self, reason: str) -> Printed:
        return {"decision": "block", "reason": reason}

    def cancelled(self, reason: str) -> Printed:
        return {"systemMessage": "You cancelled the review, so the plan is not approved."}

    def unanswered(self, reason: str) -> Printed:
        return {"systemMessage": "The review timed out, so the plan is not approved."}
