"""The replays behind the README's pictures, for both their test and `scripts/pictures.py`."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from pathlib import Path

from asktui._doors.cli.demo import DEMO
from asktui.testing import Replay

_HERE = Path(__file__).resolve().parent
# Each picture's name, and the digest of the cast that it was drawn from.
DRAWN_FROM = _HERE / "drawn_from.json"


@dataclass(frozen=True)
class Scene:
    """A GIF shows the whole replay, and a PNG its last screen."""

    name: str
    size: str
    theme: str
    keys: str
    document: str = ""  # A sample to review, in place of the demo.

    @property
    def picture(self) -> Path:
        return _HERE.parents[2] / "docs" / "pictures" / self.name

    @property
    def storyboard(self) -> Path:
        return (_HERE / self.name).with_suffix(".txt")

    @property
    def title(self) -> str:
        return "asktui review" if self.document else "asktui demo"

    def replay(self) -> Replay:
        sample = _HERE.parents[1] / "samples" / self.document
        request = (
            {"document": {"name": sample.name, "text": sample.read_text("utf-8")}} if self.document else DEMO
        )
        return Replay(request, size=self.size, theme=self.theme).play(self.keys)


def digest(replay: Replay) -> str:
    """Of the cast, which unlike the storyboard also holds the colours and the timing."""
    return hashlib.sha256(replay.cast.encode()).hexdigest()[:16]


_TOUR = """
    wait:1.6 down wait:1.3 down wait:1.3 up wait:0.3 enter
    wait:0.6 space down space o type:eu-canary enter n 'type:Never on a Friday.' escape wait:0.5 tab
    wait:0.3 type:checkout wait:0.2 enter
    wait:2 enter
"""
SCENES = [
    Scene("demo.gif", "98x22", "dark", _TOUR),
    Scene("dark.png", "98x22", "dark", "down"),
    Scene(
        "light.png", "98x22", "light", "2 space down space o type:eu-canary enter n 'type:Never on a Friday.'"
    ),
    Scene(
        "review.png",
        "98x22",
        "dark",
        "} } ] j j c 'type:This adds the count. It has to multiply, as before.' enter",
        "change.diff",
    ),
    Scene("phone.png", "46x29", "dark", "down"),
]
