"""A picture that the person drops reaches the model as an image."""

import json
import re
import struct
import zlib
from base64 import b64decode

from agents import AGENTS
from person import DIALOG, STORAGE
from stage import Stage, until

# Agents may encode an image anew, so this one is known by its size.
_ACROSS = 37
_DOWN = 23
# An image as each dialect has it. Base64 that merely stands in a text does not count.
_IMAGE = r'(?:"(?:image_)?url": "data:image/png;base64,|(?<!\\)"data": ")([\w+/=]+)"'


def picture(stage: Stage) -> None:
    """A dropped picture reaches the model as an image, and the answer names its path"""
    shot = stage.project / "my shot.png"
    shot.write_bytes(_grey_png())
    _give_the_model_eyes(stage)
    stage.start()
    call = stage.have_asktui_called("ask", STORAGE)
    stage.see(DIALOG)
    stage.press("o")
    stage.type("as in")
    stage.press("-l", f"\x1b[200~'{shot}'\x1b[201~")
    stage.see("[picture:my-shot-")
    stage.press("Enter")
    result = stage.result_of(call)
    assert re.search(r"as in /\S+/attachments/my-shot-\w+\.png", result), result
    until(lambda: (_ACROSS, _DOWN) in _sizes_seen(stage), "the model to be sent the image")


def _sizes_seen(stage: Stage) -> list[tuple[int, ...]]:
    images = [b64decode(data) for body in stage.model.heard for data in re.findall(_IMAGE, body)]
    return [struct.unpack(">II", image[16:24]) for image in images]


def _grey_png() -> bytes:
    row = b"\0" + b"\x80" * _ACROSS
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", _ACROSS, _DOWN, 8, 0, 0, 0, 0),
        b"IDAT" + zlib.compress(row * _DOWN),
        b"IEND",
    ]
    framed = [(len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks]
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def _give_the_model_eyes(stage: Stage) -> None:
    """These agents send a model that they do not know only text."""
    if stage.agent.name == "pi":
        path = stage.home / ".pi/agent/models.json"
        config = json.loads(path.read_text())
        config["providers"]["scripted"]["models"][0]["input"] = ["text", "image"]
    elif stage.agent.name == "opencode":
        path = stage.home / stage.agent.registration
        config = json.loads(path.read_text())
        modalities = {"input": ["text", "image"], "output": ["text"]}
        config["provider"]["scripted"]["models"]["scripted"]["modalities"] = modalities
    elif stage.agent.name == "qwen":
        path = stage.home / stage.agent.registration
        config = json.loads(path.read_text())
        config["model"] = {"generationConfig": {"modalities": {"image": True}}}
    else:
        return
    path.write_text(json.dumps(config))


# Copilot shows the image, but sends the scripted model only the text.
CHECKS = [(name, picture) for name in AGENTS if name != "copilot"]
