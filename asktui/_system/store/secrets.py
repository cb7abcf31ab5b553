"""Secrets that the agent gets only by their path."""

import os
from contextlib import suppress

from asktui._model.request.request import Request
from asktui._model.result.result import Answer, Ending, Result
from asktui._system.store.folder import LIFETIME, Folder

FOLDER = "secrets"


def put_in_files(ending: Ending, request: Request, state_dir: str) -> Ending:
    """Raises OSError. A secret that cannot be written is never sent instead."""
    answers = []
    for question, answer in zip(request.questions, ending.answers, strict=False):
        if question.secret_file and answer.custom:
            answers.append(_put_in_file(answer, state_dir))
        else:
            answers.append(answer)
    return ending.replace(answers=answers)


def _put_in_file(answer: Answer, state_dir: str) -> Answer:
    folder = Folder(state_dir, FOLDER)
    name = os.urandom(12).hex()
    folder.write(name, "\n".join(answer.custom).encode("utf-8", "replace"))
    return answer.replace(custom=[], secret_file=os.path.join(folder.path, name))


def take_back(result: Result, state_dir: str) -> None:
    """Nobody got these paths. A stored result may name any file, so only the folder's own are removed."""
    with suppress(OSError):
        for answer in result.answers:
            if answer.secret_file:
                Folder(state_dir, FOLDER).remove(os.path.basename(answer.secret_file))


def sweep(state_dir: str) -> None:
    with suppress(OSError):
        if os.path.isdir(os.path.join(state_dir, FOLDER)):
            Folder(state_dir, FOLDER).sweep(LIFETIME)
