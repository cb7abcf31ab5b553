"""pi: a copy of the shipped extension. A link into the package would break pi's start once asktui moved."""

import json
from importlib.resources import files

from asktui._agents.description import ASK_DESCRIPTION
from asktui._agents.setup.change import Change, ShippedFile, read_if_present
from asktui._agents.setup.command import asktui_command
from asktui._agents.setup.folders import folder


def plan(remove: bool) -> list[Change]:
    home = folder("PI_CODING_AGENT_DIR", ".pi/agent") / "extensions" / "asktui"
    sources = [source for source in (files("asktui._agents") / "pi").iterdir() if source.name.endswith(".ts")]
    changes: list[Change] = [
        ShippedFile(
            home / source.name, read_if_present(home / source.name), None if remove else source.read_bytes()
        )
        for source in sorted(sources, key=lambda source: source.name)
    ]
    path = home / "installation.json"
    installation = {"command": asktui_command(), "description": ASK_DESCRIPTION.splitlines()}
    content = None if remove else f"{json.dumps(installation, indent=2)}\n".encode()
    return [*changes, Change(path, read_if_present(path), content)]
