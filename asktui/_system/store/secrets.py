"""Secrets that the agent gets only by their path."""

import os
from contextlib import suppress

from asktui._model.request.request import Request
from asktui._model.result.result import Answer, Ending, Result
from asktui._system.store.folder import LIFETIME, Folder

FOLDER = "secrets"


def put_in_files(ending: Ending, request: Request, state_dir: str) -> Ending:
    """Raises OSError. A secret that cannot be written is never sent instead."""

    def filed(answer: Answer) -> Answer:
        folder, name = Folder(state_dir, FOLDER), os.urandom(12).hex()
        folder.write(name, "\n".join(answer.custom).encode("utf-8", "replace"))
        return answer.replace(custom=[], secret_file=os.path.join(folder.path, name))

    pairs = zip(request.questions, ending.answers, strict=False)
    return ending.replace(
        answers=[filed(each) if asked.secret_file and each.custom else each for asked, each in pairs]
    )


def take_back(result: Result, state_dir: str) -> None:
    """Nobody got these paths. A stored result may name any file, so only the folder's own are removed."""
    with suppress(OSError):
        for path in filter(None, (answer.secret_file for answer in result.answers)):
            Folder(state_dir, FOLDER).remove(os.path.basename(path))


def sweep(state_dir: str) -> None:
    with suppress(OSError):
        if os.path.isdir(os.path.join(state_dir, FOLDER)):
            Folder(state_dir, FOLDER).sweep(LIFETIME)
