"""Fills the history of its environment with the typical request, until one more entry would rotate it."""

from __future__ import annotations

import json
import os
import sys
from itertools import count
from pathlib import Path

from workloads import RARE_WORD, TYPICAL

from asktui._frontends.presentation import add_to_history, result_of
from asktui._model.answers.sheet import Sheet
from asktui._model.call import Call
from asktui._model.request.parse import understand
from asktui._system.config.loading import load_settings
from asktui._system.store import history_files as history

_AGENTS = ("Codex", "Claude Code", "Gemini CLI")
_ROOM = 2000  # More than an entry takes.


def _answer(number: int) -> None:
    asked = json.loads(TYPICAL.read_bytes())
    (question,) = asked["questions"]
    question["question"] += f" This is for ticket {number}."
    call = Call(
        understand(asked).request, load_settings({}), agent=_AGENTS[number % len(_AGENTS)], folder=os.getcwd()
    )
    sheet = Sheet(call.request)
    if number % 5 == 0:
        sheet.reply.note = f"Ask the {RARE_WORD if number % 500 == 0 else 'platform'} team first."
    sheet.choose(number % len(question["options"]))
    assert sheet.ending
    add_to_history(call, result_of(call, sheet.ending), ())


def main() -> None:
    folder = Path(history.home(), "history")
    for number in count():
        _answer(number)
        sizes = [file.stat().st_size for file in folder.glob("*.jsonl")]
        if not sizes:
            sys.exit(f"no history was written in {folder}")
        if len(sizes) == 2 and min(sizes) > history.FILE_BYTES - _ROOM:
            return


if __name__ == "__main__":
    main()
