"""A request's document: sent whole, or named by a path that the caller's side reads."""

from __future__ import annotations

import os
import stat
from collections.abc import Callable

from asktui._model.request.object_reader import ObjectReader, clean
from asktui._model.request.request import APPROVE, CHANGES, MAX_FIELD_BYTES, Document, InvalidRequest
from asktui._model.request.shapes import as_object
from asktui._model.text import decode_text, one_line, unix_lines, well_formed

VERDICT = {
    "id": "verdict",
    "question": "Do you approve?",
    "required": True,
    "options": [{"label": "Approve", "value": APPROVE}, {"label": "Request changes", "value": CHANGES}],
}


def read_document(request: ObjectReader, locate: Callable[[str], str]) -> Document:
    """`locate` gives the path to open for the one that was sent, or raises ValueError with the reason."""
    if "reviewFile" not in request:
        sent = as_object(request.get("document"), "text", "document")
        fields = ObjectReader(sent, "document", "document", request.warnings).attributes()
        if not fields["text"]:
            raise request.refuse("document", 'has no text; send {"name": "plan.md", "text": "…"}')
        return Document(fields["name"] or "document", fields["text"])
    if "document" in request:
        raise request.refuse("reviewFile", 'is given beside "document"; send one of them')
    path = request.text("reviewFile") or ""
    try:
        return document_of(path, regular_file(locate(path)))
    except (OSError, ValueError) as error:
        raise unreadable(path, error, "reviewFile: ") from None


def document_of(name: str, data: bytes) -> Document:
    """Raises ValueError, with the cause."""
    if len(data) > MAX_FIELD_BYTES:
        raise ValueError("is larger than the limit of 1 MiB; review a part of it")
    binary = ValueError("is binary; only text can be reviewed")
    try:
        text = decode_text(data)
    except ValueError as error:
        raise binary if b"\0" in data else error from None
    if "\0" in text:
        raise binary
    if not text.strip():
        raise ValueError("is empty, so there is nothing to review")
    return Document(one_line(well_formed(name)), clean(text if "\n" in text else unix_lines(text)))


def unreadable(name: str, error: OSError | ValueError, field: str = "") -> InvalidRequest:
    cause = (error.strerror or "").lower() if isinstance(error, OSError) else error
    return InvalidRequest(f"{field}{well_formed(name[:200])}: {cause}")


def inside(folder: str) -> Callable[[str], str]:
    """For a server, which would otherwise read what its agent's sandbox may not."""

    def locate(path: str) -> str:
        root = os.path.realpath(folder)
        found = os.path.realpath(os.path.join(root, os.path.expanduser(path)))
        if os.path.commonpath([root, found]) != root:
            raise ValueError(f'lies outside the project\'s folder, {root}; send its text as "document"')
        return found

    return locate


def regular_file(path: str) -> bytes:
    # Opening a pipe would wait, and opening a device can act.
    if not stat.S_ISREG(os.stat(path).st_mode):
        raise ValueError("is not a regular file")
    with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as file:
        return file.read(MAX_FIELD_BYTES + 1)
