"""The last round of each document, kept for 30 days so that the next can show what changed.

A file holds the text in UTF-8, and is named by a hash of the caller's folder and the document's name.
Without it only that comparison is lost, so trouble with the disk is passed over.
"""

from __future__ import annotations

import json
from contextlib import suppress

from asktui._model.request.request import Document
from asktui._system.store.folder import REVIEW_LIFETIME
from asktui._system.store.lasting import LastingFolder


def last_round(state_dir: str, asked_from: str, document: Document) -> str:
    """Nothing, unless it differs."""
    with suppress(OSError):
        folder = LastingFolder(state_dir, "rounds")
        names = folder.sweep(REVIEW_LIFETIME)
        text = (folder.read(_name(asked_from, document)) or b"").decode(errors="replace") if names else ""
        return text if text.removesuffix("\n") != document.text.removesuffix("\n") else ""
    return ""


def keep_round(state_dir: str, asked_from: str, document: Document) -> None:
    with suppress(OSError):
        LastingFolder(state_dir, "rounds").write(_name(asked_from, document), document.text.encode())


def _name(asked_from: str, document: Document) -> str:
    import hashlib

    return hashlib.sha256(json.dumps([asked_from, document.name]).encode()).hexdigest()[:32]
