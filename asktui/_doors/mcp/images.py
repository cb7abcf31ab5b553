"""A result's pictures, as content of a tool's reply."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Sequence

from asktui._agents.table import agent_behind
from asktui._doors.mcp import tools
from asktui._model.picture import MOST_BYTES, ending_of
from asktui._model.picture_marks import MIME_TYPES
from asktui._model.result.result import Attachment, Result
from asktui._system.store import pictures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ROOM = 9_000_000  # In base64. Clients give up on a server that writes a line of over 10 MB.


def reply_with_images(result: Result, client_name: str, state_dir: str) -> dict[str, Any]:
    reply = tools.reply(result)
    reply["content"] += _image_content(result.attachments, state_dir)
    if agent_behind(client_name).prefers_structure:
        del reply["structuredContent"]
    return reply


def _image_content(attachments: Sequence[Attachment], state_dir: str) -> list[dict[str, str]]:
    """Each follows its path, so that the model can tell which words go with which picture."""
    content = []
    room = _ROOM
    for attachment in attachments:
        data = pictures.read(state_dir, attachment.path) or b""
        ending = ending_of(data)
        encoded = b64encode(data).decode()
        if ending is None or len(data) > MOST_BYTES or len(encoded) > room:
            content.append(_line(f"{attachment.path} is not shown here. Read that file."))
            continue
        room -= len(encoded)
        content.append(_line(f"{attachment.path}:"))
        content.append({"type": "image", "data": encoded, "mimeType": MIME_TYPES[ending]})
    return content


def _line(text: str) -> dict[str, str]:
    """Copilot joins a reply's texts with nothing between them."""
    return {"type": "text", "text": f"\n{text}"}
