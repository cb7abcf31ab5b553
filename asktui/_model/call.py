"""One request on its way to a person, with all that is known about who asks."""

from __future__ import annotations

from collections.abc import Sequence

from asktui._model.answers.manners import ASK, Manner
from asktui._model.answers.sheet import Sheet
from asktui._model.record import Record
from asktui._model.request.request import Request
from asktui._model.result.result import EXIT_CODES, NO, Result, with_warnings
from asktui._model.settings import AUTO, Settings


class Call(Record):
    request: Request
    settings: Settings
    warnings: Sequence[str] = ()  # About the request, for its sender.
    agent: str = ""  # As it names itself, if it does.
    folder: str = ""  # Where it was asked from.
    sent: Sequence[object] = ()  # The questions as they came, for whoever collects a ticket.
    manner: Manner = ASK
    for_model: bool = False  # A model reads the result.
    marks_answers: bool = True  # The result's format can tell the countdown's answers from the person's.
    subject: str = ""  # What a review is of. Its rounds are found by this.
    reviewed_agent: str = ""  # The agent that asks for it. Empty where a person does.
    conversation: str = ""  # Tells apart two agents of one kind, where the door can.

    @property
    def project(self) -> str:
        return project_of(self.folder)

    def with_secrets_kept(self) -> Call:
        """Marks each secret that is to go into a file."""
        wanted = self.settings.secret_files
        if not (self.for_model if wanted == AUTO else wanted):
            return self
        questions = tuple(each.replace(secret_file=each.secret) for each in self.request.questions)
        return self.replace(request=self.request.replace(questions=questions))

    def blank_sheet(self) -> Sheet:
        return Sheet(self.request, self.manner, marks_answers=self.marks_answers)

    def exit_status(self, result: Result) -> int:
        if result.status == "answered" and self.manner.yes and result.answers[0].values != [self.manner.yes]:
            return NO
        return EXIT_CODES[result.status]

    def warned(self, result: Result) -> Result:
        """The result, led by what was wrong with this call's request and settings."""
        return with_warnings(result, [*self.warnings, *self.settings.warnings])


def project_of(folder: str) -> str:
    return folder.rstrip("/").rpartition("/")[2] or folder
