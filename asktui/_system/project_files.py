"""Which files a server may read for its agent."""

import os

from asktui._model.request.document import inside


def in_project(path: str) -> str:
    """The file to open, if it lies in the working folder. Raises ValueError with the reason.

    A client that has no project starts its servers at the root or at home, and that bounds nothing.
    """
    folder = os.getcwd()
    if folder in ("/", os.path.realpath(os.path.expanduser("~"))):
        raise ValueError(
            'is not read, as this server runs in no project\'s folder; send its text as "document"'
        )
    return inside(folder)(path)
