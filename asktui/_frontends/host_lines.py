"""`--via stdio`: the menus as JSON lines, for a host that draws them with its own widgets."""

import json
from collections.abc import Mapping, Sequence

from asktui._agents.table import title_of
from asktui._model.answers.menus import Input, Menu, MenuItem, Menus
from asktui._model.call import Call
from asktui._model.text import to_json, well_formed
from asktui._system.descriptors import STDOUT
from asktui._system.terminal.device import write_all
from asktui._system.terminal.line_reader import STDIN
from asktui.countdown import Countdown


def tell_host(message: Mapping[str, object]) -> None:
    write_all(STDOUT, to_json(message).encode() + b"\n")


def labels_of(call: Call, ticket: str) -> dict[str, str]:
    """What tells a pending question from others, to a host that gets many."""
    if not ticket:
        return {}
    return {"ticket": ticket, "agent": title_of(call.agent), "project": call.project}


class HostLines:
    reader = STDIN

    def __init__(self, notices: Sequence[str], labels: Mapping[str, str]) -> None:
        self._notices = notices
        self._labels = labels

    def show(self, menus: Menus, countdown: Countdown, now: float, error: str) -> None:
        prompt = menus.prompt()
        message = _input_message(prompt) if isinstance(prompt, Input) else _select_message(prompt)
        message["title"] = "\n".join([prompt.title, *self._notices])
        self._notices = ()
        if countdown.seconds and not countdown.paused(now):
            message["seconds"] = countdown.seconds_left(now)
        if error:
            message["error"] = error
        tell_host(message | dict(self._labels))

    def is_stale(self, line: bytes) -> bool:
        try:
            ticket = self._labels["ticket"]
            return json.loads(line)["ticket"] not in (ticket, None)
        except (KeyError, TypeError, ValueError, RecursionError):
            return False

    def take(self, menus: Menus, line: bytes, now: float) -> None:
        prompt = menus.prompt()
        try:
            reply = json.loads(line)
        except (ValueError, RecursionError):
            raise ValueError(f"the reply is not one line of JSON; {_cure(prompt)}") from None
        match prompt, reply:
            case Input(), {"cancel": True}:
                menus.leave_field()
            case Input(), {"text": str(text)}:
                menus.enter(well_formed(text))
            case Menu(), {"cancel": True}:
                menus.sheet.close("cancelled")
            case Menu() as menu, {"row": row} if type(row) is int and 0 <= row < len(menu.items):
                menus.choose(menu.items[row].row)
            case _:
                raise ValueError(f"the reply does not fit this prompt; {_cure(prompt)}")

    def is_being_typed(self, menus: Menus) -> bool:
        return False  # A host tells only of whole replies.

    def close(self, menus: Menus) -> None:
        """The result is the last line, and the caller writes it."""


def _input_message(prompt: Input) -> dict[str, object]:
    message = {"prompt": "input", **vars(prompt)}
    if not prompt.default:
        del message["default"]
    return message


def _select_message(menu: Menu) -> dict[str, object]:
    rows = [_row(item) for item in menu.items]
    return {"prompt": "select", "title": menu.title, "rows": rows, "multi": menu.multi}


def _row(item: MenuItem) -> dict[str, object]:
    fields = {name: value for name, value in vars(item).items() if value is not None and name != "row"}
    return {"kind": item.row.kind, **fields}


def _cure(prompt: Input | Menu) -> str:
    wanted = '{"text": "…"}' if isinstance(prompt, Input) else f'{{"row": 0 to {len(prompt.items) - 1}}}'
    return f'send {wanted} or {{"cancel": true}}'
