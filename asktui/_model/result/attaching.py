"""An ending in which each picture's path stands where its mark stood."""

from __future__ import annotations

from collections.abc import Callable

from asktui._model.picture_marks import MIME_TYPES, marks_in
from asktui._model.request.request import Question, Request
from asktui._model.result.result import Answer, Attachment, Ending


class Attaching:
    """Only the person's own words are looked at, and no secret."""

    def __init__(self, path_of: Callable[[str], str | None]) -> None:
        """`path_of` gives the path for a copy's name, or None if the copy is gone."""
        self._path_of = path_of
        self._paths: dict[str, str | None] = {}

    @property
    def attachments(self) -> tuple[Attachment, ...]:
        paths = filter(None, self._paths.values())
        return tuple(Attachment(path, MIME_TYPES[path.rpartition(".")[2]]) for path in paths)

    @property
    def warnings(self) -> list[str]:
        lost = (name for name, path in self._paths.items() if path is None)
        return [f"the picture {name} is no longer kept, so it is not attached" for name in lost]

    def with_paths(self, request: Request, ending: Ending) -> Ending:
        pairs = zip(request.questions, ending.answers, strict=False)
        return ending.replace(
            message=ending.message and self.text(ending.message),
            answers=[self._answer(question, answer) for question, answer in pairs],
            comments=[comment.replace(text=self.text(comment.text)) for comment in ending.comments],
        )

    def _answer(self, question: Question, answer: Answer) -> Answer:
        if not question.secret:
            entries = [each if each == question.default else self.text(each) for each in answer.custom]
            answer = answer.replace(custom=entries)
        return answer.replace(note=answer.note and self.text(answer.note))

    def text(self, text: str) -> str:
        """A space keeps a path from running into the words beside it."""
        written = ""
        done = 0
        for mark in marks_in(text, 0, len(text)):
            name = mark[1]
            if name not in self._paths:
                self._paths[name] = self._path_of(name)
            if path := self._paths[name]:
                written += text[done : mark.start()]
                done = mark.end()
                before = " " if written[-1:].strip().strip("(\"'`") else ""
                after = " " if text[done : done + 1].strip().strip(")\"'`,.;:!?[") else ""
                written += before + path + after
        return written + text[done:]
