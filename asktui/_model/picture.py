"""Which pictures a model takes. One that it refuses can spoil every later turn of its conversation."""

from __future__ import annotations

import hashlib
import io
import re

from asktui._model.picture_marks import name_of_copy

# Anthropic's limits, which are the lowest: 5 MiB in base64, and so many pixels a side.
MOST_BYTES = (5 << 20) * 3 // 4
MOST_PIXELS = 8000
_PAST_THUMBNAIL = 1 << 17  # A JPEG may start with a small one, which has an end of its own.
_SIGNATURES = {
    "png": rb"\x89PNG\r\n\x1a\n",
    "jpg": rb"\xff\xd8\xff",
    "gif": rb"GIF8[79]a",
    "webp": rb"RIFF.{4}WEBP",
}


class NotAttached(Exception):
    """The message is for the person."""


def ending_of(data: bytes) -> str | None:
    """By what it holds, whatever it is called."""
    return next((each for each, start in _SIGNATURES.items() if re.match(start, data, re.DOTALL)), None)


def _is_whole(data: bytes, ending: str) -> bool:
    """Whether its end is there. More may follow that, such as a phone's film behind its photo."""
    if ending == "png":
        return b"IEND\xaeB`\x82" in data
    if ending == "jpg":
        last_scan = data.rfind(b"\xff\xda")
        return b"\xff\xd9" in data[min(last_scan, _PAST_THUMBNAIL) :]
    if ending == "gif":
        return data.rstrip(b"\0\r\n").endswith(b";")
    return len(data) >= 8 + int.from_bytes(data[4:8], "little")


def checked_name(original: str, data: bytes, subject: str) -> str:
    """The name for its copy. Raises NotAttached with a sentence about the `subject`."""
    import imagesize

    ending = ending_of(data)
    if ending is None:
        raise NotAttached(f"{subject} is not a PNG, JPEG, GIF or WebP picture")
    if len(data) > MOST_BYTES:
        raise NotAttached(f"{subject} is too large for a model (over {MOST_BYTES / (1 << 20):g} MiB)")
    across, down = imagesize.get(io.BytesIO(data))
    if min(across, down) < 1 or not _is_whole(data, ending):
        raise NotAttached(f"{subject} is damaged")
    if max(across, down) > MOST_PIXELS:
        raise NotAttached(f"{subject} is too large for a model (over {MOST_PIXELS:,} pixels a side)")
    return name_of_copy(original, hashlib.sha256(data).hexdigest(), ending)
