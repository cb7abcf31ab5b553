"""A hook's event, and what it wants asked."""

from collections.abc import Mapping

from asktui._model.answers.manners import ASK
from asktui._model.record import Record
from asktui._model.request.parse import understand
from asktui._model.request.request import APPROVE
from asktui._model.result.result import Result

Printed = dict[str, object]  # As JSON. When it is empty, nothing is printed, and the agent goes its own way.

CANCELLED = "You cancelled the question."
_WORK_THEM_IN = (
    "The user approves the plan once what they wrote below is part of it. "
    "Work that into the plan, and put it up for approval again."
)


class Event(Record):
    fields: Mapping[str, object]

    @property
    def session(self) -> str:
        """It tells one agent's conversations apart."""
        return self.text("session_id") or self.text("sessionId")

    def text(self, *path: str) -> str:
        """Empty where those keys lead to none."""
        value: object = self.fields
        for key in path:
            if not isinstance(value, Mapping):
                return ""
            value = value.get(key)
        return value if isinstance(value, str) else ""


class Errand:
    manner = ASK
    for_model = True
    flags: Mapping[str, object] = {}  # They beat the person's own.

    def __init__(self, request: object) -> None:
        self.understood = understand(request)

    def reply(self, result: Result) -> Printed:
        """For one that is `answered`, `chat`, `timeout` or `cancelled`."""
        raise NotImplementedError


class PlanReview(Errand):
    """A plan is only ever sent back, or passed on to the agent's own prompt, where the mode is chosen.

    Nothing that a hook prints approves one. So a hook that dies or times out cannot either.
    """

    def __init__(self, plan: str) -> None:
        if not plan.strip():
            raise ValueError("the call holds no plan")
        super().__init__({"document": {"name": "plan.md", "text": plan}})

    def reply(self, result: Result) -> Printed:
        if result.status == "cancelled":
            return self.cancelled(result.text)
        if result.status == "timeout":
            return self.unanswered(result.text)
        if result.status != "answered" or result.answers[0].values != [APPROVE]:
            return self.sent_back(result.text)
        if result.comments or result.answers[0].note:
            return self.approved_with_remarks(result.text)
        return {}

    def sent_back(self, reason: str) -> Printed:
        raise NotImplementedError

    def cancelled(self, reason: str) -> Printed:
        return self.sent_back(reason)

    def unanswered(self, reason: str) -> Printed:
        return self.sent_back(reason)

    def approved_with_remarks(self, text: str) -> Printed:
        """Most agents show their model a hook's words only with a refusal."""
        return self.sent_back(f"{_WORK_THEM_IN}\n{text}")
